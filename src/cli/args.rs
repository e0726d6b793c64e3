//! Arguments that several commands share.

use std::{num::NonZero, ops::RangeInclusive, path::PathBuf};

use bevy::math::UVec2;

use crate::{
    lab::{
        experiment::all_cores,
        library::Library,
        refusal::Refusal,
        runner::Until,
        scene::{LAST_TICK, Scene},
    },
    shell::capture::LARGEST_SIDE,
};

pub const SCENE_HELP: &str = "A scene file, a bundled name such as tennis/lobs, or a demo's id";

#[derive(clap::Args)]
pub struct SceneArgs {
    #[arg(help = SCENE_HELP)]
    scene: String,
    #[command(flatten)]
    overrides: Overrides,
}

impl SceneArgs {
    pub fn load(&self, library: &Library) -> Result<Scene, Refusal> {
        self.overrides.apply(library.scene(&self.scene)?)
    }
}

#[derive(clap::Args)]
pub struct Overrides {
    /// Use this seed
    #[arg(long, value_name = "N", requires = "scene")]
    seed: Option<u64>,
    /// Take in a file of the demo's own, such as a timetable's CSV
    #[arg(long, value_name = "FILE", requires = "scene")]
    import: Option<PathBuf>,
    /// Change a setting; VALUE is RON, and text needs no quotes
    #[arg(long, value_name = "PATH=VALUE", value_parser = assignment, requires = "scene")]
    set: Vec<(String, String)>,
}

impl Overrides {
    pub fn apply(&self, mut scene: Scene) -> Result<Scene, Refusal> {
        if let Some(path) = &self.import {
            let unknown = || {
                Refusal::new(format!(
                    "{} does not import files like {}",
                    scene.demo.id(),
                    path.display()
                ))
            };
            let imported = scene.setup.imported(path).ok_or_else(unknown)??;
            for remark in imported.remarks {
                super::output::complain(format!("{}: {remark}", path.display()));
            }
            scene = scene.afresh(imported.setup);
        }
        let changes = scene.setup.read_changes(&self.set);
        changes
            .and_then(|changes| scene.varied(self.seed, &changes))
            .map_err(|refusal| refusal.within("--set"))
    }
}

/// How many runs an experiment makes, and how long each is.
#[derive(clap::Args)]
pub struct Trials {
    /// Use each of these seeds, both ends included [default: the scene's own]
    #[arg(long, value_name = "A..B", value_parser = seeds, conflicts_with = "seed")]
    seeds: Option<RangeInclusive<u64>>,
    /// Run to this tick [default: as for `run`]
    #[arg(long, value_name = "N", value_parser = tick())]
    ticks: Option<u64>,
    /// Make this many runs at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Trials {
    pub fn seeds(&self, scene: &Scene) -> RangeInclusive<u64> {
        self.seeds.clone().unwrap_or(scene.seed..=scene.seed)
    }

    pub fn until(&self, scene: &Scene) -> Until {
        Until::for_scene(scene, self.ticks)
    }

    pub fn threads(&self) -> NonZero<usize> {
        self.threads
            .and_then(|threads| NonZero::new(threads.into()))
            .unwrap_or_else(all_cores)
    }
}

fn seeds(text: &str) -> Result<RangeInclusive<u64>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (
        first.trim().parse(),
        last.trim_start_matches('=').trim().parse(),
    ) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("expected A..B with A no more than B, such as 1..20".to_owned()),
    }
}

pub fn assignment(text: &str) -> Result<(String, String), String> {
    let (path, value) = text
        .split_once('=')
        .ok_or("expected PATH=VALUE, such as apex=5")?;
    Ok((path.trim().to_owned(), value.to_owned()))
}

pub fn tick() -> clap::builder::RangedU64ValueParser {
    clap::value_parser!(u64).range(..=LAST_TICK)
}

/// `WxH`.
pub fn size(text: &str) -> Result<UVec2, String> {
    let sides = text.split_once(['x', 'X', '×']);
    let size =
        sides.and_then(|(w, h)| Some(UVec2::new(w.trim().parse().ok()?, h.trim().parse().ok()?)));
    size.ok_or_else(|| "expected WIDTHxHEIGHT, such as 4x3".to_owned())
}

/// `WxH` for a window or a picture.
pub fn pixels(text: &str) -> Result<UVec2, String> {
    let fits = |size: &UVec2| size.min_element() >= 1 && size.max_element() <= LARGEST_SIDE;
    Some(size(text)?)
        .filter(fits)
        .ok_or(format!("each side must be from 1 to {LARGEST_SIDE}"))
}
