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

pub struct Picker(Arc<OnceLock<Vec<PathBuf>>>);

impl Picker {
    /// For a file, or several, of one of these kinds or, with none given, of any.
    pub fn open(extensions: &[&'static str], _folder: Option<&Path>, several: bool) -> Self {
        let accept = extensions.iter().map(|it| format!(".{it}")).join(",");
        let (choice, picked) = (
            JsFuture::from(host::pick(&accept, several)),
            Arc::new(OnceLock::new()),
        );
        let shared = picked.clone();
        spawn_local(async move {
            let paths = choice
                .await
                .map(|paths| js_sys::Array::from(&paths).to_vec());
            let paths = paths.unwrap_or_default().into_iter();
            let paths = paths.filter_map(|path| path.as_string().map(PathBuf::from));
            _ = shared.set(paths.collect());
            page::wake();
        });
        Self(picked)
    }

    pub fn save(suggestion: &str, _folder: Option<&Path>) -> Self {
        page::wake();
        Self(Arc::new(OnceLock::from(vec![suggestion.into()])))
    }

    /// Ends with the files, or with none if the person gave up.
    pub fn show(&mut self, _: &egui::Context) -> Poll<Vec<PathBuf>> {
        self.0.get().cloned().map_or(Poll::Pending, Poll::Ready)
    }
}
