//! Which parts of the window are showing.

use bevy::prelude::*;

#[derive(Resource, Default)]
pub struct Arrangement {
    /// Only the stage and the narration, on the whole screen.
    pub projector: bool,
    /// Esc quits instead of going to the menu, because the program was started on a scene.
    pub started_on_scene: bool,
    /// `None` while the drawer is folded away.
    pub drawer: Option<Page>,
    pub side_is_folded: bool,
}

impl Arrangement {
    /// Opens the page, or folds the drawer away if that is open already.
    pub fn toggle_drawer(&mut self, page: Page) {
        self.drawer = (self.drawer != Some(page)).then_some(page);
    }
}

/// A page of the drawer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Page {
    Guide,
    Inside,
}

impl Page {
    pub const ALL: [(Self, &str); 2] = [(Self::Guide, "Guide"), (Self::Inside, "Inside")];
}
