//! All against all: the fixtures, the games and the table of results.

use itertools::Itertools;
use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{
    Game, Move, Outcome, Side,
    referee::{self, Stopped},
    tally::Tally,
};
use crate::algorithms::progress::Cancelled;

/// One game to be played. Entrants are known by their place in the list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fixture {
    /// Who plays side A, then side B.
    pub entrants: [u8; 2],
    /// Each pair meets once a round, and swaps sides from one round to the next.
    pub round: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub fixture: Fixture,
    pub moves: Vec<Move>,
    pub outcome: Outcome,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Tournament {
    entrants: u8,
    rounds: u32,
    /// Moves made at random before the players take over. Without them, two players that leave
    /// nothing to chance would repeat one game, and the intervals would mean nothing.
    random_opening: u8,
    seed: u64,
    records: Vec<Record>,
}

impl Fixture {
    pub fn entrant(self, side: Side) -> u8 {
        self.entrants[side as usize]
    }

    pub fn side_of(self, entrant: u8) -> Option<Side> {
        Side::BOTH
            .into_iter()
            .find(|&side| self.entrant(side) == entrant)
    }
}

/// Every game, round by round, so that the whole table fills evenly.
pub fn fixtures(entrants: u8, rounds: u32) -> impl Iterator<Item = Fixture> {
    let pairs = (0..entrants).tuple_combinations();
    (0..rounds)
        .cartesian_product(pairs)
        .map(|(round, (a, b))| Fixture {
            entrants: if round % 2 == 0 { [a, b] } else { [b, a] },
            round,
        })
}

impl Tournament {
    pub fn new(entrants: u8, rounds: u32, random_opening: u8, seed: u64) -> Self {
        Self {
            entrants,
            rounds,
            random_opening,
            seed,
            records: Vec::new(),
        }
    }

    pub fn total_games(&self) -> usize {
        let entrants = usize::from(self.entrants);
        entrants * entrants.saturating_sub(1) / 2 * self.rounds as usize
    }

    pub fn records(&self) -> &[Record] {
        &self.records
    }

    pub fn is_finished(&self) -> bool {
        self.records.len() == self.total_games()
    }

    /// Plays the next `games` fixtures on all cores. `player` gives an entrant's move.
    pub fn play<G: Game + Sync>(
        &mut self,
        games: usize,
        start: &G,
        player: impl Fn(u8, &G, &mut Xoshiro256PlusPlus) -> Result<Move, Cancelled> + Sync,
    ) -> Result<(), Stopped> {
        let fixtures: Vec<_> = fixtures(self.entrants, self.rounds)
            .skip(self.records.len())
            .take(games)
            .collect();
        let records = fixtures.into_par_iter().map(|fixture| {
            let mut rng = self.stream(fixture);
            let mut moves = Vec::new();
            let outcome = referee::run(&mut start.clone(), |game| {
                let choice = if moves.len() < self.random_opening.into() {
                    game.random_move(&mut rng)
                } else {
                    player(fixture.entrant(game.to_move()), game, &mut rng)?
                };
                moves.push(choice);
                Ok(choice)
            })?;
            Ok(Record {
                fixture,
                moves,
                outcome,
            })
        });
        let records: Result<Vec<_>, Stopped> = records.collect();
        self.records.extend(records?);
        Ok(())
    }

    /// Each game has its own stream, so the order in which threads finish changes nothing.
    fn stream(&self, fixture: Fixture) -> Xoshiro256PlusPlus {
        let round = Xoshiro256PlusPlus::seed_from_u64(fixture.round.into()).next_u64();
        Xoshiro256PlusPlus::seed_from_u64(xxh3_64_with_seed(&fixture.entrants, self.seed ^ round))
    }

    /// The games so far between two entrants, each with its place among the records and the side
    /// that the first of the two played.
    pub fn meetings(&self, one: u8, other: u8) -> impl Iterator<Item = (usize, &Record, Side)> {
        self.records
            .iter()
            .enumerate()
            .filter_map(move |(index, record)| {
                let side = record.fixture.side_of(one)?;
                (record.fixture.entrant(side.other()) == other).then_some((index, record, side))
            })
    }

    /// How each entrant (the row) has done against each other (the column).
    pub fn table(&self) -> Vec<Vec<Tally>> {
        let entrants = usize::from(self.entrants);
        let mut table = vec![vec![Tally::default(); entrants]; entrants];
        for (record, side) in self.records.iter().cartesian_product(Side::BOTH) {
            let [row, column] = [side, side.other()].map(|side| record.fixture.entrant(side));
            table[usize::from(row)][usize::from(column)].record(record.outcome, side);
        }
        table
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algorithms::games::noughts::{Board, exact};

    /// Entrant 0 is perfect, and the others play at random.
    fn played(games_at_a_time: usize) -> Tournament {
        let mut tournament = Tournament::new(3, 40, 0, 7);
        while !tournament.is_finished() {
            let player = |entrant, board: &Board, rng: &mut _| match entrant {
                0 => Ok(exact::perfect_move(board, rng)),
                _ => Ok(board.random_move(rng)),
            };
            tournament
                .play(games_at_a_time, &Board::new(Side::A), player)
                .unwrap();
        }
        tournament
    }

    #[test]
    fn every_pair_meets_equally_often_on_each_side() {
        let tournament = played(120);
        let table = tournament.table();
        for (one, other) in [(0, 1), (0, 2), (2, 1)] {
            let starts = |&(.., side): &(usize, &Record, Side)| side == Side::A;
            assert_eq!(tournament.meetings(one, other).filter(starts).count(), 20);
            let (one, other) = (usize::from(one), usize::from(other));
            assert_eq!(table[one][other].games(), 40);
            assert_eq!(table[one][other].wins, table[other][one].losses);
        }
        let perfect: Tally = table[0].iter().copied().sum();
        assert!(perfect.losses == 0 && perfect.wins > 50, "{perfect:?}");
    }

    #[test]
    fn records_replay_and_do_not_depend_on_batching() {
        let tournament = played(7);
        assert_eq!(tournament.records(), played(120).records());
        for record in tournament.records() {
            let mut moves = record.moves.iter();
            let outcome = referee::run(&mut Board::new(Side::A), |_| Ok(*moves.next().unwrap()));
            assert_eq!(outcome, Ok(record.outcome));
        }
    }
}
