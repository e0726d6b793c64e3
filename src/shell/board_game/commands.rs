//! The keys and buttons that every board game has.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Key, Ui};

use super::{BoardGame, places::Places};
use crate::{
    algorithms::games::{Game, Side},
    lab::{
        demo::Demo,
        session::{Controls, Request},
        turns::{TurnBased, Turns, own_side},
    },
    shell::{
        stage::{Stage, StageInput},
        widgets,
    },
};

const TAKE_BACK: (&str, &str) = ("Take back", "Undo your last move (Backspace)");

/// What a person can ask of a game, besides a move.
#[derive(SystemParam)]
pub struct Host<'w, D: BoardGame> {
    /// For the requests that are the game's own.
    pub controls: ResMut<'w, Controls>,
    /// The game on the board.
    pub turns: Res<'w, Turns<<D as TurnBased>::Game>>,
    /// The present settings.
    pub setup: Res<'w, <D as Demo>::Setup>,
}

impl<D: BoardGame> Host<'_, D> {
    fn is_over(&self) -> bool {
        self.turns.game.outcome().is_some()
    }

    /// In a series it is an action, so that the score stays. A single game starts its run again.
    fn new_game(&mut self) {
        match D::is_series(&self.setup) {
            true => self.controls.act::<D>(D::NEW_GAME),
            false => self.controls.send(Request::NewSeed),
        }
    }

    fn take_back(&mut self) {
        // Left running, a computer would make the move again at once.
        if !Side::BOTH
            .iter()
            .any(|&side| D::is_person(&self.setup, side))
        {
            self.controls.send(Request::Pause);
        }
        self.controls.act::<D>(D::TAKE_BACK);
    }

    /// The players change sides for a new game, so that nobody inherits the other's position.
    fn change_sides(&mut self) {
        self.new_game();
        self.controls.edit::<D>(|setup| {
            let seats = Side::BOTH.map(|side| (side.other(), D::seat(setup, side)));
            for (side, seat) in seats {
                D::set_seat(setup, side, seat);
            }
        });
    }

    /// A single game has its buttons in the panel, and a series has none there.
    pub fn panel_row(&mut self, ui: &mut Ui) {
        if D::is_series(&self.setup) {
            return;
        }
        let new_game = ("New game", "Start again, with other imagined games (R)");
        match widgets::button_row(ui, &[new_game, TAKE_BACK], None) {
            Some(0) => self.new_game(),
            Some(_) => self.take_back(),
            None => {}
        }
    }

    fn game_row(&mut self, ui: &mut Ui) {
        let new_game = match self.is_over() {
            true => ("Play again", "Start the next game (Enter)"),
            false => ("New game", "Clear the board, and keep the score (R)"),
        };
        let lit = self.is_over().then_some(0);
        match widgets::button_row(ui, &[new_game, TAKE_BACK], lit) {
            Some(0) => self.new_game(),
            Some(_) => self.take_back(),
            None => {}
        }
    }

    fn analysis_row(&mut self, ui: &mut Ui) {
        let text = match D::hides_analysis(&self.setup) {
            true => "Show the analysis",
            false => "Hide the analysis",
        };
        let help = "What each move is worth, and what the computer thought (A)";
        if widgets::button_row(ui, &[(text, help)], None).is_some() {
            self.controls.edit::<D>(D::toggle_analysis);
        }
    }

    fn strength_row(&mut self, ui: &mut Ui) {
        let side = own_side::<D>(&self.setup).other();
        let names = D::STRENGTHS.map(|seat| format!("{seat:?}"));
        let buttons = (names.each_ref()).map(|name| (&**name, "How well the computer plays"));
        let present = D::seat(&self.setup, side);
        let lit = D::STRENGTHS.iter().position(|&seat| seat == present);
        if let Some(picked) = widgets::button_row(ui, &buttons, lit) {
            (self.controls).edit::<D>(move |setup| D::set_seat(setup, side, D::STRENGTHS[picked]));
        }
    }

    fn starter_row(&mut self, ui: &mut Ui) {
        const HELP: &str = "Changing this starts a new game, and keeps the score";
        let (empty_board, _) = D::record(&self.turns.game);
        let lit = usize::from(!D::is_person(&self.setup, empty_board.to_move()));
        let buttons = [("You start", HELP), ("Computer starts", HELP)];
        if widgets::button_row(ui, &buttons, Some(lit)).is_some_and(|picked| picked != lit) {
            self.change_sides();
        }
    }
}

/// Backspace, A and R, and Enter once a game of a series is over.
pub fn use_keys<D: BoardGame>(mut input: ResMut<StageInput>, mut host: Host<D>) {
    if input.take(Key::Backspace) {
        host.take_back();
    }
    if input.take(Key::A) {
        host.controls.edit::<D>(D::toggle_analysis);
    }
    let offers_another = D::is_series(&host.setup) && host.is_over();
    if input.take(Key::R) || (offers_another && input.take(Key::Enter)) {
        host.new_game();
    }
}

/// A series has its buttons on the stage, where a phone shows them too.
pub fn stage_buttons<D: BoardGame>(InMut(ui): InMut<Ui>, stage: Res<Stage>, mut host: Host<D>) {
    if !D::is_series(&host.setup) {
        return;
    }
    let places = Places::on::<D>(&stage, &host.setup);
    let rows = [
        Host::game_row,
        Host::analysis_row,
        Host::strength_row,
        Host::starter_row,
    ];
    for (index, (place, row)) in places.rows.into_iter().zip(rows).enumerate() {
        widgets::page(ui, place).push_id(index, |ui| {
            widgets::card(ui, egui::Frame::new(), |ui| row(&mut host, ui))
        });
    }
}
