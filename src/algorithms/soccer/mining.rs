//! Finding loops and recurring chains in a record, from its causes alone.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{
    TICKS_A_SECOND,
    facts::Fact,
    pitch::{Shirt, Team},
    record::{Deed, HappeningId, Record, Touch},
    tree::Role,
};

/// A decision oscillates once it has brought itself about this many times running.
const LAPS: usize = 3;
const LONGEST_LAP: u32 = 5 * TICKS_A_SECOND;
/// The most steps in a pattern.
const LONGEST: usize = 3;

/// The recent decisions that led to this one through nothing but decisions, itself included.
fn decisions_behind(record: &Record, end: HappeningId) -> BTreeSet<HappeningId> {
    let (mut found, mut waiting) = (BTreeSet::new(), vec![end]);
    while let Some(id) = waiting.pop() {
        let happening = &record[id];
        let is_recent = record[end].tick - happening.tick <= LONGEST_LAP;
        if is_recent && happening.deed.is_decision() && found.insert(id) {
            waiting.extend(&happening.causes);
        }
    }
    found
}

/// If this decision keeps causing itself, the time before that it was made.
pub fn oscillation(record: &Record, decision: HappeningId) -> Option<HappeningId> {
    let time_before = |&end: &HappeningId| {
        let mut earlier = decisions_behind(record, end).into_iter().rev().skip(1);
        earlier.find(|&id| record[id].deed.is_like(record[end].deed))
    };
    let mut laps = std::iter::successors(Some(decision), time_before).skip(1);
    let latest = laps.next()?;
    laps.nth(LAPS - 2).map(|_| latest)
}

/// One lap of an oscillation: all that lies on a path of causes from its start to its end.
pub fn lap(record: &Record, start: HappeningId, end: HappeningId) -> Vec<HappeningId> {
    let mut lap = vec![start];
    for id in decisions_behind(record, end) {
        if record[id].causes.iter().any(|cause| lap.contains(cause)) {
            lap.push(id);
        }
    }
    lap
}

/// A deed with its particulars left out. Players are numbered from 0 as they come into a pattern.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Step {
    Turn(u8, Fact, bool),
    Role(u8, Role),
    Touch(u8, Touch),
    Pass(u8, u8),
    LongPass(u8, u8),
    Tired(u8),
    Recovered(u8),
    Goal,
    Out,
    Loose,
    Oscillation,
    ByHand,
}

/// A chain of main causes, which may recur with other players in other places.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Pattern {
    /// Whose the last step is.
    pub team: Option<Team>,
    pub steps: Vec<Step>,
}

/// A happening and its main causes, latest first. Receiving is counted as part of the pass.
fn spine(record: &Record, end: HappeningId) -> impl Iterator<Item = Deed> {
    let ids = std::iter::successors(Some(end), |&id| record[id].causes.first().copied());
    ids.filter(move |&id| id == end || !is_reception(record[id].deed))
        .map(|id| record[id].deed)
}

fn is_reception(deed: Deed) -> bool {
    matches!(deed, Deed::Touch(_, Touch::Receive))
}

impl Pattern {
    /// The pattern of the chain that ends here, as far back as any edit of a tree.
    pub fn ending(record: &Record, end: HappeningId) -> Self {
        let earlier = spine(record, end).take(LONGEST).skip(1);
        let plays = earlier.take_while(|deed| !matches!(deed, Deed::Edit(_)));
        Self::last_steps(record, end, 1 + plays.count())
    }

    fn last_steps(record: &Record, end: HappeningId, count: usize) -> Self {
        Self::of(&spine(record, end).take(count).collect::<Vec<_>>())
    }

    fn of(latest_first: &[Deed]) -> Self {
        let mut cast = Vec::new();
        let mut part = |shirt: Shirt| {
            let known = cast.iter().position(|&known| known == shirt);
            known.unwrap_or_else(|| {
                cast.push(shirt);
                cast.len() - 1
            }) as u8
        };
        let steps = latest_first.iter().rev().map(|&deed| match deed {
            Deed::Turn { by, ask, value, .. } => Step::Turn(part(by), ask.fact(), ask.holds(value)),
            Deed::Role { by, role, .. } => Step::Role(part(by), role),
            Deed::Touch(by, touch) => Step::Touch(part(by), touch),
            Deed::Pass { by, to } => Step::Pass(part(by), part(to)),
            Deed::LongPass { by, to } => Step::LongPass(part(by), part(to)),
            Deed::Tired(by) => Step::Tired(part(by)),
            Deed::Recovered(by) => Step::Recovered(part(by)),
            Deed::Goal(_) => Step::Goal,
            Deed::Out => Step::Out,
            Deed::Loose => Step::Loose,
            Deed::Oscillation { .. } => Step::Oscillation,
            Deed::Edit(_) | Deed::Placed(_) => Step::ByHand,
        });
        Self {
            team: latest_first[0].team(),
            steps: steps.collect(),
        }
    }

    pub fn occurs_in(&self, record: &Record) -> bool {
        (record.ids()).any(|id| {
            record[id].deed.team() == self.team
                && Self::last_steps(record, id, self.steps.len()) == *self
        })
    }
}

/// Every run of two or three moves by one team in open play, with the ends of its occurrences.
pub fn manoeuvres(record: &Record) -> BTreeMap<Pattern, Vec<HappeningId>> {
    let is_move = |deed: Deed| match deed {
        Deed::Touch(_, touch) => !matches!(touch, Touch::Restart(_) | Touch::Receive),
        _ => deed.is_on_the_ball() || matches!(deed, Deed::Goal(_)),
    };
    let mut found: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for end in record.ids().filter(|&id| is_move(record[id].deed)) {
        let team = record[end].deed.team();
        let moves = spine(record, end).take_while(|&deed| is_move(deed) && deed.team() == team);
        let moves: Vec<_> = moves.take(LONGEST).collect();
        for length in 2..=moves.len() {
            let pattern = Pattern::of(&moves[..length]);
            found.entry(pattern).or_default().push(end);
        }
    }
    found
}
