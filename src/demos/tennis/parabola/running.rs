//! Where the players go. They start and stop at once.

use bevy::math::{DVec2, DVec3};

use super::super::{
    TennisSetup,
    play::{Play, Stroke},
    players::{DistanceRun, Player},
};
use crate::{
    algorithms::tennis::{TICK, court::on_ground},
    lab::prelude::*,
};

/// Between points nobody dawdles, however slow they are in play. In metres a second.
pub const LEAST_WALKING_SPEED: f64 = 4.5;
/// Given time, a player closes to this share of their reach.
const COMFORTABLE_REACH: f64 = 0.8;

type Legs<'a> = (&'a Player, &'a mut Position<DVec3>, &'a mut DistanceRun);

fn step_towards(position: &mut Position<DVec3>, run: &mut DistanceRun, goal: DVec2, most: f64) {
    let to = position.xz().move_towards(goal, most.max(0.0));
    run.0 += to.distance(position.xz());
    position.0 = on_ground(to);
}

/// Walks both players to their marks. The toss waits until they are there.
pub fn take_places(players: Query<Legs>, mut play: ResMut<Play>, setup: Res<TennisSetup>) {
    let mut are_ready = true;
    for (&Player(side), mut position, mut run) in players {
        let speed = setup.skills(side).speed.max(LEAST_WALKING_SPEED);
        step_towards(&mut position, &mut run, play.place(side), speed * TICK);
        are_ready &= position.xz() == play.place(side);
    }
    play.timer += u32::from(are_ready);
}

/// The receiver runs to meet the ball, and the hitter goes back to the middle.
pub fn run_to_ball(players: Query<Legs>, play: Res<Play>, setup: Res<TennisSetup>) {
    let Some(Stroke {
        hitter,
        receiver,
        goal,
        age,
        ..
    }) = &play.stroke
    else {
        return;
    };
    for (&Player(side), mut position, mut run) in players {
        let (goal, most) = if side == *hitter {
            (side.middle(), setup.skills(side).speed * TICK)
        } else {
            let still_to_go = position.xz().distance(*goal) - receiver.reach * COMFORTABLE_REACH;
            let stride = receiver.range(*age) - receiver.range(age.saturating_sub(1));
            (*goal, still_to_go.min(stride))
        };
        step_towards(&mut position, &mut run, goal, most);
    }
}
