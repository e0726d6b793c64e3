//! The decision that the debugger is on: its steps, and what can be seen at the present one.

use std::{collections::BTreeSet, sync::Arc};

use crate::lab::hunt::Place;
use crate::lab::{
    refusal::Refusal,
    script::{
        decision::Decision,
        tracer::{Snapshot, Step, Trace, Wanted},
    },
    task::{Task, finished},
};

/// Snapshots are fetched for this many steps to either side.
const REACH: usize = 24;

/// The step to start on, once a decision's steps are known.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Landing {
    #[default]
    Start,
    End,
    FirstBreakpoint,
    LastBreakpoint,
}

type Tracing = Task<Result<Trace, Refusal>>;

pub(super) struct Pursuit {
    pub place: Place,
    pub decision: Arc<dyn Decision>,
    /// Empty until they have been found.
    pub steps: Vec<Step>,
    pub at: usize,
    pub failure: Option<Refusal>,
    landing: Landing,
    outlining: Option<Tracing>,
    /// Each with the number of its first step.
    snapshots: (usize, Vec<Snapshot>),
    fetching: (usize, Option<Tracing>),
}

impl Pursuit {
    pub fn start(place: Place, decision: Arc<dyn Decision>, landing: Landing) -> Self {
        Self {
            outlining: Some(trace(&decision, Wanted::Steps)),
            place,
            decision,
            steps: Vec::new(),
            at: 0,
            failure: None,
            landing,
            snapshots: Default::default(),
            fetching: Default::default(),
        }
    }

    /// Takes in what has been traced, and asks for what is lacking. Gives whether more is to come.
    pub fn follow(&mut self, breakpoints: &BTreeSet<u16>) -> bool {
        let mut traced =
            |task: &mut Option<Tracing>| finished(task)?.map_err(|it| self.failure = Some(it)).ok();
        let (outline, fetched) = (traced(&mut self.outlining), traced(&mut self.fetching.1));
        if let Some(Trace { steps, .. }) = outline {
            let breaks = |step: &Step| step.breaks(breakpoints);
            let at = match self.landing {
                Landing::Start => None,
                // A function that has returned has no variables left to show.
                Landing::End => steps.last().and_then(|last| {
                    (steps.iter()).rposition(|it| !it.is_return && it.depth <= last.depth)
                }),
                Landing::FirstBreakpoint => steps.iter().position(breaks),
                Landing::LastBreakpoint => steps.iter().rposition(breaks),
            };
            (self.at, self.steps) = (at.unwrap_or(0), steps);
        }
        if let Some(Trace { snapshots, .. }) = fetched {
            self.snapshots = (self.fetching.0, snapshots);
        }
        let (first, task) = &self.fetching;
        let is_asked = (task.is_some()
            || *first == self.snapshots.0 && !self.snapshots.1.is_empty())
            && (*first..first + 2 * REACH).contains(&self.at);
        if !is_asked && !self.steps.is_empty() && self.failure.is_none() {
            let first = self.at.saturating_sub(REACH);
            let wanted = Wanted::Snapshots(first..first + 2 * REACH);
            self.fetching = (first, Some(trace(&self.decision, wanted)));
        }
        self.outlining.is_some() || self.fetching.1.is_some()
    }

    pub fn step(&self) -> Option<Step> {
        self.steps.get(self.at).copied()
    }

    /// Of the step that is `back` before the present one.
    pub fn snapshot(&self, back: usize) -> Option<&Snapshot> {
        let (first, snapshots) = &self.snapshots;
        snapshots.get(self.at.checked_sub(first + back)?)
    }
}

fn trace(decision: &Arc<dyn Decision>, wanted: Wanted) -> Tracing {
    let decision = decision.clone();
    Task::spawn(async move |progress| decision.trace(wanted, progress).await)
}
