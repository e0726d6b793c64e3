//! Testing a population for a rare illness, by simulation and by Bayes' theorem.

use rand::{Rng, RngExt};
use rand_distr::Binomial;
use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Outcome {
    TruePositive,
    FalsePositive,
    FalseNegative,
    TrueNegative,
}

impl Outcome {
    /// The order in which counts and shares are given.
    pub const ALL: [Self; 4] = [
        Self::TruePositive,
        Self::FalsePositive,
        Self::FalseNegative,
        Self::TrueNegative,
    ];
}

/// All three rates are shares from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Screening {
    pub prevalence: f64,
    pub false_positive_rate: f64,
    pub false_negative_rate: f64,
    /// Someone stays flagged only if this many independent tests all flag them.
    pub tests: u32,
}

impl Screening {
    /// Tests one population. Each count is drawn whole, so a billion people take no longer than ten.
    pub fn run(&self, population: u64, random: &mut impl Rng) -> [u64; 4] {
        let mut among = |people: u64, chance: f64| {
            Binomial::new(people, chance).map_or(0, |count| random.sample(count))
        };
        let ill = among(population, self.prevalence);
        let well = population - ill;
        let (mut ill_flagged, mut well_flagged) = (ill, well);
        for _ in 0..self.tests {
            ill_flagged = among(ill_flagged, 1.0 - self.false_negative_rate);
            well_flagged = among(well_flagged, self.false_positive_rate);
        }
        [
            ill_flagged,
            well_flagged,
            ill - ill_flagged,
            well - well_flagged,
        ]
    }

    /// The chance of being flagged in the end, for someone ill and for someone well.
    pub fn flagged_given(&self) -> [f64; 2] {
        let every_time = |chance: f64| (0..self.tests).map(|_| chance).product::<f64>();
        [1.0 - self.false_negative_rate, self.false_positive_rate].map(every_time)
    }

    /// The share of all people who have each outcome.
    pub fn shares(&self) -> [f64; 4] {
        let ([found, alarmed], ill) = (self.flagged_given(), self.prevalence);
        let well = 1.0 - ill;
        [
            ill * found,
            well * alarmed,
            ill * (1.0 - found),
            well * (1.0 - alarmed),
        ]
    }

    /// Bayes' theorem: the chance of being ill, given a flag. `None` if nobody can be flagged.
    pub fn ill_given_positive(&self) -> Option<f64> {
        let [ill, well, ..] = self.shares();
        (ill + well > 0.0).then(|| ill / (ill + well))
    }
}

/// The fraction that equals `value`, if there is one with a small denominator, by continued fractions.
pub fn as_fraction(value: f64) -> Option<(u64, u64)> {
    const LARGEST: f64 = 20_000.0;
    let (mut earlier, mut latest, mut rest) = ((0.0, 1.0), (1.0, 0.0), value);
    while latest.1 <= LARGEST {
        if (latest.0 / latest.1 - value).abs() < 1e-13 {
            return Some((latest.0 as u64, latest.1 as u64));
        }
        let whole = rest.floor();
        (earlier, latest) = (
            latest,
            (whole * latest.0 + earlier.0, whole * latest.1 + earlier.1),
        );
        rest = 1.0 / (rest - whole);
    }
    None
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;
    use crate::algorithms::statistics::proportion_interval;

    const CLASSIC: Screening = Screening {
        prevalence: 0.01,
        false_positive_rate: 0.01,
        false_negative_rate: 0.0,
        tests: 1,
    };

    #[test]
    fn bayes_gives_the_known_fractions() {
        let exactly = |screening: Screening| screening.ill_given_positive().and_then(as_fraction);
        assert_eq!(exactly(CLASSIC), Some((100, 199)));
        assert_eq!(
            exactly(Screening {
                tests: 2,
                ..CLASSIC
            }),
            Some((10_000, 10_099))
        );
        assert_eq!(
            exactly(Screening {
                prevalence: 0.0,
                ..CLASSIC
            }),
            Some((0, 1))
        );
        assert_eq!(
            Screening {
                prevalence: 0.0,
                false_positive_rate: 0.0,
                ..CLASSIC
            }
            .ill_given_positive(),
            None
        );
    }

    #[test]
    fn the_interval_holds_the_exact_answer_nineteen_times_in_twenty() {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
        for (population, tests) in [(20_000, 1), (1_000_000_000, 1), (10_000_000, 2)] {
            let screening = Screening {
                false_negative_rate: 0.2,
                tests,
                ..CLASSIC
            };
            let holds = |_: &u32| {
                let counts = screening.run(population, random);
                assert_eq!(counts.iter().sum::<u64>(), population);
                let (low, high) =
                    proportion_interval(counts[0] as f64, (counts[0] + counts[1]) as f64).unwrap();
                (low..=high).contains(&screening.ill_given_positive().unwrap())
            };
            let held = (0..2000).filter(holds).count();
            assert!((1860..=1940).contains(&held), "{held}");
        }
    }
}
