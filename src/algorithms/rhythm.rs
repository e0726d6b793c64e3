//! The rhythm of a series of moments: even, random or bunched, and the stretches that were even.

use std::ops::RangeInclusive;

use statrs::distribution::{Binomial, DiscreteCDF};

use super::statistics::Sample;

/// Fewer gaps than this could be anything.
const LEAST_GAPS: u64 = 8;
/// How many standard errors from chance a verdict must be.
const SURE: f64 = 2.5;
/// An even stretch has at least this many gaps, the longest at most `TOLERANCE` times the shortest.
const LEAST_EVEN_GAPS: usize = 6;
const TOLERANCE: f64 = 1.35;
/// The chance of calling any kind unusual when none is.
const FALSE_ALARM: f64 = 0.01;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rhythm {
    /// More alike than chance would make them.
    Even,
    /// As if each came regardless of the others.
    Random,
    /// In bursts, with long lulls between.
    Bunched,
}

/// `moments` must be in order.
pub fn gaps(moments: &[u64]) -> Vec<u64> {
    moments
        .array_windows()
        .map(|[earlier, later]| later - earlier)
        .collect()
}

/// Judged by the gaps' deviation over their mean, which for a Poisson process is 1 with a
/// standard error of about 1/√n. `None` if there are too few to say.
pub fn rhythm(gaps: &[u64]) -> Option<Rhythm> {
    let sample: Sample = gaps.iter().map(|&gap| gap as f64).collect();
    let mean = sample
        .mean()
        .filter(|&mean| mean > 0.0 && sample.count() >= LEAST_GAPS)?;
    // On a log scale, where being too even and too bunched are equally far from 1.
    let errors = (sample.deviation()? / mean).ln() * (sample.count() as f64).sqrt();
    Some(match errors {
        _ if errors <= -SURE => Rhythm::Even,
        _ if errors >= SURE => Rhythm::Bunched,
        _ => Rhythm::Random,
    })
}

/// The stretches of time in which the gaps were all about the same.
pub fn even_stretches(moments: &[u64]) -> Vec<RangeInclusive<u64>> {
    let gaps = gaps(moments);
    let mut stretches = Vec::new();
    let mut first = 0;
    while first < gaps.len() {
        let (mut shortest, mut longest) = (u64::MAX, 0);
        let alike = gaps[first..].iter().take_while(|&&gap| {
            (shortest, longest) = (shortest.min(gap), longest.max(gap));
            shortest > 0 && longest as f64 <= shortest as f64 * TOLERANCE
        });
        match alike.count() {
            length @ LEAST_EVEN_GAPS.. => {
                stretches.push(moments[first]..=moments[first + length]);
                first += length;
            }
            _ => first += 1,
        }
    }
    stretches
}

/// A kind of moment that fell in the stretches more often than their length explains.
#[derive(Debug, Clone, PartialEq)]
pub struct Companion<K> {
    pub kind: K,
    pub inside: u64,
    pub expected: f64,
}

/// Which of the other series were unusually common in `stretches`, most unusual first.
/// `span` is all the time that was watched, and each series is in order.
pub fn companions<K: Copy>(
    stretches: &[RangeInclusive<u64>],
    span: RangeInclusive<u64>,
    others: &[(K, Vec<u64>)],
) -> Vec<Companion<K>> {
    let length = |range: &RangeInclusive<u64>| (range.end() - range.start()) as f64;
    let share = (stretches.iter().map(length).sum::<f64>() / length(&span)).min(1.0);
    let mut found: Vec<_> = others
        .iter()
        .filter_map(|(kind, moments)| {
            let before = |moment: &u64| moments.partition_point(|other| other < moment) as u64;
            let inside: u64 = stretches
                .iter()
                .map(|range| before(range.end()) - before(range.start()))
                .sum();
            let chance = Binomial::new(share, moments.len() as u64)
                .ok()?
                .sf(inside.checked_sub(1)?);
            let expected = share * moments.len() as f64;
            (chance < FALSE_ALARM / others.len() as f64).then_some(Companion {
                kind: *kind,
                inside,
                expected,
            })
        })
        .collect();
    found.sort_by(|a, b| (b.inside as f64 / b.expected).total_cmp(&(a.inside as f64 / a.expected)));
    found
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    fn poisson(seed: u64, span: RangeInclusive<u64>, mean_gap: u32) -> Vec<u64> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        span.filter(|_| random.random_ratio(1, mean_gap)).collect()
    }

    /// Every 100 ticks, give or take 5.
    fn periodic(seed: u64, span: RangeInclusive<u64>) -> Vec<u64> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        span.step_by(100)
            .map(|beat| beat + random.random_range(0..=10))
            .collect()
    }

    #[test]
    fn periodic_poisson_and_bursty_series_are_told_apart() {
        let verdict = |moments: &[u64]| rhythm(&gaps(moments));
        assert_eq!(verdict(&periodic(1, 0..=2000)), Some(Rhythm::Even));
        assert_eq!(
            verdict(&(0..20).map(|beat| beat * 7).collect::<Vec<_>>()),
            Some(Rhythm::Even)
        );
        let random = (0..100)
            .filter(|&seed| verdict(&poisson(seed, 0..=20_000, 100)) == Some(Rhythm::Random));
        assert!(random.count() >= 95);
        let bursts =
            (0..12).flat_map(|burst| poisson(burst, burst * 5000..=burst * 5000 + 200, 20));
        assert_eq!(verdict(&bursts.collect::<Vec<_>>()), Some(Rhythm::Bunched));
        assert_eq!(verdict(&[1, 2, 3]), None);
    }

    #[test]
    fn the_even_part_of_a_mixed_series_is_found_with_what_came_with_it() {
        let mixed = [
            poisson(1, 0..=9900, 100),
            periodic(2, 10_000..=15_000),
            poisson(3, 15_100..=30_000, 100),
        ]
        .concat();
        let stretches = even_stretches(&mixed);
        let [stretch] = &stretches[..] else {
            panic!("{stretches:?}")
        };
        assert!(stretch.start().abs_diff(10_000) < 300 && stretch.end().abs_diff(15_000) < 300);

        let others = [
            ("steady", poisson(4, 0..=30_000, 200)),
            (
                "along",
                [poisson(5, 0..=9999, 2000), poisson(6, 10_000..=15_000, 150)].concat(),
            ),
        ];
        let found = companions(&stretches, 0..=30_000, &others);
        assert_eq!(
            found
                .iter()
                .map(|companion| companion.kind)
                .collect::<Vec<_>>(),
            ["along"]
        );
    }

    #[test]
    fn chance_seldom_makes_an_even_stretch() {
        let found = (0..50).map(|seed| even_stretches(&poisson(seed, 0..=20_000, 100)).len());
        assert!(found.sum::<usize>() <= 2);
    }
}
