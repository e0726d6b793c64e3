//! A list: a period a row, under headings.

use foldhash::HashMap;
use itertools::Itertools;

use super::{
    Entry, HEADINGS, Remarks, at,
    cells::{Cells, Row},
    columns::{self, Column},
    dated,
    grid::day_headed,
    passed_over, remark_on_afternoons,
    weeks::{self, Series},
};
use crate::{
    algorithms::{
        timetable::{
            BadPeriod, Day, Period,
            clock::{Clock, Length, Span},
        },
        typed::is_comment,
    },
    lab::prelude::*,
};

/// With no unit, lengths that are all less than this are more likely hours or periods.
const FEWEST_MINUTES: f64 = 10.0;

struct Headings<'a> {
    row: &'a Row,
    columns: HashMap<Column, usize>,
}

enum Kind<'a> {
    Period,
    /// Heads the rows below it.
    Day(&'a str),
    Note(&'a str),
    AllDay,
    /// A ruled line, or the headings again.
    Decoration,
}

/// What a row says of when it is.
struct Timing<'a> {
    row: &'a Row,
    /// Empty if only the date tells.
    days: Vec<Day>,
    date: &'a str,
    span: Span,
    length: Option<Length>,
}

/// `None` if no row has a list's headings.
pub fn read(cells: &Cells, remarks: &mut Remarks) -> Option<Result<Vec<Entry>, Refusal>> {
    let mut rows = cells.rows.iter().enumerate();
    let (index, headings) = rows.find_map(|(index, row)| Some((index, Headings::of(row)?)))?;
    Some(headings.entries(&cells.rows[..index], &cells.rows[index + 1..], remarks))
}

impl<'a> Headings<'a> {
    fn of(row: &'a Row) -> Option<Self> {
        let known = row.cells().enumerate();
        let known = known.filter_map(|(index, heading)| Some((Column::headed(heading)?, index)));
        let best_last = known.sorted_by_key(|&((_, rank), index)| std::cmp::Reverse((rank, index)));
        let mut columns: HashMap<_, _> = best_last
            .map(|((column, _), index)| (column, index))
            .collect();
        if let Some(&code) = columns
            .get(&Column::Code)
            .filter(|&&code| columns::names_a_course(row.cell(code)))
        {
            columns.entry(Column::Subject).or_insert(code);
        }
        let has = |column| columns.contains_key(&column);
        // A start may hold its own date, and a day may head its rows.
        let says_day = has(Column::Day) || has(Column::Date) || has(Column::Subject);
        let is_grid = || {
            let days = row.cells().filter_map(day_headed).count();
            let is_subject = |cell: &&str| *cell == row.cell(columns[&Column::Subject]);
            days > 1
                || !has(Column::Day)
                    && (days > 0
                        || has(Column::Subject) && row.cells().filter(is_subject).count() > 1)
        };
        (has(Column::Start) && says_day && !is_grid()).then_some(Self { row, columns })
    }

