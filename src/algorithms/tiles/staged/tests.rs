//! The staged solver on every small board and on seeded large ones.

use rand::{RngExt, SeedableRng, rngs::StdRng};
use rayon::prelude::*;

use super::*;
use crate::algorithms::tiles::Size;

/// Steps to the end, checking that no move disturbs a locked tile or a finished stage.
fn checked_moves(start: &Board, spread: Spread) -> Vec<Direction> {
    let (mut board, mut solver) = (start.clone(), Solver::new(start).unwrap());
    let mut moves = Vec::new();
    while solver.phase() != Phase::Solved {
        if let Step::Slid { tile, direction } = solver.step(&mut board, spread) {
            assert!(!solver.is_locked(board.blank()), "{start}");
            let finished = &solver.stages()[..solver.finished_stages()];
            assert!(finished.iter().all(|stage| !stage.tiles().contains(&tile)));
            moves.push(direction);
            assert!(moves.len() < 200 * start.size().cells(), "{start} loops");
        }
    }
    assert!(start.is_solved_by(&moves), "{start}");
    moves
}

#[test]
fn solves_every_small_board() {
    for (width, height, count) in [
        (2, 2, 12),
        (3, 2, 360),
        (2, 3, 360),
        (4, 2, 20_160),
        (2, 4, 20_160),
        (3, 3, 181_440),
    ] {
        let boards = Board::all_solvable(Size::new(width, height).unwrap());
        assert_eq!(boards.len(), count);
        boards.par_iter().for_each(|(board, shortest)| {
            assert!(checked_moves(board, Spread::AtOnce).len() >= *shortest);
        });
    }
}

#[test]
fn solves_seeded_boards_of_many_sizes() {
    let mut rng = StdRng::seed_from_u64(2);
    let small = itertools::iproduct!(2..=8, 2..=8, 0..10).map(|(width, height, _)| (width, height));
    for (width, height) in small.chain([(2, 32), (32, 2), (3, 31), (17, 12), (32, 32)]) {
        let board = Board::shuffled(Size::new(width, height).unwrap(), &mut rng);
        checked_moves(&board, Spread::AtOnce);
    }
}

#[test]
fn the_mean_is_below_parberrys() {
    let mut rng = StdRng::seed_from_u64(3);
    for (side, boards) in [(4, 2000), (10, 100)] {
        let size = Size::new(side, side).unwrap();
        let length = |_| solve(&Board::shuffled(size, &mut rng)).unwrap().moves.len();
        let mean = (0..boards).map(length).sum::<usize>() as f64 / f64::from(boards);
        let parberry = 8.0 / 3.0 * side.pow(3) as f64;
        println!("{size}: {mean:.1} moves against {parberry:.1}");
        assert!(mean < parberry);
    }
}

#[test]
fn every_way_of_spreading_makes_the_same_moves() {
    let mut rng = StdRng::seed_from_u64(4);
    for (width, height) in [(5, 4), (2, 9), (12, 11)] {
        let board = Board::shuffled(Size::new(width, height).unwrap(), &mut rng);
        for spread in [Spread::PassByPass, Spread::AtOnce] {
            assert_eq!(checked_moves(&board, spread), solve(&board).unwrap().moves);
        }
    }
}

#[test]
fn carries_on_after_a_person_moves_a_tile() {
    let mut rng = StdRng::seed_from_u64(5);
    for _ in 0..200 {
        let mut board = Board::shuffled(Size::FIFTEEN, &mut rng);
        let mut solver = Solver::new(&board).unwrap();
        for _ in 0..rng.random_range(0..200) {
            solver.step(&mut board, Spread::AtOnce);
        }
        board.wander(3, &mut rng);
        checked_moves(&board, Spread::AtOnce);
    }
}

#[test]
fn says_why_a_tile_waits() {
    let mut board = "1 2 5 3 / 6 7 8 9 / 10 4 11 12 / 13 15 14 0"
        .parse()
        .unwrap();
    let step = Solver::new(&board)
        .unwrap()
        .step(&mut board, Spread::AtOnce);
    let Step::Chose(job) = step else {
        panic!("{step:?}")
    };
    let reason = "4 waits below the corner so that 3 and 4 can go in together.";
    assert_eq!((job.to, job.to_string().as_str()), (7, reason));
}

#[test]
fn refuses_an_unsolvable_board() {
    assert_eq!(solve(&"2 1 3 0".parse().unwrap()), Err(Unsolvable));
}
