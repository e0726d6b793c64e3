//! Draws a chart: in the window, and by the same code on a page of its own, for SVG and PNG.

mod raster;
mod svg;

use std::path::Path;

use bevy_egui::egui::{self, RichText, Ui, vec2};
use egui_plot::{AxisHints, GridMark, Line, MarkerShape, PlotUi, Points};

use super::{
    capture::to_png,
    light_theme::relight,
    theme,
    widgets::{self, Swatch},
};
use crate::lab::{
    chart::{Axis, Chart, Curve, Kind},
    files,
    refusal::Refusal,
};

/// In points.
const PAGE: egui::Vec2 = vec2(800.0, 500.0);
/// Pixels of a PNG for each point.
const SHARPNESS: f32 = 2.0;

fn colour(curve: &Curve) -> egui::Color32 {
    match curve.kind {
        Kind::Dots | Kind::Bounds => theme::DIM.gamma_multiply(0.7),
        Kind::Line | Kind::Means => theme::DATA[curve.style % theme::DATA.len()],
    }
}

fn hints(hints: AxisHints<'static>, axis: &Axis) -> AxisHints<'static> {
    let (names, is_logarithmic) = (axis.names.clone(), axis.is_logarithmic);
    let name = move |mark: GridMark, _: &_| match mark.value {
        at if !names.is_empty() => (names
            .get(at as usize)
            .filter(|_| at >= 0.0 && at.fract() == 0.0)
            .cloned())
        .unwrap_or_default(),
        _ if !is_logarithmic => widgets::axis_mark(mark),
        power if power.fract() == 0.0 => widgets::axis_figure(10_f64.powf(power)),
        _ => String::new(),
    };
    hints.label(axis.label.clone()).formatter(name)
}

/// With its key, in this height. `more` may add to the plot, and read the pointer.
pub fn show<R>(
    ui: &mut Ui,
    chart: &Chart,
    height: f32,
    more: impl FnOnce(&mut PlotUi) -> R,
) -> (egui::Response, R) {
    let top = ui.cursor().top();
    key(ui, chart);
    let place = |&[x, y]: &[f64; 2]| match chart.y.is_logarithmic {
        true => (y > 0.0).then(|| [x, y.log10()]),
        false => Some([x, y]),
    };
    let is_spaced = chart.curves.iter().any(|curve| curve.kind == Kind::Means);
    let mut plot = widgets::plot(&chart.title)
        .height((height - (ui.cursor().top() - top)).max(80.0))
        .set_margin_fraction(vec2(if is_spaced { 0.08 } else { 0.02 }, 0.08))
        .custom_x_axes(vec![hints(
            AxisHints::new_x().label_spacing(16.0..=24.0),
            &chart.x,
        )])
        .custom_y_axes(vec![hints(
            AxisHints::new_y()
                .label_spacing(12.0..=18.0)
                .min_thickness(40.0),
            &chart.y,
        )]);
    if let count @ 1.. = chart.x.names.len() {
        let mark = |at| GridMark {
            value: at as f64,
            step_size: 1.0,
        };
        plot = plot
            .x_grid_spacer(move |_| (0..count).map(mark).collect())
            .include_x(-0.3)
            .include_x(count as f64 - 0.7);
    }
    let shown = plot.show(ui, |plot| {
        for (curve, stretch) in chart
            .curves
            .iter()
            .flat_map(|curve| curve.stretches.iter().map(move |it| (curve, it)))
        {
            let points: Vec<_> = stretch.iter().filter_map(place).collect();
            // No line joins the options of a choice, which have nothing between them.
            let is_joined =
                matches!(curve.kind, Kind::Line | Kind::Means) && chart.x.names.is_empty();
            if is_joined {
                plot.line(widgets::series(curve.style, Line::new("", points.clone())).width(2.0));
            }
            let (shape, radius) = match curve.kind {
                Kind::Line if is_joined && points.len() > 1 => continue,
                Kind::Line => (MarkerShape::Diamond, 3.0),
                Kind::Means => (MarkerShape::Circle, 4.5),
                Kind::Dots => (MarkerShape::Circle, 2.0),
                Kind::Bounds => (MarkerShape::Up, 4.0),
            };
            plot.points(
                Points::new("", points)
                    .shape(shape)
                    .radius(radius)
                    .color(colour(curve)),
            );
        }
        more(plot)
    });
    (shown.response, shown.inner)
}

fn key(ui: &mut Ui, chart: &Chart) {
    if chart.curves.len() < 2 {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 0.0);
        ui.spacing_mut().interact_size.y = 20.0;
        for curve in &chart.curves {
            let swatch = match curve.kind {
                Kind::Dots => Swatch::Text("•", colour(curve)),
                Kind::Bounds => Swatch::Text("▲", colour(curve)),
                _ => widgets::series_swatch(curve.style),
            };
            let text = ui.painter().layout(
                curve.name.clone(),
                theme::font(theme::TEXT_SIZE),
                theme::TEXT,
                ui.max_rect().width() - 44.0,
            );
            let (rect, _) =
                ui.allocate_exact_size(text.size() + vec2(40.0, 3.0), egui::Sense::hover());
            swatch.paint(ui.painter(), rect.min + vec2(11.0, 9.0));
            ui.painter()
                .galley(rect.min + vec2(28.0, 0.0), text, theme::TEXT);
        }
    });
}

/// Dark on white, with its title.
fn on_a_page(
    chart: &Chart,
    pixels_per_point: f32,
) -> (egui::Context, Vec<egui::epaint::ClippedShape>) {
    let ctx = egui::Context::default();
    theme::apply(&ctx);
    ctx.set_pixels_per_point(pixels_per_point);
    let mut shapes = Vec::new();
    // A plot finds the room that its axes need by having been shown.
    for _ in 0..4 {
        let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, PAGE));
        let mut output = ctx.run_ui(
            egui::RawInput {
                screen_rect,
                ..Default::default()
            },
            |ui| {
                ui.painter()
                    .rect_filled(ui.max_rect(), 0.0, theme::BACKGROUND);
                egui::Frame::new().inner_margin(20).show(ui, |ui| {
                    ui.label(RichText::new(&chart.title).font(theme::bold(18.0)));
                    show(ui, chart, ui.available_height(), |_| ());
                });
            },
        );
        output.textures_delta.clear();
        shapes = output.shapes;
    }
    shapes
        .iter_mut()
        .for_each(|clipped| relight(&mut clipped.shape));
    (ctx, shapes)
}

/// Refuses a file of any other kind than [`contents`] can fill.
pub fn check_name(path: &Path) -> Result<(), Refusal> {
    match &*files::extension(path) {
        "svg" | "png" | "csv" => Ok(()),
        _ => Err(Refusal::new(
            "a chart's file must end in .svg, .png or .csv",
        )),
    }
}

pub fn save(chart: &Chart, path: &Path) -> Result<(), Refusal> {
    check_name(path)?;
    let contents = match &*files::extension(path) {
        "svg" => svg::of(&on_a_page(chart, 1.0).1, PAGE, &chart.title).into_bytes(),
        "png" => {
            let (ctx, shapes) = on_a_page(chart, SHARPNESS);
            to_png(raster::of(&ctx, shapes, PAGE))?
        }
        _ => chart.table().to_csv()?.into_bytes(),
    };
    files::write(path, &contents)
}
