//! What has happened in a match, and what caused each thing.

use std::{ops::Index, sync::Arc};

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::{
    facts::{Condition, Facts},
    pitch::{Shirt, Team},
    tree::{Node, Role},
};

/// A happening's place in the record.
pub type HappeningId = usize;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Happening {
    pub tick: u32,
    pub deed: Deed,
    /// The first is the main one: for a touch of the ball, the ball's last happening.
    pub causes: Vec<HappeningId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Deed {
    /// A condition's answer changed, and that changed a role.
    Turn {
        by: Shirt,
        node: Node,
        ask: Condition,
        value: f32,
    },
    Role {
        by: Shirt,
        role: Role,
        facts: Facts,
    },
    Touch(Shirt, Touch),
    Pass {
        by: Shirt,
        to: Shirt,
    },
    Goal(Team),
    Out,
    /// A pass has run out of pace.
    Loose,
    /// The same decision keeps bringing itself about. Its cause is the latest lap's end.
    Oscillation {
        by: Shirt,
        role: Role,
        lap_start: HappeningId,
    },
    Edit(Team),
    /// A person moved this player, or else the ball.
    Placed(Option<Shirt>),
    LongPass {
        by: Shirt,
        to: Shirt,
    },
    /// Running has taken so much of their energy that they are clearly slower.
    Tired(Shirt),
    Recovered(Shirt),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Touch {
    Restart(Restart),
    Receive,
    Collect,
    Intercept,
    Tackle,
    /// A long dribble upfield.
    Break,
    Shot,
    /// A kick upfield, from a restart with nobody to pass to.
    Clear,
    Block,
    Catch,
    Parry,
}

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Restart {
    KickOff,
    KickIn,
    Corner,
    GoalKick,
}

impl Deed {
    pub fn actor(self) -> Option<Shirt> {
        match self {
            Self::Turn { by, .. }
            | Self::Role { by, .. }
            | Self::Touch(by, _)
            | Self::Pass { by, .. }
            | Self::LongPass { by, .. }
            | Self::Tired(by)
            | Self::Recovered(by)
            | Self::Oscillation { by, .. } => Some(by),
            _ => None,
        }
    }

    pub fn team(self) -> Option<Team> {
        match self {
            Self::Goal(team) | Self::Edit(team) => Some(team),
            _ => self.actor().map(|shirt| shirt.team),
        }
    }

    pub fn is_decision(self) -> bool {
        matches!(self, Self::Turn { .. } | Self::Role { .. })
    }

    /// A pass or a touch.
    pub fn is_on_the_ball(self) -> bool {
        matches!(
            self,
            Self::Touch(..) | Self::Pass { .. } | Self::LongPass { .. }
        )
    }

    /// Whether the same player did the same thing, whatever the measurements behind it.
    pub fn is_like(self, other: Self) -> bool {
        self.gist() == other.gist()
    }

    fn gist(mut self) -> Self {
        match &mut self {
            Self::Turn {
                node, ask, value, ..
            } => (*node, *value) = (Node::ROOT, ask.holds(*value).into()),
            Self::Role { facts, .. } => *facts = Facts::default(),
            Self::Oscillation { lap_start, .. } => *lap_start = 0,
            _ => {}
        }
        self
    }
}

pub type Record = Log<Happening>;

/// A list that only grows. Copies share its pages, so checkpoints of it are cheap.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Log<T> {
    pages: Vec<Arc<Vec<T>>>,
    len: usize,
}

const PAGE: usize = 128;

impl<T> Default for Log<T> {
    fn default() -> Self {
        let pages = Vec::new();
        Self { pages, len: 0 }
    }
}

impl<T: Clone> Log<T> {
    /// Gives the item's place.
    pub fn push(&mut self, item: T) -> usize {
        if self.len.is_multiple_of(PAGE) {
            self.pages.push(Arc::new(Vec::with_capacity(PAGE)));
        }
        Arc::make_mut(&mut self.pages[self.len / PAGE]).push(item);
        self.len += 1;
        self.len - 1
    }

    pub fn ids(&self) -> std::ops::Range<usize> {
        0..self.len
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> {
        self.pages.iter().flat_map(|page| page.iter())
    }
}

impl<T> Index<usize> for Log<T> {
    type Output = T;

    fn index(&self, place: usize) -> &T {
        &self.pages[place / PAGE][place % PAGE]
    }
}
