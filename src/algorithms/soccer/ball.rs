//! What can become of the ball.

use bevy::reflect::Reflect;
use bevy_math::Vec2;
use serde::Serialize;

use super::{flight::Flight, pitch::Shirt, record::Restart};

/// The share of its speed that a rolling ball loses in a second.
pub const DRAG: f32 = 0.6;

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Default, Serialize)]
pub enum BallState {
    #[default]
    Loose,
    Held(Hold),
    Passed {
        to: Shirt,
    },
    Shot,
    Dead {
        restart: Restart,
        taker: Shirt,
        spot: Vec2,
        since: u32,
    },
    /// A long pass in the air. Once it has landed, it is a pass like any other.
    Lofted {
        to: Shirt,
        flight: Flight,
    },
}

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Hold {
    pub since: u32,
    /// Where the dribble began, until it has become a break.
    pub from: Option<Vec2>,
    /// At a restart, or in the keeper's hands, nobody may tackle for a while.
    pub safe_until: u32,
}

impl BallState {
    /// Whom it has been passed to.
    pub fn receiver(self) -> Option<Shirt> {
        match self {
            Self::Passed { to } | Self::Lofted { to, .. } => Some(to),
            _ => None,
        }
    }

    /// It is in play, for whoever gets to it.
    pub fn is_free(self) -> bool {
        !matches!(self, Self::Held(_) | Self::Dead { .. })
    }
}
