//! Days of the week as people write them.

use std::str::FromStr;

use itertools::Itertools;

use super::{BadPeriod, Day};
use crate::algorithms::typed::excerpt;

/// Besides the start of its English name. In French, German, Spanish, Italian, Dutch and Portuguese.
const OTHER_NAMES: [&str; 7] = [
    "lundi montag lunes lunedì maandag segunda segunda-feira",
    "mardi dienstag martes martedì dinsdag terça terça-feira",
    "weds mercredi mittwoch miércoles mercoledì woensdag quarta quarta-feira",
    "jeudi donnerstag jueves giovedì donderdag quinta quinta-feira",
    "vendredi freitag viernes venerdì vrijdag sexta sexta-feira",
    "samedi samstag sábado sabato zaterdag",
    "dimanche sonntag domingo domenica zondag",
];
const PLURALS: [&str; 7] = [
    "mondays",
    "tuesdays",
    "wednesdays",
    "thursdays",
    "fridays",
    "saturdays",
    "sundays",
];
/// As in MWF and TTh. Each comes before any that is its start.
const LETTERS: [(&str, Day); 13] = [
    ("mo", Day::Monday),
    ("m", Day::Monday),
    ("tu", Day::Tuesday),
    ("th", Day::Thursday),
    ("t", Day::Tuesday),
    ("we", Day::Wednesday),
    ("w", Day::Wednesday),
    ("r", Day::Thursday),
    ("fr", Day::Friday),
    ("f", Day::Friday),
    ("sa", Day::Saturday),
    ("su", Day::Sunday),
    ("u", Day::Sunday),
];

impl Day {
    /// In any case, and shortened to no fewer than two letters.
    pub fn named(word: &str) -> Option<Self> {
        let word = word.trim().trim_end_matches(['.', ':']);
        if !(2..=13).contains(&word.len()) {
            return None;
        }
        let word = word.to_lowercase();
        Self::ALL.into_iter().find(|&day| {
            PLURALS[day as usize].starts_with(&word)
                || OTHER_NAMES[day as usize].split(' ').contains(&&*word)
        })
    }

    /// One day or several: "Mon", "Mon, Wed and Fri", "Mon-Fri" or "MWF".
    pub fn several(text: &str) -> Result<Vec<Self>, BadPeriod> {
        let lower = text.trim().to_lowercase();
        let days = (Self::named(&lower).map(|day| vec![day]))
            .or_else(|| range(&lower))
            .or_else(|| list(&lower))
            .or_else(|| letters(&lower));
        days.filter(|days| !days.is_empty() && days.iter().all_unique())
            .ok_or_else(|| BadPeriod::Day(excerpt(text)))
    }
}

fn range(text: &str) -> Option<Vec<Day>> {
    let (first, last) = text.split_once(['-', '–']).or(text.split_once(" to "))?;
    let (first, last) = (Day::named(first)?, Day::named(last)?);
    let days = (0..7).map(|later| first.plus(later));
    Some(days.take_while_inclusive(|&day| day != last).collect())
}

fn list(text: &str) -> Option<Vec<Day>> {
    text.split(|letter: char| letter.is_whitespace() || ",;/&+".contains(letter))
        .filter(|word| !["", "and"].contains(word))
        .map(Day::named)
        .collect()
}

/// A lone T could be either day, so the letters must be in the order of the week and say more.
fn letters(text: &str) -> Option<Vec<Day>> {
    let (mut rest, mut days) = (text, Vec::new());
    while !rest.is_empty() {
        let (letters, day) = LETTERS.iter().find(|(start, _)| rest.starts_with(start))?;
        days.push(*day);
        rest = rest[letters.len()..].trim_start_matches([' ', ',', '/']);
    }
    Some(days).filter(|days| days.is_sorted() && text != "t")
}

impl FromStr for Day {
    type Err = BadPeriod;

    fn from_str(text: &str) -> Result<Self, BadPeriod> {
        Self::named(text).ok_or_else(|| BadPeriod::Day(excerpt(text)))
    }
}
