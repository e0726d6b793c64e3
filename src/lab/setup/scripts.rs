//! The settings that are scripts, and those that scripts declare.

use std::path::Path;

use bevy::reflect::ReflectPath;
use itertools::Itertools;

use super::{Changes, Setup};
use crate::lab::{
    files,
    refusal::Refusal,
    ron_text::{self, compact, join},
    script::{Hook, Script, compile},
    settings::{BY_SCRIPT, Field, Value},
};

/// A place in a setup for a script.
#[derive(Debug, Clone, PartialEq)]
pub struct Slot {
    /// Of the script's own setting.
    pub path: String,
    /// The path of the choice that switches it on.
    pub seat: &'static str,
    /// That of the choice, with its section's where it needs that.
    pub label: String,
    pub hook: &'static Hook,
    pub script: Script,
    pub is_on: bool,
    /// The choice has a control, with the other settings as they are.
    pub is_offered: bool,
}

impl Slot {
    /// The one to show: that of the `wanted` seat if it is on offer, and else one that is on.
    pub fn best(slots: &[Self], wanted: &str) -> Option<Self> {
        let rank = |slot: &&Self| (!slot.is_offered, slot.seat != wanted, !slot.is_on);
        slots.iter().min_by_key(rank).cloned()
    }

    /// The changes that put a script here and switch it on.
    pub fn taking(&self, script: &Script) -> Changes {
        let choice = (self.seat.to_owned(), BY_SCRIPT.to_owned());
        [choice, (self.path.clone(), compact(script))].into()
    }

    /// From a file's name or an example's, as a person types it.
    fn find(&self, typed: &str) -> Option<Result<Script, Refusal>> {
        let typed = typed.trim().trim_matches('"');
        if !Script::is_file(typed) {
            return Some(Ok(self.hook.example(typed)?.into()));
        }
        Some(Script::read(Path::new(typed)).and_then(|script| {
            compile::check(self.hook, &script.code).map_err(|fault| {
                let place = format!("{}:{}", files::shown(Path::new(typed)), fault.line);
                Refusal::new(fault.message).within(place)
            })?;
            Ok(script)
        }))
    }
}

pub(super) fn slots(fields: &[Field]) -> Vec<Slot> {
    let slot = |field: &Field| {
        let (Value::Script(script), (seat, _)) = (&field.value, field.setting.when?) else {
            return None;
        };
        let choice = fields.iter().find(|choice| choice.path == seat)?;
        Some(Slot {
            path: field.path.clone(),
            seat,
            label: choice.name(),
            hook: field.setting.hook?,
            script: script.clone(),
            is_on: field.is_on_offer(fields),
            is_offered: choice.is_on_offer(fields),
        })
    };
    fields.iter().filter_map(slot).collect()
}

/// For a path such as `first.DEPTH`: the slot, and the name that its script would declare.
pub(super) fn knob<'a>(slots: &'a [Slot], path: &'a str) -> Option<(&'a Slot, &'a str)> {
    let (seat, name) = path.rsplit_once('.')?;
    Some((slots.iter().find(|slot| slot.seat == seat)?, name))
}

impl Setup {
    pub fn slots(&self) -> Vec<Slot> {
        slots(&self.own_fields())
    }

    /// The changes that switch a slot's script on, with any other choice that its own depends on.
    pub fn switching_on(&self, slot: &Slot) -> Changes {
        let fields = self.own_fields();
        let mut changes = Changes::from([(slot.seat.to_owned(), BY_SCRIPT.to_owned())]);
        let named = |path: &str| fields.iter().find(|field| field.path == path);
        let mut field = named(slot.seat);
        while let Some((path, options)) = field
            .filter(|it| !it.is_on_offer(&fields))
            .and_then(|it| it.setting.when)
        {
            field = named(path);
            let is_met = |it: &Field| matches!(&it.value, Value::Choice { chosen, options: all } if options.contains(&all[*chosen].name));
            if !field.is_some_and(is_met) {
                changes.insert(path.to_owned(), options[0].to_owned());
            }
        }
        changes
    }

