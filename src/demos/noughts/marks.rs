//! What the board and its analysis share: where the squares are, and how a mark looks.

use itertools::Itertools;

use crate::{
    algorithms::games::{Move, Side, noughts::Board},
    shell::prelude::*,
};

/// Each square is one unit across, and the top left corner of the board is the origin.
pub(super) fn centre(square: Move) -> Vec2 {
    cells::centre((square % 3).into(), (square / 3).into())
}

pub(super) fn square_at(point: Vec2) -> Option<Move> {
    cells::at(point, 3, 3).map(|(column, row)| (3 * row + column) as Move)
}

pub(super) fn colour(side: Side) -> Color32 {
    match side {
        Side::A => theme::ORANGE,
        Side::B => theme::ACCENT,
    }
}

/// `radius` is in the world's units, and `pen` in points.
pub(super) fn draw_mark(
    batch: &mut Batch,
    side: Side,
    at: Vec2,
    radius: f32,
    pen: f32,
    colour: Color32,
) {
    match side {
        Side::A => {
            for arm in [Vec2::ONE, Vec2::new(1.0, -1.0)].map(|arm| arm * radius * 0.75) {
                batch.line(at - arm, at + arm, pen, colour);
            }
        }
        Side::B => _ = batch.disc(at, radius, colour).outline(pen),
    }
}

pub(super) fn strike_through(
    batch: &mut Batch,
    board: &Board,
    place: impl Fn(Move) -> Vec2,
    pen: f32,
) {
    for (first, _, last) in board.winning_lines().filter_map(Itertools::collect_tuple) {
        let (from, to) = (place(first), place(last));
        batch.line(from.lerp(to, -0.15), from.lerp(to, 1.15), pen, theme::TEXT);
    }
}
