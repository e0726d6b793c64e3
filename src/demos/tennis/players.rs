//! The two players.

use bevy::math::{DVec2, DVec3};

use crate::{algorithms::tennis::court::Side, lab::prelude::*};

/// The player at this end.
#[derive(Component, Reflect, Debug, Clone, Copy, Serialize)]
#[require(Id, DistanceRun)]
pub struct Player(pub Side);

/// All the ground covered so far.
#[derive(Component, Reflect, Debug, Clone, Copy, Default, Serialize)]
pub(super) struct DistanceRun(#[reflect(@Unit("m"))] pub f64);

/// Where the player on this side is.
pub(super) fn place_of(side: Side, players: Query<(&Player, &Position<DVec3>)>) -> DVec2 {
    let player = players.iter().find(|(player, _)| player.0 == side);
    player.expect("each side has a player").1.xz()
}
