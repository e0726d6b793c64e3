//! The systems that play a tournament's games, a few at a time.

use std::sync::Arc;

use super::{
    ConnectFourSetup, Seat,
    jobs::PlayOn,
    league::{Entrant, League, Results, seats_in},
    narration,
};
use crate::{
    algorithms::games::{Side, tournament::Tournament},
    lab::prelude::*,
};

const GAMES_A_TICK: usize = 4;

const UPSET: EventKind = EventKind::plain("upset");
const FINISH: EventKind = EventKind::notable("finish");

/// Writes the games that have just been played into each entrant's results.
pub(super) fn enter_results(
    mut league: ResMut<League>,
    mut entrants: InOrder<(&Entrant, &mut Results)>,
    work: Res<Work>,
    mut journal: ResMut<Journal>,
) {
    let Some(tournament) = work.answer::<Arc<Tournament>>() else {
        return;
    };
    let numbered = (1..).zip(tournament.records());
    for (number, record) in numbered.skip(league.tournament.records().len()) {
        let beats = |side: &Side| record.outcome.value_for(*side) == 1;
        if let Some(side) = Side::BOTH.into_iter().find(beats) {
            let [winner, loser] = [side, side.other()].map(|side| seats_in(record)[side as usize]);
            if loser == Seat::Perfect {
                let text = format!(
                    "In game {number}, {} beats Perfect.",
                    narration::name(winner)
                );
                journal.note_because(UPSET, text, [league.cause]);
            }
        }
    }
    for ((_, mut results), row) in entrants.iter_mut().zip(tournament.table()) {
        results.0 = row;
    }
    league.tournament = tournament.clone();
    if tournament.is_finished() {
        journal.note_because(
            FINISH,
            narration::league(tournament, entrants.iter()),
            [league.cause],
        );
    }
}

/// Has the next few games played in the background.
pub(super) fn play_on(
    league: Res<League>,
    setup: Res<ConnectFourSetup>,
    mut work: ResMut<Work>,
    mut clock: ResMut<Clock>,
) {
    if league.tournament.is_finished() {
        return clock.rest();
    }
    let job = PlayOn {
        so_far: league.tournament.clone(),
        games: GAMES_A_TICK,
        start: league.start.clone(),
        effort: setup.effort(),
    };
    work.ask("Playing the tournament", job);
}
