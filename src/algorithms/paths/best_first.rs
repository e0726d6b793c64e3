//! Five searches that share one loop, and differ in the order of their frontier.
//!
//! [`Search`](super::Search) is the fast one. This keeps its frontier in exact order, takes any
//! estimate, and remembers what each step did, so that it can be followed by eye.

use std::collections::BTreeSet;

use bevy_math::IVec2;
use serde::Serialize;

use super::{
    grid::STEPS,
    ground::{Cost, Directions, Ground},
    jump,
};
use crate::algorithms::growing::Area;

/// The way by which the start is reached.
const NO_WAY: u8 = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Method {
    BreadthFirst,
    Dijkstra,
    Greedy,
    AStar,
    JumpPoints,
}

impl Method {
    pub const ALL: [Self; 5] = [
        Self::BreadthFirst,
        Self::Dijkstra,
        Self::Greedy,
        Self::AStar,
        Self::JumpPoints,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::BreadthFirst => "Breadth first",
            Self::Dijkstra => "Dijkstra",
            Self::Greedy => "Greedy",
            Self::AStar => "A*",
            Self::JumpPoints => "Jump points",
        }
    }

    pub fn estimates(self) -> bool {
        matches!(self, Self::Greedy | Self::AStar | Self::JumpPoints)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize)]
pub enum Standing {
    #[default]
    Unseen,
    Frontier,
    Done,
}

/// What a search knows of one square.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize)]
pub struct Known {
    pub standing: Standing,
    /// The length of the best way here so far, and the estimate of the rest.
    pub g: Cost,
    pub h: Cost,
    parent: u32,
    /// Its place among all that have joined the frontier.
    arrival: u32,
    way: u8,
}

/// What became of a neighbour.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Offer {
    pub square: IVec2,
    pub g: Cost,
    /// Its g before, if it had been seen.
    pub before: Option<Cost>,
    pub is_taken: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Status {
    Searching,
    Found,
    /// The frontier is empty.
    NoPath,
}

/// The squares follow from the rest, and are not serialised.
#[derive(Debug, Clone, Serialize)]
pub struct BestFirst {
    pub method: Method,
    pub status: Status,
    pub examined: u64,
    /// The square that the latest step took, and what it offered to the neighbours.
    pub here: Option<IVec2>,
    pub offers: Vec<Offer>,
    area: Area,
    goal: IVec2,
    /// A done square goes back to the frontier if a shorter way to it is found.
    reopens: bool,
    arrivals: u32,
    #[serde(skip)]
    squares: Vec<Known>,
    /// By rank, arrival and place.
    #[serde(skip)]
    frontier: BTreeSet<([Cost; 2], u32, u32)>,
}

impl BestFirst {
    /// `estimate` is that of the start. An estimate that overestimates on purpose `is_weighted`: a
    /// search that went back to done squares would then lose the speed that it was for.
    pub fn new(
        ground: &Ground,
        method: Method,
        [start, goal]: [IVec2; 2],
        estimate: Cost,
        is_weighted: bool,
    ) -> Self {
        let area = ground.area();
        let mut search = Self {
            method,
            status: Status::Searching,
            examined: 0,
            here: None,
            offers: Vec::new(),
            area,
            goal,
            reopens: !is_weighted,
            arrivals: 0,
            squares: vec![Known::default(); area.count()],
            frontier: BTreeSet::new(),
        };
        search.add(start, start, NO_WAY, Cost::default(), estimate);
        search
    }

