//! The chain of events that caused one, as a graph that runs down the panel from effect to cause.

use bevy::prelude::World;
use bevy_egui::egui::{self, Margin, Pos2, Stroke, Ui, epaint::CubicBezierShape, pos2, vec2};

use super::entry;
use crate::{
    lab::{
        history::{Events, LONGEST_CHAIN},
        journal::Event,
        session::Session,
    },
    shell::{panels::TickNames, theme, widgets},
};

/// The room at the left for nodes and edges, in points.
const GUTTER: i8 = 44;
const NODE_RADIUS: f32 = 5.0;

/// The events of whichever run has this one: the person's own, or else the twin on the stage.
pub(super) fn history_of<'a>(session: &'a Session, event: &Event) -> Option<&'a Events> {
    let runs = [session.own_timeline(), &session.timeline].into_iter();
    let mut histories = runs.map(|run| &run.history().events);
    histories.find(|events| events.get(event.id) == Some(event))
}

/// Gives the moment of the event that was clicked.
pub(super) fn show(world: &World, ui: &mut Ui, effect: &Event) -> Option<u64> {
    let mut chain = history_of(world.resource(), effect)?.chain(effect.id, LONGEST_CHAIN);
    chain.reverse();
    widgets::section(ui, "Why");
    ui.label(widgets::dim(match effect.causes.is_empty() {
        true => "Nothing earlier caused this.",
        false => "Each arrow runs from a cause up to its effect.",
    }));

    ui.spacing_mut().item_spacing.y = 2.0;
    let beside = egui::Frame::new().inner_margin(Margin {
        left: GUTTER,
        ..Margin::ZERO
    });
    let entries: Vec<_> = chain
        .iter()
        .map(|event| {
            beside
                .show(ui, |ui| entry(ui, event, TickNames::of(world)))
                .inner
        })
        .collect();
    let node = |row: usize| entries[row].rect.left_top() + vec2(-8.0, 15.0);

    let mut goes_further = false;
    for (row, event) in chain.iter().enumerate() {
        for cause in &event.causes {
            let Some(from) = chain.iter().position(|earlier| earlier.id == *cause) else {
                goes_further = true;
                continue;
            };
            let is_lit = entries[row].hovered() || entries[from].hovered();
            edge(
                ui,
                node(from),
                node(row),
                from - row,
                if is_lit { theme::TEXT } else { theme::ACCENT },
            );
        }
        ui.painter().circle_filled(
            node(row),
            NODE_RADIUS,
            if row == 0 {
                theme::ORANGE
            } else {
                theme::ACCENT
            },
        );
    }
    if goes_further {
        ui.label(widgets::dim("The chain goes further back than is shown."));
    }
    chain
        .iter()
        .zip(&entries)
        .find(|(_, entry)| entry.clicked())
        .map(|(event, _)| event.tick)
}

/// Straight between neighbours, and bowing further out the more rows it passes.
fn edge(ui: &Ui, from: Pos2, to: Pos2, rows: usize, colour: egui::Color32) {
    let stroke = Stroke::new(1.5, colour);
    let bow = vec2(-44.0 * (1.0 - 1.0 / (rows as f32).powf(0.8)), 0.0);
    let before_end = pos2(to.x, to.y + 14.0) + bow;
    let back = (before_end - to).normalized();
    let tip = to + back * (NODE_RADIUS + 1.0);
    let curve = [from, from + bow, before_end, tip];
    ui.painter().add(CubicBezierShape::from_points_stroke(
        curve,
        false,
        egui::Color32::TRANSPARENT,
        stroke,
    ));
    let barbs = [-4.0, 4.0].map(|side| tip + back * 7.0 + back.rot90() * side);
    ui.painter().line(vec![barbs[0], tip, barbs[1]], stroke);
}
