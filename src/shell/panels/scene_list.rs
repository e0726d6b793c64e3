//! The top bar's list of scenes, and deleting from My work.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::{self, Button, Ui};

use super::send;
use crate::{
    lab::{
        files,
        library::{Library, Listing, Origin},
        session::{Notices, Request, Session},
    },
    shell::{dialogs::Dialogs, widgets},
};

/// In points.
const WORK_WIDTH: f32 = 330.0;

/// The open demo's bundled scenes and autosaves, read when the list drops down.
#[derive(Resource, Default)]
pub(super) struct SceneList(Option<[Vec<Listing>; 2]>);

/// `before` goes in front of the scene's title.
pub(super) fn show(world: &mut World, ui: &mut Ui, before: &str, width: f32) {
    let session = world.resource::<Session>();
    let (demo, origin, scene) = (
        session.demo(),
        session.origin.clone(),
        session.own_timeline().scene(),
    );
    let title = match &origin {
        Origin::File(path) if scene.title.is_empty() => files::shown(path),
        _ if scene.title.is_empty() => "Untitled".to_owned(),
        _ => scene.title.clone(),
    };
    let mut listed = world.resource_mut::<SceneList>().0.take();
    let mut is_open = false;
    let button = widgets::dropdown(ui, &format!("{before}{title}"), width, |ui| {
        is_open = true;
        let library = world.resource::<Library>();
        let [bundled, mine] =
            listed.get_or_insert_with(|| [library.bundled(demo), library.my_work(demo)]);
        for listing in &*bundled {
            offer(world, ui, listing);
        }
        if !mine.is_empty() {
            widgets::section(ui, "My work");
        }
        for listing in &*mine {
            offer_work(world, ui, listing);
        }
    });
    button.on_hover_text(format!("Scene: {title}"));
    world.resource_mut::<SceneList>().0 = listed.filter(|_| is_open);
}

fn offer(world: &mut World, ui: &mut Ui, listing: &Listing) {
    let is_open = listing.origin == world.resource::<Session>().origin;
    let item = ui.selectable_label(is_open, &listing.title);
    if widgets::with_help(item, &listing.about).clicked() {
        send(world, Request::Open(listing.origin.clone()));
    }
}

fn offer_work(world: &mut World, ui: &mut Ui, listing: &Listing) {
    let Some(path) = listing.origin.file() else {
        return;
    };
    let is_in_use = world.resource::<Session>().work_file() == Some(path);
    let width = WORK_WIDTH.min(ui.ctx().content_rect().width() - 32.0);
    let size = egui::vec2(width.max(0.0), ui.spacing().interact_size.y);
    let from_right = egui::Layout::right_to_left(egui::Align::Center);
    ui.allocate_ui_with_layout(size, from_right, |ui| {
        let delete = ui.add_enabled(!is_in_use, Button::new("Delete"));
        let why_not = "The open run is being saved here. Open another scene first.";
        if delete.on_disabled_hover_text(why_not).clicked() {
            confirm(world, listing.title.clone(), path.to_owned());
        }
        ui.with_layout(egui::Layout::top_down_justified(egui::Align::Min), |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
            offer(world, ui, listing);
        });
    });
}

fn confirm(world: &mut World, title: String, path: PathBuf) {
    let demo = world.resource::<Session>().demo();
    let contents = move |world: &mut World, ui: &mut Ui| {
        ui.label(widgets::strong(&title));
        ui.label("This cannot be undone.");
        let buttons = [("Keep it", ""), ("Delete it", "")];
        let Some(choice) = widgets::button_row(ui, &buttons, None) else {
            return;
        };
        ui.close();
        if choice == 1 {
            let outcome = world.resource::<Library>().forget(demo, &path);
            let mut notices = world.resource_mut::<Notices>();
            match outcome {
                Ok(()) => notices.done(format!("Deleted {title}.")),
                Err(refusal) => notices.refused(format!("{title} was not deleted: {refusal}")),
            }
        }
    };
    (world.resource_mut::<Dialogs>()).show_modal("Delete from My work?", contents);
}
