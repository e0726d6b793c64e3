//! Comparisons and sweeps, in every demo and through the command line.

use std::{fs, thread, time::Duration};

use glassbox::demos::lights::Lights;
use glassbox::{
    algorithms::progress::Progress,
    demos::{REGISTRY, lights::LightsAction},
    lab::{
        checkpoint::Digest,
        demo::Length,
        experiment::compare::{Outcome, Pair, Question},
        input::{Input, Timed},
        journal::EventId,
        library::Library,
        runner::{Runner, Until},
        scene::Scene,
        session::{Notice, Request, Session},
        settings::{Applies, Value},
        setup::Changes,
        timeline::Timeline,
    },
};

use crate::support::{
    Ran, Window, all_demos, command, demos, digest_at, glassbox, scenes, setting,
};

fn play(pair: &Pair, ticks: u64) -> Outcome {
    let question = Question {
        pair: pair.clone(),
        is_of_edit: false,
        from: pair.fork(),
        replaced: Vec::new(),
    };
    let (seed, until) = (pair.0[0].seed, Until::Tick(ticks));
    question
        .play(seed, until, &Progress::default(), |_, _| ())
        .unwrap()
}

fn change(path: &str, value: &str) -> Changes {
    [(path.to_owned(), value.to_owned())].into()
}

fn scene(name: &str) -> Scene {
    Library::for_user(all_demos()).scene(name).unwrap()
}

/// The scene with a change recorded at each tick.
fn recording(name: &str, changes: &[(u64, &str, &str)]) -> Scene {
    let timed = |&(tick, path, value): &(u64, &str, &str)| Timed {
        tick,
        input: Input::Set(change(path, value)),
    };
    Scene {
        actions: changes.iter().map(timed).collect(),
        ..scene(name)
    }
}

/// Runs a command line. `SCENE` is a file with this text, and `OUT` another beside it.
fn with_file(text: &str, line: &str) -> (Ran, String) {
    let folder = tempfile::tempdir().unwrap();
    let [file, out] =
        ["scene.ron", "out.csv"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&file, text).unwrap();
    let args = line.split(' ').map(|arg| match arg {
        "SCENE" => &*file,
        "OUT" => &*out,
        _ => arg,
    });
    let ran = glassbox(&args.collect::<Vec<_>>(), "");
    (ran, fs::read_to_string(out).unwrap_or_default())
}

fn json(text: &str, line: &str) -> serde_json::Value {
    let (ran, _) = with_file(text, &format!("{line} --json"));
    assert_eq!(ran.status, Some(0), "{line}: {}", ran.errors);
    ran.json().remove(0)
}

const SLIDER_MOVED: &str = r#"(demo: "tennis", seed: 4, actions: [(0, Set({"apex": 3.0})), (900, Set({"apex": 4.0}))], tick: 2000)"#;

#[test]
fn what_is_asked_for_beats_a_recorded_change_and_says_so() {
    let replaced = serde_json::json!([{"path": "apex", "changes": 2, "tick": 0, "value": "4.0"}]);
    let run = json(SLIDER_MOVED, "run SCENE --set apex=2");
    let plain = json("", "run tennis --set apex=2 --ticks 2000");
    assert_eq!(
        (&run["digest"], &run["replaced"]),
        (&plain["digest"], &replaced)
    );

    let compared = json(SLIDER_MOVED, "compare SCENE --with apex=2 --ticks 2000");
    assert_eq!(compared["replaced"], replaced);
    assert_eq!(
        compared["metrics"]["ball_z"]["with"].as_f64(),
        plain["metrics"]["ball_z"].as_f64()
    );

    let (ran, table) = with_file(
        SLIDER_MOVED,
        "sweep SCENE --vary apex=2,6 --ticks 2000 --out OUT",
    );
    assert!(
        ran.out.contains("replaces the 2 recorded changes of apex"),
        "{}",
        ran.out
    );
    let ends: Vec<_> = table.lines().map(|row| row.splitn(3, ',').last()).collect();
    assert_ne!(ends[1], ends[2]);
}

#[test]
fn a_change_from_a_tick_keeps_what_came_before_and_outlasts_what_came_after() {
    let recorded = [
        (0, "apex", "3.0"),
        (900, "apex", "4.0"),
        (900, "spread", "5.0"),
    ];
    let question =
        Question::of_changes(&recording("tennis", &recorded), &change("apex", "6.0"), 300).unwrap();
    let expected = recording("tennis", &[recorded[0], (300, "apex", "6.0"), recorded[2]]);
    assert_eq!(question.pair.0[1].actions, expected.actions);
    assert_eq!(
        (question.replaced[0].changes, question.replaced[0].tick),
        (1, 900)
    );
    assert_eq!(
        question.pair.describe(),
        ["Apex height = 3 m, then 4 m", "Apex height = 6 m"]
    );
}

