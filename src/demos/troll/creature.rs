//! The components that make up the troll.

use std::collections::VecDeque;

use bevy::ecs::query::QueryData;

use super::errand::{Errand, News, Task};
use crate::{
    algorithms::troll::{Deed, MentalMap, Patch, Personality, Planner, Recollection},
    lab::{parts::Bulky, prelude::*},
};

/// Ticks before it looks again for something that it found no way to.
pub const RETRY_AFTER: u64 = 240;
/// Ticks for which it takes in praise or a scolding.
pub const HEEDING: u32 = 64;
/// More than any one tick brings.
const MOST_NEWS: usize = 1000;

/// Its `Position` is measured from where it came in. A square of its map is one metre wide.
#[derive(Component, Reflect, Clone, PartialEq, Serialize)]
#[require(Id, Name::new("Troll"), Legs, Eyes, Needs, Opinions, Experience)]
#[require(Restlessness, Intent, Route, Territory, Untold)]
pub struct Troll;

#[derive(Component, Reflect, Clone, PartialEq, Serialize)]
pub struct Legs {
    pub facing: Vec2,
    #[reflect(@Unit("squares"))]
    pub walked: f32,
    /// How much longer it stands still, to greet you or to listen. A hurried troll never does, and
    /// its digest has no trace of this.
    #[reflect(@Unit("ticks"))]
    #[serde(skip_serializing_if = "is_zero")]
    pub halted: u32,
}

fn is_zero(ticks: &u32) -> bool {
    *ticks == 0
}

impl Default for Legs {
    fn default() -> Self {
        Self {
            facing: Vec2::Y,
            walked: 0.0,
            halted: 0,
        }
    }
}

#[derive(Component, Reflect, Clone, PartialEq, Default, Serialize)]
pub struct Eyes {
    /// The square that it last looked round from. `None` makes it look again.
    pub looked_from: Option<IVec2>,
}

/// Each from 0, content, to 1.
#[derive(Component, Reflect, Clone, PartialEq, Serialize)]
pub struct Needs {
    #[reflect(@Limits(0.0, 1.0))]
    pub hunger: f32,
    #[reflect(@Limits(0.0, 1.0))]
    pub thirst: f32,
    #[reflect(@Limits(0.0, 1.0))]
    pub tiredness: f32,
    #[reflect(@Limits(0.0, 1.0))]
    pub fear: f32,
}

impl Default for Needs {
    fn default() -> Self {
        Self {
            hunger: 0.55,
            thirst: 0.3,
            tiredness: 0.2,
            fear: 0.0,
        }
    }
}

/// From −1 to 1 for each deed, and 0 until it has been tried.
#[derive(Component, Reflect, Clone, Copy, PartialEq, Default, Serialize)]
pub struct Opinions {
    #[reflect(@Limits(-1.0, 1.0))]
    apples: f32,
    #[reflect(@Limits(-1.0, 1.0))]
    mushrooms: f32,
    #[reflect(@Limits(-1.0, 1.0))]
    berries: f32,
    #[reflect(@Limits(-1.0, 1.0))]
    drinking: f32,
    #[reflect(@Limits(-1.0, 1.0))]
    hut_naps: f32,
    #[reflect(@Limits(-1.0, 1.0))]
    open_naps: f32,
    #[reflect(@Limits(-1.0, 1.0))]
    exploring: f32,
    #[reflect(@Limits(-1.0, 1.0))]
    wasps: f32,
}

impl Opinions {
    /// It will not choose a deed of which it thinks less than this.
    pub const REFUSES: f32 = -0.3;

    pub fn of(mut self, deed: Deed) -> f32 {
        *self.entry(deed)
    }

    /// Whether it goes round wasps. A brave troll takes more stings to put off.
    pub fn fears_wasps(self, courage: f32) -> bool {
        self.wasps < Self::REFUSES - 0.6 * courage
    }

    /// Moves an opinion a share of the way to how the deed felt this time.
    pub fn learn(&mut self, deed: Deed, felt: f32, share: f32) {
        let opinion = self.entry(deed);
        *opinion += (felt - *opinion) * share;
    }

    fn entry(&mut self, deed: Deed) -> &mut f32 {
        match deed {
            Deed::EatApples => &mut self.apples,
            Deed::EatMushrooms => &mut self.mushrooms,
            Deed::EatBerries => &mut self.berries,
            Deed::Drink => &mut self.drinking,
            Deed::NapInShelter => &mut self.hut_naps,
            Deed::NapOutside => &mut self.open_naps,
            Deed::Explore => &mut self.exploring,
            Deed::DisturbWasps => &mut self.wasps,
        }
    }
}

/// All that it knows of the world.
#[derive(Component, Reflect, Clone, PartialEq, Serialize)]
#[reflect(from_reflect = false)]
pub struct Memory {
    #[reflect(ignore)]
    pub map: MentalMap,
    /// It can reach no edge of its map.
    pub has_mapped_all: bool,
    pub retry_at: Retries,
}

/// The age at which each is next worth looking for, after it found no way to it.
#[derive(Reflect, Clone, PartialEq, Default, Serialize)]
pub struct Retries {
    pub food: u64,
    pub water: u64,
    pub shelter: u64,
}

impl Memory {
    /// The square of its map at a point. It has none only if it has been dragged off its map.
    pub fn square_at(&self, point: Vec2) -> Option<IVec2> {
        Some(square_at(point)).filter(|&square| self.map.found(square).is_some())
    }

    pub fn may_seek_water(&self, age: u64) -> bool {
        self.map.knows_of(Patch::Spring) && age >= self.retry_at.water
    }

