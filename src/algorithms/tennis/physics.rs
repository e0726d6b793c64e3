//! The ball as physics sees it: a position and a velocity, and no knowledge of any plan.

use bevy_math::DVec3;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Body {
    pub position: DVec3,
    pub velocity: DVec3,
}

impl Body {
    /// Moves on by velocity Verlet, which is exact under a constant force.
    pub fn fly(&mut self, seconds: f64, acceleration: DVec3) {
        let gained = acceleration * seconds;
        self.position += (self.velocity + gained / 2.0) * seconds;
        self.velocity += gained;
    }

    /// If it lands within `seconds`, flies to that instant, bounces, and gives the time taken.
    /// Bouncing at the end of the step instead would be wrong by centimetres.
    pub fn land_within(
        &mut self,
        seconds: f64,
        acceleration: DVec3,
        restitution: f64,
    ) -> Option<f64> {
        let (height, rise, gravity) = (self.position.y.max(0.0), self.velocity.y, -acceleration.y);
        let until_landing = match gravity > 0.0 {
            true => (rise + (rise * rise + 2.0 * gravity * height).sqrt()) / gravity,
            false if rise < 0.0 => height / -rise,
            false => return None,
        };
        (until_landing <= seconds).then(|| {
            self.fly(until_landing, acceleration);
            self.position.y = 0.0;
            self.velocity.y *= -restitution;
            until_landing
        })
    }
}
