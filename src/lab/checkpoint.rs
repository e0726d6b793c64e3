//! A run's whole state as a plain value, and the digest of that state.

use std::fmt;

use bevy::prelude::*;
use xxhash_rust::xxh3::Xxh3;

use super::{
    clock::Clock,
    journal::Journal,
    parts::{Part, Saved},
    random::Streams,
    registry::Entry,
    rules::Rules,
    running::{self, Running},
    script::Scripts,
    setup::Setup,
    systems::SystemBits,
    work::Work,
};

/// Everything needed to go on from one moment, in any app that has the demo's simulation.
pub struct Checkpoint {
    demo: &'static Entry,
    start: u64,
    setup: Setup,
    ran: SystemBits,
    clock: Clock,
    streams: Streams,
    journal: Journal,
    work: Work,
    scripts: Scripts,
    parts: Vec<Saved>,
    bytes: usize,
}

impl Checkpoint {
    pub fn capture(world: &mut World) -> Self {
        let Running {
            demo,
            start,
            setup,
            rules,
        } = world.resource::<Running>().clone();
        let streams = world.resource::<Streams>().clone();
        let scripts = world.resource::<Scripts>().clone();
        let (parts, sizes): (_, Vec<_>) = rules.parts.iter().map(|part| (part.save)(world)).unzip();
        Self {
            demo,
            start,
            setup,
            ran: rules.switchboard.ran(),
            clock: *world.resource(),
            bytes: size_of::<Self>()
                + streams.bytes()
                + scripts.bytes()
                + sizes.iter().sum::<usize>(),
            scripts,
            streams,
            journal: world.resource::<Journal>().clone(),
            work: world.resource::<Work>().clone(),
            parts,
        }
    }

    /// Puts the run into `world` in place of whatever was there. No simulation system runs.
    pub fn restore(&self, world: &mut World) {
        let open = world.get_resource::<Running>();
        // Another run gets entities of its own, for its view to dress afresh.
        if open.is_some_and(|running| running.start != self.start) {
            running::close(world);
        }
        let rules = Rules::of(world, self.demo);
        for (part, saved) in rules.parts.iter().zip(&self.parts) {
            (part.restore)(world, saved);
        }
        for (part, saved) in rules.parts.iter().zip(&self.parts) {
            (part.prune)(world, saved);
        }
        rules.switchboard.set_ran(self.ran);
        self.setup.install(world);
        world.insert_resource(Running {
            demo: self.demo,
            start: self.start,
            setup: self.setup.clone(),
            rules,
        });
        world.insert_resource(self.clock);
        world.insert_resource(self.streams.clone());
        world.insert_resource(self.journal.clone());
        world.insert_resource(self.work.clone());
        world.insert_resource(self.scripts.clone());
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
