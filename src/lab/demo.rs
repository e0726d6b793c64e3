//! What a demo states about itself.

use std::{fmt::Debug, io::Write};

use bevy::{ecs::component::Mutable, prelude::*, state::state::FreelyMutableState};
use serde::{Serialize, de::DeserializeOwned};

use super::{contest::Contest, files::Megabytes, refusal::Refusal};
use crate::algorithms::progress::Progress;

/// A demo: a simulation that needs no window, and a view that only reads it.
pub trait Demo: Send + Sync + 'static {
    /// Its name, and what else the menu shows of it.
    const INFO: Info;
    /// The plugin that runs in the window and in bare apps alike.
    const SIMULATION: fn(&mut App);
    /// The plugins that draw the run and take input.
    const VIEW: &[fn(&mut App)];

    /// More words that the menu's search finds it by, such as a curriculum's.
    const TOPICS: &str = "";
    /// For a demo in a crate of its own: the text of the files that hold its systems, from
    /// `include_str!`, for Inside to show.
    const SOURCES: &[&str] = &[];
    /// Files that the demo can write, besides the pictures and metrics that every demo can.
    const EXPORTS: &[Export] = &[];
    /// A kind of file whose contents can be taken into the setup.
    const IMPORT: Option<Import<Self::Setup>> = None;
    /// How two scripts play one game, for a demo that has tournaments.
    const CONTEST: Option<Contest> = None;
    /// Whether the bare id opens the person's latest work, once they have some.
    const RESUMES: bool = false;
    /// Whether the seed makes any difference. If not, the window does not offer one.
    const IS_RANDOM: bool = true;
    /// The fewest ticks in which an endless run shows its outcomes, if that is more than its length.
    const TRIAL_TICKS: u64 = 0;

    /// The body of a scene file. It is a resource while the demo is open.
    type Setup: Resource<Mutability = Mutable>
        + Reflect
        + Clone
        + Default
        + Serialize
        + DeserializeOwned;
    /// An enum that exists while the demo is open, and changes between ticks.
    type State: FreelyMutableState + Default + Serialize + Reflect + bevy::reflect::Typed;
    /// What a person can do to a run.
    type Action: Serialize + DeserializeOwned + Debug + Send + Sync + 'static;

    /// Ticks a second at normal speed.
    fn rate(_setup: &Self::Setup) -> f64 {
        60.0
    }

    /// How long a run with these settings plays unless told otherwise.
    fn length(_setup: &Self::Setup) -> Length {
        Self::INFO.length
    }

    /// Whether a run with these settings has any use for the systems in a module, given its path.
    /// Inside lists only those that it has.
    fn uses(_setup: &Self::Setup, _module: &str) -> bool {
        true
    }

    /// Refuses what a range on a single setting cannot.
    fn check(_setup: &Self::Setup) -> Result<(), Refusal> {
        Ok(())
    }

    /// The action that tells the run what time it is, for a demo that wants to know.
    fn time_of_day(_now: jiff::Zoned) -> Option<Self::Action> {
        None
    }

    /// Clears whatever in the setup would stop a new seed from giving a new run.
    fn reseed(_setup: &mut Self::Setup) {}
}

/// How long a run plays unless told otherwise.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Length {
    /// The demo has no clock.
    Timeless,
    /// The run might go on for ever, so it is stopped at this tick.
    Ticks(u64),
    /// The run always comes to rest by itself.
    ToTheEnd,
}

/// A file that is written from the run in a bare world.
#[derive(Debug, Clone, Copy)]
pub struct Export {
    /// Of the file's name, without the dot. It picks this export.
    pub extension: &'static str,
    /// What the file holds, in a few words.
    pub about: &'static str,
    /// Writes the file, given the run at the tick to export.
    pub write: fn(&World, &mut dyn Write, &Progress) -> Result<(), Refusal>,
}

/// A kind of file that opens as a setup `S` of this demo.
pub struct Import<S> {
    /// Of the file's name, without the dot.
    pub extensions: &'static [&'static str],
    /// A larger file is refused unread.
    pub limit: Megabytes,
    /// Changes the setup to hold what the text says. Gives sentences on what was passed over or
    /// had to be inferred.
    pub read: fn(&str, &mut S) -> Result<Vec<String>, Refusal>,
}

/// The facts that the menu and the command line show.
#[derive(Debug)]
pub struct Info {
    /// The name on its card and in the top bar.
    pub title: &'static str,
    /// One line for the menu's card.
    pub line: &'static str,
    /// Its shelf in the menu.
    pub group: Group,
    /// Unless [`Demo::length`] gives another for some settings.
    pub length: Length,
    /// The demo's own keys and gestures, and what each does.
    pub keys: &'static [(&'static str, &'static str)],
    /// Its id, scenes and page.
    pub bundled: Bundled,
}

impl Info {
    /// For a demo of your own that has no keys, and that `run` plays for 600 ticks.
    pub const fn new(title: &'static str, line: &'static str, bundled: Bundled) -> Self {
        Self {
            title,
            line,
            group: Group::Yours,
            length: Length::Ticks(600),
            keys: &[],
            bundled,
        }
    }
}

/// A demo's id and the files built into the binary under it. Made by [`bundled!`].
#[derive(Debug)]
pub struct Bundled {
    /// What a scene's `demo` field and the command line call it.
    pub id: &'static str,
    /// Each scene's name and text. The bare id opens the first.
    pub scenes: &'static [(&'static str, &'static str)],
    /// The demo's page of the manual, in Markdown.
    pub page: &'static str,
    /// The menu's picture, a PNG.
    pub picture: &'static [u8],
}

/// Embeds `scenes/<id>/<name>.ron`, `docs/demos/<id>.md` and `assets/pictures/<id>.png` from your crate:
/// `bundled!("ball", ["low", "high"])`. With only the id, `bundled!("ball")` needs no files, and
/// gives one scene of the default settings.
#[macro_export]
macro_rules! bundled {
    ($id:literal) => {
        $crate::lab::demo::Bundled {
            id: $id,
            scenes: &[(concat!($id, "/default"), concat!("(demo: \"", $id, "\", title: \"Default\")"))],
            page: "",
            picture: &[],
        }
    };
    ($id:literal, [$($scene:literal),+ $(,)?]) => {
        $crate::lab::demo::Bundled {
            id: $id,
            scenes: &[$((
                concat!($id, "/", $scene),
                include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/scenes/", $id, "/", $scene, ".ron")),
            )),+],
            page: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/demos/", $id, ".md")),
            // The site's menu is a page, with smaller copies of its own.
            picture: match $crate::platform::IS_BROWSER {
                true => &[],
                false => include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/pictures/", $id, ".png")),
            },
        }
    };
}
pub use bundled;

/// A shelf of the menu.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Group {
    /// Solvers and searches.
    Puzzles,
    /// Games against a computer player.
    Games,
    /// Physics, cameras and drawing.
    Motion,
    /// Agents that decide for themselves.
    Creatures,
    /// Tools for everyday things.
    Desk,
    /// Demos from other crates.
    Yours,
}

impl Group {
    /// In the menu's order.
    pub const ALL: [Self; 6] = [
        Self::Yours,
        Self::Puzzles,
        Self::Games,
        Self::Motion,
        Self::Creatures,
        Self::Desk,
    ];
}
