//! Positions as people type and publish them: the moves, and perhaps a score or a note.

use itertools::Itertools;

use super::{Board, MoveListError, Size};
use crate::algorithms::typed::{excerpt, filled_lines, words};

/// More than any board has cells.
const MOST_WORDS: usize = 300;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Position {
    pub board: Board,
    /// The start of whatever followed the moves.
    pub passed_over: String,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BadPosition {
    #[error(transparent)]
    Moves(#[from] MoveListError),
    #[error("“{0} {1}” could be two moves, or a move and its score; write {0},{1} or just {0}")]
    MoveOrScore(String, String),
    #[error("there is more than one position; give the moves of one, on one line")]
    Several,
}

/// What a lone number after a single move is, as the other lines show.
#[derive(Clone, Copy, PartialEq)]
enum Second {
    Move,
    Score,
    Unknown,
}

struct Line<'a> {
    size: Size,
    text: &'a str,
    words: Vec<&'a str>,
}

impl Position {
    /// A position a line, with its line's number.
    pub fn read_all(size: Size, text: &str) -> Vec<(usize, Result<Self, BadPosition>)> {
        let lines = || filled_lines(text).map(|(number, text)| (number, Line::new(size, text)));
        let shown = lines()
            .filter_map(|(_, line)| line.shows())
            .all_equal_value();
        let second = shown.unwrap_or(Second::Unknown);
        lines()
            .map(|(number, line)| (number, line.position(second)))
            .collect()
    }

    /// As [`Self::read_all`], where there should be just one. No text is the empty board.
    pub fn read(size: Size, text: &str) -> Result<Self, BadPosition> {
        let line = filled_lines(text)
            .at_most_one()
            .map_err(|_| BadPosition::Several)?;
        Line::new(size, line.map_or("", |(_, line)| line)).position(Second::Unknown)
    }
}

fn is_digits(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

impl<'a> Line<'a> {
    fn new(size: Size, text: &'a str) -> Self {
        let words = words(text).take(MOST_WORDS).collect();
        Self { size, text, words }
    }

    fn is_column(&self, word: &str) -> bool {
        let radix = if word.len() == 1 { 17 } else { 10 };
        u8::from_str_radix(word, radix)
            .is_ok_and(|column| (1..=self.size.width()).contains(&column))
    }

    fn is_score(&self, word: &str) -> bool {
        let best = self.size.cells().div_ceil(2);
        word.parse::<i32>()
            .is_ok_and(|score| score.unsigned_abs() <= best)
    }

    fn shows(&self) -> Option<Second> {
        match self.words[..] {
            [moves, score] if !self.is_column(moves) && self.is_score(score) => Some(Second::Score),
            [_, _, _, ..] if self.words.iter().all(|word| self.is_column(word)) => {
                Some(Second::Move)
            }
            _ => None,
        }
    }

    /// How many of the words are moves.
    fn moves(&self, second: Second) -> Result<usize, BadPosition> {
        let is_move = |word: &&&str| is_digits(word) || self.is_column(word);
        let numbers = self.words.iter().take_while(is_move).count();
        Ok(match self.words[..] {
            [] => 0,
            [first, next, ..] if numbers <= 2 && self.is_score(next) => {
                match (self.is_column(first) && self.is_column(next), second) {
                    (false, _) | (true, Second::Score) => 1,
                    (true, Second::Move) => 2,
                    _ if self.text.contains([',', ';']) => 2,
                    _ => return Err(BadPosition::MoveOrScore(first.into(), next.into())),
                }
            }
            [first, ..] if self.is_column(first) => self.listed().unwrap_or(numbers).min(numbers),
            // Spaces may part the moves into groups of one length, as in `4444 4432 1`.
            [first, ..] => {
                let groups = self.words[..numbers].iter();
                let is_whole = groups.rev().skip(1).all(|group| group.len() == first.len());
                let is_grouped =
                    numbers > 1 && is_whole && self.words[numbers - 1].len() <= first.len();
                if is_grouped { numbers } else { 1 }
            }
        })
    }

    /// In `4, 4, 5 2`, the list ends where its commas do.
    fn listed(&self) -> Option<usize> {
        let (before, after) = self
            .text
            .trim_end_matches([',', ';'])
            .rsplit_once([',', ';'])?;
        let is_pairs = before
            .split([',', ';'])
            .any(|item| words(item).nth(1).is_some());
        (!is_pairs).then(|| words(before).count() + usize::from(words(after).next().is_some()))
    }

    fn position(&self, second: Second) -> Result<Position, BadPosition> {
        let (moves, rest) = self.words.split_at(self.moves(second)?);
        let is_listed = moves.len() > 1 && self.is_column(moves[0]);
        let list = moves.join(if is_listed { "," } else { "" });
        Ok(Position {
            board: Board::from_move_list(self.size, &list)?,
            passed_over: excerpt(&rest.join(" ")),
        })
    }
}
