//! The solver against plain minimax, and against boards whose results are published.

use std::collections::HashMap;

use rand::{Rng, seq::IteratorRandom};

use super::{super::Grid, *};
use crate::algorithms::games::{Side, seeded};

fn solve(solver: &Solver, board: &Board) -> Score {
    solver
        .solve(board, u64::MAX, &Progress::default())
        .unwrap()
        .score
}

/// Every move of every position, with no bounds and no theory.
fn minimax(grid: &Grid<u64>, empties: i32, known: &mut HashMap<[u64; 2], Score>) -> Score {
    if let Some(outcome) = grid.outcome() {
        return if outcome == Outcome::Drawn {
            0
        } else {
            -(empties / 2 + 1)
        };
    }
    let key = Side::BOTH.map(|side| grid.discs(side));
    if let Some(&score) = known.get(&key) {
        return score;
    }
    let scores = grid
        .moves()
        .map(|column| -minimax(&grid.after(column), empties - 1, known));
    let score = scores.max().unwrap();
    known.insert(key, score);
    score
}

/// A position with `empties` cells left, reached by moves that give no win away.
fn quiet_position(size: Size, empties: u32, rng: &mut impl Rng) -> Board {
    let mut board = Board::new(size);
    while board.empty_cells() > empties {
        let is_quiet = |&column: &Move| {
            let next = board.grid().after(column);
            next.winning_columns(next.to_move()).is_empty()
        };
        match board.moves().filter(is_quiet).choose(rng) {
            Some(column) => board.play(column),
            None => board = Board::new(size),
        }
    }
    board
}

#[test]
fn scores_match_minimax_at_every_size() {
    let mut rng = seeded(1);
    for (width, height) in itertools::iproduct!(Size::SIDES, Size::SIDES) {
        let size = Size::new(width, height).unwrap();
        let Ok(solver) = Solver::for_budget(size, 0) else {
            assert!(u32::from(width) * (u32::from(height) + 1) > 64);
            continue;
        };
        for empties in (1..=14).chain([12, 13, 14].repeat(8)) {
            let board = quiet_position(size, empties, &mut rng);
            let (grid, mut known) = (board.small_grid().unwrap(), HashMap::new());
            let mut exact = |column| -minimax(&grid.after(column), empties as i32 - 1, &mut known);
            let progress = Progress::default();
            let (best, solution) = solver.best_move(&board, u64::MAX, &progress).unwrap();
            assert_eq!(
                Some(solution.score),
                board.moves().map(&mut exact).max(),
                "{size} {board}"
            );
            assert_eq!(solution.score, exact(best), "{size} {board}");
            for column in board.moves() {
                let solution = solver
                    .solve_column(&board, column, u64::MAX, &progress)
                    .unwrap();
                assert_eq!(solution.score, exact(column), "{size} {board} {column}");
            }
        }
    }
}

#[test]
fn empty_boards_have_their_published_results() {
    // 6×4 and 8×4 are won by the second player with the last disc; the others are drawn.
    for (size, score) in [
        ("4x4", 0),
        ("5x5", 0),
        ("4x8", 0),
        ("7x4", 0),
        ("6x4", -1),
        ("8x4", -1),
    ] {
        let size = size.parse().unwrap();
        assert_eq!(
            solve(&Solver::new(size).unwrap(), &Board::new(size)),
            score,
            "{size}"
        );
    }
}

#[test]
fn verdicts_count_the_moves_that_perfect_play_then_takes() {
    let (solver, mut rng) = (Solver::new(Size::STANDARD).unwrap(), seeded(2));
    for empties in [20, 21].repeat(10) {
        let mut board = quiet_position(Size::STANDARD, empties, &mut rng);
        let (side, verdict) = (
            board.to_move(),
            Verdict::new(solve(&solver, &board), &board),
        );
        while let Ok((column, _)) = solver.best_move(&board, u64::MAX, &Progress::default()) {
            board.play(column);
        }
        let moves = (empties - board.empty_cells()).div_ceil(2) as u8;
        let played = match board.outcome().unwrap().value_for(side) {
            1 => Verdict::WinsIn(moves),
            0 => Verdict::Draws,
            _ => Verdict::LosesIn(moves),
        };
        assert_eq!(verdict, played, "{board}");
    }
}

#[test]
fn threads_give_the_same_scores_in_order() {
    let mut rng = seeded(3);
    let boards: Vec<_> = (20..32)
        .map(|n| quiet_position(Size::STANDARD, n, &mut rng))
        .collect();
    let alone = Solver::new(Size::STANDARD).unwrap();
    let expected: Vec<_> = boards.iter().map(|board| solve(&alone, board)).collect();
    let boards: Vec<_> = boards.iter().collect();
    let together: Vec<_> = Solver::new(Size::STANDARD)
        .unwrap()
        .solve_all(&boards, 4, |answers| {
            answers.map(|answer| answer.unwrap().score).collect()
        });
    assert_eq!(together, expected);
}

#[test]
fn analysis_answers_the_easy_columns_within_its_budget() {
    let board = Board::from_move_list(Size::STANDARD, "3344").unwrap();
    let solver = Solver::new(Size::STANDARD).unwrap();
    let verdict = |column| {
        let solution = solver.solve_column(&board, column, 50, &Progress::default());
        Some((column, Verdict::new(solution.ok()?.score, &board)))
    };
    let verdicts: HashMap<_, _> = (0..7).filter_map(verdict).collect();
    assert_eq!(
        verdicts,
        HashMap::from([1, 4].map(|column| (column, Verdict::WinsIn(2))))
    );
}

#[test]
fn a_search_stops_at_its_budget_or_when_told() {
    let size = "8x7".parse().unwrap();
    let (solver, board) = (Solver::for_budget(size, 0).unwrap(), Board::new(size));
    let progress = Progress::default();
    assert_eq!(
        solver.solve(&board, 10_000, &progress),
        Err(Unsolved::OverBudget)
    );
    assert_eq!(progress.done(), 10_000);
    progress.cancel();
    assert_eq!(
        solver.solve(&board, u64::MAX, &progress),
        Err(Unsolved::Cancelled)
    );

    let won = Board::from_move_list(size, "1212121").unwrap();
    let stopped = solver.solve_all(&[&won, &board], 2, |answers| answers.next());
    assert_eq!(stopped, Some(Err(Unsolved::GameOver)));
}
