//! The systems that take a square for each search.

use std::sync::Arc;

use super::{
    Paths, PathsSetup, PathsState,
    field::Field,
    lane::{Lane, Searching},
    narration,
    script::Estimator,
    steps,
};
use crate::{
    algorithms::paths::{best_first::BestFirst, ground::Cost},
    lab::prelude::*,
};

const START: EventKind = EventKind::plain("start");
const END: EventKind = EventKind::notable("end");

pub(super) fn plugin(app: &mut App) {
    app.simulate::<Paths>()
        .bulky::<Lane>()
        .component::<Searching>()
        .derived::<Field>()
        .on_start(start)
        .on_tick((take_square, report, notice_end).chain())
        .metrics(measure)
        .narration(narration::narrate)
        .summary(narration::summarise)
        .pseudocode(steps::work_through)
        .prediction(steps::predict);
}

fn start(
    mut commands: Commands,
    setup: Res<PathsSetup>,
    mut streams: ResMut<Streams>,
    mut estimator: Estimator,
    mut journal: ResMut<Journal>,
) -> Result<(), Refusal> {
    let field = Field::new(&setup, streams.get("layout", 0))?;
    let (ground, [start, goal]) = (&*field.ground, field.ends);
    for method in setup.methods() {
        let estimate = (method.estimates()).then(|| estimator.estimate(ground, start, goal));
        let (estimate, is_weighted) = (estimate.unwrap_or_default(), setup.weight > 1.0);
        let search = Arc::new(BestFirst::new(
            ground,
            method,
            field.ends,
            estimate,
            is_weighted,
        ));
        commands.spawn((Name::new(method.name()), Lane { search }, Searching));
    }
    let [start, goal] = field.ends.map(|end| ground.name(end));
    journal.note(START, format!("The search is from {start} to {goal}."));
    commands.insert_resource(field);
    Ok(())
}

/// Has each search take the square at the front of its frontier, and add that square's neighbours.
fn take_square(mut lanes: InOrder<&mut Lane>, field: Res<Field>, mut estimator: Estimator) {
    for mut lane in lanes.iter_mut().filter(|lane| lane.is_searching()) {
        let estimate = |square| estimator.estimate(&field.ground, square, field.ends[1]);
        Arc::make_mut(&mut lane.search).step(&field.ground, estimate);
    }
}

/// Tells how a search has ended.
fn report(
    mut commands: Commands,
    lanes: InOrder<(Entity, &Lane), With<Searching>>,
    field: Res<Field>,
    mut journal: ResMut<Journal>,
) {
    for (entity, lane) in lanes.iter().filter(|(_, lane)| !lane.is_searching()) {
        journal.note(END, narration::outcome(lane, &field));
        commands.entity(entity).remove::<Searching>();
    }
}

/// Stops the clock when no search is left.
fn notice_end(
    lanes: Query<&Lane>,
    mut clock: ResMut<Clock>,
    mut next: ResMut<NextState<PathsState>>,
) {
    if !lanes.iter().any(Lane::is_searching) {
        next.set(PathsState::Finished);
        clock.rest();
    }
}

fn measure(mut out: ResMut<Readings>, lanes: InOrder<&Lane>, field: Res<Field>) {
    let mut lanes = lanes.iter();
    let Some(lane) = lanes.next() else { return };
    let length = |lane: &Lane| lane.length(&field).map(Cost::steps);
    let examined = Metric::new("examined", "Squares examined").headline();
    let examined = examined.answer("More squares are examined", "Fewer squares are examined");
    out.put(examined, lane.search.examined as f64);
    let steps = |name, label| Metric::new(name, label).unit("steps").outcome();
    out.put(
        steps("length", "Length of the path").headline(),
        length(lane),
    );
    let frontier = Metric::new("frontier", "Squares in the frontier");
    out.put(frontier, lane.search.frontier().len() as f64);
    let least = (!lane.is_searching()).then(|| field.least()).flatten();
    out.put(
        steps("shortest", "Shortest possible"),
        least.map(Cost::steps),
    );
    if let Some(beside) = lanes.next() {
        let examined = Metric::new("beside_examined", "Examined beside it").outcome();
        out.put(examined, beside.search.examined as f64);
        out.put(steps("beside_length", "Length beside it"), length(beside));
    }
}
