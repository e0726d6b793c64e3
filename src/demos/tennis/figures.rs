//! The players' bodies, posed each frame from where they are and where the ball will be met.

#![expect(clippy::disallowed_types, reason = "no run depends on this")]

use std::f32::consts::{PI, TAU};

use bevy::math::DVec2;

use super::{
    Tennis, TennisState,
    places::{Moving, colour_of, place},
    play::{Play, SERVE_HEIGHT, TOSS_TICKS, in_hand},
    players::{DistanceRun, Player},
};
use crate::{
    algorithms::tennis::court::Side,
    shell::prelude::{theme::rgb, *},
};

const HIP: Vec3 = Vec3::new(0.1, 0.92, 0.0);
const SHOULDER: Vec3 = Vec3::new(0.22, 1.42, 0.0);
const THIGH: f32 = 0.45;
const ARM: f32 = 0.55;
/// From the shoulder to the middle of the racket's head.
const RACKET: f32 = 1.0;
/// Metres covered in a left step and a right.
const STRIDE: f32 = 2.3;
/// The backswing and the follow-through, in ticks.
const WIND_UP: f32 = 26.0;
const FOLLOW_THROUGH: f32 = 24.0;
/// The last part of the wind-up, in which the racket comes forward.
const FORWARD: f32 = 8.0;
/// How far round the racket goes either side of the ball, in radians.
const SWING: f32 = 1.25;

pub(super) fn plugin(app: &mut App) {
    app.show::<Tennis>().on_start(build).on_draw(pose);
}

/// A rigid piece of a player, modelled hanging down from its joint. It is the child of the player,
/// or for a shin of the thigh.
#[derive(Component, Clone, Copy)]
pub struct Limb(pub Side, Part);

#[derive(Clone, Copy)]
enum Part {
    Trunk,
    /// On the right if the number is 1, on the left if −1.
    Thigh(f32),
    Shin(f32),
    FreeArm,
    RacketArm,
}

/// What eases from frame to frame.
#[derive(Component, Default, Clone, Copy)]
struct Stance {
    /// In radians; at zero the player faces −z.
    heading: f32,
    /// From 0, standing, to 1, running.
    pace: f32,
}

fn build(mut commands: Commands, mut surfaces: Surfaces, players: Query<(Entity, &Player)>) {
    let (white, down) = (rgb(0xe9edf3), Vec3::NEG_Y);
    for (player, &Player(side)) in players {
        let (shirt, skin, hair) = match side {
            Side::Near => (colour_of(side), rgb(0xdcae88), rgb(0x4a3222)),
            Side::Far => (colour_of(side), rgb(0x94633f), rgb(0x1b1512)),
        };
        commands.entity(player).insert((Prop, Stance::default()));
        let legs = [1.0, -1.0].map(|x| [Part::Thigh(x), Part::Shin(x)]);
        let mut last = player;
        for part in [Part::Trunk, Part::FreeArm, Part::RacketArm]
            .into_iter()
            .chain(legs.concat())
        {
            let mut model = Model::default();
            match part {
                Part::Trunk => model
                    .limb(Vec3::Y * 1.1, Vec3::Y * 1.33, 0.175, shirt)
                    .limb(SHOULDER.with_x(-0.16), SHOULDER.with_x(0.16), 0.09, shirt)
                    .limb(HIP.with_x(-0.05), HIP.with_x(0.05), 0.145, white)
                    .ball(Vec3::Y * 1.66, 0.12, skin)
                    .ball(Vec3::new(0.0, 1.695, 0.025), 0.12, hair),
                Part::Thigh(_) => model.limb(Vec3::ZERO, down * 0.2, 0.095, white).limb(
                    down * 0.2,
                    down * THIGH,
                    0.068,
                    skin,
                ),
                Part::Shin(_) => model.limb(Vec3::ZERO, down * 0.38, 0.056, skin).limb(
                    Vec3::new(0.0, -0.42, 0.03),
                    Vec3::new(0.0, -0.42, -0.12),
                    0.055,
                    white,
                ),
                Part::FreeArm | Part::RacketArm => model
                    .limb(Vec3::ZERO, down * 0.14, 0.065, shirt)
                    .limb(down * 0.14, down * ARM, 0.046, skin),
            };
            if let Part::RacketArm = part {
                let head = Torus::new(0.135, 0.17)
                    .mesh()
                    .minor_resolution(5)
                    .major_resolution(16);
                let upright = Transform::from_translation(down * RACKET)
                    .with_rotation(Quat::from_rotation_x(PI / 2.0));
                model.limb(down * ARM, down * (RACKET - 0.19), 0.02, rgb(0x20262f));
                model.add(head, upright.with_scale(Vec3::new(1.0, 1.0, 1.25)), white);
            }
            let parent = if let Part::Shin(_) = part {
                last
            } else {
                player
            };
            let solid = surfaces.prop(model, Finish::Matte);
            last = commands
                .spawn((Limb(side, part), solid, ChildOf(parent)))
                .id();
        }
    }
}

