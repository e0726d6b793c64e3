//! Running to a ball in a real match: where to meet it, and how awkward that will be.

use std::ops::RangeInclusive;

use bevy::reflect::Reflect;
use bevy_math::{DVec2, DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::{
    TICK,
    court::{HALF_LENGTH, NET_GAP, RUN_OFF, Side},
    physics::Body,
    trajectory::Trajectory,
};

/// In metres a second, each second: the same for starting, stopping and turning.
const ACCELERATION: f64 = 9.0;
/// From the middle of the body to the ball, in metres: for an easy swing, and at full stretch.
const ARMS_LENGTH: f64 = 0.85;
pub const REACH: f64 = 1.65;
const HEIGHTS: RangeInclusive<f64> = 0.1..=2.9;
/// A ball this high is smashed.
pub const OVERHEAD: f64 = 2.05;

/// The velocity a tick later, for a runner who would like it to be `wanted`.
pub fn steer(velocity: DVec2, wanted: DVec2) -> DVec2 {
    velocity.move_towards(wanted, ACCELERATION * TICK)
}

/// The velocity for getting to a goal `way` off. With no time to stop there, it is to run through.
pub fn pace_towards(way: DVec2, top_speed: f64, seconds: f64) -> DVec2 {
    let distance = way.length();
    let stopping = (1.7 * ACCELERATION * distance).sqrt().min(distance / TICK);
    way.normalize_or_zero() * stopping.max(distance / seconds.max(TICK)).min(top_speed)
}

/// How a stroke is made.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Posture {
    /// The player's speed, in metres a second.
    pub running: f64,
    /// From the player to the ball, along the ground.
    pub distance: f64,
    pub ball: Body,
    /// Since the other player's stroke.
    pub seconds: f64,
    pub is_volley: bool,
}

/// What makes a stroke awkward. Each part is 0 when it is no trouble, and about 1 when it is bad.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Strain {
    pub running: f64,
    pub stretched: f64,
    pub height: f64,
    pub rushed: f64,
}

impl Strain {
    pub fn total(self) -> f64 {
        self.running + self.stretched + self.height + self.rushed
    }
}

impl Posture {
    pub fn strain(self) -> Strain {
        let beyond = |value: f64, easy: f64, bad: f64| ((value - easy) / (bad - easy)).max(0.0);
        let height = self.ball.position.y;
        let time_wanted = if self.is_volley { 0.65 } else { 1.1 };
        Strain {
            running: beyond(self.running, 1.5, 6.0),
            stretched: beyond(self.distance, ARMS_LENGTH + 0.1, REACH - 0.1),
            height: match height {
                OVERHEAD.. => 0.2 + beyond(height, 2.6, 3.1),
                _ => beyond(height, 0.9, -0.1) + beyond(height, 1.4, 2.3),
            },
            rushed: beyond(self.seconds, time_wanted, time_wanted - 0.45)
                + beyond(self.ball.velocity.length(), 20.0, 45.0),
        }
    }
}

/// Where and when a player means to hit the ball.
#[derive(Reflect, Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Meeting {
    /// Counted from the other player's stroke.
    pub tick: u32,
    pub ball: DVec3,
    /// Where they would like their feet to be.
    pub stand: DVec2,
    pub is_volley: bool,
    /// The total that they expect.
    pub strain: f64,
    /// Metres by which the racket will miss the ball, if it does.
    pub short: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Chaser {
    pub side: Side,
    pub position: DVec2,
    pub top_speed: f64,
    /// The tick of the flight at which they can start.
    pub start: u32,
    /// A serve has to bounce first.
    pub may_volley: bool,
}

impl Chaser {
    /// Whether the rules and the length of an arm let a ball here be played.
    pub fn may_play(&self, ball: DVec3, has_bounced: bool) -> bool {
        (has_bounced || self.may_volley)
            && HEIGHTS.contains(&ball.y)
            && Side::of(ball.xz()) == self.side
            && ball.z.abs() >= NET_GAP
            && ball.xz().abs().cmple(RUN_OFF).all()
    }

    /// The easiest point at which to play the ball or, if it cannot be reached, the nearest miss.
    pub fn meet(&self, path: &Trajectory) -> Option<Meeting> {
        let ticks = (0..).zip(&path.points).skip(self.start as usize);
        let meetings = ticks
            .filter(|&(tick, ball)| self.may_play(ball.position, path.has_bounced_by(tick)))
            .map(|(tick, &ball)| self.meeting(tick, ball, !path.has_bounced_by(tick)));
        let costed = meetings.map(|meeting| (meeting, self.cost(&meeting)));
        Some(costed.min_by(|a, b| a.1.total_cmp(&b.1))?.0)
    }

    fn meeting(&self, tick: u32, ball: Body, is_volley: bool) -> Meeting {
        let (spot, seconds) = (ball.position.xz(), f64::from(tick - self.start) * TICK);
        let stand = self.stance(ball.position);
        let way = self.position.distance(stand);
        let (range, fastest) = self.sprint(seconds);
        // What they can cover and still stop. Beyond that, they arrive on the run.
        let at_ease = 2.0 * self.sprint(seconds / 2.0).0;
        let hurry = ((way - at_ease) / (range - at_ease + 1e-9)).clamp(0.0, 1.0);
        let distance = (self.position.move_towards(stand, range)).distance(spot);
        let posture = Posture {
            running: fastest * hurry,
            distance,
            ball,
            seconds: f64::from(tick) * TICK,
            is_volley,
        };
        Meeting {
            tick,
            ball: ball.position,
            stand,
            is_volley,
            strain: posture.strain().total(),
            short: (distance - REACH).max(0.0),
        }
    }

    /// Beside the ball and a little behind it. A player prefers the forehand, on their right.
    fn stance(&self, ball: DVec3) -> DVec2 {
        let right = (ball.xz() - self.position).dot(self.side.spot(1.0, 0.0));
        let aside = match (ball.y, right) {
            (OVERHEAD.., _) => 0.3,
            (_, -0.3..) => ARMS_LENGTH - 0.05,
            _ => 0.05 - ARMS_LENGTH,
        };
        ball.xz() + self.side.spot(-aside, 0.3)
    }

    /// How far they get from a standing start, and how fast they are going by then.
    fn sprint(&self, seconds: f64) -> (f64, f64) {
        let speed = (ACCELERATION * seconds).min(self.top_speed);
        (speed * (seconds - speed / (2.0 * ACCELERATION)), speed)
    }

    /// Giving ground costs something too, and so does a volley from the back of the court.
    fn cost(&self, meeting: &Meeting) -> f64 {
        let depth = meeting.ball.z.abs();
        let is_rash = meeting.is_volley && depth > HALF_LENGTH * 0.7;
        let run = self.position.distance(meeting.stand);
        let missed = if meeting.short > 0.0 { 100.0 } else { 0.0 };
        missed * (1.0 + meeting.short)
            + meeting.strain
            + 0.07 * depth
            + 0.06 * run
            + if is_rash { 1.0 } else { 0.0 }
    }
}
