//! The court, the net's posts and everything round them, built once.

#![expect(clippy::disallowed_types, reason = "no run depends on this")]

use bevy::math::DVec3;
use rand::RngExt;

use super::Tennis;
use crate::{
    algorithms::tennis::court::{self, net_height},
    lab::random::Stream,
    shell::prelude::{theme::rgb, *},
};

const HALF_LENGTH: f32 = court::HALF_LENGTH as f32;
const SINGLES: f32 = court::HALF_WIDTH as f32;
const DOUBLES: f32 = court::HALF_WIDTH_WITH_TRAMLINES as f32;
const SERVICE: f32 = court::SERVICE_LINE as f32;
const POST: f32 = court::POST as f32;
const RUN_OFF: Vec2 = Vec2::new(court::RUN_OFF.x as f32, court::RUN_OFF.y as f32);
/// The stands: how far from the centre they start, across, and how far they run each way.
const STANDS: Vec2 = Vec2::new(RUN_OFF.x + 2.5, 14.0);
/// The depth and the rise of each of their tiers.
const TIER: Vec2 = Vec2::new(0.9, 0.45);
const TIERS: u8 = 5;
const HORIZON: f32 = 600.0;
const CLUMPS: u32 = 8;
const HAZE: Color32 = rgb(0xa9c6dd);
const LAWN: Color32 = rgb(0x33593c);

pub(super) fn plugin(app: &mut App) {
    app.show::<Tennis>().on_start(build);
}

fn build(mut commands: Commands, mut surfaces: Surfaces) {
    let mut model = Model::default();
    ground(&mut model);
    furniture(&mut model);
    // The scenery is no part of the run, so it does not follow the seed.
    let random = &mut Streams::new(0).fresh("scenery", 0);
    for side in [-1.0, 1.0] {
        stand(&mut model, side, random);
    }
    // Each clump is a prop of its own, so that those out of sight cost nothing.
    for clump in 0..CLUMPS {
        commands.spawn(surfaces.prop(trees(clump, random), Finish::Matte));
    }
    commands.spawn(surfaces.prop(model, Finish::Matte));
    commands.spawn(surfaces.prop(Model::sky(HORIZON, HAZE, rgb(0x2c5a96)), Finish::Flat));
}

/// Nested borders that do not overlap, so that no pixel is drawn twice and no depths fight.
fn ground(model: &mut Model) {
    let court = Vec2::new(DOUBLES, HALF_LENGTH);
    model.floor(
        Rect::from_center_half_size(Vec2::ZERO, court),
        0.0,
        rgb(0x2d62a3),
    );
    for [(inner, near), (outer, far)] in [
        [(court, rgb(0x35795a)), (RUN_OFF, rgb(0x35795a))],
        [(RUN_OFF, LAWN), (Vec2::splat(70.0), LAWN)],
        [
            (Vec2::splat(70.0), LAWN),
            (Vec2::splat(HORIZON), LAWN.lerp_to_gamma(HAZE, 0.7)),
        ],
    ] {
        let corners = [
            Vec2::new(1.0, 1.0),
            Vec2::new(1.0, -1.0),
            Vec2::new(-1.0, -1.0),
            Vec2::new(-1.0, 1.0),
        ];
        let at = |half: Vec2, corner: usize| (half * corners[corner % 4]).extend(0.0).xzy();
        for side in 0..4 {
            let face = [
                (at(inner, side), near),
                (at(outer, side), far),
                (at(outer, side + 1), far),
                (at(inner, side + 1), near),
            ];
            model.shaded_face(&face);
        }
    }
}

/// The posts and the umpire's chair.
fn furniture(model: &mut Model) {
    let metal = rgb(0x23303c);
    for x in [-POST, POST] {
        model.limb(
            Vec3::X * x,
            Vec3::new(x, court::NET_AT_POSTS as f32, 0.0),
            0.05,
            metal,
        );
    }
    let chair = Vec3::new(-POST - 1.3, 1.7, 0.0);
    for corner in [Vec3::new(1.0, 0.0, 1.0), Vec3::new(1.0, 0.0, -1.0)]
        .into_iter()
        .flat_map(|c| [c, -c])
    {
        model.limb(
            chair.with_y(0.0) + corner * 0.42,
            chair + corner * 0.26,
            0.03,
            metal,
        );
    }
    model.cuboid(
        chair - Vec3::new(0.32, 0.0, 0.32),
        chair + Vec3::new(0.32, 0.07, 0.32),
        metal,
    );
    model.limb(
        chair + Vec3::Y * 0.27,
        chair + Vec3::Y * 0.6,
        0.2,
        rgb(0x1d3557),
    );
    model.ball(chair + Vec3::Y * 0.92, 0.12, rgb(0xc9976f));
}

/// Of the ground, or of the tier of a stand, under a point.
pub(super) fn ground_height(point: DVec3) -> f64 {
    let point = point.as_vec3().abs();
    let tier = ((point.x - STANDS.x) / TIER.x).ceil();
    let is_on_stand = point.z < STANDS.y && (1.0..=TIERS.into()).contains(&tier);
    if is_on_stand {
        (tier * TIER.y).into()
    } else {
        0.0
    }
}

