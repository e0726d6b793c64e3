//! A slider with its name and value above it, and the track that the scrubber shares.

use bevy_egui::egui::{
    self, Color32, DragValue, EventFilter, Key, Rect, Response, Sense, Stroke, Ui,
    emath::smart_aim::best_in_range_f64, pos2, vec2,
};

use crate::{
    lab::{
        settings::{Field, SHARE, Value},
        words,
    },
    shell::theme,
};

const KNOB_RADIUS: f32 = 7.0;

/// A labelled slider whose number can also be typed.
pub struct Slider<'a> {
    /// Shown above it.
    pub label: &'a str,
    /// Shown while the pointer rests on it.
    pub help: &'a str,
    /// Shown after the number.
    pub unit: &'a str,
    /// The least and the most.
    pub range: (f64, f64),
    /// It takes only whole numbers.
    pub whole: bool,
    /// Equal steps along it multiply the number by the same amount.
    pub logarithmic: bool,
}

impl<'a> Slider<'a> {
    /// For a setting that is a number.
    pub fn of(field: &'a Field) -> Option<Self> {
        let Value::Number(number) = field.value else {
            return None;
        };
        Some(Self {
            label: field.setting.label,
            help: &field.help,
            unit: field.setting.unit,
            range: field.setting.range?,
            whole: number.whole,
            logarithmic: field.setting.logarithmic,
        })
    }

    /// Gives the new value, if it was dragged, nudged or typed.
    pub fn show(&self, ui: &mut Ui, value: f64) -> Option<f64> {
        let mut new = value;
        ui.push_id(self.label, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().interact_size.y = 20.0;
            super::row(ui, self.label, self.help, |ui| self.number(ui, &mut new));

            let (rect, response) =
                ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::click_and_drag());
            let place = self.place(value);
            // A finger that has only come down may be about to scroll the panel.
            let is_meant = response.dragged() || response.clicked() || !super::is_finger(ui.ctx());
            if let Some(pointed) = track(ui, rect, &response, place as f32).filter(|_| is_meant) {
                // The roundest number within a point or so of the pointer.
                let blur = f64::from(1.5 / rect.width());
                let [low, high] = [-blur, blur].map(|off| self.value_at(f64::from(pointed) + off));
                new = match pointed {
                    0.0 => self.range.0,
                    1.0 => self.range.1,
                    _ => best_in_range_f64(low, high),
                };
            }
            if response.has_focus() {
                new = self.nudged(ui, &response, new);
            }
        });
        let new = if self.whole { new.round() } else { new };
        (new != value).then(|| new.clamp(self.range.0, self.range.1))
    }

    fn number(&self, ui: &mut Ui, value: &mut f64) {
        let idle = &mut ui.visuals_mut().widgets.inactive;
        idle.weak_bg_fill = Color32::TRANSPARENT;
        idle.fg_stroke.color = theme::DIM;
        ui.spacing_mut().button_padding = vec2(2.0, 0.0);
        let (suffix, scale) = match self.unit {
            "" => (String::new(), 1.0),
            SHARE => ("%".to_owned(), 100.0),
            sign @ ("°" | "%" | "×") => (sign.to_owned(), 1.0),
            things if self.whole && *value == 1.0 && things.len() > 3 && !things.contains('/') => (
                format!(" {}", things.strip_suffix('s').unwrap_or(things)),
                1.0,
            ),
            unit => (format!(" {unit}"), 1.0),
        };
        let field = DragValue::new(value)
            .speed(0.0)
            .suffix(suffix)
            .update_while_editing(false)
            .custom_formatter(|value, _| words::figure(value * scale))
            .custom_parser(|text| Some(words::read_figure(text, self.range.1 >= 1000.0)? / scale));
        ui.add(field).on_hover_cursor(egui::CursorIcon::Text);
    }

    fn nudged(&self, ui: &Ui, response: &Response, value: f64) -> f64 {
        let arrows = EventFilter {
            horizontal_arrows: true,
            ..Default::default()
        };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
        let presses = |key| ui.input(|input| input.num_presses(key)) as f64;
        let steps = presses(Key::ArrowRight) - presses(Key::ArrowLeft);
        if steps == 0.0 {
            return value;
        }
        let [near, far] =
            [0.007, 0.013].map(|step| self.value_at(self.place(value) + steps * step));
        let aimed = best_in_range_f64(near, far);
        if self.whole && (aimed - value).abs() < 1.0 {
            value + steps
        } else {
            aimed
        }
    }

    /// Keeps the logarithm finite for a range that starts at zero.
    fn shift(&self) -> f64 {
        match self.range {
            (least, _) if least > 0.0 => 0.0,
            (least, _) if self.whole => 1.0 - least,
            (least, most) => (most - least) * 1e-4 - least,
        }
    }

    fn stretched(&self, value: f64) -> f64 {
        if self.logarithmic {
            (value + self.shift()).ln()
        } else {
            value
        }
    }

    /// How far along the track a value is, from 0 to 1.
    fn place(&self, value: f64) -> f64 {
        let [least, most, value] = [self.range.0, self.range.1, value].map(|v| self.stretched(v));
        (value - least) / (most - least)
    }

    fn value_at(&self, place: f64) -> f64 {
        let [least, most] = [self.range.0, self.range.1].map(|v| self.stretched(v));
        let value = least + (most - least) * place.clamp(0.0, 1.0);
        if self.logarithmic {
            value.exp() - self.shift()
        } else {
            value
        }
    }
}

/// Paints a track filled up to `place`, and gives the place under a pointer that is holding it.
pub fn track(ui: &Ui, rect: Rect, response: &Response, place: f32) -> Option<f32> {
    let (left, right, y) = (
        rect.left() + KNOB_RADIUS,
        rect.right() - KNOB_RADIUS,
        rect.center().y,
    );
    let knob = pos2(left + (right - left) * place.clamp(0.0, 1.0), y);
    let rail = |to: f32| Rect::from_x_y_ranges(rect.left()..=to, y - 2.0..=y + 2.0);
    let painter = ui.painter();
    painter.rect_filled(rail(rect.right()), 2.0, theme::LINE);
    painter.rect_filled(rail(knob.x), 2.0, theme::ACCENT);
    painter.circle_filled(knob, KNOB_RADIUS, theme::TEXT);
    if response.hovered() || response.dragged() || response.has_focus() {
        painter.circle_stroke(knob, KNOB_RADIUS, Stroke::new(2.0, theme::ACCENT));
    }
    let pointer = response.interact_pointer_pos()?;
    Some(((pointer.x - left) / (right - left).max(1.0)).clamp(0.0, 1.0))
}
