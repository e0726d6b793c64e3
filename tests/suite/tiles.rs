//! `solve tiles`, as the manual describes it.

use serde_json::json;

use crate::support::glassbox;

#[test]
fn every_method_gives_the_way_the_blank_goes() {
    for method in ["staged", "brute", "seen", "astar", "optimal"] {
        for (goal, board, moves) in [
            ("blank-last", "1 2 3 4 0 6 7 5 8", "DR"),
            ("blank-first", "1,4,2,3,0,5,6,7,8", "UL"),
        ] {
            let args = [
                "solve", "tiles", "--json", "--method", method, "--goal", goal,
            ];
            let answer = &glassbox(&args, board).json()[0];
            assert_eq!(answer["moves"], moves, "{method}");
            assert!(answer["length"] == 2 && answer["nodes"].as_u64() >= Some(2));
        }
    }
}

#[test]
fn bad_lines_get_their_reasons_and_the_rest_are_solved() {
    let boards = "\u{feff}8 6 7 2 5 4 3 0 1\r\n\r\n2 1 3 0\r\n1 1 3 0\r\n1 2 3 4 5 0\r1 2 3 0";
    let ran = glassbox(&["solve", "tiles", "--json"], boards);
    let answers = ran.json();
    assert_eq!(answers[0]["length"], 31);
    assert_eq!(answers[4], json!({"length": 0, "moves": "", "nodes": 0}));
    let errors: Vec<_> = ran.errors.lines().collect();
    assert_eq!((ran.status, errors.len()), (Some(2), 3));
    for (error, (line, reason)) in
        errors
            .iter()
            .zip([(3, "unsolvable"), (4, "repeated"), (5, "--size")])
    {
        assert!(
            error.contains(&format!("line {line}:")) && error.contains(reason),
            "{error}"
        );
    }
}

#[test]
fn a_size_gives_an_oblong_its_shape() {
    for (size, board, moves) in [("3x2", "1 2 3 0 4 5", "RR"), ("2x3", "1 2 3 0 5 4", "D")] {
        let answers = glassbox(&["solve", "tiles", "--json", "--size", size], board).json();
        assert_eq!(answers[0]["moves"], moves);
    }
}

#[test]
fn a_search_past_its_limits_says_what_to_do() {
    let full = glassbox(
        &["solve", "tiles", "--method", "brute", "--memory", "1"],
        "8 6 7 2 5 4 3 0 1",
    );
    assert!(full.status == Some(2) && full.errors.contains("filled its 1 MB"));
    let large = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 0 24";
    assert!(
        glassbox(&["solve", "tiles"], large)
            .errors
            .contains("--method staged")
    );
    let staged = glassbox(&["solve", "tiles", "--method", "staged"], large);
    assert_eq!(staged.out, "1 move (1 node) R\n");
}
