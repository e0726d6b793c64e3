//! The side panel and its tabs.

use bevy::prelude::*;
use bevy_egui::egui::{self, Margin, Sense, Stroke, Ui, vec2};
use egui_commonmark::{CommonMarkCache, CommonMarkViewer};

use super::{events, plots, settings, what_if};
use crate::{
    lab::{metrics::Readings, session::Session},
    shell::{
        theme,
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
    Page,
}

impl Tab {
    fn name(self, is_narrow: bool) -> &'static str {
        match self {
            Self::Controls => "Controls",
            Self::Plots => "Plots",
            Self::Events => "Events",
            Self::WhatIf => "What if",
            Self::Page if is_narrow => "How",
            Self::Page => "How it works",
        }
    }
}

#[derive(Resource, Default)]
pub(super) struct Side {
    tab: Tab,
    /// The demo that the tab was chosen in.
    demo: &'static str,
    markdown: CommonMarkCache,
}

pub(in crate::shell) fn show(world: &mut World, ui: &mut Ui) {
    let demo = world.resource::<Session>().demo();
    let mut tabs = vec![
        Tab::Controls,
        Tab::Plots,
        Tab::Events,
        Tab::WhatIf,
        Tab::Page,
    ];
    if !demo.has_clock() || world.resource::<Readings>().0.is_empty() {
        tabs.retain(|&tab| tab != Tab::Plots && tab != Tab::WhatIf);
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
    margins.show(ui, |ui| tab_strip(ui, &tabs, &mut side.tab));

    let tab = side.tab;
    let scroll = egui::ScrollArea::vertical()
        .id_salt((tab, demo.id()))
        .auto_shrink(false);
    scroll.show(ui, |ui| {
        margins.show(ui, |ui| match tab {
            Tab::Controls => controls(world, ui),
            Tab::Plots => plots::show_all(world, ui),
            Tab::Events => events::show(world, ui),
            Tab::WhatIf => what_if::show(world, ui),
            Tab::Page => {
                // egui marks strong text by brightness alone, so the rest has to be dimmer.
                ui.visuals_mut().widgets.noninteractive.fg_stroke.color =
                    theme::DIM.lerp_to_gamma(theme::TEXT, 0.4);
                ui.spacing_mut().interact_size.y = 18.0;
                let cache = &mut world.resource_mut::<Side>().into_inner().markdown;
                CommonMarkViewer::new().show(ui, cache, demo.info.bundled.page);
            }
        });
    });
}

fn tab_strip(ui: &mut Ui, tabs: &[Tab], chosen: &mut Tab) {
    let lay_out = |&tab: &Tab| {
        let font = if tab == *chosen {
            theme::bold
        } else {
            theme::font
        };
        ui.painter().layout_no_wrap(
            tab.name(ui.available_width() < 300.0).into(),
            font(theme::TEXT_SIZE),
            egui::Color32::PLACEHOLDER,
        )
    };
    let names: Vec<_> = tabs.iter().map(lay_out).collect();
    let spare = ui.available_width() - names.iter().map(|name| name.size().x).sum::<f32>();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x =
            (spare / (tabs.len() - 1) as f32).clamp(4.0, 26.0).floor();
        for (&tab, name) in tabs.iter().zip(names) {
            let (rect, response) =
                ui.allocate_exact_size(vec2(name.size().x, 30.0), Sense::click());
            let is_lit = tab == *chosen || response.hovered() || response.has_focus();
            ui.painter().galley(
                rect.min + vec2(0.0, 5.0),
                name,
                if is_lit { theme::TEXT } else { theme::DIM },
            );
            if tab == *chosen {
                ui.painter().hline(
                    rect.x_range(),
                    rect.bottom() - 1.0,
                    Stroke::new(2.0, theme::ACCENT),
                );
            }
            if response.clicked() {
                *chosen = tab;
            }
        }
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
