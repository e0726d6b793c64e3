//! The orbs against their bounds, and against each other.

use itertools::Itertools;

use super::sim::{BOUNDS, Orb};
use crate::{demos::start, lab::runner::Runner};

fn orbs_at(run: &mut Runner, tick: u64) -> Vec<Orb> {
    run.run_to(tick);
    run.world
        .query::<&Orb>()
        .iter(&run.world)
        .cloned()
        .collect()
}

#[test]
fn speed_and_position_stay_bounded() {
    let mut run = start("orbs/swarm", None, &[("push", "40"), ("top_speed", "15")]);
    for orb in (1..500).flat_map(|tick| orbs_at(&mut run, tick)) {
        assert!(orb.position.abs().cmple(BOUNDS).all() && orb.velocity.length() < 15.001);
    }
}

#[test]
fn each_orb_draws_its_pushes_at_a_steady_interval_of_its_own() {
    let mut run = start("orbs/pair", None, &[]);
    let history = (1..600).map(|tick| orbs_at(&mut run, tick)).collect_vec();
    let [blue, red] = [0, 1].map(|id| {
        // A wall changes only the signs.
        let spells = history
            .iter()
            .map(|orbs| orbs[id].acceleration.abs())
            .dedup_with_count();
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
    let [two, three] =
        ["2", "3"].map(|count| orbs_at(&mut start("orbs/pair", None, &[("count", count)]), 300));
    assert_eq!(two[1].trail, three[1].trail);
}
