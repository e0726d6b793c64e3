//! What each square is really worth, found by walking the whole game tree once.

use std::{fmt, sync::LazyLock};

use foldhash::HashMap;
use rand::Rng;

use super::Board;
use crate::algorithms::games::{Game, Move, Moves, Side};

/// 9!, a multiple of every denominator that averaging can produce, so values are exact integers.
const WHOLE: i32 = 362_880;

/// The worth of a move to the side that makes it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Appraisal {
    /// What the score of endless random playouts tends to, in parts of [`WHOLE`].
    parts: i32,
    /// How the game ends if both sides play on perfectly: 1 a win, 0 a draw, −1 a loss.
    pub verdict: i8,
    /// How many more moves that takes, if the winner hurries and the loser holds out.
    pub moves_left: u8,
}

impl Appraisal {
    /// The mean of (wins − losses) when both sides play on at random, from −1 to 1.
    pub fn value(self) -> f64 {
        f64::from(self.parts) / f64::from(WHOLE)
    }

    /// [`Appraisal::value`] as a numerator and a denominator in lowest terms.
    pub fn fraction(self) -> (i32, i32) {
        let (mut divisor, mut rest) = (WHOLE, self.parts.abs());
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        (self.parts / divisor, WHOLE / divisor)
    }

    /// Perfect play prefers the higher rank.
    fn rank(self) -> i32 {
        i32::from(self.verdict) * (10 - i32::from(self.moves_left))
    }
}

/// The value as a fraction.
impl fmt::Display for Appraisal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.parts < 0 { "−" } else { "" };
        match self.fraction() {
            (whole, 1) => write!(f, "{sign}{}", whole.abs()),
            (numerator, denominator) => write!(f, "{sign}{}/{denominator}", numerator.abs()),
        }
    }
}

/// Every position, appraised for the side that has just moved.
static POSITIONS: LazyLock<HashMap<Board, Appraisal>> = LazyLock::new(|| {
    let mut known = HashMap::default();
    for starter in Side::BOTH {
        walk(Board::new(starter), &mut known);
    }
    known
});

fn walk(board: Board, known: &mut HashMap<Board, Appraisal>) -> Appraisal {
    if let Some(&appraisal) = known.get(&board) {
        return appraisal;
    }
    let replies: Vec<_> = board
        .moves()
        .map(|square| walk(board.after(square), known))
        .collect();
    let appraisal = match replies.iter().max_by_key(|reply| reply.rank()) {
        Some(best) => Appraisal {
            parts: -replies.iter().map(|reply| reply.parts).sum::<i32>() / replies.len() as i32,
            verdict: -best.verdict,
            moves_left: best.moves_left + 1,
        },
        None => {
            let verdict = board
                .outcome()
                .map_or(0, |end| end.value_for(board.to_move().other()));
            Appraisal {
                parts: i32::from(verdict) * WHOLE,
                verdict,
                moves_left: 0,
            }
        }
    };
    known.insert(board, appraisal);
    appraisal
}

/// The worth of an open square to the side to move.
pub fn appraise(board: &Board, square: Move) -> Appraisal {
    POSITIONS[&board.after(square)]
}

/// How the game ends for the side to move, if both sides play on perfectly.
pub fn verdict(board: &Board) -> i8 {
    -POSITIONS[board].verdict
}

/// Whether taking a square throws away a win or a draw.
pub fn is_blunder(board: &Board, square: Move) -> bool {
    appraise(board, square).verdict < verdict(board)
}

/// The squares that perfect play may take.
pub fn perfect_moves(board: &Board) -> Moves {
    let rank = |square| appraise(board, square).rank();
    let best = board.moves().map(rank).max();
    let squares = board.moves().filter(|&square| Some(rank(square)) == best);
    Moves(squares.map(|square| 1 << square).sum())
}

/// Any perfect move, so that games vary. The game must not have ended.
pub fn perfect_move(board: &Board, rng: &mut impl Rng) -> Move {
    perfect_moves(board).choose(rng)
}
