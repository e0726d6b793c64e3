//! Any demo's setup behind one type, and changes to it.

mod lists;
mod paths;
mod scripts;
mod switches;

use std::{collections::BTreeMap, fmt, path::Path, sync::Arc};

use bevy::prelude::*;

use self::{lists::Stretch, switches::Switches};
pub use self::{
    paths::{is_within, overlap, touches},
    scripts::Slot,
    switches::{is_switch, switching, switching_off},
};
use super::{
    demo::Demo,
    files,
    refusal::Refusal,
    ron_text::{self, Mistake},
    settings::{self, Applies, Field, Value},
    systems::{self, SystemBits, SystemInfo},
};

/// New values, as RON, by the paths of their settings.
pub type Changes = BTreeMap<String, String>;

/// A demo's setup, and which of its systems are switched off. It never changes, so a clone shares it.
#[derive(Clone)]
pub struct Setup(Arc<dyn Erased>, Switches);

impl Setup {
    pub fn new<D: Demo>(setup: D::Setup) -> Self {
        let systems = systems::of(D::INFO.bundled.id, D::SIMULATION);
        Self(
            Arc::new(Typed::<D>(setup)),
            Switches {
                systems,
                off: default(),
            },
        )
    }

    /// With the demo's own struct changed, if that is what this holds.
    pub fn edited<D: Demo>(&self, edit: impl FnOnce(&mut D::Setup)) -> Option<Self> {
        let mut own = self.get::<D::Setup>()?.clone();
        edit(&mut own);
        Some(self.holding(Box::new(Typed::<D>(own))))
    }

    fn holding(&self, own: Box<dyn Erased>) -> Self {
        Self(own.into(), self.1)
    }

