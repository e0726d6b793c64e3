//! Teaching the troll and seeing the flock evolve, through the window.

use std::time::Duration;

use bevy::prelude::*;
use glassbox::{demos::REGISTRY, lab::session::Request, shell::stage::Stage};

use crate::support::Window;

const SIZES: [[u32; 2]; 3] = [[1280, 720], [800, 600], [390, 844]];

fn wait(window: &mut Window, ticks: u64) {
    window.ask(Request::Seek(window.tick() + ticks));
    window.frame(Duration::ZERO);
}

/// With three seconds to read at each step.
#[test]
fn the_troll_is_taught_within_a_minute_by_following_what_the_stage_says() {
    for size in SIZES {
        let mut window = Window::on(REGISTRY, "troll");
        window.resize(size);
        for (advice, button) in [
            ("Teach it: offer a food", "Apple"),
            ("Praise or scold it now", "Scold"),
            ("offer it the same again", "Apple"),
        ] {
            wait(&mut window, 60);
            assert!(
                window.text().contains(advice),
                "{size:?}: {}",
                window.text()
            );
            window.click_on(button);
        }
        wait(&mut window, 20);
        assert!(window.tick() < 60 * 20);
        for text in [
            "No apples for me!",
            "It will not eat apples",
            "because you scolded it",
        ] {
            assert!(window.text().contains(text), "{size:?}: {}", window.text());
        }
        window.click_on("Show how");
        assert!(
            window.text().contains("Step 120: you scolded it → −0.45"),
            "{}",
            window.text()
        );

        window.ask(Request::Seek(100));
        assert!(
            window.text().contains("Mmm, apples!") && !window.text().contains("you scolded it")
        );
        window.click_on("Whole map");
        assert!(window.text().contains("Its map:"));
    }
}

#[test]
fn the_founders_are_a_click_away_beside_the_present_flock() {
    for size in SIZES {
        let mut window = Window::on(REGISTRY, "flock");
        window.resize(size);
        wait(&mut window, 700);
        window.click_on("See how they have evolved");
        for text in [
            "The founders",
            "The flock at 10 s",
            "Time (s)",
            "Weight (0–1)",
        ] {
            assert!(window.text().contains(text), "{size:?}: {}", window.text());
        }
    }
}

#[test]
fn on_a_phone_no_card_covers_the_name_of_an_urge() {
    let mut window = Window::on(REGISTRY, "flock");
    window.click_on("Follow the oldest");
    window.resize([390, 500]);
    let mut names = 0;
    for _ in 0..60 {
        wait(&mut window, 10);
        let extents = window.extents();
        // The stage is under the top bar, and the card is the first thing in it.
        let title = extents.iter().find(|(text, _)| text.contains(", aged "));
        let corner = title.unwrap().1.min - Vec2::new(28.0, 26.0);
        let urges = ["separation", "alignment", "cohesion", "ground", "fear"];
        for (name, place) in extents.iter().filter(|it| urges.contains(&&*it.0)) {
            let place = Rect::from_corners(place.min - corner, place.max - corner);
            let mut cards = window.get::<Stage>().cards().iter();
            assert!(cards.all(|card| card.intersect(place).is_empty()), "{name}");
            names += 1;
        }
    }
    assert!(names > 30);
}
