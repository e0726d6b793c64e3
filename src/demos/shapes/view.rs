//! Draws the figure as far as the pen has got, sending each finished part to the renderer once.

use std::sync::Arc;

use super::{
    Shapes, ShapesSetup,
    sim::{Drawing, Progress},
};
use crate::{
    algorithms::shapes::{Segment, bounds},
    shell::prelude::*,
};

/// Segments in a batch.
const CHUNK: usize = 4096;
const TO_COME: Color32 = theme::rgb(0x252c39);
/// From the first stroke to the last.
const SHADES: [Color32; 3] = [theme::ACCENT, theme::GREEN, theme::YELLOW];

pub(super) fn plugin(app: &mut App) {
    app.show::<Shapes>()
        .follows_theme()
        .resource::<Chunks>()
        .resource::<Framed>()
        .resource::<Preview>()
        .on_start((forget, reframe, preview))
        .on_draw(draw);
}

/// Each with its bounds, so that those out of sight are left out.
#[derive(Resource, Default)]
struct Chunks(Vec<(Rect, Arc<Batch>)>);

fn forget(mut chunks: ResMut<Chunks>) {
    chunks.0.clear();
}

/// The whole of a script's figure, dimmed, so that an edit is seen before the pen has moved.
#[derive(Resource, Default)]
struct Preview(Option<Arc<Batch>>);

fn preview(mut preview: ResMut<Preview>, drawing: Res<Drawing>, setup: Res<ShapesSetup>) {
    preview.0 = setup.is_scripted().then(|| {
        let mut batch = Batch::default();
        for segment in drawing.segments.iter() {
            let colour = theme::BACKGROUND.lerp_to_gamma(shade(segment.done), 0.45);
            batch.line(segment.from, segment.to, 1.0, colour);
        }
        Arc::new(batch)
    });
}

/// The bounds of the figure that the person panned and zoomed over.
#[derive(Resource, Default)]
struct Framed(Rect);

/// A figure of another shape may have nothing where they were looking.
fn reframe(mut framed: ResMut<Framed>, mut stage: ResMut<Stage>, drawing: Res<Drawing>) {
    if std::mem::replace(&mut framed.0, drawing.bounds) != drawing.bounds {
        stage.steering = default();
    }
}

pub(super) fn shade(done: f32) -> Color32 {
    let half = usize::from(done > 0.5);
    SHADES[half].lerp_to_gamma(SHADES[half + 1], done * 2.0 - half as f32)
}

/// In points: the more strokes, the finer.
pub(super) fn width(drawing: &Drawing) -> f32 {
    if drawing.segments.len() < 600 {
        2.0
    } else {
        1.1
    }
}

fn draw(
    mut stage: ResMut<Stage>,
    mut chunks: ResMut<Chunks>,
    (drawing, preview): (Res<Drawing>, Res<Preview>),
    pen: Single<&Progress>,
    playhead: Res<Playhead>,
) {
    stage.fit_zoomable(
        drawing
            .bounds
            .inflate(drawing.bounds.size().max_element() * 0.01),
    );
    let seen = Rect::from_corners(stage.flat_point(Vec2::ZERO), stage.flat_point(stage.size()));
    let (finished, part) =
        drawing.reached(pen.previous + (pen.share - pen.previous) * f64::from(playhead.blend));
    let add = |batch: &mut Batch, segments: &[Segment]| {
        segments.iter().for_each(|segment| {
            batch.line(
                segment.from,
                segment.to,
                width(&drawing),
                shade(segment.done),
            )
        });
    };

    if let Some(batch) = preview.0.as_ref().filter(|_| part.is_some()) {
        stage.show(batch);
    }
    let (whole, rest) = drawing.segments[..finished].as_chunks::<CHUNK>();
    for segments in whole.iter().skip(chunks.0.len()) {
        let mut batch = Batch::default();
        add(&mut batch, segments);
        chunks
            .0
            .push((bounds(segments).inflate(1e-3), Arc::new(batch)));
    }
    for (_, batch) in chunks.0[..whole.len()]
        .iter()
        .filter(|(bounds, _)| !bounds.intersect(seen).is_empty())
    {
        stage.show(batch);
    }
    // What a change to a setting does is then seen at once.
    let to_come = if preview.0.is_some() { 0 } else { CHUNK };
    for segment in drawing.segments[finished..].iter().take(to_come) {
        stage.world.line(segment.from, segment.to, 1.0, TO_COME);
    }
    add(&mut stage.world, rest);
    add(&mut stage.world, part.as_slice());
    if let Some(part) = part {
        stage.world.dot(part.to, 4.5, theme::TEXT);
    }
    for (colour, meaning) in SHADES.into_iter().zip(["first", "halfway", "last"]) {
        stage.legend(Swatch::Line(colour), meaning);
    }
    stage.legend(Swatch::Line(theme::LINE), "to come");
    stage.legend(Swatch::Disc(theme::TEXT), "pen");
}
