//! A file dialog inside the window.

use std::{
    path::{Path, PathBuf},
    task::Poll,
};

use bevy_egui::egui::{self, Align2};
use egui_file_dialog::{DialogState, FileDialog};

pub struct Picker(Box<FileDialog>);

impl Picker {
    /// For a file, or several, of one of these kinds or, with none given, of any.
    pub fn open(extensions: &[&'static str], folder: Option<&Path>, several: bool) -> Self {
        let mut dialog = dialog(folder);
        if !extensions.is_empty() {
            let name = extensions.join(", ");
            dialog = dialog
                .add_file_filter_extensions(&name, extensions.to_vec())
                .default_file_filter(&name);
        }
        match several {
            true => dialog.pick_multiple(),
            false => dialog.pick_file(),
        }
        Self(Box::new(dialog))
    }

    pub fn save(suggestion: &str, folder: Option<&Path>) -> Self {
        let extension = suggestion.rsplit('.').next().unwrap_or_default();
        let mut dialog = dialog(folder)
            .default_file_name(suggestion)
            .add_save_extension(extension, extension)
            .default_save_extension(extension);
        dialog.save_file();
        Self(Box::new(dialog))
    }

    /// Ends with the files, or with none if the person gave up.
    pub fn show(&mut self, ctx: &egui::Context) -> Poll<Vec<PathBuf>> {
        self.0.update(ctx);
        let picked = self.0.take_picked().map(|path| vec![path]);
        let picked = picked.or_else(|| self.0.take_picked_multiple());
        // The dialog itself would only leave its text field on the first Esc.
        let is_escaped = ctx.input(|input| input.key_pressed(egui::Key::Escape));
        match picked.is_none() && *self.0.state() == DialogState::Open && !is_escaped {
            true => Poll::Pending,
            false => Poll::Ready(picked.unwrap_or_default()),
        }
    }
}

fn dialog(folder: Option<&Path>) -> FileDialog {
    let dialog = FileDialog::new()
        .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
        .default_size([700.0, 420.0]);
    match folder {
        Some(folder) => dialog.initial_directory(folder.to_owned()),
        None => dialog,
    }
}
