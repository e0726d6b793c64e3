//! The sentences that say what the rule and the algebra are doing.

use super::{LightsState, play::Play};
use crate::{
    algorithms::lights::{Direction, Fate, Period, Solution, Verdict},
    lab::prelude::*,
};

pub(super) fn passes(period: Period) -> String {
    match period {
        Period::Exactly(passes) => count(passes, "pass", "passes"),
        Period::MoreThan(passes) => format!("more than {}", count(passes, "pass", "passes")),
    }
}

pub(super) fn describe(solution: &Solution) -> String {
    match &solution.verdict {
        Verdict::Presses { presses, minimal } => format!(
            "{} will clear the board{}",
            count(presses.lit().count() as u64, "press", "presses"),
            match (minimal, solution.nullity) {
                (true, 0) => ", and no other set of presses will.".to_owned(),
                (true, nullity) =>
                    format!(": the fewest of its {} solutions.", grouped(1 << nullity)),
                (false, nullity) =>
                    format!(", though among 2^{nullity} solutions there may be a shorter one."),
            }
        ),
        Verdict::Impossible { .. } => {
            "There is no solution. Every press flips an even number of a quiet pattern's cells, \
             and an odd number are lit."
                .to_owned()
        }
    }
}

pub(super) fn narrate(
    play: Res<Play>,
    state: Res<State<LightsState>>,
    journal: Res<Journal>,
) -> String {
    let (way, beyond) = match play.chase.direction {
        Direction::Down => ("down", "below"),
        Direction::Up => ("up", "above"),
    };
    let pass = format!("Pass {} goes {way}", grouped(u64::from(play.passes) + 1));
    let doing =
        format!("{pass}, clearing a row at a time by pressing the cell {beyond} each light.");
    match (state.get(), play.forecast) {
        (LightsState::Solving, _) if !play.plan.is_empty() => {
            let left = count(play.plan.len() as u64, "press is", "presses are");
            format!(
                "Algebra found which cells to press, and their order does not matter: {left} left."
            )
        }
        (LightsState::Solving | LightsState::Dark, _) => {
            journal.latest().unwrap_or_default().to_owned()
        }
        (LightsState::Cycling, Some((Fate::Cycles { period, .. }, _))) => {
            format!(
                "{pass}, but the board will never clear: the rule has fallen into a cycle of {}.",
                passes(period)
            )
        }
        (_, Some((Fate::Clears { after }, made))) => {
            format!(
                "{doing} All will be out after pass {}.",
                grouped(u64::from(made) + after)
            )
        }
        _ => doing,
    }
}

pub(super) fn summarise(play: Res<Play>) -> String {
    let presses = count(play.presses, "press", "presses");
    let so_far = format!(
        "{} on after {presses}",
        count(play.lit, "light is", "lights are")
    );
    match play.cycle() {
        _ if play.lit == 0 => format!("Every light is out, after {presses}."),
        Some(period) => format!(
            "{so_far}. The rule has fallen into a cycle of {}.",
            passes(period)
        ),
        None => format!("{so_far}."),
    }
}