/// Where this side's racket meets the ball, and the ticks since then: negative beforehand.
fn contact(
    side: Side,
    feet: DVec2,
    play: &Play,
    state: TennisState,
    blend: f32,
) -> Option<(Vec3, f32)> {
    if state == TennisState::Serving {
        let ticks = play.timer as f32 + blend - 1.0 - TOSS_TICKS as f32;
        let ball = in_hand(side, feet, SERVE_HEIGHT).as_vec3();
        return (side == play.score.server()).then_some((ball, ticks));
    }
    let stroke = play
        .stroke
        .as_ref()
        .filter(|_| state == TennisState::Rally)?;
    let age = stroke.age as f32 + blend - 1.0;
    if stroke.hitter == side {
        return Some((stroke.flight.from.as_vec3(), age));
    }
    stroke
        .interception
        .map(|point| (point.ball.as_vec3(), age - point.tick as f32))
}

/// How much of a swing there is, from 0 to 1, and how far round it is, from −1 to 1.
fn swing(ticks: f32) -> (f32, f32) {
    let smooth = |share: f32| EaseFunction::SmoothStep.sample_clamped(share);
    let amount =
        smooth((ticks + WIND_UP) / (WIND_UP - FORWARD)) * smooth((FOLLOW_THROUGH - ticks) / 14.0);
    (amount, (ticks / FORWARD).clamp(-1.0, 1.0))
}

/// The pose of every part of one player.
struct Skeleton {
    body: Transform,
    racket_arm: Transform,
    /// How far through a stride the right leg is, in radians.
    gait: f32,
    pace: f32,
}

