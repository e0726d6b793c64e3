//! Connect Four: playouts, the smart player, and `solve connect-four` beside other solvers.

use std::{fs, hint::black_box, path::PathBuf, process::Command, time::Instant};

use glassbox::{
    algorithms::{
        games::{
            Game,
            connect_four::{Board, Effort, Player, Size, plain::PlainBoard},
            playout::tally_moves,
        },
        progress::Progress,
    },
    lab::random::Streams,
};
use itertools::Itertools;

use crate::measure::{glassbox, measure};

/// Each of Pascal Pons's test sets, how many of its lines to take, and whether peers race on it.
const SETS: [(&str, usize, bool); 8] = [
    ("Test_L3_R1", 1000, true),
    ("Test_L2_R1", 1000, true),
    ("Test_L1_R1", 1000, true),
    ("Test_L2_R2", 1000, true),
    ("Test_L1_R2", 200, true),
    ("Test_L1_R3", 10, true),
    ("Test_L1_R2", 1000, false),
    ("Test_L1_R3", 100, false),
];

#[derive(clap::Args)]
pub struct Args {
    /// The folder of Pascal Pons's test sets, whose lines are moves and a score
    #[arg(long)]
    sets: Option<PathBuf>,
    /// A solver that reads a move list a line, and ends each line of its output with the score
    #[arg(long, value_name = "COMMAND")]
    peer: Vec<String>,
    /// Only this set
    #[arg(long, value_name = "NAME")]
    only: Option<String>,
    /// Also check the scores of the long runs, which takes about half a minute
    #[arg(long)]
    long: bool,
}

pub fn run(args: &Args) {
    playouts();
    let Some(folder) = &args.sets else {
        return;
    };
    for (name, lines, is_race) in SETS {
        if !(is_race || args.long) || args.only.as_ref().is_some_and(|only| only != name) {
            continue;
        }
        let text = fs::read_to_string(folder.join(name)).unwrap();
        let rows = text
            .lines()
            .take(lines)
            .filter_map(|line| line.split_whitespace().collect_tuple());
        let (moves, scores): (Vec<&str>, Vec<&str>) = rows.unzip();
        let input = moves.join("\n") + "\n";
        println!("{name}, {} lines", moves.len());
        let ours = |threads| {
            let run = measure(
                glassbox(&["solve", "connect-four", "--json", "--threads", threads]),
                &input,
            );
            let answers = run.json();
            assert_eq!(
                answers
                    .iter()
                    .map(|answer| answer["score"].to_string())
                    .collect_vec(),
                scores
            );
            let nodes: u64 = answers
                .iter()
                .filter_map(|answer| answer["nodes"].as_u64())
                .sum();
            println!("  glassbox --threads {threads}: {run}, {nodes} nodes");
            run.seconds
        };
        ours("2");
        if !is_race {
            continue;
        }
        let alone = ours("1");
        for peer in &args.peer {
            let mut command = Command::new("sh");
            command.args(["-c", peer]);
            let run = measure(command, &input);
            assert_eq!(
                run.output
                    .lines()
                    .filter_map(|line| line.split(' ').next_back())
                    .collect_vec(),
                scores
            );
            println!("  {peer}: {run}, {:.1} times as long", run.seconds / alone);
        }
    }
}

fn playouts() {
    let board = Board::new(Size::STANDARD);
    let bitboard = nanoseconds_a_playout(&board.small_grid().unwrap());
    let plain = nanoseconds_a_playout(&PlainBoard::new(Size::STANDARD));
    println!(
        "a random playout: {bitboard:.0} ns on bitboards, {plain:.0} ns on an array, {:.1} times as long",
        plain / bitboard
    );

    let mut random = Streams::new(0).fresh("smart", 0);
    let effort = Effort {
        games: 10_000,
        nodes: 0,
    };
    let mut times = [(); 51].map(|()| {
        let began = Instant::now();
        black_box(Player::Smart.decide(&board, effort, &mut random, &Progress::default())).unwrap();
        began.elapsed()
    });
    times.sort();
    println!(
        "Smart on 10,000 games: median {:.1?}, worst {:.1?}",
        times[25], times[50]
    );
}

fn nanoseconds_a_playout(start: &impl Game) -> f64 {
    let mut random = Streams::new(0).fresh("playouts", 0);
    let began = Instant::now();
    let tallies = tally_moves(black_box(start), 100_000, |game| {
        game.random_move(&mut random)
    });
    began.elapsed().as_secs_f64() * 1e9 / f64::from(tallies.games())
}
