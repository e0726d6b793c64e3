//! The dates of a list, all read in one order of day and month.

use itertools::Itertools;
use jiff::civil::Date;

use super::{Remarks, at};
use crate::{
    algorithms::{
        timetable::{
            Day,
            dates::{Order, days_spanned},
        },
        typed::excerpt,
    },
    lab::prelude::*,
};

pub const PASSED_OVER: &str = "Passed over the dates, and went by the days.";

/// A row's date, which may be blank.
pub struct Written<'a> {
    pub text: &'a str,
    /// What another column says that it falls on.
    pub day: Option<Day>,
    pub line: usize,
}

impl Written<'_> {
    fn read(&self, order: Order) -> Option<Date> {
        let date = order.read(split(self.text).0.unwrap_or(self.text))?;
        Some(date).filter(|date| self.day.is_none_or(|day| day == date.weekday().into()))
    }

    fn refusal(&self, fault: &str) -> Refusal {
        at(format!("row {}", self.line))(format!(
            "“{}” {fault}; write dates like 2027-01-04, or name the day in a column headed “day”",
            excerpt(self.text)
        ))
    }
}

pub fn is_date(text: &str) -> bool {
    Order::BOTH.iter().any(|order| order.read(text).is_some())
}

/// A cell's date, if it starts with one, and its time.
pub fn split(cell: &str) -> (Option<&str>, &str) {
    let joints = cell.match_indices([' ', 'T']).take(4);
    let mut halves = joints.map(|(joint, _)| (&cell[..joint], &cell[joint + 1..]));
    match halves.find(|(date, _)| !date.contains(':') && date.len() >= 6 && is_date(date)) {
        Some((date, time)) => (Some(date), time),
        None => (None, cell),
    }
}

/// A date for each row, or none at all if the rows name their days and the dates add nothing.
pub fn settle(dates: &[Written], remarks: &mut Remarks) -> Result<Vec<Date>, Refusal> {
    if dates.iter().all(|date| date.text.is_empty()) {
        return Ok(Vec::new());
    }
    let read = |order| {
        dates
            .iter()
            .map(|date| date.read(order).ok_or(date))
            .try_collect::<_, Vec<_>, _>()
    };
    let (day_first, month_first) = match Order::BOTH.map(read) {
        [Ok(day_first), Ok(month_first)] => (day_first, month_first),
        [Ok(dates), _] | [_, Ok(dates)] => return Ok(dates),
        [Err(one), Err(other)] => {
            let by_day = dates.iter().map(|date| (date.day, date.text)).unique();
            let is_one_week = by_day.map(|(day, _)| day).all_unique();
            let bad = std::cmp::max_by_key(one, other, |date| date.line);
            return match bad.day {
                _ if is_one_week && dates.iter().all(|date| date.day.is_some()) => {
                    remarks.push(PASSED_OVER.to_owned());
                    Ok(Vec::new())
                }
                Some(day) => Err(bad.refusal(&format!("is not the date of a {day}"))),
                None => Err(bad.refusal("is not a date")),
            };
        }
    };
    let mut readings = day_first.iter().zip(&month_first).zip(dates);
    let Some(((one, other), written)) = readings.find(|((one, other), _)| one != other) else {
        return Ok(day_first);
    };
    let [one, other] = [one, other].map(|date| date.strftime("%A %-d %B").to_string());
    let is_a_week = |dates: &[Date]| days_spanned(dates.iter().copied()) <= 7;
    let (dates, meant) = match (is_a_week(&day_first), is_a_week(&month_first)) {
        (true, false) => (day_first, one),
        (false, true) => (month_first, other),
        _ if dates.iter().all(|date| date.day.is_some()) => return Ok(day_first),
        _ => return Err(written.refusal(&format!("is ambiguous: it could be {one} or {other}"))),
    };
    remarks.push(format!(
        "“{}” was read as {meant}, which puts all the dates in one week.",
        written.text
    ));
    Ok(dates)
}
