//! What the demo says about a game.

use itertools::Itertools;

use super::{
    Noughts, NoughtsSetup, NoughtsState, Player,
    play::{Blunders, Play, Playouts, Square, tallies},
};
use crate::{
    algorithms::games::{
        Game, Move, Outcome, Side,
        noughts::{Board, Match, exact},
        tally::Tally,
    },
    lab::{prelude::*, turns::TurnBased, words::signed},
};

pub(super) fn letter(side: Side) -> &'static str {
    match side {
        Side::A => "X",
        Side::B => "O",
    }
}

pub(super) fn verdict(verdict: i8) -> &'static str {
    match verdict {
        1 => "wins",
        0 => "draws",
        _ => "loses",
    }
}

pub(super) fn result(outcome: Outcome) -> String {
    match outcome {
        Outcome::Won(side) => format!("{} wins", letter(side)),
        Outcome::Drawn => "A draw".to_owned(),
    }
}

pub(super) fn taking(play: &Play, setup: &NoughtsSetup, square: Move, tally: Tally) -> String {
    let board = play.game.board();
    let why = match setup.player(board.to_move()) {
        _ if play.is_replaying() => ", as the match code says".to_owned(),
        _ if Noughts::hides_analysis(setup) => String::new(),
        Player::Playouts | Player::Easy | Player::Medium | Player::Hard => format!(
            ", which scores best: ({} − {}) ÷ {} = {}",
            count(tally.wins.into(), "win", "wins"),
            count(tally.losses.into(), "loss", "losses"),
            count(tally.games().into(), "game", "games"),
            signed(tally.score())
        ),
        Player::Perfect | Player::Expert => {
            format!(
                ", which {} with perfect play",
                verdict(exact::appraise(board, square).verdict)
            )
        }
        Player::Person | Player::Script => String::new(),
    };
    format!("{} takes square {square}{why}.", letter(board.to_move()))
}

pub(super) fn blunder(board: &Board, square: Move) -> String {
    let better = exact::perfect_moves(board).join(", ");
    let better = match better.rsplit_once(", ") {
        Some((others, last)) => format!("{others} or {last}"),
        None => better,
    };
    format!(
        "With perfect play it {}, where square {better} {}.",
        verdict(exact::appraise(board, square).verdict),
        verdict(exact::verdict(board))
    )
}

pub(super) fn standing(game: &Match, blunders: Blunders, setup: &NoughtsSetup) -> String {
    let after = match blunders.0 {
        _ if Noughts::hides_analysis(setup) => count(game.squares().len() as u64, "move", "moves"),
        0 => "no blunders".to_owned(),
        some => count(some.into(), "blunder", "blunders"),
    };
    match game.outcome() {
        Some(outcome) => format!(
            "{}, after {after}. The match code is {game}.",
            result(outcome)
        ),
        None => format!(
            "The match code is {game}, with {} to move.",
            letter(game.to_move())
        ),
    }
}

pub(super) fn narrate(
    play: Res<Play>,
    blunders: Res<Blunders>,
    squares: Query<(&Square, &Playouts)>,
    setup: Res<NoughtsSetup>,
    state: Res<State<NoughtsState>>,
    scripts: Res<Scripts>,
) -> String {
    if let Some(complaint) = scripts.complaint(play.seat::<Noughts>()) {
        return complaint;
    }
    let (board, tallies) = (play.game.board(), tallies(&squares, &play.game));
    let mover = letter(board.to_move());
    let games_each = tallies.iter().next().map_or(0, |(_, tally)| tally.games());
    let is_hidden = Noughts::hides_analysis(&setup);
    // Advice that is hidden is not waited for.
    let state = match is_hidden && play.is_persons_turn::<Noughts>(&setup) {
        true => NoughtsState::Waiting,
        false => *state.get(),
    };
    match (state, play.choice) {
        (_, Some(square)) if !is_hidden && exact::is_blunder(board, square) => {
            format!(
                "{mover} takes square {square}, a blunder. {}",
                blunder(board, square)
            )
        }
        (_, Some(square)) => taking(&play, &setup, square, tallies.of(square)),
        (NoughtsState::Imagining, _)
            if is_hidden || setup.player(board.to_move()) == Player::Script =>
        {
            format!("{mover} is thinking.")
        }
        (NoughtsState::Imagining, _) => format!(
            "{mover} plays random games on from each open square, and scores it by \
             (wins − losses) ÷ games: {} each so far.",
            grouped(games_each.into())
        ),
        (NoughtsState::Waiting, _) => {
            format!("Your move, as {mover}: click an open square. Three in a row wins.")
        }
        _ => standing(&play.game, *blunders, &setup),
    }
}

pub(super) fn summarise(
    play: Res<Play>,
    blunders: Res<Blunders>,
    setup: Res<NoughtsSetup>,
) -> String {
    standing(&play.game, *blunders, &setup)
}
