//! The form for one day's periods.

use super::{
    Timetable,
    scheme::Colours,
    sheet::{self, Row},
};
use crate::{
    algorithms::timetable::{ClockTime, Day, Period, periods_on},
    shell::prelude::*,
};

const FIRST_START: ClockTime = ClockTime(9 * 60);

pub(super) struct Form {
    day: Day,
    rows: Vec<Row>,
    /// What stops the rows being saved.
    fault: Option<Refusal>,
    /// The day's periods before the form was opened, and as it last left them.
    original: Vec<Period>,
    saved: Vec<Period>,
}

impl Form {
    pub fn new(periods: &[Period], day: Day) -> Self {
        let original: Vec<_> = periods_on(periods, day)
            .into_iter()
            .map(|place| periods[place].clone())
            .collect();
        let mut form = Self {
            day,
            rows: original.iter().map(Row::from).collect(),
            fault: None,
            saved: original.clone(),
            original,
        };
        if form.rows.is_empty() {
            form.add_row();
        }
        form
    }

    fn add_row(&mut self) {
        let start = self
            .periods()
            .ok()
            .and_then(|periods| periods.iter().map(Period::end).max())
            .unwrap_or(FIRST_START);
        let minutes = Period::usual_minutes().to_string();
        self.rows.push(Row {
            day: self.day.to_string(),
            start: start.to_string(),
            minutes,
            ..default()
        });
    }

    fn periods(&self) -> Result<Vec<Period>, Refusal> {
        sheet::periods(&(1..).zip(self.rows.iter().cloned()).collect::<Vec<_>>())
    }

    fn store(&mut self, periods: Vec<Period>, controls: &mut Controls) {
        if std::mem::replace(&mut self.saved, periods.clone()) != periods {
            let day = self.day;
            controls.edit::<Timetable>(move |setup| {
                setup.periods.retain(|period| period.day != day);
                setup.periods.extend(periods);
            });
        }
    }

    /// Gives whether it is still open. What is typed is kept as soon as it makes sense, so that
    /// leaving without Save loses nothing.
    pub fn show(&mut self, ui: &mut Ui, colours: Colours, controls: &mut Controls) -> bool {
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
        !(cancel || (save && self.fault.is_none()))
    }

    fn show_rows(&mut self, ui: &mut Ui, colours: Colours) {
        const FIXED: f32 = 54.0 + 44.0 + 30.0 + 6.0 * 8.0;
        let share = ((ui.available_width() - FIXED) / 4.0).max(30.0);
        let columns = [
            ("Start", 54.0),
            ("Min", 44.0),
            ("Subject", share),
            ("Teacher", share),
            ("Code", share),
            ("Link", share),
        ];
        egui::Grid::new("periods")
            .min_col_width(0.0)
            .show(ui, |ui| {
                columns
                    .iter()
                    .for_each(|&(heading, _)| _ = ui.label(widgets::strong(heading)));
                self.rows.retain_mut(|row| {
                    ui.end_row();
                    let cells = [
                        &mut row.start,
                        &mut row.minutes,
                        &mut row.subject,
                        &mut row.teacher,
                        &mut row.code,
                        &mut row.link,
                    ];
                    for (cell, (_, width)) in cells.into_iter().zip(columns) {
                        let field = egui::TextEdit::singleline(cell)
                            .background_color(colours.card)
                            .margin(egui::Margin::same(5));
                        ui.add_sized([width, 28.0], field);
                    }
                    !ui.small_button("×")
                        .on_hover_text("Remove this period")
                        .clicked()
                });
            });
    }
}
