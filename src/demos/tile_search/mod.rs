//! The search race: brute force, a table of boards seen, and A*, side by side on one board.

mod audit;
mod close_up;
mod lane;
mod narration;
mod panel;
mod script;
mod sim;
mod sketch;
mod steps;
#[cfg(test)]
mod tests;
mod view;

use crate::{
    algorithms::tiles::{
        Board, BoardError,
        search::{self, Method, Storage},
    },
    lab::prelude::*,
};

pub struct TileSearch;

impl Demo for TileSearch {
    const INFO: Info = Info {
        title: "Search race",
        line: "Three ways to search one board",
        group: Group::Puzzles,
        length: Length::ToTheEnd,
        keys: &[
            ("R", "A new scramble"),
            ("M", "Switch between parent links and move lists"),
            ("Ctrl+V", "Paste a board"),
        ],
        bundled: bundled!(
            "tile-search",
            ["ten", "twenty", "forty", "one-by-one", "your-heuristic"]
        ),
    };
    const TOPICS: &str = "breadth first, A*, A star, heuristic, Manhattan distance, hashing, complexity, graph search";
    const SIMULATION: fn(&mut App) = sim::plugin;
    const VIEW: &[fn(&mut App)] = &[view::plugin, close_up::plugin, panel::plugin];

    type Setup = RaceSetup;
    type State = RaceState;
    type Action = ();

    fn rate(setup: &RaceSetup) -> f64 {
        setup.pace
    }

    fn check(setup: &RaceSetup) -> Result<(), Refusal> {
        setup.typed().map(drop)
    }

    fn reseed(setup: &mut RaceSetup) {
        setup.board.clear();
    }
}

#[derive(States, Reflect, Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize)]
pub enum RaceState {
    /// At least one lane is still searching.
    #[default]
    Racing,
    /// The searches are over, and a solution is still being played.
    Playing,
    Finished,
}

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Heuristic {
    /// The rows and columns between each tile and its home, added up.
    Manhattan,
    /// An estimate that you write, in the Code drawer.
    Script,
}

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shown {
    /// The three searches side by side.
    Race,
    /// Its board in hand and its frontier, close up.
    BruteForce,
    /// Likewise for breadth-first search without repeats.
    NoRepeats,
    /// Likewise for A*, with each tile's distance from home.
    AStar,
}

impl Shown {
    /// The search that is looked at closely, or would be.
    fn method(self) -> Method {
        match self {
            Self::BruteForce => Method::Brute,
            Self::NoRepeats => Method::Seen,
            Self::Race | Self::AStar => Method::AStar,
        }
    }
}

#[derive(Resource, Reflect, Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RaceSetup {
    /// The length of the board's shortest solution.
    #[reflect(@Section::new("Race"), @Setting::new("Scramble").range(1.0, 50.0).unit("moves"))]
    pub depth: usize,
    /// All three searches, or one of them a board at a time.
    #[reflect(@Setting::new("Show").view())]
    pub shown: Shown,
    /// How A* estimates the moves that a board still needs.
    #[reflect(@Setting::new("Heuristic"))]
    pub heuristic: Heuristic,
    /// The script that makes A*'s estimates.
    #[reflect(@Setting::script(script::HEURISTIC, script::SEAT))]
    pub heuristic_script: Script,
    /// How each board remembers the way to it (M).
    #[reflect(@Setting::new("Storage"))]
    pub storage: Storage,
    /// What each lane may hold before it has to stop.
    #[reflect(@Setting::new("Memory budget").range(0.01, 32.0).unit("MB").logarithmic())]
    pub budget: f64,
    /// In a step each lane tries one board, and this share of those that it has tried already.
    #[reflect(@Section::folded("Speed"), @Setting::new("Speed-up").range(0.0, 25.0).unit("%").live())]
    pub speed_up: u64,
    /// Steps in a second.
    #[reflect(@Setting::new("Pace").range(0.5, 60.0).unit("a second").logarithmic().view())]
    pub pace: f64,
    /// A board of up to 16 cells to use in place of a scramble: row by row, with 0 for the blank
    /// and / between rows.
    #[reflect(@Setting::authored())]
    pub board: String,
}

impl Default for RaceSetup {
    fn default() -> Self {
        Self {
            depth: 10,
            shown: Shown::Race,
            heuristic: Heuristic::Manhattan,
            heuristic_script: default(),
            storage: Storage::ParentLinks,
            budget: 16.0,
            speed_up: 5,
            pace: 10.0,
            board: String::new(),
        }
    }
}

impl RaceSetup {
    fn typed(&self) -> Result<Option<Board>, Refusal> {
        let board = match self.board.parse() {
            Err(BoardError::Empty) => return Ok(None),
            board => board.map_err(|error| Refusal::of("board", error))?,
        };
        search::check(&board).map_err(|error| Refusal::of("board", error))?;
        Ok(Some(board))
    }

    fn other_storage(&self) -> Storage {
        match self.storage {
            Storage::ParentLinks => Storage::MoveLists,
            Storage::MoveLists => Storage::ParentLinks,
        }
    }

    /// How many boards a search that has tried so many tries in the next step.
    fn stride(&self, tried: u64) -> u64 {
        1 + tried * self.speed_up / 100
    }

    fn budget_bytes(&self) -> usize {
        (self.budget * 1e6) as usize
    }
}
