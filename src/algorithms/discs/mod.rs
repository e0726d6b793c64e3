//! Discs in a box: they fly, bounce off the walls, collide and pile up.
//!
//! A tick is cut into as many substeps as the discs' speeds call for. Each substep finds the discs
//! that touch ([`pairs`]), bounces them off each other ([`impact`]), holds up those that lean on
//! each other ([`pile`]) and lets all fly on ([`flight`]). Lengths are in metres, times in seconds
//! and masses in kilograms.

pub mod flight;
pub mod impact;
pub mod measure;
pub mod pairs;
pub mod pile;
mod sweep;
#[cfg(test)]
mod tests;

use bevy_math::{Rect, Vec2, ops};
use serde::{Deserialize, Serialize};

use self::{flight::Bounce, impact::Impact, pairs::PairFinder, pile::Pile};

/// In radians. Its multiples point as far from each other as they can.
pub const GOLDEN_ANGLE: f32 = 2.399_963;
/// Beyond this, very small and fast discs may pass through each other (never through a wall).
const MOST_SUBSTEPS: f32 = 64.0;
/// How many of its own radii the fastest disc may travel in a substep.
const LONGEST_STRIDE: f32 = 1.5;
/// The same for the root mean square over all discs.
const USUAL_STRIDE: f32 = 0.3;

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Disc {
    pub position: Vec2,
    pub velocity: Vec2,
    /// An acceleration of this disc's own, on top of the arena's gravity.
    pub pull: Vec2,
    pub radius: f32,
    pub mass: f32,
}

/// The box, and the laws that hold in it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Arena {
    /// The walls are at zero and at this, on each axis.
    pub size: Vec2,
    pub gravity: Vec2,
    /// The share of the closing speed that a bounce gives back.
    pub restitution: f32,
    /// Coulomb's coefficient: the most force along a surface for each unit of force into it.
    pub friction: f32,
    /// Air resistance: speed falls by a factor of e in `1 / drag` seconds.
    pub drag: f32,
    /// Whether discs hit each other, or only the walls.
    pub collisions: bool,
}

impl Arena {
    /// A box in which nothing pulls and nothing is lost.
    pub fn elastic(size: Vec2) -> Self {
        Self {
            size,
            gravity: Vec2::ZERO,
            restitution: 1.0,
            friction: 0.0,
            drag: 0.0,
            collisions: true,
        }
    }

    /// The share of its velocity that the air leaves a disc after a step of `dt` in so many parts.
    pub fn kept_by_air(&self, dt: f32, substeps: u32) -> f32 {
        // Saved runs depend on the rounding of this product.
        let parts = substeps.max(1) as f32;
        ops::exp(-self.drag * (dt / parts) * parts)
    }

    /// The place nearest to `position` at which a disc of this radius is inside the walls.
    #[inline]
    pub fn confine(&self, position: Vec2, radius: f32) -> Vec2 {
        position.min(self.size - radius).max(Vec2::splat(radius))
    }
}

/// What happened in a tick.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Report {
    pub collisions: u64,
    pub bounces: u64,
    pub substeps: u32,
    pub hardest_collision: Option<Impact>,
    pub hardest_bounce: Option<Bounce>,
}

/// Working memory, kept between ticks to save allocating it. It has no effect on the result.
#[derive(Debug, Default)]
pub struct Scratch {
    finder: PairFinder,
}

/// Moves the discs on by `dt`, without air. `pile` remembers the forces between them from tick to tick.
pub fn step(
    discs: &mut [Disc],
    pile: &mut Pile,
    arena: &Arena,
    dt: f32,
    scratch: &mut Scratch,
) -> Report {
    let mut report = Report::default();
    // Perfectly elastic discs never come to lean on each other.
    let piling = arena.collisions && arena.restitution < 1.0;
    let substeps = match (arena.collisions, piling) {
        (false, _) => 1,
        (true, false) => substeps(discs, dt),
        (true, true) => substeps(discs, dt).max(pile::FEWEST_SUBSTEPS),
    };
    let dt = dt / substeps as f32;
    if !piling {
        *pile = Pile::default();
    }
    for _ in 0..substeps {
        if arena.collisions {
            let swell = if piling { 1.0 + pile::MARGIN } else { 1.0 };
            let pairs =
                scratch
                    .finder
                    .find(discs, Rect::from_corners(Vec2::ZERO, arena.size), swell);
            impact::collide_all(discs, pairs, arena, &mut report);
            if piling {
                pile.support(discs, pairs, arena, dt);
            }
        }
        flight::fly_all(discs, pile.members(), arena, dt, &mut report);
    }
    report.substeps = substeps;
    report
}

/// Collisions are noticed as overlaps, so no disc may move far enough to jump over another.
fn substeps(discs: &[Disc], dt: f32) -> u32 {
    if discs.len() < 2 {
        return 1;
    }
    let (mut most, mut sum) = (0.0, 0.0);
    for disc in discs {
        let pace_squared = disc.velocity.length_squared() / (disc.radius * disc.radius);
        if pace_squared > most {
            most = pace_squared;
        }
        sum += pace_squared;
    }
    let for_fastest = most.sqrt() / LONGEST_STRIDE;
    let for_usual = (sum / discs.len() as f32).sqrt() / USUAL_STRIDE;
    (for_fastest.max(for_usual) * dt)
        .ceil()
        .clamp(1.0, MOST_SUBSTEPS) as u32
}
