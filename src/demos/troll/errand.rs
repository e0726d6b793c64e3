//! What the troll may set out to do, how far it has got, and what may come of it.

use super::TrollState;
use crate::{
    algorithms::troll::{Deed, Patch},
    lab::prelude::*,
};

/// Where it is trying to get to.
#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Errand {
    /// The nearest edge of its map.
    Frontier,
    /// A place to claim a territory round.
    Home,
    Stroll(IVec2),
    Called(IVec2),
    /// Any of these foods.
    Food([Option<Patch>; 3]),
    Water,
    Nap {
        in_shelter: bool,
    },
    /// At least this many squares from a fright.
    Safety {
        from: IVec2,
        distance: i32,
    },
}

impl Errand {
    pub fn state(self) -> TrollState {
        match self {
            Self::Frontier => TrollState::Explore,
            Self::Home | Self::Stroll(_) | Self::Called(_) => TrollState::Settle,
            Self::Food(_) => TrollState::Forage,
            Self::Water => TrollState::Drink,
            Self::Nap { .. } => TrollState::Rest,
            Self::Safety { .. } => TrollState::Flee,
        }
    }
}

/// How far an errand has got.
#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Task {
    /// It needs a new errand.
    Choosing,
    /// It is about to set out, or to plan again.
    Starting,
    /// Looking through its map for the nearest square that would do.
    Recalling,
    Routing,
    Walking,
    /// There, for this many more ticks.
    Staying(u32),
}

/// Something worth telling.
#[derive(Reflect, Debug, Clone, Copy, PartialEq)]
pub enum News {
    /// It has a new kind of errand.
    Turned(Errand),
    /// The first of its kind.
    Found(Patch),
    Regrew,
    Surprised {
        square: IVec2,
        expected: Patch,
        found: Patch,
    },
    Routed {
        steps: usize,
    },
    NoWay(Errand),
    Dared,
    Did(Deed),
    FellIll(Deed),
    MappedAll,
    Claimed,
}
