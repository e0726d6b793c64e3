//! Entities of one component each.
use super::*;
use crate::lab::{entities::despawn_all, things};
use bevy::{ecs::component::Mutable, prelude::*};
use serde::Serialize;
use std::mem::needs_drop;

impl Part {
    pub(in crate::lab) fn thing<C: Component<Mutability = Mutable> + Clone + Serialize>() -> Self {
        Self {
            save: |world| {
                let all = all::<C>(world);
                let heap = if needs_drop::<C>() {
                    heap_bytes(all)
                } else {
                    0
                };
                (Box::new(all.to_vec()), size_of_val(all) + heap)
            },
            restore: |world, saved| {
                let saved: &Vec<C> = opened(saved);
                let present = things::slice_mut(world.query::<&mut C>().query_mut(world));
                if present.len() == saved.len() {
                    present.clone_from_slice(saved);
                } else {
                    despawn_all::<With<C>>(world);
                    world.spawn_batch(saved.iter().cloned());
                }
            },
            hash: |world, hasher| hash(all::<C>(world), hasher),
            are_alike: |one, other| pack_alike(all::<C>(one), all::<C>(other)),
            remove: despawn_all::<With<C>>,
            ..Self::NOTHING
        }
    }

    pub(in crate::lab) fn crowd_thing<
        C: Component<Mutability = Mutable> + Clone + Serialize + PartialEq,
    >() -> Self {
        Self {
            are_alike: |one, other| all::<C>(one) == all::<C>(other),
            ..Self::thing::<C>()
        }
    }

    pub(in crate::lab) fn bulky_thing<
        C: Component<Mutability = Mutable> + Clone + Serialize + Bulky,
    >() -> Self {
        Self {
            save: |world| {
                let all = all::<C>(world);
                (Box::new(all.to_vec()), all.iter().map(C::footprint).sum())
            },
            are_alike: |one, other| {
                let (one, other) = (all::<C>(one), all::<C>(other));
                one.len() == other.len() && one.iter().zip(other).all(|(a, b)| a.is_like(b))
            },
            ..Self::thing::<C>()
        }
    }
}

fn all<C: Component>(world: &mut World) -> &[C] {
    let mut query = world.query::<&C>();
    things::slice(query.query(world))
}
