//! The sentence that a person gets when something cannot be done.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Why a setup, a file or an action was not accepted. Any error converts into one.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refusal {
    /// The cause, in words that a person can act on.
    pub reason: String,
    /// The setting at fault, which lets an error in a scene file point at its line.
    pub setting: Option<String>,
}

impl Refusal {
    /// A refusal that points at no place in a file.
    pub fn new(reason: impl Into<String>) -> Self {
        Self {
            reason: reason.into(),
            setting: None,
        }
    }

    /// Blames the setting at `path`.
    pub fn of(path: impl Into<String>, reason: impl fmt::Display) -> Self {
        let path = path.into();
        Self {
            reason: format!("{path}: {reason}"),
            setting: Some(path),
        }
    }

    /// Puts a file, a flag or a line in front of the reason.
    pub fn within(mut self, place: impl fmt::Display) -> Self {
        self.reason = format!("{place}: {}", self.reason);
        self
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.reason)
    }
}

impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self::new(error.to_string())
    }
}
