//! A team against one opponent, on many seeds and from both ends.

use std::ops::Range;

use super::super::{
    TeamSetup,
    fixture::{self, Rules},
};
use crate::{
    algorithms::soccer::pitch::Team,
    lab::{
        experiment::{all_cores, in_order},
        prelude::*,
    },
};

#[derive(Serialize, Deserialize)]
pub struct Series {
    pub team: TeamSetup,
    pub opponent: TeamSetup,
    pub rules: Rules,
    pub seeds: Range<u64>,
}

/// One match of a series, as its team saw it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Played {
    pub seed: u64,
    pub side: Team,
    /// For, then against.
    pub goals: [u32; 2],
}

impl Job for Series {
    type Answer = Vec<Played>;
    type Error = Refusal;

    /// Progress counts matches.
    fn run(&self, progress: &Progress) -> Result<Vec<Played>, Refusal> {
        let play = |index: u64, progress: &Progress| {
            let (seed, side) = (self.seeds.start + index / 2, Team::BOTH[index as usize % 2]);
            let teams = Team::BOTH.map(|it| {
                if it == side {
                    &self.team
                } else {
                    &self.opponent
                }
            });
            let goals = fixture::play(teams, self.rules, seed, progress)?;
            let goals = [side, side.other()].map(|it| goals[it as usize]);
            Ok(Played { seed, side, goals })
        };
        let (count, mut all) = (2 * (self.seeds.end - self.seeds.start), Vec::new());
        in_order(count, all_cores(), progress, play, |played| {
            all.push(played);
            Ok(())
        })?;
        Ok(all)
    }
}
