//! The top bar: back to the menu, the scenes, the seed, and files. What it has no room for is in
//! the list at its end.

use bevy::{ecs::system::SystemState, prelude::*};
use bevy_egui::egui::{self, Button, Popup, PopupCloseBehavior, RichText, Ui};

use super::{code, scene_list, send};
use crate::{
    lab::{
        files,
        library::Origin,
        session::{Controls, Notices, Request, Session},
    },
    platform,
    shell::{
        arrangement::{Arrangement, Page, Summons},
        dialogs::Dialogs,
        export, keys, preferences, share, theme, widgets,
    },
};

/// In points: of the seed's label and field, and of the list of scenes at its least and most.
const SEED_WIDTH: f32 = 110.0;
const SCENES_WIDTHS: (f32, f32) = (130.0, 230.0);
/// The least that holds the demo's name and the drawer's buttons, and the files' buttons too.
const ROOM_FOR_DRAWER: f32 = 720.0;
const ROOM_FOR_FILES: f32 = 1200.0;

/// Something that the bar, or else its list, has a button for.
#[derive(Clone, Copy, PartialEq)]
enum Command {
    Drawer(Page),
    Undo,
    Redo,
    NewSeed,
    Open,
    Save,
    SaveAs,
    Export,
    Share,
    Lessons,
    FullScreen,
    Keys,
}

const DRAWER: [Command; 3] = [
    Command::Drawer(Page::Guide),
    Command::Drawer(Page::Code),
    Command::Drawer(Page::Inside),
];

pub(in crate::shell) fn show(world: &mut World, ui: &mut Ui) {
    let room = ui.available_width();
    let demo = world.resource::<Session>().demo();
    let is_narrow = room < ROOM_FOR_DRAWER;
    let (mut on_bar, listed): (Vec<_>, Vec<_>) =
        Command::offered(world).partition(|command| room >= command.room_needed());
    let pages: Vec<_> = on_bar.extract_if(.., |it| DRAWER.contains(it)).collect();
    if is_narrow {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().interact_size.y = 34.0;
    }
    ui.horizontal(|ui| {
        let back = Button::new(if is_narrow { "‹" } else { "‹ Menu" });
        let back = ui.add(back.min_size(egui::vec2(36.0, 0.0)));
        if back.on_hover_text("Back to the menu").clicked() {
            world.resource_mut::<Arrangement>().started_on_scene = false;
            send(world, Request::Close);
        }
        if !is_narrow {
            for command in pages {
                command.show(world, ui, command.name());
            }
            ui.label(RichText::new(demo.info.title).font(theme::bold(17.0)));
        }
        let around = 2.0 * ui.spacing().button_padding.x + ui.spacing().item_spacing.x;
        let texts = on_bar.iter().map(|command| command.sign()).chain([MORE]);
        let buttons: f32 = (texts.map(|text| widgets::text_width(ui, text) + around)).sum();
        let spare = (ui.available_width() - buttons).max(0.0);
        let has_seed = demo.is_random && !is_narrow && spare > SEED_WIDTH + SCENES_WIDTHS.0;
        if is_narrow {
            scene_list::show(world, ui, &format!("{} · ", demo.info.title), spare);
        } else {
            let width = spare - if has_seed { SEED_WIDTH } else { 0.0 };
            scene_list::show(world, ui, "", width.min(SCENES_WIDTHS.1));
        }
        if has_seed {
            seed(world, ui);
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            more(world, ui, &listed, demo.is_random && !has_seed);
            for command in on_bar.iter().rev() {
                command.show(world, ui, command.sign());
            }
        });
    });
}

const MORE: &str = "☰";

fn more(world: &mut World, ui: &mut Ui, commands: &[Command], has_seed: bool) {
    let button = ui.button(MORE).on_hover_text("More");
    let list = Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    list.show(|ui| {
        ui.set_width(180.0);
        widgets::list(ui, |ui| {
            for &command in commands {
                if command == Command::NewSeed && has_seed {
                    ui.horizontal(|ui| {
                        ui.add_space(ui.spacing().button_padding.x);
                        seed(world, ui);
                    });
                }
                if command.show(world, ui, command.name()) {
                    ui.close();
                }
            }
            ui.separator();
            preferences::show_switches(world, ui);
        });
    });
}

fn seed(world: &mut World, ui: &mut Ui) {
    let seed = world.resource::<Session>().timeline.scene().seed;
    ui.label(widgets::dim("seed"));
    let (field, typed) = widgets::text_entry(ui, "seed", &seed.to_string(), 56.0);
    field.on_hover_text("The same seed always gives the same run.");
    match typed.map(|text| text.trim().parse()) {
        Some(Ok(seed)) => send(world, Request::Seed(seed)),
        Some(Err(_)) => world
            .resource_mut::<Notices>()
            .refused("A seed is a whole number, such as 7."),
        None => {}
    }
}

