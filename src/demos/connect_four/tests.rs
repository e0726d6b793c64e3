//! The demo's scenes and actions, with no window.

use super::{
    ConnectFourAction::{self, *},
    league::League,
    play::{Disc, Play, discs_of},
};
use crate::{
    algorithms::games::Game,
    demos::start,
    lab::{entities::Roster, grid::GridCell, input::Input, runner::Runner},
};

const PEOPLE: &[(&str, &str)] = &[("first", "Person"), ("second", "Person")];

fn act(runner: &mut Runner, action: ConnectFourAction) -> Result<(), String> {
    runner
        .act(Input::action(&action))
        .map_err(|refusal| refusal.reason)
}

/// The move list, once the discs have been checked against it.
fn moves(runner: &Runner) -> String {
    let world = &runner.world;
    let disc = |(_, entity)| Some((*world.get::<Disc>(entity)?, *world.get::<GridCell>(entity)?));
    let discs: Vec<_> = world.resource::<Roster>().iter().filter_map(disc).collect();
    let board = &world.resource::<Play>().game;
    assert_eq!(discs, discs_of(board));
    board.to_string()
}

#[test]
fn smart_tallies_grow_to_the_games_asked_for() {
    let mut runner = start("connect-four/play", None, &[]);
    let [early, late] = [4, 15].map(|tick| {
        runner.run_to(tick);
        runner.readings().get("imagined").unwrap()
    });
    assert!((2_000.0..3_000.0).contains(&early) && (10_000.0..10_200.0).contains(&late));
    assert_eq!(act(&mut runner, Drop(1)), Err("it is not your turn".into()));
    runner.run_to(40);
    assert_eq!(moves(&runner), "4");
}

#[test]
fn moves_are_dropped_set_out_and_taken_back() {
    let mut runner = start("connect-four/play", None, PEOPLE);
    assert!(act(&mut runner, TakeBack).is_err());
    act(&mut runner, SetOut("4, 4, 4, 4, 4, 4".into())).unwrap();
    for refused in [Drop(4), Drop(0), Drop(8), SetOut("19".into()), Open(1)] {
        assert!(act(&mut runner, refused).is_err());
    }
    act(&mut runner, Drop(7)).unwrap();
    assert_eq!(moves(&runner), "4444447");
    act(&mut runner, TakeBack).unwrap();
    assert_eq!(moves(&runner), "444444");
}

#[test]
fn perfect_wins_a_won_position() {
    let mut runner = start("connect-four/perfect", None, &[("games", "500")]);
    runner.run_to(1000);
    assert_eq!(runner.readings().get("result"), Some(1.0));
}

#[test]
fn any_game_of_a_tournament_opens_and_replays() {
    let quick = [("rounds", "2"), ("games", "200"), ("nodes", "1000")];
    let mut runner = start("connect-four/tournament", None, &quick);
    runner.run_to(5);
    assert!(act(&mut runner, Open(56)).is_err());
    act(&mut runner, Open(3)).unwrap();
    runner.run_to(400);
    let record = runner.world.resource::<League>().tournament.records()[2].clone();
    let board = &runner.world.resource::<Play>().game;
    assert_eq!(
        (board.history(), board.outcome()),
        (&record.moves[..], Some(record.outcome))
    );

    // Looking at a game changes no result.
    act(&mut runner, Close).unwrap();
    let mut undisturbed = start("connect-four/tournament", None, &quick);
    runner.run_to(450);
    undisturbed.run_to(50);
    assert_eq!(runner.readings().get("played"), Some(56.0));
    assert_eq!(runner.summary(), undisturbed.summary());
}
