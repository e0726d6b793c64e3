//! Painting the grid, and dragging its ends. Each is an edit of the setup, so the search starts again.

use super::{
    End, LONGEST_SIDE, Layout, Paths, PathsSetup,
    field::{self, Field},
    view::Sheets,
};
use crate::{algorithms::paths::ground::Soil, shell::prelude::*};

/// A start or a goal can be picked up from this far, in points, however small the squares.
const REACH: f32 = 12.0;

pub(super) fn plugin(app: &mut App) {
    app.show::<Paths>().resource::<Hand>().on_input(paint);
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) enum Tool {
    #[default]
    Walls,
    Costly,
    Move,
}

#[derive(Resource, Default)]
pub(super) struct Hand {
    pub tool: Tool,
    /// With the square that the pointer was last on.
    stroke: Option<(Stroke, IVec2)>,
}

#[derive(Clone, Copy)]
enum Stroke {
    Paint(Soil),
    /// The start, or the goal.
    Carry(usize),
}

fn paint(
    mut hand: ResMut<Hand>,
    mut input: ResMut<StageInput>,
    mut controls: ResMut<Controls>,
    mut notices: ResMut<Notices>,
    (stage, sheets, field): (Res<Stage>, Res<Sheets>, Res<Field>),
) {
    let area = field.ground.area();
    let square_at = |point| sheets.square_at(&stage, area, point);
    if let Some(square) = input.press.and_then(square_at) {
        let is_near = |end: &IVec2| {
            (*end - square).abs().max_element() as f32 * stage.scale()
                < REACH.min(stage.scale() * 8.0)
        };
        let soil = if hand.tool == Tool::Costly {
            Soil::Costly
        } else {
            Soil::Wall
        };
        let stroke = match field.ends.iter().position(is_near) {
            Some(end) => Some(Stroke::Carry(end)),
            None if hand.tool == Tool::Move => None,
            None if area.size.max_element() > LONGEST_SIDE => {
                notices.refused(format!(
                    "A map can be painted on if no side is over {LONGEST_SIDE}."
                ));
                None
            }
            None if field.ground.soil(square) == soil => Some(Stroke::Paint(Soil::Open)),
            None => Some(Stroke::Paint(soil)),
        };
        hand.stroke = stroke.map(|stroke| (stroke, square));
        if let Some(Stroke::Paint(soil)) = stroke {
            daub(&mut controls, &field, soil, vec![square]);
        }
    }
    let pointer = input.held.or(input.release);
    if let Some((stroke, last)) = &mut hand.stroke {
        (input.drag, input.double_click) = (Vec2::ZERO, false);
        if let Some(square) = pointer.and_then(square_at).filter(|square| square != last) {
            match *stroke {
                Stroke::Paint(soil) => daub(&mut controls, &field, soil, between(*last, square)),
                Stroke::Carry(_) if field.ground.soil(square) == Soil::Wall => {}
                Stroke::Carry(end) => {
                    let mut ends = field.ends;
                    ends[end] = square;
                    controls.edit::<Paths>(move |setup| pin(setup, ends));
                }
            }
            *last = square;
        }
    }
    hand.stroke.take_if(|_| input.held.is_none());
}

/// With no gap that a path could slip through.
fn between(from: IVec2, to: IVec2) -> Vec<IVec2> {
    let steps = (to - from).abs().max_element();
    let along = |step| {
        from.as_vec2()
            .lerp(to.as_vec2(), step as f32 / steps as f32)
    };
    (1..=steps)
        .map(|step| along(step).round().as_ivec2())
        .collect()
}

fn pin(setup: &mut PathsSetup, ends: [IVec2; 2]) {
    [setup.start, setup.goal] = ends.map(|end| End(Some(end)));
}

/// A maze or a map first becomes a drawing of itself.
fn daub(controls: &mut Controls, field: &Field, soil: Soil, mut squares: Vec<IVec2>) {
    squares.retain(|square| !field.ends.contains(square));
    let field = field.clone();
    controls.edit::<Paths>(move |setup| {
        let size = field.ground.area().size;
        if !setup.is_drawn() {
            (setup.layout, setup.map, setup.rows) = (Layout::Drawn, None, field.rows());
            [setup.width, setup.height] = size.max(IVec2::splat(3)).into();
        }
        pin(setup, field.ends);
        for square in squares {
            let (x, y) = (square.x as usize, square.y as usize);
            setup
                .rows
                .resize(setup.rows.len().max(y + 1), String::new());
            let row = &mut setup.rows[y];
            *row = format!("{row:.<width$}", width = x + 1);
            row.replace_range(x..=x, &field::letter(soil).to_string());
        }
    });
}
