//! The two cards of a series: whose turn it is or who has won, and the score.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32};

use super::{BoardGame, places::Places};
use crate::{
    algorithms::games::{Game, Outcome, Side},
    lab::{
        session::Playhead,
        turns::{Turns, own_side},
    },
    shell::{stage::Stage, theme},
};

const CORNER: f32 = 10.0;

/// Draws both cards and the captions of the buttons, if the run is a series.
pub fn draw_scoreboard<D: BoardGame>(
    mut stage: ResMut<Stage>,
    turns: Res<Turns<D::Game>>,
    setup: Res<D::Setup>,
    playhead: Res<Playhead>,
) {
    if D::is_series(&setup) {
        let places = Places::on::<D>(&stage, &setup);
        draw_status::<D>(&mut stage, places.status, &turns, &setup, playhead.playing);
        draw_score::<D>(&mut stage, places.score, &turns, &setup);
        let captions = places.rows.iter().skip(2).zip(["Strength", "Who starts"]);
        for (row, caption) in captions.filter(|_| places.has_captions) {
            let label = stage.screen_label(row.min - Vec2::Y * 5.0, caption);
            label.colour(theme::DIM).anchor(Align2::LEFT_BOTTOM);
        }
    }
}

/// "You" or "Computer", unless both sides would have the same name.
fn name<D: BoardGame>(setup: &D::Setup, side: Side) -> &'static str {
    match [side, side.other()].map(|side| D::is_person(setup, side)) {
        [true, false] => "You",
        [false, true] => "Computer",
        _ => D::side_name(side),
    }
}

fn draw_status<D: BoardGame>(
    stage: &mut Stage,
    card: Rect,
    turns: &Turns<D::Game>,
    setup: &D::Setup,
    is_playing: bool,
) {
    let Some(outcome) = turns.game.outcome() else {
        let side = turns.game.to_move();
        let text = match (turns.is_persons_turn::<D>(setup), name::<D>(setup, side)) {
            (true, "You") => "Your move".to_owned(),
            (true, name) => format!("{name} to move"),
            (false, _) if is_playing => "Thinking…".to_owned(),
            (false, _) => "Paused".to_owned(),
        };
        fill(stage, card, theme::PANEL);
        let edge = stage
            .screen
            .rect(card.center(), card.size(), D::colour(side));
        edge.rounded(CORNER).outline(2.0);
        let piece = card.center().with_x(card.min.x + 30.0);
        D::draw_piece(&mut stage.screen, piece, 15.0, side);
        let words = card.center() + Vec2::X * 16.0;
        stage.screen_label(words, text).size(24.0).bold();
        return;
    };
    let (text, colour) = match outcome {
        Outcome::Drawn => ("A draw".to_owned(), theme::TEXT),
        Outcome::Won(side) => match name::<D>(setup, side) {
            "You" => ("You win!".to_owned(), D::colour(side)),
            name => (format!("{name} wins"), D::colour(side)),
        },
    };
    fill(stage, card, colour);
    // As large as fits, at about six tenths of its size to a letter.
    let size = (card.width() / (0.62 * text.len() as f32)).min(card.height() * 0.62);
    let label = stage.screen_label(card.center(), text);
    label.size(size).bold().colour(theme::BACKGROUND);
}

fn draw_score<D: BoardGame>(
    stage: &mut Stage,
    card: Rect,
    turns: &Turns<D::Game>,
    setup: &D::Setup,
) {
    let (own, total) = (own_side::<D>(setup), turns.score.total());
    let column = |side, games| (name::<D>(setup, side), games, D::colour(side));
    let columns = [
        column(own, total.wins),
        ("Draws", total.draws, theme::DIM),
        column(own.other(), total.losses),
    ];
    fill(stage, card, theme::PANEL);
    let size = card.height() * 0.42;
    for (across, (name, games, colour)) in [-1.0, 0.0, 1.0].into_iter().zip(columns) {
        let at = card.center() + Vec2::X * across * card.width() * 0.31;
        let figure = stage.screen_label(at - Vec2::Y * 9.0, games.to_string());
        figure.size(size).bold();
        stage
            .screen_label(at + Vec2::Y * (size / 2.0 + 2.0), name)
            .colour(colour);
    }
}

fn fill(stage: &mut Stage, card: Rect, colour: Color32) {
    (stage.screen.rect(card.center(), card.size(), colour)).rounded(CORNER);
}
