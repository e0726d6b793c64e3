//! Whole matches through `glassbox run`, events included, and the window's frames.

use crate::measure::{frame_times, glassbox, measure};

pub fn run() {
    for (scene, minutes) in [
        ("match", 5),
        ("match", 30),
        ("lone-striker", 30),
        ("after-you", 30),
    ] {
        let mut command = glassbox(&["run", &format!("soccer/{scene}")]);
        command.args([
            format!("--set=minutes={minutes}"),
            format!("--ticks={}", minutes * 3600),
        ]);
        let run = measure(command, "");
        let speed = f64::from(minutes * 60) / run.seconds;
        println!("{minutes} minutes of {scene}: {run}, {speed:.0} times real time");
    }
    println!("window: {}", frame_times(&["soccer"], 400));
}
