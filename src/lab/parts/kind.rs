//! A registered kind of component, for reflection to reach on any entity.

use bevy::{ecs::relationship::Relationship, prelude::*};

use super::Simulated;
use crate::lab::systems::plain_name;

/// How to reach one registered kind of component on an entity.
#[derive(Clone, Copy)]
pub struct Kind {
    pub name: &'static str,
    pub access: Access,
}

#[derive(Clone, Copy)]
pub enum Access {
    Reflected {
        get: fn(&World, Entity) -> Option<&dyn PartialReflect>,
        get_mut: fn(&mut World, Entity) -> Option<&mut dyn PartialReflect>,
    },
    Target(fn(&World, Entity) -> Option<Entity>),
}

impl Kind {
    pub fn component<C: Simulated>() -> Self {
        Self {
            name: plain_name(std::any::type_name::<C>()).1,
            access: Access::Reflected {
                get: |world, entity| Some(world.get::<C>(entity)?),
                get_mut: |world, entity| Some(world.get_mut::<C>(entity)?.into_inner()),
            },
        }
    }

    pub fn relationship<R: Relationship>() -> Self {
        Self {
            name: plain_name(std::any::type_name::<R>()).1,
            access: Access::Target(|world, entity| Some(world.get::<R>(entity)?.get())),
        }
    }

    pub fn is_on(self, world: &World, entity: Entity) -> bool {
        match self.access {
            Access::Reflected { get, .. } => get(world, entity).is_some(),
            Access::Target(target) => target(world, entity).is_some(),
        }
    }
}
