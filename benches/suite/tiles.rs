//! `solve tiles` as a whole process beside a peer, and the optimal search without its tables.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use glassbox::{
    algorithms::{
        progress::Progress,
        tiles::{
            Board, Direction, Size,
            optimal::{self, Puzzle, Strength, Tables},
        },
    },
    lab::random::Streams,
};
use itertools::Itertools;

use crate::measure::{Measured, glassbox, measure};

#[derive(clap::Args)]
pub struct Args {
    /// Korf's 100 boards, one to a line, for the goal with the blank first
    #[arg(long)]
    korf: Option<PathBuf>,
    /// The lengths of their shortest solutions
    #[arg(long, requires = "korf")]
    lengths: Option<PathBuf>,
    /// Boards that need 80 moves, with the blank last in the goal; the first two are solved
    #[arg(long)]
    eighty: Option<PathBuf>,
    /// A program that reads 4×4 boards and prints their lengths, such as benches/peers/slidy
    #[arg(long)]
    peer: Option<PathBuf>,
}

pub fn run(args: &Args) {
    let mut random = Streams::new(0).fresh("boards", 0);
    let near = [optimal::scramble(10, &mut random)];
    let mut shuffles = |width, height, count| {
        let size = Size::new(width, height).unwrap();
        (0..count)
            .map(|_| Board::shuffled(size, &mut random))
            .collect_vec()
    };

    let turned = |path| read(path).iter().map(Board::half_turned).collect_vec();
    let korf = args.korf.as_deref().map(turned);
    if let Some(boards) = &korf {
        let lengths = race("Korf's 100", boards, args.peer.as_deref());
        if let Some(path) = &args.lengths {
            assert_eq!(lengths, numbers(&fs::read_to_string(path).unwrap()));
        }
    }
    race("100 random 4×4", &shuffles(4, 4, 100), args.peer.as_deref());
    race("one random 4×4", &shuffles(4, 4, 1), args.peer.as_deref());
    race("10 moves from the goal", &near, args.peer.as_deref());
    if let Some(path) = &args.eighty {
        assert_eq!(race("two of 80 moves", &read(path)[..2], None), [80, 80]);
    }
    for (width, height, count) in [(3, 3, 1000), (5, 3, 20), (8, 2, 20)] {
        let name = format!("{count} random {width}×{height}");
        race(&name, &shuffles(width, height, count), None);
    }
    for (side, count) in [(4, 10_000), (10, 1000), (32, 10)] {
        let (run, lengths) = solve("staged", &shuffles(side, side, count));
        let mean = lengths.iter().sum::<usize>() as f64 / f64::from(count);
        let parberry = 8.0 / 3.0 * side.pow(3) as f64;
        println!(
            "staged, {count} random {side}×{side}: mean {mean:.1} against {parberry:.1}, {run}"
        );
    }
    // Last, because a child process's peak memory starts from this one's.
    if let Some(boards) = &korf {
        search_alone(boards);
    }
}

fn read(path: &Path) -> Vec<Board> {
    let text = fs::read_to_string(path).unwrap();
    text.lines().map(|line| line.parse().unwrap()).collect()
}

fn numbers(text: &str) -> Vec<usize> {
    text.split_whitespace()
        .map(|word| word.parse().unwrap())
        .collect()
}

fn as_lines(boards: &[Board]) -> String {
    boards
        .iter()
        .map(|board| board.tiles().iter().join(" "))
        .join("\n")
}

/// Times the command, plays each answer to see that it solves its board, and gives the lengths.
pub fn solve(method: &str, boards: &[Board]) -> (Measured, Vec<usize>) {
    let size = boards[0].size().to_string();
    let command = glassbox(&[
        "solve", "tiles", "--json", "--method", method, "--size", &size,
    ]);
    let run = measure(command, &as_lines(boards));
    let lengths = boards.iter().zip_eq(run.json()).map(|(board, answer)| {
        let (mut board, moves) = (board.clone(), answer["moves"].as_str().unwrap());
        for letter in moves.chars() {
            let direction = Direction::ALL
                .into_iter()
                .find(|way| way.letter() == letter);
            board.slide(direction.unwrap()).expect("a legal move");
        }
        assert!(board.is_solved());
        moves.len()
    });
    let lengths = lengths.collect();
    (run, lengths)
}

fn race(name: &str, boards: &[Board], peer: Option<&Path>) -> Vec<usize> {
    let (ours, lengths) = solve("optimal", boards);
    println!("{name}: {ours}");
    if let Some(peer) = peer {
        let theirs = measure(Command::new(peer), &as_lines(boards));
        assert_eq!(lengths, numbers(&theirs.output));
        let ratio = theirs.seconds / ours.seconds;
        println!("  the peer: {theirs}, {ratio:.1} times as long");
    }
    lengths
}

fn search_alone(boards: &[Board]) {
    let one_core = rayon::ThreadPoolBuilder::new().num_threads(1).build();
    one_core.unwrap().install(|| {
        let (progress, began) = (Progress::default(), Instant::now());
        let tables = Tables::build(Size::FIFTEEN, Strength::Large, &progress).unwrap();
        let (building, began) = (began.elapsed(), Instant::now());
        let nodes = boards.iter().map(|board| {
            let mut puzzle = Puzzle::new(board).unwrap();
            puzzle.deepen(&tables, u64::MAX, &progress).unwrap();
            puzzle.solution().unwrap().nodes
        });
        let (nodes, searching) = (nodes.sum::<u64>(), began.elapsed());
        println!(
            "Korf's 100 on one core: tables {building:.0?}, search {searching:.0?}, {nodes} nodes"
        );
    });
}
