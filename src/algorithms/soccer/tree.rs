//! The decision tree that gives each player a role, and the edits that can be made to it.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::facts::{Condition, Fact, Facts};

/// The most conditions on the way to a role.
pub const DEEPEST: u32 = 24;
pub const MOST_CONDITIONS: usize = 200;

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Role {
    Chase,
    Carry,
    Support,
    Mark,
    Defend,
    KeepGoal,
}

impl Role {
    pub const ALL: [Self; 6] = [
        Self::Chase,
        Self::Carry,
        Self::Support,
        Self::Mark,
        Self::Defend,
        Self::KeepGoal,
    ];

    pub fn name(self) -> &'static str {
        ["chase", "carry", "support", "mark", "defend", "keep goal"][self as usize]
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Tree {
    Do(Role),
    If {
        ask: Condition,
        yes: Box<Tree>,
        no: Box<Tree>,
    },
}

/// A place in a tree: a 1, then a bit for each answer on the way down to it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Node(u32);

impl Node {
    pub const ROOT: Self = Self(1);

    pub fn child(self, answer: bool) -> Self {
        Self(self.0 << 1 | u32::from(answer))
    }

    pub fn depth(self) -> u32 {
        self.0.ilog2()
    }

    /// Whether `other` is this node or under it.
    pub fn leads_to(self, other: Self) -> bool {
        let below = other.depth().checked_sub(self.depth());
        below.is_some_and(|below| other.0 >> below == self.0)
    }

    fn answers(self) -> impl Iterator<Item = bool> {
        (0..self.depth())
            .rev()
            .map(move |bit| self.0 >> bit & 1 == 1)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Edit {
    /// Changes a condition or its threshold.
    Ask(Condition),
    /// Changes a leaf's role.
    Assign(Role),
    /// Puts a new condition here. What was here becomes its "no" branch.
    Insert(Condition, Role),
    /// Removes a condition, and keeps the branch for this answer in its place.
    Keep(bool),
    Swap,
}

#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
pub enum BadTree {
    #[error("a tree may be at most {DEEPEST} conditions deep")]
    TooDeep,
    #[error("a tree may have at most {MOST_CONDITIONS} conditions")]
    TooLarge,
    #[error("{0:?} is true or false, so it is asked as Is({0:?})")]
    NotMeasured(Fact),
    #[error("{0:?} needs a threshold from 0 to {1}, as in Under({0:?}, 1)")]
    Threshold(Fact, f32),
    #[error("that edit does not fit that part of the tree")]
    Misplaced,
}

impl Default for Tree {
    fn default() -> Self {
        use {Condition::*, Role::*};
        let back_or = |rest| Self::branch(Under(Fact::Shirt, 3.0), Self::Do(Defend), rest);
        let rules = [
            (Is(Fact::HasBall), Self::Do(Carry)),
            (Is(Fact::Keeper), Self::Do(KeepGoal)),
            (Is(Fact::PassToMe), Self::Do(Chase)),
            (Is(Fact::OurBall), back_or(Self::Do(Support))),
            (Under(Fact::NearerMates, 1.0), Self::Do(Chase)),
        ];
        Self::first_of(rules, back_or(Self::Do(Mark)))
    }
}

impl Tree {
    /// Follows the first of the rules whose condition holds.
    pub(super) fn first_of<const N: usize>(rules: [(Condition, Self); N], otherwise: Self) -> Self {
        (rules.into_iter()).rfold(otherwise, |no, (ask, yes)| Self::branch(ask, yes, no))
    }

    pub(super) fn branch(ask: Condition, yes: Self, no: Self) -> Self {
        let (yes, no) = (Box::new(yes), Box::new(no));
        Self::If { ask, yes, no }
    }

    /// The leaf that these facts lead to, and its role.
    pub fn decide(&self, facts: &Facts) -> (Node, Role) {
        self.follow(|_, ask| ask.holds(facts[ask.fact()]))
    }

    /// Goes down to a leaf, by whatever `answer` says to each condition on the way.
    pub fn follow(&self, mut answer: impl FnMut(Node, Condition) -> bool) -> (Node, Role) {
        let (mut node, mut tree) = (Node::ROOT, self);
        loop {
            match tree {
                Self::Do(role) => return (node, *role),
                Self::If { ask, yes, no } => {
                    let holds = answer(node, *ask);
                    (node, tree) = (node.child(holds), if holds { yes } else { no });
                }
            }
        }
    }

    pub fn get(&self, node: Node) -> Option<&Self> {
        node.answers().try_fold(self, |tree, answer| match tree {
            Self::Do(_) => None,
            Self::If { yes, no, .. } => Some(&**if answer { yes } else { no }),
        })
    }

    /// The tree after an edit, which is refused unless it leaves a valid tree.
    pub fn edited(&self, node: Node, edit: Edit) -> Result<Self, BadTree> {
        let mut whole = self.clone();
        let part = node
            .answers()
            .try_fold(&mut whole, |tree, answer| match tree {
                Self::Do(_) => Err(BadTree::Misplaced),
                Self::If { yes, no, .. } => Ok(&mut **if answer { yes } else { no }),
            })?;
        *part = match (edit, part.clone()) {
            (Edit::Insert(ask, role), old) => Self::branch(ask, Self::Do(role), old),
            (Edit::Assign(role), Self::Do(_)) => Self::Do(role),
            (Edit::Ask(ask), Self::If { yes, no, .. }) => Self::If { ask, yes, no },
            (Edit::Swap, Self::If { ask, yes, no }) => Self::branch(ask, *no, *yes),
            (Edit::Keep(answer), Self::If { yes, no, .. }) => *if answer { yes } else { no },
            _ => return Err(BadTree::Misplaced),
        };
        whole.check().map(|()| whole)
    }

    pub fn conditions(&self) -> usize {
        match self {
            Self::Do(_) => 0,
            Self::If { yes, no, .. } => 1 + yes.conditions() + no.conditions(),
        }
    }

    pub fn check(&self) -> Result<(), BadTree> {
        match self.conditions() {
            ..=MOST_CONDITIONS => self.check_from(0),
            _ => Err(BadTree::TooLarge),
        }
    }

    fn check_from(&self, depth: u32) -> Result<(), BadTree> {
        let Self::If { ask, yes, no } = self else {
            return Ok(());
        };
        match (*ask, ask.fact().scale()) {
            _ if depth == DEEPEST => return Err(BadTree::TooDeep),
            (Condition::Is(_), None) => {}
            (Condition::Under(_, at), Some(scale)) if (0.0..=scale.most).contains(&at) => {}
            (_, None) => return Err(BadTree::NotMeasured(ask.fact())),
            (_, Some(scale)) => return Err(BadTree::Threshold(ask.fact(), scale.most)),
        }
        yes.check_from(depth + 1)?;
        no.check_from(depth + 1)
    }
}
