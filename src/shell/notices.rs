//! Messages and progress that float over the foot of the stage, where they hide the least.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2};

use super::{dialogs::Dialogs, export, stage::Stage, theme, wake::Wake, widgets};
use crate::lab::{
    session::{Controls, Loading, Notice, Notices, Request, Session},
    words::sentence,
};
use crate::platform::{Instant, messages::ToPage, page};

const LIFETIME: Duration = Duration::from_secs(4);
/// Work that ends sooner than this is not mentioned, so that nothing flickers.
pub(super) const WORTH_MENTIONING: Duration = Duration::from_millis(300);
const MOST_SHOWN: usize = 3;

#[derive(Resource, Default)]
pub(super) struct Toasts(Vec<(Notice, Instant)>);

pub(super) fn show(world: &mut World, ctx: &egui::Context) {
    let mut toasts = std::mem::take(&mut world.resource_mut::<Toasts>().0);
    for notice in world.resource_mut::<Notices>().0.drain(..) {
        toasts.retain(|(shown, _)| *shown != notice);
        page::send(&ToPage::Notice {
            text: look_of(&notice).0,
        });
        toasts.push((notice, Instant::now()));
    }
    toasts.drain(..toasts.len().saturating_sub(MOST_SHOWN));

    let (stage, window) = (world.resource::<Stage>().area, ctx.content_rect());
    let foot = match stage.is_empty() {
        true => window.center_bottom(),
        false => egui::pos2(stage.center().x, stage.max.y),
    };
    let offset = foot - window.center_bottom() - egui::vec2(0.0, 12.0);
    let area = egui::Area::new("notices".into()).anchor(Align2::CENTER_BOTTOM, offset);
    area.order(egui::Order::Tooltip).show(ctx, |ui| {
        if let Some(loading) = world
            .get_resource::<Loading>()
            .filter(|l| l.elapsed() > WORTH_MENTIONING)
            && widgets::notice(ui, theme::LINE, |ui| {
                widgets::progress(ui, "Opening", loading.progress())
            })
        {
            world.resource_mut::<Controls>().send(Request::Cancel);
        }
        export::show_progress(world, ui);
        toasts.retain(|(notice, since)| {
            let (text, colour) = look_of(notice);
            if matches!(notice, Notice::Done(_) | Notice::Refused(_)) {
                let Some(left) = LIFETIME.checked_sub(since.elapsed()) else {
                    return false;
                };
                world.resource_mut::<Wake>().after(left);
            }
            widgets::notice(ui, colour, |ui| {
                let sides = egui::Sides::new().shrink_left().wrap();
                let is_dismissed = sides
                    .show(ui, |ui| ui.label(text), |ui| ui.button("×").clicked())
                    .1;
                if matches!(notice, Notice::Unsaved(_)) {
                    offer_a_file(world, ui);
                }
                !is_dismissed
            })
        });
    });
    world.resource_mut::<Toasts>().0 = toasts;
}

fn look_of(notice: &Notice) -> (String, egui::Color32) {
    match notice {
        Notice::Done(text) => (text.clone(), theme::GREEN),
        Notice::Refused(text) => (sentence(text), theme::ORANGE),
        Notice::Problem(text) | Notice::Unsaved(text) => (text.clone(), theme::RED),
        Notice::Remark(text) => (text.clone(), theme::ORANGE),
    }
}

fn offer_a_file(world: &mut World, ui: &mut egui::Ui) {
    world.resource_scope(|world, mut dialogs: Mut<Dialogs>| {
        if let Some(session) = world.get_resource::<Session>()
            && ui.button("Save it as a file").clicked()
        {
            dialogs.save_scene_as(session);
        }
    });
}
