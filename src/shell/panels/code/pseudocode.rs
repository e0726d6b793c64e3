//! A built-in algorithm in a dozen lines, with the present line lit and its variables.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, Sense, TextFormat, Ui, text::LayoutJob, vec2};

use crate::{
    algorithms::pseudocode::{Visit, Working},
    lab::{
        clock::Clock,
        session::{Playhead, Request},
        simulation,
    },
    shell::{panels::send, stage::Stage, theme, widgets},
};

/// In points.
const GUTTER: f32 = 24.0;
const LARGEST_TEXT: f32 = 19.0;

/// Which of the latest step's lines is lit.
#[derive(Resource, Default)]
pub(in crate::shell) struct Cursor {
    /// The run and the tick that it is for. At any other, the last line is lit.
    at: (u64, u64),
    visit: usize,
}

/// Gives whether the demo has any just now.
pub(in crate::shell) fn show(world: &mut World, ui: &mut Ui) -> bool {
    let Some(working) = simulation::working(world) else {
        return false;
    };
    let now = (
        world.resource::<Playhead>().run,
        world.resource::<Clock>().tick(),
    );
    let (cursor, last) = (
        world.resource::<Cursor>(),
        working.visits.len().saturating_sub(1),
    );
    let place = if cursor.at == now {
        cursor.visit.min(last)
    } else {
        last
    };
    let (visit, is_asking) = (
        working.visits.get(place),
        world.resource::<Stage>().is_asking,
    );
    let stride = widgets::row(ui, widgets::strong(working.code.title), "", |ui| {
        let mut button = |text, help| !is_asking && ui.button(text).on_hover_text(help).clicked();
        (
            button("Line ›", "The next line that runs"),
            button("‹ Line", "The line that ran before"),
        )
    });
    listing(ui, &working, visit);
    match visit {
        Some(_) if is_asking => {
            _ = ui.label(widgets::dim("The variables are hidden until you answer."))
        }
        Some(visit) => variables(
            ui,
            visit,
            place.checked_sub(1).map(|it| &working.visits[it]),
        ),
        None => {}
    }
    let (request, tick, visit) = match stride {
        (true, _) if place < last => (Request::Pause, now.1, place + 1),
        (true, _) if world.resource::<Clock>().is_resting() => return true,
        (true, _) => (Request::Step, now.1 + 1, 0),
        (_, true) if place > 0 => (Request::Pause, now.1, place - 1),
        (_, true) => (Request::StepBack, now.1.saturating_sub(1), usize::MAX),
        _ => return true,
    };
    send(world, request);
    world.insert_resource(Cursor {
        at: (now.0, tick),
        visit,
    });
    true
}

/// The lines that the step did not run are dim.
fn listing(ui: &mut Ui, working: &Working, lit: Option<&Visit>) {
    let (lines, width) = (working.code.lines, ui.available_width());
    let longest = lines
        .iter()
        .map(|line| line.chars().count())
        .max()
        .unwrap_or(1);
    let size = ((width - GUTTER - 8.0) / (longest as f32 * 0.61))
        .floor()
        .clamp(theme::TEXT_SIZE, LARGEST_TEXT);
    let size = size.min(
        (ui.ctx().content_rect().height() / 44.0)
            .floor()
            .max(theme::TEXT_SIZE),
    );
    let frame = egui::Frame::new()
        .fill(theme::BACKGROUND)
        .corner_radius(theme::CORNER);
    frame
        .inner_margin(egui::Margin::symmetric(0, 6))
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (number, line) in lines.iter().enumerate() {
                let has_run = working.visits.iter().any(|visit| visit.line == number);
                let colour = if has_run { theme::TEXT } else { theme::DIM };
                let text = ui.painter().layout(
                    (*line).to_owned(),
                    FontId::monospace(size),
                    colour,
                    width - GUTTER - 4.0,
                );
                let (row, _) =
                    ui.allocate_exact_size(vec2(width, text.size().y + 5.0), Sense::hover());
                if lit.is_some_and(|visit| visit.line == number) {
                    let fill = theme::BACKGROUND.lerp_to_gamma(theme::ACCENT, 0.28);
                    ui.painter()
                        .rect_filled(row.shrink2(vec2(3.0, 0.0)), 4.0, fill);
                    let at = row.left_center() + vec2(GUTTER / 2.0 + 1.0, 0.0);
                    ui.painter().text(
                        at,
                        Align2::CENTER_CENTER,
                        "▸",
                        theme::font(size),
                        theme::TEXT,
                    );
                }
                ui.painter()
                    .galley(row.min + vec2(GUTTER, 2.5), text, colour);
            }
        });
}

/// As many to a row as fit. What the line has just changed is marked.
fn variables(ui: &mut Ui, visit: &Visit, before: Option<&Visit>) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(18.0, 2.0);
        ui.spacing_mut().interact_size.y = 20.0;
        for variable @ (name, value) in visit.variables.iter().filter(|it| !it.1.is_empty()) {
            let is_new = before.is_some_and(|it| !it.variables.contains(variable));
            let (font, colour) = match is_new {
                true => (theme::bold(15.0), theme::YELLOW),
                false => (theme::font(15.0), theme::TEXT),
            };
            let mut job = LayoutJob::simple_singleline(
                format!("{name} = "),
                FontId::monospace(theme::TEXT_SIZE),
                theme::DIM,
            );
            job.append(value, 0.0, TextFormat::simple(font, colour));
            job.wrap.max_width = ui.max_rect().width();
            ui.label(ui.painter().layout_job(job));
        }
    });
}
