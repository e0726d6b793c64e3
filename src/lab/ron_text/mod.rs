//! RON as text: parsing with positions, and finding one value inside another.

mod comments;
mod layout;
mod tokens;

use std::{fmt, iter, ops::Range};

use ron::{Options, extensions::Extensions, ser::PrettyConfig, value::RawValue};
use serde::{Deserialize, Serialize, de};

pub use self::{
    comments::with_comments_of,
    layout::{on_one_line, wrapped},
};

use super::refusal::Refusal;

/// What is wrong with some RON, and where.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Mistake {
    pub message: String,
    /// In bytes from the start of the text that was parsed.
    pub offset: usize,
}

impl Mistake {
    /// With the file's name, and the line and the column in its text.
    pub fn placed(self, text: &str, name: &str) -> Refusal {
        let (line, column) = position(text, self.offset);
        Refusal::from(self).within(format!("{name}:{line}:{column}"))
    }
}

/// People may write `"a.txt"` for `Some("a.txt")`.
fn options() -> Options {
    Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .with_recursion_limit(256)
}

pub fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Mistake> {
    options().from_str(text).map_err(|error| {
        let start = error.span.start;
        let lines = text.split_inclusive('\n').take(start.line - 1);
        let line_start: usize = lines.map(str::len).sum();
        let before = text[line_start..].chars().take(start.col - 1);
        let offset = line_start + before.map(char::len_utf8).sum::<usize>();
        Mistake {
            message: match error.code {
                ron::Error::IntegerOutOfBounds => "this number is too large, or below zero".into(),
                other => other.to_string(),
            },
            // The parser's span can open at the end of the last good token.
            offset: text.len() - text[offset..].trim_start().len(),
        }
    })
}

/// On one line.
pub fn compact(value: &impl Serialize) -> String {
    write(value, PrettyConfig::new().depth_limit(0))
}

/// A field or an item on each line, down to `depth` levels.
pub fn pretty(value: &impl Serialize, depth: usize) -> String {
    write(value, PrettyConfig::new().depth_limit(depth))
}

fn write(value: &impl Serialize, layout: PrettyConfig) -> String {
    options()
        .without_recursion_limit()
        .to_string_pretty(value, layout.new_line("\n"))
        .expect("setups and actions are plain data")
}

/// Checks that `text` is exactly one value.
pub fn single_value(text: &str) -> Result<&str, Mistake> {
    Ok(parse::<&RawValue>(text)?.trim().get_ron())
}

/// The line and column, from 1, of a byte offset.
pub fn position(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..offset];
    let line = before.rsplit('\n').next().unwrap_or_default();
    (before.matches('\n').count() + 1, line.chars().count() + 1)
}

/// Where `part`, a slice of `text`, lies in it.
pub fn span(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// The fields of a struct by name, or the items of a list by number. Other values have none.
pub fn children(text: &str) -> Vec<(String, &str)> {
    parse::<Children>(text).map_or_else(|_| Vec::new(), |children| children.0)
}

/// The value at a path such as `near.speed` or `balls.0.radius`, or else what is there instead.
pub fn find<'a>(text: &'a str, path: &str) -> Result<&'a str, String> {
    path.split('.').try_fold(text, |parent, name| {
        let children = children(parent);
        match children.iter().find(|(known, _)| known == name) {
            Some(&(_, value)) => Ok(value),
            None if children.is_empty() => Err(format!("there is no setting named `{name}`")),
            None => {
                let known: Vec<_> = children
                    .into_iter()
                    .map(|(name, _)| name)
                    .take(40)
                    .collect();
                let known = known.join(", ");
                Err(format!(
                    "there is no setting named `{name}`; expected one of {known}"
                ))
            }
        }
    })
}

/// The path and text of each value that holds the byte at `offset` or ends there, outermost first.
pub fn enclosing(text: &str, offset: usize) -> impl Iterator<Item = (String, &str)> {
    let values = iter::successors(Some((String::new(), text)), move |(path, parent)| {
        let (name, value) = children(parent).into_iter().find(|(_, value)| {
            let Range { start, end } = span(text, value);
            (start..=end).contains(&offset)
        })?;
        Some((join(path, &name), value))
    });
    values.skip(1)
}

/// The path of `child` within `parent`. Either may be empty.
pub fn join(parent: &str, child: &str) -> String {
    format!("{parent}.{child}").trim_matches('.').to_owned()
}

struct Children<'a>(Vec<(String, &'a str)>);

impl<'de> Deserialize<'de> for Children<'de> {
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Children(Vec::new()))
    }
}

impl<'de> de::Visitor<'de> for Children<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a struct or a list")
    }

    fn visit_map<A: de::MapAccess<'de>>(mut self, mut fields: A) -> Result<Self, A::Error> {
        while let Some((name, value)) = fields.next_entry::<String, &RawValue>()? {
            self.0.push((name, value.trim().get_ron()));
        }
        Ok(self)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(value) = items.next_element::<&RawValue>()? {
            self.0
                .push((self.0.len().to_string(), value.trim().get_ron()));
        }
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "(\n  né: (aim: Lobs), // note\n  balls: [(radius: 1.5), (radius: 2)],\n)";

    #[test]
    fn finds_fields_and_items() {
        assert_eq!(find(TEXT, "né.aim"), Ok("Lobs"));
        let radius = find(TEXT, "balls.1.radius").unwrap();
        assert_eq!(radius, "2");
        assert_eq!(position(TEXT, span(TEXT, radius).start), (3, 35));
    }

    #[test]
    fn a_wrong_name_lists_the_right_ones() {
        assert!(
            find(TEXT, "ball")
                .unwrap_err()
                .ends_with("one of né, balls")
        );
    }

    #[test]
    fn a_value_cannot_smuggle_in_a_second() {
        assert_eq!(single_value(" 1 // one\n"), Ok("1"));
        assert!(single_value("1, other: 2").is_err());
    }
}
