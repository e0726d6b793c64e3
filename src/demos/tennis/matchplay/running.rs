//! Reading the ball, and running for it.

use bevy::math::{DVec2, DVec3};

use super::{
    super::{
        TennisSetup, TennisState,
        players::{DistanceRun, Player},
        setup::Help,
    },
    person::Person,
    point::{Errand, Point, Strike, chaser},
};
use crate::{
    algorithms::tennis::{
        TICK,
        chase::{Chaser, pace_towards, steer},
        court::on_ground,
    },
    lab::prelude::*,
};

/// In metres a second.
const WALKING_SPEED: f64 = 3.2;
/// A player finishes the swing before setting off, and then does not sprint.
const FOLLOW_THROUGH_TICKS: u32 = 12;
const RECOVERY_EFFORT: f64 = 0.85;
/// A ball that will be out by more than this many metres is left alone.
const PLAINLY_OUT: f64 = 0.4;

/// Once the receiver has reacted, picks where to meet the ball.
pub fn read_ball(
    players: Query<(&Player, &Position<DVec3>, &mut Errand, Option<&Person>)>,
    mut point: ResMut<Point>,
    setup: Res<TennisSetup>,
) {
    let Some(strike) = &mut point.strike else {
        return;
    };
    strike.age += 1;
    for (&Player(side), position, mut errand, person) in players {
        let chaser = chaser(&setup, side, position.xz(), !strike.blow.is_serve());
        // A person who does the running, or who swings late, plays it from wherever they are.
        let is_late = matches!(*errand, Errand::Chasing(meeting) if meeting.tick < strike.age);
        let stands = person.is_some_and(|it| it.steers || setup.help == Help::Off || is_late);
        let is_due = *errand == Errand::Waiting && strike.age >= chaser.start;
        if side != strike.hitter && (is_due || stands) && !is_plainly_out(strike) {
            let now = Chaser {
                start: strike.age,
                top_speed: if stands { 0.0 } else { chaser.top_speed },
                ..chaser
            };
            *errand = now
                .meet(&strike.path)
                .map_or(Errand::Waiting, Errand::Chasing);
        }
    }
}

fn is_plainly_out(strike: &Strike) -> bool {
    strike.path.landing.is_none_or(|landing| {
        let (aside, beyond) = strike.area.room(landing.spot);
        aside.min(beyond) < -PLAINLY_OUT
    })
}

/// Steers each player towards their errand, as quickly as legs can change speed.
pub fn move_players(
    players: Query<(
        &Player,
        &mut Position<DVec3>,
        &mut Velocity<DVec3>,
        &mut DistanceRun,
        &Errand,
        Option<&Person>,
    )>,
    (point, setup): (Res<Point>, Res<TennisSetup>),
    state: Res<State<TennisState>>,
) {
    let age = point.strike.as_ref().map_or(0, |strike| strike.age);
    for (&Player(side), mut position, mut velocity, mut run, errand, person) in players {
        let (feet, top_speed) = (position.xz(), setup.athlete(side).top_speed);
        let go_to = |goal: DVec2, speed| pace_towards(goal - feet, speed, f64::INFINITY);
        let own_way = person
            .filter(|it| *state == TennisState::Rally && (it.steers || setup.help == Help::Off))
            .map(|it| {
                it.goal
                    .map_or(it.way * top_speed, |goal| go_to(goal, top_speed))
            });
        let wanted = own_way.unwrap_or_else(|| match *errand {
            Errand::Chasing(meeting) => {
                let seconds = f64::from((meeting.tick + 1).saturating_sub(age)) * TICK;
                match meeting.tick >= age {
                    true => pace_towards(meeting.stand - feet, top_speed, seconds),
                    false => DVec2::ZERO,
                }
            }
            Errand::Recovering(home) if age >= FOLLOW_THROUGH_TICKS => {
                go_to(home, top_speed * RECOVERY_EFFORT)
            }
            Errand::Walking(goal) => go_to(goal, WALKING_SPEED),
            _ => DVec2::ZERO,
        });
        let mut next = feet + steer(velocity.xz(), wanted) * TICK;
        if !matches!(errand, Errand::Walking(_)) {
            next = side.ground().clamp(next);
        }
        velocity.0 = on_ground((next - feet) / TICK);
        position.0 = on_ground(next);
        run.0 += next.distance(feet);
    }
}
