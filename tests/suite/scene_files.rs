//! Scene files as people type them, mistype them and damage them.

use glassbox::{
    demos::{REGISTRY, tennis::TennisSetup},
    lab::scene::Scene,
};
use proptest::prelude::*;

use crate::support::scenes;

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
        ("(demo: \"tennis\",\n sead: 7)", "a.ron:2:2:", "`seed`"),
        ("(demo: \"tennis\"\n seed: 7)", "a.ron:2:2:", "comma"),
        ("(demo: \"golf\")", "a.ron:1:8:", "tennis"),
        (
            "(version: 2, demo: \"tennis\", novelty: 1)",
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
        assert_eq!(Scene::parse(&text, name, REGISTRY).unwrap().to_ron(), text);
    }
}

#[test]
fn a_cut_or_altered_scene_is_read_or_refused_with_its_place() {
    let texts: Vec<Vec<char>> = scenes()
        .map(|(_, scene)| scene.to_ron().chars().collect())
        .collect();
    let damage = (
        any::<prop::sample::Index>(),
        any::<prop::sample::Index>(),
        0..40_usize,
        "[-0-9e.,:()\\[\\]\"é\n]{0,4}",
    );
    proptest!(ProptestConfig { cases: 2000, failure_persistence: None, ..Default::default() }, |((scene, place, cut, inserted) in damage)| {
        let mut text = scene.get(&texts).clone();
        let from = place.index(text.len());
        text.splice(from..(from + cut).min(text.len()), inserted.chars());
        match Scene::parse(&String::from_iter(text), "a.ron", REGISTRY) {
            Ok(scene) => prop_assert!(scene.setup.validate().is_ok()),
            Err(refusal) => prop_assert!(refusal.reason.starts_with("a.ron:")),
        }
    });
}
