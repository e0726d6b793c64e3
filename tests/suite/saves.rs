//! What has been saved stays saved, and goes on opening.

use std::{collections::BTreeMap, fs, path::Path};

use glassbox::{
    demos::REGISTRY,
    lab::{ron_text, runner::Runner, scene::Scene},
};

use crate::support::{bundled_demos, glassbox};

/// The fixtures were saved by the first version of the format, and must never be rewritten. A new
/// demo adds its own with `glassbox run --save`.
#[test]
fn a_saved_scene_of_every_demo_opens_whole() {
    for demo in bundled_demos() {
        let path =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/{}.ron", demo.id()));
        let scene = Scene::load(&path, REGISTRY).unwrap();
        assert_kept(
            ron_text::find(&fs::read_to_string(path).unwrap(), "setup").unwrap(),
            &scene.setup.to_ron(),
        );
        let mut runner = Runner::start(&scene).unwrap();
        runner.run_to(scene.moment.unwrap().tick);
        assert_eq!(runner.skipped, [], "{}", demo.id());
    }
}

/// Their digests hold the whole of the physics, and of what players and scripts choose.
#[test]
fn saved_real_tennis_and_saved_scripts_replay_exactly() {
    for name in [
        "tennis-match",
        "tennis-play",
        "tennis-script",
        "connect-four-script",
        "troll-script",
    ] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/{name}.ron"));
        let scene = Scene::load(&path, REGISTRY).unwrap();
        let (moment, mut runner) = (scene.moment.unwrap(), Runner::start(&scene).unwrap());
        runner.run_to(moment.tick);
        assert_eq!(Some(runner.digest()), moment.digest, "{name}");
    }
}

/// Version 1 saved each bundled scene, some with actions and some that read a file, and printed
/// these metrics. None of it may be rewritten.
#[test]
fn every_run_saved_by_version_one_replays_to_its_metrics_with_no_warning() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1");
    let pinned = fs::read_to_string(folder.join("metrics.json")).unwrap();
    let pinned: BTreeMap<String, BTreeMap<String, Option<f64>>> =
        serde_json::from_str(&pinned).unwrap();
    let mut differences = Vec::new();
    for (name, metrics) in pinned {
        let path = folder.join(format!("{name}.ron"));
        let scene = Scene::load(&path, REGISTRY).unwrap();
        if bundled_demos().all(|demo| demo.id() != scene.demo.id()) {
            continue;
        }
        if scene.files().is_empty() {
            let text = fs::read_to_string(path).unwrap();
            assert_kept(
                ron_text::find(&text, "setup").unwrap(),
                &scene.setup.to_ron(),
            );
        }
        let (moment, mut runner) = (scene.moment.unwrap(), Runner::start(&scene).unwrap());
        runner.run_to(moment.tick);
        assert_eq!(runner.skipped, [], "{name}");
        assert_eq!(moment.mismatch(&mut runner.world), None, "{name}");
        // By way of JSON, as the pinned values came, so that both are rounded alike.
        let now = serde_json::to_string(runner.readings()).unwrap();
        let now: BTreeMap<String, Option<f64>> = serde_json::from_str(&now).unwrap();
        let changed = (metrics.iter()).filter(|&(metric, value)| now.get(metric) != Some(value));
        differences.extend(changed.map(|(metric, value)| {
            format!(
                "{name}: {metric} was {value:?}, and is {:?}",
                now.get(metric)
            )
        }));
    }
    assert_eq!(differences, [""; 0]);
}

/// Every value that was saved is still there, though a later release may have added others.
fn assert_kept(saved: &str, opened: &str) {
    let children = ron_text::children(saved);
    if children.is_empty() {
        assert_eq!(saved, opened);
    }
    for (name, value) in children {
        assert_kept(value, ron_text::find(opened, &name).unwrap());
    }
}

/// A limit on the size of files stops a save part of the way through: by killing the program or,
/// with the signal ignored, by failing the write as a full disk does.
#[test]
#[cfg(unix)]
fn a_kill_or_a_full_disk_during_a_save_leaves_the_old_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine.ron").display().to_string();
    glassbox(&["run", "lights", "--save", &file], "");
    let before = fs::read(&file).unwrap();
    for (trap, status) in [("", None), ("trap '' XFSZ;", Some(1))] {
        let script = format!(
            "{trap} ulimit -c 0; ulimit -f 1; exec \"$0\" run timetable/sample --save \"$1\""
        );
        let ran = std::process::Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_glassbox"), &file])
            .output()
            .unwrap();
        assert_eq!(
            (ran.status.code(), fs::read(&file).unwrap()),
            (status, before.clone())
        );
        assert!(status.is_none() || String::from_utf8_lossy(&ran.stderr).contains("cannot write"));
        if cfg!(target_os = "linux") {
            let left = fs::read_dir(folder.path()).unwrap().count();
            assert_eq!(left, 1, "no temporary file stays");
        }
    }
}
