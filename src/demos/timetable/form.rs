//! The form for one day's periods.

use super::{
    Timetable,
    scheme::Colours,
    sheet::{self, Entry},
};
use crate::{
    algorithms::timetable::{
        BadPeriod, ClockTime, Day, Period,
        clock::{Length, Span},
        periods_on,
    },
    lab::ron_text,
    shell::prelude::*,
};

const FIRST_START: ClockTime = ClockTime(9 * 60);
const HEADINGS: [&str; 6] = ["Start", "Min", "Subject", "Teacher", "Code", "Link"];

/// A period as it is typed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
struct Row {
    start: String,
    minutes: String,
    subject: String,
    teacher: String,
    code: String,
    link: String,
}

impl From<&Period> for Row {
    fn from(period: &Period) -> Self {
        Self {
            start: period.start.to_string(),
            minutes: period.minutes.to_string(),
            subject: period.subject.clone(),
            teacher: period.teacher.clone(),
            code: period.code.clone(),
            link: period.link.clone(),
        }
    }
}

impl Row {
    /// In the order of [`HEADINGS`].
    fn cells(&mut self) -> [&mut String; 6] {
        [
            &mut self.start,
            &mut self.minutes,
            &mut self.subject,
            &mut self.teacher,
            &mut self.code,
            &mut self.link,
        ]
    }

    fn period(&self, day: Day) -> Result<Period, BadPeriod> {
        let slot = self.start.parse::<Span>()?.exactly()?;
        let minutes = match (slot.minutes, self.minutes.trim()) {
            (Some(minutes), _) => minutes,
            (None, "") => Period::usual_minutes(),
            (None, length) => length.parse::<Length>()?.minutes(1)?,
        };
        let [subject, teacher, code, link] = [&self.subject, &self.teacher, &self.code, &self.link]
            .map(|text| text.trim().to_owned());
        Ok(Period {
            day,
            start: slot.start,
            minutes,
            subject,
            teacher,
            code,
            link,
        })
    }
}

pub(super) struct Form {
    day: Day,
    rows: Vec<Row>,
    /// What stops the rows being saved.
    fault: Option<Refusal>,
    /// The day's periods before the form was opened.
    original: Vec<Period>,
    /// The day's periods as the timetable has them, then each change that is on its way there.
    versions: Vec<Vec<Period>>,
    has_been_shown: bool,
}

/// Rows that do not make sense yet, and the periods that they were typed over.
#[derive(Serialize, Deserialize)]
struct Draft {
    over: Vec<Period>,
    rows: Vec<Row>,
}

/// In the order of their times.
fn periods_of(periods: &[Period], day: Day) -> Vec<Period> {
    let places = periods_on(periods, day).into_iter();
    places.map(|place| periods[place].clone()).collect()
}

impl Form {
    pub fn new(periods: &[Period], day: Day) -> Self {
        let original = periods_of(periods, day);
        let mut form = Self {
            day,
            rows: original.iter().map(Row::from).collect(),
            fault: None,
            versions: vec![original.clone()],
            original,
            has_been_shown: false,
        };
        if form.rows.is_empty() {
            form.add_row();
        }
        form
    }

    /// Starts afresh if something else, such as an import or an undo, has changed the day. The next
    /// key would otherwise write the old rows over it.
    pub fn follow(&mut self, periods: &[Period]) {
        let present = periods_of(periods, self.day);
        match self.versions.iter().position(|version| *version == present) {
            Some(reached) => _ = self.versions.drain(..reached),
            None => *self = Self::new(periods, self.day),
        }
    }

    fn add_row(&mut self) {
        let start = self
            .periods()
            .ok()
            .and_then(|periods| periods.iter().map(Period::end).max())
            .unwrap_or(FIRST_START);
        let minutes = Period::usual_minutes().to_string();
        self.rows.push(Row {
            start: start.to_string(),
            minutes,
            ..default()
        });
    }

    fn periods(&self) -> Result<Vec<Period>, Refusal> {
        let entries = self.rows.iter().zip(1..).map(|(row, number)| {
            let place = format!("row {number}");
            let period = row.period(self.day).map_err(sheet::at(&place))?;
            Ok(Entry { place, period })
        });
        sheet::checked(entries.collect::<Result<_, Refusal>>()?)
    }

    fn store(&mut self, periods: Vec<Period>, controls: &mut Controls) {
        let periods = periods_of(&periods, self.day);
        if self.versions.last() != Some(&periods) {
            self.versions.push(periods.clone());
            let day = self.day;
            controls.edit::<Timetable>(move |setup| {
                setup.periods.retain(|period| period.day != day);
                setup.periods.extend(periods);
            });
        }
    }

