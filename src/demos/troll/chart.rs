//! Draws the troll's mental map: its array, its memories, its territory and its search.

use std::f32::consts::FRAC_PI_4;

use itertools::Itertools;

use super::{
    creature::{Creature, CreatureItem},
    layout::{Layout, outline},
    narration,
    palette::colour,
    panel::Brush,
};
use crate::{
    algorithms::{growing::Area, paths::SIDES, troll::Patch},
    shell::{prelude::*, stage::Mark},
};

pub const ROUTE: Color32 = Color32::WHITE;
pub const TERRITORY: Color32 = theme::ORANGE;
const SEARCHED: Color32 = theme::ACCENT;
const OUTGROWN: Color32 = theme::rgb(0x4a5468);
/// Smaller squares than this, in points, are drawn in blocks.
const FINEST: f32 = 3.0;
/// Smaller squares than this have no room for symbols.
const ROOMY: f32 = 4.0;
/// Smaller squares than this have no lines between them.
const RULED: f32 = 12.0;

fn fill(marks: &mut Batch, rect: Rect, colour: Color32) -> &mut Mark {
    marks.rect(rect.center(), rect.size(), colour)
}

/// Fits the map to its part of the stage, and heads it.
pub fn frame(
    mut stage: ResMut<Stage>,
    mut layout: ResMut<Layout>,
    mut easing: Easing,
    troll: Single<Creature>,
    playhead: Res<Playhead>,
) {
    let array = troll.memory.map.squares();
    let outgrown = array.outgrown().iter().map(|&old| outline(old));
    let whole = outgrown.fold(outline(array.allocated()), |all, old| all.union(old));
    let share = ops::exp2(-layout.zoom);
    let middle = troll.shown_at(playhead.blend);
    let [min, max] = [whole.min, whole.max].map(|corner| middle.lerp(corner, share));
    if layout.shown.is_empty() {
        layout.shown = Rect { min, max };
    }
    easing.approach(&mut layout.shown.min, min, 0.12);
    easing.approach(&mut layout.shown.max, max, 0.12);

    let [used, room] = [array.used(), array.allocated()].map(|area| narration::size(area.size));
    let heading = match layout.map.width() < 300.0 {
        true => format!("Its map: {used} in {room}"),
        false => format!("Its map: {used}, in an array of {room}"),
    };
    let top = layout.map.center().with_y(layout.map.min.y - 14.0);
    stage.screen_label(top, heading).bold().kept_whole();
}

pub fn legend(mut stage: ResMut<Stage>) {
    let symbol = |text, patch| Swatch::Text(text, colour(patch));
    for (swatch, meaning) in [
        (Swatch::Square(colour(Patch::Ground)), "ground"),
        (Swatch::Square(colour(Patch::Sea)), "sea"),
        (Swatch::Square(colour(Patch::Wall)), "wall"),
        (Swatch::Square(colour(Patch::Tree)), "tree"),
        (Swatch::Ring(colour(Patch::Spring)), "spring"),
        (Swatch::Frame(colour(Patch::Shelter)), "hut"),
        (Swatch::Disc(colour(Patch::Apples)), "apples"),
        (symbol("▲", Patch::Mushrooms), "mushrooms"),
        (symbol("◆", Patch::Berries), "berries"),
        (symbol("✕", Patch::Wasps), "wasps"),
        (Swatch::Text("•", SEARCHED), "searched"),
        (Swatch::Line(ROUTE), "route"),
        (Swatch::Line(TERRITORY), "territory"),
        (Swatch::Frame(theme::DIM), "array"),
        (Swatch::Frame(OUTGROWN), "outgrown"),
    ] {
        stage.legend(swatch, meaning);
    }
}

/// The map in blocks of `step` squares, as far as it is in view.
struct Blocks {
    area: Area,
    step: i32,
}

