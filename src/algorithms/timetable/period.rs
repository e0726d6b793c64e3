//! One period of the week, and its days, times and links as people write them.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

const MINUTES_A_DAY: u16 = 24 * 60;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BadPeriod {
    #[error("“{0}” is not a day of the week")]
    Day(String),
    #[error("“{0}” is not a time; write it like 9:00, 9.00, 9am or 13:30")]
    Time(String),
    #[error("“{0}” could be morning or afternoon; add am or pm, or use the 24-hour clock")]
    HalfOfDay(String),
    #[error("a period must last at least a minute, and end by midnight")]
    Length,
    #[error("“{0}” is not a whole number of minutes")]
    Minutes(String),
    #[error("“{0}” is not a link that starts with http:// or https://")]
    Link(String),
    #[error("it overlaps {0} at {1}")]
    Overlap(String, ClockTime),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Day {
    Monday,
    Tuesday,
    Wednesday,
    Thursday,
    Friday,
    Saturday,
    Sunday,
}

impl Day {
    pub const ALL: [Self; 7] = [
        Self::Monday,
        Self::Tuesday,
        Self::Wednesday,
        Self::Thursday,
        Self::Friday,
        Self::Saturday,
        Self::Sunday,
    ];

    pub fn is_weekend(self) -> bool {
        matches!(self, Self::Saturday | Self::Sunday)
    }
}

impl From<jiff::civil::Weekday> for Day {
    fn from(day: jiff::civil::Weekday) -> Self {
        Self::ALL[day.to_monday_zero_offset() as usize]
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// In any case, and shortened to no fewer than two letters.
impl FromStr for Day {
    type Err = BadPeriod;

    fn from_str(text: &str) -> Result<Self, BadPeriod> {
        let start = text.trim().trim_end_matches('.').to_lowercase();
        let is_meant =
            |day: &Self| start.len() >= 2 && day.to_string().to_lowercase().starts_with(&start);
        Self::ALL
            .into_iter()
            .find(is_meant)
            .ok_or_else(|| BadPeriod::Day(text.to_owned()))
    }
}

/// Minutes after midnight on the wall's clock.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct ClockTime(pub u16);

impl ClockTime {
    /// The start of a range. In "7-8pm" the pm covers both ends, but in "11-1pm" it cannot, and a
    /// leading zero means the 24-hour clock.
    pub fn starting(start: &str, end: &str) -> Result<Self, BadPeriod> {
        let is_shared = end.contains(['p', 'P']) && !start.trim().starts_with('0');
        match (format!("{start}pm").parse::<Self>(), end.parse()) {
            (Ok(afternoon), Ok(end)) if is_shared && afternoon < end => Ok(afternoon),
            _ => start.parse(),
        }
    }
}

impl fmt::Display for ClockTime {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:02}:{:02}", self.0 / 60, self.0 % 60)
    }
}

impl FromStr for ClockTime {
    type Err = BadPeriod;

    fn from_str(text: &str) -> Result<Self, BadPeriod> {
        let plain: String = text
            .to_lowercase()
            .replace(".m.", "m")
            .split_whitespace()
            .collect();
        let (digits, half) = match (plain.strip_suffix("am"), plain.strip_suffix("pm")) {
            (Some(digits), _) => (digits, Some(0)),
            (_, Some(digits)) => (digits, Some(12)),
            _ => (&*plain, None),
        };
        let (hours, minutes) = match digits.split([':', '.', ',']).collect::<Vec<_>>()[..] {
            [hours] => (hours, "00"),
            [hours, minutes] | [hours, minutes, "00"] => (hours, minutes),
            _ => ("", ""),
        };
        let hour = match (hours.parse::<u16>(), half) {
            (Ok(hour @ 1..=12), Some(half)) => Some(hour % 12 + half),
            // Nobody has lessons at half past one in the morning, but that is what it says.
            (Ok(1..=6), None) if hours.len() == 1 => {
                return Err(BadPeriod::HalfOfDay(text.to_owned()));
            }
            (Ok(hour @ 0..=24), None) => Some(hour),
            _ => None,
        };
        let minute = minutes
            .parse::<u16>()
            .ok()
            .filter(|&minute| minute < 60 && minutes.len() == 2);
        let time = hour
            .zip(minute)
            .map(|(hour, minute)| hour * 60 + minute)
            .filter(|&time| time <= MINUTES_A_DAY);
        time.map(Self)
            .ok_or_else(|| BadPeriod::Time(text.to_owned()))
    }
}

impl From<ClockTime> for String {
    fn from(time: ClockTime) -> Self {
        time.to_string()
    }
}

impl TryFrom<String> for ClockTime {
    type Error = BadPeriod;

    fn try_from(text: String) -> Result<Self, BadPeriod> {
        text.parse()
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Period {
    pub day: Day,
    pub start: ClockTime,
    #[serde(default = "Period::usual_minutes")]
    pub minutes: u16,
    #[serde(default)]
    pub subject: String,
    #[serde(default)]
    pub teacher: String,
    #[serde(default)]
    pub code: String,
    #[serde(default)]
    pub link: String,
}

impl Period {
    pub const fn usual_minutes() -> u16 {
        60
    }

    pub fn end(&self) -> ClockTime {
        ClockTime(self.start.0.saturating_add(self.minutes))
    }
}

/// The link, if it is one that may be given to a browser.
pub fn web_link(text: &str) -> Option<url::Url> {
    url::Url::parse(text)
        .ok()
        .filter(|link| matches!(link.scheme(), "http" | "https"))
}

/// The place of the first period that cannot stand, and why.
pub fn find_fault(periods: &[Period]) -> Option<(usize, BadPeriod)> {
    periods.iter().enumerate().find_map(|(place, period)| {
        let overlaps = |other: &&Period| {
            other.day == period.day && other.start < period.end() && period.start < other.end()
        };
        let fault = if period.minutes == 0 || period.end().0 > MINUTES_A_DAY {
            BadPeriod::Length
        } else if !period.link.is_empty() && web_link(&period.link).is_none() {
            BadPeriod::Link(period.link.clone())
        } else {
            let other = periods[..place].iter().find(overlaps)?;
            BadPeriod::Overlap(
                if other.subject.is_empty() {
                    "the period".into()
                } else {
                    other.subject.clone()
                },
                other.start,
            )
        };
        Some((place, fault))
    })
}
