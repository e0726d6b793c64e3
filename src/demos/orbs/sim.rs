//! The orbs and the systems that push and move them.

use std::collections::VecDeque;

use rand::RngExt;
use rand_distr::UnitBall;

use super::{Orbs, OrbsSetup, OrbsState};
use crate::lab::{colour::Colour, prelude::*, random::Stream};

const DT: f32 = 1.0 / 60.0;
/// Orbs stay within this of the origin on each axis, in metres. `z` is towards the viewer.
pub const BOUNDS: Vec3 = Vec3::new(7.5, 4.2, 5.0);
/// Ticks from one circle of a trail to the next.
const TRAIL_SPACING: u64 = 3;
/// With more orbs than this, pushes come too fast to be worth telling.
pub const MOST_TOLD: usize = 6;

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
        .thing::<Orb>()
        .on_start(start)
        .on_tick((push.run_if(in_state(OrbsState::Wandering)), travel).chain())
        .on_action(act)
        .metrics(measure)
        .narration(narrate);
}

#[derive(Component, Debug, Clone, Serialize)]
pub struct Orb {
    pub position: Vec3,
    pub velocity: Vec3,
    pub acceleration: Vec3,
    /// Where it was a tick ago.
    pub previous: Vec3,
    pub colour: Colour,
    /// The centres of its circles, newest first.
    pub trail: VecDeque<Vec3>,
    /// Its interval between pushes, as a multiple of the usual one.
    patience: f32,
    /// Seconds until the next push.
    wait: f32,
    pushes: u64,
}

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
        commands.spawn(Orb {
            position,
            velocity: in_ball(rng) * setup.top_speed,
            acceleration: Vec3::ZERO,
            previous: position,
            colour,
            trail: VecDeque::new(),
            patience: rng.random_range(0.5..1.5),
            wait: 0.0,
            pushes: 0,
        });
    }
    Ok(())
}

fn push(
    mut orbs: ThingsMut<Orb>,
    setup: Res<OrbsSetup>,
    mut streams: ResMut<Streams>,
    mut journal: ResMut<Journal>,
) {
    let is_told = orbs.all().len() <= MOST_TOLD;
    for (orb, id) in orbs.all_mut().iter_mut().zip(0..) {
        orb.wait -= DT;
        if orb.wait > 0.0 {
            continue;
        }
        orb.wait = orb.patience * setup.interval;
        orb.acceleration = in_ball(streams.get("push", id)) * setup.push;
        orb.pushes += 1;
        if is_told {
            let (colour, size, way) = (
                orb.colour.name(),
                orb.acceleration.length(),
                main_way(orb.acceleration),
            );
            let text = format!(
                "The {colour} orb draws a new acceleration for its next {:.2} s: {size:.1} m/s², mostly {way}.",
                orb.wait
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

fn travel(mut orbs: ThingsMut<Orb>, setup: Res<OrbsSetup>, clock: Res<Clock>) {
    for orb in orbs.all_mut() {
        orb.previous = orb.position;
        if clock.tick().is_multiple_of(TRAIL_SPACING) {
            orb.trail.push_front(orb.position);
        }
        orb.trail.truncate(setup.trail);

        orb.velocity = (orb.velocity + orb.acceleration * DT).clamp_length_max(setup.top_speed);
        let wanted = orb.position + orb.velocity * DT;
        orb.position = wanted.clamp(-BOUNDS, BOUNDS);
        // At a wall the push turns inwards too, or it would hold the orb there.
        let (hit, inwards) = (wanted.cmpne(orb.position), -wanted);
        orb.velocity = Vec3::select(hit, orb.velocity.copysign(inwards), orb.velocity);
        orb.acceleration = Vec3::select(hit, orb.acceleration.copysign(inwards), orb.acceleration);
    }
}

fn act(
    In(action): In<Action>,
    mut orbs: ThingsMut<Orb>,
    mut state: ResMut<NextState<OrbsState>>,
    mut journal: ResMut<Journal>,
) -> Result<(), Refusal> {
    for orb in orbs.all_mut() {
        (orb.acceleration, orb.wait) = (Vec3::ZERO, 0.0);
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

fn measure(orbs: Things<Orb>, mut readings: ResMut<Readings>) {
    let orbs = orbs.all();
    readings.put(
        SPEED,
        orbs.iter()
            .map(|orb| f64::from(orb.velocity.length()))
            .sum::<f64>()
            / orbs.len() as f64,
    );
    readings.put(NEARNESS, orbs.first().map(|orb| f64::from(orb.position.z)));
    readings.put(
        PUSHES,
        orbs.iter().map(|orb| orb.pushes).sum::<u64>() as f64,
    );
}

fn narrate(orbs: Things<Orb>, state: Res<State<OrbsState>>, journal: Res<Journal>) -> String {
    let is_told = orbs.all().len() <= MOST_TOLD || *state == OrbsState::Coasting;
    let general = "Each orb draws a random acceleration at its own interval; adding that up twice makes a smooth path.";
    journal
        .latest()
        .filter(|_| is_told)
        .unwrap_or(general)
        .to_owned()
}
