//! The buttons on the stage that walk and fly, for a person with no keyboard.

use egui::{Button, vec2};

use super::{CubesSetup, Travel, explore::Explorer};
use crate::shell::prelude::*;

/// From one button to the next, in points.
const PITCH: f32 = 48.0;
/// Each button's text, its column and its row from the foot, and the way that it goes.
const BUTTONS: [(&str, [f32; 2], Vec3); 6] = [
    ("↑", [1.0, 1.0], Vec3::NEG_Z),
    ("←", [0.0, 0.0], Vec3::NEG_X),
    ("↓", [1.0, 0.0], Vec3::Z),
    ("→", [2.0, 0.0], Vec3::X),
    ("Rise", [3.3, 1.0], Vec3::Y),
    ("Sink", [3.3, 0.0], Vec3::NEG_Y),
];

pub fn show(ui: &mut Ui, setup: &CubesSetup, explorer: &mut Explorer, wake: &mut Wake) {
    if !widgets::has_touch_screen(ui.ctx()) {
        return;
    }
    ui.spacing_mut().button_padding.x = 0.0;
    let corner = ui.max_rect().left_bottom() + vec2(12.0, -8.0 - PITCH);
    let is_of_use = |way: Vec3| way.y == 0.0 || setup.travel != Travel::Walk;
    for (text, [column, row], way) in BUTTONS.into_iter().filter(|it| is_of_use(it.2)) {
        let at = corner + vec2(column, -row) * PITCH;
        let place = egui::Rect::from_min_size(at, egui::Vec2::splat(PITCH - 4.0));
        let button = ui.place(place, Button::new(text).sense(egui::Sense::DRAG));
        // A finger that rests stops pressing, and hovers.
        let is_touched = button.hovered() && ui.input(|input| input.any_touches());
        if is_touched || button.dragged() {
            explorer.steered = way;
            wake.now();
        }
    }
}
