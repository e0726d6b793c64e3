//! The drawer on the left, for reading while the controls stay in reach: the Guide, and Inside.

use bevy::prelude::*;
use bevy_egui::egui::{self, Margin, Ui};
use egui_commonmark::{CommonMarkCache, CommonMarkViewer};

use super::inside;
use crate::{
    lab::session::Session,
    shell::{theme, widgets},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::shell) enum Page {
    Guide,
    Inside,
}

impl Page {
    pub const ALL: [(Self, &str); 2] = [(Self::Guide, "Guide"), (Self::Inside, "Inside")];
}

#[derive(Resource, Default)]
pub(in crate::shell) struct Drawer {
    /// `None` while it is folded away.
    pub page: Option<Page>,
    markdown: CommonMarkCache,
}

impl Drawer {
    /// Opens the page, or folds the drawer away if that is open already.
    pub fn toggle(&mut self, page: Page) {
        self.page = (self.page != Some(page)).then_some(page);
    }
}

pub(in crate::shell) fn show(world: &mut World, ui: &mut Ui, mut page: Page) {
    let demo = world.resource::<Session>().demo();
    let margins = egui::Frame::new().inner_margin(Margin::symmetric(16, 0));
    let fold = ("‹", "Fold the drawer away");
    let is_folded = margins.show(ui, |ui| widgets::tabs(ui, &Page::ALL, &mut page, fold));
    world.resource_mut::<Drawer>().page = (!is_folded.inner).then_some(page);

    let scroll = egui::ScrollArea::vertical()
        .id_salt((page, demo.id()))
        .auto_shrink(false);
    scroll.show(ui, |ui| {
        margins.show(ui, |ui| match page {
            Page::Inside => inside::show(world, ui),
            Page::Guide if demo.info.bundled.page.is_empty() => _ = ui.label(demo.info.line),
            Page::Guide => {
                // egui marks strong text by brightness alone, so the rest has to be dimmer.
                ui.visuals_mut().widgets.noninteractive.fg_stroke.color =
                    theme::DIM.lerp_to_gamma(theme::TEXT, 0.4);
                ui.spacing_mut().interact_size.y = 18.0;
                let cache = &mut world.resource_mut::<Drawer>().into_inner().markdown;
                CommonMarkViewer::new().show(ui, cache, demo.info.bundled.page);
            }
        });
    });
}
