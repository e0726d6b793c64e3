//! A stretch of the land as one mesh.

use std::f32::consts::TAU;

use super::chart::colour;
use crate::{
    algorithms::{
        growing::Area,
        troll::{Land, Patch},
    },
    shell::prelude::*,
};

pub const SEA: Color32 = theme::rgb(0x1b4f78);
const SHALLOWS: Color32 = theme::rgb(0x4fb3bf);
const SAND: Color32 = theme::rgb(0xd8c58c);
const GRASS: Color32 = theme::rgb(0x6fae54);
const UPLAND: Color32 = theme::rgb(0x4a8c48);
const EARTH: Color32 = theme::rgb(0xa08a66);
const STONE: Color32 = theme::rgb(0x666e7e);
const LEAVES: Color32 = theme::rgb(0x27704a);
const WOOD: Color32 = theme::rgb(0x6b4a2f);
const THATCH: Color32 = theme::rgb(0xb5652e);
const WALL_TOP: f32 = 0.7;

/// The point of the ground, or of the water over it, at a place.
pub fn on_land(land: &Land, place: Vec2) -> Vec3 {
    Vec3::new(place.x, land.height(place).max(0.0), place.y)
}

/// From 0 to 1, and always the same for a place, so that no two trees are quite alike.
fn quirk(place: IVec2) -> f32 {
    let bytes = bytemuck::cast::<_, [u8; 8]>(place.to_array());
    (xxhash_rust::xxh3::xxh3_64(&bytes) % 256) as f32 / 255.0
}

pub fn build(land: &Land, window: Area) -> Model {
    let mut model = Model::default();
    let is_in = |patch| window.squares().any(|place| land.patch(place) == patch);
    if is_in(Patch::Sea) {
        let margin = if land.surround == Patch::Sea {
            2.0
        } else {
            0.0
        };
        let sea = Rect::from_corners(window.min.as_vec2(), window.end().as_vec2() - 1.0);
        model.floor(sea.inflate(margin), -0.02, SEA);
    }
    for place in window.squares() {
        if window.contains(place + 1) {
            add_ground(&mut model, land, place);
        }
        match land.patch(place) {
            Patch::Wall => add_wall(&mut model, land, window, place),
            patch => add_thing(
                &mut model,
                patch,
                on_land(land, place.as_vec2()),
                quirk(place),
            ),
        }
    }
    model
}

/// The ground between the middles of four patches.
fn add_ground(model: &mut Model, land: &Land, first: IVec2) {
    let places = [IVec2::ZERO, IVec2::Y, IVec2::ONE, IVec2::X].map(|corner| first + corner);
    let all_are = |patch| places.iter().all(|&place| land.patch(place) == patch);
    if all_are(Patch::Sea) || all_are(Patch::Wall) {
        return;
    }
    let corners = places.map(|place| {
        let height = land.height(place.as_vec2());
        let colour = match land.surround {
            Patch::Sea => {
                let grass = GRASS.lerp_to_gamma(UPLAND, (height / 2.0).clamp(0.0, 1.0));
                SAND.lerp_to_gamma(grass, (height * 5.0 - 0.5).clamp(0.0, 1.0))
            }
            _ => EARTH,
        };
        let colour = colour.lerp_to_gamma(WOOD, 0.1 * quirk(place));
        (Vec3::new(place.x as f32, height, place.y as f32), colour)
    });
    let [a, b, c, d] = corners;
    // Folding along the more level diagonal keeps the shore smooth.
    let halves = match (a.0.y - c.0.y).abs() < (b.0.y - d.0.y).abs() {
        true => [[a, b, c], [a, c, d]],
        false => [[a, b, d], [b, c, d]],
    };
    halves.iter().for_each(|half| _ = model.shaded_face(half));
    if corners.iter().any(|(corner, _)| corner.y < 0.0) {
        let water = |corner: Vec3| {
            (
                corner.with_y(0.0),
                if corner.y < 0.0 { SEA } else { SHALLOWS },
            )
        };
        for half in halves {
            model.shaded_face(&half.map(|(corner, _)| water(corner)));
        }
    }
}

