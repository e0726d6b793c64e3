//! The systems that make the list of moves once a tick.

use std::sync::Arc;

use itertools::Itertools;

use super::{
    Wireframes, WireframesState,
    figure::{Copies, Figure, Form, Orientation, Placed, StepStart, pose},
    setup::WireframesSetup,
};
use crate::{
    algorithms::wireframe::{
        moves::{self, Move},
        pose::Pose,
        vanishing,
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
        .component::<Figure>()
        .component::<Position<Vec3>>()
        .component::<Orientation>()
        .component::<StepStart>()
        .component::<Copies>()
        .derived::<Form>()
        .on_start(start)
        .on_tick(
            (
                (leave_copy, make_moves)
                    .chain()
                    .run_if(in_state(WireframesState::Stepping)),
                finish,
            )
                .chain(),
        )
        .on_setting(resume)
        .on_action(act)
        .metrics(measure)
        .narration(narrate);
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
    let moves = setup.moves.to_vec();
    commands.spawn((
        Figure { steps: 0, moves },
        Position(setup.at),
        StepStart(Pose::at(setup.at)),
    ));
    Ok(())
}

/// How far a pose is from the first one: the angle in degrees, and the distance.
fn departure(pose: Pose, setup: &WireframesSetup) -> (f32, f32) {
    (
        pose.rotation.angle().to_degrees(),
        setup.at.distance(pose.translation),
    )
}

/// Leaves a copy where the figure is, and lets the oldest go.
fn leave_copy(figure: Single<(Placed, &mut Copies)>, setup: Res<WireframesSetup>) {
    let (placed, mut copies) = figure.into_inner();
    copies.0.push_front(placed.pose());
    copies.0.truncate(setup.copies);
}

/// Makes each move of the list in turn, and notices if that brings the figure home.
fn make_moves(
    figure: Single<(
        &mut Figure,
        &mut Position<Vec3>,
        &mut Orientation,
        &mut StepStart,
    )>,
    setup: Res<WireframesSetup>,
    mut journal: ResMut<Journal>,
) {
    let (mut figure, mut position, mut orientation, mut start) = figure.into_inner();
    let before = pose(&position, &orientation);
    let after = moves::apply(&setup.moves, 1.0, before);
    (position.0, orientation.0, start.0) = (after.translation, after.rotation, before);
    figure.steps += 1;

    let is_home = |pose| matches!(departure(pose, &setup), (..0.02, ..0.002));
    if is_home(after) && !is_home(before) {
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

/// Stops the clock once the figure has made all its steps.
fn finish(
    figure: Single<(&Figure, Placed)>,
    setup: Res<WireframesSetup>,
    mut state: ResMut<NextState<WireframesState>>,
    mut clock: ResMut<Clock>,
    mut journal: ResMut<Journal>,
) {
    let (figure, placed) = figure.into_inner();
    if is_done(figure, &setup) {
        let (degrees, distance) = departure(placed.pose(), &setup);
        let steps = count(figure.steps, "step", "steps");
        journal.note(FINISHED, format!("Finished: the matrix holds all {steps} as one turn of {degrees:.0}° and one shift of {distance:.1}."));
        state.set(WireframesState::Finished);
        clock.rest();
    }
}

/// After a change there may be steps to make again, or none left. A finished figure sets off afresh
/// when its moves are edited, or the edit could not be seen.
fn resume(
    figure: Single<(&mut Figure, Placed, &mut StepStart, &mut Copies)>,
    setup: Res<WireframesSetup>,
    mut state: ResMut<NextState<WireframesState>>,
    mut clock: ResMut<Clock>,
) {
    let (mut figure, placed, mut start, mut copies) = figure.into_inner();
    copies.0.truncate(setup.copies);
    start.0 = placed.pose();
    let is_edited = std::mem::replace(&mut figure.moves, setup.moves.to_vec()) != **setup.moves;
    if is_edited && is_done(&figure, &setup) {
        copies.0.clear();
        figure.steps = 0;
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
    figure: Single<(&mut Figure, Placed, &mut StepStart, &mut Copies)>,
    mut state: ResMut<NextState<WireframesState>>,
) -> Result<(), Refusal> {
    let (mut figure, placed, mut start, mut copies) = figure.into_inner();
    copies.0.clear();
    (figure.steps, start.0) = (0, placed.pose());
    state.set(WireframesState::Stepping);
    Ok(())
}

fn measure(
    figure: Single<Placed>,
    form: Res<Form>,
    setup: Res<WireframesSetup>,
    mut readings: ResMut<Readings>,
) {
    let (degrees, distance) = departure(figure.pose(), &setup);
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
