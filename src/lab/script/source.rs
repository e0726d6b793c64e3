//! A script as a setting holds it.

use std::{path::Path, sync::Arc};

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::{
    hook::Example,
    knobs::{self, Knob},
};
use crate::lab::{
    files::{self, Megabytes},
    refusal::Refusal,
    words::grouped,
};

/// Of a script's file.
pub const EXTENSION: &str = "rhai";
/// The most bytes in a script.
pub const LONGEST: usize = 50_000;

/// The field of a setup that holds a script. See `Setting::script`.
#[derive(Reflect, Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[reflect(opaque)]
#[serde(default, deny_unknown_fields)]
pub struct Script {
    /// What sentences and tables call it. While there is no code, the name of an example.
    pub name: String,
    /// The text that runs.
    pub code: Arc<str>,
    /// What the editor holds, while that has a mistake and so cannot run.
    pub draft: Option<String>,
}

impl Script {
    /// Named after the file. Its text may have mistakes.
    pub fn read(path: &Path) -> Result<Self, Refusal> {
        let text = files::read_text(path, Megabytes(1))?;
        let code = text.replace("\r\n", "\n").replace('\r', "\n");
        let script = Self {
            name: path.file_stem().unwrap_or_default().display().to_string(),
            // No code at all would stand for the starter.
            code: if code.is_empty() { "\n" } else { &code }.into(),
            draft: None,
        };
        let checked = script.check_length().map_err(Refusal::new);
        checked.map_err(|refusal| refusal.within(files::shown(path)))?;
        Ok(script)
    }

    /// Whether a word that a person typed names a script's file.
    pub fn is_file(path: impl AsRef<Path>) -> bool {
        files::extension(path.as_ref()) == EXTENSION
    }

    pub(in crate::lab) fn check_length(&self) -> Result<(), String> {
        match self.code.len() <= LONGEST {
            true => Ok(()),
            false => Err(format!(
                "a script may have at most {} bytes",
                grouped(LONGEST as u64)
            )),
        }
    }

    /// What the editor holds.
    pub fn text(&self) -> &str {
        self.draft.as_deref().unwrap_or(&self.code)
    }

    /// The numbers that it declares as settings.
    #[doc(hidden)]
    pub fn knobs(&self) -> Vec<Knob> {
        knobs::find(&self.code)
    }

    /// With another value in the line that declares a setting.
    pub(in crate::lab) fn turned(&self, name: &str, value: f64) -> Result<Self, String> {
        Ok(Self {
            code: knobs::turn(&self.code, name, value)?.into(),
            ..self.clone()
        })
    }
}

impl From<&Example> for Script {
    fn from(example: &Example) -> Self {
        Self {
            name: example.name.to_owned(),
            code: example.code.into(),
            draft: None,
        }
    }
}
