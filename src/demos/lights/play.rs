//! What the puzzle is made of: its lights, and how far the rule has got.

use crate::{
    algorithms::lights::{Cell, Chase, Fate, Period, Size},
    lab::prelude::*,
};

/// The light of one cell. Their ids go row by row.
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq, Serialize)]
#[require(Id)]
pub struct Light {
    pub on: bool,
    /// The pass, from 1, in which the rule last pressed it, or 0.
    pub pressed_in: u32,
}

impl Light {
    /// Gives the change in the number of lights that are on.
    #[inline]
    pub(super) fn toggle(&mut self) -> i64 {
        self.on ^= true;
        if self.on { 1 } else { -1 }
    }
}

/// How far the rule, or a solution, has got.
#[derive(Resource, Debug, Clone, Serialize)]
pub(super) struct Play {
    pub size: Size,
    pub chase: Chase,
    /// Finished passes.
    pub passes: u32,
    pub presses: u64,
    pub lit: u64,
    /// The presses of the last step or action.
    pub latest: Vec<Cell>,
    /// Whether the last thing to happen was a step of the rule.
    #[serde(skip)]
    pub has_chased: bool,
    /// The presses of a solution that are still to come, last first.
    pub plan: Vec<Cell>,
    /// Where the rule leads, and the pass after which that was worked out.
    pub forecast: Option<(Fate, u32)>,
    /// The event that the present course of things goes back to.
    pub cause: EventId,
}

impl Play {
    /// The cycle's length, once the board is on it.
    pub fn cycle(&self) -> Option<Period> {
        match self.forecast? {
            (Fate::Cycles { after, period }, made) if u64::from(self.passes - made) >= after => {
                Some(period)
            }
            _ => None,
        }
    }
}
