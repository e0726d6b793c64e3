//! The demo's scenes and actions, with no window.

use super::LightsAction;
use crate::{demos::start, lab::input::Input};

#[test]
fn the_rule_sweeps_up_a_press_made_behind_it() {
    let mut runner = start("lights/nine", None, &[]);
    runner.run_to(20);
    let press = LightsAction::Press { row: 0, column: 4 };
    runner.act(Input::action(&press)).unwrap();
    runner.run_to(5000);
    assert_eq!(runner.readings().get("lit"), Some(0.0));
}

#[test]
fn solve_plays_the_fewest_presses_or_none() {
    for (scene, presses, lit) in [
        ("lights/all-lit", 15.0, 0.0),
        ("lights/impossible", 0.0, 1.0),
    ] {
        let mut runner = start(scene, None, &[]);
        runner.act(Input::action(&LightsAction::Solve)).unwrap();
        runner.run_to(50);
        let readings = ["presses", "lit"].map(|name| runner.readings().get(name));
        assert_eq!(readings, [Some(presses), Some(lit)], "{scene}");
    }
}
