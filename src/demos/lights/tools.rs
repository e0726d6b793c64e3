//! What a person has to work with: a tool that presses or paints, and the hint.

use super::{Lights, LightsAction};
use crate::{
    algorithms::lights::{Board, Cell, Solution, Verdict},
    shell::prelude::*,
};

#[derive(Resource, Default)]
pub(super) struct Tool {
    /// Toggles single cells instead of pressing.
    pub paints: bool,
    /// Under the pointer, or chosen with the arrows.
    pub cell: Option<Cell>,
    /// What a stroke of paint is turning cells to.
    pub stroke: Option<bool>,
    pub pointer: Option<Vec2>,
}

impl Tool {
    pub fn touch(&self, (row, column): Cell, controls: &mut Controls) {
        if self.paints {
            controls.act::<Lights>(LightsAction::Toggle { row, column });
        } else {
            controls.act::<Lights>(LightsAction::Press { row, column });
        }
    }
}

/// While it is on, it follows the board as that changes.
#[derive(Resource, Default)]
pub(super) struct Hint {
    pub on: bool,
    /// The revision at which the board was last looked at.
    pub checked: Option<u64>,
    pub solution: Following<Board, Solution>,
    /// The latest answer in words. It stays until the next, so that the panel keeps still.
    pub said: Option<String>,
}

impl Hint {
    pub fn verdict(&self) -> Option<&Verdict> {
        Some(&self.solution.answer()?.verdict)
    }

    pub fn toggle(&mut self, controls: &mut Controls) {
        *self = Self {
            on: !self.on,
            ..default()
        };
        if self.on {
            controls.send(Request::Pause);
        }
    }
}
