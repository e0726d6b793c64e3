//! What all the drawing of a game shares: where things are, and how a disc looks.

use crate::{
    algorithms::games::{
        Move, Side,
        connect_four::{Cell, Size},
    },
    shell::prelude::*,
};

/// In points.
pub(super) const TEXT_LINE: f32 = 20.0;
const GAP: f32 = 18.0;
const PLAYER_HEIGHT: f32 = 46.0;
const PAIRINGS_HEIGHT: f32 = 160.0;
/// With no cards, the pairings get a pane beside the board only in a room as wide as this.
const ROOM_FOR_PANE: f32 = 560.0;
/// A narrow stage shows the pairings only if that leaves cells as large as this.
const SMALLEST_CELL: f32 = 32.0;

/// What needs room besides the board.
pub(super) struct Contents {
    pub has_tallies: bool,
    pub has_verdicts: bool,
    pub has_pairings: bool,
    /// The players' cards. A series has its scoreboard in their place.
    pub has_cards: bool,
}

/// Where things are on the screen, in points.
#[derive(Resource, Default)]
pub(super) struct Layout {
    pub cell: f32,
    pub board: Rect,
    /// The strip above the board for the bars of imagined games.
    pub tallies: Rect,
    /// The height of the middle of the analysis labels.
    pub verdicts: f32,
    /// The players' cards, beside the board or under it.
    pub players: [Rect; 2],
    /// Under those.
    pub pairings: Rect,
}

impl Layout {
    /// The largest board that leaves room for the rest, which goes under it on a narrow stage.
    pub fn new(room: Rect, size: Size, contents: Contents, is_narrow: bool) -> Self {
        let Contents {
            has_tallies,
            has_verdicts,
            has_pairings,
            has_cards,
        } = contents;
        let cells = Vec2::new(size.width().into(), size.height().into());
        let card_step = if has_cards { PLAYER_HEIGHT + 6.0 } else { 0.0 };
        let has_pane = has_cards || (has_pairings && room.width() >= ROOM_FOR_PANE);
        let pane = match has_pane {
            true => (room.width() * 0.32).clamp(200.0, 290.0),
            false => 0.0,
        };
        let tallies = if has_tallies {
            (room.height() * if is_narrow { 0.14 } else { 0.2 }).min(120.0)
        } else {
            0.0
        };
        let verdicts = if has_verdicts { 2.0 * TEXT_LINE } else { 0.0 };
        let above_and_below = Vec2::Y * (tallies + verdicts + TEXT_LINE + 16.0);
        let cell_with = |around: Vec2| ((room.size() - around) / cells).min_element().max(1.0);
        let mut around = above_and_below + Vec2::X * if has_pane { pane + GAP } else { 0.0 };
        if is_narrow {
            around = above_and_below + Vec2::Y * card_step;
            let with_pairings = around + Vec2::Y * PAIRINGS_HEIGHT;
            if has_pairings && cell_with(with_pairings) >= SMALLEST_CELL {
                around = with_pairings;
            }
        }
        let cell = cell_with(around);
        let whole = Rect::from_center_size(room.center(), cells * cell + around);
        let board_corner = whole.min + Vec2::Y * (tallies + verdicts + 14.0);
        let board = Rect::from_corners(board_corner, board_corner + cells * cell);
        let (corner, width, step) = if is_narrow {
            let width = (room.width() - 6.0) / 2.0;
            let corner = room.min.with_y(board.max.y + TEXT_LINE + 8.0);
            (corner, width, Vec2::X * (width + 6.0))
        } else {
            let corner = whole.min.with_x(board.max.x + GAP);
            (corner, pane, Vec2::Y * card_step)
        };
        let card = |corner| Rect::from_corners(corner, corner + Vec2::new(width, PLAYER_HEIGHT));
        let cards = [corner, corner + step].map(card);
        let gap = if is_narrow { 8.0 } else { 16.0 };
        let below_cards = if has_cards {
            cards[1].max.y + gap
        } else {
            corner.y
        };
        Self {
            cell,
            board,
            tallies: Rect::new(board.min.x, whole.min.y, board.max.x, whole.min.y + tallies),
            verdicts: whole.min.y + tallies + verdicts / 2.0 + 6.0,
            players: cards,
            pairings: Rect {
                min: corner.with_y(below_cards),
                max: room.max.with_x(cards[1].max.x),
            },
        }
    }

    pub fn column_x(&self, column: Move) -> f32 {
        self.board.min.x + (f32::from(column) + 0.5) * self.cell
    }

    /// `row` may be part of the way between two rows, or above the board.
    pub fn place(&self, column: Move, row: f32) -> Vec2 {
        Vec2::new(
            self.column_x(column),
            self.board.max.y - (row + 0.5) * self.cell,
        )
    }

    pub fn centre(&self, cell: Cell) -> Vec2 {
        self.place(cell.column, cell.row.into())
    }

    pub fn column_at(&self, point: Vec2) -> Option<Move> {
        let is_over = self.board.union(self.tallies).inflate(-0.5).contains(point);
        is_over.then(|| ((point.x - self.board.min.x) / self.cell) as Move)
    }
}

pub(super) fn colour(side: Side) -> Color32 {
    match side {
        Side::A => theme::ORANGE,
        Side::B => theme::ACCENT,
    }
}

/// The first side's discs bear a ring and the second's a square, so colour is not all they have.
pub(super) fn draw_disc(batch: &mut Batch, at: Vec2, radius: f32, side: Side) {
    let emboss = colour(side).lerp_to_gamma(theme::BACKGROUND, 0.3);
    batch.disc(at, radius, colour(side));
    match side {
        Side::A => batch
            .disc(at, radius * 0.62, emboss)
            .outline((radius * 0.13).max(1.5)),
        Side::B => batch
            .rect(at, Vec2::splat(radius * 0.62), emboss)
            .rounded(radius * 0.1),
    };
}

/// The column that a person is about to play.
#[derive(Resource, Default)]
pub(super) struct Aim {
    /// Under the pointer, or chosen with the arrows.
    pub column: Option<Move>,
    pub pointer: Option<Vec2>,
}
