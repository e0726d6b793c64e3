//! What a pupil hands in: `GB1:NAME:LESSON:ANSWERS:CHECKS`.
//!
//! `NAME` has `+` for its spaces. `ANSWERS` are between slashes: a number, `o` and an option's place,
//! or `x` for none. `CHECKS` is four hexadecimal digits of a hash of the right answers as the pupil's
//! copy found them, and six of the CRC-32 of all that comes before those.

use std::{fmt, path::Path};

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::contents::LessonId;
use crate::lab::{
    files::{self, Megabytes},
    link::check_of,
    prediction::{Guess, Key},
};

const MARK: &str = "GB1:";
/// In characters.
const LONGEST_NAME: usize = 40;

/// A name, with only what a code can hold.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pupil(String);

impl Pupil {
    pub fn named(typed: &str) -> Option<Self> {
        let kept = typed.replace(|c: char| !is_in_name(c) && !c.is_whitespace(), "");
        let name: String = kept
            .split_whitespace()
            .join(" ")
            .chars()
            .take(LONGEST_NAME)
            .collect();
        (name.contains(char::is_alphanumeric)).then(|| Self(name.trim_end().to_owned()))
    }

    pub fn name(&self) -> &str {
        &self.0
    }

    /// What their numbers are drawn from. The name's case makes no difference.
    pub fn luck(&self, lesson: LessonId) -> u64 {
        xxh3_64_with_seed(self.0.to_lowercase().as_bytes(), lesson.0.into())
    }
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '-' || (!c.is_ascii() && !c.is_whitespace() && !c.is_control())
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct HandIn {
    pub pupil: Pupil,
    pub lesson: LessonId,
    /// For the questions in order, as far as the pupil has got.
    pub guesses: Vec<Guess>,
    /// See [`Self::hash_on`].
    pub keys: u16,
}

impl HandIn {
    pub fn new(pupil: Pupil, lesson: LessonId) -> Self {
        Self {
            pupil,
            lesson,
            guesses: Vec::new(),
            keys: 0,
        }
    }

    pub fn answer(&mut self, guess: Guess, key: &Key) {
        self.guesses.push(guess);
        self.keys = Self::hash_on(self.keys, key);
    }

    /// Takes one more question's right answer into the hash of those before it.
    pub(super) fn hash_on(keys: u16, key: &Key) -> u16 {
        let answer = match key {
            Key::OneOf(options) => options.iter().positions(|option| option.1).join(" "),
            Key::Number { value, .. } => format!("{value:.3e}"),
        };
        xxh3_64(format!("{keys} {answer}").as_bytes()) as u16
    }

    /// Whether a file holds any code.
    pub fn is_in(path: &Path) -> bool {
        files::extension(path) != "ron"
            && files::read_text(path, Megabytes(1)).is_ok_and(|text| text.contains(MARK))
    }

    /// Each code in a line of text. A damaged one gives the name in it.
    pub fn among(line: &str) -> impl Iterator<Item = Result<Self, String>> {
        line.match_indices(MARK).map(|(start, _)| {
            let is_part = |c: char| is_in_name(c) || ":+/.".contains(c);
            let rest = &line[start..];
            let code = rest[..rest.find(|c| !is_part(c)).unwrap_or(rest.len())]
                .trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
            let name = code.split(':').nth(1).unwrap_or_default();
            Self::read(code).ok_or_else(|| format!("{:.LONGEST_NAME$}", name.replace('+', " ")))
        })
    }

    fn read(code: &str) -> Option<Self> {
        let [_, name, lesson, answers, checks] = code.split(':').collect_array()?;
        let guess = |text: &str| match text.split_at_checked(1)? {
            ("x", "") => Some(Guess::Pass),
            ("o", place) => place.parse().ok().map(Guess::Option),
            _ => text.parse().ok().map(Guess::Number),
        };
        let hand_in = Self {
            pupil: Pupil::named(&name.replace('+', " "))?,
            lesson: lesson.parse().ok()?,
            guesses: answers
                .split_terminator('/')
                .map(guess)
                .collect::<Option<_>>()?,
            keys: u16::from_str_radix(checks.get(..4)?, 16).ok()?,
        };
        (hand_in.to_string() == code).then_some(hand_in)
    }
}

impl fmt::Display for HandIn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let answers = self.guesses.iter().map(|guess| match guess {
            Guess::Pass => "x".to_owned(),
            Guess::Option(place) => format!("o{place}"),
            Guess::Number(number) => number.to_string(),
        });
        let (name, answers) = (self.pupil.0.replace(' ', "+"), answers.format("/"));
        let body = format!("{MARK}{name}:{}:{answers}:{:04x}", self.lesson, self.keys);
        write!(f, "{body}{:.6}", check_of(&body))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_found_in_any_sentence_and_no_damage_to_it_passes() {
        let pupil = Pupil::named("  Zoë  O'Neil-Ng, 7b ").unwrap();
        assert_eq!(pupil.name(), "Zoë ONeil-Ng 7b");
        let mut hand_in = HandIn::new(pupil, LessonId(0x3f9a));
        for guess in [Guess::Option(12), Guess::Pass, Guess::Number(-0.5)] {
            hand_in.answer(guess, &Key::OneOf(Vec::new()));
        }
        let code = hand_in.to_string();
        let line = format!("Here it is: “{code}”. Or \"{code}\",");
        assert!(HandIn::among(&line).eq([Ok(hand_in.clone()), Ok(hand_in)]));
        for (place, letter) in code.char_indices().skip(MARK.len()) {
            let changed = format!(
                "{}{}{}",
                &code[..place],
                if letter == '1' { 2 } else { 1 },
                &code[place + letter.len_utf8()..]
            );
            for damaged in [&code[..place], &changed] {
                assert!(
                    HandIn::among(damaged).all(|found| found.is_err()),
                    "{damaged}"
                );
            }
        }
    }
}
