//! What a player can know, and so what a tree can ask.

use std::{fmt, ops::Index};

use bevy_math::Vec2;
use serde::{Deserialize, Serialize};

use super::pitch::{MOST_PLAYERS, Shirt, Team};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Fact {
    Keeper,
    HasBall,
    PassToMe,
    OurBall,
    TheirBall,
    Shirt,
    /// How many outfield team-mates are nearer the ball.
    NearerMates,
    /// How many outfield team-mates are nearer our own goal.
    DeeperMates,
    BallDistance,
    /// From the ball to our own goal.
    BallDepth,
    OpponentDistance,
    /// In per cent. It stays at 100 in a match with no tiredness.
    Energy,
}

/// The thresholds that a measured fact can be tested against.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Scale {
    pub most: f32,
    pub usual: f32,
    /// Empty for a count.
    pub unit: &'static str,
}

impl Fact {
    pub const ALL: [Self; 12] = [
        Self::Keeper,
        Self::HasBall,
        Self::PassToMe,
        Self::OurBall,
        Self::TheirBall,
        Self::Shirt,
        Self::NearerMates,
        Self::DeeperMates,
        Self::BallDistance,
        Self::BallDepth,
        Self::OpponentDistance,
        Self::Energy,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Keeper => "I am the keeper",
            Self::HasBall => "I have the ball",
            Self::PassToMe => "Pass is for me",
            Self::OurBall => "Our ball",
            Self::TheirBall => "Their ball",
            Self::Shirt => "My shirt",
            Self::NearerMates => "Mates nearer",
            Self::DeeperMates => "Mates deeper",
            Self::BallDistance => "Ball to me",
            Self::BallDepth => "Ball to home",
            Self::OpponentDistance => "Opponent",
            Self::Energy => "My energy",
        }
    }

    /// `None` for a fact that is simply true or false.
    pub fn scale(self) -> Option<Scale> {
        let (most, usual, unit) = match self {
            Self::Shirt => (6.0, 3.0, ""),
            Self::NearerMates | Self::DeeperMates => (5.0, 1.0, ""),
            Self::BallDistance | Self::OpponentDistance => (70.0, 8.0, "m"),
            Self::BallDepth => (70.0, 30.0, "m"),
            Self::Energy => (100.0, 50.0, "%"),
            _ => return None,
        };
        Some(Scale { most, usual, unit })
    }

    /// A value of this fact, as text.
    pub fn tell(self, value: f32) -> String {
        match self.scale().map(|scale| scale.unit) {
            None => (value > 0.0).to_string(),
            Some("") => value.to_string(),
            Some("%") => format!("{}%", value.floor()),
            Some(unit) => format!("{} {unit}", (value * 10.0).round() / 10.0),
        }
    }
}

/// Whether a fact is true or, if it is measured, whether it is under a threshold.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Condition {
    Is(Fact),
    Under(Fact, f32),
}

impl Condition {
    /// The usual way to ask about a fact.
    pub fn about(fact: Fact) -> Self {
        fact.scale()
            .map_or(Self::Is(fact), |scale| Self::Under(fact, scale.usual))
    }

    pub fn fact(self) -> Fact {
        let (Self::Is(fact) | Self::Under(fact, _)) = self;
        fact
    }

    pub fn holds(self, value: f32) -> bool {
        match self {
            Self::Is(_) => value > 0.0,
            Self::Under(_, threshold) => value < threshold,
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Is(fact) => f.write_str(fact.name()),
            Self::Under(fact, threshold) => write!(f, "{} < {}", fact.name(), fact.tell(threshold)),
        }
    }
}

/// The value of every fact, for one player at one moment.
#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize, Deserialize)]
pub struct Facts([f32; Fact::ALL.len()]);

impl Index<Fact> for Facts {
    type Output = f32;

    fn index(&self, fact: Fact) -> &f32 {
        &self.0[fact as usize]
    }
}

/// All that facts are drawn from.
#[derive(Debug, Clone, Default)]
pub struct Sight {
    pub ball: BallSight,
    pub players: Vec<(Shirt, Vec2)>,
    /// In the order of `players`.
    pub energies: [f32; MOST_PLAYERS],
}

#[derive(Debug, Clone, Copy, Default)]
pub struct BallSight {
    pub place: Vec2,
    pub holder: Option<usize>,
    pub receiver: Option<usize>,
    pub owner: Option<Team>,
}

impl Sight {
    pub fn facts(&self, player: usize) -> Facts {
        Facts(Fact::ALL.map(|fact| self.measure(fact, player)))
    }

    #[inline]
    pub fn measure(&self, fact: Fact, player: usize) -> f32 {
        let (Shirt { team, number }, place) = self.players[player];
        let mates_nearer = |point: Vec2| {
            let is_nearer = |(mate, other): &&(Shirt, Vec2)| {
                mate.team == team
                    && mate.number > 1
                    && other.distance_squared(point) < place.distance_squared(point)
            };
            self.players.iter().filter(is_nearer).count() as f32
        };
        match fact {
            Fact::Keeper => (number == 1).into(),
            Fact::HasBall => (self.ball.holder == Some(player)).into(),
            Fact::PassToMe => (self.ball.receiver == Some(player)).into(),
            Fact::OurBall => (self.ball.owner == Some(team)).into(),
            Fact::TheirBall => (self.ball.owner == Some(team.other())).into(),
            Fact::Shirt => number.into(),
            Fact::NearerMates => mates_nearer(self.ball.place),
            Fact::DeeperMates => mates_nearer(team.goal()),
            Fact::BallDistance => place.distance(self.ball.place),
            Fact::BallDepth => team.goal().distance(self.ball.place),
            Fact::OpponentDistance => (self.players.iter())
                .filter(|(other, _)| other.team != team)
                .map(|(_, other)| other.distance(place))
                .fold(f32::MAX, f32::min),
            Fact::Energy => 100.0 * self.energies[player],
        }
    }
}
