//! The orbs against their bounds, and against each other.

use itertools::Itertools;

use super::sim::{BOUNDS, Trail};
use crate::{
    demos::start,
    lab::{motion::Acceleration, prelude::*, runner::Runner},
};

/// Each orb's component of one kind.
fn at<C: Component + Clone>(run: &mut Runner, tick: u64) -> Vec<C> {
    run.run_to(tick);
    let orbs = run.world.resource::<Roster>().iter();
    orbs.map(|(_, orb)| run.world.get::<C>(orb).unwrap().clone())
        .collect()
}

#[test]
fn speed_and_position_stay_bounded() {
    let mut run = start("orbs/swarm", None, &[("push", "40"), ("top_speed", "15")]);
    for tick in 1..500 {
        let positions = at::<Position<Vec3>>(&mut run, tick);
        assert!(positions.iter().all(|it| it.abs().cmple(BOUNDS).all()));
        let velocities = at::<Velocity<Vec3>>(&mut run, tick);
        assert!(velocities.iter().all(|it| it.length() < 15.001));
    }
}

#[test]
fn each_orb_draws_its_pushes_at_a_steady_interval_of_its_own() {
    let mut run = start("orbs/pair", None, &[]);
    let history = (1..600)
        .map(|tick| at::<Acceleration<Vec3>>(&mut run, tick))
        .collect_vec();
    let [blue, red] = [0, 1].map(|id| {
        // A wall changes only the signs.
        let spells = history.iter().map(|orbs| orbs[id].abs()).dedup_with_count();
        spells
            .map(|(ticks, _)| ticks)
            .take(5)
            .all_equal_value()
            .unwrap()
    });
    assert_ne!(blue, red);
}

#[test]
fn one_more_orb_does_not_change_the_others() {
    let [two, three] = ["2", "3"]
        .map(|count| at::<Trail>(&mut start("orbs/pair", None, &[("count", count)]), 300));
    assert_eq!(two[1], three[1]);
}
