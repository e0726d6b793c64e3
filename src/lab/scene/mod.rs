//! A scene: the setup, seed and actions from which a run follows.

mod format;
mod varying;

use std::path::{self, Path};

use bevy::prelude::*;

pub use self::{
    format::{LAST_TICK, VERSION},
    varying::{Replaced, overlap, touches},
};
use super::{
    checkpoint::Digest,
    demo::{Entry, Registry},
    files,
    refusal::Refusal,
    ron_text,
    script::Timed,
    settings::Value,
    setup::Setup,
    simulation::Clock,
};

const LARGEST_FILE: files::Megabytes = files::Megabytes(256);

#[derive(Debug, Clone)]
pub struct Scene {
    pub demo: &'static Entry,
    pub title: String,
    pub about: String,
    pub seed: u64,
    /// As it is at tick 0.
    pub setup: Setup,
    pub actions: Vec<Timed>,
    /// Where a saved run had got to.
    pub moment: Option<Moment>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Moment {
    pub tick: u64,
    /// What a replay should arrive at.
    pub digest: Option<Digest>,
}

impl Moment {
    pub fn of(world: &mut World) -> Self {
        Self {
            tick: world.resource::<Clock>().tick(),
            digest: Some(Digest::of(world)),
        }
    }

    /// What to tell the person, if `world` is at this tick but is not as it was saved.
    pub fn mismatch(self, world: &mut World) -> Option<String> {
        let saved = self
            .digest
            .filter(|_| world.resource::<Clock>().tick() == self.tick)?;
        (saved != Digest::of(world)).then(|| {
            format!(
                "The setup is whole, but replaying it to tick {} gives a different run from the \
                 one saved. It may have been edited, or saved by another release.",
                self.tick
            )
        })
    }
}

impl Scene {
    /// The demo with every setting at its default.
    pub fn new(demo: &'static Entry) -> Self {
        Self {
            demo,
            title: String::new(),
            about: String::new(),
            seed: 0,
            setup: (demo.default_setup)(),
            actions: Vec::new(),
            moment: None,
        }
    }

    /// Reads a scene's text. Errors start with `name`, the line and the column.
    pub fn parse(text: &str, name: &str, demos: Registry) -> Result<Self, Refusal> {
        format::read(text, demos).map_err(|mistake| {
            let (line, column) = ron_text::position(text, mistake.offset);
            Refusal::from(mistake).within(format!("{name}:{line}:{column}"))
        })
    }

    pub fn load(path: &Path, demos: Registry) -> Result<Self, Refusal> {
        let text = files::read_text(path, LARGEST_FILE)?;
        let scene = Self::parse(&text, &path.display().to_string(), demos)?;
        let file = path::absolute(path)?;
        scene.with_paths(|path| file.with_file_name(path))
    }

    /// With every setting filled in.
    pub fn to_ron(&self) -> String {
        format::write(self)
    }

    /// Files in or under the scene's folder are named relative to it, so that it can be moved.
    pub fn save(&self, path: &Path) -> Result<(), Refusal> {
        let file = path::absolute(path)?;
        let folder = file.parent().unwrap_or(&file);
        let scene = self.clone();
        let scene = scene.with_paths(|path| path.strip_prefix(folder).unwrap_or(path).into())?;
        files::write(path, scene.to_ron().as_bytes())
    }

    /// The same scene from tick 0, with nothing yet done.
    pub fn afresh(&self, setup: Setup) -> Self {
        Self {
            demo: self.demo,
            title: self.title.clone(),
            about: self.about.clone(),
            seed: self.seed,
            setup,
            actions: Vec::new(),
            moment: None,
        }
    }

    fn with_paths(mut self, convert: impl Fn(&Path) -> path::PathBuf) -> Result<Self, Refusal> {
        let paths = self
            .setup
            .fields()
            .into_iter()
            .filter_map(|field| match field.value {
                Value::File(Some(path)) => Some((field.path, path_to_ron(&convert(&path)))),
                _ => None,
            });
        self.setup = self.setup.spliced(&paths.collect())?;
        Ok(self)
    }
}

/// A path as the value of a file setting.
pub fn path_to_ron(path: &Path) -> String {
    ron_text::compact(&path.to_string_lossy())
}