    /// The slot whose script, or whose choice, is at `path`.
    pub fn slot(&self, path: &str) -> Option<Slot> {
        let mut slots = self.slots().into_iter();
        slots.find(|slot| slot.seat == path || slot.path == path)
    }

    /// The changes that `PATH=VALUE` stands for, if it gives a script by its file or its name.
    pub(super) fn read_script(&self, path: &str, typed: &str) -> Option<Result<Changes, Refusal>> {
        let slot = self.slot(path)?;
        let changes = |script| {
            self.switching_on(&slot)
                .into_iter()
                .chain(slot.taking(&script))
        };
        Some(slot.find(typed)?.map(|script| changes(script).collect()))
    }

    /// The changes for one setting, from a stranger's text: a script is named only as an example.
    pub(in crate::lab) fn read_plain_changes(
        &self,
        path: &str,
        typed: &str,
    ) -> Result<Changes, Refusal> {
        if Script::is_file(typed.trim().trim_matches('"')) {
            return Err(Refusal::of(
                path,
                "a script cannot be read from a file here",
            ));
        }
        self.read_changes(&[(path.to_owned(), typed.to_owned())])
    }

    fn with_script(&self, path: &str, script: Script) -> Self {
        let mut own = self.0.duplicate();
        *(path.element_mut(own.reflect_mut())).expect("a slot holds a script") = script;
        self.holding(own)
    }

    /// With an example in each script that is switched on and has no code.
    pub(in crate::lab) fn filled(&self) -> Result<Self, Refusal> {
        let empty = |slot: &Slot| slot.is_on && slot.script.code.is_empty();
        let mut slots = self.slots().into_iter().filter(empty);
        slots.try_fold(
            self.clone(),
            |setup,
             Slot {
                 path, hook, script, ..
             }| {
                let example = match &*script.name {
                    "" => hook.examples.first(),
                    name => hook.example(name),
                };
                let example = example.ok_or_else(|| {
                    let names = hook.examples.iter().map(|it| it.name).format(", ");
                    Refusal::of(
                        &path,
                        format!("it has no code, and names no example ({names})"),
                    )
                })?;
                let draft = script.draft;
                Ok(setup.with_script(
                    &path,
                    Script {
                        draft,
                        ..example.into()
                    },
                ))
            },
        )
    }

    /// With a new value for a setting that a script declares.
    pub(super) fn turned(&self, path: &str, value: &str) -> Result<Self, Refusal> {
        let slots = self.slots();
        let (slot, name) = knob(&slots, path).expect("the path is a script's");
        let value = ron_text::parse(value).unwrap_or(f64::NAN);
        let turned = slot.script.turned(name, value);
        Ok(self.with_script(&slot.path, turned.map_err(|why| Refusal::of(path, why))?))
    }

    /// Where a script's code differs from `other`'s only in the numbers that it declares, puts
    /// those in `changes` in place of the whole text.
    pub(super) fn shorten(&self, other: &Self, changes: &mut Changes) {
        if !changes.keys().any(|path| path.ends_with(".code")) {
            return;
        }
        for (old, new) in self.slots().into_iter().zip(other.slots()) {
            let before = old.script.knobs();
            let mut knobs = new.script.knobs();
            knobs.retain(|knob| {
                before
                    .iter()
                    .any(|it| it.name == knob.name && it.value != knob.value)
            });
            let turned =
                (knobs.iter()).try_fold(old.script, |it, knob| it.turned(&knob.name, knob.value));
            if turned.is_ok_and(|turned| turned.code == new.script.code) {
                changes.remove(&join(&new.path, "code"));
                changes.extend(
                    knobs
                        .iter()
                        .map(|it| (join(new.seat, &it.name), it.value.to_string())),
                );
            }
        }
    }
}
