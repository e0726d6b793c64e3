//! The particles and the systems that step them.

use std::{collections::VecDeque, f64::consts::TAU};

use rayon::prelude::*;

use super::{
    Particles, ParticlesState, placing, report,
    setup::{MOST_PARTICLES, ParticlesSetup, TOP_SPEED, Trails},
};
use crate::{
    algorithms::{
        discs::{self, Arena, Disc, Report, Scratch, pile::Pile},
        grid::SHARE,
    },
    lab::{colour::Colour, prelude::*},
};

pub const DT: f32 = 1.0 / 60.0;
/// How long a fading mark lasts, in ticks.
pub const FADE_TICKS: u64 = 90;
/// Only the first particles leave trails, and only the latest marks are kept.
const MOST_TRAILS: usize = 200;
const MOST_STAMPS: usize = 6_000;
/// Ticks without movement after which the particles are at rest.
const STILL_TICKS: u32 = 30;
/// Less than this in a tick, in metres, is no movement.
const STILL_DISTANCE: f32 = 1e-6;

const ADDED: EventKind = EventKind::notable("added");
const REST: EventKind = EventKind::notable("rest");

pub fn plugin(app: &mut App) {
    app.simulate::<Particles>()
        .crowd_thing::<Particle>()
        .resource::<Forces>()
        .resource::<Tally>()
        .resource::<Stamps>()
        .on_start(start)
        .on_tick(
            (fly, swim, stamp, report::note_events, settle)
                .chain()
                .run_if(in_state(ParticlesState::Moving)),
        )
        .on_action(act)
        .on_setting(wake)
        .metrics(report::measure)
        .narration(report::narrate)
        .summary(report::summarise);
}

#[derive(Component, Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Particle {
    /// Its position, velocity, mass and radius.
    pub disc: Disc,
    /// Where it was a tick ago.
    pub previous: Vec2,
    pub colour: Colour,
    /// Its place in the setup's kinds.
    pub kind: u8,
}

impl Particle {
    pub fn launch(&mut self, arena: &Arena, position: Vec2, velocity: Vec2) {
        self.disc.position = arena.confine(position, self.disc.radius);
        self.disc.velocity = velocity;
        self.previous = self.disc.position;
    }

