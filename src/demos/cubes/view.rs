//! Draws the cubes as one batch of lines and one mesh of faces. Solid faces rule their own lines.

use std::sync::Arc;

use super::{
    CubeWorlds, CubesSetup, Look, Travel,
    explore::{self, Explorer},
    pad, palette,
    sim::{Structure, Tour},
    surroundings,
    tools::{self, Hand},
};
use crate::{
    algorithms::cubes::outline::Outline,
    shell::{frame::Output, prelude::*},
};

const INK: Color32 = Color32::BLACK;
/// The least that is seen across and up, for each cube of distance.
const SPREAD: Vec2 = Vec2::new(1.45, 0.966);
/// An orbit is for building, so on an upright screen it keeps the cubes large enough to tap.
const ORBIT_SPREAD: Vec2 = Vec2::new(0.95, SPREAD.y);
/// More than this, drawn through each other, make a black blot.
const MOST_BURIED_EDGES: f32 = 30_000.0;

pub fn plugin(app: &mut App) {
    app.show::<CubeWorlds>()
        .resource::<Explorer>()
        .resource::<Hand>()
        .resource::<Drawn>()
        .on_start((explore::arrive, |mut drawn: ResMut<Drawn>| {
            drawn.look = None
        }))
        .on_input((explore::travel, tools::use_keys, tools::build).chain())
        .on_draw((rebuild, draw, tools::draw_aim, surroundings::follow).chain())
        .overlay(show_buttons)
        .controls(explore::buttons);
}

/// A picture is of the work, so it leaves the buttons out.
fn show_buttons(
    InMut(ui): InMut<Ui>,
    setup: Res<CubesSetup>,
    output: Res<Output>,
    mut hand: ResMut<Hand>,
    mut explorer: ResMut<Explorer>,
    mut wake: ResMut<Wake>,
) {
    if *output != Output::Picture {
        palette::show(ui, &mut hand, &setup);
        pad::show(ui, &setup, &mut explorer, &mut wake);
    }
}

/// What has been sent to the renderer.
#[derive(Resource, Default)]
struct Drawn {
    look: Option<Look>,
    lines: Arc<Batch>,
    buried_spacing: i32,
}

fn rebuild(
    mut commands: Commands,
    mut drawn: ResMut<Drawn>,
    mut surfaces: Surfaces,
    structure: Res<Structure>,
    setup: Res<CubesSetup>,
    props: Query<Entity, With<Prop>>,
) {
    if drawn.look.replace(setup.look) == Some(setup.look) {
        return;
    }
    for prop in &props {
        commands.entity(prop).despawn();
    }
    let outline = &structure.outline;
    drawn.buried_spacing = buried_spacing(outline);
    drawn.lines = Arc::new(lines(outline, &setup, drawn.buried_spacing));
    surroundings::spawn(&mut commands, &mut surfaces, outline, setup.look);
    // Even plain faces hide the lines behind them.
    let finish = match setup.look {
        Look::Wire => return,
        Look::Outline => Finish::Flat,
        Look::Solid => Finish::Ruled,
    };
    let mut model = Model::default();
    for face in &outline.faces {
        let colour = tools::tint(face.colour, setup.look);
        model.face(face.corners.map(|corner| corner.as_vec3()), colour);
    }
    if !model.is_empty() {
        commands.spawn(surfaces.prop(model, finish));
    }
}

fn lines(outline: &Outline, setup: &CubesSetup, spacing: i32) -> Batch {
    // A world that is meant to be seen from afar needs finer lines, or they run together.
    let width = (75.0 / setup.eye.distance(setup.target)).clamp(0.7, 1.8);
    let (buried, width) = match setup.look {
        Look::Wire => (&outline.buried_lines[..], width * 0.7),
        Look::Outline => (&[][..], width),
        Look::Solid => return Batch::default(),
    };
    let is_drawn = |&&[from, to]: &&[IVec3; 2]| {
        let across = IVec3::select(from.cmpeq(to), from, IVec3::ZERO);
        across % spacing == IVec3::ZERO
    };
    let mut batch = Batch::default();
    for [from, to] in (outline.surface_lines.iter()).chain(buried.iter().filter(is_drawn)) {
        batch.line(from.as_vec3(), to.as_vec3(), width, INK);
    }
    batch
}

/// How many cubes apart the buried lines are drawn.
fn buried_spacing(outline: &Outline) -> i32 {
    let lengths = outline.buried_lines.iter();
    let edges: f32 = lengths
        .map(|[from, to]| (to - from).as_vec3().length())
        .sum();
    (edges / MOST_BURIED_EDGES).sqrt().ceil().max(1.0) as i32
}

fn draw(
    mut stage: ResMut<Stage>,
    drawn: Res<Drawn>,
    explorer: Res<Explorer>,
    tour: Res<Tour>,
    setup: Res<CubesSetup>,
    playhead: Res<Playhead>,
) {
    let pose = explorer.pose(&setup, &tour, playhead.blend);
    let spread = match setup.travel {
        Travel::Orbit => ORBIT_SPREAD,
        Travel::Fly | Travel::Walk => SPREAD,
    };
    let height = (spread / stage.size()).max_element() * stage.size().y;
    stage.look(
        pose.translation,
        pose.translation + pose.forward() * 100.0,
        2.0 * ops::atan(height / 2.0),
    );
    stage.show(&drawn.lines);
    if setup.look == Look::Wire && drawn.buried_spacing > 1 {
        let note = format!("buried lines drawn {} cubes apart", drawn.buried_spacing);
        stage.legend(Swatch::Text("…", theme::DIM), note);
    }
}