    /// Takes up a draft, unless the day has changed since it was typed.
    fn resume(&mut self, draft: &str) {
        let draft = ron_text::parse::<Draft>(draft).ok();
        let Some(draft) = draft.filter(|draft| draft.over == self.original) else {
            return;
        };
        self.rows = draft.rows;
        self.fault = self.periods().err();
    }

    fn draft(&self) -> String {
        ron_text::compact(&Draft {
            over: self.versions.last().cloned().unwrap_or_default(),
            rows: self.rows.clone(),
        })
    }

    /// Gives whether it is still open. What is typed goes into the timetable as soon as it makes
    /// sense, and is a draft until then, so that leaving without Save loses nothing.
    pub fn show(&mut self, ui: &mut Ui, colours: Colours, controls: &mut Controls) -> bool {
        let name = format!("periods of {}", self.day);
        let draft = drafts::take(ui, &name);
        if !std::mem::replace(&mut self.has_been_shown, true) {
            draft.iter().for_each(|draft| self.resume(draft));
        }
        let before = self.rows.clone();
        let height = ui.available_height() - 70.0;
        egui::ScrollArea::vertical()
            .max_height(height)
            .show(ui, |ui| self.show_rows(ui, colours));
        let buttons = ui.horizontal(|ui| {
            [
                ui.add(colours.button("Save")),
                ui.button("Add a period"),
                ui.button("Cancel"),
            ]
        });
        let [save, add, cancel] = buttons.inner.map(|button| button.clicked());
        if add {
            self.add_row();
        }
        if cancel {
            self.store(self.original.clone(), controls);
        } else if save || self.rows != before {
            self.fault = self
                .periods()
                .map(|periods| self.store(periods, controls))
                .err();
        }
        if let Some(fault) = &self.fault {
            ui.label(widgets::strong(format!(
                "⚠ {}.",
                capitalised(&fault.reason)
            )));
        }
        if self.fault.is_some() && !cancel {
            drafts::put(ui, &name, self.draft());
        }
        !(cancel || (save && self.fault.is_none()))
    }

    fn show_rows(&mut self, ui: &mut Ui, colours: Colours) {
        const FIXED: f32 = 54.0 + 44.0 + 30.0 + 6.0 * 8.0;
        let room = ui.available_width();
        let share = (room - FIXED) / 4.0;
        let field = |ui: &mut Ui, cell: &mut String, hint: &str, width: f32| {
            let field = egui::TextEdit::singleline(cell)
                .hint_text(hint)
                .background_color(colours.card)
                .margin(egui::Margin::same(5));
            ui.add_sized([width.max(30.0), 28.0], field);
        };
        let is_kept =
            |ui: &mut Ui| !(ui.small_button("×").on_hover_text("Remove this period")).clicked();
        if share < 60.0 {
            // Two lines to a period, and each field says what it is for while it is empty.
            let third = (room - 16.0) / 3.0;
            let widths = [54.0, 44.0, room - FIXED + 16.0, third, third, third];
            return self.rows.retain_mut(|row| {
                let mut cells = row.cells().into_iter().zip(HEADINGS).zip(widths);
                let mut line = |ui: &mut Ui| {
                    for ((cell, heading), width) in cells.by_ref().take(3) {
                        field(ui, cell, heading, width);
                    }
                };
                let first = ui.horizontal(|ui| {
                    line(ui);
                    is_kept(ui)
                });
                ui.horizontal(line);
                ui.separator();
                first.inner
            });
        }
        let widths = [54.0, 44.0, share, share, share, share];
        egui::Grid::new("periods")
            .min_col_width(0.0)
            .show(ui, |ui| {
                for heading in HEADINGS {
                    ui.label(widgets::strong(heading));
                }
                self.rows.retain_mut(|row| {
                    ui.end_row();
                    for (cell, width) in row.cells().into_iter().zip(widths) {
                        field(ui, cell, "", width);
                    }
                    is_kept(ui)
                });
            });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_form_takes_in_an_import_but_is_not_disturbed_by_its_own_edits() {
        let monday = |subject| {
            let text = format!("day,start,subject\nMon,9:00,{subject}");
            sheet::read(&text, &mut Vec::new()).unwrap()
        };
        let mut form = Form::new(&monday("A"), Day::Monday);
        for subject in ["Ar", "Art"] {
            form.rows[0].subject = subject.into();
            form.store(monday(subject), &mut Controls::default());
        }
        let shown = ["A", "Ar", "Art", "Imported"].map(|subject| {
            form.follow(&monday(subject));
            form.rows[0].subject.clone()
        });
        assert_eq!(shown, ["Art", "Art", "Art", "Imported"]);
    }
}
