//! Draws what a script has marked.

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::Align2;

use super::{stage::Stage, theme};
use crate::lab::script::Mark;

/// A ring and its label for each mark. `place` gives the point of the world for a script's numbers.
pub fn draw(stage: &mut Stage, marks: &[Mark], place: impl Fn(DVec2) -> Vec3) {
    for Mark { at, label } in marks {
        let Some(at) = stage.project(place(*at)) else {
            continue;
        };
        stage.screen.disc(at, 6.0, theme::BACKGROUND).outline(4.5);
        stage.screen.disc(at, 6.0, theme::YELLOW).outline(2.0);
        if !label.is_empty() {
            let label = stage.screen_label(at + Vec2::X * 14.0, label);
            label
                .colour(theme::YELLOW)
                .anchor(Align2::LEFT_CENTER)
                .backed();
        }
    }
}
