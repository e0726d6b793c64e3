//! The shots of a real match: the launch that each asks for, and how far the racket strays from it.

use std::f64::consts::{SQRT_2, TAU};

use bevy::reflect::Reflect;
use bevy_math::{DVec2, DVec3, Vec2Swizzles, Vec3Swizzles};
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::{
    GRAVITY, air,
    athlete::{Athlete, KM_AN_HOUR},
    chase::OVERHEAD,
    court::{Area, on_ground},
    solver::{Aim, Solution, spin_towards},
    trajectory::Launch,
};

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
pub enum Shot {
    /// It clears the net well, and dips into the court.
    #[default]
    Topspin,
    /// The fastest, with the least room for error.
    Flat,
    /// It floats, and stays low after the bounce.
    Slice,
    /// As soft as will clear the net.
    Drop,
    /// Over a player at the net.
    Lob,
}

/// A player about to hit the ball.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Hitter {
    pub athlete: Athlete,
    pub ball: DVec3,
    /// The total of [`Strain`](super::chase::Strain).
    pub strain: f64,
    pub is_volley: bool,
}

/// What a stroke gives the ball.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Swing {
    /// In metres a second.
    pub speed: f64,
    /// Topspin, in radians a second.
    top: f64,
    /// The least that it is to clear the net by, in metres.
    pub clearance: f64,
}

/// A shot as it is meant, and the standard deviations of what the racket does instead.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Attempt {
    pub spot: DVec2,
    pub solution: Solution,
    /// Up or down, and left or right, in radians.
    elevation: f64,
    bearing: f64,
    /// As a share of the speed.
    pace: f64,
}

impl Hitter {
    /// `tolerance` is the solver's, in metres.
    pub fn attempt(&self, shot: Shot, spot: DVec2, tolerance: f64) -> Attempt {
        self.attempt_with(self.swing(shot), spot, tolerance)
    }

    /// The hardest that this player can hit such a shot, as they now stand.
    pub fn swing(&self, shot: Shot) -> Swing {
        let heavy = self.athlete.style.habits().topspin;
        let (speed, top, clearance) = match shot {
            Shot::Drop => (16.0, -160.0, 0.4),
            Shot::Lob => (16.0, 120.0, 4.2),
            _ if self.ball.y >= OVERHEAD => (38.0, 40.0, 0.3),
            _ if self.is_volley => (26.0, -60.0, 0.3),
            Shot::Topspin => (37.0 - 4.0 * heavy, 250.0 * heavy, 0.5 * heavy),
            Shot::Flat => (40.0, 200.0, 0.3),
            Shot::Slice => (25.0, -190.0, 0.35),
        };
        let power = self.athlete.power / (1.0 + 0.22 * self.strain);
        Swing {
            speed: speed * power,
            top: top * power,
            clearance,
        }
    }

    pub fn attempt_with(&self, swing: Swing, spot: DVec2, tolerance: f64) -> Attempt {
        let aim = Aim {
            clearance: Some(swing.clearance),
            ..self.aim(spot, swing.speed, swing.top, 0.0)
        };
        let solution = aim.solve(tolerance);
        let effort = solution.launch.body.velocity.length() / (31.0 * self.athlete.power);
        let awkwardness = 1.0 + self.strain * (0.55 + 0.4 * self.strain);
        let stray = self.athlete.scatter * (0.7 + 0.3 * effort * effort) * awkwardness;
        Attempt {
            spot,
            solution,
            elevation: 0.025 * stray,
            bearing: 0.029 * stray,
            pace: 0.028 * stray,
        }
    }

    /// At a speed in kilometres an hour. What a slower serve saves of the racket's speed goes into
    /// spin, which brings the ball down.
    pub fn serve(&self, speed: f64, spot: DVec2, tolerance: f64) -> Attempt {
        let effort = speed / (184.0 * self.athlete.power);
        let top = (760.0 - 640.0 * effort).clamp(30.0, 320.0) * self.athlete.power;
        let aim = self.aim(spot, speed / KM_AN_HOUR, top, 130.0 * self.athlete.power);
        let cube = effort * effort * effort;
        let stray = self.athlete.scatter * (0.87 + 0.13 * cube * cube);
        Attempt {
            spot,
            solution: aim.solve(tolerance),
            elevation: 0.0152 * stray,
            bearing: 0.019 * stray,
            pace: 0.03,
        }
    }

    fn aim(&self, spot: DVec2, speed: f64, top: f64, side: f64) -> Aim {
        Aim {
            from: self.ball,
            spot,
            spin: spin_towards(self.ball, spot, top, side),
            seconds: air::time_to_cover(self.ball.distance(on_ground(spot)), speed),
            clearance: None,
        }
    }
}

impl Attempt {
    /// The launch that the racket gives. This is the only chance in a point, but for choosing.
    pub fn execute(&self, random: &mut (impl Rng + ?Sized)) -> Launch {
        let mut launch = self.solution.launch;
        let (way, speed) = launch.body.velocity.normalize_and_length();
        let right = way.cross(DVec3::Y).normalize_or(DVec3::X);
        // Box and Muller's method. `rand_distr`'s tails use the platform's own logarithm.
        let mut normal = |deviation: f64| {
            let radius = (-2.0 * libm::log(1.0 - random.random::<f64>())).sqrt();
            deviation * radius * libm::cos(TAU * random.random::<f64>())
        };
        let strayed =
            way + right.cross(way) * normal(self.elevation) + right * normal(self.bearing);
        launch.body.velocity = strayed.normalize() * speed * libm::exp(normal(self.pace));
        launch
    }

    /// The standard deviations of where it lands: across its path and along it, in metres.
    pub fn spread(&self) -> DVec2 {
        let Solution {
            launch,
            seconds,
            arrival,
            ..
        } = self.solution;
        let distance = launch.body.position.xz().distance(self.spot);
        // A ball that passes higher over the spot goes on further, by the slope of its fall.
        let higher = libm::hypot(
            distance * self.elevation,
            GRAVITY * seconds * seconds * self.pace,
        );
        let slope = (-arrival.y / arrival.xz().length()).max(0.05);
        DVec2::new(distance * self.bearing, higher / slope)
    }

    /// The player's own estimate that it clears the net and lands in `area`.
    pub fn chance_in(&self, area: Area) -> f64 {
        let within = |room: f64, deviation: f64| libm::erfc(-room / (deviation * SQRT_2)) / 2.0;
        let Solution {
            launch, clearance, ..
        } = self.solution;
        let (from, spread) = (launch.body.position, self.spread());
        let way = (self.spot - from.xz()).normalize_or(DVec2::Y).abs();
        let [across, along] = [way.yx(), way].map(|shares| (spread * shares).length());
        let (aside, beyond) = area.room(self.spot);
        let over = within(clearance, from.z.abs() / way.y * self.elevation);
        // Too low and too long are the two ends of one error.
        (over + within(beyond, along) - 1.0).max(0.0) * within(aside, across)
    }
}
