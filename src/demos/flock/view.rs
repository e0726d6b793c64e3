//! Draws the birds and the hawks.

use super::{
    Flock, FlockSetup, Viewpoint,
    birds::{Bird, Land},
    evolution::{MOURNING, Population},
    hawks::Chase,
    plumage::{DESCENDANT, FOUNDER, HAWK, Plumage, Posture},
    scenery, script, test_flight,
    watch::{self, Watch},
};
use crate::{algorithms::flock::TICK, lab::motion::Acceleration, shell::prelude::*};

/// In a larger flock than this, a bird whose wing is under `SPECK` points long is a speck.
const MOST_WINGED: usize = 1500;
const SPECK: f32 = 5.0;

pub(super) fn plugin(app: &mut App) {
    let is_sky = |setup: Res<FlockSetup>| setup.camera == Viewpoint::Sky;
    let sky = (
        watch::aim,
        draw_birds,
        draw_hawks,
        draw_deaths,
        draw_marks,
        watch::draw_urges,
    )
        .chain();
    app.show::<Flock>()
        .resource::<Watch>()
        .on_input(watch::choose.run_if(is_sky))
        .controls(watch::buttons)
        .on_draw(
            (
                scenery::reveal,
                sky.run_if(is_sky),
                test_flight::draw.run_if(not(is_sky)),
            )
                .chain(),
        );
}

type Motion = (
    &'static Position<Vec3>,
    &'static Previous<Vec3>,
    &'static Velocity<Vec3>,
);

/// Finds how many points a metre takes at a place, or nothing if that is off the screen.
fn scale_at(stage: &Stage) -> impl Fn(Vec3) -> Option<f32> + use<> {
    let (eye, scale, half) = (stage.lens().pose, stage.scale(), stage.size() / 2.0 + 40.0);
    let (right, up, forward) = (*eye.right(), *eye.up(), *eye.forward());
    move |place| {
        let way = place - eye.translation;
        let metre = scale / way.dot(forward);
        let from_middle = vec2(way.dot(right), way.dot(up)).abs() * metre;
        (metre > 0.0 && metre < scale && from_middle.cmplt(half).all()).then_some(metre)
    }
}

fn draw_birds(
    mut stage: ResMut<Stage>,
    birds: Query<(&Id, &Bird, Motion, &Acceleration<Vec3>)>,
    watch: Res<Watch>,
    playhead: Res<Playhead>,
) {
    let (span, scale_at) = (watch.span(), scale_at(&stage));
    let is_crowd = birds.iter().len() > MOST_WINGED;
    let mut has_founders = false;
    for (id, bird, (position, previous, velocity), acceleration) in birds {
        has_founders |= bird.is_founder();
        let plumage = if bird.is_founder() {
            FOUNDER
        } else {
            DESCENDANT
        };
        let place = position.blended(previous, playhead.blend);
        match scale_at(place).map(|metre| metre * span) {
            Some(points) if is_crowd && points < SPECK => {
                stage.speck(place, 0.4 * span, plumage.body)
            }
            Some(points) => {
                let age = ((bird.age % 3600) as f32 + playhead.blend) * TICK;
                let posture = Posture {
                    place,
                    velocity: velocity.0,
                    acceleration: acceleration.0,
                    seconds: age + 0.137 * id.index() as f32,
                    fold: 0.0,
                };
                plumage.draw(&mut stage.world, &posture, [span, points], |at| at);
            }
            None => {}
        }
    }
    let swatch = |plumage: Plumage| Swatch::Text("∧", plumage.body);
    if has_founders {
        stage.legend(swatch(FOUNDER), "a founder");
    }
    stage.legend(swatch(DESCENDANT), "a descendant");
}

fn draw_hawks(
    mut stage: ResMut<Stage>,
    hawks: Query<(&Id, &Chase, Motion)>,
    birds: InOrder<Motion, With<Bird>>,
    (watch, land): (Res<Watch>, Res<Land>),
    (clock, playhead): (Res<Clock>, Res<Playhead>),
) {
    let (span, scale_at) = (1.9 * watch.span(), scale_at(&stage));
    let now = ((clock.tick() % 3600) as f32 + playhead.blend) * TICK;
    for (id, chase, (position, previous, velocity)) in hawks {
        let place = position.blended(previous, playhead.blend);
        let Some(metre) = scale_at(place) else {
            continue;
        };
        let quarry = chase.quarry.and_then(|bird| birds.get(bird));
        let quarry =
            quarry.map(|(position, previous, _)| position.blended(previous, playhead.blend));
        let pull = quarry.map_or(Vec3::ZERO, |bird| (bird - place).normalize_or_zero() * 15.0);
        let posture = Posture {
            place,
            velocity: velocity.0,
            acceleration: pull + land.0.homing(place),
            seconds: now + 0.137 * id.index() as f32,
            fold: (-velocity.y / 12.0).clamp(0.0, 1.0),
        };
        if let Some(bird) = quarry {
            stage
                .world
                .dashed([place, bird], 0.4 * span, 1.0, theme::RED);
        }
        // The air that it has torn through.
        for share in [0.1, 0.2, 0.3].into_iter().filter(|_| posture.fold > 0.2) {
            let streak = HAWK.body.gamma_multiply(0.3 * posture.fold);
            stage.world.line(
                place,
                place - velocity.0 * share,
                0.12 * span * metre,
                streak,
            );
        }
        HAWK.draw(&mut stage.world, &posture, [span, span * metre], |at| at);
    }
    stage.legend(Swatch::Dashed(theme::RED), "a hawk and its quarry");
}

/// On the ground, since a script's places have no height.
fn draw_marks(mut stage: ResMut<Stage>, scripts: Res<Scripts>, land: Res<Land>) {
    script_marks::draw(&mut stage, scripts.marks(script::SEAT), |at| {
        let at = script::on_the_level(at);
        Vec3::new(at.x, land.0.height(at), at.y)
    });
}

fn draw_deaths(
    mut stage: ResMut<Stage>,
    population: Res<Population>,
    watch: Res<Watch>,
    clock: Res<Clock>,
) {
    for &(spot, tick) in &population.mourned {
        let since = (clock.tick() - tick).min(MOURNING) as f32 / MOURNING as f32;
        let radius = watch.span() * (0.3 + 0.8 * since);
        let colour = theme::YELLOW.gamma_multiply(1.0 - since);
        stage
            .world
            .disc(spot + Vec3::Y, radius, colour)
            .outline(1.5);
    }
    stage.legend(Swatch::Ring(theme::YELLOW), "a death");
}
