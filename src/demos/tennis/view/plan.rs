//! Draws a shot on a parabola: its path, and where the receiver can reach it.

use itertools::Itertools;

use super::{
    super::{
        Tennis, TennisSetup,
        play::{Play, Stroke},
    },
    places::colour_of,
    scenery::OnGround,
};
use crate::{
    algorithms::tennis::{TICK, court::on_ground, reach},
    shell::prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    let is_vacuum = |setup: Res<TennisSetup>| !setup.is_real();
    (app.show::<Tennis>()).on_draw((explain, draw_plan).run_if(is_vacuum).after(OnGround));
}

fn explain(mut stage: ResMut<Stage>) {
    stage.legend(Swatch::Line(theme::GREEN), "can be reached");
    stage.legend(Swatch::Dashed(theme::RED), "out of reach");
    stage.legend(Swatch::Disc(theme::GREEN), "met here");
    stage.legend(Swatch::Disc(Color32::WHITE), "physics ball");
    stage.legend(Swatch::Ring(theme::YELLOW), "scripted ball");
}

/// The path through the bounce to the second landing, and the receiver's run.
fn draw_plan(mut stage: ResMut<Stage>, play: Res<Play>) {
    let Some(Stroke {
        flight,
        receiver,
        hitter,
        goal,
        interception,
        ..
    }) = &play.stroke
    else {
        return;
    };
    let marks = &mut stage.world;
    marks.ground_ring(on_ground(flight.spot).as_vec3(), 0.3, 1.5, theme::TEXT);
    let run = [receiver.position, *goal].map(|spot| on_ground(spot).as_vec3());
    marks.dashed(run, 0.15, 1.5, colour_of(hitter.other()));

    let ticks = reach::ticks(flight).chunk_by(|&tick| receiver.can_reach(flight, tick));
    let (last, mut from) = (*reach::ticks(flight).end(), 0.0);
    for (can_reach, mut ticks) in &ticks {
        let until = match ticks.by_ref().last() {
            Some(tick) if tick < last => (f64::from(tick) + 0.5) * TICK,
            _ => flight.second_landing(),
        };
        // The corner of the bounce falls between ticks.
        let steps = (0..)
            .map(|step| from + f64::from(step) * 2.0 * TICK)
            .take_while(|&time| time < until);
        let bounce = Some(flight.first_landing()).filter(|time| (from..until).contains(time));
        let points = steps
            .merge(bounce)
            .chain([until])
            .map(|time| flight.position(time).as_vec3());
        if can_reach {
            marks.path(points, 4.0, theme::GREEN);
        } else {
            marks.dashed(points, 0.22, 2.5, theme::RED);
        }
        from = until;
    }
    if let Some(point) = interception {
        marks.dot(point.ball.as_vec3(), 6.0, theme::GREEN);
    }
}
