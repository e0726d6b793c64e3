//! The strip of tabs at the top of a panel.

use bevy_egui::egui::{self, Sense, Stroke, Ui, vec2};

use crate::shell::theme;

/// `buttons` end the strip, each with its help and `width` points wide.
/// Gives the one that was clicked.
pub fn tabs<T: Copy + PartialEq>(
    ui: &mut Ui,
    tabs: &[(T, &str)],
    chosen: &mut Option<T>,
    buttons: &[(&str, &str)],
    width: f32,
) -> Option<usize> {
    const GAP: f32 = 6.0;
    let end = (width + GAP) * buttons.len() as f32 - GAP;
    let lay_out = |&(tab, name): &(T, &str)| {
        let font = if Some(tab) == *chosen {
            theme::bold
        } else {
            theme::font
        };
        let ink = egui::Color32::PLACEHOLDER;
        (ui.painter()).layout_no_wrap(name.into(), font(theme::TEXT_SIZE), ink)
    };
    let names: Vec<_> = tabs.iter().map(lay_out).collect();
    let taken = end + names.iter().map(|name| name.size().x).sum::<f32>();
    let gap = ((ui.available_width() - taken) / tabs.len() as f32).clamp(4.0, 22.0);
    let strip = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = gap.floor();
        for (&(tab, _), name) in tabs.iter().zip(names) {
            let (rect, response) =
                ui.allocate_exact_size(vec2(name.size().x, 30.0), Sense::click());
            let is_lit = Some(tab) == *chosen || response.hovered() || response.has_focus();
            let ink = if is_lit { theme::TEXT } else { theme::DIM };
            ui.painter().galley(rect.min + vec2(0.0, 5.0), name, ink);
            if Some(tab) == *chosen {
                let stroke = Stroke::new(2.0, theme::ACCENT);
                ui.painter()
                    .hline(rect.x_range(), rect.bottom() - 1.0, stroke);
            }
            if response.clicked() {
                *chosen = Some(tab);
            }
        }
        ui.add_space((ui.available_width() - end).max(0.0));
        ui.spacing_mut().button_padding.x = 0.0;
        ui.spacing_mut().item_spacing.x = GAP;
        let mut clicked = None;
        for (index, &(text, help)) in buttons.iter().enumerate() {
            let button = ui.add_sized([width, 28.0], egui::Button::new(text));
            clicked = clicked.or(button.on_hover_text(help).clicked().then_some(index));
        }
        clicked
    });
    strip.inner
}
