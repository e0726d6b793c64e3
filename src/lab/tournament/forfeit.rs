//! Why an entrant lost a game without finishing it.

use serde::{Deserialize, Serialize};

use crate::lab::script::Fault;

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Forfeit {
    /// Of a script, counted from 1.
    pub line: Option<u32>,
    /// One or more whole sentences.
    pub message: String,
}

impl Forfeit {
    pub(super) fn because(message: String) -> Self {
        Self {
            line: None,
            message,
        }
    }

    /// "bot, line 3: Column 9 is not on the board."
    pub fn told_of(&self, name: &str) -> String {
        let line = self.line.map(|line| format!(", line {line}"));
        format!("{name}{}: {}", line.unwrap_or_default(), self.message)
    }
}

impl From<&Fault> for Forfeit {
    fn from(fault: &Fault) -> Self {
        Self {
            line: Some(fault.line),
            message: fault.message.clone(),
        }
    }
}
