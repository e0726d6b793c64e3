//! Points, games and sets: advantage games, a tie-break at six all, and the best of three sets.

use serde::Serialize;

use super::court::Side;

/// Each pair is the near player's, then the far player's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize)]
pub struct Score {
    pub points: [u32; 2],
    pub games: [u32; 2],
    pub sets: [u32; 2],
    /// Who served first in the present game.
    opener: Side,
}

/// The largest thing that a point decided.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Won {
    Point,
    Game,
    Set,
    Match,
}

impl Score {
    pub fn is_tie_break(&self) -> bool {
        self.games == [6, 6]
    }

    /// In a tie-break, the serve changes after the first point and then after every two.
    pub fn server(&self) -> Side {
        let has_changed = self.is_tie_break() && self.played().div_ceil(2) % 2 == 1;
        if has_changed {
            self.opener.other()
        } else {
            self.opener
        }
    }

    pub fn serves_from_right(&self) -> bool {
        self.played().is_multiple_of(2)
    }

    fn played(&self) -> u32 {
        self.points[0] + self.points[1]
    }

    /// Gives a point to `winner`. After a match, the next begins.
    pub fn award(&mut self, winner: Side) -> Won {
        let was_tie_break = self.is_tie_break();
        let gain = |tally: &mut [u32; 2], needed: u32, lead: u32| {
            tally[winner as usize] += 1;
            let (own, other) = (tally[winner as usize], tally[winner.other() as usize]);
            let has_won = own >= needed && own >= other + lead;
            if has_won {
                *tally = [0, 0];
            }
            has_won
        };
        if !gain(&mut self.points, if was_tie_break { 7 } else { 4 }, 2) {
            return Won::Point;
        }
        self.opener = self.opener.other();
        if !gain(&mut self.games, 6, if was_tie_break { 1 } else { 2 }) {
            Won::Game
        } else if !gain(&mut self.sets, 2, 1) {
            Won::Set
        } else {
            Won::Match
        }
    }

    /// Whether the players change ends when `winner` takes the next point: after each odd game of a
    /// set, and after every six points of a tie-break.
    pub fn changes_ends(self, winner: Side) -> bool {
        match { self }.award(winner) {
            Won::Point => self.is_tie_break() && self.played() % 6 == 5,
            _ => (self.games[0] + self.games[1]).is_multiple_of(2),
        }
    }

    /// One player's points, as a scoreboard shows them.
    pub fn call(&self, side: Side) -> String {
        let (own, other) = (
            self.points[side as usize],
            self.points[side.other() as usize],
        );
        match own {
            _ if self.is_tie_break() => own.to_string(),
            4.. if own > other => "AD".to_owned(),
            _ => ["0", "15", "30", "40"][own.min(3) as usize].to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Side::*, *};

    fn play(score: &mut Score, winners: &[Side]) -> Won {
        winners
            .iter()
            .fold(Won::Point, |_, &winner| score.award(winner))
    }

    #[test]
    fn a_game_needs_two_clear_points() {
        let mut score = Score::default();
        play(&mut score, &[Near, Near, Near, Far, Far, Far, Far]);
        assert_eq!([score.call(Near), score.call(Far)], ["40", "AD"]);
        play(&mut score, &[Near]);
        assert_eq!([score.call(Near), score.call(Far)], ["40", "40"]);
        assert_eq!(play(&mut score, &[Near, Near]), Won::Game);
        assert_eq!((score.games, score.server()), ([1, 0], Far));
    }

    #[test]
    fn ends_change_after_odd_games_and_every_six_points_of_a_tie_break() {
        let mut score = Score::default();
        let winners = [
            [[Near; 4], [Far; 4]].concat().repeat(6),
            [Near, Far].repeat(7),
        ]
        .concat();
        let changes = (1..).zip(winners).filter(|&(_, winner)| {
            let changes = score.changes_ends(winner);
            score.award(winner);
            changes
        });
        let points: Vec<_> = changes.map(|(point, _)| point).collect();
        assert_eq!(points, [4, 12, 20, 28, 36, 44, 54, 60]);
    }

    #[test]
    fn six_all_goes_to_a_tie_break_and_two_sets_win() {
        let mut score = Score::default();
        play(&mut score, &[[Near; 4], [Far; 4]].concat().repeat(6));
        let servers = [Near; 6].map(|winner| (score.server(), score.award(winner)).0);
        assert_eq!(servers, [Near, Far, Far, Near, Near, Far]);
        assert_eq!(score.award(Near), Won::Set);
        assert_eq!((score.sets, score.server()), ([1, 0], Far));
        assert_eq!(play(&mut score, &[Near; 24]), Won::Match);
    }
}
