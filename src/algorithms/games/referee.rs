//! The referee, who asks each side for a move in turn and lets only legal ones through.

use super::{Game, Move, Outcome, Side};
use crate::algorithms::progress::Cancelled;

/// Why a game stopped short of its end.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Stopped {
    #[error("the game is already over")]
    GameOver,
    #[error("there is no room there")]
    IllegalMove,
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// Plays one move if the rules allow it.
pub fn submit(game: &mut impl Game, choice: Move) -> Result<(), Stopped> {
    if game.outcome().is_some() {
        return Err(Stopped::GameOver);
    }
    if !game.moves().contains(choice) {
        return Err(Stopped::IllegalMove);
    }
    game.play(choice);
    Ok(())
}

/// Runs a game to its end. `player` is asked for the move of whichever side is to move.
pub fn run<G: Game>(
    game: &mut G,
    mut player: impl FnMut(&G) -> Result<Move, Cancelled>,
) -> Result<Outcome, Stopped> {
    loop {
        if let Some(outcome) = game.outcome() {
            return Ok(outcome);
        }
        let choice = player(game)?;
        submit(game, choice)?;
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("there is no move to take back")]
pub struct NothingToTakeBack;

/// The game as it stood at a person's last turn, or one move ago if no person has had a turn.
pub fn take_back<G: Game>(
    mut game: G,
    history: &[Move],
    is_person: impl Fn(Side) -> bool,
) -> Result<G, NothingToTakeBack> {
    let (mut last_turn, mut persons_turn) = (None, None);
    for &choice in history {
        if is_person(game.to_move()) {
            persons_turn = Some(game.clone());
        }
        last_turn = Some(game.clone());
        game.play(choice);
    }
    persons_turn.or(last_turn).ok_or(NothingToTakeBack)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algorithms::games::noughts::Board;

    #[test]
    fn a_player_cannot_cheat() {
        for square in [4, 9, 200] {
            let result = run(&mut Board::new(Side::A), |_| Ok(square));
            assert_eq!(result, Err(Stopped::IllegalMove));
        }
    }

    #[test]
    fn nothing_is_played_after_the_end() {
        let mut board = Board::new(Side::B);
        let outcome = run(&mut board, |board| Ok(board.moves().next().unwrap()));
        assert_eq!(outcome, Ok(Outcome::Won(Side::B)));
        assert_eq!(submit(&mut board, 8), Err(Stopped::GameOver));
    }
}
