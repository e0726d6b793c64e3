//! Cube worlds against closed forms, and against listing every cube's own edges and faces.

#![expect(clippy::disallowed_types, reason = "no run depends on this")]

use std::collections::HashSet;

use bevy_math::{Quat, Vec3};
use itertools::{Itertools, iproduct};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{outline::*, plan::*, turn::*, walk::*, *};

fn expand(plan: &str) -> Result<Cubes, PlanError> {
    ron::from_str::<Plan>(plan).unwrap().expand()
}

fn parts(parts: &str) -> Cubes {
    expand(&format!("(parts: [{parts}])")).unwrap()
}

fn cubes(cells: &[[i32; 3]]) -> Cubes {
    Cubes::plain(cells.iter().copied().map(IVec3::from))
}

fn refusal(plan: &str) -> String {
    expand(plan).unwrap_err().to_string()
}

#[test]
fn steps_go_on_from_the_last_cube() {
    let stairs = parts("Cube(5, 0, 0), Step(by: (1, 1, 0), times: 2), Step(by: (0, 0, -3))");
    assert_eq!(
        stairs,
        cubes(&[[5, 0, 0], [6, 1, 0], [7, 2, 0], [7, 2, -3]])
    );
}

#[test]
fn a_hollow_box_is_a_solid_one_less_its_inside() {
    for (x, y, z) in iproduct!(0..5_usize, 0..5_usize, 0..5_usize) {
        let inside: usize = [x, y, z]
            .map(|side| side.saturating_sub(2))
            .iter()
            .product();
        assert_eq!(
            parts(&format!("Box(size: ({x}, {y}, {z}))")).len(),
            x * y * z
        );
        assert_eq!(
            parts(&format!("Box(size: ({x}, {y}, {z}), hollow: true)")).len(),
            x * y * z - inside
        );
    }
}

#[test]
fn groups_are_turned_and_then_moved() {
    let plan = r#"(
        groups: {"arm": [Cube(2, 0, 0)], "pair": [Place(group: "arm", times: 2, step: (0, 1, 0), turn: 90)]},
        parts: [Place(group: "pair", at: (10, 0, 0), facing: 180)],
    )"#;
    assert_eq!(expand(plan).unwrap(), cubes(&[[8, 0, 0], [10, 1, 2]]));
}

#[test]
fn any_turn_gives_each_cube_its_own_cell_near_the_true_place() {
    let block = parts("Box(at: (-6, -6, -6), size: (13, 13, 13))");
    for ((axis, vector), degrees) in iproduct!(
        [Axis::X, Axis::Y, Axis::Z].into_iter().zip(Vec3::AXES),
        [-100, 17, 45, 90, 200]
    ) {
        let turn = Turn::new(axis, degrees.into());
        let exact = Quat::from_axis_angle(vector, (degrees as f32).to_radians());
        assert!(block.cells().map(|cell| turn.apply(cell)).all_unique());
        assert!(
            block
                .cells()
                .all(|cell| turn.apply(cell).as_vec3().distance(exact * cell.as_vec3()) < 1.5)
        );
    }
}

#[test]
fn a_bad_group_is_refused_by_name() {
    assert_eq!(
        refusal(r#"(groups: {"a": [Place(group: "b")], "b": [Place(group: "a")]})"#),
        "group \"a\" contains itself: a → b → a"
    );
    let huge = r#"(groups: {"row": [Step(by: (1, 0, 0), times: 9000)], "field": [Place(group: "row", times: 4000000000)]})"#;
    assert!(refusal(huge).starts_with("group \"field\" expands to more than"));
    assert!(
        refusal("(parts: [Box(size: (4000000000, 4000000000, 4000000000))])")
            .starts_with("the world expands")
    );
    assert!(
        refusal(r#"(groups: {"house": []}, parts: [Place(group: "hose")])"#)
            .ends_with("(the groups are: house)")
    );
    assert!(
        refusal("(parts: [Step(by: (2000000000, 0, 0), times: 3)])").contains("from its origin")
    );
}

#[test]
fn nesting_is_bounded_even_when_it_makes_no_cubes() {
    let tower = |height: usize| {
        let twice = |level| {
            format!(
                r#""{level}": [Place(group: "{0}"), Place(group: "{0}")]"#,
                level + 1
            )
        };
        format!(
            r#"(groups: {{{}, "{height}": []}}, parts: [Place(group: "0")])"#,
            (0..height).map(twice).join(",")
        )
    };
    assert_eq!(expand(&tower(DEEPEST - 1)), Ok(Cubes::default()));
    assert!(matches!(expand(&tower(10_000)), Err(PlanError::TooDeep(_))));
}

#[test]
fn edits_change_one_cell_and_no_other() {
    let mut plan: Plan = ron::from_str("(parts: [Cube(0, 0, 0), Step(by: (1, 0, 0))])").unwrap();
    plan.remove(IVec3::ZERO);
    plan.add(IVec3::Y, Colour::Plain);
    assert_eq!(plan.expand().unwrap(), cubes(&[[1, 0, 0], [0, 1, 0]]));
    plan.add(IVec3::ZERO, Colour::Plain);
    plan.remove(IVec3::Y);
    assert_eq!(plan.expand().unwrap(), cubes(&[[0, 0, 0], [1, 0, 0]]));
}

#[test]
fn a_colour_holds_to_the_end_of_its_list_and_the_later_cube_wins() {
    use Colour::*;
    let plan = r#"(
        groups: {"pair": [Cube(0, 0, 0), Colour(Blue), Cube(1, 0, 0)]},
        parts: [
            Box(size: (5, 1, 1)), Colour(Red), Place(group: "pair", at: (1, 0, 0)), Step(by: (1, 0, 0)),
        ],
    )"#;
    let mut plan: Plan = ron::from_str(plan).unwrap();
    let row = |plan: &Plan| {
        let world = plan.expand().unwrap();
        [0, 1, 2, 3, 4].map(|x| world.colour(IVec3::X * x).unwrap())
    };
    assert_eq!(row(&plan), [Plain, Red, Blue, Red, Plain]);

    // Painting one cube again and again leaves one cube and one colour written.
    let written = plan.parts.len();
    for colour in [Green, Red, White] {
        plan.add(IVec3::X * 2, colour);
        assert_eq!(row(&plan), [Plain, Red, colour, Red, Plain]);
    }
    assert_eq!(plan.parts.len(), written + 2);
}

#[test]
fn a_world_of_too_many_stripes_is_refused() {
    let stripes = r#"(
        groups: {"two": [Colour(Red), Box(size: (1, 600, 1)), Colour(Blue), Box(at: (1, 0, 0), size: (1, 600, 1))]},
        parts: [Place(group: "two", times: 300, step: (2, 0, 0))],
    )"#;
    assert_eq!(Outline::of(&expand(stripes).unwrap()), Err(TooScattered));
}

