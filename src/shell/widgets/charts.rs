//! Plots in the app's style, with series that differ by dash as well as by colour.

use bevy_egui::egui::{self, Ui, vec2};
use egui_plot::{GridInput, GridMark, Line, LineStyle, Plot};

use crate::{
    lab::words::figure,
    shell::{theme, widgets::Swatch},
};

/// Of a plot in the side panel, in points.
pub const PLOT_HEIGHT: f32 = 116.0;

/// A plot for the side panel, which leaves the wheel to the panel.
pub fn plot<'a>(id: &str) -> Plot<'a> {
    Plot::new(id)
        .height(PLOT_HEIGHT)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_drag(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_x(false)
        .show_y(false)
        .grid_color(theme::LINE)
        .x_grid_spacer(round_marks)
        .y_grid_spacer(round_marks)
        .custom_x_axes(vec![
            egui_plot::AxisHints::new_x().label_spacing(16.0..=24.0),
        ])
        .set_margin_fraction(vec2(0.0, 0.08))
        .custom_y_axes(vec![
            egui_plot::AxisHints::new_y()
                .label_spacing(12.0..=18.0)
                .min_thickness(34.0),
        ])
        .x_axis_formatter(|mark, _| axis_mark(mark))
        .y_axis_formatter(|mark, _| axis_mark(mark))
}

/// Short, but with enough figures to tell it from its neighbours.
pub fn axis_mark(GridMark { value, step_size }: GridMark) -> String {
    if value.abs() < 1000.0 * step_size {
        return axis_figure(value);
    }
    let decimals = (-step_size.log10().floor()).max(0.0) as usize;
    format!("{value:.decimals$}").replace('-', "−")
}

/// Two to five marks, at multiples of 1, 2 or 5 times a power of ten. The plot's own marks are at
/// powers of ten alone, which can leave an axis with one label or none.
fn round_marks(input: GridInput) -> Vec<GridMark> {
    let (least, most) = input.bounds;
    let finest = (most - least) / 5.0;
    let power = 10_f64.powf(finest.log10().floor());
    let step_size = [1.0, 2.0, 5.0, 10.0]
        .map(|times| times * power)
        .into_iter()
        .find(|&step| step >= finest);
    let marks = |step_size: f64| {
        let multiples = (least / step_size).ceil() as i64..=(most / step_size).floor() as i64;
        multiples.take(8).map(move |multiple| GridMark {
            value: multiple as f64 * step_size,
            step_size,
        })
    };
    step_size.into_iter().flat_map(marks).collect()
}

/// A number short enough for an axis: 0.25, 40, 3k, 2M.
pub fn axis_figure(value: f64) -> String {
    let scales = [(1e9, "G"), (1e6, "M"), (1e3, "k")];
    let (scale, suffix) = scales
        .into_iter()
        .find(|(scale, _)| value.abs() >= *scale)
        .unwrap_or((1.0, ""));
    figure(value / scale) + suffix
}

fn is_dashed(place: usize) -> bool {
    place % 2 == 1
}

/// Styles a line as the series at this place in its plot.
pub fn series(place: usize, line: Line<'_>) -> Line<'_> {
    let style = if is_dashed(place) {
        LineStyle::dashed_dense()
    } else {
        LineStyle::Solid
    };
    line.color(theme::DATA[place % theme::DATA.len()])
        .width(1.6)
        .style(style)
}

/// The sample of the series at this place in its plot.
pub fn series_swatch(place: usize) -> Swatch {
    let swatch = if is_dashed(place) {
        Swatch::Dashed
    } else {
        Swatch::Line
    };
    swatch(theme::DATA[place % theme::DATA.len()])
}

/// The line under a plot that names a series and gives its value.
pub fn series_key(ui: &mut Ui, place: usize, name: &str, value: &str) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 14.0;
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(22.0, 18.0), egui::Sense::hover());
            series_swatch(place).paint(ui.painter(), rect.center());
            super::readout(ui, name, value);
        });
    });
}
