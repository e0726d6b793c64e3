//! Tournaments, from the command line and in the window.

use std::{fs, path::Path};

use bevy::prelude::*;
use glassbox::lab::session::Request;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Ran, Window, bundled_demos, glassbox};

const LEFT: &str = "fn choose(board) {\n    board.columns()[0]\n}";
const ANY: &str = "fn choose(board) { pick(board.columns()) }";
const NINTH: &str = "fn choose(board) {\n    let column = 9;\n    column\n}";

fn class(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn play(demo: &str, args: &[&str]) -> Ran {
    glassbox(&[&["tournament", demo, "--json"], args].concat(), "")
}

fn standings(ran: &Ran) -> Vec<Value> {
    assert_eq!(ran.status, Some(0), "{}", ran.errors);
    ran.json()[0]["standings"].as_array().unwrap().clone()
}

fn row<'a>(standings: &'a [Value], name: &str) -> &'a Value {
    let found = standings.iter().find(|row| row["name"] == name);
    found.unwrap_or_else(|| panic!("no {name} in {standings:?}"))
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

#[test]
fn a_fault_forfeits_its_own_games_and_is_told_with_its_line() {
    let files = [
        ("left.rhai", LEFT),
        ("ninth.rhai", NINTH),
        ("=1+1.RHAI", "\ndef choose(board):"),
        ("notes.txt", ""),
    ];
    let folder = class(&files);
    let out = folder.path().join("results.csv");
    let args = [
        text(folder.path()),
        "careful",
        "--games=4",
        "--out",
        text(&out),
    ];
    let ran = play("connect-four", &args);
    let table = standings(&ran);
    let figures = |name| ["points", "games", "faults"].map(|key| row(&table, name)[key].as_f64());
    assert_eq!(figures("careful"), [12.0, 12.0, 0.0].map(Some));
    assert_eq!(figures("left"), [8.0, 12.0, 0.0].map(Some));
    assert_eq!(figures("ninth"), [4.0, 12.0, 8.0].map(Some));
    assert_eq!(figures("=1+1"), [0.0, 12.0, 12.0].map(Some));
    for told in ["ninth, line 3: There is no column 9", "line 2", "notes.txt"] {
        assert!(ran.errors.contains(told), "{}", ran.errors);
    }
    let csv = fs::read_to_string(out).unwrap();
    assert!(csv.contains("\n1,careful,12,12,12,0,0,0,,,,4,4,4"), "{csv}");
    assert!(csv.contains("\n4,'=1+1,0,"), "{csv}");
}

#[test]
fn the_result_follows_the_seed_and_not_the_order_or_the_threads() {
    let folder = class(&[("a/bot.rhai", ANY), ("b/bot.rhai", ANY)]);
    let folder = text(folder.path());
    let table = |args: &[&str]| standings(&play("connect-four", &[args, &["--games=30"]].concat()));
    let first = table(&[folder, "random", "--threads=1"]);
    assert_eq!(row(&first, "a/bot")["games"], 60);
    assert_eq!(first, table(&["random", folder, "--threads=3"]));
    assert_ne!(first, table(&[folder, "random", "--seed=1"]));
}

#[test]
fn in_every_contest_the_last_example_beats_the_starter() {
    for demo in bundled_demos().filter(|demo| demo.contest.is_some()) {
        let examples = (demo.default_setup)().slots()[0].hook.examples;
        let best = examples.last().unwrap().name;
        let table = standings(&play(demo.id(), &["starter", best, "--games=4"]));
        assert_eq!(table[0]["name"], best, "{table:?}");
        assert_eq!(table[1]["rank"], 2, "{table:?}");
        assert!(table.iter().all(|row| row["faults"] == 0), "{table:?}");
    }
}

#[test]
fn what_cannot_be_a_tournament_is_refused_with_the_reason() {
    let folder = class(&[("left.rhai", LEFT)]);
    let script = folder.path().join("left.rhai");
    for (demo, args, reason) in [
        ("orbs", vec!["a", "b"], "these do: tennis"),
        ("noughts", vec!["easy"], "at least two"),
        ("noughts", vec!["easy", "hardd"], "no .rhai file, folder"),
        ("noughts", vec!["easy", "gone.rhai"], "no such file"),
        (
            "noughts",
            vec!["easy", "--program=a=b"],
            "takes no programs",
        ),
        (
            "tennis",
            vec!["starter", "planner", "--opening=1"],
            "no random opening",
        ),
        (
            "connect-four",
            vec!["random", "smart", "--set=first=Smart"],
            "in turn",
        ),
        (
            "connect-four",
            vec!["random", text(&script), "--out", text(&script)],
            "left.rhai",
        ),
    ] {
        let ran = play(demo, &args);
        assert!(
            ran.status == Some(2) && ran.errors.contains(reason),
            "{}",
            ran.errors
        );
    }
    assert_eq!(fs::read_to_string(script).unwrap(), LEFT);
}

#[test]
#[cfg(unix)]
fn a_program_plays_by_lines_and_forfeits_if_it_is_wrong_slow_or_gone() {
    let against_centre = |command: &str| {
        let program = format!("--program=it={command}");
        let table = standings(&play(
            "connect-four",
            &["centre", &program, "--time-limit=2"],
        ));
        row(&table, "it").clone()
    };
    // Centre fills column 4, so whoever starts has four in a row first.
    for command in ["while read moves; do echo 1; done", "echo 1"] {
        let it = against_centre(command);
        assert_eq!(
            [&it["points"], &it["faults"]],
            [&json!(1.0), &json!(0)],
            "{command}"
        );
    }
    for (command, reason) in [
        ("read moves; echo \"sent $moves\"", "“sent -”"),
        ("echo 8", "the columns are 1 to 7"),
        ("echo oops >&2; exit 3", "saying “oops”"),
        ("sleep 600", "no answer within 2 s"),
    ] {
        let it = against_centre(command);
        assert!(
            it["faults"] == 2 && it["forfeits"].to_string().contains(reason),
            "{it}"
        );
    }
}

#[test]
fn a_dropped_class_gives_a_table_whose_games_can_be_watched_and_stepped_through() {
    let folder = class(&[
        ("left.rhai", LEFT),
        ("ninth.rhai", NINTH),
        ("any.rhai", ANY),
    ]);
    let mut window = Window::tall("connect-four/your-player", 0);
    window.ask(Request::Seek(7));
    let own = window.digest();
    window
        .app
        .world_mut()
        .write_message(FileDragAndDrop::DroppedFile {
            window: Entity::PLACEHOLDER,
            path_buf: folder.path().to_owned(),
        });
    window.wait_for("6 games");
    assert!(
        window
            .text()
            .contains("ninth, line 3: There is no column 9")
    );

    window.click_on("Show");
    window.wait_for("Stopped at line 3");
    window.click_on("See how it got there");
    window.wait_for("column9");

    window.click_on("‹ Tournament");
    window.wait_for("6 games");
    window.click_on("‹ Back");
    window.wait_for("starter (orange) plays");
    assert_eq!((window.tick(), window.digest()), (7, own));
}
