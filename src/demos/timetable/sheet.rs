//! The timetable as CSV, read as spreadsheets save it.

use std::io::Write;

use super::{MOST_PERIODS, TimetableSetup};
use crate::{
    algorithms::{
        progress::Progress,
        timetable::{BadPeriod, ClockTime, Day, Period, find_fault},
    },
    lab::{prelude::*, table},
};

/// A period as text, from a row of a file or of the form.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Row {
    pub day: String,
    pub start: String,
    pub end: String,
    pub minutes: String,
    pub subject: String,
    pub teacher: String,
    pub code: String,
    pub link: String,
}

impl From<&Period> for Row {
    fn from(period: &Period) -> Self {
        let Period {
            day,
            start,
            minutes,
            subject,
            teacher,
            code,
            link,
        } = period.clone();
        Self {
            day: day.to_string(),
            start: start.to_string(),
            end: String::new(),
            minutes: minutes.to_string(),
            subject,
            teacher,
            code,
            link,
        }
    }
}

impl Row {
    /// The cell that a column's heading stands for.
    fn cell(&mut self, heading: &str) -> Option<&mut String> {
        let heading: String = heading
            .to_lowercase()
            .chars()
            .filter(|letter| letter.is_alphabetic())
            .collect();
        Some(match &*heading {
            "day" | "weekday" => &mut self.day,
            "start" | "starts" | "starttime" | "time" | "from" => &mut self.start,
            "end" | "ends" | "endtime" | "finish" | "to" | "until" => &mut self.end,
            "minutes" | "mins" | "length" | "duration" => &mut self.minutes,
            "subject" | "lesson" | "class" => &mut self.subject,
            "teacher" | "tutor" => &mut self.teacher,
            "code" | "classcode" => &mut self.code,
            "link" | "url" => &mut self.link,
            _ => return None,
        })
    }

    fn period(&self) -> Result<Period, BadPeriod> {
        let day: Day = self.day.parse()?;
        let (start, end) = match self.start.split_once(['-', '–']) {
            Some((start, end)) => (ClockTime::starting(start, end)?, end),
            None => (self.start.parse()?, self.end.as_str()),
        };
        let minutes = match (end.trim(), self.minutes.trim().trim_end_matches(".0")) {
            ("", "") => Period::usual_minutes(),
            ("", minutes) => minutes
                .parse()
                .map_err(|_| BadPeriod::Minutes(self.minutes.clone()))?,
            (end, _) => end.parse::<ClockTime>()?.0.saturating_sub(start.0),
        };
        let [subject, teacher, code, link] = [&self.subject, &self.teacher, &self.code, &self.link]
            .map(|text| text.trim().to_owned());
        Ok(Period {
            day,
            start,
            minutes,
            subject,
            teacher,
            code,
            link,
        })
    }
}

/// The periods of some numbered rows, or the first row that cannot stand and why.
pub(super) fn periods(rows: &[(u64, Row)]) -> Result<Vec<Period>, Refusal> {
    let blame = |place: usize, fault| Refusal::from(fault).within(format!("row {}", rows[place].0));
    let periods = rows
        .iter()
        .enumerate()
        .map(|(place, (_, row))| row.period().map_err(|fault| blame(place, fault)));
    let periods: Vec<_> = periods.collect::<Result<_, _>>()?;
    find_fault(&periods).map_or(Ok(periods), |(place, fault)| Err(blame(place, fault)))
}

pub(super) fn read(text: &str) -> Result<Vec<Period>, Refusal> {
    let rows = [b',', b';', b'\t']
        .into_iter()
        .find_map(|separator| rows(text, separator).transpose());
    let rows = rows.ok_or(Refusal::new("no row has the headings “day” and “start”"))??;
    if rows.is_empty() {
        return Err(Refusal::new("there are no periods under the headings"));
    }
    periods(&rows)
}

