//! Rotations and translations, and how a list of them becomes one rigid motion.

use bevy_math::Vec3;
use serde::{Deserialize, Serialize};

use super::pose::{Pose, Rotation};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Move {
    /// Anticlockwise, seen from the tip of `axis`, about the line through `pivot`.
    Rotate {
        axis: Vec3,
        degrees: f32,
        #[serde(default)]
        pivot: Vec3,
    },
    Translate {
        by: Vec3,
    },
}

impl Move {
    /// The motion that makes `share` of this move. A rotation with no axis stays put.
    pub fn motion(self, share: f32) -> Pose {
        match self {
            Self::Translate { by } => Pose::at(by * share),
            Self::Rotate {
                axis,
                degrees,
                pivot,
            } => {
                let rotation =
                    Rotation::about(axis.normalize_or_zero() * (degrees * share).to_radians());
                // Carry the pivot to the origin, turn, and carry it back.
                Pose {
                    rotation,
                    translation: pivot,
                } * Pose::at(-pivot)
            }
        }
    }
}

/// Where `pose` ends up after `share` of each move in turn.
pub fn apply(moves: &[Move], share: f32, pose: Pose) -> Pose {
    let mut pose = moves
        .iter()
        .fold(pose, |pose, next| next.motion(share) * pose);
    // Rounding would otherwise stretch the shape a little more with every step.
    pose.rotation = pose.rotation.normalized();
    pose
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moved(moves: &[Move], steps: usize, point: Vec3) -> Vec3 {
        let pose = (0..steps).fold(Pose::default(), |pose, _| apply(moves, 1.0, pose));
        pose * point
    }

    #[test]
    fn the_order_of_moves_matters() {
        let turn = Move::Rotate {
            axis: Vec3::Z,
            degrees: 90.0,
            pivot: Vec3::ZERO,
        };
        let slide = Move::Translate { by: Vec3::X };
        assert!(moved(&[turn, slide], 1, Vec3::X).abs_diff_eq(Vec3::new(1.0, 1.0, 0.0), 1e-6));
        assert!(moved(&[slide, turn], 1, Vec3::X).abs_diff_eq(Vec3::new(0.0, 2.0, 0.0), 1e-6));
    }

    #[test]
    fn a_third_of_a_turn_about_a_diagonal_swaps_the_axes_at_the_pivot() {
        let pivot = Vec3::new(3.0, -1.0, 2.0);
        let turn = [Move::Rotate {
            axis: Vec3::splat(5.0),
            degrees: 120.0,
            pivot,
        }];
        assert!(moved(&turn, 1, pivot).abs_diff_eq(pivot, 1e-5));
        assert!(moved(&turn, 1, pivot + Vec3::X).abs_diff_eq(pivot + Vec3::Y, 1e-5));
    }

    #[test]
    fn a_shape_keeps_its_size_for_a_million_steps() {
        let turn = [Move::Rotate {
            axis: Vec3::new(1.0, 2.0, 3.0),
            degrees: 7.0,
            pivot: Vec3::ZERO,
        }];
        assert!((moved(&turn, 1_000_000, Vec3::X).length() - 1.0).abs() < 1e-5);
    }
}