    /// Takes one square. `estimate` is asked once for each square, by a method that has a use for it.
    pub fn step(&mut self, ground: &Ground, mut estimate: impl FnMut(IVec2) -> Cost) {
        if self.status != Status::Searching {
            return;
        }
        self.offers.clear();
        self.here = (self.frontier.pop_first()).map(|(.., place)| self.area.square(place as usize));
        let Some(here) = self.here else {
            return self.status = Status::NoPath;
        };
        self.examined += 1;
        self.squares[self.area.index(here)].standing = Standing::Done;
        if here == self.goal {
            return self.status = Status::Found;
        }
        let Known { g, way: came, .. } = self.known(here);
        for way in 0..STEPS.len() {
            let Some((square, cost)) = self.neighbour(ground, here, came, way) else {
                continue;
            };
            let (g, old) = (g + cost, self.known(square));
            let is_taken = match old.standing {
                Standing::Unseen => true,
                _ if self.method == Method::Greedy => false,
                Standing::Frontier => g < old.g,
                Standing::Done => g < old.g && self.reopens,
            };
            let before = (old.standing != Standing::Unseen).then_some(old.g);
            if is_taken {
                let is_new = before.is_none() && self.method.estimates();
                let h = if is_new { estimate(square) } else { old.h };
                self.add(square, here, way as u8, g, h);
            }
            self.offers.push(Offer {
                square,
                g,
                before,
                is_taken,
            });
        }
    }

    /// Where going this way leads, and what that adds to g.
    fn neighbour(
        &self,
        ground: &Ground,
        from: IVec2,
        came: u8,
        way: usize,
    ) -> Option<(IVec2, Cost)> {
        let (grid, directions) = (&ground.grid, ground.directions);
        let mut ways = grid.legal_steps(from) & directions.ways();
        if self.method == Method::JumpPoints && came != NO_WAY {
            ways &= match directions {
                Directions::Four => jump::onward_of_four(grid, from, came.into()),
                Directions::Eight => jump::onward(grid, from, came.into()),
            };
        }
        if ways >> way & 1 == 0 {
            return None;
        }
        let steps = match (self.method, directions) {
            (Method::JumpPoints, Directions::Four) => {
                jump::jump_of_four(grid, from, way, self.goal)?
            }
            (Method::JumpPoints, Directions::Eight) => jump::jump(grid, from, way, self.goal)?,
            _ => 1,
        };
        let to = from + STEPS[way] * steps;
        let cost = match self.method {
            Method::BreadthFirst => Cost::of(1.0),
            Method::JumpPoints => directions.distance(from, to),
            _ => ground.cost(from, to),
        };
        Some((to, cost))
    }

    fn add(&mut self, square: IVec2, parent: IVec2, way: u8, g: Cost, h: Cost) {
        let (place, old) = (self.area.index(square), self.known(square));
        if old.standing == Standing::Frontier {
            (self.frontier).remove(&(self.rank(old), old.arrival, place as u32));
        }
        self.arrivals += 1;
        let known = Known {
            standing: Standing::Frontier,
            g,
            h,
            parent: self.area.index(parent) as u32,
            arrival: self.arrivals,
            way,
        };
        self.squares[place] = known;
        (self.frontier).insert((self.rank(known), known.arrival, place as u32));
    }

    /// The least is taken first and, between equals, the one that has waited longest.
    pub fn rank(&self, Known { g, h, .. }: Known) -> [Cost; 2] {
        match self.method {
            Method::BreadthFirst | Method::Dijkstra => [g, Cost::default()],
            Method::Greedy => [h, Cost::default()],
            Method::AStar | Method::JumpPoints => [g + h, h],
        }
    }

    pub fn known(&self, square: IVec2) -> Known {
        self.squares[self.area.index(square)]
    }

    /// The square from which this one was reached, unless it is the start or has not been.
    pub fn parent(&self, square: IVec2) -> Option<IVec2> {
        let known = self.known(square);
        let has_one = known.standing != Standing::Unseen && known.way != NO_WAY;
        has_one.then(|| self.area.square(known.parent as usize))
    }

    /// In the order in which they will be taken.
    pub fn frontier(&self) -> impl ExactSizeIterator<Item = IVec2> {
        (self.frontier.iter()).map(|&(.., place)| self.area.square(place as usize))
    }

    /// Every square from the start to this one, by the arrows back.
    pub fn path_to(&self, mut square: IVec2) -> Vec<IVec2> {
        let mut path = vec![square];
        while let Some(parent) = self.parent(square) {
            while square != parent {
                square += (parent - square).signum();
                path.push(square);
            }
        }
        path.reverse();
        path
    }

