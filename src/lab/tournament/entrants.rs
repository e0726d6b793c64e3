//! Who plays, and what each is called.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::forfeit::Forfeit;
use crate::{
    lab::{
        files,
        script::{Hook, Script, compile},
    },
    platform::carried,
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    pub source: Source,
    pub player: Player,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Source {
    File(PathBuf),
    /// The command that starts it. Nothing here ever runs that.
    Program(String),
    Editor,
    BuiltIn,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Player {
    /// An option of the seat.
    Choice(String),
    /// With the mistake that keeps it from running, if it has one.
    Script(Script, Option<Forfeit>),
    /// A file that cannot be read.
    Unread(Forfeit),
    Program,
}

impl Entrant {
    /// A file always enters. If it is bad, it forfeits.
    pub fn from_file(path: &Path, hook: &'static Hook) -> Self {
        let place = format!("{}: ", files::shown(path));
        let player = match Script::read(path) {
            Ok(script) => Player::script(script, hook),
            Err(refusal) => Player::Unread(Forfeit::because(format!(
                "Its file cannot be read: {}.",
                refusal.reason.trim_start_matches(&place)
            ))),
        };
        Self {
            name: path.file_stem().unwrap_or_default().display().to_string(),
            source: Source::File(match carried::is_carried(path) {
                true => path.to_owned(),
                false => files::real_path(path),
            }),
            player,
        }
    }

    /// Its name, whatever the case and the spacing.
    pub(super) fn key(&self) -> String {
        key(&self.name)
    }

    /// Its name, for when another has the same.
    fn longer_name(&self) -> String {
        let name = &self.name;
        match &self.source {
            Source::File(path) if carried::is_carried(path) => name.clone(),
            Source::File(path) => {
                let folder = path.parent().and_then(Path::file_name).unwrap_or_default();
                format!("{}/{name}", folder.display())
            }
            Source::Program(_) => format!("{name} (program)"),
            Source::Editor => format!("{name} (yours)"),
            Source::BuiltIn => format!("{name} (built in)"),
        }
    }
}

impl Player {
    pub fn script(script: Script, hook: &'static Hook) -> Self {
        let mistake = compile::check(hook, &script.code).err();
        Self::Script(script, mistake.as_ref().map(Forfeit::from))
    }

    /// Why it forfeits every game, if it does.
    pub fn flaw(&self) -> Option<&Forfeit> {
        match self {
            Self::Script(_, flaw) => flaw.as_ref(),
            Self::Unread(flaw) => Some(flaw),
            Self::Choice(_) | Self::Program => None,
        }
    }
}

pub(super) fn key(name: &str) -> String {
    name.replace([' ', '-', '_'], "").to_lowercase()
}

/// Puts entrants in an order that does not depend on the one they came in, and gives each a name of
/// its own. A file keeps its stem unless another file has it.
pub(super) fn line_up(entrants: &mut [Entrant]) -> Vec<String> {
    entrants.sort_by_cached_key(|it| (it.key(), it.source.clone(), it.name.clone()));
    let is_file = |it: &Entrant| matches!(it.source, Source::File(_));
    let mut names: Vec<String> = Vec::new();
    for entrant in &*entrants {
        let mut namesakes = entrants.iter().filter(|it| it.name == entrant.name);
        let is_shared = match is_file(entrant) {
            true => namesakes.filter(|it| is_file(it)).count() > 1,
            false => namesakes.any(|it| it.source != entrant.source),
        };
        let name = match is_shared {
            true => entrant.longer_name(),
            false => entrant.name.clone(),
        };
        let mut numbered = (1..).map(|number| match number {
            1 => name.clone(),
            _ => format!("{name} ({number})"),
        });
        let free = numbered.find(|name| !names.iter().contains(name));
        names.extend(free);
    }
    names
}
