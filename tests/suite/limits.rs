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

#[test]
fn each_reader_refuses_what_is_past_its_limits() {
    let folder = tempfile::tempdir().unwrap();
    let event = "BEGIN:VEVENT\nDTSTART:20270301T090000\nEND:VEVENT\n";
    let calendar = |body: String| format!("BEGIN:VCALENDAR\n{body}END:VCALENDAR\n");
    let import = "run timetable --import ";
    for (command, text, cause) in [
        (
            "run text --set corpus=",
            "GATC".repeat(1_000_000),
            "10,000 letters",
        ),
        (
            "run text --set corpus=",
            "é".repeat(10_001),
            "10,000 letters",
        ),
        (
            "run text --set words=9999999 --set corpus=",
            "a".repeat(9000),
            "256 MB",
        ),
        (
            "run wireframes --set file=",
            "f 1 2 3\n".repeat(500_001),
            "500,000",
        ),
        (
            "run wireframes --set file=",
            format!("l{}", " 1 2".repeat(2_000_002)),
            "500,000",
        ),
        ("solve noughts ", "A\n".repeat(1_000_001), "1,000,000 lines"),
        (
            "solve connect-four ",
            "4 ".repeat(500_001),
            "1,000,000 characters",
        ),
        (
            import,
            format!("day,start\n{}", "Mon,9:00\n".repeat(1001)),
            "1,000 periods",
        ),
        (import, "a\n".repeat(20_001), "20,000 rows"),
        (
            import,
            "a,b,c,d,e,f,g,h,i,j,k\n".repeat(19_000),
            "200,000 filled",
        ),
        (import, "a,".repeat(201), "200 columns"),
        (import, calendar(event.repeat(20_001)), "20,000 events"),
        (import, calendar("BEGIN:A\n".repeat(100_000)), "8 deep"),
    ] {
        let path = folder.path().join("input.csv");
        fs::write(&path, text).unwrap();
        let command = format!("{command}{}", path.display());
        assert_refused(&command.split(' ').collect::<Vec<_>>(), cause);
    }
    for (command, megabytes) in [
        (import, 16),
        ("solve tiles ", 64),
        ("solve path ", 64),
        ("run troll --set map=", 64),
        ("run text --set corpus=", 256),
        ("run wireframes --set file=", 256),
    ] {
        let path = folder.path().join("large.csv");
        fs::File::create(&path)
            .unwrap()
            .set_len((megabytes << 20) + 1)
            .unwrap();
        let command = format!("{command}{}", path.display());
        assert_refused(
            &command.split(' ').collect::<Vec<_>>(),
            &format!("limit of {megabytes} MB"),
        );
    }
}
