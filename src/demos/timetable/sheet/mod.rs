//! The timetable as a file: a list, a grid or a calendar read in, and a list written out.

mod calendar;
mod cells;
mod columns;
mod dated;
mod grid;
mod lesson;
mod list;
mod weeks;

use std::{fmt::Display, io::Write};

use itertools::Itertools;

use self::cells::Cells;
use super::{MOST_PERIODS, TimetableSetup};
use crate::{
    algorithms::{
        progress::Progress,
        timetable::{Period, clock::Clock, find_fault},
        typed::excerpt,
    },
    lab::{prelude::*, table},
};

/// Excel saves its “Unicode text” as `.txt`.
pub(super) const EXTENSIONS: &[&str] = &["csv", "tsv", "txt", "ics"];
pub(super) const LARGEST_FILE: Megabytes = Megabytes(16);
/// In bytes, of one line of a lesson in a grid or a calendar.
const LONGEST_TEXT: usize = 2000;

const HEADINGS: [&str; 7] = [
    "day", "start", "minutes", "subject", "teacher", "code", "link",
];

/// A period, and where to tell the person that it came from.
#[derive(Clone)]
pub(super) struct Entry {
    pub place: String,
    pub period: Period,
}

/// Sentences on what was passed over or had to be inferred.
type Remarks = Vec<String>;

pub(super) fn read(text: &str, remarks: &mut Remarks) -> Result<Vec<Period>, Refusal> {
    if text.trim().is_empty() {
        return Err(Refusal::new("the file is empty"));
    }
    let entries = match calendar::is_calendar(text) {
        true => calendar::read(text, remarks)?,
        false => read_table(text, remarks)?,
    };
    if entries.is_empty() {
        let reason = format!("there are no periods in it. {}", remarks.join(" "));
        return Err(Refusal::new(reason.trim_end_matches(['.', ' '])));
    }
    checked(entries)
}

fn read_table(text: &str, remarks: &mut Remarks) -> Result<Vec<Entry>, Refusal> {
    let mut fault = None;
    for separator in *b",;\t|" {
        let (cells, flaw) = Cells::read(text, separator);
        let entries = list::read(&cells, remarks).or_else(|| grid::read(&cells, remarks));
        match entries {
            Some(entries) => return flaw.map_or(entries, Err),
            None => fault = fault.or(flaw),
        }
    }
    Err(fault.unwrap_or(Refusal::new(
        "no row has the headings of a list, such as “day” and “start”, and there is no grid with \
         days along one side and times along the other",
    )))
}

/// The periods, or the first that cannot stand and why.
pub(super) fn checked(entries: Vec<Entry>) -> Result<Vec<Period>, Refusal> {
    if entries.len() > MOST_PERIODS {
        return Err(too_many());
    }
    let (places, periods): (Vec<_>, Vec<_>) = (entries.into_iter())
        .map(|entry| (entry.place, entry.period))
        .unzip();
    find_fault(&periods).map_or(Ok(periods), |(index, fault)| Err(at(&places[index])(fault)))
}

fn too_many() -> Refusal {
    let most = grouped(MOST_PERIODS as u64);
    Refusal::new(format!("a week may have at most {most} periods"))
}

/// Puts a place in front of a fault.
pub(super) fn at<E: Display>(place: impl Display) -> impl Fn(E) -> Refusal {
    move |fault| Refusal::new(format!("{place}: {fault}"))
}

/// The first few of some texts, each once and in quotation marks.
fn quoted<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    const SHOWN: usize = 24;
    let mut texts = texts.into_iter().unique();
    let shown = texts.by_ref().take(SHOWN);
    let shown = shown.map(|text| format!("“{}”", excerpt(text))).join(", ");
    match texts.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// Names what was left out, if anything was.
fn passed_over<'a>(what: &str, texts: impl IntoIterator<Item = &'a str>, remarks: &mut Remarks) {
    let texts = quoted(texts);
    remarks.extend((!texts.is_empty()).then(|| format!("Passed over {what}: {texts}.")));
}

fn remark_on_afternoons(clock: &Clock, remarks: &mut Remarks) {
    remarks.extend(clock.moved.first().map(|(written, read)| {
        format!("The times are on the 12-hour clock, so “{written}” was read as {read}.")
    }));
}

pub(super) fn write(world: &World, out: &mut dyn Write, _: &Progress) -> Result<(), Refusal> {
    let periods = world.resource::<TimetableSetup>().periods.iter();
    // Without a byte-order mark, Excel takes UTF-8 for its own older encoding.
    out.write_all("\u{feff}".as_bytes())?;
    let mut csv = csv::Writer::from_writer(out);
    csv.write_record(HEADINGS)?;
    for period in periods.sorted_by_key(|period| (period.day, period.start)) {
        let texts = [&period.subject, &period.teacher, &period.code, &period.link];
        let texts = texts.map(|text| table::guarded(text));
        csv.serialize((period.day, period.start, period.minutes, texts))?;
    }
    Ok(csv.flush()?)
}
