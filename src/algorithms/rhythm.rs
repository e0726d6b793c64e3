//! The rhythm of a series of moments: even, random or bunched, and the stretches that were even.

use std::ops::RangeInclusive;

use itertools::Itertools;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::index};
use statrs::distribution::{Binomial, DiscreteCDF};

/// Fewer gaps than this could be anything.
const LEAST_GAPS: usize = 8;
/// A verdict is on this many of the latest gaps at most.
pub const MOST_GAPS: usize = 1000;
/// An even stretch has at least this many gaps, the longest at most `TOLERANCE` times the shortest.
const LEAST_EVEN_GAPS: usize = 6;
const TOLERANCE: f64 = 1.35;
/// For each kind of finding, the chance of making it about moments that are random.
const FALSE_ALARM: f64 = 0.01;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rhythm {
    /// More alike than chance would make them.
    Even,
    /// As if each came regardless of the others.
    Random,
    /// In bursts, with long lulls between.
    Bunched,
    /// No tick is without one, so whole ticks cannot tell.
    EveryTick,
}

/// `moments` must be in order.
pub fn gaps(moments: &[u64]) -> Vec<u64> {
    moments
        .array_windows()
        .map(|[earlier, later]| later - earlier)
        .collect()
}

/// Judged by the sum of the gaps' squares (Greenwood's statistic), which is least when they are
/// equal. It must be below, or above, that of each of 199 random series with as many moments in as
/// many whole ticks. `None` if there are too few to say.
pub fn rhythm(gaps: &[u64]) -> Option<Rhythm> {
    let gaps = &gaps[gaps.len().saturating_sub(MOST_GAPS)..];
    let span: u64 = gaps.iter().sum();
    if gaps.len() < LEAST_GAPS || span == 0 {
        return None;
    }
    if gaps.iter().all(|&gap| gap <= 1) {
        return Some(Rhythm::EveryTick);
    }
    let squares = |gaps: &[u64]| gaps.iter().map(|&gap| u128::from(gap).pow(2)).sum::<u128>();
    let (seen, random) = (squares(gaps), &mut Xoshiro256PlusPlus::seed_from_u64(span));
    let (mut is_least, mut is_most) = (true, true);
    for _ in 1..(2.0 / FALSE_ALARM).round() as u32 {
        let by_chance = squares(&random_gaps(gaps.len(), span, gaps.contains(&0), random));
        is_least &= seen < by_chance;
        is_most &= seen > by_chance;
        if !(is_least || is_most) {
            return Some(Rhythm::Random);
        }
    }
    Some(if is_least {
        Rhythm::Even
    } else {
        Rhythm::Bunched
    })
}

/// The gaps when the moments between a first and a last fall on random ticks.
fn random_gaps(
    count: usize,
    span: u64,
    may_share: bool,
    random: &mut Xoshiro256PlusPlus,
) -> Vec<u64> {
    let mut moments: Vec<_> = if may_share {
        (1..count).map(|_| random.random_range(0..=span)).collect()
    } else {
        let ticks = index::sample(random, span as usize - 1, count - 1);
        ticks.into_iter().map(|tick| tick as u64 + 1).collect()
    };
    moments.extend([0, span]);
    moments.sort_unstable();
    gaps(&moments)
}

/// How many alike gaps in a row are too many for chance, in a series as long and as dense as this.
fn telling_length(gaps: &[u64]) -> Option<usize> {
    // Between the ticks that have any, random moments leave gaps that are geometric.
    let apart = gaps.iter().filter(|&&gap| gap > 0).count() as f64;
    let mean = gaps.iter().sum::<u64>() as f64 / apart;
    if mean.is_nan() || mean == 1.0 {
        return None;
    }
    let longer_than = |ticks: f64| apart / gaps.len() as f64 * libm::pow(1.0 - 1.0 / mean, ticks);
    let step = (mean / 100.0).ceil();
    let chance = |length: usize| {
        let all = |share: f64| libm::pow(share, length as f64);
        let shortest = (0..(20.0 * mean / step) as u32).map(|n| 1.0 + f64::from(n) * step);
        let with_shortest = |gap: f64| {
            let too_long = longer_than((gap * TOLERANCE).floor());
            all(longer_than(gap - 1.0) - too_long) - all(longer_than(gap) - too_long)
        };
        shortest.map(with_shortest).sum::<f64>() * step * gaps.len() as f64
    };
    let lengths = Vec::from_iter(LEAST_EVEN_GAPS..=gaps.len());
    let too_short = lengths.partition_point(|&length| chance(length) > FALSE_ALARM);
    lengths.get(too_short).copied()
}

