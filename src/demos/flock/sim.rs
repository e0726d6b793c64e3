//! The birds and hawks, their deaths and births, and the record of the generations.

use std::sync::Arc;

use super::{
    Flock, FlockSetup, FlockState,
    report::{self, urge_name},
};
use crate::{
    algorithms::flock::{Bird, Death, Fate, Genes, Hawk, Landscape, Nest, Sky, TICK, Urge},
    lab::prelude::*,
};

/// The record has this many entries for each generation, which is as many births as birds.
const ENTRIES: u64 = 4;
/// How long the place of a death is remembered, in ticks.
pub(super) const MOURNING: u64 = 60;

const CRASH: EventKind = EventKind::plain("crash");
const COLLISION: EventKind = EventKind::plain("collision");
const CHASE: EventKind = EventKind::plain("chase");
const CATCH: EventKind = EventKind::plain("catch");
const BIRTH: EventKind = EventKind::plain("birth");
const GENERATION: EventKind = EventKind::notable("generation");

pub(super) fn plugin(app: &mut App) {
    app.simulate::<Flock>()
        .thing::<Flier>()
        .thing::<Hunter>()
        .resource::<Population>()
        .derived::<Land>()
        .on_start(start)
        .on_tick((fly.pipe(replace_the_dead), keep_record).chain())
        .on_tick(
            end_founders
                .after(keep_record)
                .run_if(in_state(FlockState::Founders)),
        )
        .metrics(report::measure)
        .narration(report::narrate);
}

/// A bird. Its place among them is its number, which its replacement takes over.
#[derive(Component, Debug, Clone, Serialize)]
pub struct Flier {
    pub bird: Bird,
    birth: Option<EventId>,
}

#[derive(Component, Debug, Clone, Serialize)]
pub struct Hunter {
    pub hawk: Hawk,
    chase: Option<EventId>,
}

#[derive(Resource, Clone)]
pub(super) struct Land(pub Arc<Landscape>);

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
    pub fn births(&self) -> u64 {
        self.deaths.iter().sum()
    }

    /// The mean genes of those that the next child will come from.
    pub fn genes(&self, fliers: &[Flier], selects: bool) -> Genes {
        match selects {
            true => Genes::mean(fliers.iter().map(|flier| flier.bird.genes)),
            false => Genes::mean(self.nest.stock.iter().copied()),
        }
    }
}

fn start(
    mut commands: Commands,
    setup: Res<FlockSetup>,
    streams: Res<Streams>,
) -> Result<(), Refusal> {
    let land = Landscape::new(setup.birds, &mut streams.fresh("landscape", 0));
    let founder = |number| {
        let random = &mut streams.fresh("founder", number as u64);
        Flier {
            bird: Bird::hatch(Genes::founder(random), &land, random),
            birth: None,
        }
    };
    let hunter = |number| Hunter {
        hawk: Hawk::new(&land, &mut streams.fresh("hawk", number as u64)),
        chase: None,
    };
    let fliers: Vec<_> = (0..setup.birds).map(founder).collect();
    commands.insert_resource(Population {
        nest: Nest {
            stock: fliers.iter().map(|flier| flier.bird.genes).collect(),
        },
        deaths: [0; 3],
        record: Vec::new(),
        mourned: Vec::new(),
        last_generation: None,
    });
    commands.spawn_batch(fliers);
    commands.spawn_batch((0..setup.hawks).map(hunter).collect::<Vec<_>>());
    commands.insert_resource(Land(Arc::new(land)));
    Ok(())
}

/// The birds and the hawks as plain arrays.
pub(super) fn gather(fliers: &[Flier], hunters: &[Hunter]) -> (Vec<Bird>, Vec<Hawk>) {
    (
        fliers.iter().map(|flier| flier.bird).collect(),
        hunters.iter().map(|hunter| hunter.hawk).collect(),
    )
}

fn fly(
    mut fliers: ThingsMut<Flier>,
    mut hunters: ThingsMut<Hunter>,
    land: Res<Land>,
    mut streams: ResMut<Streams>,
    mut journal: ResMut<Journal>,
    mut sky: Local<Sky>,
) -> Vec<Death> {
    let (mut birds, mut hawks) = gather(fliers.all(), hunters.all());
    let deaths = sky.step(&mut birds, &mut hawks, &land.0, streams.get("strikes", 0));
    fliers
        .all_mut()
        .iter_mut()
        .zip(birds)
        .for_each(|(flier, bird)| flier.bird = bird);
    for (number, (hunter, hawk)) in hunters.all_mut().iter_mut().zip(hawks).enumerate() {
        if let (None, Some(quarry)) = (hunter.hawk.quarry, hawk.quarry) {
            hunter.chase =
                Some(journal.note(CHASE, format!("Hawk {number} dives at bird {quarry}.")));
        }
        hunter.hawk = hawk;
    }
    deaths
}

fn replace_the_dead(
    In(deaths): In<Vec<Death>>,
    mut fliers: ThingsMut<Flier>,
    hunters: Things<Hunter>,
    mut population: ResMut<Population>,
    (land, setup, clock): (Res<Land>, Res<FlockSetup>, Res<Clock>),
    mut streams: ResMut<Streams>,
    mut journal: ResMut<Journal>,
) {
    let (fliers, random) = (fliers.all_mut(), streams.get("births", 0));
    population
        .mourned
        .retain(|&(_, tick)| tick + MOURNING > clock.tick());
    for Death { bird: number, fate } in deaths {
        let Flier { bird, birth } = fliers[number];
        let (tally, kind, what, urge, chase) = match fate {
            Fate::HitTheGround => (0, CRASH, "hits the ground", Urge::Ground, None),
            Fate::Collided => (1, COLLISION, "flies into another", Urge::Separation, None),
            Fate::Caught(hawk) => (2, CATCH, "is caught", Urge::Fear, hunters.all()[hawk].chase),
        };
        let (age, gene) = (bird.age as f32 * TICK, bird.genes.0[urge as usize]);
        let text = format!(
            "Bird {number} {what} after {age:.1} s. Its {} gene was {gene:.2}.",
            urge_name(urge).to_lowercase()
        );
        let death = journal.note_because(kind, text, birth.into_iter().chain(chase));
        population.deaths[tally] += 1;
        population.mourned.push((bird.position, clock.tick()));

        let parent = population.nest.other_than(number, random);
        let (living, source, heritage) = match setup.selection {
            true => (
                Some(fliers[parent].bird.genes),
                format!("bird {parent}"),
                fliers[parent].birth,
            ),
            false => (None, "the stock".to_owned(), None),
        };
        let inherited = living.unwrap_or(population.nest.stock[parent]);
        let genes = population.nest.breed(inherited, setup.mutation, random);
        let text =
            format!("A new bird {number} hatches, with the genes of {source} slightly changed.");
        let birth = journal.note_because(BIRTH, text, heritage.into_iter().chain([death]));
        fliers[number] = Flier {
            bird: Bird::hatch(genes, &land.0, random),
            birth: Some(birth),
        };
    }
}

fn keep_record(
    fliers: Things<Flier>,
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
    let genes = population.genes(fliers.all(), setup.selection);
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

fn end_founders(population: Res<Population>, mut next: ResMut<NextState<FlockState>>) {
    if population.last_generation.is_some() {
        next.set(FlockState::Descendants);
    }
}
