//! The founders, and how the genes have spread since. It is only a record: no bird heeds it.

use std::sync::Arc;

use super::{FlockSetup, birds::Genome, evolution::Population};
use crate::{
    algorithms::flock::{Genes, Spread, Urge, trial},
    lab::prelude::*,
};

/// Ticks from one test flight to the next, and at first from one census to the next.
pub(super) const LAP: u64 = 600;
const FIRST_GAP: u64 = 60;
/// Past this many censuses, every second one is dropped and they are taken half as often.
const MOST_KEPT: usize = 128;

/// The spread of each gene at one tick.
#[derive(Debug, Clone, Copy)]
pub(super) struct Census {
    pub tick: u64,
    pub spreads: [Spread; 5],
}

impl Census {
    fn of(flock: &[Genes], tick: u64) -> Self {
        let spreads = Urge::ALL.map(|urge| Spread::of(flock, urge));
        Self { tick, spreads }
    }
}

#[derive(Resource, Debug, Clone)]
pub(super) struct Lineage {
    /// The first is of the founders. Checkpoints share the list until it next grows.
    pub censuses: Arc<Vec<Census>>,
    gap: u64,
    /// Who flies the test flight: for the founders, and for the flock as this lap began.
    pub founders: trial::Entrants,
    pub present: trial::Entrants,
}

impl Lineage {
    pub fn founded(flock: &[Genes]) -> Self {
        let founders = trial::entrants(flock);
        Self {
            censuses: Arc::new(vec![Census::of(flock, 0)]),
            gap: FIRST_GAP,
            founders,
            present: founders,
        }
    }
}

/// Now and then, notes how each gene is spread, and picks the birds for the next test flight.
pub(super) fn take_census(
    mut lineage: ResMut<Lineage>,
    genomes: Query<(&Id, &Genome)>,
    population: Res<Population>,
    setup: Res<FlockSetup>,
    clock: Res<Clock>,
) {
    let (lineage, tick) = (&mut *lineage, clock.tick());
    let flock = || population.parents(&genomes, setup.selection);
    if tick.is_multiple_of(LAP) {
        lineage.present = trial::entrants(&flock());
    }
    if tick.is_multiple_of(lineage.gap) {
        let censuses = Arc::make_mut(&mut lineage.censuses);
        censuses.push(Census::of(&flock(), tick));
        if censuses.len() > MOST_KEPT {
            lineage.gap *= 2;
            censuses.retain(|census| census.tick.is_multiple_of(lineage.gap));
        }
    }
}
