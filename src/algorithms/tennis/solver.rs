//! The launch that lands a ball on a spot, through the air.
//!
//! No formula gives it, so this is the shooting method: start from the vacuum's answer, fly the
//! ball in thought, and correct the velocity by the miss.

use bevy_math::{DVec2, DVec3, Vec3Swizzles};

use super::{GRAVITY, TICK, air, collision, court::on_ground, physics::Body, trajectory::Launch};

/// Each correction takes away most of the miss, so that even a lob needs about ten.
const MOST_TRIES: usize = 30;
/// For a ball that has been put somewhere absurd, in seconds and in metres a second.
const LONGEST: f64 = 8.0;
const FASTEST: f64 = 100.0;

/// What a player asks of the ball.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Aim {
    pub from: DVec3,
    pub spot: DVec2,
    /// In radians a second.
    pub spin: DVec3,
    /// The time of flight, which is longer for a slower and higher ball.
    pub seconds: f64,
    /// The flight is made longer until it passes this many metres above the net.
    pub clearance: Option<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Solution {
    pub launch: Launch,
    pub seconds: f64,
    /// Metres above the net, or below if negative.
    pub clearance: f64,
    /// The velocity as it lands.
    pub arrival: DVec3,
}

impl Aim {
    /// To within `tolerance`, in metres.
    pub fn solve(self, tolerance: f64) -> Solution {
        let target = on_ground(self.spot);
        let at_net = self.from.z.abs() / (self.from.z.abs() + self.spot.y.abs());
        // Drag takes back part of any speed that is added, and more of it along the path.
        let slowed = air::SLOWING * self.from.distance(target);
        let mut seconds = self.seconds.clamp(TICK, LONGEST);
        let mut velocity = (target - self.from) / seconds * (1.0 + slowed / 2.0)
            + DVec3::Y * GRAVITY * seconds / 2.0;
        let mut tries = 1;
        loop {
            velocity = velocity.clamp_length_max(FASTEST);
            let (solution, end) = self.fly(velocity, seconds);
            let miss = target - end;
            let lacks = (self.clearance)
                .map_or(0.0, |wanted| wanted - solution.clearance - miss.y * at_net)
                .max(0.0);
            if miss.length().max(lacks) < tolerance || tries == MOST_TRIES {
                return solution;
            }
            let along = miss.project_onto_normalized((target - self.from).normalize_or_zero());
            velocity += (miss + (miss + along) * slowed / 2.0) / seconds;
            // Gravity bends a path by g·t²/2, so a longer flight passes higher over the net.
            let bend = lacks / (at_net * (1.0 - at_net)).max(0.05);
            let longer = (seconds * seconds + 2.0 * bend.min(3.0) / GRAVITY).sqrt();
            let rise = |seconds: f64| DVec3::Y * GRAVITY * seconds / 2.0;
            velocity = (velocity - rise(seconds)) * (seconds / longer) + rise(longer);
            (seconds, tries) = (longer, tries + 1);
        }
    }

    /// With no ground or net in the way. Also gives where the ball is when the time is up.
    fn fly(&self, velocity: DVec3, seconds: f64) -> (Solution, DVec3) {
        let (position, spin) = (self.from, self.spin);
        let start = Body { position, velocity };
        let (mut body, mut left, mut clearance) = (start, seconds, 0.0);
        while left > 0.0 {
            let (step, acceleration) = (left.min(TICK), air::acceleration(body.velocity, spin));
            if let Some(crossing) = collision::at_net(body, step, acceleration) {
                clearance = collision::clearance(crossing.position);
            }
            body.fly(step, acceleration);
            left -= step;
        }
        let solution = Solution {
            launch: Launch { body: start, spin },
            seconds,
            clearance,
            arrival: body.velocity,
        };
        (solution, body.position)
    }
}

/// The spin of a ball that goes from `from` to `spot`, with so much topspin (negative for slice)
/// and so much that curls it to the left, in radians a second.
pub fn spin_towards(from: DVec3, spot: DVec2, top: f64, side: f64) -> DVec3 {
    let way = on_ground(spot - from.xz()).normalize_or_zero();
    DVec3::Y.cross(way) * top + DVec3::Y * side
}
