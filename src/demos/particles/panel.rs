//! The editor of the kinds of particle, and the histogram of their speeds.

use egui_plot::{AxisHints, Bar, BarChart, Line};

use super::{
    Particles,
    brush::Brush,
    particle::Discs,
    setup::{Kind, MOST_KINDS, ParticlesSetup, TOP_SPEED},
};
use crate::{
    algorithms::discs::measure::Speeds,
    lab::{
        colour::Colour,
        settings::{self, Value},
    },
    shell::prelude::*,
};

/// The histogram of a larger crowd is made from an even sample of this many.
const MOST_SAMPLED: usize = 50_000;
/// Space round the card on the stage, in points.
const CARD_MARGIN: f32 = 16.0;

pub fn kinds(
    InMut(ui): InMut<Ui>,
    setup: Res<ParticlesSetup>,
    mut brush: ResMut<Brush>,
    mut controls: ResMut<Controls>,
) {
    let title = widgets::strong("KINDS OF PARTICLE").color(theme::DIM);
    egui::CollapsingHeader::new(title).show_unindented(ui, |ui| {
        choose_kind(ui, &setup, &mut brush.kind, &mut controls);
        let index = brush.kind.min(setup.kinds.len() - 1);
        let mut kind = setup.kinds[index].clone();
        edit_numbers(ui, &kind, index, &mut controls);
        edit_the_rest(ui, &mut kind, index);
        if kind != setup.kinds[index] {
            controls.edit::<Particles>(move |setup| {
                if let Some(edited) = setup.kinds.get_mut(index) {
                    *edited = kind;
                }
            });
        }
    });
}

fn choose_kind(ui: &mut Ui, setup: &ParticlesSetup, chosen: &mut usize, controls: &mut Controls) {
    let index = (*chosen).min(setup.kinds.len() - 1);
    let name = |index: usize| format!("{} · {}", index + 1, setup.kinds[index].name);
    widgets::row(
        ui,
        "Kind",
        "The kind to edit, and the kind that a click on the stage adds.",
        |ui| {
            if ui
                .add_enabled(setup.kinds.len() > 1, egui::Button::new("−"))
                .on_hover_text("Remove this kind")
                .clicked()
            {
                controls.edit::<Particles>(move |setup| {
                    drop(setup.kinds.remove(index.min(setup.kinds.len() - 1)))
                });
            }
            if ui
                .add_enabled(setup.kinds.len() < MOST_KINDS, egui::Button::new("+"))
                .on_hover_text("Add a kind like this one")
                .clicked()
            {
                *chosen = setup.kinds.len();
                let colour = Colour::NAMED[*chosen % Colour::NAMED.len()];
                let kind = Kind {
                    name: format!("{} ball", colour.name()),
                    colour,
                    ..setup.kinds[index].clone()
                };
                controls.edit::<Particles>(|setup| setup.kinds.push(kind));
            }
            widgets::dropdown(ui, &name(index), 150.0, |ui| {
                for option in 0..setup.kinds.len() {
                    ui.selectable_value(chosen, option, name(option));
                }
            });
        },
    );
}

/// A slider for each number, from what its setting states.
fn edit_numbers(ui: &mut Ui, kind: &Kind, index: usize, controls: &mut Controls) {
    for field in settings::fields(kind) {
        let (Value::Number(number), Some(slider)) = (&field.value, widgets::Slider::of(&field))
        else {
            continue;
        };
        if let Some(value) = slider.show(ui, number.value) {
            controls.send(Request::Set(
                [(format!("kinds.{index}.{}", field.path), value.to_string())].into(),
            ));
        }
    }
}

fn edit_the_rest(ui: &mut Ui, kind: &mut Kind, index: usize) {
    widgets::row(ui, "Name", "For the legend.", |ui| {
        let field = format!("name of kind {index}");
        if let (_, Some(name)) = widgets::text_entry(ui, &field, &kind.name, 140.0) {
            kind.name = name;
        }
    });
    widgets::row(ui, "Colour", "", |ui| {
        widgets::dropdown(ui, &kind.colour.name(), 150.0, |ui| {
            for colour in Colour::NAMED {
                ui.selectable_value(&mut kind.colour, colour, colour.name());
            }
        });
    });
    widgets::vector(
        ui,
        "Velocity",
        "At the start, in m/s.",
        kind.velocity.as_mut(),
        TOP_SPEED,
    );
    widgets::vector(
        ui,
        "Scatter",
        "The most that chance adds to that or takes from it.",
        kind.scatter.as_mut(),
        TOP_SPEED,
    );
    kind.scatter = kind.scatter.max(Vec2::ZERO);
    widgets::vector(
        ui,
        "Own gravity",
        "Added to the box's, in m/s².",
        kind.gravity.as_mut(),
        100.0,
    );
    let mut from_a_point = kind.from.is_some();
    widgets::switch(
        ui,
        &mut from_a_point,
        "Start from one point",
        "Otherwise they are spread evenly.",
    );
    kind.from = from_a_point.then(|| kind.from.unwrap_or(Vec2::splat(0.5)));
    if let Some(from) = &mut kind.from {
        widgets::vector(
            ui,
            "From",
            "In shares of the box, from its bottom left corner.",
            from.as_mut(),
            1.0,
        );
        *from = from.max(Vec2::ZERO);
    }
    widgets::switch(
        ui,
        &mut kind.fish,
        "Draw as fish",
        "Ovals with tails, facing the way that they go.",
    );
}

