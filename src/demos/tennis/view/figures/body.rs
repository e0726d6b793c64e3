//! The pieces of a player, and their sizes in metres.

use std::f32::consts::FRAC_PI_2;

use super::super::places::colour_of;
use crate::{
    algorithms::tennis::court::Side,
    shell::prelude::{theme::rgb, *},
};

/// Each half of a leg, and of an arm as far as the hand.
pub const LEG: f32 = 0.45;
pub const ARM: f32 = 0.3;
pub const ANKLE: f32 = 0.075;
/// The right hip and shoulder, and the head, from the middle of the pelvis.
pub const HIP: Vec3 = Vec3::new(0.095, -0.02, 0.0);
pub const SHOULDER: Vec3 = Vec3::new(0.2, 0.49, 0.0);
pub const HEAD: Vec3 = Vec3::new(0.0, 0.73, -0.02);
/// From the hand to the middle of the strings.
pub const RACKET: f32 = 0.48;

/// Those with a number come in pairs: 0 is the right one. Half a limb hangs down from its joint,
/// and the racket is modelled round the middle of its strings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bone {
    Pelvis,
    Chest,
    Head,
    Racket,
    Thigh(usize),
    Shin(usize),
    Shoe(usize),
    UpperArm(usize),
    Forearm(usize),
}

impl Bone {
    pub const ALL: [Self; 14] = {
        use Bone::*;
        [
            Pelvis,
            Chest,
            Head,
            Racket,
            Thigh(0),
            Thigh(1),
            Shin(0),
            Shin(1),
            Shoe(0),
            Shoe(1),
            UpperArm(0),
            UpperArm(1),
            Forearm(0),
            Forearm(1),
        ]
    };

    pub(super) fn model(self, side: Side) -> Model {
        let (white, dark, shirt) = (rgb(0xe9edf3), rgb(0x20262f), colour_of(side));
        let (skin, hair) = match side {
            Side::Near => (rgb(0xdcae88), rgb(0x4a3222)),
            Side::Far => (rgb(0x94633f), rgb(0x1b1512)),
        };
        let (down, at) = (|length: f32| Vec3::NEG_Y * length, Vec3::new);
        let mut model = Model::default();
        match self {
            Self::Pelvis => model.limb(at(-0.05, 0.0, 0.0), at(0.05, 0.0, 0.0), 0.13, white),
            Self::Chest => {
                let trunk = Capsule3d::new(0.175, 0.24)
                    .mesh()
                    .longitudes(8)
                    .latitudes(4);
                let pose = Transform::from_xyz(0.0, 0.27, 0.0).with_scale(at(1.0, 1.0, 0.75));
                model
                    .add(trunk, pose, shirt)
                    .limb(at(-0.15, 0.47, 0.0), at(0.15, 0.47, 0.0), 0.09, shirt)
                    .limb(at(0.0, 0.55, 0.0), at(0.0, 0.64, -0.01), 0.05, skin)
            }
            Self::Head => model
                .ball(Vec3::ZERO, 0.11, skin)
                .ball(at(0.0, 0.03, 0.022), 0.112, hair)
                .cuboid(at(-0.085, 0.04, -0.19), at(0.085, 0.06, -0.04), white),
            Self::Racket => {
                let head = Torus::new(0.125, 0.155)
                    .mesh()
                    .minor_resolution(4)
                    .major_resolution(14);
                let upright = Transform::from_rotation(Quat::from_rotation_x(FRAC_PI_2));
                for offset in [-0.065, 0.0, 0.065] {
                    model.cuboid(
                        at(offset - 0.004, -0.15, -0.003),
                        at(offset + 0.004, 0.15, 0.003),
                        white,
                    );
                    model.cuboid(
                        at(-0.12, offset - 0.004, -0.003),
                        at(0.12, offset + 0.004, 0.003),
                        white,
                    );
                }
                model
                    .add(head, upright.with_scale(at(1.0, 1.0, 1.25)), theme::RED)
                    .limb(down(0.19), down(RACKET + 0.05), 0.019, dark)
            }
            Self::Thigh(_) => model.limb(Vec3::ZERO, down(0.2), 0.092, white).limb(
                down(0.2),
                down(LEG),
                0.066,
                skin,
            ),
            Self::Shin(_) => model.limb(Vec3::ZERO, down(0.3), 0.055, skin).limb(
                down(0.34),
                down(LEG),
                0.046,
                white,
            ),
            Self::Shoe(_) => {
                model.limb(at(0.0, -0.022, 0.03), at(0.0, -0.022, -0.13), 0.053, white)
            }
            Self::UpperArm(_) => model.limb(Vec3::ZERO, down(0.13), 0.062, shirt).limb(
                down(0.13),
                down(ARM),
                0.045,
                skin,
            ),
            Self::Forearm(_) => model.limb(Vec3::ZERO, down(ARM), 0.04, skin),
        };
        model
    }
}
