//! `glassbox sweep`: a row of CSV for each run.

use std::{fs::File, path::PathBuf};

use itertools::Itertools;

use super::{
    args::{self, SceneArgs, Trials},
    output::{Failure, Outcome, with_progress},
};
use crate::lab::{
    experiment::sweep::{Axis, Sweep},
    library::Library,
    refusal::Refusal,
    ron_text,
};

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
    #[arg(long, value_name = "F.csv")]
    out: PathBuf,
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
    args.scene
        .check_outputs(library, &files, &[Some(&args.out)], None)?;
    // Every combination has started by now, so bad input never costs the file's old contents.
    let columns = sweep.columns()?;
    let written = with_progress("runs", |progress| {
        sweep.write_csv(
            &columns,
            args.trials.threads(),
            progress,
            File::create(&args.out)?,
        )
    });
    written.map_err(|refusal: Refusal| Failure::Other(refusal.within(args.out.display())))
}
