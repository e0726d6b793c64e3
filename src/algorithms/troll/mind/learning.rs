//! What the troll takes from what it sees, what it does and what it is told.

use bevy_math::IVec2;

use super::{Errand, Mind, Mood, News, Task};
use crate::algorithms::troll::{Deed, Patch, Personality};

/// For this many ticks after a deed, praise is taken to be for that and not for walking on.
const JUST_NOW: u64 = 60;

fn tally(count: &mut u8) {
    *count = count.saturating_add(1);
}

impl Mind {
    pub(in crate::algorithms::troll) fn notice(&mut self, square: IVec2, found: Patch) {
        let expected = self.map.found(square);
        if expected == Some(found) {
            return;
        }
        if !self.map.knows_of(found) && found.is_walkable() && found != Patch::Ground {
            self.news.push(News::Found(found));
        }
        let room = self.map.squares().allocated();
        self.map.record(square, found);
        if room != self.map.squares().allocated() {
            self.news.push(News::Regrew);
        }
        if let Some(expected) = expected {
            self.news.push(News::Surprised {
                square,
                expected,
                found,
            });
            (self.has_mapped_all, self.retry_at) = (false, [0; 3]);
        } else if self.errand == Errand::Frontier
            && (self.last_deed.is_none() || self.age > self.last_deed_at + JUST_NOW)
        {
            self.last_deed = Some(Deed::Explore);
        }
        // A search cannot go on over a map that has changed beneath it.
        if expected.is_some() || self.task != Task::Walking {
            self.plan_again();
        }
    }

    pub(in crate::algorithms::troll) fn sting(&mut self, from: IVec2, personality: Personality) {
        self.map.revise(from, |it| tally(&mut it.frights));
        self.frights += 1;
        self.needs.fear = 1.0 - 0.6 * personality.courage;
        self.finish(Deed::DisturbWasps, -1.0, 0.5);
        if !self.is_daring && self.errand.mood() != Mood::Flee {
            let distance = (9.0 * self.needs.fear) as i32;
            self.take_up(Errand::Safety { from, distance });
        }
    }

    /// Praises or scolds what it just did, and gives that deed.
    pub fn judge(&mut self, is_praise: bool) -> Option<Deed> {
        let deed = self.last_deed?;
        let felt = if is_praise { 1.0 } else { -1.0 };
        self.opinions.learn(deed, felt, 0.5);
        Some(deed)
    }

    /// Does what it came for.
    pub(super) fn arrive(&mut self, here: IVec2, personality: Personality) {
        self.route.clear();
        let ticks = match self.errand {
            Errand::Frontier => 0,
            Errand::Safety { .. } => 10,
            Errand::Called(_) => 40,
            Errand::Stroll(_) => 6 + (40.0 * personality.laziness) as u32,
            Errand::Home => {
                self.claim(here, personality.territory());
                20
            }
            Errand::Food(_) => {
                self.eat(here);
                24
            }
            Errand::Water => {
                self.map.revise(here, |it| tally(&mut it.drinks));
                self.needs.thirst = 0.0;
                self.finish(Deed::Drink, 0.25, 0.3);
                20
            }
            Errand::Nap { in_shelter } => {
                self.map.revise(here, |it| tally(&mut it.naps));
                let (deed, felt, left) = match in_shelter {
                    true => (Deed::NapInShelter, 0.3, 0.0),
                    false => (Deed::NapOutside, -0.1, 0.25),
                };
                self.needs.tiredness = left;
                self.finish(deed, felt, 0.3);
                45
            }
        };
        self.task = Task::Staying(ticks);
    }

    fn eat(&mut self, here: IVec2) {
        let Some(deed) = self.map.found(here).and_then(Deed::eating) else {
            return;
        };
        self.map.revise(here, |it| tally(&mut it.meals));
        if deed == Deed::EatBerries {
            self.map.revise(here, |it| tally(&mut it.illnesses));
            self.illnesses += 1;
            self.needs.tiredness = (self.needs.tiredness + 0.2).min(1.0);
            self.finish(deed, -1.0, 0.8);
            self.news.push(News::FellIll(deed));
        } else {
            self.needs.hunger = 0.0;
            self.finish(deed, 0.25, 0.4);
        }
    }

    fn finish(&mut self, deed: Deed, felt: f32, share: f32) {
        self.opinions.learn(deed, felt, share);
        (self.last_deed, self.last_deed_at) = (Some(deed), self.age);
        self.news.push(News::Did(deed));
    }

    /// Takes the squares that are the shortest walk from home.
    fn claim(&mut self, home: IVec2, size: usize) {
        for square in self.territory.drain(..) {
            self.map.revise(square, |it| it.is_claimed = false);
        }
        self.planner.begin_recall(&self.map, home);
        while self.territory.len() < size
            && let Some(square) = self.planner.next_nearest(&self.map)
        {
            self.map.revise(square, |it| it.is_claimed = true);
            self.territory.push(square);
        }
        self.claimed_for = size;
        self.news.push(News::Claimed);
    }
}
