//! What the app and the page round it say to each other, as JSON. `web/` has the other end.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

#[derive(Debug, Deserialize)]
#[serde(tag = "is", rename_all = "snake_case")]
pub enum FromPage {
    /// The first message to a copy that is to run the window.
    Start(Visit),
    /// The first message to a copy that is to describe its demos, for the site's menu.
    List,
    /// The address has changed: by a card, by Back or Forward, or by hand.
    Go(Place),
    /// Files were dropped or chosen together, and are now carried.
    Open { paths: Vec<PathBuf> },
    /// Something went wrong in the page.
    Problem { text: String },
    /// Asks for a [`Status`].
    Status,
}

#[derive(Debug, Deserialize)]
pub struct Visit {
    /// The page's address, which links start with.
    pub site: String,
    pub has_graphics_card: bool,
    pub has_touch_screen: bool,
    pub reduces_motion: bool,
}

/// An entry of the tab's history.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// What follows the `#`. It is empty on the menu.
    pub fragment: String,
    /// The autosave of what the person has done there, which opens in its stead.
    pub work: Option<PathBuf>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "is", rename_all = "snake_case")]
pub enum ToPage {
    Demos {
        demos: Vec<Card>,
    },
    /// Where the app now is. Back returns to the last place only if this one `is_new`.
    At {
        place: Place,
        is_new: bool,
    },
    View(View),
    /// To be read out, and shown too while the menu hides the app.
    Notice {
        text: String,
    },
    Copy {
        text: String,
    },
    Status(Status),
    /// The app has ended, and cannot go on.
    Stopped {
        reason: String,
    },
}

/// A demo or a lesson, as the menu shows it.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Card {
    /// What follows the `#` of its link.
    pub id: &'static str,
    pub title: String,
    pub line: String,
    pub group: String,
    /// All that a search finds it by, in lower case.
    pub words: String,
    /// The demo whose picture it has.
    pub picture: &'static str,
}

/// What the page mirrors of the window.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct View {
    /// Of the demo that is open.
    pub title: Option<&'static str>,
    pub is_on_menu: bool,
    pub is_light: bool,
    pub narration: String,
    /// Where the cursor is, while a field has the keyboard.
    pub cursor: Option<[f32; 2]>,
    pub is_over_field: bool,
}

/// The run, and what is written in the window, for a script that drives the page.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Status {
    pub run: Option<RunStatus>,
    /// Nothing is being opened, sought or compiled.
    pub is_settled: bool,
    pub frames: u32,
    /// The left, top, right and bottom of the stage, in CSS pixels.
    pub stage: [f32; 4],
    /// Each piece of text, and its middle.
    pub texts: Vec<(String, [f32; 2])>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct RunStatus {
    pub demo: &'static str,
    pub tick: u64,
    pub digest: String,
    pub actions: usize,
    pub is_playing: bool,
}
