//! Playouts and tree search as lines of pseudocode, with the tallies that they have so far.

use super::{
    Move,
    tally::{MoveTallies, Tally},
    uct,
};
use crate::algorithms::pseudocode::{Pseudocode, Working};

macro_rules! playouts {
    ($imagine:literal) => {
        Pseudocode {
            title: "Monte Carlo playouts",
            lines: &[
                "while there are games to imagine:",
                "  for each legal move:",
                "    game = the board, after move",
                "    until game is over:",
                concat!("      ", $imagine),
                "    count a win, a draw or a loss",
                "    score = (wins − losses) ÷ games",
                "play the move with the best score",
            ],
        }
    };
}

pub static RANDOM_PLAYOUTS: Pseudocode = playouts!("make a random move in it");
pub static SIMPLE_PLAYOUTS: Pseudocode = playouts!("let a simple player move in it");

static TREE_SEARCH: Pseudocode = Pseudocode {
    title: "Monte Carlo tree search",
    lines: &[
        "while there are games to imagine:",
        "  node = the root",
        "  until node has an untried move:",
        "    for each move of node:",
        "      hope = its share + its doubt",
        "    node = the move with most hope",
        "  add a node for the untried move",
        "  finish the game at random",
        "  count the result in each node above",
        "play the move that was tried most",
    ],
};

fn results(
    Tally {
        wins,
        draws,
        losses,
    }: Tally,
) -> String {
    format!("{wins} won, {draws} drawn, {losses} lost")
}

/// The latest round of playouts, and the choice once it is made. `name` is a move as on screen.
pub fn playouts(
    code: &'static Pseudocode,
    tallies: &MoveTallies,
    choice: Option<Move>,
    name: fn(Move) -> String,
) -> Working {
    let mut working = code.working();
    working.set("games imagined", tallies.games()).at("while");
    let describe = |working: &mut Working, choice: Move| {
        let tally = tallies.of(choice);
        working
            .set("move", name(choice))
            .set("its games", results(tally));
        working.set("score", format!("{:+.2}", tally.score()));
    };
    if let Some(choice) = choice {
        describe(&mut working, choice);
        working.at("play the");
        return working;
    }
    let imagine = code.lines[4].trim_start();
    for (choice, _) in tallies.iter() {
        working
            .set("move", name(choice))
            .set("its games", "")
            .set("score", "");
        working.at("for each").at("game =").at("until").at(imagine);
        describe(&mut working, choice);
        working.at("count").at("score =");
    }
    working
}

/// The tree is grown in one piece of work, so this is how its root stands at the end.
pub fn tree_search(tallies: &MoveTallies, name: fn(Move) -> String) -> Working {
    let mut working = TREE_SEARCH.working();
    working.set("games imagined", tallies.games()).at("while");
    let Some(choice) = tallies.most_tried() else {
        return working;
    };
    let log_games = libm::log(tallies.games().into());
    let describe = |working: &mut Working, choice: Move| {
        let tally = tallies.of(choice);
        let (share, doubt) = (tally.share(), uct::doubt(log_games, tally));
        working
            .set("move", name(choice))
            .set("its games", results(tally));
        working.set(
            "hope",
            format!("{share:.3} + {doubt:.3} = {:.3}", share + doubt),
        );
    };
    working.at("node = the root").at("until");
    for (choice, _) in tallies.iter() {
        describe(&mut working, choice);
        working.at("for each").at("hope =");
    }
    describe(&mut working, choice);
    working.at("play the");
    working
}
