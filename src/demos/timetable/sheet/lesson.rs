//! What a cell of a grid says: a subject, and perhaps its teacher, room, link and own times.

use itertools::Itertools;

use super::{LONGEST_TEXT, columns::Column};
use crate::algorithms::timetable::{clock::Span, web_link};

const MOST_LINES: usize = 30;

const TITLES: &str =
    "mr mrs ms miss mx dr prof professor mme mlle herr frau teacher tutor lecturer instructor";
const ROOMS: &str = "room rm classroom location venue salle raum aula";
/// A cell with only these words is a gap between lessons.
const GAPS: &str = "break lunch lunchtime recess interval free pause déjeuner mittagspause recreo";
const GAP_DETAILS: &str = "morning afternoon short long tea time period hour and min mins minutes";

fn is_among(word: &str, words: &str) -> bool {
    let word = word.trim_matches(|letter: char| !letter.is_alphabetic());
    words.split(' ').contains(&&*word.to_lowercase())
}

fn first_word(text: &str) -> &str {
    text.split(|letter: char| letter.is_whitespace() || ".:".contains(letter))
        .next()
        .unwrap_or_default()
}

/// A break or lunch, even if it is spelt a letter at a time.
pub fn is_gap(text: &str) -> bool {
    let mut words = text
        .split(|letter: char| !letter.is_alphabetic())
        .filter(|word| !word.is_empty());
    let is_gap = |word| is_among(word, GAPS);
    is_among(&words.clone().take(20).join(""), GAPS)
        || words.clone().any(is_gap)
            && words.all(|word| is_gap(word) || is_among(word, GAP_DETAILS))
}

/// What a heading or a label says that the cells beside it are.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Subject,
    Teacher,
    Code,
    Link,
    Room,
}

impl Part {
    pub fn headed(heading: &str) -> Option<Self> {
        match Column::headed(heading).filter(|_| !heading.contains(char::is_numeric)) {
            Some((Column::Subject, _)) => Some(Self::Subject),
            Some((Column::Teacher, _)) => Some(Self::Teacher),
            Some((Column::Code, _)) => Some(Self::Code),
            Some((Column::Link, _)) => Some(Self::Link),
            _ => is_among(heading, ROOMS).then_some(Self::Room),
        }
    }

    /// What a line after the subject looks like, if anything.
    fn of(line: &str) -> Option<Self> {
        let is_initial = |word: &str| word.len() == 1 && word.starts_with(char::is_uppercase);
        let has_digits = line.contains(char::is_numeric);
        let (first, has_more) = (first_word(line), first_word(line).len() < line.len());
        if web_link(line).is_some() {
            Some(Self::Link)
        } else if is_among(first, TITLES) && has_more
            || is_initial(first) && line[1..].starts_with('.') && !has_digits
        {
            Some(Self::Teacher)
        } else {
            let is_room_number =
                has_digits && !line.contains(char::is_whitespace) && line.len() <= 8;
            (is_among(first, ROOMS) && has_more || is_room_number).then_some(Self::Room)
        }
    }
}

#[derive(Default)]
pub struct Lesson<'a> {
    parts: Vec<(Part, String)>,
    pub rooms: Vec<&'a str>,
    /// In place of those of its row.
    pub times: Option<Span>,
}

impl<'a> Lesson<'a> {
    /// Takes in a cell, which is `part` if its headings say so.
    pub fn add(&mut self, cell: &'a str, part: Option<Part>) -> Result<(), &'static str> {
        let lines = cell.lines().flat_map(pieces);
        for line in lines.filter(|line| line.contains(char::is_alphanumeric)) {
            if line.len() > LONGEST_TEXT || self.parts.len() + self.rooms.len() >= MOST_LINES {
                return Err("a lesson may have at most 30 lines of 2,000 letters");
            }
            let is_first = self.text(Part::Subject).is_empty();
            let looks = || Part::of(line).filter(|&part| !is_first || part == Part::Link);
            let times = Span::within(line).filter(|(span, _)| span.is_surely_a_range());
            match (
                times,
                part.filter(|&part| part != Part::Subject).or_else(looks),
            ) {
                (Some((span, rest)), None | Some(Part::Room)) => {
                    if self.times.replace(span).is_some() {
                        return Err(
                            "it has two ranges of times; give each period its own cell, or head the columns “day”, “start” and “subject”",
                        );
                    }
                    let rest = rest.trim_matches([' ', '-', '–', ':', ',']);
                    self.parts
                        .extend((!rest.is_empty()).then(|| (Part::Subject, rest.to_owned())));
                }
                (_, Some(Part::Room)) => self.rooms.push(line),
                (_, Some(Part::Teacher)) => {
                    let name = line.split_once(':').map_or(line, |(_, name)| name.trim());
                    self.parts.push((Part::Teacher, name.to_owned()));
                }
                (_, part) => self
                    .parts
                    .push((part.unwrap_or(Part::Subject), line.to_owned())),
            }
        }
        Ok(())
    }

    pub fn text(&self, wanted: Part) -> String {
        let mut lines = self
            .parts
            .iter()
            .filter(|(part, _)| *part == wanted)
            .map(|(_, line)| line);
        match wanted {
            Part::Link => lines.next().cloned().unwrap_or_default(),
            Part::Teacher => lines.join(", "),
            _ => lines.join(" "),
        }
    }
}

/// Parts "Maths (Mr Hill)" and "Maths / Mr Hill / Room 4", but not "Art / Design".
fn pieces(line: &str) -> Vec<&str> {
    const MOST_PIECES: usize = 8;
    let pieces = line.split(['(', ')', ',', ';', '|']);
    let pieces = pieces
        .flat_map(|piece| piece.split(" / "))
        .flat_map(|piece| piece.split(" - "));
    let pieces = pieces.map(str::trim).take(MOST_PIECES).collect_vec();
    let is_detail = |piece: &&str| {
        Part::of(piece).is_some()
            && [TITLES, ROOMS]
                .iter()
                .any(|words| is_among(first_word(piece), words))
    };
    match pieces.len() < MOST_PIECES && pieces[1..].iter().any(is_detail) {
        true => pieces,
        false => vec![line.trim()],
    }
}
