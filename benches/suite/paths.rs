//! `solve path` as a whole process beside two crates, and the troll's longest tick.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    time::{Duration, Instant},
};

use glassbox::{
    algorithms::troll::{Landscape, Method},
    demos::{
        REGISTRY,
        troll::{TrollAction, TrollSetup, Trolls},
    },
    lab::{input::Input, library::Library, runner::Runner, setup::Setup},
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
    let vast = Library::for_user(REGISTRY).scene("troll/vast").unwrap();
    let setup = Setup::new::<Trolls>(TrollSetup {
        landscape,
        search: method,
        size: 1024,
        full_map: true,
        ..TrollSetup::default()
    });
    let mut run = Runner::start(&vast.afresh(setup)).unwrap();
    let call = |x| Input::action(&TrollAction::Call { x, y: x });
    assert!((-1024..0).any(|x| run.act(call(x)).is_ok()));
    let mut longest = Duration::ZERO;
    while run.readings().get("walked") == Some(0.0) {
        let began = Instant::now();
        run.run_to(run.tick() + 1);
        longest = longest.max(began.elapsed());
    }
    let (ticks, examined) = (run.tick(), run.readings().get("examined").unwrap());
    println!(
        "{landscape:?} 1024×1024, {method:?}: {examined} squares over {ticks} ticks, the longest {longest:.1?}"
    );
}
