//! Settings, stated once on a setup's fields and read back by reflection.
//!
//! Sliders, validation, `--set` and experiments all come from the same statement. The field's
//! doc comment is its help.

use std::path::PathBuf;

use bevy::reflect::{NamedField, PartialReflect, Reflect, ReflectRef, TypeInfo};

use super::{refusal::Refusal, words};

/// The unit of a setting that is a share.
pub const SHARE: &str = "(a share, so 0.01 is 1%)";

/// The attribute on a setting: `#[reflect(@Setting::new("Apex height").range(1.0, 12.0).unit("m"))]`.
#[derive(Reflect, Debug, Clone)]
#[reflect(opaque)]
pub struct Setting {
    pub label: &'static str,
    pub unit: &'static str,
    pub range: Option<(f64, f64)>,
    pub logarithmic: bool,
    pub applies: Applies,
    /// For a path: the file name extensions that it takes.
    pub extensions: &'static [&'static str],
    /// Made by a person in the demo's own editor, so it has no control and is autosaved.
    pub authored: bool,
    /// The path of a choice, and those of its options with which this setting has any effect.
    pub when: Option<(&'static str, &'static [&'static str])>,
}

/// What changing a setting does to the run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Applies {
    /// Nothing: only the view reads it.
    View,
    /// It takes effect at the present tick, as an action.
    Live,
    /// The run starts again.
    Restart,
}

impl Setting {
    /// A setting that restarts the run.
    pub const fn new(label: &'static str) -> Self {
        Self {
            label,
            unit: "",
            range: None,
            logarithmic: false,
            applies: Applies::Restart,
            extensions: &[],
            authored: false,
            when: None,
        }
    }

    /// A board, a drawing or a tree. A field with no attribute counts as this too.
    pub const fn authored() -> Self {
        Self {
            authored: true,
            ..Self::new("")
        }
    }

    /// Both ends are allowed. Every number needs one.
    pub const fn range(mut self, least: f64, most: f64) -> Self {
        self.range = Some((least, most));
        self
    }

    pub const fn unit(mut self, unit: &'static str) -> Self {
        self.unit = unit;
        self
    }

    /// A share from 0 to 1, which the window shows as a percentage.
    pub const fn share(self) -> Self {
        self.range(0.0, 1.0).unit(SHARE)
    }

    /// Gives each factor of ten the same length of slider.
    pub const fn logarithmic(mut self) -> Self {
        self.logarithmic = true;
        self
    }

    pub const fn live(mut self) -> Self {
        self.applies = Applies::Live;
        self
    }

    pub const fn view(mut self) -> Self {
        self.applies = Applies::View;
        self
    }

    /// Offers it only while the choice at `path` is one of `options`, and is itself on offer.
    pub const fn when(mut self, path: &'static str, options: &'static [&'static str]) -> Self {
        self.when = Some((path, options));
        self
    }

    /// For an `Option<PathBuf>`: the kinds of file that can be opened or dropped into it.
    pub const fn file(mut self, extensions: &'static [&'static str]) -> Self {
        self.extensions = extensions;
        self
    }
}

/// The attribute that starts a headed run of controls: `#[reflect(@Section::new("Shots"))]`.
/// On a field that is a struct, it also makes each of that struct's fields a setting.
#[derive(Reflect, Debug, Clone, Copy, Default)]
#[reflect(opaque)]
pub struct Section {
    pub title: &'static str,
    pub folded: bool,
}

impl Section {
    pub const fn new(title: &'static str) -> Self {
        Self {
            title,
            folded: false,
        }
    }

    /// For settings that matter less: it goes to the foot of the panel, closed.
    pub const fn folded(title: &'static str) -> Self {
        Self {
            title,
            folded: true,
        }
    }
}

/// One setting of a setup, with its present value.
#[derive(Debug, Clone)]
pub struct Field {
    /// As `--set` takes it.
    pub path: String,
    pub setting: Setting,
    pub help: String,
    /// The heading that it stands under.
    pub section: Section,
    pub value: Value,
}

impl Field {
    /// Whether it has a control, and any effect with the other settings as they are.
    pub fn is_on_offer(&self, fields: &[Self]) -> bool {
        let is_met = |(path, wanted): (&str, &[&str])| {
            fields.iter().any(|other| match &other.value {
                Value::Choice { chosen, options } if other.path == path => {
                    wanted.contains(&options[*chosen].name) && other.is_on_offer(fields)
                }
                _ => false,
            })
        };
        self.value != Value::Other && self.setting.when.is_none_or(is_met)
    }

