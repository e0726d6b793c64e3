//! Where each node of a tree goes: "yes" runs to the right and "no" runs down.

use std::collections::BTreeSet;

use egui::{Rect, Vec2, pos2, vec2};

use crate::{
    algorithms::soccer::tree::{Node, Tree},
    shell::prelude::egui,
};

/// The room for the note beside a leaf, and beside a fold, in points.
const NOTES: (f32, f32) = (44.0, 112.0);

/// The sizes of a layout, in points.
struct Style {
    condition: Vec2,
    leaf_width: f32,
    /// The length of a "yes" edge.
    gap: f32,
    /// The least and the most from one row to the next.
    rows: (f32, f32),
    /// Puts a condition that follows a "yes" on the next row, this far in, to save width.
    indent: Option<f32>,
}

const ROOMY: Style = Style {
    condition: vec2(152.0, 24.0),
    leaf_width: 80.0,
    gap: 44.0,
    rows: (43.0, 56.0),
    indent: None,
};

const NARROW: Style = Style {
    condition: vec2(122.0, 19.0),
    leaf_width: 72.0,
    gap: 30.0,
    rows: (33.0, 46.0),
    indent: Some(26.0),
};

pub struct Placed<'a> {
    pub node: Node,
    pub tree: &'a Tree,
    pub rect: Rect,
    pub is_folded: bool,
}

impl Placed<'_> {
    /// The node and the note beside it.
    pub fn extent(&self) -> Rect {
        let note = if self.is_folded { NOTES.1 } else { NOTES.0 };
        self.rect.with_max_x(self.rect.right() + note)
    }
}

/// Lists each node before those under it. `widest` is the width that the longest condition needs.
pub fn lay_out<'a>(
    tree: &'a Tree,
    folds: &BTreeSet<Node>,
    widest: f32,
    room: Rect,
) -> Vec<Placed<'a>> {
    let [roomy, narrow] = [ROOMY, NARROW].map(|mut style| {
        style.condition.x = style.condition.x.max(widest);
        let mut placed = Vec::new();
        let rows = style.place((Node::ROOT, tree), vec2(0.0, 0.0), folds, &mut placed);
        let pitch = (room.height() / rows)
            .floor()
            .clamp(style.rows.0, style.rows.1);
        for Placed { rect, .. } in &mut placed {
            *rect = Rect::from_min_size(
                room.min + vec2(rect.left(), rect.top() * pitch),
                rect.size(),
            );
        }
        placed
    });
    let fits = roomy.iter().all(|it| it.extent().right() <= room.right());
    if fits { roomy } else { narrow }
}

impl Style {
    /// `at` is in points across and rows down. Gives how many rows the tree takes.
    fn place<'a>(
        &self,
        (node, tree): (Node, &'a Tree),
        at: Vec2,
        folds: &BTreeSet<Node>,
        placed: &mut Vec<Placed<'a>>,
    ) -> f32 {
        let is_leaf = |tree: &Tree| matches!(tree, Tree::Do(_));
        let is_folded = folds.contains(&node) && !is_leaf(tree);
        let width = if is_leaf(tree) {
            self.leaf_width
        } else {
            self.condition.x
        };
        let rect = Rect::from_min_size(pos2(at.x, at.y), vec2(width, self.condition.y));
        placed.push(Placed {
            node,
            tree,
            rect,
            is_folded,
        });
        let (Tree::If { yes, no, .. }, false) = (tree, is_folded) else {
            return 1.0;
        };
        let step = match self.indent {
            Some(indent) if !is_leaf(yes) => vec2(indent, 1.0),
            _ => vec2(width + self.gap, 0.0),
        };
        let rows = step.y + self.place((node.child(true), yes), at + step, folds, placed);
        rows + self.place((node.child(false), no), at + vec2(0.0, rows), folds, placed)
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::{
        demos::{
            soccer::{Soccer, SoccerSetup},
            start,
        },
        lab::demo::Demo,
    };

    /// The room that windows of 800×600 and 1280×720 leave.
    const ROOMS: [Vec2; 2] = [vec2(305.0, 352.0), vec2(555.0, 450.0)];

    #[test]
    fn every_bundled_tree_fits_whole_with_no_node_on_another() {
        for ((scene, _), room) in Soccer::INFO.bundled.scenes.iter().cartesian_product(ROOMS) {
            let run = start(scene, None, &[]);
            let tree = &run.world.resource::<SoccerSetup>().blue.tree.0;
            let room = Rect::from_min_size(pos2(0.0, 0.0), room);
            let placed = lay_out(tree, &BTreeSet::new(), 122.0, room);
            assert_eq!(placed.len(), 2 * tree.conditions() + 1);
            assert!(
                placed.iter().all(|it| room.contains_rect(it.extent())),
                "{scene}"
            );
            let mut pairs = placed.iter().array_combinations();
            assert!(pairs.all(|[a, b]| !a.rect.intersects(b.rect)), "{scene}");
        }
    }
}
