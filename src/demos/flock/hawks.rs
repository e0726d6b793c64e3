//! What a hawk is made of, and the systems with which it hunts.

use super::{
    FlockSetup,
    birds::{Airspace, Bird, Company, Fate, Land},
};
use crate::{
    algorithms::flock::hawk::{self, Flight, REST},
    lab::prelude::*,
};

const CHASE: EventKind = EventKind::plain("chase");

#[derive(Component, Reflect, Debug, Clone, Copy, Default, Serialize)]
#[require(Id, Chase)]
pub(super) struct Hawk {
    /// The event of its latest dive.
    #[reflect(ignore)]
    pub dive: Option<EventId>,
    /// Whether that is the dive that it is in.
    #[reflect(ignore)]
    is_told: bool,
}

#[derive(Component, Reflect, Debug, Clone, Copy, Serialize)]
pub(super) struct Chase {
    /// The bird that it is after. A relationship would move each bird that is chased to another
    /// table, and so break up the flock's columns.
    pub quarry: Option<Id>,
    /// Until it gives up the chase or, with no quarry, looks for one.
    #[reflect(@Unit("ticks"), @Limits(0.0, 3600.0))]
    timer: u32,
}

/// Resting.
impl Default for Chase {
    fn default() -> Self {
        Self {
            quarry: None,
            timer: REST,
        }
    }
}

impl Chase {
    fn is_looking(&self) -> bool {
        self.quarry.is_none() && self.timer == 0
    }
}

/// The hawks' ids, which follow the birds'.
pub(super) fn ids(setup: &FlockSetup) -> impl Iterator<Item = Id> + use<> {
    (setup.birds..setup.birds + setup.hawks).map(Id::nth)
}

/// Each hawk that has rested, and is high enough if it stoops, goes after the first bird that it sees.
pub(super) fn pick_quarry(
    mut airspace: Airspace,
    mut hawks: Query<(&Position<Vec3>, &mut Chase)>,
    setup: Res<FlockSetup>,
) {
    let tactic = setup.tactic();
    let is_ready = |place: Vec3, chase: &Chase| chase.is_looking() && tactic.is_high_enough(place);
    if !hawks
        .iter()
        .any(|(position, chase)| is_ready(position.0, chase))
    {
        return;
    }
    let (sky, _) = airspace.survey();
    for (position, mut chase) in &mut hawks {
        if is_ready(position.0, &chase)
            && let Some(bird) = sky.seen_from(position.0)
        {
            (chase.quarry, chase.timer) = (Some(Id::nth(bird)), tactic.patience());
        }
    }
}

/// Flies each hawk at a point ahead of its quarry, or else up to soar.
pub(super) fn pursue(
    mut hawks: Query<(&Chase, &mut Position<Vec3>, &mut Velocity<Vec3>), Without<Bird>>,
    birds: InOrder<(&Position<Vec3>, &Velocity<Vec3>), With<Bird>>,
    land: Res<Land>,
    setup: Res<FlockSetup>,
) {
    let flight = |(position, velocity): (&Position<Vec3>, &Velocity<Vec3>)| Flight {
        position: position.0,
        velocity: velocity.0,
    };
    for (chase, mut position, mut velocity) in &mut hawks {
        let quarry = chase.quarry.and_then(|bird| birds.get(bird)).map(flight);
        let flown = flight((&position, &velocity)).pursuing(quarry, setup.tactic(), &land.0);
        (position.0, velocity.0) = (flown.position, flown.velocity);
    }
}

/// A hawk within reach of its quarry strikes once. The more neighbours the bird has, the likelier
/// a miss.
pub(super) fn strike(
    mut hawks: InOrder<(&Position<Vec3>, &mut Chase)>,
    mut birds: InOrder<(&Position<Vec3>, &Company, &mut Fate)>,
    setup: Res<FlockSetup>,
    mut streams: ResMut<Streams>,
) {
    let random = streams.get("strikes", 0);
    for id in ids(&setup) {
        if let Some((talons, mut chase)) = hawks.get_mut(id)
            && let Some((bird, company, mut fate)) = chase.quarry.and_then(|it| birds.get_mut(it))
            && hawk::can_strike(talons.0, bird.0)
        {
            *chase = Chase::default();
            if hawk::strike_hits(company.neighbours, random) {
                fate.seal(Fate::Caught { hawk: id });
            }
        }
    }
}

/// Runs down each hawk's rest, or its patience.
pub(super) fn count_down(mut chases: Query<&mut Chase>) {
    for mut chase in &mut chases {
        chase.timer = chase.timer.saturating_sub(1);
    }
}

/// A hawk goes to rest when its patience has run out, or its quarry has died.
pub(super) fn give_up(mut chases: Query<&mut Chase>, fates: InOrder<&Fate>) {
    for mut chase in &mut chases {
        if let Some(quarry) = chase.quarry
            && (chase.timer == 0 || fates.get(quarry) != Some(&Fate::Alive))
        {
            *chase = Chase::default();
        }
    }
}

/// Tells of each chase that has just begun.
pub(super) fn note_dives(
    mut hawks: InOrder<(&Name, &Chase, &mut Hawk)>,
    setup: Res<FlockSetup>,
    mut journal: ResMut<Journal>,
) {
    for id in ids(&setup) {
        let Some((name, chase, mut hawk)) = hawks.get_mut(id) else {
            continue;
        };
        if let Some(quarry) = chase.quarry.filter(|_| !hawk.is_told) {
            let text = format!("{name} dives at bird {}.", quarry.index());
            hawk.dive = Some(journal.note(CHASE, text));
        }
        hawk.is_told = chase.quarry.is_some();
    }
}
