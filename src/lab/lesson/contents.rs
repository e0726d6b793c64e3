//! What a lesson is made of.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::lab::scene::Scene;

pub const MOST_STEPS: usize = 100;
/// Among the things that each pupil has their own of.
pub const SEED: &str = "seed";

#[derive(Debug, Clone, Default)]
pub struct Lesson {
    pub title: String,
    pub aims: Vec<String>,
    /// Such as "11 to 14".
    pub ages: String,
    pub minutes: u32,
    /// Present once it has been set as homework. Hand-ins name it by this.
    pub homework: Option<LessonId>,
    pub steps: Vec<Step>,
}

/// In its words, `{apex}` stands for the value of that setting.
#[derive(Debug, Clone)]
pub struct Step {
    pub heading: String,
    pub text: String,
    /// It opens on its own moment.
    pub scene: Scene,
    /// The run plays: at once, or when the answer is shown if there is a question.
    pub plays: bool,
    pub beside: Beside,
    pub question: Option<Ask>,
    /// Shown with the answer.
    pub afterwards: String,
    /// What each pupil has their own of in homework: [`SEED`], and the paths of numbers.
    pub own: Vec<String>,
}

/// What is shown beside the stage, under the text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
pub enum Beside {
    #[default]
    Nothing,
    Code,
    Inside,
    Plots,
}

/// A run is read at tick `at`, or else at its end.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Ask {
    /// The demo's own question on what comes next.
    Next,
    /// What will this metric be?
    Number {
        prompt: String,
        metric: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        at: Option<u64>,
        /// How near a guess must be, in per cent of the answer.
        #[serde(default)]
        within: f64,
    },
    /// Which of these values of a setting gives the most of this metric, or the least?
    Choose {
        prompt: String,
        setting: String,
        /// As `--set` takes them.
        values: Vec<String>,
        metric: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        at: Option<u64>,
        #[serde(default)]
        least: bool,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct LessonId(pub u32);

impl fmt::Display for LessonId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:08x}", self.0)
    }
}

impl FromStr for LessonId {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        u32::from_str_radix(text, 16).map(Self)
    }
}

impl Step {
    /// With no words yet.
    pub fn of(scene: Scene) -> Self {
        Self {
            heading: String::new(),
            text: String::new(),
            scene,
            plays: false,
            beside: Beside::Nothing,
            question: None,
            afterwards: String::new(),
            own: Vec::new(),
        }
    }

    pub fn tick(&self) -> u64 {
        self.scene.moment.map_or(0, |moment| moment.tick)
    }
}

impl Lesson {
    /// The places of the steps that have one.
    pub fn questions(&self) -> impl Iterator<Item = usize> {
        (0..self.steps.len()).filter(|&place| self.steps[place].question.is_some())
    }

    pub fn name(&self) -> &str {
        match self.title.trim() {
            "" => "Untitled lesson",
            title => title,
        }
    }

    /// "Ages 11 to 14 · 15 minutes".
    pub fn particulars(&self) -> String {
        let ages = (!self.ages.is_empty()).then(|| format!("Ages {}", self.ages));
        let minutes = (self.minutes > 0).then(|| format!("{} minutes", self.minutes));
        Vec::from_iter(ages.into_iter().chain(minutes)).join(" · ")
    }
}