    /// The systems of the demo's tick, in order.
    pub fn systems(&self) -> &'static [SystemInfo] {
        self.1.systems
    }

    /// Those that these settings have a use for.
    pub fn used_systems(&self) -> Vec<&'static SystemInfo> {
        let all = self.1.systems.iter();
        all.filter(|system| self.0.uses(&system.module)).collect()
    }

    /// Those that are switched off.
    pub fn off(&self) -> SystemBits {
        self.1.off
    }

    /// The demo's own struct, if that is what this holds.
    pub fn get<S: Reflect>(&self) -> Option<&S> {
        self.0.reflect().downcast_ref()
    }

    /// With every setting filled in.
    pub fn to_ron(&self) -> String {
        self.0.to_ron(2)
    }

    pub(super) fn on_one_line(&self) -> String {
        self.0.to_ron(0)
    }

    /// Another setup of the same demo, not yet validated.
    pub fn parse(&self, text: &str) -> Result<Self, Mistake> {
        let parsed = self.0.parse(text).map(|own| self.holding(own));
        parsed.map_err(|mistake| {
            // The parser knows only the type of a setting, and not its range.
            let explained = ron_text::enclosing(text, mistake.offset).find_map(|(path, value)| {
                let message = format!("{path}: {}", self.field(&path)?.complaint(value)?);
                let offset = ron_text::span(text, value).start;
                Some(Mistake { message, offset })
            });
            explained.unwrap_or(mistake)
        })
    }

    pub fn validate(&self) -> Result<(), Refusal> {
        settings::validate(self.0.reflect().as_partial_reflect())?;
        self.0.check()
    }

    pub fn fields(&self) -> Vec<Field> {
        let own = self.own_fields();
        own.into_iter().chain(self.1.fields()).collect()
    }

    fn own_fields(&self) -> Vec<Field> {
        settings::fields(self.0.reflect().as_partial_reflect())
    }

    fn field(&self, path: &str) -> Option<Field> {
        self.fields().into_iter().find(|field| field.path == path)
    }

    /// The settings that a person can change and see the effect of.
    pub fn offered(&self) -> Vec<Field> {
        let fields = self.fields();
        fields
            .iter()
            .filter(|field| field.is_on_offer(&fields))
            .cloned()
            .collect()
    }

    /// The value at a path, as RON.
    pub fn value(&self, path: &str) -> Option<String> {
        if is_switch(path) {
            return self.1.value(path);
        }
        let written = ron_text::find(&self.on_one_line(), path).map(str::to_owned);
        written.ok().or_else(|| match self.field(path)?.value {
            Value::Number(declared) => Some(declared.value.to_string()),
            _ => None,
        })
    }

    /// Ticks a second at normal speed.
    pub fn rate(&self) -> f64 {
        self.0.rate()
    }

    /// As it should be before a new seed is tried.
    pub fn reseeded(&self) -> Self {
        self.holding(self.0.reseeded())
    }

    /// With the contents of a file taken in, if the demo imports files of its kind.
    pub fn imported(&self, path: &Path) -> Option<Result<Imported, Refusal>> {
        let imported = self.0.imported(path)?;
        Some(imported.map(|Imported { setup, remarks }| Imported {
            setup: Self(setup.0, self.1),
            remarks,
        }))
    }

    /// Puts a copy in the world as the demo's own resource.
    pub(super) fn install(&self, world: &mut World) {
        self.0.install(world);
    }

    /// With all the changes made, if the result is valid.
    pub fn with(&self, changes: &Changes) -> Result<Self, Refusal> {
        let changed = self.changed(changes, settings::validate)?;
        changed.0.check()?;
        Ok(changed)
    }

    /// With all the changes made, not yet validated.
    pub(super) fn spliced(&self, changes: &Changes) -> Result<Self, Refusal> {
        self.changed(changes, |_| Ok(()))
    }

    /// Changes are made in the setup's text. Lists are taken out meanwhile, unless a change needs
    /// their text, so that a small change to a large work is quick.
    fn changed(
        &self,
        changes: &Changes,
        validate: fn(&dyn PartialReflect) -> Result<(), Refusal>,
    ) -> Result<Self, Refusal> {
        let fields = self.fields();
        let mut setup = self.clone();
        let slots = scripts::slots(&fields);
        let (knobs, others): (Vec<_>, _) =
            (changes.iter()).partition(|(path, _)| scripts::knob(&slots, path).is_some());
        for (path, value) in others {
            if is_switch(path) {
                setup.1.change(path, value)?;
                continue;
            }
            let stretch = Stretch::parse(path);
            let mut hollow = setup.0.duplicate();
            let mut taken = BTreeMap::new();
            for field in &fields {
                if (stretch.is_some() || !overlap(path, &field.path))
                    && let Some(list) = lists::at(hollow.reflect_mut(), &field.path)
                {
                    taken.insert(&field.path, list.drain());
                }
            }
            let mut changed = match &stretch {
                Some(stretch) => self.replace(&*hollow, &stretch.setting, &stretch.alone(value))?,
                None => self.replace(&*hollow, path, value)?,
            };
            validate(changed.reflect().as_partial_reflect())?;
            if let Some(stretch) = stretch {
                let list = lists::at(changed.reflect_mut(), &stretch.setting);
                list.zip(taken.remove(&stretch.setting))
                    .and_then(|(list, whole)| stretch.splice(list, whole))
                    .ok_or_else(|| Refusal::of(path, "there are no such items"))?;
            }
            for (path, items) in taken {
                let list = lists::at(changed.reflect_mut(), path).expect("it was a list before");
                items.into_iter().for_each(|item| list.push(item));
            }
            setup = setup.holding(changed);
        }
        if !slots.is_empty() {
            setup = setup.filled()?;
        }
        (knobs.into_iter()).try_fold(setup, |setup, (path, value)| setup.turned(path, value))
    }

    fn replace(
        &self,
        of: &dyn Erased,
        path: &str,
        value: &str,
    ) -> Result<Box<dyn Erased>, Refusal> {
        let mut text = of.to_ron(0);
        let old = ron_text::find(&text, path).map_err(Refusal::new)?;
        let blame = |mistake: Mistake| {
            let complaint = self.field(path).and_then(|field| field.complaint(value));
            Refusal::of(path, complaint.unwrap_or(mistake.message))
        };
        let value = ron_text::single_value(value).map_err(blame)?;
        text.replace_range(ron_text::span(&text, old), value);
        of.parse(&text).map_err(blame)
    }

    /// Reads `PATH=VALUE` pairs as people type them: text needs no quotes, nor a choice its case,
    /// and a script is given by its file.
    pub fn read_changes(&self, typed: &[(String, String)]) -> Result<Changes, Refusal> {
        let slots = self.slots();
        let is_knob = |(path, _): &&(String, String)| scripts::knob(&slots, path).is_some();
        let (knobs, others): (Vec<_>, Vec<_>) = typed.iter().partition(is_knob);
        let mut changes = Changes::new();
        for (path, value) in others {
            let attempt = |value: String| {
                let change = Changes::from([(path.clone(), value)]);
                self.spliced(&change).map(|_| change)
            };
            changes.extend(self.read_script(path, value).unwrap_or_else(|| {
                let spelling = self.field(path).and_then(|field| field.spelling(value));
                attempt(spelling.unwrap_or(value).to_owned())
                    .or_else(|refusal| attempt(ron_text::compact(value)).map_err(|_| refusal))
            })?);
        }
        if !knobs.is_empty() {
            changes.extend(knobs.into_iter().cloned());
            self.spliced(&changes)?;
        }
        Ok(changes)
    }

    /// The changes that turn this setup into `other`, each the whole value of a setting.
    pub fn changes_to(&self, other: &Self) -> Changes {
        let mut changes = self.1.changes_to(other.1).collect();
        let (old, new) = (self.on_one_line(), other.on_one_line());
        compare("", &old, &new, &self.fields(), &mut changes);
        self.shorten(other, &mut changes);
        changes
    }

    /// Like [`changes_to`](Self::changes_to), with only the stretch of each list that differs. It
    /// is right for this setup alone.
    pub fn patch_to(&self, other: &Self) -> Changes {
        let (mut old, mut new) = (self.0.duplicate(), other.0.duplicate());
        let stretch = |Field { path, .. }| {
            let old = lists::at(old.reflect_mut(), &path)?;
            let new = lists::at(new.reflect_mut(), &path)?;
            Some(Stretch::between(&path, old, new))
        };
        let stretches: Vec<_> = self.fields().into_iter().filter_map(stretch).collect();
        let new = other.holding(new);
        let mut changes = self.holding(old).changes_to(&new);
        for stretch in stretches {
            if changes.remove(&stretch.setting).is_some() {
                let items = new.value(&stretch.path_alone());
                changes.extend(items.map(|items| (stretch.to_string(), items)));
            }
        }
        changes
    }

    /// The most that any of the changes does to a run.
    pub fn effect(&self, changes: &Changes) -> Applies {
        let fields = self.fields();
        let applies = |path: &str| {
            let named = fields.iter().find(|field| field.path == path);
            let touched = fields.iter().filter(|field| match named {
                // A script's draft is a part of it, but only the editor reads that.
                Some(named) => named.path == field.path,
                None => overlap(&field.path, path),
            });
            touched
                .map(|field| field.setting.applies)
                .max()
                .unwrap_or(Applies::Restart)
        };
        changes
            .keys()
            .map(|path| applies(path))
            .max()
            .unwrap_or(Applies::View)
    }

    /// Those of the changes that touch what a person authored.
    pub fn authored(&self, changes: &Changes) -> Changes {
        let fields = self.fields();
        let mut changes = changes.clone();
        changes.retain(|path, _| owner(&fields, path).is_none_or(|field| field.setting.authored));
        changes
    }
}

