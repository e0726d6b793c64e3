//! Stable ids for simulated entities, and going through them in the same order in every world.
//!
//! An `Entity` differs from one world to another, and a query's order changes when a view adds a
//! mesh. An [`Id`] does neither.

use std::ops::Range;

use bevy::{
    ecs::{
        entity::UniqueEntityIter,
        lifecycle::HookContext,
        query::{IterQueryData, QueryData, QueryFilter, QueryItem, ROQueryItem},
        system::SystemParam,
        world::DeferredWorld,
    },
    prelude::*,
};
use serde::{Deserialize, Serialize};

/// Makes an entity part of the run. Require it from the component that says what the entity is:
/// `#[require(Id)]`. Ids count from 0 in the order of spawning, and none is used twice.
#[derive(
    Component,
    Reflect,
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
)]
#[component(on_add = enrol, on_remove = strike_off)]
pub struct Id(pub(super) u32);

impl Id {
    const NOT_YET: Self = Self(u32::MAX);

    /// The id of the entity that was spawned after `index` others.
    pub const fn nth(index: usize) -> Self {
        Self(index as u32)
    }

    /// How many entities were spawned before this one.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// An entity with this gets the next id as it is spawned.
impl Default for Id {
    fn default() -> Self {
        Self::NOT_YET
    }
}

fn enrol(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let next = Id::nth(world.resource::<Roster>().places.len());
    let mut id = world.get_mut::<Id>(entity).expect("it has just been added");
    if *id == Id::NOT_YET {
        *id = next;
    }
    let index = id.index();
    let mut roster = world.resource_mut::<Roster>();
    roster.present += 1;
    match roster.places.get_mut(index) {
        Some(place) => *place = Some(entity),
        None => roster.places.push(Some(entity)),
    }
}

fn strike_off(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let index = world.get::<Id>(entity).expect("it is not gone yet").index();
    let mut roster = world.resource_mut::<Roster>();
    roster.places[index] = None;
    roster.present -= 1;
}

/// The entity that each id has in this world.
#[derive(Resource, Debug, Clone, Default)]
pub struct Roster {
    /// By id.
    pub(super) places: Vec<Option<Entity>>,
    present: usize,
}

impl Roster {
    /// `None` if it has been despawned, or has not been spawned yet.
    pub fn entity(&self, id: Id) -> Option<Entity> {
        *self.places.get(id.index())?
    }

    /// Every simulated entity, in the order of the ids.
    pub fn iter(&self) -> impl Iterator<Item = (Id, Entity)> + Clone {
        let places = self.places.iter().enumerate();
        places.filter_map(|(index, entity)| Some((Id::nth(index), (*entity)?)))
    }

    /// How many ids have been given out.
    pub fn spawned(&self) -> usize {
        self.places.len()
    }

    /// How many entities there are now.
    pub fn present(&self) -> usize {
        self.present
    }

    fn entities(&self) -> impl Iterator<Item = Entity> + Clone {
        self.places.iter().flatten().copied()
    }
}

/// A query that goes in the order of the ids. Use it wherever order could change a result: for
/// drawing random numbers, noting events, adding up floats or breaking ties.
///
/// Going through it looks at every simulated entity, so a crowd is better read by [`stretches`].
#[derive(SystemParam)]
pub struct InOrder<'w, 's, D: QueryData + 'static, F: QueryFilter + 'static = ()> {
    /// For looking an `Entity` up, and for work in which order does not matter.
    pub query: Query<'w, 's, D, F>,
    roster: Res<'w, Roster>,
}

impl<'s, D: QueryData, F: QueryFilter> InOrder<'_, 's, D, F> {
    /// The matching entities, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = ROQueryItem<'_, 's, D>> {
        self.query.iter_many(self.roster.entities())
    }

    /// The same, to change.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = QueryItem<'_, 's, D>>
    where
        D: IterQueryData,
    {
        // SAFETY: an entity has one id, so the roster holds it once.
        let entities = unsafe { UniqueEntityIter::from_iter_unchecked(self.roster.entities()) };
        self.query.iter_many_unique_mut(entities)
    }

    /// The entity with this id, if it matches.
    pub fn get(&self, id: Id) -> Option<ROQueryItem<'_, 's, D>> {
        self.query.get(self.roster.entity(id)?).ok()
    }

    /// The same, to change.
    pub fn get_mut(&mut self, id: Id) -> Option<QueryItem<'_, 's, D>> {
        self.query.get_mut(self.roster.entity(id)?).ok()
    }
}

/// Rows of one table whose ids are consecutive.
#[derive(Debug, Clone)]
pub struct Stretch<T> {
    /// The id of its first row.
    pub first: Id,
    /// The whole table's.
    pub columns: T,
    /// Where it lies in those columns.
    pub rows: Range<usize>,
}

/// The tables that `contiguous_iter` gives, cut up and put in the order of the ids. A crowd is one
/// stretch, until a component is added to some of it.
pub fn stretches<'w, T: Copy>(tables: impl IntoIterator<Item = (&'w [Id], T)>) -> Vec<Stretch<T>> {
    let mut stretches = Vec::new();
    for (ids, columns) in tables {
        let mut rows = 0..0;
        for ids in ids.chunk_by(|a, b| a.0.wrapping_add(1) == b.0) {
            rows = rows.end..rows.end + ids.len();
            stretches.push(Stretch {
                first: ids[0],
                columns,
                rows: rows.clone(),
            });
        }
    }
    stretches.sort_unstable_by_key(|stretch| stretch.first);
    stretches
}

/// What `read` makes of each row of those tables, in the order of the ids.
pub fn rows_by_id<'w, T: Copy, Row>(
    tables: impl IntoIterator<Item = (&'w [Id], T)>,
    read: impl Fn(T, usize) -> Row + Copy,
) -> impl Iterator<Item = Row> {
    let rows = move |Stretch { columns, rows, .. }| rows.map(move |row| read(columns, row));
    stretches(tables).into_iter().flat_map(rows)
}

/// Despawns every entity that matches.
pub fn despawn_all<F: QueryFilter>(world: &mut World) {
    let mut query = world.query_filtered::<Entity, F>();
    let entities: Vec<_> = query.iter(world).collect();
    // From the end, so that no row of a table has to move.
    for entity in entities.into_iter().rev() {
        // A child has already gone if its parent went first.
        world.try_despawn(entity).ok();
    }
}
