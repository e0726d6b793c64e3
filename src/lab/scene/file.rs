//! A scene on disk: the paths in it, and the comments that a person wrote there.

use std::{
    env,
    path::{self, Path, PathBuf},
};

use super::{Scene, format};
use crate::lab::{
    files::{self, Megabytes},
    refusal::Refusal,
    registry::Registry,
    ron_text,
};
use crate::platform::carried;

/// Of a scene file.
pub const LARGEST: Megabytes = Megabytes(256);

impl Scene {
    pub fn load(path: &Path, demos: Registry) -> Result<Self, Refusal> {
        let text = files::read_text(path, LARGEST)?;
        let scene = Self::parse(&text, &files::shown(path), demos)?;
        if carried::is_carried(path) {
            return Ok(scene);
        }
        for (file, copy) in scene.copies_beside(path) {
            if carried::contents(&file).is_none() {
                let contents = files::read_bytes(&copy, LARGEST);
                carried::hold(&file, &contents.map_err(|it| it.within(copy.display()))?);
            }
        }
        let folder = folder_of(path)?;
        scene.with_paths(|file| Ok(folder.join(file)))
    }

    /// Files are named from the scene's folder, so that they can be moved together. If the file
    /// holds a scene of this demo already, its comments stay.
    pub fn save(&self, path: &Path) -> Result<(), Refusal> {
        files::check_outputs(&[path], &self.files())?;
        let folder = folder_of(path)?;
        let mut text = self
            .clone()
            .with_paths(|file| Ok(seen_from(&folder, file)))?
            .to_ron();
        let is_there = path.is_file() || carried::is_carried(path);
        let old = is_there.then(|| files::read_text(path, LARGEST));
        if let Some(Ok(old)) = old
            && old.contains('/')
            && ron_text::find(&old, "demo") == Ok(&ron_text::compact(&self.demo.id()))
        {
            text = ron_text::with_comments_of(&old, &text);
        }
        files::write(path, text.as_bytes())
    }

    /// Nobody moves an autosave along with its model, so its paths stay absolute. A file that it
    /// carries is copied beside it once, and not written again at every change.
    pub fn autosave(&self, path: &Path) -> Result<(), Refusal> {
        for (file, copy) in self.copies_beside(path) {
            if files::modified(&copy).is_none() {
                files::write(&copy, &files::read_bytes(&file, LARGEST)?)?;
            }
        }
        files::write(path, format::write_without_files(self).as_bytes())
    }

    /// Each file that it carries, and where an autosave at `path` keeps that.
    pub fn copies_beside(&self, path: &Path) -> Vec<(PathBuf, PathBuf)> {
        let copy = |file: PathBuf| {
            let name = format!("{:032x}.txt", carried::hash(&file)?);
            Some((file, path.with_file_name(name)))
        };
        self.files().into_iter().filter_map(copy).collect()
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
