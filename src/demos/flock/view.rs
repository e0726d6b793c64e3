//! Draws the birds and the hawks, and follows one bird with its urges as arrows.

use super::{
    Flock,
    sim::{Flier, Hunter, Land, MOURNING, Population, gather, urge_name},
};
use crate::{
    algorithms::flock::{Landscape, Sky, TICK, Urge},
    shell::prelude::*,
};

const DUSK: Color32 = theme::rgb(0x16202f);
/// With more birds than this, each is a speck.
const MOST_WINGED: usize = 1500;
/// How near a click must be to a bird, in points.
const PICKING_REACH: f32 = 24.0;
const CLOSE_UP: f32 = 11.0;
/// The length of an arrow, in metres for each metre a second squared.
const ARROW_SCALE: f32 = 0.6;

pub(super) fn plugin(app: &mut App) {
    app.show::<Flock>()
        .resource::<Watch>()
        .on_input(choose)
        .on_draw((aim, draw_fliers, draw_urges).chain());
}

#[derive(Resource, Default)]
pub(super) struct Watch {
    /// The number of the bird that the camera follows.
    pub bird: Option<usize>,
    /// What the camera looks at, and the radius that it takes in.
    framed: Option<(Vec3, f32)>,
}

/// Between where it was a tick ago and where it is.
fn place(position: Vec3, velocity: Vec3, playhead: &Playhead) -> Vec3 {
    position - velocity * TICK * (1.0 - playhead.blend)
}

fn choose(
    mut input: ResMut<StageInput>,
    mut watch: ResMut<Watch>,
    stage: Res<Stage>,
    fliers: Things<Flier>,
) {
    let birds = || fliers.all().iter().map(|flier| &flier.bird).enumerate();
    if let Some(click) = input.click {
        let distances = birds().filter_map(|(number, bird)| {
            Some((number, stage.project(bird.position)?.distance(click)))
        });
        let nearest = distances
            .filter(|&(_, distance)| distance < PICKING_REACH)
            .min_by(|a, b| a.1.total_cmp(&b.1));
        watch.bird = nearest.map(|(number, _)| number);
    }
    if input.take(Key::F) {
        let oldest = birds()
            .max_by_key(|(_, bird)| bird.age)
            .map(|(number, _)| number);
        watch.bird = oldest.filter(|_| watch.bird.is_none());
    }
}

fn aim(
    mut stage: ResMut<Stage>,
    mut watch: ResMut<Watch>,
    mut wake: ResMut<Wake>,
    fliers: Things<Flier>,
    land: Res<Land>,
    playhead: Res<Playhead>,
) {
    watch.bird.take_if(|number| *number >= fliers.all().len());
    let (target, radius) = match watch.bird.map(|number| &fliers.all()[number].bird) {
        Some(bird) => (place(bird.position, bird.velocity, &playhead), CLOSE_UP),
        None => (Vec3::Y * Landscape::RELIEF * 0.4, land.0.half_side * 1.05),
    };
    let (seen, span) = watch.framed.get_or_insert((target, radius));
    (*seen, *span) = (
        seen.lerp(target, playhead.ease(0.12)),
        span.lerp(radius, playhead.ease(0.2)),
    );
    if seen.distance(target) + (*span - radius).abs() > 0.02 {
        wake.now();
    }
    stage.backdrop = DUSK;
    stage.orbit(Orbit {
        target: *seen,
        radius: *span,
        yaw: 0.5,
        pitch: 0.55,
        above_ground: true,
        ..default()
    });
}

/// Two wings, swept back from the head and lifted by `beat`.
fn wings(
    marks: &mut Batch,
    head: Vec3,
    velocity: Vec3,
    span: f32,
    beat: f32,
    width: f32,
    colour: Color32,
) {
    let ahead = velocity.normalize_or(Vec3::X);
    let (side, behind) = (
        ahead.cross(Vec3::Y).normalize_or(Vec3::Z) * span,
        head + (Vec3::Y * beat - ahead) * span * 0.7,
    );
    marks.path([behind - side, head, behind + side], width, colour);
}

