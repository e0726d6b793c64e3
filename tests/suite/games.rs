//! `solve noughts` and `solve connect-four`, through the binary.

use glassbox::algorithms::games::connect_four::Position;
use serde_json::json;

use crate::support::glassbox;

#[test]
fn solve_noughts_gives_the_exact_value_of_each_open_square() {
    let ran = glassbox(
        &["solve", "noughts", "--json"],
        "\u{feff}b24386\r\n\r\nA06438A\nA00\nA\n",
    );
    let answers = ran.json();
    assert_eq!(
        answers[0],
        json!({"values": {"0": 1.0, "1": 0.0, "5": -1.0 / 3.0, "7": 0.0}, "code": "B24386"})
    );
    assert_eq!(answers[1], json!({"values": {}, "code": "A06438A"}));
    assert_eq!(answers[2]["line"], 4);
    assert_eq!(answers[3]["values"]["4"], 0.5);
    assert!(ran.status == Some(2) && ran.errors.contains("line 4: move 2 plays square 0"));
    assert_eq!(
        glassbox(&["solve", "noughts"], "B24386").out,
        "0: 1, 1: 0, 5: −1/3, 7: 0 for B24386\n"
    );
}

#[test]
fn solve_connect_four_answers_the_good_lines_and_names_the_bad() {
    let input = "\u{feff}3344 a note\r\n\r\n48\n1212121\n121212\t-5\r3, 3, 4, 4, 5\n";
    for threads in ["1", "3"] {
        let ran = glassbox(
            &["solve", "connect-four", "--json", "--threads", threads],
            input,
        );
        let answers = ran.json();
        let scores: Vec<_> = answers
            .iter()
            .map(|answer| answer["score"].as_i64())
            .collect();
        assert_eq!(scores, [Some(18), None, None, Some(18), Some(-18)]);
        assert!(answers[0]["nodes"].is_u64() && ran.status == Some(2));
        assert!(
            ran.errors.contains("line 3: move 2 is \"8\""),
            "{}",
            ran.errors
        );
        assert!(
            ran.errors.contains("line 4: the game is already over"),
            "{}",
            ran.errors
        );
    }
}

#[test]
fn solve_connect_four_covers_the_boards_that_fit_a_word() {
    for (size, moves, score) in [
        ("12x4", "aabb", 21),
        ("8x7", "3344", 25),
        ("4x15", "121212", 27),
    ] {
        let ran = glassbox(&["solve", "connect-four", "--json", "--size", size], moves);
        assert_eq!(ran.json()[0]["score"], score, "{size}");
    }
    let ran = glassbox(&["solve", "connect-four", "--size", "9x7"], "");
    assert!(ran.status == Some(2) && ran.errors.contains("64 or less, and 9×7 is larger"));
}

fn positions_read(text: &str) -> Vec<String> {
    let size = "7x6".parse().unwrap();
    let positions = Position::read_all(size, text).into_iter();
    let said = positions.map(|(_, position)| match position {
        Ok(position) => format!("{}|{}", position.board, position.passed_over),
        Err(fault) => fault.to_string(),
    });
    said.collect()
}

#[test]
fn spaces_part_moves_from_each_other_or_from_a_score() {
    for (text, read) in [
        ("3 3 4 4 5", "33445|"),
        ("33 44 5", "33445|"),
        ("[3, 3, 4, 4, 5]", "33445|"),
        ("3,3 4,4 5", "33445|"),
        ("3,4", "34|"),
        ("3 3 4 4 5 -18", "33445|-18"),
        ("3, 3, 4, 4 5", "3344|5"),
        ("3344 5", "3344|5"),
        ("\"3344\",18", "3344|18"),
        ("3344 18 1200 0.5", "3344|18 1200 0.5"),
        ("3 -1", "3|-1"),
    ] {
        assert_eq!(positions_read(text), [read], "{text}");
    }
    assert_eq!(positions_read("6 1\n3344 18"), ["6|1", "3344|18"]);
    assert_eq!(positions_read("6 1\n3 3 4"), ["61|", "334|"]);
    assert!(positions_read("6 1")[0].contains("two moves, or a move and its score"));
    let answer = &glassbox(&["solve", "connect-four", "--json"], "3 3 4 4 won").json()[0];
    assert_eq!([&answer["moves"], &answer["passed_over"]], ["3344", "won"]);
    assert_eq!(answer["score"], 18);
}

#[test]
fn a_solver_given_nothing_says_so() {
    for solver in ["lights", "tiles", "noughts", "connect-four"] {
        for input in ["", "\u{feff}\r\n,,\n# nothing yet\n"] {
            let ran = glassbox(&["solve", solver, "--json"], input);
            assert_eq!((ran.status, &*ran.out), (Some(2), ""));
            assert!(
                ran.errors
                    .contains("standard input: there is nothing to solve")
            );
        }
    }
}
