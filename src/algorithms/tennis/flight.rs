//! A shot's path: first the parabola, then the launch velocity that follows it.

use bevy_math::{DVec2, DVec3, Vec3Swizzles};
use serde::Serialize;

use super::{
    GRAVITY, RESTITUTION,
    court::{net_height, on_ground},
};

/// The least gap between the ball and the top of the net.
pub const NET_MARGIN: f64 = 0.1;

/// What a player chooses.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Shot {
    /// Where the ball is to land, as x and z.
    pub spot: DVec2,
    /// The greatest height of its path.
    pub apex: f64,
}

/// Why a flight peaks higher than its shot asked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Raised {
    ToTheRacket,
    OverTheNet,
}

/// A parabola from the racket to the landing spot, and the smaller one after the bounce.
///
/// With `s` running from 0 at the racket to 1 at the spot, the first is
/// `y(s) = from.y·(1 − s) + bend·s·(1 − s)`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Flight {
    pub from: DVec3,
    pub spot: DVec2,
    pub apex: f64,
    pub raised: Option<Raised>,
    bend: f64,
}

impl Flight {
    /// `from` and the shot's spot must be on opposite sides of the net.
    pub fn plan(from: DVec3, shot: Shot) -> Self {
        let mut raised = (shot.apex < from.y).then_some(Raised::ToTheRacket);
        let mut apex = shot.apex.max(from.y);
        // The path falls `bend·d²` in a distance d from its apex, both back to the racket and on
        // to the ground, and those two distances add up to 1.
        let roots = (apex - from.y).sqrt() + apex.sqrt();
        let mut bend = roots * roots;

        let at_net = from.z / (from.z - shot.spot.y);
        let needed = net_height(from.xz().lerp(shot.spot, at_net).x) + NET_MARGIN;
        let least_bend = (needed - from.y * (1.0 - at_net)) / (at_net * (1.0 - at_net));
        if bend < least_bend {
            bend = least_bend;
            apex = (bend + from.y) * (bend + from.y) / (4.0 * bend);
            raised = Some(Raised::OverTheNet);
        }
        Self {
            from,
            spot: shot.spot,
            apex,
            raised,
            bend,
        }
    }

    pub fn bend(&self) -> f64 {
        self.bend
    }

    /// Seconds to the first landing. Gravity bends a path by `g·t²/2`, so only one time will do.
    pub fn first_landing(&self) -> f64 {
        (2.0 * self.bend / GRAVITY).sqrt()
    }

    /// Seconds to the second landing.
    pub fn second_landing(&self) -> f64 {
        self.first_landing() + 2.0 * (2.0 * self.rebound() / GRAVITY).sqrt()
    }

    /// The apex after the bounce.
    fn rebound(&self) -> f64 {
        self.apex * RESTITUTION * RESTITUTION
    }

    /// The velocity with which gravity alone will carry a ball along the path.
    pub fn launch_velocity(&self) -> DVec3 {
        let slope = on_ground(self.spot - self.from.xz()).with_y(self.bend - self.from.y);
        slope / self.first_landing()
    }

    /// The scripted ball: a point of the curve, reached at constant horizontal speed. It stops at
    /// the second landing.
    pub fn position(&self, seconds: f64) -> DVec3 {
        let (first, second) = (self.first_landing(), self.second_landing());
        let seconds = seconds.min(second);
        let s = seconds / first;
        let height = if s <= 1.0 {
            (self.from.y + self.bend * s) * (1.0 - s)
        } else {
            let after = (seconds - first) / (second - first);
            4.0 * self.rebound() * after * (1.0 - after)
        };
        on_ground(self.from.xz().lerp(self.spot, s)).with_y(height)
    }
}
