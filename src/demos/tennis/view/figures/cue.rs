//! What each player is swinging at, read from whichever game is being played.

use bevy::{
    ecs::system::SystemParam,
    math::{DVec2, DVec3},
};

use super::super::{
    super::{
        Ball, Player, TennisSetup, TennisState,
        matchplay::{self, Errand, Person, Point, serve_contact},
        play::{self, Play, SERVE_HEIGHT, in_hand},
        setup::Help,
    },
    places::{Moving, place},
};
use crate::{
    algorithms::tennis::{chase::OVERHEAD, court::Side},
    shell::prelude::*,
};

/// A person who has not swung holds the racket back, this many ticks from the ball.
const HELD_BACK: f32 = -9.0;
/// The server's hand follows the ball up to this height.
const RELEASE: f32 = 1.8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Overhead,
    Forehand,
    Backhand,
    ForehandVolley,
    BackhandVolley,
}

#[derive(Debug, Clone, Copy)]
pub struct Cue {
    pub action: Action,
    /// Where the racket meets the ball.
    pub ball: Vec3,
    /// Since then, so negative beforehand.
    pub ticks: f32,
    /// How many ticks there were to get ready in.
    pub notice: f32,
}

impl Cue {
    /// For a player whose feet are at `feet` when they meet the ball.
    fn new(side: Side, feet: DVec2, ball: DVec3, is_volley: bool, ticks: f32, notice: u32) -> Self {
        let is_on_right = (ball.xz() - feet).dot(side.spot(1.0, 0.0)) >= 0.0;
        let action = match (is_volley, is_on_right) {
            _ if ball.y >= OVERHEAD => Action::Overhead,
            (false, true) => Action::Forehand,
            (false, false) => Action::Backhand,
            (true, true) => Action::ForehandVolley,
            (true, false) => Action::BackhandVolley,
        };
        Self {
            action,
            ball: ball.as_vec3(),
            ticks,
            notice: notice.max(1) as f32,
        }
    }
}

#[derive(SystemParam)]
pub struct Cues<'w, 's> {
    ball: Single<'w, 's, Moving<'static>, With<Ball>>,
    errands: Query<'w, 's, (&'static Player, &'static Errand, Option<&'static Person>)>,
    play: Res<'w, Play>,
    point: Option<Res<'w, Point>>,
    setup: Res<'w, TennisSetup>,
    state: Res<'w, State<TennisState>>,
}

impl Cues<'_, '_> {
    pub fn is_rally(&self) -> bool {
        *self.state == TennisState::Rally
    }

    fn is_serving(&self, side: Side) -> bool {
        *self.state == TennisState::Serving && side == self.play.score.server()
    }

    pub fn ball_in_hand(&self, side: Side, blend: f32) -> Option<Vec3> {
        Some(place(*self.ball, blend)).filter(|ball| self.is_serving(side) && ball.y < RELEASE)
    }

    pub fn of(&self, side: Side, feet: Vec3, blend: f32) -> Option<Cue> {
        let (feet, since) = (feet.xz().as_dvec2(), |tick: u32| tick as f32 + blend - 1.0);
        if self.is_serving(side) {
            let (ball, toss) = match self.setup.is_real() {
                true => (serve_contact(side, feet), matchplay::TOSS_TICKS),
                false => (in_hand(side, feet, SERVE_HEIGHT), play::TOSS_TICKS),
            };
            let ticks = since(self.play.timer) - toss as f32;
            return Some(Cue::new(side, feet, ball, false, ticks, toss));
        }
        match &self.point {
            Some(point) => self.in_match(side, point, since),
            None => self.on_parabola(side, since),
        }
    }

    fn on_parabola(&self, side: Side, since: impl Fn(u32) -> f32) -> Option<Cue> {
        let stroke = self.play.stroke.as_ref()?;
        if stroke.hitter == side {
            return Some(Cue::new(
                side,
                stroke.feet,
                stroke.flight.from,
                stroke.is_volley,
                since(stroke.age),
                60,
            ));
        }
        let point = stroke.interception.filter(|_| self.is_rally())?;
        let ticks = since(stroke.age) - point.tick as f32;
        Some(Cue::new(
            side,
            stroke.receiver.position,
            point.ball,
            point.is_volley,
            ticks,
            point.tick,
        ))
    }

    fn in_match(&self, side: Side, point: &Point, since: impl Fn(u32) -> f32) -> Option<Cue> {
        let strike = point.strike.as_ref()?;
        if strike.hitter == side {
            let (ball, ticks) = (strike.launch().position, since(strike.age));
            return Some(Cue::new(
                side,
                strike.stand,
                ball,
                strike.is_volley,
                ticks,
                60,
            ));
        }
        let (_, Errand::Chasing(meeting), person) =
            self.errands.iter().find(|it| it.0.0 == side)?
        else {
            return None;
        };
        let is_waiting =
            self.setup.help != Help::Full && person.is_some_and(|it| it.order.is_none());
        let ticks = since(strike.age) - meeting.tick as f32;
        let ticks = if is_waiting {
            ticks.min(HELD_BACK)
        } else {
            ticks
        };
        let reaction = self.setup.athlete(side).reaction_ticks(meeting.stand);
        let notice = meeting.tick.saturating_sub(reaction);
        // Nobody swings at a ball that is far out of reach.
        (meeting.short < 0.9).then(|| {
            Cue::new(
                side,
                meeting.stand,
                meeting.ball,
                meeting.is_volley,
                ticks,
                notice,
            )
        })
    }
}
