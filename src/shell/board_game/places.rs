//! Shares the stage out between the board and the frame of a series.

use bevy::prelude::*;

use crate::{lab::turns::TurnBased, shell::stage::Stage};

/// In points.
const GAP: f32 = 8.0;
const ROW: f32 = 28.0;
const CARD: f32 = 52.0;
const TALL_CARD: f32 = 84.0;
/// The least width of a card or a row of buttons.
const WIDTH: f32 = 232.0;
const COLUMN: f32 = 256.0;
/// A stage that is this many times wider than it is high has the frame beside the board.
const WIDE: f32 = 1.4;

/// Parts of the screen, in points.
pub(super) struct Places {
    pub board: Rect,
    /// Whose turn it is, or the result.
    pub status: Rect,
    pub score: Rect,
    /// Three rows of buttons.
    pub rows: [Rect; 3],
}

/// The part of the screen that is left for the board and its analysis.
pub fn room<D: TurnBased>(stage: &Stage, setup: &D::Setup) -> Rect {
    match D::is_series(setup) {
        true => Places::on(stage).board,
        false => stage.room(),
    }
}

impl Places {
    pub fn on(stage: &Stage) -> Self {
        match stage.size().x > WIDE * stage.size().y {
            true => Self::beside(stage.room()),
            false => Self::above_and_below(stage.room()),
        }
    }

    fn beside(room: Rect) -> Self {
        let has_height = room.height() > 2.0 * TALL_CARD + 3.0 * ROW + 8.0 * GAP;
        let (card, gap) = match has_height {
            true => (TALL_CARD, 1.5 * GAP),
            false => (CARD, GAP),
        };
        let column = Rect::from_corners(room.min.with_x(room.max.x - COLUMN), room.max);
        let (cards, below) = flow(column, card, gap);
        let (rows, _) = flow(below, ROW, gap);
        Self::new(room.min, column.min.x - 2.0 * GAP, room.max.y, cards, rows)
    }

    fn above_and_below(room: Rect) -> Self {
        let (cards, below) = flow(room, CARD, GAP);
        // The rows are laid out from the top, and then moved down to the foot.
        let (rows, spare) = flow::<3>(below, ROW, GAP);
        let rows = rows.map(|row| row.translate(Vec2::Y * (spare.height() + GAP)));
        Self::new(below.min, room.max.x, rows[0].min.y - GAP, cards, rows)
    }

    fn new(corner: Vec2, right: f32, foot: f32, cards: [Rect; 2], rows: [Rect; 3]) -> Self {
        Self {
            board: Rect::from_corners(corner, Vec2::new(right, foot).max(corner + 1.0)),
            status: cards[0],
            score: cards[1],
            rows,
        }
    }
}

/// `N` boxes of one height from the top of `room`, as many to a line as fit, and the room below.
fn flow<const N: usize>(room: Rect, height: f32, gap: f32) -> ([Rect; N], Rect) {
    let across = (((room.width() + gap) / (WIDTH + gap)) as usize).clamp(1, N);
    let boxes: [Rect; N] = std::array::from_fn(|index| {
        let (line, place) = (index / across, index % across);
        let on_line = across.min(N - line * across) as f32;
        let step = Vec2::new((room.width() + gap) / on_line, height + gap);
        let corner = room.min + Vec2::new(place as f32, line as f32) * step;
        Rect::from_corners(corner, corner + step - gap)
    });
    let min = room.min.with_y(boxes[N - 1].max.y + gap);
    let max = room.max.max(min);
    (boxes, Rect { min, max })
}
