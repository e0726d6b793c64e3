//! What is said of the flock: its metrics and its narration.

use super::{
    FlockSetup, FlockState,
    birds::Genome,
    evolution::{Population, urge_name},
    script::SEAT,
};
use crate::{
    algorithms::flock::Urge,
    lab::{prelude::*, words::figure},
};

pub(super) fn measure(
    mut out: ResMut<Readings>,
    genomes: Query<(&Id, &Genome)>,
    population: Res<Population>,
    setup: Res<FlockSetup>,
) {
    out.put(
        Metric::new("lifespan", "Lifespan")
            .answer("Birds live longer", "Birds die sooner")
            .unit("s")
            .headline(),
        population.record.last().map(|entry| entry.lifespan),
    );
    out.put(
        Metric::new("generation", "Generation").headline(),
        population.births() as f64 / setup.birds as f64,
    );
    let genes = population.genes(&genomes, setup.selection);
    for (name, urge) in ["separation", "alignment", "cohesion", "ground", "fear"]
        .into_iter()
        .zip(Urge::ALL)
    {
        out.put(
            Metric::new(name, urge_name(urge))
                .plot("Mean genes")
                .outcome(),
            f64::from(genes.0[urge as usize]),
        );
    }
    let causes = [
        ("crashes", "Hit the ground"),
        ("collisions", "Collided"),
        ("catches", "Caught"),
    ];
    for ((name, label), deaths) in causes.into_iter().zip(population.deaths) {
        out.put(
            Metric::new(name, label).plot("Deaths").outcome(),
            deaths as f64,
        );
    }
}

/// The urge whose mean gene was greatest when last recorded.
fn strongest(population: &Population) -> Urge {
    let gene = |urge: &Urge| {
        population
            .record
            .last()
            .map_or(0.0, |entry| entry.genes.0[*urge as usize])
    };
    let urges = Urge::ALL.into_iter();
    urges
        .max_by(|a, b| gene(a).total_cmp(&gene(b)))
        .unwrap_or(Urge::Ground)
}

pub(super) fn narrate(
    population: Res<Population>,
    setup: Res<FlockSetup>,
    state: Res<State<FlockState>>,
    scripts: Res<Scripts>,
) -> String {
    if let Some(complaint) = scripts.complaint(SEAT) {
        return format!("{complaint} The birds fly on without it.");
    }
    if let Some(name) = scripts.name(SEAT) {
        let [crashes, collisions, catches] = population.deaths.map(grouped);
        return format!(
            "Every bird also heeds {name}. So far {crashes} hit the ground, {collisions} collided and {catches} got caught."
        );
    }
    let lifespans = population.record.first().zip(population.record.last());
    let [first, last] = lifespans
        .map_or([0.0; 2], |(first, last)| {
            [first, last].map(|entry| entry.lifespan.round())
        })
        .map(figure);
    match (state.get(), setup.selection) {
        (FlockState::Founders, true) => "The founders' genes are random. Each bird that dies is replaced by a survivor's child.".to_owned(),
        (FlockState::Founders, false) => "The founders' genes are random. Each bird that dies is replaced, regardless of who survived.".to_owned(),
        (FlockState::Descendants, true) => format!(
            "Genes that keep a bird alive get copied more, {} most of all: a life has gone from {first} s to {last} s.",
            urge_name(strongest(&population)).to_lowercase()
        ),
        (FlockState::Descendants, false) => {
            format!("Without selection the genes only drift. Lucky birds linger, but newborns are no better: a life is {last} s.")
        }
    }
}
