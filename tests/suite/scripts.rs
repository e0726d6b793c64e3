//! Scripts, from the command line and in the Code drawer.

use std::{
    fs,
    path::Path,
    time::{Duration, Instant},
};

use bevy::{input::keyboard::Key as Symbol, prelude::*};
use glassbox::lab::{
    runner::Runner,
    running::Running,
    scene::Scene,
    script::{Script, Scripts, compile},
    session::{Request, Session},
};

use crate::{
    keys::{ENTER, typing},
    support::{Ran, Window, all_demos, demos, digest_at, glassbox, setting},
};

const LEFTMOST: &str = "const SKIP = setting(0, 0, 3);
fn choose(board) {
    let columns = board.columns();
    print(`${columns.len()} open`);
    metric(\"open\", columns.len());
    columns[min(SKIP, columns.len() - 1)]
}
";

/// With `bot.rhai` in the place of BOT.
fn with_file(code: impl AsRef<[u8]>, args: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("bot.rhai");
    fs::write(&file, code).unwrap();
    let args: Vec<_> = args
        .split(' ')
        .map(|it| it.replace("BOT", file.to_str().unwrap()))
        .collect();
    glassbox(&args.iter().map(String::as_str).collect::<Vec<_>>(), "")
}

fn json(ran: &Ran) -> serde_json::Value {
    serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{}", ran.errors))
}

#[test]
fn every_example_of_every_hook_runs_and_is_saved_with_its_run() {
    for demo in demos().filter(|demo| demo.takes_scripts()) {
        let mut scenes = demo.info.bundled.scenes.iter();
        let (name, text) = scenes
            .find(|(name, _)| name.contains("/your-"))
            .expect("a scene for writing a script");
        let scene = Scene::parse(text, name, all_demos()).unwrap();
        let slot = scene
            .setup
            .slots()
            .into_iter()
            .find(|it| it.is_on)
            .expect(name);
        assert!(slot.hook.examples.len() >= 3, "{name}");
        for example in slot.hook.examples {
            let name = format!("{name} with {}", example.name);
            assert!(example.code.starts_with("// "), "{name}");
            assert_eq!(compile::check(slot.hook, example.code), Ok(()), "{name}");
            let scene = scene
                .clone()
                .varied(None, &slot.taking(&example.into()))
                .unwrap();
            let mut runner = Runner::start(&scene).unwrap();
            runner.run_to(400);
            let seat = runner.world.resource::<Scripts>().seat(slot.seat).unwrap();
            assert!(
                seat.fault.is_none() && !seat.decisions.is_empty(),
                "{name}: {:?}",
                seat.fault
            );
            let saved = Scene::parse(&runner.saved().to_ron(), &name, all_demos()).unwrap();
            assert_eq!(
                *saved.setup.slot(slot.seat).unwrap().script.code,
                *example.code
            );
            assert_eq!(digest_at(&saved, 400), runner.digest(), "{name}");
        }
    }
}

#[test]
fn a_file_plays_however_it_was_saved_and_has_settings_and_metrics_of_its_own() {
    let run = "run connect-four/play --set first=BOT --set second=Centre --json";
    let plain = json(&with_file(LEFTMOST, run));
    assert_eq!(
        plain["summary"],
        "bot (orange) has four in a row, after 7 moves. The moves are 1414141."
    );
    assert_eq!(plain["metrics"]["first.open"], 7);
    let utf16 = format!("\u{feff}{}", LEFTMOST.replace('\n', "\r\n"));
    let utf16: Vec<_> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(json(&with_file(utf16, run)), plain);

    let turned = json(&with_file(LEFTMOST, &format!("{run} --set first.SKIP=1")));
    assert!(turned["summary"].as_str().unwrap().ends_with("2424242."));
    let refused = with_file(LEFTMOST, &format!("{run} --set first.SKIP=9"));
    assert!(refused.status == Some(2) && refused.errors.contains("from 0 to 3"));
    let swept = with_file(
        LEFTMOST,
        "sweep connect-four/play --set first=BOT --set second=Centre --vary first.SKIP=0,3 --out BOT.csv",
    );
    assert!(
        swept.status == Some(0) && swept.out.contains("first.SKIP"),
        "{}",
        swept.errors
    );
    let compared = with_file(
        LEFTMOST,
        "compare connect-four/your-player --with first=BOT",
    );
    assert!(
        compared.status == Some(0) && !compared.out.contains("choose"),
        "{}",
        compared.out
    );
}

#[test]
fn a_mistake_in_a_file_is_refused_at_its_line_and_a_fault_stops_only_the_script() {
    let run = "run connect-four/play --set first=BOT --set second=Centre --json";
    let refused = with_file("\ndef choose(board):\n    return 1\n", run);
    assert!(refused.status == Some(2) && refused.errors.contains("bot.rhai:2: A function starts"));
    for (body, cause) in [
        ("return 8;", "There is no column 8: the columns are 1 to 7."),
        ("return 4;", "Column 4 is full."),
        ("return \"4\";", "but gave the text “4”."),
        ("loop { }", "20,000,000 operations"),
        (
            "board.playouts(1, 9000000000000000000);",
            "20,000,000 operations",
        ),
    ] {
        let ran = with_file(format!("fn choose(board) {{\n    {body}\n}}"), run);
        let fault = json(&ran)["faults"][0].as_str().unwrap().to_owned();
        assert!(
            fault.starts_with("bot stopped at line 2.") && fault.contains(cause),
            "{fault}"
        );
        assert!(ran.status == Some(0) && ran.errors.contains(&fault));
    }
}

#[test]
fn the_command_line_gives_a_starter_and_a_reference() {
    let starter = glassbox(&["script", "noughts"], "").out;
    assert_eq!(
        json(&with_file(starter, "run noughts/play --set x=BOT --json"))["faults"],
        serde_json::json!([])
    );
    let reference = glassbox(&["script", "connect-four", "--reference"], "").out;
    for part in [
        "fn choose(board)",
        "board.after(column)",
        "random()",
        "20,000,000",
        "negamax",
    ] {
        assert!(reference.contains(part), "{part}");
    }
    assert_eq!(glassbox(&["script", "orbs"], "").status, Some(2));
}

impl Window {
    fn coding(code: &str) -> Self {
        let mut window = Self::tall("connect-four/your-player", 0);
        let script = Script {
            name: "bot".into(),
            code: code.into(),
            draft: None,
        };
        window.ask(setting("second", Seat::Centre));
        window.ask(setting("first_script", script));
        window.click_on("Code");
        window
    }

    /// At the end of the script.
    fn type_code(&mut self, text: &str) {
        if !self.egui().text_edit_focused() {
            self.click(Vec2::new(300.0, 1100.0));
        }
        for letter in text.chars() {
            match letter {
                '\n' => self.tap(&ENTER),
                '\t' => self.tap(&(KeyCode::Tab, Symbol::Tab)),
                letter => self.tap(&typing(KeyCode::KeyA, &letter.to_string())),
            }
        }
    }

    fn script(&self) -> Script {
        self.get::<Running>().setup.slot("first").unwrap().script
    }

    fn step_by(&mut self, button: &str, expected: &str) {
        self.click_on(button);
        self.wait_for(expected);
    }
}

#[derive(serde::Serialize)]
enum Seat {
    Centre,
}

#[test]
fn typing_indents_and_completes_and_a_mistake_is_kept_beside_the_last_good_script() {
    let mut window = Window::coding(LEFTMOST);
    window.type_code("fn more(board) {\nboard.col\t");
    let unfinished = format!("{LEFTMOST}fn more(board) {{\n    board.columns()");
    assert_eq!(window.script().text(), unfinished);
    assert_eq!(&*window.script().code, LEFTMOST);
    window.wait_for("Line 8 · the last good script goes on running");
    assert!(window.text().contains("has no } to close it"));

    window.ask(Request::Seek(30));
    assert!(window.text().contains("bot: 7 open"));
    let saved = Scene::parse(&window.saved().to_ron(), "", all_demos()).unwrap();
    assert_eq!(
        saved.setup_at(30).slot("first").unwrap().script.text(),
        unfinished
    );

    window.type_code("\n}");
    assert_eq!(*window.script().code, format!("{unfinished}\n}}"));
    assert!(window.script().draft.is_none() && window.text().contains("No mistakes."));
}

#[test]
fn undo_brings_back_what_an_example_replaced_even_if_it_had_a_mistake() {
    let mut window = Window::coding(LEFTMOST);
    window.type_code("fn half(");
    window.click_on("bot");
    window.click_on("careful");
    assert_eq!(window.script().name, "careful");
    window.ask(Request::Undo);
    assert_eq!(window.script().text(), format!("{LEFTMOST}fn half("));
}

#[test]
fn a_slider_rewrites_its_number_and_is_recorded_as_that_alone() {
    let mut window = Window::coding(LEFTMOST);
    window.ask(setting("first.SKIP", 2));
    window.wait_for("setting(2, 0, 3)");
    assert!(window.shows("Skip (bot)"));
    let last = window.get::<Session>().original().actions.pop().unwrap();
    assert_eq!(last.input.to_string(), "The setting first.SKIP is now 2.");
    window.ask(Request::Undo);
    assert_eq!(&*window.script().code, LEFTMOST);
}

const COUNTING: &str = "fn choose(board) {
    let count = board.moves().len();
    if count == 2 {
        count = twice(count);
    }
    count + 1
}
fn twice(n) {
    2 * n
}";

