//! `glassbox compare`: the same world with and without a change.

use std::{fmt, sync::Mutex};

use serde_json::{Map, Value, json};

use super::{
    args::{self, Opened, SceneArgs, Trials},
    chart::ChartArgs,
    output::{Outcome, columns, complain, print, print_json, with_progress},
};
use crate::lab::{
    experiment::{
        compare::{Difference, Parting, Question, Tally, WHOLE_RUN},
        summary::CUT_SHORT,
    },
    history::{SERIES_BUDGET, Series},
    library::Library,
    runner::Runner,
    scene::{Replaced, Scene},
    words::{count, grouped},
};

const SIDES: [&str; 2] = ["without", "with"];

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
    #[command(flatten)]
    chart: ChartArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

struct Report {
    question: Question,
    /// By `--set`.
    replaced: Vec<Replaced>,
    tally: Tally,
    /// The seed on which the runs part soonest.
    earliest: Option<(u64, Parting)>,
}

pub fn run(args: &Args, library: &Library) -> Outcome {
    let Opened {
        scene, replaced, ..
    } = args.scene.open(library)?;
    let question = scene
        .setup
        .read_changes(&args.with)
        .and_then(|changes| Question::of_changes(&scene, &changes, args.from))
        .map_err(|refusal| refusal.within("--with"))?;
    let (seeds, until) = (args.trials.seeds(&scene), args.trials.until(&scene));
    let files = question.pair.0.each_ref().map(Scene::files).concat();
    args.scene
        .check_outputs(library, &files, &[args.chart.chart.as_deref()], None)?;
    args.chart.check(&scene)?;
    let series = args
        .chart
        .chart
        .as_ref()
        .map(|_| Mutex::new([(); 2].map(|()| Series::new(SERIES_BUDGET))));
    let record = |side: usize, run: &mut Runner| {
        for mut series in series.iter().flat_map(Mutex::lock) {
            series[side].record(run.tick(), run.readings());
        }
    };
    let (mut earliest, mut first): (Option<(u64, Parting)>, _) = (None, None);
    let tally = with_progress("seeds", |progress| {
        question.over_seeds(
            seeds,
            until,
            args.trials.threads(),
            progress,
            record,
            |outcome| {
                first.get_or_insert_with(|| outcome.clone());
                outcome.skipped.iter().for_each(|skip| {
                    complain(format!("seed {}, with the change: {skip}", outcome.seed))
                });
                let partings = earliest
                    .take()
                    .into_iter()
                    .chain(outcome.parting.map(|parting| (outcome.seed, parting)));
                earliest = partings.min_by_key(|(_, parting)| parting.tick);
            },
        )
    })?;
    if let Some((Ok(series), first)) = series.map(Mutex::into_inner).zip(first) {
        let place = args
            .chart
            .chosen(tally.metrics.iter().map(Difference::metric));
        let metric = tally.metrics[place.unwrap_or_else(|| tally.lead())].metric();
        args.chart
            .save(|| question.chart(metric, &first, &series))?;
    }
    let report = Report {
        question,
        replaced,
        tally,
        earliest,
    };
    if args.json {
        print_json(&report.to_json())
    } else {
        print(report)
    }
}

impl Report {
    fn answer(&self) -> String {
        self.tally.answer(self.question.pair.0[0].demo.is_random)
    }

    /// The sentences of the events at the earliest parting.
    fn events_there(&self) -> [Vec<&str>; 2] {
        [0, 1].map(|side| {
            let events = self
                .earliest
                .iter()
                .flat_map(|(_, parting)| &parting.events[side]);
            events.map(|event| &*event.text).collect()
        })
    }

