//! Where scenes come from: the binary, a person's files, and their autosaved work.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use itertools::Itertools;
use jiff::{Timestamp, tz::TimeZone};

use super::{
    files,
    link::{self, Site},
    refusal::Refusal,
    registry::{Entry, Registry},
    ron_text,
    scene::{self, Scene},
    setup::Slot,
    words::count,
};
use crate::platform::disk;

/// In each demo's folder of autosaves.
const DRAFTS: &str = "drafts.txt";
/// Beside those folders: the address that links start with.
const SITE: &str = "site.txt";

/// Where an open scene came from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Origin {
    /// Built in, under a name such as `tennis/lobs`.
    Bundled(&'static str),
    File(PathBuf),
    /// An autosave, which further edits go on updating.
    MyWork(PathBuf),
    /// The fragment of a link that holds a whole scene.
    Link(String),
    /// Made in the window, such as one run of a sweep.
    Unsaved,
    /// Looked at for a while, as a lesson's step or a tournament's game is.
    Visited,
}

/// What has been typed into a demo's fields but not entered, by the name of the field.
pub type Drafts = BTreeMap<String, String>;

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

impl Origin {
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::File(path) | Self::MyWork(path) => Some(path),
            Self::Bundled(_) | Self::Link(_) | Self::Unsaved | Self::Visited => None,
        }
    }
}

impl Library {
    /// Keeps autosaves in the user's data folder.
    pub fn for_user(demos: Registry) -> Self {
        Self {
            demos,
            work: disk::data_folder().join("work"),
        }
    }

    /// What a person means by a link, a bundled name, a demo's id or a path, in that order.
    pub fn find(&self, name: &str) -> Result<Origin, Refusal> {
        if let Some(fragment) = link::fragment_of(name) {
            return self.follow(&fragment);
        }
        if let Some(origin) = self.built_in(name) {
            return Ok(origin);
        }
        if Path::new(name).exists() || Path::new(name).extension().is_some() {
            return Ok(Origin::File(name.into()));
        }
        Err(Refusal::new(format!(
            "`{name}` is not a demo, a bundled scene or a file; {}",
            self.choices(name)
        )))
    }

    /// What a link opens, by its fragment. That is never a file.
    pub fn follow(&self, fragment: &str) -> Result<Origin, Refusal> {
        match self.built_in(fragment) {
            Some(origin) => Ok(origin),
            None if fragment.starts_with(|c: char| c.is_ascii_digit()) => {
                Ok(Origin::Link(fragment.to_owned()))
            }
            None => Err(Refusal::new(format!(
                "this link names no scene, so it may have been cut short or altered; {}",
                self.choices(fragment)
            ))),
        }
    }

    fn built_in(&self, name: &str) -> Option<Origin> {
        let mut bundled = (self.demos.0.iter()).flat_map(|demo| demo.info.bundled.scenes);
        match bundled.find(|(known, _)| *known == name) {
            Some((name, _)) => Some(Origin::Bundled(name)),
            None => Some(self.first(self.demos.get(name)?)),
        }
    }

