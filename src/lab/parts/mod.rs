//! One registered piece of a run's state, and what a checkpoint and a digest do with it.

mod column;
mod kind;

use std::any::Any;

use bevy::{prelude::*, state::state::FreelyMutableState};
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

pub use self::column::Simulated;
pub(super) use self::kind::{Access, Kind};

pub(super) type Saved = Box<dyn Any + Send + Sync>;

/// Something that holds far more memory than its serialised form shows.
pub trait Bulky: Serialize {
    /// Roughly what a clone of it takes, in bytes.
    fn footprint(&self) -> usize;

    /// Whether both serialise alike. A comparison asks at every tick, so give a quicker way if
    /// a tick leaves most of it alone.
    fn is_like(&self, other: &Self) -> bool {
        pack_alike(self, other)
    }
}

/// One registered type, and how to save, restore, hash, compare and remove it.
pub(super) struct Part {
    /// Also gives the size of what was saved.
    pub(super) save: fn(&mut World) -> (Saved, usize),
    pub(super) restore: fn(&mut World, &Saved),
    /// Runs once every part has been restored, since one component can bring another with it.
    pub(super) prune: fn(&mut World, &Saved),
    pub(super) hash: fn(&mut World, &mut Xxh3),
    pub(super) are_alike: fn(&mut World, &mut World) -> bool,
    pub remove: fn(&mut World),
}

impl Part {
    pub(super) const NOTHING: Self = Self {
        save: |_| (Box::new(()), 0),
        restore: |_, _| (),
        prune: |_, _| (),
        hash: |_, _| (),
        are_alike: |_, _| true,
        remove: |_| (),
    };

    pub(super) fn resource<R: Resource + Clone + Serialize>() -> Self {
        Self {
            save: |world| {
                let resource = world.get_resource::<R>();
                (
                    Box::new(resource.cloned()),
                    size_of::<R>() + heap_bytes(&resource),
                )
            },
            hash: |world, hasher| hash(&world.get_resource::<R>(), hasher),
            are_alike: |one, other| {
                pack_alike(&one.get_resource::<R>(), &other.get_resource::<R>())
            },
            ..Self::shared::<R>()
        }
    }

    pub(super) fn optional_resource<R: Resource + Clone + Serialize>() -> Self {
        Self {
            hash: |world, hasher| {
                if let Some(resource) = world.get_resource::<R>() {
                    hash(resource, hasher);
                }
            },
            ..Self::resource::<R>()
        }
    }

    pub(super) fn shared<R: Resource + Clone>() -> Self {
        Self {
            save: |world| (Box::new(world.get_resource::<R>().cloned()), size_of::<R>()),
            restore: |world, saved| match opened::<Option<R>>(saved) {
                Some(resource) => world.insert_resource(resource.clone()),
                None => drop(world.remove_resource::<R>()),
            },
            remove: |world| drop(world.remove_resource::<R>()),
            ..Self::NOTHING
        }
    }

    pub(super) fn state<S: FreelyMutableState + Serialize>() -> Self {
        Self {
            save: |world| {
                (
                    Box::new(world.resource::<State<S>>().get().clone()),
                    size_of::<S>(),
                )
            },
            restore: |world, saved| {
                world.insert_resource(State::new(opened::<S>(saved).clone()));
                world.insert_resource(NextState::<S>::Unchanged);
            },
            hash: |world, hasher| hash(world.resource::<State<S>>().get(), hasher),
            are_alike: |one, other| {
                one.resource::<State<S>>().get() == other.resource::<State<S>>().get()
            },
            remove: |world| {
                world.remove_resource::<State<S>>();
                world.remove_resource::<NextState<S>>();
            },
            ..Self::NOTHING
        }
    }
}

fn opened<T: 'static>(saved: &Saved) -> &T {
    saved
        .downcast_ref()
        .expect("a demo registers the same parts in every app")
}

fn hash<T: Serialize + ?Sized>(value: &T, hasher: &mut Xxh3) {
    hasher.update(&packed(value));
}

fn pack_alike<T: Serialize + ?Sized>(one: &T, other: &T) -> bool {
    packed(one) == packed(other)
}

fn packed<T: Serialize + ?Sized>(value: &T) -> Vec<u8> {
    postcard::to_stdvec(value).expect("simulated things are plain data")
}

/// An estimate: in memory, numbers take about twice the room that they do when packed.
fn heap_bytes<T: Serialize + ?Sized>(value: &T) -> usize {
    let packed = postcard::serialize_with_flavor(value, postcard::ser_flavors::Size::default());
    2 * packed.unwrap_or(0)
}
