//! egui's triangles as pixels, so that a chart needs no graphics driver.

use bevy_egui::egui::{
    self, ColorImage, Pos2,
    epaint::{ClippedShape, Primitive, Vertex},
};
use image::{Rgba, RgbaImage};
use itertools::Itertools;

pub(super) fn of(ctx: &egui::Context, shapes: Vec<ClippedShape>, size: egui::Vec2) -> RgbaImage {
    let (scale, glyphs) = (ctx.pixels_per_point(), ctx.fonts(|fonts| fonts.image()));
    let mut picture = RgbaImage::from_pixel(
        (size.x * scale) as u32,
        (size.y * scale) as u32,
        Rgba([255; 4]),
    );
    for clipped in ctx.tessellate(shapes, scale) {
        let Primitive::Mesh(mesh) = clipped.primitive else {
            continue;
        };
        for corners in mesh.triangles() {
            let corners = corners.map(|index| mesh.vertices[index as usize]);
            let corners = corners.map(|corner| Vertex {
                pos: corner.pos * scale,
                ..corner
            });
            fill(&mut picture, corners, clipped.clip_rect * scale, &glyphs);
        }
    }
    picture
}

/// egui has feathered every edge already, so a pixel is either in or out.
fn fill(picture: &mut RgbaImage, corners: [Vertex; 3], clip: egui::Rect, glyphs: &ColorImage) {
    let points @ [a, b, c] = corners.map(|corner| corner.pos);
    let across = |from: Pos2, to: Pos2, point: Pos2| (to - from).rot90().dot(point - from);
    let bounds = egui::Rect::from_points(&points).intersect(clip);
    let columns = bounds.min.x as u32..(bounds.max.x.ceil() as u32).min(picture.width());
    let rows = bounds.min.y as u32..(bounds.max.y.ceil() as u32).min(picture.height());
    for (y, x) in rows.cartesian_product(columns) {
        // A little off the middle, so that an edge which two triangles share goes to one of them.
        let point = egui::pos2(x as f32 + 0.503, y as f32 + 0.507);
        let shares = [
            across(b, c, point),
            across(c, a, point),
            across(a, b, point),
        ]
        .map(|it| it / across(a, b, c));
        if !shares.iter().all(|share| (0.0..=1.0).contains(share)) {
            continue;
        }
        let mix = |value: &dyn Fn(&Vertex) -> f32| {
            corners
                .iter()
                .zip(shares)
                .map(|(it, share)| value(it) * share)
                .sum::<f32>()
        };
        let texel = |at: f32, side: usize| ((at * side as f32) as usize).min(side - 1);
        let cover = glyphs[(
            texel(mix(&|it| it.uv.x), glyphs.width()),
            texel(mix(&|it| it.uv.y), glyphs.height()),
        )];
        let channel =
            |index: usize| mix(&|it| it.color[index].into()) * f32::from(cover.a()) / 255.0;
        let (pixel, left) = (picture.get_pixel_mut(x, y), 1.0 - channel(3) / 255.0);
        (0..3).for_each(|index| {
            pixel[index] = (channel(index) + f32::from(pixel[index]) * left).round() as u8
        });
    }
}
