//! Noughts and crosses against its known counts and values.

use std::collections::HashSet;

use super::{exact::*, *};
use crate::algorithms::games::{playout::tally_moves, seeded};

fn board(code: &str) -> Board {
    *code.parse::<Match>().unwrap().board()
}

/// Calls `visit` on every game, finished or not, that goes on from `game`.
fn each_game(game: &Match, visit: &mut impl FnMut(&Match)) {
    visit(game);
    game.moves()
        .for_each(|square| each_game(&game.after(square), visit));
}

#[test]
fn there_are_255168_games_and_5478_positions() {
    let (mut games, mut positions) = (0, HashSet::new());
    each_game(&Match::new(Side::A), &mut |game| {
        games += u32::from(game.outcome().is_some());
        positions.insert(*game.board());
    });
    assert_eq!((games, positions.len()), (255_168, 5_478));
}

#[test]
fn openings_have_their_known_values() {
    let (corner, edge, centre) = ((12, 35), (1, 5), (1, 2));
    for start in Side::BOTH.map(Board::new) {
        let values: Vec<_> = start
            .moves()
            .map(|s| appraise(&start, s).fraction())
            .collect();
        assert_eq!(
            values,
            [
                corner, edge, corner, edge, centre, edge, corner, edge, corner
            ]
        );
        assert!(
            start
                .moves()
                .all(|square| appraise(&start, square).verdict == 0)
        );
    }
}

#[test]
fn a_late_position_has_its_known_values() {
    let board = board("B24386");
    let values: Vec<_> = board
        .moves()
        .map(|s| (s, appraise(&board, s).fraction()))
        .collect();
    assert_eq!(
        values,
        [(0, (1, 1)), (1, (0, 1)), (5, (-1, 3)), (7, (0, 1))]
    );
}

#[test]
fn playouts_settle_on_the_exact_values_and_open_in_the_centre() {
    let (start, mut rng) = (Board::new(Side::A), seeded(1));
    let mut survey = |games| tally_moves(&start, games, |board| board.random_move(&mut rng));
    for (square, tally) in survey(50_000).iter() {
        assert!((tally.score() - appraise(&start, square).value()).abs() < 0.015);
    }
    assert!((0..20).all(|_| survey(1_000).best() == Some(4)));
}

/// The worst that can happen to `side` if it keeps to `choices` and the other side does anything.
fn worst_case(board: Board, side: Side, choices: &impl Fn(&Board) -> Vec<Move>) -> i8 {
    if let Some(outcome) = board.outcome() {
        return outcome.value_for(side);
    }
    let moves = match board.to_move() == side {
        true => choices(&board),
        false => board.moves().collect(),
    };
    let results = moves
        .into_iter()
        .map(|square| worst_case(board.after(square), side, choices));
    results.min().unwrap()
}

#[test]
fn perfect_play_never_loses_but_endless_playouts_can_as_second_player() {
    let perfect = |board: &Board| perfect_moves(board).collect();
    let playouts = |board: &Board| {
        let value = |square| appraise(board, square).value();
        let best = board.moves().map(value).fold(-1.0, f64::max);
        board
            .moves()
            .filter(|&square| value(square) == best)
            .collect()
    };
    let start = Board::new(Side::A);
    assert_eq!(
        Side::BOTH.map(|side| worst_case(start, side, &perfect)),
        [0, 0]
    );
    assert_eq!(worst_case(start, Side::B, &playouts), -1);
}

#[test]
fn every_code_reads_back() {
    each_game(&"B40".parse().unwrap(), &mut |game| {
        assert_eq!(game.to_string().parse().as_ref(), Ok(game));
    });
}

#[test]
fn codes_are_read_as_people_type_them() {
    for code in ["A06438A", " a 0,6,4,3,8 a\r", "A06438"] {
        assert_eq!(code.parse::<Match>().unwrap().to_string(), "A06438A");
    }
    let board = board("A06438A");
    assert_eq!(
        [0, 6, 1].map(|square| board.mark(square)),
        [Some(Side::A), Some(Side::B), None]
    );
    assert!(board.winning_lines().flatten().eq([0, 4, 8]));
}

#[test]
fn impossible_codes_are_refused_with_the_reason() {
    for (code, reason) in [
        ("", "begins with A or B"),
        ("D04", "begins with A or B"),
        ("A09", "'9' is not a square"),
        ("A040", "move 3 plays square 0, which is already taken"),
        (
            "A064381",
            "move 6 comes after the game has ended in a win for A",
        ),
        (
            "A06438B",
            "claims a win for B, but the moves end in a win for A",
        ),
        ("A04D", "claims a draw, but the game is not over"),
        ("A06438AA", "'A' follows the result"),
    ] {
        let message = code.parse::<Match>().unwrap_err().to_string();
        assert!(message.contains(reason), "{code}: {message}");
    }
}
