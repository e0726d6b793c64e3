//! The chosen entity's components, live. A click on a number plots it, and a drag changes it.

use bevy::prelude::World;
use bevy_egui::egui::{self, Align, CursorIcon, Label, Layout, RichText, Sense, Ui};

use super::plot::NumberPlot;
use crate::{
    lab::{
        entities::Id,
        input::{Input, Put},
        inspection::{self, Number, Value},
        quantity::Limits,
        session::Request,
        words::{figure, grouped},
    },
    shell::{panels::send, theme, widgets},
};

/// Of a list.
const MOST_ITEMS: usize = 12;
/// In points.
const UNIT_WIDTH: f32 = 32.0;
/// Dragging this far, in points, changes a number by about its own size.
const DRAG_LENGTH: f64 = 100.0;

#[derive(Default)]
pub(super) struct Card {
    /// The path of the number that is plotted. It stays when another entity is chosen.
    plotted: Option<String>,
    plot: NumberPlot,
    /// The value of the number being dragged, when the drag began.
    dragged_from: f64,
    requests: Vec<Request>,
}

impl Card {
    pub fn show(&mut self, world: &mut World, ui: &mut Ui, id: Id) {
        let Some(name) = inspection::name(world, id) else {
            ui.label(format!("Entity {} is not here at this moment.", id.index()));
            return;
        };
        let components = inspection::components(world, id, MOST_ITEMS);
        let frame = egui::Frame::new()
            .fill(theme::CARD)
            .corner_radius(theme::CORNER);
        frame.inner_margin(10).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.spacing_mut().interact_size.y = 20.0;
            widgets::row(ui, RichText::new(name).font(theme::bold(16.0)), "", |ui| {
                ui.label(widgets::dim(format!("id {}", id.index())))
            });
            for (name, value) in &components {
                self.show_value(ui, id, widgets::strong(*name), value);
                let mut numbers = value.numbers().into_iter();
                if let Some(number) = numbers.find(|it| self.plotted.as_ref() == Some(&it.path)) {
                    self.plot.show(world, ui, id, number);
                    self.show_slider(ui, id, number);
                }
            }
        });
        ui.label(widgets::dim(
            "Click a number to plot it. Drag a blue one to change it: that is an action, so it \
             rewinds, undoes and compares.",
        ));
        for request in self.requests.drain(..) {
            send(world, request);
        }
    }

    fn show_value(&mut self, ui: &mut Ui, id: Id, name: RichText, value: &Value) {
        let children: Vec<_> = match value {
            Value::Fields(fields) => {
                (fields.iter().map(|(name, value)| (name.clone(), value))).collect()
            }
            Value::List(items, _) => ((0..).map(|n: usize| n.to_string()).zip(items)).collect(),
            _ => Vec::new(),
        };
        let numbers = value.numbers();
        let is_vector = (2..=3).contains(&children.len())
            && numbers.len() == children.len()
            && children.iter().all(|(name, _)| name.len() == 1);
        ui.horizontal(|ui| {
            ui.label(name);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| match value {
                _ if is_vector || matches!(value, Value::Number(_)) => {
                    self.show_numbers(ui, id, &numbers)
                }
                Value::List(_, count) => {
                    _ = ui.label(widgets::dim(format!("{} in all", grouped(*count as u64))))
                }
                Value::Fields(fields) if fields.is_empty() => {
                    _ = ui.label(widgets::dim("a marker"))
                }
                Value::Fields(_) => {}
                _ => _ = ui.add(Label::new(value.to_string()).truncate()),
            });
        });
        if !is_vector && !children.is_empty() {
            let inset = egui::Margin {
                left: 14,
                ..egui::Margin::ZERO
            };
            egui::Frame::new().inner_margin(inset).show(ui, |ui| {
                for (name, value) in children {
                    self.show_value(ui, id, widgets::dim(name), value);
                }
            });
        }
    }

    /// From the right, in columns that keep still as the figures change.
    fn show_numbers(&mut self, ui: &mut Ui, id: Id, numbers: &[&Number]) {
        ui.spacing_mut().item_spacing.x = 6.0;
        let unit = numbers[0].unit;
        ui.add_space((UNIT_WIDTH - widgets::text_width(ui, unit)).max(0.0));
        ui.label(widgets::dim(unit));
        for number in numbers.iter().rev() {
            let is_plotted = self.plotted.as_ref() == Some(&number.path);
            let ink = number.limits.map_or(theme::TEXT, |_| theme::ACCENT);
            let text =
                ui.painter()
                    .layout_no_wrap(steady(number), theme::font(theme::TEXT_SIZE), ink);
            let (_, rect) = ui.allocate_space(egui::vec2(text.size().x.max(52.0), 20.0));
            // By its path, so that a drag keeps hold of it whatever happens to the rows above.
            let response = ui.interact(
                rect,
                egui::Id::new(("number", &number.path)),
                Sense::click_and_drag(),
            );
            if is_plotted || response.hovered() || response.has_focus() {
                ui.painter()
                    .rect_filled(rect.expand2(egui::vec2(3.0, 0.0)), 3.0, theme::LINE);
            }
            ui.painter().galley(
                rect.right_center() - egui::vec2(text.size().x, text.size().y / 2.0),
                text,
                ink,
            );
            if response.clicked() {
                self.plotted = (!is_plotted).then(|| number.path.clone());
            }
            if let Some(limits) = number.limits {
                self.follow_drag(
                    &response.on_hover_cursor(CursorIcon::ResizeHorizontal),
                    id,
                    number,
                    limits,
                );
            }
        }
    }

    fn follow_drag(
        &mut self,
        response: &egui::Response,
        id: Id,
        number: &Number,
        Limits(least, most): Limits,
    ) {
        if response.drag_started() {
            self.dragged_from = number.value;
            self.requests.push(Request::Pause);
        }
        if let Some(moved) = response
            .total_drag_delta()
            .filter(|_| response.drag_delta().x != 0.0)
        {
            let smallest = if number.is_whole {
                10.0
            } else {
                (most - least).min(2.0)
            };
            let step = self.dragged_from.abs().max(smallest) / DRAG_LENGTH;
            let value = self.dragged_from + f64::from(moved.x) * step;
            let value = match number.is_whole {
                true => value.round(),
                false => egui::emath::smart_aim::best_in_range_f64(
                    value - step / 2.0,
                    value + step / 2.0,
                ),
            };
            self.put(id, number, value.clamp(least, most));
        }
    }

    /// For typing an exact value.
    fn show_slider(&mut self, ui: &mut Ui, id: Id, number: &Number) {
        let Some(Limits(least, most)) = number.limits else {
            return;
        };
        let slider = widgets::Slider {
            label: "Set it to",
            help: "Click the figure to type one",
            unit: number.unit,
            range: (least, most),
            whole: number.is_whole,
            logarithmic: false,
        };
        if let Some(value) = slider.show(ui, number.value) {
            self.put(id, number, value);
        }
    }

    fn put(&mut self, id: Id, number: &Number, value: f64) {
        if value != number.value {
            let path = number.path.clone();
            self.requests
                .push(Request::Act(Input::Put(Put { id, path, value })));
        }
    }
}

/// With two decimals where those say enough, so that a moving number does not jitter.
fn steady(number: &Number) -> String {
    let size = number.value.abs();
    match !number.is_whole && (size < 1e-9 || (0.05..1000.0).contains(&size)) {
        true => format!("{}{size:.2}", if number.value < -1e-9 { "−" } else { "" }),
        false => figure(number.value),
    }
}
