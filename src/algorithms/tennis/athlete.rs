//! What a player in a real match can do, and how they like to play.

use bevy::reflect::Reflect;
use bevy_math::DVec2;
use serde::{Deserialize, Serialize};

use super::{TICKS_A_SECOND, court::is_at_net};

/// Kilometres an hour in a metre a second.
pub const KM_AN_HOUR: f64 = 3.6;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Athlete {
    pub style: Style,
    /// In metres a second.
    pub top_speed: f64,
    /// Seconds from the other player's stroke to the first step.
    pub reaction: f64,
    /// How hard they hit and how far their shots stray, as multiples of a tour player's.
    pub power: f64,
    pub scatter: f64,
    /// What putting the other player in trouble is worth to them. At 1 it is judged soberly.
    pub daring: f64,
    /// The first and the second, in kilometres an hour.
    pub serves: [f64; 2],
}

impl Athlete {
    /// From the other player's stroke to the first step. At the net a player reads the swing.
    pub fn reaction_ticks(&self, position: DVec2) -> u32 {
        let share = if is_at_net(position) { 0.5 } else { 1.0 };
        (self.reaction * share * TICKS_A_SECOND) as u32
    }
}

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Level {
    /// Hits gently, runs slowly and often misses.
    Beginner,
    /// Keeps a rally going, and punishes a short ball.
    Club,
    /// As in the men's professional game.
    Tour,
}

impl Level {
    pub fn athlete(self) -> Athlete {
        let (top_speed, reaction, power, scatter, daring, serves) = match self {
            Self::Beginner => (4.1, 0.38, 0.58, 2.8, 0.4, [88.0, 74.0]),
            Self::Club => (4.7, 0.3, 0.76, 1.5, 0.8, [130.0, 102.0]),
            Self::Tour => (5.2, 0.24, 1.0, 1.0, 1.0, [184.0, 148.0]),
        };
        Athlete {
            style: Style::AllCourt,
            top_speed,
            reaction,
            power,
            scatter,
            daring,
            serves,
        }
    }
}

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Style {
    /// Mixes the shots, and comes to the net behind a short ball.
    AllCourt,
    /// Stands close to the baseline, and hits flat and hard for the lines.
    Attacker,
    /// Stands far back, and hits high with heavy topspin until the other player misses.
    Defender,
    /// Follows the first serve to the net, and slices to get there on other points.
    ServeAndVolley,
    /// A strategy that you write, in the Code drawer. It has an all-court player's strokes.
    Script,
}

/// What a style comes to. Lengths are in metres.
pub struct Habits {
    /// Where they wait, behind the baseline.
    pub depth: f64,
    /// They go to the net after a shot from nearer to it than this.
    pub approach: f64,
    /// A multiple of the usual topspin, which costs speed.
    pub topspin: f64,
    /// Multiplies [`Athlete::daring`].
    pub daring: f64,
    /// Added to the worth of a flat shot and of a slice, as chances of winning the point.
    pub likes_flat: f64,
    pub likes_slice: f64,
}

impl Style {
    pub fn habits(self) -> Habits {
        let (depth, approach, topspin, daring, likes_flat, likes_slice) = match self {
            Self::AllCourt | Self::Script => (1.3, 10.4, 1.0, 1.0, 0.0, 0.0),
            Self::Attacker => (0.6, 8.0, 0.85, 1.2, 0.06, -0.03),
            Self::Defender => (2.8, 5.5, 1.5, 0.7, -0.06, -0.02),
            Self::ServeAndVolley => (0.8, 11.2, 0.9, 1.0, 0.0, 0.03),
        };
        Habits {
            depth,
            approach,
            topspin,
            daring,
            likes_flat,
            likes_slice,
        }
    }
}
