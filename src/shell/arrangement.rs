//! Which parts of the window are showing.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui;

use crate::lab::lesson::Lesson;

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
    /// What the classroom is to do next.
    pub summons: Option<Summons>,
    /// What follows the `#` in a browser, while the classroom has the window.
    pub address: Option<String>,
    /// A lesson has the whole screen.
    pub is_presenting: bool,
    /// The drawer has had a lesson in it, and so goes on offering that page.
    pub has_lesson: bool,
}

pub enum Summons {
    /// The list of lessons.
    Shelf,
    /// With what follows the `#` of its link, if it has one.
    Present(Lesson, Option<String>),
    /// With the file among the person's own that it is kept in, if there is one yet.
    Edit(Lesson, Option<PathBuf>),
    Mark(Vec<PathBuf>),
    Predict,
    Leave,
}

/// The address of the list of lessons, and of any lesson that has none of its own.
pub const LESSONS: &str = "lessons";

impl Arrangement {
    /// Opens the page, or folds the drawer away if that is open already.
    pub fn toggle_drawer(&mut self, page: Page) {
        self.drawer = (self.drawer != Some(page)).then_some(page);
        self.has_lesson |= page == Page::Lesson;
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
    /// Only in a demo that takes scripts, or has pseudocode.
    Code,
    Inside,
    /// The lesson that is being made.
    Lesson,
}

impl Page {
    pub const ALL: [(Self, &str); 4] = [
        (Self::Guide, "Guide"),
        (Self::Code, "Code"),
        (Self::Inside, "Inside"),
        (Self::Lesson, "Lesson"),
    ];
}
