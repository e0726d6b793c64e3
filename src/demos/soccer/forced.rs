//! For tests that try a recorded cause by forcing its decision the other way.

use crate::{
    algorithms::soccer::{
        facts::Facts,
        pitch::Shirt,
        tree::{Node, Role, Tree},
    },
    lab::prelude::*,
};

/// Overrules one player: one condition gets this answer or, with none, the role does not change.
#[derive(Resource, Debug, Clone, Copy)]
pub struct Forced {
    pub by: Shirt,
    pub answer: Option<(Node, bool)>,
}

impl Forced {
    pub fn decide(self, tree: &Tree, facts: &Facts, present: Role) -> (Node, Role) {
        let Some((at, answer)) = self.answer else {
            return (Node::ROOT, present);
        };
        tree.follow(|node, ask| match node == at {
            true => answer,
            false => ask.holds(facts[ask.fact()]),
        })
    }
}
