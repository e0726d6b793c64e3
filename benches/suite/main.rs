//! The benchmarks: `scripts/bench NAME`. Each prints what it measured, and fails on a wrong answer.

mod lights;
mod measure;
mod tennis;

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
    /// Frames a second, a still window, seeking and memory
    Tennis,
    /// `solve lights` on large boards, and against published answers
    Lights(lights::Args),
}

fn main() {
    match Cli::parse().benchmark {
        Benchmark::Tennis => tennis::run(),
        Benchmark::Lights(args) => lights::run(&args),
    }
}