impl Blocks {
    fn in_view(layout: &Layout, used: Area) -> Self {
        let step = (FINEST / layout.scale()).ceil() as i32;
        let block = |square: IVec2| square.div_euclid(IVec2::splat(step));
        let min = block(layout.square_at(layout.map.min).max(used.min));
        let max = block(layout.square_at(layout.map.max).min(used.end() - 1));
        let size = (max + 1 - min).max(IVec2::ZERO);
        let area = Area { min, size };
        Self { area, step }
    }
}

pub fn draw_squares(mut stage: ResMut<Stage>, layout: Res<Layout>, troll: Single<Creature>) {
    let (map, marks, scale) = (&troll.memory.map, &mut stage.screen, layout.scale());
    let array = map.squares();

    let Blocks { area, step } = Blocks::in_view(&layout, array.used());
    let floor = |block: IVec2| match map.found(block * step)? {
        patch if patch.is_walkable() => Some(Patch::Ground),
        patch => Some(patch),
    };
    let run_of = |block: &IVec2| (block.y, floor(*block));
    for ((_, patch), mut run) in &area.squares().chunk_by(run_of) {
        if let (Some(patch), Some(first)) = (patch, run.next()) {
            let (min, size) = (first * step, IVec2::new(1 + run.count() as i32, 1) * step);
            fill(
                marks,
                layout.clipped(Area { min, size }).inflate(0.3),
                colour(patch),
            );
        }
    }
    if scale >= RULED {
        let (seen, rule) = (layout.clipped(area), Color32::from_black_alpha(70));
        for x in area.min.x + 1..area.end().x {
            let x = layout.on_map(Vec2::X * (x as f32 - 0.5)).x;
            marks.line(seen.min.with_x(x), seen.max.with_x(x), 1.0, rule);
        }
        for y in area.min.y + 1..area.end().y {
            let y = layout.on_map(Vec2::Y * (y as f32 - 0.5)).y;
            marks.line(seen.min.with_y(y), seen.max.with_y(y), 1.0, rule);
        }
    }
    for side in array.outgrown().iter().flat_map(|&old| layout.sides(old)) {
        marks.path(side, 1.0, OUTGROWN);
    }
    for side in layout.sides(array.allocated()) {
        marks.path(side, 1.5, theme::DIM);
    }

    draw_search(marks, &layout, &troll, &Blocks { area, step });
    for square in area.squares().filter(|_| scale >= ROOMY) {
        let middle = layout.on_map(square.as_vec2());
        if let Some(patch) = map.found(square).filter(|_| layout.map.contains(middle)) {
            draw_symbol(marks, patch, middle, (scale * 0.36).max(2.5));
        }
    }
}

fn draw_search(marks: &mut Batch, layout: &Layout, troll: &CreatureItem, blocks: &Blocks) {
    let step = blocks.step;
    let radius = (layout.scale() * step as f32 * 0.2).max(1.1);
    let mut is_drawn = vec![false; blocks.area.count()];
    for square in &troll.route.planner.examined {
        let block = square.div_euclid(IVec2::splat(step));
        if blocks.area.contains(block)
            && !std::mem::replace(&mut is_drawn[blocks.area.index(block)], true)
        {
            let middle = layout.on_map((block * step).as_vec2() + (step - 1) as f32 / 2.0);
            marks.disc(middle, radius, SEARCHED);
        }
    }
}

fn draw_symbol(marks: &mut Batch, patch: Patch, at: Vec2, radius: f32) {
    let (colour, stroke) = (colour(patch), (radius * 0.45).max(1.3));
    let point = |x: f32, y: f32| at + Vec2::new(x, y) * radius;
    match patch {
        Patch::Spring => _ = marks.disc(at, radius * 1.1, colour).outline(stroke),
        Patch::Shelter => {
            _ = marks
                .rect(at, Vec2::splat(2.1 * radius), colour)
                .outline(stroke)
        }
        Patch::Apples => _ = marks.disc(at, radius, colour),
        Patch::Berries => {
            _ = marks
                .rect(at, Vec2::splat(1.6 * radius), colour)
                .turned(FRAC_PI_4)
        }
        Patch::Mushrooms => {
            marks.triangle(
                [point(0.0, -1.1), point(-1.1, 0.9), point(1.1, 0.9)],
                colour,
            );
        }
        Patch::Wasps => {
            marks.line(point(-0.7, -0.7), point(0.7, 0.7), stroke, colour);
            marks.line(point(-0.7, 0.7), point(0.7, -0.7), stroke, colour);
        }
        Patch::Ground | Patch::Sea | Patch::Wall | Patch::Tree => {}
    }
}

