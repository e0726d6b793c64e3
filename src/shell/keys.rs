//! The keys that work in every demo.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Ui};

use super::{
    arrangement::{Arrangement, Page},
    dialogs::Dialogs,
    frame::Frame,
    stage::StageInput,
    widgets::{self, strong},
};
use crate::lab::{
    registry::Entry,
    session::{Controls, Request, Session},
};
use crate::platform;

const WITH_A_CLOCK: &[(&str, &str)] = &[
    ("Space", "Play or pause"),
    ("P and C", "Pause and continue"),
    (". and ,", "One tick on or back"),
    ("] and [", "The next or the last notable event"),
    ("Home", "Restart"),
    ("T", "Flip to the twin of a comparison, and back"),
];

const WITH_A_SEED: &[(&str, &str)] = &[("R", "A new seed")];

const EVERYWHERE: &[(&str, &str)] = &[
    ("Ctrl+Z, Ctrl+Shift+Z", "Undo and redo"),
    ("Ctrl+O, Ctrl+S", "Open and save"),
    ("Ctrl+Shift+S", "Save as another file"),
    ("Ctrl + and Ctrl −", "Larger and smaller text"),
    ("F1", "These keys"),
    ("F2, F3, F4", "The Guide, Inside and Code"),
    ("F11", "Full screen, for a projector"),
    ("Esc", "Close a dialog, or leave"),
];

const PAGES: [(Key, Page); 3] = [
    (Key::F2, Page::Guide),
    (Key::F3, Page::Inside),
    (Key::F4, Page::Code),
];

const TOUCH: &[(&str, &str)] = &[
    ("Tap, drag", "The same as a click and a drag"),
    ("Rest a finger", "Help, or whatever the pointer would show"),
    ("Pinch", "Zoom, as the wheel does"),
    ("Two fingers", "Move or turn the view"),
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (anywhere, in_a_demo).chain().in_set(Frame::Shortcuts),
    );
}

fn anywhere(
    mut input: ResMut<StageInput>,
    mut dialogs: ResMut<Dialogs>,
    mut arrangement: ResMut<Arrangement>,
    mut controls: ResMut<Controls>,
    session: Option<Res<Session>>,
    mut exit: MessageWriter<AppExit>,
) {
    if input.take_command(Key::O, false) {
        dialogs.open(&[]);
    }
    if input.take(Key::F1) {
        open_dialog(&mut dialogs);
    }
    if input.take(Key::F11) {
        arrangement.projector ^= true;
    }
    if input.take(Key::Escape) && !std::mem::take(&mut arrangement.projector) {
        if platform::IS_BROWSER || (session.is_some() && !arrangement.started_on_scene) {
            controls.send(Request::Close);
        } else {
            exit.write(AppExit::Success);
        }
    }
}

fn in_a_demo(
    mut input: ResMut<StageInput>,
    mut dialogs: ResMut<Dialogs>,
    mut controls: ResMut<Controls>,
    mut arrangement: ResMut<Arrangement>,
    session: If<Res<Session>>,
) {
    while let Some(page) = input.take_any(&PAGES) {
        arrangement.toggle_drawer(page);
    }
    if input.take_command(Key::S, false) {
        dialogs.save_scene(&session, &mut controls);
    }
    if input.take_command(Key::S, true) {
        dialogs.save_scene_as(&session);
    }
    while input.take_command(Key::Z, false) {
        controls.send(Request::Undo);
    }
    while input.take_command(Key::Z, true) || input.take_command(Key::Y, false) {
        controls.send(Request::Redo);
    }
    if session.demo().is_random && input.take(Key::R) {
        controls.send(Request::NewSeed);
    }
    let toggle: fn() -> Request = match session.transport.playing {
        true => || Request::Pause,
        false => || Request::Play,
    };
    let transport = [
        (Key::Space, toggle),
        (Key::P, || Request::Pause),
        (Key::C, || Request::Play),
        (Key::Period, || Request::Step),
        (Key::Comma, || Request::StepBack),
        (Key::CloseBracket, || Request::NextEvent),
        (Key::OpenBracket, || Request::LastEvent),
        (Key::Home, || Request::Restart),
        (Key::T, || Request::Flip),
    ];
    while let Some(request) = input
        .take_any(&transport)
        .filter(|_| session.demo().has_clock())
    {
        controls.send(request());
    }
}

pub(super) fn open_dialog(dialogs: &mut Dialogs) {
    dialogs.show_modal("Keys and touch", |world, ui| {
        show(ui, world.get_resource::<Session>().map(Session::demo))
    });
}

fn show(ui: &mut Ui, demo: Option<&Entry>) {
    let own = demo.map_or(&[][..], |demo| demo.info.keys);
    let clock = (WITH_A_CLOCK.iter()).filter(|_| demo.is_none_or(Entry::has_clock));
    let seed = (WITH_A_SEED.iter()).filter(|_| demo.is_none_or(|demo| demo.is_random));
    let general = clock.chain(seed).chain(EVERYWHERE);
    let general = general.filter(|(key, _)| own.iter().all(|(taken, _)| taken != key));
    let mut tables = [
        (demo.map_or("", |demo| demo.info.title), own.to_vec()),
        ("Everywhere", general.copied().collect()),
        ("Touch", TOUCH.to_vec()),
    ];
    if widgets::has_touch_screen(ui.ctx()) {
        tables.rotate_right(1);
    }
    let room = ui.available_width() - 12.0;
    let key_width = (room * 0.36).min(160.0);
    for (title, keys) in tables.into_iter().filter(|(_, keys)| !keys.is_empty()) {
        widgets::section(ui, title);
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(12.0, 4.0);
            ui.spacing_mut().interact_size.y = 18.0;
            for (key, meaning) in keys {
                ui.horizontal_top(|ui| {
                    for (text, width) in
                        [(strong(key), key_width), (meaning.into(), room - key_width)]
                    {
                        ui.vertical(|ui| {
                            ui.set_width(width.max(0.0));
                            ui.label(text);
                        });
                    }
                });
            }
        });
    }
}
