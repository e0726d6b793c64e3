//! The three searches against published counts and against each other.

use itertools::iproduct;
use rand::{SeedableRng, rngs::StdRng};

use super::*;

/// A hard board with the blank in a corner, as it is in the goal.
fn far_board() -> Board {
    "0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1".parse().unwrap()
}

fn after(tries: usize, method: Method, storage: Storage) -> Search {
    let mut search = Search::new(&far_board(), method, storage, usize::MAX).unwrap();
    for _ in 0..tries {
        search.step();
    }
    search
}

#[test]
fn the_layers_have_their_published_sizes() {
    // The tiles' names do not matter, so the counts from any corner are those from the goal.
    let search = after(4000, Method::Seen, Storage::ParentLinks);
    let published = [1, 2, 4, 10, 24, 54, 107, 212, 446, 946, 1948];
    assert_eq!(search.tried_by_depth()[..=10], published);
}

#[test]
fn brute_force_tries_every_walk_of_the_blank() {
    let search = after(200, Method::Brute, Storage::MoveLists);
    assert_eq!(search.tried_by_depth()[..=4], [1, 2, 6, 18, 58]);
    assert_eq!(search.refused(), 0);
}

#[test]
fn every_method_finds_a_shortest_solution() {
    let boards = Board::all_solvable(Size::new(3, 2).unwrap());
    for ((board, shortest), method, storage) in iproduct!(&boards, Method::ALL, Storage::ALL) {
        if method != Method::Brute || *shortest <= 10 {
            let mut search = Search::new(board, method, storage, usize::MAX).unwrap();
            let moves = search.finish().unwrap().moves;
            assert_eq!(moves.len(), *shortest);
            assert!(board.is_solved_by(&moves));
        }
    }
}

#[test]
fn each_idea_saves_work() {
    let mut board = Board::solved(Size::FIFTEEN);
    board.wander(10, &mut StdRng::seed_from_u64(1));
    let [brute, seen, astar] = Method::ALL.map(|method| {
        let search = Search::new(&board, method, Storage::MoveLists, usize::MAX);
        search.unwrap().finish().unwrap().nodes
    });
    assert!(brute > 10 * seen && seen > 10 * astar);
}

#[test]
fn move_lists_let_tried_boards_go() {
    // After the start and its two children, their six children wait.
    let bytes = Storage::ALL.map(|storage| after(3, Method::Brute, storage).bytes());
    assert_eq!(bytes, [(3 + 6) * (8 + 4), 6 * (8 + 1)]);
    for method in Method::ALL {
        let [links, lists] = Storage::ALL.map(|storage| after(5000, method, storage));
        assert_eq!(links.path(), lists.path());
        assert!(lists.bytes() < links.bytes());
        assert_eq!(links.bytes_with(Storage::MoveLists), lists.bytes());
    }
}

#[test]
fn a_search_stops_just_inside_its_budget() {
    for (method, storage) in iproduct!(Method::ALL, Storage::ALL) {
        let mut search = Search::new(&far_board(), method, storage, 100_000).unwrap();
        assert_eq!(search.finish(), None);
        assert_eq!(search.status(), Status::OutOfMemory);
        assert!((99_800..=100_000).contains(&search.bytes()));
    }
}
