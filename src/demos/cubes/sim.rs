//! Expands the written world, and leads the camera on a tour of it.

use std::sync::Arc;

use super::{CubeWorlds, CubesSetup, CubesState};
use crate::{
    algorithms::cubes::{Cubes, outline::Outline},
    lab::{motion::DT, prelude::*},
};

const EDGES_OF_A_CUBE: u64 = 12;

const BUILT: EventKind = EventKind::plain("built");
const TOURED: EventKind = EventKind::notable("toured");

const CUBES: Metric = Metric::new("cubes", "Cubes")
    .outcome()
    .plot("The world")
    .headline();
const POINTS: Metric = Metric::new("points", "Points")
    .outcome()
    .plot("The world")
    .headline();
const EDGES: Metric = Metric::new("edges", "Edges")
    .outcome()
    .plot("The world")
    .headline();
const LINES: Metric = Metric::new("lines", "Lines, once joined")
    .outcome()
    .plot("The world")
    .headline();

pub fn plugin(app: &mut App) {
    app.simulate::<CubeWorlds>()
        .resource::<Tour>()
        .resource::<Structure>()
        .on_start(start)
        .on_tick(
            (circle_round, end_tour)
                .chain()
                .run_if(in_state(CubesState::Touring)),
        )
        .on(OnEnter(CubesState::Still), rest)
        .on_setting(|mut state: ResMut<NextState<CubesState>>| state.set(CubesState::Touring))
        .metrics(measure)
        .narration(narrate);
}

/// All the cubes. A million entities would cost more than they gave, since no cube ever acts.
#[derive(Resource, Clone, Serialize)]
pub struct Structure {
    #[serde(skip)]
    pub cubes: Arc<Cubes>,
    #[serde(skip)]
    pub outline: Arc<Outline>,
    /// Stands for the cubes in the digest.
    fingerprint: u64,
}

/// How far the camera has gone round the target.
#[derive(Resource, Debug, Clone, Copy, Default, Serialize)]
pub struct Tour {
    /// In degrees from the start.
    pub bearing: f32,
    /// How far it went in the last tick.
    pub stride: f32,
}

fn start(
    mut commands: Commands,
    setup: Res<CubesSetup>,
    mut journal: ResMut<Journal>,
) -> Result<(), Refusal> {
    let cubes = setup
        .world
        .expand()
        .map_err(|error| Refusal::of("world", error))?;
    let outline = Outline::of(&cubes).map_err(|error| Refusal::of("world", error))?;
    let parts = setup.world.parts.len() + setup.world.groups.values().map(Vec::len).sum::<usize>();
    journal.note(
        BUILT,
        format!(
            "The plan's {} made {}.",
            count(parts as u64, "part", "parts"),
            count(cubes.len() as u64, "cube", "cubes")
        ),
    );
    commands.insert_resource(Structure {
        fingerprint: cubes.fingerprint(),
        cubes: Arc::new(cubes),
        outline: Arc::new(outline),
    });
    commands.insert_resource(Tour::default());
    Ok(())
}

/// Takes the camera a little further round the target.
fn circle_round(mut tour: ResMut<Tour>, setup: Res<CubesSetup>) {
    tour.stride = setup.tour * DT;
    tour.bearing += tour.stride;
}

/// Ends the tour after a whole turn, or at once if it has no speed.
fn end_tour(
    mut tour: ResMut<Tour>,
    mut state: ResMut<NextState<CubesState>>,
    mut journal: ResMut<Journal>,
) {
    if tour.stride == 0.0 || tour.bearing.abs() >= 360.0 {
        tour.bearing %= 360.0;
        journal.note(TOURED, "The tour is over.");
        state.set(CubesState::Still);
    }
}

fn rest(mut clock: ResMut<Clock>) {
    clock.rest();
}

fn lines(outline: &Outline) -> u64 {
    (outline.surface_lines.len() + outline.buried_lines.len()) as u64
}

fn measure(structure: Res<Structure>, mut readings: ResMut<Readings>) {
    readings.put(CUBES, structure.cubes.len() as f64);
    readings.put(POINTS, structure.outline.points as f64);
    readings.put(EDGES, structure.outline.edges as f64);
    readings.put(LINES, lines(&structure.outline) as f64);
}

fn narrate(structure: Res<Structure>) -> String {
    match structure.cubes.len() as u64 {
        0 => "The world is empty. Click the ground to add a cube.".to_owned(),
        cubes if structure.outline.edges == cubes * EDGES_OF_A_CUBE => format!(
            "A cube has {EDGES_OF_A_CUBE} edges, and here none is shared, so there are {}.",
            grouped(structure.outline.edges),
        ),
        cubes => format!(
            "{} separate cubes would need {} edges. Sharing leaves {}, which join into {} lines.",
            grouped(cubes),
            grouped(cubes * EDGES_OF_A_CUBE),
            grouped(structure.outline.edges),
            grouped(lines(&structure.outline)),
        ),
    }
}
