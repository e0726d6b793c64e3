//! Boards and sizes as text: `1 2 3 / 4 5 6 / 7 8 0` and `3x3`.

use std::{collections::VecDeque, fmt, str::FromStr};

use foldhash::HashSet;
use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Board, BoardError, Size};
use crate::algorithms::typed::{excerpt, filled_lines, is_blank, is_comment, words};

/// What people write for the blank, besides 0 and the number after the last tile.
const BLANKS: [&str; 8] = ["_", "__", "x", "X", ".", "-", "*", "□"];
const LONGEST_SIDE: usize = *Size::SIDES.end();
/// The most cells of a board whose tiles all have one digit.
const MOST_DIGITS: usize = 9;

/// What to make of one number too many, before a board on one line.
#[derive(Clone, Copy, PartialEq)]
enum Numbering {
    /// It numbers the board, unless all the numbers together could be an oblong.
    Possible,
    Certain,
}

impl Board {
    /// Reads tiles row by row, with spaces or commas between them and 0 for the blank.
    ///
    /// Without a `size`, rows on lines of their own or split by `/` give the shape, and a single
    /// run of numbers must make a square.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, BoardError> {
        read(text, size, Numbering::Possible)
    }

    /// Every board of a file, with the line that it starts on. Each has a line, or a line a row.
    pub fn read_all(text: &str, size: Option<Size>) -> Vec<(usize, Result<Self, BoardError>)> {
        let lines = filled_lines(text).collect_vec();
        let is_numbered = |&(_, line): &(usize, &str)| {
            Self::parse(line, size).is_ok_and(|board| {
                words(line).count() == board.tiles().len() + 1 && !line.contains('/')
            })
        };
        let numbering = match lines.iter().take(3).any(is_numbered) {
            true => Numbering::Certain,
            false => Numbering::Possible,
        };
        let alone = lines.iter().map(|(_, line)| read(line, size, numbering));
        let mut alone: VecDeque<_> = alone.collect();
        let mut boards = Vec::new();
        while let Some(board) = alone.pop_front() {
            let rest = &lines[lines.len() - alone.len() - 1..];
            // Two rows of one board cannot both be boards, since each would have a 1.
            let is_listed = board.is_ok() && alone.front().is_none_or(Result::is_ok);
            let (height, board) = (!is_listed)
                .then(|| over_lines(rest, size))
                .flatten()
                .unwrap_or((1, board));
            alone.drain(..height - 1);
            boards.push((rest[0].0, board));
        }
        boards
    }
}

/// How many of the first lines are the rows of one board, and that board or its mistake.
fn over_lines(
    lines: &[(usize, &str)],
    size: Option<Size>,
) -> Option<(usize, Result<Board, BoardError>)> {
    let width = words(lines[0].1).take(LONGEST_SIDE + 1).count();
    if width > LONGEST_SIDE || lines[0].1.contains('/') {
        return None;
    }
    let adjoining = lines.iter().zip(lines[0].0..).take(LONGEST_SIDE + 1);
    let paragraph = adjoining
        .take_while(|((line, _), next)| line == next)
        .count();
    let square = if width == 1 { lines[0].1.len() } else { width };
    let heights = [paragraph, size.map_or(square, Size::height)].into_iter();
    let blocks = heights
        .filter(|height| Size::SIDES.contains(height))
        .map(|height| {
            lines
                .iter()
                .take(height)
                .map(|&(_, line)| line)
                .collect_vec()
        });
    // The rows of a board with a slip in it still have few numbers in common.
    let blocks = blocks.filter(|rows| {
        let mut seen = HashSet::default();
        let numbers = rows.iter().flat_map(|row| words(row));
        let mut repeats = numbers.filter(|&number| !seen.insert(number));
        rows.len() > 1 && repeats.nth(2).is_none()
    });
    let boards = blocks.map(|rows| (rows.len(), Board::parse(&rows.join("\n"), size)));
    let is_whole =
        |(_, line): &(usize, &str)| words(line).count() != 4 && Board::parse(line, size).is_ok();
    let boards = boards.filter(|(height, board)| {
        board.is_ok() || width > 1 && !lines[..*height].iter().any(is_whole)
    });
    boards.max_by_key(|(_, board)| board.is_ok())
}

