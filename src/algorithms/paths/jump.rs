//! Jump point search. Of all the equally short paths it follows only the one that takes its
//! diagonals first, and so need stop only where a wall ends.

use bevy_math::IVec2;

use super::grid::{Grid, STEPS};

/// A bit for each way worth trying from a square that was reached by going `way`.
#[inline]
pub(super) fn onward(grid: &Grid, square: IVec2, way: usize) -> u8 {
    let turned = |eighths: usize| 1 << ((way + eighths) % 8);
    if way % 2 == 1 {
        return turned(7) | turned(0) | turned(1);
    }
    let wall_ends = |eighths: usize| !grid.is_open(square + STEPS[(way + eighths) % 8]);
    let right = if wall_ends(3) {
        turned(1) | turned(2)
    } else {
        0
    };
    let left = if wall_ends(5) {
        turned(7) | turned(6)
    } else {
        0
    };
    left | turned(0) | right
}

/// The steps to the next square this way at which a shortest path might turn or end.
#[inline]
pub(super) fn jump(grid: &Grid, from: IVec2, way: usize, goal: IVec2) -> Option<i32> {
    if way.is_multiple_of(2) {
        return straight(grid, from, way, goal);
    }
    let (mut square, mut steps) = (from, 0);
    while grid.legal_steps(square) >> way & 1 == 1 {
        square += STEPS[way];
        steps += 1;
        let leads_on = |side| straight(grid, square, side, goal).is_some();
        if square == goal || leads_on(way - 1) || leads_on((way + 1) % 8) {
            return Some(steps);
        }
    }
    None
}

/// With only four directions, going across takes the part of a diagonal.
pub(super) fn onward_of_four(grid: &Grid, square: IVec2, way: usize) -> u8 {
    match STEPS[way].y {
        0 => !(1 << ((way + 4) % 8)),
        _ => onward(grid, square, way),
    }
}

pub(super) fn jump_of_four(grid: &Grid, from: IVec2, way: usize, goal: IVec2) -> Option<i32> {
    if STEPS[way].y != 0 {
        return straight(grid, from, way, goal);
    }
    let leads_on = |square| {
        [2, 6]
            .iter()
            .any(|&side| straight(grid, square, side, goal).is_some())
    };
    let mut along = (1..).map(|steps| (steps, from + STEPS[way] * steps));
    let stop =
        along.find(|&(_, square)| !grid.is_open(square) || square == goal || leads_on(square));
    stop.filter(|&(_, square)| grid.is_open(square))
        .map(|(steps, _)| steps)
}

#[inline(always)]
fn straight(grid: &Grid, from: IVec2, way: usize, goal: IVec2) -> Option<i32> {
    let (steps, is_open) = grid.scan(from, way);
    let along = (goal - from).dot(STEPS[way]);
    if from + STEPS[way] * along == goal && (1..steps).contains(&along) {
        return Some(along);
    }
    is_open.then_some(steps)
}
