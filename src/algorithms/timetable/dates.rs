//! Dates as people write them, where 01/04 may be in January or in April.

use itertools::Itertools;
use jiff::civil::Date;

use super::Day;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Order {
    DayFirst,
    MonthFirst,
}

impl Order {
    pub const BOTH: [Self; 2] = [Self::DayFirst, Self::MonthFirst];

    /// The order matters only where the year is last and the month is a number. A date that names
    /// its day of the week must fall on it.
    pub fn read(self, text: &str) -> Option<Date> {
        let lower = text.to_lowercase();
        let words = lower.split(|letter: char| !letter.is_alphanumeric());
        let (mut numbers, mut month, mut weekday) = (Vec::new(), None, None);
        for word in words.filter(|word| !["", "of"].contains(word)).take(6) {
            if let Some(named) = month_named(word) {
                month = Some(named);
            } else if let Some(named) = Day::named(word) {
                weekday = Some(named);
            } else {
                let digits = word.trim_end_matches(['s', 't', 'n', 'd', 'r', 'h']);
                numbers.push(digits.parse::<i16>().ok()?);
            }
        }
        let (year, month, day) = match (month, &numbers[..], self) {
            (Some(month), &[year @ (1000..), day] | &[day, year], _) => (year, month, day),
            (None, &[year @ (1000..), month, day], _) => (year, month, day),
            (None, &[day, month, year], Self::DayFirst) => (year, month, day),
            // Those who put the month first do not write dots.
            (None, &[day, month, year], _) if text.contains('.') => (year, month, day),
            (None, &[month, day, year], Self::MonthFirst) => (year, month, day),
            _ => return None,
        };
        let year = if year < 100 { year + 2000 } else { year };
        let date = Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()?;
        Some(date).filter(|date| weekday.is_none_or(|day| day == date.weekday().into()))
    }
}

/// Of a lower-case word, from 1.
pub fn month_named(word: &str) -> Option<i16> {
    let is_meant = |name: &&str| word.len() >= 3 && name.starts_with(word);
    Some(MONTHS.iter().position(is_meant)? as i16 + 1)
}

/// Counted from a Monday, so that dividing by 7 gives a week.
pub fn day_number(date: Date) -> i32 {
    (date.duration_since(Date::constant(2001, 1, 1)).as_hours() / 24) as i32
}

/// From the earliest date to the latest.
pub fn days_spanned(dates: impl IntoIterator<Item = Date>) -> i32 {
    let ends = dates.into_iter().map(day_number).minmax().into_option();
    ends.map_or(0, |(first, last)| last - first + 1)
}
