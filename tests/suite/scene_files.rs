//! Scene files as people type and mistype them.

use glassbox::{
    demos::{REGISTRY, tennis::TennisSetup},
    lab::scene::Scene,
};

use crate::support::{all_demos, scenes};

fn complaint(text: &str) -> String {
    Scene::parse(text, "a.ron", REGISTRY).unwrap_err().reason
}

#[test]
fn only_the_demo_is_required() {
    let scene = Scene::parse("// Mine.\r\n(demo: \"tennis\")\r\n", "a.ron", REGISTRY).unwrap();
    assert_eq!(
        scene.setup.get::<TennisSetup>().unwrap().apex,
        TennisSetup::default().apex
    );
}

#[test]
fn a_mistake_gets_its_place_and_what_was_expected() {
    let cases = [
        (
            "(demo: \"tennis\",\n setup: (apex: 70))",
            "a.ron:2:16:",
            "range 0.5 to 12 m",
        ),
        (
            "(demo: \"tennis\",\n setup: (near: (speed: NaN)))",
            "a.ron:2:24:",
            "near.speed",
        ),
        (
            "(demo: \"tennis\",\n setup: (apx: 7))",
            "a.ron:2:10:",
            "`apex`, `spread`",
        ),
        (
            "(demo: \"tennis\",\n setup: (camera: Top))",
            "a.ron:2:18:",
            "`Broadcast`",
        ),
        (
            "(demo: \"troll\",\n setup: (sight: 2, size: 100000))",
            "a.ron:2:26:",
            "size: expected a whole number from",
        ),
        (
            "(demo: \"lights\",\n setup: (width: 2.5))",
            "a.ron:2:17:",
            "from 1 to 512, but found `2.5`",
        ),
        ("(demo: \"tennis\",\n sead: 7)", "a.ron:2:2:", "`seed`"),
        ("(demo: \"tennis\"\n seed: 7)", "a.ron:2:2:", "comma"),
        ("(demo: \"golf\")", "a.ron:1:8:", "tennis"),
        (
            "(version: 3, demo: \"tennis\", novelty: 1)",
            "a.ron:1:11:",
            "newer Glassbox",
        ),
        (
            "(demo: \"tennis\", tick: 9000000000)",
            "a.ron:1:24:",
            "limit",
        ),
        (
            "(demo: \"lights\",\n actions: [(1, Do(Prod))])",
            "a.ron:2:19:",
            "`Press`",
        ),
        (
            "(demo: \"lights\",\n setup: (rows: [\"01\", \"0x\"]))",
            "a.ron:2:23:",
            "only 0 and 1",
        ),
    ];
    for (text, place, hint) in cases {
        let complaint = complaint(text);
        assert!(
            complaint.starts_with(place) && complaint.contains(hint),
            "{complaint}"
        );
    }
}

#[test]
fn a_shown_scene_reads_back_the_same() {
    for (name, mut scene) in scenes() {
        scene.title = "Quotes \" and\nnew lines \\ stay text".into();
        let text = scene.to_ron();
        assert_eq!(
            Scene::parse(&text, name, all_demos()).unwrap().to_ron(),
            text
        );
    }
}
