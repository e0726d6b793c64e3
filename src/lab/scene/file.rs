//! A scene on disk: the paths in it, and the comments that a person wrote there.

use std::{
    env,
    path::{self, Path, PathBuf},
};

use super::Scene;
use crate::lab::{
    files::{self, Megabytes},
    refusal::Refusal,
    registry::Registry,
    ron_text,
};

/// Of a scene file.
pub const LARGEST: Megabytes = Megabytes(256);

impl Scene {
    pub fn load(path: &Path, demos: Registry) -> Result<Self, Refusal> {
        let text = files::read_text(path, LARGEST)?;
        let scene = Self::parse(&text, &path.display().to_string(), demos)?;
        let folder = folder_of(path)?;
        scene.with_paths(|file| folder.join(file))
    }

    /// Files are named from the scene's folder, so that they can be moved together. If the file
    /// holds a scene of this demo already, its comments stay.
    pub fn save(&self, path: &Path) -> Result<(), Refusal> {
        files::check_outputs(&[path], &self.files())?;
        let folder = folder_of(path)?;
        let mut text = self
            .clone()
            .with_paths(|file| seen_from(&folder, file))?
            .to_ron();
        let old = path.is_file().then(|| files::read_text(path, LARGEST));
        if let Some(Ok(old)) = old
            && old.contains('/')
            && ron_text::find(&old, "demo") == Ok(&ron_text::compact(&self.demo.id()))
        {
            text = ron_text::with_comments_of(&old, &text);
        }
        files::write(path, text.as_bytes())
    }
}

/// The folder that a scene's file is really in, past any links. A pipe is in the working folder.
fn folder_of(path: &Path) -> Result<PathBuf, Refusal> {
    if path.exists() && !path.is_file() {
        return Ok(env::current_dir()?);
    }
    let mut file = files::real_path(path);
    file.pop();
    Ok(file)
}

/// With `/` between the names, which every system reads.
fn seen_from(folder: &Path, file: &Path) -> PathBuf {
    let absolute = path::absolute(file).unwrap_or_else(|_| file.to_owned());
    // A model that is itself a link keeps the name that the person knows it by.
    let real = match absolute.parent().zip(absolute.file_name()) {
        Some((parent, name)) => files::real_path(parent).join(name),
        None => absolute,
    };
    let relative = pathdiff::diff_paths(&real, folder).unwrap_or(real);
    let text = relative.to_string_lossy();
    text.replace(path::MAIN_SEPARATOR, "/").into()
}
