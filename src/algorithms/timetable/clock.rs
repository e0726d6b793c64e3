//! Times, ranges and lengths as people write them, and which half of the day they mean.

use std::str::FromStr;

use itertools::Itertools;

use super::{BadPeriod, ClockTime, Day, MINUTES_A_DAY};
use crate::algorithms::typed::excerpt;

const NOON: u16 = 12 * 60;
/// Hardly a lesson starts before the first of these, and few before the second.
const DAWN: u16 = 5 * 60;
const MORNING: u16 = 7 * 60;

/// What the way that a time is written says of its half of the day.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Style {
    /// With am or pm.
    Marked,
    /// With an hour that only the 24-hour clock has.
    TwentyFourHour,
    /// With two digits, which people write on either clock.
    Padded,
    Bare,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Written {
    /// After midnight, taking it at its word.
    minutes: u16,
    style: Style,
    text: String,
}

impl FromStr for Written {
    type Err = BadPeriod;

    fn from_str(text: &str) -> Result<Self, BadPeriod> {
        let text = text.trim();
        let (minutes, style) = read_time(text).ok_or_else(|| BadPeriod::Time(excerpt(text)))?;
        Ok(Self {
            minutes,
            style,
            text: excerpt(text),
        })
    }
}

fn read_time(text: &str) -> Option<(u16, Style)> {
    let lower = text.to_lowercase();
    let digits = lower.trim_end_matches(|letter: char| !letter.is_ascii_digit());
    let suffix = lower[digits.len()..].replace(|c: char| c == '.' || c.is_whitespace(), "");
    let half = match (digits, &*suffix) {
        ("" | "12" | "12:00" | "12.00", "noon" | "midday") => return Some((NOON, Style::Marked)),
        ("", "midnight") => return Some((0, Style::Marked)),
        (_, "am" | "a") => Some(0),
        (_, "pm" | "p") => Some(12),
        (_, "" | "h" | "hrs" | "uhr") => None,
        _ => return None,
    };
    let parts = digits.splitn(4, [':', '.', ',', 'h']).map(str::trim);
    let (hours, minutes) = match parts.collect_vec()[..] {
        [both] if (3..=4).contains(&both.len()) => both.split_at_checked(both.len() - 2)?,
        [hours] => (hours, "00"),
        [hours, minutes] | [hours, minutes, "00"] if minutes.len() == 2 => (hours, minutes),
        _ => return None,
    };
    let (hour, style) = match (hours.parse::<u16>().ok()?, half) {
        (hour @ 1..=12, Some(half)) => (hour % 12 + half, Style::Marked),
        (hour @ (0 | 13..=24), None) => (hour, Style::TwentyFourHour),
        (hour @ 1..=12, None) if hours.len() == 1 => (hour, Style::Bare),
        (hour @ 1..=12, None) => (hour, Style::Padded),
        _ => return None,
    };
    let minute = minutes.parse::<u16>().ok().filter(|&minute| minute < 60)?;
    Some((hour * 60 + minute, style)).filter(|&(time, _)| time <= MINUTES_A_DAY)
}

impl Written {
    /// With no other times to go by, a leading zero means the 24-hour clock.
    pub fn exactly(&self) -> Result<ClockTime, BadPeriod> {
        match self.style == Style::Bare && self.is_doubtful() {
            true => Err(self.doubt()),
            false => Ok(ClockTime(self.minutes)),
        }
    }

    fn is_unmarked(&self) -> bool {
        matches!(self.style, Style::Padded | Style::Bare)
    }

    /// Nobody has lessons at half past one in the morning, but that is what it says.
    fn is_doubtful(&self) -> bool {
        self.is_unmarked() && self.minutes < MORNING
    }

    /// Whether it would be taken for a time among other words, as "9" and "2027" would not.
    fn is_plainly_a_time(&self) -> bool {
        !self
            .text
            .trim_end_matches('.')
            .chars()
            .all(char::is_numeric)
    }

    fn doubt(&self) -> BadPeriod {
        BadPeriod::HalfOfDay(self.text.clone())
    }
}

/// A start, or a start and an end, as written.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Span {
    pub start: Written,
    pub end: Option<Written>,
}

/// A span whose half of the day is settled.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Slot {
    pub start: ClockTime,
    pub minutes: Option<u16>,
}

impl FromStr for Span {
    type Err = BadPeriod;

    fn from_str(text: &str) -> Result<Self, BadPeriod> {
        let text = text.trim();
        let ends = text.split_once(['-', '–', '—', '−', '~']).or_else(|| {
            let joints = ["to", "TO", "until", "bis", "à", "\n"];
            joints.iter().find_map(|joint| text.split_once(joint))
        });
        let read = || {
            let (start, end) = ends.unwrap_or((text, ""));
            let end = (!end.is_empty()).then(|| end.parse().ok());
            Some(Self {
                start: start.parse().ok()?,
                end: end.map_or(Some(None), |end| end.map(Some))?,
            })
        };
        read().ok_or_else(|| BadPeriod::Time(excerpt(text)))
    }
}

