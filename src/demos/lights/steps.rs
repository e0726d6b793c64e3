//! The rule's latest step as lines of pseudocode, and its next press as a question.

use super::{
    LightsSetup, LightsState,
    play::{Light, Play},
};
use crate::{
    algorithms::lights::{Cell, Direction, Step},
    lab::{prediction::Key, prelude::*},
};

/// On a larger board, a cell is too small to click.
const MOST_OPTIONS: usize = 32 * 32;

static CHASING: Pseudocode = Pseudocode {
    title: "Chasing the lights",
    lines: &[
        "row = the top; way = down",
        "while any light is on:",
        "  for each light that is on in row:",
        "    cell = its neighbour, that way",
        "    press cell",
        "  if there is a row beyond the next:",
        "    row = the next row",
        "  else:",
        "    row = the last; turn way round",
        "stop",
    ],
};

static ALGEBRA: Pseudocode = Pseudocode {
    title: "Solving by algebra",
    lines: &[
        "call the top row's presses unknowns",
        "chase them down to the bottom row",
        "each light there gives an equation",
        "solve the equations, modulo 2",
        "plan = the solution with fewest presses",
        "for each cell of plan:",
        "  press cell",
        "stop",
    ],
};

pub(super) fn name((row, column): Cell) -> String {
    format!("row {row}, column {column}")
}

pub(super) fn work_through(play: Res<Play>, state: Res<State<LightsState>>) -> Option<Working> {
    let is_solving = *state == LightsState::Solving;
    let mut working = if is_solving { &ALGEBRA } else { &CHASING }.working();
    working.set("lights on", grouped(play.lit));
    if is_solving {
        match play.plan.len() {
            0 => working.at("solve"),
            left => working
                .set("plan", count(left as u64, "press to go", "presses to go"))
                .at("for each")
                .at("press"),
        };
        return Some(working);
    }
    let way = if play.chase.direction == Direction::Down {
        "down"
    } else {
        "up"
    };
    working.set("way", way).set("row", play.chase.row);
    if !play.has_chased {
        working.at(if play.presses == 0 {
            "row = the top"
        } else {
            "while"
        });
    } else if play.latest.is_empty() {
        working.at("if there").at("else").at("row = the last");
    }
    for &cell in play.latest.iter().filter(|_| play.has_chased) {
        working
            .at("for each")
            .set("cell", name(cell))
            .at("cell =")
            .at("press");
    }
    if play.lit == 0 {
        working.at("while").at("stop");
    }
    Some(working)
}

/// When a step is a whole row, any of its presses is right.
pub(super) fn predict(
    lights: InOrder<&Light>,
    play: Res<Play>,
    setup: Res<LightsSetup>,
    state: Res<State<LightsState>>,
) -> Option<Prediction> {
    let size = play.size;
    if !matches!(state.get(), LightsState::Chasing | LightsState::Cycling)
        || size.width * size.height > MOST_OPTIONS
    {
        return None;
    }
    let (on, mut chase) = (
        Vec::from_iter(lights.iter().map(|light| light.on)),
        play.chase,
    );
    let Step::Press(cells) = chase.step(size, setup.most_presses(), |cell| on[size.index(cell)])
    else {
        return None;
    };
    let beyond = if chase.direction == Direction::Down {
        "below"
    } else {
        "above"
    };
    Some(Prediction {
        prompt: "Which cell will the rule press next? It works from left to right.".to_owned(),
        key: Key::OneOf(
            size.cells()
                .map(|cell| (name(cell), cells.contains(&cell)))
                .collect(),
        ),
        why: format!(
            "Pressing the cell {beyond} a light puts that light out, and leaves the rest of its row alone."
        ),
        ticks: 1,
    })
}
