//! How running tires a player, and what tiredness costs them.
//!
//! Energy goes from 1, which is fresh, to 0. Everyone spends and regains it by the same rule.

use super::{TICK, tree::Role};

/// The share of their speed that a player can keep up for ever.
const JOG: f32 = 0.75;
/// The energy that a second of sprinting takes.
const DRAIN: f32 = 0.04;
/// The share of the missing energy that comes back in a second.
const RECOVERY: f32 = 0.04;
/// The share of their speed that a player with no energy has lost.
const FADING: f32 = 0.55;
/// Within this many metres of their place, a player jogs to it.
const NEAR: f32 = 6.0;
/// The share of their speed that they add for each metre beyond that.
const HURRY: f32 = 0.06;

/// The share of their fresh speed that a player with this energy can reach.
pub fn pace(energy: f32) -> f32 {
    1.0 - FADING * (1.0 - energy)
}

/// The share of that speed which they choose to use, this far from their target. Going for the ball
/// is a race, and keeping a position is not.
pub fn urgency(role: Role, distance: f32) -> f32 {
    match role {
        Role::Chase | Role::Carry | Role::KeepGoal => 1.0,
        Role::Support | Role::Mark | Role::Defend => {
            (JOG + HURRY * (distance - NEAR)).clamp(JOG, 1.0)
        }
    }
}

/// The energy left after a tick at `effort`, the share that they use of the speed that they can
/// reach. Only what is beyond a jog costs anything.
pub fn after_a_tick(energy: f32, effort: f32, tiredness: f32) -> f32 {
    let strain = ((effort - JOG) / (1.0 - JOG)).clamp(0.0, 1.0);
    let gain = RECOVERY * (1.0 - energy) - tiredness * DRAIN * strain;
    (energy + gain * TICK).clamp(0.0, 1.0)
}

/// The chance that a tackle wins the ball. It is even unless one of the two is fresher.
pub fn tackling_chance(tackler: f32, carrier: f32) -> f64 {
    (0.5 + 0.5 * f64::from(tackler - carrier)).clamp(0.0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algorithms::soccer::TICKS_A_SECOND;

    /// Sprinting from fresh, e' = 0.04 (1 − e) − 0.04, and so e = exp(−0.04 t).
    #[test]
    fn a_sprint_tires_as_the_closed_form_says_and_a_jog_restores() {
        let after = |energy, effort| {
            (0..20 * TICKS_A_SECOND).fold(energy, |energy, _| after_a_tick(energy, effort, 1.0))
        };
        let left = libm::expf(-0.04 * 20.0);
        assert!((after(1.0, 1.0) - left).abs() < 1e-3);
        assert!((after(0.0, JOG) - (1.0 - left)).abs() < 1e-3);
        assert_eq!(after(1.0, JOG), 1.0);
    }
}
