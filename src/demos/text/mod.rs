//! Predictive text: learn which words follow which, then offer them or write with them.

mod author;
mod offers;
mod panel;
mod passage;
mod sim;
mod steps;
mod typed;
mod view;

use std::path::PathBuf;

use crate::{
    algorithms::markov::{Choosing, LONGEST_CONTEXT},
    lab::prelude::*,
};

/// A longer passage is written several words to the tick, so as to take no more ticks than this.
const MOST_TICKS: u64 = 1000;

pub struct Text;

impl Demo for Text {
    const INFO: Info = Info {
        title: "Predictive text",
        line: "Guess the next word by counting",
        group: Group::Desk,
        length: Length::ToTheEnd,
        keys: &[
            ("Tab, while typing", "Take the first word on offer"),
            ("Enter, while typing", "Write on from there"),
            ("Ctrl+V", "Learn from the text on the clipboard"),
        ],
        bundled: bundled!("text", ["harbour", "tiny", "loop", "three-words"]),
    };
    const TOPICS: &str = "machine learning, language model, Markov chain, conditional probability, artificial intelligence, AI";
    const SIMULATION: fn(&mut App) = sim::plugin;
    const VIEW: &[fn(&mut App)] = &[view::plugin, panel::plugin];

    type Setup = TextSetup;
    type State = TextState;
    type Action = TextAction;

    fn rate(setup: &TextSetup) -> f64 {
        setup.pace
    }
}

#[derive(States, Reflect, Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize)]
pub enum TextState {
    #[default]
    Writing,
    Finished,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum TextAction {
    /// Starts a new passage that goes on from this text.
    WriteAfter(String),
}

#[derive(Resource, Reflect, Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TextSetup {
    /// How each next word is picked.
    #[reflect(@Section::new("Writing"), @Setting::new("").live())]
    pub choosing: Choosing,
    /// The length of the passage.
    #[reflect(@Setting::new("Length").range(1.0, 1e7).unit("words").logarithmic())]
    pub words: u64,
    /// Steps in a second.
    #[reflect(@Setting::new("Pace").range(0.5, 50.0).unit("a second").logarithmic().view())]
    pub pace: f64,
    /// How many words back a prediction looks.
    #[reflect(@Section::new("Learning"), @Setting::new("Context").range(1.0, LONGEST_CONTEXT as f64))]
    pub context: usize,
    /// A text file to learn from.
    #[reflect(@Setting::new("File").file(&["txt", "md"]))]
    pub corpus: Option<PathBuf>,
    /// What to learn from when there is no file. If this is empty too, a bundled story is used.
    #[reflect(@Setting::authored())]
    pub text: String,
}

impl Default for TextSetup {
    fn default() -> Self {
        Self {
            choosing: Choosing::InProportion,
            words: 150,
            pace: 2.0,
            context: 1,
            corpus: None,
            text: String::new(),
        }
    }
}
