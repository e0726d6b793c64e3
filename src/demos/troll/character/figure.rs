//! Stands the troll on the land, and puts each of its parts where its pose says.

use std::f32::consts::TAU;

use super::{
    super::{Viewpoint, country::Country, creature::Troll, ground::on_land},
    manner::{Doing, Portrait},
    model::{BONE, Part},
    pose::{CYCLE, Pose, footfall},
};
use crate::{
    algorithms::{
        growing::Area,
        troll::{Land, Patch},
    },
    shell::prelude::*,
};

const HIPS: f32 = 0.38;
/// From the hips to the middle of the head.
const NECK: f32 = 0.88;

/// Where its head is in the world, for whatever is drawn round it.
#[derive(Component, Default, Deref)]
pub struct Head(Transform);

pub fn spawn(mut commands: Commands, mut surfaces: Surfaces, troll: Single<Entity, With<Troll>>) {
    let mut figure = commands.entity(*troll);
    figure.insert((Prop, Pose::default(), Head::default()));
    for part in Part::all() {
        figure.with_child((part, surfaces.prop(part.model(), part.finish())));
    }
}

/// It shares a square with a bush, a spring or a nest, so it is drawn stepping in front of them.
pub fn standing_place(land: &Land, position: Vec2) -> Vec3 {
    let place = land.entrance.as_vec2() + position;
    let near = Area::of(place.round().as_ivec2()).grown(IVec2::ONE);
    let is_in_the_way =
        |patch: Patch| patch.is_walkable() && !matches!(patch, Patch::Ground | Patch::Shelter);
    let things = near.squares().filter(|&at| is_in_the_way(land.patch(at)));
    let nearest = things.fold(1.2, |least, at| place.distance(at.as_vec2()).min(least));
    on_land(land, place + vec2(0.55, 0.45) * (1.2 - nearest))
}

pub fn pose(
    figure: Single<(&mut Transform, &mut Pose, &mut Head)>,
    parts: Query<(&Part, &mut Transform, &mut Visibility), Without<Pose>>,
    mut stage: ResMut<Stage>,
    mut easing: Easing,
    portrait: Portrait,
    land: Res<Country>,
) {
    let (mut root, mut pose, mut head) = figure.into_inner();
    let (troll, blend, manner) = (&portrait.troll, portrait.playhead.blend, portrait.manner());
    let heading = |way: Vec2| ops::atan2(way.x, way.y);
    let way = troll.is_moving().then(|| heading(troll.legs.facing));
    let viewer = heading(stage.lens().pose.back().xz());
    pose.approach(
        &Pose::of(manner, way, viewer, portrait.seconds()),
        &mut easing,
    );

    // On the whole map it is larger than life, so that it can be seen.
    let size = match portrait.setup.camera {
        Viewpoint::CloseUp => 1.0,
        Viewpoint::WholeMap => 1.6,
    };
    let foot = standing_place(&land, troll.shown_at(blend));
    let lying = Transform::from_translation(vec3(0.95, 0.3, 0.0) * pose.lying)
        .with_rotation(Quat::from_rotation_z(1.42 * pose.lying));
    *root = Transform::from_translation(foot)
        .with_rotation(Quat::from_rotation_y(pose.heading))
        .with_scale(Vec3::splat(size))
        * lying;

    let walked = troll.legs.walked - troll.position.distance(troll.previous.0) * (1.0 - blend);
    let skeleton = Skeleton::new(&pose, walked / (size * CYCLE));
    for (&part, mut transform, mut visibility) in parts {
        let placed = skeleton.place(part, manner.doing);
        visibility.set_if_neq(placed.map_or(Visibility::Hidden, |_| Visibility::Inherited));
        *transform = placed.unwrap_or_default();
    }
    head.0 = *root * skeleton.head;
    let metre = points_in_a_metre(&stage, &head);
    pose.face.paint(&mut stage.world, head.0, metre);
    stage.blob_shadow(foot + Vec3::Y * 0.05, 0.45 * size);
}

/// How large the troll is on the screen.
pub fn points_in_a_metre(stage: &Stage, head: &Head) -> f32 {
    let across = stage.lens().pose.right() * head.scale.x;
    let [from, to] = [Vec3::ZERO, across].map(|by| stage.project(head.translation + by));
    from.zip(to).map_or(0.0, |(from, to)| from.distance(to))
}

/// A pose with the gait added, in the troll's own space.
struct Skeleton<'a> {
    pose: &'a Pose,
    cycles: f32,
    trunk: Transform,
    head: Transform,
}