    /// Its label, with its section's where it needs that to stand alone.
    pub fn name(&self) -> String {
        match self.setting.label {
            "" => self.section.title.to_owned(),
            label if self.path.contains('.') => {
                format!("{}: {}", self.section.title, label.to_lowercase())
            }
            label => label.to_owned(),
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    Number(Number),
    Switch(bool),
    Choice {
        chosen: usize,
        options: Vec<Choice>,
    },
    Text(String),
    File(Option<PathBuf>),
    /// Something that only the demo knows how to edit.
    Other,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Number {
    pub value: f64,
    pub whole: bool,
}

/// A variant of an enum setting.
#[derive(Debug, Clone, PartialEq)]
pub struct Choice {
    pub name: &'static str,
    pub help: String,
}

/// The settings of a setup, in the order of their declaration.
pub fn fields(setup: &dyn PartialReflect) -> Vec<Field> {
    let mut found = Vec::new();
    collect(setup, "", Section::default(), &mut found);
    found
}

fn collect(parent: &dyn PartialReflect, at: &str, mut section: Section, found: &mut Vec<Field>) {
    for (field, value) in named_fields(parent) {
        let path = join(at, field.name());
        let setting = field.get_attribute::<Setting>();
        if let Some(heading) = field.get_attribute::<Section>() {
            section = *heading;
            if setting.is_none() {
                collect(value, &path, section, found);
                continue;
            }
        }
        let setting = setting.cloned().unwrap_or(Setting::authored());
        found.push(Field {
            path,
            help: one_line(field.docs()),
            section,
            value: if setting.authored {
                Value::Other
            } else {
                read(value)
            },
            setting,
        });
    }
}

fn read(value: &dyn PartialReflect) -> Value {
    if let Some(number) = number(value) {
        Value::Number(number)
    } else if let Some(&on) = value.try_downcast_ref::<bool>() {
        Value::Switch(on)
    } else if let Some(text) = value.try_downcast_ref::<String>() {
        Value::Text(text.clone())
    } else if let Some(path) = value.try_downcast_ref::<Option<PathBuf>>() {
        Value::File(path.clone())
    } else if let (ReflectRef::Enum(chosen), Some(TypeInfo::Enum(variants))) =
        (value.reflect_ref(), value.get_represented_type_info())
    {
        let options = variants.iter().map(|variant| Choice {
            name: variant.name(),
            help: one_line(variant.docs()),
        });
        Value::Choice {
            chosen: chosen.variant_index(),
            options: options.collect(),
        }
    } else {
        Value::Other
    }
}

fn number(value: &dyn PartialReflect) -> Option<Number> {
    macro_rules! whole {
        ($($kind:ty),+) => { None$(.or(value.try_downcast_ref::<$kind>().map(|&n| n as f64)))+ };
    }
    if let Some(value) = whole!(u8, u16, u32, u64, usize, i32, i64) {
        return Some(Number { value, whole: true });
    }
    // By way of its shortest decimal, so that 0.1_f32 is inside a range that ends at 0.1.
    let narrow = value
        .try_downcast_ref::<f32>()
        .and_then(|n| n.to_string().parse().ok());
    let value = narrow.or(value.try_downcast_ref::<f64>().copied())?;
    Some(Number {
        value,
        whole: false,
    })
}

/// Refuses any number, however deep in lists and structs, that is out of range or not finite.
pub fn validate(setup: &dyn PartialReflect) -> Result<(), Refusal> {
    check(setup, None).map_err(|(path, reason)| Refusal::of(path, reason))
}

/// The error is the path from `value` down to the fault, and the reason.
fn check(value: &dyn PartialReflect, setting: Option<&Setting>) -> Result<(), (String, String)> {
    if let Some(Number { value, .. }) = number(value) {
        let reason = match setting.and_then(|setting| setting.range.zip(Some(setting.unit))) {
            Some(((least, most), unit)) if !(least..=most).contains(&value) => {
                let [least, most] = [least, most].map(words::figure);
                format!("{value} is outside the range {least} to {most} {unit}")
            }
            _ if !value.is_finite() => format!("{value} is not a finite number"),
            _ => return Ok(()),
        };
        return Err((String::new(), reason.trim_end().to_owned()));
    }
    let under = |name: &dyn ToString, (path, reason): (String, String)| {
        (join(&name.to_string(), &path), reason)
    };
    let items: Vec<&dyn PartialReflect> = match value.reflect_ref() {
        ReflectRef::List(list) => list.iter().collect(),
        ReflectRef::Array(array) => array.iter().collect(),
        ReflectRef::Tuple(tuple) => tuple.iter_fields().collect(),
        ReflectRef::TupleStruct(tuple) => tuple.iter_fields().collect(),
        ReflectRef::Enum(variant) => {
            return variant
                .iter_fields()
                .try_for_each(|field| check(field.value(), setting));
        }
        _ => Vec::new(),
    };
    for (index, item) in items.into_iter().enumerate() {
        check(item, setting).map_err(|fault| under(&index, fault))?;
    }
    for (field, value) in named_fields(value) {
        let setting = field.get_attribute::<Setting>().or(setting);
        check(value, setting).map_err(|fault| under(&field.name(), fault))?;
    }
    Ok(())
}

fn named_fields(value: &dyn PartialReflect) -> Vec<(&'static NamedField, &dyn PartialReflect)> {
    match (value.get_represented_type_info(), value.reflect_ref()) {
        (Some(TypeInfo::Struct(info)), ReflectRef::Struct(value)) => info
            .iter()
            .zip(value.iter_fields().map(|(_, value)| value))
            .collect(),
        _ => Vec::new(),
    }
}

pub(super) fn join(parent: &str, child: &str) -> String {
    let dot = if parent.is_empty() || child.is_empty() {
        ""
    } else {
        "."
    };
    format!("{parent}{dot}{child}")
}

fn one_line(docs: Option<&str>) -> String {
    let words: Vec<_> = docs.unwrap_or_default().split_whitespace().collect();
    words.join(" ")
}
