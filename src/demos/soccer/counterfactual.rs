//! What would have become of a chain of causes without the latest edit.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    SoccerSetup,
    chain::{Break, Chain, Change},
    chronicle::Chronicle,
    teams::Sides,
};
use crate::{
    algorithms::{
        soccer::{
            mining::{self, Pattern, Step},
            pitch::Team,
        },
        statistics::Sample,
    },
    lab::{
        experiment::{all_cores, compare::Pair, in_order},
        prelude::*,
        runner::{Runner, Until},
        scene::Scene,
    },
};

pub(super) const SEEDS: u64 = 40;
/// The chance of listing any change when the edit has made none.
const FALSE_ALARM: f64 = 0.05;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Counterfactual {
    pub broken: Option<Break>,
    pub pattern: Pattern,
    /// In how many of the seeds that occurred without the edit.
    pub occurred: u64,
    /// The chains that became clearly more or less common, the greatest change first.
    pub shifts: Vec<Shift>,
}

/// The mean number of times in a match.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Shift {
    pub pattern: Pattern,
    pub without: f64,
    pub with: f64,
}

/// Asks for the counterfactual of a chain.
#[derive(Serialize, Deserialize)]
pub(super) struct Supposing {
    pub chain: Chain,
    /// Its twin is the run without the edit.
    pub pair: Pair,
}

impl Job for Supposing {
    type Answer = Counterfactual;
    type Error = Refusal;

    fn run(&self, progress: &Progress) -> Result<Counterfactual, Refusal> {
        Counterfactual::of(&self.chain, &self.pair, progress)
    }
}

impl Counterfactual {
    /// Progress counts seeds.
    pub fn of(chain: &Chain, pair: &Pair, progress: &Progress) -> Result<Self, Refusal> {
        let broken = chain.find_break(pair, &progress.for_part())?;
        let (mut counts, mut occurred) = (Vec::new(), 0);
        let play = |index: u64, progress: &Progress| {
            let seed = pair.0[0].seed.wrapping_add(index);
            let [with, without] = pair.0.each_ref().map(|it| whole_match(it, seed, progress));
            let (with, without) = (with?, without?);
            let occurs = chain
                .pattern
                .occurs_in(&without.resource::<Chronicle>().record);
            Ok(([census(&without), census(&with)], occurs))
        };
        in_order(SEEDS, all_cores(), progress, play, |(both, occurs)| {
            counts.push(both);
            occurred += u64::from(occurs);
            Ok(())
        })?;
        Ok(Self {
            broken,
            pattern: chain.pattern.clone(),
            occurred,
            shifts: shifts(&counts),
        })
    }

    /// Whether the earlier tree forbids a step that the chain needs, and never made its like.
    pub fn was_impossible(&self) -> bool {
        let change = self.broken.as_ref().map(|broken| broken.change);
        matches!(change, Some(Change::Decision { .. })) && self.occurred == 0
    }
}

fn whole_match(scene: &Scene, seed: u64, progress: &Progress) -> Result<World, Refusal> {
    let mut run = Runner::start(&scene.clone().varied(Some(seed), &default())?)?;
    let end = run.world.resource::<SoccerSetup>().last_tick();
    run.watch(Until::Tick(end.into()), progress, |_| Ok(()))?;
    Ok(run.world)
}

type Census = BTreeMap<Pattern, f64>;

fn census(played: &World) -> Census {
    let manoeuvres = mining::manoeuvres(&played.resource::<Chronicle>().record).into_iter();
    let oscillations = Team::BOTH.map(|team| {
        let pattern = Pattern {
            team: Some(team),
            steps: vec![Step::Oscillation],
        };
        (
            pattern,
            played.resource::<Sides>()[team as usize]
                .oscillations
                .into(),
        )
    });
    let manoeuvres = manoeuvres.map(|(pattern, ends)| (pattern, ends.len() as f64));
    manoeuvres.chain(oscillations).collect()
}

/// A change is clear if the interval of the difference, seed by seed, leaves out zero. Each pattern
/// is another chance of a false alarm, so the intervals widen with their number.
fn shifts(seeds: &[[Census; 2]]) -> Vec<Shift> {
    let patterns: BTreeSet<_> = seeds.iter().flatten().flat_map(Census::keys).collect();
    let doubt = FALSE_ALARM / patterns.len() as f64;
    let shift = |pattern: &Pattern| {
        let times = |census: &Census| census.get(pattern).copied().unwrap_or_default();
        let mean = |side: usize| Sample::from_iter(seeds.iter().map(|it| times(&it[side]))).mean();
        let gains = seeds
            .iter()
            .map(|[without, with]| times(with) - times(without));
        let (low, high) = Sample::from_iter(gains).interval_with(doubt)?;
        (low > 0.0 || high < 0.0).then_some(Shift {
            pattern: pattern.clone(),
            without: mean(0)?,
            with: mean(1)?,
        })
    };
    let mut shifts: Vec<_> = patterns.into_iter().filter_map(shift).collect();
    let size = |shift: &Shift| (shift.with - shift.without).abs();
    shifts.sort_by(|a, b| size(b).total_cmp(&size(a)));
    shifts
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Matches of one scene on unrelated seeds differ everywhere, but only by chance.
    #[test]
    fn chance_seldom_lists_a_change() {
        let scene = crate::demos::start("soccer/match", None, &[("minutes", "1")]).saved();
        let play = |seed| census(&whole_match(&scene, seed, &Progress::default()).unwrap());
        let pairs: Vec<_> = (0..20 * SEEDS)
            .map(|it| [2 * it, 2 * it + 1].map(play))
            .collect();
        let trials = pairs.chunks(SEEDS as usize);
        assert!(trials.filter(|seeds| !shifts(seeds).is_empty()).count() <= 2);
    }
}
