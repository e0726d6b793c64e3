//! The optimal solver against breadth-first search, A* and published lengths.

use rand::{SeedableRng, rngs::StdRng};

use super::*;

fn tables(size: Size, strength: Strength) -> Tables {
    Tables::build(size, strength, &Progress::default()).unwrap()
}

/// The length of the solution that these tables lead to, having checked that it is one.
fn length(board: &Board, tables: &Tables) -> usize {
    let mut puzzle = Puzzle::new(board).unwrap();
    (puzzle.deepen(tables, u64::MAX, &Progress::default())).unwrap();
    let moves = puzzle.solution().unwrap().moves;
    assert!(board.is_solved_by(&moves), "{board}");
    moves.len()
}

#[test]
fn agrees_with_breadth_first_search_on_small_boards() {
    for (width, height) in [(2, 2), (3, 2), (2, 3), (4, 2), (2, 4), (3, 3)] {
        let size = Size::new(width, height).unwrap();
        let boards = Board::all_solvable(size);
        for strength in [Strength::Small, Strength::Large] {
            let tables = tables(size, strength);
            for (board, shortest) in boards.iter().rev().step_by(1 + boards.len() / 400) {
                assert_eq!(length(board, &tables), *shortest, "{board}");
            }
        }
    }
}

#[test]
fn one_group_of_all_the_tiles_knows_every_distance() {
    let size = Size::new(4, 2).unwrap();
    let tables = tables(size, Strength::Large);
    for (board, shortest) in Board::all_solvable(size) {
        assert_eq!(usize::from(tables.locate(&board)[0][0].distance), shortest);
    }
}

#[test]
fn agrees_with_a_star_on_larger_boards() {
    let mut rng = StdRng::seed_from_u64(1);
    for (width, height) in [(4, 4), (4, 3), (3, 5), (8, 2), (2, 7)] {
        let size = Size::new(width, height).unwrap();
        let tables = tables(size, Strength::Small);
        for moves in 0..36 {
            let mut board = Board::solved(size);
            board.wander(moves, &mut rng);
            let search = Search::new(&board, Method::AStar, Storage::MoveLists, usize::MAX);
            let shortest = search.unwrap().finish().unwrap().moves.len();
            assert_eq!(length(&board, &tables), shortest, "{board}");
        }
    }
}

#[test]
fn small_and_large_tables_agree_on_shuffled_boards() {
    let mut rng = StdRng::seed_from_u64(2);
    let [small, large] = [Strength::Small, Strength::Large].map(|it| tables(Size::FIFTEEN, it));
    for _ in 0..20 {
        let board = Board::shuffled(Size::FIFTEEN, &mut rng);
        assert_eq!(length(&board, &small), length(&board, &large), "{board}");
    }
}

#[test]
fn mixed_sizes_come_back_in_order() {
    // The first is one of the two hardest 3×3 boards.
    let boards = ["8 6 7 2 5 4 3 0 1", "1 2 0 3", "1 2 3 4 5 6 7 8 0"];
    let puzzles = boards.map(|text| Puzzle::new(&text.parse().unwrap()).unwrap());
    let solutions = solve_all(puzzles.to_vec(), &Progress::default()).unwrap();
    let lengths: Vec<_> = solutions.iter().map(|it| it.moves.len()).collect();
    assert_eq!(lengths, [31, 1, 0]);
}

#[test]
fn only_a_far_board_waits_for_tables() {
    // Building a table is the first thing that would notice the cancellation.
    let (cancelled, mut rng) = (Progress::default(), StdRng::seed_from_u64(3));
    cancelled.cancel();
    let mut attempt = |moves| solve(Puzzle::new(&scramble(moves, &mut rng)).unwrap(), &cancelled);
    assert_eq!(attempt(14).unwrap().moves.len(), 14);
    assert_eq!(attempt(46), Err(Cancelled));
}
