//! The smart player, which knows no theory of the game: it imagines how the simple players would
//! go on from each column, and counts.

use itertools::Itertools;
use rand::Rng;
use serde::{Deserialize, Serialize};

use super::{Board, Decision, Grid, Reason, Simple, bits::Bits};
use crate::algorithms::games::{Game, playout::tally_moves, tally::MoveTallies};

/// Who stands in for each side in an imagined game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pairing {
    pub own: Simple,
    pub other: Simple,
}

impl Pairing {
    /// Without chance, a pairing plays much the same game every time. Counting that game over and
    /// over would drown the evidence of the others, so it is played once from each column.
    fn is_chancy(self) -> bool {
        self.own.is_chancy() || self.other.is_chancy()
    }

    fn tally<B: Bits>(self, grid: &Grid<B>, games: u32, rng: &mut impl Rng) -> MoveTallies {
        let side = grid.to_move();
        tally_moves(grid, games, |grid| {
            let player = if grid.to_move() == side {
                self.own
            } else {
                self.other
            };
            player.choose(grid, rng)
        })
    }
}

/// The games imagined so far from one position.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Survey {
    pub by_pairing: Vec<(Pairing, MoveTallies)>,
}

impl Default for Survey {
    fn default() -> Self {
        let pairs = Simple::ALL.into_iter().cartesian_product(Simple::ALL);
        let blank = |(own, other)| (Pairing { own, other }, MoveTallies::default());
        Self {
            by_pairing: pairs.map(blank).collect(),
        }
    }
}

impl Survey {
    /// Imagines more games until there are at least `games` in all.
    pub fn extend_to(&mut self, games: u32, board: &Board, rng: &mut impl Rng) {
        match board.small_grid() {
            Some(grid) => self.extend_on(games, &grid, rng),
            None => self.extend_on(games, board.grid(), rng),
        }
    }

    fn extend_on<B: Bits>(&mut self, games: u32, grid: &Grid<B>, rng: &mut impl Rng) {
        for (pairing, tallies) in &mut self.by_pairing {
            if tallies.games() == 0 {
                *tallies = pairing.tally(grid, 1, rng);
            }
        }
        let missing = games.saturating_sub(self.by_column().games());
        let chancy = self
            .by_pairing
            .iter_mut()
            .filter(|(pairing, _)| pairing.is_chancy());
        let chancy: Vec<_> = chancy.collect();
        let each = missing.div_ceil((chancy.len() * grid.moves().len()).max(1) as u32);
        for (pairing, tallies) in chancy {
            *tallies += &pairing.tally(grid, each, rng);
        }
    }

    pub fn by_column(&self) -> MoveTallies {
        let mut total = MoveTallies::default();
        self.by_pairing
            .iter()
            .for_each(|(_, tallies)| total += tallies);
        total
    }

    /// A win in one, else the block of a lone threat, else the best tally.
    pub fn decide(&self, board: &Board) -> Option<Decision> {
        let by_tallies = || Some(Reason::Tallies.choosing(self.by_column().best()?));
        urgent_move(board).or_else(by_tallies)
    }
}

/// The move that needs no imagining, if there is one.
pub fn urgent_move(board: &Board) -> Option<Decision> {
    let side = board.to_move();
    if let Some(column) = board.grid().winning_columns(side).next() {
        return Some(Reason::WinInOne.choosing(column));
    }
    let threat = board
        .grid()
        .winning_columns(side.other())
        .exactly_one()
        .ok()?;
    Some(Reason::LoneThreat.choosing(threat))
}
