//! Where each role takes a player, and how they get there.

use bevy_math::Vec2;

use super::{
    TICK,
    contest::DRAG,
    game::{BallState, Game, Player, least},
    pitch::{self, AREA, HALF, HALF_GOAL, MOST_PLAYERS, TEAM_SIZE, Team},
    record::Restart,
    tree::Role,
};

/// In metres a second squared.
const ACCELERATION: f32 = 14.0;
/// Shares of full speed.
const DRIBBLING: f32 = 0.82;
const OFF_BALANCE: f32 = 0.35;
/// Players nearer than this push each other apart.
const ELBOW_ROOM: f32 = 1.3;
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

impl Game {
    pub(super) fn choose_targets(&mut self) {
        let mut marked = [false; MOST_PLAYERS];
        for index in 0..self.players.len() {
            if let Some(mut ghost) = self.players[index].ghost.take() {
                std::mem::swap(&mut self.players[index], &mut ghost);
                self.choose_target(index, &mut marked.clone());
                std::mem::swap(&mut self.players[index], &mut ghost);
                self.players[index].ghost = Some(ghost);
            }
            self.choose_target(index, &mut marked);
        }
    }

    fn choose_target(&mut self, index: usize, marked: &mut [bool]) {
        let target = match self.players[index].role {
            Role::Carry if self.holder() == Some(index) => self.dribble_target(index),
            Role::Chase | Role::Carry => self.meeting_point(index),
            Role::Support => self.open_space(index),
            Role::Mark => self.goal_side_of_opponent(index, marked),
            Role::Defend => self.cover(index),
            Role::KeepGoal => self.guard(index),
        };
        self.players[index].target = pitch::inside(self.obey_referee(index, target), 0.0);
    }

    fn obey_referee(&self, index: usize, target: Vec2) -> Vec2 {
        let player = &self.players[index];
        let (taker, spot) = match self.ball.state {
            BallState::Dead { taker, spot, .. } if taker == index => return spot,
            BallState::Dead {
                restart: Restart::KickOff,
                ..
            } => return player.shirt.kick_off_place(),
            BallState::Dead { taker, spot, .. } => (taker, spot),
            BallState::Held(hold) if self.tick < hold.safe_until => {
                (hold.by, self.players[hold.by].place)
            }
            _ => return target,
        };
        let is_opponent = self.players[taker].shirt.team != player.shirt.team;
        match index == taker {
            true => spot,
            false if is_opponent && target.distance(spot) < RESPECT => {
                spot + (player.place - spot).normalize_or_zero() * RESPECT
            }
            false => target,
        }
    }

    /// The first point on the ball's way that the player can reach in time.
    fn meeting_point(&self, index: usize) -> Vec2 {
        const STEP: f32 = 0.1;
        let player = &self.players[index];
        let speed = self.side(player.shirt.team).skills.speed;
        let (mut place, mut velocity) = (self.ball.place, self.ball.velocity);
        let steps = if self.holder().is_some() { 6 } else { 25 };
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
    fn open_space(&self, index: usize) -> Vec2 {
        let player = &self.players[index];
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

    fn goal_side_of_opponent(&self, index: usize, marked: &mut [bool]) -> Vec2 {
        let player = &self.players[index];
        let team = player.shirt.team;
        let free = self.team(team.other()).filter(|&(other, opponent)| {
            !marked[other] && opponent.role != Role::KeepGoal && self.holder() != Some(other)
        });
        let urgency =
            |place: Vec2| place.distance(player.place) + 0.6 * place.distance(team.goal());
        let Some((other, _)) = least(free.map(|(other, one)| (other, urgency(one.place)))) else {
            return self.cover(index);
        };
        marked[other] = true;
        let place = self.players[other].place;
        place.move_towards(team.goal(), 2.2) + (self.ball.place - place).clamp_length_max(1.0)
    }

    /// Between the ball and the goal, abreast of any other defenders.
    fn cover(&self, index: usize) -> Vec2 {
        let team = self.players[index].shirt.team;
        let defenders = self.team(team).filter(|(_, one)| one.role == Role::Defend);
        let order: i32 = defenders.map(|(other, _)| index.cmp(&other) as i32).sum();
        let out = self.ball.place - team.goal();
        team.goal()
            + out.clamp_length_max((out.length() * 0.5).max(6.0))
            + out.normalize_or_zero().perp() * 2.5 * order as f32
    }

    fn guard(&self, index: usize) -> Vec2 {
        let keeper = &self.players[index];
        let (goal, ball) = (keeper.shirt.team.goal(), &self.ball);
        match ball.state {
            BallState::Shot => {
                let across = (keeper.place - ball.place).project_onto(ball.velocity);
                (ball.place + across).clamp(goal - HALF_GOAL, goal + HALF_GOAL)
            }
            BallState::Loose if ball.place.distance(goal) < AREA => self.meeting_point(index),
            _ => goal.move_towards(ball.place, 2.0),
        }
    }

    /// How far the nearest opponent is from a point.
    pub(super) fn room(&self, team: Team, point: Vec2) -> f32 {
        let opponents = self.team(team.other());
        let squares = opponents.map(|(_, one)| one.place.distance_squared(point));
        squares.fold(f32::MAX, f32::min).sqrt()
    }

    /// By how many metres the best-placed opponent would miss a pass.
    pub(super) fn clearance(&self, team: Team, from: Vec2, to: Vec2) -> f32 {
        /// How far an opponent gets for each metre that the ball does.
        const CLOSING: f32 = 0.14;
        let (way, length) = (to - from).normalize_and_length();
        let miss = |place: Vec2| match (place - from).dot(way).min(length) {
            ..0.0 => f32::MAX,
            along => place.distance(from + way * along) - 0.9 - CLOSING * along,
        };
        let misses = self.team(team.other()).map(|(_, one)| miss(one.place));
        misses.fold(f32::MAX, f32::min)
    }

    pub(super) fn run(&mut self) {
        let holder = self.holder();
        for (index, player) in self.players.iter_mut().enumerate() {
            let share = match holder == Some(index) {
                true => DRIBBLING,
                false if self.tick < player.ready_at => OFF_BALANCE,
                false => 1.0,
            };
            let speed = self.sides[player.shirt.team as usize].skills.speed * share;
            player.stride(speed);
            if let Some(ghost) = &mut player.ghost {
                ghost.stride(speed);
            }
        }
        for first in 1..self.players.len() {
            for second in 0..first {
                let gap = self.players[first].previous - self.players[second].previous;
                if gap.length_squared() < ELBOW_ROOM * ELBOW_ROOM {
                    let push = gap.normalize_or(Vec2::Y) * (ELBOW_ROOM - gap.length()) * 0.15;
                    self.players[first].shove(push);
                    self.players[second].shove(-push);
                }
            }
        }
    }
}

impl Player {
    fn shove(&mut self, by: Vec2) {
        self.place += by;
        if let Some(ghost) = &mut self.ghost {
            ghost.place += by;
        }
    }

    fn stride(&mut self, speed: f32) {
        // Chasers run through their target, and the rest ease up to theirs.
        let eagerness = if self.role == Role::Chase { 8.0 } else { 2.5 };
        let wanted = ((self.target - self.place) * eagerness).clamp_length_max(speed);
        self.velocity += (wanted - self.velocity).clamp_length_max(ACCELERATION * TICK);
        self.previous = self.place;
        self.place += self.velocity * TICK;
    }
}
