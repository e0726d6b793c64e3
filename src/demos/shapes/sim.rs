//! The figure, built once, and the pen that travels along it.

use std::sync::Arc;

use super::{Figure, Shapes, ShapesSetup, ShapesState};
use crate::{
    algorithms::shapes::{self, Segment},
    lab::{
        prelude::*,
        words::{figure, spaced},
    },
};

/// Levels, or turns, are told one by one up to this many.
const MOST_TOLD: usize = 100;
const LEVEL: EventKind = EventKind::plain("level");
const TURN: EventKind = EventKind::plain("turn");
const FINISHED: EventKind = EventKind::notable("finished");

pub(super) fn plugin(app: &mut App) {
    app.simulate::<Shapes>()
        .thing::<Pen>()
        .derived::<Drawing>()
        .on_start(start)
        .on_tick((draw.run_if(in_state(ShapesState::Drawing)), rest).chain())
        .metrics(measure)
        .narration(narrate);
}

#[derive(Resource, Clone)]
pub(super) struct Drawing {
    pub segments: Arc<Vec<Segment>>,
    pub bounds: Rect,
}

impl Drawing {
    /// How many segments are finished at this share of the time, and the drawn part of the next.
    pub fn reached(&self, share: f64) -> (usize, Option<Segment>) {
        let finished = self
            .segments
            .partition_point(|segment| f64::from(segment.done) <= share);
        let began = finished
            .checked_sub(1)
            .map_or(0.0, |last| self.segments[last].done);
        let part = self.segments.get(finished).map(|&next| {
            let along = (share as f32 - began) / (next.done - began);
            Segment {
                to: next.from.lerp(next.to, along.clamp(0.0, 1.0)),
                ..next
            }
        });
        (finished, part)
    }
}

#[derive(Component, Debug, Clone, Default, Serialize)]
pub struct Pen {
    /// The share of the drawing that is done, now and a tick ago.
    pub share: f64,
    pub previous: f64,
    pub position: Vec2,
    /// Finished segments, and the length of them all.
    pub segments: usize,
    pub length: f64,
    told: usize,
    cause: Option<EventId>,
}

fn start(mut commands: Commands, setup: Res<ShapesSetup>) -> Result<(), Refusal> {
    let segments = match setup.figure {
        Figure::Polygons => shapes::nested_polygons(setup.sides, setup.depth),
        Figure::Sierpinski => shapes::sierpinski(setup.levels),
        Figure::Spiral => shapes::spiral(
            &setup.turn_at.numbers(setup.count, setup.k),
            setup.count,
            setup.angle,
        ),
    };
    commands.spawn(Pen {
        position: segments[0].from,
        ..default()
    });
    commands.insert_resource(Drawing {
        bounds: shapes::bounds(&segments),
        segments: Arc::new(segments),
    });
    Ok(())
}

fn draw(
    mut pen: Single<&mut Pen>,
    drawing: Res<Drawing>,
    setup: Res<ShapesSetup>,
    mut journal: ResMut<Journal>,
    mut next: ResMut<NextState<ShapesState>>,
) {
    pen.previous = pen.share;
    pen.share = (pen.share + 1.0 / (60.0 * setup.seconds)).min(1.0);
    let (finished, part) = drawing.reached(pen.share);
    for index in pen.segments..finished {
        let Segment {
            from, to, level, ..
        } = drawing.segments[index];
        pen.length += f64::from(from.distance(to));
        if pen.told < MOST_TOLD
            && drawing
                .segments
                .get(index + 1)
                .is_some_and(|next| next.level != level)
        {
            let (kind, text) = match setup.figure {
                Figure::Spiral => (
                    TURN,
                    format!("The count reaches {level}, so the pen turns left."),
                ),
                _ => (
                    LEVEL,
                    format!("Level {level} is drawn, and its midpoints make the next."),
                ),
            };
            pen.cause = Some(journal.note_because(kind, text, pen.cause));
            pen.told += 1;
        }
    }
    pen.segments = finished;
    pen.position = part
        .unwrap_or(drawing.segments[drawing.segments.len() - 1])
        .to;
    if part.is_none() {
        journal.note_because(FINISHED, finish(&pen), pen.cause);
        next.set(ShapesState::Finished);
    }
}

fn rest(pen: Single<&Pen>, drawing: Res<Drawing>, mut clock: ResMut<Clock>) {
    if pen.segments == drawing.segments.len() {
        clock.rest();
    }
}

fn finish(pen: &Pen) -> String {
    format!(
        "The figure is finished: {}, {} long in all.",
        count(pen.segments as u64, "stroke", "strokes"),
        figure(pen.length)
    )
}

fn measure(mut out: ResMut<Readings>, pen: Single<&Pen>, drawing: Res<Drawing>) {
    let stroke = drawing.segments.get(pen.segments);
    let unfinished = stroke.map_or(0.0, |stroke| stroke.from.distance(pen.position));
    out.put(
        Metric::new("length", "Length drawn")
            .answer("The line is longer", "The line is shorter")
            .featured()
            .headline(),
        pen.length + f64::from(unfinished),
    );
    out.put(
        Metric::new("segments", "Strokes").outcome().headline(),
        pen.segments as f64,
    );
    out.put(
        Metric::new("distance", "Pen from the middle"),
        f64::from(pen.position.length()),
    );
}

fn narrate(pen: Single<&Pen>, drawing: Res<Drawing>, setup: Res<ShapesSetup>) -> String {
    let Some(&Segment { level, .. }) = drawing.segments.get(pen.segments) else {
        return finish(&pen);
    };
    match setup.figure {
        Figure::Polygons | Figure::Sierpinski if level == 0 => {
            "First, one regular polygon.".to_owned()
        }
        Figure::Polygons => {
            let shrink = libm::cos(std::f64::consts::PI / f64::from(setup.sides));
            format!(
                "Polygon {level} joins the midpoints of the last, so it is {} times the size.",
                figure(shrink)
            )
        }
        Figure::Sierpinski => {
            let triangles = count(3_u64.pow(level - 1), "triangle", "triangles");
            format!("Level {level} cuts the middle out of {triangles}, and each leaves three more.")
        }
        Figure::Spiral => format!(
            "Counting {}, with a step for each number, and a left turn of {}° at each {}.",
            grouped((pen.share * f64::from(setup.count)).round() as u64),
            figure(setup.angle),
            match setup.turn_at {
                shapes::Condition::Multiple => format!("multiple of {}", setup.k),
                shapes::Condition::Fibonacci => "Fibonacci number".to_owned(),
                other => spaced(&format!("{other:?}")).to_lowercase() + " number",
            },
        ),
    }
}

#[cfg(test)]
mod tests {
    use crate::demos::start;

    #[test]
    fn a_spiral_is_as_long_as_the_count_so_far() {
        let changes = [("count", "120"), ("seconds", "2")];
        let mut run = start("shapes/squares", None, &changes);
        for tick in [3, 30, 77, 120] {
            run.run_to(tick);
            let length = run.readings().get("length").unwrap();
            assert!((length - tick as f64).abs() < 0.01, "{length} at {tick}");
        }
    }
}
