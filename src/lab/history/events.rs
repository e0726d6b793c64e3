//! The events of a run, with the oldest dropped when they outgrow their budget.

use std::collections::VecDeque;

use crate::lab::journal::{Event, EventId};

pub struct Events {
    /// Consecutive by id.
    kept: VecDeque<Event>,
    /// The id of the first kept, which is also how many were dropped.
    first: u64,
    /// The ids of the notable ones among those kept.
    notable: VecDeque<EventId>,
    bytes: usize,
    budget: usize,
}

impl Events {
    pub fn new(budget: usize) -> Self {
        Self {
            kept: VecDeque::new(),
            first: 0,
            notable: VecDeque::new(),
            bytes: 0,
            budget,
        }
    }

    /// Ignores an event that a replay has made again.
    pub fn record(&mut self, event: Event) {
        if event.id.0 < self.first + self.kept.len() as u64 {
            return;
        }
        if event.kind.notable {
            self.notable.push_back(event.id);
        }
        self.bytes += bytes(&event);
        self.kept.push_back(event);
        while self.bytes > self.budget
            && let Some(oldest) = self.kept.pop_front()
        {
            self.bytes -= bytes(&oldest);
            self.first += 1;
            self.notable.pop_front_if(|id| *id == oldest.id);
        }
    }

    /// Forgets this event and all later ones.
    pub fn forget_from(&mut self, id: EventId) {
        while let Some(latest) = self.kept.pop_back_if(|event| event.id >= id) {
            self.bytes -= bytes(&latest);
        }
        self.notable
            .truncate(self.notable.partition_point(|&notable| notable < id));
        self.first = self.first.min(id.0);
    }

    pub fn get(&self, id: EventId) -> Option<&Event> {
        self.kept.get(id.0.checked_sub(self.first)? as usize)
    }

    /// An event and what led to it, nearest causes first, up to `most` in all. Oldest first.
    pub fn chain(&self, id: EventId, most: usize) -> Vec<&Event> {
        let mut chain: Vec<_> = self.get(id).into_iter().collect();
        let mut explained = 0;
        while let Some(event) = chain.get(explained) {
            for cause in event.causes.iter().filter_map(|&cause| self.get(cause)) {
                if chain.len() < most && chain.iter().all(|known| known.id != cause.id) {
                    chain.push(cause);
                }
            }
            explained += 1;
        }
        chain.sort_by_key(|event| event.id);
        chain
    }

    /// Oldest first.
    pub fn all(&self) -> &VecDeque<Event> {
        &self.kept
    }

    /// How many of the oldest are no longer kept.
    pub fn dropped(&self) -> u64 {
        self.first
    }

    /// The first notable event after `tick`.
    pub fn notable_after(&self, tick: u64) -> Option<&Event> {
        self.get(*self.notable.get(self.notable_until(tick))?)
    }

    /// The last notable event before `tick`.
    pub fn notable_before(&self, tick: u64) -> Option<&Event> {
        self.get(self.notable[self.notable_until(tick.checked_sub(1)?).checked_sub(1)?])
    }

    /// How many notable events are kept from up to and including `tick`.
    fn notable_until(&self, tick: u64) -> usize {
        let is_due = |&id: &EventId| self.get(id).is_some_and(|event| event.tick <= tick);
        self.notable.partition_point(is_due)
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

fn bytes(event: &Event) -> usize {
    const ALLOCATION_OVERHEAD: usize = 48;
    size_of::<Event>() + event.text.len() + size_of_val(&event.causes[..]) + ALLOCATION_OVERHEAD
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::journal::EventKind;

    fn event(id: u64) -> Event {
        Event {
            id: EventId(id),
            tick: id * 10,
            kind: EventKind {
                name: "beat",
                notable: id.is_multiple_of(5),
            },
            text: "A beat.".into(),
            causes: Vec::new(),
        }
    }

    #[test]
    fn a_chain_holds_every_cause_once_and_nothing_else() {
        let mut events = Events::new(1 << 20);
        for (id, causes) in [vec![], vec![], vec![0], vec![0], vec![2, 3]]
            .into_iter()
            .enumerate()
        {
            events.record(Event {
                causes: causes.into_iter().map(EventId).collect(),
                ..event(id as u64)
            });
        }
        let ids = |most| {
            events
                .chain(EventId(4), most)
                .iter()
                .map(|event| event.id.0)
                .collect::<Vec<_>>()
        };
        assert_eq!((ids(9), ids(3)), (vec![0, 2, 3, 4], vec![2, 3, 4]));
    }

    #[test]
    fn the_oldest_go_and_a_replay_adds_nothing() {
        let mut events = Events::new(20 * bytes(&event(0)));
        (0..100)
            .chain(90..95)
            .for_each(|id| events.record(event(id)));
        assert_eq!((events.dropped(), events.all().len()), (80, 20));
        assert_eq!(events.notable_after(850).map(|event| event.tick), Some(900));
        assert_eq!(
            events.notable_before(850).map(|event| event.tick),
            Some(800)
        );
        assert_eq!(events.notable_before(800), None);

        events.forget_from(EventId(10));
        events.record(event(10));
        assert_eq!(events.notable_after(0), Some(&event(10)));
    }
}