impl Command {
    fn offered(world: &World) -> impl Iterator<Item = Self> {
        let session = world.resource::<Session>();
        // A browser's Save is a download, and so always another file.
        let has_file = matches!(session.origin, Origin::File(_)) && !platform::IS_BROWSER;
        let rest = [
            (Self::Undo, true),
            (Self::Redo, true),
            (Self::NewSeed, session.demo().is_random),
            (Self::Open, true),
            (Self::Save, true),
            (Self::SaveAs, has_file),
            (Self::Export, true),
            (Self::Share, true),
            (Self::Drawer(Page::Lesson), true),
            (Self::Lessons, true),
            (Self::FullScreen, true),
            (Self::Keys, true),
        ];
        let rest = rest.into_iter().filter(|&(_, is_offered)| is_offered);
        let has_code = code::is_offered(world);
        let pages =
            (DRAWER.into_iter()).filter(move |&it| has_code || it != Self::Drawer(Page::Code));
        pages.chain(rest.map(|(command, _)| command))
    }

    /// The width of the narrowest bar that has its button.
    fn room_needed(self) -> f32 {
        match self {
            Self::Undo | Self::Share => 0.0,
            Self::Drawer(Page::Lesson) | Self::Lessons => f32::INFINITY,
            Self::Drawer(_) | Self::Redo => ROOM_FOR_DRAWER,
            Self::Open | Self::Save | Self::SaveAs | Self::Export | Self::Keys => ROOM_FOR_FILES,
            Self::NewSeed | Self::FullScreen => f32::INFINITY,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Drawer(Page::Guide) => "Guide",
            Self::Drawer(Page::Code) => "Code",
            Self::Drawer(Page::Inside) => "Inside",
            Self::Drawer(Page::Lesson) => "Make a lesson",
            Self::Lessons => "Lessons",
            Self::Undo => "Undo",
            Self::Redo => "Redo",
            Self::NewSeed => "New seed",
            Self::Open => "Open",
            Self::Save => "Save",
            Self::SaveAs => "Save as",
            Self::Export => "Export",
            Self::Share => "Share",
            Self::FullScreen => "Full screen",
            Self::Keys => "Keys and touch",
        }
    }

    /// What stands for it on the bar.
    fn sign(self) -> &'static str {
        match self {
            Self::Undo => "↩",
            Self::Redo => "↪",
            Self::Keys => "?",
            _ => self.name(),
        }
    }

    fn help(self, session: &Session) -> String {
        let help = match self {
            Self::Drawer(Page::Guide) => "How it works, and things to try (F2)",
            Self::Drawer(Page::Code) => "Follow the algorithm line by line, or write your own (F4)",
            Self::Drawer(Page::Lesson) => "Add this moment to a lesson of your own",
            Self::Lessons => "Present one, set homework, or mark it",
            Self::Drawer(Page::Inside) => "Its State, systems and entities (F3)",
            Self::Undo => "Undo (Ctrl+Z)",
            Self::Redo => "Redo (Ctrl+Shift+Z)",
            Self::NewSeed => "Start again, with other luck (R)",
            Self::Open => "Open a scene or a file (Ctrl+O)",
            Self::Save => match &session.origin {
                Origin::File(path) if !platform::IS_BROWSER => {
                    return format!("Save this moment in {} (Ctrl+S)", files::shown(path));
                }
                _ => "Save this moment as a scene (Ctrl+S)",
            },
            Self::SaveAs => "Save in another file (Ctrl+Shift+S)",
            Self::Export => "A picture, a GIF or the metrics",
            Self::Share => "A link to this moment",
            Self::FullScreen => "Only the stage and the narration, for a projector (F11)",
            Self::Keys => "Keys and touch (F1)",
        };
        help.to_owned()
    }

    /// Shows its button, and gives whether that was clicked.
    fn show(self, world: &mut World, ui: &mut Ui, text: &str) -> bool {
        let session = world.resource::<Session>();
        let is_possible = match self {
            Self::Undo => session.undo.can_undo(),
            Self::Redo => session.undo.can_redo(),
            _ => true,
        };
        let is_lit = world.resource::<Arrangement>().drawer.map(Self::Drawer) == Some(self);
        let button = ui.add_enabled(is_possible, widgets::lit_button(text, is_lit));
        let is_clicked = button.on_hover_text(self.help(session)).clicked();
        if is_clicked {
            self.carry_out(world);
        }
        is_clicked
    }

    fn carry_out(self, world: &mut World) {
        match self {
            Self::Drawer(page) => world.resource_mut::<Arrangement>().toggle_drawer(page),
            Self::Undo => send(world, Request::Undo),
            Self::Redo => send(world, Request::Redo),
            Self::NewSeed => send(world, Request::NewSeed),
            Self::Open => world.resource_mut::<Dialogs>().open(&[]),
            Self::Save | Self::SaveAs => save(world, self == Self::SaveAs),
            Self::Export => export::open_dialog(world),
            Self::Share => share::open_dialog(world),
            Self::Lessons => world.resource_mut::<Arrangement>().summons = Some(Summons::Shelf),
            Self::FullScreen => world.resource_mut::<Arrangement>().projector = true,
            Self::Keys => keys::open_dialog(&mut world.resource_mut()),
        }
    }
}

fn save(world: &mut World, in_another_file: bool) {
    let mut state = SystemState::<(ResMut<Dialogs>, ResMut<Controls>, Res<Session>)>::new(world);
    if let Ok((mut dialogs, mut controls, session)) = state.get_mut(world) {
        match in_another_file {
            true => dialogs.save_scene_as(&session),
            false => dialogs.save_scene(&session, &mut controls),
        }
    }
}
