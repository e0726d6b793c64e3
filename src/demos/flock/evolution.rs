//! Deaths and births, and the record of the generations.

use itertools::Itertools;

use super::{
    FlockSetup, FlockState,
    birds::{Bird, Fate, Genome, Land},
    hawks::Hawk,
};
use crate::{
    algorithms::flock::{self, Genes, Nest, TICK, Urge},
    lab::{entities::rows_by_id, prelude::*},
};

/// The record has this many entries for each generation, which is as many births as birds.
const ENTRIES: u64 = 4;
/// How long the place of a death is remembered, in ticks.
pub(super) const MOURNING: u64 = 60;

const CRASH: EventKind = EventKind::plain("crash");
const COLLISION: EventKind = EventKind::plain("collision");
const CATCH: EventKind = EventKind::plain("catch");
const BIRTH: EventKind = EventKind::plain("birth");
const GENERATION: EventKind = EventKind::notable("generation");

pub(super) fn urge_name(urge: Urge) -> &'static str {
    ["Separation", "Alignment", "Cohesion", "Ground", "Fear"][urge as usize]
}

/// The flock at the end of part of a generation.
#[derive(Debug, Clone, Copy, Serialize)]
pub(super) struct Entry {
    pub generation: f64,
    /// In seconds: the time that the flock lived in this part, over its deaths.
    pub lifespan: f64,
    pub genes: Genes,
    tick: u64,
    deaths: u64,
}

#[derive(Resource, Debug, Clone, Serialize)]
pub(super) struct Population {
    nest: Nest,
    /// On the ground, in the air, and to hawks.
    pub deaths: [u64; 3],
    pub record: Vec<Entry>,
    /// Where and when birds died lately.
    pub mourned: Vec<(Vec3, u64)>,
    last_generation: Option<EventId>,
}

impl Population {
    pub fn founded(stock: Vec<Genes>) -> Self {
        Self {
            nest: Nest { stock },
            deaths: [0; 3],
            record: Vec::new(),
            mourned: Vec::new(),
            last_generation: None,
        }
    }

    pub fn births(&self) -> u64 {
        self.deaths.iter().sum()
    }

    /// The genes of all those that the next child may come from.
    pub fn parents(&self, genomes: &Query<(&Id, &Genome)>, selects: bool) -> Vec<Genes> {
        if !selects {
            return self.nest.stock.clone();
        }
        let tables = genomes.contiguous_iter().into_iter().flatten();
        rows_by_id(tables, |genomes, row| genomes[row].genes()).collect()
    }

    /// Their mean.
    pub fn genes(&self, genomes: &Query<(&Id, &Genome)>, selects: bool) -> Genes {
        Genes::mean(self.parents(genomes, selects).into_iter())
    }
}

type Life = (
    &'static mut Bird,
    &'static mut Genome,
    &'static mut Fate,
    (
        &'static mut Position<Vec3>,
        &'static mut Previous<Vec3>,
        &'static mut Velocity<Vec3>,
    ),
);

/// Replaces each bird that has died with the child of another, whose genes are slightly changed.
pub(super) fn replace_the_dead(
    mut birds: InOrder<(&Id, Life)>,
    hawks: InOrder<&Hawk>,
    mut population: ResMut<Population>,
    (land, setup, clock): (Res<Land>, Res<FlockSetup>, Res<Clock>),
    mut streams: ResMut<Streams>,
    mut journal: ResMut<Journal>,
) {
    let (population, random) = (&mut *population, streams.get("births", 0));
    (population.mourned).retain(|&(_, tick)| tick + MOURNING > clock.tick());
    let dead = (birds.query.iter()).filter(|(_, (_, _, fate, _))| **fate != Fate::Alive);
    for id in dead.map(|(&id, _)| id).sorted_unstable() {
        let (_, (bird, genome, fate, (position, ..))) = birds.get(id).expect("it was just found");
        let (tally, kind, what, urge, dive) = match *fate {
            Fate::Alive => continue,
            Fate::HitTheGround => (0, CRASH, "hits the ground", Urge::Ground, None),
            Fate::Collided => (1, COLLISION, "flies into another", Urge::Separation, None),
            Fate::Caught { hawk } => {
                let dive = hawks.get(hawk).and_then(|hawk| hawk.dive);
                (2, CATCH, "is caught", Urge::Fear, dive)
            }
        };
        let (age, gene) = (bird.age as f32 * TICK, genome.genes().0[urge as usize]);
        let number = id.index();
        let text = format!(
            "Bird {number} {what} after {age:.1} s. Its {} gene was {gene:.2}.",
            urge_name(urge).to_lowercase()
        );
        let death = journal.note_because(kind, text, bird.birth.into_iter().chain(dive));
        population.deaths[tally] += 1;
        population.mourned.push((position.0, clock.tick()));

        let parent = population.nest.other_than(number, random);
        let (inherited, source, heritage) = match birds.get(Id::nth(parent)) {
            Some((_, (bird, genome, ..))) if setup.selection => {
                (genome.genes(), format!("bird {parent}"), bird.birth)
            }
            _ => (population.nest.stock[parent], "the stock".to_owned(), None),
        };
        let genes = population.nest.breed(inherited, setup.mutation, random);
        let text =
            format!("A new bird {number} hatches, with the genes of {source} slightly changed.");
        let birth = Some(journal.note_because(BIRTH, text, heritage.into_iter().chain([death])));

        let mut child = flock::Bird::hatch(genes, &land.0, random);
        if setup.gregarious
            && let Some((_, (.., (position, _, velocity)))) = birds.get(Id::nth(parent))
        {
            child = child.beside(position.0, velocity.0, &land.0);
        }

        // At once, and not by a command, since this child may be the parent of the next.
        let (_, (mut bird, mut genome, mut fate, motion)) =
            birds.get_mut(id).expect("it was just found");
        let (mut position, mut previous, mut velocity) = motion;
        (*bird, *genome, *fate) = (Bird { age: 0, birth }, Genome::new(genes), Fate::Alive);
        (*position, *previous) = standing_at(child.position);
        velocity.0 = child.velocity;
    }
}

/// Four times a generation, records how long birds live and what their genes are.
pub(super) fn keep_record(
    genomes: Query<(&Id, &Genome)>,
    mut population: ResMut<Population>,
    setup: Res<FlockSetup>,
    clock: Res<Clock>,
    mut journal: ResMut<Journal>,
) {
    let (birds, deaths) = (setup.birds as u64, population.births());
    let (tick_before, deaths_before) = population
        .record
        .last()
        .map_or((0, 0), |entry| (entry.tick, entry.deaths));
    if deaths * ENTRIES / birds == deaths_before * ENTRIES / birds {
        return;
    }
    let lifespan = ((clock.tick() - tick_before) * birds) as f64 * f64::from(TICK)
        / (deaths - deaths_before) as f64;
    let genes = population.genes(&genomes, setup.selection);
    population.record.push(Entry {
        generation: deaths as f64 / birds as f64,
        lifespan,
        genes,
        tick: clock.tick(),
        deaths,
    });
    if deaths / birds > deaths_before / birds {
        let text = format!(
            "Generation {} is complete, and a bird now lives about {lifespan:.0} s.",
            deaths / birds
        );
        population.last_generation =
            Some(journal.note_because(GENERATION, text, population.last_generation));
    }
}

/// Moves on once as many birds have hatched as there were founders.
pub(super) fn end_founders(population: Res<Population>, mut next: ResMut<NextState<FlockState>>) {
    if population.last_generation.is_some() {
        next.set(FlockState::Descendants);
    }
}
