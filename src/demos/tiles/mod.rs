//! Sliding tiles: a solver that follows a method, with a wavefront as its one tool.

mod hint;
mod narration;
mod panel;
mod play;
mod sim;
mod steps;
#[cfg(test)]
mod tests;
mod view;

pub use self::play::Tile;
use crate::{
    algorithms::tiles::{Board, BoardError, Direction, Size},
    lab::prelude::*,
};

pub struct Tiles;

impl Demo for Tiles {
    const INFO: Info = Info {
        title: "Sliding tiles",
        line: "Solve it by method, with no search",
        group: Group::Puzzles,
        length: Length::ToTheEnd,
        keys: &[
            ("Click", "Slide a tile, or a whole row, towards the blank"),
            ("Arrows", "Slide a tile that way"),
            ("R", "A new shuffle"),
            ("H", "Show the first move of a shortest solution"),
            ("S", "Play a shortest solution"),
            ("W", "Spread the wavefronts pass by pass, or at once"),
            ("Ctrl+V", "Paste a board"),
            ("Wheel, drag", "Zoom and pan"),
        ],
        bundled: bundled!(
            "tiles",
            [
                "fifteen", "slow", "dead-end", "by-hand", "ten", "oblong", "largest"
            ]
        ),
    };
    const TOPICS: &str = "fifteen puzzle, state machine, wavefront, breadth first, decomposition";
    const SIMULATION: fn(&mut App) = sim::plugin;
    const VIEW: &[fn(&mut App)] = &[view::plugin, panel::plugin];

    type Setup = TilesSetup;
    type State = TilesState;
    type Action = TilesAction;

    fn rate(setup: &TilesSetup) -> f64 {
        setup.pace
    }

    fn check(setup: &TilesSetup) -> Result<(), Refusal> {
        setup.typed().map(drop)
    }

    fn reseed(setup: &mut TilesSetup) {
        setup.board.clear();
    }
}

#[derive(States, Reflect, Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize)]
pub enum TilesState {
    /// The solver is carrying one tile home.
    #[default]
    PlacingTile,
    /// The solver is placing the last two tiles of a row.
    EndingRow,
    /// The solver is placing a column of the last two rows.
    PlacingColumn,
    /// The solver is turning the last 2×2.
    TurningCorner,
    /// Only the person moves.
    ByHand,
    /// A shortest solution is being found or played.
    Shortest,
    Solved,
}

impl TilesState {
    /// Whether the staged solver is at work.
    fn is_staged(self) -> bool {
        !matches!(self, Self::ByHand | Self::Shortest | Self::Solved)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum TilesAction {
    /// Slides this tile, and any between it and the blank.
    Slide {
        row: usize,
        column: usize,
    },
    /// Moves the blank one cell.
    Blank(Direction),
    Shortest,
    /// Gives the shortest solution up.
    Resume,
}

#[derive(Resource, Reflect, Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TilesSetup {
    /// Turn it off to solve the board yourself.
    #[reflect(@Section::new("Solver"), @Setting::new("The solver plays").live())]
    pub solver: bool,
    /// Spreads each wavefront one pass to a step (W).
    #[reflect(@Setting::new("Slow wavefronts").live())]
    pub slow: bool,
    /// Steps in a second. A step chooses a tile, plots a route or makes a move.
    #[reflect(@Setting::new("Pace").range(0.5, 5000.0).unit("a second").logarithmic().view())]
    pub pace: f64,
    /// Cells across, for a shuffled board.
    #[reflect(@Section::new("Board"), @Setting::new("Width").range(2.0, 32.0))]
    pub width: usize,
    /// Cells down, for a shuffled board.
    #[reflect(@Setting::new("Height").range(2.0, 32.0))]
    pub height: usize,
    /// A board to use in place of a shuffle: row by row, with 0 for the blank and / between rows.
    #[reflect(@Setting::authored())]
    pub board: String,
}

impl Default for TilesSetup {
    fn default() -> Self {
        Self {
            solver: true,
            slow: false,
            pace: 3.0,
            width: 4,
            height: 4,
            board: String::new(),
        }
    }
}

impl TilesSetup {
    fn size(&self) -> Result<Size, BoardError> {
        Size::new(self.width, self.height)
    }

    /// The typed board, if there is one. Where its text gives no shape, the settings do.
    fn typed(&self) -> Result<Option<Board>, Refusal> {
        let board = match self.board.parse() {
            Err(BoardError::Empty) => return Ok(None),
            Err(BoardError::NotSquare(_)) => Board::parse(&self.board, Some(self.size()?)),
            board => board,
        };
        let board = board.map_err(|error| Refusal::of("board", error))?;
        (board.check_solvable()).map_err(|error| Refusal::of("board", error))?;
        Ok(Some(board))
    }
}
