//! Triangles: a quiz on the sine rule, the cosine rule and the area rule.

mod panel;
mod sim;
mod view;

use crate::{algorithms::triangles::Rule, lab::prelude::*};

pub struct Triangles;

impl Demo for Triangles {
    const INFO: Info = Info {
        title: "Triangles",
        line: "A quiz on sines, cosines and areas",
        group: Group::Desk,
        length: Length::Timeless,
        keys: &[
            ("0 to 9", "Start typing an answer"),
            ("Enter", "Check the answer, then go on to the next question"),
        ],
        bundled: bundled!("triangles", ["mixed", "sine", "cosine", "area"]),
    };
    const TOPICS: &str = "trigonometry, sine rule, cosine rule, geometry, angles";
    const SIMULATION: fn(&mut App) = sim::plugin;
    const VIEW: &[fn(&mut App)] = &[view::plugin, panel::plugin];

    type Setup = TrianglesSetup;
    type State = TrianglesState;
    type Action = TrianglesAction;
}

#[derive(States, Reflect, Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize)]
pub enum TrianglesState {
    #[default]
    Asking,
    Right,
    Wrong,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum TrianglesAction {
    Check(String),
    Next,
}

#[derive(Resource, Reflect, Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TrianglesSetup {
    /// Which rule the next questions need.
    #[reflect(@Section::new("Questions"), @Setting::new("").live())]
    pub rules: Rules,
    /// How far from the answer that the figures shown give an answer may be.
    #[reflect(@Setting::new("Tolerance").range(0.01, 5.0).unit("%").logarithmic().live())]
    pub tolerance: f64,
}

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rules {
    /// Any of the three, for you to choose.
    Mixed,
    /// A side over the sine of its opposite angle is the same all round.
    Sine,
    /// Three sides and one angle.
    Cosine,
    /// Half of two sides times the sine of the angle between.
    Area,
}

impl Rules {
    /// `None` for any of the three.
    fn only(self) -> Option<Rule> {
        match self {
            Self::Mixed => None,
            Self::Sine => Some(Rule::Sine),
            Self::Cosine => Some(Rule::Cosine),
            Self::Area => Some(Rule::Area),
        }
    }
}

impl Default for TrianglesSetup {
    fn default() -> Self {
        Self {
            rules: Rules::Mixed,
            tolerance: 0.5,
        }
    }
}
