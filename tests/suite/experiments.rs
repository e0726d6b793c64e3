//! Comparisons and sweeps, in every demo and through the command line.

use std::{fs, thread, time::Duration};

use glassbox::{
    algorithms::progress::Progress,
    demos::{REGISTRY, lights::LightsAction},
    lab::{
        experiment::compare::{Outcome, Pair},
        journal::EventId,
        library::Library,
        runner::{Runner, Until},
        session::{Notice, Request, Session},
        setup::Changes,
        timeline::Timeline,
    },
};

use crate::support::{Window, command, demos, digest_at, glassbox};

fn play(pair: &Pair, ticks: u64) -> Outcome {
    pair.play(
        pair.0[0].seed,
        Until::Tick(ticks),
        &Progress::default(),
        |_| (),
    )
    .unwrap()
}

fn change(path: &str, value: &str) -> Changes {
    [(path.to_owned(), value.to_owned())].into()
}

#[test]
fn with_no_change_twins_never_part_and_causes_always_come_first() {
    for demo in demos() {
        let scene = Library::for_user(REGISTRY).scene(demo.id()).unwrap();
        let outcome = play(&Pair::changed(&scene, &Changes::new(), 0).unwrap(), 60);
        assert!(
            outcome.parting.is_none() && outcome.events[0] == outcome.events[1],
            "{}",
            demo.id()
        );

        let mut next = EventId(0);
        let check = |runner: &mut Runner| {
            for event in runner.events() {
                assert!(
                    event.id == next && event.causes.iter().all(|cause| *cause < event.id),
                    "{event:?}"
                );
                next.0 += 1;
            }
            Ok(())
        };
        Runner::start(&scene)
            .unwrap()
            .watch(Until::Tick(60), &Progress::default(), check)
            .unwrap();
    }
}

#[test]
fn twins_part_at_the_first_tick_whose_digests_differ() {
    let scene = Library::for_user(REGISTRY).scene("tennis/lobs").unwrap();
    let pair = Pair::changed(&scene, &change("apex", "3.0"), 200).unwrap();
    let parting = play(&pair, 600).parting.unwrap();
    let agree = |tick| digest_at(&pair.0[0], tick) == digest_at(&pair.0[1], tick);
    assert!(parting.tick > 200 && agree(parting.tick - 1) && !agree(parting.tick));
    assert!(
        parting
            .events
            .iter()
            .all(|events| events[0].kind.name == "shot")
    );
}

#[test]
fn an_action_that_is_no_longer_legal_is_skipped_and_reported() {
    let mut window = Window::on(REGISTRY, "lights/nine");
    window.control(|controls| controls.act(LightsAction::Press { row: 8, column: 8 }));
    let scene = window.saved();
    assert_eq!(
        play(&Pair::changed(&scene, &change("width", "5"), 0).unwrap(), 5)
            .skipped
            .len(),
        1
    );
    assert!(Pair::changed(&scene, &change("width", "5"), 3).is_err());
}

#[test]
fn the_twin_without_an_edit_keeps_the_edits_before_it() {
    let mut window = Window::on(REGISTRY, "tennis");
    window.control(|controls| controls.set("apex", 4.0));
    window.ask(Request::Seek(300));
    let before = window.saved();
    window.control(|controls| controls.set("apex", 6.0));
    let session = window.get::<Session>();
    let pair =
        Pair::without_edit(&session.original(), session.undo.latest_edit().unwrap()).unwrap();
    assert_eq!(digest_at(&pair.0[1], 900), digest_at(&before, 900));
    assert_ne!(digest_at(&pair.0[0], 900), digest_at(&before, 900));
}