/// Tiers of seats along one side, with a scattered crowd.
fn stand(model: &mut Model, side: f32, random: &mut Stream) {
    const SHIRTS: [u32; 6] = [0xc9d1dc, 0x8fa3bf, 0xb5838d, 0x6d8f7f, 0xd1b27c, 0x5f6f94];
    const SKINS: [u32; 4] = [0xe0b48f, 0xc9976f, 0x8d5f43, 0x5e3d2b];
    for tier in 0..TIERS {
        let (x, top) = (
            STANDS.x + f32::from(tier) * TIER.x,
            TIER.y * f32::from(tier + 1),
        );
        let colour = rgb(if tier % 2 == 0 { 0x46566b } else { 0x3d4b5e });
        model.cuboid(
            Vec3::new(side * x, 0.0, -STANDS.y),
            Vec3::new(side * (x + TIER.x), top, STANDS.y),
            colour,
        );
        for place in -16..=16 {
            if random.random_bool(0.6) {
                continue;
            }
            let seat = Vec3::new(side * (x + 0.5), top, place as f32 * 0.82);
            let (shirt, skin) = (
                SHIRTS[random.random_range(0..6)],
                SKINS[random.random_range(0..4)],
            );
            let body = Cylinder::new(0.21, 0.55).mesh().resolution(5);
            model.add(
                body,
                Transform::from_translation(seat + Vec3::Y * 0.27),
                rgb(shirt),
            );
            let head = Sphere::new(0.13).mesh().uv(5, 3);
            model.add(
                head,
                Transform::from_translation(seat + Vec3::Y * 0.68),
                rgb(skin),
            );
        }
    }
}

/// Part of a ring of them, further out than any camera goes for an ordinary shot.
fn trees(clump: u32, random: &mut Stream) -> Model {
    const IN_A_CLUMP: u32 = 9;
    const COUNT: u32 = CLUMPS * IN_A_CLUMP;
    let mut model = Model::default();
    for index in clump * IN_A_CLUMP..(clump + 1) * IN_A_CLUMP {
        let angle = std::f32::consts::TAU * (index as f32 + random.random::<f32>()) / COUNT as f32;
        let foot = Quat::from_rotation_y(angle) * Vec3::X * random.random_range(62.0..85.0);
        let height = random.random_range(6.0..11.0);
        let green = rgb(0x27503a).lerp_to_gamma(rgb(0x4d7a58), random.random());
        let crown = Sphere::new(1.0).mesh().uv(7, 4);
        let pose = Transform::from_translation(foot.with_y(height * 0.45));
        model.add(
            crown,
            pose.with_scale(Vec3::new(3.6, height * 0.55, 3.6)),
            green,
        );
    }
    model
}

/// The court's lines and the net, as marks, which stay smooth and visible at any distance.
pub(super) fn draw_lines(marks: &mut Batch, eye: Vec3) {
    // About a pixel up, or from a low camera the ground would hide half of each line's width.
    let lifted = |x, z| Vec3::new(x, 0.0012 * eye.distance(Vec3::new(x, 0.0, z)), z);
    let mut line = |[x, z, to_x, to_z]: [f32; 4]| {
        marks.line(lifted(x, z), lifted(to_x, to_z), 2.0, theme::TEXT);
    };
    line([0.0, -SERVICE, 0.0, SERVICE]);
    for side in [-1.0, 1.0] {
        let (end, service) = (side * HALF_LENGTH, side * SERVICE);
        line([side * DOUBLES, -HALF_LENGTH, side * DOUBLES, HALF_LENGTH]);
        line([side * SINGLES, -HALF_LENGTH, side * SINGLES, HALF_LENGTH]);
        line([-DOUBLES, end, DOUBLES, end]);
        line([-SINGLES, service, SINGLES, service]);
        line([0.0, end, 0.0, end - side * 0.2]);
    }

    let at = |x: f32, share: f32| Vec3::new(x, net_height(x.into()) as f32 * share, 0.0);
    let mesh = Color32::from_rgba_unmultiplied(10, 16, 26, 120);
    for end in [-POST, POST] {
        marks.triangle([at(0.0, 0.0), at(end, 0.0), at(end, 1.0)], mesh);
        marks.triangle([at(0.0, 0.0), at(end, 1.0), at(0.0, 1.0)], mesh);
    }
    for x in (-32..=32).map(|cord| cord as f32 * POST / 32.0) {
        marks.line(at(x, 0.0), at(x, 1.0), 0.7, mesh);
    }
    for share in [0.0, 0.2, 0.4, 0.6, 0.8] {
        marks.path([-POST, 0.0, POST].map(|x| at(x, share)), 0.7, mesh);
    }
    marks.line(at(0.0, 0.0), at(0.0, 1.0), 1.5, theme::TEXT);
    marks.path([-POST, 0.0, POST].map(|x| at(x, 1.0)), 3.0, Color32::WHITE);
}
