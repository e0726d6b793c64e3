//! The words that could come next, as bars and as a graph. Either can be clicked.

use egui::{Pos2, Rect, Sense, Stroke, pos2, vec2};

use super::steps::name;
use crate::{
    algorithms::markov::{Model, Token},
    shell::prelude::{Align2, Color32, Ui, count, egui, theme},
};

pub(super) const ROW: f32 = 28.0;
/// A bar shorter than this, in points, has no room for the word “times”.
const ROOM_FOR_TIMES: f32 = 180.0;
const TWIGS: usize = 2;

pub(super) struct Offer {
    pub token: Token,
    count: usize,
    odds: f32,
}

/// The likeliest words after `history` that start with `beginning`.
pub(super) fn offers(model: &Model, history: &[Token], beginning: &str, most: usize) -> Vec<Offer> {
    let followers = model.followers(history);
    let fitting = followers
        .counts()
        .into_iter()
        .filter(|&(token, _)| model.corpus.starts_with(token, beginning));
    fitting
        .take(most)
        .map(|(token, count)| Offer {
            token,
            count,
            odds: count as f32 / followers.total() as f32,
        })
        .collect()
}

/// Gives the word that was clicked.
pub(super) fn bars(ui: &Ui, area: Rect, model: &Model, offers: &[Offer]) -> Option<Token> {
    let mut clicked = None;
    for (place, offer) in offers.iter().enumerate() {
        let row = Rect::from_min_size(
            area.min + vec2(0.0, place as f32 * ROW),
            vec2(area.width(), ROW - 4.0),
        );
        let response = ui.interact(row, ui.id().with(("bar", place)), Sense::CLICK);
        let share =
            ui.ctx()
                .animate_value_with_time(response.id, offer.odds / offers[0].odds, 0.15);
        let painter = ui.painter().with_clip_rect(row);
        painter.rect_filled(
            row,
            4.0,
            if response.hovered() {
                theme::LINE
            } else {
                theme::PANEL
            },
        );
        painter.rect_filled(
            row.with_max_x(row.left() + row.width() * share),
            4.0,
            theme::PANEL.lerp_to_gamma(theme::ACCENT, 0.5),
        );
        let times = count(offer.count as u64, "time", "times");
        let times = match row.width() < ROOM_FOR_TIMES {
            true => format!("{}×", offer.count),
            false => times,
        };
        let odds = format!("{times} · {:.0}%", offer.odds * 100.0);
        let odds = painter.text(
            row.right_center() - vec2(8.0, 0.0),
            Align2::RIGHT_CENTER,
            odds,
            theme::font(theme::TEXT_SIZE),
            theme::TEXT,
        );
        painter
            .with_clip_rect(row.with_max_x(odds.left() - 6.0))
            .text(
                row.left_center() + vec2(8.0, 0.0),
                Align2::LEFT_CENTER,
                name(model, offer.token),
                theme::bold(15.0),
                theme::TEXT,
            );
        clicked = clicked.or(response.clicked().then_some(offer.token));
    }
    clicked
}

/// The last word, its likeliest followers and theirs. Gives the words on the way to a click.
pub(super) fn graph(
    ui: &Ui,
    area: Rect,
    model: &Model,
    history: &[Token],
    first: &[Offer],
) -> Option<Vec<Token>> {
    // Each level of the graph is centred on its parent, however few words there are.
    let child = |parent: Pos2, across: f32, place: usize, siblings: usize, spacing: f32| {
        let down = place as f32 - (siblings as f32 - 1.0) / 2.0;
        pos2(
            area.lerp_inside(vec2(across, 0.0)).x,
            parent.y + down * spacing,
        )
    };
    let most = (area.height() / ROW).round() as usize / TWIGS;
    let (root, spacing) = (
        area.lerp_inside(vec2(0.1, 0.5)),
        area.height() / most as f32,
    );
    let branches = &first[..first.len().min(most)];
    let mut nodes = Vec::new();
    for (branch, offer) in branches.iter().enumerate() {
        let fork = child(root, 0.48, branch, branches.len(), spacing);
        edge(ui, root, fork, offer);
        let twigs = offers(model, &[history, &[offer.token]].concat(), "", TWIGS);
        for (twig, next) in twigs.iter().enumerate() {
            let tip = child(fork, 0.88, twig, twigs.len(), spacing / TWIGS as f32);
            edge(ui, fork, tip, next);
            nodes.push((tip, vec![offer.token, next.token]));
        }
        nodes.push((fork, vec![offer.token]));
    }
    let last = history
        .last()
        .map_or("…".to_owned(), |&token| name(model, token));
    node(ui, area, root, last, theme::ORANGE);
    nodes.retain(|(at, path)| {
        node(
            ui,
            area,
            *at,
            name(model, path[path.len() - 1]),
            theme::ACCENT,
        )
    });
    nodes.pop().map(|(_, path)| path)
}

/// As wide as it is likely.
fn edge(ui: &Ui, from: Pos2, to: Pos2, offer: &Offer) {
    let bend = vec2((to.x - from.x) / 2.0, 0.0);
    let stroke = Stroke::new(
        1.0 + 7.0 * offer.odds,
        theme::BACKGROUND.lerp_to_gamma(theme::ACCENT, 0.6),
    );
    let curve = [from, from + bend, to - bend, to];
    ui.painter()
        .add(egui::epaint::CubicBezierShape::from_points_stroke(
            curve,
            false,
            Color32::TRANSPARENT,
            stroke,
        ));
}

/// A long word moves over to stay within `area`. Gives whether it was clicked.
fn node(ui: &Ui, area: Rect, at: Pos2, word: String, colour: Color32) -> bool {
    let galley = ui
        .painter()
        .layout_no_wrap(word, theme::font(theme::TEXT_SIZE), theme::TEXT);
    let size = galley.size() + vec2(16.0, 6.0);
    let x =
        at.x.max(area.left() + size.x / 2.0)
            .min(area.right() - size.x / 2.0);
    let plate = Rect::from_center_size(pos2(x, at.y), size);
    let response = ui.interact(
        plate,
        ui.id().with((at.x as i32, at.y as i32)),
        Sense::CLICK,
    );
    let fill = if response.hovered() {
        theme::LINE
    } else {
        theme::CARD
    };
    ui.painter().rect(
        plate,
        11.0,
        fill,
        Stroke::new(1.0, colour),
        egui::StrokeKind::Inside,
    );
    ui.painter()
        .galley(plate.center() - galley.size() / 2.0, galley, theme::TEXT);
    response.clicked()
}