#[test]
fn a_part_beats_a_recorded_whole_and_a_whole_beats_a_recorded_part() {
    let at_the_end = |recorded, (path, value)| {
        let scene = recording("tennis", &[recorded]).varied(None, &change(path, value));
        let mut runner = Runner::start(&scene.unwrap()).unwrap();
        runner.run_to(20);
        assert_eq!(runner.skipped, []);
        let setup = &runner
            .world
            .resource::<glassbox::lab::running::Running>()
            .setup;
        ["near.speed", "near.reach"].map(|path| setup.value(path).unwrap())
    };
    let whole = "(speed: 2.0, reach: 1.5)";
    assert_eq!(
        at_the_end((10, "near", whole), ("near.speed", "6.0")),
        ["6.0", "1.5"]
    );
    assert_eq!(
        at_the_end((10, "near.speed", "6.0"), ("near", whole)),
        ["2.0", "1.5"]
    );
}

#[test]
fn a_run_lasts_as_long_as_its_own_settings_say() {
    let tick = |text, line| json(text, line)["tick"].as_u64().unwrap();
    assert_eq!(tick("", "run soccer --set minutes=6"), 21_600);
    assert_eq!(tick("", "run wireframes --set steps=900"), 900);
    assert!((3600..3602).contains(&tick("", "run cubes/cube --set tour=6")));
    assert!(
        json("", "run shapes --set seconds=60")["metrics"]["segments"]
            == json("", "run shapes")["metrics"]["segments"]
    );
    assert!(json("", "run animation --set speed=0.5")["metrics"]["loops"] == 1);
    assert!(
        json(
            "",
            "run lights --set width=200 --set height=200 --set start=AllLit"
        )["metrics"]["passes"]
            .as_u64()
            >= Some(9)
    );
    assert_eq!(
        json("", "run tile-search --set speed_up=0 --set depth=20")["summary"]
            .as_str()
            .map(|text| text.contains("searching")),
        Some(false)
    );

    let raised =
        r#"(demo: "wireframes", setup: (steps: 50), actions: [(20, Set({"steps": 900}))])"#;
    assert_eq!(tick(raised, "run SCENE"), 900);
    assert_eq!(tick(raised, "run SCENE --set steps=700"), 700);

    let saved = r#"(demo: "soccer", setup: (minutes: 0.5), tick: 1000)"#;
    assert_eq!(tick(saved, "run SCENE"), 1000);
    assert_eq!(tick(saved, "run SCENE --set show_tree=false"), 1000);
    assert_eq!(tick(saved, "run SCENE --set minutes=1"), 3600);
    assert_eq!(
        json(saved, "compare SCENE --with minutes=1")["ticks"],
        serde_json::json!({"without": 1800, "with": 3600})
    );
    let (_, table) = with_file(saved, "sweep SCENE --vary minutes=6,7 --out OUT");
    let ends: Vec<_> = table.lines().map(|row| row.splitn(3, ',').last()).collect();
    assert_ne!(ends[1], ends[2]);
}

#[test]
fn every_demo_has_outcomes_and_a_run_that_should_end_does() {
    for demo in demos() {
        let scene = scene(demo.id());
        let mut runner = Runner::start(&scene).unwrap();
        assert!(
            runner
                .readings()
                .0
                .iter()
                .any(|(metric, _)| metric.is_outcome()),
            "{}",
            demo.id()
        );
        if (demo.length)(&scene.setup) == Length::ToTheEnd {
            runner
                .watch(Until::EndOr(100_000), &Progress::default(), |_| Ok(()))
                .unwrap();
            assert!(runner.is_resting(), "{}", demo.id());
        }
    }
}

#[test]
fn higher_shots_lengthen_rallies() {
    let report = json("", "compare tennis --with apex=5 --seeds 1..12");
    assert!(
        report["answer"]
            .as_str()
            .unwrap()
            .starts_with("Rallies lengthen")
    );
    let (name, rally) = report["metrics"]
        .as_object()
        .unwrap()
        .iter()
        .next()
        .unwrap();
    assert_eq!((&**name, &rally["pairs"]), ("rally_length", &12.into()));
    assert!(rally["interval"][0].as_f64().unwrap() > 100.0);
}

#[test]
fn nothing_is_concluded_through_missing_values() {
    let line = "compare tennis --with apex=4 --seeds 1..50 --ticks 3600";
    let rally = &json("", line)["metrics"]["mean_rally"];
    assert_eq!(
        rally["seeds"],
        serde_json::json!({"without": 50, "with": 12})
    );
    assert!(rally["difference"].is_null() && rally["interval"].is_null());
    assert!(with_file("", line).0.out.contains("50 and 12 of 50"));

    // Higher shots are slower, so fewer fit into a rally that never ends.
    let endless = json(
        "",
        "compare tennis/lobs --with apex=12 --seeds 1..8 --ticks 3600",
    );
    assert!(endless["metrics"]["rally_length"]["difference"].is_null());
    assert!(!endless["answer"].as_str().unwrap().contains("shorten"));

    let (ran, _) = with_file(
        "",
        "sweep tennis --vary apex=2,4 --seeds 1..50 --ticks 3600 --out OUT",
    );
    let rows: Vec<_> = ran.out.lines().collect();
    assert!(
        !rows[1].contains('≥') && rows[2].contains('≥'),
        "{}",
        ran.out
    );
    assert!(
        ran.out
            .contains("mean_rally has a value in only 62 of 100 runs")
    );
}

