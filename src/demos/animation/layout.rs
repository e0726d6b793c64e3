//! Where the two pages, the buttons and the strip of thumbnails are on the stage.

use super::{AnimationSetup, PAGE};
use crate::shell::prelude::*;

const GAP: f32 = 14.0;
const TITLE: f32 = 26.0;
const BUTTONS: f32 = 28.0;
/// The least and the greatest width of a thumbnail, and the gap between two.
const THUMBNAIL_WIDTHS: (f32, f32) = (44.0, 76.0);
const THUMBNAIL_GAP: f32 = 6.0;

/// A page on the screen.
#[derive(Clone, Copy)]
pub(super) struct Pane(pub Rect);

impl Pane {
    fn new(corner: Vec2, width: f32) -> Self {
        Self(Rect::from_corners(
            corner,
            corner + PAGE * width.max(1.0) / PAGE.x,
        ))
    }

    /// Points across one unit of the page.
    pub fn scale(self) -> f32 {
        self.0.width() / PAGE.x
    }

    pub fn on_screen(self, point: Vec2) -> Vec2 {
        self.0.min + point * self.scale()
    }

    pub fn on_page(self, point: Vec2) -> Vec2 {
        (point - self.0.min) / self.scale()
    }
}

pub(super) struct Layout {
    pub drawing: Pane,
    pub playing: Pane,
    pub buttons: Rect,
    /// The frames round the present one, as many as fit.
    pub thumbnails: Vec<(usize, Pane)>,
}

impl Layout {
    pub fn new(stage: &Stage, setup: &AnimationSetup) -> Self {
        let room = stage.room();
        let strip = THUMBNAIL_WIDTHS.1 * PAGE.y / PAGE.x + 20.0;
        let below = 2.0 * GAP + BUTTONS + strip;
        let width = ((room.width() - GAP) / 2.0)
            .min((room.height() - TITLE - below) * PAGE.x / PAGE.y)
            .max(1.0);
        let top = room.center().y + (TITLE - below - width * PAGE.y / PAGE.x) / 2.0;
        let drawing = Pane::new(Vec2::new(room.center().x - GAP / 2.0 - width, top), width);
        let playing = Pane::new(Vec2::new(room.center().x + GAP / 2.0, top), width);
        let row = drawing.0.max.y + GAP;
        let buttons = Rect::new(drawing.0.min.x, row, playing.0.max.x, row + BUTTONS);

        let (length, frames) = (buttons.width() + THUMBNAIL_GAP, setup.frames.len());
        let fitting = ((length / (THUMBNAIL_WIDTHS.0 + THUMBNAIL_GAP)) as usize).clamp(1, frames);
        let pitch = (length / fitting as f32).min(THUMBNAIL_WIDTHS.1 + THUMBNAIL_GAP);
        let first = setup
            .present()
            .saturating_sub(fitting / 2)
            .min(frames - fitting);
        let corner =
            |place: usize| Vec2::new(buttons.min.x + place as f32 * pitch, buttons.max.y + GAP);
        let thumbnails = (0..fitting)
            .map(|place| {
                (
                    first + place,
                    Pane::new(corner(place), pitch - THUMBNAIL_GAP),
                )
            })
            .collect();
        Self {
            drawing,
            playing,
            buttons,
            thumbnails,
        }
    }
}