    fn cell(&self, row: &'a Row, column: Column) -> &'a str {
        self.columns
            .get(&column)
            .map_or("", |&index| row.cell(index))
    }

    fn entries(
        &self,
        titles: &'a [Row],
        rows: &'a [Row],
        remarks: &mut Remarks,
    ) -> Result<Vec<Entry>, Refusal> {
        self.remark_on_columns(rows, remarks);
        let mut timings = self.timings(titles, rows, remarks)?;
        if timings.iter().any(|timing| self.is_for_a_term(timing)) {
            remarks.push(dated::PASSED_OVER.to_owned());
            if let Some(timing) = timings.iter().find(|timing| timing.days.is_empty()) {
                return Err(at(timing.row.place())(
                    "it has a date but, unlike other rows, no day",
                ));
            }
            timings.iter_mut().for_each(|timing| timing.date = "");
        }
        let dates = timings.iter().map(|timing| dated::Written {
            text: timing.date,
            day: timing.days.iter().copied().exactly_one().ok(),
            line: timing.row.line,
        });
        let dates = dated::settle(&dates.collect_vec(), remarks)?;
        if dates.is_empty() {
            self.check_one_week(&timings)?;
        }
        for (timing, date) in timings.iter_mut().zip(&dates) {
            timing.days = vec![date.weekday().into()];
        }

        let occasions = || {
            let timings = timings.iter();
            timings.flat_map(|timing| timing.days.iter().map(move |&day| (day, timing)))
        };
        let mut clock = Clock::of(occasions().map(|(day, timing)| (day, &timing.span)));
        if self.row.cells().eq(HEADINGS) {
            clock.assume_twenty_four_hours();
        }
        let unit = self.unit(&timings)?;
        let entries = occasions().map(|(day, timing)| {
            let place = timing.row.place();
            let period = self.period(day, timing, unit, &mut clock);
            let period = period.map_err(at(&place))?;
            Ok(Entry { place, period })
        });
        let entries = entries.collect::<Result<Vec<_>, Refusal>>()?;
        remark_on_afternoons(&clock, remarks);
        if dates.is_empty() {
            return Ok(entries);
        }
        let series = entries.into_iter().zip(dates);
        weeks::usual_week(
            series
                .map(|(entry, date)| Series::once(entry, date))
                .collect(),
            remarks,
        )
    }

    fn remark_on_columns(&self, rows: &[Row], remarks: &mut Remarks) {
        // These only say which rows belong together.
        let is_read =
            |(column, _): &(&Column, &usize)| ![Column::Week, Column::EndDate].contains(column);
        let read = self
            .columns
            .iter()
            .filter(is_read)
            .map(|(_, &index)| index)
            .collect_vec();
        let unread = (0..self.row.width()).filter(|index| !read.contains(index));
        let names = unread.filter_map(|index| match self.row.cell(index) {
            "" => (rows.iter().any(|row| !row.cell(index).is_empty()))
                .then(|| format!("column {}", index + 1)),
            heading => Some(heading.to_owned()),
        });
        let names = names.collect_vec();
        passed_over("these columns", names.iter().map(String::as_str), remarks);
        if !self.columns.contains_key(&Column::Subject) {
            remarks.push("No column is headed “subject”, so the periods have none.".to_owned());
        }
    }

    fn timings(
        &self,
        titles: &'a [Row],
        rows: &'a [Row],
        remarks: &mut Remarks,
    ) -> Result<Vec<Timing<'a>>, Refusal> {
        let (mut timings, mut notes, mut all_day) = (Vec::new(), Vec::new(), Vec::new());
        let titles = titles.iter().flat_map(Row::filled);
        let title = titles
            .clone()
            .last()
            .filter(|title| Day::named(title).is_some());
        let (mut day, mut date) = (title.unwrap_or_default(), "");
        for row in rows {
            let cell = |column| self.cell(row, column);
            match self.kind(row) {
                Kind::Decoration => {}
                Kind::Day(named) => (day, date) = (named, ""),
                Kind::Note(text) => notes.push(text),
                Kind::AllDay => all_day.push(cell(Column::Subject)),
                Kind::Period => {
                    // A merged cell is saved as its text in the first row and blanks below.
                    let own = (
                        cell(Column::Day),
                        self.date(row, Column::Date, Column::Start),
                    );
                    if own != ("", "") {
                        (day, date) = own;
                    }
                    timings.push(self.timing(row, day, date).map_err(at(row.place()))?);
                }
            }
        }
        weeks::check_labels(titles.chain(notes.iter().copied()))?;
        passed_over("rows that are not periods", notes, remarks);
        passed_over("events that last all day", all_day, remarks);
        Ok(timings)
    }

