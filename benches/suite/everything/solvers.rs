//! Every solver on random problems: a small input, a usual one, and one ten times that.

use std::{fmt::Display, fs};

use glassbox::{
    algorithms::{
        games::{Game, Side, connect_four, noughts},
        tiles::{Board, Size},
    },
    lab::random::{Stream, Streams},
};
use itertools::Itertools;
use rand::RngExt;

use super::SEED;
use crate::{
    lights,
    measure::{Measured, glassbox, measure},
    tiles,
};

/// Prints a row for each input of the solvers that belong to this demo.
pub fn run(demo: &str) {
    let random = &mut Streams::new(SEED).fresh("problems", 0);
    match demo {
        "lights" => {
            for side in [5, 300, 950] {
                report(
                    "lights",
                    format!("{side}×{side}"),
                    &lights::solve_random(side, random),
                );
            }
        }
        "tiles" => {
            for side in [4, 10, 32] {
                shuffles("staged", side, 100, random);
            }
            for count in [1, 100, 1000] {
                shuffles("optimal", 4, count, random);
            }
        }
        "tile-search" => {
            for (method, count) in ["seen", "astar"].into_iter().cartesian_product([1, 100]) {
                shuffles(method, 3, count, random);
            }
        }
        "connect-four" => {
            let empty = connect_four::Board::new(connect_four::Size::STANDARD);
            for count in [1, 100, 1000] {
                positions("connect-four", &empty, 12, count, random);
            }
        }
        "noughts" => {
            for count in [1, 1000, 10_000] {
                positions("noughts", &noughts::Match::new(Side::A), 2, count, random);
            }
        }
        "troll" => {
            for (side, queries) in [(32, 1), (256, 1000), (810, 1000)] {
                paths(side, queries, random);
            }
        }
        _ => {}
    }
}

fn report(solver: &str, input: String, run: &Measured) {
    let (seconds, megabytes) = (run.seconds, run.peak_megabytes);
    println!("| {solver} | {input} | {seconds:.3} | {megabytes:.0} |");
}

fn shuffles(method: &str, side: usize, count: usize, random: &mut Stream) {
    let size = Size::new(side, side).unwrap();
    let boards = (0..count)
        .map(|_| Board::shuffled(size, random))
        .collect_vec();
    let (run, _) = tiles::solve(method, &boards);
    report(
        &format!("tiles --method {method}"),
        format!("{count} of {size}"),
        &run,
    );
}

/// Games that are still going after this many random moves.
fn positions<G: Game + Display>(
    solver: &str,
    start: &G,
    moves: u32,
    count: usize,
    random: &mut Stream,
) {
    let play = || {
        (0..moves).try_fold(start.clone(), |game, _| {
            Some(game.after(game.random_move(random))).filter(|game| game.outcome().is_none())
        })
    };
    let games = std::iter::repeat_with(play)
        .flatten()
        .take(count)
        .join("\n");
    let run = measure(glassbox(&["solve", solver, "--json"]), &games);
    assert_eq!(run.json().len(), count);
    report(solver, format!("{count} after {moves} moves"), &run);
}

/// A map with a wall on one square in five. The two methods must agree.
fn paths(side: u32, queries: usize, random: &mut Stream) {
    let mut square = |_| if random.random_ratio(1, 5) { '@' } else { '.' };
    let rows = (0..side)
        .map(|_| (0..side).map(&mut square).collect::<String>())
        .join("\n");
    let map = tempfile::NamedTempFile::new().unwrap();
    fs::write(
        &map,
        format!("type octile\nheight {side}\nwidth {side}\nmap\n{rows}\n"),
    )
    .unwrap();
    let mut query = |_| (0..4).map(|_| random.random_range(0..side)).join(" ");
    let input = (0..queries).map(&mut query).join("\n");
    let [astar, jump] = ["astar", "jump"].map(|method| {
        let mut command = glassbox(&["solve", "path", "--method", method]);
        command.arg(map.path());
        let run = measure(command, &input);
        report(
            &format!("path --method {method}"),
            format!("{queries} on {side}×{side}"),
            &run,
        );
        run.output
    });
    assert_eq!(astar, jump);
}
