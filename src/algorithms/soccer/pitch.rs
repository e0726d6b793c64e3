//! The pitch, the teams, and where everyone stands. Metres are from the centre spot.

use std::fmt;

use bevy::reflect::Reflect;
use bevy_math::Vec2;
use serde::{Deserialize, Serialize};

/// Half the length and half the width.
pub const HALF: Vec2 = Vec2::new(30.0, 19.0);
pub const HALF_GOAL: f32 = 3.0;
/// The radius of the keeper's area.
pub const AREA: f32 = 9.0;
pub const TEAM_SIZE: usize = 5;
pub const MOST_PLAYERS: usize = 2 * TEAM_SIZE;

/// By shirt, for the team that attacks towards positive x.
const KICK_OFF: [Vec2; TEAM_SIZE] = [
    Vec2::new(-28.0, 0.0),
    Vec2::new(-17.0, 0.0),
    Vec2::new(-7.0, 10.0),
    Vec2::new(-7.0, -10.0),
    Vec2::new(-6.0, 0.0),
];

#[derive(
    Reflect, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default, Serialize, Deserialize,
)]
pub enum Team {
    /// Attacks towards positive x.
    #[default]
    Blue,
    Orange,
}

impl Team {
    pub const BOTH: [Self; 2] = [Self::Blue, Self::Orange];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// Multiplying by this turns the pitch so that the team attacks towards positive x, and back.
    pub fn forward(self) -> f32 {
        [1.0, -1.0][self as usize]
    }

    /// The middle of the goal that it defends.
    pub fn goal(self) -> Vec2 {
        Vec2::new(-HALF.x * self.forward(), 0.0)
    }
}

/// Names a player.
#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shirt {
    pub team: Team,
    /// From 1, who is the keeper.
    pub number: u8,
}

impl Shirt {
    pub fn kick_off_place(self) -> Vec2 {
        KICK_OFF[usize::from(self.number) - 1] * self.team.forward()
    }
}

impl fmt::Display for Shirt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?} {}", self.team, self.number)
    }
}

/// A contrived start. Each team's places are in the order of its shirts.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Situation {
    pub ball: Vec2,
    pub blue: Vec<Vec2>,
    pub orange: Vec<Vec2>,
}

#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
pub enum BadSituation {
    #[error("a team has from 1 to {TEAM_SIZE} players, not {0}")]
    TeamSize(usize),
    #[error("({}, {}) is off the pitch, which reaches {} m along and {} m across from (0, 0)", .0.x, .0.y, HALF.x, HALF.y)]
    OffThePitch(Vec2),
}

pub fn check_place(place: Vec2) -> Result<(), BadSituation> {
    match place.abs().cmple(HALF).all() {
        true => Ok(()),
        false => Err(BadSituation::OffThePitch(place)),
    }
}

/// The nearest point that is at least `margin` inside the lines.
pub fn inside(point: Vec2, margin: f32) -> Vec2 {
    point.clamp(margin - HALF, HALF - margin)
}

impl Situation {
    pub fn kick_off() -> Self {
        Self {
            ball: Vec2::ZERO,
            blue: KICK_OFF.to_vec(),
            orange: KICK_OFF.map(|place| -place).to_vec(),
        }
    }

    /// These places, to the nearest 10 cm.
    pub fn rounded(ball: Vec2, players: &[(Shirt, Vec2)]) -> Self {
        let tidy = |place| (inside(place, 0.0) * 10.0).round() / 10.0;
        let [blue, orange] = Team::BOTH.map(|team| {
            let own = players.iter().filter(|(shirt, _)| shirt.team == team);
            own.map(|&(_, place)| tidy(place)).collect()
        });
        let ball = tidy(ball);
        Self { ball, blue, orange }
    }

    pub fn check(&self) -> Result<(), BadSituation> {
        for size in [self.blue.len(), self.orange.len()] {
            if !(1..=TEAM_SIZE).contains(&size) {
                return Err(BadSituation::TeamSize(size));
            }
        }
        check_place(self.ball)?;
        self.players().try_for_each(|(_, place)| check_place(place))
    }

    pub fn players(&self) -> impl Iterator<Item = (Shirt, Vec2)> {
        let teams = Team::BOTH.into_iter().zip([&self.blue, &self.orange]);
        teams.flat_map(|(team, places)| {
            (1..)
                .zip(places)
                .map(move |(number, &place)| (Shirt { team, number }, place))
        })
    }
}
