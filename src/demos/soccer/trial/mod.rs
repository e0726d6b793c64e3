//! "Is my team better?": a team plays its original and every named team, in the background.

mod answer;
pub mod page;
pub mod series;
mod table;

use std::time::Duration;

use self::series::{Played, Series};
use super::{
    Soccer, SoccerSetup, TeamSetup,
    club::{
        Dugout,
        file::{Named, ORIGINAL},
    },
    fixture::Rules,
};
use crate::{
    algorithms::soccer::{pitch::Team, standing::Standing},
    shell::prelude::*,
};

/// Each is played from both ends.
const FIRST_SEEDS: u64 = 50;
const MOST_SEEDS: u64 = 16 * FIRST_SEEDS;
/// The original is met this many times as often, since the answer rests on it and it is often close.
const EMPHASIS: u64 = 3;

pub(super) fn plugin(app: &mut App) {
    app.show::<Soccer>().resource::<Trials>().on_input(carry_on);
}

#[derive(Resource, Default)]
pub struct Trials {
    /// Blue's, then Orange's.
    latest: [Option<Trial>; 2],
    /// Whose is shown, in place of the tree.
    pub shown: Option<Team>,
}

struct Trial {
    side: Team,
    team: TeamSetup,
    rules: Rules,
    rows: Vec<Row>,
    /// The names of the teams that are the same as this one, or as its original.
    left_out: Vec<String>,
    /// How many each opponent but the original is to be met on.
    seeds: u64,
    /// The series under way, which is that of the first unfinished row.
    task: Option<Task<Result<Vec<Played>, Refusal>>>,
}

struct Row {
    opponent: Named,
    matches: Vec<Played>,
}

impl Trials {
    /// Shows this side's trial, and plays whatever of it has not been played as things now are.
    fn ask(&mut self, side: Team, dugout: &mut Dugout) {
        dugout.read_teams();
        let mut trial = Trial::new(side, dugout);
        let last = self.latest[side as usize].take();
        if let Some(last) = last.filter(|last| !last.is_stale(&dugout.setup)) {
            trial.seeds = last.seeds;
            for old in last.rows {
                let mut rows = trial.rows.iter_mut();
                if let Some(row) = rows.find(|row| row.opponent == old.opponent) {
                    *row = old;
                }
            }
        }
        trial.play_on();
        dugout.controls.send(Request::Pause);
        (self.latest[side as usize], self.shown) = (Some(trial), Some(side));
    }
}

impl Trial {
    fn new(side: Team, dugout: &Dugout) -> Self {
        let (team, original) = (dugout.setup.team(side).as_played(), dugout.original(side));
        let before = original.team.as_played();
        let is_same = |named: &Named| [&team, &before].contains(&&named.team.as_played());
        let (same, others): (Vec<_>, Vec<_>) = dugout.club.teams().partition(is_same);
        let opponents = (before != team).then_some(original);
        let rows = opponents.into_iter().chain(others).map(|opponent| Row {
            opponent,
            matches: Vec::new(),
        });
        Self {
            side,
            team,
            rules: Rules::of(&dugout.setup),
            rows: rows.collect(),
            left_out: same.into_iter().map(|named| named.name).collect(),
            seeds: FIRST_SEEDS,
            task: None,
        }
    }

    /// Whether the team or the rules have changed since it was played.
    fn is_stale(&self, setup: &SoccerSetup) -> bool {
        self.team != setup.team(self.side).as_played() || self.rules != Rules::of(setup)
    }

    /// `None` if the team is still its original.
    fn against_original(&self) -> Option<&Row> {
        self.rows.first().filter(|row| row.is_original())
    }

    fn seeds_for(&self, row: &Row) -> u64 {
        self.seeds * if row.is_original() { EMPHASIS } else { 1 }
    }

    /// The share of its matches that have been played, while it is playing.
    fn progress(&self) -> Option<f32> {
        let under_way = self.task.as_ref()?.progress().done() / 2;
        let played: u64 = self.rows.iter().map(Row::seeds).sum();
        let all: u64 = self.rows.iter().map(|row| self.seeds_for(row)).sum();
        Some((played + under_way) as f32 / all as f32)
    }

    /// The first row with seeds still to play.
    fn unfinished(&self) -> Option<usize> {
        self.rows
            .iter()
            .position(|row| row.seeds() < self.seeds_for(row))
    }

    fn play_on(&mut self) {
        self.task = self.unfinished().map(|row| {
            Task::of(Series {
                team: self.team.clone(),
                opponent: self.rows[row].opponent.team.clone(),
                rules: self.rules,
                seeds: self.rows[row].seeds()..self.seeds_for(&self.rows[row]),
            })
        });
    }
}

impl Row {
    fn is_original(&self) -> bool {
        self.opponent.name == ORIGINAL
    }

    fn seeds(&self) -> u64 {
        self.matches.len() as u64 / 2
    }

    fn standing(&self) -> Standing {
        self.matches.iter().map(|played| played.goals).collect()
    }

    /// The seed of the match on this side whose goals were nearest to the means.
    fn typical_seed(&self, side: Team) -> Option<u64> {
        let standing = self.standing();
        let oddness = |played: &&Played| {
            let [scored, conceded] = played.goals.map(|goals| goals * standing.played());
            scored.abs_diff(standing.scored) + conceded.abs_diff(standing.conceded)
        };
        let own = self.matches.iter().filter(|played| played.side == side);
        Some(own.min_by_key(oddness)?.seed)
    }
}

/// Takes in each series as it ends, and starts the next. A trial that has gone stale stops.
fn carry_on(
    mut trials: ResMut<Trials>,
    mut notices: ResMut<Notices>,
    mut wake: ResMut<Wake>,
    setup: Res<SoccerSetup>,
) {
    for trial in trials.latest.iter_mut().flatten() {
        if trial.is_stale(&setup) {
            trial.task = None;
        } else if trial.task.is_some() {
            wake.after(Duration::from_millis(100));
        }
        match (finished(&mut trial.task), trial.unfinished()) {
            (Some(Ok(matches)), Some(row)) => {
                trial.rows[row].matches.extend(matches);
                trial.play_on();
            }
            (Some(Err(refusal)), _) => notices.problem(refusal),
            _ => {}
        }
    }
}
