//! The text of a scene file.

use std::collections::BTreeMap;

use itertools::Itertools;
use ron::value::RawValue;
use serde::Deserialize;

use super::{Moment, Scene, carrying::Files};
use crate::lab::{
    checkpoint::Digest,
    entities::Id,
    input::{Input, Put, Timed},
    registry::Registry,
    ron_text::{self, Mistake, compact, on_one_line},
    setup::switching_off,
    words::grouped,
};

/// The version of the format that this release writes, and the newest that it reads.
pub const VERSION: u32 = 2;
/// The latest tick that a scene or a command may name: half a year at 60 ticks a second.
pub const LAST_TICK: u64 = 1_000_000_000;

/// The header. What is the demo's business stays as text, which keeps its place for errors.
#[derive(Deserialize)]
#[serde(rename = "Scene", deny_unknown_fields)]
struct File<'a> {
    #[serde(default)]
    version: u32,
    demo: String,
    #[serde(default)]
    title: String,
    #[serde(default)]
    about: String,
    #[serde(default)]
    seed: u64,
    #[serde(default, borrow)]
    setup: Option<&'a RawValue>,
    #[serde(default)]
    off: Vec<String>,
    #[serde(default, borrow)]
    actions: Vec<(u64, RawInput<'a>)>,
    #[serde(default)]
    tick: Option<u64>,
    #[serde(default)]
    digest: Option<String>,
    #[serde(default)]
    files: Files,
}

#[derive(Deserialize)]
#[serde(rename = "Action")]
enum RawInput<'a> {
    Do(#[serde(borrow)] &'a RawValue),
    Set(#[serde(borrow)] BTreeMap<String, &'a RawValue>),
    Put(u32, String, f64),
}

/// A file's text, which knows where its own fields and slices are.
#[derive(Clone, Copy)]
struct Source<'a>(&'a str);

impl Source<'_> {
    /// Points at the value at `path`, or at the nearest thing above it that is written.
    fn blame(self, mut path: &str, message: impl ToString) -> Mistake {
        let value = loop {
            match (ron_text::find(self.0, path), path.rsplit_once('.')) {
                (Ok(value), _) => break value,
                (Err(_), Some((parent, _))) => path = parent,
                (Err(_), None) => break self.0,
            }
        };
        Mistake {
            message: message.to_string(),
            offset: ron_text::span(self.0, value).start,
        }
    }

    /// Turns a mistake in `part` into a mistake in the file.
    fn shift(self, part: &str, mut mistake: Mistake) -> Mistake {
        mistake.offset += ron_text::span(self.0, part).start;
        mistake
    }
}

pub(super) fn read(text: &str, demos: Registry) -> Result<Scene, Mistake> {
    let source = Source(text);
    check_version(source)?;
    let file: File = ron_text::parse(text)?;
    let demo = demos.get(&file.demo).ok_or_else(|| {
        let message = format!(
            "there is no demo `{}`; expected one of {}",
            file.demo,
            demos.ids()
        );
        source.blame("demo", message)
    })?;
    let mut scene = Scene {
        title: file.title,
        about: file.about,
        seed: file.seed,
        moment: read_moment(source, file.tick, file.digest)?,
        ..Scene::new(demo)
    };
    if let Some(body) = file.setup.map(RawValue::get_ron) {
        scene.setup = scene
            .setup
            .parse(body)
            .map_err(|mistake| source.shift(body, mistake))?;
        scene = (scene.holding(&file.files)).map_err(|refusal| source.blame("files", refusal))?;
        let valid = scene.setup.validate().and_then(|()| scene.setup.filled());
        scene.setup = valid.map_err(|refusal| {
            let path = format!("setup.{}", refusal.setting.as_deref().unwrap_or_default());
            source.blame(&path, refusal)
        })?;
    }
    // Version 1 hashed the same things in another way, so its digests check nothing now.
    if let Some(moment) = scene.moment.as_mut().filter(|_| file.version < 2) {
        moment.digest = None;
    }
    let off = scene.setup.with(&switching_off(&file.off));
    scene.setup = off.map_err(|refusal| source.blame("off", refusal))?;
    for (index, (tick, input)) in file.actions.into_iter().enumerate() {
        let path = format!("actions.{index}");
        check_tick(source, &path, tick)?;
        if scene.actions.last().is_some_and(|last| last.tick > tick) {
            return Err(source.blame(&path, "actions must be in the order of their ticks"));
        }
        let input = match input {
            RawInput::Do(action) => {
                let action = action.trim().get_ron();
                (demo.check_action)(action).map_err(|mistake| source.shift(action, mistake))?;
                Input::Do(on_one_line(action))
            }
            RawInput::Put(id, path, value) => Input::Put(Put {
                id: Id(id),
                path,
                value,
            }),
            RawInput::Set(values) => {
                let values = values.into_iter();
                Input::Set(
                    values
                        .map(|(path, value)| (path, on_one_line(value.get_ron())))
                        .collect(),
                )
            }
        };
        scene.actions.push(Timed { tick, input });
    }
    Ok(scene)
}

