//! The systems that move the particles.

use std::f64::consts::{GOLDEN_RATIO, TAU};

use rayon::prelude::*;

use super::{
    particle::{Body, Discs, Particle},
    setup::ParticlesSetup,
};
use crate::{
    algorithms::{
        discs::{self, Disc, Report, Scratch, pile::Pile},
        grid::SHARE,
    },
    lab::{motion::DT, prelude::*},
};

/// Those with which the particles of a pile hold each other up.
#[derive(Resource, Default, Clone, Serialize)]
pub struct Forces(Pile);

#[derive(Resource, Debug, Default, Clone, Serialize)]
pub struct Tally {
    pub collisions: u64,
    pub bounces: u64,
    #[serde(skip)]
    pub last_tick: Report,
}

type Moving = (
    &'static Id,
    &'static mut Position<Vec2>,
    &'static mut Velocity<Vec2>,
);

/// Flies every particle under gravity, and bounces it off the walls and its neighbours. The two
/// take turns several times in a tick, so that fast particles cannot jump through each other.
pub fn fly_and_collide(
    mut particles: ParamSet<(Discs, Query<Moving>)>,
    mut forces: ResMut<Forces>,
    mut tally: ResMut<Tally>,
    mut scratch: Local<(Vec<Disc>, Scratch)>,
) {
    let ((discs, scratch), before) = (&mut *scratch, particles.p0());
    before.copy_into(discs);
    let report = discs::step(discs, &mut forces.0, &before.setup.arena(), DT, scratch);
    for (ids, mut positions, mut velocities) in
        particles.p1().contiguous_iter_mut().into_iter().flatten()
    {
        let rows = (ids, &mut *positions, &mut *velocities).into_par_iter();
        rows.with_min_len(SHARE)
            .for_each(|(id, position, velocity)| {
                let disc = &discs[id.index()];
                (position.0, velocity.0) = (disc.position, disc.velocity);
            });
    }
    tally.collisions += report.collisions;
    tally.bounces += report.bounces;
    tally.last_tick = report;
}

pub fn has_air(setup: Res<ParticlesSetup>) -> bool {
    setup.drag > 0.0
}

/// The air takes the same share of every velocity.
pub fn apply_drag(
    mut velocities: Query<&mut Velocity<Vec2>>,
    setup: Res<ParticlesSetup>,
    tally: Res<Tally>,
) {
    let kept = setup.arena().kept_by_air(DT, tally.last_tick.substeps);
    velocities
        .iter_mut()
        .for_each(|mut velocity| velocity.0 *= kept);
}

pub fn has_waves(setup: Res<ParticlesSetup>) -> bool {
    setup.kinds.iter().any(|kind| kind.wave != 0.0)
}

/// Adds a tick's worth of `wave × sin(2π t / period + phase)` to each path.
pub fn swim(
    mut particles: Query<(&Id, &Particle, &Body, &mut Position<Vec2>)>,
    setup: Res<ParticlesSetup>,
    clock: Res<Clock>,
) {
    let arena = setup.arena();
    for (id, particle, body, mut position) in &mut particles {
        let kind = particle.kind(&setup);
        // Multiples of the golden ratio keep the phases far apart.
        let phase = id.index() as f64 * GOLDEN_RATIO;
        let swell =
            |tick: u64| libm::sin(TAU * (tick as f64 * f64::from(DT / kind.period) + phase)) as f32;
        let rise = kind.wave * (swell(clock.tick()) - swell(clock.tick() - 1));
        position.0 = arena.confine(position.0 + Vec2::Y * rise, body.radius);
    }
}
