//! `glassbox list`: the demos and their scenes.

use serde::Serialize;

use super::output::{Outcome, print, print_json};
use crate::lab::{lesson::Shelf, library::Library};

#[derive(clap::Args)]
pub struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Listed {
    id: &'static str,
    title: &'static str,
    scenes: Vec<&'static str>,
}

pub fn run(args: &Args, library: &Library) -> Outcome {
    let listed = library.demos.0.iter().map(|demo| Listed {
        id: demo.id(),
        title: demo.info.title,
        scenes: demo
            .info
            .bundled
            .scenes
            .iter()
            .map(|&(name, _)| name)
            .collect(),
    });
    if args.json {
        return print_json(&listed.collect::<Vec<_>>());
    }
    let names = listed.clone().flat_map(|listed| listed.scenes);
    let width = names.map(str::len).max().unwrap_or(0);
    for (demo, Listed { id, title, scenes }) in library.demos.0.iter().zip(listed) {
        print(format!("{id:<width$}    {title}: {}", demo.info.line))?;
        for (name, scene) in scenes.iter().zip(library.bundled(demo)) {
            print(format!("  {name:<width$}  {}", scene.title))?;
        }
    }
    print("Lessons")?;
    for (name, lesson) in Shelf(library).bundled() {
        print(format!(
            "  {name:<width$}  {} · {}",
            lesson.title,
            lesson.particulars()
        ))?;
    }
    Ok(())
}
