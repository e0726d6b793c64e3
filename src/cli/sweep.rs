//! `glassbox sweep`: a row of CSV for each run.

use std::{fs::File, io, path::PathBuf};

use itertools::Itertools;
use same_file::Handle;

use super::{
    args::{self, SceneArgs, Trials},
    chart::ChartArgs,
    output::{Failure, Outcome, columns, complain, print, with_progress},
};
use crate::lab::{
    experiment::{
        charts::Swept,
        summary::{CUT_SHORT, Summary, shortfall},
        sweep::{Axis, Sweep, Totals},
    },
    library::Library,
    refusal::Refusal,
    ron_text,
    words::{count, grouped},
};

/// How many outcomes are printed. The file has them all.
const MOST_OUTCOMES: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scene: SceneArgs,
    /// A setting and the values to try; repeat it to try every combination
    #[arg(long, value_name = "PATH=A,B,C", value_parser = axis, required = true)]
    vary: Vec<Axis>,
    #[command(flatten)]
    trials: Trials,
    /// The file to write: the seed, each varied setting and each final metric
    #[arg(long, value_name = "F.csv", required_unless_present = "chart")]
    out: Option<PathBuf>,
    #[command(flatten)]
    chart: ChartArgs,
}

/// A comma inside brackets or quotes does not end a value.
fn axis(text: &str) -> Result<Axis, String> {
    let (path, list) = args::assignment(text)?;
    let as_ron = format!("[{list}]");
    let mut values: Vec<_> = ron_text::children(&as_ron)
        .into_iter()
        .map(|(_, value)| value.to_owned())
        .collect();
    if values.is_empty() {
        values = list
            .split(',')
            .map(|value| value.trim().to_owned())
            .collect();
    }
    Ok(Axis { path, values })
}

pub fn run(args: &Args, library: &Library) -> Outcome {
    let scene = args.scene.load(library)?;
    let sweep = Sweep::new(
        &scene,
        args.vary.clone(),
        args.trials.seeds(&scene),
        args.trials.until(&scene),
    )?;
    let cases = (0..sweep.cases()).map(|case| sweep.scene(case, 0).files());
    let files: Vec<_> = cases.flatten().chain(scene.files()).unique().collect();
    args.scene.check_outputs(
        library,
        &files,
        &[&args.out, &args.chart.chart].map(Option::as_deref),
        None,
    )?;
    args.chart.check(&sweep.scene(0, scene.seed))?;
    // Every combination has started by now, so bad input never costs the file's old contents.
    let names = sweep.columns()?;
    let mut rows = Vec::new();
    let keep = |row| rows.extend(args.chart.chart.is_some().then_some(row));
    let written = with_progress("runs", |progress| {
        let (threads, file) = (
            args.trials.threads(),
            args.out.as_ref().map(File::create).transpose()?,
        );
        let totals = match &file {
            Some(file) => sweep.write_csv(&names, threads, progress, file, keep),
            None => sweep.write_csv(&names, threads, progress, io::sink(), keep),
        };
        Ok((totals?, file.and_then(|file| Handle::from_file(file).ok())))
    });
    let blame = |refusal: Refusal| {
        args.out
            .iter()
            .fold(refusal, |it, path| it.within(path.display()))
    };
    let (totals, out) = written.map_err(|refusal| Failure::Other(blame(refusal)))?;
    let report = report(&sweep, &totals);
    let metric = args
        .chart
        .chosen(totals.cases[0].iter().map(|it| &it.metric));
    let metric = metric.or(totals.outcomes().next()).unwrap_or(0);
    args.chart
        .save(|| Swept { rows, totals }.chart(&sweep, metric))?;
    // Whoever reads the rows from standard output wants nothing else there.
    if out.is_some() && out == Handle::stdout().ok() {
        complain(format!("the rows are written\n{report}"));
        return Ok(());
    }
    print(report)
}

/// Each combination's chief outcomes, and all that the file's numbers do not say for themselves.
fn report(sweep: &Sweep, totals: &Totals) -> String {
    let shown: Vec<_> = totals.outcomes().take(MOST_OUTCOMES).collect();
    let paths = sweep.axes.iter().map(|axis| axis.path.clone());
    let names = shown
        .iter()
        .flat_map(|&place| [totals.cases[0][place].metric.name, "seeds"]);
    let mut rows = vec![paths.chain(names.map(str::to_owned)).collect_vec()];
    for (case, summaries) in totals.cases.iter().enumerate() {
        let figures = shown.iter().flat_map(|&place| {
            [
                summaries[place].figure(),
                summaries[place].basis() + shortfall(summaries[place].cut_short).as_str(),
            ]
        });
        rows.push(
            sweep
                .values(case)
                .map(|value| format!("{value:.40}"))
                .chain(figures)
                .collect(),
        );
    }
    let mut lines = vec![
        columns(&rows),
        format!(
            "The runs last for up to {}.",
            count(totals.ticks, "tick", "ticks")
        ),
    ];
    lines.extend(sweep.replaced.iter().map(ToString::to_string));
    if totals.cases.iter().flatten().any(|it| it.cut_short > 0) {
        lines.push(CUT_SHORT.to_owned());
    }
    for (place, Summary { metric, .. }) in totals.cases[0].iter().enumerate() {
        let summaries = || totals.cases.iter().map(|case| case[place]);
        let runs: u64 = summaries().map(|it| it.seeds).sum();
        let values: u64 = summaries().map(|it| it.values.count()).sum();
        if (1..runs).contains(&values) {
            lines.push(format!(
                "{} has a value in only {} of {} runs, so a mean of it would mislead.",
                metric.name,
                grouped(values),
                grouped(runs)
            ));
        }
    }
    if totals.skipped > 0 {
        let actions = count(
            totals.skipped,
            "recorded action was",
            "recorded actions were",
        );
        lines.push(format!("{actions} skipped, as no longer legal."));
    }
    lines.join("\n")
}
