//! A scene: the setup, seed and actions from which a run follows.

mod carrying;
mod file;
mod format;
mod varying;

use std::path::{Path, PathBuf};

use bevy::prelude::*;

pub use self::{
    file::LARGEST,
    format::{LAST_TICK, VERSION},
    varying::Replaced,
};
use super::{
    checkpoint::Digest,
    clock::Clock,
    input::{Input, Put, Timed},
    refusal::Refusal,
    registry::{Entry, Registry},
    ron_text,
    settings::Value,
    setup::Setup,
};
use crate::platform::carried;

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
    /// With nothing to check a replay against.
    pub fn at(tick: u64) -> Self {
        Self { tick, digest: None }
    }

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
        Self::read(text, demos).map_err(|mistake| mistake.placed(text, name))
    }

    pub(super) fn read(text: &str, demos: Registry) -> Result<Self, ron_text::Mistake> {
        format::read(text, demos)
    }

    /// With every setting filled in, and the files that it carries.
    pub fn to_ron(&self) -> String {
        format::write(self)
    }

    /// Like [`to_ron`](Self::to_ron), without the settings that are at their defaults.
    pub(super) fn to_brief_ron(&self) -> String {
        format::write_briefly(self)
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

    /// Like [`afresh`](Self::afresh), for a setup that was made from this file.
    pub fn named_after(&self, file: &Path, setup: Setup) -> Self {
        Self {
            title: file.file_name().unwrap_or_default().display().to_string(),
            about: String::new(),
            ..self.afresh(setup)
        }
    }

    /// The numbers that were changed inside the run, each with its place among the actions.
    pub fn puts(&self) -> impl DoubleEndedIterator<Item = (usize, &Put)> {
        let actions = self.actions.iter().enumerate();
        actions.filter_map(|(place, action)| match &action.input {
            Input::Put(put) => Some((place, put)),
            Input::Do(_) | Input::Set(_) => None,
        })
    }

    /// The models, maps and texts that it reads.
    pub fn files(&self) -> Vec<PathBuf> {
        self.file_settings().map(|(_, file)| file).collect()
    }

    fn file_settings(&self) -> impl Iterator<Item = (String, PathBuf)> + use<> {
        let fields = self.setup.fields().into_iter();
        fields.filter_map(|field| match field.value {
            Value::File(file) => Some((field.path, file?)),
            _ => None,
        })
    }

    /// Converts the paths of the files that it does not carry.
    fn with_paths(
        mut self,
        convert: impl Fn(&Path) -> Result<PathBuf, Refusal>,
    ) -> Result<Self, Refusal> {
        let outside = self
            .file_settings()
            .filter(|(_, file)| !carried::is_carried(file));
        let paths = outside.map(|(setting, file)| Ok((setting, path_to_ron(&convert(&file)?))));
        self.setup = self
            .setup
            .spliced(&paths.collect::<Result<_, Refusal>>()?)?;
        Ok(self)
    }
}

/// A path as the value of a file setting.
pub fn path_to_ron(path: &Path) -> String {
    ron_text::compact(&path.to_string_lossy())
}
