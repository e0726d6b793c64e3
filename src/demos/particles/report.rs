//! What is said of the particles: metrics, events and narration.

use super::{
    ParticlesState,
    motion::Tally,
    particle::{Body, Discs, Particle},
    setup::{Kind, ParticlesSetup},
};
use crate::{
    algorithms::discs::{
        flight::{Bounce, Wall},
        impact::Impact,
        measure::Totals,
    },
    lab::{prelude::*, words::figure},
};

/// With more particles than this, single knocks come too fast to be worth telling.
const MOST_TOLD: usize = 60;
/// With no more than this, every knock is marked on the timeline.
const MOST_MARKED: usize = 4;
/// A bounce slower than this, in metres a second, cannot be seen.
const GENTLEST_TOLD: f32 = 0.5;

const PARTICLES: Metric = Metric::new("particles", "Particles").outcome().headline();
const COLLISIONS: Metric = Metric::new("collisions", "Collisions")
    .answer("There are more collisions", "There are fewer collisions")
    .plot("Knocks so far")
    .headline();
const BOUNCES: Metric = Metric::new("bounces", "Wall bounces")
    .outcome()
    .plot("Knocks so far");
const ENERGY: Metric = Metric::new("energy", "Total energy")
    .outcome()
    .unit("J")
    .plot("Energy")
    .featured();
const KINETIC: Metric = Metric::new("kinetic_energy", "Kinetic")
    .unit("J")
    .plot("Energy")
    .featured();
const POTENTIAL: Metric = Metric::new("potential_energy", "Potential")
    .unit("J")
    .plot("Energy")
    .featured();
const MOMENTUM_X: Metric = Metric::new("momentum_x", "Rightwards")
    .unit("kg m/s")
    .plot("Momentum");
const MOMENTUM_Y: Metric = Metric::new("momentum_y", "Upwards")
    .unit("kg m/s")
    .plot("Momentum");

fn totals(discs: &Discs) -> Totals {
    Totals::of(discs.iter(), &discs.setup.arena())
}

pub fn measure(discs: Discs, tally: Res<Tally>, mut readings: ResMut<Readings>) {
    let totals = totals(&discs);
    readings.put(ENERGY, totals.energy());
    readings.put(KINETIC, totals.kinetic_energy);
    readings.put(POTENTIAL, totals.potential_energy);
    readings.put(MOMENTUM_X, totals.momentum.x);
    readings.put(MOMENTUM_Y, totals.momentum.y);
    readings.put(COLLISIONS, tally.collisions as f64);
    readings.put(BOUNCES, tally.bounces as f64);
    readings.put(PARTICLES, discs.count() as f64);
}

type Knocked<'w, 's> = InOrder<'w, 's, (&'static Particle, &'static Body)>;

/// Tells of the hardest collision and the hardest bounce of the tick.
pub fn note_knocks(
    particles: Knocked,
    setup: Res<ParticlesSetup>,
    mut tally: ResMut<Tally>,
    mut journal: ResMut<Journal>,
) {
    let (number, tick) = (particles.query.iter().len(), &mut tally.last_tick);
    let few = number <= MOST_MARKED;
    let kind = if few {
        EventKind::notable
    } else {
        EventKind::plain
    };
    if let Some(bounce) = tick.hardest_bounce.take()
        && few
        && bounce.speed > GENTLEST_TOLD
    {
        journal.note(kind("bounce"), tell_bounce(bounce, &particles, &setup));
    }
    if let Some(impact) = tick.hardest_collision.take()
        && number <= MOST_TOLD
    {
        journal.note(kind("collision"), tell_impact(impact, &particles, &setup));
    }
}

/// The kind and the mass of the particle with this number.
fn identify<'a>(disc: u32, particles: &Knocked, setup: &'a ParticlesSetup) -> (&'a Kind, f32) {
    let found = particles.get(Id::nth(disc as usize));
    let (particle, body) = found.expect("no particle is despawned");
    (particle.kind(setup), body.mass)
}

fn tell_bounce(
    Bounce { disc, wall, speed }: Bounce,
    particles: &Knocked,
    setup: &ParticlesSetup,
) -> String {
    let (kind, _) = identify(disc, particles, setup);
    let falls_back = (setup.arena().gravity + kind.gravity).dot(wall.outward()) > 0.0;
    let wall = match wall {
        Wall::Left => "left wall",
        Wall::Right => "right wall",
        Wall::Floor => "floor",
        Wall::Ceiling => "ceiling",
    };
    let outcome = match (setup.restitution, falls_back) {
        (1.0, true) => "just as fast, so it will go just as far again".to_owned(),
        (1.0, false) => "just as fast; only its motion into the wall is reversed".to_owned(),
        (kept, true) => format!(
            "at {:.1}, so it will rise {:.0}% as far",
            kept * speed,
            100.0 * kept * kept
        ),
        (kept, false) => format!("at {:.1}", kept * speed),
    };
    let name = &kind.name;
    format!("The {name} hits the {wall} at {speed:.1} m/s and leaves {outcome}.")
}

fn tell_impact(impact: Impact, particles: &Knocked, setup: &ParticlesSetup) -> String {
    let mut pair = impact.discs.map(|disc| identify(disc, particles, setup));
    pair.sort_by(|a, b| a.1.total_cmp(&b.1));
    let [light, heavy] = pair.map(|(Kind { name, .. }, mass)| {
        format!("a {mass:.2} kg {name} by {:.1} m/s", impact.impulse / mass)
    });
    format!("Equal and opposite pushes change the velocity of {light}, and of {heavy}.")
}

pub fn narrate(
    particles: Query<&Particle>,
    setup: Res<ParticlesSetup>,
    tally: Res<Tally>,
    state: Res<State<ParticlesState>>,
    journal: Res<Journal>,
) -> String {
    let number = particles.iter().len() as u64;
    let is_told = number <= MOST_MARKED as u64;
    match journal.latest() {
        Some(latest) if is_told || *state == ParticlesState::AtRest => latest.to_owned(),
        _ if setup.kinds.iter().any(|kind| kind.wave > 0.0) => {
            "Each path is a straight line plus a sine wave, and each wave starts at a different point.".to_owned()
        }
        _ if setup.collisions && (2..=MOST_TOLD as u64).contains(&number) => {
            "Discs that collide get equal and opposite pushes, so the lighter one is moved more.".to_owned()
        }
        _ if setup.collisions && !is_told => format!(
            "Of {} possible pairs, the grid tests only near neighbours, and finds {} this tick.",
            grouped(number * (number - 1) / 2),
            count(tally.last_tick.collisions, "collision", "collisions"),
        ),
        _ if setup.gravity == 0.0 && setup.kinds.iter().all(|kind| kind.gravity == Vec2::ZERO) => {
            "With no gravity, each particle flies straight on until it hits something.".to_owned()
        }
        _ => "Each tick, gravity changes every velocity a little, and velocity changes every position.".to_owned(),
    }
}

pub fn summarise(discs: Discs, tally: Res<Tally>) -> String {
    format!(
        "{} with {} J of energy, after {} and {}.",
        count(discs.count() as u64, "particle", "particles"),
        figure(totals(&discs).energy()),
        count(tally.collisions, "collision", "collisions"),
        count(tally.bounces, "bounce off a wall", "bounces off the walls"),
    )
}
