//! A series of either board game, as a person plays it in the window.

use glassbox::{
    demos::REGISTRY,
    lab::{
        input::Input,
        library::Origin,
        metrics::Readings,
        session::{Request, Session},
    },
};

use crate::{
    keys::ENTER,
    support::{Window, setting},
};

/// How to set out a game that the first side wins in one move, and that move.
const NEARLY_WON: [(&str, &str, &str); 2] = [
    ("connect-four", "SetOut(\"121212\")", "Drop(1)"),
    ("noughts", "Replay(\"A0314\")", "Take(2)"),
];

impl Window {
    /// Does an action, and lets the computer answer.
    fn make(&mut self, action: &str) {
        self.ask(Request::Act(Input::Do(action.into())));
        self.wait_for_turn();
    }

    fn wait_for_turn(&mut self) {
        self.ask(Request::Seek(self.tick() + 90));
    }

    fn score(&self) -> [u32; 3] {
        ["wins", "draws", "losses"].map(|name| self.get::<Readings>().get(name).unwrap() as u32)
    }
}

#[test]
fn the_score_stays_right_through_undo_rewinding_a_change_of_sides_and_saving() {
    for (demo, set_out, winning_move) in NEARLY_WON {
        let mut window = Window::on(REGISTRY, demo);
        assert!(window.shows("Your move"), "{demo}");
        window.make(set_out);
        window.make(winning_move);
        assert!(window.shows("You win!") && window.score() == [1, 0, 0]);

        // A win that is taken back and made again counts once.
        window.click_on("Take back");
        assert_eq!(window.score(), [0, 0, 0], "{demo}");
        window.make(winning_move);
        window.click_on("Play again");
        assert!(window.shows("Your move") && window.score() == [1, 0, 0]);

        // The first side is now the computer's, which takes the same win.
        window.click_on("Hard");
        window.click_on("Computer starts");
        assert_eq!(window.score(), [1, 0, 0], "{demo}");
        window.ask(Request::Undo);
        assert!(window.shows("Your move"), "{demo}: one click is one step");
        window.ask(Request::Redo);
        window.make(set_out);
        assert!(window.shows("Computer wins") && window.score() == [1, 0, 1]);
        window.tap(&ENTER);
        window.wait_for_turn();
        assert!(window.shows("Your move") && window.score() == [1, 0, 1]);

        let (end, file) = (window.tick(), window.folder.path().join("series.ron"));
        window.ask(Request::Save(file.clone()));
        window.ask(Request::Seek(1));
        assert_eq!(window.score(), [0, 0, 0], "{demo}");
        window.ask(Request::Open(Origin::File(file)));
        assert_eq!((window.tick(), window.score()), (end, [1, 0, 1]), "{demo}");
    }
}

#[test]
fn a_finished_game_that_is_pasted_scores_nothing() {
    for (demo, pasted) in [
        ("connect-four", "SetOut(\"1212121\")"),
        ("noughts", "Replay(\"A03142A\")"),
    ] {
        let mut window = Window::on(REGISTRY, demo);
        window.make(pasted);
        assert!(window.shows("Play again") && window.score() == [0, 0, 0]);
    }
}

#[test]
fn nothing_tells_what_a_move_is_worth_until_the_analysis_is_asked_for() {
    const TELLING: [&str; 8] = [
        "blunder", "draws", "loses", "tally", "scores", "perfect", "+0.", "−0.",
    ];
    // An edge in answer to a corner is a blunder.
    for (demo, moves, metric, shown) in [
        (
            "connect-four",
            ["SetOut(\"4444443\")", "Drop(1)"],
            "outlook",
            "wins (foot)",
        ),
        (
            "noughts",
            ["Replay(\"A01\")", "Take(2)"],
            "verdict",
            "exact value",
        ),
    ] {
        let mut window = Window::on(REGISTRY, demo);
        let mut said = String::new();
        for action in moves {
            window.ask(Request::Act(Input::Do(action.into())));
            for _ in 0..12 {
                window.ask(Request::Seek(window.tick() + 5));
                said += &window.text();
                assert_eq!(window.get::<Readings>().get(metric), None, "{demo}");
            }
        }
        let events = window.get::<Session>().timeline.history().events.all();
        said.extend(events.iter().map(|event| &*event.text));
        for word in TELLING {
            assert!(!said.contains(word), "{demo} says “{word}”");
        }

        let digest = window.digest();
        window.click_on("Show the analysis");
        assert!(window.shows(shown) && window.digest() == digest, "{demo}");
    }
}

#[test]
fn two_people_have_the_score_under_their_colours() {
    let mut window = Window::on(REGISTRY, "connect-four");
    window.ask(setting(
        "second",
        glassbox::demos::connect_four::Seat::Person,
    ));
    assert!(window.shows("Orange to move"));
    window.make("SetOut(\"3121212\")");
    window.make("Drop(1)");
    assert!(window.shows("Blue wins") && window.score() == [0, 0, 1]);
}
