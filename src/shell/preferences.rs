//! The theme and the size of the text, which are remembered.

use bevy::prelude::*;
use bevy_egui::{
    EguiContext,
    egui::{self, Ui},
};
use serde::{Deserialize, Serialize};

use super::{frame::Output, light_theme::Lighting, wake::Wake, widgets};
use crate::{
    lab::{
        files::{self, Megabytes},
        library::Library,
        ron_text,
        session::Notices,
    },
    platform::disk,
};

const FILE: &str = "preferences.ron";
/// Everything grows by this much with large text: panels, labels and lines.
const LARGE: f32 = 1.3;

pub(super) fn plugin(app: &mut App) {
    if *app.world().resource::<Output>() != Output::Picture {
        app.add_systems(Startup, recall).add_systems(Last, remember);
    }
}

/// As they are on disk.
#[derive(Resource, Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Preferences {
    light: bool,
    text_size: f32,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            light: false,
            text_size: 1.0,
        }
    }
}

fn recall(
    mut commands: Commands,
    library: Res<Library>,
    mut lighting: ResMut<Lighting>,
    mut context: Single<&mut EguiContext>,
) {
    let text = files::read_text(&library.work.join(FILE), Megabytes(1)).unwrap_or_default();
    let mut kept: Preferences = ron_text::parse(&text).unwrap_or_default();
    kept.text_size = Some(kept.text_size)
        .filter(|it| (0.5..=3.0).contains(it))
        .unwrap_or(1.0);
    lighting.is_light = kept.light;
    context
        .get_mut()
        .options_mut(|options| options.zoom_factor = kept.text_size);
    commands.insert_resource(kept);
}

fn remember(
    mut kept: ResMut<Preferences>,
    mut context: Single<&mut EguiContext>,
    mut notices: ResMut<Notices>,
    mut wake: ResMut<Wake>,
    (library, lighting): (Res<Library>, Res<Lighting>),
) {
    let present = Preferences {
        light: lighting.is_light,
        text_size: context.get_mut().zoom_factor(),
    };
    if kept.set_if_neq(present) {
        wake.now();
        _ = disk::make_folder(&library.work);
        if let Err(refusal) = files::write(
            &library.work.join(FILE),
            ron_text::compact(&present).as_bytes(),
        ) {
            notices.refused(refusal.within("That will not be remembered"));
        }
    }
}

pub(super) fn show_switches(world: &mut World, ui: &mut Ui) {
    let is_light = &mut world.resource_mut::<Lighting>().into_inner().is_light;
    widgets::switch(
        ui,
        is_light,
        "Light theme",
        "Dark on white, for a projector or for paper",
    );
    let mut is_large = ui.ctx().zoom_factor() > 1.0;
    if widgets::switch(
        ui,
        &mut is_large,
        "Large text",
        "On the stage too. Ctrl + and Ctrl − give other sizes",
    ) {
        ui.ctx().set_zoom_factor(if is_large { LARGE } else { 1.0 });
    }
}

/// The same, behind one button.
pub(super) fn show_button(world: &mut World, ui: &mut Ui) {
    let button = ui.button("Aa").on_hover_text("Light theme and large text");
    egui::Popup::menu(&button).show(|ui| show_switches(world, ui));
}
