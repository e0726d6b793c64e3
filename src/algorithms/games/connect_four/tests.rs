//! The bitboards against the plain board, and the players against each other.

use rayon::prelude::*;

use super::{plain::PlainBoard, smart::Survey, *};
use crate::algorithms::{
    games::{Game, Outcome, Side, referee, seeded, tally::Tally},
    progress::Progress,
};

const EFFORT: Effort = Effort {
    games: 2_000,
    nodes: 200_000,
};

fn board(moves: &str) -> Board {
    Board::from_move_list(Size::STANDARD, moves).unwrap()
}

fn decide(player: Player, board: &Board) -> Decision {
    player
        .decide(board, EFFORT, &mut seeded(1), &Progress::default())
        .unwrap()
}

/// How `player` does against `opponent`, starting every other game.
fn contest(player: Player, opponent: Player, games: u64) -> Tally {
    let play = |game: u64| {
        let (side, mut rng) = (Side::BOTH[game as usize % 2], seeded(game));
        let outcome = referee::run(&mut board(""), |board| {
            let mover = if board.to_move() == side {
                player
            } else {
                opponent
            };
            Ok(mover
                .decide(board, EFFORT, &mut rng, &Progress::default())?
                .column)
        });
        let mut tally = Tally::default();
        tally.record(outcome.unwrap(), side);
        tally
    };
    (0..games).into_par_iter().map(play).sum()
}

#[test]
fn bitboards_agree_with_the_plain_board_at_every_size() {
    let mut rng = seeded(1);
    for (width, height, _) in itertools::iproduct!(Size::SIDES, Size::SIDES, 0..8) {
        let size = Size::new(width, height).unwrap();
        let (mut board, mut plain) = (Board::new(size), PlainBoard::new(size));
        while plain.outcome().is_none() {
            let side = plain.to_move();
            let wins = plain
                .moves()
                .filter(|&c| plain.after(c).outcome() == Some(Outcome::Won(side)));
            assert!(
                board.grid().winning_columns(side).eq(wins),
                "{size} {board}"
            );
            // Blocking makes games long enough to reach the top and the far edge.
            let column = Simple::WinOrBlock.choose(board.grid(), &mut rng);
            board.play(column);
            plain.play(column);
            let expected = (plain.outcome(), plain.moves());
            assert_eq!((board.outcome(), board.moves()), expected, "{size} {board}");
            if let Some(grid) = board.small_grid() {
                assert_eq!((grid.outcome(), grid.moves()), expected, "{size} {board}");
            }
        }
        assert_eq!(
            board.winning_lines().is_empty(),
            board.outcome() == Some(Outcome::Drawn)
        );
        assert_eq!(Board::from_move_list(size, &board.to_string()), Ok(board));
    }
}

#[test]
fn random_moves_are_even_among_the_open_columns() {
    let (board, mut rng, mut counts) = (board("444444"), seeded(1), [0; 7]);
    (0..60_000).for_each(|_| counts[usize::from(board.grid().random_move(&mut rng))] += 1);
    assert_eq!(counts[3], 0);
    assert_eq!(
        counts
            .iter()
            .filter(|count| (9_600..10_400).contains(*count))
            .count(),
        6
    );
}

#[test]
fn the_winning_line_is_found() {
    let ends = [Cell { column: 0, row: 0 }, Cell { column: 3, row: 3 }];
    assert_eq!(board("12233434474").winning_lines(), [ends]);
}

#[test]
fn move_lists_are_read_as_people_type_them() {
    for list in ["4453", " 4, 4, 5, 3\r\n", "44 53", "4;4;5;3;"] {
        assert_eq!(board(list).history(), [3, 3, 4, 2]);
    }
    for list in ["4cg1", "4CG1", "4 12 16 1", "4,c,16,1"] {
        let wide = Board::from_move_list("16x4".parse().unwrap(), list).unwrap();
        assert_eq!(wide.history(), [3, 11, 15, 0]);
    }
}

