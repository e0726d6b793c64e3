//! `solve lights`, as a whole process.

use std::{fs, path::PathBuf};

use glassbox::{
    algorithms::lights::{Board, Size},
    lab::random::{Stream, Streams},
};
use itertools::Itertools;
use rand::RngExt;

use crate::measure::{Measured, glassbox, measure};

#[derive(clap::Args)]
pub struct Args {
    /// OEIS A159257 as `n value` lines: the nullity of the n×n board
    #[arg(long)]
    nullities: Option<PathBuf>,
    /// OEIS A075464 as `n value` lines: the fewest presses from all lit
    #[arg(long)]
    fewest: Option<PathBuf>,
}

pub fn run(args: &Args) {
    // 30 and 1,000 are usual sizes; 64 and 1,004 have many solutions to weigh.
    for side in [5, 30, 64, 1000, 1004, 3000] {
        let run = solve_random(side, &mut Streams::new(0).fresh("board", side as u64));
        println!("{side}×{side}, nullity {}: {run}", run.json()[0]["nullity"]);
    }
    check(args.nullities.as_ref(), "nullities", |answer| {
        answer["nullity"].as_u64()
    });
    check(args.fewest.as_ref(), "fewest presses", |answer| {
        (answer["minimal"] == true).then(|| answer["presses"].as_array().unwrap().len() as u64)
    });
}

/// Times a board made by random presses, and plays the answer to see that it clears the board.
pub fn solve_random(side: usize, random: &mut Stream) -> Measured {
    let size = Size {
        width: side,
        height: side,
    };
    let mut board = Board::dark(size);
    size.cells()
        .filter(|_| random.random())
        .for_each(|cell| board.press(cell));
    let run = solve(&board);
    let presses: Vec<(usize, usize)> =
        serde_json::from_value(run.json()[0]["presses"].take()).unwrap();
    presses.into_iter().for_each(|cell| board.press(cell));
    assert_eq!(board, Board::dark(size));
    run
}

fn solve(board: &Board) -> Measured {
    let Size { width, height } = board.size();
    let row = |row| {
        (0..width)
            .map(|column| {
                if board.is_lit((row, column)) {
                    '1'
                } else {
                    '0'
                }
            })
            .collect::<String>()
    };
    measure(
        glassbox(&["solve", "lights", "--json"]),
        &(0..height).map(row).join("\n"),
    )
}

/// Holds the answers for all-lit boards against a published list, wherever they claim a value.
fn check(list: Option<&PathBuf>, name: &str, claimed: fn(&serde_json::Value) -> Option<u64>) {
    let Some(text) = list.map(|list| fs::read_to_string(list).unwrap()) else {
        return;
    };
    let rows = text.lines().filter_map(|line| {
        line.split_whitespace()
            .flat_map(str::parse::<u64>)
            .collect_tuple()
    });
    let checked = rows.filter_map(|(side, published)| {
        let size = Size {
            width: side as usize,
            height: side as usize,
        };
        let answer = claimed(&solve(&Board::from_fn(size, |_| true)).json()[0])?;
        assert_eq!(answer, published, "{name} of {side}×{side}");
        Some(())
    });
    println!("{} {name} agree", checked.count());
}
