//! The benchmarks: `scripts/bench NAME`. Each prints what it measured, and fails on a wrong answer.

mod connect_four;
mod desk;
mod everything;
mod experiments;
mod lights;
mod measure;
mod motion;
mod paths;
mod scripts;
mod soccer;
mod switching;
mod tennis;
mod tiles;

use std::ffi::OsString;

use clap::Parser;

#[derive(Parser)]
struct Cli {
    #[command(subcommand)]
    benchmark: Benchmark,
    /// Cargo passes this to every benchmark.
    #[arg(long, hide = true, global = true)]
    bench: bool,
}

#[derive(clap::Subcommand)]
enum Benchmark {
    /// Every demo through show, run, a seek, render and the window, and every solver, small and large
    Demos(everything::Args),
    /// Memory over 500 changes of scene
    Switching,
    /// Frames a second, a still window, seeking and memory
    Tennis,
    /// Whole matches against real time, and frames a second
    Soccer,
    /// A sweep on one core and on two, the cost of starting a run, and memory over many runs
    Sweep,
    /// What a comparison costs, in runs
    Compare,
    /// Predictive text against its peers, the disease test on a billion, and a million strokes
    Desk(desk::Args),
    /// `solve lights` on large boards, and against published answers
    Lights(lights::Args),
    /// `solve path` beside two crates, and the troll's longest tick
    Paths(paths::Args),
    /// `solve tiles` beside a peer, and the search without its tables
    Tiles(tiles::Args),
    /// Playouts, the smart player, and `solve connect-four` beside other solvers
    ConnectFour(connect_four::Args),
    /// Scripted players beside CPython, a class's tournament, and what scripts add to a tick
    Scripts(scripts::Args),
    /// The gas against rapier2d, and a million cubes
    Motion(motion::Args),
    #[command(hide = true)]
    Launch {
        program: OsString,
        args: Vec<OsString>,
    },
}

fn main() {
    match Cli::parse().benchmark {
        Benchmark::Demos(args) => everything::run(&args),
        Benchmark::Switching => switching::run(),
        Benchmark::Tennis => tennis::run(),
        Benchmark::Soccer => soccer::run(),
        Benchmark::Desk(args) => desk::run(&args),
        Benchmark::Sweep => experiments::run(),
        Benchmark::Compare => experiments::compare(),
        Benchmark::Lights(args) => lights::run(&args),
        Benchmark::Paths(args) => paths::run(&args),
        Benchmark::Tiles(args) => tiles::run(&args),
        Benchmark::ConnectFour(args) => connect_four::run(&args),
        Benchmark::Scripts(args) => scripts::run(&args),
        Benchmark::Motion(args) => motion::run(&args),
        Benchmark::Launch { program, args } => measure::launch(&program, &args),
    }
}
