//! The record of the match, in which each happening is noted with its causes.

use bevy::ecs::system::SystemParam;

use super::narration;
use crate::{
    algorithms::soccer::record::{Deed, Happening, HappeningId, Log, Record},
    lab::prelude::*,
};

#[derive(Resource, Debug, Clone, Default)]
pub struct Chronicle {
    pub record: Record,
    /// The journal's event for each happening.
    pub events: Log<EventId>,
    /// Something has happened that the players have not yet thought about.
    pub has_news: bool,
}

impl Chronicle {
    pub fn happening_of(&self, event: EventId) -> Option<HappeningId> {
        self.events.iter().position(|&known| known == event)
    }

    /// The latest happening of some sort.
    pub fn latest(&self, is_wanted: impl Fn(Deed) -> bool) -> Option<HappeningId> {
        (self.record.ids()).rfind(|&id| is_wanted(self.record[id].deed))
    }
}

/// Notes happenings, in the record and in the journal.
#[derive(SystemParam)]
pub struct Recorder<'w> {
    pub chronicle: ResMut<'w, Chronicle>,
    journal: ResMut<'w, Journal>,
    clock: Res<'w, Clock>,
}

impl Recorder<'_> {
    pub fn tick(&self) -> u32 {
        self.clock.tick() as u32
    }

    pub fn note(&mut self, deed: Deed, causes: Vec<HappeningId>) -> HappeningId {
        let (tick, Chronicle { record, events, .. }) = (self.tick(), &mut *self.chronicle);
        let (kind, text) = (narration::kind(deed), narration::sentence(deed));
        let because = causes.iter().map(|&cause| events[cause]);
        events.push(self.journal.note_because(kind, text, because));
        record.push(Happening { tick, deed, causes })
    }
}
