//! What a game is made of: nine squares, what has been imagined from each, and the turns.

use crate::{
    algorithms::games::{
        Game, Move,
        noughts::Match,
        tally::{MoveTallies, Tally},
    },
    lab::{prelude::*, turns::Turns},
};

pub(super) type Play = Turns<Match>;

/// One of the nine. Its number is also its id.
#[derive(Component, Reflect, Debug, Clone, Copy, Serialize)]
#[require(Id, Playouts, Example)]
pub(super) struct Square(pub Move);

/// How the games imagined from a square this turn have ended, for the side to move.
#[derive(Component, Reflect, Debug, Clone, Copy, Default, Serialize)]
pub(super) struct Playouts(#[reflect(@Unit("games"), @Limits(0.0, 100_000.0))] pub Tally);

/// The latest game imagined from a square.
#[derive(Component, Reflect, Debug, Clone, Default, Serialize)]
pub(super) struct Example {
    #[reflect(ignore)]
    pub game: Option<Match>,
    /// How many of its moves had really been played.
    pub real_moves: usize,
}

/// The moves so far that have thrown away a win or a draw.
#[derive(Resource, Debug, Clone, Copy, Default, Serialize)]
pub(super) struct Blunders(pub u32);

/// The playouts of the open squares.
pub(super) fn tallies(squares: &Query<(&Square, &Playouts)>, game: &Match) -> MoveTallies {
    let mut tallies = MoveTallies::default();
    for (&Square(square), &Playouts(tally)) in squares {
        if game.moves().contains(square) {
            tallies.add(square, tally);
        }
    }
    tallies
}
