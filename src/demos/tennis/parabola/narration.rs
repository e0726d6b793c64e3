//! The sentences that tell of a shot on a parabola.

use super::super::play::Stroke;
use crate::{
    algorithms::tennis::{
        TICK,
        court::Side,
        flight::{Flight, Raised, Shot},
        reach::{Interception, Receiver},
    },
    lab::prelude::*,
};

pub fn shot(hitter: Side, is_serve: bool, shot: Shot, flight: &Flight) -> String {
    let why = match flight.raised {
        Some(Raised::ToTheRacket) => format!(
            ", raised from {:.1} m, which is below the racket",
            shot.apex
        ),
        Some(Raised::OverTheNet) => format!(", raised from {:.1} m to clear the net", shot.apex),
        None => String::new(),
    };
    format!(
        "{hitter} {} at {:.0} m/s to land {:.1} m past the net, with an apex of {:.1} m{why}.",
        if is_serve { "serves" } else { "hits" },
        flight.launch_velocity().length(),
        shot.spot.y.abs(),
        flight.apex,
    )
}

fn chase(side: Side, receiver: &Receiver, flight: &Flight, point: Interception) -> String {
    let moves = match receiver.position.distance(point.ball.xz()) - receiver.reach {
        ..0.05 => "need not move".to_owned(),
        distance => format!("runs {distance:.1} m"),
    };
    if point.is_volley {
        return format!(
            "{side} {moves} to volley, because the ball is out of reach after the bounce."
        );
    }
    let after = f64::from(point.tick) * TICK - flight.first_landing();
    format!(
        "{side} {moves} to meet the ball {after:.2} s after the bounce, {:.1} m up.",
        point.ball.y
    )
}

fn out_of_reach(side: Side, best_chance: Option<(u32, f64)>) -> String {
    match best_chance {
        Some((_, slack)) => format!(
            "{side} cannot get there: at best the racket is {:.2} m short.",
            -slack
        ),
        None => format!(
            "{side} cannot get there: the ball is never at a height and a place to be played."
        ),
    }
}

/// What the receiver will do about a shot.
pub fn answer(stroke: &Stroke) -> String {
    let (side, receiver) = (stroke.hitter.other(), &stroke.receiver);
    match stroke.interception {
        Some(point) => chase(side, receiver, &stroke.flight, point),
        None => out_of_reach(side, receiver.best_chance(&stroke.flight)),
    }
}
