//! A disc's exact path between the walls.
//!
//! Under a steady acceleration the path is a parabola, so the moment at which it meets a wall can
//! be solved for. No speed is too great for that, and a bounce neither gains nor leaks energy.

use bevy_math::Vec2;
use rayon::prelude::*;

use super::{Arena, Disc, Report};
use crate::algorithms::grid::SHARE;

/// A disc that rattles between two walls more often than this in one step waits out the rest.
const MOST_BOUNCES: usize = 64;
/// A hop shorter than this, in seconds, ends the bouncing; hops would otherwise shrink for ever.
const SHORTEST_HOP: f64 = 0.001;
/// A speed below this in a pile, in metres a second, is the solver's error and moves nothing.
const CREEP: f32 = 0.002;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wall {
    Left,
    Right,
    Floor,
    Ceiling,
}

impl Wall {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Floor, Self::Ceiling];

    /// The unit vector from inside the box towards this wall.
    pub fn outward(self) -> Vec2 {
        [Vec2::NEG_X, Vec2::X, Vec2::NEG_Y, Vec2::Y][self as usize]
    }

    /// The space between a disc and this wall.
    pub fn gap(self, disc: &Disc, arena: &Arena) -> f32 {
        let to_centre = match self {
            Self::Left => disc.position.x,
            Self::Right => arena.size.x - disc.position.x,
            Self::Floor => disc.position.y,
            Self::Ceiling => arena.size.y - disc.position.y,
        };
        to_centre - disc.radius
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bounce {
    pub disc: u32,
    pub wall: Wall,
    /// The speed into the wall, just before.
    pub speed: f32,
}

/// Flies every disc for `dt`. Those marked in `supported` have had their acceleration already.
pub(super) fn fly_all(
    discs: &mut [Disc],
    supported: &[bool],
    arena: &Arena,
    dt: f32,
    report: &mut Report,
) {
    let shares: Vec<Vec<Bounce>> = discs
        .par_chunks_mut(SHARE)
        .enumerate()
        .map(|(share, discs)| {
            let mut bounces = Vec::new();
            for (disc, index) in discs.iter_mut().zip(share * SHARE..) {
                let acceleration = match supported.get(index) {
                    Some(true) if disc.velocity.length_squared() < CREEP * CREEP => continue,
                    Some(true) => Vec2::ZERO,
                    _ => arena.gravity + disc.pull,
                };
                fly(disc, acceleration, arena, dt, |wall, speed| {
                    bounces.push(Bounce {
                        disc: index as u32,
                        wall,
                        speed,
                    });
                });
            }
            bounces
        })
        .collect();
    for &bounce in shares.iter().flatten() {
        report.bounces += 1;
        if report
            .hardest_bounce
            .is_none_or(|hardest| bounce.speed > hardest.speed)
        {
            report.hardest_bounce = Some(bounce);
        }
    }
}

#[inline]
fn fly(
    disc: &mut Disc,
    acceleration: Vec2,
    arena: &Arena,
    dt: f32,
    bounced: impl FnMut(Wall, f32),
) {
    let end = disc.position + (disc.velocity + acceleration * (0.5 * dt)) * dt;
    if end == arena.confine(end, disc.radius) {
        disc.position = end;
        disc.velocity += acceleration * dt;
    } else {
        fly_into_walls(disc, acceleration, arena, dt, bounced);
    }
}

/// The walls are square to the axes, so each axis can be solved by itself.
#[cold]
fn fly_into_walls(
    disc: &mut Disc,
    acceleration: Vec2,
    arena: &Arena,
    dt: f32,
    mut bounced: impl FnMut(Wall, f32),
) {
    let start = arena.confine(disc.position, disc.radius);
    let mut pressed = Vec2::ZERO;
    for (axis, walls) in [[Wall::Left, Wall::Right], [Wall::Floor, Wall::Ceiling]]
        .into_iter()
        .enumerate()
    {
        let mut track = Track {
            position: start[axis].into(),
            velocity: disc.velocity[axis].into(),
            acceleration: acceleration[axis].into(),
            ends: [disc.radius, arena.size[axis] - disc.radius].map(f64::from),
        };
        pressed[axis] = track.run(dt.into(), arena.restitution.into(), |end, speed| {
            bounced(walls[end], speed as f32)
        }) as f32;
        disc.position[axis] = track.position as f32;
        disc.velocity[axis] = track.velocity as f32;
    }
    // Pressing on the walls of one axis rubs away speed along the other.
    let grip = arena.friction * Vec2::new(pressed.y, pressed.x);
    disc.velocity -= disc.velocity.min(grip).max(-grip);
    disc.position = arena.confine(disc.position, disc.radius);
}

/// Motion along one axis, between a low end and a high end.
struct Track {
    position: f64,
    velocity: f64,
    acceleration: f64,
    ends: [f64; 2],
}

impl Track {
    /// Runs for `time`, and returns the impulse that the ends gave to each unit of mass.
    fn run(&mut self, mut time: f64, restitution: f64, mut bounced: impl FnMut(usize, f64)) -> f64 {
        let mut pressed = 0.0;
        for _ in 0..MOST_BOUNCES {
            let unhindered =
                self.position + (self.velocity + 0.5 * self.acceleration * time) * time;
            let (end, outward) = if unhindered < self.ends[0] {
                (0, -1.0)
            } else if unhindered > self.ends[1] {
                (1, 1.0)
            } else {
                self.position = unhindered;
                self.velocity += self.acceleration * time;
                break;
            };
            let gap = (self.ends[end] - self.position) * outward;
            let pull = self.acceleration * outward;
            let (delay, speed) = arrival(gap, self.velocity * outward, pull);
            time = (time - delay).max(0.0);
            self.position = self.ends[end];
            let rebound = restitution * speed;
            if 2.0 * rebound < pull * SHORTEST_HOP {
                self.velocity = 0.0;
                return pressed + speed + pull * time;
            }
            self.velocity = -outward * rebound;
            pressed += speed + rebound;
            bounced(end, speed);
        }
        pressed
    }
}

/// When, and how fast, a body with this speed and pull towards a wall has crossed the gap to it.
fn arrival(gap: f64, speed: f64, pull: f64) -> (f64, f64) {
    let final_speed = (speed * speed + 2.0 * pull * gap).max(0.0).sqrt();
    // The first form holds with no pull; the second for a body that starts by moving away.
    let delay = if speed > 0.0 {
        2.0 * gap / (speed + final_speed)
    } else {
        (final_speed - speed) / pull
    };
    (delay, final_speed)
}