fn read(text: &str, size: Option<Size>, numbering: Numbering) -> Result<Board, BoardError> {
    let lines = text.split(['\n', '\r']).filter(|line| !is_comment(line));
    let rows = lines
        .flat_map(|line| line.split('/'))
        .filter(|row| !is_blank(row));
    // One past each limit is enough to be refused by.
    let most = LONGEST_SIDE * LONGEST_SIDE + 2;
    let rows = rows
        .take(most)
        .map(|row| words(row).take(most).collect_vec())
        .collect_vec();
    if rows.iter().map(Vec::len).sum::<usize>() >= most {
        return Err(BoardError::TooManyNumbers);
    }
    let plain = from_rows(&rows, size);
    plain.or_else(|fault| match &rows[..] {
        [row] if row.len() > 4 => numbered(row, size, numbering).ok_or(fault),
        _ => by_digits(&rows, size).unwrap_or(Err(fault)),
    })
}

/// A board after its number in a list, as Korf's are published.
fn numbered(row: &[&str], size: Option<Size>, numbering: Numbering) -> Option<Board> {
    row[0].trim_matches(['#', '.', ':']).parse::<u64>().ok()?;
    let board = from_rows(&[row[1..].to_vec()], size).ok()?;
    let numbers = row.iter().map(|word| word.parse().ok()).sorted();
    let is_oblong = size.is_none()
        && numbers.eq((0..row.len()).map(Some))
        && (2..row.len()).any(|side| row.len().is_multiple_of(side));
    (numbering == Numbering::Certain || !is_oblong).then_some(board)
}

/// A small board with nothing between its tiles, such as `123456708`.
fn by_digits(rows: &[Vec<&str>], size: Option<Size>) -> Option<Result<Board, BoardError>> {
    let digits = rows.iter().flatten().map(|word| word.len());
    let is_small = (4..=MOST_DIGITS).contains(&digits.clone().sum()) && digits.min() > Some(1);
    let rows = rows.iter().map(|row| {
        row.iter()
            .flat_map(|word| word.matches(|_| true))
            .collect_vec()
    });
    let board = is_small.then(|| from_rows(&rows.collect_vec(), size))?;
    (!matches!(board, Err(BoardError::NotATile(_)))).then_some(board)
}

fn from_rows(rows: &[Vec<&str>], size: Option<Size>) -> Result<Board, BoardError> {
    let tile = |word: &&str| match BLANKS.contains(word) {
        true => Ok(0),
        false => word
            .parse()
            .map_err(|_| BoardError::NotATile(excerpt(word))),
    };
    let mut tiles: Vec<u16> = rows.iter().flatten().map(tile).try_collect()?;
    let width = rows.first().ok_or(BoardError::Empty)?.len();
    let size = size.map_or_else(|| infer_size(rows, width), Ok)?;
    if !tiles.contains(&0) {
        let last = tiles
            .iter_mut()
            .find(|tile| usize::from(**tile) == size.cells());
        last.into_iter().for_each(|tile| *tile = 0);
    }
    Board::new(size, tiles)
}

fn infer_size(rows: &[Vec<&str>], width: usize) -> Result<Size, BoardError> {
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
            ("1 2 y 0", "\"y\" is not a tile"),
            ("1 2 3 4 5 0", "6 numbers do not make a square"),
            ("1 2 3 / 4 0", "row 2 has 2 numbers"),
            ("1 2 2 0", "tile 2 is repeated, and 3 is missing"),
            ("1 2 0 4", "no tile 4"),
            ("0", "from 2x2 to 32x32"),
        ] {
            let message = text.parse::<Board>().unwrap_err().to_string();
            assert!(message.contains(reason), "{message}");
        }
    }
}