/// A block, without the sides that its neighbours hide.
fn add_wall(model: &mut Model, land: &Land, window: Area, place: IVec2) {
    let top = [(-0.5, -0.5), (-0.5, 0.5), (0.5, 0.5), (0.5, -0.5)]
        .map(|(x, y)| on_land(land, place.as_vec2() + Vec2::new(x, y)) + Vec3::Y * WALL_TOP);
    let stone = STONE.lerp_to_gamma(theme::LINE, 0.25 * quirk(place));
    model.face(top, stone);
    for (side, way) in [IVec2::NEG_X, IVec2::Y, IVec2::X, IVec2::NEG_Y]
        .into_iter()
        .enumerate()
    {
        if land.patch(place + way) != Patch::Wall || !window.contains(place + way) {
            let (one, other) = (top[side], top[(side + 1) % 4]);
            model.face([one, one.with_y(0.0), other.with_y(0.0), other], stone);
        }
    }
}

/// A shape turned round an upright axis: each ring is a radius and a height.
fn add_turned(model: &mut Model, foot: Vec3, rings: &[(f32, f32)], colour: Color32) {
    const SIDES: u32 = 6;
    let point = |side: u32, (radius, height): (f32, f32)| {
        let (sin, cos) = ops::sin_cos(TAU * side as f32 / SIDES as f32 + foot.x);
        foot + Vec3::new(sin * radius, height, cos * radius)
    };
    for side in 0..SIDES {
        for &[low, high] in rings.array_windows() {
            let [a, b] = [side, side + 1].map(|side| point(side, low));
            let [d, c] = [side, side + 1].map(|side| point(side, high));
            match high.0 == 0.0 {
                true => model.face([a, b, c], colour),
                false => model.face([a, b, c, d], colour),
            };
        }
    }
}

fn add_thing(model: &mut Model, patch: Patch, foot: Vec3, quirk: f32) {
    let mut turned = |at: Vec3, rings: &[_], colour| add_turned(model, foot + at, rings, colour);
    let around = |count: u32, radius: f32| {
        let angles = (0..count).map(move |one| TAU * (one as f32 / count as f32 + quirk));
        angles.map(move |angle| Vec3::new(ops::cos(angle), 0.0, ops::sin(angle)) * radius)
    };
    match patch {
        Patch::Tree => {
            let green = LEAVES.lerp_to_gamma(UPLAND, 0.6 * quirk);
            let astray = 0.2 * vec3(ops::cos(40.0 * quirk), 0.0, ops::sin(40.0 * quirk));
            turned(astray, &[(0.58, 0.05), (0.0, 1.5 + 0.8 * quirk)], green);
        }
        Patch::Spring => {
            turned(
                Vec3::ZERO,
                &[(0.68, -0.2), (0.55, 0.25), (0.0, 0.25)],
                colour(Patch::Wall),
            );
            turned(Vec3::ZERO, &[(0.44, 0.28), (0.0, 0.3)], theme::ACCENT);
        }
        Patch::Shelter => {
            turned(Vec3::ZERO, &[(0.55, -0.2), (0.55, 0.8)], colour(patch));
            turned(Vec3::ZERO, &[(0.8, 0.75), (0.0, 1.5)], THATCH);
        }
        Patch::Apples | Patch::Berries => {
            turned(Vec3::ZERO, &[(0.3, 0.0), (0.52, 0.4), (0.0, 0.85)], LEAVES);
            for at in around(3, 0.3) {
                turned(at, &[(0.1, 0.5), (0.23, 0.7), (0.0, 0.9)], colour(patch));
            }
        }
        Patch::Mushrooms => {
            for at in around(2, 0.28) {
                turned(at, &[(0.1, -0.1), (0.1, 0.4)], SAND);
                turned(at, &[(0.33, 0.35), (0.0, 0.62)], colour(patch));
            }
        }
        Patch::Wasps => {
            turned(Vec3::ZERO, &[(0.25, 0.0), (0.38, 0.25)], colour(patch));
            turned(Vec3::ZERO, &[(0.38, 0.25), (0.33, 0.45)], theme::PANEL);
            turned(Vec3::ZERO, &[(0.33, 0.45), (0.0, 0.75)], colour(patch));
        }
        Patch::Ground | Patch::Sea | Patch::Wall => {}
    }
}
