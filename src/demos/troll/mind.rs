//! The parts of the troll that change whenever it sees or does something.

use bevy::ecs::query::QueryData;

use super::{
    creature::{Experience, Intent, Memory, Opinions, Route, Untold},
    errand::{Errand, News, Task},
};
use crate::{
    algorithms::troll::{Deed, Patch},
    lab::prelude::*,
};

/// For this many ticks after a deed, praise is taken to be for that and not for walking on.
const JUST_NOW: u64 = 60;

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Mind {
    pub memory: &'static mut Memory,
    pub experience: &'static mut Experience,
    pub intent: &'static mut Intent,
    pub route: &'static mut Route,
    pub untold: &'static mut Untold,
}

impl MindItem<'_, '_> {
    pub fn take_up(&mut self, errand: Errand) {
        self.intent
            .take_up(errand, &mut self.route, &mut self.untold);
    }

    pub fn plan_again(&mut self) {
        self.intent.plan_again(&mut self.route);
    }

    /// Puts what it finds in a square on its map.
    #[inline]
    pub fn notice(&mut self, square: IVec2, found: Patch) {
        let expected = self.memory.map.found(square);
        if expected != Some(found) {
            self.discover(square, expected, found);
        }
    }

    fn discover(&mut self, square: IVec2, expected: Option<Patch>, found: Patch) {
        let (memory, experience) = (&mut *self.memory, &mut *self.experience);
        if !memory.map.knows_of(found) && found.is_landmark() {
            self.untold.push(News::Found(found));
        }
        let room = memory.map.squares().allocated();
        memory.map.record(square, found);
        if room != memory.map.squares().allocated() {
            self.untold.push(News::Regrew);
        }
        if let Some(expected) = expected {
            self.untold.push(News::Surprised {
                square,
                expected,
                found,
            });
            (memory.has_mapped_all, memory.retry_at) = (false, default());
        } else if self.intent.errand == Errand::Frontier
            && (experience.last_deed.is_none()
                || experience.age > experience.last_deed_at + JUST_NOW)
        {
            experience.last_deed = Some(Deed::Explore);
        }
        // A search cannot go on over a map that has changed beneath it.
        if expected.is_some() || self.intent.task != Task::Walking {
            self.plan_again();
        }
    }

    /// Moves its opinion of what it has just done a share of the way to how that felt.
    pub fn finish(&mut self, deed: Deed, opinions: &mut Opinions, felt: f32, share: f32) {
        opinions.learn(deed, felt, share);
        self.experience.last_deed = Some(deed);
        self.experience.last_deed_at = self.experience.age;
        self.untold.push(News::Did(deed));
    }
}
