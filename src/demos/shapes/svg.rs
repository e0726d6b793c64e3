//! The whole figure as SVG.

use std::io::Write;

use super::{sim::Drawing, view};
use crate::{algorithms::progress::Progress, shell::prelude::*};

/// The figure's longer side, and the margin round it.
const SIDE: f32 = 1000.0;
const MARGIN: f32 = 20.0;
/// Strokes are gathered into this many paths, each of one colour.
const BANDS: f32 = 64.0;

pub(super) fn write(
    world: &World,
    out: &mut dyn Write,
    progress: &Progress,
) -> Result<(), Refusal> {
    let drawing = world.resource::<Drawing>();
    let scale = SIDE / drawing.bounds.size().max_element();
    let place = |point: Vec2| {
        Vec2::new(
            point.x - drawing.bounds.min.x,
            drawing.bounds.max.y - point.y,
        ) * scale
            + MARGIN
    };
    let Vec2 {
        x: width,
        y: height,
    } = drawing.bounds.size() * scale + 2.0 * MARGIN;
    let hex = |colour: Color32| colour.to_hex()[..7].to_owned();

    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0} {height:.0}">"#
    )?;
    writeln!(
        out,
        r#"<rect width="100%" height="100%" fill="{}"/>"#,
        hex(theme::BACKGROUND)
    )?;
    writeln!(
        out,
        r#"<g fill="none" stroke-width="{}" stroke-linecap="round" stroke-linejoin="round">"#,
        view::width(drawing)
    )?;
    progress.set_total(drawing.segments.len() as u64);
    for band in drawing
        .segments
        .chunk_by(|a, b| (a.done * BANDS).ceil() == (b.done * BANDS).ceil())
    {
        write!(
            out,
            r#"<path stroke="{}" d=""#,
            hex(view::shade(band[0].done))
        )?;
        let mut pen = None;
        for segment in band {
            let (from, to) = (place(segment.from), place(segment.to));
            if pen.replace(segment.to) != Some(segment.from) {
                write!(out, "M{:.3} {:.3}", from.x, from.y)?;
            }
            write!(out, "L{:.3} {:.3}", to.x, to.y)?;
        }
        writeln!(out, r#""/>"#)?;
        progress.advance(band.len() as u64)?;
    }
    Ok(writeln!(out, "</g>\n</svg>")?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_stroke_is_in_the_file() {
        let mut svg = Vec::new();
        write(
            &crate::demos::start("shapes/pentagons", None, &[("depth", "3")]).world,
            &mut svg,
            &Progress::default(),
        )
        .unwrap();
        let svg = String::from_utf8(svg).unwrap();
        assert_eq!(svg.matches('L').count(), 20);
        assert!(
            svg.contains(r#"viewBox="0 0 1040 991""#) && svg.ends_with("</svg>\n"),
            "{svg}"
        );
    }
}
