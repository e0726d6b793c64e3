//! What the command line writes: never over an input, and to whatever the path names.

use std::{fs, path::Path};

use crate::support::{Ran, command};

fn run_in(folder: &Path, words: &str) -> Ran {
    let output = command()
        .current_dir(folder)
        .args(words.split(' '))
        .output()
        .unwrap();
    Ran {
        status: output.status.code(),
        out: String::from_utf8(output.stdout).unwrap(),
        errors: String::from_utf8(output.stderr).unwrap(),
    }
}

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap().flatten();
    let mut names: Vec<_> = entries
        .map(|entry| entry.file_name().display().to_string())
        .collect();
    names.sort();
    names
}

#[test]
fn an_output_that_names_an_input_is_refused_before_anything_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let inputs = [
        ("a.ron", "(demo: \"text\", setup: (corpus: \"tale.txt\"))"),
        ("other.txt", "red fish"),
        ("scene.png", "(demo: \"lights\")"),
        ("tale.txt", "one fish two fish"),
        ("week.csv", "day,start,subject\nMonday,9:00,Art\n"),
    ];
    for (name, text) in inputs {
        fs::write(folder.path().join(name), text).unwrap();
    }
    for words in [
        "run a.ron --trace a.ron",
        "run a.ron --trace new.csv --save ./tale.txt",
        "run a.ron --trace new.csv --save new.csv",
        "run text --set corpus=other.txt --save other.txt",
        "run timetable --import week.csv --export week.csv",
        "render scene.png --out scene.png",
        "sweep a.ron --vary context=1,2 --out a.ron",
        "sweep a.ron --vary corpus=tale.txt,other.txt --out other.txt",
    ] {
        let ran = run_in(folder.path(), words);
        assert_eq!(ran.status, Some(2), "{words}");
        assert!(ran.errors.contains("choose another name"), "{}", ran.errors);
    }
    assert_eq!(names(folder.path()), inputs.map(|(name, _)| name));
    for (name, text) in inputs {
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
    assert_eq!(
        run_in(folder.path(), "run a.ron --save a.ron").status,
        Some(0)
    );
}

#[test]
#[cfg(unix)]
fn a_save_follows_links_keeps_modes_and_goes_through_pipes() {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let at = |name| folder.path().join(name);
    fs::write(at("real.ron"), "").unwrap();
    fs::set_permissions(at("real.ron"), fs::Permissions::from_mode(0o640)).unwrap();
    for (link, file) in [("link.ron", "real.ron"), ("early.ron", "later.ron")] {
        symlink(file, at(link)).unwrap();
        run_in(folder.path(), &format!("run lights --save {link}"));
        assert!(at(link).is_symlink() && fs::read_to_string(at(file)).unwrap().contains("lights"));
    }
    assert_eq!(
        at("real.ron").metadata().unwrap().permissions().mode() & 0o777,
        0o640
    );
    assert_eq!(
        run_in(folder.path(), "run real.ron --trace link.ron").status,
        Some(2)
    );

    let pipe = at("pipe");
    assert!(
        std::process::Command::new("mkfifo")
            .arg(&pipe)
            .status()
            .unwrap()
            .success()
    );
    let reader = std::thread::spawn(move || fs::read_to_string(pipe).unwrap());
    assert_eq!(
        run_in(folder.path(), "run lights --save pipe").status,
        Some(0)
    );
    assert!(at("pipe").metadata().unwrap().file_type().is_fifo());
    assert_eq!(
        reader.join().unwrap(),
        fs::read_to_string(at("real.ron")).unwrap()
    );
}

#[test]
fn a_scene_and_its_model_open_after_being_moved_together() {
    let folder = tempfile::tempdir().unwrap();
    let (here, there) = (folder.path().join("here"), folder.path().join("there"));
    for name in ["models", "scenes"] {
        fs::create_dir_all(here.join(name)).unwrap();
    }
    fs::write(here.join("models/rod.obj"), "v 0 0 0\nv 1 2 3\nl 1 2\n").unwrap();
    let saved = run_in(
        &here,
        "run wireframes --set file=models/rod.obj --save scenes/a.ron --json",
    );
    fs::rename(&here, &there).unwrap();
    assert_eq!(
        run_in(&there, "run scenes/a.ron --json").json(),
        saved.json()
    );
    let text = fs::read_to_string(there.join("scenes/a.ron")).unwrap();
    assert!(text.contains("\"../models/rod.obj\""), "{text}");
}

#[test]
fn a_written_world_saved_over_itself_keeps_its_comments_and_short_lines() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("town.ron");
    fs::write(&file, include_str!("../../scenes/cubes/town.ron")).unwrap();
    let texts = [(); 2].map(|()| {
        assert_eq!(
            run_in(folder.path(), "run town.ron --save town.ron").errors,
            ""
        );
        fs::read_to_string(&file).unwrap()
    });
    assert_eq!(texts[0], texts[1]);
    let mut lines = texts[0]
        .lines()
        .skip_while(|line| !line.contains("// The front"));
    assert!(lines.nth(1).unwrap().contains("Box(at: (-1, 0, 2)"));
    assert!(texts[0].lines().all(|line| line.len() <= 101));
}

#[test]
fn a_timetable_opens_where_its_time_zone_is_unknown_or_has_changed() {
    let folder = tempfile::tempdir().unwrap();
    for zone in ["Nowhere/Known", "Europe/London"] {
        let now = format!("Now(\"2027-01-04T10:30:00+05:30[{zone}]\")");
        let text = format!("(demo: \"timetable\", actions: [(0, Do({now}))])");
        fs::write(folder.path().join("week.ron"), text).unwrap();
        let ran = run_in(folder.path(), "run week.ron");
        assert_eq!((ran.status, &*ran.errors), (Some(0), ""));
    }
}
