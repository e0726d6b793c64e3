//! `glassbox render`: the stage as a PNG or a GIF, with no display.

use std::path::PathBuf;

use bevy::{math::UVec2, tasks::block_on};

use super::{
    args::{self, SceneArgs},
    output::{Failure, Outcome, with_progress},
};
use crate::{
    lab::{files, library::Library, refusal::Refusal, simulation},
    shell::{
        app,
        capture::{Framing, Studio},
        film,
        graphics::{self, Quality},
    },
};

/// How far into a run a still is taken unless the person says otherwise, in seconds.
const USUAL_MOMENT: f64 = 2.0;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scene: SceneArgs,
    /// The file to write, ending in .png or .gif
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The tick of a PNG, or the last of a GIF [default: a saved scene's own, else 2 s in, or 6 s of GIF]
    #[arg(long, value_name = "N", value_parser = args::tick())]
    ticks: Option<u64>,
    /// The first tick of a GIF
    #[arg(long, value_name = "N", value_parser = args::tick(), default_value_t = 0)]
    from: u64,
    /// In pixels [default: 1280x720 for a PNG, 640x400 for a GIF]
    #[arg(long, value_name = "WxH", value_parser = args::pixels)]
    size: Option<UVec2>,
    /// How the stage is drawn [default: full for a PNG, as the window would for a GIF]
    #[arg(long)]
    quality: Option<Quality>,
    /// Leave the legend out
    #[arg(long)]
    no_legend: bool,
    /// Use the light theme, in a demo whose stage follows it
    #[arg(long)]
    light: bool,
}

pub fn run(args: &Args, library: &Library) -> Outcome {
    let is_film = match &*files::extension(&args.out) {
        "png" => false,
        "gif" => true,
        _ => return Err(Refusal::new("--out must end in .png or .gif").into()),
    };
    let scene = args.scene.load(library)?;
    args.scene
        .check_outputs(library, &scene.files(), &[Some(&args.out)], None)?;
    // A scene that cannot start is bad input, and is refused before a renderer is made for it.
    simulation::start(&scene)?;
    let rate = if scene.demo.has_clock() {
        scene.setup.rate()
    } else {
        0.0
    };
    let usual = match is_film {
        true => args.from + (film::USUAL_SECONDS * rate).ceil() as u64,
        false => (USUAL_MOMENT * rate).ceil() as u64,
    };
    let last = args
        .ticks
        .or(scene.moment.map(|moment| moment.tick))
        .unwrap_or(usual);
    if is_film {
        film::frames(&(args.from..=last), scene.setup.rate())?;
    }

    let suitable = graphics::suitable_quality().map_err(Failure::Other)?;
    let framing = Framing {
        size: args.size.unwrap_or(if is_film {
            UVec2::new(640, 400)
        } else {
            UVec2::new(1280, 720)
        }),
        quality: args
            .quality
            .unwrap_or(if is_film { suitable } else { Quality::Full }),
        steering: Default::default(),
        legend: !args.no_legend,
        is_light: args.light,
        is_presented: false,
        is_asking: false,
    };
    let app = app::for_pictures(scene.demo, framing.quality);
    let written = with_progress("frames", |progress| {
        block_on(async {
            let first = if is_film { args.from } else { last };
            let mut studio = Studio::open(app, &scene, first, framing, progress).await?;
            match is_film {
                true => {
                    film::save(
                        &mut studio,
                        first..=last,
                        scene.setup.rate(),
                        progress,
                        &args.out,
                    )
                    .await
                }
                false => studio.save_png(&args.out).await,
            }
        })
    });
    written.map_err(Failure::Other)
}
