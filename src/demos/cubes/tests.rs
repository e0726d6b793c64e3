//! The bundled worlds against closed forms.

use crate::demos::start;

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
