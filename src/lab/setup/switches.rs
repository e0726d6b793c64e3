//! A switch on each system of the tick, as a live setting that every demo has.

use itertools::Itertools;

use super::Changes;
use crate::lab::{
    refusal::Refusal,
    settings::{Field, Section, Setting, Value},
    systems::{SystemBits, SystemInfo},
};

/// The path of a system's switch is this, and its name.
const PREFIX: &str = "systems.";

/// The change that switches a system on or off.
pub fn switching(name: &str, on: bool) -> (String, String) {
    (format!("{PREFIX}{name}"), on.to_string())
}

pub fn switching_off(names: &[String]) -> Changes {
    names.iter().map(|name| switching(name, false)).collect()
}

/// Whether the setting at `path` is the switch of a system.
pub fn is_switch(path: &str) -> bool {
    path.starts_with(PREFIX)
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Switches {
    pub systems: &'static [SystemInfo],
    pub off: SystemBits,
}

impl Switches {
    pub fn fields(self) -> impl Iterator<Item = Field> {
        self.systems.iter().map(move |system| Field {
            path: switching(&system.name, true).0,
            setting: Setting::new(&system.name).live(),
            help: "Whether this system of the tick runs.".to_owned(),
            section: Section::folded("Systems"),
            value: Value::Switch(!self.off.has(system)),
        })
    }

    pub fn value(self, path: &str) -> Option<String> {
        Some((!self.off.has(self.find(path).ok()?)).to_string())
    }

    pub fn change(&mut self, path: &str, value: &str) -> Result<(), Refusal> {
        let system = self.find(path)?;
        let on: bool =
            (value.trim().parse()).map_err(|_| Refusal::of(path, "expected true or false"))?;
        self.off.set(system, !on);
        Ok(())
    }

    pub fn changes_to(self, other: Self) -> impl Iterator<Item = (String, String)> {
        let changed = (self.systems.iter()).filter(move |it| self.off.has(it) != other.off.has(it));
        changed.map(move |system| switching(&system.name, !other.off.has(system)))
    }

    fn find(self, path: &str) -> Result<&'static SystemInfo, Refusal> {
        let name = path.strip_prefix(PREFIX).unwrap_or_default();
        let found = self.systems.iter().find(|system| system.name == name);
        found.ok_or_else(|| {
            let known = match self.systems {
                [] => "this demo has none".to_owned(),
                all => format!(
                    "expected one of {}",
                    all.iter().map(|it| &it.name).format(", ")
                ),
            };
            Refusal::new(format!("there is no system named `{name}`; {known}"))
        })
    }
}
