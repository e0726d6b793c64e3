//! A grid: days along one side and times along the other. Everything here is said of days that
//! run across; a grid whose days run down is turned first.

use std::ops::Range;

use itertools::Itertools;

use super::{
    Entry, MOST_PERIODS, Remarks, at,
    cells::Cells,
    lesson::{Lesson, Part, is_gap},
    passed_over, quoted, remark_on_afternoons, too_many, weeks,
};
use crate::{
    algorithms::{
        timetable::{
            BadPeriod, ClockTime, Day, Period,
            clock::{Clock, Span},
            dates::month_named,
        },
        typed::excerpt,
    },
    lab::prelude::*,
};

/// `None` if no row or column is headed by days.
pub fn read(cells: &Cells, remarks: &mut Remarks) -> Option<Result<Vec<Entry>, Refusal>> {
    let width = cells.rows.iter().map(|row| row.width()).max()?;
    let sheets = [true, false].map(|is_turned| Sheet {
        cells,
        width,
        is_turned,
    });
    let grids = sheets.into_iter().filter_map(Grid::find);
    let grid = grids.max_by_key(|grid| {
        (
            grid.days.len().min(2),
            !grid.times.is_empty(),
            grid.days.len(),
        )
    })?;
    (grid.days.len() > 1 || !grid.times.is_empty()).then(|| grid.entries(remarks))
}

/// The day in a heading such as "Mon", "Monday 4 Jan" or "Monday (A)".
pub fn day_headed(heading: &str) -> Option<Day> {
    Day::named(heading).or_else(|| {
        let words = heading.split(|letter: char| !letter.is_alphanumeric());
        let is_detail = |word: &&str| {
            let word = word.to_lowercase();
            word.len() <= 1
                || word.starts_with(char::is_numeric)
                || ["week", "wk"].contains(&&*word)
                || month_named(&word).is_some()
        };
        let name = words.take(12).filter(|word| !is_detail(word)).exactly_one();
        Day::named(name.ok()?)
    })
}

#[derive(Clone, Copy)]
struct Sheet<'a> {
    cells: &'a Cells,
    width: usize,
    is_turned: bool,
}

impl<'a> Sheet<'a> {
    fn turned<T>(self, row: T, column: T) -> (T, T) {
        if self.is_turned {
            (column, row)
        } else {
            (row, column)
        }
    }

    /// Rows, then columns.
    fn size(self) -> (usize, usize) {
        self.turned(self.cells.rows.len(), self.width)
    }

    fn cell(self, row: usize, column: usize) -> &'a str {
        let (row, column) = self.turned(row, column);
        self.cells.rows[row].cell(column)
    }

    fn filled(self, row: usize, columns: Range<usize>) -> impl Iterator<Item = &'a str> + Clone {
        let cells = columns.map(move |column| self.cell(row, column));
        cells.filter(|cell| !cell.is_empty())
    }

    fn place(self, row: usize, column: usize) -> String {
        let (row, column) = self.turned(row, column);
        format!("{}, column {}", self.cells.rows[row].place(), column + 1)
    }

    /// Each day that heads a column of this row.
    fn days(self, row: usize) -> Vec<(Day, usize)> {
        let columns = 0..self.size().1;
        let days = columns.filter_map(|column| Some((day_headed(self.cell(row, column))?, column)));
        let text = |column| self.cell(row, column);
        days.dedup_by(|(_, one), (_, next)| text(*one) == text(*next))
            .collect()
    }
}

struct Grid<'a> {
    sheet: Sheet<'a>,
    /// The row that names the days.
    heading: usize,
    /// With the columns of each, which are several under a merged heading.
    days: Vec<(Day, Range<usize>)>,
    /// The columns beside the days that say what each row is.
    labels: Range<usize>,
    /// The columns of labels that hold the start, and perhaps the end.
    times: Vec<usize>,
}

/// The rows that share a time.
struct Band {
    rows: Range<usize>,
    /// `None` if each lesson must give its own.
    span: Option<Span>,
}

