//! A question on what a run will do, with the answer that the simulation gives.

use serde::{Deserialize, Serialize};

use super::words::amount;

/// What a person is asked to foresee.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Prediction {
    /// The question, as a sentence.
    pub prompt: String,
    /// What counts as right.
    pub key: Key,
    /// Sentences on why, for when the answer is shown.
    pub why: String,
    /// How many ticks it takes for the run to show the answer.
    pub ticks: u64,
}

/// The right answers to a question.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Key {
    /// Each option, and whether it is right. A view can offer an option as a place on the stage.
    OneOf(Vec<(String, bool)>),
    /// Anything within `leeway` of the value.
    Number {
        /// In the unit.
        value: f64,
        /// In the unit too.
        leeway: f64,
        /// The leeway as it may be told without giving the value away, such as "within 5%". Empty for none.
        allowance: String,
        /// Empty for a count.
        unit: String,
    },
}

/// What a person answered.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Guess {
    /// They asked for the answer without giving one.
    Pass,
    /// By its place among the options.
    Option(u32),
    /// As they typed it.
    Number(f64),
}

impl Key {
    /// Whether the guess is right.
    pub fn accepts(&self, guess: Guess) -> bool {
        match (self, guess) {
            (Self::OneOf(options), Guess::Option(place)) => {
                options.get(place as usize).is_some_and(|option| option.1)
            }
            (Self::Number { value, leeway, .. }, Guess::Number(number)) => {
                (number - value).abs() <= leeway + 1e-9
            }
            _ => false,
        }
    }

    /// The guess in words, if there is one.
    pub fn reading(&self, guess: Guess) -> Option<String> {
        match (self, guess) {
            (Self::OneOf(options), Guess::Option(place)) => {
                Some(options.get(place as usize)?.0.clone())
            }
            (Self::Number { unit, .. }, Guess::Number(number)) => Some(amount(number, unit)),
            _ => None,
        }
    }

    /// "C4 or D5", or "50.25%".
    pub fn answer(&self) -> String {
        match self {
            Self::OneOf(options) => {
                let right = options.iter().filter(|option| option.1);
                Vec::from_iter(right.map(|option| option.0.as_str())).join(" or ")
            }
            Self::Number { value, unit, .. } => amount(*value, unit),
        }
    }
}
