//! The bundled worlds against closed forms, and walking in them.

use super::{explore::Explorer, sim::Structure, *};
use crate::{algorithms::cubes::walk::EYE_HEIGHT, demos::start};

#[test]
fn worlds_have_the_cubes_and_edges_that_arithmetic_gives() {
    for (scene, cubes, edges) in [
        ("cubes/cube", 27, 3 * 3 * 4 * 4),
        ("cubes/horizon", 6 * 51, 12 * 6 * 51),
        // The block's edges, less those inside the cavity and those inside the window.
        (
            "cubes/hollow",
            343 - 125 - 9,
            3 * 7 * 8 * 8 - 3 * 5 * 4 * 4 - (2 * 12 + 4),
        ),
    ] {
        let mut run = start(scene, None, &[]);
        let measured = ["cubes", "edges"].map(|name| run.readings().get(name));
        assert_eq!(
            measured,
            [cubes, edges].map(|number| Some(f64::from(number))),
            "{scene}"
        );
    }
}

#[test]
fn moving_one_cube_changes_the_digest() {
    let [here, there] = ["(parts: [Cube(0, 0, 0)])", "(parts: [Cube(0, 1, 0)])"]
        .map(|world| start("cubes/cube", None, &[("world", world)]).digest());
    assert_ne!(here, there);
}

#[test]
fn an_orbit_keeps_its_target_in_the_middle_and_stays_above_it() {
    let run = start("cubes/build", None, &[]);
    let setup: &CubesSetup = run.world.resource();
    let mut explorer = Explorer::arriving(setup);
    let first = explorer.pose(setup, &default(), 1.0);
    let pose = explorer.orbit(first, Vec2::new(2.0, -3.0), 1.0);
    let to_target = setup.target - pose.translation;
    assert!(pose.forward().angle_between(to_target) < 0.01 && to_target.y < 0.0);
    assert!((to_target.length() - setup.eye.distance(setup.target) / 2.0).abs() < 0.01);
}

#[test]
fn one_who_drops_from_the_tour_lands_facing_the_town() {
    let run = start("cubes/town", None, &[]);
    let mut explorer = Explorer::default();
    let mut pose = explorer.pose(run.world.resource(), &default(), 1.0);
    let town = run.world.resource::<Structure>();
    for _ in 0..180 {
        pose = explorer.walk(pose, Vec3::ZERO, &town.cubes, 1.0 / 60.0);
    }
    assert_eq!(pose.translation.y, EYE_HEIGHT);
    assert!(pose.forward().angle_between(-pose.translation.with_y(0.0)) < 0.01);
}
