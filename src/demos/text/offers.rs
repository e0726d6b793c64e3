//! The words that could come next, as bars and as a graph. Either can be clicked.

use egui::{Pos2, Rect, Sense, Stroke, pos2, vec2};

use crate::{
    algorithms::markov::{Model, Token},
    shell::prelude::{Align2, Color32, Ui, egui, grouped, theme},
};

pub(super) const ROW: f32 = 28.0;
const BRANCHES: usize = 3;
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
        let odds = format!(
            "{} × · {:.0}%",
            grouped(offer.count as u64),
            offer.odds * 100.0
        );
        painter.text(
            row.right_center() - vec2(8.0, 0.0),
            Align2::RIGHT_CENTER,
            odds,
            theme::font(14.0),
            theme::TEXT,
        );
        let word = model.corpus.spelling(offer.token);
        painter.text(
            row.left_center() + vec2(8.0, 0.0),
            Align2::LEFT_CENTER,
            word,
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
    let place = |across: f32, row: f32| {
        pos2(
            area.left() + area.width() * across,
            area.top() + area.height() * row / BRANCHES as f32,
        )
    };
    let root = place(0.12, BRANCHES as f32 / 2.0);
    let mut nodes = Vec::new();
    for (branch, offer) in first.iter().take(BRANCHES).enumerate() {
        let fork = place(0.48, branch as f32 + 0.5);
        edge(ui, root, fork, offer);
        let history = [
            &history[history.len().saturating_sub(model.context())..],
            &[offer.token],
        ]
        .concat();
        for (twig, next) in offers(model, &history, "", TWIGS).iter().enumerate() {
            let tip = place(0.86, branch as f32 + (twig as f32 + 0.5) / TWIGS as f32);
            edge(ui, fork, tip, next);
            nodes.push((tip, vec![offer.token, next.token]));
        }
        nodes.push((fork, vec![offer.token]));
    }
    node(
        ui,
        root,
        history
            .last()
            .map_or("…", |&token| model.corpus.spelling(token)),
        theme::ORANGE,
    );
    nodes.retain(|(at, path)| {
        node(
            ui,
            *at,
            model.corpus.spelling(path[path.len() - 1]),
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

/// Gives whether it was clicked.
fn node(ui: &Ui, at: Pos2, word: &str, colour: Color32) -> bool {
    let galley = ui
        .painter()
        .layout_no_wrap(word.to_owned(), theme::font(14.0), theme::TEXT);
    let plate = Rect::from_center_size(at, galley.size() + vec2(16.0, 6.0));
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
        .galley(at - galley.size() / 2.0, galley, theme::TEXT);
    response.clicked()
}
