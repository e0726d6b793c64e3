//! `glassbox show`: a scene, checked, with every setting filled in.

use super::{
    args::SceneArgs,
    output::{Outcome, print},
};
use crate::lab::{library::Library, simulation};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scene: SceneArgs,
    /// Put its model, map or text inside, so that the one file opens anywhere
    #[arg(long)]
    carry: bool,
}

pub fn run(args: &Args, library: &Library) -> Outcome {
    let scene = args.scene.load(library)?;
    // Only starting the run reads the files that a scene names.
    if !scene.files().is_empty() {
        simulation::start(&scene)?;
    }
    let scene = if args.carry { scene.carrying()? } else { scene };
    print(scene.to_ron().trim_end())
}
