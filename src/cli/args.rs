//! Arguments that several commands share.

use std::{
    num::NonZero,
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use bevy::math::UVec2;

use super::output::complain;
use crate::{
    lab::{
        experiment::all_cores,
        files,
        library::Library,
        refusal::Refusal,
        runner::Until,
        scene::{LAST_TICK, Replaced, Scene},
        script::Script,
        setup::{Setup, Slot, switching_off},
    },
    shell::capture::LARGEST_SIDE,
};

pub const SCENE_HELP: &str =
    "A scene file, a link, a bundled name such as tennis/lobs, or a demo's id";

#[derive(clap::Args)]
pub struct SceneArgs {
    #[arg(help = SCENE_HELP)]
    pub scene: String,
    #[command(flatten)]
    pub overrides: Overrides,
}

impl SceneArgs {
    pub fn load(&self, library: &Library) -> Result<Scene, Refusal> {
        Ok(self.open(library)?.scene)
    }

    pub fn open(&self, library: &Library) -> Result<Opened, Refusal> {
        self.overrides.apply(library.scene(&self.scene)?)
    }

    /// Refuses an output that would destroy the scene's file, its import, one of the `files` that
    /// its settings name, or another output. Only `save` may go over the scene.
    pub fn check_outputs(
        &self,
        library: &Library,
        files: &[PathBuf],
        outputs: &[Option<&Path>],
        save: Option<&Path>,
    ) -> Result<(), Refusal> {
        let mut outputs: Vec<_> = outputs.iter().flatten().copied().collect();
        let origin = library.find(&self.scene)?;
        files::check_outputs(&outputs, origin.file().map(Path::to_owned).as_slice())?;
        outputs.extend(save);
        files::check_outputs(
            &outputs,
            &[files, self.overrides.import.as_slice()].concat(),
        )
    }
}

/// A scene with its overrides.
pub struct Opened {
    pub scene: Scene,
    /// The recorded changes that gave way to `--set`. Standard error has been told of them.
    pub replaced: Vec<Replaced>,
    /// How far `run` goes unless told otherwise.
    pub until: Until,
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
    /// Switch off a system of the tick; `inspect` lists them
    #[arg(long, value_name = "SYSTEM", requires = "scene")]
    off: Vec<String>,
}

impl Overrides {
    pub fn imports(&self) -> bool {
        self.import.is_some()
    }

    pub fn is_empty(&self) -> bool {
        !self.imports() && self.seed.is_none() && self.set.is_empty() && self.off.is_empty()
    }

    /// Each of the setup's scripts that `--set` gave by its file.
    pub fn script_files(&self, setup: &Setup) -> Vec<(Slot, PathBuf)> {
        let files = self.set.iter().filter(|(_, value)| Script::is_file(value));
        let files = files.filter_map(|(path, file)| Some((setup.slot(path)?, file.into())));
        files.collect()
    }

    pub fn apply(&self, mut scene: Scene) -> Result<Opened, Refusal> {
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
            scene = scene.named_after(path, imported.setup);
        }
        let blame = |refusal: Refusal| refusal.within("--set");
        let mut changes = switching_off(&self.off);
        (scene.setup.with(&changes)).map_err(|refusal| refusal.within("--off"))?;
        changes.extend(scene.setup.read_changes(&self.set).map_err(blame)?);
        let varied = scene.clone().varied(self.seed, &changes).map_err(blame)?;
        let replaced = scene.replaced_by(changes.keys(), 0);
        replaced
            .iter()
            .for_each(|it| complain(format!("--set: {it}")));
        Ok(Opened {
            until: Until::for_run(&scene, &varied),
            scene: varied,
            replaced,
        })
    }
}

/// How many runs an experiment makes, and how long each is.
#[derive(clap::Args)]
pub struct Trials {
    /// Use each of these seeds, both ends included [default: the scene's own]
    #[arg(long, value_name = "A..B", value_parser = seeds, conflicts_with = "seed")]
    seeds: Option<RangeInclusive<u64>>,
    /// Run to this tick [default: each run's own end, or long enough to show its outcomes]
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
        let saved = scene.moment.map_or(0, |moment| moment.tick);
        self.ticks
            .map_or(Until::for_trial(scene, saved), Until::Tick)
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
