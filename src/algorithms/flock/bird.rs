//! One bird: what it wants, and how it flies.

use bevy_math::{Vec2, Vec3};
use rand::{Rng, RngExt};

use super::{Genes, Landscape};

/// A bird heeds no more than this many others, however thick the flock.
pub const NEIGHBOURS: usize = 7;
pub(super) const SIGHT: f32 = 8.0;
/// It sees a hawk from this far off.
pub const HAWK_SIGHT: f32 = 16.0;
/// How near the ground must be to matter, here or where the bird will be in `LOOK_AHEAD` seconds.
const GROUND_SENSE: f32 = 5.0;
const LOOK_AHEAD: f32 = 0.6;

/// All the urges together can do no more than this, so a strong one crowds out the rest.
pub const MOST_ACCELERATION: f32 = 24.0;
/// Left alone, a bird glides down.
const SINK: f32 = 2.5;
const SPEEDS: (f32, f32) = (7.0, 13.0);
pub(super) const CRUISE: f32 = 9.0;
const HATCHING_HEIGHT: f32 = 10.0;
/// Birds that come this close collide, and the faster one falls.
const WINGSPAN: f32 = 0.45;

/// What a kind of bird is born with, and its genes only weight.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Species {
    /// The acceleration of each urge at its strongest, with a gene of 1.
    strengths: [f32; 5],
    personal_space: f32,
}

impl Species {
    /// It forms only loose, passing groups.
    pub const LOOSE: Self = Self {
        strengths: [30.0, 8.0, 16.0, 16.0, 30.0],
        personal_space: 3.0,
    };
    /// Its strong pull to fly in step binds it into flocks.
    pub const GREGARIOUS: Self = Self {
        strengths: [24.0, 26.0, 20.0, 18.0, 30.0],
        personal_space: 6.0,
    };
}

impl Default for Species {
    fn default() -> Self {
        Self::LOOSE
    }
}

/// All that a bird's urges depend on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bird {
    pub position: Vec3,
    pub velocity: Vec3,
    pub genes: Genes,
}

impl Bird {
    pub fn hatch(genes: Genes, land: &Landscape, random: &mut impl Rng) -> Self {
        let heading = Vec2::from_angle(random.random_range(0.0..std::f32::consts::TAU)) * CRUISE;
        Self {
            position: land.somewhere(HATCHING_HEIGHT, random),
            velocity: Vec3::new(heading.x, 0.0, heading.y),
            genes,
        }
    }

    /// A chick that takes wing a little way from another bird, and the same way as it.
    pub fn beside(self, other: Vec3, velocity: Vec3, land: &Landscape) -> Self {
        let mut position = other + self.velocity.normalize() * Species::GREGARIOUS.personal_space;
        position.y += (GROUND_SENSE - land.clearance(position)).max(0.0);
        Self {
            position,
            velocity,
            ..self
        }
    }

    /// Each urge as an acceleration, weighted by its gene, in the order of `Urge::ALL`.
    pub(super) fn urges(
        &self,
        neighbours: &[&Self],
        hawk: Option<Vec3>,
        land: &Landscape,
        species: &Species,
    ) -> [Vec3; 5] {
        // From 1, when something is on top of the bird, to 0 at `reach`.
        let away = |other: Vec3, reach: f32| {
            let (direction, distance) = (self.position - other).normalize_and_length();
            direction * (1.0 - distance / reach).max(0.0)
        };
        let (mut separation, mut alignment, mut cohesion) = (Vec3::ZERO, Vec3::ZERO, Vec3::ZERO);
        for other in neighbours {
            separation += away(other.position, species.personal_space);
            alignment +=
                (other.velocity - self.velocity) / (CRUISE / 2.0 * neighbours.len() as f32);
            cohesion += (other.position - self.position)
                / (species.personal_space * neighbours.len() as f32);
        }
        let clearance = land
            .clearance(self.position)
            .min(land.clearance(self.position + self.velocity * LOOK_AHEAD));
        let ground = Vec3::Y * (1.0 - clearance / GROUND_SENSE).max(0.0);
        let fear = hawk.map_or(Vec3::ZERO, |hawk| away(hawk, HAWK_SIGHT));

        let urges = [separation, alignment, cohesion, ground, fear];
        std::array::from_fn(|urge| {
            urges[urge].clamp_length_max(1.0) * species.strengths[urge] * self.genes.0[urge]
        })
    }

    /// What its urges, the air, the edge of the land and its weight add up to.
    #[inline]
    pub fn acceleration(&self, urges: [Vec3; 5], land: &Landscape) -> Vec3 {
        let steering = urges
            .into_iter()
            .sum::<Vec3>()
            .clamp_length_max(MOST_ACCELERATION);
        let drag = self.velocity.normalize_or_zero() * CRUISE - self.velocity;
        steering + drag + land.homing(self.position) + Vec3::NEG_Y * SINK
    }

    /// The nearest velocity at which a bird can fly.
    #[inline]
    pub fn flyable(velocity: Vec3) -> Vec3 {
        (velocity + Vec3::X * f32::EPSILON).clamp_length(SPEEDS.0, SPEEDS.1)
    }

    /// Whether they touch, and this is the one that falls.
    #[inline]
    pub fn runs_into(&self, other: &Self) -> bool {
        other.position.distance_squared(self.position) < WINGSPAN * WINGSPAN
            && other.velocity.length_squared() <= self.velocity.length_squared()
    }
}
