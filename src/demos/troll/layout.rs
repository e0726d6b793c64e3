//! Where the world, the map and the gauges go on the stage.

use crate::{algorithms::growing::Area, shell::prelude::*};

/// The height of a row of gauges or of a heading, in points.
pub const ROW: f32 = 34.0;
/// On a stage narrower than this, the opinions take two rows.
const WIDE: f32 = 820.0;
/// A stage lower than this has no gauges.
const LOW: f32 = 340.0;
const LOW_AND_NARROW: f32 = 400.0;

#[derive(Resource, Default)]
pub struct Layout {
    pub world: Rect,
    pub map: Rect,
    pub gauges: Rect,
    /// The squares that the map is fitted to, eased. Each reaches half a unit from its middle.
    pub shown: Rect,
    /// How far the person has zoomed the map in on the troll, in doublings.
    pub zoom: f32,
}

impl Layout {
    /// Gives the world the whole stage.
    pub fn close_up(&mut self, stage: &Stage) {
        self.world = Rect::from_corners(Vec2::ZERO, stage.size());
        (self.map, self.gauges) = default();
    }

    pub fn arrange(&mut self, stage: &Stage) {
        let room = stage.room();
        let rows = match stage.size() {
            size if size.y < LOW || (stage.is_narrow() && size.y < LOW_AND_NARROW) => 0.0,
            size if size.x < WIDE => 3.0,
            _ => 2.0,
        };
        let foot = (room.max.y - rows * ROW).max(room.min.y + ROW + 1.0);
        let divide = room.min.x + 0.55 * room.width();
        let depth = if rows > 0.0 { foot } else { stage.size().y };
        self.world = Rect::new(0.0, 0.0, divide, depth);
        self.map = Rect::new(divide + 12.0, room.min.y + 18.0, room.max.x, foot - 8.0);
        if stage.is_narrow() && foot > room.width() {
            let divide = (0.54 * foot).round();
            self.world = Rect::new(0.0, 0.0, stage.size().x, divide);
            self.map = Rect::new(room.min.x, divide + 28.0, room.max.x, foot - 2.0);
        }
        self.gauges = Rect::new(room.min.x, foot, room.max.x, foot + rows * ROW);
    }

    /// Points across one square of the map.
    pub fn scale(&self) -> f32 {
        (self.map.size() / self.shown.size().max(Vec2::ONE))
            .min_element()
            .max(1e-3)
    }

    pub fn on_map(&self, point: Vec2) -> Vec2 {
        self.map.center() + (point - self.shown.center()) * self.scale()
    }

    pub fn square_at(&self, point: Vec2) -> IVec2 {
        let point = self.shown.center() + (point - self.map.center()) / self.scale();
        point.round().as_ivec2()
    }

    /// The part of an area that is in view, on the screen.
    pub fn clipped(&self, area: Area) -> Rect {
        let Rect { min, max } = outline(area);
        Rect::from_corners(self.on_map(min), self.on_map(max)).intersect(self.map)
    }

    /// As much of each side of an area as is in view, on the screen.
    pub fn sides(&self, area: Area) -> impl Iterator<Item = [Vec2; 2]> {
        let view = self.map.inflate(1.0);
        sides(area).filter_map(move |ends| {
            let [from, to] = ends.map(|end| self.on_map(end));
            let (min, max) = (from.min(to).max(view.min), from.max(to).min(view.max));
            min.cmple(max).all().then_some([min, max])
        })
    }
}

pub fn outline(area: Area) -> Rect {
    Rect::from_corners(area.min.as_vec2() - 0.5, area.end().as_vec2() - 0.5)
}

pub fn sides(area: Area) -> impl Iterator<Item = [Vec2; 2]> {
    let Rect { min, max } = outline(area);
    let corners = [min, min.with_x(max.x), max, min.with_y(max.y)];
    (0..4).map(move |side| [corners[side], corners[(side + 1) % 4]])
}
