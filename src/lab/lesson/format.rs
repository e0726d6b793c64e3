//! The text of a lesson's file, and of its link.

use std::path::Path;

use itertools::Itertools;
use ron::value::RawValue;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use xxhash_rust::xxh3::xxh3_64;

use super::contents::{Ask, Beside, Lesson, LessonId, MOST_STEPS, SEED, Step};
use crate::lab::{
    files::{self, Megabytes},
    link::{self, Site},
    refusal::Refusal,
    registry::Registry,
    ron_text::{self, Mistake, compact},
    scene::Scene,
    settings::Value,
};

/// The version of the format that this release writes, and the newest that it reads.
const VERSION: u32 = 1;
pub(super) const LARGEST: Megabytes = Megabytes(64);
/// What a lesson's fragment starts with.
pub(super) const PREFIX: &str = "L";
const MOST_VALUES: usize = 8;

#[derive(Deserialize)]
#[serde(rename = "Lesson", deny_unknown_fields)]
struct File<'a> {
    #[serde(default, rename = "version")]
    _version: u32,
    #[serde(default)]
    title: String,
    #[serde(default)]
    aims: Vec<String>,
    #[serde(default)]
    ages: String,
    #[serde(default)]
    minutes: u32,
    #[serde(default)]
    homework: Option<String>,
    #[serde(borrow)]
    steps: Vec<RawStep<'a>>,
}

#[derive(Deserialize)]
#[serde(rename = "Step", deny_unknown_fields)]
struct RawStep<'a> {
    #[serde(default)]
    heading: String,
    #[serde(default)]
    text: String,
    #[serde(borrow)]
    scene: &'a RawValue,
    #[serde(default)]
    plays: bool,
    #[serde(default)]
    beside: Beside,
    #[serde(default)]
    question: Option<Ask>,
    #[serde(default)]
    afterwards: String,
    #[serde(default)]
    own: Vec<String>,
}

/// Points at the value at `path`.
fn blame(text: &str, path: &str, message: impl ToString) -> Mistake {
    Mistake {
        message: message.to_string(),
        offset: ron_text::find(text, path).map_or(0, |value| ron_text::span(text, value).start),
    }
}

fn read(text: &str, demos: Registry) -> Result<Lesson, Mistake> {
    let version = ron_text::find(text, "version").ok();
    if let Some(version) = version.and_then(|it| ron_text::parse::<u64>(it).ok())
        && version > u64::from(VERSION)
    {
        let message = format!(
            "this lesson is version {version}, from a newer Glassbox; this one reads up to version {VERSION}"
        );
        return Err(blame(text, "version", message));
    }
    let file: File = ron_text::parse(text)?;
    if file.steps.len() > MOST_STEPS {
        return Err(blame(
            text,
            "steps",
            format!("a lesson may have at most {MOST_STEPS} steps"),
        ));
    }
    let step = |(place, raw): (usize, RawStep)| {
        let body = raw.scene.get_ron();
        let scene = Scene::read(body, demos).map_err(|mut mistake| {
            mistake.offset += ron_text::span(text, body).start;
            mistake
        })?;
        let step = Step {
            heading: raw.heading,
            text: raw.text,
            scene,
            plays: raw.plays,
            beside: raw.beside,
            question: raw.question,
            afterwards: raw.afterwards,
            own: raw.own,
        };
        let checked = step
            .check()
            .map_err(|(field, why)| blame(text, &format!("steps.{place}.{field}"), why));
        checked.map(|()| step)
    };
    let homework = file.homework.map(|id| id.parse()).transpose();
    Ok(Lesson {
        steps: file.steps.into_iter().enumerate().map(step).try_collect()?,
        homework: homework.map_err(|_| blame(text, "homework", "expected 8 hexadecimal digits"))?,
        title: file.title,
        aims: file.aims,
        ages: file.ages,
        minutes: file.minutes,
    })
}