    fn choices(&self, name: &str) -> String {
        match name.split_once('/').and_then(|(id, _)| self.demos.get(id)) {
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
        }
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
            Origin::Link(fragment) => Scene::from_fragment(fragment, self.demos),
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
            Origin::Unsaved | Origin::Visited => Err(Refusal::new("that scene was never saved")),
        }
    }

    /// Finds and loads a scene.
    pub fn scene(&self, name: &str) -> Result<Scene, Refusal> {
        self.load(&self.find(name)?)
    }

    /// For each demo that takes scripts, the bundled scene for writing one, and its slot.
    pub fn workshops(&self) -> impl Iterator<Item = (Scene, Slot)> + use<> {
        let demos = self.demos;
        let workshop = move |(name, text): &(&str, &str)| {
            let scene = Scene::parse(text, name, demos).ok()?;
            let slot = scene.setup.slots().into_iter().find(|slot| slot.is_on)?;
            Some((scene, slot))
        };
        let taking = demos.0.iter().filter(|demo| demo.takes_scripts());
        taking.filter_map(move |demo| demo.info.bundled.scenes.iter().find_map(workshop))
    }

    pub fn bundled(&self, demo: &Entry) -> Vec<Listing> {
        let scenes = demo.info.bundled.scenes.iter();
        scenes
            .map(|(name, _)| self.listing(Origin::Bundled(name)))
            .collect()
    }

    /// The demo's autosaves, newest first. A damaged one is listed, with the reason.
    pub fn my_work(&self, demo: &Entry) -> Vec<Listing> {
        let listing = |(path, changed): (PathBuf, Timestamp)| {
            let mut listing = self.listing(Origin::MyWork(path));
            let time = changed.to_zoned(TimeZone::system());
            listing.title += &time.strftime(" · %-d %b, %H:%M").to_string();
            listing
        };
        self.work_files(demo).into_iter().map(listing).collect()
    }

    /// The files of one kind in the demo's folder.
    pub fn own_files(&self, demo: &Entry, extension: &str) -> Vec<PathBuf> {
        let all = disk::list(&self.work.join(demo.id())).into_iter();
        let wanted = all.filter(|path| files::extension(path) == extension);
        wanted.sorted().collect()
    }

    fn work_files(&self, demo: &Entry) -> Vec<(PathBuf, Timestamp)> {
        let mut saves: Vec<_> = (self.own_files(demo, "ron").into_iter())
            .filter_map(|path| files::modified(&path).map(|changed| (path, changed)))
            .collect();
        saves.sort_by_key(|&(_, changed)| Reverse(changed));
        saves
    }

    /// A name for a new autosave that no other copy of the program will choose.
    pub fn new_work_file(&self, demo: &Entry) -> Result<PathBuf, Refusal> {
        let folder = self.make_folder(demo)?;
        let time = jiff::Zoned::now().strftime("%Y-%m-%d-%H%M%S");
        Ok(folder.join(format!("{time}-{:08x}.ron", rand::random::<u32>())))
    }

    /// Deletes an autosave, and the copies that no other needs.
    pub fn forget(&self, demo: &Entry, path: &Path) -> Result<(), Refusal> {
        let copies_of = |path: &Path| {
            let copies = Scene::load(path, self.demos).map(|scene| scene.copies_beside(path));
            copies.into_iter().flatten().map(|(_, copy)| copy)
        };
        let mut unused: Vec<_> = copies_of(path).collect();
        disk::remove(path)?;
        for (other, _) in self.work_files(demo) {
            copies_of(&other).for_each(|used| unused.retain(|copy| *copy != used));
        }
        Ok(unused.iter().try_for_each(|copy| disk::remove(copy))?)
    }

    /// The address that this person's links start with, once they have given one.
    pub fn site(&self) -> Option<Site> {
        let text = files::read_text(&self.work.join(SITE), scene::LARGEST);
        text.ok()?.parse().ok()
    }

    pub fn keep_site(&self, site: &Site) -> Result<(), Refusal> {
        disk::make_folder(&self.work)?;
        files::write(&self.work.join(SITE), site.to_string().as_bytes())
    }

    fn make_folder(&self, demo: &Entry) -> Result<PathBuf, Refusal> {
        let folder = self.work.join(demo.id());
        disk::make_folder(&folder)
            .map_err(|error| Refusal::from(error).within(folder.display()))?;
        Ok(folder)
    }

    pub fn drafts(&self, demo: &Entry) -> Drafts {
        let file = self.work.join(demo.id()).join(DRAFTS);
        let text = files::read_text(&file, scene::LARGEST).unwrap_or_default();
        ron_text::parse(&text).unwrap_or_default()
    }

    pub fn keep_drafts(&self, demo: &Entry, drafts: &Drafts) -> Result<(), Refusal> {
        let file = self.make_folder(demo)?.join(DRAFTS);
        files::write(&file, ron_text::pretty(drafts, 1).as_bytes())
    }

    fn listing(&self, origin: Origin) -> Listing {
        let (title, about) = match self.load(&origin) {
            Ok(scene) => {
                let inputs = scene.actions.iter().map(|action| &action.input);
                let moves = inputs.filter(|input| scene.demo.is_move(input)).count() as u64;
                let mut title = match scene.title.is_empty() {
                    true => "Untitled".to_owned(),
                    false => scene.title,
                };
                if moves > 0 && matches!(origin, Origin::MyWork(_)) {
                    title += &format!(" · {}", count(moves, "move", "moves"));
                }
                (title, scene.about)
            }
            Err(refusal) => ("Damaged".to_owned(), refusal.reason),
        };
        Listing {
            origin,
            title,
            about,
        }
    }
}