    /// To the goal, once that has been found.
    pub fn path(&self) -> Option<Vec<IVec2>> {
        (self.status == Status::Found).then(|| self.path_to(self.goal))
    }

    /// Roughly the bytes that it holds.
    pub fn footprint(&self) -> usize {
        size_of_val(&self.squares[..]) + 32 * self.frontier.len()
    }
}

/// A shortest path, counting what the ground costs.
pub fn shortest(ground: &Ground, ends @ [start, goal]: [IVec2; 2]) -> Option<Vec<IVec2>> {
    let estimate = |square| ground.directions.distance(square, goal);
    let mut search = BestFirst::new(ground, Method::AStar, ends, estimate(start), false);
    while search.status == Status::Searching {
        search.step(ground, estimate);
    }
    search.path()
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;
    use crate::algorithms::paths::{Search, Stride, ground::Soil};

    const ENDS: [IVec2; 2] = [IVec2::new(1, 2), IVec2::new(17, 11)];

    fn ground(seed: u64, costly: f64, directions: Directions) -> Ground {
        let (area, mut random) = (
            Area::sized(IVec2::new(20, 14)),
            Xoshiro256PlusPlus::seed_from_u64(seed),
        );
        let soil = |square| match random.random::<f64>() {
            _ if ENDS.contains(&square) => Soil::Open,
            ..0.27 => Soil::Wall,
            chance if chance < 0.27 + costly => Soil::Costly,
            _ => Soil::Open,
        };
        Ground::new(area, area.squares().map(soil).collect(), 5, directions)
    }

    fn length(ground: &Ground, method: Method, weight: f64) -> Option<f64> {
        let estimate = |square| ground.directions.distance(square, ENDS[1]).times(weight);
        let mut search = BestFirst::new(ground, method, ENDS, estimate(ENDS[0]), weight > 1.0);
        while search.status == Status::Searching {
            search.step(ground, estimate);
        }
        let path = search.path()?;
        assert!(path.iter().all(|&square| ground.soil(square) != Soil::Wall));
        Some(ground.length(&path).steps())
    }

    /// Bellman and Ford's way, which has no frontier.
    fn by_relaxing(ground: &Ground) -> Option<f64> {
        let area = ground.area();
        let mut best = vec![None::<Cost>; area.count()];
        best[area.index(ENDS[0])] = Some(Cost::default());
        for from in (0..80).flat_map(|_| area.squares()) {
            let ways = ground.grid.legal_steps(from) & ground.directions.ways();
            for to in (0..8)
                .filter(|way| ways >> way & 1 == 1)
                .map(|way| from + STEPS[way])
            {
                let by_here = best[area.index(from)].map(|it| it + ground.cost(from, to));
                best[area.index(to)] = best[area.index(to)].into_iter().chain(by_here).min();
            }
        }
        best[area.index(ENDS[1])].map(Cost::steps)
    }

    #[test]
    fn each_search_keeps_its_promise() {
        for (seed, directions) in
            (0..60).zip([Directions::Four, Directions::Eight].into_iter().cycle())
        {
            let (level, muddy) = (ground(seed, 0.0, directions), ground(seed, 0.3, directions));
            let least = by_relaxing(&level);
            for method in [Method::Dijkstra, Method::AStar, Method::JumpPoints] {
                assert_eq!(length(&level, method, 1.0), least, "{method:?} on {seed}");
            }
            match directions {
                Directions::Four => assert_eq!(length(&level, Method::BreadthFirst, 1.0), least),
                Directions::Eight => assert_eq!(
                    Search::default().length(&level.grid, ENDS[0], ENDS[1], Stride::Step),
                    least
                ),
            }
            let least = by_relaxing(&muddy);
            assert_eq!(length(&muddy, Method::Dijkstra, 1.0), least);
            assert_eq!(length(&muddy, Method::AStar, 1.0), least);
            assert_eq!(
                length(&muddy, Method::Greedy, 1.0).is_some(),
                least.is_some()
            );
            assert!(length(&muddy, Method::AStar, 2.0) <= least.map(|it| 2.0 * it));
        }
    }
}
