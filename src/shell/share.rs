//! The Share dialog: a link and a QR code for the present moment or a lesson, or a file of it.

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, ColorImage, TextureHandle, TextureOptions, Ui};
use qrcode::{EcLevel, QrCode};

use super::{dialogs::Dialogs, theme, widgets};
use crate::lab::{
    files,
    lesson::{Lesson, NO_DEFENCE},
    library::Library,
    link::Site,
    refusal::Refusal,
    scene::Scene,
    session::{Notices, Session},
    words::{grouped, sentence},
};

/// Scanners need this many blank modules round a code.
const QUIET_ZONE: usize = 4;
/// In points.
const LARGEST_CODE: f32 = 400.0;

/// The site that this copy of the app came from.
#[derive(Resource)]
pub(super) struct Hosted(pub Site);

#[derive(Clone)]
pub(super) enum Shared {
    Scene(Scene),
    Lesson(Lesson),
}

impl Shared {
    fn link(&self, site: &Site) -> Result<String, Refusal> {
        match self {
            Self::Scene(scene) => scene.link(site),
            Self::Lesson(lesson) => lesson.link(site),
        }
    }

    fn is_homework(&self) -> bool {
        matches!(self, Self::Lesson(lesson) if lesson.homework.is_some())
    }

    fn description(&self) -> &'static str {
        match self {
            Self::Scene(_) => "This moment and its whole past",
            _ if self.is_homework() => "The homework, which gives each pupil their own numbers",
            Self::Lesson(_) => "The whole lesson",
        }
    }

    fn save(self, dialogs: &mut Dialogs) {
        let scene = match self {
            Self::Scene(scene) => scene,
            Self::Lesson(ref lesson) => {
                let name = if self.is_homework() {
                    "homework.ron"
                } else {
                    "lesson.ron"
                };
                return dialogs.save_bytes(name, Ok(lesson.to_ron()));
            }
        };
        dialogs.save_file(&format!("{}.ron", scene.demo.id()), move |path, world| {
            let saved = files::check_outputs(&[&path], &scene.files())
                .and_then(|()| scene.carrying()?.save(&path));
            let mut notices = world.resource_mut::<Notices>();
            match saved {
                Ok(()) => notices.done(format!("Saved {}", files::shown(&path))),
                Err(refusal) => notices.problem(refusal),
            }
        });
    }
}

struct Form {
    shared: Shared,
    step: Step,
    /// The link that was last copied.
    copied: String,
}

enum Step {
    AskingForSite {
        typed: String,
        fault: Option<String>,
    },
    /// The code is made when it is first shown, if the link fits one.
    Link(Site, String, Option<Option<TextureHandle>>),
    NoLink(Refusal),
}

pub(super) fn open_dialog(world: &mut World) {
    let scene = world.resource_scope(|world, session: Mut<Session>| session.own_run(world));
    open(world, Shared::Scene(scene));
}

pub(super) fn open(world: &mut World, shared: Shared) {
    let hosted = world
        .get_resource::<Hosted>()
        .map(|hosted| hosted.0.clone());
    let step = match hosted.or_else(|| world.resource::<Library>().site()) {
        Some(site) => Step::linking(&shared, site),
        None => Step::asking(String::new()),
    };
    let mut form = Form {
        shared,
        step,
        copied: String::new(),
    };
    (world.resource_mut::<Dialogs>()).show_modal("Share", move |world, ui| form.show(world, ui));
}

impl Step {
    fn asking(typed: String) -> Self {
        Self::AskingForSite { typed, fault: None }
    }

    fn linking(shared: &Shared, site: Site) -> Self {
        (shared.link(&site)).map_or_else(Self::NoLink, |link| Self::Link(site, link, None))
    }
}