#[test]
fn a_solid_block_has_the_points_and_edges_of_its_lattice() {
    let outline = Outline::of(&parts("Box(size: (100, 100, 100))")).unwrap();
    assert_eq!(
        (outline.points, outline.edges),
        (101 * 101 * 101, 3 * 100 * 101 * 101)
    );
    assert_eq!(
        (outline.surface_lines.len(), outline.buried_lines.len()),
        (3 * 400, 3 * 99 * 99)
    );
    assert_eq!(outline.faces.len(), 6);
}

#[test]
fn every_edge_and_every_open_face_is_drawn_exactly_once() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for fullness in [0.1, 0.5, 0.9] {
        let world = Cubes::new(iproduct!(-4..4, -3..3, -2..5).filter_map(|cell| {
            let colour = Colour::ALL[rng.random_range(0..3)];
            rng.random_bool(fullness).then_some((cell.into(), colour))
        }));
        let (mut points, mut edges, mut faces) = (HashSet::new(), HashSet::new(), HashSet::new());
        for cell in world.cells() {
            for corner in iproduct!(0..2, 0..2, 0..2).map(IVec3::from) {
                points.insert(cell + corner);
                edges.extend(
                    IVec3::AXES
                        .into_iter()
                        .filter(|axis| corner.dot(*axis) == 0)
                        .map(|axis| (cell + corner, axis)),
                );
            }
            let normals = IVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
            faces.extend(
                normals
                    .filter(|&normal| !world.contains(cell + normal))
                    .map(|normal| (cell, normal)),
            );
        }

        let outline = Outline::of(&world).unwrap();
        assert_eq!(
            (outline.points, outline.edges),
            (points.len() as u64, edges.len() as u64)
        );
        for &[from, to] in outline.surface_lines.iter().chain(&outline.buried_lines) {
            let axis = (to - from).signum();
            for along in 0..(to - from).element_sum() {
                assert!(edges.remove(&(from + axis * along, axis)));
            }
        }
        for Face {
            corners: [a, b, c, _],
            normal,
            colour,
        } in outline.faces
        {
            assert_eq!((b - a).cross(c - b).signum(), normal);
            let (low, high) = (
                a.min(c) - normal.max(IVec3::ZERO),
                a.max(c) - normal.min(IVec3::ZERO),
            );
            for cell in iproduct!(low.x..high.x, low.y..high.y, low.z..high.z) {
                assert!(faces.remove(&(cell.into(), normal)));
                assert_eq!(world.colour(cell.into()), Some(colour));
            }
        }
        assert!(edges.is_empty() && faces.is_empty());
    }
}

#[test]
fn a_ray_stops_at_the_first_cube_or_the_ground() {
    let world = cubes(&[[3, 0, 0], [5, 0, 0]]);
    let eye = Vec3::new(0.0, 0.5, 0.0);
    let hit = |cube, before| Some(Hit { cube, before });
    assert_eq!(
        cast(&world, eye, Vec3::X, 50.0),
        hit(Some(IVec3::X * 3), IVec3::X * 2)
    );
    assert_eq!(
        cast(&world, eye, Vec3::new(-5.0, -1.0, 0.0), 50.0),
        hit(None, IVec3::X * -3)
    );
    assert_eq!(cast(&world, eye, Vec3::X, 2.0), None);
}

#[test]
fn a_walker_climbs_a_step_and_stops_at_a_wall() {
    let world = parts("Box(at: (3, 0, -2), size: (6, 1, 5)), Box(at: (8, 1, -2), size: (1, 2, 5))");
    let mut walker = Walker {
        feet: Vec3::new(0.5, 4.0, 0.5),
        rising: 0.0,
    };
    for _ in 0..300 {
        walker.walk(&world, Vec3::X * 4.0 / 60.0, 1.0 / 60.0);
    }
    assert!(
        walker.feet.abs_diff_eq(Vec3::new(7.7, 1.0, 0.5), 0.06),
        "{walker:?}"
    );
}