pub fn plots(InMut(ui): InMut<Ui>, discs: Discs) {
    histogram(ui, &discs, widgets::PLOT_HEIGHT);
}

/// The height of the histogram's title, key and margins, in points.
const AROUND_HISTOGRAM: f32 = 100.0;

/// The strip that the histogram takes, in points: its width on the left of the stage, or else its
/// height at the top of a narrow one.
pub fn overlay_strip(stage: &Stage) -> Vec2 {
    match stage.is_narrow() {
        true => Vec2::Y * (AROUND_HISTOGRAM + (stage.size().y * 0.17).max(64.0)),
        false => Vec2::X * (stage.size().x * 0.34).clamp(230.0, 340.0),
    }
}

pub fn overlay(InMut(ui): InMut<Ui>, discs: Discs, stage: Res<Stage>) {
    if !discs.setup.histogram {
        return;
    }
    let (strip, is_above) = (overlay_strip(&stage), stage.is_narrow());
    let (width, height) = match is_above {
        true => (
            stage.size().x - 2.0 * CARD_MARGIN,
            strip.y - AROUND_HISTOGRAM,
        ),
        false => (strip.x - CARD_MARGIN, 0.7 * (strip.x - CARD_MARGIN)),
    };
    let show = |ui: &mut Ui| histogram(ui, &discs, height);
    let is_under = |corner: Vec2| match is_above {
        true => corner.y < strip.y,
        false => corner.x < strip.x,
    };
    // A card is dear to fill on a software driver, and is needed only once the box slides under it.
    let top_left = discs.setup.size().with_x(0.0);
    if stage.project(top_left).is_some_and(is_under) {
        widgets::corner_card(ui, width, show);
    } else {
        let area = ui.max_rect().shrink(CARD_MARGIN + 10.0);
        ui.scope_builder(
            egui::UiBuilder::new().max_rect(area.with_max_x(area.min.x + width - 24.0)),
            show,
        );
    }
}

fn histogram(ui: &mut Ui, discs: &Discs, height: f32) {
    ui.label(widgets::strong("% at each speed, in m/s"));
    let sample = Vec::from_iter(discs.every(discs.count().div_ceil(MOST_SAMPLED).max(1)));
    let bins = discs.count().isqrt().clamp(8, 32);
    let Some(speeds) = Speeds::of(sample.iter(), bins) else {
        ui.label(widgets::dim("Nothing is moving."));
        return;
    };
    let points = |shares: &[f64]| -> Vec<[f64; 2]> {
        shares
            .iter()
            .zip(0..)
            .map(|(share, bin)| [(f64::from(bin) + 0.5) * speeds.bin_width, 100.0 * share])
            .collect()
    };
    let bars = points(&speeds.measured).into_iter().map(|[speed, share]| {
        Bar::new(speed, share)
            .width(0.85 * speeds.bin_width)
            .fill(theme::ACCENT)
            .stroke(egui::Stroke::NONE)
    });
    // A fixed top keeps the curve still while the bars flicker.
    let top = 170.0 * speeds.expected.iter().copied().fold(0.0, f64::max);
    widgets::plot("speeds")
        .custom_x_axes(vec![AxisHints::new_x().label_spacing(16.0..=24.0)])
        .show_background(false)
        .show_grid(false)
        .height(height)
        .show(ui, |plot| {
            plot.set_plot_bounds_x(0.0..=bins as f64 * speeds.bin_width);
            plot.set_plot_bounds_y(0.0..=top);
            plot.bar_chart(BarChart::new("", bars.collect()));
            plot.line(widgets::series(1, Line::new("", points(&speeds.expected))).width(2.5));
        });
    widgets::series_key(ui, 0, "Measured (bars)", "");
    widgets::series_key(ui, 1, "Maxwell–Boltzmann", "");
}