impl<'a> Skeleton<'a> {
    fn new(pose: &'a Pose, cycles: f32) -> Self {
        let sway = pose.stride * ops::sin(TAU * cycles);
        // A long look round takes the shoulders with it.
        let twist = 0.3 * pose.head.x;
        let lean = pose.lean + 0.08 * pose.stride;
        let trunk = Transform::from_xyz(0.0, HIPS + pose.lift + 0.05 * sway.abs(), 0.0)
            .with_rotation(Quat::from_euler(EulerRot::YXZ, twist, lean, 0.09 * sway));
        let Vec3 { x, y, z } = pose.head;
        let head = Transform::from_xyz(0.0, NECK, 0.05).with_rotation(Quat::from_euler(
            EulerRot::YXZ,
            x - twist,
            y,
            z,
        ));
        Self {
            pose,
            cycles,
            trunk,
            head: trunk * head,
        }
    }

    fn step(&self, side: f32) -> Vec3 {
        footfall(self.cycles + side / 4.0) * self.pose.stride
    }

    fn ankle(&self, side: f32) -> Vec3 {
        vec3(0.19 * side, 0.08 + self.pose.lift.max(0.0), 0.0) + self.step(side)
    }

    /// The shoulder, the elbow and the hand. A hand that hangs free swings against its foot.
    fn arm(&self, side: f32) -> [Vec3; 3] {
        let held = self.pose.hands[usize::from(side > 0.0)];
        let freedom = (4.0 * (held.x - 0.25)).clamp(0.0, 1.0);
        let swing = Vec3::Z * self.step(-side).z * freedom;
        let hand = self.trunk * (vec3(held.x * side, held.y - HIPS, held.z) + swing);
        let shoulder = self.trunk * vec3(0.32 * side, 0.48, 0.02);
        let slack = (BONE * BONE - shoulder.distance_squared(hand) / 4.0).max(0.0);
        let outwards = vec3(side, -0.6, -0.4).reject_from(hand - shoulder);
        let elbow = shoulder.midpoint(hand) + outwards.normalize_or_zero() * slack.sqrt();
        [shoulder, elbow, hand]
    }

    /// Nowhere, for something that it is not holding.
    fn place(&self, part: Part, doing: Doing) -> Option<Transform> {
        let face = &self.pose.face;
        let on_head = |at, turn| self.head * Transform::from_translation(at).with_rotation(turn);
        let eye = |side: f32| vec3(0.16 * side, 0.1, 0.275);
        Some(match part {
            Part::Trunk => self.trunk,
            Part::Head => self.head,
            Part::Eye(side) => on_head(eye(side), Quat::from_rotation_y(-0.06 * side)),
            Part::Lid(side) => on_head(eye(side), Quat::from_rotation_x(2.1 * face.lids - 1.15)),
            Part::Brow(side) => on_head(
                vec3(0.17 * side, 0.255 + 0.02 * face.worry, 0.3),
                Quat::from_rotation_z(-0.45 * side * face.worry),
            ),
            Part::Ear(side) => on_head(
                vec3(0.39 * side, 0.03, 0.0),
                Quat::from_rotation_z(side * (0.65 * face.ears - 0.05)),
            ),
            Part::UpperArm(side) => bone(self.arm(side)[0], self.arm(side)[1]),
            Part::Forearm(side) => bone(self.arm(side)[1], self.arm(side)[2]),
            Part::Leg(side) => bone(self.trunk * vec3(0.17 * side, 0.02, 0.0), self.ankle(side)),
            Part::Foot(side) => Transform::from_translation(self.ankle(side))
                .with_rotation(Quat::from_rotation_y(0.25 * side)),
            Part::Held(thing) => return self.hold(thing, doing),
        })
    }

    fn hold(&self, thing: Patch, doing: Doing) -> Option<Transform> {
        let hands = self.arm(-1.0)[2].midpoint(self.arm(1.0)[2]);
        let in_hands = Transform::from_translation(hands + vec3(0.0, 0.05, 0.07));
        match doing {
            Doing::Eating(food, left) if food == thing => {
                Some(in_hands.with_scale(Vec3::splat(0.6 + 0.6 * left)))
            }
            Doing::Drinking if thing == Patch::Spring => {
                Some(in_hands.with_rotation(Quat::from_rotation_x(-0.15)))
            }
            Doing::Refusing(food) if food == thing => Some(Transform::from_xyz(-0.6, 0.16, 0.6)),
            _ => None,
        }
    }
}

/// Lays a limb from one joint to the next.
fn bone(from: Vec3, to: Vec3) -> Transform {
    let way = (to - from).normalize_or(Vec3::Y);
    Transform::from_translation(from)
        .with_rotation(Quat::from_rotation_arc(Vec3::Y, way))
        .with_scale(vec3(1.0, from.distance(to).max(0.1) / BONE, 1.0))
}
