//! The marked points against the camera's own projection, and the scenes against what they promise.

#![expect(clippy::disallowed_types, reason = "no run depends on this")]

use super::{
    figure::{Copies, Figure},
    guides::marked_point,
    setup::WireframesSetup,
    *,
};
use crate::{algorithms::wireframe::vanishing::families, demos::start, shell::stage::Lens};

#[test]
fn edges_carried_far_off_land_on_their_marked_point() {
    let size = Vec2::new(944.0, 590.0);
    let frame = WireframesSetup::default().wireframe().unwrap();
    let turn = Quat::from_euler(EulerRot::YXZ, 0.4, 0.3, 0.2);
    for fov in [0.5, 1.0, 2.0] {
        let lens = Lens::looking(Vec3::new(4.0, 3.0, 5.0), Vec3::ZERO, fov);
        for family in families(&frame) {
            let direction = turn * family.direction;
            let marked = marked_point(&lens, size, direction).unwrap();
            let away = direction * lens.pose.forward().dot(direction).signum();
            for &corner in &frame.points {
                let seen = lens.project(turn * corner + away * 1e7, size).unwrap();
                assert!(
                    seen.distance(marked) < 0.01 + 1e-4 * marked.length(),
                    "{seen} is not {marked}"
                );
            }
        }
    }
}

#[test]
fn no_vanishing_point_is_marked_under_the_matrix_or_off_the_stage() {
    let room = Rect::new(18.0, 18.0, 494.0, 390.0);
    for (degrees, distance) in itertools::iproduct!(0..360, [100.0, 220.0, 1e6]) {
        let way = Vec2::from_angle((degrees as f32).to_radians());
        let mark = guides::last_in_sight(room.center() + way * distance, room, panel::CARD);
        assert!(room.inflate(0.01).contains(mark) && !panel::CARD.contains(mark));
        assert!((mark - room.center()).angle_to(way).abs() < 1e-3);
    }
}

#[test]
fn a_turning_cuboid_sweeps_out_a_cylinder_and_stops() {
    let mut run = start("wireframes/sweep", None, &[]);
    run.run_to(100);
    let (figure, copies) = run
        .world
        .query::<(&Figure, &Copies)>()
        .single(&run.world)
        .unwrap();
    assert_eq!((figure.steps, copies.0.len()), (60, 60));
    let corner = Vec3::new(1.5, 1.5, 0.6);
    for moved in copies.0.iter().map(|&pose| pose * corner) {
        assert!(
            (moved.xz().length() - corner.xz().length()).abs() < 1e-4
                && (moved.y - corner.y).abs() < 1e-4
        );
    }
}

#[test]
fn a_whole_turn_about_a_distant_pivot_is_noticed() {
    let mut run = start("wireframes/pivot", None, &[]);
    run.run_to(12);
    assert!((run.readings().get("distance").unwrap() - 8.0).abs() < 1e-4);
    run.run_to(24);
    assert_eq!(run.events()[0].kind.name, "home");
}

#[test]
fn a_line_to_a_missing_point_is_refused() {
    let setup = WireframesSetup {
        shape: setup::Shape::Written,
        lines: vec![vec![0, 9]],
        ..default()
    };
    assert!(
        setup
            .check()
            .unwrap_err()
            .reason
            .starts_with("lines.0: there is no point 9")
    );
}
