//! A stretch of the land as one mesh: the ground, and all that stands on it.

use itertools::Itertools;

use super::{
    ground::{self, on_land, quirk},
    things::Plot,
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
/// No grass grows below this height.
const BEACH: f32 = 0.3;
/// How far a wall stands above the ground.
const WALL: f32 = 0.7;
/// The height of the rock over the gently uneven floor of a cave or a maze.
const ROCK: f32 = 1.25;

/// What is likely to be in front comes first, so that what it hides is never shaded. Close up, the
/// trees are left to `trees`.
pub fn build(land: &Land, window: Area, is_close: bool) -> Mesh {
    let mut model = Model::default();
    add_walls(&mut model, land, window);
    for place in (0..window.count()).rev().map(|index| window.square(index)) {
        let (patch, quirk) = (land.patch(place), quirk(place));
        let mut plot = Plot {
            model: &mut model,
            foot: on_land(land, place.as_vec2()),
            quirk,
            is_close,
        };
        if !(is_close && patch == Patch::Tree) {
            plot.add(patch);
        }
        if is_close && patch == Patch::Ground && land.surround == Patch::Sea && plot.foot.y > BEACH
        {
            plot.foot = on_land(land, place.as_vec2() + 0.4 * Vec2::from_angle(50.0 * quirk));
            plot.grass();
        }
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
