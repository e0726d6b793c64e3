//! Who has had the ball, and when.

use serde::Serialize;

use super::{
    TICKS_A_SECOND,
    pitch::{MOST_PLAYERS, Shirt},
};

/// The length of one spell, in ticks.
pub const SPELL: u32 = 10 * TICKS_A_SECOND;
/// Nobody is judged until their team's outfield players have had the ball for this many ticks.
const EVIDENCE: u32 = 15 * TICKS_A_SECOND;
/// As multiples of an even share.
const HOGGING: f32 = 1.75;
const STARVING: f32 = 0.35;

#[derive(Debug, Clone, Default, Serialize)]
pub struct Possession {
    /// Each player's ticks on the ball, in each spell.
    #[serde(skip)]
    pub spells: Vec<[u16; MOST_PLAYERS]>,
    pub totals: [u32; MOST_PLAYERS],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extreme {
    Hogger,
    Starved,
}

impl Possession {
    pub fn add(&mut self, tick: u32, holder: Option<usize>) {
        let spell = ((tick - 1) / SPELL) as usize;
        self.spells.resize(spell + 1, [0; MOST_PLAYERS]);
        if let Some(holder) = holder {
            self.spells[spell][holder] += 1;
            self.totals[holder] += 1;
        }
    }

    /// Whether an outfield player has had far more or far less of the ball than their team-mates.
    pub fn extreme(&self, index: usize, shirts: &[Shirt]) -> Option<Extreme> {
        let (shirt, totals) = (shirts[index], &self.totals);
        let outfield = (0..shirts.len())
            .filter(|&mate| shirts[mate].team == shirt.team)
            .skip(1);
        let ticks: u32 = outfield.clone().map(|mate| totals[mate]).sum();
        match (totals[index] * outfield.count() as u32) as f32 / ticks as f32 {
            _ if shirt.number == 1 || ticks < EVIDENCE => None,
            HOGGING.. => Some(Extreme::Hogger),
            ..STARVING => Some(Extreme::Starved),
            _ => None,
        }
    }
}
