//! The figure, and the system that makes the list of moves once a tick.

use std::{collections::VecDeque, sync::Arc};

use itertools::Itertools;

use super::{Wireframes, WireframesState, setup::WireframesSetup};
use crate::{
    algorithms::wireframe::{
        Wireframe,
        moves::{self, Move},
        pose::Pose,
        vanishing::{self, Family},
    },
    lab::{prelude::*, words::figure},
};

const HOME: EventKind = EventKind::notable("home");
const FINISHED: EventKind = EventKind::notable("finished");

const TURNED: Metric = Metric::new("turned", "Angle from the start")
    .outcome()
    .unit("°")
    .featured();
const DISTANCE: Metric = Metric::new("distance", "Distance from the start").outcome();
const POINTS: Metric = Metric::new("points", "Points")
    .outcome()
    .plot("The shape")
    .headline();
const EDGES: Metric = Metric::new("edges", "Edges")
    .outcome()
    .plot("The shape")
    .headline();

pub fn plugin(app: &mut App) {
    app.simulate::<Wireframes>()
        .thing::<Figure>()
        .derived::<Form>()
        .on_start(start)
        .on_tick((step.run_if(in_state(WireframesState::Stepping)), finish).chain())
        .on_setting(resume)
        .on_action(act)
        .metrics(measure)
        .narration(narrate);
}

/// The shape in space. Its points never change: the pose says where they are.
#[derive(Component, Debug, Clone, Serialize)]
pub struct Figure {
    pub pose: Pose,
    /// The pose a tick ago.
    pub previous: Pose,
    /// The poses of the copies that stay, newest first.
    pub copies: VecDeque<Pose>,
    pub steps: u64,
    /// The moves that it is making, kept to notice an edit.
    moves: Vec<Move>,
}

impl Figure {
    fn wipe(&mut self) {
        self.copies.clear();
        self.previous = self.pose;
        self.steps = 0;
    }
}

#[derive(Resource, Clone)]
pub struct Form {
    pub frame: Arc<Wireframe>,
    pub families: Arc<[Family]>,
    /// A sphere round the shape, about its own origin.
    pub centre: Vec3,
    pub radius: f32,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub enum Action {
    /// Makes the present pose the only one, and counts the steps afresh from it.
    Wipe,
}

fn start(mut commands: Commands, setup: Res<WireframesSetup>) -> Result<(), Refusal> {
    let frame = setup.wireframe()?;
    let centre = frame.points.iter().sum::<Vec3>() / frame.points.len().max(1) as f32;
    commands.insert_resource(Form {
        centre,
        radius: frame
            .points
            .iter()
            .map(|point| point.distance(centre))
            .fold(0.01, f32::max),
        families: vanishing::families(&frame).into(),
        frame: Arc::new(frame),
    });
    let pose = Pose::at(setup.at);
    commands.spawn(Figure {
        pose,
        previous: pose,
        copies: VecDeque::new(),
        steps: 0,
        moves: setup.moves.to_vec(),
    });
    Ok(())
}

/// How far a pose is from the first one: the angle in degrees, and the distance.
fn departure(pose: Pose, setup: &WireframesSetup) -> (f32, f32) {
    (
        pose.rotation.angle().to_degrees(),
        setup.at.distance(pose.translation),
    )
}

fn step(
    mut figure: Single<&mut Figure>,
    setup: Res<WireframesSetup>,
    mut journal: ResMut<Journal>,
) {
    let before = figure.pose;
    figure.previous = before;
    figure.pose = moves::apply(&setup.moves, 1.0, before);
    figure.copies.push_front(before);
    figure.copies.truncate(setup.copies);
    figure.steps += 1;

    let is_home = |pose| matches!(departure(pose, &setup), (..0.02, ..0.002));
    if is_home(figure.pose) && !is_home(before) {
        journal.note(
            HOME,
            format!(
                "After {} the moves have brought the shape back to where it began.",
                count(figure.steps, "step", "steps")
            ),
        );
    }
}

fn is_done(figure: &Figure, setup: &WireframesSetup) -> bool {
    setup.steps > 0 && figure.steps >= setup.steps
}

fn finish(
    figure: Single<&Figure>,
    setup: Res<WireframesSetup>,
    mut state: ResMut<NextState<WireframesState>>,
    mut clock: ResMut<Clock>,
    mut journal: ResMut<Journal>,
) {
    if is_done(&figure, &setup) {
        let (degrees, distance) = departure(figure.pose, &setup);
        let steps = count(figure.steps, "step", "steps");
        journal.note(FINISHED, format!("Finished: the matrix holds all {steps} as one turn of {degrees:.0}° and one shift of {distance:.1}."));
        state.set(WireframesState::Finished);
        clock.rest();
    }
}

/// After a change there may be steps to make again, or none left. A finished figure sets off afresh
/// when its moves are edited, or the edit could not be seen.
fn resume(
    mut figure: Single<&mut Figure>,
    setup: Res<WireframesSetup>,
    mut state: ResMut<NextState<WireframesState>>,
    mut clock: ResMut<Clock>,
) {
    figure.copies.truncate(setup.copies);
    figure.previous = figure.pose;
    let is_edited = std::mem::replace(&mut figure.moves, setup.moves.to_vec()) != **setup.moves;
    if is_edited && is_done(&figure, &setup) {
        figure.wipe();
    }
    if is_done(&figure, &setup) {
        state.set(WireframesState::Finished);
        clock.rest();
    } else {
        state.set(WireframesState::Stepping);
    }
}

fn act(
    In(Action::Wipe): In<Action>,
    mut figure: Single<&mut Figure>,
    mut state: ResMut<NextState<WireframesState>>,
) -> Result<(), Refusal> {
    figure.wipe();
    state.set(WireframesState::Stepping);
    Ok(())
}

fn measure(
    figure: Single<&Figure>,
    form: Res<Form>,
    setup: Res<WireframesSetup>,
    mut readings: ResMut<Readings>,
) {
    let (degrees, distance) = departure(figure.pose, &setup);
    readings.put(TURNED, f64::from(degrees));
    readings.put(DISTANCE, f64::from(distance));
    readings.put(POINTS, form.frame.points.len() as f64);
    readings.put(EDGES, form.frame.edges.len() as f64);
}

fn narrate(
    setup: Res<WireframesSetup>,
    state: Res<State<WireframesState>>,
    journal: Res<Journal>,
) -> String {
    let written = |vector: Vec3| vector.to_array().map(|part| figure(part.into())).join(", ");
    let told = setup.moves.iter().map(|&next| match next {
        Move::Rotate {
            axis,
            degrees,
            pivot,
        } => {
            format!(
                "turns {}° about the axis ({}) through ({})",
                figure(degrees.into()),
                written(axis),
                written(pivot)
            )
        }
        Move::Translate { by } => format!("slides by ({})", written(by)),
    });
    match (state.get(), setup.moves.len()) {
        (WireframesState::Finished, _) => journal.latest().unwrap_or_default().to_owned(),
        (_, 0) => "There are no moves, so the shape stays where it is.".to_owned(),
        (_, 1 | 2) => format!("Each step {}.", told.format(", then ")),
        (_, moves) => {
            format!("Each step makes {moves} moves in order, multiplying the matrix by each.")
        }
    }
}
