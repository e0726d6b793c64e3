//! One period of the week, and what can be wrong with one.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{MINUTES_A_DAY, clock::Written};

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
    #[error("“{0}” is not a length; write whole minutes, or write it like 1h30 or 1:30")]
    Minutes(String),
    #[error("“{0}” is not a link that starts with http:// or https://")]
    Link(String),
    #[error("it overlaps {0} at {1}")]
    Overlap(String, ClockTime),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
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

    pub fn plus(self, days: i32) -> Self {
        Self::ALL[(self as i32 + days).rem_euclid(7) as usize]
    }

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

/// Minutes after midnight on the wall's clock.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct ClockTime(pub u16);

impl fmt::Display for ClockTime {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:02}:{:02}", self.0 / 60, self.0 % 60)
    }
}

impl FromStr for ClockTime {
    type Err = BadPeriod;

    fn from_str(text: &str) -> Result<Self, BadPeriod> {
        text.parse::<Written>()?.exactly()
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
    /// With nothing said of it but when it is.
    pub fn blank(day: Day, start: ClockTime, minutes: u16) -> Self {
        Self {
            day,
            start,
            minutes,
            subject: String::new(),
            teacher: String::new(),
            code: String::new(),
            link: String::new(),
        }
    }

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
