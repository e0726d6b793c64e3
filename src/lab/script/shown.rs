//! A script's value, as the debugger shows it.

use itertools::Itertools;
use rhai::{Array, Dynamic, Map};
use serde::{Deserialize, Serialize};

use super::{api::Api, describing::cut, picture::Picture};
use crate::lab::words::figure;

/// Of one list or map, and in all of one value.
const MOST_PARTS: usize = 64;
const MOST_IN_ALL: usize = 400;
const DEEPEST: usize = 3;
const LONGEST_TEXT: usize = 80;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Shown {
    pub text: String,
    pub picture: Option<Picture>,
    /// Its items, entries or properties.
    pub parts: Vec<(String, Shown)>,
}

impl Shown {
    pub(super) fn of(value: &Dynamic, api: &Api) -> Self {
        Self::within(value, api, 0, &mut { MOST_IN_ALL })
    }

    /// As an argument in the call stack.
    pub(super) fn briefly(value: &Dynamic, api: &Api) -> String {
        let shown = Self::of(value, api);
        let kind = api.kinds.iter().find(|kind| kind.id == value.type_id());
        match kind.filter(|_| !shown.parts.is_empty()) {
            Some(kind) => kind.name.to_owned(),
            None => cut(&shown.text, 16),
        }
    }

    fn within(value: &Dynamic, api: &Api, depth: usize, room: &mut usize) -> Self {
        let mut parts = |named: &mut dyn Iterator<Item = (String, Dynamic)>| {
            let count = if depth < DEEPEST {
                MOST_PARTS.min(*room)
            } else {
                0
            };
            let named = named.take(count).collect_vec();
            *room -= named.len();
            let shown = |(name, part)| (name, Self::within(&part, api, depth + 1, room));
            named.into_iter().map(shown).collect_vec()
        };
        let listed = |parts: Vec<(String, Self)>, all: usize, has_names: bool| {
            let texts = parts.iter().map(|(name, part)| match has_names {
                true => format!("{name}: {}", part.text),
                false => part.text.clone(),
            });
            let more = (parts.len() < all).then(|| "…".to_owned());
            let texts = cut(&texts.chain(more).join(", "), LONGEST_TEXT);
            let text = match has_names {
                true => format!("#{{ {texts} }}"),
                false => format!("[{texts}]"),
            };
            let is_plain = !text.contains('…') && parts.iter().all(|(_, it)| it.parts.is_empty());
            Self {
                text,
                picture: None,
                parts: if is_plain { Vec::new() } else { parts },
            }
        };
        if let Some(list) = value.read_lock::<Array>() {
            let mut items = (list.iter().enumerate()).map(|(at, it)| (at.to_string(), it.clone()));
            return listed(parts(&mut items), list.len(), false);
        }
        if let Some(map) = value.read_lock::<Map>() {
            let mut entries = map.iter().map(|(key, it)| (cut(key, 40), it.clone()));
            return listed(parts(&mut entries), map.len(), true);
        }
        if let Some(kind) = api.kinds.iter().find(|kind| kind.id == value.type_id()) {
            let read = |(name, read): &(&str, Box<dyn Fn(&Dynamic) -> _>)| {
                Some(((*name).to_owned(), read(value)?))
            };
            // A vector's text says all there is.
            let properties = kind.properties.iter().filter(|_| kind.name != "vector");
            return Self {
                text: (kind.text)(value).unwrap_or_default(),
                picture: kind.picture.as_ref().and_then(|draw| draw(value)),
                parts: parts(&mut properties.filter_map(read)),
            };
        }
        let text = match value.as_float() {
            Ok(number) if number.fract() == 0.0 || !number.is_finite() => format!("{number:?}"),
            Ok(number) => figure(number),
            Err(_) => cut(&format!("{:?}", value.flatten_clone()), LONGEST_TEXT),
        };
        Self {
            text,
            ..Self::default()
        }
    }
}
