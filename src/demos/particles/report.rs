//! What is said of the particles: metrics, events and narration.

use super::{
    ParticlesState,
    setup::ParticlesSetup,
    sim::{Particle, Tally},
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

fn totals(particles: &[Particle], setup: &ParticlesSetup) -> Totals {
    Totals::of(
        particles.iter().map(|particle| &particle.disc),
        &setup.arena(),
    )
}

pub fn measure(
    particles: Things<Particle>,
    setup: Res<ParticlesSetup>,
    tally: Res<Tally>,
    mut readings: ResMut<Readings>,
) {
    let totals = totals(particles.all(), &setup);
    readings.put(ENERGY, totals.energy());
    readings.put(KINETIC, totals.kinetic_energy);
    readings.put(POTENTIAL, totals.potential_energy);
    readings.put(MOMENTUM_X, totals.momentum.x);
    readings.put(MOMENTUM_Y, totals.momentum.y);
    readings.put(COLLISIONS, tally.collisions as f64);
    readings.put(BOUNCES, tally.bounces as f64);
    readings.put(PARTICLES, particles.all().len() as f64);
}

/// Tells of the hardest collision and the hardest bounce of the tick.
pub fn note_events(
    particles: Things<Particle>,
    setup: Res<ParticlesSetup>,
    tally: Res<Tally>,
    mut journal: ResMut<Journal>,
) {
    let particles = particles.all();
    let few = particles.len() <= MOST_MARKED;
    let kind = if few {
        EventKind::notable
    } else {
        EventKind::plain
    };
    if let Some(bounce) = tally
        .last_tick
        .hardest_bounce
        .filter(|bounce| few && bounce.speed > GENTLEST_TOLD)
    {
        journal.note(kind("bounce"), tell_bounce(bounce, particles, &setup));
    }
    if let Some(impact) = tally
        .last_tick
        .hardest_collision
        .filter(|_| particles.len() <= MOST_TOLD)
    {
        journal.note(kind("collision"), tell_impact(impact, particles, &setup));
    }
}

fn tell_bounce(
    Bounce { disc, wall, speed }: Bounce,
    particles: &[Particle],
    setup: &ParticlesSetup,
) -> String {
    let particle = &particles[disc as usize];
    let falls_back = (setup.arena().gravity + particle.disc.pull).dot(wall.outward()) > 0.0;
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
    let name = &setup.kinds[usize::from(particle.kind)].name;
    format!("The {name} hits the {wall} at {speed:.1} m/s and leaves {outcome}.")
}

fn tell_impact(impact: Impact, particles: &[Particle], setup: &ParticlesSetup) -> String {
    let mut pair = impact.discs.map(|index| &particles[index as usize]);
    pair.sort_by(|a, b| a.disc.mass.total_cmp(&b.disc.mass));
    let [light, heavy] = pair.map(|particle| {
        let name = &setup.kinds[usize::from(particle.kind)].name;
        format!(
            "a {:.2} kg {name} by {:.1} m/s",
            particle.disc.mass,
            impact.impulse / particle.disc.mass
        )
    });
    format!("Equal and opposite pushes change the velocity of {light}, and of {heavy}.")
}

pub fn narrate(
    particles: Things<Particle>,
    setup: Res<ParticlesSetup>,
    tally: Res<Tally>,
    state: Res<State<ParticlesState>>,
    journal: Res<Journal>,
) -> String {
    let number = particles.all().len() as u64;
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

pub fn summarise(
    particles: Things<Particle>,
    setup: Res<ParticlesSetup>,
    tally: Res<Tally>,
) -> String {
    format!(
        "{} with {} J of energy, after {} and {}.",
        count(particles.all().len() as u64, "particle", "particles"),
        figure(totals(particles.all(), &setup).energy()),
        count(tally.collisions, "collision", "collisions"),
        count(tally.bounces, "bounce off a wall", "bounces off the walls"),
    )
}
