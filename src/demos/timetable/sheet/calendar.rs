//! An iCalendar file: its events as the periods of one week.

use icalendar::parser::{Component, Property, read_calendar_simple, unfold};
use itertools::Itertools;
use jiff::{
    SpanRelativeTo, ToSpan,
    civil::{Date, DateTime},
    tz::TimeZone,
};

use super::{
    Entry, LONGEST_TEXT, Remarks, at, passed_over,
    weeks::{self, Series},
};
use crate::{
    algorithms::{
        timetable::{ClockTime, Day, Period, dates::day_number, web_link},
        typed::excerpt,
    },
    lab::prelude::*,
};

const MOST_EVENTS: usize = 20_000;
const MOST_LINES: usize = 500_000;
/// An alarm in an event in a calendar is 3 deep. The parser recurses.
const DEEPEST: i32 = 8;
/// Of those that an event lists besides its rule: enough for a year of weeks.
const MOST_EXTRA_DATES: usize = 53;
const UTC: &str = "UTC";

fn starts_with(text: &str, start: &str) -> bool {
    (text.get(..start.len())).is_some_and(|text| text.eq_ignore_ascii_case(start))
}

pub fn is_calendar(text: &str) -> bool {
    let mut lines = text.lines().take(10);
    lines.any(|line| starts_with(line.trim_start(), "BEGIN:VCALENDAR"))
}

/// Why an event is not one of the week's periods.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Omission {
    AllDay,
    Overnight,
    Cancelled,
    Exception,
    Seldom,
}

impl Omission {
    fn events(self) -> &'static str {
        match self {
            Self::AllDay => "events that last all day",
            Self::Overnight => "events that take no time or run past midnight",
            Self::Cancelled => "cancelled events",
            Self::Exception => "changes to a single date",
            Self::Seldom => "events that do not repeat by the day or the week",
        }
    }
}

pub fn read(text: &str, remarks: &mut Remarks) -> Result<Vec<Entry>, Refusal> {
    let text = content_lines(text)?;
    let calendars =
        read_calendar_simple(&text).map_err(|error| match error.input.lines().next() {
            Some(line) => Refusal::new(format!(
                "the calendar cannot be read at “{}”",
                excerpt(line)
            )),
            None => Refusal::new("the calendar is cut short: a BEGIN has no END"),
        })?;
    let parts = calendars.iter().flat_map(|calendar| &calendar.components);
    let events = parts.filter(|part| part.name.as_str().eq_ignore_ascii_case("VEVENT"));
    let events = events.map(Event).collect_vec();
    let zones = || {
        events
            .iter()
            .filter_map(|event| zone_of(event.property("DTSTART")?))
    };
    let stated = calendars
        .iter()
        .find_map(|calendar| Event(calendar).text("X-WR-TIMEZONE"));
    let home = Home::new(stated.or_else(|| zones().find(|&zone| zone != UTC)));

    let (mut series, mut omitted) = (Vec::new(), Vec::new());
    for event in &events {
        match event.series(&home).map_err(at(event.place()))? {
            Ok(days) => series.extend(days),
            Err(omission) => omitted.push((omission, event.subject())),
        }
        if series.len() + omitted.len() > MOST_EVENTS {
            let most = grouped(MOST_EVENTS as u64);
            return Err(Refusal::new(format!(
                "a calendar may have at most {most} events"
            )));
        }
    }
    if zones().next().is_some() {
        remarks.push(format!("The times are those of {}.", home.name));
    }
    let details = [("LOCATION", "Location"), ("DESCRIPTION", "Description")].into_iter();
    let details = details.filter(|(name, _)| events.iter().any(|event| event.text(name).is_some()));
    passed_over("these details", details.map(|(_, detail)| detail), remarks);
    omitted.sort();
    for events in omitted.chunk_by(|(one, _), (other, _)| one == other) {
        passed_over(
            events[0].0.events(),
            events.iter().map(|&(_, subject)| subject),
            remarks,
        );
    }
    weeks::usual_week(series, remarks)
}