    fn to_json(&self) -> Value {
        let Self {
            tally, earliest, ..
        } = self;
        let metrics = tally.metrics.iter().map(|it| {
            let [without, with] = it.sides.map(|side| side.values.mean());
            let report = json!({
                "without": without,
                "with": with,
                "difference": it.mean(),
                "interval": it.interval(),
                "pairs": it.paired.count(),
                "outcome": it.metric().is_outcome(),
                "seeds": both(it.sides.map(|side| side.values.count())),
                "cut_short": both(it.sides.map(|side| side.cut_short)),
            });
            (it.metric().name.to_owned(), report)
        });
        let events = tally
            .events
            .iter()
            .map(|(&kind, &counts)| (kind.to_owned(), both(counts)));
        json!({
            "answer": self.answer(),
            "replaced": ([&self.replaced[..], &self.question.replaced].concat()),
            "diverged_at": earliest.as_ref().map(|(_, parting)| parting.tick),
            "diverged_seed": earliest.as_ref().map(|(seed, _)| seed),
            "events_there": both(self.events_there()),
            "seeds": tally.seeds,
            "ticks": both(tally.ticks),
            "diverged": tally.parted,
            "skipped": tally.skipped,
            "metrics": Map::from_iter(metrics),
            "events": Map::from_iter(events),
        })
    }

    fn write_question(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            question, tally, ..
        } = self;
        let settings = question.pair.describe();
        for (side, name) in SIDES.into_iter().enumerate() {
            let from = match question.from {
                from @ 1.. if side == 1 => format!(" from tick {}", grouped(from)),
                _ => String::new(),
            };
            let ticks = count(tally.ticks[side], "tick", "ticks");
            writeln!(
                f,
                "  {name:>7}: {}{from}, for up to {ticks}",
                settings[side]
            )?;
        }
        question
            .replaced
            .iter()
            .try_for_each(|it| writeln!(f, "{it}"))?;
        if question.from > 0 {
            writeln!(f, "{WHOLE_RUN}")?;
        }
        match tally.too_late {
            0 => Ok(()),
            late => writeln!(
                f,
                "On {late} of {} seeds the run was over before the change.",
                tally.seeds
            ),
        }
    }

    fn write_metrics(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let interval = if self.tally.seeds > 1 {
            "95% interval"
        } else {
            ""
        };
        let heading = |title| {
            [title, SIDES[0], SIDES[1], "difference", interval, "seeds"]
                .map(str::to_owned)
                .to_vec()
        };
        let row = |it: &Difference| {
            let [without, with] = it.sides.map(|side| side.figure());
            let interval = it.interval_in_words().unwrap_or_default();
            vec![
                it.metric().name.to_owned(),
                without,
                with,
                it.figure(),
                interval,
                it.basis() + it.shortfall().as_str(),
            ]
        };
        let (outcomes, rest) = self.tally.outcomes_and_rest();
        let mut rows = vec![heading("outcome")];
        rows.extend(outcomes.into_iter().map(row));
        if !rest.is_empty() {
            rows.extend([Vec::new(), heading("at the last tick")]);
            rows.extend(rest.into_iter().map(row));
        }
        writeln!(f, "{}", columns(&rows))?;
        writeln!(
            f,
            "A difference is with minus without, and needs a value from every run."
        )?;
        let mut sides = self.tally.metrics.iter().flat_map(|it| &it.sides);
        match sides.any(|side| side.cut_short > 0) {
            true => writeln!(f, "{CUT_SHORT}"),
            false => Ok(()),
        }
    }

    fn write_parting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Tally { seeds, parted, .. } = self.tally;
        match &self.earliest {
            None => writeln!(f, "The runs never part.")?,
            Some((_, Parting { tick, .. })) if seeds == 1 => {
                writeln!(f, "The runs part at tick {tick}.")?
            }
            Some((seed, Parting { tick, .. })) => writeln!(
                f,
                "The runs part on {parted} of {seeds} seeds, soonest at tick {tick} of seed {seed}."
            )?,
        }
        for (side, events) in SIDES.into_iter().zip(self.events_there()) {
            events
                .iter()
                .try_for_each(|event| writeln!(f, "  {side:>7}: {event}"))?;
        }
        Ok(())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.answer())?;
        for part in [
            Self::write_question,
            Self::write_metrics,
            Self::write_parting,
        ] {
            part(self, f)?;
            writeln!(f)?;
        }
        let mut rows = vec![["events", SIDES[0], SIDES[1]].map(str::to_owned).to_vec()];
        for (&kind, &[without, with]) in &self.tally.events {
            rows.push(vec![kind.to_owned(), grouped(without), grouped(with)]);
        }
        f.write_str(&columns(&rows))
    }
}

fn both([without, with]: [impl serde::Serialize; 2]) -> Value {
    json!({ "without": without, "with": with })
}
