//! `glassbox run`: a scene played to its end with no window or GPU.

use std::path::PathBuf;

use serde::Serialize;

use super::{
    args::{self, SceneArgs},
    output::{Failure, Outcome, complain, print, print_json, with_progress},
};
use crate::lab::{
    files,
    library::Library,
    metrics::Readings,
    runner::{Runner, Until},
    trace,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scene: SceneArgs,
    /// Run to this tick [default: a saved scene's own, else the demo's end or stated length]
    #[arg(long, value_name = "N", value_parser = args::tick())]
    ticks: Option<u64>,
    /// Write the metrics of every tick
    #[arg(long, value_name = "F.csv")]
    trace: Option<PathBuf>,
    /// Save a scene that opens on the last tick
    #[arg(long, value_name = "F.ron")]
    save: Option<PathBuf>,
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
}

pub fn run(args: &Args, library: &Library) -> Outcome {
    let scene = args.scene.load(library)?;
    let mut runner = Runner::start(&scene)?;
    let until = Until::for_scene(&scene, args.ticks);
    let played = with_progress("ticks", |progress| {
        progress.set_total(until.limit());
        match &args.trace {
            Some(path) => {
                files::write_with(path, |out| trace::write(&mut runner, until, progress, out))
            }
            None => runner.watch(until, progress, |_| Ok(())),
        }
    });
    played.map_err(Failure::Other)?;
    runner.skipped.iter().for_each(complain);
    scene
        .moment
        .and_then(|moment| moment.mismatch(&mut runner.world))
        .into_iter()
        .for_each(complain);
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
    })
}