impl<'a> Grid<'a> {
    fn find(sheet: Sheet<'a>) -> Option<Self> {
        let (height, width) = sheet.size();
        let different = |row| sheet.days(row).iter().unique_by(|(day, _)| *day).count();
        let heading = (0..height).rev().max_by_key(|&row| different(row))?;
        let starts = Some(sheet.days(heading)).filter(|days| !days.is_empty())?;
        let widths = starts
            .iter()
            .tuple_windows()
            .map(|((_, one), (_, next))| next - one);
        let end = (starts[starts.len() - 1].1 + widths.max().unwrap_or(1)).min(width);
        let ends = starts.iter().skip(1).map(|&(_, start)| start).chain([end]);
        let days = starts.iter().zip(ends).map(|(&(day, start), end)| {
            let is_another = |&column: &usize| {
                let text = sheet.cell(heading, column);
                !["", sheet.cell(heading, start)].contains(&text) && Part::headed(text).is_none()
            };
            (day, start..(start..end).find(is_another).unwrap_or(end))
        });
        let mut grid = Self {
            sheet,
            heading,
            days: days.collect(),
            labels: 0..starts[0].1,
            times: Vec::new(),
        };
        grid.times = grid.time_columns(grid.labels());
        let after = grid.lessons().end..width;
        if grid.times.is_empty()
            && grid.days.len() > 1
            && !grid.time_columns(after.clone()).is_empty()
        {
            (grid.times, grid.labels) = (grid.time_columns(after.clone()), after);
        }
        // A list with no headings has a time beside its first day.
        let is_list = grid.days.len() == 1 && grid.span(heading).is_ok_and(|span| span.is_some());
        (!is_list).then_some(grid)
    }

    fn body(&self) -> Range<usize> {
        match self.heading + 1..self.sheet.size().0 {
            below if below.is_empty() => 0..self.heading,
            below => below,
        }
    }

    fn labels(&self) -> Range<usize> {
        self.labels.clone()
    }

    fn lessons(&self) -> Range<usize> {
        self.days[0].1.start..self.days[self.days.len() - 1].1.end
    }

    /// A title may hold something like a time, and periods are numbered, so the columns that are
    /// chosen are those with the most that are plainly times. Failing those, bare hours will do.
    fn time_columns(&self, labels: Range<usize>) -> Vec<usize> {
        let cells = |column| self.body().map(move |row| self.sheet.cell(row, column));
        let times = |column| cells(column).filter_map(Span::within).count();
        let counts = labels.clone().map(times).collect_vec();
        let most = counts.iter().copied().max().unwrap_or(0);
        if most > 0 {
            let columns = counts.iter().positions(|&count| 2 * count > most);
            return columns.take(2).map(|place| labels.start + place).collect();
        }
        let first = |column| cells(column).find_map(|cell| cell.parse::<Span>().ok());
        let is_hours = |&column: &usize| first(column).is_some_and(|span| span.is_in_the_morning());
        labels.filter(is_hours).take(2).collect()
    }

    fn span(&self, row: usize) -> Result<Option<Span>, Refusal> {
        let spans = self.times.iter().map(|&column| {
            let cell = self.sheet.cell(row, column);
            let span = Span::within(cell)
                .map(|(span, _)| span)
                .or(cell.parse().ok());
            let is_meant = cell.starts_with(char::is_numeric) && cell.contains([':', '.']);
            match span {
                None if is_meant => Err(at(self.sheet.place(row, column))(BadPeriod::Time(
                    excerpt(cell),
                ))),
                span => Ok(span),
            }
        });
        let spans: Vec<_> = spans.try_collect()?;
        let mut spans = spans.into_iter();
        Ok(spans.next().flatten().map(|Span { start, end }| Span {
            start,
            end: end.or(spans.flatten().next().map(|next| next.start)),
        }))
    }

    /// What the row's label says that its cells are, as under a lesson's row for its teacher.
    fn part(&self, row: usize) -> Option<Part> {
        self.sheet.filled(row, self.labels()).find_map(Part::headed)
    }

    /// The row under the days, if it heads the columns of each.
    fn subheadings(&self) -> Result<Option<usize>, Refusal> {
        let Some(row) = self.body().next().filter(|_| !self.times.is_empty()) else {
            return Ok(None);
        };
        if self.span(row)?.is_some() {
            return Ok(None);
        }
        for (day, columns) in &self.days {
            let unknown = self.sheet.filled(row, columns.clone());
            let unknown = unknown.filter(|heading| Part::headed(heading).is_none());
            if unknown.clone().count() > 1 {
                return Err(at(self.sheet.place(row, columns.start))(format!(
                    "{day} is divided into {}, as for two weeks or classes; keep only one",
                    quoted(unknown)
                )));
            }
        }
        let mut headings = self.sheet.filled(row, self.lessons());
        Ok(headings
            .any(|heading| Part::headed(heading).is_some())
            .then_some(row))
    }

