//! Whether to pass, and to whom.

use bevy_math::Vec2;

use super::{
    ball::Hold,
    field::{Field, least},
    pitch::{self, Team},
    tree::Role,
};

/// An opponent this near the way ahead is pressing.
const PRESSED: f32 = 3.0;

impl Field {
    /// The supporter to pass to and the spot to aim at, if that beats keeping the ball.
    pub fn best_pass(&self, team: Team, hold: Hold) -> Option<(usize, Vec2)> {
        let place = self.ball.place;
        let goal = team.other().goal();
        let supporters = self.team(team).filter(|(_, one)| one.role == Role::Support);
        let options = supporters.filter_map(|(to, mate)| {
            let spot = pitch::inside(mate.place + mate.velocity * 0.4, 1.5);
            let clearance = self.clearance(team, place, spot);
            let gain = place.distance(goal) - spot.distance(goal);
            let worth =
                2.0 * clearance.min(1.0) + 0.15 * gain + 0.2 * self.room(team, spot).min(7.0);
            let is_in_range = (4.0..30.0).contains(&spot.distance(place));
            is_in_range.then_some(((to, spot), -worth))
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
}
