//! What a carrier does with the ball: shoot, pass or dribble.

use rand::RngExt;

use super::{
    SoccerSetup,
    ball::BallInPlay,
    players::{Balance, Decision},
    survey::Survey,
    teams::Tallies,
};
use crate::{
    algorithms::soccer::{
        ball::{BallState, DRAG, Hold},
        flight::Flight,
        pitch::HALF_GOAL,
        record::{Deed, Touch},
        tree::Role,
    },
    lab::{prelude::*, random::Stream},
};

/// Ticks from getting the ball to being able to kick it.
const CONTROL: u32 = 18;
/// Ticks from kicking it to being able to play it again.
const FOLLOW_THROUGH: u32 = 12;
/// In metres a second.
const SHOT_SPEED: f32 = 25.0;
const CLEARING_SPEED: f32 = 18.0;
const ARRIVAL_SPEED: f32 = 10.0;
/// The most that a kick strays, in metres for each metre.
const SHOT_ERROR: f32 = 0.13;
const PASS_ERROR: f32 = 0.06;
/// A long pass strays in length as well as in direction.
const LONG_ERROR: f32 = 0.07;
/// A dribble that gains this many metres is a break.
const BREAK: f32 = 6.0;

/// A carrier shoots if the goal is in range, passes if that beats keeping the ball, and clears a
/// restart that nobody can take. Otherwise they dribble on.
pub fn kick(
    mut pitch: ParamSet<(Survey, BallInPlay)>,
    mut players: InOrder<(&Decision, &mut Balance)>,
    mut tallies: ResMut<Tallies>,
    mut streams: ResMut<Streams>,
    setup: Res<SoccerSetup>,
) {
    let field = pitch.p0().field();
    let (BallState::Held(hold), Some(holder)) = (field.ball.state, field.ball.holder) else {
        return;
    };
    let (carrier, place, tick) = (field.players[holder], field.ball.place, field.tick);
    if carrier.role != Role::Carry || tick < hold.since + CONTROL {
        return;
    }
    let (by, team, is_safe) = (carrier.shirt, carrier.shirt.team, tick < hold.safe_until);
    let (mut play, random) = (pitch.p1(), streams.get("play", 0));
    let decision = |index| players.get(Id::nth(index))?.0.happening;
    let own = decision(holder);
    let out = team.other().goal() - place;
    let has_angle = out.y.abs() < out.x.abs() * 1.2 + HALF_GOAL;
    play.ball.velocity.0 =
        if !is_safe && has_angle && out.length() < setup.team(team).shooting_range {
            tallies[team as usize].shots += 1;
            play.happen(BallState::Shot, Deed::Touch(by, Touch::Shot), &[own]);
            let post = if random.random_bool(0.5) { 0.7 } else { -0.7 };
            let aim = out + Vec2::Y * post * HALF_GOAL * team.forward();
            astray(aim, SHOT_ERROR, random) * SHOT_SPEED
        } else if let Some(pass) = field.best_pass(team, hold, setup.long_passes) {
            tallies[team as usize].passes += 1;
            let (to, way) = (field.players[pass.to].shirt, pass.spot - place);
            let decisions = [own, decision(pass.to)];
            if pass.is_long {
                let (flight, velocity) = loft(way, tick, random);
                let state = BallState::Lofted { to, flight };
                play.happen(state, Deed::LongPass { by, to }, &decisions);
                velocity
            } else {
                play.happen(BallState::Passed { to }, Deed::Pass { by, to }, &decisions);
                astray(way, PASS_ERROR, random) * (ARRIVAL_SPEED + DRAG * way.length())
            }
        } else if is_safe && hold.safe_until - tick <= CONTROL {
            play.happen(BallState::Loose, Deed::Touch(by, Touch::Clear), &[own]);
            astray(out, SHOT_ERROR, random) * CLEARING_SPEED
        } else {
            if hold
                .from
                .is_some_and(|from| (place - from).x * team.forward() > BREAK)
            {
                let state = BallState::Held(Hold { from: None, ..hold });
                play.happen(state, Deed::Touch(by, Touch::Break), &[own]);
            }
            return;
        };
    if let Some((_, mut balance)) = players.get_mut(Id::nth(holder)) {
        balance.ready_at = tick + FOLLOW_THROUGH;
    }
}

/// The flight that a long pass along `way` really takes, and its velocity over the ground.
fn loft(way: Vec2, tick: u32, random: &mut Stream) -> (Flight, Vec2) {
    let length = way.length() * (1.0 + random.random_range(-LONG_ERROR..LONG_ERROR));
    let flight = Flight::over(length, tick);
    let speed = length / flight.seconds_left(tick);
    (flight, astray(way, LONG_ERROR, random) * speed)
}

/// The direction that a kick along `way` really takes.
fn astray(way: Vec2, error: f32, random: &mut Stream) -> Vec2 {
    let way = way.normalize_or(Vec2::X);
    (way + way.perp() * random.random_range(-error..error)).normalize()
}
