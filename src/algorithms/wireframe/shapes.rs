//! The ready-made shapes, each centred on the origin with `y` up.

use std::f32::consts::TAU;

use bevy_math::{Vec3, ops};

use super::{Wireframe, sides};

/// The turn that spreads points most evenly, as in a sunflower's head: a whole turn over φ².
const GOLDEN_ANGLE: f32 = 2.399_963;

pub fn cuboid(size: Vec3) -> Wireframe {
    let square = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
    prism(&square.map(|(x, z)| Vec3::new(x, 0.0, z) * size), size.y)
}

pub fn cylinder(radius: f32, height: f32, sides: u32) -> Wireframe {
    prism(&polygon(radius, sides), height)
}

/// Two pyramids base to base, so that every face is a triangle.
pub fn bipyramid(radius: f32, height: f32, corners: u32) -> Wireframe {
    let waist = polygon(radius, corners);
    let tip = Vec3::Y * height / 2.0;
    let slopes = waist
        .iter()
        .flat_map(|&corner| [[corner, tip], [corner, -tip]]);
    Wireframe::from_lines(sides(&waist).chain(slopes))
}

/// Lines from the origin, spread evenly over a cone that opens by `degrees` all round the `y` axis.
pub fn spray(length: f32, degrees: f32, lines: u32) -> Wireframe {
    let lowest = ops::cos(degrees.to_radians());
    Wireframe::from_lines((0..lines).map(|line| {
        // Slices of a sphere that are equally thick have equal areas.
        let y = 1.0 - (1.0 - lowest) * (line as f32 + 0.5) / lines as f32;
        let out = level(line as f32 * GOLDEN_ANGLE) * (1.0 - y * y).sqrt();
        [Vec3::ZERO, out.with_y(y) * length]
    }))
}

fn prism(section: &[Vec3], height: f32) -> Wireframe {
    let up = Vec3::Y * height / 2.0;
    Wireframe::from_lines(sides(section).flat_map(|[from, to]| {
        [
            [from - up, to - up],
            [from + up, to + up],
            [from - up, from + up],
        ]
    }))
}

fn polygon(radius: f32, corners: u32) -> Vec<Vec3> {
    (0..corners)
        .map(|corner| level(TAU * corner as f32 / corners as f32) * radius)
        .collect()
}

/// The level unit vector at this bearing.
fn level(radians: f32) -> Vec3 {
    let (sin, cos) = ops::sin_cos(radians);
    Vec3::new(cos, 0.0, sin)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn closed_shapes_obey_eulers_formula() {
        for (shape, faces) in [
            (cuboid(Vec3::new(1.0, 2.0, 3.0)), 6),
            (cylinder(1.0, 2.0, 16), 18),
            (bipyramid(1.0, 2.0, 5), 10),
        ] {
            assert_eq!(shape.points.len() + faces, shape.edges.len() + 2);
        }
    }

    #[test]
    fn a_spray_leaves_one_point_and_stays_in_its_cone() {
        let spray = spray(2.0, 30.0, 40);
        assert_eq!((spray.points.len(), spray.edges.len()), (41, 40));
        for [from, to] in spray.lines() {
            assert_eq!(from, Vec3::ZERO);
            assert!((to.length() - 2.0).abs() < 1e-5);
            assert!(to.angle_between(Vec3::Y).to_degrees() <= 30.0);
        }
    }
}
