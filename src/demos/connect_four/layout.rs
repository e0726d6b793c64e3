//! What all the drawing of a game shares: where things are, and how a disc looks.

use crate::{
    algorithms::games::{Move, Side, connect_four::Cell},
    shell::prelude::*,
};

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
