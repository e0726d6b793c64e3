//! A team's tree as a graph: "yes" runs to the right and "no" runs down.

use std::collections::BTreeSet;

use egui::{Popup, PopupCloseBehavior, Pos2, Sense, Shape, Stroke, StrokeKind, pos2, vec2};

use super::{
    Soccer, SoccerSetup,
    node_menu::{self, Choice},
    sim::Match,
    view::{Hand, halves, kit, role_colour},
};
use crate::{
    algorithms::soccer::{
        facts::Facts,
        game::Side,
        pitch::Team,
        tree::{Edit, Node, Tree},
    },
    shell::prelude::*,
};

/// In points.
const CONDITION: egui::Vec2 = vec2(152.0, 24.0);
const LEAF: egui::Vec2 = vec2(80.0, 24.0);
const COLUMN: f32 = CONDITION.x + 44.0;
const ROWS: (f32, f32) = (43.0, 56.0);
/// The room for the note beside a leaf, and beside a fold.
const NOTES: (f32, f32) = (48.0, 120.0);
const WIDEST_EDGE: f32 = 13.0;

pub(super) fn plugin(app: &mut App) {
    app.show::<Soccer>().resource::<Folds>().overlay(show);
}

#[derive(Resource, Default)]
struct Folds([BTreeSet<Node>; 2]);

/// A node and its cell in the grid.
struct Placed<'a> {
    node: Node,
    tree: &'a Tree,
    cell: egui::Vec2,
    is_folded: bool,
}

/// Lists each node before those under it. Gives how many rows they take.
fn lay_out<'a>(
    (node, tree): (Node, &'a Tree),
    cell: egui::Vec2,
    folds: &BTreeSet<Node>,
    placed: &mut Vec<Placed<'a>>,
) -> f32 {
    let is_folded = folds.contains(&node) && matches!(tree, Tree::If { .. });
    placed.push(Placed {
        node,
        tree,
        cell,
        is_folded,
    });
    match tree {
        Tree::If { yes, no, .. } if !is_folded => {
            let rows = lay_out(
                (node.child(true), yes),
                cell + vec2(1.0, 0.0),
                folds,
                placed,
            );
            rows + lay_out(
                (node.child(false), no),
                cell + vec2(0.0, rows),
                folds,
                placed,
            )
        }
        _ => 1.0,
    }
}

fn show(
    InMut(ui): InMut<Ui>,
    mut hand: ResMut<Hand>,
    mut folds: ResMut<Folds>,
    mut controls: ResMut<Controls>,
    mut notices: ResMut<Notices>,
    now: Single<&Match>,
    setup: Res<SoccerSetup>,
    stage: Res<Stage>,
) {
    if !setup.show_tree {
        return;
    }
    let mut ui = widgets::page(ui, halves(&stage)[1]);
    ui.horizontal(|ui| {
        for team in Team::BOTH {
            let is_lit = team == hand.chosen.team;
            let button = widgets::lit_button(&format!("{team:?}'s tree"), is_lit);
            if ui
                .add(if is_lit {
                    button.fill(kit(team))
                } else {
                    button
                })
                .clicked()
            {
                hand.chosen.team = team;
            }
        }
        ui.add(egui::Label::new(widgets::dim("Click a node to edit it")).truncate());
    });
    let team = hand.chosen.team;
    let (side, folds) = (now.side(team), &mut folds.0[team as usize]);
    let facts = now.find(hand.chosen).map(|index| now.players[index].facts);
    ui.spacing_mut().scroll = egui::style::ScrollStyle::thin();
    let scroll = egui::ScrollArea::both().auto_shrink(false);
    let chosen = scroll.show(&mut ui, |ui| graph(ui, side, facts, folds));
    match chosen.inner {
        Some((node, Choice::Fold)) => _ = folds.remove(&node) || folds.insert(node),
        Some((node, Choice::Edit(edit))) => match side.tree.edited(node, edit) {
            Ok(tree) => {
                // Folds are kept by place, and these edits move what is under the node.
                if !matches!(edit, Edit::Ask(_)) {
                    folds.retain(|&fold| !node.leads_to(fold));
                }
                controls.edit::<Soccer>(move |setup| setup.team_mut(team).tree.0 = tree);
            }
            Err(fault) => notices.refused(capitalised(&format!("{fault}."))),
        },
        None => {}
    }
}

