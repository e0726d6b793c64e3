//! A stretch of the land as one mesh: the ground, and all that stands on it.

use std::f32::consts::TAU;

use itertools::Itertools;

use super::{
    chart::colour,
    ground::{self, SAND, UPLAND, on_land, quirk},
};
use crate::{
    algorithms::{
        growing::Area,
        paths::SIDES,
        troll::{Land, Patch},
    },
    shell::prelude::*,
};

const STONE: Color32 = theme::rgb(0x59627a);
const LEAVES: Color32 = theme::rgb(0x27704a);
const THATCH: Color32 = theme::rgb(0xb5652e);
/// How far a wall stands above the ground.
const WALL: f32 = 0.7;
/// The height of the rock over the gently uneven floor of a cave or a maze.
const ROCK: f32 = 1.25;

/// What is likely to be in front comes first, so that what it hides is never shaded.
pub fn build(land: &Land, window: Area) -> Mesh {
    let mut model = Model::default();
    add_walls(&mut model, land, window);
    for place in (0..window.count()).rev().map(|index| window.square(index)) {
        let foot = on_land(land, place.as_vec2());
        add_thing(&mut model, land.patch(place), foot, quirk(place));
    }
    let mut mesh = Mesh::from(model);
    let merged = mesh.merge(&ground::build(land, window));
    merged.expect("both are made from models");
    mesh
}

/// Blocks, with one top for each level row of them, and no sides that their neighbours hide.
fn add_walls(model: &mut Model, land: &Land, window: Area) {
    let top = |place: IVec2| {
        let is_wall = window.contains(place) && land.patch(place) == Patch::Wall;
        is_wall.then(|| match land.surround {
            Patch::Wall => ROCK,
            _ => land.height(place.as_vec2()) + WALL,
        })
    };
    for ((_, height), row) in &window.squares().chunk_by(|&place| (place.y, top(place))) {
        let Some(height) = height else { continue };
        let mut roof = Rect::EMPTY;
        for place in row {
            roof = roof.union(Rect::from_center_size(place.as_vec2(), Vec2::ONE));
            for way in SIDES
                .into_iter()
                .filter(|&way| top(place + way) < Some(height))
            {
                let [one, other] = [way - way.perp(), way + way.perp()].map(|corner| {
                    (place.as_vec2() + corner.as_vec2() / 2.0)
                        .extend(height)
                        .xzy()
                });
                model.face([one, other, other.with_y(0.0), one.with_y(0.0)], STONE);
            }
        }
        // Rows overlap a little, or the joins between them would sparkle.
        model.floor(roof.inflate(0.01), height, STONE);
    }
}

/// A shape turned round an upright axis: each ring is a radius and a height.
fn add_turned(model: &mut Model, foot: Vec3, rings: &[(f32, f32)], colour: Color32) {
    const FACETS: u32 = 5;
    let point = |side: u32, (radius, height): (f32, f32)| {
        let (sin, cos) = ops::sin_cos(TAU * side as f32 / FACETS as f32 + foot.x);
        foot + Vec3::new(sin * radius, height, cos * radius)
    };
    for side in 0..FACETS {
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
                turned(at, &[(0.25, 0.62), (0.0, 0.9)], colour(patch));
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
