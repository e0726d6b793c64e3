//! The ball as physics sees it: a position and a velocity, and no knowledge of any plan.

use bevy_math::DVec3;
use serde::Serialize;

use super::{GRAVITY, RESTITUTION};

#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize)]
pub struct Body {
    pub position: DVec3,
    pub velocity: DVec3,
    /// Since it was last struck. At the second it is dead, and stays where it fell.
    pub landings: u8,
}

impl Body {
    /// Moves on by `seconds`, and gives where the ball landed if it did.
    ///
    /// The step is split at the instant of landing. Bouncing at the end of the step instead would
    /// be wrong by centimetres.
    pub fn step(&mut self, seconds: f64) -> Option<DVec3> {
        if self.landings >= 2 {
            return None;
        }
        let (height, rise) = (self.position.y, self.velocity.y);
        let until_landing = (rise + (rise * rise + 2.0 * GRAVITY * height).sqrt()) / GRAVITY;
        if until_landing > seconds {
            self.fall(seconds);
            return None;
        }
        self.fall(until_landing);
        self.position.y = 0.0;
        self.velocity.y *= -RESTITUTION;
        self.landings += 1;
        let landed = self.position;
        self.step(seconds - until_landing);
        Some(landed)
    }

    /// Velocity Verlet, which is exact under a constant force.
    fn fall(&mut self, seconds: f64) {
        let gained = DVec3::NEG_Y * GRAVITY * seconds;
        self.position += (self.velocity + gained / 2.0) * seconds;
        self.velocity += gained;
    }
}
