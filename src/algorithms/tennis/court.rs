//! The measurements of a court.

use std::{fmt, ops::Range};

use bevy::reflect::Reflect;
use bevy_math::{DVec2, DVec3};
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

pub const HALF_LENGTH: f64 = 23.77 / 2.0;
pub const HALF_WIDTH: f64 = 8.23 / 2.0;
pub const HALF_WIDTH_WITH_TRAMLINES: f64 = 10.97 / 2.0;
/// From the net.
pub const SERVICE_LINE: f64 = 6.40;
pub const NET_AT_CENTRE: f64 = 0.914;
pub const NET_AT_POSTS: f64 = 1.07;
/// From the centre.
pub const POST: f64 = HALF_WIDTH_WITH_TRAMLINES + 0.914;
/// How far from the centre, across and along, there is ground to run on.
pub const RUN_OFF: DVec2 = DVec2::new(9.15, 18.3);
/// Nobody aims at, or plays the ball from, nearer the net than this.
pub const NET_GAP: f64 = 0.6;

pub fn net_height(x: f64) -> f64 {
    NET_AT_CENTRE + (NET_AT_POSTS - NET_AT_CENTRE) * (x.abs() / POST).min(1.0)
}

/// Whether a player is far enough forward to be passed or lobbed.
pub fn is_at_net(position: DVec2) -> bool {
    position.y.abs() < SERVICE_LINE + 1.5
}

/// The point of the ground at these x and z.
pub fn on_ground(spot: DVec2) -> DVec3 {
    DVec3::new(spot.x, 0.0, spot.y)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize, Reflect)]
pub enum Side {
    #[default]
    Near,
    Far,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Near, Self::Far];

    /// The side that a spot is on.
    pub fn of(spot: DVec2) -> Self {
        if spot.y > 0.0 { Self::Near } else { Self::Far }
    }

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// A spot so far to the right of a player who faces the net, and so far back from it.
    pub fn spot(self, right: f64, back: f64) -> DVec2 {
        DVec2::new(right, back) * if self == Self::Near { 1.0 } else { -1.0 }
    }

    pub fn middle(self) -> DVec2 {
        self.spot(0.0, HALF_LENGTH / 2.0)
    }

    /// Where a shot to this side may land.
    pub fn half(self) -> Area {
        Area {
            side: self,
            right: (-HALF_WIDTH, HALF_WIDTH),
            back: (NET_GAP, HALF_LENGTH),
        }
    }

    /// Where a player on this side may stand.
    pub fn ground(self) -> Area {
        Area {
            side: self,
            right: (-RUN_OFF.x, RUN_OFF.x),
            back: (NET_GAP + 0.4, RUN_OFF.y),
        }
    }

    /// Where a serve to this side may land: on the receiver's right, or on their left.
    pub fn service_box(self, on_right: bool) -> Area {
        let right = if on_right {
            (0.0, HALF_WIDTH)
        } else {
            (-HALF_WIDTH, 0.0)
        };
        Area {
            side: self,
            right,
            back: (NET_GAP, SERVICE_LINE),
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// A rectangle on one side of the net.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Area {
    side: Side,
    right: (f64, f64),
    back: (f64, f64),
}

impl Area {
    /// The spot at these shares, from 0 to 1, of the way across and of the way back.
    pub fn at(&self, across: f64, back: f64) -> DVec2 {
        self.side
            .spot(between(self.right, across), between(self.back, back))
    }

    /// The part between these shares of the way back.
    pub fn band(self, shares: Range<f64>) -> Self {
        let back = (
            between(self.back, shares.start),
            between(self.back, shares.end),
        );
        Self { back, ..self }
    }

    pub fn uniform(&self, random: &mut (impl Rng + ?Sized)) -> DVec2 {
        self.at(random.random(), random.random())
    }

    /// The part that is at least so many metres from every edge.
    pub fn inset(self, margin: f64) -> Self {
        let narrowed = |(low, high): (f64, f64)| (low + margin, high - margin);
        Self {
            right: narrowed(self.right),
            back: narrowed(self.back),
            ..self
        }
    }

    /// The nearest spot inside.
    pub fn clamp(&self, spot: DVec2) -> DVec2 {
        let (a, b) = (self.at(0.0, 0.0), self.at(1.0, 1.0));
        spot.clamp(a.min(b), a.max(b))
    }

    /// Metres from a spot to the nearer side, and to the back: negative if it is past them.
    pub fn room(&self, spot: DVec2) -> (f64, f64) {
        let own = self.side.spot(spot.x, spot.y);
        let aside = (own.x - self.right.0).min(self.right.1 - own.x);
        (aside, self.back.1 - own.y)
    }

    /// To the millimetre.
    pub fn contains(&self, spot: DVec2) -> bool {
        self.clamp(spot).distance(spot) < 1e-3
    }
}

fn between((low, high): (f64, f64), share: f64) -> f64 {
    low + (high - low) * share
}
