//! A player's energy, in a match that has tiredness.

use super::{SoccerSetup, chronicle::Recorder, players::Player};
use crate::{
    algorithms::soccer::{record::Deed, stamina},
    lab::prelude::*,
};

/// A player is called tired from the first energy until they are back at the second.
const TIRED: f32 = 0.55;
const RECOVERED: f32 = 0.8;

/// Players have it only in a match with tiredness.
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Stamina {
    /// From 1, which is fresh, to 0.
    #[reflect(@Limits(0.0, 1.0))]
    pub energy: f32,
    pub is_tired: bool,
}

impl Stamina {
    pub const FRESH: Self = Self {
        energy: 1.0,
        is_tired: false,
    };

    /// A player with no stamina is always fresh.
    pub fn energy(stamina: Option<&Self>) -> f32 {
        stamina.unwrap_or(&Self::FRESH).energy
    }
}

/// Running faster than a jog spends energy, and it comes back all the while.
pub fn tire(
    mut players: InOrder<(&Player, &Velocity<Vec2>, &mut Stamina)>,
    mut recorder: Recorder,
    setup: Res<SoccerSetup>,
) {
    for (player, velocity, mut legs) in players.iter_mut() {
        let reachable = setup.team(player.team).speed * stamina::pace(legs.energy);
        let effort = velocity.length() / reachable;
        legs.energy = stamina::after_a_tick(legs.energy, effort, setup.tiredness);
        let is_tired = legs.energy < if legs.is_tired { RECOVERED } else { TIRED };
        if std::mem::replace(&mut legs.is_tired, is_tired) != is_tired {
            let deed = if is_tired {
                Deed::Tired
            } else {
                Deed::Recovered
            };
            recorder.note(deed(player.0), Vec::new());
        }
    }
}
