//! What a heuristic sees of a board, and what it is asked.

use crate::{
    algorithms::tiles::{Board, Packed, Size},
    lab::{
        prelude::*,
        script::{
            Api, Array, Dynamic, Hook, Outcome, Question, described, examples, number,
            picture::{Picture, Piece},
            whole,
        },
        words::figure,
    },
};

pub const SEAT: &str = "heuristic";
const HIGHEST: f64 = 10_000.0;

pub const HEURISTIC: &Hook = &Hook {
    title: "a heuristic for sliding tiles",
    functions: &[(
        "estimate(board)",
        "Gives a guess at the moves that the board still needs. If that is never too high, A* \
         finds a shortest solution. A fraction is rounded up.",
    )],
    examples: examples!(
        "tile-search",
        ["starter", "manhattan", "conflicts", "hasty"]
    ),
    operations: 50_000,
    declare,
};

/// A board that A* has just come to.
#[derive(Clone, Serialize, Deserialize)]
pub struct Reached {
    tiles: u64,
    size: [usize; 2],
    depth: u8,
    /// Counted from 1, the start.
    number: u64,
}

impl Reached {
    pub fn new(board: Packed, size: Size, depth: u8, number: u64) -> Self {
        Self {
            tiles: board.0,
            size: [size.width(), size.height()],
            depth,
            number,
        }
    }
}

impl Question for Reached {
    const HOOK: &Hook = HEURISTIC;
    const FUNCTION: &str = "estimate";

    type Answer = u16;

    fn title(&self) -> String {
        let moves = count(self.depth.into(), "move", "moves");
        format!("Board {}, {moves} in", grouped(self.number))
    }

    fn arguments(&self) -> Vec<Dynamic> {
        let size = Size::new(self.size[0], self.size[1]).expect("it was a board's size");
        vec![Dynamic::from(Packed(self.tiles).unpacked(size))]
    }

    fn read(&self, value: &Dynamic) -> Result<u16, String> {
        if !value.is_int() && !value.is_float() {
            let found = described(value);
            return Err(format!(
                "`estimate` gave {found}. Return a number of moves."
            ));
        }
        // A sum of fractions may come out a hair over the whole number that it stands for.
        match number(value)? {
            moves @ 0.0..=HIGHEST => Ok((moves - 1e-9).ceil() as u16),
            moves => Err(format!(
                "`estimate` gave {}. Return a number of moves from 0 to {}.",
                figure(moves),
                figure(HIGHEST)
            )),
        }
    }
}

/// Checks that a number is from `least` to `most`.
fn within(what: &str, value: &Dynamic, least: usize, most: usize) -> Outcome<usize> {
    let number = whole(value)?;
    let found = usize::try_from(number).ok();
    let complaint = || format!("There is no {what} {number}: they go from {least} to {most}.");
    Ok((found.filter(|it| (least..=most).contains(it))).ok_or_else(complaint)?)
}

/// The column and the row, from 1, of the cell that `find` gives for a tile.
fn place(board: &Board, tile: &Dynamic, find: fn(&Board, u16) -> usize) -> Outcome<(i64, i64)> {
    let tile = within("tile", tile, 0, board.size().cells() - 1)?;
    let (column, row) = board.size().place(find(board, tile as u16));
    Ok((column as i64 + 1, row as i64 + 1))
}

fn home(board: &Board, tile: u16) -> usize {
    board.size().home(tile)
}

fn picture(board: &Board) -> Picture {
    let piece = |&tile: &u16| match tile {
        0 => Piece::Blank,
        tile => Piece::Tile(tile),
    };
    Picture {
        width: board.size().width() as u8,
        cells: board.tiles().iter().map(piece).collect(),
        latest: None,
    }
}

fn declare(api: &mut Api) {
    let tile = |board: &mut Board, column: Dynamic, row: Dynamic| -> Outcome<i64> {
        let size = board.size();
        let column = within("column", &column, 1, size.width())?;
        let row = within("row", &row, 1, size.height())?;
        Ok(board.tiles()[size.cell(column - 1, row - 1)].into())
    };
    let is_home = |board: &mut Board, tile: Dynamic| -> Outcome<bool> {
        Ok(place(board, &tile, Board::cell_of)? == place(board, &tile, home)?)
    };
    api.heading("The board")
        .kind::<Board>("board", Board::to_string)
        .picture(picture)
        .property(
            "board.tiles",
            "The numbers of its tiles, from 1 up. The blank is not among them.",
            |board: &Board| {
                (1..board.size().cells() as i64)
                    .map(Dynamic::from)
                    .collect::<Array>()
            },
        )
        .function(
            "board.is_home(tile)",
            "Whether it is where it belongs.",
            is_home,
        )
        .function(
            "board.column(tile)",
            "The column that it is in, from 1 at the left. Tile 0 is the blank.",
            |board: &mut Board, tile: Dynamic| place(board, &tile, Board::cell_of).map(|it| it.0),
        )
        .function(
            "board.row(tile)",
            "The row that it is in, from 1 at the top.",
            |board: &mut Board, tile: Dynamic| place(board, &tile, Board::cell_of).map(|it| it.1),
        )
        .function(
            "board.home_column(tile)",
            "The column that it belongs in.",
            |board: &mut Board, tile: Dynamic| place(board, &tile, home).map(|it| it.0),
        )
        .function(
            "board.home_row(tile)",
            "The row that it belongs in.",
            |board: &mut Board, tile: Dynamic| place(board, &tile, home).map(|it| it.1),
        )
        .function(
            "board.tile(column, row)",
            "The tile there, or 0 for the blank.",
            tile,
        )
        .property("board.width", "Its columns.", |board: &Board| {
            board.size().width() as i64
        })
        .property("board.height", "Its rows.", |board: &Board| {
            board.size().height() as i64
        })
        .property(
            "board.manhattan",
            "The built-in estimate: the rows and columns between each tile and its home, added up.",
            |board: &Board| board.manhattan() as i64,
        );
}
