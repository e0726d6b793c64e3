//! What a trial found, in plain sentences.

use itertools::Itertools;

use super::{Row, Trial};
use crate::algorithms::soccer::standing::Verdict;

/// Yes, no, or why there is neither.
pub(super) fn headline(trial: &Trial) -> String {
    let side = trial.side;
    let Some(row) = trial.against_original() else {
        return format!("{side:?} has not been edited yet.");
    };
    match row.standing().verdict() {
        Some(Verdict::Better) => format!("Yes: {side:?} is better than the original."),
        Some(Verdict::Worse) => format!("No: {side:?} is worse than the original."),
        Some(Verdict::Unclear) => "Too close to tell.".into(),
        None if trial.task.is_some() => format!("{side:?} is playing the original…"),
        None => "Cancelled, with no answer.".into(),
    }
}

/// The results behind the headline, and the clear ones against the other teams.
pub(super) fn grounds(trial: &Trial) -> String {
    let original = trial.against_original();
    let first = match original.map(Row::standing) {
        None if trial.team.is_scripted() => Some("Change its script, and ask again.".to_owned()),
        None => Some("Change its tree, and ask again.".to_owned()),
        Some(standing) => standing.verdict().map(|verdict| {
            format!(
                "Against the original it won {}, drew {} and lost {}{}.",
                standing.won,
                standing.drawn,
                standing.lost,
                match verdict {
                    Verdict::Unclear => ", which could be luck",
                    _ => "",
                }
            )
        }),
    };
    let others = &trial.rows[original.iter().len()..];
    let clear = [(Verdict::Better, "beats"), (Verdict::Worse, "loses to")];
    let rest = clear.into_iter().filter_map(|(verdict, verb)| {
        let rows = (others.iter()).filter(|row| row.standing().verdict() == Some(verdict));
        let names = listed(&rows.map(|row| &row.opponent.name).collect_vec())?;
        Some(format!("It {verb} {names}."))
    });
    first.into_iter().chain(rest).join(" ")
}

/// "A, B and C", unless there are none.
pub(super) fn listed(names: &[impl std::fmt::Display]) -> Option<String> {
    Some(match names.split_last()? {
        (only, []) => only.to_string(),
        (last, others) => format!("{} and {last}", others.iter().join(", ")),
    })
}
