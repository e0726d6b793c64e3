//! The arrow at the edge of the stage that shows a ball that is out of sight.

use super::camera::seen_from;
use crate::shell::prelude::*;

/// From the arrow's middle to its tip, and to the edge that it points at, in points.
const LENGTH: f32 = 28.0;
const INSET: f32 = LENGTH + 4.0;

/// Points at the ball if it is off the stage, behind the camera or under a card.
pub(super) fn point_at(stage: &mut Stage, ball: Vec3) {
    let whole = Rect::from_corners(Vec2::ZERO, stage.size());
    let is_within = |point: Vec2, inset: f32| {
        let is_covered = |card: &Rect| card.inflate(inset).contains(point);
        whole.inflate(-inset).contains(point) && !stage.cards().iter().any(is_covered)
    };
    if stage.project(ball).is_some_and(|at| is_within(at, 0.0)) {
        return;
    }
    // Unlike a projection, this holds behind the camera too.
    let seen = seen_from(&stage.lens().pose, ball);
    let way = Vec2::new(seen.x, -seen.y).normalize_or(Vec2::Y);
    let at = (0..)
        .map(|points| whole.center() + way * points as f32)
        .take_while(|&point| is_within(point, INSET))
        .last()
        .unwrap_or(whole.center());

    let (marks, base) = (&mut stage.screen, at + way * 6.0);
    let wing = way.perp() * 12.0;
    marks.triangle([at + way * LENGTH, base + wing, base - wing], theme::YELLOW);
    marks.dot(at, 12.0, theme::YELLOW);
    marks.dot(at, 10.0, theme::PANEL);
    marks.dot(at, 5.5, Color32::WHITE);
}
