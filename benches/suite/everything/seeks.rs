//! Seeking, which no command does, timed in a copy of this program.
//!
//! Linux counts a process's peak memory from its parent's, so the benchmark itself must stay small.

use std::{
    env,
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use glassbox::{
    algorithms::progress::Progress,
    demos::REGISTRY,
    lab::{scene::Scene, timeline::Timeline},
};
use serde::{Deserialize, Serialize};

use crate::measure::measure;

const PLAY: Duration = Duration::from_millis(500);

#[derive(Serialize, Deserialize)]
pub struct Seeks {
    /// How far the scene was played.
    pub ticks: u64,
    /// Of a seek to each tenth of that.
    pub worst_milliseconds: f64,
}

pub fn in_another_process(file: &str) -> Seeks {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["seeks", file]);
    serde_json::from_str(&measure(command, "").output).unwrap()
}

pub fn run(file: &Path) {
    let scene = Scene::load(file, REGISTRY).unwrap();
    let (mut timeline, mut world) = Timeline::start(&scene.afresh(scene.setup.clone())).unwrap();
    let (progress, began) = (Progress::default(), Instant::now());
    while began.elapsed() < PLAY && !timeline.is_over(&world) {
        timeline
            .advance(&mut world, Duration::ZERO, &progress)
            .unwrap();
    }
    let ticks = timeline.end();
    let times = (0..10).rev().map(|tenth| {
        let began = Instant::now();
        timeline
            .seek(&mut world, ticks * tenth / 10, &progress)
            .unwrap();
        began.elapsed().as_secs_f64() * 1000.0
    });
    let seeks = Seeks {
        ticks,
        worst_milliseconds: times.fold(0.0, f64::max),
    };
    println!("{}", serde_json::to_string(&seeks).unwrap());
}
