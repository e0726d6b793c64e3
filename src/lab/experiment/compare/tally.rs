//! A comparison's seeds added up, and what can be concluded from them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Outcome;
use crate::{
    algorithms::statistics::Sample,
    lab::{
        experiment::summary::{Summary, shortfall},
        interned::{Constant, interned},
        metrics::{Metric, Role},
        words::{amount, figure, grouped},
    },
};

/// The chance that an interval misses the truth.
const DOUBT: f64 = 0.05;

/// The outcomes of many seeds, added up.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Tally {
    pub seeds: u64,
    /// On how many of them the runs parted.
    pub parted: u64,
    /// On how many the run was over before the change.
    pub too_late: u64,
    pub skipped: u64,
    /// Of each side's longest run.
    pub ticks: [u64; 2],
    /// The outcomes first.
    pub metrics: Vec<Difference>,
    /// How many events of each kind, over all the seeds.
    #[serde(deserialize_with = "interned")]
    pub events: BTreeMap<Constant, [u64; 2]>,
}

impl Tally {
    pub fn add(&mut self, outcome: &Outcome) {
        self.seeds += 1;
        self.parted += u64::from(outcome.parting.is_some());
        self.too_late += u64::from(outcome.is_too_late);
        self.skipped += outcome.skipped.len() as u64;
        for (side, totals) in outcome.events.iter().enumerate() {
            self.ticks[side] = self.ticks[side].max(outcome.ticks[side]);
            totals
                .iter()
                .for_each(|(kind, count)| self.events.entry(kind).or_default()[side] += count);
        }
        if self.metrics.is_empty() {
            let blank = |summary| Difference {
                sides: [summary; 2],
                paired: Sample::default(),
            };
            self.metrics = Summary::for_each_of(&outcome.readings[0])
                .into_iter()
                .map(blank)
                .collect();
        }
        for Difference { sides, paired } in &mut self.metrics {
            let [without, with] = [0, 1].map(|side| sides[side].add(&outcome.readings[side]));
            if let Some((without, with)) = without.zip(with) {
                paired.add(with - without);
            }
        }
    }

    /// The outcomes that some run has a value of, and then the other metrics.
    pub fn outcomes_and_rest(&self) -> (Vec<&Difference>, Vec<&Difference>) {
        self.metrics.iter().partition(|it| {
            it.metric().is_outcome() && it.sides.iter().any(|side| side.values.count() > 0)
        })
    }

    /// The first outcome that has changed, if any has, and whether the change has an effect that
    /// is beyond chance even among so many outcomes.
    pub fn finding(&self) -> Option<(&Difference, bool)> {
        let (outcomes, _) = self.outcomes_and_rest();
        let doubt = DOUBT / outcomes.len() as f64;
        let is_sure = outcomes.iter().any(|it| it.rises(doubt).is_some());
        let first = outcomes.into_iter().find(|it| it.direction().is_some());
        Some((first?, is_sure))
    }

    /// In a sentence. One seed settles nothing if the demo `is_random`.
    pub fn answer(&self, is_random: bool) -> String {
        let is_anecdote = is_random && self.seeds == 1;
        let Some((finding, is_sure)) = self.finding() else {
            let (outcomes, _) = self.outcomes_and_rest();
            let unknown = outcomes.iter().find(|it| it.is_unsettled());
            return match unknown {
                _ if self.parted == 0
                    && self.ticks[0] == self.ticks[1]
                    && self.metrics.iter().all(Difference::is_nil) =>
                {
                    "The change makes no difference in these runs.".to_owned()
                }
                Some(it) => format!(
                    "No answer: {} is not known in every run.",
                    it.metric().full_label()
                ),
                None if is_anecdote => "No outcome changes, on this one seed.".to_owned(),
                None if self.seeds == 1 => "No outcome changes.".to_owned(),
                None => "No outcome clearly changes.".to_owned(),
            };
        };
        let caveat = match is_sure {
            _ if is_anecdote => ", on this one seed",
            false => ", though that may be chance",
            true => "",
        };
        format!("{}{caveat}.", finding.in_words())
    }
}