impl fmt::Debug for Setup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.to_ron())
    }
}

/// The setting that is, or contains, the value at `path`.
fn owner<'a>(fields: &'a [Field], path: &str) -> Option<&'a Field> {
    fields
        .iter()
        .find(|field| field.path == path || is_under(path, &field.path))
}

fn is_under(path: &str, parent: &str) -> bool {
    path.strip_prefix(parent)
        .is_some_and(|rest| rest.starts_with('.'))
}

fn compare(at: &str, old: &str, new: &str, fields: &[Field], changes: &mut Changes) {
    for ((name, old), (_, new)) in ron_text::children(old)
        .into_iter()
        .zip(ron_text::children(new))
    {
        let path = ron_text::join(at, &name);
        let is_choice = |it: &Field| it.path == path && matches!(it.value, Value::Choice { .. });
        if fields.iter().any(|it| is_under(&it.path, &path)) && !fields.iter().any(is_choice) {
            compare(&path, old, new, fields, changes);
        } else if old != new {
            changes.insert(path, new.to_owned());
        }
    }
}

/// A setup with a file taken in.
pub struct Imported {
    pub setup: Setup,
    /// Sentences for the person, on what was passed over or had to be inferred.
    pub remarks: Vec<String>,
}

trait Erased: Send + Sync {
    fn reflect(&self) -> &dyn Reflect;
    fn reflect_mut(&mut self) -> &mut dyn PartialReflect;
    fn duplicate(&self) -> Box<dyn Erased>;
    fn to_ron(&self, depth: usize) -> String;
    fn parse(&self, text: &str) -> Result<Box<dyn Erased>, Mistake>;
    fn check(&self) -> Result<(), Refusal>;
    fn rate(&self) -> f64;
    fn uses(&self, module: &str) -> bool;
    fn reseeded(&self) -> Box<dyn Erased>;
    fn imported(&self, path: &Path) -> Option<Result<Imported, Refusal>>;
    fn install(&self, world: &mut World);
}

struct Typed<D: Demo>(D::Setup);

impl<D: Demo> Erased for Typed<D> {
    fn reflect(&self) -> &dyn Reflect {
        &self.0
    }

    fn reflect_mut(&mut self) -> &mut dyn PartialReflect {
        &mut self.0
    }

    fn duplicate(&self) -> Box<dyn Erased> {
        Box::new(Self(self.0.clone()))
    }

    fn to_ron(&self, depth: usize) -> String {
        ron_text::pretty(&self.0, depth)
    }

    fn parse(&self, text: &str) -> Result<Box<dyn Erased>, Mistake> {
        Ok(Box::new(Self(ron_text::parse(text)?)))
    }

    fn check(&self) -> Result<(), Refusal> {
        D::check(&self.0)
    }

    fn rate(&self) -> f64 {
        D::rate(&self.0)
    }

    fn uses(&self, module: &str) -> bool {
        D::uses(&self.0, module)
    }

    fn reseeded(&self) -> Box<dyn Erased> {
        let mut setup = self.0.clone();
        D::reseed(&mut setup);
        Box::new(Self(setup))
    }

    fn imported(&self, path: &Path) -> Option<Result<Imported, Refusal>> {
        let extension = files::extension(path);
        let import = D::IMPORT.filter(|import| import.extensions.contains(&&*extension))?;
        Some(files::read_text(path, import.limit).and_then(|text| {
            let mut setup = self.0.clone();
            let remarks = (import.read)(&text, &mut setup);
            Ok(Imported {
                remarks: remarks.map_err(|refusal| refusal.within(files::shown(path)))?,
                setup: Setup::new::<D>(setup),
            })
        }))
    }

    fn install(&self, world: &mut World) {
        world.insert_resource(self.0.clone());
    }
}
