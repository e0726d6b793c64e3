//! Counts of wins, draws and losses, and what can be concluded from them.

use std::{iter::Sum, ops::AddAssign};

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::{Move, Outcome, Side};
use crate::algorithms::statistics::proportion_interval;

/// How some games ended, as one side sees them.
#[derive(Reflect, Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl Tally {
    #[inline]
    pub fn record(&mut self, outcome: Outcome, side: Side) {
        self.wins += u32::from(outcome == Outcome::Won(side));
        self.draws += u32::from(outcome == Outcome::Drawn);
        self.losses += u32::from(outcome == Outcome::Won(side.other()));
    }

    pub fn games(self) -> u32 {
        self.wins + self.draws + self.losses
    }

    /// 1 for a win, and a half for a draw.
    pub fn points(self) -> f64 {
        f64::from(self.wins) + f64::from(self.draws) / 2.0
    }

    /// (wins − losses) ÷ games, from −1 to 1; 0 before the first game.
    pub fn score(self) -> f64 {
        (f64::from(self.wins) - f64::from(self.losses)) / f64::from(self.games().max(1))
    }

    /// The share of the points won, from 0 to 1, where a draw is worth half a win.
    pub fn share(self) -> f64 {
        (self.score() + 1.0) / 2.0
    }

    /// The 95% Wilson interval for [`Tally::share`], which stays honest after a clean sweep.
    /// Draws vary less than the wins and losses it assumes, so with draws it errs on the wide side.
    pub fn share_interval(self) -> (f64, f64) {
        let games = f64::from(self.games());
        proportion_interval(games * self.share(), games).unwrap_or((0.0, 1.0))
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, more: Self) {
        self.wins += more.wins;
        self.draws += more.draws;
        self.losses += more.losses;
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        let mut total = Self::default();
        tallies.for_each(|tally| total += tally);
        total
    }
}

/// A tally for each move that was tried.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveTallies([Tally; 16]);

impl MoveTallies {
    pub fn of(&self, choice: Move) -> Tally {
        self.0[usize::from(choice)]
    }

    pub fn add(&mut self, choice: Move, tally: Tally) {
        self.0[usize::from(choice)] += tally;
    }

    pub fn iter(&self) -> impl Iterator<Item = (Move, Tally)> {
        (0..).zip(self.0).filter(|(_, tally)| tally.games() > 0)
    }

    pub fn games(&self) -> u32 {
        self.0.iter().map(|tally| tally.games()).sum()
    }

    /// The move with the highest score, and the lowest such move if several tie.
    pub fn best(&self) -> Option<Move> {
        let best = self
            .iter()
            .min_by(|a, b| b.1.score().total_cmp(&a.1.score()));
        best.map(|(choice, _)| choice)
    }

    /// The move with the most games, and of those the one with the most wins.
    pub fn most_tried(&self) -> Option<Move> {
        let most = self
            .iter()
            .max_by_key(|(_, tally)| (tally.games(), tally.wins));
        most.map(|(choice, _)| choice)
    }
}

impl AddAssign<&Self> for MoveTallies {
    fn add_assign(&mut self, more: &Self) {
        more.iter()
            .for_each(|(choice, tally)| self.add(choice, tally));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(wins: u32, draws: u32, losses: u32) -> Tally {
        Tally {
            wins,
            draws,
            losses,
        }
    }

    #[test]
    fn intervals_match_worked_wilson_intervals() {
        for (tally, low, high) in [
            (tally(81, 0, 182), 0.2553, 0.3662),
            (tally(0, 0, 20), 0.0, 0.1611),
            (tally(0, 0, 0), 0.0, 1.0),
        ] {
            let interval = tally.share_interval();
            assert!((interval.0 - low).abs() < 1e-4 && (interval.1 - high).abs() < 1e-4);
        }
    }

    #[test]
    fn an_untried_move_is_never_best() {
        let mut tallies = MoveTallies::default();
        assert_eq!(tallies.best(), None);
        tallies.add(3, tally(0, 1, 9));
        tallies.add(5, tally(1, 0, 4));
        assert_eq!((tallies.best(), tallies.most_tried()), (Some(5), Some(3)));
    }
}
