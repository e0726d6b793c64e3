//! The five weekdays side by side, which a weekend shows in place of its empty list.

use egui::{Label, Margin, RichText};

use super::scheme::Colours;
use crate::{
    algorithms::timetable::{Day, Period, periods_on},
    shell::prelude::*,
};

/// A narrower column has no room for the times, in points.
const WITH_TIMES: f32 = 130.0;

/// Gives the day that was clicked.
pub(super) fn show(ui: &mut Ui, periods: &[Period], colours: Colours) -> Option<Day> {
    let card = egui::Frame::new()
        .fill(colours.card)
        .corner_radius(6)
        .inner_margin(Margin::symmetric(7, 5));
    let mut clicked = None;
    ui.columns(5, |columns| {
        for (ui, day) in columns.iter_mut().zip(Day::ALL) {
            ui.spacing_mut().item_spacing.y = 4.0;
            let (name, is_wide) = (day.to_string(), ui.available_width() >= WITH_TIMES);
            let heading = widgets::strong(if is_wide { &name } else { &name[..3] });
            if ui.button(heading).on_hover_text("Open this day").clicked() {
                clicked = Some(day);
            }
            for place in periods_on(periods, day) {
                let Period { start, subject, .. } = &periods[place];
                card.show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    ui.spacing_mut().interact_size.y = 0.0;
                    ui.horizontal(|ui| {
                        if is_wide {
                            ui.label(RichText::new(start.to_string()).weak());
                        }
                        ui.add(Label::new(subject).truncate());
                    })
                });
            }
        }
    });
    clicked
}