impl Step {
    /// Gives the field at fault. A question that is still being written passes.
    fn check(&self) -> Result<(), (&'static str, String)> {
        (self.scene.check_is_closed()).map_err(|_| {
            let why = "a lesson's scene must carry the files that it names, and its actions may change only live settings";
            ("scene", why.to_owned())
        })?;
        let fields = self.scene.setup.fields();
        let is_number = |path: &str| {
            fields
                .iter()
                .any(|it| it.path == path && matches!(it.value, Value::Number(_)))
        };
        if let Some(path) = self
            .own
            .iter()
            .find(|path| *path != SEED && !is_number(path))
        {
            return Err((
                "own",
                format!("`{path}` is neither \"{SEED}\" nor a setting that is a number"),
            ));
        }
        match &self.question {
            Some(Ask::Number { within, .. }) if !(0.0..=100.0).contains(within) => Err((
                "question",
                "`within` is a percentage, from 0 to 100".to_owned(),
            )),
            Some(Ask::Choose { values, .. }) if values.len() > MOST_VALUES => Err((
                "question",
                format!("there may be at most {MOST_VALUES} values to choose from"),
            )),
            _ => Ok(()),
        }
    }

    fn to_ron(&self) -> String {
        let scene = self
            .scene
            .to_brief_ron()
            .trim_end()
            .replace('\n', "\n            ");
        let fields = [
            ("heading", compact(&self.heading), true),
            ("text", compact(&self.text), !self.text.is_empty()),
            ("scene", scene, true),
            ("plays", compact(&self.plays), self.plays),
            (
                "beside",
                compact(&self.beside),
                self.beside != Beside::Nothing,
            ),
            (
                "question",
                self.question.iter().map(compact).join(""),
                self.question.is_some(),
            ),
            (
                "afterwards",
                compact(&self.afterwards),
                !self.afterwards.is_empty(),
            ),
            ("own", compact(&self.own), !self.own.is_empty()),
        ];
        let given = fields.into_iter().filter(|field| field.2);
        let mut lines = given.map(|(name, value, _)| format!("            {name}: {value},\n"));
        format!("        (\n{}        ),\n", lines.join(""))
    }
}

impl Lesson {
    /// Errors start with `name`, the line and the column.
    pub fn parse(text: &str, name: &str, demos: Registry) -> Result<Self, Refusal> {
        read(text, demos).map_err(|mistake| mistake.placed(text, name))
    }

    /// Whether the text is a lesson's, and not a scene's, however damaged it is further in.
    pub fn is_text(text: &str) -> bool {
        let has = |field: &str| text.find(&format!("{field}:")).unwrap_or(usize::MAX);
        has("steps") < has("demo") && ron_text::find(text, "demo").is_err()
    }

    pub fn is_file(path: &Path) -> bool {
        files::extension(path) == "ron"
            && files::read_text(path, LARGEST).is_ok_and(|it| Self::is_text(&it))
    }

    pub fn load(path: &Path, demos: Registry) -> Result<Self, Refusal> {
        Self::parse(
            &files::read_text(path, LARGEST)?,
            &files::shown(path),
            demos,
        )
    }

    pub fn to_ron(&self) -> String {
        let homework = self.homework.map(|id| format!("    homework: \"{id}\",\n"));
        format!(
            "(\n    version: {VERSION},\n    title: {},\n    aims: {},\n    ages: {},\n    minutes: {},\n{}    steps: [\n{}    ],\n)\n",
            compact(&self.title),
            compact(&self.aims),
            compact(&self.ages),
            self.minutes,
            homework.unwrap_or_default(),
            self.steps.iter().map(Step::to_ron).join(""),
        )
    }

    pub fn id(&self) -> LessonId {
        (self.homework).unwrap_or_else(|| LessonId(xxh3_64(self.to_ron().as_bytes()) as u32))
    }

    /// What follows the `#` of its link.
    pub fn fragment(&self) -> Result<String, Refusal> {
        self.check_replays()?;
        link::pack(PREFIX, &self.to_ron())
    }

    pub fn link(&self, site: &Site) -> Result<String, Refusal> {
        Ok(format!("{site}#{}", self.fragment()?))
    }

    pub(super) fn from_fragment(fragment: &str, demos: Registry) -> Result<Self, Refusal> {
        let lesson = Self::parse(&link::unpack(PREFIX, fragment)?, "the link", demos)?;
        lesson.check_replays().map(|()| lesson)
    }

    fn check_replays(&self) -> Result<(), Refusal> {
        let check = |(step, number): (&Step, u32)| {
            step.scene
                .check_replay()
                .map_err(|it| it.within(format!("step {number}")))
        };
        self.steps.iter().zip(1..).try_for_each(check)
    }
}

/// As its file's text, which is how a lesson goes to a worker.
impl Serialize for Lesson {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_ron())
    }
}

impl<'de> Deserialize<'de> for Lesson {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        Self::parse(&text, "a job's lesson", Registry::of_program()).map_err(de::Error::custom)
    }
}
