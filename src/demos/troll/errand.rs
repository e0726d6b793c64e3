//! What the troll may set out to do, how far it has got, and what may come of it.

use super::{TrollSetup, TrollState};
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
    /// To eat a food that it has been offered.
    Treat(Patch),
    /// To turn one down.
    Spurn(Patch),
    /// A square that its script has named.
    Visit(IVec2),
}

impl Errand {
    pub fn state(self) -> TrollState {
        match self {
            Self::Frontier => TrollState::Explore,
            Self::Home | Self::Stroll(_) | Self::Called(_) | Self::Spurn(_) | Self::Visit(_) => {
                TrollState::Settle
            }
            Self::Food(_) | Self::Treat(_) => TrollState::Forage,
            Self::Water => TrollState::Drink,
            Self::Nap { .. } => TrollState::Rest,
            Self::Safety { .. } => TrollState::Flee,
        }
    }

    /// How many ticks it stays once it is there.
    pub fn stay(self, setup: &TrollSetup) -> u32 {
        let hurried = match self {
            Self::Treat(_) => return 130,
            Self::Spurn(_) => return 70,
            Self::Frontier => 0,
            Self::Safety { .. } | Self::Visit(_) => 10,
            Self::Called(_) => 40,
            Self::Stroll(_) => 6 + (40.0 * setup.laziness) as u32,
            Self::Home | Self::Water => 20,
            Self::Food(_) => 24,
            Self::Nap { .. } => 45,
        };
        hurried * if setup.unhurried { 4 } else { 1 }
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
    Spurned(Patch),
    MappedAll,
    Claimed,
}
