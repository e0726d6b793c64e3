//! The metrics as plots over time.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use egui_plot::{Line, VLine};
use itertools::Itertools;

use super::{TickNames, go_to};
use crate::{
    lab::{
        chart::{Axis, Chart},
        clock::Clock,
        metrics::{Metric, Readings},
        running::Running,
        session::Session,
        words::figure,
    },
    shell::{
        sheets, theme,
        view::{self, Slot},
        widgets,
    },
};

/// How much the recent span shows, in seconds at normal speed.
const RECENT: f64 = 10.0;

#[derive(Resource, Default, Clone, Copy, PartialEq, Eq)]
pub(super) enum Span {
    #[default]
    Recent,
    Whole,
}

impl Span {
    fn ticks(self, world: &World) -> RangeInclusive<u64> {
        let now = world.resource::<Clock>().tick();
        let recent = (RECENT * world.resource::<Running>().setup.rate()).max(60.0) as u64;
        let end = world.resource::<Session>().timeline.end().max(1);
        match self {
            Self::Recent => now.saturating_sub(recent)..=now.max(recent.min(end)),
            Self::Whole => 0..=end,
        }
    }
}

/// The Plots tab.
pub(super) fn show_all(world: &mut World, ui: &mut Ui) {
    view::fill(world, Slot::Plots, ui);
    let mut span = world.resource_mut::<Span>();
    let spans = [
        ("Recent", "The last few seconds"),
        ("Whole run", "From the start"),
    ];
    if let Some(picked) = widgets::button_row(ui, &spans, Some(*span as usize)) {
        *span = [Span::Recent, Span::Whole][picked];
    }
    let span = *span;
    for title in titles(world, |_| true) {
        plot(world, ui, title, span);
    }
}

/// Under the controls: the demo's main plot and numbers.
pub(in crate::shell) fn show_featured(world: &mut World, ui: &mut Ui) {
    let featured = titles(world, |metric| metric.featured);
    for title in &featured {
        plot(world, ui, title, Span::Recent);
    }
    ui.add_space(2.0);
    let is_in_a_key =
        |metric: &Metric| metric.plot != metric.label && featured.contains(&metric.plot);
    for (metric, value) in world
        .resource::<Readings>()
        .0
        .iter()
        .filter(|(metric, _)| metric.headline && !is_in_a_key(metric))
    {
        widgets::readout(ui, metric.label, reading(metric, *value));
    }
}

fn titles(world: &World, wanted: impl Fn(&Metric) -> bool) -> Vec<&'static str> {
    let metrics = world
        .resource::<Readings>()
        .0
        .iter()
        .map(|(metric, _)| metric);
    metrics
        .filter(|metric| wanted(metric))
        .map(|metric| metric.plot)
        .unique()
        .collect()
}

pub(super) fn reading(metric: &Metric, value: Option<f64>) -> String {
    value.map_or("–".to_owned(), |value| {
        format!("{} {}", figure(value), metric.unit)
            .trim_end()
            .to_owned()
    })
}

/// All the metrics that share a title. A click goes to that moment.
fn plot(world: &mut World, ui: &mut Ui, title: &str, span: Span) {
    let unit = world
        .resource::<Readings>()
        .0
        .iter()
        .find(|(it, _)| it.plot == title)
        .map_or("", |(it, _)| it.unit);
    ui.add_space(4.0);
    widgets::row(
        ui,
        widgets::strong(Axis::of(title, unit).label).color(theme::DIM),
        "",
        |ui| {
            ui.spacing_mut().button_padding.x = 8.0;
            sheets::chart_button(world, ui, "Save", |world| {
                let metrics = world
                    .resource::<Readings>()
                    .0
                    .iter()
                    .map(|&(metric, _)| metric)
                    .collect_vec();
                let series = &world.resource::<Session>().timeline.history().series;
                Chart::of_plot(
                    title,
                    &metrics,
                    series,
                    span.ticks(world),
                    world.resource::<Running>().setup.rate(),
                )
            });
        },
    );
    let readings = world.resource::<Readings>().0.iter().enumerate();
    let members: Vec<_> = readings
        .filter(|(_, (metric, _))| metric.plot == title)
        .collect();
    let timeline = &world.resource::<Session>().timeline;
    let (ticks, names, now) = (
        span.ticks(world),
        TickNames::of(world),
        world.resource::<Clock>().tick(),
    );
    let logarithmic = members.iter().any(|(_, (metric, _))| metric.logarithmic);
    let unscale = move |y: f64| if logarithmic { 10_f64.powf(y) } else { y };

    let is_seen = ui.is_rect_visible(egui::Rect::from_min_size(
        ui.cursor().min,
        egui::vec2(1.0, widgets::PLOT_HEIGHT),
    ));
    let detail = ui.available_width() as usize;
    let (time_unit, each) = names.unit();
    let mut chart = widgets::plot(title)
        .height(widgets::PLOT_HEIGHT + 30.0)
        .x_axis_label(Axis::of("Time", time_unit).label)
        .show_grid([false, true]);
    chart = chart
        .include_x(*ticks.start() as f64 / each)
        .include_x(*ticks.end() as f64 / each);
    // With nothing but zeros to go by, the plot would pick a range of hundreds.
    if members
        .iter()
        .all(|(_, (_, value))| value.unwrap_or(0.0) == 0.0)
    {
        chart = chart.include_y(-0.08).include_y(1.08);
    }
    chart = chart.y_axis_formatter(move |mark, _| match mark.value {
        _ if !logarithmic => widgets::axis_mark(mark),
        power if power.fract() == 0.0 => widgets::axis_figure(unscale(power)),
        _ => String::new(),
    });
    let shown = chart.show(ui, |plot| {
        for (place, &(index, (metric, _))) in members.iter().enumerate().filter(|_| is_seen) {
            for mut line in timeline
                .history()
                .series
                .lines(index, ticks.clone(), detail)
            {
                line.iter_mut().for_each(|[time, _]| *time /= each);
                if logarithmic {
                    line.retain(|&[_, value]| value > 0.0);
                    line.iter_mut()
                        .for_each(|[_, value]| *value = value.log10());
                }
                plot.line(widgets::series(place, Line::new(metric.label, line)));
            }
        }
        if now < timeline.end() {
            plot.vline(VLine::new("", now as f64 / each).color(theme::DIM));
        }
        plot.pointer_coordinate()
    });
    if members.len() > 1 {
        for (place, (_, (metric, value))) in members.iter().enumerate() {
            widgets::series_key(ui, place, metric.label, &reading(metric, *value));
        }
    }

    if let Some(point) = shown.inner.filter(|_| shown.response.hovered()) {
        let tick = ((point.x * each).round() as u64).min(timeline.end());
        let value = reading(&members[0].1.0, Some(unscale(point.y)));
        if shown
            .response
            .on_hover_text_at_pointer(format!("{value} at {}", names.name(tick)))
            .clicked()
        {
            go_to(world, tick);
        }
    }
}