    fn bands(&self, rows: Range<usize>) -> Result<Vec<Band>, Refusal> {
        let mut bands: Vec<Band> = Vec::new();
        for row in rows {
            let mut days = self.sheet.days(row);
            days.retain(|&(day, column)| {
                self.days
                    .iter()
                    .any(|(above, columns)| (*above, columns.start) == (day, column))
            });
            if days.len() > 1 {
                let heading = |row, column| self.sheet.cell(row, column);
                let changed = days
                    .iter()
                    .find(|&&(_, column)| heading(row, column) != heading(self.heading, column));
                if let Some(&(_, column)) = changed {
                    let fault = weeks::two(heading(self.heading, column), heading(row, column));
                    return Err(fault.within(self.sheet.place(row, column)));
                }
                continue;
            }
            let span = self.span(row)?;
            let is_unlabelled = self.sheet.filled(row, self.labels()).next().is_none();
            let is_detail = self.part(row).is_some_and(|part| part != Part::Subject);
            let is_gap = is_gap(&self.sheet.filled(row, self.lessons()).join(" "));
            let above = bands
                .last_mut()
                .filter(|band| band.rows.end == row && band.span.is_some());
            match above {
                Some(band)
                    if span.is_none() && !is_gap && (is_unlabelled || is_detail)
                        || span == band.span && is_detail =>
                {
                    band.rows.end += 1;
                }
                _ => bands.push(Band {
                    rows: row..row + 1,
                    span,
                }),
            }
            if bands.len() > MOST_PERIODS {
                return Err(too_many());
            }
        }
        Ok(bands)
    }

    fn no_times(&self) -> Refusal {
        at(self.sheet.place(self.heading, self.lessons().start))(
            "no times were found for these days; label each period of a grid like \
             “1 (9:00-9:50)”, or head the columns of a list “day”, “start” and “subject”",
        )
    }

    /// A day may be named over each of its columns, if they have headings of their own.
    fn check_one_week(&self, has_subheadings: bool) -> Result<(), Refusal> {
        let rows = self.sheet.cells.rows.iter();
        weeks::check_labels(rows.flat_map(|row| row.filled()))?;
        let is_repeated = |(_, columns): &&(Day, Range<usize>)| {
            let headings = self.sheet.filled(self.heading, columns.clone());
            !has_subheadings && headings.filter_map(day_headed).count() > 1
        };
        let twice = self.days.iter().duplicates_by(|(day, _)| *day).next();
        match twice.or(self.days.iter().find(is_repeated)) {
            // That is more likely a list whose headings are missing.
            Some(_) if self.times.is_empty() => Err(self.no_times()),
            Some((day, columns)) => Err(weeks::several(&format!("{day} comes twice"))
                .within(self.sheet.place(self.heading, columns.start))),
            None => Ok(()),
        }
    }

    /// Each band's start and minutes, if it has times. With no end, it lasts until the next starts.
    fn slots(
        &self,
        bands: &[Band],
        clock: &mut Clock,
        remarks: &mut Remarks,
    ) -> Result<Vec<Option<(ClockTime, u16)>>, Refusal> {
        let place = |band: &Band| self.sheet.place(band.rows.start, self.times[0]);
        let mut settle = |band: &Band| {
            let slot = clock.settle(Day::Monday, band.span.as_ref()?);
            Some(slot.map_err(at(place(band))))
        };
        let slots: Vec<_> = bands
            .iter()
            .map(|band| settle(band).transpose())
            .try_collect()?;
        let timed = slots
            .iter()
            .zip(bands)
            .filter_map(|(slot, band)| Some(((*slot)?, band)));
        if let Some((slot, band)) = timed.duplicates_by(|(slot, _)| slot.start).next() {
            return Err(at(place(band))(format!(
                "{} comes twice, as for two weeks or classes; keep only one",
                slot.start
            )));
        }
        let starts = slots
            .iter()
            .flatten()
            .map(|slot| slot.start.0)
            .sorted()
            .collect_vec();
        let gaps = starts
            .array_windows()
            .map(|[one, next]| next - one)
            .sorted()
            .collect_vec();
        let usual = gaps
            .get(gaps.len() / 2)
            .copied()
            .unwrap_or(Period::usual_minutes());
        // A gap of two lessons or more hides a lunch that has no row.
        let usual = if gaps.len() == 2 && usual >= 2 * gaps[0].max(45) {
            gaps[0]
        } else {
            usual
        };
        let until_next = |start: u16| {
            let gap = starts
                .iter()
                .find(|&&next| next > start)
                .map(|next| next - start);
            gap.filter(|&gap| gap < 2 * usual).unwrap_or(usual)
        };
        if slots.iter().flatten().any(|slot| slot.minutes.is_none()) {
            remarks.push(format!(
                "With no ends given, a period lasts until the next starts, or else {usual} minutes."
            ));
        }
        let slots = slots.into_iter().map(|slot| {
            slot.map(|slot| {
                (
                    slot.start,
                    slot.minutes.unwrap_or_else(|| until_next(slot.start.0)),
                )
            })
        });
        Ok(slots.collect())
    }

