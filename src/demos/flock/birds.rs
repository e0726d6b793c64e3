//! What a bird is made of, and the systems that fly it.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;

use super::FlockSetup;
use crate::{
    algorithms::flock::{self, Genes, Landscape, NEIGHBOURS, Sky},
    lab::{entities::rows_by_id, motion::Acceleration, prelude::*},
};

#[derive(Resource, Clone)]
pub(super) struct Land(pub Arc<Landscape>);

/// Birds are spawned first, so an id is also a bird's number. Its replacement takes the entity over.
#[derive(Component, Reflect, Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[require(Id, Acceleration<Vec3>, Company, Fate)]
pub struct Bird {
    #[reflect(@Unit("ticks"))]
    pub(super) age: u32,
    #[reflect(ignore)]
    pub(super) birth: Option<EventId>,
}

impl Bird {
    pub(super) fn is_founder(&self) -> bool {
        self.birth.is_none()
    }
}

/// The weight of each urge.
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq, Serialize)]
pub(super) struct Genome {
    #[reflect(@Limits(0.0, 1.0))]
    separation: f32,
    #[reflect(@Limits(0.0, 1.0))]
    alignment: f32,
    #[reflect(@Limits(0.0, 1.0))]
    cohesion: f32,
    #[reflect(@Limits(0.0, 1.0))]
    ground: f32,
    #[reflect(@Limits(0.0, 1.0))]
    fear: f32,
}

impl Genome {
    pub fn new(Genes([separation, alignment, cohesion, ground, fear]): Genes) -> Self {
        Self {
            separation,
            alignment,
            cohesion,
            ground,
            fear,
        }
    }

    pub fn genes(&self) -> Genes {
        Genes([
            self.separation,
            self.alignment,
            self.cohesion,
            self.ground,
            self.fear,
        ])
    }
}

/// What it found round itself when it last steered.
#[derive(Component, Reflect, Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub(super) struct Company {
    pub neighbours: u8,
    is_colliding: bool,
}

/// What has killed it. It is replaced before the tick is out.
#[derive(Component, Reflect, Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub(super) enum Fate {
    #[default]
    Alive,
    Collided,
    HitTheGround,
    Caught {
        hawk: Id,
    },
}

impl Fate {
    /// A bird dies of the first thing that happens to it.
    pub fn seal(&mut self, fate: Self) {
        if *self == Self::Alive {
            *self = fate;
        }
    }
}

type Seen = (
    &'static Position<Vec3>,
    &'static Velocity<Vec3>,
    &'static Genome,
);

/// Everything that flies, for finding out who is near whom.
#[derive(SystemParam)]
pub(super) struct Airspace<'w, 's> {
    birds: Query<'w, 's, (&'static Id, Seen)>,
    hawks: Query<'w, 's, (&'static Id, &'static Position<Vec3>), Without<Bird>>,
    land: Res<'w, Land>,
    setup: Res<'w, FlockSetup>,
    sky: Local<'s, Sky>,
}

impl Airspace<'_, '_> {
    pub fn survey(&mut self) -> (&Sky, &Landscape) {
        let birds = self.birds.contiguous_iter().into_iter().flatten();
        let birds = rows_by_id(birds, |(positions, velocities, genomes), row| flock::Bird {
            position: positions[row].0,
            velocity: velocities[row].0,
            genes: genomes[row].genes(),
        });
        let hawks = self.hawks.contiguous_iter().into_iter().flatten();
        let hawks = rows_by_id(hawks, |positions, row| positions[row].0);
        self.sky.species = self.setup.species();
        self.sky.survey(birds, hawks, &self.land.0);
        (&self.sky, &self.land.0)
    }
}

/// Each bird finds up to seven neighbours and the nearest hawk, and adds up its five urges, each
/// weighted by a gene.
pub(super) fn steer(
    mut airspace: Airspace,
    mut birds: Query<(&Id, &mut Acceleration<Vec3>, &mut Company)>,
) {
    let (sky, land) = airspace.survey();
    let mut neighbours = Vec::with_capacity(NEIGHBOURS);
    for (id, mut acceleration, mut company) in &mut birds {
        let (number, bird) = (id.index(), &sky.birds()[id.index()]);
        neighbours.clear();
        sky.neighbours(number)
            .for_each(|other| neighbours.push(other));
        acceleration.0 = bird.acceleration(sky.urges(number, &neighbours, land), land);
        *company = Company {
            neighbours: neighbours.len() as u8,
            is_colliding: neighbours.iter().any(|other| bird.runs_into(other)),
        };
    }
}

/// A bird can neither hover nor sprint: it flies at 7 to 13 m/s.
pub(super) fn limit_speed(mut velocities: Query<&mut Velocity<Vec3>, With<Bird>>) {
    for mut velocity in &mut velocities {
        velocity.0 = flock::Bird::flyable(velocity.0);
    }
}

/// Counts another tick of each life.
pub(super) fn grow_older(mut birds: Query<&mut Bird>) {
    birds.iter_mut().for_each(|mut bird| bird.age += 1);
}

/// Of two birds that touch, the faster one falls.
pub(super) fn collide(mut birds: Query<(&Company, &mut Fate)>) {
    for (company, mut fate) in &mut birds {
        if company.is_colliding {
            fate.seal(Fate::Collided);
        }
    }
}

/// A bird that is below the ground has hit it.
pub(super) fn crash(mut birds: Query<(&Position<Vec3>, &mut Fate)>, land: Res<Land>) {
    for (position, mut fate) in &mut birds {
        if land.0.clearance(position.0) < 0.0 {
            fate.seal(Fate::HitTheGround);
        }
    }
}
