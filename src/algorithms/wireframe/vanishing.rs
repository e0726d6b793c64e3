//! Where parallel edges meet in a picture.

#![expect(clippy::disallowed_types, reason = "no run depends on this")]

use std::cmp::Reverse;

use bevy_math::{Mat4, Vec2, Vec3};
use foldhash::HashMap;

use super::Wireframe;

/// Directions are the same if they agree to one part in this many.
const PRECISION: f32 = 2000.0;
/// A vanishing point more than this many half-screens away counts as infinitely far.
const FARTHEST: f32 = 1e4;

/// Edges that run the same way.
#[derive(Debug, Clone, PartialEq)]
pub struct Family {
    pub direction: Vec3,
    /// Indices into the wireframe's edges.
    pub edges: Vec<usize>,
}

/// Sorts the edges by direction, the largest family first.
pub fn families(frame: &Wireframe) -> Vec<Family> {
    let mut families = Vec::new();
    let mut numbers = HashMap::default();
    for (edge, [from, to]) in frame.lines().enumerate() {
        let direction = (to - from).normalize_or_zero();
        let rounded = (direction * PRECISION).round().as_ivec3();
        let either_way = rounded.to_array().max((-rounded).to_array());
        let number = *numbers.entry(either_way).or_insert_with(|| {
            families.push(Family {
                direction,
                edges: Vec::new(),
            });
            families.len() - 1
        });
        families[number].edges.push(edge);
    }
    families.sort_by_key(|family| Reverse(family.edges.len()));
    families
}

/// Where all lines along `direction` meet, in coordinates that run from −1 to 1 across the screen.
/// Nothing, if they stay parallel in the picture.
///
/// A point carried ever further along a line has homogeneous coordinates that tend to
/// `(direction, 0)`, wherever it began. The camera's matrix projects that like any other point.
pub fn vanishing_point(clip_from_world: Mat4, direction: Vec3) -> Option<Vec2> {
    let clip = clip_from_world * direction.extend(0.0);
    let across = Vec2::new(clip.x, clip.y);
    (clip.w.abs() * FARTHEST > across.length()).then(|| across / clip.w)
}

#[cfg(test)]
mod tests {
    use super::{super::shapes, *};

    fn view() -> Mat4 {
        Mat4::look_at_rh(Vec3::new(4.0, 3.0, 6.0), Vec3::ZERO, Vec3::Y)
    }

    #[test]
    fn a_cuboid_has_three_families_and_a_cylinder_one_large_one() {
        let sizes = |frame| {
            families(&frame)
                .iter()
                .map(|family| family.edges.len())
                .collect::<Vec<_>>()
        };
        assert_eq!(sizes(shapes::cuboid(Vec3::new(1.0, 2.0, 3.0))), [4, 4, 4]);
        assert_eq!(sizes(shapes::cylinder(1.0, 2.0, 8)), [8, 4, 4, 4, 4]);
    }

    #[test]
    fn every_projected_edge_points_at_its_vanishing_point() {
        let camera = Mat4::perspective_infinite_reverse_rh(1.0, 1.5, 0.1) * view();
        let frame = shapes::cylinder(1.0, 2.0, 6);
        let lines: Vec<_> = frame.lines().collect();
        for family in families(&frame) {
            let point = vanishing_point(camera, family.direction).unwrap();
            for edge in family.edges {
                let [from, to] = lines[edge].map(|end| camera.project_point3(end).truncate());
                assert!(
                    (to - from)
                        .normalize()
                        .perp_dot((point - from).normalize())
                        .abs()
                        < 1e-4
                );
            }
        }
    }

    #[test]
    fn nothing_vanishes_without_perspective_or_square_to_the_view() {
        let flat = Mat4::orthographic_rh(-1.0, 1.0, -1.0, 1.0, 0.1, 100.0) * view();
        assert_eq!(vanishing_point(flat, Vec3::X), None);
        assert_eq!(
            vanishing_point(Mat4::perspective_rh(1.0, 1.0, 0.1, 100.0), Vec3::X),
            None
        );
    }
}
