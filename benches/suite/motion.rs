//! The gas through `glassbox run` and in rapier2d, and a million cubes.

use std::{path::PathBuf, process::Command};

use crate::measure::{Measured, glassbox, measure};

/// Particles, and the ticks that they are timed over.
const GASES: [(u32, u32); 4] = [
    (1_000, 3_000),
    (10_000, 600),
    (100_000, 60),
    (1_000_000, 30),
];
/// Rapier is spared the largest gas.
const MOST_FOR_PEER: u32 = 100_000;

#[derive(clap::Args)]
pub struct Args {
    /// The program built from `benches/peers/rapier`
    #[arg(long)]
    rapier: Option<PathBuf>,
}

pub fn run(args: &Args) {
    for (count, ticks) in GASES {
        println!("{count} particles, {ticks} ticks");
        let peer = args
            .rapier
            .as_ref()
            .filter(|_| count <= MOST_FOR_PEER)
            .map(|program| {
                let mut command = Command::new(program);
                command.args([count.to_string(), ticks.to_string()]);
                let [ms, change]: [f64; 2] =
                    serde_json::from_str(&measure(command, "").output).unwrap();
                println!(
                    "  rapier2d: {ms:.3} ms a tick, energy {:+.1}%",
                    100.0 * change
                );
                ms
            });
        for threads in [1, 2] {
            // Taking away a run of no ticks leaves out starting up and placing the particles.
            let [start, end] = [0, ticks].map(|ticks| gas(count, ticks, threads));
            let ms = 1e3 * (end.seconds - start.seconds) / f64::from(ticks);
            let change = metric(&end, "kinetic_energy") / metric(&start, "kinetic_energy") - 1.0;
            assert!(change.abs() < 1e-3, "the gas did not keep its energy");
            let ratio = peer
                .map(|peer| format!(", {:.1} times as fast", peer / ms))
                .unwrap_or_default();
            println!(
                "  threads {threads}: {ms:.3} ms a tick, energy {:+.6}%{ratio}; whole run {end}",
                100.0 * change
            );
        }
    }
    let [few, many] = [10_000, 1_000_000].map(|count| gas(count, 10, 2).peak_megabytes);
    println!(
        "{:.0} bytes for each added particle",
        (many - few) * f64::from(1 << 20) / 990_000.0
    );

    let cubes = measure(
        glassbox(&["run", "cubes/large", "--ticks", "0", "--json"]),
        "",
    );
    assert_eq!(metric(&cubes, "cubes"), 1e6);
    println!("100×100×100 cubes: {cubes}");
}

/// The median of three runs.
fn gas(count: u32, ticks: u32, threads: u32) -> Measured {
    let mut runs = [(); 3].map(|()| {
        let mut command = glassbox(&["run", "particles/gas", "--json"]);
        command.args([
            "--set",
            &format!("count={count}"),
            "--ticks",
            &ticks.to_string(),
        ]);
        command.env("RAYON_NUM_THREADS", threads.to_string());
        measure(command, "")
    });
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    let [_, median, _] = runs;
    median
}

fn metric(run: &Measured, name: &str) -> f64 {
    run.json()[0]["metrics"][name]
        .as_f64()
        .expect("the metric to have a value")
}
