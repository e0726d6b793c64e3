//! What a demo states about the scripts that it takes.

use rhai::Dynamic;
use serde::{Serialize, de::DeserializeOwned};

use super::api::Api;

/// A kind of script, such as a Connect Four player.
#[derive(Debug)]
pub struct Hook {
    /// As in "This script is …": "a Connect Four player". No two hooks have the same.
    pub title: &'static str,
    /// Each function that a script must have, as `choose(board)`, with what it is to give.
    pub functions: &'static [(&'static str, &'static str)],
    /// The starter, then better and better ones. Made by [`examples!`].
    pub examples: &'static [Example],
    /// The most operations that one call may take. An operation takes some 30 nanoseconds.
    pub operations: u64,
    /// Declares what its scripts see and can call.
    pub declare: fn(&mut Api),
}

impl Hook {
    /// The example with this name.
    pub fn example(&self, name: &str) -> Option<&'static Example> {
        self.examples.iter().find(|example| example.name == name)
    }
}

impl PartialEq for Hook {
    fn eq(&self, other: &Self) -> bool {
        self.title == other.title
    }
}

/// A script that comes with Glassbox.
#[derive(Debug)]
pub struct Example {
    /// The stem of its file.
    pub name: &'static str,
    /// Its text. The first line is a comment that says what it does.
    pub code: &'static str,
}

impl Example {
    /// Its first line, without the slashes.
    pub fn about(&self) -> &'static str {
        let first = self.code.lines().next().unwrap_or_default();
        first.trim_start_matches(['/', ' '])
    }
}

/// Embeds `examples/scripts/<id>/<name>.rhai` from your crate:
/// `examples!("noughts", ["starter", "minimax"])`.
#[macro_export]
macro_rules! examples {
    ($id:literal, [$($name:literal),+ $(,)?]) => {
        &[$($crate::lab::script::Example {
            name: $name,
            code: include_str!(concat!(
                env!("CARGO_MANIFEST_DIR"), "/examples/scripts/", $id, "/", $name, ".rhai"
            )),
        }),+]
    };
}
pub use examples;

/// What one of a script's functions is asked. It holds all that the script may know, and no more.
pub trait Question: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// The kind of script that answers it.
    const HOOK: &'static Hook;
    /// The name of the function that is called.
    const FUNCTION: &'static str;

    /// What the demo does with the script's value.
    type Answer: Clone + Serialize + DeserializeOwned + Send + Sync + 'static;

    /// What the debugger calls this decision: "Move 7", "Bird 12".
    fn title(&self) -> String;

    /// The function's arguments.
    fn arguments(&self) -> Vec<Dynamic>;

    /// Takes the function's value, or says in a sentence why it will not do.
    fn read(&self, value: &Dynamic) -> Result<Self::Answer, String>;
}
