//! The hint: a shortest solution, searched for in the background.

use super::{
    TilesState,
    play::{Compare, Comparison, Play},
};
use crate::{
    algorithms::tiles::{Board, Direction},
    shell::prelude::*,
};

/// While it is on, it follows the board as that changes.
#[derive(Resource, Default)]
pub(super) struct Hint {
    pub on: bool,
    pub search: Following<Board, Comparison>,
}

impl Hint {
    pub fn comparison(&self) -> Option<&Comparison> {
        self.search.answer()
    }

    pub fn first_move(&self) -> Option<Direction> {
        self.comparison()?.moves.front().copied()
    }

    pub fn toggle(&mut self, controls: &mut Controls, state: TilesState) {
        *self = Self {
            on: !self.on,
            ..default()
        };
        if self.on && state.is_staged() {
            controls.send(Request::Pause);
        }
    }
}

pub(super) fn follow_board(
    mut hint: ResMut<Hint>,
    mut wake: ResMut<Wake>,
    mut notices: ResMut<Notices>,
    play: Res<Play>,
) {
    if !hint.on {
        return;
    }
    let board = &play.board;
    if !hint.search.is_about(board) {
        match Compare::on(board) {
            Ok(job) => hint.search.ask(board.clone(), job),
            Err(refusal) => {
                notices.refused(refusal);
                *hint = Hint::default();
            }
        }
    }
    if hint.search.poll() {
        wake.now();
    }
    if let Some(refusal) = hint.search.failure() {
        notices.problem(refusal);
        *hint = Hint::default();
    }
}
