//! The side panel and its tabs.

use bevy::prelude::*;
use bevy_egui::egui::{self, Margin, Ui};

use super::{events, plots, settings, tab_strip, what_if};
use crate::{
    lab::{metrics::Readings, session::Session},
    shell::{
        arrangement::{Arrangement, Shape, Sheet},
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
    let mut tab = side.tab;
    let arrangement = world.resource_mut::<Arrangement>().into_inner();
    let is_sheet = Shape::of(ui.ctx()) == Shape::Narrow;
    if wants_why {
        arrangement.unfold_sheet();
    }
    let is_hidden = is_sheet && arrangement.sheet == Sheet::Folded;
    margins.show(ui, |ui| {
        if is_sheet {
            tab_strip::in_sheet(ui, arrangement, &tabs, &mut tab);
        } else {
            let fold = ("›", "Fold the panel away");
            arrangement.side_is_folded = tab_strip::beside_stage(ui, &tabs, &mut tab, fold);
        }
    });
    world.resource_mut::<Side>().tab = tab;
    if is_hidden {
        return;
    }
    widgets::scrolled(ui, (tab, demo.id()), |ui| {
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
