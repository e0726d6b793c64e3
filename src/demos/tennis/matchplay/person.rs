//! A person in Near's shoes: what they have asked for, and what their timing is worth.

use bevy::{ecs::system::SystemParam, math::DVec2};

use super::{
    super::{TennisSetup, TennisState, play::Play, setup::Help},
    point::Point,
};
use crate::{
    algorithms::tennis::{
        athlete::Athlete,
        court::{Area, Side},
        shots::Shot,
    },
    lab::prelude::*,
};

/// A swing that starts within this many ticks of the ball's coming is clean.
pub const CLEAN_TICKS: u32 = 22;
/// How far inside the lines full help keeps the aim, in metres.
const HELPED_MARGIN: f64 = 0.7;

#[derive(Component, Reflect, Debug, Clone, Copy, Default, Serialize)]
pub struct Person {
    /// The next shot, and where it is aimed.
    pub order: Option<(Shot, DVec2)>,
    /// The tick of the ball's flight at which they first swung. More clicks change only the aim.
    pub swung: Option<u32>,
    /// The way that the keys say, of length 1 or 0; or a spot that was clicked.
    pub way: DVec2,
    pub goal: Option<DVec2>,
    /// They have taken the running over, until their next stroke.
    pub steers: bool,
}

impl Person {
    pub fn is_clean(&self, age: u32) -> bool {
        self.swung.is_some_and(|swung| age - swung <= CLEAN_TICKS)
    }

    /// The shot, if there is to be one, and how well it is struck.
    pub fn shot(&self, age: u32, help: Help, athlete: &mut Athlete) -> Option<(Shot, DVec2)> {
        let (power, scatter) = match self.order {
            None => (0.8, 2.4),
            Some(_) if self.is_clean(age) => (1.25, 0.7),
            Some(_) => (1.0, 1.0),
        };
        (athlete.power, athlete.scatter) = (athlete.power * power, athlete.scatter * scatter);
        let block = (Shot::Topspin, Side::Far.spot(0.0, 7.5));
        self.order.or((help == Help::Full).then_some(block))
    }

    /// After their stroke, or a dead ball. Keys that are down stay down.
    pub fn start_afresh(&mut self) {
        *self = Self {
            way: self.way,
            steers: self.way != DVec2::ZERO,
            ..default()
        };
    }
}

pub fn can_swing(state: TennisState) -> bool {
    matches!(state, TennisState::Serving | TennisState::Rally)
}

/// Where the person's next shot can be aimed.
pub fn target_area(setup: &TennisSetup, play: &Play, state: TennisState) -> Area {
    let area = match state != TennisState::Rally && play.score.server() == Side::Near {
        true => Side::Far
            .service_box(play.score.serves_from_right())
            .band(0.55..1.0),
        false => Side::Far.half(),
    };
    match setup.help {
        Help::Full => area.inset(HELPED_MARGIN),
        _ => area,
    }
}

/// Everything that a person's action touches.
#[derive(SystemParam)]
pub struct Orders<'w, 's> {
    person: Query<'w, 's, &'static mut Person>,
    point: Option<Res<'w, Point>>,
    play: Res<'w, Play>,
    setup: Res<'w, TennisSetup>,
    state: Res<'w, State<TennisState>>,
}

impl Orders<'_, '_> {
    fn person(&mut self) -> Result<Mut<'_, Person>, Refusal> {
        (self.person.single_mut()).map_err(|_| Refusal::new("that needs the game to be `Play`"))
    }

    pub fn swing(&mut self, spot: DVec2, shot: Shot) -> Result<(), Refusal> {
        let state = *self.state.get();
        if !Side::Far.half().contains(spot) {
            return Err(Refusal::new("that spot is not in Far's court"));
        }
        if !can_swing(state) {
            return Err(Refusal::new("the ball is dead"));
        }
        let spot = target_area(&self.setup, &self.play, state).clamp(spot);
        let strike = self.point.as_ref().and_then(|point| point.strike.as_ref());
        let coming = strike.filter(|it| state == TennisState::Rally && it.hitter == Side::Far);
        let age = coming.map(|strike| strike.age);
        let mut person = self.person()?;
        (person.order, person.swung) = (Some((shot, spot)), person.swung.or(age));
        Ok(())
    }

    pub fn run(&mut self, x: i8, z: i8) -> Result<(), Refusal> {
        let mut person = self.person()?;
        person.way = DVec2::new(x.into(), z.into()).normalize_or_zero();
        person.steers |= person.way != DVec2::ZERO;
        person.goal = None;
        Ok(())
    }

    pub fn run_to(&mut self, spot: DVec2) -> Result<(), Refusal> {
        if !Side::Near.ground().contains(spot) {
            return Err(Refusal::new("that spot is not on your side"));
        }
        let mut person = self.person()?;
        (person.goal, person.steers) = (Some(spot), true);
        Ok(())
    }
}
