//! `glassbox sweep` and `glassbox compare`, as whole processes.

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

/// Large worlds, with changes at which the runs part soon, late and never.
pub fn compare() {
    let cases = [
        ("troll/vast", "courage=0.41", "500"),
        ("troll/vast", "sight=4", "0"),
        ("particles/gas", "gravity=1", "500"),
        ("particles/gas", "trail_spacing=7", "0"),
        ("flock/five-thousand", "mutation=0.3", "0"),
        ("cubes/large", "tour=7", "500"),
    ];
    for (scene, change, from) in cases {
        let seconds = |args: &[&str]| {
            let mut command = glassbox(args);
            command.args([scene, "--ticks=600", "--json"]);
            measure(command, "")
        };
        let run = seconds(&["run"]);
        let both = seconds(&["compare", "--with", change, "--from", from]);
        println!(
            "{scene} with {change} from {from}: {:.2} runs, parting at {}",
            both.seconds / run.seconds,
            both.json()[0]["diverged_at"]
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
