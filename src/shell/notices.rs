//! Messages and progress that float over the foot of the stage, where they hide the least.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2};

use super::{export, stage::Stage, theme, wake::Wake, widgets};
use crate::lab::{
    session::{Controls, Loading, Notice, Notices, Request},
    words::sentence,
};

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
            let (text, colour) = match notice {
                Notice::Done(text) => (text.clone(), theme::GREEN),
                Notice::Refused(text) => (sentence(text), theme::ORANGE),
                Notice::Problem(text) => (text.clone(), theme::RED),
                Notice::Remark(text) => (text.clone(), theme::ORANGE),
            };
            if !matches!(notice, Notice::Problem(_) | Notice::Remark(_)) {
                let Some(left) = LIFETIME.checked_sub(since.elapsed()) else {
                    return false;
                };
                world.resource_mut::<Wake>().after(left);
            }
            widgets::notice(ui, colour, |ui| {
                let sides = egui::Sides::new().shrink_left().wrap();
                !sides
                    .show(ui, |ui| ui.label(text), |ui| ui.button("×").clicked())
                    .1
            })
        });
    });
    world.resource_mut::<Toasts>().0 = toasts;
}
