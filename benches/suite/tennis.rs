//! The frame that every demo stands on, measured on tennis.

use std::{
    fs, thread,
    time::{Duration, Instant},
};

use bevy::tasks::block_on;
use glassbox::{
    algorithms::progress::Progress,
    demos::REGISTRY,
    lab::{library::Library, random::Streams, timeline::Timeline},
};
use rand::RngExt;

use crate::measure::{frame_times, glassbox, measure};

const MINUTE: u64 = 3600;
const HOUR: u64 = 60 * MINUTE;

pub fn run() {
    println!("window: {}", frame_times(&["tennis"], 400));

    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("hour.ron").display().to_string();
    let run = measure(
        glassbox(&[
            "run",
            "tennis",
            "--ticks",
            &HOUR.to_string(),
            "--save",
            &saved,
        ]),
        "",
    );
    println!(
        "an hour through run: {run}, {:.0} times real time",
        3600.0 / run.seconds
    );
    println!("window after an hour: {}", frame_times(&[&saved], 60));
    println!("still window: {:.1}% of a core", idle_share(&saved) * 100.0);
    seeks();
    real_match();
}

/// A saved scene opens paused. Reads the processor time that Linux has counted for it.
fn idle_share(scene: &str) -> f64 {
    const WATCHED: Duration = Duration::from_secs(5);
    const COUNTS_A_SECOND: f64 = 100.0;
    let mut window = glassbox(&[scene]).spawn().unwrap();
    let stat = format!("/proc/{}/stat", window.id());
    let [before, after] = [(); 2].map(|()| {
        thread::sleep(WATCHED);
        let fields = fs::read_to_string(&stat).unwrap();
        fields
            .split(' ')
            .skip(13)
            .take(2)
            .map(|count| count.parse::<f64>().unwrap())
            .sum::<f64>()
    });
    window.kill().unwrap();
    window.wait().unwrap();
    (after - before) / COUNTS_A_SECOND / WATCHED.as_secs_f64()
}

fn seeks() {
    let scene = Library::for_user(REGISTRY).scene("tennis/lobs").unwrap();
    let (mut timeline, mut world) = Timeline::start(&scene).unwrap();
    let mut random = Streams::new(0).fresh("seeks", 0);
    block_on(timeline.seek(&mut world, 10 * MINUTE, &Progress::default())).unwrap();
    let mut times = [(); 200].map(|()| {
        let began = Instant::now();
        let tick = random.random_range(0..=10 * MINUTE);
        block_on(timeline.seek(&mut world, tick, &Progress::default())).unwrap();
        began.elapsed()
    });
    times.sort();
    println!(
        "200 seeks in ten minutes: median {:.1?}, worst {:.1?}",
        times[100], times[199]
    );
}

fn real_match() {
    for scene in ["tennis/match", "tennis/grass", "tennis/clay"] {
        let run = measure(glassbox(&["run", scene, "--ticks", &HOUR.to_string()]), "");
        let (speed, window) = (3600.0 / run.seconds, frame_times(&[scene], 400));
        println!("{scene}: {speed:.0} times real time; window: {window}");
    }
}
