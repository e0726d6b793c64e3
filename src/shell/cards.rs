//! The menu's cards, for the desktop and the site alike.

use crate::{
    lab::{
        demo::Info,
        lesson::{Lesson, Shelf},
        library::Library,
        registry::Entry,
    },
    platform::messages::Card,
};

/// The demos, and then the bundled lessons.
pub fn all(library: &Library) -> Vec<Card> {
    let of_demo = |demo: &Entry| {
        let Info {
            title, line, group, ..
        } = demo.info;
        card(
            demo.id(),
            [title, line, &format!("{group:?}")],
            demo.topics,
            demo,
        )
    };
    let of_lesson = |(id, lesson): (&'static str, Lesson)| {
        let (line, demo) = (
            format!("A lesson · {}", lesson.particulars()),
            lesson.steps[0].scene.demo,
        );
        card(
            id,
            [&lesson.title, &line, "Lessons"],
            &lesson.aims.join(" "),
            demo,
        )
    };
    let lessons = Shelf(library).bundled().into_iter().map(of_lesson);
    library.demos.0.iter().map(of_demo).chain(lessons).collect()
}

fn card(id: &'static str, texts: [&str; 3], topics: &str, pictured: &Entry) -> Card {
    let words = format!("{id} {} {topics}", texts.join(" ")).to_lowercase();
    let [title, line, group] = texts.map(str::to_owned);
    Card {
        id,
        title,
        line,
        group,
        words,
        picture: pictured.id(),
    }
}
