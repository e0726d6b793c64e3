//! One kind of component, on all the simulated entities that have it, in the order of their ids.

use std::{mem::needs_drop, ops::Range, sync::Mutex};

use bevy::{
    ecs::{component::Mutable, relationship::Relationship},
    prelude::*,
};
use itertools::Itertools;
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

use super::{Bulky, Part, hash, heap_bytes, opened, pack_alike};
use crate::lab::entities::{Id, Roster, Stretch, stretches};

/// What a simulated component must be. `Serialize` is for the digest, so leave out of it whatever
/// does not affect the play.
pub trait Simulated: Component<Mutability = Mutable> + Clone + Serialize + Reflect {}

impl<C: Component<Mutability = Mutable> + Clone + Serialize + Reflect> Simulated for C {}

/// Kept between uses, since a comparison reads every column at every tick.
#[derive(Resource)]
struct Reader<C: Component>(Mutex<QueryState<(&'static Id, &'static C)>>);

impl<C: Component> FromWorld for Reader<C> {
    fn from_world(world: &mut World) -> Self {
        Self(Mutex::new(world.query()))
    }
}

/// The column as it lies in the world's tables: stretches whose ids are consecutive.
struct Stretches<'w, C>(Vec<(u32, &'w [C])>);

impl<'w, C: Component> Stretches<'w, C> {
    fn of(world: &'w World) -> Self {
        let mut reader = (world.resource::<Reader<C>>().0.lock()).expect("reading cannot panic");
        let tables = reader.query(world).contiguous_iter_inner();
        let tables = tables.expect("simulated components are stored in tables");
        let slice = |it: Stretch<&'w [C]>| (it.first.0, &it.columns[it.rows]);
        Self(stretches(tables).into_iter().map(slice).collect())
    }

    fn ids(&self) -> Vec<Range<u32>> {
        let ranges = (self.0.iter()).map(|&(first, values)| first..first + values.len() as u32);
        let join = |a: Range<u32>, b: Range<u32>| match a.end == b.start {
            true => Ok(a.start..b.end),
            false => Err((a, b)),
        };
        ranges.coalesce(join).collect()
    }

    fn values(&self) -> impl Iterator<Item = &'w C> {
        self.0.iter().flat_map(|&(_, values)| values)
    }

    fn hash(&self, hasher: &mut Xxh3)
    where
        C: Serialize,
    {
        hash(&(self.ids(), self.values().collect_vec()), hasher);
    }

    /// Whether both have the same ids, and `are_alike` holds of all their values.
    fn agree(&self, other: &Self, are_alike: impl Fn(&[C], &[C]) -> bool) -> bool {
        let shape = |&(first, values): &(u32, &[C])| (first, values.len());
        if self.0.iter().map(shape).eq(other.0.iter().map(shape)) {
            return self
                .0
                .iter()
                .zip(&other.0)
                .all(|(a, b)| are_alike(a.1, b.1));
        }
        let one = std::slice::from_ref;
        self.ids() == other.ids()
            && (self.values().zip(other.values())).all(|(a, b)| are_alike(one(a), one(b)))
    }
}

/// A copy of a column.
struct Column<C> {
    ids: Vec<Range<u32>>,
    values: Vec<C>,
}

impl<C: Component<Mutability = Mutable> + Clone> Column<C> {
    fn of(world: &World) -> Self {
        let stretches = Stretches::<C>::of(world);
        let slices: Vec<_> = stretches.0.iter().map(|&(_, values)| values).collect();
        Self {
            ids: stretches.ids(),
            values: slices.concat(),
        }
    }

    fn restore(&self, world: &mut World) {
        let (mut query, mut missing) = (world.query::<&mut C>(), Vec::new());
        world.resource_scope(|world, roster: Mut<Roster>| {
            let mut present = query.query_mut(world);
            for (id, value) in self.ids.iter().cloned().flatten().zip(&self.values) {
                let entity = roster.entity(Id(id)).expect("entities are restored first");
                match present.get_mut(entity) {
                    Ok(mut component) => C::clone_from(&mut component, value),
                    Err(_) => missing.push((entity, value.clone())),
                }
            }
        });
        world.insert_batch(missing);
    }

    /// Takes the component off the entities that did not have it.
    fn prune(&self, world: &mut World) {
        let present = Stretches::<C>::of(world).ids();
        if present == self.ids {
            return;
        }
        for id in present.into_iter().flatten() {
            let next = self.ids.get(self.ids.partition_point(|ids| ids.end <= id));
            if next.is_none_or(|ids| ids.start > id)
                && let Some(entity) = world.resource::<Roster>().entity(Id(id))
            {
                world.entity_mut(entity).remove::<C>();
            }
        }
    }
}

impl Part {
    /// A component that is rewound, but is no part of the digest.
    pub(in crate::lab) fn label<C: Component<Mutability = Mutable> + Clone>(
        world: &mut World,
    ) -> Self {
        world.init_resource::<Reader<C>>();
        Self {
            save: |world| {
                let column = Column::<C>::of(world);
                let bytes = size_of_val(&column.values[..]);
                (Box::new(column), bytes)
            },
            restore: |world, saved| opened::<Column<C>>(saved).restore(world),
            prune: |world, saved| opened::<Column<C>>(saved).prune(world),
            ..Self::NOTHING
        }
    }

