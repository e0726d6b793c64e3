//! Each demo's first scene on another seed, and a scene about ten times its size.

use glassbox::{
    demos::REGISTRY,
    lab::{
        library::Library,
        registry::Entry,
        ron_text,
        scene::{Moment, Scene},
        settings::Value,
        setup::{Changes, Setup},
    },
};
use itertools::{Itertools, iproduct};

use super::SEED;

/// The settings that make a scene larger, and by how much each is multiplied.
const SIZES: &[(&str, f64)] = &[
    ("width", 3.2),
    ("height", 3.2),
    ("count", 10.0),
    ("birds", 10.0),
    ("depth", 10.0),
    ("words", 10.0),
    ("population", 10.0),
    ("games", 10.0),
    ("size", 3.2),
    ("minutes", 10.0),
];

pub fn usual_and_large(demo: &Entry) -> Vec<(String, Scene)> {
    let (id, first) = (demo.id(), demo.info.bundled.scenes[0].0);
    // These open on a game or a building site, whose sizes the settings do not change.
    let first = match id {
        "connect-four" => "connect-four/play",
        "noughts" => "noughts/play",
        "cubes" => "cubes/town",
        _ => first,
    };
    let mut usual = Library::for_user(REGISTRY).scene(first).unwrap();
    usual.seed = SEED;
    let large = large(&usual).map(|(how, scene)| (format!("{id}, {how}"), scene));
    [(id.to_owned(), usual)].into_iter().chain(large).collect()
}

/// Says how it was enlarged. A quiz has no size.
fn large(usual: &Scene) -> Option<(String, Scene)> {
    let scaled = scaled(&usual.setup);
    let pairs = scaled.iter().map(|(path, value)| format!("{path}={value}"));
    let (how, changes) =
        authored(usual).unwrap_or_else(|| (pairs.format(" ").to_string(), scaled.clone()));
    let mut scene = usual.clone().varied(None, &changes).unwrap();
    let matches = [("tennis", 35_640), ("soccer", 178_200)];
    if let Some(&(_, tick)) = matches.iter().find(|(id, _)| *id == usual.demo.id()) {
        // A match grows only in length, so it opens near the end of a long one.
        scene.moment = Some(Moment { tick, digest: None });
        return Some((format!("at tick {tick}"), scene));
    }
    (!changes.is_empty()).then_some((how, scene))
}

fn scaled(setup: &Setup) -> Changes {
    let scaled = setup.offered().into_iter().filter_map(|field| {
        let (_, factor) = SIZES.iter().find(|(path, _)| *path == field.path)?;
        let Value::Number(number) = field.value else {
            return None;
        };
        let value = (number.value * factor).round().min(field.setting.range?.1);
        Some((field.path, value.to_string()))
    });
    scaled.collect()
}

/// Ten times as much of what a person would have made.
fn authored(usual: &Scene) -> Option<(String, Changes)> {
    let value = |path| usual.setup.value(path).unwrap();
    let (how, path, value) = match usual.demo.id() {
        "animation" => {
            let frames = value("frames");
            let frames = ron_text::children(&frames)
                .into_iter()
                .map(|(_, frame)| frame);
            let frames = frames.collect_vec().repeat(10).join(",");
            ("ten times the frames", "frames", format!("[{frames}]"))
        }
        "cubes" => {
            let town = format!("{{\"all\": {},", value("world.parts"));
            let groups = value("world.groups").replacen('{', &town, 1);
            let towns = "Place(group: \"all\", times: 10, step: (0, 0, -60))";
            (
                "ten towns",
                "world",
                format!("(groups: {groups}, parts: [{towns}])"),
            )
        }
        "timetable" => {
            let days = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"];
            let mut periods = iproduct!(days, 8..18, (0..60).step_by(12)).map(|(day, hour, minute)| {
                format!("(day: {day}, start: \"{hour:02}:{minute:02}\", minutes: 10, subject: \"Maths\")")
            });
            ("250 periods", "periods", format!("[{}]", periods.join(",")))
        }
        _ => return None,
    };
    Some((how.to_owned(), [(path.to_owned(), value)].into()))
}
