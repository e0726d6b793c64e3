//! Who wins the ball.

use bevy::ecs::query::QueryData;
use rand::RngExt;

use super::{
    ball::BallInPlay,
    players::{Balance, Decision, Ghost, Player, Role},
    teams::Tallies,
    tiring::Stamina,
};
use crate::{
    algorithms::soccer::{
        ball::BallState,
        pitch::AREA,
        record::{Deed, Touch},
        stamina, tree,
    },
    lab::prelude::*,
};

/// In metres from the ball.
const REACH: f32 = 0.9;
const KEEPERS_REACH: f32 = 0.95;
const BLOCKING_REACH: f32 = 0.45;
const TACKLING_REACH: f32 = 1.1;
/// A pass or a shot slower than this is anybody's, in metres a second.
const SPENT: f32 = 4.0;
const CATCH_CHANCE: f64 = 0.55;
/// In ticks.
const STUMBLE: u32 = 45;

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Contender {
    entity: Entity,
    id: &'static Id,
    player: &'static Player,
    role: &'static Role,
    place: &'static Position<Vec2>,
    decision: &'static Decision,
    ghost: &'static Ghost,
    stamina: Option<&'static Stamina>,
    balance: &'static mut Balance,
}

impl ContenderReadOnlyItem<'_, '_> {
    fn has_hands(&self) -> bool {
        self.role.0 == tree::Role::KeepGoal && self.place.distance(self.player.team.goal()) < AREA
    }
}

/// The nearest of those who are ready and have the ball within their reach.
fn nearest<'a, 's>(
    players: &'a Query<'_, 's, Contender>,
    play: &BallInPlay,
    reach: impl Fn(&ContenderReadOnlyItem) -> f32,
) -> Option<ContenderReadOnlyItem<'a, 's>> {
    let (ball, tick) = (play.ball.place.0, play.recorder.tick());
    let able = players.iter().filter_map(|one| {
        let gap = one.place.distance(ball);
        (gap < reach(&one) && tick >= one.balance.ready_at).then_some((gap, *one.id, one.entity))
    });
    let (.., nearest) = able.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))?;
    players.get(nearest).ok()
}

fn unbalance(players: &mut Query<Contender>, player: Entity, until: u32) {
    if let Ok(mut player) = players.get_mut(player) {
        player.balance.ready_at = until;
    }
}

/// The nearest chaser within reach of an opponent's ball has an even chance of winning it, or a
/// better one if they are the fresher. The loser stumbles.
pub fn tackle(mut play: BallInPlay, mut players: Query<Contender>, mut streams: ResMut<Streams>) {
    let reach = |one: &ContenderReadOnlyItem| match one.role.0 {
        tree::Role::Chase if one.player.team != play.ball.last_touch.team => TACKLING_REACH,
        _ => 0.0,
    };
    let tick = play.recorder.tick();
    if let BallState::Held(hold) = play.ball.play.0
        && tick >= hold.safe_until
        && let Some(holder) = play.holder()
        && let Some(tackler) = nearest(&players, &play, reach)
        && let Ok(carrier) = players.get(holder)
    {
        let mut loser = tackler.entity;
        let [own, other] = [tackler.stamina, carrier.stamina].map(Stamina::energy);
        if (streams.get("play", 0)).random_bool(stamina::tackling_chance(own, other)) {
            play.give(
                tackler.entity,
                tackler.player.0,
                Touch::Tackle,
                tackler.decision.happening,
            );
            loser = holder;
        }
        unbalance(&mut players, loser, tick + STUMBLE);
    }
}

/// The nearest player within reach of a free ball takes it. A shot can only be blocked, unless a
/// keeper catches it, and a long pass is out of reach while it is overhead.
pub fn meet_ball(
    mut play: BallInPlay,
    mut players: Query<Contender>,
    mut tallies: ResMut<Tallies>,
    mut streams: ResMut<Streams>,
) {
    let (state, ball, velocity) = (play.ball.play.0, play.ball.place.0, play.ball.velocity.0);
    let tick = play.recorder.tick();
    let is_overhead = matches!(state, BallState::Lofted { flight, .. } if flight.is_overhead(tick));
    if !state.is_free() || is_overhead {
        return;
    }
    let reach = |one: &ContenderReadOnlyItem| match state {
        _ if one.has_hands() => KEEPERS_REACH,
        BallState::Shot => BLOCKING_REACH,
        _ => REACH,
    };
    let Some(one) = nearest(&players, &play, reach) else {
        if state != BallState::Loose && velocity.length() < SPENT {
            play.happen(BallState::Loose, Deed::Loose, &[]);
        }
        return;
    };
    let (entity, shirt, is_keeper) = (one.entity, one.player.0, one.has_hands());
    let random = streams.get("play", 0);
    let touch = match state {
        BallState::Shot if !is_keeper => Touch::Block,
        BallState::Shot if !random.random_bool(CATCH_CHANCE) => Touch::Parry,
        _ if is_keeper => Touch::Catch,
        _ => match state.receiver() {
            Some(to) if to.team == shirt.team => Touch::Receive,
            Some(_) => Touch::Intercept,
            None => Touch::Collect,
        },
    };
    // The role is a cause only if it gave them hands, or brought them from out of reach.
    let by_role = is_keeper
        || one
            .ghost
            .runner
            .is_none_or(|it| it.place.distance(ball) > REACH);
    let decision = one.decision.happening.filter(|_| by_role);
    match touch {
        Touch::Block | Touch::Parry => {
            let aside = if random.random_bool(0.5) { 0.4 } else { -0.4 };
            play.ball.velocity.0 =
                velocity * random.random_range(-0.4..0.1) + velocity.perp() * aside;
            play.happen(BallState::Loose, Deed::Touch(shirt, touch), &[decision]);
            unbalance(&mut players, entity, tick + STUMBLE / 2);
        }
        Touch::Receive => {
            tallies[shirt.team as usize].completed += 1;
            play.give(entity, shirt, touch, None);
        }
        _ => play.give(entity, shirt, touch, decision),
    }
}
