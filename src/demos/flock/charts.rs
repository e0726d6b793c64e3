//! Each gene's spread over time, and the length of a life over the generations.

use egui_plot::{FilledArea, HLine, Line, LineStyle, Plot, Points};
use itertools::Itertools;

use super::{
    evolution::{Population, urge_name},
    lineage::{Census, Lineage},
};
use crate::{
    algorithms::flock::{TICK, Urge},
    shell::prelude::*,
};

pub const KEY: &str = "Line: the middle bird. Bands: half the flock, and nine in ten. \
                       Dashes: the middle founder.";

pub fn lifespans(ui: &mut Ui, population: &Population) {
    let entries = population
        .record
        .iter()
        .step_by(population.record.len() / 300 + 1);
    let points = entries
        .map(|entry| [entry.generation, entry.lifespan])
        .collect_vec();
    let plot = plot(
        "lifespan",
        ["Generation", "Lifespan (s)"],
        widgets::PLOT_HEIGHT + 20.0,
    );
    plot.include_x(2.0).include_y(10.0).show(ui, |plot| {
        plot.line(widgets::series(0, Line::new("", points.clone())));
        plot.points(Points::new("", points).radius(2.0).color(theme::ACCENT));
    });
}

fn plot<'a>(id: &str, [x, y]: [&str; 2], height: f32) -> Plot<'a> {
    let plot = widgets::plot(id)
        .height(height)
        .include_x(0.0)
        .include_y(0.0);
    plot.x_axis_label(x.to_owned()).y_axis_label(y.to_owned())
}

/// A gene's name, and its middle value among the founders and now.
pub fn heading(lineage: &Lineage, urge: Urge) -> egui::RichText {
    let median =
        |census: Option<&Census>| census.map_or(0.0, |it| it.spreads[urge as usize].median);
    let [first, last] = [lineage.censuses.first(), lineage.censuses.last()].map(median);
    let text = format!("{} {first:.2} → {last:.2}", urge_name(urge));
    widgets::strong(text).color(theme::DATA[urge as usize])
}

pub fn spread(ui: &mut Ui, lineage: &Lineage, urge: Urge, height: f32) {
    let (colour, censuses) = (theme::DATA[urge as usize], lineage.censuses.iter());
    let times = censuses
        .clone()
        .map(|it| it.tick as f64 * f64::from(TICK))
        .collect_vec();
    let spreads = censuses.map(|it| it.spreads[urge as usize]).collect_vec();
    let plot = plot(urge_name(urge), ["Time (s)", "Weight (0–1)"], height);
    plot.include_x(10.0).include_y(1.0).show(ui, |plot| {
        for band in 0..2 {
            let edge = |end: usize| {
                spreads
                    .iter()
                    .map(|it| f64::from(it.bands[band][end]))
                    .collect_vec()
            };
            let area = FilledArea::new("", &times, &edge(0), &edge(1));
            plot.add(area.fill_color(colour.gamma_multiply(0.12)));
        }
        let founders = HLine::new("", spreads[0].median).color(theme::TEXT);
        plot.hline(founders.style(LineStyle::dashed_dense()));
        let medians = times
            .iter()
            .zip(&spreads)
            .map(|(&time, it)| [time, it.median.into()]);
        plot.line(
            Line::new("", medians.collect_vec())
                .color(colour)
                .width(2.5),
        );
    });
}

/// One gene's spread, under a list to choose the gene from.
pub fn chosen_spread(ui: &mut Ui, lineage: &Lineage, chosen: &mut Urge, height: f32) {
    ui.horizontal(|ui| {
        widgets::dropdown(ui, "Gene", 88.0, |ui| {
            for urge in Urge::ALL {
                ui.selectable_value(chosen, urge, urge_name(urge));
            }
        });
        ui.label(heading(lineage, *chosen));
    });
    spread(ui, lineage, *chosen, height);
}
