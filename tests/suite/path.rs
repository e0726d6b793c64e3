//! `solve path` and the troll's `.map` files, as the manual describes them.

use std::fs;

use serde_json::json;
use tempfile::NamedTempFile;

use crate::support::glassbox;

/// The right-hand column is cut off, since the only way in would cut a corner.
const MAP: &str =
    "\u{feff}type octile\r\nheight 3\r\nwidth 5\r\nmap\r\n....@\r\n.@.T.\r\n...@.\r\n";

fn saved(text: &str) -> (NamedTempFile, String) {
    let file = NamedTempFile::with_suffix(".map").unwrap();
    fs::write(&file, text).unwrap();
    let path = file.path().to_str().unwrap().to_owned();
    (file, path)
}

#[test]
fn each_query_gets_its_length_or_null() {
    let (_map, map) = saved(MAP);
    let (_queries, queries) =
        saved("version 1\n\n0\ta.map\t5\t3\t0\t0\t2\t2\t4\n0 0 4 1\n1 1 0 0\n4,1,4,2\n3 0 3 0");
    for method in ["astar", "jump"] {
        let ran = glassbox(
            &[
                "solve", "path", &map, &queries, "--json", "--method", method,
            ],
            "",
        );
        let lengths = [Some(4.0), None, None, Some(1.0), Some(0.0)];
        let found: Vec<_> = ran
            .json()
            .iter()
            .map(|answer| answer["length"].as_f64())
            .collect();
        assert_eq!(found, lengths);
        assert_eq!(
            ran.json()[1],
            json!({"length": null, "from": [0, 0], "to": [4, 1]})
        );
    }
    let (_open, open) = saved("height 2\nwidth 3\nmap\n...\n...");
    assert_eq!(
        glassbox(&["solve", "path", &open], "0 0 2 1").out,
        "2.414214 from 0,0 to 2,1\n"
    );
}

#[test]
fn a_bad_query_gets_its_line_and_the_rest_are_answered() {
    let (_map, map) = saved(MAP);
    let ran = glassbox(&["solve", "path", &map], "0 0 9 9\n0 0 1 0");
    assert_eq!(
        (ran.status, ran.out.as_str()),
        (Some(2), "1 from 0,0 to 1,0\n")
    );
    assert!(ran.errors.contains("line 1: 9,9 is outside the 5×3 map"));
}

#[test]
fn the_solver_and_the_troll_read_the_same_maps_and_refuse_the_same() {
    let (_good, good) = saved(MAP);
    let ran = glassbox(&["run", "troll", "--set", &format!("map={good}")], "");
    assert_eq!(ran.status, Some(0), "{}", ran.errors);

    let (_bad, bad) = saved(&MAP.replace(".@.T.", ".@.T"));
    let set = format!("map={bad}");
    for args in [
        &["solve", "path", &bad][..],
        &["run", "troll", "--set", &set],
    ] {
        let ran = glassbox(args, "");
        assert_eq!(ran.status, Some(2));
        assert!(
            ran.errors.contains("line 6: the row is 4 wide"),
            "{}",
            ran.errors
        );
    }
}

#[test]
fn water_joins_water_but_not_land() {
    let (_map, map) = saved("height 3\nwidth 3\nmap\nW.W\nW.W\nWWW");
    for method in ["astar", "jump"] {
        let args = ["solve", "path", &map, "--json", "--method", method];
        let answers = glassbox(&args, "0 0 1 0\n1 0 0 0\n(0, 0) (2, 0)\n1 0 1 1").json();
        let lengths: Vec<_> = answers
            .iter()
            .map(|answer| answer["length"].as_f64())
            .collect();
        assert_eq!(lengths, [None, None, Some(6.0), Some(1.0)]);
    }
    let ran = glassbox(&["solve", "path", &map], "version 1\n");
    assert!(ran.status == Some(2) && ran.errors.contains("nothing to solve"));
}
