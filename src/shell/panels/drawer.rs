//! The drawer on the left, for reading while the controls stay in reach: the Guide, Code and Inside.

use bevy::prelude::*;
use bevy_egui::egui::{self, Margin, Ui};
use egui_commonmark::{CommonMarkCache, CommonMarkViewer};

use super::{code, inside, tab_strip};
use crate::{
    lab::session::Session,
    shell::{
        arrangement::{Arrangement, Page, Shape, Sheet},
        theme, view, widgets,
    },
};

#[derive(Resource, Default)]
pub(super) struct Guide(CommonMarkCache);

/// `lesson` fills that page.
pub(in crate::shell) fn show(
    world: &mut World,
    ui: &mut Ui,
    mut page: Page,
    lesson: fn(&mut World, &mut Ui),
) {
    let demo = world.resource::<Session>().demo();
    let mut pages = Page::ALL.to_vec();
    pages.retain(|&(it, _)| it != Page::Lesson || world.resource::<Arrangement>().has_lesson);
    if !code::is_offered(world) {
        pages.retain(|&(it, _)| it != Page::Code);
        page = if page == Page::Code {
            Page::Guide
        } else {
            page
        };
    }
    let margins = egui::Frame::new().inner_margin(Margin::symmetric(16, 0));
    let arrangement = world.resource_mut::<Arrangement>().into_inner();
    let is_folded = margins.show(ui, |ui| {
        if Shape::of(ui.ctx()) != Shape::Narrow {
            return tab_strip::beside_stage(ui, &pages, &mut page, ("‹", "Fold the drawer away"));
        }
        tab_strip::in_sheet(ui, arrangement, &pages, &mut page);
        arrangement.drawer.is_none() || arrangement.sheet == Sheet::Folded
    });
    arrangement.drawer = (!is_folded.inner).then_some(page);

    if page == Page::Code {
        margins.show(ui, |ui| code::show(world, ui));
        return;
    }
    widgets::scrolled(ui, (page, demo.id()), |ui| {
        margins.show(ui, |ui| match page {
            Page::Inside => inside::show(world, ui),
            Page::Lesson => lesson(world, ui),
            _ if demo.info.bundled.page.is_empty() => _ = ui.label(demo.info.line),
            Page::Guide | Page::Code => {
                // egui marks strong text by brightness alone, so the rest has to be dimmer.
                ui.visuals_mut().widgets.noninteractive.fg_stroke.color =
                    theme::DIM.lerp_to_gamma(theme::TEXT, 0.4);
                ui.spacing_mut().interact_size.y = 18.0;
                let page = view::guide(world).unwrap_or(demo.info.bundled.page);
                let cache = &mut world.resource_mut::<Guide>().into_inner().0;
                CommonMarkViewer::new().show(ui, cache, page);
            }
        });
    });
}
