//! What a carrier does with the ball: shoot, pass or dribble.

use bevy_math::Vec2;
use rand::{Rng, RngExt};

use super::{
    contest::DRAG,
    game::{BallState, Game, Hold, least},
    pitch::{self, HALF_GOAL},
    record::{Deed, Touch},
    tree::Role,
};

/// Ticks from getting the ball to being able to kick it.
const CONTROL: u32 = 18;
/// In metres a second.
const SHOT_SPEED: f32 = 25.0;
const CLEARING_SPEED: f32 = 18.0;
const ARRIVAL_SPEED: f32 = 10.0;
/// The most that a kick strays, in metres for each metre.
const SHOT_ERROR: f32 = 0.13;
const PASS_ERROR: f32 = 0.06;
/// An opponent this near the way ahead is pressing.
const PRESSED: f32 = 3.0;
/// A dribble that gains this many metres is a break.
const BREAK: f32 = 6.0;

impl Game {
    pub(super) fn use_ball(&mut self, random: &mut impl Rng) {
        let BallState::Held(hold) = self.ball.state else {
            return;
        };
        let carrier = &self.players[hold.by];
        if carrier.role != Role::Carry || self.tick < hold.since + CONTROL {
            return;
        }
        let (by, place) = (carrier.shirt, self.ball.place);
        let (team, is_safe) = (by.team, self.tick < hold.safe_until);
        let out = team.other().goal() - place;
        let has_angle = out.y.abs() < out.x.abs() * 1.2 + HALF_GOAL;
        if !is_safe && has_angle && out.length() < self.side(team).skills.shooting_range {
            let post = if random.random_bool(0.5) { 0.7 } else { -0.7 };
            let aim = out + Vec2::Y * post * HALF_GOAL * team.forward();
            self.kick(hold.by, aim, SHOT_SPEED, SHOT_ERROR, random);
            self.tallies[team as usize].shots += 1;
            self.play(BallState::Shot, Deed::Touch(by, Touch::Shot), [hold.by]);
        } else if let Some((to, spot)) = self.best_pass(hold) {
            let speed = ARRIVAL_SPEED + DRAG * spot.distance(place);
            self.kick(hold.by, spot - place, speed, PASS_ERROR, random);
            self.tallies[team as usize].passes += 1;
            let deed = Deed::Pass {
                by,
                to: self.players[to].shirt,
            };
            self.play(BallState::Passed { to }, deed, [hold.by, to]);
        } else if is_safe && hold.safe_until - self.tick <= CONTROL {
            self.kick(hold.by, out, CLEARING_SPEED, SHOT_ERROR, random);
            self.play(BallState::Loose, Deed::Touch(by, Touch::Clear), [hold.by]);
        } else if hold
            .from
            .is_some_and(|from| (place - from).x * team.forward() > BREAK)
        {
            let state = BallState::Held(Hold { from: None, ..hold });
            self.play(state, Deed::Touch(by, Touch::Break), [hold.by]);
        }
    }

    fn kick(&mut self, by: usize, way: Vec2, speed: f32, error: f32, random: &mut impl Rng) {
        let way = way.normalize_or(Vec2::X);
        let stray = way.perp() * random.random_range(-error..error);
        self.ball.velocity = (way + stray).normalize() * speed;
        self.players[by].ready_at = self.tick + 12;
    }

    /// The supporter to pass to and the spot to aim at, if that beats keeping the ball.
    fn best_pass(&self, hold: Hold) -> Option<(usize, Vec2)> {
        let (team, place) = (self.players[hold.by].shirt.team, self.ball.place);
        let goal = team.other().goal();
        let supporters = self.team(team).filter(|(_, one)| one.role == Role::Support);
        let options = supporters.filter_map(|(to, mate)| {
            let spot = pitch::inside(mate.place + mate.velocity * 0.4, 1.5);
            let clearance = self.clearance(team, place, spot);
            let gain = place.distance(goal) - spot.distance(goal);
            let worth =
                2.0 * clearance.min(1.0) + 0.15 * gain + 0.2 * self.room(team, spot).min(7.0);
            let is_in_range = (4.0..30.0).contains(&spot.distance(place));
            is_in_range.then_some(((to, spot), -worth))
        });
        let ahead = place.move_towards(goal, 2.0);
        let keeping = match self.room(team, ahead) {
            // A restart has to be taken in the end, however poor the choice.
            _ if self.tick < hold.safe_until => (hold.safe_until - self.tick) as f32 * 0.15 - 6.0,
            ..PRESSED => 1.0,
            _ => 4.6,
        };
        let (pass, cost) = least(options)?;
        (-cost > keeping).then_some(pass)
    }

    /// Towards the goal, veering round opponents.
    pub(super) fn dribble_target(&self, index: usize) -> Vec2 {
        let (team, place) = (self.players[index].shirt.team, self.players[index].place);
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