/// The rows under the headings, with their lines. `None` if this separator shows no headings.
fn rows(text: &str, separator: u8) -> Result<Option<Vec<(u64, Row)>>, Refusal> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let fill = |headings: &csv::StringRecord, cells: &csv::StringRecord| {
        let mut row = Row::default();
        for (heading, text) in headings.iter().zip(cells) {
            if let Some(cell) = row.cell(heading).filter(|cell| cell.is_empty()) {
                *cell = table::unguarded(text.trim()).to_owned();
            }
        }
        row
    };
    let mut records = reader.into_records().map_while(Result::ok);
    let is_headings = |record: &csv::StringRecord| {
        let row = fill(record, record);
        !row.day.is_empty() && !row.start.is_empty()
    };
    let Some(headings) = records.find(is_headings) else {
        return Ok(None);
    };
    let mut rows: Vec<(u64, Row)> = Vec::new();
    for record in records
        .filter(|record| record.iter().any(|cell| !cell.trim().is_empty()) && *record != headings)
    {
        // The reader's own count leaves out the blank lines just before a record.
        let from = record
            .position()
            .map_or(0, |position| position.byte() as usize);
        let start = text.len() - text[from..].trim_start_matches(['\r', '\n']).len();
        let (line, mut row) = (
            text[..start].matches('\n').count() as u64 + 1,
            fill(&headings, &record),
        );
        if record
            .iter()
            .skip(headings.len())
            .any(|cell| !cell.trim().is_empty())
        {
            return Err(Refusal::new(format!(
                "row {line}: it has more cells than there are headings"
            )));
        }
        // A merged cell is saved as a day in its first row and blanks below.
        if let Some((_, above)) = rows.last().filter(|_| row.day.is_empty()) {
            row.day.clone_from(&above.day);
        }
        rows.push((line, row));
        if rows.len() > MOST_PERIODS {
            return Err(Refusal::new(format!(
                "a week may have at most {MOST_PERIODS} periods"
            )));
        }
    }
    Ok(Some(rows))
}

pub(super) fn write(world: &World, out: &mut dyn Write, _: &Progress) -> Result<(), Refusal> {
    let mut periods = world.resource::<TimetableSetup>().periods.clone();
    periods.sort_by_key(|period| (period.day, period.start));
    let mut csv = csv::Writer::from_writer(out);
    csv.write_record([
        "day", "start", "minutes", "subject", "teacher", "code", "link",
    ])?;
    for Row {
        day,
        start,
        minutes,
        subject,
        teacher,
        code,
        link,
        ..
    } in periods.iter().map(Row::from)
    {
        csv.serialize(
            [&day, &start, &minutes, &subject, &teacher, &code, &link]
                .map(|cell| table::guarded(cell)),
        )?;
    }
    Ok(csv.flush()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spreadsheets_habits_read_like_a_clean_file() {
        let clean =
            read("day,start,subject\nMonday,09:00,Art\nMonday,13:30,\"Maths, set 1\"\n").unwrap();
        let messy = "My week;;;\r\n\r\nSUBJECT ;Room; Start Time;Day\r\nArt;4;9am;mon\r\n;;;\r\nMaths, set 1;5;1.30pm-2.30pm;\r\n";
        assert_eq!(read(messy), Ok(clean));
    }

    #[test]
    fn the_pm_at_the_end_of_a_range_covers_its_start_where_it_can() {
        for (range, start, minutes) in [
            ("7-8pm", "19:00", 60),
            ("1:30–2:15 p.m.", "13:30", 45),
            ("11-12:30pm", "11:00", 90),
            ("12-1pm", "12:00", 60),
            ("9am-10pm", "09:00", 780),
            ("09:00-10pm", "09:00", 780),
        ] {
            let period = &read(&format!("day,time\nMon,{range}")).unwrap()[0];
            assert_eq!(
                (&*period.start.to_string(), period.minutes),
                (start, minutes),
                "{range}"
            );
        }
    }

    #[test]
    fn a_row_that_cannot_be_read_is_named() {
        for (text, start) in [
            ("day,start\r\nMon,9:00\r\n\r\nMon,soon\r\n", "row 4: “soon”"),
            ("day,start\nMon,9:00\nMon,9:30\n", "row 3: it overlaps"),
            (
                "day,start,subject\nMon,9:00,Maths, set 1\n",
                "row 2: it has more cells",
            ),
            ("when,what\nMon,Art\n", "no row has the headings"),
        ] {
            let reason = read(text).unwrap_err().reason;
            assert!(reason.starts_with(start), "{reason}");
        }
    }

    #[test]
    fn an_export_holds_no_formula_and_reads_back_whole() {
        let runner = crate::demos::start(
            "timetable/sample",
            None,
            &[("periods.0.subject", "=SUM(A1), \"so\"")],
        );
        let mut bytes = Vec::new();
        write(&runner.world, &mut bytes, &Progress::default()).unwrap();
        let text = String::from_utf8(bytes).unwrap();
        assert!(text.contains("\"'=SUM(A1)"));
        assert_eq!(
            read(&text).unwrap(),
            runner.world.resource::<TimetableSetup>().periods
        );
    }
}
