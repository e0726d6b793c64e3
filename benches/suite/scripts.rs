//! Scripts: two players beside the same in CPython, a class's tournament, and what a tick costs.

use std::{
    fs,
    process::Command,
    time::{Duration, Instant},
};

use glassbox::{
    algorithms::games::connect_four::{Board, Size},
    demos::{
        REGISTRY,
        connect_four::script::{PLAYER, Turn},
    },
    lab::{
        random::Streams,
        runner::Runner,
        scene::Scene,
        script::{Call, compile, decision::Decision, tracer::Wanted},
        task::Task,
    },
};

use crate::measure::{glassbox, measure};

const PEER: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/benches/peers/cpython/players.py"
);
const POSITIONS: [&str; 3] = ["", "4453", "3452277161"];

const CHOOSE: &str = "fn choose(board) {
    let best = 0;
    let best_score = -2;
    for column in board.columns() {
        let score = SCORE;
        if score > best_score { best = column; best_score = score; }
    }
    best
}
fn negamax(board, depth) {
    let columns = board.columns();
    for column in columns {
        if board.wins(column) { return 1; }
    }
    if depth == 0 || columns.is_empty() { return 0; }
    let best = -1;
    for column in columns {
        let score = -negamax(board.after(column), depth - 1);
        if score > best { best = score; }
    }
    best
}";

#[derive(clap::Args)]
pub struct Args {
    /// A Python 3 to time the same players in
    #[arg(long, value_name = "COMMAND")]
    python: Option<String>,
}

pub fn run(args: &Args) {
    for (player, amount, score) in [
        ("negamax", 5, "-negamax(board.after(column), 4)"),
        ("negamax", 6, "-negamax(board.after(column), 5)"),
        ("monte-carlo", 200, "board.playouts(column, 200)"),
        ("monte-carlo", 2000, "board.playouts(column, 2000)"),
    ] {
        for moves in POSITIONS {
            let call = call(&CHOOSE.replace("SCORE", score), moves);
            let (time, reply) = best_of_five(|| call.make());
            let column = reply.answer.unwrap() + 1;
            print!(
                "{player} {amount} after {moves:?}: {time:.2?}, {} operations",
                reply.operations
            );
            if let Some(python) = &args.python {
                let mut peer = Command::new(python);
                peer.args([PEER, player, &amount.to_string(), moves]);
                let output = measure(peer, "").output;
                let (seconds, answer) = output.trim().split_once(' ').unwrap();
                assert!(player != "negamax" || answer == column.to_string());
                let theirs = Duration::from_secs_f64(seconds.parse().unwrap());
                print!(
                    "; CPython {theirs:.2?}, {:.1}×",
                    theirs.div_duration_f64(time)
                );
            }
            println!();
        }
    }
    editing();
    tournament();
    ticks();
}

fn call(code: &str, moves: &str) -> Call<Turn> {
    let board = Board::from_move_list(Size::STANDARD, moves).unwrap();
    Call::new(code, Turn(board), Streams::new(1).fresh("", 0))
}

fn best_of_five<T>(mut work: impl FnMut() -> T) -> (Duration, T) {
    let tries = [(); 5].map(|()| {
        let began = Instant::now();
        let result = work();
        (began.elapsed(), result)
    });
    tries.into_iter().min_by_key(|&(time, _)| time).unwrap()
}

/// What a key costs, and what the debugger takes to reach the end of a long decision.
fn editing() {
    let code = CHOOSE.replace("SCORE", "-negamax(board.after(column), 4)");
    let more = (0..120).map(|copy| {
        code[code.find("fn negamax").unwrap()..].replace("negamax", &format!("n{copy}"))
    });
    for code in [
        code.clone(),
        more.fold(code.clone(), |all, it| all + it.as_str()),
    ] {
        let (time, checked) = best_of_five(|| compile::check(PLAYER, &code));
        checked.unwrap();
        println!("checking {} lines: {time:.2?}", code.lines().count());
    }
    let trace = |wanted: &Wanted| {
        let (call, wanted) = (call(&code, ""), wanted.clone());
        let mut task =
            Task::spawn(async move |progress| Decision::trace(&call, wanted, progress).await);
        task.wait(Duration::from_secs(60)).unwrap().unwrap()
    };
    let (time, outline) = best_of_five(|| trace(&Wanted::Steps));
    let steps = outline.steps.len();
    let (last, _) = best_of_five(|| trace(&Wanted::Snapshots(steps - 48..steps)));
    println!("tracing {steps} steps: {time:.2?}, and the variables of the last 48: {last:.2?}");
}

/// Each pupil likes another column, and a third of them look a move ahead.
fn tournament() {
    for pupils in [30, 95] {
        let folder = tempfile::tempdir().unwrap();
        for pupil in 0..pupils {
            let example = PLAYER.examples[usize::from(pupil % 3 == 0)].code;
            let liked = format!(
                "pick(board.columns() + board.columns().filter(|c| c == {}))",
                pupil % 7 + 1
            );
            let code = format!(
                "{}// {pupil}",
                example.replace("pick(board.columns())", &liked)
            );
            fs::write(folder.path().join(format!("pupil{pupil}.rhai")), code).unwrap();
        }
        let mut command = glassbox(&["tournament", "connect-four", "--games=2", "--json"]);
        command.arg(folder.path());
        let mut run = measure(command, "");
        let report: serde_json::Value =
            serde_json::from_str(&std::mem::take(&mut run.output)).unwrap();
        let standings = report["standings"].as_array().unwrap();
        assert!(
            standings
                .iter()
                .all(|it| it["faults"] == 0 && it["games"] == 2 * (pupils - 1))
        );
        println!("{pupils} scripts, two games a pair: {run}");
    }
}

/// At ten times speed and 60 frames a second, a frame has ten ticks of a demo that moves.
fn ticks() {
    const TICKS: u32 = 6000;
    let scenes = REGISTRY.0.iter().flat_map(|demo| demo.info.bundled.scenes);
    for (name, text) in scenes.filter(|(name, _)| name.contains("/your-")) {
        let scene = Scene::parse(text, name, REGISTRY).unwrap();
        let slot = scene
            .setup
            .slots()
            .into_iter()
            .find(|slot| slot.is_on)
            .unwrap();
        for example in slot
            .hook
            .examples
            .iter()
            .filter(|_| scene.setup.rate() == 60.0)
        {
            let scene = scene
                .clone()
                .varied(None, &slot.taking(&example.into()))
                .unwrap();
            let (time, ()) = best_of_five(|| Runner::start(&scene).unwrap().run_to(TICKS.into()));
            println!(
                "{name} with {}: {:.2?} for ten ticks",
                example.name,
                time * 10 / TICKS
            );
        }
    }
}
