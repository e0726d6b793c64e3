//! The row at the top of the Code page: whose script it is, and where scripts come from and go.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::{
    lab::{
        files,
        script::{EXTENSION, Script},
        session::{Notices, Request, Session},
        setup::Slot,
    },
    platform::IS_BROWSER,
    shell::{
        arrangement::Arrangement,
        dialogs::Dialogs,
        panels::send,
        script_files::{self, Links},
        tournament, widgets,
    },
};

const AGAIN: &str = "Run again";
const AGAIN_HELP: &str = "From the start, with the script as it is now (Ctrl+Enter)";

pub(super) fn show(world: &mut World, ui: &mut Ui, slots: &[Slot], slot: &Slot) {
    let others: Vec<_> = slots.iter().filter(|it| it.is_offered).collect();
    ui.horizontal(|ui| {
        let gap = ui.spacing().item_spacing.x;
        let lists = if others.len() > 1 { 2.0 } else { 1.0 };
        let again = widgets::text_width(ui, AGAIN) + 2.0 * ui.spacing().button_padding.x;
        let width = ((ui.available_width() - again) / lists - gap).max(0.0);
        if others.len() > 1 {
            widgets::dropdown(ui, &slot.label, width, |ui| {
                for other in others {
                    let name = if other.is_on {
                        &other.script.name
                    } else {
                        "no script"
                    };
                    let text = format!("{} · {name}", other.label);
                    if ui.selectable_label(other.seat == slot.seat, text).clicked() {
                        world.resource_mut::<Arrangement>().seat = other.seat;
                    }
                }
            });
        }
        let name = if slot.is_on {
            &slot.script.name
        } else {
            "Scripts"
        };
        widgets::dropdown(ui, name, width, |ui| scripts(world, ui, slot));
        if ui.button(AGAIN).on_hover_text(AGAIN_HELP).clicked() {
            run_again(world);
        }
    });
}

pub(super) fn run_again(world: &mut World) {
    send(world, Request::Restart);
    send(world, Request::Play);
}

fn scripts(world: &mut World, ui: &mut Ui, slot: &Slot) {
    let demo = world.resource::<Session>().demo().id();
    let own = slot.clone();
    let help = "Or drop one on the window. On a desktop, it is read again whenever it changes";
    if ui.button("Open a script…").on_hover_text(help).clicked() {
        let open = move |path, world: &mut World| script_files::open(world, demo, &own, path);
        world
            .resource_mut::<Dialogs>()
            .open_file(&[EXTENSION], open);
    } else if slot.is_on && ui.button("Save the script as…").clicked() {
        let name = format!("{}.{EXTENSION}", slot.script.name.replace(['/', '\\'], "-"));
        let save = move |path, world: &mut World| script_files::save(world, demo, &own, path);
        world.resource_mut::<Dialogs>().save_file(&name, save);
    }
    if let Some(file) = (world.resource::<Links>().file_of(slot.seat)).filter(|_| !IS_BROWSER) {
        ui.label(widgets::dim(format!("  Follows {}", files::shown(file))));
    }
    let has_contest = world.resource::<Session>().demo().contest.is_some();
    let help = "Play this script, and any others, all against all";
    if has_contest && ui.button("Tournament…").on_hover_text(help).clicked() {
        tournament::open(world);
    }
    widgets::section(ui, "  Examples");
    for example in slot.hook.examples {
        let button = ui.button(example.name).on_hover_text(example.about());
        if button.clicked() {
            script_files::unlink(world, slot);
            script_files::replace(world, slot, &Script::from(example));
            let is_own = |text| slot.hook.examples.iter().all(|it| it.code != text);
            if slot.is_on && is_own(slot.script.text()) {
                (world.resource_mut::<Notices>()).done("Undo brings your own script back.");
            }
        }
    }
}
