//! Where each role takes a player.

use bevy_math::Vec2;

use super::{
    ball::{BallState, DRAG},
    field::{Field, Figure, least},
    pitch::{self, AREA, HALF, HALF_GOAL, TEAM_SIZE},
    record::Restart,
    tree::Role,
};

/// How far opponents stand from a restart.
const RESPECT: f32 = 6.0;
/// By shirt: how far ahead of the ball each supports, and how far across the pitch.
const LANES: [Vec2; TEAM_SIZE] = [
    Vec2::new(-18.0, 0.0),
    Vec2::new(-9.0, 0.0),
    Vec2::new(4.0, 11.0),
    Vec2::new(4.0, -11.0),
    Vec2::new(12.0, 0.0),
];

impl Field {
    /// The opponent that a player had best mark, of those who are not marked yet.
    pub fn opponent_to_mark(
        &self,
        player: &Figure,
        is_marked: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let team = player.shirt.team;
        let free = self.team(team.other()).filter(|&(other, opponent)| {
            !is_marked(other) && opponent.role != Role::KeepGoal && self.ball.holder != Some(other)
        });
        let urgency =
            |place: Vec2| place.distance(player.place) + 0.6 * place.distance(team.goal());
        least(free.map(|(other, one)| (other, urgency(one.place)))).map(|(other, _)| other)
    }

    /// Where a player should make for, who can run at `speed` and is marking `marked`. The player
    /// need not be as the field has them.
    pub fn target(&self, player: &Figure, speed: f32, marked: Option<usize>) -> Vec2 {
        let holder = self.ball.holder.map(|index| &self.players[index]);
        let has_ball = holder.is_some_and(|holder| holder.shirt == player.shirt);
        let target = match (player.role, marked) {
            (Role::Carry, _) if has_ball => self.dribble_target(player),
            (Role::Chase | Role::Carry, _) => self.meeting_point(player, speed),
            (Role::Support, _) => self.open_space(player),
            (Role::Mark, Some(other)) => self.goal_side(player, self.players[other].place),
            (Role::Mark | Role::Defend, _) => self.cover(player),
            (Role::KeepGoal, _) => self.guard(player, speed),
        };
        let holder = if has_ball { Some(player) } else { holder };
        pitch::inside(self.obey_referee(player, holder, target), 0.0)
    }

    fn obey_referee(&self, player: &Figure, holder: Option<&Figure>, target: Vec2) -> Vec2 {
        let (taker, spot) = match (self.ball.state, holder) {
            (
                BallState::Dead {
                    restart,
                    taker,
                    spot,
                    ..
                },
                _,
            ) => {
                if restart == Restart::KickOff && taker != player.shirt {
                    return player.shirt.kick_off_place();
                }
                (taker, spot)
            }
            (BallState::Held(hold), Some(holder)) if self.tick < hold.safe_until => {
                (holder.shirt, holder.place)
            }
            _ => return target,
        };
        let is_opponent = taker.team != player.shirt.team;
        match player.shirt == taker {
            true => spot,
            false if is_opponent && target.distance(spot) < RESPECT => {
                spot + (player.place - spot).normalize_or_zero() * RESPECT
            }
            false => target,
        }
    }

    /// The first point on the ball's way that the player can reach in time.
    fn meeting_point(&self, player: &Figure, speed: f32) -> Vec2 {
        const STEP: f32 = 0.1;
        let (mut place, mut velocity) = (self.ball.place, self.ball.velocity);
        if let BallState::Lofted { flight, .. } = self.ball.state {
            return flight.landing(self.tick, place, velocity);
        }
        let steps = if self.ball.holder.is_some() { 6 } else { 25 };
        for step in 0..steps {
            if player.place.distance(place) <= speed * STEP * step as f32 {
                break;
            }
            place += velocity * STEP;
            velocity *= 1.0 - DRAG * STEP;
        }
        place
    }

    /// Of a few spots in the player's lane, the one that a pass could best reach.
    fn open_space(&self, player: &Figure) -> Vec2 {
        let (team, ball) = (player.shirt.team, self.ball.place);
        let lane = LANES[usize::from(player.shirt.number) - 1] * team.forward();
        let along = (ball.x + lane.x).clamp(AREA + 1.0 - HALF.x, HALF.x - AREA - 1.0);
        // The wings close in as they near a goal.
        let middle = Vec2::new(along, lane.y * (1.0 - 0.15 * along.abs() / HALF.x));
        let spots = (0..9).map(|spot| {
            let offset = Vec2::new((spot % 3 - 1) as f32, (spot / 3 - 1) as f32);
            let spot = pitch::inside(middle + offset * 4.0 * team.forward(), 2.0);
            let worth = self.clearance(team, ball, spot).min(2.5)
                + 0.3 * self.room(team, spot).min(6.0)
                + 0.5 * spot.distance(ball).min(8.0)
                - 0.1 * spot.distance(player.place);
            (spot, -worth)
        });
        least(spots).map_or(middle, |(spot, _)| spot)
    }

    fn goal_side(&self, player: &Figure, opponent: Vec2) -> Vec2 {
        opponent.move_towards(player.shirt.team.goal(), 2.2)
            + (self.ball.place - opponent).clamp_length_max(1.0)
    }

    /// Between the ball and the goal, abreast of any other defenders.
    fn cover(&self, player: &Figure) -> Vec2 {
        let team = player.shirt.team;
        let defenders = self.team(team).filter(|(_, one)| one.role == Role::Defend);
        let order: i32 = defenders
            .map(|(_, other)| player.shirt.cmp(&other.shirt) as i32)
            .sum();
        let out = self.ball.place - team.goal();
        team.goal()
            + out.clamp_length_max((out.length() * 0.5).max(6.0))
            + out.normalize_or_zero().perp() * 2.5 * order as f32
    }

    fn guard(&self, keeper: &Figure, speed: f32) -> Vec2 {
        let (goal, ball) = (keeper.shirt.team.goal(), &self.ball);
        match ball.state {
            BallState::Shot if ball.velocity.length_squared() > 1e-6 => {
                let across = (keeper.place - ball.place).project_onto(ball.velocity);
                (ball.place + across).clamp(goal - HALF_GOAL, goal + HALF_GOAL)
            }
            BallState::Loose if ball.place.distance(goal) < AREA => {
                self.meeting_point(keeper, speed)
            }
            _ => goal.move_towards(ball.place, 2.0),
        }
    }

    /// Towards the goal, veering round opponents.
    fn dribble_target(&self, player: &Figure) -> Vec2 {
        let (team, place) = (player.shirt.team, player.place);
        let ahead = (team.other().goal() - place).normalize_or_zero();
        let veer = self.team(team.other()).map(|(_, opponent)| {
            let gap = opponent.place - place;
            let nearness = (1.0 - gap.length() / 7.0).max(0.0);
            let in_front = (0.5 + ahead.dot(gap.normalize_or_zero())).max(0.0);
            -ahead.perp() * ahead.perp_dot(gap).signum() * nearness * in_front
        });
        pitch::inside(place + (ahead + veer.sum::<Vec2>()) * 5.0, 1.5)
    }
}
