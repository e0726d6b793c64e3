//! Every demo through `show`, `run`, a seek, `render` and the window, and every solver through
//! `solve`, at the usual size and at ten times that.

mod scenes;
mod solvers;

use std::time::{Duration, Instant};

use bevy::tasks::block_on;
use glassbox::{
    algorithms::progress::Progress,
    demos::REGISTRY,
    lab::{scene::Scene, timeline::Timeline},
};

use crate::measure::{glassbox, measure};

/// Of every scene and problem. Nothing was tuned on it.
const SEED: u64 = 90_210;

#[derive(clap::Args)]
pub struct Args {
    /// Only these demos, and their solvers
    demos: Vec<String>,
    /// Instead, only the window, on every bundled scene
    #[arg(long)]
    scenes: bool,
    /// With --scenes, each paused where `run` ends, when the most has been drawn
    #[arg(long)]
    at_end: bool,
    /// How many frames to time
    #[arg(long, default_value_t = 120)]
    frames: u32,
}

pub fn run(args: &Args) {
    let demos = REGISTRY
        .0
        .iter()
        .filter(|demo| args.demos.is_empty() || args.demos.iter().any(|id| id == demo.id()));
    if args.scenes {
        println!("| Scene | Start-up, ms | Frames a second | Median, ms | Worst, ms | MB |");
        for (name, _) in demos.flat_map(|demo| demo.info.bundled.scenes) {
            let end = tempfile::NamedTempFile::new().unwrap().into_temp_path();
            let end = end.to_str().unwrap();
            if args.at_end {
                measure(glassbox(&["run", name, "--save", end]), "");
            }
            println!(
                "| {name} | {} |",
                window(&[if args.at_end { end } else { name }], args.frames)
            );
        }
        return;
    }
    println!("list: {}", measure(glassbox(&["list"]), ""));
    println!(
        "| Scene | show, ms | Ticks a second | Seek, ms | render, s | Start-up, ms | Frames a second | Median, ms | Worst, ms | MB |"
    );
    for (name, scene) in demos.clone().flat_map(scenes::usual_and_large) {
        let folder = tempfile::tempdir().unwrap();
        let [file, picture] =
            ["scene.ron", "picture.png"].map(|name| folder.path().join(name).display().to_string());
        scene.save(file.as_ref()).unwrap();
        let show = measure(glassbox(&["show", &file]), "").seconds * 1000.0;
        let render = measure(glassbox(&["render", &file, "--out", &picture]), "").seconds;
        let (rate, seek) = play(&scene, &file).unzip();
        let [rate, seek] = [rate, seek]
            .map(|figure| figure.map_or("–".to_owned(), |figure| format!("{figure:.0}")));
        println!(
            "| {name} | {show:.0} | {rate} | {seek} | {render:.1} | {} |",
            window(&[&file], args.frames)
        );
    }
    println!("| Solver | Input | Seconds | MB |");
    demos.for_each(|demo| solvers::run(demo.id()));
}

/// Ticks a second through `run`, as a whole process, and the worst of ten seeks in milliseconds.
fn play(scene: &Scene, file: &str) -> Option<(f64, f64)> {
    scene.demo.has_clock().then_some(())?;
    let (mut timeline, mut world) = Timeline::start(&scene.afresh(scene.setup.clone())).unwrap();
    let (progress, began) = (Progress::default(), Instant::now());
    while began.elapsed() < Duration::from_millis(500) && !timeline.is_over(&world) {
        timeline
            .advance(&mut world, Duration::ZERO, &progress)
            .unwrap();
    }
    let end = timeline.end();
    let seeks = (0..10).rev().map(|tenth| {
        let began = Instant::now();
        block_on(timeline.seek(&mut world, end * tenth / 10, &progress)).unwrap();
        began.elapsed().as_secs_f64() * 1000.0
    });
    let worst = seeks.fold(0.0, f64::max);
    let run = measure(glassbox(&["run", file, "--ticks", &end.to_string()]), "");
    Some((end as f64 / run.seconds, worst))
}

/// Start-up, frames a second, the median and worst frame, and memory, as cells of a table.
fn window(scene: &[&str], frames: u32) -> String {
    let run = measure(
        glassbox(&[scene, &["--frames", &frames.to_string()]].concat()),
        "",
    );
    let figure = |name: &str| {
        let line = run
            .output
            .lines()
            .find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
        format!(
            "{:.0}",
            line.unwrap()
                .trim_end_matches(" ms")
                .parse::<f64>()
                .unwrap()
        )
    };
    format!(
        "{} | {:.0}",
        ["start-up", "frames a second", "median", "worst"]
            .map(figure)
            .join(" | "),
        run.peak_megabytes
    )
}
