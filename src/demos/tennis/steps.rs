//! The latest tick of a shot as lines of pseudocode: its planning, and then its flight.

use bevy::math::{DVec2, DVec3};

use super::{
    TennisState,
    ball::{Acceleration, Ball},
    matchplay::Point,
    play::Play,
};
use crate::{
    algorithms::tennis::{TICK, flight::Raised},
    lab::prelude::*,
};

macro_rules! shot {
    ($title:literal, [$($plan:literal),+], $forces:literal) => {
        Pseudocode {
            title: $title,
            lines: &[
                $($plan,)+
                "each tick:",
                concat!("  acceleration = ", $forces),
                "  if the ball meets the ground:",
                "    bounce, and lose some speed",
                "  position += velocity × tick",
                "  velocity += acceleration × tick",
            ],
        }
    };
}

static PARABOLA: Pseudocode = shot!(
    "A shot on a parabola",
    [
        "choose a spot, and an apex",
        "bend = (√(apex − height) + √apex)²",
        "if that path would touch the net:",
        "  bend it more, until it clears",
        "seconds = √(2 × bend ÷ g)",
        "launch = what gets there in seconds"
    ],
    "gravity"
);

static IN_AIR: Pseudocode = shot!(
    "A shot through the air",
    [
        "choose a shot, and a spot",
        "launch = a first guess",
        "until a trial flight lands on spot:",
        "  correct launch by the miss",
        "add the player's error to launch"
    ],
    "gravity + drag + lift"
);

fn place(spot: DVec2) -> String {
    format!("({:.1}, {:.1}) m", spot.x, spot.y)
}

fn vector(vector: DVec3, unit: &str) -> String {
    format!("({:.1}, {:.1}, {:.1}) {unit}", vector.x, vector.y, vector.z)
}

type Moving<'a> = (&'a Position<DVec3>, &'a Velocity<DVec3>, &'a Acceleration);

pub(super) fn work_through(
    ball: Query<Moving, With<Ball>>,
    play: Res<Play>,
    point: Option<Res<Point>>,
    state: Res<State<TennisState>>,
) -> Option<Working> {
    let mut working = if point.is_some() { &IN_AIR } else { &PARABOLA }.working();
    let strike = point.as_ref().and_then(|point| point.strike.as_ref());
    let (age, landing) = match (strike, &play.stroke) {
        _ if !matches!(state.get(), TennisState::Rally | TennisState::Staging) => {
            return Some(working);
        }
        (Some(strike), _) => {
            let meant = strike.attempt.solution.launch.body.velocity;
            working
                .set("spot", place(strike.attempt.spot))
                .at("choose")
                .at("launch =")
                .at("until");
            working
                .set("launch", vector(meant, "m/s"))
                .at("correct")
                .at("until");
            working
                .set("launch", vector(strike.launch().velocity, "m/s"))
                .at("add");
            (strike.age, strike.path.landing.map(|landing| landing.tick))
        }
        (None, Some(stroke)) => {
            let flight = stroke.flight;
            working
                .set("spot", place(flight.spot))
                .set("apex", format!("{:.2} m", flight.apex))
                .at("choose");
            working
                .set("bend", format!("{:.2} m", flight.bend()))
                .at("bend =")
                .at("if that");
            if flight.raised == Some(Raised::OverTheNet) {
                working.at("bend it");
            }
            working
                .set("seconds", format!("{:.2}", flight.first_landing()))
                .at("seconds =");
            working
                .set("launch", vector(flight.launch_velocity(), "m/s"))
                .at("launch =");
            (
                stroke.age,
                Some((flight.first_landing() / TICK).ceil() as u32),
            )
        }
        (None, None) => return Some(working),
    };
    if age > 0 {
        // The plan was made in an earlier tick.
        working = working.code.working();
        let (position, velocity, acceleration) = ball.single().ok()?;
        working
            .at("each")
            .set("acceleration", vector(acceleration.0, "m/s²"))
            .at("acceleration =")
            .at("if the ball");
        if landing == Some(age) {
            working.at("bounce");
        }
        working
            .set("position", vector(position.0, "m"))
            .at("position +=");
        working
            .set("velocity", vector(velocity.0, "m/s"))
            .at("velocity +=");
    }
    Some(working)
}
