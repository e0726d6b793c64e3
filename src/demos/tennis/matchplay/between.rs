//! From a dead ball to the next serve: a pause, perhaps a change of ends, the walk and the toss.

use bevy::math::{DVec2, DVec3};

use super::{
    super::{TennisSetup, TennisState, ball::Ball, play::Play, players::Player},
    person::Person,
    point::{Errand, Point, serve_contact},
};
use crate::{
    algorithms::tennis::{
        GRAVITY, TICK,
        court::{POST, Side, on_ground},
        tactics,
    },
    lab::prelude::*,
};

/// From the start of the server's movement to the stroke, and to the ball leaving the hand.
pub const TOSS_TICKS: u32 = 64;
const RELEASE_TICKS: u32 = 22;
const AFTER_A_POINT: u32 = 90;
const AFTER_A_FAULT: u32 = 55;
/// Nearer than this to where they are going, in metres, a player is there.
const ARRIVED: f64 = 0.002;

pub fn mark(setup: &TennisSetup, play: &Play, side: Side) -> DVec2 {
    let (is_server, from_right) = (side == play.score.server(), play.score.serves_from_right());
    tactics::mark(side, setup.athlete(side).style, is_server, from_right)
}

/// The ball so many ticks into the toss: lifted in the hand, and then falling freely.
pub fn tossed(server: Side, feet: DVec2, ticks: u32) -> DVec3 {
    let near_hand = |right, back, y| on_ground(feet + server.spot(right, back)).with_y(y);
    let (held, released) = (near_hand(0.0, -0.4, 1.05), near_hand(0.1, -0.5, 1.75));
    let Some(flown) = ticks.checked_sub(RELEASE_TICKS) else {
        let share = f64::from(ticks) / f64::from(RELEASE_TICKS);
        return held.lerp(released, share * share);
    };
    let [flown, flight] = [flown, TOSS_TICKS - RELEASE_TICKS].map(|ticks| f64::from(ticks) * TICK);
    let arc = GRAVITY * flown * (flight - flown) / 2.0;
    released.lerp(serve_contact(server, feet), flown / flight) + DVec3::Y * arc
}

/// Sends both players to their marks. The toss waits until they are there, and for a person to serve.
pub fn walk_to_marks(
    players: Query<(&Player, &Position<DVec3>, &mut Errand, Option<&Person>)>,
    mut play: ResMut<Play>,
    mut clock: ResMut<Clock>,
    setup: Res<TennisSetup>,
) {
    let (mut are_there, mut is_told) = (true, true);
    for (&Player(side), position, mut errand, person) in players {
        let mark = mark(&setup, &play, side);
        *errand = Errand::Walking(mark);
        are_there &= position.xz().distance(mark) < ARRIVED;
        is_told &= side != play.score.server() || person.is_none_or(|it| it.order.is_some());
    }
    if play.timer > 0 || (are_there && is_told) {
        play.timer += 1;
    } else if are_there {
        clock.rest();
    }
}

/// Carries the ball in the server's hand, and throws it up.
pub fn toss_ball(
    ball: Single<(&mut Position<DVec3>, &mut Previous<DVec3>), With<Ball>>,
    players: Query<(&Player, &Position<DVec3>), Without<Ball>>,
    (play, mut point): (Res<Play>, ResMut<Point>),
    mut next: ResMut<NextState<TennisState>>,
) {
    let (mut position, mut previous) = ball.into_inner();
    for (&Player(side), feet) in players {
        if side == play.score.server() {
            position.0 = tossed(side, feet.xz(), play.timer.min(TOSS_TICKS));
        }
    }
    // A fresh ball appears in the hand; the dead one does not fly there.
    if point.strike.take().is_some() {
        (previous.0, point.call) = (position.0, None);
    }
    if play.timer >= TOSS_TICKS {
        next.set(TennisState::Rally);
    }
}

/// Waits a moment after a point or a fault.
pub fn catch_breath(
    (mut play, mut point): (ResMut<Play>, ResMut<Point>),
    state: Res<State<TennisState>>,
    mut next: ResMut<NextState<TennisState>>,
) {
    if let Some(strike) = &mut point.strike {
        strike.age += 1;
    }
    play.timer += 1;
    let is_fault = *state == TennisState::Fault;
    if play.timer
        >= if is_fault {
            AFTER_A_FAULT
        } else {
            AFTER_A_POINT
        }
    {
        play.timer = 0;
        next.set(match point.must_change_ends {
            true => TennisState::ChangingEnds,
            false => TennisState::Serving,
        });
    }
}

/// Walks each player to a net post. Once they are level with the net, the ends are swapped.
pub fn change_ends(
    mut players: Query<(
        &Player,
        &mut Position<DVec3>,
        &mut Previous<DVec3>,
        &mut Velocity<DVec3>,
        &mut Errand,
    )>,
    (mut point, mut journal): (ResMut<Point>, ResMut<Journal>),
    mut next: ResMut<NextState<TennisState>>,
) {
    const ENDS: EventKind = EventKind::plain("change of ends");
    let mut are_there = true;
    for (&Player(side), position, _, _, mut errand) in &mut players {
        let post = side.spot(-POST - 0.5, 0.0);
        *errand = Errand::Walking(post);
        are_there &= position.xz().distance(post) < ARRIVED;
    }
    if !are_there {
        return;
    }
    let turned = |vector: DVec3| DVec3::new(-vector.x, vector.y, -vector.z);
    for (_, mut position, mut previous, mut velocity, _) in players {
        (position.0, previous.0, velocity.0) =
            (turned(position.0), turned(previous.0), turned(velocity.0));
    }
    point.have_changed_ends ^= true;
    (point.must_change_ends, point.dead_ball) = (false, None);
    journal.note(ENDS, "The players change ends.");
    next.set(TennisState::Serving);
}
