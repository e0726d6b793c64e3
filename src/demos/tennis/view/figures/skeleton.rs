//! From a pose, a ball and two feet to the place of every bone, by inverse kinematics.

use super::{
    body::{ANKLE, ARM, Bone, HEAD, HIP, LEG, RACKET, SHOULDER},
    cue::{Action, Cue},
    footwork::Foot,
    swing::{self, Pose},
};
use crate::shell::prelude::*;

/// The height of the pelvis, in metres: standing tall, and at its lowest.
const TALL: f32 = 0.97;
const LOWEST: f32 = 0.48;
/// The furthest that a swing is moved along the ground to meet a ball.
const LUNGE: f32 = 2.1;
/// The share of that which the whole body makes; the arm does the rest.
const BODY_SHARE: f32 = 0.55;
/// The swing is bent towards the ball over this many ticks either side of it, and the body over more.
const BENDING: f32 = 11.0;
const SHIFTING: f32 = 22.0;

/// The upper body, in the world.
pub struct Posture {
    pelvis: Vec3,
    /// The way that the pose faces, in radians.
    yaw: f32,
    twist: f32,
    lean: f32,
    hand: Vec3,
    racket: Vec3,
    free_hand: Vec3,
    /// How much of a swing there is, and how near it is to the ball: each from 0 to 1.
    swinging: f32,
    meeting: f32,
    feet: [Foot; 2],
}

impl Posture {
    pub fn new(
        feet: Vec3,
        to_net: f32,
        veer: f32,
        carried: Pose,
        swing: Option<(Cue, f32)>,
    ) -> Self {
        let mut pose = carried;
        let (mut swinging, mut meeting, mut shift) = (0.0, 0.0, Vec3::ZERO);
        if let Some((cue, left)) = swing {
            let ball = Quat::from_rotation_y(-to_net) * (cue.ball - feet);
            let (ticks, amount) = swing::progress(&cue);
            let near =
                |span: f32| EaseFunction::SmoothStep.sample_clamped(1.0 - ticks.abs() / span);
            let (swung, moved) = bent(cue.action, ticks, ball, [near(BENDING), near(SHIFTING)]);
            swinging = amount * left;
            (meeting, shift) = (near(BENDING) * swinging, moved * swinging);
            pose = pose.lerp(swung, swinging);
        }
        let yaw = to_net + veer * (1.0 - swinging);
        let turn = Quat::from_rotation_y(yaw);
        let placed = |point: Vec3| feet + turn * (point + shift);
        Self {
            pelvis: placed(Vec3::Y * (TALL - pose.trunk.z)),
            yaw,
            twist: pose.trunk.x,
            lean: pose.trunk.y,
            hand: placed(pose.hand),
            racket: turn * pose.racket,
            free_hand: placed(pose.free_hand),
            swinging,
            meeting,
            feet: default(),
        }
        .reaching()
    }

    /// Carries the body as far as the arm falls short, in a lunge, a crouch or a jump.
    fn reaching(mut self) -> Self {
        let to_hand = self.hand - self.shoulder(0);
        let short = (to_hand - to_hand.clamp_length_max(2.0 * ARM - 0.01)) * self.meeting;
        self.pelvis += short;
        self.free_hand += short;
        self
    }

    pub fn centre(&self) -> Vec2 {
        self.pelvis.xz()
    }

    pub fn hip_yaw(&self) -> f32 {
        self.yaw + 0.65 * self.twist
    }

    /// Wide to wait and to hit, and narrow to run.
    pub fn stance_width(&self, pace: f32) -> f32 {
        0.27 - 0.17 * pace * (1.0 - 0.6 * self.swinging)
    }

    fn hip(&self, side: usize) -> Vec3 {
        self.pelvis + Quat::from_rotation_y(self.hip_yaw()) * mirrored(HIP, side)
    }

    fn chest(&self) -> Quat {
        // It leans partly towards the net, and partly the way that it is turned.
        let (yaw, lean) = (Quat::from_rotation_y, Quat::from_rotation_x);
        yaw(self.yaw + self.twist / 2.0) * lean(-self.lean) * yaw(self.twist / 2.0)
    }

    fn shoulder(&self, side: usize) -> Vec3 {
        self.pelvis + self.chest() * mirrored(SHOULDER, side)
    }

    /// Sinks as far as the legs need to reach the feet, unless the player is jumping.
    pub fn stand_on(&mut self, feet: [Foot; 2]) {
        self.feet = feet;
        if self.pelvis.y > TALL {
            return;
        }
        let highest = |side: usize| {
            let out = self.hip(side).xz().distance(feet[side].ankle.xz());
            let reach = 2.0 * LEG - 0.005;
            ANKLE - HIP.y + (reach * reach - out * out).max(0.0).sqrt()
        };
        let planted = (0..2).filter(|&side| feet[side].is_planted());
        let height = planted
            .map(highest)
            .fold(self.pelvis.y, f32::min)
            .max(LOWEST);
        let sunk = Vec3::Y * (height - self.pelvis.y);
        self.pelvis += sunk;
        self.free_hand += sunk;
        self.hand += sunk * (1.0 - self.meeting);
    }

