//! The binary, as the manual describes it.

use std::{fs, process::Stdio};

use glassbox::{demos::REGISTRY, lab::library::Library};
use serde_json::json;

use crate::support::{command, digest_at, glassbox};

#[test]
fn list_names_every_scene() {
    let listed = &glassbox(&["list", "--json"], "").json()[0];
    assert_eq!(listed.as_array().unwrap().len(), REGISTRY.0.len());
    assert_eq!(
        (&listed[0]["id"], &listed[0]["scenes"][1]),
        (&json!("tennis"), &json!("tennis/stage"))
    );
}

#[test]
fn show_fills_in_every_setting() {
    let shown = glassbox(
        &[
            "show",
            "tennis/lobs",
            "--seed",
            "3",
            "--set",
            "far.strategy=hardest",
        ],
        "",
    )
    .out;
    for expected in ["seed: 3,", "apex: 7.0,", "strategy: Hardest,", "reach: "] {
        assert!(shown.contains(expected), "{shown}");
    }
}

#[test]
fn run_reports_traces_and_saves_one_run() {
    let folder = tempfile::tempdir().unwrap();
    let [trace, save] =
        ["t.csv", "s.ron"].map(|name| folder.path().join(name).display().to_string());
    let report = &glassbox(
        &[
            "run", "tennis", "--ticks", "200", "--json", "--trace", &trace, "--save", &save,
        ],
        "",
    )
    .json()[0];
    let scene = Library::for_user(REGISTRY).scene("tennis").unwrap();
    assert_eq!(report["digest"], digest_at(&scene, 200).to_string());
    assert_eq!(&glassbox(&["run", &save, "--json"], "").json()[0], report);

    let mut table = csv::Reader::from_path(trace).unwrap();
    let names = table.headers().unwrap().clone();
    let rows: Vec<_> = table.records().map(Result::unwrap).collect();
    assert_eq!((&names[0], rows.len()), ("tick", 201));
    for (name, cell) in names.iter().zip(&rows[200]).skip(1) {
        let reported = report["metrics"][name].as_f64();
        assert_eq!(cell.is_empty(), reported.is_none(), "{name}");
        assert!(
            reported.is_none_or(|value| (value - cell.parse::<f64>().unwrap()).abs() < 1e-12),
            "{name}"
        );
    }
}

#[test]
fn bad_input_exits_with_2_and_names_the_cause() {
    let cases: [(&[&str], &str); 8] = [
        (&["run", "tennis/smash"], "tennis/lobs"),
        (&["run", "missing.ron"], "missing.ron"),
        (&["run", "tennis", "--set", "apex=99"], "0.5 to 12"),
        (
            &["run", "tennis", "--set", "apex=5m"],
            "a number from 0.5 to 12",
        ),
        (
            &["run", "lights", "--set", "width=-1"],
            "a whole number from 1 to 512",
        ),
        (&["run", "tennis", "--set", "height=2"], "apex, spread"),
        (&["run", "tennis", "--set", "apex=2, spread: 5"], "apex"),
        (&["render", "tennis", "--out", "a.jpg"], ".png"),
    ];
    for (args, cause) in cases {
        let ran = glassbox(args, "");
        assert_eq!((ran.status, &*ran.out), (Some(2), ""), "{args:?}");
        assert!(ran.errors.contains(cause), "{}", ran.errors);
    }
}

#[test]
fn a_file_that_cannot_be_written_exits_with_1() {
    let ran = glassbox(&["run", "lights", "--save", "no/such/folder/a.ron"], "");
    assert!(
        ran.status == Some(1) && ran.errors.contains("no/such/folder/a.ron"),
        "{}",
        ran.errors
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_missing_display_or_driver_gets_one_sentence() {
    let no_driver = command()
        .env("VK_ICD_FILENAMES", "none")
        .env("VK_DRIVER_FILES", "none")
        .env("__EGL_VENDOR_LIBRARY_FILENAMES", "none")
        .output()
        .unwrap();
    let no_display = command().output().unwrap();
    for (output, advice) in [
        (no_driver, "mesa-vulkan-drivers"),
        (no_display, "glassbox render"),
    ] {
        let errors = String::from_utf8(output.stderr).unwrap();
        assert_eq!(
            (output.status.code(), errors.lines().count()),
            (Some(1), 1),
            "{errors}"
        );
        assert!(errors.contains(advice), "{errors}");
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = command()
        .arg("list")
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn render_draws_the_court_and_films_a_loop() {
    let folder = tempfile::tempdir().unwrap();
    let [still, film] =
        ["a.png", "a.gif"].map(|name| folder.path().join(name).display().to_string());
    assert_eq!(
        glassbox(
            &[
                "render",
                "tennis",
                "--out",
                &still,
                "--size",
                "330x200",
                "--no-legend"
            ],
            ""
        )
        .errors,
        ""
    );
    let picture = image::open(still).unwrap().into_rgb8();
    let is_court = |pixel: &&image::Rgb<u8>| {
        pixel
            .0
            .iter()
            .zip([0x2d, 0x62, 0xa3])
            .all(|(a, b)| a.abs_diff(b) < 4)
    };
    assert_eq!(picture.dimensions(), (330, 200));
    assert!(picture.pixels().filter(is_court).count() > 5000);

    assert_eq!(
        glassbox(
            &[
                "render", "lights", "--out", &film, "--size", "160x160", "--ticks", "6"
            ],
            ""
        )
        .errors,
        ""
    );
    let decoder = gif::DecodeOptions::new()
        .read_info(fs::File::open(film).unwrap())
        .unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let frames: Vec<_> = decoder.into_iter().map(Result::unwrap).collect();
    assert_eq!(
        frames.len(),
        26,
        "one second at 25 frames a second, with both ends"
    );
    assert!(
        frames[10]
            .buffer
            .iter()
            .any(|&index| Some(index) != frames[10].transparent)
    );
}

#[test]
fn solve_lights_answers_each_board_in_order() {
    let ran = glassbox(
        &["solve", "lights", "--json"],
        "\u{feff}0 1 0\r\n1 1 1\r\n0 1 0\r\n\r\n\r\n01\n0x\n\n10\n",
    );
    let answers = ran.json();
    assert_eq!(
        answers[0],
        json!({"solvable": true, "presses": [[1, 1]], "minimal": true, "nullity": 0,
            "width": 3, "height": 3, "lit": 5, "board": "010/111/010"})
    );
    assert_eq!(answers[1]["line"], 7);
    assert_eq!(
        answers[2],
        json!({"solvable": false, "presses": [], "minimal": false, "nullity": 1,
            "width": 2, "height": 1, "lit": 1, "board": "10"})
    );
    assert!(ran.status == Some(2) && ran.errors.contains("line 7"));
}
