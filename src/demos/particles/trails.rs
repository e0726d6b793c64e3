//! The marks that particles leave behind them.

use std::collections::VecDeque;

use super::{
    particle::{Body, Particle, has_moved},
    setup::{ParticlesSetup, Trails},
};
use crate::lab::{colour::Colour, prelude::*};

/// How long a fading mark lasts, in ticks.
pub const FADE_TICKS: u64 = 90;
/// Only the first particles leave trails, and only the latest marks are kept.
const MOST_TRAILS: usize = 200;
const MOST_STAMPS: usize = 6_000;

/// The marks of the trails, oldest first.
#[derive(Resource, Debug, Default, Clone, Serialize)]
pub struct Stamps(pub VecDeque<Stamp>);

#[derive(Debug, Clone, Copy, Serialize)]
pub struct Stamp {
    pub position: Vec2,
    pub radius: f32,
    pub colour: Colour,
    pub tick: u64,
}

/// Marks where the first particles have just been, and lets old marks go.
pub fn leave_trails(
    particles: InOrder<(&Particle, &Body, &Position<Vec2>, &Previous<Vec2>)>,
    setup: Res<ParticlesSetup>,
    clock: Res<Clock>,
    mut stamps: ResMut<Stamps>,
) {
    let (stamps, tick) = (&mut stamps.0, clock.tick());
    if setup.trails != Trails::Off && tick.is_multiple_of(setup.trail_spacing.into()) {
        let first = particles.iter().take(MOST_TRAILS);
        let moved = first.filter(|(.., position, previous)| has_moved(position, previous));
        stamps.extend(moved.map(|(particle, body, _, previous)| Stamp {
            position: previous.0,
            radius: body.radius,
            colour: particle.kind(&setup).colour,
            tick,
        }));
    }
    let faded = match setup.trails {
        Trails::Off => stamps.len(),
        Trails::Fading => stamps.partition_point(|stamp| stamp.tick + FADE_TICKS <= tick),
        Trails::Lasting => 0,
    };
    stamps.drain(..faded.max(stamps.len().saturating_sub(MOST_STAMPS)));
}
