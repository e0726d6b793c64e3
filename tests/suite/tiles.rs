//! `solve tiles`, as the manual describes it.

use glassbox::algorithms::tiles::Board;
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
    assert_eq!(
        answers[4],
        json!({"length": 0, "moves": "", "nodes": 0, "board": "1 2 / 3 0"})
    );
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
    assert_eq!(
        staged.out,
        "1 move (1 node) R for 1 2 3 4 5 / 6 7 8 9 10 / 11 12 13 14 15 / 16 17 18 19 20 / 21 22 23 0 24\n"
    );
}

fn boards_read(options: &[&str], text: &str) -> Vec<String> {
    let answers = glassbox(&[&["solve", "tiles", "--json"], options].concat(), text).json();
    let said = answers
        .iter()
        .map(|answer| answer["board"].as_str().or(answer["error"].as_str()));
    said.map(|said| said.unwrap().to_owned()).collect()
}

#[test]
fn a_board_reads_the_same_however_it_is_laid_out() {
    let layouts = [
        "1 2 3\n4 0 6\n7 5 8",
        "1,2,3\n\n4,_,6\n\n7,5,8",
        "123\n4x6\n758",
        "123406758",
        "123/4.6/758",
        "1 2 3 4 9 6 7 5 8",
        "{1, 2, 3, 4, *, 6, 7, 5, 8}",
        "# an easy one\n12. 1 2 3 4 0 6 7 5 8",
    ];
    let board = "1 2 3 / 4 0 6 / 7 5 8";
    for layout in layouts {
        assert_eq!(boards_read(&[], layout), [board], "{layout}");
        assert_eq!(layout.parse::<Board>().unwrap().to_string(), board);
    }
    assert_eq!(boards_read(&[], &layouts.join("\n")), [board; 8]);
}

#[test]
fn rows_that_could_be_small_boards_are_still_rows() {
    let rows = "1 2 3 0\n5 6 7 4\n9 10 11 8\n13 14 15 12\n";
    assert_eq!(
        boards_read(&[], &rows.repeat(2)),
        ["1 2 3 0 / 5 6 7 4 / 9 10 11 8 / 13 14 15 12"; 2]
    );
    assert_eq!(
        boards_read(&[], &rows.replace("14", "15")),
        ["tile 15 is repeated, and 14 is missing"]
    );
    assert_eq!(boards_read(&[], "1 2 3\n4 0 5"), ["1 2 3 / 4 0 5"]);
    assert_eq!(boards_read(&[], "1 2 3 0\n1 2 0 3").len(), 2);
}

#[test]
fn a_number_before_a_board_is_not_a_tile() {
    let list = "8  3 1 2 0 4 5 6 7 8\n9  1 0 2 3 4 5 6 7 8";
    let boards = ["3 1 2 / 0 4 5 / 6 7 8", "1 0 2 / 3 4 5 / 6 7 8"];
    assert_eq!(boards_read(&["--goal", "blank-first"], list), boards);
    for oblong in ["9 1 0 2 3 4 5 6 7 8", "0 1 2 3 4 5 6 7 9 8"] {
        assert!(boards_read(&[], oblong)[0].contains("--size"));
    }
}
