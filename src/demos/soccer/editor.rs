//! Draws a team's tree as a graph, and takes edits to it.

use std::collections::BTreeSet;

use egui::{Popup, PopupCloseBehavior, Pos2, Sense, Shape, Stroke, StrokeKind, pos2, vec2};

use super::{
    Mind, Soccer,
    club::Dugout,
    colours::{kit, role_colour},
    layout::{Placed, lay_out},
    node_menu::{self, Choice},
    pitch::halves,
    players::{Decision, Overruled, Player},
    script,
    selection::Selection,
    team_sheet,
    teams::{Side, Sides},
    trial::{Trials, page},
};
use crate::{
    algorithms::soccer::{
        facts::Facts,
        pitch::Team,
        tree::{Edit, Node, Tree},
    },
    shell::prelude::*,
};

/// In points.
const WIDEST_EDGE: f32 = 13.0;
/// A heading narrower than this has shorter words.
const FULL_HEADING: f32 = 480.0;

pub(super) fn plugin(app: &mut App) {
    app.show::<Soccer>().resource::<Folds>().overlay(show);
}

#[derive(Resource, Default)]
struct Folds([BTreeSet<Node>; 2]);

fn show(
    InMut(ui): InMut<Ui>,
    mut selection: ResMut<Selection>,
    mut folds: ResMut<Folds>,
    mut trials: ResMut<Trials>,
    mut dugout: Dugout,
    players: Query<(&Player, &Decision, &Overruled)>,
    (sides, scripts): (Res<Sides>, Res<Scripts>),
    stage: Res<Stage>,
) {
    if !dugout.setup.show_tree {
        return;
    }
    if trials.shown.is_some() {
        let part = if stage.is_narrow() {
            stage.room()
        } else {
            halves(&stage)[1]
        };
        return page::show(&mut widgets::page(ui, part), &mut trials, &mut dugout);
    }
    let mut ui = widgets::page(ui, halves(&stage)[1]);
    ui.horizontal(|ui| heading(ui, &mut selection.chosen.team, &mut trials, &mut dugout));
    let team = selection.chosen.team;
    let (side, folds) = (&sides[team as usize], &mut folds.0[team as usize]);
    let seat = script::seat(team);
    match scripts.name(seat) {
        Some(name) if scripts.is_running(seat) => {
            egui::ScrollArea::vertical().show(&mut ui, |ui| team_sheet::show(ui, side, name));
            return;
        }
        Some(_) => {
            _ = ui.colored_label(theme::RED, "The script has stopped, so this tree chooses.")
        }
        None => {}
    }
    let chosen = players
        .iter()
        .find(|(player, ..)| player.0 == selection.chosen);
    // An overruled player is not going by this tree, so has no path through it.
    let facts = chosen
        .filter(|(.., overruled)| overruled.tree.is_none())
        .map(|(_, decision, _)| decision.facts);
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
                dugout.controls.edit::<Soccer>(move |setup| {
                    let team = setup.team_mut(team);
                    // A stock tree that is edited becomes the team's own.
                    if !team.is_scripted() {
                        team.mind = Mind::Tree;
                    }
                    team.tree.0 = tree;
                });
            }
            Err(fault) => dugout.notices.refused(capitalised(&format!("{fault}."))),
        },
        None => {}
    }
}

/// Whose tree is shown, and the way to find out whether it is better.
fn heading(ui: &mut Ui, shown: &mut Team, trials: &mut Trials, dugout: &mut Dugout) {
    let (suffix, question, hint) = if ui.available_width() >= FULL_HEADING {
        ("'s tree", "Is my team better?", "Click a node to edit it")
    } else {
        ui.spacing_mut().item_spacing.x = 5.0;
        ui.spacing_mut().button_padding.x = 7.0;
        ("", "Is it better?", "Click to edit")
    };
    for team in Team::BOTH {
        let is_lit = team == *shown;
        let suffix = match dugout.setup.team(team).is_scripted() {
            true => &suffix.replace("tree", "script"),
            false => suffix,
        };
        let button = widgets::lit_button(&format!("{team:?}{suffix}"), is_lit);
        let button = if is_lit {
            button.fill(kit(team))
        } else {
            button
        };
        if ui.add(button).clicked() {
            *shown = team;
        }
    }
    page::ask_button(ui, question, *shown, trials, dugout);
    if !page::result_link(ui, *shown, trials, &dugout.setup)
        && !dugout.setup.team(*shown).is_scripted()
    {
        ui.add(egui::Label::new(widgets::dim(hint)).truncate());
    }
}

