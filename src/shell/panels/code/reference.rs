//! All that a script can see and call, from its hook's declarations.

use bevy_egui::egui::{RichText, Ui};

use super::listing::font;
use crate::{
    lab::script::{Hook, reference},
    shell::{theme, widgets},
};

pub(super) fn show(ui: &mut Ui, hook: &'static Hook) {
    widgets::scrolled(ui, ("reference", hook.title), |ui| {
        for part in reference::of(hook).chunk_by(|a, b| a.heading == b.heading) {
            widgets::section(ui, part[0].heading);
            for line in part {
                ui.scope(|ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    ui.label(RichText::new(&line.usage).font(font()).color(theme::ACCENT));
                    ui.label(widgets::with_code(&line.help));
                });
            }
        }
    });
}
