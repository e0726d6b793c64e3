//! `solve lights`, on boards as people type them.

use crate::support::glassbox;

#[test]
fn a_board_reads_the_same_however_it_is_typed() {
    for board in [
        "1100\n1000\n0000",
        "1100 1000 0000",
        "1100/1000/0000",
        "1100,1000,0000",
        "1 1 0 0; 1 0 0 0; 0 0 0 0",
        "[[1, 1, 0, 0], [1, 0, 0, 0], [0, 0, 0, 0]]",
        "# the corner\n##..\n#...\n....",
        "x x - -\nx - - -\n- - - -",
    ] {
        let ran = glassbox(&["solve", "lights"], board);
        let answer = "1 press, the fewest (nullity 0) 0,0 for the 4×3 board 1100/1000/0000\n";
        assert_eq!(ran.out, answer, "{board}: {}", ran.errors);
    }
    assert_eq!(
        glassbox(&["solve", "lights", "--json"], "1 1 0").json()[0]["height"],
        1
    );
    assert_eq!(
        glassbox(&["solve", "lights", "--json"], "11/10\n01/11")
            .json()
            .len(),
        2
    );
}

#[test]
fn what_could_be_another_board_is_refused() {
    for (text, cause) in [
        ("110 100 000\n011 001 000", "line 1: these lines could be"),
        ("\n1.0,0.0\n0.0,1.0", "line 2: expected only 0 and 1"),
        ("110 10 000", "line 1: this row has 2 cells"),
    ] {
        let ran = glassbox(&["solve", "lights"], text);
        assert!(
            ran.status == Some(2) && ran.errors.contains(cause),
            "{}",
            ran.errors
        );
    }
}
