//! A week of lessons, and which block of the day it is at any moment.

pub mod clock;
pub mod dates;
mod days;
mod period;
#[cfg(test)]
mod tests;

use jiff::{SignedDuration, Zoned, civil::Time};

pub use self::period::{BadPeriod, ClockTime, Day, Period, find_fault, web_link};

const MINUTES_A_DAY: u16 = 24 * 60;

/// A gap between lessons that is at least this long, and takes in part of these hours, is lunch.
const LUNCH_MINUTES: u16 = 30;
const LUNCH_HOURS: (ClockTime, ClockTime) = (ClockTime(12 * 60), ClockTime(14 * 60));

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Activity {
    /// By its place among the periods.
    Lesson(usize),
    BeforeSchool,
    Break,
    Lunch,
    AfterSchool,
    Weekend,
    /// A weekday with no periods.
    NothingEntered,
}

/// Part of a day, from its start up to but not including its end.
#[derive(Debug, Clone, PartialEq)]
pub struct Block {
    pub activity: Activity,
    pub start: Zoned,
    pub end: Zoned,
}

/// The places of a day's periods, in the order of their times.
pub fn periods_on(periods: &[Period], day: Day) -> Vec<usize> {
    let mut places: Vec<_> = (0..periods.len())
        .filter(|&place| periods[place].day == day)
        .collect();
    places.sort_by_key(|&place| periods[place].start);
    places
}

/// A day from midnight to midnight, as each activity and when it starts.
fn day_plan(periods: &[Period], day: Day) -> Vec<(Activity, ClockTime)> {
    let mut plan = Vec::new();
    let (mut free_from, mut has_lunched) = (ClockTime(0), false);
    for place in periods_on(periods, day) {
        let start = periods[place].start;
        let is_lunch = start.0.saturating_sub(free_from.0) >= LUNCH_MINUTES
            && free_from < LUNCH_HOURS.1
            && start > LUNCH_HOURS.0;
        let gap = match plan.is_empty() {
            true => Activity::BeforeSchool,
            false if is_lunch && !std::mem::replace(&mut has_lunched, true) => Activity::Lunch,
            false => Activity::Break,
        };
        plan.extend([(gap, free_from), (Activity::Lesson(place), start)]);
        free_from = periods[place].end();
    }
    let rest = if !plan.is_empty() {
        Activity::AfterSchool
    } else if day.is_weekend() {
        Activity::Weekend
    } else {
        Activity::NothingEntered
    };
    plan.push((rest, free_from));
    plan
}

/// The block that `now` is in, and those after it for a week. A lesson keeps to the clock on the
/// wall, so a block is an hour shorter or longer when that changes for summer time.
pub fn blocks_from(periods: &[Period], now: &Zoned) -> impl Iterator<Item = Block> {
    let moments = now
        .date()
        .series(jiff::Span::new().days(1))
        .take(9)
        .flat_map(move |date| {
            day_plan(periods, date.weekday().into())
                .into_iter()
                .filter_map(move |(activity, time)| {
                    let on_the_wall = date
                        .to_datetime(Time::midnight())
                        .checked_add(SignedDuration::from_mins(time.0.into()))
                        .ok()?;
                    Some((
                        activity,
                        on_the_wall.to_zoned(now.time_zone().clone()).ok()?,
                    ))
                })
        });
    let blocks =
        itertools::Itertools::tuple_windows(moments).map(|((activity, start), (_, end))| Block {
            activity,
            start,
            end,
        });
    blocks.filter(move |block| block.start < block.end && block.end > *now)
}

/// The present block and the next. After the day's last lesson, the next is the next lesson.
pub fn present_and_next(periods: &[Period], now: &Zoned) -> Option<(Block, Option<Block>)> {
    let mut blocks = blocks_from(periods, now);
    let present = blocks.next()?;
    let is_worth_telling = |block: &Block| {
        block.start.date() == now.date() || matches!(block.activity, Activity::Lesson(_))
    };
    Some((present, blocks.find(is_worth_telling)))
}
