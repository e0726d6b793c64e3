//! Where the two pages, the buttons and the strip of thumbnails are on the stage.

use super::{AnimationSetup, PAGE};
use crate::shell::prelude::*;

const GAP: f32 = 14.0;
const TITLE: f32 = 26.0;
const BUTTONS: f32 = 28.0;
/// The size of the page that plays when it is under the one being drawn on, as a share of that.
const SMALL_PAGE: f32 = 0.45;
/// What the row of buttons needs, however small the pages are.
const BUTTONS_WIDTH: f32 = 400.0;
/// The least and the greatest width of a thumbnail, and the gap between two.
const THUMBNAIL_WIDTHS: (f32, f32) = (44.0, 76.0);
const THUMBNAIL_GAP: f32 = 6.0;
/// On a lower stage the pages need the room, and the buttons reach every frame.
const ROOM_FOR_THUMBNAILS: f32 = 320.0;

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
        let has_strip = stage.size().y >= ROOM_FOR_THUMBNAILS;
        let strip = GAP + THUMBNAIL_WIDTHS.1 * PAGE.y / PAGE.x + 20.0;
        let below = GAP + BUTTONS + if has_strip { strip } else { 0.0 };
        let (height, aspect) = (room.height() - TITLE - below, PAGE.x / PAGE.y);
        let beside = ((room.width() - GAP) / 2.0).min(height * aspect).max(1.0);
        let stacked = ((height - TITLE) / (1.0 + SMALL_PAGE) * aspect).min(room.width());
        let middle = room.center() + Vec2::Y * (TITLE - below) / 2.0;
        let (drawing, playing) = if stacked > 1.2 * beside {
            let top = middle.y - (TITLE + (1.0 + SMALL_PAGE) * stacked / aspect) / 2.0;
            let centred =
                |top, width: f32| Pane::new(Vec2::new(middle.x - width / 2.0, top), width);
            let drawing = centred(top, stacked);
            (
                drawing,
                centred(drawing.0.max.y + TITLE, SMALL_PAGE * stacked),
            )
        } else {
            let top = middle.y - beside / aspect / 2.0;
            let at = |left| Pane::new(Vec2::new(left, top), beside);
            (at(middle.x - GAP / 2.0 - beside), at(middle.x + GAP / 2.0))
        };
        let row = playing.0.max.y + GAP;
        let half = (drawing.0.union(playing.0).width()).max(BUTTONS_WIDTH.min(room.width())) / 2.0;
        let buttons = Rect::new(middle.x - half, row, middle.x + half, row + BUTTONS);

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
            .filter(|_| has_strip)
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
