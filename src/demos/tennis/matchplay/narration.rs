//! The sentences that tell a real match.

use bevy::math::DVec2;

use super::{
    point::{Blow, Call, Point, Strike},
    statistics::{is_forced, is_passing_shot},
};
use crate::{
    algorithms::tennis::{athlete::KM_AN_HOUR, chase::Strain, court::HALF_WIDTH, shots::Shot},
    lab::prelude::*,
};

/// "topspin forehand", "first serve".
fn shot_name(strike: &Strike) -> String {
    let aside = strike.launch().position.xz() - strike.stand;
    let wing = match aside.dot(strike.hitter.spot(1.0, 0.0)) >= 0.0 {
        true => "forehand",
        false => "backhand",
    };
    match strike.blow {
        Blow::FirstServe => "first serve".to_owned(),
        Blow::SecondServe => "second serve".to_owned(),
        Blow::Smash => "smash".to_owned(),
        Blow::Volley => format!("{wing} volley"),
        Blow::Groundstroke(Shot::Topspin) => format!("topspin {wing}"),
        Blow::Groundstroke(Shot::Flat) => format!("flat {wing}"),
        Blow::Groundstroke(Shot::Slice) => format!("sliced {wing}"),
        Blow::Groundstroke(Shot::Drop) => "drop shot".to_owned(),
        Blow::Groundstroke(Shot::Lob) => "lob".to_owned(),
    }
}

fn direction(strike: &Strike) -> &'static str {
    let (DVec2 { x, .. }, from) = (strike.attempt.spot, strike.launch().position.x);
    match (strike.blow.is_serve(), x.abs() / HALF_WIDTH) {
        (true, ..0.35) => "down the middle",
        (true, ..0.65) => "at the body",
        (true, _) => "out wide",
        (false, ..0.3) => "through the middle",
        (false, _) if from.abs() < 1.0 => "to the side",
        (false, _) if x * from > 0.0 => "down the line",
        (false, _) => "cross-court",
    }
}

/// The worst of what made it awkward, if anything did.
fn trouble(strain: Strain, height: f64) -> String {
    let troubles = [
        (strain.running, "on the run"),
        (strain.stretched, "at full stretch"),
        (
            strain.height,
            if height < 1.0 {
                "off the shoelaces"
            } else {
                "reaching up"
            },
        ),
        (strain.rushed, "rushed"),
    ];
    let worst = troubles.into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
    (worst.filter(|worst| worst.0 > 0.45))
        .map_or_else(String::new, |worst| format!(", {},", worst.1))
}

pub fn shot(strike: &Strike) -> String {
    let launch = strike.launch();
    format!(
        "{}{} hits a {} {} at {:.0} km/h. Chance of landing in: {:.0}%.",
        strike.hitter,
        trouble(strike.strain, launch.position.y),
        shot_name(strike),
        direction(strike),
        launch.velocity.length() * KM_AN_HOUR,
        strike.attempt.chance_in(strike.area) * 100.0,
    )
}

pub fn call(strike: &Strike, call: Call) -> String {
    let length = |metres: f64| match metres {
        ..0.995 => format!("{:.0} cm", (metres * 100.0).max(1.0)),
        _ => format!("{metres:.1} m"),
    };
    let fate = match call {
        Call::Winner if is_passing_shot(strike) => {
            format!("beats {} at the net", strike.hitter.other())
        }
        Call::Winner => "cannot be reached".to_owned(),
        Call::Net => "goes into the net".to_owned(),
        Call::Short => "falls short of the net".to_owned(),
        Call::Long(by) => format!("is {} long", length(by)),
        Call::Wide(by) => format!("is {} wide", length(by)),
        Call::Lost => "flies out".to_owned(),
        Call::Let => "clips the net and lands in".to_owned(),
    };
    let verdict = verdict(strike, call);
    format!(
        "{verdict}: {}'s {} {fate}.",
        strike.hitter,
        shot_name(strike)
    )
}

fn verdict(strike: &Strike, call: Call) -> &'static str {
    match (strike.blow, call) {
        (_, Call::Let) => "Let",
        (Blow::FirstServe | Blow::SecondServe, Call::Winner) => "Ace",
        (Blow::FirstServe, _) => "Fault",
        (Blow::SecondServe, _) => "Double fault",
        (_, Call::Winner) if is_passing_shot(strike) => "Passing shot",
        (_, Call::Winner) => "Winner",
        _ if is_forced(strike) => "Forced error",
        _ => "Unforced error",
    }
}

/// What is called out, while the ball is dead.
pub fn headline(point: &Point) -> Option<&'static str> {
    let (strike, call) = point.strike.as_ref().zip(point.call)?;
    Some(match call {
        Call::Winner | Call::Let => verdict(strike, call),
        _ if strike.blow.is_serve() => verdict(strike, call),
        Call::Net | Call::Short => "Net",
        _ => "Out",
    })
}
