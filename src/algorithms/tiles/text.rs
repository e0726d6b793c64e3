//! Boards and sizes as text: `1 2 3 / 4 5 6 / 7 8 0` and `3x3`.

use std::{fmt, str::FromStr};

use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Board, BoardError, Size};

impl Board {
    /// Reads tiles row by row, with spaces or commas between them and 0 for the blank.
    ///
    /// Without a `size`, rows on lines of their own or split by `/` give the shape, and a single
    /// run of numbers must make a square.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, BoardError> {
        let rows: Vec<_> = text
            .split(['\n', '\r', '/'])
            .map(parse_row)
            .filter_ok(|row| !row.is_empty())
            .try_collect()?;
        let width = rows.first().ok_or(BoardError::Empty)?.len();
        let size = size.map_or_else(|| infer_size(&rows, width), Ok)?;
        Self::new(size, rows.concat())
    }
}

fn parse_row(text: &str) -> Result<Vec<u16>, BoardError> {
    // Brackets and quotes come along when a board is copied from code or from a spreadsheet.
    text.split(|letter: char| letter.is_whitespace() || ",;[]()\"\u{feff}".contains(letter))
        .filter(|word| !word.is_empty())
        .map(|word| {
            let excerpt = || word.chars().take(20).collect();
            word.parse().map_err(|_| BoardError::NotATile(excerpt()))
        })
        .collect()
}

fn infer_size(rows: &[Vec<u16>], width: usize) -> Result<Size, BoardError> {
    if rows.len() == 1 {
        return match width.isqrt() {
            side if side * side == width => Size::new(side, side),
            _ => Err(BoardError::NotSquare(width)),
        };
    }
    match rows.iter().position(|row| row.len() != width) {
        Some(index) => Err(BoardError::Ragged {
            row: index + 1,
            found: rows[index].len(),
            width,
        }),
        None => Size::new(width, rows.len()),
    }
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        Self::parse(text, None)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rows = self.tiles().chunks(self.size().width());
        write!(f, "{}", rows.map(|row| row.iter().join(" ")).join(" / "))
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        text.parse().map_err(de::Error::custom)
    }
}

impl FromStr for Size {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let sides = text.split(['x', 'X', '×']).map(|side| side.trim().parse());
        match sides.collect_tuple() {
            Some((Ok(width), Ok(height))) => Self::new(width, height),
            _ => Err(BoardError::NotASize(text.to_owned())),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width(), self.height())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_reads_the_same_however_it_is_typed() {
        for text in [
            "1 2 3 4 5 6 7 0 8",
            "1,2,3, 4,5,6, 7,0,8,",
            "\u{feff}1\t2\t3\r\n4\t5\t6\r\n\r\n7\t0\t8\r\n",
            "[[1, 2, 3], [4, 5, 6], [7, 0, 8]]",
            "01;02;03/04;05;06/07;00;08",
        ] {
            let board: Board = text.parse().unwrap();
            assert_eq!(board.to_string(), "1 2 3 / 4 5 6 / 7 0 8");
        }
    }

    #[test]
    fn an_oblong_takes_its_shape_from_its_rows_or_a_size() {
        let sized = Board::parse("1 2 3 4 5 0", Some("2X3".parse().unwrap()));
        assert_eq!(sized, "1 2 / 3 4 / 5 0".parse());
        assert_eq!(sized.unwrap().size().to_string(), "2x3");
    }

    #[test]
    fn each_mistake_is_named() {
        for (text, reason) in [
            (" ", "no tiles"),
            ("1 2 x 0", "\"x\" is not a tile"),
            ("1 2 3 4 5 0", "6 numbers do not make a square"),
            ("1 2 3 / 4 0", "row 2 has 2 numbers"),
            ("1 2 2 0", "tile 2 is repeated, and 3 is missing"),
            ("1 2 3 4", "no tile 4"),
            ("0", "from 2x2 to 32x32"),
        ] {
            let message = text.parse::<Board>().unwrap_err().to_string();
            assert!(message.contains(reason), "{message}");
        }
    }
}