#[test]
fn a_difference_has_one_sign_whichever_run_is_the_twin() {
    let until = Until::Tick(4000);
    let difference = |question: Result<Question, _>| {
        let (cores, progress) = (glassbox::lab::experiment::all_cores(), Progress::default());
        let tally = question
            .unwrap()
            .over_seeds(1..=4, until, cores, &progress, |_, _| (), drop);
        tally.unwrap().metrics[0].mean().unwrap()
    };
    let asked = difference(Question::of_changes(
        &scene("tennis"),
        &change("apex", "3.0"),
        100,
    ));
    let edited = recording("tennis", &[(100, "apex", "3.0")]);
    assert!(asked > 0.0);
    assert_eq!(
        difference(Question::of_edit(&edited, &change("apex", "2.4"))),
        asked
    );
}

#[test]
fn the_captions_say_which_run_has_what() {
    let name = |tick| format!("tick {tick}");
    let pair = Pair::changed(&scene("tennis"), &change("far.strategy", "DropShots"), 90).unwrap();
    assert_eq!(
        pair.captions(false, name),
        [
            "Your run, without the change: Far player: aim = Random",
            "The twin, with the change from tick 90: Far player: aim = Drop shots"
        ]
    );
    let dragged = [
        (10, "spread", "5.0"),
        (50, "apex", "3.0"),
        (60, "apex", "4.0"),
    ];
    let pair = Pair::without_edit(&recording("tennis", &dragged), &change("apex", "2.4")).unwrap();
    assert_eq!(
        pair.captions(true, name),
        [
            "Your run, with your edit at tick 50: Apex height = 3 m, then 4 m",
            "The twin, without your edit: Apex height = 2.4 m"
        ]
    );
}

#[test]
fn with_nothing_to_compare_the_reason_is_given() {
    let cases = [
        ("compare tennis", "no setting is changed"),
        ("compare tennis --with apex=2.40", "apex is 2.40 already"),
        (
            "compare SCENE --with apex=4 --from 1000",
            "apex is 4 already",
        ),
        (
            "compare tennis --with camera=Orbit",
            "only changes how the run looks",
        ),
        (
            "compare shapes/primes --with sides=7",
            "no effect with figure",
        ),
        (
            "compare tennis --with apex=5 --from 600 --ticks 600",
            "comes too late",
        ),
        (
            "compare tennis --with apex=5 --from 900000000",
            "comes too late",
        ),
        (
            "compare soccer --set minutes=0.5 --with blue.speed=9 --from 1800",
            "ends at tick 1,800",
        ),
        (
            "compare tiles --with slow=true --from 900000000 --seeds 1..3",
            "comes too late",
        ),
        (
            "sweep tennis --vary camera=Near,Far --out OUT",
            "only changes how the run looks",
        ),
    ];
    for (line, reason) in cases {
        let (ran, _) = with_file(SLIDER_MOVED, line);
        assert!(
            ran.status == Some(2) && ran.errors.contains(reason),
            "{line}: {}",
            ran.errors
        );
    }
    assert!(json(SLIDER_MOVED, "compare SCENE --with apex=4 --ticks 100")["diverged_at"].is_u64());
}

/// Any live setting, changed in the middle of any scene: at every tick, the quick test and the
/// digests say the same.
#[test]
fn runs_agree_just_when_their_digests_do() {
    let small =
        |(name, _): &(&str, Scene)| demos().any(|demo| demo.info.bundled.scenes[0].0 == *name);
    for (name, scene) in scenes().filter(small) {
        for field in scene
            .setup
            .offered()
            .iter()
            .filter(|it| it.setting.applies == Applies::Live)
        {
            let value = match &field.value {
                Value::Number(_) => field.setting.range.unwrap().0.to_string(),
                Value::Switch(on) => (!on).to_string(),
                Value::Choice { chosen, options } => {
                    options[(chosen + 1) % options.len()].name.into()
                }
                _ => continue,
            };
            let pair = Pair::changed(&scene, &change(&field.path, &value), 3).unwrap();
            let [mut one, mut other] = pair.0.each_ref().map(|scene| Runner::start(scene).unwrap());
            for tick in 0..30 {
                one.run_to(tick);
                other.run_to(tick);
                let agree = Digest::agree(&mut one.world, &mut other.world);
                assert_eq!(
                    agree,
                    one.digest() == other.digest(),
                    "{name}: {} at {tick}",
                    field.path
                );
            }
        }
    }
}

#[test]
fn with_no_change_twins_never_part_and_causes_always_come_first() {
    for demo in demos() {
        let scene = Library::for_user(all_demos()).scene(demo.id()).unwrap();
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
    let scene = Library::for_user(all_demos()).scene("tennis/lobs").unwrap();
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
    window.control(|controls| controls.act::<Lights>(LightsAction::Press { row: 8, column: 8 }));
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
    window.ask(setting("apex", 4.0));
    window.ask(Request::Seek(300));
    let before = window.saved();
    window.ask(setting("apex", 6.0));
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
    window.control(|controls| controls.act::<Lights>(LightsAction::Solve));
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
