//! The ball: its components, how it moves, and how a happening changes it.

use bevy::ecs::{query::QueryData, system::SystemParam};

use super::{chronicle::Recorder, players::Player, teams::TimeOnBall};
use crate::{
    algorithms::soccer::{
        TICK,
        ball::{BallState, DRAG, Hold},
        flight::BOUNCE,
        pitch::{self, Shirt, Team},
        record::{Deed, HappeningId, Touch},
    },
    lab::prelude::*,
};

/// The least ticks for which play stops before a restart.
pub const STOPPAGE: u32 = 70;
/// Ticks for which nobody may tackle a keeper or the taker of a restart.
const SAFE: u32 = 90;

#[derive(Component, Reflect, Debug, Clone, PartialEq, Serialize)]
#[require(Id, Name::new("Ball"), Velocity<Vec2>, Play, LastTouch)]
pub struct Ball;

#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq, Default, Serialize)]
pub struct Play(pub BallState);

#[derive(Component, Reflect, Debug, Clone, Default, Serialize)]
pub struct LastTouch {
    pub team: Team,
    /// The latest thing to happen to the ball.
    #[serde(skip)]
    pub cause: Option<HappeningId>,
}

/// The player who has the ball.
#[derive(Component)]
#[relationship(relationship_target = Holding)]
pub struct HeldBy(pub Entity);

#[derive(Component)]
#[relationship_target(relationship = HeldBy)]
pub struct Holding(Entity);

#[derive(QueryData)]
#[query_data(mutable)]
pub struct BallParts {
    pub entity: Entity,
    pub place: &'static Position<Vec2>,
    pub velocity: &'static mut Velocity<Vec2>,
    pub play: &'static mut Play,
    pub last_touch: &'static mut LastTouch,
    pub held_by: Option<&'static HeldBy>,
}

/// The ball, for a system that makes things happen to it.
#[derive(SystemParam)]
pub struct BallInPlay<'w, 's> {
    pub ball: Single<'w, 's, BallParts, With<Ball>>,
    pub recorder: Recorder<'w>,
    pub commands: Commands<'w, 's>,
}

impl BallInPlay<'_, '_> {
    pub fn holder(&self) -> Option<Entity> {
        self.ball.held_by.map(|held_by| held_by.0)
    }

    /// Notes something that happens to the ball, because of its last happening and these decisions.
    pub fn happen(&mut self, state: BallState, deed: Deed, decisions: &[Option<HappeningId>]) {
        let ball = &mut *self.ball;
        let causes = ball
            .last_touch
            .cause
            .iter()
            .chain(decisions.iter().flatten());
        let cause = Some(self.recorder.note(deed, causes.copied().collect()));
        let team = deed.team().unwrap_or(ball.last_touch.team);
        (ball.play.0, *ball.last_touch) = (state, LastTouch { team, cause });
        if ball.held_by.is_some() && !matches!(state, BallState::Held(_)) {
            self.commands.entity(ball.entity).remove::<HeldBy>();
        }
        self.recorder.chronicle.has_news = true;
    }

    /// Gives the ball to a player, whose `decision` is cited if there is one.
    pub fn give(&mut self, to: Entity, shirt: Shirt, touch: Touch, decision: Option<HappeningId>) {
        let (since, is_safe) = (
            self.recorder.tick(),
            matches!(touch, Touch::Restart(_) | Touch::Catch),
        );
        let hold = Hold {
            since,
            from: Some(self.ball.place.0),
            safe_until: since + if is_safe { SAFE } else { 0 },
        };
        self.happen(
            BallState::Held(hold),
            Deed::Touch(shirt, touch),
            &[decision],
        );
        self.commands.entity(self.ball.entity).insert(HeldBy(to));
    }

    /// Leaves the ball lying somewhere, in play and with no past.
    pub fn place(&mut self, spot: Vec2) {
        (self.ball.velocity.0, *self.ball.last_touch) = default();
        self.commands
            .entity(self.ball.entity)
            .insert(standing_at(spot));
        self.happen(BallState::Loose, Deed::Placed(None), &[]);
    }
}

/// A free ball rolls and slows, and a lofted one flies on until it lands. A held one keeps just
/// ahead of its holder's feet, and a dead one is brought back to the spot of the restart.
pub fn move_ball(
    ball: Single<
        (
            &mut Position<Vec2>,
            &mut Velocity<Vec2>,
            &mut Play,
            Option<&HeldBy>,
        ),
        With<Ball>,
    >,
    players: Query<(&Position<Vec2>, &Velocity<Vec2>), Without<Ball>>,
    clock: Res<Clock>,
) {
    let (mut place, mut velocity, mut play, held_by) = ball.into_inner();
    let (place, velocity, tick) = (&mut place.0, &mut velocity.0, clock.tick() as u32);
    match (play.0, held_by.and_then(|by| players.get(by.0).ok())) {
        (BallState::Held(hold), Some((holder, pace))) => {
            // A dribbler nudges the ball ahead and catches it up, twice a second.
            let stride = ((tick - hold.since) % 30) as f32 / 30.0;
            let lead = pace.0 * (0.13 + 0.3 * stride * (1.0 - stride));
            let feet = pitch::inside(holder.0 + lead, 0.0);
            (*place, *velocity) = (place.move_towards(feet, 14.0 * TICK), pace.0);
        }
        (BallState::Dead { spot, since, .. }, _) if tick > since + STOPPAGE / 2 => {
            (*place, *velocity) = (place.move_towards(spot, 22.0 * TICK), Vec2::ZERO);
        }
        (BallState::Dead { .. }, _) => *place = pitch::inside(*place + *velocity * TICK, -1.4),
        (BallState::Lofted { flight, .. }, _) if tick < flight.lands => *place += *velocity * TICK,
        (BallState::Lofted { to, .. }, _) => {
            (play.0, *velocity) = (BallState::Passed { to }, *velocity * BOUNCE);
        }
        _ => {
            *place += *velocity * TICK;
            *velocity *= 1.0 - DRAG * TICK;
            if velocity.length_squared() < 0.01 {
                *velocity = Vec2::ZERO;
            }
        }
    }
}

/// Adds this tick to the time of whoever has the ball.
pub fn count_possession(
    holders: Query<&Id, (With<Player>, With<Holding>)>,
    mut time: ResMut<TimeOnBall>,
    clock: Res<Clock>,
) {
    time.add(
        clock.tick() as u32,
        holders.single().ok().map(|id| id.index()),
    );
}