impl Form {
    fn show(&mut self, world: &mut World, ui: &mut Ui) {
        match &mut self.step {
            Step::AskingForSite { typed, fault } => {
                if let Some(site) = ask_for_site(ui, typed, fault) {
                    if let Err(refusal) = world.resource::<Library>().keep_site(&site) {
                        world.resource_mut::<Notices>().problem(refusal);
                    }
                    self.step = Step::linking(&self.shared, site);
                }
            }
            Step::Link(site, link, code) => {
                show_link(ui, self.shared.description(), link, &mut self.copied);
                match code.get_or_insert_with(|| qr_code(ui.ctx(), link)) {
                    Some(code) => show_code(ui, code),
                    None => _ = ui.label(widgets::dim("It is too long for a QR code.")),
                }
                let change = |ui: &mut Ui| ui.button("Change").clicked();
                if !world.contains_resource::<Hosted>()
                    && widgets::row(ui, widgets::dim(format!("It opens at {site}")), "", change)
                {
                    self.step = Step::asking(site.to_string());
                }
            }
            Step::NoLink(refusal) => {
                ui.colored_label(theme::ORANGE, sentence(&refusal.reason));
            }
        }
        let save = |ui: &mut Ui| ui.button("Save a file").clicked();
        if widgets::row(ui, "A file with everything inside", "", save) {
            self.shared.clone().save(&mut world.resource_mut());
        }
        if self.shared.is_homework() {
            ui.label(widgets::dim(NO_DEFENCE));
        }
    }
}

fn ask_for_site(ui: &mut Ui, typed: &mut String, fault: &mut Option<String>) -> Option<Site> {
    ui.label(
        "A link opens in a browser, at a copy of the Glassbox site. What is the address of yours?",
    );
    let field = egui::TextEdit::singleline(typed).hint_text("https://");
    let field = ui.add(
        field
            .margin(egui::Margin::same(5))
            .desired_width(f32::INFINITY),
    );
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    if let Some(fault) = fault {
        ui.colored_label(theme::ORANGE, sentence(fault));
    }
    let is_clicked = widgets::button_row(ui, &[("Make the link", "")], Some(0)).is_some();
    let site = (is_entered || is_clicked).then(|| typed.parse())?;
    site.map_err(|why| *fault = Some(why)).ok()
}

/// The button itself says that it has worked, since a notice would cover the code.
fn show_link(ui: &mut Ui, description: &str, link: &str, copied: &mut String) {
    ui.label(widgets::dim(format!(
        "{description}, in {} characters. No server sees them.",
        grouped(link.len() as u64)
    )));
    let label = if link == copied {
        "Copied"
    } else {
        "Copy link"
    };
    let copy = |ui: &mut Ui| ui.add(widgets::lit_button(label, true)).clicked();
    let start: String = link.chars().take(120).collect();
    if widgets::row(ui, start, "", copy) {
        ui.ctx().copy_text(link.to_owned());
        link.clone_into(copied);
    }
}

fn qr_code(ctx: &egui::Context, link: &str) -> Option<TextureHandle> {
    let code = QrCode::with_error_correction_level(link, EcLevel::L).ok()?;
    let mut image = ColorImage::filled([code.width() + 2 * QUIET_ZONE; 2], Color32::WHITE);
    for (place, module) in code.to_colors().into_iter().enumerate() {
        let (x, y) = (place % code.width(), place / code.width());
        image[(x + QUIET_ZONE, y + QUIET_ZONE)] = module.select(Color32::BLACK, Color32::WHITE);
    }
    Some(ctx.load_texture("QR code", image, TextureOptions::NEAREST))
}

/// Each module is a whole number of pixels, so that a camera can tell them apart.
fn show_code(ui: &mut Ui, code: &TextureHandle) {
    let room =
        (ui.available_width().min(LARGEST_CODE)).min(ui.ctx().content_rect().height() - 260.0);
    let one_pixel_each = code.size_vec2().x / ui.pixels_per_point();
    let side = (room / one_pixel_each).floor().max(2.0) * one_pixel_each;
    ui.vertical_centered(|ui| ui.image((code.id(), egui::Vec2::splat(side))));
}
