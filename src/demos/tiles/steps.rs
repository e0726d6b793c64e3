//! The staged solver's latest step as lines of pseudocode, and its next move as a question.

use super::{TilesState, play::Play};
use crate::{
    algorithms::tiles::staged::{Phase, Spread, Step, Traveller},
    lab::{prediction::Key, prelude::*},
};

static STAGED: Pseudocode = Pseudocode {
    title: "Solving in stages",
    lines: &[
        "while the board is not solved:",
        "  lock the tiles that are finished",
        "  choose a tile, and where it goes",
        "  spread a wave from there",
        "  route = downhill from the tile",
        "  for each cell of route:",
        "    spread a wave from that cell",
        "    way = downhill from the blank",
        "    for each step of way:",
        "      move the blank",
        "    slide the tile into the blank",
        "stop",
    ],
};

pub(super) fn work_through(play: Res<Play>) -> Option<Working> {
    let (mut working, solver) = (STAGED.working(), &play.solver);
    working.set(
        "stages finished",
        format!("{} of {}", solver.finished_stages(), solver.stages().len()),
    );
    let Some((step, job)) = play.latest.zip(solver.job()) else {
        working.at(if play.is_solved { "stop" } else { "while" });
        return Some(working);
    };
    if let Step::Chose(_) = step {
        working.at("while").at("lock");
    }
    let (column, row) = play.size().place(job.to);
    working.set("tile", job.tile).set(
        "it goes to",
        format!("row {}, column {}", row + 1, column + 1),
    );
    for (name, traveller) in [("route", Traveller::Tile), ("way", Traveller::Blank)] {
        let left = solver
            .plot(traveller)
            .map(|plot| plot.route.len())
            .filter(|&left| left > 0);
        working.set(
            name,
            left.map(|left| count(left as u64, "step to go", "steps to go"))
                .unwrap_or_default(),
        );
    }
    match step {
        Step::Chose(_) => working.at("choose"),
        Step::Spread(Traveller::Tile) => working.at("spread a wave from there"),
        Step::Plotted(Traveller::Tile) => working.at("spread a wave from there").at("route ="),
        Step::Spread(Traveller::Blank) => working.at("for each cell").at("spread a wave from that"),
        Step::Plotted(Traveller::Blank) => working
            .at("for each cell")
            .at("spread a wave from that")
            .at("way ="),
        Step::Slid { tile, .. } if tile == job.tile => working.at("slide"),
        Step::Slid { direction, .. } => working
            .at("for each step")
            .set("the blank went", direction.word())
            .at("move"),
        Step::Solved => working.at("stop"),
    };
    Some(working)
}

/// Any tile that is as far down the blank's wave as the one that slides is right.
pub(super) fn predict(play: Res<Play>, state: Res<State<TilesState>>) -> Option<Prediction> {
    let (solver, board) = (&play.solver, &play.board);
    let job = solver
        .job()
        .filter(|_| state.is_staged() && solver.phase() == Phase::Moving)?;
    let Step::Slid { tile, .. } = solver.clone().step(&mut board.clone(), Spread::AtOnce) else {
        return None;
    };
    let wave = solver.plot(Traveller::Blank).filter(|_| tile != job.tile);
    let level = |tile| wave.map(|plot| plot.field.mark(board.cell_of(tile)));
    let neighbours = board
        .size()
        .exits(board.blank())
        .map(|(_, cell)| board.tiles()[cell]);
    let options = neighbours.map(|other| {
        (
            other.to_string(),
            other == tile || (wave.is_some() && level(other) == level(tile)),
        )
    });
    Some(Prediction {
        prompt: format!(
            "The solver is carrying {}. Which tile slides next?",
            job.tile
        ),
        key: Key::OneOf(options.collect()),
        why: match wave {
            Some(_) => format!(
                "The blank follows its numbers down, round {}, to the cell ahead of it.",
                job.tile
            ),
            None => {
                format!("The blank is in the next cell of its route, so {tile} slides into it.")
            }
        },
        ticks: 1,
    })
}
