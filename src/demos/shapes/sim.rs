//! The figure, built once, and the pen that travels along it.

use std::sync::Arc;

use super::{Figure, Shapes, ShapesSetup, ShapesState, script};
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
        .component::<Pen>()
        .component::<Position<Vec2>>()
        .component::<Progress>()
        .component::<Strokes>()
        .derived::<Drawing>()
        .on_start(start)
        .on_tick((advance, move_pen, count_strokes, finish).chain())
        .on(OnEnter(ShapesState::Finished), note_finish)
        .metrics(measure)
        .narration(narrate);
}

#[derive(Resource, Clone)]
pub(super) struct Drawing {
    pub segments: Arc<Vec<Segment>>,
    pub bounds: Rect,
    /// Why a script's figure ends early.
    shortfall: Option<Arc<str>>,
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

#[derive(Component, Reflect, Debug, Clone, Default, Serialize)]
#[require(Id, Name::new("Pen"), Progress, Strokes)]
struct Pen {
    /// How many levels or turns have been told of, and the event of the last.
    #[reflect(ignore)]
    told: usize,
    #[reflect(ignore)]
    cause: Option<EventId>,
}

/// The share of the drawing that is done, now and a tick ago.
#[derive(Component, Reflect, Debug, Clone, Default, Serialize)]
pub(super) struct Progress {
    #[reflect(@Limits(0.0, 1.0))]
    pub share: f64,
    pub previous: f64,
}

/// The finished segments, and the length of them all.
#[derive(Component, Reflect, Debug, Clone, Default, Serialize)]
struct Strokes {
    count: usize,
    length: f64,
}

fn start(
    mut commands: Commands,
    setup: Res<ShapesSetup>,
    mut scripts: ResMut<Scripts>,
) -> Result<(), Refusal> {
    let mut shortfall = None;
    let segments = match setup.figure {
        Figure::Spiral if setup.is_scripted() => {
            let segments;
            (segments, shortfall) = script::spiral(&setup, &mut scripts);
            segments
        }
        Figure::Polygons => shapes::nested_polygons(setup.sides, setup.depth),
        Figure::Sierpinski => shapes::sierpinski(setup.levels),
        Figure::Spiral => shapes::spiral(
            &setup.turn_at.numbers(setup.count, setup.k),
            setup.count,
            setup.angle,
        ),
    };
    commands.spawn((Pen::default(), Position(segments[0].from)));
    commands.insert_resource(Drawing {
        bounds: shapes::bounds(&segments),
        segments: Arc::new(segments),
        shortfall: shortfall.map(Arc::from),
    });
    Ok(())
}

/// Adds a tick's share of the drawing time.
fn advance(mut progress: Single<&mut Progress>, setup: Res<ShapesSetup>) {
    progress.previous = progress.share;
    progress.share = (progress.share + 1.0 / (60.0 * setup.seconds)).min(1.0);
}

/// Puts the pen at the point of the figure that is due by now.
fn move_pen(pen: Single<(&Progress, &mut Position<Vec2>)>, drawing: Res<Drawing>) {
    let (progress, mut position) = pen.into_inner();
    let (_, part) = drawing.reached(progress.share);
    position.0 = part
        .unwrap_or(drawing.segments[drawing.segments.len() - 1])
        .to;
}

/// Adds up the strokes that the pen has passed, and tells of each new level or turn.
fn count_strokes(
    pen: Single<(&mut Pen, &Progress, &mut Strokes)>,
    drawing: Res<Drawing>,
    setup: Res<ShapesSetup>,
    mut journal: ResMut<Journal>,
) {
    let (mut pen, progress, mut strokes) = pen.into_inner();
    let (finished, _) = drawing.reached(progress.share);
    let length = |stroke: &Segment| f64::from(stroke.from.distance(stroke.to));
    if finished < strokes.count {
        // Somebody has dragged the pen back.
        strokes.length = drawing.segments[..finished]
            .iter()
            .fold(0.0, |sum, it| sum + length(it));
    }
    for index in strokes.count..finished {
        let level = drawing.segments[index].level;
        strokes.length += length(&drawing.segments[index]);
        if pen.told < MOST_TOLD
            && drawing
                .segments
                .get(index + 1)
                .is_some_and(|next| next.level != level)
        {
            let (kind, text) = match setup.figure {
                Figure::Spiral if setup.is_scripted() => (
                    TURN,
                    format!("The count reaches {level}, and the pen turns."),
                ),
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
    strokes.count = finished;
}

/// Stops the clock once every stroke is drawn.
fn finish(
    strokes: Single<&Strokes>,
    drawing: Res<Drawing>,
    mut clock: ResMut<Clock>,
    mut next: ResMut<NextState<ShapesState>>,
) {
    if strokes.count == drawing.segments.len() {
        next.set(ShapesState::Finished);
        clock.rest();
    } else {
        next.set(ShapesState::Drawing);
    }
}

fn note_finish(pen: Single<(&Pen, &Strokes)>, mut journal: ResMut<Journal>) {
    let (pen, strokes) = *pen;
    journal.note_because(FINISHED, last_word(strokes), pen.cause);
}

fn last_word(strokes: &Strokes) -> String {
    format!(
        "The figure is finished: {}, {} long in all.",
        count(strokes.count as u64, "stroke", "strokes"),
        figure(strokes.length)
    )
}

fn measure(
    mut out: ResMut<Readings>,
    pen: Single<(&Position<Vec2>, &Strokes)>,
    drawing: Res<Drawing>,
) {
    let (position, strokes) = *pen;
    let stroke = drawing.segments.get(strokes.count);
    let unfinished = stroke.map_or(0.0, |stroke| stroke.from.distance(position.0));
    out.put(
        Metric::new("length", "Length drawn")
            .answer("The line is longer", "The line is shorter")
            .featured()
            .headline(),
        strokes.length + f64::from(unfinished),
    );
    out.put(
        Metric::new("segments", "Strokes").outcome().headline(),
        strokes.count as f64,
    );
    out.put(
        Metric::new("distance", "Pen from the middle"),
        f64::from(position.length()),
    );
}

fn narrate(
    pen: Single<(&Progress, &Strokes)>,
    drawing: Res<Drawing>,
    setup: Res<ShapesSetup>,
) -> String {
    if let Some(shortfall) = &drawing.shortfall {
        return shortfall.to_string();
    }
    let (progress, strokes) = *pen;
    let counted = grouped((progress.share * f64::from(setup.count)).round() as u64);
    let Some(&Segment { level, .. }) = drawing.segments.get(strokes.count) else {
        return last_word(strokes);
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
        Figure::Spiral if setup.is_scripted() => format!(
            "Counting {counted}, with a step for each number, and the turns that {} asks for.",
            setup.turn_at_script.name
        ),
        Figure::Spiral => format!(
            "Counting {counted}, with a step for each number, and a left turn of {}° at each {}.",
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
