//! The troll itself: a body, and four limbs that swing as it walks.

#![expect(clippy::disallowed_types, reason = "no run depends on this")]

use super::{
    country::Country,
    creature::{Creature, CreatureItem, Troll},
    errand::{Errand, Task},
    ground::on_land,
    layout::Layout,
};
use crate::{algorithms::troll::Deed, shell::prelude::*};

const HIDE: Color32 = theme::rgb(0xb4c4de);
const NOSE: Color32 = theme::rgb(0xe8a3a0);
const HAIR: Color32 = theme::rgb(0xff5c8a);
const TUNIC: Color32 = theme::rgb(0x8a4b2a);
/// Larger than life, so that it can be seen.
const SIZE: f32 = 1.5;

/// How far it swings, and which way first.
#[derive(Component)]
pub struct Limb(f32);

/// It faces +z.
pub fn spawn(mut commands: Commands, mut surfaces: Surfaces, troll: Single<Entity, With<Troll>>) {
    let bead = |radius| Sphere::new(radius).mesh().uv(6, 3);
    let mut body = Model::default();
    body.ball(vec3(0.0, 0.62, 0.0), 0.38, TUNIC)
        .ball(vec3(0.0, 1.1, 0.1), 0.33, HIDE)
        .add(bead(0.12), Transform::from_xyz(0.0, 1.08, 0.45), NOSE);
    for side in [-1.0, 1.0] {
        let tuft = Transform::from_xyz(0.08 * side, 1.52, 0.02);
        let tuft = tuft.with_rotation(Quat::from_rotation_z(-0.35 * side));
        let eye = Transform::from_xyz(0.13 * side, 1.24, 0.36);
        body.add(bead(0.06), eye, theme::BACKGROUND)
            .limb(
                vec3(0.3 * side, 1.12, 0.08),
                vec3(0.48 * side, 1.24, 0.04),
                0.07,
                HIDE,
            )
            .add(Cone::new(0.17, 0.45).mesh().resolution(6), tuft, HAIR);
    }
    let mut limb = Model::default();
    limb.limb(Vec3::ZERO, vec3(0.0, -0.32, 0.04), 0.11, HIDE);
    let limb = surfaces.prop(limb, Finish::Matte);
    let mut figure = commands.entity(*troll);
    figure.insert(surfaces.prop(body, Finish::Matte));
    for side in [-1.0, 1.0] {
        for (x, y, swing) in [(0.17, 0.4, 0.8), (0.43, 0.8, -0.7)] {
            let joint = Transform::from_xyz(x * side, y, 0.0);
            figure.with_child((Limb(swing * side), limb.clone(), joint));
        }
    }
}

pub fn pose(
    mut body: Single<&mut Transform, With<Troll>>,
    limbs: Query<(&Limb, &mut Transform), Without<Troll>>,
    mut stage: ResMut<Stage>,
    troll: Single<Creature>,
    land: Res<Country>,
    playhead: Res<Playhead>,
    layout: Res<Layout>,
) {
    let here = troll.shown_at(playhead.blend);
    let foot = on_land(&land, land.entrance.as_vec2() + here);
    let stride = troll.position.distance(troll.previous.0);
    let phase = 2.6 * (troll.legs.walked - stride * (1.0 - playhead.blend));
    let swing = if stride > 0.0 { ops::sin(phase) } else { 0.0 };
    let lean = match (troll.intent.task, troll.intent.errand) {
        (Task::Staying(_), Errand::Nap { .. }) => -1.4,
        (Task::Staying(_), Errand::Food(_) | Errand::Water) => 0.6,
        _ => 0.1,
    };
    let heading = ops::atan2(troll.legs.facing.x, troll.legs.facing.y);
    let wanted = Quat::from_euler(EulerRot::YXZ, heading, lean, 0.08 * swing);
    body.rotation = body.rotation.slerp(wanted, playhead.ease(0.06));
    (body.translation, body.scale) = (foot, Vec3::splat(SIZE));
    for (limb, mut joint) in limbs {
        joint.rotation = Quat::from_rotation_x(limb.0 * swing);
    }
    stage.blob_shadow(foot + Vec3::Y * 0.05, 0.6);
    let over_head = stage.project(foot + Vec3::Y * 2.0 * SIZE);
    if let Some(at) = over_head.filter(|&at| layout.world.contains(at)) {
        let label = stage.screen_label(at - Vec2::Y * 6.0, caption(&troll));
        label.anchor(Align2::CENTER_BOTTOM).backed();
    }
}

/// Its state, or what has just come over it.
fn caption(troll: &CreatureItem) -> String {
    match (
        troll.intent.task,
        troll.intent.errand,
        troll.experience.last_deed,
    ) {
        (Task::Staying(_), Errand::Food(_), Some(Deed::EatBerries)) => "Feels sick".into(),
        (_, Errand::Called(_), _) => "Called".into(),
        (_, errand, _) => format!("{:?}", errand.state()),
    }
}
