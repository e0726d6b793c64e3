//! Finds a route on the troll's map by any of three searches, a slice of work each tick.

use std::task::Poll;

use bevy::reflect::Reflect;
use bevy_math::IVec2;
use serde::{Deserialize, Serialize};

use super::map::MentalMap;
use crate::algorithms::{
    growing::Area,
    paths::{Search, Stride},
    wavefront::Wavefront,
};

/// A search starts slowly enough to watch, and gathers pace up to a limit that keeps ticks short.
const FEWEST_A_TICK: usize = 16;
const MOST_A_TICK: usize = 6000;

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
pub enum Method {
    /// A* tries first the squares that seem to lie on the shortest way.
    #[default]
    AStar,
    /// Numbers squares outwards from the goal, in four directions.
    Wavefront,
    /// A* that skips along lines, and stops only where a wall ends.
    JumpPoints,
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct Planner {
    /// That of the latest search for a route.
    pub method: Method,
    /// What that search has examined, in order.
    pub examined: Vec<IVec2>,
    pub goal: IVec2,
    start: IVec2,
    #[serde(skip)]
    search: Search,
    #[serde(skip)]
    wave: Option<(Wavefront, Area)>,
}

/// By what they have found, without their working space.
impl PartialEq for Planner {
    fn eq(&self, other: &Self) -> bool {
        (self.method, self.goal, self.start) == (other.method, other.goal, other.start)
            && self.examined == other.examined
    }
}

impl Planner {
    /// Starts to look through the map for the nearest square of some kind.
    pub fn begin_recall(&mut self, map: &MentalMap, start: IVec2) {
        self.wave = None;
        self.search.begin(map.grid(), start, None, Stride::Step);
    }

    /// The next square out, or `None` when none is left.
    pub fn next_nearest(&mut self, map: &MentalMap) -> Option<IVec2> {
        self.search.examine(map.grid())
    }

    pub fn recall(
        &mut self,
        map: &MentalMap,
        is_wanted: impl Fn(IVec2) -> bool,
    ) -> Poll<Option<IVec2>> {
        for _ in 0..MOST_A_TICK {
            let square = self.next_nearest(map);
            if square.is_none_or(&is_wanted) {
                return Poll::Ready(square);
            }
        }
        Poll::Pending
    }

    /// Both ends must be on the map.
    pub fn begin_route(&mut self, map: &MentalMap, ends: [IVec2; 2], method: Method) {
        let [start, goal] = ends;
        (self.start, self.goal, self.method, self.wave) = (start, goal, method, None);
        self.examined.clear();
        let (grid, area) = (map.grid(), map.squares().used());
        match method {
            Method::AStar => self.search.begin(grid, start, Some(goal), Stride::Step),
            Method::JumpPoints => self.search.begin(grid, start, Some(goal), Stride::Jump),
            Method::Wavefront => {
                let is_wall = |square| !grid.is_open(square) && square != start;
                let walls = area.squares().map(is_wall);
                let wave = Wavefront::new(area.size.x as usize, area.index(goal), walls);
                self.wave = Some((wave, area));
            }
        }
    }

    /// Works on. In the end it gives the squares after the start, unless there is no way.
    pub fn route(&mut self, map: &MentalMap) -> Poll<Option<Vec<IVec2>>> {
        let done = self.examined.len();
        let limit = done + (FEWEST_A_TICK + done / 8).min(MOST_A_TICK);
        while self.examined.len() < limit {
            if let Some((wave, area)) = &mut self.wave {
                let square = |&cell: &usize| area.square(cell);
                self.examined.extend(wave.front().iter().map(square));
                let route = wave.route(area.index(self.start));
                if route.is_some() || !wave.spread() {
                    let route = route.map(|cells| cells.iter().map(square).collect());
                    self.wave = None;
                    return Poll::Ready(route);
                }
            } else if let Some(square) = self.search.examine(map.grid()) {
                self.examined.push(square);
            } else {
                return Poll::Ready(self.search.route());
            }
        }
        Poll::Pending
    }

    /// Roughly the bytes that it holds.
    pub fn footprint(&self) -> usize {
        let wave = self.wave.as_ref().map_or(0, |(_, area)| 16 * area.count());
        self.search.footprint() + 8 * self.examined.len() + wave
    }
}
