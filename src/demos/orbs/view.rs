//! Draws each trail as a tube of circles, flat or in perspective.

use itertools::Itertools;

use super::{
    Orbs, OrbsSetup, OrbsState,
    sim::{Action, BOUNDS, Orb, Trail},
};
use crate::{algorithms::wireframe::shapes, lab::motion::Acceleration, shell::prelude::*};

/// The flat picture sizes circles as an eye this far from the middle would see them, in metres.
const FLAT_EYE: f32 = 8.5;
/// Arrows show this many seconds' worth of velocity and of acceleration.
const ARROW_TIME: f32 = 0.35;
/// In points.
const ARROW_HEAD: f32 = 9.0;

pub fn plugin(app: &mut App) {
    app.show::<Orbs>()
        .resource::<Swing>()
        .on_input(keys)
        .on_draw(
            (
                aim,
                draw_tubes,
                draw_arrows.run_if(|setup: Res<OrbsSetup>| setup.arrows),
            )
                .chain(),
        )
        .controls(buttons);
}

/// The setting of that name, eased.
#[derive(Resource, Default)]
struct Swing(Option<f32>);

fn swing_over(setup: &OrbsSetup, controls: &mut Controls) {
    let swing = if setup.swing < 0.5 { 1.0 } else { 0.0 };
    controls.edit::<Orbs>(move |setup| setup.swing = swing);
}

fn keys(mut input: ResMut<StageInput>, setup: Res<OrbsSetup>, mut controls: ResMut<Controls>) {
    if input.take(Key::V) {
        swing_over(&setup, &mut controls);
    }
    if setup.swing == 0.0 {
        (input.drag, input.pan, input.zoom) = (Vec2::ZERO, Vec2::ZERO, 0.0);
    }
}

fn buttons(
    InMut(ui): InMut<Ui>,
    setup: Res<OrbsSetup>,
    state: Res<State<OrbsState>>,
    mut controls: ResMut<Controls>,
) {
    let swing = if setup.swing < 0.5 {
        "Swing to 3D"
    } else {
        "Swing to flat"
    };
    let (pushing, action) = match state.get() {
        OrbsState::Wandering => (
            ("Stop pushing", "Takes every acceleration away"),
            Action::Coast,
        ),
        OrbsState::Coasting => (("Push again", "Draws accelerations again"), Action::Wander),
    };
    let buttons = [(swing, "The same paths, seen the other way (V)"), pushing];
    match widgets::button_row(ui, &buttons, None) {
        Some(0) => swing_over(&setup, &mut controls),
        Some(_) => controls.act::<Orbs>(action),
        None => {}
    }
}

fn aim(
    mut stage: ResMut<Stage>,
    setup: Res<OrbsSetup>,
    mut eased: ResMut<Swing>,
    mut easing: Easing,
) {
    let before = eased.0.unwrap_or(setup.swing);
    let mut swing = before;
    easing.approach(&mut swing, setup.swing, 0.18);
    if swing < before {
        stage.steering.relax(swing / before);
    }
    eased.0 = Some(swing);

    let (room, framed) = (stage.room(), BOUNDS.xy() + 1.6 * setup.radius);
    let fitted = |half: Vec2| (half / room.size()).max_element() * room.size().min_element();
    let orbit = Orbit {
        radius: fitted(framed).lerp(fitted(BOUNDS.length() * Vec2::new(1.0, 0.86)), swing),
        yaw: 0.6 * swing,
        pitch: 0.35 * swing,
        fov: 0.7 * swing,
        ..default()
    };
    stage.orbit_within(orbit, room);
    for [from, to] in shapes::cuboid(2.0 * BOUNDS).lines() {
        stage.world.line(
            from,
            to,
            1.5,
            theme::BACKGROUND.lerp_to_gamma(theme::DIM, 0.5 * swing),
        );
    }
}

struct Ring {
    centre: Vec3,
    colour: Color32,
    is_head: bool,
}

fn draw_tubes(
    mut stage: ResMut<Stage>,
    setup: Res<OrbsSetup>,
    orbs: InOrder<(&Orb, &Trail, &Position<Vec3>, &Previous<Vec3>)>,
    playhead: Res<Playhead>,
    swing: Res<Swing>,
) {
    let mut rings = Vec::new();
    for (orb, trail, position, previous) in orbs.iter() {
        let colour = Color32::from(orb.colour);
        let trail = trail.0.iter().take(setup.trail).enumerate();
        rings.extend(trail.map(|(age, &centre)| {
            let life = 1.0 - age as f32 / setup.trail as f32;
            Ring {
                centre,
                colour: theme::BACKGROUND.lerp_to_gamma(colour, 0.9 * life.sqrt()),
                is_head: false,
            }
        }));
        rings.push(Ring {
            centre: position.blended(previous, playhead.blend),
            colour,
            is_head: true,
        });
    }
    // Far circles first, so that near ones cross in front of them.
    let towards_eye = stage.lens().pose.back();
    rings.sort_by(|a, b| {
        towards_eye
            .dot(a.centre)
            .total_cmp(&towards_eye.dot(b.centre))
    });
    for Ring {
        centre,
        colour,
        is_head,
    } in rings
    {
        // As the camera takes over the perspective, the drawing gives it up.
        let nearness =
            (FLAT_EYE / (FLAT_EYE - centre.z.min(BOUNDS.z))).lerp(1.0, swing.0.unwrap_or_default());
        stage
            .world
            .disc(centre, setup.radius * nearness, colour)
            .outline(if is_head { 0.0 } else { 1.3 });
    }

    for colour in orbs.iter().map(|(orb, ..)| orb.colour).unique().take(8) {
        stage.legend(
            Swatch::Disc(colour.into()),
            format!("{} orb", colour.name()),
        );
    }
    stage.legend(Swatch::Ring(theme::DIM), "its trail: larger is nearer");
}

type Motion = (
    &'static Position<Vec3>,
    &'static Previous<Vec3>,
    &'static Velocity<Vec3>,
    &'static Acceleration<Vec3>,
);

fn draw_arrows(mut stage: ResMut<Stage>, orbs: InOrder<Motion>, playhead: Res<Playhead>) {
    for (position, previous, velocity, acceleration) in orbs.iter() {
        let at = position.blended(previous, playhead.blend);
        let points = [Vec3::ZERO, velocity.0, acceleration.0]
            .map(|way| stage.project(at + way * ARROW_TIME));
        let [Some(from), Some(velocity), Some(acceleration)] = points else {
            continue;
        };
        let marks = &mut stage.screen;
        if from.distance(velocity) > ARROW_HEAD {
            marks.arrow(from, velocity, ARROW_HEAD, 2.5, theme::GREEN);
        }
        if from.distance(acceleration) > ARROW_HEAD {
            let neck = acceleration.move_towards(from, 1.0);
            marks.dashed([from, acceleration], 6.0, 2.5, theme::YELLOW);
            marks.arrow(neck, acceleration, ARROW_HEAD, 2.5, theme::YELLOW);
        }
    }
    stage.legend(Swatch::Line(theme::GREEN), "velocity");
    stage.legend(Swatch::Dashed(theme::YELLOW), "acceleration");
}
