//! What would have become of a chain of causes without the latest edit.

use std::collections::BTreeMap;

use super::{SoccerSetup, sim::Match};
use crate::{
    algorithms::{
        progress::Progress,
        soccer::{
            TICKS_A_SECOND,
            mining::{self, Pattern, Step},
            pitch::Team,
            record::{Deed, Happening},
            tree::Role,
        },
        statistics::Sample,
    },
    lab::{
        experiment::{all_cores, compare::Pair, in_order},
        history::{Events, LONGEST_CHAIN},
        prelude::*,
        runner::{Runner, Until},
        scene::Scene,
    },
};

/// A link still holds if the same thing happens within this many ticks of it.
const LEEWAY: u32 = TICKS_A_SECOND / 2;

/// An event and what led to it, as the Why graph shows them.
pub(super) struct Chain {
    /// Oldest first.
    links: Vec<Happening>,
    pattern: Pattern,
}

impl Chain {
    pub fn behind(effect: EventId, now: &Match, events: &Events) -> Option<Self> {
        let pattern = Pattern::ending(&now.record, now.happening_of(effect)?);
        let chain = events.chain(effect, LONGEST_CHAIN);
        let links = chain.iter().filter_map(|event| now.happening_of(event.id));
        let links = links.map(|id| now.record[id].clone());
        let links = links.filter(|link| !matches!(link.deed, Deed::Edit(_)));
        let links: Vec<_> = links.collect();
        (!links.is_empty()).then_some(Self { links, pattern })
    }
}

#[derive(Debug)]
pub(super) struct Hindsight {
    /// The first link that the same world lacks without the edit, and its player's role there.
    pub broken: Option<(Happening, Option<Role>)>,
    pub verdict: Verdict,
    pub seeds: u64,
    /// The chains that became clearly more or less common, the greatest change first.
    pub shifts: Vec<Shift>,
}

#[derive(Debug, PartialEq)]
pub(super) enum Verdict {
    /// From the facts of this link, the earlier tree gives this other role.
    Impossible(Happening, Role),
    /// The chain's pattern occurred in this many of the seeds without the edit.
    Occurred(Pattern, u64),
}

/// The mean number of times in a match.
#[derive(Debug)]
pub(super) struct Shift {
    pub pattern: Pattern,
    pub without: f64,
    pub with: f64,
}

pub(super) fn match_in(run: &mut Runner) -> &Match {
    let matches = run.world.query::<&Match>().single(&run.world);
    matches.expect("a run has one match")
}

impl Hindsight {
    /// The pair's twin is the run without the edit. Progress counts seeds.
    pub fn of(chain: Chain, pair: &Pair, seeds: u64, progress: &Progress) -> Result<Self, Refusal> {
        let mut twin = Runner::start(&pair.0[1])?;
        let mut impossible = None;
        for link in &chain.links {
            // An edit takes hold after its tick, so this is the tree that the decision would meet.
            twin.run_to(link.tick.saturating_sub(1).into());
            if let Deed::Role { by, role, facts } = link.deed {
                let earlier = match_in(&mut twin).side(by.team).tree.decide(&facts).1;
                if earlier != role {
                    impossible.get_or_insert(Verdict::Impossible(link.clone(), earlier));
                }
            }
        }
        let end = twin.tick() + u64::from(LEEWAY) + 1;
        twin.run_to(end);
        let record = &match_in(&mut twin).record;
        let holds = |link: &Happening| {
            let mut near = record
                .iter()
                .filter(|it| it.tick.abs_diff(link.tick) <= LEEWAY);
            near.any(|other| other.deed.is_like(link.deed))
        };
        let broken = chain
            .links
            .into_iter()
            .find(|link| !holds(link))
            .map(|link| {
                let mut earlier = record.iter().rev().skip_while(|it| it.tick > link.tick);
                let role = earlier.find_map(|it| match it.deed {
                    Deed::Role { by, role, .. } if link.deed.actor() == Some(by) => Some(role),
                    _ => None,
                });
                (link, role)
            });

        let (mut counts, mut occurred) = (Vec::new(), 0);
        let play = |index: u64, progress: &Progress| {
            let seed = pair.0[0].seed.wrapping_add(index);
            let [with, without] = pair.0.each_ref().map(|it| whole_match(it, seed, progress));
            let (with, without) = (with?, without?);
            let occurs = chain.pattern.occurs_in(&without.record);
            Ok(([census(&without), census(&with)], occurs))
        };
        in_order(seeds, all_cores(), progress, play, |(both, occurs)| {
            counts.push(both);
            occurred += u64::from(occurs);
            Ok(())
        })?;
        Ok(Self {
            broken,
            verdict: impossible.unwrap_or(Verdict::Occurred(chain.pattern, occurred)),
            seeds,
            shifts: shifts(&counts),
        })
    }
}

fn whole_match(scene: &Scene, seed: u64, progress: &Progress) -> Result<Match, Refusal> {
    let mut run = Runner::start(&scene.clone().varied(Some(seed), &default())?)?;
    let end = run.world.resource::<SoccerSetup>().last_tick();
    run.watch(Until::Tick(end.into()), progress, |_| Ok(()))?;
    Ok(match_in(&mut run).clone())
}

type Census = BTreeMap<Pattern, f64>;

fn census(played: &Match) -> Census {
    let manoeuvres = mining::manoeuvres(&played.record).into_iter();
    let oscillations = Team::BOTH.map(|team| {
        let pattern = Pattern {
            team: Some(team),
            steps: vec![Step::Oscillation],
        };
        (pattern, played.side(team).oscillations.into())
    });
    let manoeuvres = manoeuvres.map(|(pattern, ends)| (pattern, ends.len() as f64));
    manoeuvres.chain(oscillations).collect()
}

/// A change is clear if the 95% interval of the difference, seed by seed, leaves out zero.
fn shifts(seeds: &[[Census; 2]]) -> Vec<Shift> {
    let patterns = seeds.iter().flatten().flat_map(Census::keys);
    let shift = |pattern: &Pattern| {
        let times = |census: &Census| census.get(pattern).copied().unwrap_or_default();
        let mean = |side: usize| Sample::from_iter(seeds.iter().map(|it| times(&it[side]))).mean();
        let gains = seeds
            .iter()
            .map(|[without, with]| times(with) - times(without));
        let (low, high) = Sample::from_iter(gains).interval()?;
        (low > 0.0 || high < 0.0).then_some(Shift {
            pattern: pattern.clone(),
            without: mean(0)?,
            with: mean(1)?,
        })
    };
    let patterns = std::collections::BTreeSet::from_iter(patterns);
    let mut shifts: Vec<_> = patterns.into_iter().filter_map(shift).collect();
    let size = |shift: &Shift| (shift.with - shift.without).abs();
    shifts.sort_by(|a, b| size(b).total_cmp(&size(a)));
    shifts
}
