//! `solve path` as a whole process beside two crates, and the troll's longest tick.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    time::{Duration, Instant},
};

use glassbox::{
    algorithms::troll::{Land, Landscape, Method, Personality, Task, Troll},
    lab::random::Streams,
};
use itertools::Itertools;

use crate::measure::{glassbox, measure};

#[derive(clap::Args)]
pub struct Args {
    /// Moving AI maps, each with its queries beside it in NAME.map.scen
    maps: Vec<PathBuf>,
    /// The program built from benches/peers/paths
    #[arg(long)]
    peer: Option<PathBuf>,
    /// Take only one query in this many
    #[arg(long, default_value_t = 1)]
    every: usize,
}

pub fn run(args: &Args) {
    for map in &args.maps {
        race(map, args);
    }
    for landscape in [Landscape::Woodland, Landscape::Maze] {
        for method in [Method::AStar, Method::Wavefront, Method::JumpPoints] {
            longest_tick(landscape, method);
        }
    }
}

fn race(map: &Path, args: &Args) {
    let text = fs::read_to_string(map.with_added_extension("scen")).unwrap();
    let rows = text
        .lines()
        .map(|line| line.split_whitespace().collect_vec());
    let rows = rows
        .filter(|row| row.len() == 9)
        .step_by(args.every)
        .collect_vec();
    let queries = rows.iter().map(|row| row[4..8].join(" ")).join("\n");
    let agreeing = |output: &str| {
        let pairs = output.lines().zip_eq(&rows);
        let lengths = pairs.map(|(line, row)| {
            [line, row[8]].map(|text| text.split(' ').next().unwrap_or(text).parse::<f64>())
        });
        lengths
            .filter(
                |pair| matches!(pair, [Ok(got), Ok(right)] if (got - right).abs() <= 1e-5 * right),
            )
            .count()
    };
    println!("{}, {} queries", map.display(), rows.len());
    for (method, rivals) in [
        ("astar", &["pathfinding"][..]),
        ("jump", &["grid", "grid-pruned"]),
    ] {
        let [alone, together] = ["1", "0"].map(|threads| {
            let mut command = glassbox(&["solve", "path", "--method", method]);
            command.arg(map).env("RAYON_NUM_THREADS", threads);
            let run = measure(command, &queries);
            assert_eq!(agreeing(&run.output), rows.len(), "{method} is wrong");
            run
        });
        println!("  {method}: {together}; on one thread {alone}");
        for (peer, rival) in args.peer.iter().cartesian_product(rivals) {
            let mut command = Command::new(peer);
            command.arg(rival).arg(map);
            let run = measure(command, &queries);
            println!(
                "    {rival}: {run}, {} lengths as published; we are {:.1}× as fast, {:.1}× on one thread",
                agreeing(&run.output),
                run.seconds / together.seconds,
                run.seconds / alone.seconds,
            );
        }
    }
}

/// Calls a troll from the middle of a million squares towards a corner.
fn longest_tick(landscape: Landscape, method: Method) {
    let random = &mut Streams::new(1).fresh("land", 0);
    let land = Land::new(landscape, 1024, random).unwrap();
    let mut troll = Troll::with_full_map(&land);
    let personality = Personality {
        curiosity: 0.5,
        courage: 0.5,
        laziness: 0.5,
    };
    let mut squares = land.area.squares().map(|place| place - land.entrance);
    assert!(squares.any(|square| troll.mind.call(square)));
    let (mut ticks, mut longest) = (0, Duration::ZERO);
    while matches!(troll.mind.task, Task::Starting | Task::Routing) {
        let began = Instant::now();
        troll.live(&land, personality, 2, method, random);
        (ticks, longest) = (ticks + 1, longest.max(began.elapsed()));
    }
    let examined = troll.mind.planner.examined.len();
    println!(
        "{landscape:?} 1024×1024, {method:?}: {examined} squares over {ticks} ticks, the longest {longest:.1?}"
    );
}
