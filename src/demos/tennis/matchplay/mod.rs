//! The real game. Nothing here rolls for an outcome: a player chooses a shot, the racket strays a
//! little, the physics flies the ball, and the umpire calls where it lands.

mod between;
mod flying;
mod hitting;
mod narration;
mod person;
mod point;
mod running;
mod statistics;
#[cfg(test)]
mod tests;
mod umpire;

use bevy::{
    ecs::{schedule::ScheduleConfigs, system::ScheduleSystem},
    math::DVec3,
};

pub(super) use self::{
    between::TOSS_TICKS,
    flying::{apply_drag, apply_lift, feel_air, meet_net},
    hitting::serve,
    narration::headline,
    person::{CLEAN_TICKS, Orders, Person, can_swing, target_area},
    point::{Blow, Errand, Point, Strike, chaser, serve_contact},
    statistics::{Record, Statistics, Tally, measure, percentage},
    umpire::{award_point, call_ball, call_fault},
};
use super::{
    TennisSetup, TennisState,
    ball::{Ball, Bouncy, Grip, Spin},
    play::Play,
    players::Player,
    setup::Game,
};
use crate::{
    algorithms::tennis::court::{Side, on_ground},
    lab::prelude::*,
};

/// They follow the ball's flight in each tick.
pub(super) fn systems() -> ScheduleConfigs<ScheduleSystem> {
    use TennisState::*;
    (
        between::walk_to_marks.run_if(in_state(Serving)),
        running::read_ball.run_if(in_state(Rally)),
        running::move_players,
        between::toss_ball.run_if(in_state(Serving)),
        hitting::hit_ball.run_if(in_state(Rally)),
        between::catch_breath.run_if(in_state(PointOver).or_else(in_state(Fault))),
        between::change_ends.run_if(in_state(ChangingEnds)),
    )
        .chain()
}

pub(super) fn spawn(commands: &mut Commands, setup: &TennisSetup, play: &Play) {
    let (server, mark) = (play.score.server(), |side| between::mark(setup, play, side));
    commands.spawn((
        Ball,
        Spin::default(),
        Bouncy(setup.surface.restitution()),
        Grip(setup.surface.friction()),
        standing_at(between::tossed(server, mark(server), 0)),
    ));
    for side in Side::BOTH {
        let mut player = commands.spawn((
            Player(side),
            Name::new(side.to_string()),
            standing_at(on_ground(mark(side))),
            Velocity::<DVec3>::default(),
            Errand::Waiting,
            Tally::default(),
        ));
        player.insert_if(Person::default(), || {
            setup.game == Game::Play && side == Side::Near
        });
    }
    commands.init_resource::<Point>();
    commands.init_resource::<Statistics>();
}
