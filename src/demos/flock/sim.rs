//! A flock: what is in it, and the order of a tick.

use std::sync::Arc;

use super::{
    Flock, FlockSetup, FlockState,
    birds::{self, Bird, Company, Fate, Genome, Land},
    evolution::{self, Population},
    hawks::{self, Chase, Hawk},
    lineage::{self, Lineage},
    own_urge::{self, OwnUrges},
    report,
};
use crate::{
    algorithms::flock::{self, Genes, Landscape, hawk::Flight},
    lab::{
        motion::{Acceleration, apply_acceleration, apply_velocity},
        prelude::*,
    },
};

pub(super) fn plugin(app: &mut App) {
    let flying = (
        birds::steer,
        own_urge::heed_script.run_if(own_urge::has_a_script),
        apply_acceleration,
        birds::limit_speed,
        apply_velocity::<With<Bird>>,
        birds::grow_older,
        birds::collide,
        birds::crash,
    );
    let hunting = (
        hawks::pursue,
        hawks::count_down,
        hawks::strike,
        hawks::give_up,
        hawks::note_dives,
    );
    let breeding = (
        evolution::replace_the_dead,
        evolution::keep_record,
        lineage::take_census,
        evolution::end_founders.run_if(in_state(FlockState::Founders)),
    );
    app.simulate::<Flock>()
        .crowd::<Bird>()
        .component::<Hawk>()
        .motion::<Vec3>()
        .crowd::<Acceleration<Vec3>>()
        .crowd::<Genome>()
        .crowd::<Company>()
        .crowd::<Fate>()
        .component::<Chase>()
        .resource::<Population>()
        .derived::<Land>()
        .derived::<Lineage>()
        .derived::<OwnUrges>()
        .on_start(start)
        .on_tick(
            (
                remember_positions::<Vec3>,
                hawks::pick_quarry,
                flying.chain(),
                hunting.chain(),
                breeding.chain(),
            )
                .chain(),
        )
        .metrics(report::measure)
        .narration(report::narrate);
}

fn start(
    mut commands: Commands,
    setup: Res<FlockSetup>,
    streams: Res<Streams>,
) -> Result<(), Refusal> {
    let land = Landscape::new(setup.birds, &mut streams.fresh("landscape", 0));
    let founder = |number| {
        let random = &mut streams.fresh("founder", number as u64);
        flock::Bird::hatch(Genes::founder(random), &land, random)
    };
    let founders: Vec<_> = (0..setup.birds).map(founder).collect();
    let stock: Vec<_> = founders.iter().map(|bird| bird.genes).collect();
    commands.insert_resource(Lineage::founded(&stock));
    commands.insert_resource(Population::founded(stock));
    commands.spawn_batch(founders.into_iter().map(|bird| {
        (
            Bird::default(),
            Genome::new(bird.genes),
            standing_at(bird.position),
            Velocity(bird.velocity),
        )
    }));
    for number in 0..setup.hawks {
        let flight = Flight::soaring(&land, &mut streams.fresh("hawk", number as u64));
        commands.spawn((
            Hawk::default(),
            Name::new(format!("Hawk {number}")),
            standing_at(flight.position),
            Velocity(flight.velocity),
        ));
    }
    commands.insert_resource(OwnUrges::default());
    commands.insert_resource(Land(Arc::new(land)));
    Ok(())
}
