//! What a class sees of any demo: pseudocode, predictions, charts and the projector's theme.

use std::{collections::BTreeSet, fs};

use glassbox::{
    demos::REGISTRY,
    lab::{prediction::Key, runner::Runner, session::Request, simulation},
};

use crate::{
    keys::typing,
    support::{Window, digest_at, glassbox, scenes},
};

#[test]
fn pseudocode_follows_every_scene_and_changes_nothing_and_every_question_has_an_answer() {
    for (name, scene) in scenes() {
        let (mut runner, mut lit) = (Runner::start(&scene).unwrap(), BTreeSet::new());
        let has_any = simulation::working(&mut runner.world).is_some()
            || simulation::prediction(&mut runner.world).is_some();
        for tick in (1..=90).filter(|_| has_any) {
            if let Some(working) = simulation::working(&mut runner.world) {
                assert!((8..=14).contains(&working.code.lines.len()), "{name}");
                lit.extend(working.visits.iter().map(|visit| visit.line));
            }
            match simulation::prediction(&mut runner.world).map(|it| it.key) {
                Some(Key::OneOf(options)) => {
                    assert!(options.iter().any(|it| it.1), "{name} at {tick}")
                }
                Some(Key::Number { value, .. }) => assert!(value.is_finite(), "{name}"),
                None => {}
            }
            runner.run_to(tick);
        }
        assert_eq!(runner.digest(), digest_at(&scene, runner.tick()), "{name}");
        let is_first = [
            "paths/a-star",
            "tile-search/ten",
            "tiles/fifteen",
            "lights/five",
            "text/harbour",
            "tennis/rally",
            "noughts/noise",
            "connect-four/smart-and-tree",
        ];
        assert!(
            !is_first.contains(&name) || lit.len() >= 3,
            "{name}: {lit:?}"
        );
    }
}

#[test]
fn the_lit_line_and_its_variables_come_back_with_a_rewind() {
    for scene in [
        "paths",
        "tile-search/one-by-one",
        "tiles",
        "lights/nine",
        "text",
        "tennis/rally",
        "noughts/noise",
    ] {
        let mut window = Window::on(REGISTRY, scene);
        let mut at = |tick| {
            window.ask(Request::Seek(tick));
            simulation::working(window.app.world_mut()).unwrap()
        };
        let [early, late, again] = [3, 45, 3].map(&mut at);
        assert!(early == again && early != late, "{scene}");
    }
}

#[test]
fn predicting_hides_the_frontiers_order_and_keeps_the_score() {
    let mut window = Window::tall("paths", 3);
    assert!(window.text().contains("▸ "));
    let answer = simulation::prediction(window.app.world_mut())
        .unwrap()
        .key
        .answer();
    window.click_on("Predict");
    window.wait_for("Which square will A* take next?");
    assert!(!window.text().contains("▸ "));
    window.click_on(answer.split(" or ").next().unwrap());
    window.wait_for("1 of 1 right");
    assert_eq!(window.tick(), 4);
}

#[test]
fn the_disease_tests_guide_and_working_wait_for_the_guess() {
    let mut window = Window::on(REGISTRY, "disease");
    window.resize([1600, 900]);
    window.click_on("Guide");
    let before = window.text();
    assert!(
        before.contains("false alarm")
            && !before.contains("199")
            && !before.contains("Bayes' formula")
    );
    window.ask(Request::Seek(1));
    let after = window.text();
    for shown in [
        "Frequency tree",
        "9,900 well",
        "Two-way table",
        "\n199\n",
        "100% × 1% + 1% × 99%",
        "= 50.25%",
    ] {
        assert!(after.contains(shown), "no {shown} in {after}");
    }
}

#[test]
fn each_command_charts_with_the_settings_own_labels_as_text() {
    let folder = tempfile::tempdir().unwrap();
    for (command, labels) in [
        (
            "run tennis --ticks 300 --metric ball_y",
            ["Ball height", "Time (s)"],
        ),
        (
            "compare paths --with weight=3 --metric examined",
            ["Weight", "examined"],
        ),
        (
            "sweep tennis --vary apex=2,4,6 --seeds 1..3 --ticks 600",
            ["Apex height (m)", "Rally length"],
        ),
    ] {
        for (extension, start) in [("svg", &b"<svg"[..]), ("png", b"\x89PNG"), ("csv", b"")] {
            let file = folder.path().join(format!("chart.{extension}"));
            let args = Vec::from_iter(
                command
                    .split(' ')
                    .chain(["--chart", file.to_str().unwrap()]),
            );
            let ran = glassbox(&args, "");
            assert_eq!(ran.status, Some(0), "{command}: {}", ran.errors);
            let bytes = fs::read(file).unwrap();
            assert!(
                bytes.starts_with(start) && bytes.len() > 50,
                "{command} as {extension}"
            );
            let text = String::from_utf8_lossy(&bytes);
            assert!(
                extension != "svg" || labels.iter().all(|it| text.contains(it)),
                "{command}: {text}"
            );
        }
    }
    let refused = glassbox(
        &["run", "tennis", "--chart", "a.svg", "--metric", "height"],
        "",
    );
    assert!(refused.status == Some(2) && refused.errors.contains("ball_y"));
}

#[test]
fn the_theme_and_the_text_size_are_remembered() {
    let mut window = Window::new(REGISTRY);
    for switch in ["Light theme", "Large text"] {
        if !window.shows(switch) {
            window.click_on("Aa");
        }
        window.click_on(switch);
    }
    window.text();
    let mut next = Window::in_folder(REGISTRY, window.folder);
    next.text();
    assert_eq!(next.egui().zoom_factor(), 1.3);
    assert!(
        fs::read_to_string(next.library.work.join("preferences.ron"))
            .unwrap()
            .contains("true")
    );
}

#[test]
fn the_menu_knows_the_curriculums_words() {
    for (words, title) in [
        ("breadth first", "Paths"),
        ("Dijkstra", "Paths"),
        ("probability", "The disease test"),
        ("trigonometry", "Triangles"),
        ("projectile", "Tennis"),
        ("recursion", "Recursive shapes"),
        ("machine learning", "Predictive text"),
    ] {
        let mut window = Window::new(REGISTRY);
        window.text();
        words
            .chars()
            .for_each(|it| window.tap(&typing(bevy::prelude::KeyCode::KeyQ, &it.to_string())));
        assert!(window.shows(title) && !window.shows("Timetable"), "{words}");
    }
}
