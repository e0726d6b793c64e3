//! What a person does to the troll: praising, scolding, calling and painting its world.

use super::{
    TrollAction, TrollSetup, Trolls, cards,
    character::manner::Portrait,
    country::{Country, objection},
    creature::Creature,
    ground::on_land,
    layout::Layout,
};
use crate::{
    algorithms::troll::{Land, Method, Patch},
    shell::prelude::*,
};

/// Each tool's name, its help, and what it paints.
const TOOLS: [(&str, &str, Option<Patch>); 9] = [
    (
        "Call",
        "Click a square that it knows, and it goes there",
        None,
    ),
    ("Wall", "Drag to build a wall", Some(Patch::Wall)),
    ("Clear", "Drag to leave open ground", Some(Patch::Ground)),
    ("Apples", "Plant apples", Some(Patch::Apples)),
    ("Mushrooms", "Plant mushrooms", Some(Patch::Mushrooms)),
    (
        "Berries",
        "Plant berries that make it ill",
        Some(Patch::Berries),
    ),
    ("Spring", "Dig a spring", Some(Patch::Spring)),
    ("Hut", "Build a shelter", Some(Patch::Shelter)),
    ("Wasps", "Put down a nest of wasps", Some(Patch::Wasps)),
];

pub(super) fn plugin(app: &mut App) {
    app.show::<Trolls>()
        .resource::<Brush>()
        .on_input((point, use_keys).chain())
        .controls(buttons);
}

#[derive(Resource, Default)]
pub(super) struct Brush {
    /// The square under the pointer, in either view, and the pointer.
    pub over: Option<(IVec2, Vec2)>,
    /// A place in `TOOLS`.
    tool: usize,
    /// Where the brush was a frame ago.
    stroke: Option<IVec2>,
}

/// The square of the world that is seen at a point of the screen.
fn square_in_world(stage: &Stage, land: &Land, point: Vec2) -> Option<IVec2> {
    let ray = stage.ray(point);
    let mut ground = Vec3::ZERO;
    // Each guess at the height of the ground gives a better one.
    for _ in 0..4 {
        let level = ray.plane_intersection_point(ground, InfinitePlane3d::new(Vec3::Y))?;
        ground = on_land(land, level.xz());
    }
    let place = ground.xz().round().as_ivec2();
    land.area.contains(place).then(|| place - land.entrance)
}

fn point(
    mut input: ResMut<StageInput>,
    mut brush: ResMut<Brush>,
    mut layout: ResMut<Layout>,
    mut controls: ResMut<Controls>,
    stage: Res<Stage>,
    troll: Single<Creature>,
    land: Res<Country>,
) {
    let room = troll.memory.map.squares().allocated();
    let is_over_map = input.hover.is_some_and(|point| layout.map.contains(point));
    if is_over_map {
        let closest = ops::log2(room.size.max_element() as f32 / 12.0).max(0.0);
        layout.zoom = (layout.zoom + std::mem::take(&mut input.zoom)).clamp(0.0, closest);
    }
    brush.over = input.hover.and_then(|point| {
        let square = match is_over_map {
            true => Some(layout.square_at(point)).filter(|&square| room.contains(square)),
            false => square_in_world(&stage, &land, point).filter(|_| layout.world.contains(point)),
        };
        Some((square?, point))
    });
    let square = brush.over.map(|(square, _)| square);
    let Some(patch) = TOOLS[brush.tool].2 else {
        if let Some(square) = square.filter(|_| input.click.is_some()) {
            let [x, y] = square.as_i16vec2().to_array();
            controls.act::<Trolls>(TrollAction::Call { x, y });
        }
        return;
    };
    let touched = square.filter(|_| input.held.or(input.click).is_some());
    if input.held.is_some() {
        input.drag = Vec2::ZERO;
    }
    let before = std::mem::replace(&mut brush.stroke, touched);
    let Some(to) = touched else { return };
    // A quick stroke leaves no gaps, though one that leaps between the views is not joined up.
    let from = before
        .filter(|from| from.distance_squared(to) < 200)
        .unwrap_or(to);
    let steps = (to - from).abs().max_element().max(1);
    for step in 1..=steps {
        let square = from
            .as_vec2()
            .lerp(to.as_vec2(), step as f32 / steps as f32);
        let square = square.round().as_ivec2();
        let is_new = land.patch(land.entrance + square) != patch;
        if is_new && objection(&land, troll.square(), square, patch).is_none() {
            let [x, y] = square.as_i16vec2().to_array();
            controls.act::<Trolls>(TrollAction::Paint { x, y, patch });
        }
    }
}

fn use_keys(mut input: ResMut<StageInput>, mut controls: ResMut<Controls>, setup: Res<TrollSetup>) {
    let verdicts = [(Key::G, TrollAction::Praise), (Key::B, TrollAction::Scold)];
    while let Some(verdict) = input.take_any(&verdicts) {
        controls.act::<Trolls>(verdict);
    }
    if input.take(Key::V) {
        controls.edit::<Trolls>(|setup| setup.camera = setup.camera.other());
    }
    if input.take(Key::M) {
        let next = match setup.search {
            Method::AStar => Method::Wavefront,
            Method::Wavefront => Method::JumpPoints,
            Method::JumpPoints => Method::AStar,
        };
        controls.edit::<Trolls>(move |setup| setup.search = next);
    }
}

fn buttons(
    InMut(ui): InMut<Ui>,
    mut brush: ResMut<Brush>,
    mut controls: ResMut<Controls>,
    portrait: Portrait,
    land: Res<Country>,
) {
    if let Some(verdict) = cards::verdicts(ui, &portrait) {
        controls.act::<Trolls>(verdict);
    }
    widgets::section(ui, "A click on the stage");
    for (row, tools) in TOOLS.as_chunks::<3>().0.iter().enumerate() {
        let buttons = tools.map(|(name, help, _)| (name, help));
        if let Some(column) = widgets::button_row(ui, &buttons, brush.tool.checked_sub(3 * row)) {
            brush.tool = 3 * row + column;
        }
    }
    ui.label(widgets::dim(
        "Rest the pointer or a finger on a square for what it remembers.",
    ));
    let wipe = [(
        "Wipe the paint",
        "Start again in the world as the seed made it",
    )];
    if land.painting().next().is_some() && widgets::button_row(ui, &wipe, None).is_some() {
        controls.edit::<Trolls>(|setup| setup.painted.0.clear());
    }
}
