//! What typing does to a script's text: indentation, and straight quotation marks.

use std::{any::TypeId, ops::Range};

use bevy_egui::egui::{TextBuffer, text::CharIndex};

use crate::lab::script::lexer::is_word_part;

const INDENT: &str = "    ";

#[derive(Default)]
pub(super) struct Typed {
    pub text: String,
    /// The characters, before the cursor, that typing has taken out since this was last reset.
    pub removed: usize,
    /// The latest change was a letter or a dot typed, as may begin a name.
    pub is_naming: bool,
}

impl Typed {
    pub fn byte(&self, index: CharIndex) -> usize {
        let mut places = self.text.char_indices().map(|(place, _)| place);
        places.nth(index.0).unwrap_or(self.text.len())
    }
}

impl TextBuffer for Typed {
    fn is_mutable(&self) -> bool {
        true
    }

    fn as_str(&self) -> &str {
        &self.text
    }

    fn insert_text(&mut self, typed: &str, index: CharIndex) -> usize {
        let mut at = self.byte(CharIndex(index.0.saturating_sub(self.removed)));
        let line = self.text[..at].rsplit('\n').next().unwrap_or_default();
        let indent = &line[..line.len() - line.trim_start().len()];
        let is_blank = line.len() == indent.len() && line.ends_with(INDENT);
        let inserted = match typed {
            "\n" if line.trim_end().ends_with(['{', '[', '(']) => format!("\n{indent}{INDENT}"),
            "\n" => format!("\n{indent}"),
            "\t" => INDENT.to_owned(),
            // A phone's keyboard curls them.
            "“" | "”" => "\"".to_owned(),
            "‘" | "’" => "'".to_owned(),
            other => other.replace("\r\n", "\n").replace('\r', "\n"),
        };
        if typed == "}" && is_blank {
            at -= INDENT.len();
            self.text.drain(at..at + INDENT.len());
            self.removed += INDENT.len();
        }
        self.is_naming = typed.len() == 1 && typed.starts_with(|c| is_word_part(c) || c == '.');
        self.text.insert_str(at, &inserted);
        inserted.chars().count()
    }

    fn delete_char_range(&mut self, range: Range<CharIndex>) {
        let place = |index: CharIndex| self.byte(CharIndex(index.0.saturating_sub(self.removed)));
        self.text.drain(place(range.start)..place(range.end));
    }

    fn replace_with(&mut self, text: &str) {
        text.clone_into(&mut self.text);
    }

    fn type_id(&self) -> TypeId {
        TypeId::of::<Self>()
    }
}
