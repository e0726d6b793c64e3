//! What the views of board games share: their keys, and in a series the frame round the board,
//! with whose turn it is, the result, the score and the choices of strength and of who starts.

mod commands;
mod places;
mod scoreboard;

use std::fmt::Debug;

use bevy::prelude::*;
use bevy_egui::egui::Color32;

pub use self::{
    commands::{Host, stage_buttons, use_keys},
    places::room,
    scoreboard::draw_scoreboard,
};
use super::stage::Batch;
use crate::{
    algorithms::games::{Move, Side},
    lab::{script::Scripts, turns::TurnBased},
};

/// What the shared view needs to know of a game.
pub trait BoardGame: TurnBased {
    /// Who plays a side. A strength's button bears its name.
    type Seat: Copy + PartialEq + Debug + Send + Sync + 'static;

    /// The computer players that a series offers, the weakest first.
    const STRENGTHS: [Self::Seat; 4];
    /// The action that clears the board and keeps the score.
    const NEW_GAME: Self::Action;
    /// The action that goes back to the person's last turn.
    const TAKE_BACK: Self::Action;

    /// Who plays this side.
    fn seat(setup: &Self::Setup, side: Side) -> Self::Seat;

    /// Gives this side to another player.
    fn set_seat(setup: &mut Self::Setup, side: Side, seat: Self::Seat);

    /// Shows the analysis if it is hidden, and else hides it.
    fn toggle_analysis(setup: &mut Self::Setup);

    /// What a side is called when it is not "you" or "the computer".
    fn side_name(side: Side) -> &'static str;

    /// The colour of a side's pieces.
    fn colour(side: Side) -> Color32;

    /// Draws one of a side's pieces, on the screen.
    fn draw_piece(screen: &mut Batch, at: Vec2, radius: f32, side: Side);
}

/// What the script that decided last has written, on which of the board's `places`.
pub fn marks<D: TurnBased>(
    scripts: &Scripts,
    places: u8,
) -> impl Iterator<Item = (Side, Move, &str)> {
    let seat = |side: Side| Some((side, scripts.seat(D::SEATS[side as usize])?));
    let latest = (Side::BOTH.into_iter().filter_map(seat)).max_by_key(|(_, seat)| seat.tick);
    latest.into_iter().flat_map(move |(side, seat)| {
        let marks = scripts.marks(seat.path).iter();
        let marks = marks.filter(move |mark| (0.0..places.into()).contains(&mark.at.x));
        marks.map(move |mark| (side, mark.at.x as Move, &*mark.label))
    })
}
