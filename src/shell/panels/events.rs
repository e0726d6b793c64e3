//! The list of what has happened, newest first.

use bevy::prelude::*;
use bevy_egui::egui::{self, Margin, RichText, Sense, Ui};

use super::{TickNames, send};
use crate::{
    lab::{
        journal::{Event, Journal},
        session::{Request, Session},
        words::{grouped, spaced},
    },
    shell::{theme, widgets},
};

/// The most events listed at once.
const LISTED: usize = 60;

/// The one kind of event that is listed, if not all.
#[derive(Resource, Default)]
pub(super) struct Filter(Option<&'static str>);

pub(super) fn show(world: &mut World, ui: &mut Ui) {
    let kind = choose_kind(world, ui);
    let events = &world.resource::<Session>().timeline.history().events;
    let present = world.resource::<Journal>().next_id();
    let past = events
        .all()
        .range(..events.all().partition_point(|event| event.id < present));
    let listed: Vec<_> = past
        .rev()
        .filter(|e| kind.is_none_or(|kind| e.kind.name == kind))
        .take(LISTED)
        .collect();

    let names = TickNames::of(world);
    ui.spacing_mut().item_spacing.y = 2.0;
    let clicked = listed
        .iter()
        .filter(|event| entry(ui, event, names))
        .last()
        .map(|event| event.tick);
    ui.add_space(6.0);
    ui.label(widgets::dim(match (listed.len(), events.dropped()) {
        (LISTED, _) => format!("The latest {LISTED} are listed. Rewind to see earlier ones."),
        (_, dropped @ 1..) => format!("The first {} events are no longer kept.", grouped(dropped)),
        (0, _) => "Nothing has happened yet.".to_owned(),
        _ => "Click an event to go to its moment.".to_owned(),
    }));
    if let Some(tick) = clicked {
        send(world, Request::Pause);
        send(world, Request::Seek(tick));
    }
}

fn choose_kind(world: &mut World, ui: &mut Ui) -> Option<&'static str> {
    let totals = world.resource::<Journal>().totals().clone();
    let filter = &mut world.resource_mut::<Filter>().into_inner().0;
    filter.take_if(|kind| !totals.contains_key(kind));
    let name = |kind: Option<&str>| match kind {
        Some(kind) => format!("{} · {}", spaced(kind), grouped(totals[kind])),
        None => format!("All events · {}", grouped(totals.values().sum())),
    };
    widgets::dropdown(ui, &name(*filter), ui.available_width(), |ui| {
        for kind in [None].into_iter().chain(totals.keys().copied().map(Some)) {
            ui.selectable_value(filter, kind, name(kind));
        }
    });
    *filter
}

/// Gives whether it was clicked.
fn entry(ui: &mut Ui, event: &Event, names: TickNames) -> bool {
    let mut frame = egui::Frame::new()
        .inner_margin(Margin::same(6))
        .corner_radius(theme::CORNER)
        .begin(ui);
    let contents = &mut frame.content_ui;
    contents.set_width(contents.available_width());
    let heading = format!("{} · {}", spaced(event.kind.name), names.name(event.tick));
    contents.label(RichText::new(heading).color(if event.kind.notable {
        theme::ORANGE
    } else {
        theme::DIM
    }));
    contents.add(egui::Label::new(&*event.text).wrap());
    let rect = frame.allocate_space(ui).rect;
    let response = ui.interact(rect, ui.id().with(event.id), Sense::click());
    if response.hovered() || response.has_focus() {
        frame.frame.fill = theme::CARD;
    }
    frame.paint(ui);
    response.clicked()
}
