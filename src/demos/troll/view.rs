//! The world in three dimensions: close up, or all of a small one, or the part of a large one round
//! the troll.

use bevy::math::DVec2;
use itertools::Itertools;

use super::{
    TrollSetup, Trolls, Viewpoint,
    character::{effects, figure},
    chart, close_up,
    country::Country,
    creature::Creature,
    gauges,
    ground::{self, on_land},
    layout::{Layout, outline, sides},
    mask,
    panel::Brush,
    scenery, script, trees,
};
use crate::{
    algorithms::{growing::Area, troll::Patch},
    shell::prelude::*,
};

/// The most squares each way that are built at once.
const WINDOW: i32 = 48;
/// The window moves by this many squares at a time.
const WINDOW_STEP: f32 = 4.0;
/// Half the width in view when the camera follows the troll.
const FOLLOWING: f32 = 14.0;

pub(super) fn plugin(app: &mut App) {
    let is_close = |setup: Res<TrollSetup>| setup.camera == Viewpoint::CloseUp;
    let camera = (close_up::follow.run_if(is_close), aim.run_if(not(is_close))).chain();
    let world = (build, camera, mask::place, draw_marks, figure::pose).chain();
    let map = (
        chart::frame,
        chart::draw_squares,
        chart::draw_troll,
        chart::legend,
        gauges::draw,
    )
        .chain();
    app.show::<Trolls>()
        .resource::<Layout>()
        .resource::<Built>()
        .resource::<close_up::Rise>()
        .on_start((figure::spawn, mask::spawn, forget))
        .on_draw(
            (
                world,
                (effects::draw, trees::duck).chain().run_if(is_close),
                map.run_if(not(is_close)),
                draw_script_marks,
                chart::recall,
            )
                .chain(),
        );
}

/// The scenery on the stage, and what it was built from.
#[derive(Resource, Default)]
struct Built {
    scenery: Option<Entity>,
    window: Area,
    patches: Vec<Patch>,
    is_close: bool,
}

fn forget(mut built: ResMut<Built>, mut layout: ResMut<Layout>) {
    (*built, *layout) = default();
}

fn build(
    mut commands: Commands,
    mut built: ResMut<Built>,
    mut surfaces: Surfaces,
    troll: Single<Creature>,
    land: Res<Country>,
    setup: Res<TrollSetup>,
) {
    let is_close = setup.camera == Viewpoint::CloseUp;
    let size = land.area.size.min(IVec2::splat(WINDOW));
    let near = (troll.position.0 / WINDOW_STEP).round() * WINDOW_STEP;
    let min = land.entrance + near.as_ivec2() - size / 2;
    let min = min.clamp(IVec2::ZERO, land.area.size - size);
    let window = Area { min, size };
    let patches = window.squares().map(|place| land.patch(place)).collect();
    if (built.window, &built.patches, built.is_close) == (window, &patches, is_close) {
        return;
    }
    let mesh = scenery::build(&land, window.grown(IVec2::ONE), is_close);
    let mut scenery = commands.spawn(surfaces.prop(mesh, Finish::Matte));
    if is_close {
        trees::plant(&mut scenery, &mut surfaces, &land, window);
    }
    let scenery = scenery.id();
    if let Some(old) = built.scenery.replace(scenery) {
        commands.entity(old).despawn();
    }
    (built.window, built.patches, built.is_close) = (window, patches, is_close);
}

fn aim(
    mut stage: ResMut<Stage>,
    mut layout: ResMut<Layout>,
    troll: Single<Creature>,
    land: Res<Country>,
    playhead: Res<Playhead>,
) {
    layout.arrange(&stage);
    let whole = outline(land.area);
    let here = land.entrance.as_vec2() + troll.shown_at(playhead.blend);
    // Zooming in on a small world closes in on the troll.
    let (focus, radius) = match land.area.size.max_element() {
        ..=WINDOW => {
            let closeness = (1.0 - 1.0 / stage.steering.magnification()).max(0.0);
            // An island leaves its corners to the sea.
            let shares = match land.surround {
                Patch::Sea => Vec2::new(0.51, 0.41),
                _ => Vec2::new(0.64, 0.53),
            };
            let room = layout.world.size().max(Vec2::ONE);
            let share = (shares / room).max_element() * room.min_element();
            let radius = share * whole.size().max_element().max(8.0);
            (whole.center().lerp(here, closeness), radius)
        }
        _ => (here, FOLLOWING),
    };
    let orbit = Orbit {
        target: Vec3::new(focus.x, 0.8, focus.y),
        radius,
        yaw: 0.15,
        pitch: 0.9,
        fov: 0.0,
        above_ground: true,
    };
    stage.orbit_within(orbit, layout.world);
    stage.backdrop = ground::backdrop(&land);
}

/// In the world, and as rings on its map.
fn draw_script_marks(
    mut stage: ResMut<Stage>,
    scripts: Res<Scripts>,
    (built, layout, land): (Res<Built>, Res<Layout>, Res<Country>),
) {
    let place = |at: DVec2| land.entrance.as_vec2() + at.as_vec2();
    let mut marks = scripts.marks(script::SEAT).to_vec();
    let on_map = marks.iter().map(|mark| layout.on_map(mark.at.as_vec2()));
    for at in on_map.filter(|&at| !built.is_close && layout.map.contains(at)) {
        stage.screen.disc(at, 7.0, theme::YELLOW).outline(2.0);
    }
    let is_shown = |at: Vec2| {
        let on_screen = || stage.project(on_land(&land, at));
        outline(built.window).contains(at)
            && on_screen().is_some_and(|it| layout.world.contains(it))
    };
    marks.retain(|mark| is_shown(place(mark.at)));
    script_marks::draw(&mut stage, &marks, |at| on_land(&land, place(at)));
}

fn draw_marks(
    mut stage: ResMut<Stage>,
    built: Res<Built>,
    brush: Res<Brush>,
    troll: Single<Creature>,
    land: Res<Country>,
    playhead: Res<Playhead>,
) {
    let mut line = |ends: [Vec2; 2], width, colour| {
        let ends = ends.map(|end| land.entrance.as_vec2() + end);
        if built.window.contains(ends[0].round().as_ivec2()) {
            let [from, to] = ends.map(|end| on_land(&land, end) + Vec3::Y * 0.15);
            stage.world.line(from, to, width, colour);
        }
    };
    // Longer lines would cut through the hills.
    chart::borders(&troll, 2.0).for_each(|side| line(side, 2.0, chart::TERRITORY));
    let here = troll.shown_at(playhead.blend);
    let way = chart::way_ahead(&troll, here).filter(|_| !built.is_close);
    for (from, to) in way.tuple_windows() {
        line([from, to], 2.0, chart::ROUTE);
    }
    if let Some((square, _)) = brush.over {
        sides(Area::of(square)).for_each(|side| line(side, 1.5, theme::TEXT));
    }
}
