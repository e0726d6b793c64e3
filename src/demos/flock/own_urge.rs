//! The sixth urge, which a script gives.

use itertools::Itertools;

use super::{
    birds::{Airspace, Bird},
    hawks::Hawk,
    script::{self, Flier, SEAT},
};
use crate::{
    algorithms::flock::{HAWK_SIGHT, MOST_ACCELERATION, NEIGHBOURS, TICK},
    lab::{motion::Acceleration, prelude::*},
};

/// The script's latest answer for each bird, as an acceleration.
#[derive(Resource, Clone, Default)]
pub(super) struct OwnUrges(pub Vec<Vec3>);

pub(super) fn has_a_script(scripts: Res<Scripts>) -> bool {
    scripts.is_running(SEAT)
}

/// Asks the script what each bird wants, and adds that to its five urges.
pub(super) fn heed_script(
    mut airspace: Airspace,
    mut birds: InOrder<(&Id, &Bird, &mut Acceleration<Vec3>)>,
    hawks: InOrder<(&Position<Vec3>, &Velocity<Vec3>), With<Hawk>>,
    mut scripts: ResMut<Scripts>,
    mut own: ResMut<OwnUrges>,
) {
    let (sky, land) = airspace.survey();
    let hawks = hawks.iter().map(|(at, way)| (at.0, way.0)).collect_vec();
    own.0.clear();
    for (id, life, mut acceleration) in birds.iter_mut() {
        let (number, bird) = (id.index(), &sky.birds()[id.index()]);
        let seen = |(position, velocity): (Vec3, Vec3)| Flier {
            offset: position - bird.position,
            velocity,
        };
        let neighbours = sky.neighbours(number).collect_vec();
        let near = (hawks.iter().copied().map(seen))
            .filter(|hawk| hawk.offset.length_squared() < HAWK_SIGHT * HAWK_SIGHT)
            .sorted_by(|a, b| a.offset.length().total_cmp(&b.offset.length()));
        let question = script::Bird {
            number,
            age: life.age as f32 * TICK,
            position: bird.position,
            velocity: bird.velocity,
            heights: [bird.position, bird.position + bird.velocity].map(|at| land.clearance(at)),
            neighbours: neighbours
                .iter()
                .map(|it| seen((it.position, it.velocity)))
                .collect(),
            hawks: near.take(NEIGHBOURS).collect(),
        };
        let Some(pull) = scripts.ask(SEAT, question) else {
            return;
        };
        let mut urges = sky.urges(number, &neighbours, land);
        // Only their sum counts, so it can ride with any of them.
        urges[0] += pull * MOST_ACCELERATION;
        acceleration.0 = bird.acceleration(urges, land);
        own.0.push(pull * MOST_ACCELERATION);
    }
}