    pub fn skeleton(mut self, ball_in_hand: Option<Vec3>) -> Skeleton {
        self.free_hand = ball_in_hand.map_or(self.free_hand, |ball| ball - Vec3::Y * 0.05);
        let posture = self.reaching();
        let legs = [0, 1].map(|side| {
            let foot = posture.feet[side];
            let knee = Quat::from_rotation_y(posture.hip_yaw())
                * mirrored(Vec3::new(0.3, 0.0, -1.0), side);
            Joints::solve(posture.hip(side), foot.ankle, LEG, knee)
        });
        let arms = [0, 1].map(|side| {
            let elbow = posture.chest() * mirrored(Vec3::new(0.7, -0.8, 0.35), side);
            Joints::solve(
                posture.shoulder(side),
                [posture.hand, posture.free_hand][side],
                ARM,
                elbow,
            )
        });
        Skeleton {
            posture,
            legs,
            arms,
        }
    }
}

/// The swing, moved so that the strings are on the ball at tick 0. Also gives the part of that move
/// which the whole body makes.
fn bent(action: Action, ticks: f32, ball: Vec3, [bending, shifting]: [f32; 2]) -> (Pose, Vec3) {
    let ball = ball.with_y(0.0).clamp_length_max(LUNGE).with_y(ball.y);
    let (mut pose, usual) = (swing::pose_at(action, ticks), swing::pose_at(action, 0.0));
    let off = ball - (usual.hand + usual.racket * RACKET);
    // The racket points down at a low ball, and up at a high one. Only the knees can lower the body.
    let racket = (usual.racket + off.with_z(0.0).with_x(0.0) * 1.1).normalize();
    let shift = (off * BODY_SHARE).with_y((off.y * 0.35).min(0.0));
    let hand = ball - racket * RACKET - shift - usual.hand;
    pose.hand += hand * Vec3::new(bending, shifting, bending);
    pose.racket = (pose.racket + (racket - usual.racket) * bending).normalize_or(racket);
    if action == Action::Backhand {
        pose.free_hand = pose.hand + pose.racket * 0.09;
    }
    (pose, shift * shifting)
}

fn mirrored(right: Vec3, side: usize) -> Vec3 {
    right.with_x(right.x * [1.0, -1.0][side])
}

/// The root, the middle joint and the end of a limb.
#[derive(Clone, Copy)]
struct Joints([Vec3; 3]);

impl Joints {
    /// Two bones of one length, which bend towards `pole` and end as near `goal` as they can.
    fn solve(root: Vec3, goal: Vec3, length: f32, pole: Vec3) -> Self {
        let span = (goal - root).clamp_length_max(2.0 * length);
        let bend = (length * length - span.length_squared() / 4.0)
            .max(0.0)
            .sqrt();
        let out = pole
            .reject_from_normalized(span.normalize_or(Vec3::Y))
            .normalize_or_zero();
        Self([root, root + span / 2.0 + out * bend, root + span])
    }

    fn bone(self, half: usize) -> Transform {
        let way = (self.0[half + 1] - self.0[half]).normalize_or(Vec3::NEG_Y);
        Transform::from_translation(self.0[half])
            .with_rotation(Quat::from_rotation_arc(Vec3::NEG_Y, way))
    }
}

pub struct Skeleton {
    posture: Posture,
    legs: [Joints; 2],
    arms: [Joints; 2],
}

impl Skeleton {
    /// In the world.
    pub fn place(&self, bone: Bone) -> Transform {
        let posture = &self.posture;
        let facing = |at: Vec3, yaw: f32| {
            Transform::from_translation(at).with_rotation(Quat::from_rotation_y(yaw))
        };
        match bone {
            Bone::Pelvis => facing(posture.pelvis, posture.hip_yaw()),
            Bone::Chest => {
                Transform::from_translation(posture.pelvis).with_rotation(posture.chest())
            }
            Bone::Head => facing(
                posture.pelvis + posture.chest() * HEAD,
                posture.yaw + 0.3 * posture.twist,
            ),
            Bone::Racket => {
                let net = Quat::from_rotation_y(posture.yaw) * Vec3::Z;
                Transform::from_translation(self.arms[0].0[2] + posture.racket * RACKET).aligned_by(
                    Vec3::Y,
                    posture.racket,
                    Vec3::Z,
                    net,
                )
            }
            Bone::Thigh(side) => self.legs[side].bone(0),
            Bone::Shin(side) => self.legs[side].bone(1),
            Bone::Shoe(side) => facing(self.legs[side].0[2], posture.feet[side].yaw),
            Bone::UpperArm(side) => self.arms[side].bone(0),
            Bone::Forearm(side) => self.arms[side].bone(1),
        }
    }
}
