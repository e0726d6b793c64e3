//! The court, the net's posts and everything round them, built once.

use bevy::math::DVec3;
use rand::RngExt;

use super::{
    super::{Player, Tennis, TennisSetup, matchplay::Point},
    camera,
    places::{Moving, place},
};
use crate::{
    algorithms::tennis::{
        collision::Surface,
        court::{self, net_height},
    },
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
/// The wall behind each end: half its width, its height, and how far it is from the net.
const BACKSTOP: Vec3 = Vec3::new(STANDS.x, 2.4, RUN_OFF.y + 2.0);
const HORIZON: f32 = 600.0;
const CLUMPS: u32 = 8;
const HAZE: Color32 = rgb(0xa9c6dd);
const LAWN: Color32 = rgb(0x33593c);

pub(super) fn plugin(app: &mut App) {
    app.show::<Tennis>()
        .on_start(build)
        .on_draw((turn_round, draw_court.in_set(OnGround).after(camera::aim)));
}

/// Marks that lie under all others.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct OnGround;

/// It turns round when the players change ends, since Near is always at positive z.
#[derive(Component)]
struct Stadium;

fn turn_round(parts: Query<&mut Transform, With<Stadium>>, point: If<Res<Point>>) {
    let angle = std::f32::consts::PI * f32::from(u8::from(point.have_changed_ends));
    for mut part in parts {
        part.set_if_neq(Transform::from_rotation(Quat::from_rotation_y(angle)));
    }
}

fn draw_court(
    mut stage: ResMut<Stage>,
    players: Query<Moving, With<Player>>,
    playhead: Res<Playhead>,
) {
    let eye = stage.lens().pose.translation;
    draw_lines(&mut stage.world, eye);
    for player in players {
        stage.blob_shadow(place(player, playhead.blend), 0.45);
    }
}

/// Of the court, and of the ground round it.
pub(super) fn colours(surface: Surface) -> [Color32; 2] {
    match surface {
        Surface::Hard => [0x2d62a3, 0x35795a],
        Surface::Clay => [0xa85632, 0x9a4f30],
        Surface::Grass => [0x4a8440, 0x41773b],
    }
    .map(rgb)
}

fn build(mut commands: Commands, mut surfaces: Surfaces, setup: Res<TennisSetup>) {
    let mut model = Model::default();
    ground(
        &mut model,
        colours(if setup.is_real() {
            setup.surface
        } else {
            Surface::Hard
        }),
    );
    furniture(&mut model);
    // The scenery is no part of the run, so it does not follow the seed.
    let random = &mut Streams::new(0).fresh("scenery", 0);
    for side in [-1.0, 1.0] {
        stand(&mut model, side, random);
        backstop(&mut model, side);
    }
    // Each clump is a prop of its own, so that those out of sight cost nothing.
    for clump in 0..CLUMPS {
        commands.spawn((Stadium, surfaces.prop(trees(clump, random), Finish::Matte)));
    }
    commands.spawn((Stadium, surfaces.prop(model, Finish::Matte)));
    commands.spawn(surfaces.prop(Model::sky(HORIZON, HAZE, rgb(0x2c5a96)), Finish::Flat));
}

/// Nested borders that do not overlap, so that no pixel is drawn twice and no depths fight.
fn ground(model: &mut Model, [inside, outside]: [Color32; 2]) {
    let court = Vec2::new(DOUBLES, HALF_LENGTH);
    model.floor(Rect::from_center_half_size(Vec2::ZERO, court), 0.0, inside);
    for [(inner, near), (outer, far)] in [
        [(court, outside), (BACKSTOP.xz(), outside)],
        [(BACKSTOP.xz(), LAWN), (Vec2::splat(70.0), LAWN)],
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

/// It has only its inner face, so a camera behind it sees through it.
fn backstop(model: &mut Model, end: f32) {
    let corners = [(1.0, 0.0), (-1.0, 0.0), (-1.0, 1.0), (1.0, 1.0)];
    model.face(
        corners.map(|(x, y)| BACKSTOP * Vec3::new(x * end, y, end)),
        rgb(0x24485f),
    );
}

pub(super) fn is_behind_backstop(point: DVec3) -> bool {
    let point = point.as_vec3().abs();
    point.z > BACKSTOP.z - 0.1 && point.xy().cmplt(BACKSTOP.xy()).all()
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

/// The ends of each of the court's lines, as x and z.
pub(super) fn lines() -> impl Iterator<Item = [Vec2; 2]> {
    let of_side = |side: f32| {
        let (end, service) = (side * HALF_LENGTH, side * SERVICE);
        [
            [side * DOUBLES, -HALF_LENGTH, side * DOUBLES, HALF_LENGTH],
            [side * SINGLES, -HALF_LENGTH, side * SINGLES, HALF_LENGTH],
            [-DOUBLES, end, DOUBLES, end],
            [-SINGLES, service, SINGLES, service],
            [0.0, end, 0.0, end - side * 0.2],
            [0.0, 0.0, 0.0, service],
        ]
    };
    let all = [-1.0, 1.0].into_iter().flat_map(of_side);
    all.map(|[x, z, to_x, to_z]| [Vec2::new(x, z), Vec2::new(to_x, to_z)])
}

/// The court's lines and the net, as marks, which stay smooth and visible at any distance.
fn draw_lines(marks: &mut Batch, eye: Vec3) {
    // About a pixel up, or from a low camera the ground would hide half of each line's width.
    let lifted = |Vec2 { x, y: z }| Vec3::new(x, 0.0012 * eye.distance(Vec3::new(x, 0.0, z)), z);
    for line in lines() {
        marks.path(line.map(lifted), 2.0, theme::TEXT);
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
