//! Calling the ball, and what follows from each call.

use bevy::{
    ecs::system::SystemParam,
    math::{DVec2, DVec3},
};

use super::{
    super::{
        TennisState,
        ball::{Ball, Landings, Netted, body_of},
        play::Play,
        players::Player,
        scoring,
    },
    narration,
    person::Person,
    point::{Blow, Call, Errand, Point, Strike},
    statistics::{Statistics, Tally},
};
use crate::{
    algorithms::tennis::{
        BALL_RADIUS,
        collision::NetTouch,
        court::{Side, is_at_net},
        trajectory::{LONGEST, is_gone},
    },
    lab::prelude::*,
};

const FAULT: EventKind = EventKind::plain("fault");
const LET: EventKind = EventKind::plain("let");

/// Watches the ball. It runs straight after `bounce`, while the ball is still where it landed.
pub fn call_ball(
    ball: Single<(&Position<DVec3>, &Landings, &Netted)>,
    (mut point, mut statistics): (ResMut<Point>, ResMut<Statistics>),
    mut next: ResMut<NextState<TennisState>>,
) {
    let (position, landings, netted) = *ball;
    let Some(strike) = &mut point.strike else {
        return;
    };
    let is_lost = is_gone(position.0) || position.y < -1.0 || strike.age as usize >= LONGEST;
    let call = match strike.landing {
        _ if netted.0 == Some(NetTouch::Stopped) => Some(Call::Net),
        Some(_) => (landings.is_dead() || is_lost).then_some(Call::Winner),
        None if landings.0 > 0 => {
            strike.landing = Some(position.xz());
            let is_let = strike.blow.is_serve() && netted.0.is_some();
            let call = line_call(strike, position.xz()).or(is_let.then_some(Call::Let));
            statistics.note_landing(strike, position.xz(), call);
            call
        }
        None => is_lost.then_some(Call::Lost),
    };
    let Some(call) = call else { return };
    let is_retaken = call == Call::Let || (strike.blow == Blow::FirstServe && call != Call::Winner);
    point.call = Some(call);
    next.set(match is_retaken {
        true => TennisState::Fault,
        false => TennisState::PointOver,
    });
}

/// A ball that touches a line is in.
fn line_call(strike: &Strike, spot: DVec2) -> Option<Call> {
    let (aside, beyond) = strike.area.room(spot);
    match -aside.min(beyond) - BALL_RADIUS {
        _ if Side::of(spot) == strike.hitter => Some(Call::Short),
        ..=0.0 => None,
        out if beyond < aside => Some(Call::Long(out)),
        out => Some(Call::Wide(out)),
    }
}

pub fn call_fault(mut chair: Chair) {
    let Some((strike, call)) = chair.stop_play() else {
        return;
    };
    let kind = if call == Call::Let { LET } else { FAULT };
    (chair.journal).note_because(kind, narration::call(&strike, call), [strike.event]);
    chair.point.is_second_serve |= call != Call::Let;
    chair.play.abandon_rally();
    for (player, _, _, mut tally, _) in &mut chair.players {
        tally.lets += u32::from(call == Call::Let && player.0 == strike.hitter);
    }
}

pub fn award_point(mut chair: Chair, mut statistics: ResMut<Statistics>) {
    let Some((strike, call)) = chair.stop_play() else {
        return;
    };
    let winner = match call {
        Call::Winner => strike.hitter,
        _ => strike.hitter.other(),
    };
    let is_second = std::mem::take(&mut chair.point.is_second_serve);
    let play = &mut *chair.play;
    for (&Player(side), position, _, mut tally, _) in &mut chair.players {
        let has_won = side == winner;
        if side == play.score.server() {
            tally.count_service(is_second, has_won, statistics.serve_in.take());
        }
        if side == strike.hitter {
            tally.count_last_shot(&strike, call);
        }
        if is_at_net(position.xz()) {
            tally.at_net.add(has_won);
        }
    }
    statistics.count_rally(play.rally);
    chair.point.must_change_ends = play.score.changes_ends(winner);
    let how = narration::call(&strike, call);
    scoring::award(play, &mut chair.journal, winner, &how, strike.event);
}

type Competitor = (
    &'static Player,
    &'static Position<DVec3>,
    &'static mut Errand,
    &'static mut Tally,
    Option<&'static mut Person>,
);

/// Everything that a call touches.
#[derive(SystemParam)]
pub struct Chair<'w, 's> {
    ball: Single<'w, 's, (&'static Position<DVec3>, &'static Velocity<DVec3>), With<Ball>>,
    players: Query<'w, 's, Competitor>,
    play: ResMut<'w, Play>,
    point: ResMut<'w, Point>,
    journal: ResMut<'w, Journal>,
    clock: Res<'w, Clock>,
}

impl Chair<'_, '_> {
    /// Gives the last stroke, and what was called of it.
    fn stop_play(&mut self) -> Option<(Strike, Call)> {
        for (_, _, mut errand, _, person) in &mut self.players {
            *errand = Errand::Waiting;
            person.into_iter().for_each(|mut it| it.start_afresh());
        }
        self.point.dead_ball = Some((body_of(self.ball.0, self.ball.1), self.clock.tick()));
        self.point.strike.clone().zip(self.point.call)
    }
}