#[test]
fn flipping_shows_the_twin_at_the_same_tick_and_leaves_the_original_whole() {
    let mut window = Window::on(REGISTRY, "lights/nine");
    let pair = Pair::changed(&window.saved(), &change("width", "90"), 0).unwrap();
    window.ask(Request::Seek(20));
    window.ask(Request::Twin(Some(Box::new(
        Timeline::start(&pair.0[1]).unwrap().0,
    ))));
    window.ask(Request::Flip);
    assert_eq!(
        (window.tick(), window.digest()),
        (20, digest_at(&pair.0[1], 20))
    );
    window.control(|controls| controls.act(LightsAction::Solve));
    assert!(matches!(window.notices[..], [Notice::Refused(_)]));
    window.ask(Request::Seek(30));
    window.ask(Request::Flip);
    assert_eq!(
        (window.tick(), window.digest()),
        (30, digest_at(&pair.0[0], 30))
    );
}

#[test]
fn compare_gives_paired_differences_over_seeds() {
    let compare = |with| {
        glassbox(
            &[
                "compare", "tennis", "--with", with, "--seeds", "1..8", "--ticks", "2000", "--json",
            ],
            "",
        )
        .json()
        .remove(0)
    };
    let lobs = compare("apex=7");
    assert_eq!((&lobs["seeds"], &lobs["diverged"]), (&8.into(), &8.into()));
    assert!(
        lobs["metrics"]["points"]["interval"][1].as_f64().unwrap() < 0.0,
        "lobs make fewer points"
    );
    let same = compare("camera=Orbit");
    assert!(same["diverged_at"].is_null());
    assert_eq!(same["metrics"]["shots"]["difference"], 0.0);
}

#[test]
fn a_sweep_is_the_same_on_any_number_of_threads_and_agrees_with_run() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("sweep.csv").display().to_string();
    let sweep = |vary, threads| {
        let args = [
            "sweep",
            "tennis",
            "--vary",
            vary,
            "--vary",
            "far.strategy=Lobs,Hardest",
            "--seeds",
            "3..5",
        ];
        let ran = glassbox(
            &[
                &args[..],
                &["--ticks", "400", "--threads", threads, "--out", &file],
            ]
            .concat(),
            "",
        );
        (ran.status, fs::read_to_string(&file).unwrap())
    };
    let (_, table) = sweep("apex=2,4", "1");
    assert_eq!(sweep("apex=2,4", "5"), (Some(0), table.clone()));
    assert_eq!(
        sweep("apex=2,400", "1"),
        (Some(2), table.clone()),
        "bad input leaves the file alone"
    );

    let lines: Vec<Vec<_>> = table
        .lines()
        .map(|line| line.split(',').collect())
        .collect();
    assert_eq!(
        (lines.len(), &lines[0][..4]),
        (13, &["seed", "apex", "far.strategy", "ball_y"][..])
    );
    let args = [
        "run",
        "tennis",
        "--seed",
        "5",
        "--set",
        "apex=4",
        "--set",
        "far.strategy=Hardest",
        "--ticks",
        "400",
        "--json",
    ];
    let height = glassbox(&args, "").json()[0]["metrics"]["ball_y"]
        .as_f64()
        .unwrap();
    assert_eq!(lines[12][..3], ["5", "4", "Hardest"]);
    assert!((lines[12][3].parse::<f64>().unwrap() - height).abs() < 1e-12);
}

#[test]
fn an_interrupted_sweep_keeps_its_rows() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("sweep.csv");
    let args = [
        "sweep",
        "tennis",
        "--vary",
        "apex=3",
        "--seeds",
        "0..9000000",
        "--ticks",
        "100",
        "--out",
    ];
    let mut sweep = command().args(args).arg(&file).spawn().unwrap();
    while fs::read_to_string(&file).map_or(0, |table| table.lines().count()) < 4
        && sweep.try_wait().unwrap().is_none()
    {
        thread::sleep(Duration::from_millis(10));
    }
    sweep.kill().unwrap();
    sweep.wait().unwrap();
    let rows: Vec<_> = csv::Reader::from_path(file)
        .unwrap()
        .into_records()
        .map(Result::unwrap)
        .collect();
    assert!(
        rows.len() >= 3
            && rows
                .iter()
                .zip(0..)
                .all(|(row, seed)| row[0] == seed.to_string())
    );
}
