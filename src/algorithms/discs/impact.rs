//! Two discs meet, and push each other apart with equal and opposite impulses.

use bevy_math::Vec2;

use super::{Arena, Disc, Report};

/// Discs that lose energy and close more slowly than this, in metres a second, are leaning on each
/// other and do not bounce.
const LEANING_SPEED: f32 = 0.3;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Impact {
    pub discs: [u32; 2],
    pub closing_speed: f32,
    /// The momentum that passed from one to the other.
    pub impulse: f32,
}

pub(super) fn collide_all(
    discs: &mut [Disc],
    pairs: &[[u32; 2]],
    arena: &Arena,
    report: &mut Report,
) {
    for &pair in pairs {
        let [a, b] = pair_mut(discs, pair);
        if let Some((closing_speed, impulse)) = collide(a, b, arena) {
            report.collisions += 1;
            if report
                .hardest_collision
                .is_none_or(|hardest| impulse > hardest.impulse)
            {
                report.hardest_collision = Some(Impact {
                    discs: pair,
                    closing_speed,
                    impulse,
                });
            }
        }
    }
}

/// Bounces two touching discs if they are closing, and returns the closing speed and the impulse.
///
/// Only velocities change. Moving the discs apart as well would change their potential energy, and
/// they are about to part anyway.
#[inline]
pub fn collide(a: &mut Disc, b: &mut Disc, arena: &Arena) -> Option<(f32, f32)> {
    let normal = normal(a, b);
    let relative = a.velocity - b.velocity;
    let closing_speed = relative.dot(normal);
    let slowest = if arena.restitution < 1.0 {
        LEANING_SPEED
    } else {
        0.0
    };
    if closing_speed <= slowest {
        return None;
    }
    let reduced_mass = a.mass * b.mass / (a.mass + b.mass);
    let push = (1.0 + arena.restitution) * closing_speed * reduced_mass;
    let grip = arena.friction * push;
    let rub = (relative.dot(normal.perp()) * reduced_mass).clamp(-grip, grip);
    let impulse = push * normal + rub * normal.perp();
    a.velocity -= impulse / a.mass;
    b.velocity += impulse / b.mass;
    Some((closing_speed, push))
}

/// The unit vector from `a` towards `b`; any will do for discs with one centre.
#[inline]
pub(super) fn normal(a: &Disc, b: &Disc) -> Vec2 {
    (b.position - a.position).normalize_or(Vec2::X)
}

#[inline]
fn pair_mut(discs: &mut [Disc], pair: [u32; 2]) -> [&mut Disc; 2] {
    discs
        .get_disjoint_mut(pair.map(|index| index as usize))
        .expect("a pair is two different discs")
}
