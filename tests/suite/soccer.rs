//! Soccer's trial and saved teams, by clicks in the window.

use std::{fs, path::PathBuf};

use bevy::prelude::*;
use glassbox::{
    algorithms::soccer::{
        stock::Stock,
        tree::{Role, Tree},
    },
    demos::{REGISTRY, soccer::SoccerSetup},
    lab::session::Request,
};

use crate::{
    keys::{ENTER, typing},
    support::{Window, glassbox, setting},
};

const IDLE: Tree = Tree::Do(Role::Defend);

fn trees(window: &Window) -> [Tree; 2] {
    let setup = window.get::<SoccerSetup>();
    [&setup.blue, &setup.orange].map(|team| team.tree.0.clone())
}

fn team_files(window: &Window) -> Vec<PathBuf> {
    (window.library).own_files(REGISTRY.get("soccer").unwrap(), "team")
}

fn save_as(window: &mut Window, name: &str) {
    window.click_on("Team name");
    window.tap(&typing(KeyCode::KeyA, name));
    window.tap(&ENTER);
}

fn reopen(window: &mut Window) {
    window.ask(Request::Close);
    window.open("soccer/match");
}

#[test]
fn a_trial_answers_goes_stale_and_leads_to_a_match() {
    let mut window = Window::tall("soccer/match", 0);
    window.ask(setting("blue.tree", IDLE));
    window.click_on("Is my team better?");
    window.wait_for("No: Blue is worse than the original.");
    assert!(window.text().contains("it won 0,"));
    window.wait_for("Play twice as many");
    assert!(window.text().contains("It loses to Swarm"));

    window.click_on("▸ Swarm");
    assert_eq!(trees(&window), [IDLE, Stock::Swarm.tree()]);
    assert!(window.shows("Result"));

    window.ask(setting("blue.tree", Tree::Do(Role::Chase)));
    window.click_on("Old result");
    assert!(window.text().contains("Out of date"));
}

#[test]
fn a_cancelled_trial_claims_nothing() {
    let mut window = Window::tall("soccer/match", 0);
    window.click_on("Is my team better?");
    assert!(window.shows("Blue has not been edited yet."));
    window.click_on("Cancel");
    assert!(window.shows("Play the rest") && window.shows("not played yet"));
}

#[test]
fn a_saved_team_is_kept_met_and_replaced_or_deleted_only_when_asked() {
    let mut window = Window::tall("soccer/match", 0);
    window.ask(setting("blue.tree", IDLE));
    save_as(&mut window, " ../Idle  é ");
    let [file] = &team_files(&window)[..] else {
        panic!("{:?}", window.notices)
    };
    let saved = fs::read(file).unwrap();

    reopen(&mut window);
    let orange = *window.places_of("Standard").last().unwrap();
    window.click(orange);
    window.click_on("../Idle é");
    assert_eq!(trees(&window), [Tree::default(), IDLE]);
    window.click_on("Is my team better?");
    assert!(window.shows("▸ ../Idle é"));
    window.click_on("Cancel");
    window.click_on("‹ Tree");

    save_as(&mut window, "../idle É");
    window.click_on("Keep it");
    assert_eq!(fs::read(file).unwrap(), saved);
    window.click_on("Save Blue");
    window.click_on("Replace it");
    assert!(fs::read(file).unwrap() != saved && team_files(&window).len() == 1);

    (window.egui()).all_styles_mut(|style| style.animation_time = 0.0);
    window.click_on("Saved teams (1)");
    window.click_on("Delete");
    assert!(file.exists());
    window.click_on("Delete it");
    assert!(!file.exists());

    save_as(&mut window, "swarm");
    assert!(window.text().contains("is a stock name"));
    assert!(team_files(&window).is_empty());
}

#[test]
fn an_unsaved_team_that_gives_way_stays_in_my_work() {
    let mut window = Window::tall("soccer/match", 0);
    window.ask(setting("orange.tree", IDLE));
    window.click_on("Edited, not saved");
    window.click_on("Wall");
    assert_eq!(trees(&window)[1], Stock::Wall.tree());
    window.ask(Request::Close);
    let work = window.library.my_work(REGISTRY.get("soccer").unwrap());
    assert!(work.iter().any(|listing| {
        let setup = window
            .library
            .load(&listing.origin)
            .unwrap()
            .setup_at(u64::MAX);
        setup.get::<SoccerSetup>().unwrap().orange.tree.0 == IDLE
    }));
}

#[test]
fn a_damaged_team_is_named_and_left_alone() {
    let mut window = Window::tall("soccer/match", 0);
    save_as(&mut window, "Whole");
    let whole = team_files(&window).remove(0);
    let (text, file) = (
        fs::read_to_string(&whole).unwrap(),
        whole.with_file_name("x.team"),
    );
    for (damaged, cause) in [
        (String::new(), "x.team: the file is empty"),
        (text[..60].to_owned(), "x.team: line "),
        (text.replace("6.5", "65"), "team.speed: 65 is outside"),
        (
            text.replace("Is(HasBall)", "Is(Energy)"),
            "team.tree: Energy needs",
        ),
        (
            text.replace("version: 1", "version: 2, kit: 3"),
            "of version 2",
        ),
    ] {
        fs::write(&file, &damaged).unwrap();
        reopen(&mut window);
        assert!(window.text().contains(cause), "{}", window.text());
        assert!(window.shows("Saved teams (1)"));
        assert_eq!(fs::read_to_string(&file).unwrap(), damaged);
    }
}

/// The file is as the first release with teams wrote it, and must never be rewritten.
#[test]
fn a_teams_file_plays_as_orange() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/soccer.team");
    let run = |more: &[&str]| {
        let ran = glassbox(
            &[&["run", "soccer", "--json", "--ticks=900"], more].concat(),
            "",
        );
        ran.json()[0]["digest"].as_str().unwrap().to_owned()
    };
    let set =
        "--set=orange=(speed: 7, tree: If(ask: Under(Energy, 90), yes: Do(Defend), no: Do(Chase)))";
    assert_eq!(run(&["--import", file]), run(&[set]));
    assert_ne!(run(&["--import", file]), run(&[]));
}
