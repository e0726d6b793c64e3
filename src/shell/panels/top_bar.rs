//! The top bar: back to the menu, the scenes, the seed, and files.

use bevy::{ecs::system::SystemState, prelude::*};
use bevy_egui::egui::{self, Button, RichText, Ui};

use super::send;
use crate::{
    lab::{
        library::{Library, Listing, Origin},
        session::{Controls, Notices, Request, Session},
    },
    shell::{
        arrangement::{Arrangement, Page},
        dialogs::Dialogs,
        export, keys, theme, widgets,
    },
};

/// Of the seed's label and field, in points.
const SEED_WIDTH: f32 = 110.0;
const SAVE_AS_WIDTH: f32 = 80.0;

/// The open demo's bundled scenes and autosaves, read when the list drops down.
#[derive(Resource, Default)]
pub(super) struct SceneList(Option<[Vec<Listing>; 2]>);

pub(in crate::shell) fn show(world: &mut World, ui: &mut Ui) {
    let is_narrow = ui.available_width() < 960.0;
    if is_narrow {
        ui.spacing_mut().button_padding.x = 8.0;
        ui.spacing_mut().item_spacing.x = 6.0;
    }
    ui.horizontal(|ui| {
        if ui
            .button("‹ Menu")
            .on_hover_text("Back to the menu")
            .clicked()
        {
            world.resource_mut::<Arrangement>().started_on_scene = false;
            send(world, Request::Close);
        }
        drawer_buttons(world, ui, is_narrow);
        let demo = world.resource::<Session>().demo();
        ui.label(RichText::new(demo.info.title).font(theme::bold(17.0)));
        // The list of scenes gives way first, then the seed.
        let has_file = matches!(world.resource::<Session>().origin, Origin::File(_));
        let buttons =
            if is_narrow { 300.0 } else { 350.0 } + if has_file { SAVE_AS_WIDTH } else { 0.0 };
        let spare = ui.available_width() - buttons;
        let has_seed = demo.is_random && spare > SEED_WIDTH + 60.0;
        scenes(
            world,
            ui,
            (spare - if has_seed { SEED_WIDTH } else { 0.0 }).clamp(60.0, 230.0),
        );
        if has_seed {
            seed(world, ui);
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            files(world, ui)
        });
    });
}

/// On a narrow bar, Inside is reached from the drawer's own tabs.
fn drawer_buttons(world: &mut World, ui: &mut Ui, is_narrow: bool) {
    let helps = [
        "How it works, and things to try (F2)",
        "Its State, systems and entities (F3)",
    ];
    let mut arrangement = world.resource_mut::<Arrangement>();
    for ((page, name), help) in Page::ALL
        .into_iter()
        .zip(helps)
        .take(if is_narrow { 1 } else { 2 })
    {
        let button = widgets::lit_button(name, arrangement.drawer == Some(page));
        if ui.add(button).on_hover_text(help).clicked() {
            arrangement.toggle_drawer(page);
        }
    }
}

fn scenes(world: &mut World, ui: &mut Ui, width: f32) {
    let session = world.resource::<Session>();
    let (demo, origin, scene) = (
        session.demo(),
        session.origin.clone(),
        session.own_timeline().scene(),
    );
    let title = match &origin {
        Origin::File(path) if scene.title.is_empty() => path.display().to_string(),
        _ if scene.title.is_empty() => "Untitled".to_owned(),
        _ => scene.title.clone(),
    };
    let mut listed = world.resource_mut::<SceneList>().0.take();
    let mut is_open = false;
    let button = widgets::dropdown(ui, &title, width, |ui| {
        is_open = true;
        let library = world.resource::<Library>();
        let [bundled, mine] =
            listed.get_or_insert_with(|| [library.bundled(demo), library.my_work(demo)]);
        for (index, listing) in bundled.iter().chain(&*mine).enumerate() {
            if index == bundled.len() {
                widgets::section(ui, "My work");
            }
            let item = ui.selectable_label(listing.origin == origin, &listing.title);
            if widgets::with_help(item, &listing.about).clicked() {
                send(world, Request::Open(listing.origin.clone()));
            }
        }
    });
    button.on_hover_text(format!("Scene: {title}"));
    world.resource_mut::<SceneList>().0 = listed.filter(|_| is_open);
}

fn seed(world: &mut World, ui: &mut Ui) {
    let seed = world.resource::<Session>().timeline.scene().seed;
    ui.label(widgets::dim("seed"));
    let (field, typed) = widgets::text_entry(ui, "seed", &seed.to_string(), 56.0);
    field.on_hover_text("The same seed always gives the same run. R picks a new one.");
    match typed.map(|text| text.trim().parse()) {
        Some(Ok(seed)) => send(world, Request::Seed(seed)),
        Some(Err(_)) => world
            .resource_mut::<Notices>()
            .refused("A seed is a whole number, such as 7."),
        None => {}
    }
}

/// From the right.
fn files(world: &mut World, ui: &mut Ui) {
    if ui.button("?").on_hover_text("Keys (F1)").clicked() {
        keys::open_dialog(&mut world.resource_mut());
    }
    if ui
        .button("Export")
        .on_hover_text("A picture, a GIF or the metrics")
        .clicked()
    {
        export::open_dialog(world);
    }
    save_buttons(world, ui);
    if ui
        .button("Open")
        .on_hover_text("Open a scene or a file (Ctrl+O)")
        .clicked()
    {
        world.resource_mut::<Dialogs>().open(&[]);
    }
    let stack = &world.resource::<Session>().undo;
    for (possible, arrow, help, request) in [
        (stack.can_redo(), "↪", "Redo (Ctrl+Shift+Z)", Request::Redo),
        (stack.can_undo(), "↩", "Undo (Ctrl+Z)", Request::Undo),
    ] {
        if ui
            .add_enabled(possible, Button::new(arrow))
            .on_hover_text(help)
            .clicked()
        {
            send(world, request);
        }
    }
}

fn save_buttons(world: &mut World, ui: &mut Ui) {
    let mut state = SystemState::<(ResMut<Dialogs>, ResMut<Controls>, Res<Session>)>::new(world);
    let Ok((mut dialogs, mut controls, session)) = state.get_mut(world) else {
        return;
    };
    let help = match &session.origin {
        Origin::File(path) => {
            let button = ui.button("Save as");
            if button
                .on_hover_text("Save in another file (Ctrl+Shift+S)")
                .clicked()
            {
                dialogs.save_scene_as(&session);
            }
            format!("Save this moment in {} (Ctrl+S)", path.display())
        }
        _ => "Save this moment as a scene (Ctrl+S)".to_owned(),
    };
    if ui.button("Save").on_hover_text(help).clicked() {
        dialogs.save_scene(&session, &mut controls);
    }
}
