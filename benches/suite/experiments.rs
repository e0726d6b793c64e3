//! `glassbox sweep`, as a whole process.

use crate::measure::{Measured, glassbox, measure};

pub fn run() {
    let [one, two] = [1, 2].map(|threads| sweep(200, 3600, threads));
    println!("400 one-minute runs on one core: {one}");
    println!(
        "on two: {two}, {:.2} times as fast",
        one.seconds / two.seconds
    );
    for seeds in [500, 10_000] {
        let run = sweep(seeds, 0, 1);
        println!(
            "starting {} runs: {run}, {:.2} ms each",
            2 * seeds,
            run.seconds * 500.0 / f64::from(seeds)
        );
    }
}

fn sweep(seeds: u32, ticks: u32, threads: u32) -> Measured {
    let folder = tempfile::tempdir().unwrap();
    let mut command = glassbox(&["sweep", "tennis", "--vary", "apex=2,4", "--out"]);
    command.arg(folder.path().join("sweep.csv"));
    command.args([
        format!("--seeds=1..{seeds}"),
        format!("--ticks={ticks}"),
        format!("--threads={threads}"),
    ]);
    measure(command, "")
}
