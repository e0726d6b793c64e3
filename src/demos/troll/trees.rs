//! Trees seen close up. Each is an entity, so that it can duck out of the way of the troll's face.

#![expect(clippy::disallowed_types, reason = "no run depends on this")]

use super::{
    character::figure::Head,
    ground::{on_land, quirk},
    things::Plot,
};
use crate::{
    algorithms::{
        growing::Area,
        troll::{Land, Patch},
    },
    shell::prelude::*,
};

/// The share of its size that a tree keeps while it is in the way.
const DUCKED: f32 = 0.3;

#[derive(Component)]
pub struct Tree {
    size: f32,
}

/// They share one mesh, and go when the rest of the scenery does.
pub fn plant(scenery: &mut EntityCommands, surfaces: &mut Surfaces, land: &Land, window: Area) {
    let mut model = Model::default();
    let mut plot = Plot {
        model: &mut model,
        foot: Vec3::ZERO,
        quirk: 0.3,
        is_close: true,
    };
    plot.add(Patch::Tree);
    let solid = surfaces.prop(model, Finish::Matte);
    for place in window.squares().filter(|&at| land.patch(at) == Patch::Tree) {
        let (quirk, foot) = (quirk(place), on_land(land, place.as_vec2()));
        let pose =
            Transform::from_translation(foot).with_rotation(Quat::from_rotation_y(40.0 * quirk));
        let size = 0.9 + 0.4 * quirk;
        scenery.with_child((Tree { size }, pose, solid.clone()));
    }
}

/// Shrinks each tree by how nearly it stands between the troll and the camera.
pub fn duck(trees: Query<(&Tree, &mut Transform)>, head: Single<&Head>, stage: Res<Stage>) {
    let to_camera = stage.lens().pose.back().xz().normalize_or(Vec2::Y);
    for (tree, mut pose) in trees {
        let way = (pose.translation - head.translation).xz();
        let is_before = (way.dot(to_camera) + 0.7).clamp(0.0, 1.0);
        let is_in_line = (2.2 - way.perp_dot(to_camera).abs()).clamp(0.0, 1.0);
        let scale = Vec3::splat(tree.size * (1.0 - (1.0 - DUCKED) * is_before * is_in_line));
        pose.reborrow()
            .map_unchanged(|pose| &mut pose.scale)
            .set_if_neq(scale);
    }
}
