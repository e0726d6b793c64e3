//! Where lessons are: in the binary, in links and files, and among a person's work.

use std::{
    cmp::Reverse,
    path::{Path, PathBuf},
};

use itertools::Itertools;

use super::{
    contents::{Lesson, LessonId},
    format::{LARGEST, PREFIX},
    hand_in::{HandIn, Pupil},
};
use crate::{
    lab::{files, library::Library, link::fragment_of, refusal::Refusal, registry::Registry},
    platform::disk,
};

macro_rules! bundled {
    ($($name:literal),+) => {
        [$((
            concat!("lesson/", $name),
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/lessons/", $name, ".ron")),
        )),+]
    };
}

/// Each one's name and text.
pub const BUNDLED: [(&str, &str); 8] = bundled!(
    "maze",
    "heuristics",
    "probability",
    "projectiles",
    "monte-carlo",
    "first-player",
    "evolution",
    "game-engine"
);

/// Folders of the person's work: their own lessons, the homework that they have set, and their answers.
const OWN: &str = "lessons";
const SET: &str = "homework";
const ANSWERS: &str = "answers";

/// Whether what follows a link's `#` is for a lesson.
pub fn is_lesson_link(fragment: &str) -> bool {
    fragment.starts_with("lesson/")
        || fragment
            .strip_prefix(PREFIX)
            .is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()))
}

pub struct Shelf<'a>(pub &'a Library);

impl Shelf<'_> {
    pub fn demos(&self) -> Registry {
        self.0.demos
    }

    /// Whether a name on the command line is that of a lesson.
    pub fn has(&self, name: &str) -> bool {
        is_lesson_link(&fragment_of(name).unwrap_or_else(|| name.to_owned()))
            && !Path::new(name).exists()
            || Lesson::is_file(Path::new(name))
    }

    /// By a bundled lesson's name, a link or a path.
    pub fn find(&self, name: &str) -> Result<Lesson, Refusal> {
        match fragment_of(name) {
            Some(fragment) => self.follow(&fragment),
            None if Path::new(name).exists() || Path::new(name).extension().is_some() => {
                Lesson::load(Path::new(name), self.demos())
            }
            None => self.follow(&format!("lesson/{}", name.trim_start_matches("lesson/"))),
        }
    }

    pub fn follow(&self, fragment: &str) -> Result<Lesson, Refusal> {
        match BUNDLED.iter().find(|(name, _)| *name == fragment) {
            Some((name, text)) => Lesson::parse(text, name, self.demos()),
            None if fragment.starts_with(PREFIX) => Lesson::from_fragment(fragment, self.demos()),
            None => Err(Refusal::new(format!(
                "there is no lesson `{fragment:.40}`; expected one of {}",
                BUNDLED.iter().map(|(name, _)| name).format(", ")
            ))),
        }
    }

    /// Those whose demos this program has.
    pub fn bundled(&self) -> Vec<(&'static str, Lesson)> {
        let read = |&(name, _): &(&'static str, _)| Some((name, self.follow(name).ok()?));
        BUNDLED.iter().filter_map(read).collect()
    }

    /// The latest first.
    pub fn own(&self) -> Vec<(PathBuf, Result<Lesson, Refusal>)> {
        let paths = disk::list(&self.0.work.join(OWN)).into_iter();
        let paths = paths.filter(|path| files::extension(path) == "ron");
        let read = |path: PathBuf| (path.clone(), Lesson::load(&path, self.demos()));
        paths
            .sorted_by_cached_key(|path| Reverse(files::modified(path)))
            .map(read)
            .collect()
    }

    /// A name for a lesson of the person's own that no other copy of the program will choose.
    pub fn new_file(&self) -> PathBuf {
        self.0
            .work
            .join(OWN)
            .join(format!("{:016x}.ron", rand::random::<u64>()))
    }

    pub fn keep(&self, path: &Path, text: &str) -> Result<(), Refusal> {
        let folder = path.parent().unwrap_or(&self.0.work);
        disk::make_folder(folder).map_err(|error| Refusal::from(error).within(folder.display()))?;
        files::write(path, text.as_bytes())
    }

    /// The lesson as homework. A copy is kept, so that it can be marked whatever becomes of the lesson.
    pub fn set(&self, lesson: &Lesson) -> Result<Lesson, Refusal> {
        if lesson.questions().next().is_none() {
            return Err(Refusal::new("homework needs at least one question"));
        }
        let id = lesson.id();
        let homework = Lesson {
            homework: Some(id),
            ..lesson.clone()
        };
        self.keep(&self.file(SET, id, "ron"), &homework.to_ron())
            .map(|()| homework)
    }

    /// As it was set here, or else a bundled lesson that has not changed since.
    pub fn homework(&self, id: LessonId) -> Option<Lesson> {
        let bundled = || {
            self.bundled()
                .into_iter()
                .map(|(_, it)| it)
                .find(|it| it.id() == id)
        };
        (Lesson::load(&self.file(SET, id, "ron"), self.demos()).ok()).or_else(bundled)
    }

    /// How far each pupil has got with some homework on this device.
    fn all_answers(&self, id: LessonId) -> Vec<HandIn> {
        let text = files::read_text(&self.file(ANSWERS, id, "txt"), LARGEST).unwrap_or_default();
        text.lines().flat_map(HandIn::among).flatten().collect()
    }

    pub fn answers(&self, pupil: Pupil, id: LessonId) -> HandIn {
        let own = self
            .all_answers(id)
            .into_iter()
            .find(|it| it.pupil.luck(id) == pupil.luck(id));
        own.unwrap_or_else(|| HandIn::new(pupil, id))
    }

    pub fn keep_answers(&self, hand_in: &HandIn) -> Result<(), Refusal> {
        let id = hand_in.lesson;
        let mut all = self.all_answers(id);
        all.retain(|it| it.pupil.luck(id) != hand_in.pupil.luck(id));
        self.keep(
            &self.file(ANSWERS, id, "txt"),
            &all.iter().chain([hand_in]).join("\n"),
        )
    }

    fn file(&self, folder: &str, id: LessonId, extension: &str) -> PathBuf {
        self.0.work.join(folder).join(format!("{id}.{extension}"))
    }
}
