//! A board of unit squares on a flat stage, with its top left corner at the origin.

use bevy::math::Vec2;

/// The middle of a cell, on the stage.
pub fn centre(column: usize, row: usize) -> Vec2 {
    Vec2::new(column as f32 + 0.5, -(row as f32) - 0.5)
}

/// The column and row under a point, if it is on a board of this size.
pub fn at(point: Vec2, width: usize, height: usize) -> Option<(usize, usize)> {
    let (column, row) = (point.x as usize, -point.y as usize);
    (point.x >= 0.0 && point.y <= 0.0 && column < width && row < height).then_some((column, row))
}
