//! Ways to choose a shot. A new strategy is one function, and its line in [`Strategy`].

use bevy::reflect::Reflect;
use bevy_math::DVec3;
use rand::Rng;
use serde::{Deserialize, Serialize};

use super::{
    court::Area,
    flight::{Flight, Shot},
    reach::Receiver,
};

/// What the hitter knows.
pub struct Situation {
    /// Where the racket meets the ball.
    pub ball: DVec3,
    /// Where the shot may land.
    pub area: Area,
    /// The apex drawn for this shot.
    pub apex: f64,
    pub receiver: Receiver,
}

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Strategy {
    /// Any spot on the other side, each as likely as the next.
    Random,
    /// The spot that leaves the receiver least to spare.
    Hardest,
    /// High, to the back of the court.
    Lobs,
    /// As low as will clear the net, and just beyond it.
    DropShots,
}

impl Strategy {
    pub fn choose(self, situation: &Situation, random: &mut dyn Rng) -> Shot {
        let choose = match self {
            Self::Random => anywhere,
            Self::Hardest => hardest,
            Self::Lobs => lob,
            Self::DropShots => drop_shot,
        };
        choose(situation, random)
    }
}

fn anywhere(situation: &Situation, random: &mut dyn Rng) -> Shot {
    Shot {
        spot: situation.area.uniform(random),
        apex: situation.apex,
    }
}

/// Tries a grid of spots, and plays out each one in thought.
fn hardest(situation: &Situation, _: &mut dyn Rng) -> Shot {
    const SHARES: [f64; 5] = [0.03, 0.25, 0.5, 0.75, 0.97];
    let spots = SHARES
        .into_iter()
        .flat_map(|across| SHARES.map(|back| situation.area.at(across, back)));
    let judged = spots.map(|spot| {
        let shot = Shot {
            spot,
            apex: situation.apex,
        };
        let chance = situation
            .receiver
            .best_chance(&Flight::plan(situation.ball, shot));
        (shot, chance.map_or(f64::NEG_INFINITY, |(_, slack)| slack))
    });
    let least = judged.min_by(|a, b| a.1.total_cmp(&b.1));
    least.expect("the grid has spots in it").0
}

fn lob(situation: &Situation, random: &mut dyn Rng) -> Shot {
    const LOWEST: f64 = 5.0;
    let spot = situation.area.band(0.7..1.0).uniform(random);
    Shot {
        spot,
        apex: situation.apex.max(LOWEST),
    }
}

fn drop_shot(situation: &Situation, random: &mut dyn Rng) -> Shot {
    let spot = situation.area.band(0.05..0.25).uniform(random);
    Shot {
        spot,
        apex: situation.ball.y,
    }
}