impl Skeleton {
    fn new(
        side: Side,
        moving @ (position, previous): Moving,
        run: DistanceRun,
        contact: Option<(Vec3, f32)>,
        stance: &mut Stance,
        playhead: &Playhead,
    ) -> Self {
        let step = (position.0 - previous.0).xz().as_vec2();
        let (ball, ticks) = contact.unwrap_or((Vec3::ZERO, f32::MAX));
        let (swinging, round) = swing(ticks);
        // A runner faces the way they go, unless that is backwards or they are swinging.
        let to_net = if side == Side::Near { 0.0 } else { PI };
        let forwards = Vec2::from_angle(to_net).rotate(step) * 60.0;
        let veer = ops::atan2(-forwards.x, forwards.y.abs() + 1.0)
            * if forwards.y > 0.0 { -0.5 } else { 1.0 };
        stance.heading += (to_net + veer * (1.0 - swinging) - stance.heading) * playhead.ease(0.06);
        stance.pace += ((forwards.length() / 3.0).min(1.0) - stance.pace) * playhead.ease(0.05);

        let gait = (run.0 % f64::from(STRIDE)) as f32 - step.length() * (1.0 - playhead.blend);
        let gait = gait * TAU / STRIDE;
        let feet = place(moving, playhead.blend);
        let facing = Quat::from_rotation_y(stance.heading);
        // A forehand comes round anticlockwise from above, and a backhand the other way.
        let hand = (Quat::from_rotation_y(to_net) * (ball - feet)).x.signum();
        let twist = Quat::from_rotation_y(hand * round * swinging * 0.6);
        let body = Transform::from_translation(
            feet + Vec3::Y * 0.05 * (stance.pace * ops::cos(gait).abs() - 0.6),
        )
        .with_rotation(facing * twist);

        let shoulder = body.transform_point(SHOULDER);
        let ready = facing * Vec3::new(0.45, -0.45, -0.75 + 0.3 * stance.pace * ops::sin(gait));
        let to_ball = ball - shoulder;
        // Overhead, the racket goes over the top instead of round the side.
        let overhead = (to_ball.normalize_or_zero().y * 1.2).clamp(0.0, 1.0);
        let axis = (Vec3::Y * hand)
            .lerp(facing * Vec3::NEG_X, overhead)
            .normalize_or(Vec3::Y);
        let swung = Quat::from_axis_angle(axis, round * SWING) * to_ball.normalize_or(Vec3::X);
        let way = ready
            .normalize()
            .slerp(swung, swinging)
            .normalize_or(Vec3::NEG_Y);
        let stretch = 1.0
            + (to_ball.length() / RACKET - 1.0).clamp(-0.25, 0.4) * swinging * (1.0 - round.abs());
        let racket_arm = Transform::from_translation(shoulder)
            .aligned_by(Vec3::NEG_Y, way, Vec3::Z, Vec3::Z)
            .with_scale(Vec3::new(1.0, stretch, 1.0));
        Self {
            body,
            racket_arm,
            gait,
            pace: stance.pace,
        }
    }

    /// Relative to its parent.
    fn place(&self, part: Part) -> Transform {
        let joint = |at: Vec3, forwards: f32, outwards: f32| {
            Transform::from_translation(at)
                .with_rotation(Quat::from_rotation_z(outwards) * Quat::from_rotation_x(forwards))
        };
        let (sin, cos) = ops::sin_cos(self.gait);
        match part {
            Part::Trunk => Transform::IDENTITY,
            Part::Thigh(x) => joint(
                HIP.with_x(HIP.x * x),
                0.25 + 0.65 * self.pace * sin * x,
                0.13 * x * (1.0 - self.pace),
            ),
            Part::Shin(x) => {
                let bend = 0.42 + self.pace * (cos * x).max(0.0);
                joint(Vec3::NEG_Y * THIGH, -bend, 0.0)
            }
            Part::FreeArm => joint(
                SHOULDER.with_x(-SHOULDER.x),
                0.35 + 0.7 * self.pace * sin,
                -0.3,
            ),
            Part::RacketArm => {
                Transform::from_matrix(self.body.to_matrix().inverse()) * self.racket_arm
            }
        }
    }
}

fn pose(
    players: Query<(
        Entity,
        &Player,
        Moving,
        &DistanceRun,
        &mut Stance,
        &mut Transform,
    )>,
    mut limbs: Query<(&Limb, &mut Transform), Without<Player>>,
    children: Query<&Children>,
    play: Res<Play>,
    state: Res<State<TennisState>>,
    playhead: Res<Playhead>,
) {
    for (entity, &Player(side), moving, &run, mut stance, mut transform) in players {
        let contact = contact(side, moving.0.xz(), &play, *state.get(), playhead.blend);
        let skeleton = Skeleton::new(side, moving, run, contact, &mut stance, &playhead);
        *transform = skeleton.body;
        let mut limbs = limbs.iter_many_mut(children.iter_descendants(entity));
        while let Some((&Limb(_, part), mut transform)) = limbs.fetch_next() {
            *transform = skeleton.place(part);
        }
    }
}
