//! Lessons: presented, made, set as homework, marked and printed.

use std::{fs, path::Path};

use bevy::{input::keyboard::Key as Symbol, prelude::*};
use glassbox::{
    demos::REGISTRY,
    lab::{
        lesson::{BUNDLED, HandIn, Lesson, Pupil, Shelf},
        prediction::{Guess, Key},
        session::Request,
        task::Progress,
    },
    shell::arrangement::{Arrangement, Summons},
};
use itertools::Itertools;

use crate::{
    keys::{ESCAPE, typing},
    opening::drop_file,
    support::{Window, glassbox},
};

const ON: (KeyCode, Symbol) = (KeyCode::PageDown, Symbol::PageDown);
const BACK: (KeyCode, Symbol) = (KeyCode::PageUp, Symbol::PageUp);

fn bundled(name: &str) -> (&'static str, Lesson) {
    let (_, text) = BUNDLED.iter().find(|it| it.0.ends_with(name)).unwrap();
    (text, Lesson::parse(text, name, REGISTRY).unwrap())
}

fn key(lesson: &Lesson, place: usize, luck: Option<u64>) -> Key {
    let posed = lesson.pose(place, luck, &Progress::default()).unwrap();
    posed.prediction.unwrap().key
}

fn right(key: &Key) -> Guess {
    match key {
        Key::OneOf(options) => Guess::Option(options.iter().position(|it| it.1).unwrap() as u32),
        Key::Number { value, .. } => Guess::Number(*value),
    }
}

