//! The state of a point: the shot in the air, what each player is doing, and how the ball died.

use std::sync::Arc;

use bevy::math::{DVec2, DVec3};

use super::super::TennisSetup;
use crate::{
    algorithms::tennis::{
        chase::{Chaser, Meeting, Strain},
        court::{Area, Side, on_ground},
        physics::Body,
        shots::{Attempt, Shot},
        trajectory::Trajectory,
    },
    lab::prelude::*,
};

#[derive(Resource, Debug, Clone, Default, Serialize)]
pub struct Point {
    pub is_second_serve: bool,
    /// The latest stroke. It stays until the next toss.
    pub strike: Option<Strike>,
    pub call: Option<Call>,
    pub must_change_ends: bool,
    /// Places are always measured with Near at positive z, so it is the stadium that turns round.
    pub have_changed_ends: bool,
    /// The ball when it was last called, and the tick of that, to draw it rolling away.
    #[serde(skip)]
    pub dead_ball: Option<(Body, u64)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Blow {
    FirstServe,
    SecondServe,
    Groundstroke(Shot),
    Volley,
    Smash,
}

impl Blow {
    pub fn is_serve(self) -> bool {
        matches!(self, Self::FirstServe | Self::SecondServe)
    }
}

/// What is left out of the digest follows from the ball, or is only told and drawn.
#[derive(Debug, Clone, Serialize)]
pub struct Strike {
    pub hitter: Side,
    pub blow: Blow,
    /// Ticks since the racket met the ball.
    pub age: u32,
    pub landing: Option<DVec2>,
    /// Where it must land.
    #[serde(skip)]
    pub area: Area,
    /// Where the ball will go if nothing disturbs it. It is what the receiver reads.
    #[serde(skip)]
    pub path: Arc<Trajectory>,
    #[serde(skip)]
    pub attempt: Attempt,
    #[serde(skip)]
    pub strain: Strain,
    /// Where the hitter meant to stand.
    #[serde(skip)]
    pub stand: DVec2,
    pub is_volley: bool,
    /// The other player was at the net.
    pub is_pass: bool,
    /// A person timed it well.
    pub is_clean: bool,
    pub event: EventId,
}

impl Strike {
    pub fn launch(&self) -> Body {
        self.path.points[0]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub enum Call {
    /// It was good, and nobody played it.
    Winner,
    Net,
    /// It landed on the hitter's own side.
    Short,
    /// By so many metres.
    Long(f64),
    Wide(f64),
    /// It left the stadium.
    Lost,
    /// A serve that was good after touching the net.
    Let,
}

/// What a player is doing.
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq, Serialize)]
pub enum Errand {
    /// Coming to a stop.
    Waiting,
    Chasing(Meeting),
    /// After their own shot.
    Recovering(DVec2),
    /// Between points.
    Walking(DVec2),
}

/// Where the racket meets the serve of a player who stands at `feet`.
pub fn serve_contact(server: Side, feet: DVec2) -> DVec3 {
    on_ground(feet + server.spot(0.25, -0.6)).with_y(2.75)
}

/// A player at `position` who has yet to react to a stroke.
pub fn chaser(setup: &TennisSetup, side: Side, position: DVec2, may_volley: bool) -> Chaser {
    let athlete = setup.athlete(side);
    Chaser {
        side,
        position,
        top_speed: athlete.top_speed,
        start: athlete.reaction_ticks(position),
        may_volley,
    }
}
