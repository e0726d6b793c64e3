//! Which parts of the window are showing.

use bevy::prelude::*;
use bevy_egui::egui;

/// The shape of the window, which decides how it is laid out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// The panels go beside the stage.
    Wide,
    /// As on a phone on its side: the same, with thinner bars.
    Low,
    /// As on a phone: one panel at a time, in a sheet under the stage.
    Narrow,
}

impl Shape {
    pub(super) fn of(ctx: &egui::Context) -> Self {
        match ctx.content_rect().size() {
            size if size.x < 640.0 && size.y >= size.x * 0.7 => Self::Narrow,
            size if size.y < 480.0 => Self::Low,
            _ => Self::Wide,
        }
    }
}

/// How far up a narrow window's sheet is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub enum Sheet {
    /// Only its tabs show.
    #[default]
    Folded,
    Half,
    /// It has the stage's room too.
    Tall,
}

#[derive(Resource, Default)]
pub struct Arrangement {
    /// Only the stage and the narration, on the whole screen.
    pub projector: bool,
    /// Esc quits instead of going to the menu, because the program was started on a scene.
    pub started_on_scene: bool,
    /// `None` while the drawer is folded away.
    pub drawer: Option<Page>,
    /// Whose script the Code page is to show.
    pub seat: &'static str,
    pub side_is_folded: bool,
    /// The side panel was asked for beside the Code page, though that leaves a small stage.
    pub side_is_wanted: bool,
    pub sheet: Sheet,
}

impl Arrangement {
    /// Opens the page, or folds the drawer away if that is open already.
    pub fn toggle_drawer(&mut self, page: Page) {
        self.drawer = (self.drawer != Some(page)).then_some(page);
        if self.drawer.is_some() {
            self.unfold_sheet();
        }
    }

    pub fn open_code(&mut self, seat: &'static str) {
        (self.drawer, self.seat) = (Some(Page::Code), seat);
        self.unfold_sheet();
    }

    pub(super) fn unfold_sheet(&mut self) {
        self.sheet = self.sheet.max(Sheet::Half);
    }
}

/// A page of the drawer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Page {
    Guide,
    /// Only in a demo that takes scripts.
    Code,
    Inside,
}

impl Page {
    pub const ALL: [(Self, &str); 3] = [
        (Self::Guide, "Guide"),
        (Self::Code, "Code"),
        (Self::Inside, "Inside"),
    ];
}
