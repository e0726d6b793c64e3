//! `glassbox [SCENE]`: the window.

use bevy::prelude::*;

use super::{
    args::{self, Opened, Overrides, SCENE_HELP},
    output::{Failure, Outcome},
};
use crate::{
    lab::{
        lesson::Shelf,
        library::{Library, Origin},
        refusal::Refusal,
        session::{Controls, Notices, Request},
        simulation,
    },
    platform::Instant,
    shell::{
        app,
        arrangement::{Arrangement, Summons},
        frame::Output,
        frame_times,
        graphics::{self, Quality},
        script_files,
    },
};

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = SCENE_HELP)]
    scene: Option<String>,
    #[command(flatten)]
    overrides: Overrides,
    /// Close after this many frames, and print their times
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    frames: Option<u32>,
    /// The window's size
    #[arg(long, value_name = "WxH", value_parser = args::pixels, default_value = "1280x720")]
    size: UVec2,
    /// How the stage is drawn [default: full on a graphics card, light on a software driver]
    #[arg(long)]
    quality: Option<Quality>,
}

pub fn run(args: Args, library: Library) -> Outcome {
    let launched = Instant::now();
    let shelf = Shelf(&library);
    let lesson = args.scene.as_ref().filter(|name| shelf.has(name));
    if lesson.is_some() && !args.overrides.is_empty() {
        return Err(
            Refusal::new("a lesson's settings are in its steps, and cannot be given here").into(),
        );
    }
    let lesson = lesson.map(|name| shelf.find(name)).transpose()?;
    let opening = args
        .scene
        .as_ref()
        .filter(|_| lesson.is_none())
        .map(|name| -> Outcome<_> {
            let origin = library.find(name)?;
            let stored = library.load(&origin)?;
            let Opened {
                scene, replaced, ..
            } = args.overrides.apply(stored.clone())?;
            // A scene that cannot start is refused here, and not in a window.
            simulation::start(&scene)?;
            let files = args.overrides.script_files(&scene.setup);
            let demo = scene.demo.id();
            let requests = match origin {
                _ if args.overrides.imports() => {
                    vec![Request::Show(stored, origin), Request::Replace(scene)]
                }
                // Overrides are for this visit, so they never reach the stored work.
                Origin::MyWork(_) if !args.overrides.is_empty() => {
                    vec![Request::Show(scene, Origin::Unsaved)]
                }
                _ => vec![Request::Show(scene, origin)],
            };
            Ok((requests, replaced, demo, files))
        });
    let opening = opening.transpose()?;
    let suitable = graphics::suitable_quality().map_err(Failure::Other)?;

    let mut app = app::build(
        library,
        Output::Window(args.size),
        args.quality.unwrap_or(suitable),
    );
    if let Some((requests, replaced, demo, files)) = opening {
        for (slot, path) in files {
            script_files::link(app.world_mut(), demo, &slot, path, &slot.script.code);
        }
        for it in replaced {
            app.world_mut()
                .resource_mut::<Notices>()
                .done(format!("--set: {it}"));
        }
        app.world_mut()
            .resource_mut::<Arrangement>()
            .started_on_scene = true;
        let mut controls = app.world_mut().resource_mut::<Controls>();
        requests
            .into_iter()
            .for_each(|request| controls.send(request));
    }
    app.world_mut().resource_mut::<Arrangement>().summons =
        lesson.map(|it| Summons::Present(it, None));
    if let Some(frames) = args.frames {
        app.add_plugins(frame_times::plugin(frames as usize, launched));
    }
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err(Failure::Other(Refusal::new(
            "the window was closed by an error or an interrupt",
        ))),
    }
}
