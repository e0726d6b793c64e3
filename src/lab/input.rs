//! What a person can do to a run, as plain data.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{entities::Id, ron_text, setup::Changes};

/// Something that a person did to a run.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Input {
    /// One of the demo's actions, as RON.
    Do(String),
    /// A change to live settings.
    Set(Changes),
    Put(Put),
}

/// A new value for one number of one entity.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Put {
    pub id: Id,
    /// From the component's name: `Velocity.y`.
    pub path: String,
    pub value: f64,
}

impl Input {
    pub fn action(action: &impl Serialize) -> Self {
        Self::Do(ron_text::compact(action))
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Do(action) => f.write_str(action),
            Self::Put(Put { id, path, value }) => {
                write!(
                    f,
                    "Put({}, {}, {value:?})",
                    id.index(),
                    ron_text::compact(path)
                )
            }
            Self::Set(changes) => {
                let clauses = changes.iter().map(|(path, value)| match value.len() {
                    ..=40 if !path.contains("..") => format!("{path} is now {value}"),
                    _ => {
                        let is_place = |c: char| c == '.' || c.is_ascii_digit();
                        format!("{} was edited", path.trim_end_matches(is_place))
                    }
                });
                write!(f, "The setting {}.", clauses.collect::<Vec<_>>().join("; "))
            }
        }
    }
}

/// An input, applied after the tick with this number and before the next.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Timed {
    pub tick: u64,
    pub input: Input,
}
