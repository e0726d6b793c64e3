//! `glassbox run`: a scene played to its end with no window or GPU.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{
    args::{self, Opened, SceneArgs},
    chart::ChartArgs,
    output::{Failure, Outcome, complain, print, print_json, with_progress},
};
use crate::lab::{
    chart::Chart,
    demo::Export,
    files,
    history::{SERIES_BUDGET, Series},
    library::Library,
    metrics::Readings,
    refusal::Refusal,
    registry::Entry,
    runner::{Runner, Until},
    scene::Replaced,
    script::Scripts,
    simulation, trace,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scene: SceneArgs,
    /// Run to this tick [default: a saved scene's own, else the end or length that its settings give]
    #[arg(long, value_name = "N", value_parser = args::tick())]
    ticks: Option<u64>,
    /// Write the metrics of every tick
    #[arg(long, value_name = "F.csv")]
    trace: Option<PathBuf>,
    /// Save a scene that opens on the last tick
    #[arg(long, value_name = "F.ron")]
    save: Option<PathBuf>,
    /// Write a file of the demo's own, such as the SVG of a shape
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
    #[command(flatten)]
    chart: ChartArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    demo: &'static str,
    seed: u64,
    tick: u64,
    digest: String,
    metrics: Readings,
    summary: String,
    replaced: Vec<Replaced>,
    /// Why each script that has stopped did so.
    faults: Vec<String>,
}

pub fn run(args: &Args, library: &Library) -> Outcome {
    let Opened {
        scene,
        replaced,
        until,
    } = args.scene.open(library)?;
    let others = [&args.trace, &args.export, &args.chart.chart].map(Option::as_deref);
    args.scene
        .check_outputs(library, &scene.files(), &others, args.save.as_deref())?;
    let export = args
        .export
        .as_deref()
        .map(|path| find_export(scene.demo, path))
        .transpose()?;
    args.chart.check(&scene)?;
    let mut runner = Runner::start(&scene)?;
    let mut series = args
        .chart
        .chart
        .as_ref()
        .map(|_| Series::new(SERIES_BUDGET));
    let mut record = |run: &mut Runner| {
        series
            .iter_mut()
            .for_each(|series| series.record(run.tick(), run.readings()))
    };
    let until = args.ticks.map_or(until, Until::Tick);
    let played = with_progress("ticks", |progress| {
        progress.set_total(until.limit(&scene, &scene.setup).unwrap_or(0));
        match &args.trace {
            Some(path) => files::write_with(path, |out| {
                trace::write(&mut runner, until, progress, out, record)
            }),
            None => runner.watch(until, progress, |run| {
                record(run);
                Ok(())
            }),
        }
    });
    played.map_err(Failure::Other)?;
    runner.skipped.iter().for_each(complain);
    let scripts = runner.world.resource::<Scripts>();
    let seats = scripts.seats().iter();
    let faults: Vec<_> = seats.filter_map(|it| scripts.complaint(it.path)).collect();
    faults.iter().for_each(complain);
    scene
        .moment
        .and_then(|moment| moment.mismatch(&mut runner.world))
        .into_iter()
        .for_each(complain);
    if let Some(now) = (scene.demo.time_of_day)(jiff::Zoned::now()) {
        simulation::apply(&mut runner.world, &now).map_err(Failure::Other)?;
    }
    if let Some((path, export)) = args.export.as_ref().zip(export) {
        let write = |progress: &_| {
            files::write_with(path, |out| (export.write)(&runner.world, out, progress))
        };
        with_progress("parts", write).map_err(Failure::Other)?;
    }
    if let Some(series) = series {
        let metrics: Vec<_> = runner
            .readings()
            .0
            .iter()
            .map(|&(metric, _)| metric)
            .collect();
        let chief =
            || (0..metrics.len()).min_by_key(|&it| (!metrics[it].featured, metrics[it].role));
        let title = metrics[args
            .chart
            .chosen(metrics.iter())
            .or_else(chief)
            .unwrap_or(0)]
        .plot;
        let chart = Chart::of_plot(
            title,
            &metrics,
            &series,
            0..=runner.tick(),
            scene.setup.rate(),
        );
        args.chart.save(|| chart.unwrap_or_default())?;
    }
    if let Some(path) = &args.save {
        runner.saved().save(path).map_err(Failure::Other)?;
    }

    if !args.json {
        return print(runner.summary());
    }
    print_json(&Report {
        demo: scene.demo.id(),
        seed: scene.seed,
        tick: runner.tick(),
        digest: runner.digest().to_string(),
        metrics: runner.readings().clone(),
        summary: runner.summary(),
        replaced,
        faults,
    })
}

fn find_export(demo: &Entry, path: &Path) -> Result<Export, Refusal> {
    let found = demo
        .exports
        .iter()
        .find(|export| export.extension == files::extension(path));
    found.copied().ok_or_else(|| {
        let kinds = demo
            .exports
            .iter()
            .map(|export| format!(".{}", export.extension));
        let kinds = kinds
            .reduce(|a, b| format!("{a} and {b}"))
            .unwrap_or("no".to_owned());
        Refusal::new(format!(
            "--export: {} exports {kinds} files of its own",
            demo.id()
        ))
    })
}
