//! Gathers the players and the ball into a `Field`, for the mathematics that weighs them all up.

use bevy::ecs::system::SystemParam;

use super::{
    ball::{Ball, HeldBy, Play},
    players::{Player, Role},
    tiring::Stamina,
};
use crate::{
    algorithms::soccer::{
        field::{BallFigure, Field, Figure},
        pitch::MOST_PLAYERS,
    },
    lab::prelude::*,
};

type Motion = (&'static Position<Vec2>, &'static Velocity<Vec2>);
type Person = (&'static Player, &'static Role, Option<&'static Stamina>);

#[derive(SystemParam)]
pub struct Survey<'w, 's> {
    players: InOrder<'w, 's, (&'static Id, Person, Motion)>,
    ball: Single<'w, 's, (Motion, &'static Play, Option<&'static HeldBy>), With<Ball>>,
    clock: Res<'w, Clock>,
}

impl Survey<'_, '_> {
    pub fn field(&self) -> Field {
        let mut players = Vec::with_capacity(MOST_PLAYERS);
        players.extend(self.players.iter().map(
            |(_, (player, role, stamina), (place, velocity))| Figure {
                shirt: player.0,
                role: role.0,
                place: place.0,
                velocity: velocity.0,
                energy: Stamina::energy(stamina),
            },
        ));
        let ((place, velocity), play, held_by) = *self.ball;
        let ball = BallFigure {
            place: place.0,
            velocity: velocity.0,
            state: play.0,
            holder: held_by.and_then(|by| self.index_of(by.0)),
        };
        let tick = self.clock.tick() as u32;
        Field {
            tick,
            players,
            ball,
        }
    }

    /// A player's place in the field's list.
    pub fn index_of(&self, player: Entity) -> Option<usize> {
        Some(self.players.query.get(player).ok()?.0.index())
    }
}
