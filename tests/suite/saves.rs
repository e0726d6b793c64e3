//! What has been saved stays saved, and goes on opening.

use std::{fs, path::Path};

use glassbox::{
    demos::REGISTRY,
    lab::{ron_text, runner::Runner, scene::Scene},
};

use crate::support::{demos, glassbox};

/// The fixtures were saved by the first version of the format, and must never be rewritten. A new
/// demo adds its own with `glassbox run --save`.
#[test]
fn a_saved_scene_of_every_demo_opens_whole() {
    for demo in demos() {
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
    }
}
