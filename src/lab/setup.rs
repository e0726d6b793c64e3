//! Any demo's setup behind one type, and changes to it.

use std::{collections::BTreeMap, fmt, path::Path, sync::Arc};

use bevy::prelude::*;

use super::{
    demo::Demo,
    files,
    refusal::Refusal,
    ron_text::{self, Mistake},
    settings::{self, Applies, Field},
};

/// New values, as RON, by the paths of their settings.
pub type Changes = BTreeMap<String, String>;

/// A demo's setup. It never changes, so a clone shares it.
#[derive(Clone)]
pub struct Setup(Arc<dyn Erased>);

impl Setup {
    pub fn new<D: Demo>(setup: D::Setup) -> Self {
        Self(Arc::new(Typed::<D>(setup)))
    }

    /// The demo's own struct, if that is what this holds.
    pub fn get<S: Reflect>(&self) -> Option<&S> {
        self.0.reflect().downcast_ref()
    }

    /// With every setting filled in.
    pub fn to_ron(&self) -> String {
        self.0.to_ron()
    }

    /// Another setup of the same demo, not yet validated.
    pub fn parse(&self, text: &str) -> Result<Self, Mistake> {
        self.0.parse(text).map_err(|mistake| {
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
        ron_text::find(&self.to_ron(), path).ok().map(str::to_owned)
    }

    /// Ticks a second at normal speed.
    pub fn rate(&self) -> f64 {
        self.0.rate()
    }

    /// As it should be before a new seed is tried.
    pub fn reseeded(&self) -> Self {
        self.0.reseeded()
    }

    /// With the contents of a file taken in, if the demo imports files of its kind.
    pub fn imported(&self, path: &Path) -> Option<Result<Imported, Refusal>> {
        self.0.imported(path)
    }

    /// Puts a copy in the world as the demo's own resource.
    pub(super) fn install(&self, world: &mut World) {
        self.0.install(world);
    }

    /// With all the changes made, if the result is valid.
    pub fn with(&self, changes: &Changes) -> Result<Self, Refusal> {
        let changed = self.spliced(changes)?;
        changed.validate()?;
        Ok(changed)
    }

    /// With all the changes made, not yet validated.
    pub(super) fn spliced(&self, changes: &Changes) -> Result<Self, Refusal> {
        let mut setup = self.clone();
        for (path, value) in changes {
            let mut text = setup.to_ron();
            let old = ron_text::find(&text, path).map_err(Refusal::new)?;
            let blame = |mistake: Mistake| {
                let complaint = self.field(path).and_then(|field| field.complaint(value));
                Refusal::of(path, complaint.unwrap_or(mistake.message))
            };
            let value = ron_text::single_value(value).map_err(blame)?;
            text.replace_range(ron_text::span(&text, old), value);
            setup = self.0.parse(&text).map_err(blame)?;
        }
        Ok(setup)
    }

    /// Reads `PATH=VALUE` pairs as people type them: text needs no quotes, nor a choice its case.
    pub fn read_changes(&self, typed: &[(String, String)]) -> Result<Changes, Refusal> {
        let read = |(path, value): &(String, String)| {
            let attempt = |value: String| {
                let change = Changes::from([(path.clone(), value)]);
                self.spliced(&change).map(|_| change)
            };
            let spelling = self.field(path).and_then(|field| field.spelling(value));
            attempt(spelling.unwrap_or(value).to_owned())
                .or_else(|refusal| attempt(ron_text::compact(value)).map_err(|_| refusal))
        };
        let changes: Vec<_> = typed.iter().map(read).collect::<Result<_, _>>()?;
        Ok(changes.into_iter().flatten().collect())
    }

    /// The changes that turn this setup into `other`.
    pub fn changes_to(&self, other: &Self) -> Changes {
        let mut changes = Changes::new();
        compare(
            "",
            &self.to_ron(),
            &other.to_ron(),
            &self.fields(),
            &mut changes,
        );
        changes
    }

    /// The most that any of the changes does to a run.
    pub fn effect(&self, changes: &Changes) -> Applies {
        let fields = self.fields();
        let applies = |path| owner(&fields, path).map_or(Applies::Restart, |f| f.setting.applies);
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
        if fields.iter().any(|field| is_under(&field.path, &path)) {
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
    fn to_ron(&self) -> String;
    fn parse(&self, text: &str) -> Result<Setup, Mistake>;
    fn check(&self) -> Result<(), Refusal>;
    fn rate(&self) -> f64;
    fn reseeded(&self) -> Setup;
    fn imported(&self, path: &Path) -> Option<Result<Imported, Refusal>>;
    fn install(&self, world: &mut World);
}

struct Typed<D: Demo>(D::Setup);

impl<D: Demo> Erased for Typed<D> {
    fn reflect(&self) -> &dyn Reflect {
        &self.0
    }

    fn to_ron(&self) -> String {
        ron_text::pretty(&self.0, 2)
    }

    fn parse(&self, text: &str) -> Result<Setup, Mistake> {
        ron_text::parse(text).map(Setup::new::<D>)
    }

    fn check(&self) -> Result<(), Refusal> {
        D::check(&self.0)
    }

    fn rate(&self) -> f64 {
        D::rate(&self.0)
    }

    fn reseeded(&self) -> Setup {
        let mut setup = self.0.clone();
        D::reseed(&mut setup);
        Setup::new::<D>(setup)
    }

    fn imported(&self, path: &Path) -> Option<Result<Imported, Refusal>> {
        let extension = files::extension(path);
        let import = D::IMPORT.filter(|import| import.extensions.contains(&&*extension))?;
        Some(files::read_text(path, import.limit).and_then(|text| {
            let mut setup = self.0.clone();
            let remarks = (import.read)(&text, &mut setup);
            Ok(Imported {
                remarks: remarks.map_err(|refusal| refusal.within(path.display()))?,
                setup: Setup::new::<D>(setup),
            })
        }))
    }

    fn install(&self, world: &mut World) {
        world.insert_resource(self.0.clone());
    }
}
