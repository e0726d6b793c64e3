//! What belongs to a team, and to no one player.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    algorithms::soccer::{
        facts::Facts,
        possession::Possession,
        record::HappeningId,
        tree::{Node, Role, Tree},
    },
    lab::prelude::*,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize)]
pub struct Tally {
    pub goals: u32,
    pub shots: u32,
    pub passes: u32,
    pub completed: u32,
}

/// A team's instructions, and what has come of them.
#[derive(Debug, Clone)]
pub struct Side {
    pub tree: Arc<Tree>,
    pub oscillations: u32,
    /// How many decisions have ended at each leaf, since the tree was last edited.
    pub leaves: BTreeMap<Node, u32>,
    /// The latest edit, and the tree before it.
    pub edit: Option<(HappeningId, Arc<Tree>)>,
    /// One oscillation is not reported again before this tick.
    pub quiet_until: u32,
}

impl Side {
    pub fn new(tree: Tree) -> Self {
        Self {
            tree: Arc::new(tree),
            oscillations: 0,
            leaves: BTreeMap::new(),
            edit: None,
            quiet_until: 0,
        }
    }

    /// The latest edit and the role that the tree gave before it, if that is another role.
    pub fn edit_against(&self, role: Role, facts: &Facts) -> Option<(HappeningId, Role)> {
        let (edit, tree) = self.edit.as_ref()?;
        Some((*edit, tree.decide(facts).1)).filter(|&(_, earlier)| earlier != role)
    }

    /// How many decisions have passed through a node.
    pub fn traffic(&self, node: Node) -> u32 {
        let under = self.leaves.iter().filter(|(leaf, _)| node.leads_to(**leaf));
        under.map(|(_, count)| count).sum()
    }
}

/// Blue's, then Orange's.
#[derive(Resource, Clone, Deref, DerefMut)]
pub struct Sides(pub [Side; 2]);

/// Blue's, then Orange's.
#[derive(Resource, Clone, Default, Serialize, Deref, DerefMut)]
pub struct Tallies(pub [Tally; 2]);

#[derive(Resource, Clone, Default, Serialize, Deref, DerefMut)]
pub struct TimeOnBall(pub Possession);