/// The lines at which its territory ends, each at most `longest` squares long.
pub fn borders(troll: &CreatureItem, longest: f32) -> impl Iterator<Item = [Vec2; 2]> {
    let sides = SIDES.into_iter().flat_map(|side| {
        let is_outer =
            |&&square: &&IVec2| !troll.memory.map.squares().get(square + side).is_claimed;
        let outer = troll.territory.squares.iter().filter(is_outer);
        let in_line = outer.sorted_by_key(|square| (square.dot(side), square.perp_dot(side)));
        in_line.map(move |square| {
            [side.perp(), -side.perp()].map(|end| square.as_vec2() + (side + end).as_vec2() / 2.0)
        })
    });
    sides.coalesce(move |[from, to], [start, end]| {
        let runs_on = to == start && (to - from).perp_dot(end - start) == 0.0;
        match runs_on && from.distance(end) <= longest {
            true => Ok([from, end]),
            false => Err(([from, to], [start, end])),
        }
    })
}

/// From where the troll is, along what is left of its route.
pub fn way_ahead(troll: &CreatureItem, from: Vec2) -> impl Iterator<Item = Vec2> {
    std::iter::once(from).chain(troll.route.ahead.iter().map(|square| square.as_vec2()))
}

pub fn draw_troll(
    mut stage: ResMut<Stage>,
    layout: Res<Layout>,
    brush: Res<Brush>,
    troll: Single<Creature>,
    playhead: Res<Playhead>,
) {
    let here = troll.shown_at(playhead.blend);
    let mut line = |ends: [Vec2; 2], colour| {
        let [from, to] = ends.map(|end| layout.on_map(end));
        if layout.map.contains(from) && layout.map.contains(to) {
            stage.screen.line(from, to, 2.0, colour);
        }
    };
    borders(&troll, 6.0).for_each(|side| line(side, TERRITORY));
    let every = (FINEST / layout.scale()).ceil() as usize;
    for (from, to) in way_ahead(&troll, here).step_by(every).tuple_windows() {
        line([from, to], ROUTE);
    }

    let (at, radius) = (
        layout.on_map(here),
        (layout.scale() * 0.42).clamp(4.5, 14.0),
    );
    stage.screen.disc(at, radius + 1.5, theme::BACKGROUND);
    stage.screen.disc(at, radius, theme::TEXT);
    stage.screen.disc(
        at + troll.legs.facing * radius * 0.45,
        radius * 0.35,
        theme::BACKGROUND,
    );

    if let Some((square, _)) = brush.over {
        let frame = layout.clipped(Area::of(square));
        if !frame.is_empty() {
            fill(&mut stage.screen, frame.inflate(1.5), theme::TEXT).outline(1.5);
        }
    }
}

/// Tells what it remembers of the square under the pointer.
pub fn recall(mut stage: ResMut<Stage>, brush: Res<Brush>, troll: Single<Creature>) {
    if let Some((square, pointer)) = brush.over {
        let (anchor, nudge) = match pointer.x < stage.size().x / 2.0 {
            true => (Align2::LEFT_TOP, Vec2::new(20.0, 14.0)),
            false => (Align2::RIGHT_TOP, Vec2::new(-14.0, 14.0)),
        };
        let text = narration::memory(square, troll.memory.map.squares().get(square));
        stage
            .screen_label(pointer + nudge, text)
            .anchor(anchor)
            .backed()
            .kept_whole();
    }
}
