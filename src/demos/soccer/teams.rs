//! What belongs to a team, and to no one player.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    algorithms::soccer::{
        facts::Facts,
        pitch::TEAM_SIZE,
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
    /// The code that it plays by, if any, and how often that has given each shirt each role.
    pub script: Option<Arc<str>>,
    pub roles: [[u32; Role::ALL.len()]; TEAM_SIZE],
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
            script: None,
            roles: default(),
            edit: None,
            quiet_until: 0,
        }
    }

    /// Counts a role that a script has given. An edit starts the count again.
    pub fn count_role(&mut self, code: &Arc<str>, shirt: u8, role: Role) {
        if self.script.as_ref() != Some(code) {
            (self.script, self.roles) = (Some(code.clone()), default());
        }
        self.roles[usize::from(shirt) - 1][role as usize] += 1;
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