fn graph(
    ui: &mut Ui,
    side: &Side,
    facts: Option<Facts>,
    folds: &BTreeSet<Node>,
) -> Option<(Node, Choice)> {
    let mut placed = Vec::new();
    let rows = lay_out(
        (Node::ROOT, &side.tree),
        egui::Vec2::ZERO,
        folds,
        &mut placed,
    );
    let pitch = vec2(
        COLUMN,
        (ui.available_height() / rows).floor().clamp(ROWS.0, ROWS.1),
    );
    let origin = ui.cursor().min + vec2(2.0, 8.0);
    let rect = |it: &Placed| {
        let size = if matches!(it.tree, Tree::Do(_)) {
            LEAF
        } else {
            CONDITION
        };
        egui::Rect::from_min_size(origin + it.cell * pitch, size)
    };
    let leaf = facts.map(|facts| side.tree.decide(&facts).0);
    let is_lit = |node: Node| leaf.is_some_and(|leaf| node.leads_to(leaf));
    let all = side.traffic(Node::ROOT);
    let share = |node| (all > 0).then(|| side.traffic(node) as f32 / all as f32);

    for from in &placed {
        for answer in [true, false] {
            let node = from.node.child(answer);
            if let Some(to) = placed.iter().find(|it| it.node == node) {
                edge(ui, rect(from), rect(to), answer, share(node), is_lit(node));
            }
        }
    }
    let mut chosen = None;
    for it in &placed {
        let facts = facts.filter(|_| is_lit(it.node));
        let note = if it.is_folded { NOTES.1 } else { NOTES.0 };
        ui.advance_cursor_after_rect(rect(it).with_max_x(rect(it).right() + note));
        let response = ui.interact(rect(it), ui.id().with(it.node), Sense::click());
        draw_node(ui, it, &response, facts, share(it.node));
        let menu = Popup::menu(&response).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let menu = menu.show(|ui| node_menu::show(ui, it.tree, it.is_folded));
        chosen = chosen.or(menu.and_then(|menu| Some((it.node, menu.inner?))));
    }
    chosen
}

fn caption(ui: &Ui, at: Pos2, anchor: Align2, text: impl ToString, colour: Color32) {
    ui.painter()
        .text(at, anchor, text, theme::font(theme::TEXT_SIZE), colour);
}

/// Its share of the traffic is `None` until the tree has been used.
fn edge(ui: &Ui, from: egui::Rect, to: egui::Rect, answer: bool, share: Option<f32>, is_lit: bool) {
    let down = vec2(16.0, 0.0);
    let ends = match answer {
        true => [from.right_center(), to.left_center()],
        false => [from.left_bottom() + down, to.left_top() + down],
    };
    let colour = match share {
        _ if is_lit => theme::YELLOW,
        Some(0.0) => theme::RED,
        _ => theme::DIM,
    };
    let stroke = Stroke::new(1.5 + WIDEST_EDGE * share.unwrap_or_default(), colour);
    if share == Some(0.0) {
        ui.painter()
            .extend(Shape::dashed_line(&ends, stroke, 4.0, 3.0));
    } else {
        ui.painter().line_segment(ends, stroke);
    }
    match answer {
        true => {
            let above = pos2(ends[0].lerp(ends[1], 0.5).x, ends[0].y - stroke.width / 2.0);
            caption(ui, above, Align2::CENTER_BOTTOM, "yes", colour);
        }
        false => caption(
            ui,
            ends[0] + vec2(11.0, 0.0),
            Align2::LEFT_TOP,
            "no",
            colour,
        ),
    }
}

/// `facts` are the chosen player's, if the node is on their path.
fn draw_node(
    ui: &Ui,
    it: &Placed,
    response: &egui::Response,
    facts: Option<Facts>,
    share: Option<f32>,
) {
    let rect = response.rect;
    let border = match facts {
        _ if response.hovered() || response.has_focus() => Stroke::new(2.0, theme::TEXT),
        Some(_) => Stroke::new(2.0, theme::YELLOW),
        None => Stroke::new(1.0, theme::LINE),
    };
    let (text, colour, corner) = match it.tree {
        Tree::Do(role) => (role.name().to_owned(), role_colour(*role), 12.0),
        Tree::If { ask, .. } => (ask.to_string(), theme::TEXT, 4.0),
    };
    ui.painter()
        .rect(rect, corner, theme::CARD, border, StrokeKind::Middle);
    caption(ui, rect.center(), Align2::CENTER_CENTER, text, colour);

    let beside = rect.right_center() + vec2(8.0, 0.0);
    match (it.tree, share) {
        (Tree::Do(_), Some(0.0)) => caption(ui, beside, Align2::LEFT_CENTER, "never", theme::RED),
        (Tree::Do(_), Some(share)) => {
            let text = format!("{:.0}%", (share * 100.0).max(1.0));
            caption(ui, beside, Align2::LEFT_CENTER, text, theme::DIM);
        }
        _ if it.is_folded => {
            let text = format!("{} roles, folded", it.tree.conditions() + 1);
            caption(ui, beside, Align2::LEFT_CENTER, text, theme::DIM);
        }
        _ => {}
    }
    if let (Tree::If { ask, .. }, Some(facts)) = (it.tree, facts) {
        let value = format!("is {}", ask.fact().tell(facts[ask.fact()]));
        caption(
            ui,
            rect.right_bottom() + vec2(-4.0, 1.0),
            Align2::RIGHT_TOP,
            value,
            theme::YELLOW,
        );
    }
}
