//! What is still shown of a point or a match that has ended.
//!
//! It is kept with the run so that it rewinds. No play depends on it, so it is not in the digest.

use crate::algorithms::tennis::{
    court::Side,
    flight::Flight,
    score::{Score, Won},
};

#[derive(Debug, Clone, Default)]
pub(super) struct Recap {
    pub point: Option<LastPoint>,
    /// The shot on a parabola that won it, and the tick of that shot.
    pub winning_shot: Option<(Flight, u64)>,
    /// The ticks at which the present point and the last one began.
    pub began: u64,
    pub last_began: Option<u64>,
    /// The tick of the latest serve, and the last point from its toss to its end.
    pub served: u64,
    pub last_shown: Option<(u64, u64)>,
    pub last_match: Option<FinalScore>,
    /// The games of each finished set of the present match.
    sets: Vec<[u32; 2]>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct LastPoint {
    pub winner: Side,
    pub won: Won,
}

#[derive(Debug, Clone)]
pub(super) struct FinalScore {
    pub winner: Side,
    /// The games of each set: the near player's, then the far player's.
    pub sets: Vec<[u32; 2]>,
}

impl Recap {
    /// `before` is the score at which the point was played.
    pub fn record(&mut self, point: LastPoint, before: Score) {
        if matches!(point.won, Won::Set | Won::Match) {
            self.sets.push_mut(before.games)[point.winner as usize] += 1;
        }
        if point.won == Won::Match {
            self.last_match = Some(FinalScore {
                winner: point.winner,
                sets: std::mem::take(&mut self.sets),
            });
        }
        self.point = Some(point);
    }

    /// The games of the present match's first set, once that is over.
    pub fn first_set(&self) -> Option<[u32; 2]> {
        self.sets.first().copied()
    }

    /// The last match's score, until a point of the next has been won.
    pub fn fresh_result(&self) -> Option<&FinalScore> {
        let is_fresh = self.point.is_some_and(|point| point.won == Won::Match);
        self.last_match.as_ref().filter(|_| is_fresh)
    }
}
