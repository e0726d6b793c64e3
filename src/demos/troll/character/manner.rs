//! What the troll is seen to be doing, and how it feels.

use bevy::ecs::system::SystemParam;

use super::super::{
    TrollSetup,
    creature::{Creature, CreatureItem, HEEDING},
    errand::{Errand, Task},
    upbringing::{Teacher, Upbringing},
};
use crate::{
    algorithms::troll::{Deed, Patch},
    shell::prelude::*,
};

/// It looks ill for this many ticks after eating berries.
const QUEASY: u64 = 180;
/// The share of a meal of berries that it enjoys.
const BLISS: f32 = 0.35;
/// A need shows on its face from this level.
const SHOWS: f32 = 0.7;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Doing {
    Waving,
    Standing,
    Walking,
    Fleeing,
    /// With the share of the food that is left.
    Eating(Patch, f32),
    Retching,
    Refusing(Patch),
    Drinking,
    Sleeping,
    /// Praised for this.
    Cheering(Deed),
    /// Scolded for this.
    Cringing(Deed),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mood {
    Content,
    Curious,
    Happy,
    Proud,
    Ashamed,
    Disgusted,
    Hungry,
    Thirsty,
    Sleepy,
    Peaceful,
    Frightened,
    Sick,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Manner {
    pub doing: Doing,
    pub mood: Mood,
}

impl Manner {
    pub fn of(
        troll: &CreatureItem,
        upbringing: &Upbringing,
        setup: &TrollSetup,
        tick: u64,
    ) -> Self {
        let doing = reaction(troll, upbringing, tick).unwrap_or_else(|| occupation(troll, setup));
        let meal = upbringing.latest(Deed::EatBerries);
        let is_queasy =
            meal.is_some_and(|it| it.teacher == Teacher::Experience && tick < it.tick + QUEASY);
        let mood = match doing {
            Doing::Waving | Doing::Eating(..) | Doing::Drinking => Mood::Happy,
            Doing::Fleeing => Mood::Frightened,
            Doing::Retching => Mood::Sick,
            Doing::Refusing(_) => Mood::Disgusted,
            Doing::Sleeping => Mood::Peaceful,
            Doing::Cheering(_) => Mood::Proud,
            Doing::Cringing(_) => Mood::Ashamed,
            Doing::Standing | Doing::Walking if is_queasy => Mood::Sick,
            Doing::Standing | Doing::Walking => mood_from_needs(troll),
        };
        Self { doing, mood }
    }
}

/// To praise or a scolding, until it has passed or something else has happened to it.
fn reaction(troll: &CreatureItem, upbringing: &Upbringing, tick: u64) -> Option<Doing> {
    let verdict = upbringing.verdict?;
    let mut lessons = Deed::ALL
        .into_iter()
        .filter_map(|deed| upbringing.latest(deed));
    let is_latest = lessons.all(|lesson| lesson.event <= verdict.event);
    let is_refusing = matches!(troll.intent.errand, Errand::Spurn(_)) && troll.legs.halted == 0;
    let is_fresh = tick <= verdict.tick + u64::from(HEEDING) && is_latest && !is_refusing;
    is_fresh.then_some(match verdict.teacher {
        Teacher::Praise => Doing::Cheering(verdict.deed),
        _ => Doing::Cringing(verdict.deed),
    })
}

fn occupation(troll: &CreatureItem, setup: &TrollSetup) -> Doing {
    let errand = troll.intent.errand;
    let meal = troll.experience.last_deed.and_then(Deed::food);
    match (troll.intent.task, errand, meal) {
        (_, Errand::Spurn(food), _) => Doing::Refusing(food),
        (Task::Staying(ticks), Errand::Food(_) | Errand::Treat(_), Some(food)) => {
            let left = (ticks as f32 / errand.stay(setup) as f32).min(1.0);
            match food == Patch::Berries && left < 1.0 - BLISS {
                true => Doing::Retching,
                false => Doing::Eating(food, left),
            }
        }
        (Task::Staying(_), Errand::Water, _) => Doing::Drinking,
        (Task::Staying(_), Errand::Nap { .. }, _) => Doing::Sleeping,
        (Task::Walking, Errand::Safety { .. }, _) => Doing::Fleeing,
        _ if troll.is_greeting() => Doing::Waving,
        _ if troll.is_moving() => Doing::Walking,
        _ => Doing::Standing,
    }
}

fn mood_from_needs(troll: &CreatureItem) -> Mood {
    let needs = troll.needs;
    match troll.intent.errand {
        _ if needs.fear > 0.2 => Mood::Frightened,
        Errand::Food(_) => Mood::Hungry,
        Errand::Water => Mood::Thirsty,
        Errand::Nap { .. } => Mood::Sleepy,
        Errand::Called(_) | Errand::Treat(_) => Mood::Happy,
        _ if needs.tiredness > SHOWS => Mood::Sleepy,
        _ if needs.thirst > SHOWS => Mood::Thirsty,
        _ if needs.hunger > SHOWS => Mood::Hungry,
        Errand::Frontier => Mood::Curious,
        _ => Mood::Content,
    }
}

/// The troll at the moment that is being drawn.
#[derive(SystemParam)]
pub struct Portrait<'w, 's> {
    pub troll: Single<'w, 's, Creature>,
    pub upbringing: Res<'w, Upbringing>,
    pub setup: Res<'w, TrollSetup>,
    pub playhead: Res<'w, Playhead>,
    clock: Res<'w, Clock>,
}

impl Portrait<'_, '_> {
    pub fn manner(&self) -> Manner {
        Manner::of(
            &self.troll,
            &self.upbringing,
            &self.setup,
            self.clock.tick(),
        )
    }

    /// The run's own time, which drives whatever repeats. It wraps, to stay precise.
    pub fn seconds(&self) -> f32 {
        ((self.clock.tick() % 72_000) as f32 + self.playhead.blend) / TrollSetup::RATE
    }
}
