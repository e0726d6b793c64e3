//! A reflected value as a tree of numbers and text.

use std::fmt;

use bevy::reflect::{PartialReflect, ReflectRef, TypeInfo, attributes::CustomAttributes};
use itertools::Itertools;
use serde::{Serialize, Serializer};

use crate::lab::{
    metrics::Figure,
    quantity::{Limits, Unit},
    settings,
    words::figure,
};

#[derive(Debug, Clone)]
pub enum Value {
    Number(Number),
    Switch(bool),
    Text(String),
    /// A marker has none.
    Fields(Vec<(String, Value)>),
    /// The first items, and how many there are.
    List(Vec<Value>, usize),
    /// `None`, or something that is not reflected.
    Nothing,
}

#[derive(Debug, Clone, PartialEq, Default)]
pub struct Number {
    /// From the component's name: `Velocity.y`.
    pub path: String,
    pub value: f64,
    pub is_whole: bool,
    pub unit: &'static str,
    pub limits: Option<Limits>,
    /// The same place as Bevy's reflection names it.
    pub(super) access: String,
}

/// A value within a component, with what the fields above it say of it.
#[derive(Clone)]
struct Place<'a> {
    value: &'a dyn PartialReflect,
    about: Number,
}

/// What is directly inside a value.
enum Inside<'a> {
    /// A struct with one unnamed field, or a `Some`, stands for what it holds.
    Wrapped(Place<'a>),
    Fields(Vec<(String, Place<'a>)>),
    Items(usize),
    Nothing,
}

impl<'a> Place<'a> {
    fn root(value: &'a dyn PartialReflect, name: &str) -> Self {
        let path = name.to_owned();
        let about = Number {
            path,
            ..Number::default()
        };
        Self { value, about }
    }

    fn child(
        &self,
        value: &'a dyn PartialReflect,
        name: Option<&str>,
        access: &str,
        attributes: Option<&CustomAttributes>,
    ) -> Self {
        let mut about = self.about.clone();
        about.path.extend(name.iter().flat_map(|name| [".", name]));
        about.access += access;
        if let Some(attributes) = attributes {
            about.unit = attributes.get().map_or(about.unit, |&Unit(unit)| unit);
            about.limits = attributes.get().copied().or(about.limits);
        }
        Self { value, about }
    }

    fn item(&self, index: usize) -> Option<Self> {
        let item = match self.value.reflect_ref() {
            ReflectRef::List(list) => list.get(index),
            ReflectRef::Array(array) => array.get(index),
            _ => None,
        };
        Some(self.child(item?, Some(&index.to_string()), &format!("[{index}]"), None))
    }

    fn inside(&self) -> Inside<'a> {
        let info = self.value.get_represented_type_info();
        let fields: Vec<_> = match (self.value.reflect_ref(), info) {
            (ReflectRef::Struct(value), Some(TypeInfo::Struct(info))) => {
                let fields = info.iter().zip(value.iter_fields());
                (fields.map(|(field, (_, value))| {
                    (Some(field.name()), value, Some(field.custom_attributes()))
                }))
                .collect()
            }
            (ReflectRef::TupleStruct(value), Some(TypeInfo::TupleStruct(info))) => {
                let fields = info.iter().zip(value.iter_fields());
                (fields.map(|(field, value)| (None, value, Some(field.custom_attributes()))))
                    .collect()
            }
            (ReflectRef::Tuple(value), _) => value
                .iter_fields()
                .map(|value| (None, value, None))
                .collect(),
            (ReflectRef::Enum(value), _) if value.field_len() > 0 => (value
                .iter_fields()
                .map(|field| (field.name(), field.value(), None)))
            .collect(),
            (ReflectRef::List(list), _) => return Inside::Items(list.len()),
            (ReflectRef::Array(array), _) => return Inside::Items(array.len()),
            _ => return Inside::Nothing,
        };
        if let [(None, value, attributes)] = fields[..] {
            return Inside::Wrapped(self.child(value, None, ".0", attributes));
        }
        let field = |(index, (name, value, attributes)): (usize, (Option<&str>, _, _))| {
            let name = name.map_or(index.to_string(), str::to_owned);
            let place = self.child(value, Some(&name), &format!(".{name}"), attributes);
            (name, place)
        };
        Inside::Fields(fields.into_iter().enumerate().map(field).collect())
    }

    fn number(&self) -> Option<Number> {
        let settings::Number { value, whole } = settings::number(self.value)?;
        Some(Number {
            value,
            is_whole: whole,
            ..self.about.clone()
        })
    }

    fn read(&self, most_items: usize) -> Value {
        let variant = self
            .value
            .reflect_ref()
            .as_enum()
            .ok()
            .map(|value| value.variant_name());
        let value = match (self.inside(), variant) {
            (Inside::Wrapped(place), _) => place.read(most_items),
            (Inside::Fields(fields), _) => {
                let fields = fields
                    .into_iter()
                    .map(|(name, place)| (name, place.read(most_items)));
                Value::Fields(fields.collect())
            }
            (Inside::Items(count), _) => {
                let items = (0..count.min(most_items)).filter_map(|index| self.item(index));
                Value::List(items.map(|item| item.read(most_items)).collect(), count)
            }
            (Inside::Nothing, Some("None")) => return Value::Nothing,
            (Inside::Nothing, Some(variant)) => return Value::Text(variant.to_owned()),
            (Inside::Nothing, None) => self.read_plain(),
        };
        match variant {
            None | Some("Some") => value,
            Some(variant) => Value::Fields(vec![(variant.to_owned(), value)]),
        }
    }

    fn read_plain(&self) -> Value {
        let switch = || self.value.try_downcast_ref().copied().map(Value::Switch);
        let text = || self.value.try_downcast_ref().cloned().map(Value::Text);
        let letter = || {
            self.value
                .try_downcast_ref::<char>()
                .map(|it| Value::Text(it.to_string()))
        };
        let number = self.number().map(Value::Number);
        (number.or_else(switch).or_else(text).or_else(letter)).unwrap_or(Value::Nothing)
    }

    fn descend(self, names: &[&str]) -> Option<Number> {
        match (self.inside(), names) {
            (Inside::Wrapped(place), _) => place.descend(names),
            (_, []) => self.number(),
            (Inside::Fields(fields), [name, rest @ ..]) => {
                (fields.into_iter().find(|(known, _)| known == name))?
                    .1
                    .descend(rest)
            }
            (_, [index, rest @ ..]) => self.item(index.parse().ok()?)?.descend(rest),
        }
    }
}

impl Value {
    pub(super) fn of(component: &dyn PartialReflect, name: &str, most_items: usize) -> Self {
        Place::root(component, name).read(most_items)
    }

    /// Every number in it.
    pub fn numbers(&self) -> Vec<&Number> {
        match self {
            Self::Number(number) => vec![number],
            Self::Fields(fields) => fields
                .iter()
                .flat_map(|(_, value)| value.numbers())
                .collect(),
            Self::List(items, _) => items.iter().flat_map(Self::numbers).collect(),
            Self::Switch(_) | Self::Text(_) | Self::Nothing => Vec::new(),
        }
    }
}

impl Number {
    pub(super) fn at(component: &dyn PartialReflect, path: &str) -> Option<Self> {
        let names: Vec<_> = path.split('.').collect();
        Place::root(component, names[0]).descend(&names[1..])
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(Number {
                value, unit: "", ..
            }) => f.write_str(&figure(*value)),
            Self::Number(Number { value, unit, .. }) => write!(f, "{} {unit}", figure(*value)),
            Self::Switch(on) => on.fmt(f),
            Self::Text(text) => f.write_str(text),
            Self::Fields(fields) if fields.is_empty() => Ok(()),
            Self::Fields(fields) => {
                let fields = fields
                    .iter()
                    .map(|(name, value)| format!("{name}: {value}"));
                write!(f, "({})", fields.format(", "))
            }
            Self::List(items, count) => {
                let rest = (*count > items.len()).then(|| format!("… {count} in all"));
                write!(
                    f,
                    "[{}]",
                    items.iter().map(Self::to_string).chain(rest).format(", ")
                )
            }
            Self::Nothing => f.write_str("none"),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(number) => Figure(number.value).serialize(serializer),
            Self::Switch(on) => on.serialize(serializer),
            Self::Text(text) => text.serialize(serializer),
            Self::Fields(fields) => {
                serializer.collect_map(fields.iter().map(|(name, value)| (name, value)))
            }
            Self::List(items, _) => items.serialize(serializer),
            Self::Nothing => serializer.serialize_none(),
        }
    }
}

/// Writes a number of whatever type is there.
pub(super) fn set(place: &mut dyn PartialReflect, value: f64) {
    macro_rules! each {
        ($($kind:ty),+) => {$(
            if let Some(place) = place.try_downcast_mut::<$kind>() {
                *place = value as $kind;
            }
        )+};
    }
    each!(f32, f64, u8, u16, u32, u64, usize, i8, i16, i32, i64);
}