/// The stretches of time in which the gaps were all about the same, for longer than chance explains.
pub fn even_stretches(moments: &[u64]) -> Vec<RangeInclusive<u64>> {
    let gaps = gaps(moments);
    let mut stretches = Vec::new();
    let least = telling_length(&gaps).unwrap_or(usize::MAX);
    let mut first = 0;
    while first < gaps.len() {
        let (mut shortest, mut longest) = (u64::MAX, 0);
        let alike = gaps[first..].iter().take_while(|&&gap| {
            (shortest, longest) = (shortest.min(gap), longest.max(gap));
            shortest > 0 && longest as f64 <= shortest as f64 * TOLERANCE
        });
        match alike.count() {
            length if length >= least => {
                stretches.push(moments[first]..=moments[first + length]);
                first += length;
            }
            // Equal gaps that start later reach no further.
            length => {
                first += gaps[first..][..length]
                    .iter()
                    .take_while(|&&gap| gap == gaps[first])
                    .count()
                    .max(1)
            }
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
            let count_inside = |moments: &[u64]| -> u64 {
                let before = |moment: &u64| moments.partition_point(|other| other < moment) as u64;
                (stretches
                    .iter()
                    .map(|range| before(range.end()) - before(range.start())))
                .sum()
            };
            // Several in one tick are one piece of evidence.
            let ticks: Vec<_> = moments.iter().copied().dedup().collect();
            let chance = Binomial::new(share, ticks.len() as u64)
                .ok()?
                .sf(count_inside(&ticks).checked_sub(1)?);
            let inside = count_inside(moments);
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
    use itertools::iproduct;
    use rand_distr::Exp1;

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

    const TRIALS: u64 = 1000;
    /// 1% of the trials, and three standard errors more.
    const MOST_ALARMS: usize = 19;

    /// A Poisson process seen in whole ticks, with several in a tick or at most one.
    fn by_chance(seed: u64, count: usize, mean_gap: f64, may_share: bool) -> Vec<u64> {
        let (mut random, mut time) = (Xoshiro256PlusPlus::seed_from_u64(seed), 0.0);
        let moments = std::iter::repeat_with(|| {
            time += mean_gap * random.sample::<f64, _>(Exp1);
            time as u64
        });
        match may_share {
            true => moments.take(count + 1).collect(),
            false => moments.dedup().take(count + 1).collect(),
        }
    }

    #[test]
    fn false_alarms_stay_at_one_in_a_hundred_at_any_rate_and_length() {
        let cases = iproduct!([10, 200, 2000], [0.4, 1.0, 3.0, 10.0, 500.0], [false, true]);
        for case @ (count, mean_gap, may_share) in cases {
            let (mut verdicts, mut stretches) = (0, 0);
            for moments in (0..TRIALS).map(|seed| by_chance(seed, count, mean_gap, may_share)) {
                let verdict = rhythm(&gaps(&moments));
                verdicts += usize::from(matches!(verdict, Some(Rhythm::Even | Rhythm::Bunched)));
                stretches += usize::from(!even_stretches(&moments).is_empty());
            }
            println!("{case:?}: {verdicts} verdicts and {stretches} stretches");
            assert!(
                verdicts.max(stretches) <= MOST_ALARMS,
                "{case:?}: {verdicts}, {stretches}"
            );
        }
    }

    #[test]
    fn chance_seldom_makes_a_companion_even_of_a_kind_that_comes_in_threes() {
        for (mean_gap, copies) in iproduct!([0.5, 3.0, 100.0], [1, 3]) {
            let is_found = |seed: &u64| {
                let series = |kind| {
                    let moments = by_chance(seed * 4 + kind, 8000, mean_gap, true).into_iter();
                    let moments = moments.take_while(|&tick| tick < 3000);
                    (kind, moments.flat_map(|tick| vec![tick; copies]).collect())
                };
                let others = [0, 1, 2, 3].map(series);
                !companions(&[200..=500, 2000..=2400], 0..=3000, &others).is_empty()
            };
            assert!(
                (0..TRIALS).filter(is_found).count() <= MOST_ALARMS,
                "{mean_gap}, {copies}"
            );
        }
    }

    #[test]
    fn a_quick_beat_is_still_found() {
        let beat: Vec<_> = (0..40).map(|beat| beat * 3).collect();
        assert_eq!(rhythm(&gaps(&beat)), Some(Rhythm::Even));
        assert_eq!(even_stretches(&beat), [0..=117]);
        assert_eq!(rhythm(&[1; 40]), Some(Rhythm::EveryTick));
    }

    #[test]
    fn chance_seldom_makes_an_even_stretch() {
        let found = (0..50).map(|seed| even_stretches(&poisson(seed, 0..=20_000, 100)).len());
        assert!(found.sum::<usize>() <= 2);
    }
}
