//! Files dropped on the window.

use std::fs;

use bevy::prelude::*;
use glassbox::{
    demos::REGISTRY,
    lab::session::{Notice, Session},
};

use crate::support::Window;

const WEEK: &str = "day,start,minutes,subject\nMonday,9:00,50,Pottery\n";

pub fn drop_file(window: &mut Window, name: &str, text: &str) {
    let path_buf = window.folder.path().join(name);
    fs::write(&path_buf, text).unwrap();
    window
        .app
        .world_mut()
        .write_message(FileDragAndDrop::DroppedFile {
            window: Entity::PLACEHOLDER,
            path_buf,
        });
    window.control(|_| {});
}

#[test]
fn a_file_goes_to_the_demo_that_reads_it() {
    let mut window = Window::new(REGISTRY);
    for (name, text, demo, kept) in [
        (
            "mine.ron",
            "(demo: \"lights\", setup: (width: 3))",
            "lights",
            "width: 3",
        ),
        (
            "roof.OBJ",
            "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
            "wireframes",
            "roof.OBJ",
        ),
        (
            "yard.map",
            "type octile\nheight 2\nwidth 2\nmap\n..\n..\n",
            "paths",
            "yard.map",
        ),
        ("tale.txt", "one fish two fish", "text", "tale.txt"),
        ("other.txt", "red fish blue fish", "text", "other.txt"),
        ("week.csv", WEEK, "timetable", "Pottery"),
    ] {
        drop_file(&mut window, name, text);
        let scene = window.saved();
        assert_eq!((scene.demo.id(), &window.notices[..]), (demo, &[][..]));
        assert!(scene.to_ron().contains(kept), "{name}");
    }
    let timetable = window.get::<Session>().demo();
    assert_eq!(window.library.my_work(timetable).len(), 1);
}

#[test]
fn a_bad_file_never_replaces_what_is_open() {
    let mut window = Window::on(REGISTRY, "lights");
    for name in ["a.ron", "a.obj", "a.map", "a.csv", "a.png"] {
        drop_file(&mut window, name, "nonsense");
        let told = window.notices.pop();
        assert!(
            matches!(&told, Some(Notice::Problem(text)) if text.contains(name)),
            "{told:?}"
        );
        assert_eq!(window.get::<Session>().demo().id(), "lights");
    }
}

#[test]
fn an_import_says_what_it_passed_over() {
    let mut window = Window::new(REGISTRY);
    drop_file(
        &mut window,
        "week.tsv",
        "day\tstart\tsubject\tFloor\nMon\t9:00\tArt\t2",
    );
    let remark = "Passed over these columns: “Floor”.";
    assert_eq!(window.notices, [Notice::Remark(remark.into())]);
}
