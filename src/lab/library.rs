//! Where scenes come from: the binary, a person's files, and their autosaved work.

use std::{
    cmp::Reverse,
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use bevy::prelude::*;

use super::{
    demo::{Entry, Registry},
    files,
    refusal::Refusal,
    scene::Scene,
};

/// Where an open scene came from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Origin {
    /// Built in, under a name such as `tennis/lobs`.
    Bundled(&'static str),
    File(PathBuf),
    /// An autosave, which further edits go on updating.
    MyWork(PathBuf),
    /// Made in the window, such as one run of a sweep.
    Unsaved,
}

/// A scene that can be offered by name.
#[derive(Debug, Clone)]
pub struct Listing {
    pub origin: Origin,
    pub title: String,
    pub about: String,
}

#[derive(Resource, Debug, Clone)]
pub struct Library {
    pub demos: Registry,
    /// Holds a folder of autosaves for each demo.
    pub work: PathBuf,
}

impl Library {
    /// Keeps autosaves in the user's data folder.
    pub fn for_user(demos: Registry) -> Self {
        let folders = directories::ProjectDirs::from("", "", "glassbox");
        let data = folders.map_or_else(|| ".glassbox".into(), |dirs| dirs.data_dir().to_owned());
        Self {
            demos,
            work: data.join("work"),
        }
    }

    /// What a person means by a bundled name, a demo's id or a path, in that order.
    pub fn find(&self, name: &str) -> Result<Origin, Refusal> {
        let mut bundled = self
            .demos
            .0
            .iter()
            .flat_map(|demo| demo.info.bundled.scenes);
        if let Some((name, _)) = bundled.find(|(known, _)| *known == name) {
            return Ok(Origin::Bundled(name));
        }
        if let Some(demo) = self.demos.get(name) {
            return Ok(self.first(demo));
        }
        if Path::new(name).exists() || Path::new(name).extension().is_some() {
            return Ok(Origin::File(name.into()));
        }
        let choices = match name.split_once('/').and_then(|(id, _)| self.demos.get(id)) {
            Some(demo) => {
                let names: Vec<_> = demo
                    .info
                    .bundled
                    .scenes
                    .iter()
                    .map(|(name, _)| *name)
                    .collect();
                format!("the scenes of {} are {}", demo.id(), names.join(", "))
            }
            None => format!("the demos are {}", self.demos.ids()),
        };
        Err(Refusal::new(format!(
            "`{name}` is not a demo, a bundled scene or a file; {choices}"
        )))
    }

    /// What a demo's bare id, or its card on the menu, opens.
    pub fn first(&self, demo: &Entry) -> Origin {
        let work = demo
            .resumes
            .then(|| self.work_files(demo))
            .into_iter()
            .flatten();
        let mut work = work.map(|(path, _)| Origin::MyWork(path));
        work.find(|origin| self.load(origin).is_ok())
            .unwrap_or(Origin::Bundled(demo.info.bundled.scenes[0].0))
    }

    pub fn load(&self, origin: &Origin) -> Result<Scene, Refusal> {
        match origin {
            Origin::File(path) | Origin::MyWork(path) => Scene::load(path, self.demos),
            Origin::Bundled(name) => {
                let mut scenes = self
                    .demos
                    .0
                    .iter()
                    .flat_map(|demo| demo.info.bundled.scenes);
                let found = scenes.find(|(known, _)| known == name);
                let (_, text) = found.ok_or_else(|| Refusal::new(format!("no scene `{name}`")))?;
                Scene::parse(text, name, self.demos)
            }
            Origin::Unsaved => Err(Refusal::new("that scene was never saved")),
        }
    }

    /// Finds and loads a scene.
    pub fn scene(&self, name: &str) -> Result<Scene, Refusal> {
        self.load(&self.find(name)?)
    }

    pub fn bundled(&self, demo: &Entry) -> Vec<Listing> {
        let scenes = demo.info.bundled.scenes.iter();
        scenes
            .map(|(name, _)| self.listing(Origin::Bundled(name)))
            .collect()
    }

    /// The demo's autosaves, newest first. A damaged one is listed, with the reason.
    pub fn my_work(&self, demo: &Entry) -> Vec<Listing> {
        let listing = |(path, changed): (PathBuf, SystemTime)| {
            let mut listing = self.listing(Origin::MyWork(path));
            if let Ok(time) = jiff::Zoned::try_from(changed) {
                listing.title += &time.strftime(" · %-d %b, %H:%M").to_string();
            }
            listing
        };
        self.work_files(demo).into_iter().map(listing).collect()
    }

    fn work_files(&self, demo: &Entry) -> Vec<(PathBuf, SystemTime)> {
        let folder = fs::read_dir(self.work.join(demo.id()))
            .into_iter()
            .flatten()
            .flatten();
        let mut saves: Vec<_> = folder
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some_and(|extension| extension == "ron"))
            .filter_map(|path| files::modified(&path).map(|changed| (path, changed)))
            .collect();
        saves.sort_by_key(|&(_, changed)| Reverse(changed));
        saves
    }

    /// A name for a new autosave that no other copy of the program will choose.
    pub fn new_work_file(&self, demo: &Entry) -> Result<PathBuf, Refusal> {
        let folder = self.work.join(demo.id());
        fs::create_dir_all(&folder)
            .map_err(|error| Refusal::from(error).within(folder.display()))?;
        let time = jiff::Zoned::now().strftime("%Y-%m-%d-%H%M%S");
        Ok(folder.join(format!("{time}-{:08x}.ron", rand::random::<u32>())))
    }

    fn listing(&self, origin: Origin) -> Listing {
        let (title, about) = match self.load(&origin) {
            Ok(scene) if scene.title.is_empty() => ("Untitled".to_owned(), scene.about),
            Ok(scene) => (scene.title, scene.about),
            Err(refusal) => ("Damaged".to_owned(), refusal.reason),
        };
        Listing {
            origin,
            title,
            about,
        }
    }
}
