//! The orbs and the systems that push and move them.

use std::collections::VecDeque;

use rand::RngExt;
use rand_distr::UnitBall;

use super::{Orbs, OrbsSetup, OrbsState};
use crate::lab::{
    colour::Colour,
    motion::{Acceleration, DT, apply_acceleration, apply_velocity},
    prelude::*,
    random::Stream,
};

/// Orbs stay within this of the origin on each axis, in metres. `z` is towards the viewer.
pub const BOUNDS: Vec3 = Vec3::new(7.5, 4.2, 5.0);
/// Ticks from one circle of a trail to the next.
const TRAIL_SPACING: u64 = 3;
/// With more orbs than this, pushes come too fast to be worth telling.
const MOST_TOLD: u32 = 6;

const PUSH: EventKind = EventKind::notable("push");
const MODE: EventKind = EventKind::notable("mode");

const SPEED: Metric = Metric::new("speed", "Mean speed")
    .outcome()
    .unit("m/s")
    .featured()
    .headline();
const NEARNESS: Metric = Metric::new("nearness", "Nearness of the first orb").unit("m");
const PUSHES: Metric = Metric::new("pushes", "Pushes drawn").outcome().headline();

pub fn plugin(app: &mut App) {
    app.simulate::<Orbs>()
        .component::<Orb>()
        .motion::<Vec3>()
        .crowd::<Acceleration<Vec3>>()
        .component::<Pushes>()
        .component::<Trail>()
        .on_start(start)
        .on_tick(
            (
                remember_positions::<Vec3>,
                leave_trail,
                push.run_if(in_state(OrbsState::Wandering)),
                apply_acceleration,
                limit_speed,
                apply_velocity::<()>,
                bounce,
            )
                .chain(),
        )
        .on_action(act)
        .metrics(measure)
        .narration(narrate);
}

/// The only kind of entity here, so an id is also an orb's number.
#[derive(Component, Reflect, Debug, Clone, Copy, Serialize)]
#[require(Id, Acceleration<Vec3>, Trail)]
pub struct Orb {
    pub colour: Colour,
}

/// When it draws a new acceleration.
#[derive(Component, Reflect, Debug, Clone, Copy, Default, Serialize)]
struct Pushes {
    /// Its interval between pushes, as a multiple of the usual one.
    #[reflect(@Limits(0.1, 10.0))]
    patience: f32,
    /// Until the next push.
    #[reflect(@Unit("s"), @Limits(0.0, 50.0))]
    wait: f32,
    drawn: u64,
}

/// The centres of its circles, newest first.
#[derive(Component, Reflect, Debug, Clone, Default, PartialEq, Serialize)]
pub struct Trail(#[reflect(@Unit("m"))] pub VecDeque<Vec3>);

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub enum Action {
    Coast,
    Wander,
}

/// Any point within one unit of the origin, all equally likely.
fn in_ball(rng: &mut Stream) -> Vec3 {
    Vec3::from_array(rng.sample(UnitBall))
}

fn start(
    mut commands: Commands,
    setup: Res<OrbsSetup>,
    streams: Res<Streams>,
) -> Result<(), Refusal> {
    for (id, &colour) in (0..setup.count).zip(setup.colours.iter().cycle()) {
        let rng = &mut streams.fresh("start", id.into());
        let position = in_ball(rng) * BOUNDS;
        let velocity = Velocity(in_ball(rng) * setup.top_speed);
        let pushes = Pushes {
            patience: rng.random_range(0.5..1.5),
            ..default()
        };
        commands.spawn((Orb { colour }, standing_at(position), velocity, pushes));
    }
    Ok(())
}

/// Leaves a circle every third tick, and lets the oldest go.
fn leave_trail(
    mut orbs: Query<(&Position<Vec3>, &mut Trail)>,
    setup: Res<OrbsSetup>,
    clock: Res<Clock>,
) {
    for (position, mut trail) in &mut orbs {
        if clock.tick().is_multiple_of(TRAIL_SPACING) {
            trail.0.push_front(position.0);
        }
        trail.0.truncate(setup.trail);
    }
}

/// Gives each orb whose wait is over a new acceleration, at random.
fn push(
    mut orbs: InOrder<(&Id, &Orb, &mut Pushes, &mut Acceleration<Vec3>)>,
    setup: Res<OrbsSetup>,
    mut streams: ResMut<Streams>,
    mut journal: ResMut<Journal>,
) {
    for (id, orb, mut pushes, mut acceleration) in orbs.iter_mut() {
        pushes.wait -= DT;
        if pushes.wait > 0.0 {
            continue;
        }
        pushes.wait = pushes.patience * setup.interval;
        pushes.drawn += 1;
        acceleration.0 = in_ball(streams.get("push", id.index() as u64)) * setup.push;
        if setup.count <= MOST_TOLD {
            let (colour, size, way) = (
                orb.colour.name(),
                acceleration.length(),
                main_way(acceleration.0),
            );
            let text = format!(
                "The {colour} orb draws a new acceleration for its next {:.2} s: {size:.1} m/s², mostly {way}.",
                pushes.wait
            );
            journal.note(PUSH, text);
        }
    }
}

fn main_way(vector: Vec3) -> &'static str {
    let axis = vector.abs().max_position();
    let ways = [
        ["leftwards", "rightwards"],
        ["downwards", "upwards"],
        ["away", "towards the front"],
    ];
    ways[axis][usize::from(vector[axis] > 0.0)]
}

