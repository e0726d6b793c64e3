//! What a person can do to the troll: praise, scold, feed or call it, and change its world.

use bevy::ecs::system::SystemParam;

use super::{
    TrollSetup, TrollState,
    country::objection,
    creature::{Eyes, HEEDING, Legs, Opinions, square_at},
    errand::{Errand, Task},
    events::{BY_HAND, Causes, LESSON},
    mind::Mind,
    narration,
    upbringing::{Lesson, Teacher, Upbringing},
};
use crate::{
    algorithms::troll::{Deed, Land, Patch},
    lab::prelude::*,
};

/// The troll, and the records of what is done to it.
#[derive(SystemParam)]
pub struct Pupil<'w, 's> {
    troll: Single<'w, 's, (&'static mut Opinions, &'static mut Legs, Mind)>,
    eyes: Single<'w, 's, (&'static Position<Vec2>, &'static mut Eyes)>,
    upbringing: ResMut<'w, Upbringing>,
    causes: ResMut<'w, Causes>,
    journal: ResMut<'w, Journal>,
    setup: Res<'w, TrollSetup>,
    clock: Res<'w, Clock>,
}

impl Pupil<'_, '_> {
    /// Moves its opinion of what it just did halfway to +1 or −1.
    pub fn judge(&mut self, teacher: Teacher) -> Result<(), Refusal> {
        let (opinions, legs, mind) = &mut *self.troll;
        let deed = mind.experience.last_deed;
        let deed = deed.ok_or_else(|| Refusal::new("The troll has done nothing yet."))?;
        let is_praise = teacher == Teacher::Praise;
        opinions.learn(deed, if is_praise { 1.0 } else { -1.0 }, 0.5);

        let text = narration::verdict(is_praise, deed, opinions);
        let because = self.causes.deed.filter(|_| deed != Deed::Explore);
        let event = self.journal.note_because(LESSON, text, because);
        self.causes.lesson = Some(event);
        self.upbringing.record(Lesson {
            deed,
            teacher,
            opinion: opinions.of(deed),
            tick: self.clock.tick(),
            event,
        });
        if self.setup.unhurried && mind.intent.errand.state() != TrollState::Flee {
            legs.halted = HEEDING;
            if matches!(mind.intent.task, Task::Staying(_)) {
                mind.intent.task = Task::Staying(HEEDING - 1);
            }
        }
        Ok(())
    }

    /// It eats what it is handed, hungry or not, unless it has learned to refuse it.
    pub fn offer(&mut self, food: Patch) -> Result<(), Refusal> {
        let (opinions, legs, mind) = &mut *self.troll;
        let name = narration::patch(food);
        let deed = Deed::eating(food);
        let deed = deed.ok_or_else(|| Refusal::new(format!("A troll cannot eat {name}.")))?;
        let text = format!("You offer the troll {name}.");
        self.causes.errand = Some(self.journal.note(BY_HAND, text));
        legs.halted = 0;
        mind.take_up(match opinions.of(deed) > Opinions::REFUSES {
            true => Errand::Treat(food),
            false => Errand::Spurn(food),
        });
        Ok(())
    }

    pub fn call(&mut self, square: IVec2) -> Result<(), Refusal> {
        let (.., mind) = &mut *self.troll;
        let found = mind.memory.map.found(square);
        if !found.is_some_and(Patch::is_walkable) {
            return Err(Refusal::new("The troll's map shows no ground there."));
        }
        mind.take_up(Errand::Called(square));
        let text = format!("You call the troll to {}.", narration::place(square));
        self.causes.errand = Some(self.journal.note(BY_HAND, text));
        Ok(())
    }

    pub fn paint(&mut self, land: &mut Land, square: IVec2, patch: Patch) -> Result<(), Refusal> {
        let (position, eyes) = &mut *self.eyes;
        if let Some(reason) = objection(land, square_at(position.0), square, patch) {
            return Err(Refusal::new(reason));
        }
        land.paint(land.entrance + square, patch);
        eyes.looked_from = None;
        let (what, there) = (narration::patch(patch), narration::place(square));
        let event = self
            .journal
            .note(BY_HAND, format!("You put {what} at {there}."));
        self.causes.painted.push((square, event));
        Ok(())
    }
}
