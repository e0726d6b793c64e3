//! What a script sees of any game of two sides that is played on a board.

use bevy::math::DVec2;
use rhai::{Array, Dynamic};

use super::{
    api::{Api, Outcome, whole},
    context::{mark, spend, with_random},
    describing::described,
    picture::Picture,
};
use crate::{
    algorithms::games::{
        Game, Move, Outcome as Result, Side, playout::random_playout, tally::Tally,
    },
    lab::words::capitalised,
};

/// A random game takes about as long as this many operations.
const PLAYOUT: u64 = 10;

/// A game as its scripts know it.
pub trait Playable: Game + 'static {
    /// What a move is: "column" or "square".
    const PLACE: &'static str;
    /// The number on screen of move 0.
    const FIRST: i64;

    /// How many there are, open or not.
    fn places(&self) -> u8;

    fn picture(&self, latest: Option<Move>) -> Picture;
}

/// A position, with the moves that led to it.
#[derive(Clone)]
pub struct Board<G> {
    pub game: G,
    pub moves: Vec<Move>,
}

/// The place that a script names by its number, open or not.
pub fn place<G: Playable>(game: &G, number: i64) -> std::result::Result<Move, String> {
    let last = G::FIRST + i64::from(game.places()) - 1;
    match (G::FIRST..=last).contains(&number) {
        true => Ok((number - G::FIRST) as Move),
        false => Err(format!(
            "There is no {0} {number}: the {0}s are {1} to {last}.",
            G::PLACE,
            G::FIRST
        )),
    }
}

#[inline]
fn open<G: Playable>(game: &G, number: i64) -> std::result::Result<Move, String> {
    match place(game, number)? {
        choice if game.moves().contains(choice) => Ok(choice),
        _ if game.outcome().is_some() => Err("The game is over on this board.".to_owned()),
        _ => Err(format!("{} {number} is full.", capitalised(G::PLACE))),
    }
}

/// The move that `choose` has given, if it is legal.
pub fn read_move<G: Playable>(game: &G, value: &Dynamic) -> std::result::Result<Move, String> {
    let complaint = |_| {
        let (place, value) = (G::PLACE, described(value));
        format!("`choose` must give a {place}'s number, but gave {value}.")
    };
    open(game, whole(value).map_err(complaint)?)
}

fn numbers<G: Playable>(moves: impl Iterator<Item = Move>) -> Array {
    (moves.map(|choice| Dynamic::from_int(i64::from(choice) + G::FIRST))).collect()
}

impl<G: Playable> Board<G> {
    pub fn open_places(&self) -> Array {
        numbers::<G>(self.game.moves())
    }

    /// A place that is full wins nothing.
    pub fn wins(&mut self, number: i64) -> Outcome<bool> {
        let (game, choice) = (&self.game, place(&self.game, number)?);
        let win = Some(Result::Won(game.to_move()));
        Ok(game.moves().contains(choice) && game.after(choice).outcome() == win)
    }

    pub fn after(&mut self, number: i64) -> Outcome<Self> {
        let choice = open(&self.game, number)?;
        Ok(Self {
            game: self.game.after(choice),
            moves: [&self.moves[..], &[choice]].concat(),
        })
    }

    pub fn playouts(&mut self, number: i64, games: i64) -> Outcome<f64> {
        let start = self.game.after(open(&self.game, number)?);
        let games = u64::try_from(games).ok().filter(|&games| games > 0);
        let games = games.ok_or("Playouts need at least one game.")?;
        spend(games.saturating_mul(PLAYOUT * u64::from(start.places().div_ceil(9)).pow(2)))?;
        let mut tally = Tally::default();
        with_random(|random| {
            for _ in 0..games {
                tally.record(random_playout(start.clone(), random), self.game.to_move());
            }
        });
        Ok(tally.score())
    }

    /// 1 for the side to move, −1 for the other, and 0 for neither.
    pub fn owner(&self, side: Option<Side>) -> i64 {
        side.map_or(0, |side| if side == self.game.to_move() { 1 } else { -1 })
    }

    pub fn declare_kind(api: &mut Api) -> &mut Api {
        api.kind::<Self>("board", |board| {
            let moves = numbers::<G>(board.moves.iter().copied());
            format!("board after {moves:?}")
        })
        .picture(|board: &Self| board.game.picture(board.moves.last().copied()))
    }

    /// What is put in the same words for every game.
    pub fn declare_record(api: &mut Api) -> &mut Api {
        api.property(
            "board.moves()",
            "The moves so far, in order.",
            |board: &Self| numbers::<G>(board.moves.iter().copied()),
        )
        .property(
            "board.is_over()",
            "Whether the game has been won or drawn.",
            |board: &Self| board.game.outcome().is_some(),
        )
        .property(
            "board.is_won()",
            "Whether the last move won the game, so that the side to move has lost.",
            |board: &Self| matches!(board.game.outcome(), Some(Result::Won(_))),
        )
    }
}

/// Marks a place by its number. A view finds the move in the mark's `x`.
pub fn mark_place<G: Playable>(number: i64, label: Dynamic) {
    mark(
        DVec2::new(number.saturating_sub(G::FIRST) as f64, 0.0),
        &label,
    );
}
