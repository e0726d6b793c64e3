//! The desk demos that have work to do, as whole processes.

use std::{fs, path::PathBuf, process::Command};

use crate::measure::{Measured, glassbox, measure};

const WORDS: u32 = 5_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// A long UTF-8 text
    corpus: PathBuf,
    /// A program that learns from the file that it is given, such as benches/peers/markov
    #[arg(long)]
    learner: Option<PathBuf>,
    /// A program that learns from a file, writes so many words, and prints the words a second
    #[arg(long)]
    writer: Option<PathBuf>,
}

pub fn run(args: &Args) {
    let run = |scene: &str, settings: &[&str]| {
        let tries = [(); 5].map(|()| {
            let mut command = glassbox(&["run", scene]);
            command.args(settings.iter().flat_map(|&setting| ["--set", setting]));
            Measured {
                output: String::new(),
                ..measure(command, "")
            }
        });
        tries
            .into_iter()
            .min_by(|a, b| a.seconds.total_cmp(&b.seconds))
            .unwrap()
    };
    for population in ["population=1000", "population=1000000000"] {
        println!(
            "disease, {population}: {}",
            run("disease", &[population, "runs=10000"])
        );
    }
    for settings in [["turn_at=Multiple", "k=1"], ["turn_at=Prime", "k=1"]] {
        println!(
            "shapes, counting to a million, {}: {}",
            settings[0],
            run(
                "shapes/primes",
                &[settings[0], settings[1], "count=1000000"]
            )
        );
    }
    println!(
        "shapes, a million strokes of polygons: {}",
        run("shapes", &["sides=1000", "depth=999"])
    );

    let corpus = format!("corpus={}", args.corpus.display());
    println!("text, the bundled story: {}", run("text", &["words=1"]));
    let learning = run("text", &[&corpus, "words=1"]);
    println!(
        "learning {:.1} MB: {learning}",
        args.corpus.metadata().unwrap().len() as f64 / 1e6
    );
    println!(
        "with three words of context: {}",
        run("text", &[&corpus, "words=1", "context=3"])
    );
    if let Some(learner) = &args.learner {
        let mut command = Command::new(learner);
        command.arg(&args.corpus);
        let peer = measure(command, "");
        println!(
            "the peer: {peer}; {:.1} times as long",
            peer.seconds / learning.seconds
        );
    }
    let tenfold = tempfile::NamedTempFile::new().unwrap();
    for _ in 0..10 {
        std::io::copy(
            &mut fs::File::open(&args.corpus).unwrap(),
            &mut tenfold.as_file(),
        )
        .unwrap();
    }
    println!(
        "ten times the text: {}",
        run(
            "text",
            &[&format!("corpus={}", tenfold.path().display()), "words=1"]
        )
    );

    let rate = f64::from(WORDS) / run("text", &[&corpus, &format!("words={WORDS}")]).seconds;
    println!("writing, learning included: {rate:.0} words a second");
    if let Some(writer) = &args.writer {
        let mut command = Command::new(writer);
        command.arg(&args.corpus).arg("500000");
        let peer: f64 = measure(command, "").output.trim().parse().unwrap();
        println!(
            "the peer, learning aside: {peer:.0} words a second; ours is {:.1} times that",
            rate / peer
        );
    }
}
