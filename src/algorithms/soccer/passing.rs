//! Whether to pass, to whom, and along the ground or over the top.

use std::ops::Range;

use bevy_math::Vec2;

use super::{
    ball::Hold,
    field::{Field, Figure, least},
    pitch::{self, AREA, HALF, Team},
    tree::Role,
};

/// An opponent this near the way ahead is pressing.
const PRESSED: f32 = 3.0;
/// In metres.
const GROUND_RANGE: Range<f32> = 4.0..30.0;
const LONG_RANGE: Range<f32> = 16.0..45.0;
/// A long pass is dropped at a supporter's feet, or this far ahead for them to run on to.
const LEAD: f32 = 8.0;
/// How far a long pass goes before it is over everyone's head.
const TAKE_OFF: f32 = 3.0;
/// What a passer allows for a long pass going astray.
const SCATTER: f32 = 1.5;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pass {
    /// The supporter's place in the field's list.
    pub to: usize,
    pub spot: Vec2,
    pub is_long: bool,
}

impl Field {
    /// The best pass to a supporter, if that beats keeping the ball.
    pub fn best_pass(&self, team: Team, hold: Hold, may_go_long: bool) -> Option<Pass> {
        let place = self.ball.place;
        let goal = team.other().goal();
        let supporters = self.team(team).filter(|(_, one)| one.role == Role::Support);
        let on_the_ground = supporters.clone().filter_map(|it| self.ground_pass(it));
        let over_the_top = (supporters.filter(|_| may_go_long))
            .flat_map(|it| [0.0, LEAD].map(|lead| self.long_pass(it, lead)))
            .flatten();
        let options = on_the_ground.chain(over_the_top).map(|(pass, clearance)| {
            let gain = place.distance(goal) - pass.spot.distance(goal);
            let room = self.room(team, pass.spot);
            let worth = 2.0 * clearance.min(1.0) + 0.15 * gain + 0.2 * room.min(7.0);
            (pass, -worth)
        });
        let ahead = place.move_towards(goal, 2.0);
        let keeping = match self.room(team, ahead) {
            // A restart has to be taken in the end, however poor the choice.
            _ if self.tick < hold.safe_until => (hold.safe_until - self.tick) as f32 * 0.15 - 6.0,
            ..PRESSED => 1.0,
            _ => 4.6,
        };
        let (pass, cost) = least(options)?;
        (-cost > keeping).then_some(pass)
    }

    /// With the metres by which the best-placed opponent would miss it.
    fn ground_pass(&self, (to, mate): (usize, &Figure)) -> Option<(Pass, f32)> {
        let (place, is_long) = (self.ball.place, false);
        let spot = pitch::inside(mate.place + mate.velocity * 0.4, 1.5);
        let clearance = self.clearance(mate.shirt.team, place, spot);
        let is_in_range = GROUND_RANGE.contains(&spot.distance(place));
        is_in_range.then_some((Pass { to, spot, is_long }, clearance))
    }

    /// Opponents can stop it only as it rises, or by being first to where it comes down.
    fn long_pass(&self, (to, mate): (usize, &Figure), lead: f32) -> Option<(Pass, f32)> {
        let (team, place, is_long) = (mate.shirt.team, self.ball.place, true);
        let spot = pitch::inside(mate.place + Vec2::X * team.forward() * lead, 3.0);
        let spot = spot.with_x(spot.x.clamp(AREA - HALF.x, HALF.x - AREA));
        let rising = self.clearance(team, place, place.move_towards(spot, TAKE_OFF));
        let head_start = self.room(team, spot) - mate.place.distance(spot);
        let is_in_range = LONG_RANGE.contains(&spot.distance(place));
        is_in_range.then_some((Pass { to, spot, is_long }, rising.min(head_start - SCATTER)))
    }
}
