//! Lights Out: chase the lights down, then back up, or solve the board by algebra.

mod grid;
mod jobs;
mod narration;
mod panel;
mod play;
mod sim;
mod steps;
#[cfg(test)]
mod tests;
mod tools;
mod view;

pub use self::play::Light;
use crate::{
    algorithms::lights::{Board, Size},
    lab::prelude::*,
};

const LEAST_TICKS: u64 = 5000;

pub struct Lights;

impl Demo for Lights {
    const INFO: Info = Info {
        title: "Lights Out",
        line: "Chase the lights down, then back up",
        group: Group::Puzzles,
        length: Length::Ticks(LEAST_TICKS),
        keys: &[
            ("Click", "Press a cell, or toggle it when painting"),
            ("Arrows, Enter", "Choose a cell and press it"),
            (
                "C, while running",
                "Switch between a cell and a row at a time",
            ),
            ("R", "A new puzzle, from 1,000 random presses"),
            ("H", "Show the fewest presses"),
            ("S", "Play the fewest presses"),
            ("B", "Switch between pressing and painting"),
            ("Ctrl+V", "Paste a board"),
            ("Wheel, drag", "Zoom and pan"),
        ],
        bundled: bundled!(
            "lights",
            [
                "nine",
                "four",
                "five",
                "fifteen",
                "long-cycle",
                "patterns",
                "all-lit",
                "impossible"
            ]
        ),
    };
    const TOPICS: &str =
        "linear algebra, simultaneous equations, modular arithmetic, cycle, iteration";
    const SIMULATION: fn(&mut App) = sim::plugin;
    const VIEW: &[fn(&mut App)] = &[view::plugin, panel::plugin];

    type Setup = LightsSetup;
    type State = LightsState;
    type Action = LightsAction;

    /// The rule may cycle for ever, so it is given time for ten passes.
    fn length(setup: &LightsSetup) -> Length {
        let pass = match setup.stride {
            Stride::Cell => setup.width * setup.height,
            Stride::Row => setup.height,
        };
        Length::Ticks(LEAST_TICKS.max(10 * pass as u64))
    }

    fn rate(setup: &LightsSetup) -> f64 {
        setup.pace
    }

    fn check(setup: &LightsSetup) -> Result<(), Refusal> {
        setup.drawing().map(drop)
    }

    fn reseed(setup: &mut LightsSetup) {
        setup.start = Start::Random;
    }
}

#[derive(States, Reflect, Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize)]
pub enum LightsState {
    /// The rule is running.
    #[default]
    Chasing,
    /// The rule is running round a cycle, and will never clear the board.
    Cycling,
    /// The fewest presses are being played.
    Solving,
    Dark,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum LightsAction {
    Press {
        row: usize,
        column: usize,
    },
    /// Flips one cell alone, which no press can do.
    Toggle {
        row: usize,
        column: usize,
    },
    Solve,
}

#[derive(Resource, Reflect, Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LightsSetup {
    /// How much the rule does in one step.
    #[reflect(@Section::new("The rule"), @Setting::new("Each step").live())]
    pub stride: Stride,
    /// Steps in a second.
    #[reflect(@Setting::new("Pace").range(1.0, 500.0).unit("a second").logarithmic().view())]
    pub pace: f64,
    /// Cells across.
    #[reflect(@Section::new("Board"), @Setting::new("Width").range(1.0, 512.0).logarithmic())]
    pub width: usize,
    /// Cells down.
    #[reflect(@Setting::new("Height").range(1.0, 512.0).logarithmic())]
    pub height: usize,
    /// Which lights are on at first.
    #[reflect(@Setting::new("Start"))]
    pub start: Start,
    /// For a drawn start: rows of 0 and 1, laid on the board from its top left corner.
    #[reflect(@Setting::authored())]
    pub rows: Vec<String>,
}

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stride {
    /// One press.
    Cell,
    /// All the presses that clear a row.
    Row,
}

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Start {
    /// What 1,000 random presses leave, so it can always be solved.
    Random,
    /// Every light on.
    AllLit,
    /// One light, in the middle of the top row.
    OneLight,
    /// The scene's own rows, or a dark board to paint on.
    Drawn,
}

impl Default for LightsSetup {
    fn default() -> Self {
        Self {
            stride: Stride::Cell,
            pace: 6.0,
            width: 9,
            height: 9,
            start: Start::Random,
            rows: Vec::new(),
        }
    }
}

impl LightsSetup {
    /// In one step of the rule.
    fn most_presses(&self) -> usize {
        match self.stride {
            Stride::Cell => 1,
            Stride::Row => self.size().width,
        }
    }

    fn size(&self) -> Size {
        Size {
            width: self.width,
            height: self.height,
        }
    }

    fn drawing(&self) -> Result<Option<Board>, Refusal> {
        if self.rows.is_empty() {
            return Ok(None);
        }
        let board = Board::parse(self.rows.iter().map(String::as_str));
        let board = board.map_err(|bad| Refusal::of(format!("rows.{}", bad.row), bad.fault))?;
        let Size { width, height } = board.size();
        if self.start == Start::Drawn && (width > self.width || height > self.height) {
            let reason = format!("the drawing needs a width of {width} and a height of {height}");
            return Err(Refusal::of("rows", reason));
        }
        Ok(Some(board))
    }
}
