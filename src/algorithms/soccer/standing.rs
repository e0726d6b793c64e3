//! What a series of matches says of a team against one opponent.

use std::cmp::Ordering;

use crate::algorithms::statistics::proportion_interval;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Standing {
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
    pub scored: u32,
    pub conceded: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Better,
    Worse,
    /// Luck could account for the results.
    Unclear,
}

impl Standing {
    pub fn played(self) -> u32 {
        self.won + self.drawn + self.lost
    }

    /// A win counts 1 and a draw a half.
    fn points(self) -> f64 {
        f64::from(self.won) + 0.5 * f64::from(self.drawn)
    }

    /// The share of the points that it took, once it has played.
    pub fn score(self) -> Option<f64> {
        (self.played() > 0).then(|| self.points() / f64::from(self.played()))
    }

    /// The 95% interval of the score. Draws make a score vary less than a proportion does, so this
    /// errs on the wide side.
    pub fn interval(self) -> Option<(f64, f64)> {
        proportion_interval(self.points(), self.played().into())
    }

    /// It is clear only if the interval leaves out an even score.
    pub fn verdict(self) -> Option<Verdict> {
        Some(match self.interval()? {
            (low, _) if low > 0.5 => Verdict::Better,
            (_, high) if high < 0.5 => Verdict::Worse,
            _ => Verdict::Unclear,
        })
    }
}

/// From the goals for and against in each match.
impl FromIterator<[u32; 2]> for Standing {
    fn from_iter<I: IntoIterator<Item = [u32; 2]>>(matches: I) -> Self {
        let mut standing = Self::default();
        for [scored, conceded] in matches {
            match scored.cmp(&conceded) {
                Ordering::Greater => standing.won += 1,
                Ordering::Equal => standing.drawn += 1,
                Ordering::Less => standing.lost += 1,
            }
            standing.scored += scored;
            standing.conceded += conceded;
        }
        standing
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn luck_is_seldom_called_a_difference_and_a_large_one_is_seldom_missed() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut times = |most: [u32; 2], verdict| {
            let mut goals = || most.map(|most| random.random_range(0..=most));
            let series = (0..1000).map(|_| (0..100).map(|_| goals()).collect::<Standing>());
            series.filter(|it| it.verdict() == Some(verdict)).count()
        };
        assert!(times([4, 4], Verdict::Unclear) >= 950);
        assert!(times([6, 3], Verdict::Better) >= 950);
        assert!(times([3, 6], Verdict::Worse) >= 950);
        assert_eq!(Standing::default().verdict(), None);
    }
}
