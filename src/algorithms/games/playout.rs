//! Imagined games: play on to the end, and count how it went.

use rand::Rng;

use super::{Game, Move, Outcome, tally::MoveTallies, tally::Tally};

/// Plays `game` to its end, with `policy` choosing the moves of both sides.
#[inline]
pub fn play_out<G: Game>(mut game: G, mut policy: impl FnMut(&G) -> Move) -> Outcome {
    loop {
        if let Some(outcome) = game.outcome() {
            return outcome;
        }
        let choice = policy(&game);
        game.play(choice);
    }
}

#[inline]
pub fn random_playout<G: Game>(game: G, rng: &mut impl Rng) -> Outcome {
    play_out(game, |game| game.random_move(rng))
}

/// Plays `games` games on from each legal move, and tallies them for the side to move.
#[inline]
pub fn tally_moves<G: Game>(
    game: &G,
    games: u32,
    mut policy: impl FnMut(&G) -> Move,
) -> MoveTallies {
    let mut tallies = MoveTallies::default();
    for choice in game.moves() {
        let start = game.after(choice);
        let mut tally = Tally::default();
        for _ in 0..games {
            tally.record(play_out(start.clone(), &mut policy), game.to_move());
        }
        tallies.add(choice, tally);
    }
    tallies
}