fn graph(
    ui: &mut Ui,
    side: &Side,
    facts: Option<Facts>,
    folds: &BTreeSet<Node>,
) -> Option<(Node, Choice)> {
    let room = ui.available_rect_before_wrap();
    let room = room
        .with_min_x(room.left() + 2.0)
        .with_min_y(room.top() + 6.0);
    let placed = lay_out(&side.tree, folds, widest(ui, &side.tree) + 10.0, room);
    let leaf = facts.map(|facts| side.tree.decide(&facts).0);
    let is_lit = |node: Node| leaf.is_some_and(|leaf| node.leads_to(leaf));
    let all = side.traffic(Node::ROOT);
    let share = |node| (all > 0).then(|| side.traffic(node) as f32 / all as f32);

    for from in &placed {
        for answer in [true, false] {
            let node = from.node.child(answer);
            if let Some(to) = placed.iter().find(|it| it.node == node) {
                edge(ui, from.rect, to.rect, answer, share(node), is_lit(node));
            }
        }
    }
    let mut chosen = None;
    for it in &placed {
        let facts = facts.filter(|_| is_lit(it.node));
        ui.advance_cursor_after_rect(it.extent());
        let response = ui.interact(it.rect, ui.id().with(it.node), Sense::click());
        draw_node(ui, it, &response, facts, share(it.node));
        let menu = Popup::menu(&response).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let menu =
            menu.show(|ui| widgets::list(ui, |ui| node_menu::show(ui, it.tree, it.is_folded)));
        chosen = chosen.or(menu.and_then(|menu| Some((it.node, menu.inner?))));
    }
    chosen
}

/// The width of the longest condition's text.
fn widest(ui: &Ui, tree: &Tree) -> f32 {
    let Tree::If { ask, yes, no } = tree else {
        return 0.0;
    };
    let own = widgets::text_width(ui, &ask.to_string());
    own.max(widest(ui, yes)).max(widest(ui, no))
}

/// The middle of the words under a node, which hug a low one.
fn below(node: egui::Rect) -> f32 {
    node.bottom() + 0.6 * node.height() - 5.0
}

fn caption(ui: &Ui, at: Pos2, anchor: Align2, text: impl ToString, colour: Color32) {
    ui.painter()
        .text(at, anchor, text, theme::font(theme::TEXT_SIZE), colour);
}

/// Its share of the traffic is `None` until the tree has been used.
fn edge(ui: &Ui, from: egui::Rect, to: egui::Rect, answer: bool, share: Option<f32>, is_lit: bool) {
    let is_indented = answer && to.top() > from.top();
    let way = match answer {
        true if is_indented => {
            let corner = pos2(from.right() + 14.0, from.center().y);
            vec![from.right_center(), corner, pos2(corner.x, to.top())]
        }
        true => vec![from.right_center(), to.left_center()],
        false => [from.left_bottom(), to.left_top()]
            .map(|end| end + vec2(13.0, 0.0))
            .into(),
    };
    let colour = match share {
        _ if is_lit => theme::YELLOW,
        Some(0.0) => theme::RED,
        _ => theme::DIM,
    };
    let stroke = Stroke::new(1.5 + WIDEST_EDGE * share.unwrap_or_default(), colour);
    let (at, anchor) = match answer {
        true if is_indented => (
            way[1] + vec2(4.0 + stroke.width / 2.0, 0.0),
            Align2::LEFT_CENTER,
        ),
        true => (
            way[0].lerp(way[1], 0.5) - vec2(0.0, stroke.width / 2.0),
            Align2::CENTER_BOTTOM,
        ),
        false => (pos2(way[0].x + 11.0, below(from)), Align2::LEFT_CENTER),
    };
    if share == Some(0.0) {
        ui.painter()
            .extend(Shape::dashed_line(&way, stroke, 4.0, 3.0));
    } else {
        ui.painter().line(way, stroke);
    }
    caption(ui, at, anchor, if answer { "yes" } else { "no" }, colour);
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

    let beside = rect.right_center() + vec2(6.0, 0.0);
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
            pos2(rect.right() - 4.0, below(rect)),
            Align2::RIGHT_CENTER,
            value,
            theme::YELLOW,
        );
    }
}
