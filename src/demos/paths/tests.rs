use crate::{
    algorithms::progress::Progress,
    demos::start,
    lab::{
        prediction::Key,
        runner::{Runner, Until},
        simulation,
    },
};

fn finished(scene: &str, settings: &[(&str, &str)]) -> Runner {
    let mut runner = start(scene, None, settings);
    let until = Until::Length { least: 0 };
    runner
        .watch(until, &Progress::default(), |_| Ok(()))
        .unwrap();
    runner
}

fn figures(runner: &mut Runner) -> [f64; 3] {
    ["length", "shortest", "examined"].map(|name| runner.readings().get(name).unwrap())
}

#[test]
fn each_scene_that_shows_a_longer_path_says_why() {
    for (scene, reason) in [
        ("paths/overestimate", "It overestimated"),
        ("paths/greedy", "forgets the cost so far"),
        ("paths/costly-ground", "It counts steps"),
    ] {
        let summary = finished(scene, &[]).summary();
        assert!(
            summary.contains("but the shortest is") && summary.contains(reason),
            "{summary}"
        );
    }
    let [length, shortest, examined] =
        figures(&mut finished("paths/overestimate", &[("weight", "1")]));
    let [_, _, hasty] = figures(&mut finished("paths/overestimate", &[]));
    assert!(length == shortest && hasty < examined);
}

#[test]
fn with_no_weight_a_star_examines_what_dijkstra_does() {
    let [a, b] = [("weight", "0"), ("search", "Dijkstra")]
        .map(|it| figures(&mut finished("paths/maze", &[it])));
    assert_eq!(a, b);
}

#[test]
fn the_square_that_is_taken_was_among_the_right_answers() {
    for search in ["BreadthFirst", "Dijkstra", "Greedy", "AStar", "JumpPoints"] {
        let mut runner = start(
            "paths/costly-ground",
            None,
            &[("search", search), ("beside", "Nothing")],
        );
        while !runner.is_resting() {
            let prediction = simulation::prediction(&mut runner.world);
            let has_choice = runner.readings().get("frontier") > Some(1.0);
            runner.run_to(runner.tick() + 1);
            assert_eq!(prediction.is_some(), has_choice, "{search}");
            let Some(prediction) = prediction else {
                continue;
            };
            let working = simulation::working(&mut runner.world).unwrap();
            let here = &working.visits[1].variables[0].1;
            let Key::OneOf(options) = prediction.key else {
                panic!()
            };
            assert!(options.contains(&(here.clone(), true)), "{search}: {here}");
        }
        assert!(runner.tick() > 1);
    }
}

#[test]
fn a_goal_that_is_walled_off_has_no_path_and_no_length() {
    let rows = r##"["S.#.G", "..#..", "..#.."]"##;
    let mut runner = finished(
        "paths/a-star",
        &[("rows", rows), ("width", "5"), ("height", "3")],
    );
    assert!(
        runner
            .summary()
            .ends_with("after 6 squares, so there is no path.")
    );
    assert_eq!(runner.readings().get("length"), None);
}