impl Span {
    /// The times in a label such as "Period 2 (9:50 - 10:40)", and the label's other words.
    pub fn within(text: &str) -> Option<(Self, String)> {
        const MOST_WORDS: usize = 40;
        const LONGEST_SPAN: usize = 5;
        if !text.contains(|letter: char| letter.is_ascii_digit()) {
            return None;
        }
        let words = text.split(|letter: char| letter.is_whitespace() || "()[]|".contains(letter));
        let words = words.filter(|word| !word.is_empty());
        let words = words.take(MOST_WORDS).collect_vec();
        let lengths = (1..=LONGEST_SPAN.min(words.len())).rev();
        let mut stretches = lengths
            .flat_map(|length| (0..=words.len() - length).map(move |from| from..from + length));
        stretches.find_map(|stretch| {
            let found = words[stretch.clone()].join(" ");
            let found = found.trim_end_matches([',', ':', ';']);
            let span: Self = (found.parse().ok()).or_else(|| {
                found
                    .replacen(' ', "-", 1)
                    .parse()
                    .ok()
                    .filter(Self::is_plain)
            })?;
            // In "Period 1 - 8:45" the number is not a start.
            let is_apart = stretch.len() == words.len()
                || !words[stretch.start].ends_with(char::is_numeric)
                || words[stretch.start].contains(['-', '–']);
            let is_time = span.start.is_plainly_a_time() || is_apart && span.end.is_some();
            let rest = [&words[..stretch.start], &words[stretch.end..]].concat();
            is_time.then(|| (span, rest.join(" ")))
        })
    }

    /// Whether it has two ends, and neither could be a plain number.
    fn is_plain(&self) -> bool {
        self.start.is_plainly_a_time() && self.end.as_ref().is_some_and(Written::is_plainly_a_time)
    }

    /// Whether it can only be a range of times, as the rooms "1.10-1.12" are not.
    pub fn is_surely_a_range(&self) -> bool {
        let is_sure = |end: &Written| end.style == Style::Marked || end.text.contains([':', 'h']);
        self.end.as_ref().is_some_and(is_sure)
    }

    /// Whether a day of lessons could begin with it.
    pub fn is_in_the_morning(&self) -> bool {
        (MORNING..NOON).contains(&self.start.minutes)
    }

    /// As [`Written::exactly`].
    pub fn exactly(&self) -> Result<Slot, BadPeriod> {
        let start = (self.start_by_end()).map_or_else(|| self.start.exactly(), Ok)?;
        Ok(self.from(start))
    }

    /// In "7-8pm" the pm covers both ends, but in "11-1pm" and "09:00-10pm" it cannot.
    fn start_by_end(&self) -> Option<ClockTime> {
        let end = self.end.as_ref().filter(|end| end.style == Style::Marked)?;
        let start = Some(self.start.minutes).filter(|_| self.start.is_unmarked())?;
        let is_shared = self.start.is_doubtful() || !self.start.text.starts_with('0');
        let later = Some(start + NOON).filter(|&later| is_shared && later < end.minutes);
        Some(ClockTime(later.unwrap_or(start)))
    }

    fn from(&self, start: ClockTime) -> Slot {
        let is_afternoon = start.0 >= NOON && self.start.style != Style::TwentyFourHour;
        let minutes = self.end.as_ref().map(|end| {
            let is_past_noon = end.is_doubtful() || end.is_unmarked() && is_afternoon;
            let end = match end.minutes {
                0 => MINUTES_A_DAY,
                early if early < start.0 && is_past_noon => early + NOON,
                end => end,
            };
            end.saturating_sub(start.0)
        });
        Slot { start, minutes }
    }
}

/// Tells mornings from afternoons by the rest of a timetable. Take each day's spans in their order.
pub struct Clock {
    is_twenty_four_hour: bool,
    /// Some day runs from the morning on to the likes of "2:00".
    runs_past_noon: bool,
    /// Each day's latest start, and whether that was moved to the afternoon.
    latest: [Option<(u16, bool)>; 7],
    /// The starts that were moved to the afternoon, as written and as read.
    pub moved: Vec<(String, ClockTime)>,
}

