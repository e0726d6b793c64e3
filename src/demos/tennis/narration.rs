//! The sentences that tell a match.

use itertools::Itertools;

use super::{TennisState, play::Play, recap::FinalScore};
use crate::{
    algorithms::tennis::{
        TICK,
        court::Side,
        flight::{Flight, Raised, Shot},
        reach::{Interception, Receiver},
        score::{Score, Won},
    },
    lab::prelude::*,
};

pub(super) fn shot(hitter: Side, is_serve: bool, shot: Shot, flight: &Flight) -> String {
    let why = match flight.raised {
        Some(Raised::ToTheRacket) => format!(
            ", raised from {:.1} m, which is below the racket",
            shot.apex
        ),
        Some(Raised::OverTheNet) => format!(", raised from {:.1} m to clear the net", shot.apex),
        None => String::new(),
    };
    format!(
        "{hitter} {} at {:.0} m/s to land {:.1} m past the net, with an apex of {:.1} m{why}.",
        if is_serve { "serves" } else { "hits" },
        flight.launch_velocity().length(),
        shot.spot.y.abs(),
        flight.apex,
    )
}

pub(super) fn chase(
    side: Side,
    receiver: &Receiver,
    flight: &Flight,
    point: Interception,
) -> String {
    let moves = match receiver.position.distance(point.ball.xz()) - receiver.reach {
        ..0.05 => "need not move".to_owned(),
        distance => format!("runs {distance:.1} m"),
    };
    if point.is_volley {
        return format!(
            "{side} {moves} to volley, because the ball is out of reach after the bounce."
        );
    }
    let after = f64::from(point.tick) * TICK - flight.first_landing();
    format!(
        "{side} {moves} to meet the ball {after:.2} s after the bounce, {:.1} m up.",
        point.ball.y
    )
}

pub(super) fn out_of_reach(side: Side, best_chance: Option<(u32, f64)>) -> String {
    match best_chance {
        Some((_, slack)) => format!(
            "{side} cannot get there: at best the racket is {:.2} m short.",
            -slack
        ),
        None => format!(
            "{side} cannot get there: the ball is never at a height and a place to be played."
        ),
    }
}

pub(super) fn point(winner: Side, won: Won, play: &Play) -> String {
    let rally = count(play.rally.into(), "shot", "shots");
    let call = match play.recap.fresh_result() {
        Some(score) => format!("Match to {}", result(score)),
        None => call(won, winner),
    };
    format!("The ball lands twice. {call}, after {rally}.")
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

fn standing(score: &Score) -> String {
    let ([a, b], [c, d]) = (score.sets, score.games);
    format!(
        "sets {a}–{b}, games {c}–{d}, points {}–{}",
        score.call(Side::Near),
        score.call(Side::Far)
    )
}

pub(super) fn narrate(
    play: Res<Play>,
    state: Res<State<TennisState>>,
    journal: Res<Journal>,
) -> String {
    if *state != TennisState::Serving {
        return journal.latest().unwrap_or_default().to_owned();
    }
    let side = if play.score.serves_from_right() {
        "right"
    } else {
        "left"
    };
    format!(
        "{} serves from the {side}, into the box diagonally opposite.",
        play.score.server()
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
