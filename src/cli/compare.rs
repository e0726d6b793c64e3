//! `glassbox compare`: the same world with and without a change.

use std::{collections::BTreeMap, fmt};

use serde::Serialize;

use super::{
    args::{self, SceneArgs, Trials},
    output::{Outcome, complain, print, print_json, with_progress},
};
use crate::lab::{
    experiment::compare::{Difference, Pair, Parting, Tally},
    library::Library,
    words::{figure, grouped},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scene: SceneArgs,
    /// The change, as for --set
    #[arg(long, value_name = "PATH=VALUE", value_parser = args::assignment, num_args = 1..)]
    with: Vec<(String, String)>,
    /// Make the change at this tick; only live settings can be changed after 0
    #[arg(long, value_name = "N", value_parser = args::tick(), default_value_t = 0)]
    from: u64,
    #[command(flatten)]
    trials: Trials,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    /// The earliest, over the seeds.
    diverged_at: Option<u64>,
    diverged_seed: Option<u64>,
    events_there: Both<Vec<String>>,
    seeds: u64,
    diverged: u64,
    skipped: u64,
    metrics: BTreeMap<&'static str, MetricReport>,
    events: BTreeMap<&'static str, Both<u64>>,
}

#[derive(Serialize, Default)]
struct Both<T> {
    without: T,
    with: T,
}

impl<T> From<[T; 2]> for Both<T> {
    fn from([without, with]: [T; 2]) -> Self {
        Self { without, with }
    }
}

#[derive(Serialize)]
struct MetricReport {
    #[serde(flatten)]
    means: Both<Option<f64>>,
    difference: Option<f64>,
    /// 95%.
    interval: Option<(f64, f64)>,
    pairs: u64,
}

pub fn run(args: &Args, library: &Library) -> Outcome {
    let scene = args.scene.load(library)?;
    let pair = scene
        .setup
        .read_changes(&args.with)
        .and_then(|changes| Pair::changed(&scene, &changes, args.from));
    let pair = pair.map_err(|refusal| refusal.within("--with"))?;
    let (seeds, until) = (args.trials.seeds(&scene), args.trials.until(&scene));
    let mut earliest: Option<(u64, Parting)> = None;
    let tally = with_progress("seeds", |progress| {
        pair.over_seeds(seeds, until, args.trials.threads(), progress, |outcome| {
            outcome.skipped.iter().for_each(|skip| {
                complain(format!("seed {}, with the change: {skip}", outcome.seed))
            });
            let partings = earliest
                .take()
                .into_iter()
                .chain(outcome.parting.map(|parting| (outcome.seed, parting)));
            earliest = partings.min_by_key(|(_, parting)| parting.tick);
        })
    })?;
    let report = Report::new(tally, earliest);
    if args.json {
        print_json(&report)
    } else {
        print(report)
    }
}

impl Report {
    fn new(tally: Tally, earliest: Option<(u64, Parting)>) -> Self {
        let metric = |Difference {
                          metric,
                          values,
                          paired,
                      }| {
            let means = values.map(|sample| sample.mean()).into();
            (
                metric.name,
                MetricReport {
                    means,
                    difference: paired.mean(),
                    interval: paired.interval(),
                    pairs: paired.count(),
                },
            )
        };
        let sentences = |(_, parting): (u64, Parting)| {
            parting
                .events
                .map(|events| events.iter().map(|event| event.text.to_string()).collect())
                .into()
        };
        Self {
            diverged_at: earliest.as_ref().map(|(_, parting)| parting.tick),
            diverged_seed: earliest.as_ref().map(|&(seed, _)| seed),
            events_there: earliest.map(sentences).unwrap_or_default(),
            seeds: tally.seeds,
            diverged: tally.parted,
            skipped: tally.skipped,
            metrics: tally.metrics.into_iter().map(metric).collect(),
            events: tally
                .events
                .into_iter()
                .map(|(kind, counts)| (kind, counts.into()))
                .collect(),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.diverged_at.zip(self.diverged_seed) {
            None => writeln!(f, "The runs never part.")?,
            Some((tick, _)) if self.seeds == 1 => writeln!(f, "The runs part at tick {tick}.")?,
            Some((tick, seed)) => {
                writeln!(
                    f,
                    "The runs part on {} of {} seeds, soonest at tick {tick} of seed {seed}.",
                    self.diverged, self.seeds
                )?;
            }
        }
        for (side, events) in [
            ("without", &self.events_there.without),
            ("with", &self.events_there.with),
        ] {
            events
                .iter()
                .try_for_each(|event| writeln!(f, "  {side:>7}: {event}"))?;
        }
        let heading = if self.seeds > 1 { "  95% interval" } else { "" };
        write!(
            f,
            "\n{:<24}{:>14}{:>14}{:>14}{heading}",
            "metric", "without", "with", "difference"
        )?;
        for (name, metric) in &self.metrics {
            let [without, with, difference] =
                [metric.means.without, metric.means.with, metric.difference]
                    .map(|value| value.map_or("–".to_owned(), figure));
            let interval = metric
                .interval
                .map(|(low, high)| format!("  {} to {}", figure(low), figure(high)));
            write!(
                f,
                "\n{name:<24}{without:>14}{with:>14}{difference:>14}{}",
                interval.unwrap_or_default()
            )?;
        }
        write!(f, "\n\n{:<24}{:>14}{:>14}", "events", "without", "with")?;
        self.events.iter().try_for_each(|(kind, counts)| {
            write!(
                f,
                "\n{kind:<24}{:>14}{:>14}",
                grouped(counts.without),
                grouped(counts.with)
            )
        })
    }
}
