//! What a script remembers from one call to the next, as plain values that a checkpoint can hold.

use std::{collections::BTreeMap, sync::Arc};

use bevy::math::DVec2;
use rhai::{Array, Dynamic, Map};
use serde::{Deserialize, Serialize};

use super::{describing::described, vector::Vector};
use crate::lab::words::grouped;

/// In all. A value counts as one, and so does each character of a string or a name.
const MOST_ITEMS: usize = 50_000;
const DEEPEST: usize = 16;

/// A clone shares it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    /// Each with its count of items.
    values: Arc<BTreeMap<String, (Arc<Plain>, usize)>>,
    items: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
enum Plain {
    Nothing,
    Truth(bool),
    Whole(i64),
    Decimal(f64),
    Letter(char),
    Text(String),
    Vector(DVec2),
    List(Vec<Plain>),
    Map(Vec<(String, Plain)>),
}

impl Memory {
    /// Remembering nothing, `()`, forgets the name.
    pub(super) fn remember(&mut self, name: &str, value: &Dynamic) -> Result<(), String> {
        let mut items = name.len();
        let plain = Plain::of(value, 0, &mut items)?;
        let others = self.items - self.values.get(name).map_or(0, |&(_, items)| items);
        if others + items > MOST_ITEMS {
            return Err(format!(
                "The memory is full: it holds {} numbers and letters.",
                grouped(MOST_ITEMS as u64)
            ));
        }
        let values = Arc::make_mut(&mut self.values);
        self.items = others;
        if plain == Plain::Nothing {
            values.remove(name);
        } else {
            values.insert(name.to_owned(), (Arc::new(plain), items));
            self.items += items;
        }
        Ok(())
    }

    pub(super) fn recall(&self, name: &str) -> Option<Dynamic> {
        Some(self.values.get(name)?.0.value())
    }

    pub(super) fn all(&self) -> impl Iterator<Item = (&str, Dynamic)> {
        (self.values.iter()).map(|(name, (plain, _))| (&**name, plain.value()))
    }

    /// Roughly.
    pub(super) fn bytes(&self) -> usize {
        self.items * size_of::<Plain>()
    }
}

impl Plain {
    fn of(value: &Dynamic, depth: usize, items: &mut usize) -> Result<Self, String> {
        *items += 1;
        if depth > DEEPEST {
            return Err(format!(
                "What is remembered may have lists and maps at most {DEEPEST} deep."
            ));
        }
        if let Some(list) = value.read_lock::<Array>() {
            let list = list.iter().map(|item| Self::of(item, depth + 1, items));
            return list.collect::<Result<_, _>>().map(Self::List);
        }
        if let Some(map) = value.read_lock::<Map>() {
            let entries = map.iter().map(|(key, item)| {
                *items += key.len();
                Ok((key.to_string(), Self::of(item, depth + 1, items)?))
            });
            return entries.collect::<Result<_, _>>().map(Self::Map);
        }
        if let Ok(text) = value.as_immutable_string_ref() {
            *items += text.len();
            return Ok(Self::Text(text.to_string()));
        }
        (value.as_unit().map(|()| Self::Nothing).ok())
            .or(value.as_bool().map(Self::Truth).ok())
            .or(value.as_int().map(Self::Whole).ok())
            .or(value.as_float().map(Self::Decimal).ok())
            .or(value.as_char().map(Self::Letter).ok())
            .or(value.read_lock::<Vector>().map(|it| Self::Vector(it.0)))
            .ok_or_else(|| {
                format!(
                    "Only numbers, text, lists and maps can be remembered, and this is {}.",
                    described(value)
                )
            })
    }

    fn value(&self) -> Dynamic {
        match self {
            Self::Nothing => Dynamic::UNIT,
            &Self::Truth(truth) => truth.into(),
            &Self::Whole(number) => number.into(),
            &Self::Decimal(number) => number.into(),
            &Self::Letter(letter) => letter.into(),
            Self::Text(text) => text.into(),
            &Self::Vector(vector) => Dynamic::from(Vector(vector)),
            Self::List(list) => Dynamic::from_array(list.iter().map(Self::value).collect()),
            Self::Map(map) => {
                let entries = map.iter().map(|(key, item)| (key.into(), item.value()));
                Dynamic::from_map(entries.collect())
            }
        }
    }
}
