//! The rolling ground and the water round it.

use itertools::{Itertools, iproduct};

use crate::{
    algorithms::{
        growing::Area,
        troll::{Land, Patch},
    },
    shell::prelude::*,
};

const SEA: Color32 = theme::rgb(0x1b4f78);
pub const SAND: Color32 = theme::rgb(0xd8c58c);
pub const UPLAND: Color32 = theme::rgb(0x4a8c48);
const SHALLOWS: Color32 = theme::rgb(0x43a0b4);
const GRASS: Color32 = theme::rgb(0x6fae54);
const EARTH: Color32 = theme::rgb(0x9f8a68);
const MUD: Color32 = theme::rgb(0x6b4a2f);

type Corner = (Vec3, Color32);

/// The colour of what lies beyond the land.
pub fn backdrop(land: &Land) -> Color32 {
    match land.surround {
        Patch::Sea => SEA,
        _ => theme::PANEL,
    }
}

/// The point of the ground, or of the water over it, at a place.
pub fn on_land(land: &Land, place: Vec2) -> Vec3 {
    Vec3::new(place.x, land.height(place).max(0.0), place.y)
}

/// From 0 to 1, and always the same for a place, so that no two trees are quite alike.
pub fn quirk(place: IVec2) -> f32 {
    let bytes = bytemuck::cast::<_, [u8; 8]>(place.to_array());
    (xxhash_rust::xxh3::xxh3_64(&bytes) % 256) as f32 / 255.0
}

/// The open sea round an island is left to the backdrop.
pub fn build(land: &Land, window: Area) -> Mesh {
    let mut model = Model::default();
    // The floor of a dry cave is even enough for larger faces.
    let has_shore = land.surround == Patch::Sea
        || window
            .squares()
            .any(|place| land.patch(place) == Patch::Sea);
    let step = if has_shore { 1 } else { 2 };
    let last = window.end() - 1;
    let firsts = iproduct!(
        (window.min.y..last.y).step_by(step),
        (window.min.x..last.x).step_by(step)
    );
    for first in firsts.map(|(y, x)| IVec2::new(x, y)) {
        let covered = Area {
            min: first,
            size: IVec2::splat(step as i32 + 1),
        };
        if covered
            .squares()
            .all(|place| land.patch(place) == Patch::Wall)
        {
            continue;
        }
        let places = [IVec2::ZERO, IVec2::Y, IVec2::ONE, IVec2::X]
            .map(|corner| (first + corner * step as i32).min(last));
        let [a, b, c, d] = places.map(|place| corner(land, place));
        // Folding along the more level diagonal keeps the shore smooth.
        let halves = match (a.0.y - c.0.y).abs() < (b.0.y - d.0.y).abs() {
            true => [[a, b, c], [a, c, d]],
            false => [[a, b, d], [b, c, d]],
        };
        for [dry, wet] in halves.map(split_at_the_waterline) {
            if !dry.is_empty() || land.surround != Patch::Sea {
                model.shaded_face(&dry).shaded_face(&wet);
            }
        }
    }
    // Faces that share their corners are lit smoothly, and have far fewer to place.
    let faces = Mesh::from(model).with_removed_attribute(Mesh::ATTRIBUTE_NORMAL);
    let shared = faces
        .with_duplicated_vertices()
        .with_merge_duplicate_vertices();
    shared
        .expect("it has no indices")
        .with_computed_smooth_normals()
}

fn corner(land: &Land, place: IVec2) -> Corner {
    let height = land.height(place.as_vec2());
    let colour = match land.surround {
        Patch::Sea => {
            let grass = GRASS.lerp_to_gamma(UPLAND, (height / 2.0).clamp(0.0, 1.0));
            SAND.lerp_to_gamma(grass, (height * 5.0 - 0.5).clamp(0.0, 1.0))
        }
        _ => EARTH,
    };
    let colour = colour.lerp_to_gamma(MUD, 0.1 * quirk(place));
    (Vec3::new(place.x as f32, height, place.y as f32), colour)
}

/// The part of a triangle that is above the water, and the water over the rest.
fn split_at_the_waterline(triangle: [Corner; 3]) -> [Vec<Corner>; 2] {
    let [mut dry, mut wet] = [Vec::new(), Vec::new()];
    for ((here, colour), (next, _)) in triangle.into_iter().circular_tuple_windows() {
        match here.y > 0.0 {
            true => dry.push((here, colour)),
            false => wet.push((here.with_y(0.0), SEA)),
        }
        if (here.y > 0.0) != (next.y > 0.0) {
            let shore = ((here * next.y - next * here.y) / (next.y - here.y)).with_y(0.0);
            dry.push((shore, SAND));
            wet.push((shore, SHALLOWS));
        }
    }
    [dry, wet]
}