fn draw_fliers(
    mut stage: ResMut<Stage>,
    (fliers, hunters): (Things<Flier>, Things<Hunter>),
    population: Res<Population>,
    watch: Res<Watch>,
    clock: Res<Clock>,
    playhead: Res<Playhead>,
) {
    // Larger than life from afar, so that they can be seen.
    let span = watch
        .framed
        .map_or(1.0, |(_, radius)| (radius / 55.0).clamp(0.45, 2.0));
    for (number, Flier { bird, .. }) in fliers.all().iter().enumerate() {
        let head = place(bird.position, bird.velocity, &playhead);
        if fliers.all().len() > MOST_WINGED && watch.bird.is_none() {
            stage.speck(head, span * 0.45, theme::TEXT);
        } else if watch
            .framed
            .is_none_or(|(seen, radius)| seen.distance(head) < 6.0 * radius)
        {
            let beat = 0.5 * ops::sin((bird.age as f32 + playhead.blend) * 0.3 + number as f32);
            wings(
                &mut stage.world,
                head,
                bird.velocity,
                span,
                beat,
                1.7,
                theme::TEXT,
            );
        }
    }
    for Hunter { hawk, .. } in hunters.all() {
        let head = place(hawk.position, hawk.velocity, &playhead);
        wings(
            &mut stage.world,
            head,
            hawk.velocity,
            span * 2.2,
            0.15,
            3.5,
            theme::RED,
        );
        if let Some(quarry) = hawk.quarry {
            stage.world.dashed(
                [head, fliers.all()[quarry].bird.position],
                span,
                1.2,
                theme::RED,
            );
        }
    }
    for &(spot, tick) in &population.mourned {
        let since = (clock.tick() - tick) as f32 / MOURNING as f32;
        stage
            .world
            .disc(
                spot + Vec3::Y,
                span * (0.6 + 1.6 * since),
                theme::YELLOW.gamma_multiply(1.0 - since),
            )
            .outline(1.5);
    }
    stage.legend(Swatch::Text("∧", theme::TEXT), "bird");
    stage.legend(Swatch::Dashed(theme::RED), "hawk and its quarry");
    stage.legend(Swatch::Ring(theme::YELLOW), "a death");
}

fn draw_urges(
    mut stage: ResMut<Stage>,
    (fliers, hunters): (Things<Flier>, Things<Hunter>),
    land: Res<Land>,
    watch: Res<Watch>,
    playhead: Res<Playhead>,
    mut sky: Local<Sky>,
) {
    let Some(number) = watch.bird else {
        return;
    };
    let (birds, hawks) = gather(fliers.all(), hunters.all());
    sky.survey(&birds, &hawks, &land.0);
    let neighbours: Vec<_> = sky.neighbours(number).collect();
    let head = place(birds[number].position, birds[number].velocity, &playhead);
    for other in &neighbours {
        stage.world.line(
            head,
            place(other.position, other.velocity, &playhead),
            1.0,
            theme::DIM,
        );
    }
    stage.world.dot(head, 9.0, theme::TEXT).outline(1.5);
    stage.legend(Swatch::Line(theme::DIM), "neighbours heeded");

    for (urge, pull) in Urge::ALL
        .into_iter()
        .zip(sky.urges(number, &neighbours, &hawks, &land.0))
    {
        let colour = theme::DATA[urge as usize];
        stage.legend(Swatch::Text("→", colour), urge_name(urge).to_lowercase());
        // On the screen, so that a hill never hides an arrow.
        let ends = stage
            .project(head)
            .zip(stage.project(head + pull * ARROW_SCALE));
        if let Some((from, to)) = ends.filter(|(from, to)| from.distance(*to) > 14.0) {
            stage.screen.arrow(from, to, 9.0, 3.0, colour);
            stage
                .screen_label(
                    to + (to - from).normalize() * 18.0,
                    urge_name(urge).to_lowercase(),
                )
                .colour(colour)
                .backed();
        }
    }
}