    fn has_moved(&self) -> bool {
        !self
            .disc
            .position
            .abs_diff_eq(self.previous, STILL_DISTANCE)
    }
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Action {
    Add { kind: u8, at: Vec2, velocity: Vec2 },
}

#[derive(Resource, Default, Clone, Serialize)]
struct Forces(Pile);

#[derive(Resource, Debug, Default, Clone, Serialize)]
pub struct Tally {
    pub collisions: u64,
    pub bounces: u64,
    #[serde(skip)]
    pub last_tick: Report,
    still_ticks: u32,
}

/// The marks of the trails, oldest first.
#[derive(Resource, Debug, Default, Clone, Serialize)]
pub struct Stamps(pub VecDeque<Stamp>);

#[derive(Debug, Clone, Copy, Serialize)]
pub struct Stamp {
    pub position: Vec2,
    pub radius: f32,
    pub colour: Colour,
    pub tick: u64,
}

fn start(
    mut commands: Commands,
    setup: Res<ParticlesSetup>,
    streams: Res<Streams>,
) -> Result<(), Refusal> {
    commands.spawn_batch(placing::crowd(&setup, &streams));
    commands.insert_resource(Forces::default());
    commands.insert_resource(Tally::default());
    commands.insert_resource(Stamps::default());
    Ok(())
}

fn fly(
    mut particles: ThingsMut<Particle>,
    setup: Res<ParticlesSetup>,
    mut forces: ResMut<Forces>,
    mut tally: ResMut<Tally>,
    mut scratch: Local<(Vec<Disc>, Scratch)>,
) {
    let (particles, (discs, scratch)) = (particles.all_mut(), &mut *scratch);
    particles
        .par_iter()
        .with_min_len(SHARE)
        .map(|particle| particle.disc)
        .collect_into_vec(discs);
    let report = discs::step(discs, &mut forces.0, &setup.arena(), DT, scratch);
    particles
        .par_iter_mut()
        .zip(&*discs)
        .with_min_len(SHARE)
        .for_each(|(particle, &disc)| {
            particle.previous = particle.disc.position;
            particle.disc = disc;
        });
    tally.collisions += report.collisions;
    tally.bounces += report.bounces;
    tally.last_tick = report;
}

/// Adds a tick's worth of `wave × sin(2π t / period + phase)` to each path.
fn swim(mut particles: ThingsMut<Particle>, setup: Res<ParticlesSetup>, clock: Res<Clock>) {
    if setup.kinds.iter().all(|kind| kind.wave == 0.0) {
        return;
    }
    let arena = setup.arena();
    for (index, Particle { disc, kind, .. }) in particles.all_mut().iter_mut().enumerate() {
        let kind = &setup.kinds[usize::from(*kind)];
        // Multiples of the golden ratio keep the phases far apart.
        let phase = index as f64 * std::f64::consts::GOLDEN_RATIO;
        let swell =
            |tick: u64| libm::sin(TAU * (tick as f64 * f64::from(DT / kind.period) + phase)) as f32;
        let rise = kind.wave * (swell(clock.tick()) - swell(clock.tick() - 1));
        disc.position = arena.confine(disc.position + Vec2::Y * rise, disc.radius);
    }
}

fn stamp(
    particles: Things<Particle>,
    setup: Res<ParticlesSetup>,
    clock: Res<Clock>,
    mut stamps: ResMut<Stamps>,
) {
    let (stamps, tick) = (&mut stamps.0, clock.tick());
    if setup.trails != Trails::Off && tick.is_multiple_of(setup.trail_spacing.into()) {
        let moved = particles
            .all()
            .iter()
            .take(MOST_TRAILS)
            .filter(|particle| particle.has_moved());
        stamps.extend(moved.map(|particle| Stamp {
            position: particle.previous,
            radius: particle.disc.radius,
            colour: particle.colour,
            tick,
        }));
    }
    let faded = match setup.trails {
        Trails::Off => stamps.len(),
        Trails::Fading => stamps.partition_point(|stamp| stamp.tick + FADE_TICKS <= tick),
        Trails::Lasting => 0,
    };
    stamps.drain(..faded.max(stamps.len().saturating_sub(MOST_STAMPS)));
}

fn settle(
    particles: Things<Particle>,
    setup: Res<ParticlesSetup>,
    stamps: Res<Stamps>,
    mut tally: ResMut<Tally>,
    mut clock: ResMut<Clock>,
    mut journal: ResMut<Journal>,
    mut state: ResMut<NextState<ParticlesState>>,
) {
    let is_fading = setup.trails == Trails::Fading && !stamps.0.is_empty();
    let is_still = !is_fading && !particles.all().iter().any(Particle::has_moved);
    tally.still_ticks = if is_still { tally.still_ticks + 1 } else { 0 };
    if tally.still_ticks == STILL_TICKS {
        tally.still_ticks = 0;
        journal.note(
            REST,
            "Everything is at rest. Click to add a particle, or drag to throw one.",
        );
        state.set(ParticlesState::AtRest);
        clock.rest();
    }
}

fn wake(mut state: ResMut<NextState<ParticlesState>>) {
    state.set(ParticlesState::Moving);
}

fn act(
    In(Action::Add { kind, at, velocity }): In<Action>,
    mut commands: Commands,
    particles: Things<Particle>,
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
    if particles.all().len() >= MOST_PARTICLES as usize {
        return Err(Refusal::new(format!(
            "The limit is {} particles.",
            grouped(MOST_PARTICLES.into())
        )));
    }
    let mut particle = placing::particle(&setup, kind, streams.get("adding", 0));
    particle.launch(&setup.arena(), at, velocity);
    commands.spawn(particle);
    journal.note(
        ADDED,
        format!(
            "A new {name} of {:.2} kg sets off at {:.1} m/s.",
            particle.disc.mass,
            velocity.length()
        ),
    );
    wake(state);
    Ok(())
}
