//! The score of a series of games between a person and the computer.

use serde::Serialize;

use super::metrics::{Metric, Readings};
use crate::algorithms::games::{Outcome, Side, tally::Tally};

/// The person's wins, draws and losses. The game on the board is kept apart from the earlier ones,
/// since its last move may yet be taken back.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Score {
    earlier: Tally,
    present: Tally,
}

impl Score {
    pub fn total(self) -> Tally {
        [self.earlier, self.present].into_iter().sum()
    }

    pub(super) fn is_blank(&self) -> bool {
        *self == Self::default()
    }

    /// The game on the board has ended, with the person playing `own`.
    pub(super) fn end_game(&mut self, outcome: Outcome, own: Side) {
        self.present.record(outcome, own);
    }

    /// The game on the board goes on after all.
    pub(super) fn reopen_game(&mut self) {
        self.present = Tally::default();
    }

    /// The board is cleared, so its result stands. An unfinished game counts for nothing.
    pub(super) fn close_game(&mut self) {
        self.earlier += std::mem::take(&mut self.present);
    }

    /// Puts its metrics, which have no values unless the score `is_kept`.
    pub fn measure(self, is_kept: bool, out: &mut Readings) {
        let total = self.total();
        for (name, label, games) in [
            ("wins", "Your wins", total.wins),
            ("draws", "Draws", total.draws),
            ("losses", "Your losses", total.losses),
        ] {
            let metric = Metric::new(name, label).plot("Score, in games");
            out.put(metric, is_kept.then_some(f64::from(games)));
        }
    }
}
