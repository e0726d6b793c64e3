//! A box of particles: what is in it, the order of a tick, and coming to rest.

use super::{
    Particles, ParticlesState,
    motion::{self, Forces, Tally},
    particle::{Body, Particle, has_moved},
    placing, report,
    setup::{MOST_PARTICLES, ParticlesSetup, TOP_SPEED, Trails},
    trails::{self, Stamps},
};
use crate::lab::prelude::*;

/// Ticks without movement after which the particles are at rest.
const STILL_TICKS: u32 = 30;

const ADDED: EventKind = EventKind::notable("added");
const REST: EventKind = EventKind::notable("rest");

pub fn plugin(app: &mut App) {
    app.simulate::<Particles>()
        .crowd::<Particle>()
        .crowd::<Body>()
        .motion::<Vec2>()
        .resource::<Forces>()
        .resource::<Tally>()
        .resource::<Stamps>()
        .resource::<StillTicks>()
        .on_start(start)
        .on_tick(
            (
                remember_positions::<Vec2>,
                motion::fly_and_collide,
                motion::apply_drag.run_if(motion::has_air),
                motion::swim.run_if(motion::has_waves),
                trails::leave_trails,
                report::note_knocks,
                settle,
            )
                .chain(),
        )
        .on(OnEnter(ParticlesState::AtRest), rest)
        .on_action(act)
        .on_setting(wake)
        .metrics(report::measure)
        .narration(report::narrate)
        .summary(report::summarise);
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Action {
    Add { kind: u8, at: Vec2, velocity: Vec2 },
}

/// For how long nothing has moved.
#[derive(Resource, Default, Clone, Serialize)]
struct StillTicks(u32);

fn start(
    mut commands: Commands,
    setup: Res<ParticlesSetup>,
    streams: Res<Streams>,
) -> Result<(), Refusal> {
    commands.spawn_batch(placing::crowd(&setup, &streams));
    commands.insert_resource(Forces::default());
    commands.insert_resource(Tally::default());
    commands.insert_resource(Stamps::default());
    commands.insert_resource(StillTicks::default());
    Ok(())
}

/// Calls it rest once nothing has moved for half a second.
fn settle(
    particles: Query<(&Position<Vec2>, &Previous<Vec2>)>,
    setup: Res<ParticlesSetup>,
    stamps: Res<Stamps>,
    mut still: ResMut<StillTicks>,
    state: Res<State<ParticlesState>>,
    mut next: ResMut<NextState<ParticlesState>>,
) {
    let is_fading = setup.trails == Trails::Fading && !stamps.0.is_empty();
    let is_moving = (particles.iter()).any(|(position, previous)| has_moved(position, previous));
    still.0 = if is_fading || is_moving {
        0
    } else {
        still.0 + 1
    };
    if still.0 == STILL_TICKS {
        still.0 = 0;
        next.set(ParticlesState::AtRest);
    } else if *state == ParticlesState::AtRest {
        // The clock had stopped, so somebody has changed a number.
        next.set(ParticlesState::Moving);
    }
}

fn rest(mut clock: ResMut<Clock>, mut journal: ResMut<Journal>) {
    journal.note(
        REST,
        "Everything is at rest. Click to add a particle, or drag to throw one.",
    );
    clock.rest();
}

fn wake(mut state: ResMut<NextState<ParticlesState>>) {
    state.set(ParticlesState::Moving);
}

fn act(
    In(Action::Add { kind, at, velocity }): In<Action>,
    mut commands: Commands,
    particles: Query<&Particle>,
    setup: Res<ParticlesSetup>,
    mut streams: ResMut<Streams>,
    mut journal: ResMut<Journal>,
    state: ResMut<NextState<ParticlesState>>,
) -> Result<(), Refusal> {
    let Some(name) = setup.kinds.get(usize::from(kind)).map(|kind| &kind.name) else {
        return Err(Refusal::new(format!(
            "There is no kind {kind}; they are counted from 0."
        )));
    };
    if !(at.is_finite() && velocity.abs().cmple(Vec2::splat(TOP_SPEED)).all()) {
        return Err(Refusal::new(format!(
            "A particle needs a place, and at most {TOP_SPEED} m/s on each axis."
        )));
    }
    if particles.iter().len() >= MOST_PARTICLES as usize {
        return Err(Refusal::new(format!(
            "The limit is {} particles.",
            grouped(MOST_PARTICLES.into())
        )));
    }
    let body = placing::body(&setup.kinds[usize::from(kind)], streams.get("adding", 0));
    commands.spawn(placing::launched(kind, body, &setup.arena(), at, velocity));
    journal.note(
        ADDED,
        format!(
            "A new {name} of {:.2} kg sets off at {:.1} m/s.",
            body.mass,
            velocity.length()
        ),
    );
    wake(state);
    Ok(())
}
