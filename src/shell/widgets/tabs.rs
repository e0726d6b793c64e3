//! The strip of tabs at the top of a panel.

use bevy_egui::egui::{self, Sense, Stroke, Ui, vec2};

use crate::shell::theme;

/// Of the button that folds the panel away.
const BUTTON_WIDTH: f32 = 28.0;

/// `fold` is that button's text and help. Gives whether it was clicked.
pub fn tabs<T: Copy + PartialEq>(
    ui: &mut Ui,
    tabs: &[(T, &str)],
    chosen: &mut T,
    fold: (&str, &str),
) -> bool {
    let lay_out = |&(tab, name): &(T, &str)| {
        let font = if tab == *chosen {
            theme::bold
        } else {
            theme::font
        };
        let ink = egui::Color32::PLACEHOLDER;
        (ui.painter()).layout_no_wrap(name.into(), font(theme::TEXT_SIZE), ink)
    };
    let names: Vec<_> = tabs.iter().map(lay_out).collect();
    let taken = BUTTON_WIDTH + names.iter().map(|name| name.size().x).sum::<f32>();
    let gap = ((ui.available_width() - taken) / tabs.len() as f32).clamp(4.0, 22.0);
    let strip = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = gap.floor();
        for (&(tab, _), name) in tabs.iter().zip(names) {
            let (rect, response) =
                ui.allocate_exact_size(vec2(name.size().x, 30.0), Sense::click());
            let is_lit = tab == *chosen || response.hovered() || response.has_focus();
            let ink = if is_lit { theme::TEXT } else { theme::DIM };
            ui.painter().galley(rect.min + vec2(0.0, 5.0), name, ink);
            if tab == *chosen {
                let stroke = Stroke::new(2.0, theme::ACCENT);
                ui.painter()
                    .hline(rect.x_range(), rect.bottom() - 1.0, stroke);
            }
            if response.clicked() {
                *chosen = tab;
            }
        }
        ui.add_space((ui.available_width() - BUTTON_WIDTH).max(0.0));
        ui.spacing_mut().button_padding.x = 0.0;
        let button = ui.add_sized([BUTTON_WIDTH, 28.0], egui::Button::new(fold.0));
        button.on_hover_text(fold.1).clicked()
    });
    strip.inner
}
