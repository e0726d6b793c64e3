//! Draws the cubes as one batch of lines and one mesh of faces.

use std::sync::Arc;

use super::{
    CubeWorlds, CubesSetup, Look,
    explore::{self, Explorer},
    sim::{Guide, Structure},
};
use crate::{
    algorithms::{cubes::outline::Outline, wireframe::shapes},
    shell::prelude::*,
};

const GREY: Color32 = theme::rgb(0xb4b9c2);
const GROUND: Color32 = theme::rgb(0xa2a8b3);
const STONE: Color32 = theme::rgb(0xf2c27a);
const INK: Color32 = Color32::BLACK;
const TO_ADD: Color32 = theme::rgb(0x00794d);
const TO_REMOVE: Color32 = theme::rgb(0xc43000);
/// The vertical angle of view, in radians.
const FOV: f32 = 0.9;

pub fn plugin(app: &mut App) {
    app.show::<CubeWorlds>()
        .resource::<Explorer>()
        .resource::<Drawn>()
        .on_start((explore::arrive, |mut drawn: ResMut<Drawn>| {
            drawn.look = None
        }))
        .on_input((explore::travel, explore::build).chain())
        .on_draw((rebuild, draw).chain())
        .controls(explore::buttons);
}

/// What has been sent to the renderer.
#[derive(Resource, Default)]
struct Drawn {
    look: Option<Look>,
    lines: Arc<Batch>,
}

fn rebuild(
    mut commands: Commands,
    mut drawn: ResMut<Drawn>,
    mut surfaces: Surfaces,
    structure: Single<&Structure>,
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
    drawn.lines = Arc::new(lines(outline, &setup));
    if let Some(ground) = ground(outline) {
        commands.spawn(surfaces.prop(
            ground,
            if setup.look == Look::Solid {
                Finish::Matte
            } else {
                Finish::Flat
            },
        ));
    }
    // Even plain faces hide the lines behind them.
    let (colour, finish) = match setup.look {
        Look::Wire => return,
        Look::Outline => (theme::rgb(0xd9dce2), Finish::Flat),
        Look::Solid => (STONE, Finish::Matte),
    };
    let mut model = Model::default();
    for face in &outline.faces {
        model.face(face.corners.map(|corner| corner.as_vec3()), colour);
    }
    if !model.is_empty() {
        commands.spawn(surfaces.prop(model, finish));
    }
}

/// A patch of ground under the cubes, to show where they stand. It is left out if any are buried.
fn ground(outline: &Outline) -> Option<Model> {
    const BORDER: f32 = 3.0;
    /// Keeps it from hiding the edges that lie on it.
    const SUNK: f32 = 0.02;
    let corners = outline.surface_lines.iter().flatten().copied();
    let (low, high) = (
        corners.clone().reduce(IVec3::min)?,
        corners.reduce(IVec3::max)?,
    );
    let area = Rect::from_corners(low.xz().as_vec2(), high.xz().as_vec2()).inflate(BORDER);
    let mut model = Model::default();
    model.floor(area, -SUNK, GROUND);
    (low.y >= 0).then_some(model)
}

fn lines(outline: &Outline, setup: &CubesSetup) -> Batch {
    // A world that is meant to be seen from afar needs finer lines, or they run together.
    let width = (75.0 / setup.eye.distance(setup.target)).clamp(0.7, 1.8);
    let (buried, width) = match setup.look {
        Look::Wire => (&outline.buried_lines[..], width * 0.7),
        Look::Outline => (&[][..], width),
        Look::Solid => (&[][..], width * 0.5),
    };
    let mut batch = Batch::default();
    for [from, to] in outline.surface_lines.iter().chain(buried) {
        batch.line(from.as_vec3(), to.as_vec3(), width, INK);
    }
    batch
}

fn draw(
    mut stage: ResMut<Stage>,
    drawn: Res<Drawn>,
    explorer: Res<Explorer>,
    guide: Single<&Guide>,
    setup: Res<CubesSetup>,
    playhead: Res<Playhead>,
) {
    let pose = explorer.pose(&setup, &guide, playhead.blend);
    stage.look(
        pose.translation,
        pose.translation + pose.forward() * 100.0,
        FOV,
    );
    stage.backdrop = GREY;
    stage.show(&drawn.lines);
    draw_horizon(&mut stage, &pose);

    stage.legend(Swatch::Square(GROUND), "ground and horizon");
    if let Some(hit) = explorer.pointed {
        let unit = shapes::cuboid(Vec3::ONE);
        for [from, to] in unit.lines() {
            let at = |cell: IVec3| [from, to].map(|end| cell.as_vec3() + 0.5 + end);
            stage.world.dashed(at(hit.before), 0.2, 3.0, TO_ADD);
            if let Some(cube) = hit.cube {
                stage.world.path(at(cube), 3.0, TO_REMOVE);
            }
        }
    }
    stage.legend(Swatch::Dashed(TO_ADD), "click adds");
    stage.legend(Swatch::Line(TO_REMOVE), "right click removes");
}

fn draw_horizon(stage: &mut Stage, pose: &Transform) {
    const FAR: f32 = 5000.0;
    let ahead = pose.translation + pose.forward().with_y(0.0).normalize_or_zero() * FAR;
    let across = pose.right() * 2.0 * FAR;
    stage
        .world
        .line(ahead - across, ahead + across, 1.5, GROUND);
}