#[test]
fn the_debugger_steps_and_runs_to_breakpoints_both_ways_across_decisions() {
    let mut window = Window::coding(COUNTING);
    window.step_by("Step through", "1 of 5");
    assert!(window.shows("Move 1") && window.shows("1: choose(board)"));
    window.step_by("Step ▸", "2: choose(board)");
    window.step_by("Step ▸", "count0");
    let gutter = window
        .places_of("9")
        .into_iter()
        .min_by(|a, b| a.x.total_cmp(&b.x));
    window.click(gutter.unwrap());

    window.step_by("● ▸", "9: twice(2)");
    assert!(window.shows("Move 3") && window.shows("4: choose(board)"));
    window.step_by("Step ▸", "returns4");
    window.step_by("Out ▸", "count4");
    window.step_by("◂ Over", "count2");
    let third = window.tick();
    window.step_by("›", "Move 5");
    assert!(window.tick() > third);
    window.step_by("◂ ●", "9: twice(2)");
    assert_eq!(window.tick(), third);
}

#[test]
fn a_script_that_stops_holds_the_game_until_it_is_mended() {
    let mut window = Window::coding("fn choose(board) {\n    let column = 0;\n    column\n}");
    window.ask(Request::Seek(50));
    window.wait_for("Stopped at line 3");
    window.step_by("See how it got there", "column0");
    window.ask(setting("first_script.code", LEFTMOST));
    window.ask(Request::Seek(200));
    window.wait_for("bot (orange) has four in a row");
}

#[test]
fn a_dropped_script_is_read_again_when_its_file_changes() {
    let mut window = Window::tall("connect-four/play", 0);
    let file = window.folder.path().join("mine.rhai");
    fs::write(&file, LEFTMOST).unwrap();
    let path_buf = file.clone();
    window
        .app
        .world_mut()
        .write_message(FileDragAndDrop::DroppedFile {
            window: Entity::PLACEHOLDER,
            path_buf,
        });
    window.wait_for("No mistakes.");
    assert_eq!(
        (&*window.script().name, &*window.script().code),
        ("mine", LEFTMOST)
    );

    let rewrite = |window: &mut Window, file: &Path, text: &str| {
        std::thread::sleep(Duration::from_millis(20));
        fs::write(file, text).unwrap();
        let began = Instant::now();
        while window.script().text() != text {
            assert!(began.elapsed() < Duration::from_secs(60));
            window.frame(Duration::ZERO);
        }
    };
    rewrite(&mut window, &file, "fn choose(board) {");
    assert_eq!(&*window.script().code, LEFTMOST);
    rewrite(&mut window, &file, COUNTING);
    window.control(|_| ());
    assert_eq!(&*window.script().code, COUNTING);
}