#[test]
fn bad_move_lists_and_sizes_are_refused_with_the_reason() {
    for (list, reason) in [
        ("48", "move 2 is \"8\", but the columns are 1 to 7"),
        ("0", "move 1 is \"0\", but the columns are 1 to 7"),
        ("4é", "move 2 is \"é\", but the columns are 1 to 7"),
        ("4453,2", "move 1 is \"4453\", but the columns are 1 to 7"),
        ("4444444", "move 7 plays column 4, which is full"),
        ("12121212", "move 8 comes after the game has been won"),
    ] {
        assert_eq!(
            Board::from_move_list(Size::STANDARD, list)
                .unwrap_err()
                .to_string(),
            reason
        );
    }
    assert_eq!("7 × 6".parse(), Ok(Size::STANDARD));
    assert_eq!("7".parse::<Size>(), Err(SizeError::Unreadable));
    assert_eq!("3x6".parse::<Size>(), Err(SizeError::OutOfRange));
    assert_eq!("7x600".parse::<Size>(), Err(SizeError::OutOfRange));
}

#[test]
fn simple_players_follow_their_rules() {
    for (rule, moves, column) in [
        (Simple::Leftmost, "111111", 1),
        (Simple::Centre, "", 3),
        (Simple::Centre, "444444", 2),
        (Simple::Copycat, "46", 5),
        (Simple::WinOrBlock, "17171", 0),
        (Simple::WinOrBlock, "1717271", 6),
    ] {
        assert_eq!(
            decide(Player::Simple(rule), &board(moves)).column,
            column,
            "{rule:?}"
        );
    }
}

#[test]
fn smart_says_what_decided() {
    assert_eq!(
        decide(Player::Smart, &board("1717271")),
        Reason::WinInOne.choosing(6)
    );
    assert_eq!(
        decide(Player::Smart, &board("17171")),
        Reason::LoneThreat.choosing(0)
    );
    assert_eq!(
        decide(Player::Smart, &board("33445")).reason,
        Reason::Tallies
    );
    assert_eq!(
        decide(Player::Smart, &board("")),
        Reason::Tallies.choosing(3)
    );
}

#[test]
fn a_survey_tries_every_pairing_from_every_open_column() {
    let mut survey = Survey::default();
    for games in [1_000, 10_000] {
        survey.extend_to(games, &board("444444"), &mut seeded(1));
        assert!((games..games + 100).contains(&survey.by_column().games()));
    }
    assert_eq!(survey.by_pairing.len(), 25);
    assert!(
        survey
            .by_pairing
            .iter()
            .all(|(_, tallies)| tallies.iter().count() == 6)
    );
}

#[test]
fn smart_beats_the_simple_players() {
    for rule in Simple::ALL {
        let tally = contest(Player::Smart, Player::Simple(rule), 1_000);
        let needed = if rule == Simple::Random { 990 } else { 900 };
        println!("{rule:?}: {tally:?}");
        assert!(tally.wins >= needed, "{rule:?}: {tally:?}");
    }
}

#[test]
fn tree_search_beats_win_or_block() {
    let tally = contest(Player::TreeSearch, Player::Simple(Simple::WinOrBlock), 40);
    assert!(tally.wins >= 36, "{tally:?}");
}

#[test]
fn perfect_says_whether_it_solved_the_position() {
    let solved = decide(Player::Perfect, &board("3344"));
    let wins_in_two = solver::Verdict::WinsIn(2);
    assert!(matches!(solved.reason, Reason::Solved { verdict, .. } if verdict == wins_in_two));
    assert!([1, 4].contains(&solved.column));
    assert!(matches!(
        decide(Player::Perfect, &board("")).reason,
        Reason::OverBudget(_)
    ));
    let large = Board::new("9x7".parse().unwrap());
    assert!(matches!(
        decide(Player::Perfect, &large).reason,
        Reason::TooLarge(_)
    ));
}
