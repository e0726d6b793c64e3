//! The Events tab: what has happened, newest first, why each thing did, and each kind's rhythm.

mod rhythm;
mod why;

use bevy::prelude::*;
use bevy_egui::egui::{self, Margin, Response, RichText, Sense, Ui};

use super::{TickNames, go_to};
use crate::{
    lab::{
        journal::{Event, Journal},
        session::Session,
        words::{grouped, spaced},
    },
    shell::{
        theme,
        view::{self, Slot, Why},
        widgets,
    },
};

/// The most events listed at once.
const LISTED: usize = 60;

#[derive(Resource, Default)]
pub(super) struct Inspector {
    /// The one kind of event that is listed, if not all.
    kind: Option<&'static str>,
    /// The event whose causes are shown in place of the list.
    explaining: Option<Event>,
    rhythm: Option<rhythm::Findings>,
}

pub(super) fn show(world: &mut World, ui: &mut Ui) {
    let clicked = world.resource_scope(|world, mut inspector: Mut<Inspector>| {
        let wanted = world.resource_mut::<Why>().wanted.take();
        let session = world.resource::<Session>();
        if let Some(event) = wanted.and_then(|id| session.timeline.history().events.get(id)) {
            inspector.explaining = Some(event.clone());
            return Some(event.tick);
        }
        // A new future or another run may have taken the event away. A flip to the twin has not.
        (inspector.explaining).take_if(|event| why::history_of(session, event).is_none());
        match inspector.explaining.clone() {
            Some(event) => {
                inspector
                    .explaining
                    .take_if(|_| ui.button("‹ All events").clicked());
                let own = &world.resource::<Session>().own_timeline().history().events;
                let is_own = own.get(event.id) == Some(&event);
                world.resource_mut::<Why>().shown = is_own.then_some(event.id);
                view::fill(world, Slot::Why, ui);
                why::show(world, ui, &event)
            }
            None => inspector.show_list(world, ui),
        }
    });
    if let Some(tick) = clicked {
        go_to(world, tick);
    }
}

impl Inspector {
    /// Gives the moment to go to, if one was clicked.
    fn show_list(&mut self, world: &World, ui: &mut Ui) -> Option<u64> {
        self.choose_kind(world.resource(), ui);
        let stretch = self
            .kind
            .and_then(|kind| rhythm::show(world, ui, kind, &mut self.rhythm));

        let events = &world.resource::<Session>().timeline.history().events;
        let present = world.resource::<Journal>().next_id();
        let past = events
            .all()
            .range(..events.all().partition_point(|event| event.id < present));
        let is_wanted = |event: &&Event| self.kind.is_none_or(|kind| event.kind.name == kind);
        let listed: Vec<_> = past.rev().filter(is_wanted).take(LISTED).collect();
        ui.label(widgets::dim(match listed.len() {
            0 => "Nothing has happened yet.",
            _ => "Click an event to go to it and see why.",
        }));

        ui.spacing_mut().item_spacing.y = 2.0;
        for &event in &listed {
            if entry(ui, event, TickNames::of(world)).clicked() {
                self.explaining = Some(event.clone());
            }
        }
        if listed.len() == LISTED {
            ui.label(widgets::dim(format!(
                "The latest {LISTED} are listed. Rewind to see earlier ones."
            )));
        } else if events.dropped() > 0 {
            ui.label(widgets::dim(format!(
                "The first {} events are no longer kept.",
                grouped(events.dropped())
            )));
        }
        self.explaining.as_ref().map(|event| event.tick).or(stretch)
    }

    fn choose_kind(&mut self, journal: &Journal, ui: &mut Ui) {
        let totals = journal.totals();
        self.kind.take_if(|kind| !totals.contains_key(kind));
        let name = |kind: Option<&str>| match kind {
            Some(kind) => format!("{} · {}", spaced(kind), grouped(totals[kind])),
            None => format!("All events · {}", grouped(totals.values().sum())),
        };
        let menu = widgets::dropdown(ui, &name(self.kind), ui.available_width(), |ui| {
            for kind in [None].into_iter().chain(totals.keys().copied().map(Some)) {
                ui.selectable_value(&mut self.kind, kind, name(kind));
            }
        });
        menu.on_hover_text("Choose one kind to see its statistics");
    }
}

/// An event's kind, time and sentence, as something to click.
pub(super) fn entry(ui: &mut Ui, event: &Event, names: TickNames) -> Response {
    let mut frame = egui::Frame::new()
        .inner_margin(Margin::same(6))
        .corner_radius(theme::CORNER)
        .begin(ui);
    let contents = &mut frame.content_ui;
    contents.spacing_mut().item_spacing.y = 2.0;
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
    response
}
