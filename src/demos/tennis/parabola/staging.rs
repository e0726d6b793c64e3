//! A shot that a person sets up, and can judge before it is played.

use std::ops::RangeInclusive;

use bevy::{
    ecs::system::SystemParam,
    math::{DVec2, DVec3},
};

use super::{
    super::{
        TennisSetup, TennisState,
        play::{Play, Stroke},
        players::Player,
    },
    strike::{Court, receiver},
};
use crate::{
    algorithms::tennis::{
        court::{Side, on_ground},
        flight::{Flight, Shot},
        strategy::Situation,
    },
    lab::prelude::*,
};

/// The apexes that can be asked for, in metres.
pub const APEXES: RangeInclusive<f64> = 0.5..=12.0;

/// A shot by Near. Places are x and z. It stays while the shot is played, to be set up again after.
#[derive(Resource, Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Staged {
    pub near: DVec2,
    pub far: DVec2,
    pub spot: DVec2,
    pub apex: f64,
}

impl Default for Staged {
    fn default() -> Self {
        Self {
            near: DVec2::new(1.5, 10.5),
            far: DVec2::new(1.5, -10.5),
            spot: DVec2::new(-2.5, -7.5),
            apex: 2.0,
        }
    }
}

impl Staged {
    fn situation(&self, setup: &TennisSetup) -> (Situation, Shot) {
        let forehand = DVec3::new(0.75, 1.0, -0.3);
        let situation = Situation {
            ball: on_ground(self.near) + forehand,
            area: Side::Far.half(),
            apex: self.apex,
            receiver: receiver(setup, Side::Far, self.far, true),
        };
        let (spot, apex) = (self.spot, self.apex);
        (situation, Shot { spot, apex })
    }

    fn check(&self) -> Result<(), Refusal> {
        let checks = [
            (
                Side::Near.ground().contains(self.near),
                "Near must stand on their own side",
            ),
            (
                Side::Far.ground().contains(self.far),
                "Far must stand on their own side",
            ),
            (
                Side::Far.half().contains(self.spot),
                "the spot must be in Far's court",
            ),
            (
                APEXES.contains(&self.apex),
                "the apex must be from 0.5 to 12 m",
            ),
        ];
        let failed = checks.into_iter().find(|(holds, _)| !holds);
        failed.map_or(Ok(()), |(_, reason)| Err(Refusal::new(reason)))
    }
}

type Placed = (
    &'static mut Position<DVec3>,
    &'static mut Previous<DVec3>,
    Option<&'static Player>,
);

/// Everything that setting a shot up touches.
#[derive(SystemParam)]
pub struct Stagehand<'w, 's> {
    commands: Commands<'w, 's>,
    things: Query<'w, 's, Placed>,
    play: ResMut<'w, Play>,
    clock: ResMut<'w, Clock>,
    state: Res<'w, State<TennisState>>,
    next: ResMut<'w, NextState<TennisState>>,
    setup: Res<'w, TennisSetup>,
    journal: Res<'w, Journal>,
}

impl Stagehand<'_, '_> {
    pub fn stage(&mut self, staged: Staged) -> Result<(), Refusal> {
        if self.setup.is_real() {
            return Err(Refusal::new("only a shot on a parabola can be staged"));
        }
        staged.check()?;
        self.commands.insert_resource(staged);
        self.next.set(TennisState::Staging);
        self.arrange(staged);
        Ok(())
    }

    pub fn clear(&mut self) -> Result<(), Refusal> {
        self.commands.remove_resource::<Staged>();
        if *self.state == TennisState::Staging {
            self.next.set(TennisState::Serving);
        }
        Ok(())
    }

    fn arrange(&mut self, staged: Staged) {
        let (situation, shot) = staged.situation(&self.setup);
        for (mut position, mut previous, player) in &mut self.things {
            position.0 = match player {
                Some(Player(Side::Near)) => on_ground(staged.near),
                Some(Player(Side::Far)) => on_ground(staged.far),
                None => situation.ball,
            };
            previous.0 = position.0;
        }
        let (flight, unsaid) = (Flight::plan(situation.ball, shot), self.journal.next_id());
        let stroke = Stroke::new(Side::Near, staged.near, flight, situation.receiver, unsaid);
        self.play.abandon_rally();
        self.play.stroke = Some(stroke);
        self.play.recap.winning_shot = None;
        self.clock.rest();
    }
}

/// Puts everything where the staged shot has it, with the skills as they now are.
pub fn set_stage(mut hand: Stagehand, staged: Option<Res<Staged>>) {
    if let Some(staged) = staged.filter(|_| *hand.state == TennisState::Staging) {
        hand.arrange(*staged);
    }
}

/// Everything that playing the staged shot touches.
#[derive(SystemParam)]
pub struct StagedShot<'w, 's> {
    court: Option<Court<'w, 's>>,
    staged: Option<Res<'w, Staged>>,
    state: Res<'w, State<TennisState>>,
    next: ResMut<'w, NextState<TennisState>>,
    setup: Res<'w, TennisSetup>,
}

impl StagedShot<'_, '_> {
    pub fn hit(&mut self) -> Result<(), Refusal> {
        let (Some(court), Some(staged), TennisState::Staging) =
            (&mut self.court, &self.staged, self.state.get())
        else {
            return Err(Refusal::new("no shot is staged"));
        };
        let (situation, shot) = staged.situation(&self.setup);
        court.launch(Side::Near, situation, shot, None);
        self.next.set(TennisState::Rally);
        Ok(())
    }
}
