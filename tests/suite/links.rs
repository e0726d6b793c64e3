//! Links, and scenes that carry their files.

use std::{fs, io::Write, path::Path};

use base64::prelude::*;
use bevy::input::keyboard::KeyCode;
use flate2::{Compression, Crc, write::DeflateEncoder};
use glassbox::{
    demos::REGISTRY,
    lab::{
        library::Origin,
        link::{Site, fragment_of},
        runner::Runner,
        scene::Scene,
        session::{Request, Session},
    },
};

use crate::keys::typing;
use crate::support::{Window, all_demos, glassbox, scenes, setting};

const BASE: &str = "https://school.example/maths/glassbox/";

fn site() -> Site {
    BASE.parse().unwrap()
}

fn fixture(name: &str) -> String {
    format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn open(link: &str) -> Result<Scene, String> {
    Scene::from_fragment(&fragment_of(link).unwrap(), all_demos()).map_err(|it| it.reason)
}

fn link(args: &[&str]) -> String {
    let ran = glassbox(&[&["link"], args, &["--base", BASE]].concat(), "");
    assert_eq!(ran.status, Some(0), "{}", ran.errors);
    ran.out.trim().to_owned()
}

fn digest(args: &[&str]) -> serde_json::Value {
    let ran = glassbox(&[&["run"], args, &["--json"]].concat(), "");
    assert_eq!(ran.errors, "");
    ran.json()[0]["digest"].clone()
}

/// A link that Glassbox would not have made, as the manual describes the format.
fn forged(version: u32, text: &str) -> String {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(text.as_bytes()).unwrap();
    let packed = BASE64_URL_SAFE_NO_PAD.encode(encoder.finish().unwrap());
    let (body, mut check) = (format!("{version}.{packed}"), Crc::new());
    check.update(body.as_bytes());
    format!("{BASE}#{body}.{:08x}", check.sum())
}

#[track_caller]
fn assert_refused(link: &str, cause: &str) {
    let ran = glassbox(&["run", link], "");
    assert_eq!((ran.status, &*ran.out), (Some(2), ""));
    assert!(ran.errors.contains(cause), "{}", ran.errors);
}

#[test]
fn every_scene_comes_back_whole_from_a_short_link() {
    let mut long = Vec::new();
    for (name, scene) in scenes() {
        let mut runner = Runner::start(&scene).unwrap();
        runner.run_to(3);
        let saved = runner.saved();
        let link = saved.link(&site()).unwrap();
        assert_eq!(open(&link).unwrap().to_ron(), saved.to_ron(), "{name}");
        // A link carries its scripts' text, which packs to well under its own length.
        let scripts: usize = scene
            .setup
            .slots()
            .iter()
            .map(|it| it.script.code.len())
            .sum();
        long.extend((link.len() >= 1000 + scripts).then_some((name, link.len())));
    }
    assert_eq!(long, []);
}

/// Each line is a link, and the digest that it replays to. None may be rewritten.
#[test]
fn links_of_the_first_version_open_on_their_moments() {
    for line in fs::read_to_string(fixture("links.txt")).unwrap().lines() {
        let (link, pinned) = line.split_once(' ').unwrap();
        let scene = open(link).unwrap();
        let mut runner = Runner::start(&scene).unwrap();
        runner.run_to(scene.moment.unwrap().tick);
        assert_eq!(
            (&*runner.digest().to_string(), &*runner.skipped),
            (pinned, &[][..])
        );
    }
}

#[test]
fn a_link_goes_wherever_a_scene_does() {
    let saved = fixture("v1/connect-four-with-actions.ron");
    let link = link(&[&saved]);
    assert_eq!(digest(&[&link]), digest(&[&saved]));
    assert_eq!(self::link(&[&link]), link);
    let wrapped = format!(" {}\r\n {}\n", &link[..80], &link[80..]);
    assert_eq!(digest(&[&wrapped]), digest(&[&saved]));
    let lobs = digest(&["tennis/lobs", "--ticks", "50"]);
    assert_eq!(
        digest(&[&format!("{BASE}#tennis/lobs"), "--ticks", "50"]),
        lobs
    );
    let link = self::link(&["tennis/lobs", "--ticks", "50"]);
    assert_eq!(digest(&[&link]), lobs);
    for command in [
        &["show"][..],
        &["inspect"],
        &["compare", "--with", "apex=3", "--ticks", "60"],
    ] {
        assert_eq!(glassbox(&[command, &[&link]].concat(), "").status, Some(0));
    }
}

#[test]
fn a_link_that_is_cut_short_or_altered_anywhere_is_refused_as_such() {
    let link = link(&["tennis", "--ticks", "50"]);
    let library = glassbox::lab::library::Library::for_user(REGISTRY);
    for place in BASE.len() + 1..link.len() {
        let other = if &link[place..=place] == "7" {
            "8"
        } else {
            "7"
        };
        let (before, after) = (&link[..place], &link[place + 1..]);
        for damaged in [
            before.to_owned(),
            format!("{before}{other}{after}"),
            format!("{before}{after}"),
        ] {
            let refusal = library.scene(&damaged).unwrap_err();
            assert!(refusal.reason.contains("cut short or altered"), "{refusal}");
        }
    }
    assert_refused(&link[..link.len() - 1], "cut short or altered");
    assert_refused(BASE, "names no scene");
    assert_refused(
        &forged(2, "whatever comes next"),
        "version 2, from a newer Glassbox",
    );
}

#[test]
fn no_link_names_a_local_file() {
    let file = fixture("v1/ferry.txt");
    assert_refused(
        &format!("{BASE}#{}", fixture("tennis.ron")),
        "names no scene",
    );
    let named = format!(r#"(demo: "text", setup: (corpus: {file:?}))"#);
    assert_refused(&forged(1, &named), "may not name a file");
    let later = format!(r#"(demo: "text", actions: [(1, Set({{"corpus": {file:?}}}))])"#);
    assert_refused(&forged(1, &later), "only live settings");
    let disguised = format!(r#"(demo: "text", setup: (corpus: "carried:0/../../..{file}"))"#);
    assert_refused(&forged(1, &disguised), "not inside the scene");
}

#[test]
fn a_small_link_cannot_ask_for_much() {
    let bomb = forged(1, &format!("(demo: \"tennis\"{})", " ".repeat(20 << 20)));
    assert_refused(&bomb, "limit of 4 MB");
    for far in [
        "tick: 1000000000",
        "actions: [(1000000000, Put(0, \"Velocity.y\", 1))]",
    ] {
        assert_refused(
            &forged(1, &format!("(demo: \"tennis\", {far})")),
            "limit for this scene",
        );
    }
    let ran = glassbox(
        &[
            "link",
            "flock/five-thousand",
            "--ticks",
            "1000000",
            "--base",
            BASE,
        ],
        "",
    );
    assert_eq!(ran.status, Some(2));
    assert!(ran.errors.contains("--carry"), "{}", ran.errors);
}

#[test]
fn a_link_or_one_file_carries_a_model_a_map_or_a_text() {
    for (demo, setting, name) in [
        ("wireframes", "file", "shed.obj"),
        ("troll", "map", "yard.map"),
        ("text", "corpus", "ferry.txt"),
    ] {
        let (here, there) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let file = here.path().join(name);
        fs::copy(fixture(&format!("v1/{name}")), &file).unwrap();
        let args = [demo, "--set", &format!("{setting}={}", file.display())];
        let expected = digest(&[&args[..], &["--ticks", "9"]].concat());
        let (link, text) = (
            link(&args),
            glassbox(&[&["show", "--carry"], &args[..]].concat(), "").out,
        );
        assert!(!text.contains(here.path().to_str().unwrap()));
        drop(here);

        let (shared, again) = (
            there.path().join("shared.ron"),
            there.path().join("again.ron"),
        );
        fs::write(&shared, text).unwrap();
        let [shared, again] = [&shared, &again].map(|path| path.to_str().unwrap());
        assert_eq!(digest(&[&link, "--ticks", "9"]), expected);
        assert_eq!(digest(&[shared, "--ticks", "9", "--save", again]), expected);
        assert_eq!(digest(&[again]), expected);
    }
}

#[test]
fn work_on_a_carried_file_opens_in_another_process_until_it_is_forgotten() {
    let link = link(&[
        "text",
        "--set",
        &format!("corpus={}", fixture("v1/ferry.txt")),
    ]);
    let mut window = Window::on(REGISTRY, &link);
    window.ask(setting("context", 2));
    window.ask(Request::Close);
    let demo = REGISTRY.get("text").unwrap();
    let Origin::MyWork(kept) = window.library.my_work(demo).remove(0).origin else {
        panic!("nothing was kept");
    };
    let expected = digest(&[&link, "--set", "context=2", "--ticks", "9"]);
    assert_eq!(digest(&[kept.to_str().unwrap(), "--ticks", "9"]), expected);

    window.library.forget(demo, &kept).unwrap();
    assert_eq!(fs::read_dir(kept.parent().unwrap()).unwrap().count(), 0);
}

#[test]
fn share_asks_for_the_site_once_and_gives_the_commands_link() {
    let mut window = Window::on(REGISTRY, "tennis/lobs");
    window.ask(Request::Seek(75));
    window.click_on("Share");
    window.tap(&typing(KeyCode::KeyH, "school.example"));
    window.click_on("Make the link");
    assert!(window.text().contains("must start with https://"));
    window.click_on("Close");
    window.click_on("Share");
    window.tap(&typing(KeyCode::KeyH, BASE));
    window.click_on("Make the link");
    window.click_on("Close");

    window.click_on("Share");
    let link = link(&["tennis/lobs", "--ticks", "75"]);
    assert!(
        window
            .text()
            .contains(&format!("in {} characters", link.len()))
    );
    assert_eq!(
        window
            .saved()
            .link(&window.library.site().unwrap())
            .unwrap(),
        link
    );
}

#[test]
fn work_too_large_for_a_link_is_offered_as_a_file() {
    let mut window = Window::on(REGISTRY, "text");
    window.library.keep_site(&site()).unwrap();
    let words: String = (0..40_000_u64)
        .map(|it| format!("w{} ", it * it % 99_991))
        .collect();
    let file = window.folder.path().join("words.txt");
    fs::write(&file, words).unwrap();
    window.ask(setting("corpus", Path::new(&file)));
    assert_eq!(window.get::<Session>().original().files(), [file]);
    window.click_on("Share");
    assert!(window.text().contains("too much for a link") && window.shows("Save a file"));
}
