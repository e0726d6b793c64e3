//! The ball: how it moves, who wins it, and what the referee does when it leaves the pitch.

use bevy_math::Vec2;
use rand::{Rng, RngExt};

use super::{
    TICK,
    game::{BallState, Game, Hold, Player, least},
    pitch::{self, AREA, HALF, HALF_GOAL, Team},
    record::{Deed, Restart, Touch},
    tree::Role,
};

/// The share of its speed that a rolling ball loses in a second.
pub(super) const DRAG: f32 = 0.6;
/// In metres from the ball.
const REACH: f32 = 0.9;
const KEEPERS_REACH: f32 = 0.95;
const BLOCKING_REACH: f32 = 0.45;
const TACKLING_REACH: f32 = 1.1;
/// A pass or a shot slower than this is anybody's, in metres a second.
const SPENT: f32 = 4.0;
const TACKLE_CHANCE: f64 = 0.5;
const CATCH_CHANCE: f64 = 0.55;
/// In ticks.
const STUMBLE: u32 = 45;
const STOPPAGE: u32 = 70;
const SAFE: u32 = 90;

impl Game {
    pub(super) fn move_ball(&mut self) {
        let ball = &mut self.ball;
        ball.previous = ball.place;
        match ball.state {
            BallState::Held(hold) => {
                // A dribbler nudges the ball ahead and catches it up, twice a second.
                let stride = ((self.tick - hold.since) % 30) as f32 / 30.0;
                let player = &self.players[hold.by];
                let lead = player.velocity * (0.13 + 0.3 * stride * (1.0 - stride));
                let feet = pitch::inside(player.place + lead, 0.0);
                ball.place = ball.place.move_towards(feet, 14.0 * TICK);
                ball.velocity = player.velocity;
            }
            BallState::Dead { spot, since, .. } if self.tick > since + STOPPAGE / 2 => {
                ball.place = ball.place.move_towards(spot, 22.0 * TICK);
                ball.velocity = Vec2::ZERO;
            }
            BallState::Dead { .. } => {
                ball.place = pitch::inside(ball.place + ball.velocity * TICK, -1.4);
            }
            _ => {
                ball.place += ball.velocity * TICK;
                ball.velocity *= 1.0 - DRAG * TICK;
                if ball.velocity.length_squared() < 0.01 {
                    ball.velocity = Vec2::ZERO;
                }
            }
        }
    }

    pub(super) fn contest(&mut self, random: &mut impl Rng) {
        match self.ball.state {
            BallState::Dead {
                restart,
                taker,
                spot,
                since,
            } => {
                let is_placed = |one: &Player| one.place.distance(one.target) < 2.0;
                if self.tick >= since + STOPPAGE
                    && self.ball.place == spot
                    && self.players[taker].place.distance(spot) < 1.5
                    && (restart != Restart::KickOff || self.players.iter().all(is_placed))
                {
                    self.take(taker, Touch::Restart(restart), false);
                }
            }
            BallState::Held(hold) => self.tackle(hold, random),
            _ if pitch::check_place(self.ball.place).is_err() => self.referee(),
            _ => self.meet(random),
        }
    }

    /// The nearest of those who are ready and have the ball within their reach.
    fn nearest(&self, reach: impl Fn(&Player) -> f32) -> Option<usize> {
        let players = self.players.iter().enumerate();
        let able = players.filter_map(|(index, player)| {
            let gap = player.place.distance(self.ball.place);
            (gap < reach(player) && self.tick >= player.ready_at).then_some((index, gap))
        });
        least(able).map(|(index, _)| index)
    }

    fn tackle(&mut self, hold: Hold, random: &mut impl Rng) {
        let team = self.players[hold.by].shirt.team;
        let reach = |one: &Player| match one.role {
            Role::Chase if one.shirt.team != team => TACKLING_REACH,
            _ => 0.0,
        };
        let Some(tackler) = self.nearest(reach).filter(|_| self.tick >= hold.safe_until) else {
            return;
        };
        let is_won = random.random_bool(TACKLE_CHANCE);
        self.players[if is_won { hold.by } else { tackler }].ready_at = self.tick + STUMBLE;
        if is_won {
            self.take(tackler, Touch::Tackle, true);
        }
    }

