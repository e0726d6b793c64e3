//! What the troll knows and wants, and how it carries an errand through. Nothing here can see the
//! world.

mod choosing;
mod learning;

use std::{collections::VecDeque, task::Poll};

use bevy_math::{IVec2, Vec2};
use rand::Rng;
use serde::Serialize;

use super::{Deed, MentalMap, Method, Needs, Opinions, Patch, Personality, Planner};
use crate::algorithms::growing::Area;

/// It is at a square once it is this near to its middle.
const ARRIVED: f32 = 0.3;
/// It cuts straight across to a square of its route that is up to this far off.
const SHORT_CUT: f32 = 5.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, bevy::reflect::Reflect)]
pub enum Mood {
    #[default]
    Explore,
    Settle,
    Forage,
    Drink,
    Rest,
    Flee,
}

/// Where it is trying to get to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Errand {
    /// The nearest edge of its map.
    Frontier,
    /// A place to claim a territory round.
    Home,
    Stroll(IVec2),
    Called(IVec2),
    /// Any of these foods.
    Food([Option<Patch>; 3]),
    Water,
    Nap {
        in_shelter: bool,
    },
    /// At least this many squares from a fright.
    Safety {
        from: IVec2,
        distance: i32,
    },
}

impl Errand {
    pub fn mood(self) -> Mood {
        match self {
            Self::Frontier => Mood::Explore,
            Self::Home | Self::Stroll(_) | Self::Called(_) => Mood::Settle,
            Self::Food(_) => Mood::Forage,
            Self::Water => Mood::Drink,
            Self::Nap { .. } => Mood::Rest,
            Self::Safety { .. } => Mood::Flee,
        }
    }
}

/// How far an errand has got.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Task {
    /// It needs a new errand.
    Choosing,
    /// It is about to set out, or to plan again.
    Starting,
    /// Looking through its map for the nearest square that would do.
    Recalling,
    Routing,
    Walking,
    /// There, for this many more ticks.
    Staying(u32),
}

/// Something worth telling.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum News {
    /// It has a new kind of errand.
    Turned(Errand),
    /// The first of its kind.
    Found(Patch),
    Regrew,
    Surprised {
        square: IVec2,
        expected: Patch,
        found: Patch,
    },
    Routed {
        steps: usize,
    },
    NoWay(Errand),
    Dared,
    Did(Deed),
    FellIll(Deed),
    MappedAll,
    Claimed,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Mind {
    pub map: MentalMap,
    pub needs: Needs,
    pub opinions: Opinions,
    pub errand: Errand,
    pub task: Task,
    pub planner: Planner,
    /// The squares still ahead.
    pub route: VecDeque<IVec2>,
    /// Nearest to home first.
    pub territory: Vec<IVec2>,
    /// What praise or a scolding would be taken to mean.
    pub last_deed: Option<Deed>,
    /// It can reach no edge of its map.
    pub has_mapped_all: bool,
    pub frights: u32,
    pub illnesses: u32,
    /// For whoever is watching to take.
    #[serde(skip)]
    pub news: Vec<News>,
    /// In ticks, as are the times below.
    age: u64,
    last_deed_at: u64,
    /// When food, water and shelter are next worth looking for, after it found no way to them.
    retry_at: [u64; 3],
    /// The size of territory that it wanted when it last claimed one.
    claimed_for: usize,
    /// It will go through wasps on this errand.
    is_daring: bool,
    /// Ticks of exploring that it owes itself, and whether it puts them before its needs.
    owed: u32,
    is_restless: bool,
}

impl Mind {
    pub(super) fn new(area: Area) -> Self {
        Self {
            map: MentalMap::new(area),
            needs: Needs::ON_ARRIVAL,
            opinions: Opinions::default(),
            errand: Errand::Frontier,
            task: Task::Choosing,
            planner: Planner::default(),
            route: VecDeque::new(),
            territory: Vec::new(),
            last_deed: None,
            has_mapped_all: false,
            frights: 0,
            illnesses: 0,
            news: Vec::new(),
            age: 0,
            last_deed_at: 0,
            retry_at: [0; 3],
            claimed_for: 0,
            is_daring: false,
            owed: 0,
            is_restless: false,
        }
    }