/// Unfolded and ended with CRLF, without which the parser searches the whole file for each line.
fn content_lines(text: &str) -> Result<String, Refusal> {
    let unfolded = unfold(
        &text
            .lines()
            .filter(|line| !line.trim().is_empty())
            .join("\n"),
    );
    let lines = unfolded.lines().map(str::trim);
    let lines = lines.skip_while(|line| !starts_with(line, "BEGIN:"));
    let (mut content, mut depth) = (String::new(), 0);
    for (line, number) in lines.zip(1..) {
        depth += i32::from(starts_with(line, "BEGIN:")) - i32::from(starts_with(line, "END:"));
        if number > MOST_LINES || depth > DEEPEST {
            return Err(Refusal::new(format!(
                "a calendar may have at most {} lines, nested {DEEPEST} deep",
                grouped(MOST_LINES as u64)
            )));
        }
        content.extend([line, "\r\n"]);
    }
    Ok(content)
}

fn parameter<'a>(property: &'a Property, name: &str) -> Option<&'a str> {
    let mut parameters = property.params.iter();
    let found = parameters.find(|found| found.key.as_str().eq_ignore_ascii_case(name))?;
    Some(found.val.as_ref()?.as_str().trim_matches('"'))
}

/// `None` for a time that is the same on every wall.
fn zone_of<'a>(time: &'a Property) -> Option<&'a str> {
    let is_universal = time.val.as_str().ends_with(['Z', 'z']);
    is_universal.then_some(UTC).or(parameter(time, "TZID"))
}

/// The zone on whose wall the timetable hangs: the calendar's own, or else this computer's.
struct Home {
    name: String,
    /// `None` for a name that only the calendar's maker knows, such as Outlook's.
    zone: Option<TimeZone>,
}

impl Home {
    fn new(name: Option<&str>) -> Self {
        let zone = name.map_or(Some(TimeZone::system()), |name| TimeZone::get(name).ok());
        let name = name.or(zone.as_ref().and_then(TimeZone::iana_name));
        Self {
            name: name.unwrap_or("this computer").to_owned(),
            zone,
        }
    }

    fn wall_time(&self, time: DateTime, zone: Option<&str>) -> Result<DateTime, Refusal> {
        let Some(name) = zone.filter(|&name| name != self.name) else {
            return Ok(time);
        };
        let (zone, home) = TimeZone::get(name)
            .ok()
            .zip(self.zone.clone())
            .ok_or_else(|| {
                Refusal::new(format!(
                    "times in “{}” cannot be changed to “{}”; put every event in one time zone",
                    excerpt(name),
                    excerpt(&self.name)
                ))
            })?;
        Ok(time.to_zoned(zone)?.with_time_zone(home).datetime())
    }
}

fn date_and_time(text: &str) -> Result<DateTime, Refusal> {
    text.trim_end_matches(['Z', 'z']).parse().map_err(|_| {
        Refusal::new(format!(
            "“{}” is not a time such as 20270104T090000",
            excerpt(text)
        ))
    })
}

struct Event<'a>(&'a Component<'a>);

impl<'a> Event<'a> {
    fn properties(&self, name: &str) -> impl Iterator<Item = &'a Property<'a>> {
        let properties = self.0.properties.iter();
        properties.filter(move |property| property.name.as_str().eq_ignore_ascii_case(name))
    }

    fn property(&self, name: &str) -> Option<&'a Property<'a>> {
        self.properties(name).next()
    }

