//! The settings of one setup, found by reflection, with their present values.

use std::path::PathBuf;

use bevy::reflect::{NamedField, PartialReflect, ReflectRef, TypeInfo};
use itertools::Itertools;

use super::{Applies, SHARE, Section, Setting};
use crate::lab::{
    interned::{Constant, Interned},
    ron_text::join,
    script::Script,
    words::{amount, spaced},
};

/// One setting of a setup, with its present value.
#[derive(Debug, Clone)]
pub struct Field {
    /// As `--set` takes it.
    pub path: String,
    /// What the setup states about it.
    pub setting: Setting,
    /// The field's doc comment.
    pub help: String,
    /// The heading that it stands under.
    pub section: Section,
    /// What it is set to.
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
        let replaces_it = |other: &Self| {
            matches!(other.value, Value::File(Some(_))) && self.setting.unless == Some(&other.path)
        };
        self.value != Value::Other
            && self.setting.when.is_none_or(is_met)
            && !fields.iter().any(replaces_it)
    }

    /// What to say when `typed` cannot be its value.
    pub fn complaint(&self, typed: &str) -> Option<String> {
        let expected = match &self.value {
            Value::Number(Number { whole, .. }) => {
                let kind = if *whole { "a whole number" } else { "a number" };
                format!("{kind} from {}", self.setting.limits()?)
            }
            Value::Switch(_) => "true or false".to_owned(),
            Value::Choice { options, .. } => {
                let names = options.iter().map(|option| format!("`{}`", option.name));
                format!("one of {}", names.format(", "))
            }
            Value::Text(_) | Value::File(_) | Value::Script(_) | Value::Other => return None,
        };
        Some(format!(
            "expected {expected}, but found `{:.40}`",
            typed.trim()
        ))
    }

    /// The RON for a switch or a choice that was typed in any case, with or without spaces.
    pub fn spelling(&self, typed: &str) -> Option<&'static str> {
        let names = match &self.value {
            Value::Switch(_) => vec!["true", "false"],
            Value::Choice { options, .. } => options.iter().map(|option| option.name).collect(),
            _ => return None,
        };
        let typed = typed.replace([' ', '-', '_'], "");
        names
            .into_iter()
            .find(|name| name.eq_ignore_ascii_case(&typed))
    }

    /// Its value in a few words: "2.4 m", "on", "Drop shots".
    pub fn reading(&self) -> String {
        match &self.value {
            Value::Number(number) => match self.setting.unit {
                SHARE => amount(number.value * 100.0, "%"),
                unit => amount(number.value, unit),
            },
            Value::Switch(on) => if *on { "on" } else { "off" }.to_owned(),
            Value::Choice { chosen, options } => spaced(options[*chosen].name),
            Value::Text(text) => format!("“{text:.24}”"),
            Value::File(Some(path)) => path.file_name().unwrap_or_default().display().to_string(),
            Value::Script(script) => script.name.clone(),
            Value::File(None) | Value::Other => "none".to_owned(),
        }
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

/// A setting's value, by the kind of control that it gets.
#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    /// A slider.
    Number(Number),
    /// A checkbox.
    Switch(bool),
    /// One of an enum's variants.
    Choice {
        /// An index into `options`.
        chosen: usize,
        /// In the order of their declaration.
        options: Vec<Choice>,
    },
    /// A text field.
    Text(String),
    /// A file to pick, or none.
    File(Option<PathBuf>),
    /// A script, which the Code drawer edits.
    Script(Script),
    /// Something that only the demo knows how to edit.
    Other,
}

/// The value of a setting of any numeric type.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Number {
    /// Widened, whatever the field's type.
    pub value: f64,
    /// The field is an integer.
    pub whole: bool,
}

/// A variant of an enum setting.
#[derive(Debug, Clone, PartialEq)]
pub struct Choice {
    /// As a scene spells it.
    pub name: &'static str,
    /// The variant's doc comment.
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
        let field = Field {
            path,
            help: one_line(field.docs()),
            section,
            value: if setting.authored {
                Value::Other
            } else {
                read(value)
            },
            setting,
        };
        match value.try_downcast_ref::<Script>() {
            Some(script) => collect_script(script, at, field, found),
            None => found.push(field),
        }
    }
}

/// The script, its draft, and each number that it declares.
fn collect_script(script: &Script, at: &str, mut field: Field, found: &mut Vec<Field>) {
    let (seat, _) = (field.setting.when.as_mut()).expect("a script has `Setting::script`");
    *seat = Constant::intern(join(at, seat));
    let seat = *seat;
    let draft = Field {
        path: join(&field.path, "draft"),
        setting: Setting {
            applies: Applies::View,
            ..Setting::authored()
        },
        ..field.clone()
    };
    let knobs = script.knobs().into_iter().map(|knob| {
        let label = format!("{} ({})", spaced(&knob.name.to_lowercase()), script.name);
        Field {
            path: join(seat, &knob.name),
            setting: Setting {
                applies: field.setting.applies,
                when: field.setting.when,
                ..Setting::new(Constant::intern(label)).range(knob.range.0, knob.range.1)
            },
            help: knob.help,
            section: field.section,
            value: Value::Number(Number {
                value: knob.value,
                whole: knob.whole,
            }),
        }
    });
    let knobs: Vec<_> = knobs.collect();
    field.value = Value::Script(script.clone());
    found.extend([field, draft].into_iter().chain(knobs));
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

pub(in crate::lab) fn number(value: &dyn PartialReflect) -> Option<Number> {
    macro_rules! whole {
        ($($kind:ty),+) => { None$(.or(value.try_downcast_ref::<$kind>().map(|&n| n as f64)))+ };
    }
    if let Some(value) = whole!(u8, u16, u32, u64, usize, i8, i16, i32, i64) {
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

pub(super) fn named_fields(
    value: &dyn PartialReflect,
) -> Vec<(&'static NamedField, &dyn PartialReflect)> {
    match (value.get_represented_type_info(), value.reflect_ref()) {
        (Some(TypeInfo::Struct(info)), ReflectRef::Struct(value)) => info
            .iter()
            .zip(value.iter_fields().map(|(_, value)| value))
            .collect(),
        _ => Vec::new(),
    }
}

fn one_line(docs: Option<&str>) -> String {
    let words: Vec<_> = docs.unwrap_or_default().split_whitespace().collect();
    words.join(" ")
}