/// Comes first, because a newer file may have fields that would be refused for the wrong reason.
fn check_version(source: Source) -> Result<(), Mistake> {
    let version = ron_text::find(source.0, "version").ok();
    let message = match version.and_then(|text| ron_text::parse::<u64>(text).ok()) {
        Some(0) => "versions start at 1".to_owned(),
        Some(version) if version > u64::from(VERSION) => format!(
            "this scene is version {version}, from a newer Glassbox; this one reads up to \
             version {VERSION}"
        ),
        _ => return Ok(()),
    };
    Err(source.blame("version", message))
}

fn check_tick(source: Source, path: &str, tick: u64) -> Result<(), Mistake> {
    if tick > LAST_TICK {
        let message = format!("tick {tick} is past the limit of {}", grouped(LAST_TICK));
        return Err(source.blame(path, message));
    }
    Ok(())
}

fn read_moment(
    source: Source,
    tick: Option<u64>,
    digest: Option<String>,
) -> Result<Option<Moment>, Mistake> {
    check_tick(source, "tick", tick.unwrap_or(0))?;
    let digest = digest
        .map(|text| u64::from_str_radix(&text, 16).map(Digest))
        .transpose();
    let digest = digest.map_err(|_| source.blame("digest", "expected 16 hexadecimal digits"))?;
    Ok(tick.map(|tick| Moment { tick, digest }))
}

pub(super) fn write(scene: &Scene) -> String {
    let (scene, files) = scene.unpacked();
    lay_out(&scene, whole_setup(&scene), &files)
}

pub(super) fn write_without_files(scene: &Scene) -> String {
    lay_out(scene, whole_setup(scene), &Files::new())
}

pub(super) fn write_briefly(scene: &Scene) -> String {
    let (scene, files) = scene.unpacked();
    let usual = (scene.demo.default_setup)();
    let (own_text, usual_text) = (scene.setup.on_one_line(), usual.on_one_line());
    let usual_values = ron_text::children(&usual_text);
    let unusual =
        (ron_text::children(&own_text).into_iter()).filter(|it| !usual_values.contains(it));
    let brief = format!(
        "({})",
        unusual
            .map(|(name, value)| format!("{name}: {value}"))
            .join(", ")
    );
    let is_enough = usual
        .parse(&brief)
        .is_ok_and(|it| it.on_one_line() == own_text);
    lay_out(&scene, if is_enough { brief } else { own_text }, &files)
}

fn whole_setup(scene: &Scene) -> String {
    ron_text::wrapped(&scene.setup.to_ron().replace('\n', "\n    "))
}

fn lay_out(scene: &Scene, setup: String, files: &Files) -> String {
    let mut fields = vec![
        ("version", VERSION.to_string()),
        ("demo", compact(&scene.demo.id())),
        ("title", compact(&scene.title)),
        ("about", compact(&scene.about)),
        ("seed", scene.seed.to_string()),
        ("setup", setup),
    ];
    let off = scene
        .setup
        .systems()
        .iter()
        .filter(|system| scene.setup.off().has(system));
    let off = off.map(|system| &system.name).collect_vec();
    if !off.is_empty() {
        fields.push(("off", compact(&off)));
    }
    if !scene.actions.is_empty() {
        let lines = scene.actions.iter().map(write_action);
        let mut lines = lines.map(|action| format!("        {action},\n"));
        fields.push(("actions", format!("[\n{}    ]", lines.join(""))));
    }
    if let Some(Moment { tick, digest }) = scene.moment {
        fields.push(("tick", tick.to_string()));
        fields.extend(digest.map(|digest| ("digest", format!("\"{digest}\""))));
    }
    if !files.is_empty() {
        fields.push(("files", compact(files)));
    }
    let mut lines = (fields.iter()).map(|(name, value)| format!("    {name}: {value},\n"));
    format!("(\n{})\n", lines.join(""))
}

fn write_action(Timed { tick, input }: &Timed) -> String {
    match input {
        Input::Do(action) => format!("({tick}, Do({action}))"),
        Input::Put(_) => format!("({tick}, {input})"),
        Input::Set(changes) => {
            let mut pairs = changes
                .iter()
                .map(|(path, value)| format!("{}: {value}", compact(path)));
            format!("({tick}, Set({{{}}}))", pairs.join(", "))
        }
    }
}
