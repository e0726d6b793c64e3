//! One week out of many dates, and the signs that a timetable has two.

use itertools::Itertools;
use jiff::civil::Date;

use super::{Entry, Remarks, passed_over};
use crate::{
    algorithms::{
        timetable::dates::{day_number, days_spanned},
        typed::excerpt,
    },
    lab::prelude::*,
};

const ONE_WEEK: &str = "a timetable holds one, so import each from a file of its own";

pub fn two(one: &str, other: &str) -> Refusal {
    let [one, other] = [one, other].map(excerpt);
    Refusal::new(format!(
        "there are two weeks, “{one}” and “{other}”; {ONE_WEEK}"
    ))
}

/// For other signs of them than their names.
pub fn several(sign: &str) -> Refusal {
    Refusal::new(format!(
        "{sign}, so there are two weeks or more; {ONE_WEEK}"
    ))
}

/// What tells one week from another, in a cell that names a single week.
pub fn name(text: &str) -> Option<String> {
    let lower = text.to_lowercase();
    let name = lower
        .trim_start_matches("week")
        .trim_start_matches("wk")
        .trim_end_matches("weeks")
        .trim_end_matches("week")
        .trim();
    let is_shared = ["", "all", "both", "every", "each", "ab", "ly"].contains(&name);
    (name.chars().all(char::is_alphanumeric) && !is_shared).then(|| name.to_owned())
}

/// Refuses texts that speak of the likes of both “Week A” and “Week B”.
pub fn check_labels<'a>(texts: impl Iterator<Item = &'a str>) -> Result<(), Refusal> {
    let labels = texts.flat_map(|text| {
        let words = text.split(|letter: char| !letter.is_alphanumeric());
        words.filter(|word| !word.is_empty()).tuple_windows()
    });
    let is_any =
        |word: &str, names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
    let labels = labels.filter(|&(first, second): &(&str, &str)| {
        let is_name =
            second.len() == 1 || second.parse::<u8>().is_ok() || is_any(second, &["one", "two"]);
        is_any(first, &["week", "wk"]) && is_name
            || is_any(first, &["odd", "even"]) && is_any(second, &["week", "weeks"])
    });
    let labels = labels.map(|(first, second)| format!("{first} {second}"));
    match labels.unique_by(|label| name(label)).next_tuple() {
        Some((one, other)) => Err(two(&one, &other)),
        None => Ok(()),
    }
}

/// A period that comes every week from one date to another, which may be the same.
pub struct Series {
    pub entry: Entry,
    pub first: Date,
    pub last: Date,
}

impl Series {
    pub fn once(entry: Entry, date: Date) -> Self {
        Self {
            entry,
            first: date,
            last: date,
        }
    }

    fn subject(&self) -> &str {
        &self.entry.period.subject
    }
}

/// The periods of a single week's dates; or, of more, those that come every week.
pub fn usual_week(series: Vec<Series>, remarks: &mut Remarks) -> Result<Vec<Entry>, Refusal> {
    let span = days_spanned(series.iter().flat_map(|series| [series.first, series.last]));
    let (mut weekly, once): (Vec<_>, Vec<_>) = joined(series)?
        .into_iter()
        .partition(|series| series.first < series.last);
    // The lessons of a day that the dates cover only once had no chance to come again.
    let all = || weekly.iter().chain(&once);
    let covered = all()
        .flat_map(|series| [series.first, series.last])
        .unique();
    let covered = covered.counts_by(|date| date.weekday());
    let is_week_itself =
        once.len() > weekly.len() && days_spanned(once.iter().map(|series| series.first)) <= 7;
    let (kept, odd): (Vec<_>, Vec<_>) = once.into_iter().partition(|series| match span {
        ..=7 => true,
        8..=14 => !weekly.is_empty() && covered[&series.first.weekday()] == 1,
        _ => is_week_itself,
    });
    if let Some(series) = odd.last().filter(|_| span <= 14 || weekly.is_empty()) {
        let sign = format!(
            "the dates span {span} days, and “{}” is not in every week",
            excerpt(series.subject())
        );
        return Err(several(&sign).within(&series.entry.place));
    }
    passed_over(
        "what happens only once",
        odd.iter().map(Series::subject),
        remarks,
    );
    if span > 14 {
        keep_fullest_week(&mut weekly, remarks);
    }
    let entries = weekly.into_iter().chain(kept).map(|series| series.entry);
    Ok(entries.collect())
}

/// Makes one series of all those with the same times and subject.
fn joined(mut series: Vec<Series>) -> Result<Vec<Series>, Refusal> {
    fn lesson(series: &Series) -> impl Ord {
        let period = &series.entry.period;
        (
            period.day,
            period.start,
            period.minutes,
            &period.subject,
            &period.code,
        )
    }
    series.sort_by(|one, other| (lesson(one), one.first).cmp(&(lesson(other), other.first)));
    let lessons = series.chunk_by(|one, other| lesson(one) == lesson(other));
    let mut fortnights = 0;
    let joined = lessons.map(|times| {
        let dates = times.iter().map(|series| day_number(series.first)).dedup();
        let gaps = dates
            .tuple_windows()
            .map(|(one, next)| next - one)
            .collect_vec();
        let is_dated = times.iter().all(|series| series.first == series.last);
        let latest = &times[times.len() - 1];
        // A holiday may put a fortnightly lesson out of step, but never brings two together.
        if is_dated && !gaps.contains(&7) {
            fortnights += gaps.iter().filter(|&&gap| gap == 14).count();
        }
        if fortnights > 1 {
            return Err(fortnightly(latest.subject()).within(&latest.entry.place));
        }
        let last = times
            .iter()
            .map(|series| series.last)
            .fold(latest.last, Date::max);
        let is_weekly = !is_dated || gaps.contains(&7);
        Ok(Series {
            entry: latest.entry.clone(),
            first: if is_weekly { times[0].first } else { last },
            last,
        })
    });
    joined.collect()
}

pub fn fortnightly(subject: &str) -> Refusal {
    several(&format!("“{}” does not come every week", excerpt(subject)))
}

/// Of several terms, keeps the one with the most lessons, or the latest of those.
fn keep_fullest_week(weekly: &mut Vec<Series>, remarks: &mut Remarks) {
    let week = |date| day_number(date).div_euclid(7);
    let [firsts, lasts] = [
        |series: &Series| series.first,
        |series: &Series| series.last,
    ]
    .map(|end| weekly.iter().map(end).sorted().collect_vec());
    let running = |&&date: &&Date| {
        firsts.partition_point(|&first| week(first) <= week(date))
            - lasts.partition_point(|&last| week(last) < week(date))
    };
    let Some(&fullest) = firsts.iter().max_by_key(running) else {
        return;
    };
    let is_out =
        |series: &mut Series| !(week(series.first)..=week(series.last)).contains(&week(fullest));
    let others = weekly.extract_if(.., is_out).collect_vec();
    let what = format!(
        "what is not on in the fullest week, that of {}",
        fullest.strftime("%-d %B %Y")
    );
    passed_over(&what, others.iter().map(Series::subject), remarks);
}
