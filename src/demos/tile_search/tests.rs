//! The demo's scenes, with no window.

use bevy::prelude::State;

use super::{
    RaceState,
    lane::{Lane, Solution},
};
use crate::{
    algorithms::tiles::search::Status,
    demos::start,
    lab::{entities::Roster, simulation::narration},
};

fn statuses(scene: &str, settings: &[(&str, &str)]) -> Vec<(Status, Option<usize>)> {
    let mut runner = start(scene, None, settings);
    runner.run_to(1000);
    let world = &runner.world;
    assert_eq!(*world.resource::<State<RaceState>>(), RaceState::Finished);
    let status = |(_, lane)| {
        let search = &world.get::<Lane>(lane).unwrap().search;
        (search.status(), world.get(lane).map(Solution::played))
    };
    world.resource::<Roster>().iter().map(status).collect()
}

#[test]
fn each_scene_ends_as_it_says() {
    let (full, found) = ((Status::OutOfMemory, None), |n| (Status::Found, Some(n)));
    assert_eq!(statuses("tile-search/ten", &[]), [found(10); 3]);
    assert_eq!(statuses("tile-search/twenty", &[]), [full, full, found(20)]);
    assert_eq!(statuses("tile-search/forty", &[]), [full, full, found(40)]);
}

#[test]
fn a_solved_board_ends_at_once() {
    let ended = statuses("tile-search", &[("board", "1 2 3 0")]);
    assert_eq!(ended, [(Status::Found, Some(0)); 3]);
}

#[test]
fn the_last_narration_groups_the_lanes_by_how_they_ended() {
    let mut runner = start("tile-search", None, &[("depth", "11"), ("budget", "0.01")]);
    runner.run_to(1000);
    assert_eq!(
        narration(&mut runner.world),
        "Brute force and No repeats ran out of memory. A* found a shortest solution: 11 moves."
    );
}