    /// A day with times of its own beside it, as Friday may have, must not be given the others'.
    fn check_one_set_of_times(&self) -> Result<(), Refusal> {
        let is_first = |column: &usize| self.days.iter().any(|(_, own)| own.start == *column);
        let beside = self
            .lessons()
            .filter(|column| !self.times.is_empty() && !is_first(column));
        let is_time = |cell: &str| cell.contains(':') && cell.parse::<Span>().is_ok();
        let mut cells = beside.cartesian_product(self.body());
        match cells.find(|&(column, row)| is_time(self.sheet.cell(row, column))) {
            Some((column, row)) => Err(at(self.sheet.place(row, column))(
                "there is a second set of times; write a lesson's own times in its cell",
            )),
            None => Ok(()),
        }
    }

    /// What one day has in one band.
    fn lesson(
        &self,
        band: &Band,
        columns: &Range<usize>,
        subheadings: Option<usize>,
    ) -> Result<Lesson<'a>, Refusal> {
        let mut lesson = Lesson::default();
        for (row, column) in band.rows.clone().cartesian_product(columns.clone()) {
            let cell = self.sheet.cell(row, column);
            if !cell.is_empty() {
                let mut headings = subheadings.into_iter().chain([self.heading]);
                let headed = || headings.find_map(|row| Part::headed(self.sheet.cell(row, column)));
                let part = self.part(row).or_else(headed);
                lesson
                    .add(cell, part)
                    .map_err(at(self.sheet.place(row, column)))?;
            }
        }
        Ok(lesson)
    }

    fn entries(&self, remarks: &mut Remarks) -> Result<Vec<Entry>, Refusal> {
        let subheadings = self.subheadings()?;
        self.check_one_week(subheadings.is_some())?;
        self.check_one_set_of_times()?;
        let bands = self.bands(subheadings.map_or(self.body(), |row| row + 1..self.body().end))?;
        let (mut lessons, mut gaps) = (Vec::new(), Vec::new());
        for (index, band) in bands.iter().enumerate() {
            let row = band.rows.start;
            let spelt: String = self.sheet.filled(row, self.lessons()).collect();
            if is_gap(&spelt) {
                gaps.push(spelt);
                continue;
            }
            for (day, columns) in &self.days {
                let lesson = self.lesson(band, columns, subheadings)?;
                match lesson.text(Part::Subject) {
                    subject if subject.is_empty() => {}
                    subject if is_gap(&subject) => gaps.push(subject),
                    _ => lessons.push((*day, index, self.sheet.place(row, columns.start), lesson)),
                }
            }
        }

        let axis = bands
            .iter()
            .filter_map(|band| Some((Day::Monday, band.span.as_ref()?)));
        let own = lessons
            .iter()
            .filter_map(|(day, _, _, lesson)| Some((*day, lesson.times.as_ref()?)));
        let mut clock = Clock::of(axis.chain(own));
        let slots = self.slots(&bands, &mut clock, remarks)?;
        let (mut entries, mut untimed) = (Vec::new(), Vec::new());
        for (day, band, place, lesson) in &lessons {
            let own = lesson.times.as_ref().map(|span| clock.settle(*day, span));
            let own = own.transpose().map_err(at(place))?;
            let own = own.and_then(|slot| Some((slot.start, slot.minutes?)));
            let Some((start, minutes)) = own.or(slots[*band]) else {
                untimed.push(lesson.text(Part::Subject));
                continue;
            };
            let period = Period {
                day: *day,
                start,
                minutes,
                subject: lesson.text(Part::Subject),
                teacher: lesson.text(Part::Teacher),
                code: lesson.text(Part::Code),
                link: lesson.text(Part::Link),
            };
            entries.push(Entry {
                place: place.clone(),
                period,
            });
        }
        if entries.is_empty() && self.times.is_empty() {
            return Err(self.no_times());
        }
        remark_on_afternoons(&clock, remarks);
        self.remark_on_margins(remarks);
        let rooms = lessons
            .iter()
            .flat_map(|(.., lesson)| lesson.rooms.iter().copied());
        passed_over("rooms", rooms, remarks);
        passed_over(
            "breaks, which are the gaps between lessons",
            gaps.iter().map(String::as_str),
            remarks,
        );
        passed_over(
            "what has no time",
            untimed.iter().map(String::as_str),
            remarks,
        );
        Ok(entries)
    }

    /// Names what lies beside the days and is not their times.
    fn remark_on_margins(&self, remarks: &mut Remarks) {
        let is_a_days = |column: &usize| self.days.iter().any(|(_, own)| own.contains(column));
        let margins = (0..self.sheet.size().1).filter(|column| !is_a_days(column));
        let unread = margins.filter(|column| !self.times.contains(column));
        let names = unread.filter_map(|column| {
            let mut cells = std::iter::once(self.heading)
                .chain(self.body())
                .map(|row| self.sheet.cell(row, column));
            let name = cells.clone().find(|cell| !cell.is_empty())?;
            cells.next();
            cells.any(|cell| !cell.is_empty()).then_some(name)
        });
        let (_, what) = self.sheet.turned("these rows", "these columns");
        passed_over(what, names, remarks);
    }
}
