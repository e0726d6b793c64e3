//! Match codes such as `A06438A`: who started, the squares in order, and who won.

use std::{fmt, str::FromStr};

use serde::Serialize;

use super::Board;
use crate::algorithms::{
    games::{Game, Move, Moves, Outcome, Side},
    typed::is_separator,
};

/// A game, finished or not, with the order of its moves.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Match {
    starter: Side,
    squares: Vec<Move>,
    board: Board,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum CodeError {
    #[error("a match code begins with A or B, the side that started")]
    NoStarter,
    #[error("{0:?} is not a square (0 to 8) or a result (A, B or D)")]
    NotASquare(char),
    #[error("move {number} plays square {square}, which is already taken")]
    Taken { number: usize, square: Move },
    #[error("move {number} comes after the game has ended in {}", describe(*.outcome))]
    AfterTheEnd { number: usize, outcome: Outcome },
    #[error("the code claims {}, but the game is not over", describe(*.0))]
    NotOver(Outcome),
    #[error("the code claims {}, but the moves end in {}", describe(*.claimed), describe(*.actual))]
    WrongResult { claimed: Outcome, actual: Outcome },
    #[error("{0:?} follows the result, which must come last")]
    AfterTheResult(char),
}

fn describe(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Won(Side::A) => "a win for A",
        Outcome::Won(Side::B) => "a win for B",
        Outcome::Drawn => "a draw",
    }
}

fn result_letter(letter: char) -> Option<Outcome> {
    match letter.to_ascii_uppercase() {
        'A' => Some(Outcome::Won(Side::A)),
        'B' => Some(Outcome::Won(Side::B)),
        'D' => Some(Outcome::Drawn),
        _ => None,
    }
}

impl Match {
    pub fn new(starter: Side) -> Self {
        Self {
            starter,
            squares: Vec::new(),
            board: Board::new(starter),
        }
    }

    pub fn starter(&self) -> Side {
        self.starter
    }

    pub fn squares(&self) -> &[Move] {
        &self.squares
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    fn read_square(&mut self, symbol: char) -> Result<(), CodeError> {
        let square = symbol.to_digit(9).ok_or(CodeError::NotASquare(symbol))? as Move;
        let number = self.squares.len() + 1;
        if let Some(outcome) = self.outcome() {
            return Err(CodeError::AfterTheEnd { number, outcome });
        }
        if !self.moves().contains(square) {
            return Err(CodeError::Taken { number, square });
        }
        self.play(square);
        Ok(())
    }

    fn check_result(&self, claimed: Outcome) -> Result<(), CodeError> {
        match self.outcome() {
            None => Err(CodeError::NotOver(claimed)),
            Some(actual) if actual != claimed => Err(CodeError::WrongResult { claimed, actual }),
            Some(_) => Ok(()),
        }
    }
}

impl Game for Match {
    fn to_move(&self) -> Side {
        self.board.to_move()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.board.outcome()
    }

    fn moves(&self) -> Moves {
        self.board.moves()
    }

    fn play(&mut self, square: Move) {
        self.board.play(square);
        self.squares.push(square);
    }
}

impl FromStr for Match {
    type Err = CodeError;

    /// Ignores case and separators. A finished game may leave out its result.
    fn from_str(code: &str) -> Result<Self, CodeError> {
        let mut symbols = code.chars().filter(|&c| !is_separator(c) && c != '-');
        let Some(Outcome::Won(starter)) = symbols.next().and_then(result_letter) else {
            return Err(CodeError::NoStarter);
        };
        let mut game = Self::new(starter);
        for symbol in symbols.by_ref() {
            if let Some(claimed) = result_letter(symbol) {
                game.check_result(claimed)?;
                break;
            }
            game.read_square(symbol)?;
        }
        match symbols.next() {
            Some(extra) => Err(CodeError::AfterTheResult(extra)),
            None => Ok(game),
        }
    }
}

impl fmt::Display for Match {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?}", self.starter)?;
        self.squares
            .iter()
            .try_for_each(|square| write!(f, "{square}"))?;
        match self.outcome() {
            Some(Outcome::Won(winner)) => write!(f, "{winner:?}"),
            Some(Outcome::Drawn) => write!(f, "D"),
            None => Ok(()),
        }
    }
}
