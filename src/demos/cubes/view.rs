//! Draws the cubes as one batch of lines and one mesh of faces. Solid faces rule their own lines.

use std::sync::Arc;

use super::{
    CubeWorlds, CubesSetup, Look,
    explore::{self, Explorer},
    pad,
    sim::{Structure, Tour},
    surroundings,
};
use crate::{
    algorithms::{cubes::outline::Outline, wireframe::shapes},
    shell::prelude::*,
};

const STONE: Color32 = theme::rgb(0xf2c27a);
const INK: Color32 = Color32::BLACK;
const TO_ADD: Color32 = theme::rgb(0x1470e6);
const TO_REMOVE: Color32 = theme::rgb(0xe0380c);
/// The least that is seen across and up, for each cube of distance.
const SPREAD: Vec2 = Vec2::new(1.45, 0.966);
/// More than this, drawn through each other, make a black blot.
const MOST_BURIED_EDGES: f32 = 30_000.0;

pub fn plugin(app: &mut App) {
    app.show::<CubeWorlds>()
        .resource::<Explorer>()
        .resource::<Drawn>()
        .on_start((explore::arrive, |mut drawn: ResMut<Drawn>| {
            drawn.look = None
        }))
        .on_input((explore::travel, explore::build).chain())
        .on_draw((rebuild, draw, surroundings::follow).chain())
        .overlay(pad::show)
        .controls(explore::buttons);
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
    let (colour, finish) = match setup.look {
        Look::Wire => return,
        Look::Outline => (theme::rgb(0xd9dce2), Finish::Flat),
        Look::Solid => (STONE, Finish::Ruled),
    };
    let mut model = Model::default();
    for face in &outline.faces {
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
    let height = (SPREAD / stage.size()).max_element() * stage.size().y;
    stage.look(
        pose.translation,
        pose.translation + pose.forward() * 100.0,
        2.0 * ops::atan(height / 2.0),
    );
    stage.show(&drawn.lines);
    if let Some(hit) = explorer.pointed {
        let unit = shapes::cuboid(Vec3::ONE);
        for [from, to] in unit.lines() {
            let at = |cell: IVec3| [from, to].map(|end| cell.as_vec3() + 0.5 + end);
            if !explorer.removes {
                stage.world.dashed(at(hit.before), 0.2, 3.0, TO_ADD);
            }
            if let Some(cube) = hit.cube {
                stage.world.path(at(cube), 3.0, TO_REMOVE);
            }
        }
    }
    if explorer.removes {
        stage.legend(Swatch::Line(TO_REMOVE), "click removes");
    } else {
        stage.legend(Swatch::Dashed(TO_ADD), "click adds");
        stage.legend(Swatch::Line(TO_REMOVE), "the cube pointed at");
    }
    if setup.look == Look::Wire && drawn.buried_spacing > 1 {
        let note = format!("buried lines drawn {} cubes apart", drawn.buried_spacing);
        stage.legend(Swatch::Text("…", theme::DIM), note);
    }
}
