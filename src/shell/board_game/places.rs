//! Shares the stage out between the board and the frame of a series.

use bevy::prelude::*;

use crate::{lab::turns::TurnBased, shell::stage::Stage};

/// In points.
const GAP: f32 = 8.0;
const ROW: f32 = 28.0;
const CARD: f32 = 48.0;
const TALL_CARD: f32 = 96.0;
/// The room over a row of buttons for its caption.
const CAPTION: f32 = 34.0;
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
    /// Rows of buttons: the game, the analysis, the strength and who starts. The last two may be
    /// left out.
    pub rows: Vec<Rect>,
    /// Whether the last two rows have room above them for captions.
    pub has_captions: bool,
}

/// The part of the screen that is left for the board and its analysis.
pub fn room<D: TurnBased>(stage: &Stage, setup: &D::Setup) -> Rect {
    match D::is_series(setup) {
        true => Places::on::<D>(stage, setup).board,
        false => stage.room(),
    }
}

impl Places {
    pub fn on<D: TurnBased>(stage: &Stage, setup: &D::Setup) -> Self {
        let room = stage.room();
        if stage.size().x > WIDE * stage.size().y {
            Self::beside(room)
        } else if D::hides_analysis(setup) {
            Self::above_and_below::<4>(room)
        } else {
            // The analysis needs the height more than the choices do.
            Self::above_and_below::<2>(room)
        }
    }

    fn beside(room: Rect) -> Self {
        let has_captions = room.height() > 2.0 * (TALL_CARD + CAPTION) + 4.0 * ROW + 5.0 * GAP;
        let (card, caption, gap) = match has_captions {
            true => (TALL_CARD, CAPTION, GAP),
            false => (CARD, 0.0, GAP / 2.0),
        };
        let column = Rect::from_corners(room.min.with_x(room.max.x - COLUMN), room.max);
        let ([status, score], below) = flow(column, card, gap);
        let (mut rows, _) = flow::<4>(below, ROW, gap);
        for (row, captions) in rows.iter_mut().zip([0.0, 0.0, 1.0, 2.0]) {
            *row = row.translate(Vec2::Y * captions * caption);
        }
        let board = between(room.min, room.max.with_x(column.min.x - 2.0 * GAP));
        Self {
            board,
            status,
            score,
            rows: rows.into(),
            has_captions,
        }
    }

    fn above_and_below<const ROWS: usize>(room: Rect) -> Self {
        let ([status, score], below) = flow(room, CARD, GAP);
        // The rows are laid out from the top, and then moved down to the foot.
        let (rows, spare) = flow::<ROWS>(below, ROW, GAP);
        let rows = rows.map(|row| row.translate(Vec2::Y * (spare.height() + GAP)));
        let board = between(below.min, room.max.with_y(rows[0].min.y - GAP));
        Self {
            board,
            status,
            score,
            rows: rows.into(),
            has_captions: false,
        }
    }
}

/// It keeps some size, however small the window is.
fn between(min: Vec2, max: Vec2) -> Rect {
    Rect::from_corners(min, max.max(min + 1.0))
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
    let below = room.min.with_y(boxes[N - 1].max.y + gap);
    (boxes, between(below, room.max))
}
