//! Goals, restarts and the final whistle.

use super::{
    SoccerSetup, SoccerState,
    ball::{BallInPlay, STOPPAGE},
    players::{Player, Target},
    teams::Tallies,
};
use crate::{
    algorithms::soccer::{
        ball::BallState,
        field::least,
        pitch::{self, HALF, HALF_GOAL, Shirt, Team},
        record::{Deed, Restart, Touch},
    },
    lab::prelude::*,
};

/// When a free ball leaves the pitch, gives a goal, a kick-in, a goal kick or a corner. Once the
/// ball is back and the taker is at it, lets play go on.
pub fn referee(
    mut play: BallInPlay,
    players: InOrder<(Entity, &Player, &Position<Vec2>, &Target)>,
    mut tallies: ResMut<Tallies>,
) {
    let (state, ball, tick) = (play.ball.play.0, play.ball.place.0, play.recorder.tick());
    if state.is_free() && pitch::check_place(ball).is_err() {
        let (deed, restart, team, spot) = ruling(ball, play.ball.last_touch.team.other());
        if let Deed::Goal(scorers) = deed {
            tallies[scorers as usize].goals += 1;
        }
        let places = players
            .iter()
            .map(|(_, player, place, _)| (player.0, place.0));
        play.happen(
            award(restart, team, pitch::inside(spot, 0.3), tick, places),
            deed,
            &[],
        );
    } else if let BallState::Dead {
        restart,
        taker,
        spot,
        since,
    } = state
        && tick >= since + STOPPAGE
        && ball == spot
        && let Some((entity, _, place, _)) = players.iter().find(|(_, one, ..)| one.0 == taker)
        && place.distance(spot) < 1.5
        && (restart != Restart::KickOff
            || players
                .iter()
                .all(|(.., place, target)| place.distance(target.0) < 2.0))
    {
        play.give(entity, taker, Touch::Restart(restart), None);
    }
}

/// What has happened to a ball that is off the pitch, and how, by whom and where play restarts.
fn ruling(place: Vec2, wronged: Team) -> (Deed, Restart, Team, Vec2) {
    let defending = Team::BOTH[usize::from(place.x > 0.0)];
    if place.x.abs() <= HALF.x {
        (Deed::Out, Restart::KickIn, wronged, place)
    } else if place.y.abs() < HALF_GOAL {
        let goal = Deed::Goal(defending.other());
        (goal, Restart::KickOff, defending, Vec2::ZERO)
    } else if wronged == defending {
        let spot = defending.goal().move_towards(Vec2::ZERO, 4.0);
        (Deed::Out, Restart::GoalKick, wronged, spot)
    } else {
        (Deed::Out, Restart::Corner, wronged, HALF * place.signum())
    }
}

/// The keeper takes goal kicks, and the nearest outfield player takes the rest.
pub fn award(
    restart: Restart,
    team: Team,
    spot: Vec2,
    since: u32,
    players: impl Iterator<Item = (Shirt, Vec2)>,
) -> BallState {
    let costs = players
        .filter(|(shirt, _)| shirt.team == team)
        .map(|(shirt, place)| {
            let is_suited = (shirt.number == 1) == (restart == Restart::GoalKick);
            (
                shirt,
                place.distance(spot) + if is_suited { 0.0 } else { 100.0 },
            )
        });
    let (taker, _) = least(costs).expect("a team has at least one player");
    BallState::Dead {
        restart,
        taker,
        spot,
        since,
    }
}

/// Ends the match when its time is up.
pub fn call_full_time(
    setup: Res<SoccerSetup>,
    mut clock: ResMut<Clock>,
    mut next: ResMut<NextState<SoccerState>>,
) {
    if clock.tick() >= u64::from(setup.last_tick()) {
        next.set(SoccerState::FullTime);
        clock.rest();
    }
}
