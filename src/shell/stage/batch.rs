//! Lines, discs, boxes and triangles, gathered so that one draw shows them all.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_egui::egui::Color32;
use bytemuck::{Pod, Zeroable};
use itertools::Itertools;

use crate::shell::light_theme::relit_bytes;

/// A point in three dimensions, or in the plane z = 0.
pub trait Spot: Copy {
    /// The place in three dimensions.
    fn in_space(self) -> Vec3;
}

impl Spot for Vec3 {
    fn in_space(self) -> Vec3 {
        self
    }
}

impl Spot for Vec2 {
    fn in_space(self) -> Vec3 {
        self.extend(0.0)
    }
}

/// Numbered as in `marks.wgsl`.
#[derive(Clone, Copy)]
enum Kind {
    /// From `a` to `b`; `c.x` is the width.
    Line,
    /// Centred on `a`; `b` is the half-size and corner radius; `c` is the outline and the angle.
    Box,
    Oval,
    /// A box whose size is in points.
    Dot,
    Triangle,
}

/// One shape in a [`Batch`].
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Mark {
    a: [f32; 3],
    kind: u32,
    b: [f32; 3],
    colour: [u8; 4],
    c: [f32; 3],
    padding: u32,
}

/// What can be done to a disc, an oval, a box or a dot just after it is added.
impl Mark {
    /// Draws only its edge, this many points wide.
    pub fn outline(&mut self, width: f32) -> &mut Self {
        self.c[0] = width;
        self
    }

    /// Anticlockwise on the screen, in radians.
    pub fn turned(&mut self, angle: f32) -> &mut Self {
        self.c[1] = angle;
        self
    }

    pub(super) fn relit(self) -> Self {
        let colour = relit_bytes(self.colour);
        Self { colour, ..self }
    }

    /// Rounds a box's corners, in the units of its size.
    pub fn rounded(&mut self, radius: f32) -> &mut Self {
        self.b[2] = radius;
        self
    }
}

/// Positions and sizes are in the batch's own units; widths and dots are in points.
/// Discs, ovals and boxes face the camera.
#[derive(Debug, Clone, Default)]
pub struct Batch {
    pub(super) marks: Vec<Mark>,
}

impl Batch {
    /// Removes every mark.
    pub fn clear(&mut self) {
        self.marks.clear();
    }

    /// How many marks it holds.
    pub fn len(&self) -> usize {
        self.marks.len()
    }

    /// Whether it holds no marks.
    pub fn is_empty(&self) -> bool {
        self.marks.is_empty()
    }

    /// A straight line.
    pub fn line(&mut self, from: impl Spot, to: impl Spot, width: f32, colour: Color32) {
        self.add(
            Kind::Line,
            [from.in_space(), to.in_space(), Vec3::X * width],
            colour,
        );
    }

    /// Straight lines through the points in turn.
    pub fn path(&mut self, points: impl IntoIterator<Item: Spot>, width: f32, colour: Color32) {
        for (from, to) in points.into_iter().tuple_windows() {
            self.line(from, to, width, colour);
        }
    }

    /// A path in dashes and gaps that are each `dash` long.
    pub fn dashed(
        &mut self,
        points: impl IntoIterator<Item: Spot>,
        dash: f32,
        width: f32,
        colour: Color32,
    ) {
        let mut travelled = 0.0;
        for (from, to) in points.into_iter().map(Spot::in_space).tuple_windows() {
            let (start, end) = (travelled, travelled + from.distance(to) / dash);
            let point =
                |along: f32| from.lerp(to, (along.clamp(start, end) - start) / (end - start));
            for piece in
                (start as u32..end.ceil() as u32).filter(|piece| piece % 2 == 0 && end > start)
            {
                self.line(
                    point(piece as f32),
                    point(piece as f32 + 1.0),
                    width,
                    colour,
                );
            }
            travelled = end;
        }
    }

