//! The sentences that say what the solver is doing, and how it ended.

use super::{TilesState, play::Play};
use crate::{
    algorithms::tiles::staged::{Phase, Solver, Traveller},
    lab::prelude::*,
};

pub(super) fn outcome(play: &Play) -> String {
    let moves = count(play.moves, "move", "moves");
    match play.moves_by_hand {
        0 => format!("Solved in {moves}."),
        all if all == play.moves => format!("You solved it in {moves}."),
        some => format!("Solved in {moves}, {} of them yours.", grouped(some)),
    }
}

pub(super) fn narrate(
    play: Res<Play>,
    state: Res<State<TilesState>>,
    journal: Res<Journal>,
) -> String {
    let latest = journal.latest().unwrap_or_default();
    match (state.get(), play.solver.job()) {
        (TilesState::Solved, _) => outcome(&play),
        (TilesState::Shortest, _) => match &play.comparison {
            Some(comparison) => format!("{latest} Still to play: {}.", comparison.moves.len()),
            None => latest.to_owned(),
        },
        (TilesState::ByHand, _) => {
            "Click a tile in line with the blank to slide it, and put the tiles in order."
                .to_owned()
        }
        (_, None) => format!("{latest} The solver takes it from here."),
        (_, Some(job)) => narrate_wave(&play.solver, job.tile).unwrap_or_else(|| job.to_string()),
    }
}

/// What the latest pass did, while a wavefront is spreading slowly.
fn narrate_wave(solver: &Solver, tile: u16) -> Option<String> {
    let Phase::Plotting(traveller) = solver.phase() else {
        return None;
    };
    let pass = solver.plot(traveller)?.field.passes();
    let goal = match traveller {
        Traveller::Tile => format!("where {tile} is going, around the locked tiles"),
        Traveller::Blank => format!("the cell ahead of {tile}, which is now a wall too"),
    };
    let steps = count(pass.into(), "step", "steps");
    (pass > 0).then(|| format!("Pass {pass} numbers the open cells {steps} from {goal}."))
}

pub(super) fn summarise(play: Res<Play>) -> String {
    if play.is_solved {
        return outcome(&play);
    }
    format!(
        "{} of {} finished, after {}.",
        grouped(play.solver.finished_stages() as u64),
        count(play.solver.stages().len() as u64, "stage", "stages"),
        count(play.moves, "move", "moves")
    )
}
