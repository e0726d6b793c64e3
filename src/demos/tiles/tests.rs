//! The demo as a person uses it.

use bevy::prelude::State;
use itertools::Itertools;

use super::{
    TilesAction, TilesState,
    play::{Play, Tile},
};
use crate::{
    algorithms::tiles::{Board, Direction, staged},
    demos::start,
    lab::{grid::GridCell, input::Input, runner::Runner},
};

/// The board, once the tiles have been checked against it.
fn board(runner: &mut Runner) -> Board {
    let world = &mut runner.world;
    let board = world.resource::<Play>().board.clone();
    for (&Tile(number), cell) in world.query::<(&Tile, &GridCell)>().iter(world) {
        assert_eq!(
            board.size().place(board.cell_of(number)),
            (cell.column(), cell.row())
        );
    }
    board
}

#[test]
fn the_states_follow_the_stages() {
    use TilesState::*;
    let mut runner = start("tiles", None, &[]);
    let states = (0..600).map(|tick| {
        runner.run_to(tick);
        *runner.world.resource::<State<TilesState>>().get()
    });
    let row = [PlacingTile, EndingRow];
    let expected = [&row[..], &row, &[PlacingColumn, TurningCorner, Solved]].concat();
    assert_eq!(states.dedup().collect_vec(), expected);
}

#[test]
fn the_solver_carries_on_from_a_persons_move() {
    let mut runner = start("tiles", None, &[]);
    runner.run_to(60);
    let before = runner.readings().get("moves").unwrap() as usize;
    let moved = Direction::ALL.map(|way| Input::action(&TilesAction::Blank(way)));
    assert!(moved.into_iter().any(|input| runner.act(input).is_ok()));
    let moves = before + 1 + staged::solve(&board(&mut runner)).unwrap().moves.len();
    runner.run_to(600);
    assert!(board(&mut runner).is_solved());
    let summary = format!("Solved in {moves} moves, 1 of them yours.");
    assert_eq!(runner.summary(), summary);
}

#[test]
fn a_click_slides_a_whole_row_or_nothing() {
    let mut runner = start("tiles/by-hand", None, &[("board", "1 2 3 / 4 5 6 / 0 7 8")]);
    let mut click = |row, column| runner.act(Input::action(&TilesAction::Slide { row, column }));
    assert!(click(0, 1).is_err() && click(2, 0).is_err() && click(2, 3).is_err());
    click(2, 2).unwrap();
    assert_eq!(runner.summary(), "You solved it in 2 moves.");
}

#[test]
fn shortest_plays_the_fewest_moves() {
    let mut runner = start("tiles", None, &[("board", "8 6 7 2 5 4 3 0 1")]);
    runner.act(Input::action(&TilesAction::Shortest)).unwrap();
    runner.run_to(40);
    assert_eq!(runner.summary(), "Solved in 31 moves.");
}

#[test]
fn shortest_refuses_a_large_board() {
    let refusal = start("tiles/ten", None, &[]).act(Input::action(&TilesAction::Shortest));
    assert!(refusal.unwrap_err().reason.contains("up to 16 cells"));
}

#[test]
fn the_dead_end_scene_starts_in_one() {
    let mut runner = start("tiles/dead-end", None, &[]);
    runner.run_to(1);
    assert_eq!(runner.events()[0].kind.name, "dead end");
}
