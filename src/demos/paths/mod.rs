//! Paths: five searches on one grid, a square at a time.

mod field;
mod lane;
mod narration;
mod painting;
mod panel;
mod script;
mod sim;
mod steps;
#[cfg(test)]
mod tests;
mod view;

use std::path::PathBuf;

use crate::{
    algorithms::paths::{best_first::Method, ground::Directions},
    lab::prelude::*,
};

/// Of a grid that is drawn or made here. A map may be wider.
const LONGEST_SIDE: i32 = 1024;
/// A map has hundreds of times the squares of a drawing.
const MAP_PACE: f64 = 500.0;

pub struct Paths;

impl Demo for Paths {
    const INFO: Info = Info {
        title: "Paths",
        line: "Search a maze, a square at a time",
        group: Group::Puzzles,
        length: Length::ToTheEnd,
        keys: &[
            ("Click, drag", "Paint, or rub out what is painted"),
            ("Drag S or G", "Move the start or the goal"),
            ("1, 2, 3", "Walls, costly ground, or moving the view"),
            ("M", "A new maze"),
            ("Wheel", "Zoom"),
        ],
        bundled: bundled!(
            "paths",
            [
                "a-star",
                "breadth-first",
                "side-by-side",
                "costly-ground",
                "greedy",
                "overestimate",
                "maze",
                "jump-points",
                "your-heuristic"
            ]
        ),
    };
    const TOPICS: &str = "breadth first, Dijkstra, A*, A star, greedy best first, jump point search, \
                          heuristic, shortest path, pathfinding, graph search, queue";
    const SIMULATION: fn(&mut App) = sim::plugin;
    const VIEW: &[fn(&mut App)] = &[view::plugin, painting::plugin, panel::plugin];

    type Setup = PathsSetup;
    type State = PathsState;
    type Action = ();

    fn rate(setup: &PathsSetup) -> f64 {
        setup.pace * setup.map.as_ref().map_or(1.0, |_| MAP_PACE)
    }

    fn check(setup: &PathsSetup) -> Result<(), Refusal> {
        field::check_rows(&setup.rows)
    }
}

#[derive(States, Reflect, Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize)]
pub enum PathsState {
    #[default]
    Searching,
    Finished,
}

#[derive(Resource, Reflect, Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PathsSetup {
    /// Which square of the frontier is taken next.
    #[reflect(@Section::new("Search"), @Setting::new(""))]
    pub search: Search,
    /// A second search, on the same grid.
    #[reflect(@Setting::new("Beside it"))]
    pub beside: Beside,
    /// How Greedy, A* and jump points estimate h, the distance that is left.
    #[reflect(@Setting::new("Heuristic"))]
    pub heuristic: Heuristic,
    /// The script that makes the estimates.
    #[reflect(@Setting::script(script::HEURISTIC, script::SEAT))]
    pub heuristic_script: Script,
    /// Multiplies h. At 0, A* is Dijkstra. Above 1 it overestimates: quicker, but not always shortest.
    #[reflect(@Setting::new("Weight").range(0.0, 5.0).unit("×"))]
    pub weight: f64,
    /// Which squares are neighbours.
    #[reflect(@Setting::new("Directions"))]
    pub directions: Directions,
    /// Squares in a second. A map from a file goes 500 times as fast.
    #[reflect(@Setting::new("Pace").range(0.5, 500.0).unit("a second").logarithmic().view())]
    pub pace: f64,
    /// Where the walls come from.
    #[reflect(@Section::folded("Grid"), @Setting::new("Layout").unless("map"))]
    pub layout: Layout,
    /// Squares across.
    #[reflect(@Setting::new("Width").range(3.0, LONGEST_SIDE as f64).logarithmic().unless("map"))]
    pub width: i32,
    /// Squares down.
    #[reflect(@Setting::new("Height").range(3.0, LONGEST_SIDE as f64).logarithmic().unless("map"))]
    pub height: i32,
    /// What a step onto costly ground counts as.
    #[reflect(@Setting::new("Costly ground").range(1.0, 9.0).unit("steps"))]
    pub toll: u64,
    /// A Moving AI map, in place of the layout.
    #[reflect(@Setting::new("From a file").file(&["map"]))]
    pub map: Option<PathBuf>,
    /// For a drawn layout, from the top left: # is a wall, ~ is costly, and S and G are the ends.
    #[reflect(@Setting::authored())]
    pub rows: Vec<String>,
    /// Where the search starts, in place of the layout's own start.
    #[reflect(@Setting::authored())]
    pub start: End,
    /// Likewise for the goal.
    #[reflect(@Setting::authored())]
    pub goal: End,
}

/// A column and a row, from 0 at the top left.
#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
#[reflect(opaque)]
#[serde(transparent)]
pub struct End(pub Option<IVec2>);

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Search {
    /// The one that has waited longest. It finds the fewest steps, whatever they cost.
    BreadthFirst,
    /// The least g, the cost so far. It finds a shortest path.
    Dijkstra,
    /// The least h, the estimate of the rest. It is quick, and often not shortest.
    Greedy,
    /// The least g + h. It finds a shortest path if h never overestimates.
    AStar,
    /// A* that jumps along straight lines. It takes all ground to cost the same.
    JumpPoints,
}

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Beside {
    /// One search has the whole stage.
    Nothing,
    /// The square that has waited longest.
    BreadthFirst,
    /// The least cost so far.
    Dijkstra,
    /// The least estimate.
    Greedy,
    /// The least sum of the two.
    AStar,
    /// A* that jumps along straight lines.
    JumpPoints,
}

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Heuristic {
    /// The distance with no walls: Manhattan in four directions, and octile in eight.
    NoWalls,
    /// Columns plus rows. In eight directions it overestimates.
    Manhattan,
    /// Diagonally as far as that helps, and then straight.
    Octile,
    /// As the crow flies: Euclidean distance.
    StraightLine,
    /// An estimate that you write, in the Code drawer.
    Script,
}

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Layout {
    /// What has been painted. Painting on any other layout makes it this.
    Drawn,
    /// A maze with a few loops, from the seed.
    Maze,
    /// Scattered walls, from the seed.
    Rocks,
}

impl Default for PathsSetup {
    fn default() -> Self {
        Self {
            search: Search::AStar,
            beside: Beside::Nothing,
            heuristic: Heuristic::NoWalls,
            heuristic_script: default(),
            weight: 1.0,
            directions: Directions::Eight,
            pace: 3.0,
            layout: Layout::Drawn,
            width: 12,
            height: 8,
            toll: 5,
            map: None,
            rows: Vec::new(),
            start: default(),
            goal: default(),
        }
    }
}

impl PathsSetup {
    fn methods(&self) -> impl Iterator<Item = Method> {
        let beside = (self.beside as usize).checked_sub(1);
        let places = [self.search as usize].into_iter().chain(beside);
        places.map(|place| Method::ALL[place])
    }

    fn is_drawn(&self) -> bool {
        self.layout == Layout::Drawn && self.map.is_none()
    }
}