/// Right for the first so many questions, and then passing.
fn hand_in(lesson: &Lesson, name: &str, marks: usize) -> String {
    let mut hand_in = HandIn::new(Pupil::named(name).unwrap(), lesson.id());
    for (number, place) in lesson.questions().enumerate() {
        let key = key(lesson, place, Some(hand_in.pupil.luck(lesson.id())));
        hand_in.answer(
            if number < marks {
                right(&key)
            } else {
                Guess::Pass
            },
            &key,
        );
    }
    hand_in.to_string()
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

impl Window {
    fn summon(&mut self, summons: Summons) {
        self.app.world_mut().resource_mut::<Arrangement>().summons = Some(summons);
        self.control(|_| {});
    }

    fn type_text(&mut self, text: &str) {
        text.chars()
            .for_each(|it| self.tap(&typing(KeyCode::KeyQ, &it.to_string())));
    }
}

#[test]
fn a_clicker_takes_each_bundled_lesson_to_its_end_and_no_answer_shows_early() {
    for (name, _) in BUNDLED {
        let (source, lesson) = bundled(name);
        assert!(
            (10..=20).contains(&lesson.minutes)
                && !lesson.aims.is_empty()
                && !lesson.ages.is_empty()
        );
        assert!(lesson.questions().count() > 0, "{name}");
        let mut window = Window::new(REGISTRY);
        drop_file(&mut window, "lesson.ron", source);
        window.wait_for("Start ›");
        for (place, step) in lesson.steps.iter().enumerate() {
            window.tap(&ON);
            window.wait_for(&format!("{} of {}", place + 1, lesson.steps.len()));
            if step.question.is_some() {
                let posed = lesson.pose(place, None, &Progress::default()).unwrap();
                let answer = format!("The answer is {}.", posed.prediction.unwrap().key.answer());
                window.wait_for("Reveal ›");
                let hidden = [&answer, &posed.afterwards]
                    .map(|it| it.is_empty() || !window.text().contains(it.as_str()));
                assert_eq!(hidden, [true; 2], "{name} {place}");
                window.tap(&ON);
                window.wait_for(&answer);
            }
            window.wait_for("Explore from here");
            assert!(!window.text().contains("{p"), "{name} {place}");
        }
        window.tap(&ON);
        window.wait_for("That is the end");
        assert!(window.notices.is_empty(), "{name}: {:?}", window.notices);
    }
}

#[test]
fn exploring_comes_back_to_the_step_and_leaving_to_the_persons_own_run() {
    let mut window = Window::on(REGISTRY, "lights");
    window.ask(Request::Seek(5));
    let own = window.digest();
    window.summon(Summons::Present(bundled("maze").1, None));
    for wanted in ["Reveal ›", "The answer is", "2 of 8"] {
        window.tap(&ON);
        window.wait_for(wanted);
    }
    window.wait_for("Explore from here");
    let step = window.digest();
    window.click_on("Explore from here");
    window.ask(Request::Seek(9));
    assert_ne!(window.digest(), step);
    window.click_on("‹ Back to the lesson");
    window.wait_for("Explore from here");
    assert_eq!(window.digest(), step);
    window.tap(&BACK);
    window.wait_for("1 of 8");
    window.tap(&ESCAPE);
    window.control(|_| {});
    assert_eq!((window.tick(), window.digest()), (5, own));
}

#[test]
fn a_lesson_is_made_from_moments_of_two_demos_and_is_saved_as_it_goes() {
    let mut window = Window::tall("paths", 4);
    window.summon(Summons::Edit(Lesson::default(), None));
    window.click_on("Add this moment");
    window.click_on("Heading");
    window.type_text("First");
    window.click_on("Next");
    window.wait_for("Answer: ");
    window.open("lights");
    window.ask(Request::Seek(2));
    window.click_on("Add this moment");
    let up = window.places_of("▲")[1];
    window.click(up);
    window.click_on("Present or share");
    window.wait_for("2 steps, with 1 question.");
    let (_, lesson) = Shelf(&window.library).own().pop().unwrap();
    let lesson = lesson.unwrap();
    let steps = lesson
        .steps
        .iter()
        .map(|it| (it.scene.demo.id(), it.tick(), it.heading.as_str()));
    assert_eq!(
        steps.collect_vec(),
        [("lights", 2, ""), ("paths", 4, "First")]
    );
    let again = Shelf(&window.library)
        .follow(&lesson.fragment().unwrap())
        .unwrap();
    assert_eq!(again.to_ron(), lesson.to_ron());
}

#[test]
fn pupils_have_their_own_numbers_and_a_damaged_entry_stops_nobody_elses_marks() {
    let (folder, (_, lesson)) = (tempfile::tempdir().unwrap(), bundled("probability"));
    let own = |luck| key(&lesson, 2, Some(luck)).answer();
    assert!((0..8).map(own).unique().count() >= 5);
    let damaged = hand_in(&lesson, "Pupil C", 5).replace("/", "/1");
    let message = format!(
        "From the class:\r\n“{}”.\r\n\r\n{damaged}\r\n",
        hand_in(&lesson, "Pupil B", 2)
    );
    fs::write(folder.path().join("mail.txt"), message).unwrap();
    fs::write(folder.path().join("a.txt"), hand_in(&lesson, "Pupil A", 5)).unwrap();
    let out = tempfile::NamedTempFile::with_suffix(".csv").unwrap();
    let ran = glassbox(
        &[
            "marks",
            text(folder.path()),
            "--json",
            "--out",
            text(out.path()),
        ],
        "",
    );
    assert_eq!(ran.status, Some(0), "{}", ran.errors);
    assert!(
        ran.errors.contains("mail.txt:4") && ran.errors.contains("Pupil C"),
        "{}",
        ran.errors
    );
    let pupils = ran.json()[0]["pupils"].as_array().unwrap().clone();
    let marks = pupils
        .iter()
        .map(|it| (it["pupil"].as_str().unwrap(), it["marks"].as_u64().unwrap()));
    assert_eq!(marks.collect_vec(), [("Pupil A", 5), ("Pupil B", 2)]);
    let table = fs::read_to_string(out.path()).unwrap();
    let names = table.lines().map(|row| row.split(',').next().unwrap());
    assert_eq!(
        names.skip(1).collect_vec(),
        ["Pupil A", "Pupil B", "Pupil C"]
    );
}

#[test]
fn triangles_are_set_done_and_marked_in_the_window() {
    let source =
        r#"(title: "Rules", steps: [(scene: (demo: "triangles"), question: Next, own: ["seed"])])"#;
    let mut window = Window::new(REGISTRY);
    let lesson = Lesson::parse(source, "rules", REGISTRY).unwrap();
    let homework = Shelf(&window.library).set(&lesson).unwrap();
    let key = key(
        &homework,
        0,
        Some(Pupil::named("Pupil").unwrap().luck(homework.id())),
    );
    window.summon(Summons::Present(homework, None));
    window.click_on("Your name");
    window.type_text("Pupil");
    window.click_on("Start ›");
    window.wait_for("Your answer");
    assert!(!window.text().contains(" rule:"));
    window.click_on("Your answer");
    window.type_text(key.answer().trim_end_matches('°'));
    window.click_on("Answer");
    window.wait_for(" rule:");
    window.click_on("Finish ›");
    window.wait_for("no defence against cheating");
    let shown = window.text();
    let code = shown.lines().find(|line| line.starts_with("GB1:")).unwrap();
    window.click_on("Leave");
    drop_file(&mut window, "Pupil.txt", code);
    window.wait_for("Pupil\n1 of 1");
}

#[test]
fn a_worksheet_keeps_its_answers_apart_and_its_words_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let [lesson, sheet, answers] =
        ["l.ron", "sheet.html", "answers.html"].map(|it| folder.path().join(it));
    let step = r#"(heading: "<script>1 < 2", scene: (demo: "disease"), question: Next, afterwards: "Told you.")"#;
    fs::write(&lesson, format!("\u{feff}(\r\n steps: [{step}])")).unwrap();
    let ran = glassbox(
        &[
            "worksheet",
            text(&lesson),
            "--out",
            text(&sheet),
            "--answers",
            text(&answers),
        ],
        "",
    );
    assert_eq!(ran.status, Some(0), "{}", ran.errors);
    let [sheet, answers] = [sheet, answers].map(|it| fs::read_to_string(it).unwrap());
    assert!(sheet.contains("&lt;script&gt;1 &lt; 2") && sheet.contains("data:image/png"));
    assert!(!sheet.contains("50.25%") && !sheet.contains("Told you."));
    assert!(answers.contains("50.25%") && answers.contains("Told you."));
}