    /// A line whose head is `head` long, and lies flat in the x-y plane if the line does.
    pub fn arrow(
        &mut self,
        from: impl Spot,
        to: impl Spot,
        head: f32,
        width: f32,
        colour: Color32,
    ) {
        let (from, to) = (from.in_space(), to.in_space());
        let back = (from - to).normalize_or_zero();
        let up = if from.z == to.z { Vec3::Z } else { Vec3::Y };
        let side = back.cross(up).normalize_or(Vec3::X) * 0.55;
        self.line(from, to, width, colour);
        self.path(
            [to + (back + side) * head, to, to + (back - side) * head],
            width,
            colour,
        );
    }

    /// A filled circle.
    pub fn disc(&mut self, centre: impl Spot, radius: f32, colour: Color32) -> &mut Mark {
        self.add(
            Kind::Box,
            [centre.in_space(), Vec3::splat(radius), Vec3::ZERO],
            colour,
        )
    }

    /// A disc whose radius is in points, so it is the same size at any distance.
    pub fn dot(&mut self, centre: impl Spot, radius: f32, colour: Color32) -> &mut Mark {
        self.add(
            Kind::Dot,
            [centre.in_space(), Vec3::splat(radius), Vec3::ZERO],
            colour,
        )
    }

    /// A filled ellipse, square to the axes.
    pub fn oval(&mut self, centre: impl Spot, radii: Vec2, colour: Color32) -> &mut Mark {
        self.add(
            Kind::Oval,
            [centre.in_space(), radii.extend(0.0), Vec3::ZERO],
            colour,
        )
    }

    /// A filled rectangle, square to the axes.
    pub fn rect(&mut self, centre: impl Spot, size: Vec2, colour: Color32) -> &mut Mark {
        self.add(
            Kind::Box,
            [centre.in_space(), size.extend(0.0) / 2.0, Vec3::ZERO],
            colour,
        )
    }

    /// A filled triangle.
    pub fn triangle(&mut self, corners: [impl Spot; 3], colour: Color32) {
        self.add(Kind::Triangle, corners.map(Spot::in_space), colour);
    }

    /// A disc that lies level.
    pub fn ground_disc(&mut self, centre: Vec3, radius: f32, colour: Color32) {
        for (from, to) in level_circle(centre, radius).tuple_windows() {
            self.triangle([centre, from, to], colour);
        }
    }

    /// A circle that lies level.
    pub fn ground_ring(&mut self, centre: Vec3, radius: f32, width: f32, colour: Color32) {
        self.path(level_circle(centre, radius), width, colour);
    }

    #[inline]
    fn add(&mut self, kind: Kind, [a, b, c]: [Vec3; 3], colour: Color32) -> &mut Mark {
        self.marks.push_mut(Mark {
            a: a.into(),
            kind: kind as u32,
            b: b.into(),
            colour: colour.to_srgba_unmultiplied(),
            c: c.into(),
            padding: 0,
        })
    }
}

fn level_circle(centre: Vec3, radius: f32) -> impl Iterator<Item = Vec3> {
    const SIDES: u32 = 24;
    (0..=SIDES).map(move |side| {
        let (sin, cos) = ops::sin_cos(TAU * (side % SIDES) as f32 / SIDES as f32);
        centre + Vec3::new(cos, 0.0, sin) * radius
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dashes_run_on_round_corners() {
        let mut batch = Batch::default();
        batch.dashed(
            [Vec2::ZERO, Vec2::new(2.5, 0.0), Vec2::new(2.5, 2.0)],
            1.0,
            1.0,
            Color32::RED,
        );
        let ends: Vec<_> = batch
            .marks
            .iter()
            .map(|mark| [mark.a[0], mark.a[1], mark.b[0], mark.b[1]])
            .collect();
        let expected = [
            [0.0, 0.0, 1.0, 0.0],
            [2.0, 0.0, 2.5, 0.0],
            [2.5, 0.0, 2.5, 0.5],
            [2.5, 1.5, 2.5, 2.0],
        ];
        assert_eq!(ends, expected);
    }
}