    fn kind(&self, row: &'a Row) -> Kind<'a> {
        let cell = |column| self.cell(row, column);
        let first = row.filled().next().unwrap_or_default();
        let margin = self.row.cells().take_while(|cell| cell.is_empty()).count();
        let is_lone = row.width() <= margin + 1;
        let has_start = cell(Column::Start).parse::<Span>().is_ok();
        let is_rule = |cell: &str| cell.trim_matches(['-', '=', ':']).is_empty();
        let is_total = first.to_lowercase().starts_with("total");
        let is_all_day = ["true", "yes"].contains(&&*cell(Column::AllDay).to_lowercase());
        if row.cells().eq(self.row.cells()) || row.cells().all(is_rule) {
            Kind::Decoration
        } else if is_lone && Day::named(first).is_some() {
            Kind::Day(first)
        } else if (is_lone || is_comment(first) || is_total) && !has_start {
            Kind::Note(first)
        } else if is_all_day || cell(Column::Day).is_empty() && self.ends_on_another_date(row) {
            Kind::AllDay
        } else {
            Kind::Period
        }
    }

    /// From its own column, or from in front of a time.
    fn date(&self, row: &'a Row, date: Column, time: Column) -> &'a str {
        match self.cell(row, date) {
            "" => dated::split(self.cell(row, time)).0.unwrap_or_default(),
            date => date,
        }
    }

    fn ends_on_another_date(&self, row: &'a Row) -> bool {
        let start = self.date(row, Column::Date, Column::Start);
        !start.is_empty() && !["", start].contains(&self.date(row, Column::EndDate, Column::End))
    }

    /// Whether its dates say when a course begins and ends, and not when one lesson is.
    fn is_for_a_term(&self, timing: &Timing<'a>) -> bool {
        !timing.date.is_empty() && (timing.days.len() > 1 || self.ends_on_another_date(timing.row))
    }

    fn timing(&self, row: &'a Row, day: &'a str, date: &'a str) -> Result<Timing<'a>, Refusal> {
        if row.width() > self.row.width() {
            return Err(Refusal::new(
                "it has more cells than there are headings; put quotation marks round any text \
                 that has a separator in it",
            ));
        }
        if self.cell(row, Column::Start).is_empty() {
            return Err(Refusal::new(
                "it has no start; give it a time, or take the row out",
            ));
        }
        let (days, date) = match Day::several(day) {
            Ok(days) => (days, date),
            Err(_) if day.is_empty() && date.is_empty() => {
                return Err(Refusal::new(
                    "it has no day or date; add a column headed “day”",
                ));
            }
            Err(_) if day.is_empty() => (Vec::new(), date),
            Err(_) if dated::is_date(day) => (Vec::new(), day),
            Err(fault) => return Err(fault.into()),
        };
        let mut span: Span = dated::split(self.cell(row, Column::Start)).1.parse()?;
        let (_, end) = dated::split(self.cell(row, Column::End));
        if span.end.is_none() && !end.is_empty() {
            span.end = Some(end.parse()?);
        }
        let length = Some(self.cell(row, Column::Length));
        let length = length.filter(|length| span.end.is_none() && !length.is_empty());
        Ok(Timing {
            row,
            days,
            date,
            length: length.map(str::parse).transpose()?,
            span,
        })
    }

    /// "1-12" and "both" are weeks that other lessons share, but "A" and "B" are not.
    fn check_one_week(&self, timings: &[Timing]) -> Result<(), Refusal> {
        let named = timings.iter().filter_map(|timing| {
            let text = self.cell(timing.row, Column::Week);
            Some((weeks::name(text)?, text, timing.row))
        });
        match named.unique_by(|(name, ..)| name.clone()).next_tuple() {
            Some(((_, one, _), (_, other, row))) => Err(weeks::two(one, other).within(row.place())),
            None => Ok(()),
        }
    }

    /// What a bare length counts, in minutes.
    fn unit(&self, timings: &[Timing]) -> Result<u16, Refusal> {
        let heading = self.cell(self.row, Column::Length);
        let bare = timings.iter().filter_map(|timing| match timing.length {
            Some(Length::Bare(number)) => Some((number, timing.row)),
            _ => None,
        });
        let longest = bare.max_by(|(one, _), (other, _)| one.total_cmp(other));
        match (columns::unit(heading), longest) {
            (Some(unit), _) => Ok(unit),
            (None, Some((number, row))) if number < FEWEST_MINUTES => {
                Err(at(row.place())(format!(
                    "“{number}” could be hours or minutes; head the column “{heading} (hours)” or \
                 “{heading} (minutes)”"
                )))
            }
            (None, _) => Ok(1),
        }
    }

    fn period(
        &self,
        day: Day,
        timing: &Timing<'a>,
        unit: u16,
        clock: &mut Clock,
    ) -> Result<Period, BadPeriod> {
        let slot = clock.settle(day, &timing.span)?;
        let length = timing.length.map(|length| length.minutes(unit));
        let minutes = slot.minutes.or(length.transpose()?);
        let text = |column| self.cell(timing.row, column).to_owned();
        Ok(Period {
            day,
            start: slot.start,
            minutes: minutes.unwrap_or(Period::usual_minutes()),
            subject: text(Column::Subject),
            teacher: text(Column::Teacher),
            code: text(Column::Code),
            link: text(Column::Link),
        })
    }
}
