//! Discs that lean on each other, held up by sequential impulses.
//!
//! Each contact in turn pushes just hard enough to stop its two sides closing. That upsets its
//! neighbours, so the round is repeated. Starting from the forces of the step before lets the answer
//! go on improving from step to step, which is what brings a deep pile to a dead stop.

use bevy_math::Vec2;
use serde::{Deserialize, Serialize};

use super::{Arena, Disc, GOLDEN_ANGLE, flight::Wall, impact};

/// Short steps stiffen a pile more than the same work spent on further rounds.
pub(super) const FEWEST_SUBSTEPS: u32 = 4;
/// Discs are in contact from this share of their radii apart, so that contacts do not flicker.
pub(super) const MARGIN: f32 = 0.02;
/// An overlap of up to this share of the radii is left alone, for the same reason.
const SLOP: f32 = 0.01;
/// The share of any further overlap that is undone in each step.
const EASING: f32 = 0.2;
const ROUNDS: usize = 6;

/// The forces that hold the discs up.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Pile {
    /// Sorted by sides.
    forces: Vec<(Sides, Vec2)>,
    #[serde(skip)]
    members: Vec<bool>,
}

/// A disc, and a later disc or a wall. Walls are numbered down from `u32::MAX`.
type Sides = [u32; 2];

struct Contact {
    sides: Sides,
    /// From the first side towards the second.
    normal: Vec2,
    /// Negative for an overlap.
    gap: f32,
    allowed_overlap: f32,
    /// One over the mass of each side; zero for a wall.
    lightness: [f32; 2],
    reduced_mass: f32,
    /// Given so far in this step: `x` along the normal and `y` across it.
    impulse: Vec2,
}

impl Pile {
    /// Which discs the last call of `support` accelerated.
    pub(super) fn members(&self) -> &[bool] {
        &self.members
    }

    /// Gives the discs in `pairs` their acceleration for this step, less what their contacts bear.
    pub(super) fn support(
        &mut self,
        discs: &mut [Disc],
        pairs: &[[u32; 2]],
        arena: &Arena,
        dt: f32,
    ) {
        self.members.clear();
        self.members.resize(discs.len(), false);
        let mut contacts = Vec::with_capacity(pairs.len());
        for &[a, b] in pairs {
            contacts.push(Contact::between(discs, [a.min(b), a.max(b)]));
            for index in [a, b] {
                if !std::mem::replace(&mut self.members[index as usize], true) {
                    let disc = &mut discs[index as usize];
                    contacts.extend(
                        Wall::ALL
                            .iter()
                            .filter_map(|&wall| Contact::with_wall(index, disc, wall, arena)),
                    );
                    disc.velocity += (arena.gravity + disc.pull) * dt;
                }
            }
        }
        contacts.sort_unstable_by_key(|contact| {
            u64::from(contact.sides[0]) << 32 | u64::from(contact.sides[1])
        });

        let mut earlier = self.forces.iter().peekable();
        for contact in &mut contacts {
            while earlier
                .next_if(|(sides, _)| *sides < contact.sides)
                .is_some()
            {}
            if let Some((_, force)) = earlier.next_if(|(sides, _)| *sides == contact.sides) {
                contact.set_impulse(discs, force * dt);
            }
        }
        for _ in 0..ROUNDS {
            for contact in &mut contacts {
                contact.resist(discs, arena.friction, dt);
            }
        }
        for contact in &contacts {
            contact.ease_apart(discs, arena);
        }
        self.forces.clear();
        self.forces.extend(
            contacts
                .iter()
                .map(|contact| (contact.sides, contact.impulse / dt)),
        );
    }
}

impl Contact {
    fn new(sides: Sides, normal: Vec2, gap: f32, radii: f32, lightness: [f32; 2]) -> Self {
        Self {
            sides,
            normal,
            gap,
            allowed_overlap: SLOP * radii,
            lightness,
            reduced_mass: (lightness[0] + lightness[1]).recip(),
            impulse: Vec2::ZERO,
        }
    }

    fn between(discs: &[Disc], sides: Sides) -> Self {
        let [a, b] = sides.map(|index| &discs[index as usize]);
        let radii = a.radius + b.radius;
        let gap = a.position.distance(b.position) - radii;
        // Discs with one centre each leave in a direction of their own, or they would stay in a row.
        let normal = match a.position == b.position {
            true => Vec2::from_angle(GOLDEN_ANGLE * (sides[0] + sides[1]) as f32),
            false => impact::normal(a, b),
        };
        Self::new(sides, normal, gap, radii, [a.mass.recip(), b.mass.recip()])
    }

    fn with_wall(index: u32, disc: &Disc, wall: Wall, arena: &Arena) -> Option<Self> {
        let gap = wall.gap(disc, arena);
        let sides = [index, u32::MAX - wall as u32];
        (gap < MARGIN * disc.radius).then(|| {
            Self::new(
                sides,
                wall.outward(),
                gap,
                disc.radius,
                [disc.mass.recip(), 0.0],
            )
        })
    }

    /// Corrects the impulse so that the sides close by no more than their gap, and slide only if
    /// friction cannot hold them. A contact can push but never pull.
    #[inline]
    fn resist(&mut self, discs: &mut [Disc], friction: f32, dt: f32) {
        let [a, b] = self.sides.map(|side| {
            discs
                .get(side as usize)
                .map_or(Vec2::ZERO, |disc| disc.velocity)
        });
        let closing = (a - b).dot(self.normal) - self.gap.max(0.0) / dt;
        let sliding = (a - b).dot(self.normal.perp());
        let push = (self.impulse.x + closing * self.reduced_mass).max(0.0);
        let grip = friction * push;
        let rub = (self.impulse.y + sliding * self.reduced_mass)
            .min(grip)
            .max(-grip);
        self.set_impulse(discs, Vec2::new(push, rub));
    }

    #[inline]
    fn set_impulse(&mut self, discs: &mut [Disc], impulse: Vec2) {
        let change = self.normal.rotate(impulse - self.impulse);
        self.impulse = impulse;
        self.share_out(discs, change, |disc, share| disc.velocity += share);
    }

    /// Undoes overlap by moving the discs, not by speeding them up, which would make the pile boil.
    fn ease_apart(&self, discs: &mut [Disc], arena: &Arena) {
        let excess = -self.gap - self.allowed_overlap;
        if excess > 0.0 {
            let shift = self.normal * (EASING * excess * self.reduced_mass);
            self.share_out(discs, shift, |disc, share| {
                disc.position = arena.confine(disc.position + share, disc.radius);
            });
        }
    }

    /// Gives the sides opposite shares of `amount`, the lighter the more.
    #[inline]
    fn share_out(&self, discs: &mut [Disc], amount: Vec2, apply: impl Fn(&mut Disc, Vec2)) {
        apply(
            &mut discs[self.sides[0] as usize],
            -amount * self.lightness[0],
        );
        if let Some(disc) = discs.get_mut(self.sides[1] as usize) {
            apply(disc, amount * self.lightness[1]);
        }
    }
}
