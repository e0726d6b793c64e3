//! In the tree's place, for a team that plays by a script: the roles that it has given each player.

use egui::{Sense, vec2};

use super::{colours::role_colour, teams::Side};
use crate::{algorithms::soccer::tree::Role, shell::prelude::*};

/// In points.
const BAR: f32 = 22.0;
const WIDEST: f32 = 520.0;

pub(super) fn show(ui: &mut Ui, side: &Side, script: &str) {
    ui.set_max_width(ui.available_width().min(WIDEST));
    let text =
        format!("The script “{script}” chooses, and the tree is not used. Its roles so far:");
    ui.add(egui::Label::new(widgets::dim(text)).wrap());
    for (shirt, counts) in (1..).zip(&side.roles) {
        if counts.iter().any(|&count| count > 0) {
            ui.horizontal(|ui| {
                ui.label(widgets::strong(format!("{shirt}")).monospace());
                bar(ui, counts);
            });
        }
    }
    ui.horizontal_wrapped(|ui| {
        for role in Role::ALL {
            let name = egui::RichText::new(role.name()).color(role_colour(role));
            ui.add(egui::Label::new(name).extend());
        }
    });
}

fn bar(ui: &mut Ui, counts: &[u32]) {
    let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), BAR), Sense::hover());
    let (all, mut corner) = (counts.iter().sum::<u32>() as f32, whole.min);
    for (role, &count) in Role::ALL.into_iter().zip(counts) {
        let share = count as f32 / all;
        let part = egui::Rect::from_min_size(corner, vec2(whole.width() * share, BAR));
        ui.painter().rect_filled(part, 0.0, role_colour(role));
        let text = format!("{} {:.0}%", role.name(), 100.0 * share);
        if widgets::text_width(ui, &text) + 6.0 < part.width() {
            let font = egui::TextStyle::Body.resolve(ui.style());
            let (middle, centred) = (part.center(), Align2::CENTER_CENTER);
            (ui.painter()).text(middle, centred, text, font, theme::BACKGROUND);
        }
        corner.x = part.max.x;
    }
}
