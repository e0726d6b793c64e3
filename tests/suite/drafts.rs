//! Text that has been typed but not entered is never thrown away.

use bevy::prelude::*;
use glassbox::{
    demos::{REGISTRY, timetable::TimetableSetup},
    lab::session::{Request, Session},
};

use crate::{
    keys::{ENTER, ESCAPE, typing},
    support::Window,
};

fn type_text(window: &mut Window, text: &str) {
    for letter in text.chars() {
        window.tap(&typing(KeyCode::KeyX, &letter.to_string()));
    }
}

/// Another start of the program, with the same data folder.
fn relaunch(window: &mut Window, scene: &str) -> Window {
    window.app.world_mut().write_message(AppExit::Success);
    window.control(|_| ());
    let mut next = Window::new(REGISTRY);
    next.app.insert_resource(window.library.clone());
    next.library = window.library.clone();
    next.open(scene);
    next
}

#[test]
fn a_half_typed_line_outlives_a_restart_the_menu_and_quitting() {
    let mut window = Window::on(REGISTRY, "text");
    window.click_on("Type here. Tab takes the top word.");
    type_text(&mut window, "the harb");
    window.tap(&ESCAPE);
    window.ask(Request::NewSeed);
    window.ask(Request::Close);
    window.open("text");
    assert!(window.shows("the harb"));
    assert!(relaunch(&mut window, "text").shows("the harb"));
}

#[test]
fn text_that_is_refused_or_left_stays_in_its_field_until_it_is_entered_or_given_up() {
    let mut window = Window::on(REGISTRY, "lights");
    window.ask(Request::Seed(4321));
    for (key, seed) in [(ESCAPE, "9"), (ENTER, "x")] {
        window.click_on("4321");
        type_text(&mut window, seed);
        window.tap(&key);
        let text = window.text();
        assert!(
            text.lines()
                .any(|line| line.replace(seed, "") == "4321" && line.len() == 5)
        );
        assert_eq!(window.get::<Session>().timeline.scene().seed, 4321);
        window.click_on("×");
        assert!(window.shows("4321"));
    }
    window.click_on("4321");
    type_text(&mut window, "9");
    window.tap(&ENTER);
    assert_ne!(window.get::<Session>().timeline.scene().seed, 4321);
    window.ask(Request::Seed(55));
    assert!(window.shows("55"));
}

#[test]
fn a_timetables_row_that_makes_no_sense_yet_is_there_when_the_form_is_opened_again() {
    let mut window = Window::on(REGISTRY, "timetable/empty");
    window.click_on("Edit");
    window.click_on("09:00");
    type_text(&mut window, "??");
    let text = window.text();
    let typed = text
        .lines()
        .find(|line| line.replace('?', "") == "09:00")
        .unwrap();
    assert!(typed.contains("??") && window.get::<TimetableSetup>().periods.is_empty());

    let mut next = relaunch(&mut window, "timetable/empty");
    next.click_on("Edit");
    assert!(next.shows(typed));
    next.click_on("Cancel");
    next.click_on("Edit");
    assert!(next.shows("09:00"));
}