    fn meet(&mut self, random: &mut impl Rng) {
        let state = self.ball.state;
        let has_hands = |one: &Player| {
            one.role == Role::KeepGoal && one.place.distance(one.shirt.team.goal()) < AREA
        };
        let reach = |one: &Player| match state {
            _ if has_hands(one) => KEEPERS_REACH,
            BallState::Shot => BLOCKING_REACH,
            _ => REACH,
        };
        let Some(index) = self.nearest(reach) else {
            if state != BallState::Loose && self.ball.velocity.length() < SPENT {
                self.play(BallState::Loose, Deed::Loose, []);
            }
            return;
        };
        let player = &self.players[index];
        let (team, is_keeper) = (player.shirt.team, has_hands(player));
        // The role is a cause only if it gave them hands, or brought them from out of reach.
        let is_far = |ghost: &Player| ghost.place.distance(self.ball.place) > REACH;
        let by_role = is_keeper || player.ghost.as_deref().is_none_or(is_far);
        match state {
            BallState::Shot if !is_keeper => self.deflect(index, Touch::Block, by_role, random),
            BallState::Shot if !random.random_bool(CATCH_CHANCE) => {
                self.deflect(index, Touch::Parry, by_role, random);
            }
            _ if is_keeper => self.take(index, Touch::Catch, by_role),
            BallState::Passed { .. } if team == self.ball.last_touch => {
                self.tallies[team as usize].completed += 1;
                self.take(index, Touch::Receive, false);
            }
            BallState::Passed { .. } => self.take(index, Touch::Intercept, by_role),
            _ => self.take(index, Touch::Collect, by_role),
        }
    }

    fn take(&mut self, by: usize, touch: Touch, by_role: bool) {
        let is_safe = matches!(touch, Touch::Restart(_) | Touch::Catch);
        let hold = Hold {
            by,
            since: self.tick,
            from: Some(self.ball.place),
            safe_until: self.tick + if is_safe { SAFE } else { 0 },
        };
        let deed = Deed::Touch(self.players[by].shirt, touch);
        self.play(BallState::Held(hold), deed, by_role.then_some(by));
    }

    fn deflect(&mut self, by: usize, touch: Touch, by_role: bool, random: &mut impl Rng) {
        let aside = if random.random_bool(0.5) { 0.4 } else { -0.4 };
        let velocity = self.ball.velocity;
        self.ball.velocity = velocity * random.random_range(-0.4..0.1) + velocity.perp() * aside;
        self.players[by].ready_at = self.tick + STUMBLE / 2;
        let deed = Deed::Touch(self.players[by].shirt, touch);
        self.play(BallState::Loose, deed, by_role.then_some(by));
    }

    fn referee(&mut self) {
        let (place, wronged) = (self.ball.place, self.ball.last_touch.other());
        let defending = Team::BOTH[usize::from(place.x > 0.0)];
        let (deed, restart, team, spot) = if place.x.abs() <= HALF.x {
            (Deed::Out, Restart::KickIn, wronged, place)
        } else if place.y.abs() < HALF_GOAL {
            self.tallies[defending.other() as usize].goals += 1;
            let goal = Deed::Goal(defending.other());
            (goal, Restart::KickOff, defending, Vec2::ZERO)
        } else if wronged == defending {
            let spot = defending.goal().move_towards(Vec2::ZERO, 4.0);
            (Deed::Out, Restart::GoalKick, wronged, spot)
        } else {
            (Deed::Out, Restart::Corner, wronged, HALF * place.signum())
        };
        self.play(BallState::Loose, deed, []);
        self.award(restart, team, pitch::inside(spot, 0.3));
    }

    /// The keeper takes goal kicks, and the nearest outfield player takes the rest.
    pub(super) fn award(&mut self, restart: Restart, team: Team, spot: Vec2) {
        let cost = |one: &Player| {
            let is_suited = (one.shirt.number == 1) == (restart == Restart::GoalKick);
            one.place.distance(spot) + if is_suited { 0.0 } else { 100.0 }
        };
        if let Some((taker, _)) = least(self.team(team).map(|(index, one)| (index, cost(one)))) {
            self.ball.state = BallState::Dead {
                restart,
                taker,
                spot,
                since: self.tick,
            };
        }
    }
}
