//! The side panel and its tabs.

use bevy::prelude::*;
use bevy_egui::egui::{self, Margin, Ui};

use super::{events, plots, settings, what_if};
use crate::{
    lab::{metrics::Readings, session::Session},
    shell::{
        arrangement::Arrangement,
        view::{self, Slot, Why},
        widgets,
    },
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
enum Tab {
    #[default]
    Controls,
    Plots,
    Events,
    WhatIf,
}

#[derive(Resource, Default)]
pub(super) struct Side {
    tab: Tab,
    /// The demo that the tab was chosen in.
    demo: &'static str,
}

pub(in crate::shell) fn show(world: &mut World, ui: &mut Ui) {
    let demo = world.resource::<Session>().demo();
    let mut tabs = vec![
        (Tab::Controls, "Controls"),
        (Tab::Plots, "Plots"),
        (Tab::Events, "Events"),
        (Tab::WhatIf, "What if"),
    ];
    if !demo.has_clock() || world.resource::<Readings>().0.is_empty() {
        tabs.retain(|&(tab, _)| tab != Tab::Plots && tab != Tab::WhatIf);
    }
    let wants_why = world.resource::<Why>().wanted.is_some();
    let mut side = world.resource_mut::<Side>();
    if wants_why {
        side.tab = Tab::Events;
    }
    if std::mem::replace(&mut side.demo, demo.id()) != demo.id() {
        side.tab = Tab::default();
    }
    let margins = egui::Frame::new().inner_margin(Margin::symmetric(16, 0));
    let fold = ("›", "Fold the panel away");
    let is_folded = margins
        .show(ui, |ui| widgets::tabs(ui, &tabs, &mut side.tab, fold))
        .inner;

    let tab = side.tab;
    world.resource_mut::<Arrangement>().side_is_folded = is_folded;
    let scroll = egui::ScrollArea::vertical()
        .id_salt((tab, demo.id()))
        .auto_shrink(false);
    scroll.show(ui, |ui| {
        margins.show(ui, |ui| match tab {
            Tab::Controls => controls(world, ui),
            Tab::Plots => plots::show_all(world, ui),
            Tab::Events => events::show(world, ui),
            Tab::WhatIf => what_if::show(world, ui),
        });
    });
}

fn controls(world: &mut World, ui: &mut Ui) {
    let about = &world.resource::<Session>().timeline.scene().about;
    if !about.is_empty() {
        ui.add(egui::Label::new(widgets::dim(about)).wrap());
    }
    view::fill(world, Slot::Controls, ui);
    let folded = settings::show_main(world, ui);
    view::fill(world, Slot::Details, ui);
    plots::show_featured(world, ui);
    settings::show_folded(world, ui, &folded);
    ui.add_space(8.0);
}
