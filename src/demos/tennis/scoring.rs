//! Giving a point, and the sentences and numbers that tell the score.

use itertools::Itertools;

use super::{
    play::Play,
    recap::{FinalScore, LastPoint},
};
use crate::{
    algorithms::tennis::{
        court::Side,
        score::{Score, Won},
    },
    lab::{
        contest::{Contest, Outcome},
        prelude::*,
    },
};

/// A tournament's game is one set.
pub(super) const CONTEST: Contest = Contest {
    seats: ["near.style", "far.style"],
    settings: &[("game", "Match"), ("camera", "Broadcast")],
    outcome: |world| (world.resource::<Play>().recap.first_set()).map(Outcome::by_score),
    score: |world| {
        let play = world.resource::<Play>();
        let [near, far] = play.recap.first_set().unwrap_or(play.score.games);
        format!("{near}–{far}")
    },
    opening: None,
    protocol: None,
};

const POINT: EventKind = EventKind::notable("point");
const GAME: EventKind = EventKind::notable("game");

/// Gives the point to `winner`. `how` is a sentence on how it ended.
pub(super) fn award(
    play: &mut Play,
    journal: &mut Journal,
    winner: Side,
    how: &str,
    cause: EventId,
) {
    let before = play.score;
    let won = play.score.award(winner);
    play.recap.record(LastPoint { winner, won }, before);
    play.points[winner as usize] += 1;
    play.finished_shots += play.rally;
    let rally = count(play.rally.into(), "shot", "shots");
    let call = match play.recap.fresh_result() {
        Some(score) => format!("Match to {}", result(score)),
        None => call(won, winner),
    };
    let kind = if won == Won::Point { POINT } else { GAME };
    journal.note_because(kind, format!("{how} {call}, after {rally}."), [cause]);
    (play.rally, play.timer) = (0, 0);
}

pub(super) fn call(won: Won, winner: Side) -> String {
    format!("{won:?} to {winner}")
}

/// The winner, and each set with the winner's games first.
pub(super) fn result(FinalScore { winner, sets }: &FinalScore) -> String {
    let set = |games: &[u32; 2]| {
        format!(
            "{}–{}",
            games[*winner as usize],
            games[winner.other() as usize]
        )
    };
    format!("{winner}, {}", sets.iter().map(set).join(" "))
}

pub(super) fn standing(score: &Score) -> String {
    let ([a, b], [c, d]) = (score.sets, score.games);
    format!(
        "sets {a}–{b}, games {c}–{d}, points {}–{}",
        score.call(Side::Near),
        score.call(Side::Far)
    )
}

pub(super) fn summarise(play: Res<Play>) -> String {
    let rallies = play.mean_rally().map(|mean| {
        format!(
            " Rallies average {mean:.1} shots, and the longest was {}.",
            play.longest_rally
        )
    });
    let last_match = (play.recap.last_match.as_ref())
        .map(|score| format!(" The last match went to {}.", result(score)));
    format!(
        "Near has won {} and Far {}, in {}: {}.{}{}",
        count(play.points[0].into(), "point", "points"),
        grouped(play.points[1].into()),
        count(play.shots.into(), "shot", "shots"),
        standing(&play.score),
        last_match.unwrap_or_default(),
        rallies.unwrap_or_default(),
    )
}

/// The metrics that both games have. `mean_rally` says more of that metric.
pub(super) fn measure(out: &mut Readings, play: &Play, mean_rally: fn(Metric) -> Metric) {
    let points = |name, label| Metric::new(name, label).outcome().plot("Points");
    let rallies = |name, label| Metric::new(name, label).plot("Rallies").headline();
    let shots = Metric::new("shots", "Shots").outcome().headline();
    out.put(shots, f64::from(play.shots));
    out.put(points("points", "In all"), f64::from(play.all_points()));
    out.put(points("near_points", "Near"), f64::from(play.points[0]));
    out.put(points("far_points", "Far"), f64::from(play.points[1]));
    out.put(
        mean_rally(rallies("mean_rally", "Mean rally")),
        play.mean_rally(),
    );
    let longest = rallies("longest_rally", "Longest rally").outcome();
    out.put(longest, f64::from(play.longest_rally));
}