impl Clock {
    pub fn of<'a>(spans: impl IntoIterator<Item = (Day, &'a Span)>) -> Self {
        let (mut is_twenty_four_hour, mut runs_past_noon) = (false, false);
        let mut has_dawned = [false; 7];
        for (day, span) in spans {
            for time in [&span.start].into_iter().chain(&span.end) {
                let is_late = time.style == Style::Bare || time.minutes < DAWN;
                is_twenty_four_hour |= time.style == Style::TwentyFourHour;
                runs_past_noon |= has_dawned[day as usize] && time.is_doubtful() && is_late;
                has_dawned[day as usize] |= time.minutes >= MORNING;
            }
        }
        Self {
            is_twenty_four_hour,
            runs_past_noon,
            latest: [None; 7],
            moved: Vec::new(),
        }
    }

    /// For a file that is known to be on the 24-hour clock, though none of its times may show it.
    pub fn assume_twenty_four_hours(&mut self) {
        self.is_twenty_four_hour |= !self.runs_past_noon;
    }

    pub fn settle(&mut self, day: Day, span: &Span) -> Result<Slot, BadPeriod> {
        let (time, latest) = (&span.start, self.latest[day as usize]);
        let is_moved = span.start_by_end().is_none()
            && (self.is_afternoon(time, latest)).ok_or_else(|| time.doubt())?;
        let start = (span.start_by_end())
            .unwrap_or(ClockTime(time.minutes + if is_moved { NOON } else { 0 }));
        self.latest[day as usize] = Some((start.0, is_moved));
        self.moved
            .extend(is_moved.then(|| (time.text.clone(), start)));
        Ok(span.from(start))
    }

    /// Whether twelve hours must be added. `None` if there is no telling.
    fn is_afternoon(&self, time: &Written, latest: Option<(u16, bool)>) -> Option<bool> {
        if !time.is_doubtful() {
            let runs_into_evening = |(start, was_moved): (u16, bool)| {
                was_moved && (start..=start + 120).contains(&(time.minutes + NOON))
            };
            return Some(time.is_unmarked() && latest.is_some_and(runs_into_evening));
        }
        let (is_night, is_padded) = (time.minutes < DAWN, time.style == Style::Padded);
        let comes_after = |hour| latest.is_some_and(|(start, _)| start >= hour);
        if self.is_twenty_four_hour {
            let is_as_written = match comes_after(MORNING) {
                true => is_padded && !is_night,
                false => is_padded || !is_night,
            };
            is_as_written.then_some(false)
        } else if self.runs_past_noon {
            (is_night || comes_after(NOON)).then_some(true)
        } else {
            (is_padded && !is_night && !comes_after(MORNING)).then_some(false)
        }
    }
}

/// How long something lasts, as written.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Length {
    Minutes(f64),
    /// A number with no unit.
    Bare(f64),
}

impl FromStr for Length {
    type Err = BadPeriod;

    fn from_str(text: &str) -> Result<Self, BadPeriod> {
        let plain = text.trim().to_lowercase().replace(',', ".");
        if let Ok(number @ 0.0..1e9) = plain.parse() {
            return Ok(Self::Bare(number));
        }
        let is_figure = |letter: char| letter.is_ascii_digit() || letter == '.';
        let figures = plain.split(|letter| !is_figure(letter));
        let figures = figures.filter(|figure| !["", "."].contains(figure)).take(4);
        let figures: Option<Vec<f64>> = figures.map(|figure| figure.parse().ok()).collect();
        let units = plain.split(is_figure).map(str::trim);
        let units = units.filter(|unit| !unit.is_empty()).take(4);
        let units = units.map(|unit| Self::unit(unit).or((unit == ":").then_some(0)));
        let units: Option<Vec<u16>> = units.collect();
        match (figures.as_deref(), units.as_deref()) {
            (Some(&[number]), Some(&[unit @ (1..)])) => Ok(Self::Minutes(number * f64::from(unit))),
            (Some(&[hours, minutes]), Some([60] | [60, 1] | [0] | [0, 60]))
            | (Some(&[hours, minutes, 0.0]), Some([0, 0])) => {
                Ok(Self::Minutes(hours * 60.0 + minutes))
            }
            _ => Err(BadPeriod::Minutes(excerpt(text))),
        }
    }
}

impl Length {
    /// The minutes in the unit that a lower-case word names.
    pub fn unit(word: &str) -> Option<u16> {
        match word {
            "h" | "hr" | "hrs" | "hour" | "hours" => Some(60),
            "m" | "min" | "mins" | "minute" | "minutes" => Some(1),
            _ => None,
        }
    }

    /// A bare number counts in `unit`, which is in minutes.
    pub fn minutes(self, unit: u16) -> Result<u16, BadPeriod> {
        match self {
            Self::Bare(number) if unit == 1 && number.fract() != 0.0 => {
                Err(BadPeriod::Minutes(number.to_string()))
            }
            Self::Bare(number) => Ok((number * f64::from(unit)).round() as u16),
            Self::Minutes(minutes) => Ok(minutes.round() as u16),
        }
    }
}
