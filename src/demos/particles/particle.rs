//! What a particle is made of, and reading the whole crowd in order.

use bevy::ecs::system::SystemParam;
use rayon::prelude::*;

use super::setup::{Kind, ParticlesSetup};
use crate::{
    algorithms::{discs::Disc, grid::SHARE},
    lab::{
        entities::{Stretch, rows_by_id, stretches},
        prelude::*,
    },
};

/// Less than this in a tick, in metres, is no movement.
const STILL_DISTANCE: f32 = 1e-6;

/// The only kind of entity here. None is ever despawned, so the ids count them.
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq, Serialize)]
#[require(Id)]
pub struct Particle {
    /// Its place in the setup's kinds, which give its colour and its own gravity.
    pub kind: u8,
}

impl Particle {
    pub fn kind(self, setup: &ParticlesSetup) -> &Kind {
        &setup.kinds[usize::from(self.kind)]
    }
}

#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Body {
    #[reflect(@Unit("m"))]
    pub radius: f32,
    #[reflect(@Unit("kg"), @Limits(0.001, 1000.0))]
    pub mass: f32,
}

pub fn has_moved(position: &Position<Vec2>, previous: &Previous<Vec2>) -> bool {
    !position.abs_diff_eq(previous.0, STILL_DISTANCE)
}

type Parts = (
    &'static Particle,
    &'static Body,
    &'static Position<Vec2>,
    &'static Velocity<Vec2>,
);
type Columns<'a> = (
    &'a [Particle],
    &'a [Body],
    &'a [Position<Vec2>],
    &'a [Velocity<Vec2>],
);

/// The particles as the mathematics sees them, in the order of their ids.
#[derive(SystemParam)]
pub struct Discs<'w, 's> {
    particles: Query<'w, 's, (&'static Id, Parts)>,
    pub setup: Res<'w, ParticlesSetup>,
}

impl Discs<'_, '_> {
    pub fn count(&self) -> usize {
        self.particles.iter().len()
    }

    pub fn iter(&self) -> impl Iterator<Item = Disc> {
        let setup = &*self.setup;
        rows_by_id(self.tables(), move |columns, row| disc(columns, row, setup))
    }

    /// The first, and every `step`th after it.
    pub fn every(&self, step: usize) -> impl Iterator<Item = Disc> {
        (stretches(self.tables()).into_iter()).flat_map(
            move |Stretch {
                      first,
                      columns,
                      rows,
                  }| {
                let skipped = first.index().next_multiple_of(step) - first.index();
                (rows.skip(skipped).step_by(step)).map(move |row| disc(columns, row, &self.setup))
            },
        )
    }

    pub fn copy_into(&self, list: &mut Vec<Disc>) {
        let setup = &*self.setup;
        list.clear();
        for Stretch { columns, rows, .. } in stretches(self.tables()) {
            let rows = rows.into_par_iter().with_min_len(SHARE);
            list.par_extend(rows.map(|row| disc(columns, row, setup)));
        }
    }

    fn tables(&self) -> impl Iterator<Item = (&[Id], Columns<'_>)> {
        self.particles.contiguous_iter().into_iter().flatten()
    }
}

#[inline]
fn disc(
    (particles, bodies, positions, velocities): Columns,
    row: usize,
    setup: &ParticlesSetup,
) -> Disc {
    Disc {
        position: positions[row].0,
        velocity: velocities[row].0,
        pull: particles[row].kind(setup).gravity,
        radius: bodies[row].radius,
        mass: bodies[row].mass,
    }
}
