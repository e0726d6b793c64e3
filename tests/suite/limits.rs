//! Input past a stated limit is refused by name, in a process that may have only 2 GB.

use std::{fs, process::Command};

fn assert_refused(args: &[&str], cause: &str) {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write("wide.txt", &"01".repeat(3000));
    write("long.txt", &"1 ".repeat(100_000));
    write("vast.map", "type octile\nheight 99999\nwidth 99999\nmap\n");
    write(
        "deep.ron",
        &format!("(demo: \"lights\", setup: {}", "(".repeat(100_000)),
    );
    let ran = Command::new("sh")
        .args([
            "-c",
            "ulimit -v 2000000; exec \"$0\" \"$@\"",
            env!("CARGO_BIN_EXE_glassbox"),
        ])
        .args(args)
        .current_dir(&folder)
        .output()
        .unwrap();
    let errors = String::from_utf8_lossy(&ran.stderr);
    assert_eq!(ran.status.code(), Some(2), "{args:?}: {errors}");
    assert!(errors.contains(cause), "{args:?}: {errors}");
}

#[test]
fn a_setting_past_its_limit_is_refused() {
    let block = "world=(parts: [Box(size: (9000, 9000, 9000))])";
    let doubling =
        "world=(groups: {\"a\": [Place(group: \"a\", times: 2)]}, parts: [Place(group: \"a\")])";
    for (demo, setting, cause) in [
        ("lights", "width=99999999999", "512"),
        ("tiles", "width=100000", "32"),
        ("particles", "count=999999999", "1,000,000"),
        ("flock", "birds=999999999", "50,000"),
        ("troll", "size=100000", "1,024"),
        ("text", "words=99999999999", "10,000,000"),
        ("tile-search", "depth=999", "50"),
        ("cubes", block, "limit"),
        ("cubes", doubling, "contains itself"),
    ] {
        assert_refused(&["run", demo, "--set", setting], cause);
    }
}

#[test]
fn a_file_past_its_limit_is_refused() {
    assert_refused(&["show", "/dev/zero"], "256 MB");
    assert_refused(&["show", "deep.ron"], "recursion");
    assert_refused(&["solve", "lights", "wide.txt"], "4096");
    assert_refused(&["solve", "tiles", "long.txt"], "line 1");
    assert_refused(&["solve", "path", "vast.map", "long.txt"], "4096");
}

#[test]
fn a_command_past_its_limit_is_refused() {
    assert_refused(&["run", "tennis", "--ticks", "99999999999"], "1000000000");
    assert_refused(
        &["render", "tennis", "--out", "a.png", "--size", "99999x9"],
        "4096",
    );
    assert_refused(
        &["solve", "connect-four", "--size", "16x16", "long.txt"],
        "64",
    );
    let sweep = ["sweep", "tennis", "--vary", "apex=2,3", "--out", "a.csv"];
    assert_refused(
        &[&sweep[..], &["--seeds", "1..99999999999"]].concat(),
        "10,000,000",
    );
}
