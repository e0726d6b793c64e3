//! The demo's scenes and actions, with no window.

use super::{NoughtsAction, play::Play};
use crate::{
    demos::start,
    lab::{
        entities::Id,
        input::{Input, Put},
        runner::Runner,
    },
};

fn code(runner: &Runner) -> String {
    runner.world.resource::<Play>().game.to_string()
}

fn act(runner: &mut Runner, action: NoughtsAction) -> Result<(), String> {
    runner
        .act(Input::action(&action))
        .map_err(|refusal| refusal.reason)
}

#[test]
fn playouts_open_in_the_centre_from_a_thousand_games_a_square() {
    for seed in 0..10 {
        let mut runner = start("noughts/play", Some(seed), &[]);
        runner.run_to(30);
        assert_eq!(runner.readings().get("imagined"), Some(9000.0));
        assert!(runner.readings().get("noise").unwrap() < 0.11);
        runner.run_to(100);
        assert_eq!(code(&runner), "A4");
    }
}

#[test]
fn playouts_lose_the_blind_spot_however_many_games_they_imagine() {
    for (seed, games) in [(1, "1000"), (2, "1000"), (3, "20000")] {
        let mut runner = start("noughts/blind-spot", Some(seed), &[("games", games)]);
        runner.run_to(300);
        assert_eq!(
            runner.readings().get("result"),
            Some(1.0),
            "{}",
            code(&runner)
        );
    }
}

#[test]
fn a_person_moves_only_in_turn_and_can_take_moves_back() {
    let mut runner = start("noughts/play", None, &[]);
    assert_eq!(
        act(&mut runner, NoughtsAction::Take(0)),
        Err("it is not your turn".into())
    );
    runner.run_to(50);
    for taken in [4, 9] {
        assert!(act(&mut runner, NoughtsAction::Take(taken)).is_err());
    }
    act(&mut runner, NoughtsAction::Take(0)).unwrap();
    runner.run_to(100);
    assert_eq!(code(&runner).len(), 4);
    act(&mut runner, NoughtsAction::TakeBack).unwrap();
    assert_eq!(code(&runner), "A4");
}

#[test]
fn a_pasted_code_is_replayed_or_refused() {
    let mut runner = start("noughts/play", None, &[]);
    let refusal = act(&mut runner, NoughtsAction::Replay("A044".into())).unwrap_err();
    assert!(refusal.contains("already taken"));
    act(&mut runner, NoughtsAction::Replay("b06438b".into())).unwrap();
    runner.run_to(100);
    assert_eq!(code(&runner), "B06438B");
}

#[test]
fn wins_given_to_a_square_sway_the_choice_only_while_it_is_open() {
    let mut runner = start("noughts/play", None, &[("o", "Playouts")]);
    for tick in [20, 54] {
        runner.run_to(tick);
        let (id, path) = (Id::nth(1), "Playouts.wins".to_owned());
        runner
            .act(Input::Put(Put {
                id,
                path,
                value: 1e5,
            }))
            .unwrap();
    }
    runner.run_to(70);
    assert_eq!(code(&runner), "A14");
}