/// One metric's last values, without and with the change.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Difference {
    pub sides: [Summary; 2],
    /// With minus without, over the seeds on which both have a value.
    pub paired: Sample,
}

impl Difference {
    pub fn metric(&self) -> &Metric {
        &self.sides[0].metric
    }

    /// Nothing follows from the seeds that happen to have values, or from two lower bounds.
    fn known(&self) -> Option<&Sample> {
        let is_known = self.sides.iter().all(Summary::is_whole) && self.cut_short() != [true; 2];
        is_known.then_some(&self.paired)
    }

    fn cut_short(&self) -> [bool; 2] {
        self.sides.map(|side| side.cut_short > 0)
    }

    fn is_unsettled(&self) -> bool {
        self.known().is_none() || self.cut_short() != [false; 2]
    }

    fn is_nil(&self) -> bool {
        self.sides[0].values == self.sides[1].values
    }

    /// With minus without. It is a bound if one side is.
    pub fn mean(&self) -> Option<f64> {
        self.known()?.mean()
    }

    /// 95%.
    pub fn interval(&self) -> Option<(f64, f64)> {
        self.known()?.interval()
    }

    /// Whether it clearly rises or clearly falls, if it does either.
    pub fn direction(&self) -> Option<bool> {
        self.rises(DOUBT)
    }

    fn rises(&self, doubt: f64) -> Option<bool> {
        let mean = self.mean()?;
        let (low, high) = self.paired.interval_with(doubt).unwrap_or((mean, mean));
        match self.cut_short() {
            [false, _] if low > 0.0 => Some(true),
            [_, false] if high < 0.0 => Some(false),
            _ => None,
        }
    }

    /// "+50", "≥ +402", or "–" if it is not known.
    pub fn figure(&self) -> String {
        let bound = match self.cut_short() {
            [false, true] => "≥ ",
            [true, false] => "≤ ",
            _ => "",
        };
        self.mean().map_or("–".to_owned(), |mean| {
            format!("{bound}{}", with_sign(mean))
        })
    }

    /// "+43 to +57", or "+380 or more" if the difference is a bound.
    pub fn interval_in_words(&self) -> Option<String> {
        let [low, high] = <[f64; 2]>::from(self.interval()?).map(with_sign);
        Some(match self.cut_short() {
            [false, true] => format!("{low} or more"),
            [true, false] => format!("{high} or less"),
            _ => format!("{low} to {high}"),
        })
    }

    /// How many seeds the figures rest on: "50 of 50", or "50 and 12 of 50".
    pub fn basis(&self) -> String {
        let [without, with] = self.sides;
        match without.values.count() {
            same if same == with.values.count() => with.basis(),
            other => format!("{} and {}", grouped(other), with.basis()),
        }
    }

    /// How many of the runs gave only a lower bound: ", 15 runs cut short", or nothing.
    pub fn shortfall(&self) -> String {
        shortfall(self.sides[0].cut_short + self.sides[1].cut_short)
    }

    /// "Rallies lengthen: from 8.4 to at least 410 shots".
    fn in_words(&self) -> String {
        let (metric, falls) = (self.metric(), self.direction() == Some(false));
        let [without, with] = [(0, ""), (1, metric.unit)].map(|(side, unit)| {
            let Summary {
                values, cut_short, ..
            } = self.sides[side];
            let bound = if cut_short > 0 { "at least " } else { "" };
            format!("{bound}{}", amount(values.mean().unwrap_or_default(), unit))
        });
        let lead = match metric.role {
            Role::Answer(words) => format!("{}:", words[usize::from(falls)]),
            _ => format!(
                "{}: {}",
                metric.full_label(),
                if falls { "down" } else { "up" }
            ),
        };
        format!("{lead} from {without} to {with}")
    }
}

fn with_sign(value: f64) -> String {
    format!("{}{}", if value > 0.0 { "+" } else { "" }, figure(value))
}