#[test]
fn a_bad_lesson_is_refused_at_its_line() {
    for (step, cause) in [
        (r#"(scene: (demo: "path"))"#, "paths"),
        (
            r#"(scene: (demo: "paths", setup: (map: "secret.map")))"#,
            "carry the files",
        ),
        (
            r#"(scene: (demo: "paths"), own: ["search"])"#,
            "nor a setting that is a number",
        ),
        (r#"(scene: (demo: "paths"), headnig: "")"#, "headnig"),
    ] {
        let refusal = Lesson::parse(&format!("(steps: [\n\n{step}])"), "l.ron", REGISTRY)
            .unwrap_err()
            .reason;
        assert!(
            refusal.starts_with("l.ron:3:") && refusal.contains(cause),
            "{refusal}"
        );
    }
}

/// None of these files may be rewritten.
#[test]
fn a_saved_lesson_and_its_link_open_and_its_hand_in_gets_the_same_marks() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/lesson");
    for lesson in ["homework.ron", "link.txt"] {
        let ran = glassbox(
            &[
                "marks",
                text(&folder.join(lesson)),
                text(&folder.join("code.txt")),
                "--json",
            ],
            "",
        );
        assert_eq!((ran.status, &*ran.errors), (Some(0), ""), "{lesson}");
        assert_eq!(ran.json()[0]["pupils"][0]["marks"], 1, "{lesson}");
    }
}
