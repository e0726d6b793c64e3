//! Events: what happened and why, in plain sentences.

use std::{collections::BTreeMap, sync::Arc};

use super::interned::{Constant, interned};
use bevy::prelude::*;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A kind of event. A demo keeps each of its kinds as a constant.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct EventKind {
    /// What the list of events filters and counts by.
    #[serde(deserialize_with = "interned")]
    pub name: Constant,
    /// Marked on the timeline, and a stop for `[` and `]`.
    pub notable: bool,
}

impl EventKind {
    /// A kind that is only listed.
    pub const fn plain(name: &'static str) -> Self {
        Self {
            name,
            notable: false,
        }
    }

    /// A kind that is also marked on the timeline.
    pub const fn notable(name: &'static str) -> Self {
        Self {
            name,
            notable: true,
        }
    }
}

/// An event's place in its run, from 0. A component may keep one, to cite as a cause later.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EventId(pub u64);

/// It adds nothing to the digest: runs whose things agree have not parted.
impl Serialize for EventId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit()
    }
}

/// Something that happened in a run.
#[derive(Debug, Clone, PartialEq)]
pub struct Event {
    /// What later events cite it by.
    pub id: EventId,
    /// When it happened.
    pub tick: u64,
    /// What it is listed under.
    pub kind: EventKind,
    /// What happened, as a sentence.
    pub text: Arc<str>,
    /// Earlier events that brought this one about.
    pub causes: Vec<EventId>,
}

/// With the numbers that an [`EventId`] keeps from the digest.
impl Serialize for Event {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let causes: Vec<_> = self.causes.iter().map(|cause| cause.0).collect();
        (self.id.0, self.tick, self.kind, &self.text, causes).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Event {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (id, tick, kind, text, causes): (_, _, _, _, Vec<_>) =
            Deserialize::deserialize(deserializer)?;
        Ok(Self {
            id: EventId(id),
            tick,
            kind,
            text,
            causes: causes.into_iter().map(EventId).collect(),
        })
    }
}

/// Where the simulation notes its events.
#[derive(Resource, Debug, Clone, Default)]
pub struct Journal {
    pub(super) tick: u64,
    written: u64,
    fresh: Vec<Event>,
    latest: Option<Arc<str>>,
    totals: BTreeMap<&'static str, u64>,
}

impl Journal {
    /// Records an event at the present tick.
    pub fn note(&mut self, kind: EventKind, text: impl Into<Arc<str>>) -> EventId {
        self.note_because(kind, text, [])
    }

    /// Records an event with the earlier ones that caused it, which the Events tab shows as its reasons.
    pub fn note_because(
        &mut self,
        kind: EventKind,
        text: impl Into<Arc<str>>,
        causes: impl IntoIterator<Item = EventId>,
    ) -> EventId {
        let event = Event {
            id: self.next_id(),
            tick: self.tick,
            kind,
            text: text.into(),
            causes: causes.into_iter().collect(),
        };
        let id = event.id;
        self.written += 1;
        *self.totals.entry(kind.name).or_default() += 1;
        self.latest = Some(event.text.clone());
        self.fresh.push(event);
        id
    }

    /// Every event up to the present has a smaller id than this.
    pub fn next_id(&self) -> EventId {
        EventId(self.written)
    }

    /// The sentence of the latest event.
    pub fn latest(&self) -> Option<&str> {
        self.latest.as_deref()
    }

    /// How many events of each kind there have been, by the kind's name.
    pub fn totals(&self) -> &BTreeMap<&'static str, u64> {
        &self.totals
    }

    /// Hands over the events noted since the last call.
    pub fn drain(&mut self) -> std::vec::Drain<'_, Event> {
        self.fresh.drain(..)
    }
}
