//! The browser's own file dialog. Where a download goes is the browser's business.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
    task::Poll,
};

use bevy_egui::egui;
use itertools::Itertools;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::{host, page};

pub struct Picker(Arc<OnceLock<Option<PathBuf>>>);

impl Picker {
    /// For a file of one of these kinds or, with none given, of any.
    pub fn open(extensions: &[&'static str], _folder: Option<&Path>) -> Self {
        let accept = extensions.iter().map(|it| format!(".{it}")).join(",");
        let (choice, picked) = (
            JsFuture::from(host::pick(&accept)),
            Arc::new(OnceLock::new()),
        );
        let shared = picked.clone();
        spawn_local(async move {
            let path = choice.await.ok().and_then(|path| path.as_string());
            _ = shared.set(path.map(PathBuf::from));
            page::wake();
        });
        Self(picked)
    }

    pub fn save(suggestion: &str, _folder: Option<&Path>) -> Self {
        page::wake();
        Self(Arc::new(Some(suggestion.into()).into()))
    }

    /// Ends with the file, or with none if the person gave up.
    pub fn show(&mut self, _: &egui::Context) -> Poll<Option<PathBuf>> {
        self.0.get().cloned().map_or(Poll::Pending, Poll::Ready)
    }
}
