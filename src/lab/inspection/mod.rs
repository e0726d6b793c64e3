//! The inside of a run, by reflection: its entities, and the values of their components.

mod source;
mod value;

use bevy::{prelude::*, reflect::ReflectPath};

pub use self::{
    source::source,
    value::{Number, Value},
};
use super::{
    entities::{Id, Roster},
    parts::{Access, Kind},
    quantity::Limits,
    refusal::Refusal,
    running::Running,
    words::{figure, spaced},
};

fn kinds(world: &World) -> &[Kind] {
    &world.resource::<Running>().rules.kinds
}

/// Its `Name`, or else its first component's and its id.
pub fn name(world: &World, id: Id) -> Option<String> {
    let entity = world.resource::<Roster>().entity(id)?;
    if let Some(name) = world.get::<Name>(entity) {
        return Some(name.to_string());
    }
    let kind = kinds(world).iter().find(|kind| kind.is_on(world, entity));
    Some(format!(
        "{} {}",
        spaced(kind.map_or("Entity", |kind| kind.name)),
        id.0
    ))
}

/// The entities whose name, id or components have each word of `search`, in any case.
pub fn search(world: &World, search: &str) -> Vec<Id> {
    let has = |text: &str, word: &str| text.to_lowercase().contains(word);
    let word = |word: &str| {
        let word = word.to_lowercase();
        let kinds: Vec<_> = kinds(world)
            .iter()
            .filter(|kind| has(kind.name, &word))
            .collect();
        (word.parse().ok().map(Id), kinds, word)
    };
    let mut words: Vec<_> = search.split_whitespace().map(word).collect();
    // A word that no component has is the quickest to test.
    words.sort_by_key(|(_, kinds, _)| kinds.len());
    let named = world.try_query::<(&Id, &Name)>();
    let mut names: Vec<_> = named
        .iter()
        .flat_map(|query| query.iter_manual(world))
        .collect();
    names.sort_unstable_by_key(|&(&id, _)| id);
    let is_match = |&(id, entity): &(Id, Entity)| {
        let name = names.binary_search_by_key(&id, |&(&id, _)| id).ok();
        words.iter().all(|(number, kinds, word)| match name {
            Some(place) if has(names[place].1, word) => true,
            None if *number == Some(id) => true,
            _ => kinds.iter().any(|kind| kind.is_on(world, entity)),
        })
    };
    let roster = world.resource::<Roster>().iter();
    roster.filter(is_match).map(|(id, _)| id).collect()
}

/// Each of its registered components by name. Lists are cut at `most_items`.
pub fn components(world: &World, id: Id, most_items: usize) -> Vec<(&'static str, Value)> {
    let entity = world.resource::<Roster>().entity(id);
    let component = |kind: &Kind| {
        let value = match kind.access {
            Access::Reflected { get, .. } => Value::of(get(world, entity?)?, kind.name, most_items),
            Access::Target(target) => {
                Value::Text(name(world, *world.get(target(world, entity?)?)?)?)
            }
        };
        Some((kind.name, value))
    };
    kinds(world).iter().filter_map(component).collect()
}

/// The number at a path such as `Velocity.y`.
pub fn number(world: &World, id: Id, path: &str) -> Option<Number> {
    let (entity, kind) = (
        world.resource::<Roster>().entity(id)?,
        kind_of(world, path)?,
    );
    let Access::Reflected { get, .. } = kind.access else {
        return None;
    };
    Number::at(get(world, entity)?, path)
}

fn kind_of(world: &World, path: &str) -> Option<Kind> {
    let name = path.split('.').next()?;
    kinds(world).iter().copied().find(|kind| kind.name == name)
}

/// Changes a number that has [`Limits`], and gives a sentence that says so.
pub(super) fn put(world: &mut World, id: Id, path: &str, value: f64) -> Result<String, Refusal> {
    let name =
        name(world, id).ok_or_else(|| Refusal::new(format!("there is no entity {}", id.0)))?;
    let absent = || Refusal::new(format!("{name} has no number `{path}`"));
    let number = number(world, id, path).ok_or_else(absent)?;
    let Limits(least, most) = (number.limits).ok_or_else(|| {
        Refusal::new(format!(
            "{path} follows from the rest, and cannot be changed"
        ))
    })?;
    if !(least..=most).contains(&value) || (number.is_whole && value.fract() != 0.0) {
        let kind = if number.is_whole {
            "a whole number"
        } else {
            "a number"
        };
        let range = format!("{} to {}", figure(least), figure(most));
        return Err(Refusal::new(format!("{path} must be {kind} from {range}")));
    }
    if let Some(entity) = world.resource::<Roster>().entity(id)
        && let Some(Access::Reflected { get_mut, .. }) =
            kind_of(world, path).map(|kind| kind.access)
        && let Some(component) = get_mut(world, entity)
        && let Ok(place) = number.access.as_str().reflect_element_mut(component)
    {
        value::set(place, value);
    }
    let reading = format!("{} {}", figure(value), number.unit);
    Ok(format!(
        "You set {name}'s {path} to {}.",
        reading.trim_end()
    ))
}
