//! Boards as text: rows of 0 and 1, or pictures such as `.#.`.

use itertools::Itertools;

use super::{Board, bits::Bits};
use crate::algorithms::typed::{is_blank, is_comment, is_separator, words};

/// The most cells along either side of a board that is read from text.
pub const LONGEST_SIDE: usize = 4096;

/// What stands for a lit cell, and for a dark one. A board keeps to one pair, so that `1.0` is a
/// mistake and not three cells.
const DIGITS: [&str; 2] = ["1", "0"];
const PICTURE: [&str; 2] = ["#*Xx■█", ".-_·□"];
/// What may end the rows of a board that is written on one line, the surest first.
const ROW_ENDS: [&[char]; 5] = [&['/'], &[']', ')', '}'], &[';', '|'], &[' ', '\t'], &[',']];

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("expected only 0 and 1, or only . and #, but found {0:?}")]
    NotABit(char),
    #[error("this row has {found} cells, but the board's first has {expected}")]
    Ragged { found: usize, expected: usize },
    #[error("a board needs at least one cell")]
    Empty,
    #[error("a board may be at most {LONGEST_SIDE} cells each way")]
    TooLarge,
    #[error(
        "these lines could be the rows of one board, or a board each; take out the spaces, or \
         put a blank line between boards"
    )]
    RowsOrBoards,
    #[error("there is more than one board")]
    Several,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BadRow {
    /// From 0.
    pub row: usize,
    pub fault: Fault,
}

fn cells(row: &str) -> impl Iterator<Item = char> + Clone {
    row.chars().filter(|&letter| !is_separator(letter))
}

impl Board {
    /// Reads exactly these rows. Spaces, commas and semicolons between cells mean nothing.
    pub fn parse<'a>(lines: impl IntoIterator<Item = &'a str>) -> Result<Self, BadRow> {
        let (mut rows, mut symbols): (Vec<Bits>, _) = (Vec::new(), None);
        for (row, line) in lines.into_iter().enumerate() {
            let bad = |fault| BadRow { row, fault };
            let first = cells(line).next().ok_or(bad(Fault::Empty))?;
            let is_picture = PICTURE.iter().any(|symbols| symbols.contains(first));
            let [lit, dark] = *symbols.get_or_insert(if is_picture { PICTURE } else { DIGITS });
            let is_among = |symbols: &str, cell| symbols.chars().any(|symbol| symbol == cell);
            let found = cells(line).count();
            if found > LONGEST_SIDE || row == LONGEST_SIDE {
                return Err(bad(Fault::TooLarge));
            }
            let mut bits = Bits::zeros(found);
            for (column, cell) in cells(line).enumerate() {
                match (is_among(lit, cell), is_among(dark, cell)) {
                    (false, false) => return Err(bad(Fault::NotABit(cell))),
                    (true, _) => bits.flip(column),
                    (false, true) => {}
                }
            }
            let expected = rows.first().map_or(found, Bits::len);
            if found != expected {
                return Err(bad(Fault::Ragged { found, expected }));
            }
            rows.push(bits);
        }
        let fault = Fault::Empty;
        (!rows.is_empty())
            .then_some(Self { rows })
            .ok_or(BadRow { row: 0, fault })
    }

    /// Every board of a text, with blank lines between them. A fault's row is its line there.
    pub fn read_all(text: &str) -> impl Iterator<Item = Result<Self, BadRow>> {
        let lines = text
            .lines()
            .enumerate()
            .filter(|(_, line)| !is_comment(line));
        lines.batching(|lines| {
            let (number, first) = lines.find(|(_, line)| !is_blank(line))?;
            let mut block = vec![(number, first)];
            if !first.contains('/') {
                block.extend(lines.take_while(|(_, line)| !is_blank(line)));
            }
            Some(Self::read_block(&block))
        })
    }

    /// As [`Self::read_all`], where there should be just one.
    pub fn read(text: &str) -> Result<Self, BadRow> {
        let bad = |fault| BadRow { row: 0, fault };
        let board = Self::read_all(text)
            .at_most_one()
            .map_err(|_| bad(Fault::Several))?;
        board.ok_or(bad(Fault::Empty))?
    }

    fn read_block(block: &[(usize, &str)]) -> Result<Self, BadRow> {
        let is_square = |&(_, line): &(usize, &str)| {
            let side = words(line).next().map_or(0, str::len);
            side > 1 && words(line).count() == side && words(line).all(|row| row.len() == side)
        };
        match block {
            &[(row, line)] => Self::parse(rows_of(line)).map_err(|bad| BadRow { row, ..bad }),
            _ if block.iter().all(is_square) => Err(BadRow {
                row: block[0].0,
                fault: Fault::RowsOrBoards,
            }),
            _ => Self::parse(block.iter().map(|&(_, line)| line)).map_err(|bad| BadRow {
                row: block[bad.row].0,
                ..bad
            }),
        }
    }

    /// In 0 and 1.
    pub fn rows(&self) -> impl Iterator<Item = String> {
        let digit = |is_lit| if is_lit { '1' } else { '0' };
        let rows = self.rows.iter();
        rows.map(move |bits| {
            (0..bits.len())
                .map(|column| digit(bits.get(column)))
                .collect()
        })
    }
}

/// `010 111 010` has three rows, but `0 1 0` has one.
fn rows_of(line: &str) -> Vec<&str> {
    let mut readings = ROW_ENDS.iter().map(|&ends| {
        let rows = line.split(ends).filter(|row| !is_blank(row));
        (ends, rows.take(LONGEST_SIDE + 1).collect_vec())
    });
    let rows = readings.find(|(ends, rows)| {
        let is_wide = rows.iter().any(|row| cells(row).nth(1).is_some());
        *ends == ['/'] && line.contains('/') || rows.len() > 1 && is_wide
    });
    rows.map_or(vec![line], |(_, rows)| rows)
}