    pub fn may_seek_shelter(&self, age: u64) -> bool {
        self.map.knows_of(Patch::Shelter) && age >= self.retry_at.shelter
    }

    /// Counts one more of something that happened in a square.
    pub fn tally(&mut self, square: IVec2, count: fn(&mut Recollection) -> &mut u8) {
        self.map
            .revise(square, |it| *count(it) = count(it).saturating_add(1));
    }
}

impl Bulky for Memory {
    fn footprint(&self) -> usize {
        let squares = self.map.squares().allocated().count();
        size_of::<Self>() + squares * (size_of::<Recollection>() + 1)
    }

    fn is_like(&self, other: &Self) -> bool {
        self == other
    }
}

pub fn square_at(point: Vec2) -> IVec2 {
    point.round().as_ivec2()
}

/// What it has been through.
#[derive(Component, Reflect, Clone, PartialEq, Default, Serialize)]
pub struct Experience {
    #[reflect(@Unit("ticks"))]
    pub age: u64,
    /// What praise or a scolding would be taken to mean.
    pub last_deed: Option<Deed>,
    #[reflect(@Unit("ticks"))]
    pub last_deed_at: u64,
    pub frights: u32,
    pub illnesses: u32,
    /// How long it has been as hungry, as thirsty or as tired as it can be. Nothing that it does
    /// depends on this, and its digest has no trace of it.
    #[reflect(@Unit("ticks"))]
    #[serde(skip)]
    pub suffered: u64,
}

/// What is left of its curiosity, from 1 to 0. New squares use it up, and so do frights.
pub fn curiosity(
    memory: &Memory,
    experience: &Experience,
    opinions: &Opinions,
    personality: Personality,
) -> f32 {
    let shaken = 30.0 * experience.frights as f32 * (1.0 - personality.courage);
    let spent = (memory.map.known() - 1) as f32 + shaken;
    let encouraged = 1.0 + opinions.of(Deed::Explore);
    (1.0 - spent / (personality.appetite() * encouraged.max(0.01))).max(0.0)
}

#[derive(Component, Reflect, Clone, PartialEq, Default, Serialize)]
pub struct Restlessness {
    /// The exploring that it owes itself.
    #[reflect(@Unit("ticks"))]
    pub owed: u32,
    /// It puts that before its needs.
    pub is_restless: bool,
}

#[derive(Component, Reflect, Clone, PartialEq, Serialize)]
pub struct Intent {
    pub errand: Errand,
    pub task: Task,
    /// It will go through wasps on this errand.
    pub is_daring: bool,
}

impl Default for Intent {
    fn default() -> Self {
        Self {
            errand: Errand::Frontier,
            task: Task::Choosing,
            is_daring: false,
        }
    }
}

impl Intent {
    pub fn take_up(&mut self, errand: Errand, route: &mut Route, untold: &mut Untold) {
        if errand.state() != self.errand.state() {
            untold.push(News::Turned(errand));
        }
        (self.errand, self.task, self.is_daring) = (errand, Task::Starting, false);
        route.ahead.clear();
    }

    /// Drops the route, and keeps the errand.
    pub fn plan_again(&mut self, route: &mut Route) {
        if matches!(self.task, Task::Recalling | Task::Routing | Task::Walking) {
            self.task = Task::Starting;
            route.ahead.clear();
        }
    }
}

#[derive(Component, Reflect, Clone, PartialEq, Default, Serialize)]
pub struct Route {
    /// The squares still to come.
    pub ahead: VecDeque<IVec2>,
    #[reflect(ignore)]
    pub planner: Planner,
}

impl Bulky for Route {
    fn footprint(&self) -> usize {
        size_of::<Self>() + self.ahead.len() * size_of::<IVec2>() + self.planner.footprint()
    }

    fn is_like(&self, other: &Self) -> bool {
        self == other
    }
}

#[derive(Component, Reflect, Clone, PartialEq, Default, Serialize)]
pub struct Territory {
    /// Nearest to home first.
    pub squares: Vec<IVec2>,
    /// How many it wanted when it claimed them.
    pub wanted: usize,
}

/// What has happened that is not yet in the journal. It does not affect the troll's life.
#[derive(Component, Reflect, Clone, Default, Serialize)]
pub struct Untold {
    #[serde(skip)]
    pub news: Vec<News>,
}

impl Untold {
    /// It cannot pile up for ever while nothing tells it.
    pub fn push(&mut self, news: News) {
        if self.news.len() < MOST_NEWS {
            self.news.push(news);
        }
    }
}

/// The troll, for whatever only describes or draws it.
#[derive(QueryData)]
pub struct Creature {
    pub position: &'static Position<Vec2>,
    pub previous: &'static Previous<Vec2>,
    pub legs: &'static Legs,
    pub needs: &'static Needs,
    pub opinions: &'static Opinions,
    pub memory: &'static Memory,
    pub experience: &'static Experience,
    pub intent: &'static Intent,
    pub route: &'static Route,
    pub territory: &'static Territory,
}

impl CreatureItem<'_, '_> {
    pub fn square(&self) -> IVec2 {
        square_at(self.position.0)
    }

    pub fn is_greeting(&self) -> bool {
        self.legs.halted > 0 && self.experience.age < u64::from(HEEDING)
    }

    pub fn is_moving(&self) -> bool {
        self.position.0 != self.previous.0
    }

    /// Where to draw it, `blend` of the way through the latest tick.
    pub fn shown_at(&self, blend: f32) -> Vec2 {
        self.position.blended(self.previous, blend)
    }

    pub fn curiosity(&self, personality: Personality) -> f32 {
        curiosity(self.memory, self.experience, self.opinions, personality)
    }
}
