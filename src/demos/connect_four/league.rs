//! The tournament: its entrants, and the systems that play their games a few at a time.

use std::sync::Arc;

use rand::Rng;

use super::{ConnectFourSetup, Seat, words};
use crate::{
    algorithms::{
        games::{
            Move, Side,
            connect_four::Board,
            referee::Stopped,
            tally::Tally,
            tournament::{Record, Tournament},
        },
        progress::Cancelled,
    },
    lab::prelude::*,
};

pub(super) const ENTRANTS: [Seat; 8] = [
    Seat::Random,
    Seat::Leftmost,
    Seat::Centre,
    Seat::Copycat,
    Seat::WinOrBlock,
    Seat::Smart,
    Seat::TreeSearch,
    Seat::Perfect,
];

const GAMES_A_TICK: usize = 4;

const UPSET: EventKind = EventKind::plain("upset");
const FINISH: EventKind = EventKind::notable("finish");

/// A row of the table. They are spawned in the order of [`ENTRANTS`].
#[derive(Component, Debug, Clone, Serialize)]
pub struct Entrant {
    pub seat: Seat,
    pub against: Vec<Tally>,
}

impl Entrant {
    pub fn new(seat: Seat) -> Self {
        Self {
            seat,
            against: vec![Tally::default(); ENTRANTS.len()],
        }
    }

    pub fn total(&self) -> Tally {
        self.against.iter().copied().sum()
    }
}

#[derive(Resource, Debug, Clone, Serialize)]
pub(super) struct League {
    pub tournament: Arc<Tournament>,
    /// The place among the records of the game that is being replayed.
    pub opened: Option<usize>,
    start: Board,
    cause: EventId,
}

impl League {
    pub fn new(setup: &ConnectFourSetup, streams: &Streams, start: Board, cause: EventId) -> Self {
        let seed = streams.fresh("tournament", 0).next_u64();
        let tournament = Tournament::new(
            ENTRANTS.len() as u8,
            setup.rounds,
            setup.random_opening,
            seed,
        );
        Self {
            tournament: Arc::new(tournament),
            opened: None,
            start,
            cause,
        }
    }

    /// Who is playing each side of the game on the board.
    pub fn seats(&self, setup: &ConnectFourSetup) -> [Seat; 2] {
        match self.opened {
            Some(index) => seats_in(&self.tournament.records()[index]),
            None => Side::BOTH.map(|side| setup.seat(side)),
        }
    }

    /// The first position and the moves of a game, counted from 1.
    pub fn open(&mut self, number: usize) -> Result<(Board, Vec<Move>), Refusal> {
        let index = number.wrapping_sub(1);
        let record = self.tournament.records().get(index);
        let record =
            record.ok_or_else(|| Refusal::new(format!("game {number} has not been played")))?;
        self.opened = Some(index);
        Ok((self.start.clone(), record.moves.clone()))
    }
}

fn seats_in(record: &Record) -> [Seat; 2] {
    record
        .fixture
        .entrants
        .map(|entrant| ENTRANTS[usize::from(entrant)])
}

pub(super) fn enter_results(
    mut league: ResMut<League>,
    mut entrants: ThingsMut<Entrant>,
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
                let text = format!("In game {number}, {} beats Perfect.", words::name(winner));
                journal.note_because(UPSET, text, [league.cause]);
            }
        }
    }
    for (entrant, row) in entrants.all_mut().iter_mut().zip(tournament.table()) {
        entrant.against = row;
    }
    league.tournament = tournament.clone();
    if tournament.is_finished() {
        journal.note_because(
            FINISH,
            words::league(tournament, entrants.all()),
            [league.cause],
        );
    }
}

pub(super) fn play_on(
    league: Res<League>,
    setup: Res<ConnectFourSetup>,
    mut work: ResMut<Work>,
    mut clock: ResMut<Clock>,
) {
    if league.tournament.is_finished() {
        return clock.rest();
    }
    let (so_far, start, effort) = (
        league.tournament.clone(),
        league.start.clone(),
        setup.effort(),
    );
    work.ask("Playing the tournament", move |progress| {
        let mut tournament = Tournament::clone(&so_far);
        let played = tournament.play(GAMES_A_TICK, &start, |entrant, board, random| {
            let player = ENTRANTS[usize::from(entrant)]
                .player()
                .expect("no entrant is a person");
            Ok(player.decide(board, effort, random, progress)?.column)
        });
        match played {
            Ok(()) => Ok(Arc::new(tournament)),
            Err(Stopped::Cancelled(Cancelled)) => Err(Cancelled),
            Err(foul) => unreachable!("every player keeps to the rules, but {foul}"),
        }
    });
}
