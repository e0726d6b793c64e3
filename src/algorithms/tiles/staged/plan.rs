//! The method: its stages in order, and which tile to carry where within each.

use std::fmt;

use serde::Serialize;

use crate::algorithms::tiles::{Board, Size};

/// Whether a pair ends a row, or makes a column of the last two rows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Line {
    Row,
    Column,
}

/// Tiles that go home together, and are then locked for good.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Stage {
    Single(u16),
    /// Locking the first of these two at home would leave no way in for the second.
    Pair(Line, [u16; 2]),
    /// The last 2×2, whose three tiles can only go round.
    Turn([u16; 3]),
}

/// One tile to carry to one cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Job {
    pub tile: u16,
    pub to: usize,
    pub reason: Reason,
}

/// Why a tile is carried where it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Reason {
    /// It can simply go home.
    Home,
    /// The first of a pair goes to the corner, which is the second's home.
    Corner { second: u16 },
    /// The second of a pair waits next to the corner.
    Wait { first: u16, line: Line },
    /// The second of a pair is caught in the dead end beside the first, and must get clear.
    Escape { first: u16 },
    /// The first of a pair leaves the corner for its home.
    Lead { second: u16 },
    /// The second of a pair follows it in.
    Follow { first: u16 },
    /// The last 2×2 goes round.
    Turn,
}

impl Stage {
    /// Rows from the top, then the last two rows by columns, then the last 2×2.
    pub fn all(size: Size) -> Vec<Self> {
        let (right, bottom) = (size.width() - 1, size.height() - 1);
        let tile = |column, row| size.cell(column, row) as u16 + 1;
        let mut stages = Vec::new();
        for row in 0..bottom - 1 {
            stages.extend((0..right - 1).map(|column| Self::Single(tile(column, row))));
            let pair = [tile(right - 1, row), tile(right, row)];
            stages.push(Self::Pair(Line::Row, pair));
        }
        for column in 0..right - 1 {
            let pair = [tile(column, bottom - 1), tile(column, bottom)];
            stages.push(Self::Pair(Line::Column, pair));
        }
        stages.push(Self::Turn([
            tile(right - 1, bottom - 1),
            tile(right, bottom - 1),
            tile(right - 1, bottom),
        ]));
        stages
    }

    pub fn tiles(&self) -> &[u16] {
        match self {
            Self::Single(tile) => std::slice::from_ref(tile),
            Self::Pair(_, tiles) => tiles,
            Self::Turn(tiles) => tiles,
        }
    }

    /// What to do next, judged from the board alone; `None` once this stage's tiles are home.
    pub(super) fn next_job(&self, board: &Board) -> Option<Job> {
        let tile = *self.tiles().iter().find(|&&tile| !board.is_home(tile))?;
        let to = board.size().home(tile);
        let home = |reason| Job { tile, to, reason };
        Some(match *self {
            Self::Single(_) => home(Reason::Home),
            Self::Turn(_) => home(Reason::Turn),
            Self::Pair(line, pair) => pair_job(board, line, pair),
        })
    }
}

/// The cells that a pair uses, drawn for a row. A column is the same picture on its side.
///
/// ```text
/// nook   corner
/// mouth  wait
/// clear
/// ```
fn pair_job(board: &Board, line: Line, [first, second]: [u16; 2]) -> Job {
    let size = board.size();
    let outwards = match line {
        Line::Row => size.width(),
        Line::Column => 1,
    };
    let (nook, corner) = (size.home(first), size.home(second));
    let (mouth, wait, clear) = (nook + outwards, corner + outwards, nook + 2 * outwards);
    let holds = |cell: usize, tile| board.tiles()[cell] == tile;
    let job = |tile, to, reason| Job { tile, to, reason };

    if holds(nook, first) && holds(corner, 0) && holds(wait, second) {
        job(second, corner, Reason::Follow { first })
    } else if !holds(corner, first) {
        job(first, corner, Reason::Corner { second })
    } else if holds(wait, second) {
        job(first, nook, Reason::Lead { second })
    } else if holds(nook, second) || (holds(nook, 0) && holds(mouth, second)) {
        job(second, clear, Reason::Escape { first })
    } else {
        job(second, wait, Reason::Wait { first, line })
    }
}

impl Job {
    /// The other tile of the pair, if it must stay put during this job.
    pub(super) fn held(&self) -> Option<u16> {
        match self.reason {
            Reason::Wait { first, .. } | Reason::Follow { first } => Some(first),
            Reason::Lead { second } => Some(second),
            Reason::Home | Reason::Corner { .. } | Reason::Escape { .. } | Reason::Turn => None,
        }
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Single(tile) => write!(f, "Place {tile}"),
            Self::Pair(Line::Row, [a, b]) => write!(f, "Row end: {a}, {b}"),
            Self::Pair(Line::Column, [a, b]) => write!(f, "Column: {a}, {b}"),
            Self::Turn(_) => write!(f, "Turn the last 2×2"),
        }
    }
}

/// The job and its reason, as a sentence.
impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let tile = self.tile;
        match self.reason {
            Reason::Home => write!(
                f,
                "{tile} is next in its row, so it goes home and is locked there."
            ),
            Reason::Corner { second } => write!(
                f,
                "{tile} goes to the corner first: locked at home, it would shut {second} out."
            ),
            Reason::Wait { first, line } => {
                let side = match line {
                    Line::Row => "below",
                    Line::Column => "beside",
                };
                write!(
                    f,
                    "{tile} waits {side} the corner so that {first} and {tile} can go in together."
                )
            }
            Reason::Escape { first } => write!(
                f,
                "{tile} is caught in the dead end by {first}, so {first} is unlocked \
                 while {tile} gets clear."
            ),
            Reason::Lead { second } => write!(
                f,
                "{tile} slides home from the corner, which opens it for {second}."
            ),
            Reason::Follow { first } => {
                write!(f, "{tile} follows {first} in, and both are locked.")
            }
            Reason::Turn => write!(
                f,
                "The last three tiles can only go round, so they turn until {tile} is home."
            ),
        }
    }
}