    pub(in crate::lab) fn component<C: Simulated>(world: &mut World) -> Self {
        Self {
            save: |world| {
                let column = Column::<C>::of(world);
                let heap = needs_drop::<C>().then(|| heap_bytes(&column.values));
                let bytes = size_of_val(&column.values[..]) + heap.unwrap_or(0);
                (Box::new(column), bytes)
            },
            hash: |world, hasher| Stretches::<C>::of(world).hash(hasher),
            are_alike: |one, other| {
                Stretches::<C>::of(one).agree(&Stretches::of(other), pack_alike)
            },
            ..Self::label::<C>(world)
        }
    }

    pub(in crate::lab) fn crowd<C: Simulated + PartialEq>(world: &mut World) -> Self {
        Self {
            are_alike: |one, other| {
                Stretches::<C>::of(one).agree(&Stretches::of(other), |a, b| a == b)
            },
            ..Self::component::<C>(world)
        }
    }

    pub(in crate::lab) fn optional<C: Simulated + PartialEq>(world: &mut World) -> Self {
        Self {
            hash: |world, hasher| {
                let stretches = Stretches::<C>::of(world);
                if !stretches.0.is_empty() {
                    stretches.hash(hasher);
                }
            },
            ..Self::crowd::<C>(world)
        }
    }

    pub(in crate::lab) fn bulky<C: Simulated + Bulky>(world: &mut World) -> Self {
        Self {
            save: |world| {
                let column = Column::<C>::of(world);
                let bytes = column.values.iter().map(C::footprint).sum();
                (Box::new(column), bytes)
            },
            are_alike: |one, other| {
                let are_alike = |a: &[C], b: &[C]| a.iter().zip(b).all(|(a, b)| a.is_like(b));
                Stretches::<C>::of(one).agree(&Stretches::of(other), are_alike)
            },
            ..Self::component::<C>(world)
        }
    }

    /// It is saved as pairs of ids, since entities differ between worlds.
    pub(in crate::lab) fn relationship<R: Relationship>(world: &mut World) -> Self {
        world.init_resource::<Reader<R>>();
        Self {
            save: |world| {
                let pairs = pairs::<R>(world);
                let bytes = size_of_val(&pairs[..]);
                (Box::new(pairs), bytes)
            },
            restore: |world, saved| {
                let (saved, present) = (opened::<Vec<[Id; 2]>>(saved), pairs::<R>(world));
                let entities = |world: &World, pair: &[Id; 2]| {
                    pair.map(|id| {
                        world
                            .resource::<Roster>()
                            .entity(id)
                            .expect("both are there")
                    })
                };
                for pair in present
                    .iter()
                    .filter(|pair| saved.binary_search(pair).is_err())
                {
                    let [source, _] = entities(world, pair);
                    world.entity_mut(source).remove::<R>();
                }
                for pair in saved
                    .iter()
                    .filter(|pair| present.binary_search(pair).is_err())
                {
                    let [source, target] = entities(world, pair);
                    world
                        .entity_mut(source)
                        .insert(<R as Relationship>::from(target));
                }
            },
            hash: |world, hasher| hash(&pairs::<R>(world), hasher),
            are_alike: |one, other| pairs::<R>(one) == pairs::<R>(other),
            ..Self::NOTHING
        }
    }

    /// Which entities there are. It is restored before any component.
    pub(in crate::lab) fn entities(world: &mut World) -> Self {
        world.init_resource::<Roster>();
        Self {
            save: |world| {
                let roster = &world.resource::<Roster>().places;
                let is_there: Vec<_> = roster.iter().map(Option::is_some).collect();
                (Box::new(is_there), roster.len())
            },
            restore: |world, saved| keep_entities(world, opened::<Vec<bool>>(saved)),
            remove: |world| keep_entities(world, &[]),
            ..Self::NOTHING
        }
    }
}

/// Each entity that has the relationship, and its target.
fn pairs<R: Relationship>(world: &World) -> Vec<[Id; 2]> {
    let stretches = Stretches::<R>::of(world);
    let sources = stretches.ids().into_iter().flatten().map(Id);
    let pair = |(source, relationship): (Id, &R)| Some([source, *world.get(relationship.get())?]);
    sources.zip(stretches.values()).filter_map(pair).collect()
}

/// Despawns and spawns until there is an entity for just the ids that are marked.
fn keep_entities(world: &mut World, is_there: &[bool]) {
    let roster = world.resource::<Roster>().iter();
    let extra = roster.filter(|(id, _)| is_there.get(id.index()) != Some(&true));
    for (_, entity) in extra.collect_vec().into_iter().rev() {
        world.try_despawn(entity).ok();
    }
    let roster = &mut world.resource_mut::<Roster>().into_inner().places;
    roster.resize(is_there.len(), None);
    let missing =
        (roster.iter().zip(is_there)).positions(|(entity, &wanted)| wanted && entity.is_none());
    let missing = missing.map(Id::nth).collect_vec();
    world.spawn_batch(missing);
}