    /// One tick's thought. Gives the point to walk towards, if any.
    pub(super) fn think(
        &mut self,
        position: Vec2,
        personality: Personality,
        method: Method,
        random: &mut impl Rng,
    ) -> Option<Vec2> {
        let here = position.round().as_ivec2();
        self.age += 1;
        self.needs.tick(personality);
        self.keep_accounts();
        // Each stage that finishes runs on into the next, so a short trip costs no pause.
        if self.task == Task::Walking && self.has_arrived(position) {
            self.arrive(here, personality);
        }
        if let Task::Staying(ticks) = self.task {
            self.task = ticks.checked_sub(1).map_or(Task::Choosing, Task::Staying);
        }
        if self.task == Task::Choosing {
            let errand = self.choose(personality, random);
            self.take_up(errand);
        }
        if self.task == Task::Starting {
            self.set_out(here, personality, method);
        }
        if self.task == Task::Recalling {
            self.recall(here, personality, method);
        }
        if self.task == Task::Routing {
            self.plan(personality);
        }
        (self.task == Task::Walking).then(|| self.aim(position))?
    }

    fn take_up(&mut self, errand: Errand) {
        if errand.mood() != self.errand.mood() {
            self.news.push(News::Turned(errand));
        }
        (self.errand, self.task, self.is_daring) = (errand, Task::Starting, false);
        self.route.clear();
    }

    /// Drops the route, and keeps the errand.
    fn plan_again(&mut self) {
        if matches!(self.task, Task::Recalling | Task::Routing | Task::Walking) {
            self.task = Task::Starting;
            self.route.clear();
        }
    }

    /// After a change of personality or of search. It may now dare what it did not.
    pub fn reconsider(&mut self, method: Method) {
        self.has_mapped_all &= !self.map.is_hemmed_by_wasps();
        if self.planner.method != method {
            self.plan_again();
        }
    }

    /// Sends it to a square. False if its map shows no ground there.
    pub fn call(&mut self, square: IVec2) -> bool {
        let is_ground = self.map.found(square).is_some_and(Patch::is_walkable);
        if is_ground {
            self.take_up(Errand::Called(square));
        }
        is_ground
    }

    fn set_out(&mut self, here: IVec2, personality: Personality, method: Method) {
        let bearable = Opinions::REFUSES - 0.6 * personality.courage;
        let fears_wasps = self.opinions.of(Deed::DisturbWasps) < bearable;
        self.map.shun_wasps(fears_wasps && !self.is_daring);
        let goal = match self.errand {
            Errand::Stroll(square) | Errand::Called(square) => square,
            Errand::Nap { in_shelter: false } => here,
            Errand::Home if !self.may_seek(Patch::Shelter) => here,
            _ => {
                self.planner.begin_recall(&self.map, here);
                return self.task = Task::Recalling;
            }
        };
        self.planner.begin_route(&self.map, [here, goal], method);
        self.task = Task::Routing;
    }

    fn recall(&mut self, here: IVec2, personality: Personality, method: Method) {
        let map = &self.map;
        let would_do = |square: IVec2| match self.errand {
            Errand::Frontier => map.unknown_beside(square).is_some(),
            Errand::Food(foods) => foods.contains(&map.found(square)),
            Errand::Water => map.found(square) == Some(Patch::Spring),
            Errand::Safety { from, distance } => square.distance_squared(from) >= distance.pow(2),
            _ => map.found(square) == Some(Patch::Shelter),
        };
        match self.planner.recall(map, would_do) {
            Poll::Pending => {}
            Poll::Ready(None) => self.find_no_way(personality),
            Poll::Ready(Some(goal)) => {
                self.planner.begin_route(map, [here, goal], method);
                self.task = Task::Routing;
            }
        }
    }

    fn plan(&mut self, personality: Personality) {
        match self.planner.route(&self.map) {
            Poll::Pending => {}
            Poll::Ready(None) => self.find_no_way(personality),
            Poll::Ready(Some(route)) => {
                self.news.push(News::Routed { steps: route.len() });
                (self.route, self.task) = (route.into(), Task::Walking);
                if self.errand == Errand::Frontier {
                    self.route
                        .extend(self.map.unknown_beside(self.planner.goal));
                }
            }
        }
    }

    fn has_arrived(&mut self, position: Vec2) -> bool {
        self.route
            .pop_front_if(|next| next.as_vec2().distance(position) < ARRIVED);
        // To see the unknown square is as good as to stand in it.
        let is_seen = |&end: &IVec2| self.map.found(end).is_some();
        self.route.is_empty()
            || self.errand == Errand::Frontier && self.route.back().is_some_and(is_seen)
    }

    /// The furthest square of the route that it can walk straight to.
    fn aim(&mut self, position: Vec2) -> Option<Vec2> {
        while let Some(further) = self.route.get(1).map(|square| square.as_vec2())
            && further.distance(position) < SHORT_CUT
            && self.map.is_clear(position, further)
        {
            self.route.pop_front();
        }
        self.route.front().map(|square| square.as_vec2())
    }
}
