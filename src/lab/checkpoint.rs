//! A run's whole state as a plain value, and the digest of that state.

use std::{any::Any, fmt, mem::needs_drop};

use bevy::{ecs::component::Mutable, prelude::*, state::state::FreelyMutableState};
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

use super::{
    demo::Entry,
    journal::Journal,
    random::Streams,
    rules::Rules,
    setup::Setup,
    simulation::{self, Clock, Running},
    things,
    work::Work,
};

type Saved = Box<dyn Any + Send + Sync>;

/// Everything needed to go on from one moment, in any app that has the demo's simulation.
pub struct Checkpoint {
    demo: &'static Entry,
    setup: Setup,
    clock: Clock,
    streams: Streams,
    journal: Journal,
    work: Work,
    parts: Vec<Saved>,
    bytes: usize,
}

impl Checkpoint {
    pub fn capture(world: &mut World) -> Self {
        let Running { demo, setup, rules } = world.resource::<Running>().clone();
        let streams = world.resource::<Streams>().clone();
        let (parts, sizes): (_, Vec<_>) = rules.parts.iter().map(|part| (part.save)(world)).unzip();
        Self {
            demo,
            setup,
            clock: *world.resource(),
            bytes: size_of::<Self>() + streams.bytes() + sizes.iter().sum::<usize>(),
            streams,
            journal: world.resource::<Journal>().clone(),
            work: world.resource::<Work>().clone(),
            parts,
        }
    }

    /// Puts the run into `world` in place of whatever was there. No simulation system runs.
    pub fn restore(&self, world: &mut World) {
        let open = world.get_resource::<Running>();
        if open.is_some_and(|running| running.demo.id() != self.demo.id()) {
            simulation::close(world);
        }
        let rules = Rules::of(world, self.demo);
        for (part, saved) in rules.parts.iter().zip(&self.parts) {
            (part.restore)(world, saved);
        }
        self.setup.install(world);
        world.insert_resource(Running {
            demo: self.demo,
            setup: self.setup.clone(),
            rules,
        });
        world.insert_resource(self.clock);
        world.insert_resource(self.streams.clone());
        world.insert_resource(self.journal.clone());
        world.insert_resource(self.work.clone());
    }

    pub fn tick(&self) -> u64 {
        self.clock.tick()
    }

    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

/// A hash of the simulated things and the demo's State, without the setup or the random streams.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Digest(pub u64);

impl Digest {
    pub fn of(world: &mut World) -> Self {
        let rules = world.resource::<Running>().rules.clone();
        let mut hasher = Xxh3::new();
        for part in &rules.parts {
            (part.hash)(world, &mut hasher);
        }
        Self(hasher.digest())
    }

    /// Whether two runs of one demo have the same digest. While they do, this costs far less
    /// than working the digests out.
    pub fn agree(one: &mut World, other: &mut World) -> bool {
        let rules = one.resource::<Running>().rules.clone();
        let are_alike = |part: &Part| (part.are_alike)(one, other);
        rules.parts.iter().all(are_alike) || Self::of(one) == Self::of(other)
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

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
    save: fn(&mut World) -> (Saved, usize),
    restore: fn(&mut World, &Saved),
    hash: fn(&mut World, &mut Xxh3),
    are_alike: fn(&mut World, &mut World) -> bool,
    pub(super) remove: fn(&mut World),
}

impl Part {
    pub(super) fn component<C: Component<Mutability = Mutable> + Clone + Serialize>() -> Self {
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
                    despawn_all::<C>(world);
                    world.spawn_batch(saved.iter().cloned());
                }
            },
            hash: |world, hasher| hash(all::<C>(world), hasher),
            are_alike: |one, other| pack_alike(all::<C>(one), all::<C>(other)),
            remove: despawn_all::<C>,
        }
    }

    pub(super) fn crowd<C: Component<Mutability = Mutable> + Clone + Serialize + PartialEq>() -> Self
    {
        Self {
            are_alike: |one, other| all::<C>(one) == all::<C>(other),
            ..Self::component::<C>()
        }
    }

    pub(super) fn bulky<C: Component<Mutability = Mutable> + Clone + Serialize + Bulky>() -> Self {
        Self {
            save: |world| {
                let all = all::<C>(world);
                (Box::new(all.to_vec()), all.iter().map(C::footprint).sum())
            },
            are_alike: |one, other| {
                let (one, other) = (all::<C>(one), all::<C>(other));
                one.len() == other.len() && one.iter().zip(other).all(|(a, b)| a.is_like(b))
            },
            ..Self::component::<C>()
        }
    }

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

    pub(super) fn shared<R: Resource + Clone>() -> Self {
        Self {
            save: |world| (Box::new(world.get_resource::<R>().cloned()), size_of::<R>()),
            restore: |world, saved| match opened::<Option<R>>(saved) {
                Some(resource) => world.insert_resource(resource.clone()),
                None => drop(world.remove_resource::<R>()),
            },
            hash: |_, _| (),
            are_alike: |_, _| true,
            remove: |world| drop(world.remove_resource::<R>()),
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
        }
    }
}

fn all<C: Component>(world: &mut World) -> &[C] {
    let mut query = world.query::<&C>();
    things::slice(query.query(world))
}

/// Despawns every entity that has a `C`.
pub fn despawn_all<C: Component>(world: &mut World) {
    let mut query = world.query_filtered::<Entity, With<C>>();
    let entities: Vec<_> = query.iter(world).collect();
    // From the end, so that no row of the table has to move.
    for entity in entities.into_iter().rev() {
        // A child has already gone if its parent went first.
        world.try_despawn(entity).ok();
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