/// Slows any orb that is above the top speed, without turning it.
fn limit_speed(mut velocities: Query<&mut Velocity<Vec3>>, setup: Res<OrbsSetup>) {
    for mut velocity in &mut velocities {
        velocity.0 = velocity.clamp_length_max(setup.top_speed);
    }
}

/// Puts an orb that has passed a wall back on it, heading inwards. Its acceleration turns inwards
/// too, or that would hold it there.
fn bounce(
    mut orbs: Query<(
        &mut Position<Vec3>,
        &mut Velocity<Vec3>,
        &mut Acceleration<Vec3>,
    )>,
) {
    for (mut position, mut velocity, mut acceleration) in &mut orbs {
        let inside = position.clamp(-BOUNDS, BOUNDS);
        let (hit, inwards) = (position.cmpne(inside), -position.0);
        if hit.any() {
            position.0 = inside;
            velocity.0 = Vec3::select(hit, velocity.copysign(inwards), velocity.0);
            acceleration.0 = Vec3::select(hit, acceleration.copysign(inwards), acceleration.0);
        }
    }
}

fn act(
    In(action): In<Action>,
    mut orbs: Query<(&mut Acceleration<Vec3>, &mut Pushes)>,
    mut state: ResMut<NextState<OrbsState>>,
    mut journal: ResMut<Journal>,
) -> Result<(), Refusal> {
    for (mut acceleration, mut pushes) in &mut orbs {
        (acceleration.0, pushes.wait) = (Vec3::ZERO, 0.0);
    }
    let (next, text) = match action {
        Action::Coast => (
            OrbsState::Coasting,
            "With no acceleration, each orb keeps its velocity until it meets a wall.",
        ),
        Action::Wander => (OrbsState::Wandering, "The random pushes start again."),
    };
    state.set(next);
    journal.note(MODE, text);
    Ok(())
}

fn measure(
    orbs: InOrder<(&Position<Vec3>, &Velocity<Vec3>, &Pushes)>,
    setup: Res<OrbsSetup>,
    mut readings: ResMut<Readings>,
) {
    let speeds = orbs
        .iter()
        .map(|(_, velocity, _)| f64::from(velocity.length()));
    readings.put(SPEED, speeds.sum::<f64>() / f64::from(setup.count));
    let first = orbs.iter().next();
    readings.put(NEARNESS, first.map(|(position, ..)| f64::from(position.z)));
    let pushes = orbs.query.iter().map(|(.., pushes)| pushes.drawn);
    readings.put(PUSHES, pushes.sum::<u64>() as f64);
}

fn narrate(setup: Res<OrbsSetup>, state: Res<State<OrbsState>>, journal: Res<Journal>) -> String {
    let is_told = setup.count <= MOST_TOLD || *state == OrbsState::Coasting;
    let general = "Each orb draws a random acceleration at its own interval; adding that up twice makes a smooth path.";
    journal
        .latest()
        .filter(|_| is_told)
        .unwrap_or(general)
        .to_owned()
}
