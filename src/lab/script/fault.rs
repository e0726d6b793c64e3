//! Why a script cannot run, or has stopped.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A mistake in a script, in a learner's words.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    /// Counted from 1.
    pub line: u32,
    /// One or more whole sentences.
    pub message: String,
}

impl Fault {
    pub(super) fn at(position: rhai::Position, message: impl Into<String>) -> Self {
        Self {
            line: position.line().unwrap_or(1) as u32,
            message: message.into(),
        }
    }

    /// "bot stopped at line 3. Column 9 is not on the board."
    pub fn told_of(&self, script: &str) -> String {
        format!("{script} stopped at line {}. {}", self.line, self.message)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}
