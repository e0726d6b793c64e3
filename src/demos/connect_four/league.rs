//! What a tournament is made of: its entrants, their results and the games so far.

use std::sync::Arc;

use rand::Rng;

use super::{ConnectFourSetup, Seat};
use crate::{
    algorithms::games::{
        Move, Side,
        connect_four::Board,
        tally::Tally,
        tournament::{Record, Tournament},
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

/// A row of the table. They are spawned in the order of [`ENTRANTS`].
#[derive(Component, Reflect, Debug, Clone, Serialize)]
#[require(Id, Results(vec![Tally::default(); ENTRANTS.len()]))]
pub(super) struct Entrant(pub Seat);

/// How an entrant has done against each of [`ENTRANTS`].
#[derive(Component, Reflect, Debug, Clone, Serialize)]
pub(super) struct Results(#[reflect(@Unit("games"))] pub Vec<Tally>);

impl Results {
    pub fn total(&self) -> Tally {
        self.0.iter().copied().sum()
    }
}

/// The rows of the table.
pub(super) type Standings<'w, 's> = InOrder<'w, 's, (&'static Entrant, &'static Results)>;

#[derive(Resource, Debug, Clone, Serialize)]
pub(super) struct League {
    pub tournament: Arc<Tournament>,
    /// The place among the records of the game that is being replayed.
    pub opened: Option<usize>,
    pub start: Board,
    pub cause: EventId,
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

pub(super) fn seats_in(record: &Record) -> [Seat; 2] {
    record
        .fixture
        .entrants
        .map(|entrant| ENTRANTS[usize::from(entrant)])
}
