//! The parts that the troll is made of, each modelled round the joint that it turns on.

use std::f32::consts::{FRAC_PI_2, TAU};

use super::super::palette;
use crate::{algorithms::troll::Patch, shell::prelude::*};

const HIDE: Color32 = theme::rgb(0xa9bff0);
const BELLY: Color32 = theme::rgb(0xe3e9fb);
const LID: Color32 = theme::rgb(0x93a8de);
const NOSE: Color32 = theme::rgb(0xffb0ae);
const HAIR: Color32 = theme::rgb(0xff7a45);
const BROW: Color32 = theme::rgb(0x6e2f1a);
const CLOTH: Color32 = theme::rgb(0xa85f32);

/// The radii of the head.
pub const SKULL: Vec3 = Vec3::new(0.45, 0.36, 0.37);
/// The length of an upper arm, and of a forearm.
pub const BONE: f32 = 0.33;
const EYE: f32 = 0.115;

/// A part that comes in pairs has its side: −1 or 1, along x.
#[derive(Component, Debug, Clone, Copy, PartialEq)]
pub enum Part {
    Trunk,
    Head,
    Eye(f32),
    Lid(f32),
    Brow(f32),
    Ear(f32),
    UpperArm(f32),
    Forearm(f32),
    Leg(f32),
    Foot(f32),
    /// A food, or a bowl from a spring.
    Held(Patch),
}

impl Part {
    pub fn all() -> impl Iterator<Item = Self> {
        use Part::*;
        let pairs = [Eye, Lid, Brow, Ear, UpperArm, Forearm, Leg, Foot].into_iter();
        let held = Patch::FOODS.into_iter().chain([Patch::Spring]).map(Held);
        let pairs = pairs.flat_map(|part| [-1.0, 1.0].map(part));
        [Trunk, Head].into_iter().chain(pairs).chain(held)
    }

    pub fn finish(self) -> Finish {
        match self {
            Self::Eye(_) => Finish::Flat,
            _ => Finish::Matte,
        }
    }

    /// Limbs run up +y from their joints.
    pub fn model(self) -> Model {
        let mut model = Model::default();
        let mut egg = |at: [f32; 3], radii: [f32; 3], colour| {
            let pose = Transform::from_translation(at.into()).with_scale(radii.into());
            let sides = if radii[0] > 0.3 { 20 } else { 10 };
            model.add(
                Sphere::new(1.0).mesh().uv(sides, sides * 3 / 5),
                pose,
                colour,
            );
        };
        match self {
            Self::Trunk => {
                egg([0.0, 0.3, 0.0], [0.38, 0.4, 0.33], HIDE);
                egg([0.0, 0.3, 0.14], [0.27, 0.27, 0.23], BELLY);
                egg([0.0, 0.08, 0.0], [0.37, 0.19, 0.33], CLOTH);
                egg([0.0, 0.3, -0.52], [0.08, 0.12, 0.08], HAIR);
                model.limb(vec3(0.0, 0.08, -0.3), vec3(0.0, 0.22, -0.5), 0.03, HIDE);
            }
            Self::Head => {
                egg([0.0; 3], SKULL.into(), HIDE);
                egg([0.0, -0.015, 0.38], [0.11, 0.08, 0.09], NOSE);
                add_hair(&mut model);
            }
            Self::Eye(_) => {
                egg([0.0; 3], [EYE; 3], Color32::WHITE);
                egg([0.0, 0.0, 0.09], [0.06, 0.066, 0.035], theme::BACKGROUND);
                egg([-0.02, 0.024, 0.118], [0.018, 0.018, 0.01], Color32::WHITE);
            }
            Self::Lid(_) => add_lid(&mut model),
            Self::Brow(_) => egg([0.0; 3], [0.11, 0.028, 0.035], BROW),
            Self::Ear(side) => {
                egg([0.15 * side, 0.0, 0.0], [0.21, 0.11, 0.045], HIDE);
                egg([0.16 * side, 0.0, 0.025], [0.14, 0.065, 0.03], NOSE);
            }
            Self::UpperArm(_) => _ = model.limb(Vec3::ZERO, Vec3::Y * BONE, 0.085, HIDE),
            Self::Forearm(_) => {
                egg([0.0, BONE, 0.0], [0.115; 3], HIDE);
                model.limb(Vec3::ZERO, Vec3::Y * BONE, 0.08, HIDE);
            }
            Self::Leg(_) => _ = model.limb(Vec3::ZERO, Vec3::Y * BONE, 0.1, HIDE),
            Self::Foot(_) => {
                egg([0.0, 0.0, 0.07], [0.135, 0.085, 0.2], HIDE);
                for toe in [-0.07, 0.0, 0.07] {
                    egg([toe, -0.01, 0.24], [0.04; 3], BELLY);
                }
            }
            Self::Held(food @ Patch::Mushrooms) => {
                egg([0.0, -0.02, 0.0], [0.06, 0.13, 0.06], BELLY);
                egg([0.0, 0.09, 0.0], [0.18, 0.08, 0.18], palette::colour(food));
            }
            Self::Held(food @ Patch::Berries) => {
                for at in [
                    [-0.07, 0.0, 0.0],
                    [0.07, 0.0, 0.0],
                    [0.0, 0.11, 0.0],
                    [0.0, 0.02, 0.1],
                ] {
                    egg(at, [0.08; 3], palette::colour(food));
                }
            }
            Self::Held(water @ Patch::Spring) => {
                egg([0.0, -0.02, 0.0], [0.21, 0.09, 0.19], CLOTH);
                egg(
                    [0.0, 0.04, 0.0],
                    [0.165, 0.04, 0.15],
                    palette::colour(water),
                );
            }
            Self::Held(food) => {
                egg([0.0; 3], [0.15, 0.14, 0.15], palette::colour(food));
                egg([0.04, 0.16, 0.0], [0.06, 0.025, 0.03], theme::GREEN);
            }
        }
        model
    }
}

/// A mop of tufts, fanned out from the crown.
fn add_hair(model: &mut Model) {
    for (sideways, back, length) in [
        (0.0, 0.0, 0.42),
        (-0.42, 0.05, 0.32),
        (0.42, 0.05, 0.34),
        (-0.2, 0.55, 0.34),
        (0.25, 0.6, 0.32),
        (0.0, 1.1, 0.26),
    ] {
        let turn = Quat::from_euler(EulerRot::ZXY, sideways, -back, 0.0);
        let pose = Transform::from_translation(turn * Vec3::Y * (0.3 + length / 2.0));
        let tuft = Cone::new(0.14, length).mesh().resolution(7);
        model.add(tuft, pose.with_rotation(turn), HAIR);
    }
}

/// The upper half of a shell round the eye, with lashes along its edge.
fn add_lid(model: &mut Model) {
    const SIDES: u32 = 12;
    let point = |side: u32, up: f32| {
        let turn = Quat::from_euler(EulerRot::YXZ, TAU * side as f32 / SIDES as f32, -up, 0.0);
        turn * Vec3::Z * (EYE + 0.02)
    };
    let bands = [
        (0.0, BROW),
        (0.14, LID),
        (0.6, LID),
        (1.1, LID),
        (FRAC_PI_2, LID),
    ];
    for side in 0..SIDES {
        for &[(low, colour), (high, _)] in bands.array_windows() {
            let corners = [(side, low), (side + 1, low), (side + 1, high), (side, high)];
            model.face(corners.map(|(side, up)| point(side, up)), colour);
        }
    }
}
