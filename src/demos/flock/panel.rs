//! Lifespan and genes over the generations, and the card of the bird being followed.

use egui_plot::{Line, Points};

use super::{
    Flock,
    birds::{Bird, Genome},
    evolution::{Entry, Population, urge_name},
    watch::Watch,
};
use crate::{
    algorithms::flock::{TICK, Urge},
    shell::prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    app.show::<Flock>().details(generations).overlay(bird_card);
}

fn generations(InMut(ui): InMut<Ui>, population: Res<Population>) {
    let record = &population.record;
    let line = |value: &dyn Fn(&Entry) -> f64| -> Vec<_> {
        record
            .iter()
            .step_by(record.len() / 300 + 1)
            .map(|entry| [entry.generation, value(entry)])
            .collect()
    };
    let plot = |id| {
        widgets::plot(id)
            .include_x(0.0)
            .include_x(2.0)
            .include_y(0.0)
            .include_y(1.0)
    };

    widgets::section(ui, "Lifespan by generation");
    let lifespans = plot("lifespan").y_axis_formatter(|mark, _| format!("{} s", mark.value));
    lifespans.include_y(10.0).show(ui, |plot| {
        plot.line(widgets::series(
            0,
            Line::new("", line(&|entry| entry.lifespan)),
        ));
        plot.points(
            Points::new("", line(&|entry| entry.lifespan))
                .radius(2.0)
                .color(theme::ACCENT),
        );
    });
    widgets::section(ui, "Genes by generation");
    plot("genes").show(ui, |plot| {
        for urge in 0..Urge::ALL.len() {
            plot.line(widgets::series(
                urge,
                Line::new("", line(&|entry| entry.genes.0[urge].into())),
            ));
        }
    });
    for urge in Urge::ALL {
        let latest = record.last().map_or("–".to_owned(), |entry| {
            format!("{:.2}", entry.genes.0[urge as usize])
        });
        widgets::series_key(ui, urge as usize, urge_name(urge), &latest);
    }
}

fn bird_card(InMut(ui): InMut<Ui>, watch: Res<Watch>, birds: InOrder<(&Bird, &Genome)>) {
    let Some((number, (bird, genome))) = watch
        .bird
        .and_then(|number| Some((number, birds.get(Id::nth(number))?)))
    else {
        return;
    };
    widgets::corner_card(ui, 170.0, |ui| {
        ui.label(widgets::strong(format!(
            "Bird {number}, aged {:.0} s",
            bird.age as f32 * TICK
        )));
        for urge in Urge::ALL {
            ui.horizontal(|ui| {
                widgets::bullet(ui, theme::DATA[urge as usize]);
                let gene = format!("{:.2}", genome.genes().0[urge as usize]);
                widgets::row(ui, urge_name(urge), "", |ui| {
                    ui.label(widgets::strong(gene))
                });
            });
        }
    });
}
