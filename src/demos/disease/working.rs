//! The exact answer, worked three ways: as a frequency tree, a two-way table and Bayes' formula.

use egui::{Pos2, Sense, vec2};

use super::sim::{Findings, percent};
use crate::{lab::words::figure, shell::prelude::*};

/// In points.
const CARD: f32 = 372.0;
const LEVEL: f32 = 50.0;

/// Without room beside the crowd, it goes in the panel.
fn has_room(stage: &Stage) -> bool {
    stage.size().x >= 2.2 * CARD
}

/// What it leaves of the stage for the crowd.
pub(super) fn room_left(stage: &Stage, findings: &Findings) -> Rect {
    let mut room = stage.room();
    if has_room(stage) && findings.study.runs > 0 {
        room.max.x -= CARD + 12.0;
    }
    room
}

pub(super) fn on_stage(ui: &mut Ui, stage: &Stage, findings: &Findings) {
    if has_room(stage) && findings.study.runs > 0 {
        let room = stage.room();
        let part = Rect::from_corners(room.min.with_x(room.max.x - CARD), room.max);
        widgets::card(&mut widgets::page(ui, part), theme::floating(), |ui| {
            egui::ScrollArea::vertical().show(ui, |ui| show(ui, findings));
        });
    }
}

pub(super) fn in_panel(InMut(ui): InMut<Ui>, stage: Res<Stage>, findings: Findings) {
    if !has_room(&stage) && findings.study.runs > 0 {
        show(ui, &findings);
    }
}

fn show(ui: &mut Ui, findings: &Findings) {
    let (screening, population) = (findings.setup.screening(), findings.setup.population as f64);
    let [found, alarmed, missed, cleared] = screening.shares().map(|share| share * population);
    let (ill, well) = (found + missed, alarmed + cleared);
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.label(widgets::strong("Frequency tree, as expected"));
    tree(
        ui,
        population,
        [ill, well],
        [found, missed, alarmed, cleared],
    );

    ui.label(widgets::strong("Two-way table"));
    let row = |name: &str, ill: f64, well: f64| {
        [
            name.to_owned(),
            people(ill),
            people(well),
            people(ill + well),
        ]
    };
    let rows = [
        row("Flagged", found, alarmed),
        row("Cleared", missed, cleared),
        row("All", ill, well),
    ];
    widgets::table(ui, ["", "Ill", "Well", "All"], rows);

    let Some(answer) = screening.ill_given_positive() else {
        return;
    };
    ui.add_space(4.0);
    ui.label(widgets::strong("Bayes' formula"));
    let [sensitivity, false_alarms] = screening.flagged_given().map(percent);
    let top = format!("{sensitivity} × {}", percent(screening.prevalence));
    let bottom = format!(
        "{top} + {false_alarms} × {}",
        percent(1.0 - screening.prevalence)
    );
    fraction(
        ui,
        "P(ill | flagged) =",
        "P(flagged | ill) × P(ill)",
        "P(flagged)",
        "",
    );
    fraction(ui, "=", &top, &bottom, &format!("= {}", percent(answer)));
}

/// To a tenth of a person, unless that would make them nobody.
fn people(expected: f64) -> String {
    figure(if expected < 1.0 {
        expected
    } else {
        (expected * 10.0).round() / 10.0
    })
}

fn tree(ui: &mut Ui, population: f64, branches: [f64; 2], leaves: [f64; 4]) {
    let (area, _) = ui.allocate_exact_size(
        vec2(ui.available_width(), 2.0 * LEVEL + 40.0),
        Sense::hover(),
    );
    let painter = ui.painter();
    let place = |level: u8, place: usize| {
        let across = (place as f32 + 0.5) / f32::from(1_u8 << level);
        area.min + vec2(area.width() * across, LEVEL * f32::from(level))
    };
    let node = |at: Pos2, text: String, colour: Color32| {
        painter.text(
            at,
            Align2::CENTER_TOP,
            text,
            theme::font(theme::TEXT_SIZE),
            colour,
        );
    };
    let branch = |from: Pos2, to: Pos2| {
        painter.line_segment(
            [from + vec2(0.0, 20.0), to - vec2(0.0, 2.0)],
            (1.5, theme::DIM),
        )
    };
    node(
        place(0, 0),
        format!("{} people", people(population)),
        theme::TEXT,
    );
    for (side, (count, name)) in branches.into_iter().zip(["ill", "well"]).enumerate() {
        branch(place(0, 0), place(1, side));
        node(
            place(1, side),
            format!("{} {name}", people(count)),
            theme::TEXT,
        );
    }
    for (leaf, (count, colour)) in leaves
        .into_iter()
        .zip([theme::RED, theme::TEXT, theme::ACCENT, theme::TEXT])
        .enumerate()
    {
        branch(place(1, leaf / 2), place(2, leaf));
        node(place(2, leaf), people(count), colour);
        node(
            place(2, leaf) + vec2(0.0, 17.0),
            ["flagged", "cleared"][leaf % 2].to_owned(),
            colour,
        );
    }
}

fn fraction(ui: &mut Ui, before: &str, top: &str, bottom: &str, after: &str) {
    ui.horizontal_wrapped(|ui| {
        ui.set_row_height(40.0);
        ui.label(before);
        let width = widgets::text_width(ui, top).max(widgets::text_width(ui, bottom));
        let (area, _) = ui.allocate_exact_size(vec2(width, 40.0), Sense::hover());
        let (painter, font) = (ui.painter(), theme::font(theme::TEXT_SIZE));
        painter.text(
            area.center_top(),
            Align2::CENTER_TOP,
            top,
            font.clone(),
            theme::TEXT,
        );
        painter.hline(area.x_range(), area.center().y, (1.0, theme::TEXT));
        painter.text(
            area.center_bottom(),
            Align2::CENTER_BOTTOM,
            bottom,
            font,
            theme::TEXT,
        );
        ui.label(widgets::strong(after).color(theme::GREEN));
    });
}
