//! The state of play, which belongs to no one entity.

use bevy::math::{DVec2, DVec3};

use super::recap::Recap;
use crate::{
    algorithms::tennis::{
        TICK,
        court::{self, HALF_LENGTH, Side},
        flight::Flight,
        reach::{self, Interception, Receiver},
        score::Score,
    },
    lab::prelude::*,
};

pub(super) const TOSS_TICKS: u32 = 36;
pub(super) const HAND_HEIGHT: f64 = 1.1;
pub(super) const SERVE_HEIGHT: f64 = 2.5;

/// A shot on a parabola, and what the receiver makes of it.
#[derive(Debug, Clone, Serialize)]
pub(super) struct Stroke {
    pub hitter: Side,
    pub flight: Flight,
    pub receiver: Receiver,
    pub interception: Option<Interception>,
    /// Where the receiver runs: to the interception, or in vain to their best chance.
    pub goal: DVec2,
    /// Ticks since the racket met the ball.
    pub age: u32,
    /// The event that says what the receiver will do.
    pub verdict: EventId,
    /// Where the hitter stood, and whether they volleyed, which only decide how the swing is drawn.
    #[serde(skip)]
    pub feet: DVec2,
    #[serde(skip)]
    pub is_volley: bool,
}

impl Stroke {
    pub fn new(
        hitter: Side,
        feet: DVec2,
        flight: Flight,
        receiver: Receiver,
        verdict: EventId,
    ) -> Self {
        let interception = receiver.interception(&flight);
        let tick = (interception.map(|point| point.tick))
            .or_else(|| Some(receiver.best_chance(&flight)?.0))
            .unwrap_or(*reach::ticks(&flight).end());
        Self {
            hitter,
            flight,
            receiver,
            interception,
            goal: flight.position(f64::from(tick) * TICK).xz(),
            age: 0,
            verdict,
            feet,
            is_volley: false,
        }
    }
}

#[derive(Resource, Debug, Clone, Default, Serialize)]
pub(super) struct Play {
    pub score: Score,
    pub stroke: Option<Stroke>,
    /// Ticks into the toss, or into the pause after a point.
    pub timer: u32,
    /// The spot that a person has chosen on each side.
    pub aims: [Option<(DVec2, EventId)>; 2],
    pub shots: u32,
    pub points: [u32; 2],
    /// Shots in the present rally.
    pub rally: u32,
    pub longest_rally: u32,
    /// Shots in all the rallies that have ended.
    pub finished_shots: u32,
    #[serde(skip)]
    pub recap: Recap,
}

impl Play {
    pub fn count_shot(&mut self) {
        self.shots += 1;
        self.rally += 1;
        self.longest_rally = self.longest_rally.max(self.rally);
    }

    /// Forgets a rally that does not count.
    pub fn abandon_rally(&mut self) {
        self.shots -= self.rally;
        (self.rally, self.timer) = (0, 0);
    }

    pub fn all_points(&self) -> u32 {
        self.points[0] + self.points[1]
    }

    pub fn mean_rally(&self) -> Option<f64> {
        let points = self.all_points();
        (points > 0).then(|| f64::from(self.finished_shots) / f64::from(points))
    }

    /// Where each player stands for the next serve on a parabola.
    pub fn place(&self, side: Side) -> DVec2 {
        let right = if self.score.serves_from_right() {
            1.0
        } else {
            -1.0
        };
        match side == self.score.server() {
            true => side.spot(right, HALF_LENGTH + 0.5),
            false => side.spot(2.4 * right, HALF_LENGTH - 2.5),
        }
    }
}

/// Where the server holds the ball, at some height.
pub(super) fn in_hand(server: Side, position: DVec2, height: f64) -> DVec3 {
    court::on_ground(position + server.spot(0.3, -0.4)).with_y(height)
}
