//! `glassbox show`: a scene, checked, with every setting filled in.

use super::{
    args::SceneArgs,
    output::{Outcome, print},
};
use crate::lab::{library::Library, settings::Value, simulation};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scene: SceneArgs,
}

pub fn run(args: &Args, library: &Library) -> Outcome {
    let scene = args.scene.load(library)?;
    // Only starting the run reads the files that a scene names.
    if scene
        .setup
        .fields()
        .iter()
        .any(|field| matches!(field.value, Value::File(Some(_))))
    {
        simulation::start(&scene)?;
    }
    print(scene.to_ron().trim_end())
}
