//! The one dialog that can be open: for choosing a file, or with contents of its own.

use std::{
    path::{Path, PathBuf},
    task::Poll,
};

use bevy::prelude::*;
use bevy_egui::egui::{self, Modal, Ui};

use super::{opening, theme};
use crate::lab::{files, refusal::Refusal, session::Notices};
use crate::lab::{
    library::Origin,
    session::{Controls, Request, Session},
};
use crate::platform::picker::Picker;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Dialogs>();
}

type Contents = dyn FnMut(&mut World, &mut Ui) + Send + Sync;
type WithFiles = dyn FnOnce(Vec<PathBuf>, &mut World) + Send + Sync;

/// At most one dialog is open, and it has the keyboard.
#[derive(Resource, Default)]
pub struct Dialogs {
    open: Option<Dialog>,
    /// Where the last file was chosen.
    folder: Option<PathBuf>,
}

enum Dialog {
    Modal(&'static str, Box<Contents>),
    File(Picker, Box<WithFiles>),
}

impl Dialogs {
    /// Asks for a file to read, of one of these kinds or, with none given, of any.
    pub fn open_file(
        &mut self,
        extensions: &[&'static str],
        then: impl FnOnce(PathBuf, &mut World) + Send + Sync + 'static,
    ) {
        let picker = Picker::open(extensions, self.folder.as_deref(), false);
        self.open = Some(Dialog::File(picker, with_one(then)));
    }

    /// Like [`open_file`](Self::open_file), for any number of them.
    pub fn open_files(
        &mut self,
        extensions: &[&'static str],
        then: impl FnOnce(Vec<PathBuf>, &mut World) + Send + Sync + 'static,
    ) {
        let picker = Picker::open(extensions, self.folder.as_deref(), true);
        self.open = Some(Dialog::File(picker, Box::new(then)));
    }

    /// Asks where to write a file, and before replacing one. `suggestion` gives its extension.
    pub fn save_file(
        &mut self,
        suggestion: &str,
        then: impl FnOnce(PathBuf, &mut World) + Send + Sync + 'static,
    ) {
        let picker = Picker::save(suggestion, self.folder.as_deref());
        self.open = Some(Dialog::File(picker, with_one(then)));
    }

    /// Asks where to save these contents, and says how that went.
    pub(super) fn save_bytes(
        &mut self,
        suggestion: &str,
        contents: Result<impl AsRef<[u8]> + Send + Sync + 'static, Refusal>,
    ) {
        self.save_file(suggestion, move |path, world| {
            let mut notices = world.resource_mut::<Notices>();
            match contents.and_then(|contents| files::write(&path, contents.as_ref())) {
                Ok(()) => notices.done(format!("Saved {}", files::shown(&path))),
                Err(refusal) => notices.problem(refusal),
            }
        });
    }

    /// Like [`open_file`](Self::open_file), and does with the file what dropping it would.
    pub fn open(&mut self, extensions: &[&'static str]) {
        self.open_file(extensions, opening::open);
    }

    /// Saves to the open file, or else asks where.
    pub(super) fn save_scene(&mut self, session: &Session, controls: &mut Controls) {
        match session.file_to_save() {
            Some(path) => controls.send(Request::Save(path.to_owned())),
            None => self.save_scene_as(session),
        }
    }

    pub(super) fn save_scene_as(&mut self, session: &Session) {
        self.start_beside(&session.origin);
        let name = match &session.origin {
            Origin::File(path) => path.file_name().unwrap_or_default().display().to_string(),
            _ => format!("{}.ron", session.demo().id()),
        };
        self.save_file(&name, |path, world| {
            world.resource_mut::<Controls>().send(Request::Save(path))
        });
    }

    /// Has the next file dialog open in the folder of the person's file, if the scene is one.
    pub(super) fn start_beside(&mut self, origin: &Origin) {
        if let Origin::File(path) = origin {
            let file = std::path::absolute(path).unwrap_or_default();
            self.folder = file.parent().map(Path::to_owned);
        }
    }

    pub(super) fn show_modal(
        &mut self,
        title: &'static str,
        contents: impl FnMut(&mut World, &mut Ui) + Send + Sync + 'static,
    ) {
        self.open = Some(Dialog::Modal(title, Box::new(contents)));
    }

    pub(super) fn is_open(&self) -> bool {
        self.open.is_some()
    }
}

fn with_one(then: impl FnOnce(PathBuf, &mut World) + Send + Sync + 'static) -> Box<WithFiles> {
    Box::new(|mut paths, world| then(paths.remove(0), world))
}

pub(super) fn show(world: &mut World, ctx: &egui::Context) {
    let still_open = match world.resource_mut::<Dialogs>().open.take() {
        None => None,
        Some(Dialog::Modal(title, mut contents)) => {
            modal(ctx, title, |ui| contents(world, ui)).then_some(Dialog::Modal(title, contents))
        }
        Some(Dialog::File(mut picker, then)) => match picker.show(ctx) {
            Poll::Pending => Some(Dialog::File(picker, then)),
            Poll::Ready(paths) if paths.is_empty() => None,
            Poll::Ready(paths) => {
                world.resource_mut::<Dialogs>().folder = paths[0].parent().map(Path::to_owned);
                then(paths, world);
                None
            }
        },
    };
    // One dialog may have led to another.
    let open = &mut world.resource_mut::<Dialogs>().into_inner().open;
    *open = open.take().or(still_open);
}

/// Gives whether it is still open.
fn modal(ctx: &egui::Context, title: &str, contents: impl FnOnce(&mut Ui)) -> bool {
    let frame = egui::Frame::window(&ctx.global_style()).fill(theme::PANEL);
    let shown = Modal::new(title.to_owned().into())
        .frame(frame)
        .show(ctx, |ui| {
            ui.set_width((ctx.content_rect().width() - 48.0).clamp(0.0, 500.0));
            let heading = egui::RichText::new(title).heading();
            let closed = super::widgets::row(ui, heading, "", |ui| ui.button("Close").clicked());
            let height = (ctx.content_rect().height() - 120.0).max(0.0);
            egui::ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height)
                .show(ui, contents);
            closed
        });
    !(shown.inner || shown.should_close())
}