    fn text(&self, name: &str) -> Option<&'a str> {
        Some(self.property(name)?.val.as_str().trim()).filter(|text| !text.is_empty())
    }

    fn subject(&self) -> &'a str {
        self.text("SUMMARY").unwrap_or_default()
    }

    fn place(&self) -> String {
        let start = self
            .text("DTSTART")
            .map(|start| format!(" at {}", excerpt(start)));
        format!(
            "the event “{}”{}",
            excerpt(self.subject()),
            start.unwrap_or_default()
        )
    }

    /// One for each day of the week that it falls on.
    fn series(&self, home: &Home) -> Result<Result<Vec<Series>, Omission>, Refusal> {
        if self
            .text("STATUS")
            .is_some_and(|status| starts_with(status, "CANCELLED"))
        {
            return Ok(Err(Omission::Cancelled));
        } else if self.property("RECURRENCE-ID").is_some() {
            return Ok(Err(Omission::Exception));
        }
        let begins = self
            .property("DTSTART")
            .ok_or(Refusal::new("it has no start"))?;
        let written = date_and_time(begins.val.as_str())?;
        if !begins.val.as_str().contains(['T', 't']) {
            return Ok(Err(Omission::AllDay));
        }
        let start = home.wall_time(written, zone_of(begins))?;
        let minutes = self.minutes(start, home)?;
        let time = i64::from(start.hour()) * 60 + i64::from(start.minute());
        if minutes < 1 || time + minutes > 24 * 60 {
            return Ok(Err(Omission::Overnight));
        }
        let Some(mut runs) = self.runs(written.date())? else {
            return Ok(Err(Omission::Seldom));
        };
        let extra = self
            .properties("RDATE")
            .flat_map(|dates| dates.val.as_str().split(','));
        let extra = extra.filter_map(|date| date.get(..8)?.parse::<Date>().ok());
        runs.extend(extra.take(MOST_EXTRA_DATES).map(|date| (date, date)));

        let shift = start.date() - written.date();
        let link = ["URL", "X-GOOGLE-CONFERENCE", "LOCATION"].into_iter();
        let link = link
            .filter_map(|name| self.text(name))
            .find(|link| web_link(link).is_some());
        let teacher = self
            .property("ORGANIZER")
            .and_then(|who| parameter(who, "CN"));
        if [Some(self.subject()), teacher, link]
            .iter()
            .flatten()
            .any(|text| text.len() > LONGEST_TEXT)
        {
            let most = grouped(LONGEST_TEXT as u64);
            return Err(Refusal::new(format!(
                "a title, name or link may have at most {most} letters"
            )));
        }
        let series = runs.into_iter().map(|(first, last)| {
            let (first, last) = (first.saturating_add(shift), last.saturating_add(shift));
            let period = Period {
                subject: self.subject().to_owned(),
                teacher: teacher.unwrap_or_default().to_owned(),
                link: link.unwrap_or_default().to_owned(),
                ..Period::blank(
                    first.weekday().into(),
                    ClockTime(time as u16),
                    minutes as u16,
                )
            };
            let entry = Entry {
                place: self.place(),
                period,
            };
            Series { entry, first, last }
        });
        Ok(Ok(series.collect()))
    }

    fn minutes(&self, start: DateTime, home: &Home) -> Result<i64, Refusal> {
        let length = match (self.property("DTEND"), self.text("DURATION")) {
            (Some(end), _) => home
                .wall_time(date_and_time(end.val.as_str())?, zone_of(end))?
                .duration_since(start),
            (None, Some(length)) => length
                .parse::<jiff::Span>()?
                .to_duration(SpanRelativeTo::days_are_24_hours())?,
            (None, None) => return Ok(Period::usual_minutes().into()),
        };
        Ok(length.as_mins())
    }

    /// The first and last dates on each of its days. `None` if it repeats by the month or year.
    fn runs(&self, start: Date) -> Result<Option<Vec<(Date, Date)>>, Refusal> {
        let Some(rule) = self.text("RRULE").map(str::to_uppercase) else {
            return Ok(Some(vec![(start, start)]));
        };
        let part = |name| rule.split(';').find_map(|part| part.strip_prefix(name));
        let unreadable =
            || Refusal::new(format!("“{}” is not a rule for repeating", excerpt(&rule)));
        let number = |name| part(name).map(|text| text.parse::<u16>().map_err(|_| unreadable()));
        let interval = number("INTERVAL=").transpose()?.unwrap_or(1);
        let usual = match (part("FREQ=").ok_or_else(unreadable)?, interval) {
            ("WEEKLY", 1) | ("DAILY", 7) => vec![start.weekday().into()],
            ("DAILY", 1) => Day::ALL.to_vec(),
            ("WEEKLY", 2) | ("DAILY", 14) => return Err(weeks::fortnightly(self.subject())),
            _ => return Ok(None),
        };
        let days = part("BYDAY=").map_or(Ok(usual), Day::several)?;
        let firsts = start.series(1.day()).take(7);
        let firsts = firsts
            .filter(|date| days.contains(&date.weekday().into()))
            .collect_vec();
        let until = part("UNTIL=").map(date_and_time).transpose()?;
        let count = number("COUNT=").transpose()?.map(usize::from);
        let runs = firsts.iter().enumerate().filter_map(|(index, &first)| {
            let days_left = day_number(until.map_or(Date::MAX, DateTime::date)) - day_number(first);
            let repeats = match count {
                Some(count) => count.checked_sub(index + 1)? / firsts.len(),
                None => usize::try_from(days_left).ok()? / 7,
            };
            Some((first, first.saturating_add((repeats as i64).weeks())))
        });
        Ok(Some(runs.collect()))
    }
}
