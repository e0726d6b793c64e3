//! A scene with settings that were asked for, which win over the changes recorded in it.

use std::{fmt, path};

use serde::{Deserialize, Serialize};

use super::Scene;
use crate::lab::{
    input::{Input, Timed},
    refusal::Refusal,
    settings::Applies,
    setup::{Changes, Setup, is_within, touches},
    words::grouped,
};

/// The recorded changes of one setting that gave way to a value that was asked for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replaced {
    /// As it was asked for.
    pub path: String,
    /// How many there were.
    pub changes: u64,
    /// That of the first.
    pub tick: u64,
    /// That of the last, as RON, if it was of just this setting and is short enough to quote.
    pub value: Option<String>,
}

impl fmt::Display for Replaced {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (path, tick) = (&self.path, grouped(self.tick));
        let to = |lead| {
            self.value
                .as_ref()
                .map(|value| format!("{lead} to {value}"))
        };
        match self.changes {
            1 => write!(
                f,
                "This replaces the recorded change of {path}{} at tick {tick}.",
                to("").unwrap_or_default()
            ),
            many => write!(
                f,
                "This replaces the {many} recorded changes of {path} from tick {tick} on{}.",
                to(", the last").unwrap_or_default()
            ),
        }
    }
}

impl Scene {
    /// With another seed, and settings that hold from tick 0 whatever was recorded. Paths are
    /// taken from the working folder.
    pub fn varied(mut self, seed: Option<u64>, changes: &Changes) -> Result<Self, Refusal> {
        if seed.is_none() && changes.is_empty() {
            return Ok(self);
        }
        self.seed = seed.unwrap_or(self.seed);
        self.setup = self.setup.with(changes)?;
        self.uphold(changes, 0);
        if let Some(moment) = &mut self.moment {
            moment.digest = None;
        }
        self.with_paths(|path| Ok(path::absolute(path).unwrap_or_else(|_| path.into())))
    }

    /// With live settings that hold from just after the actions of `tick`, or from the start if
    /// that is 0.
    pub fn varied_from(mut self, tick: u64, changes: &Changes) -> Result<Self, Refusal> {
        if tick == 0 {
            return self.varied(None, changes);
        }
        self.setup_at(tick).with(changes)?;
        if self.setup.effect(changes) == Applies::Restart {
            return Err(Refusal::new(
                "that change restarts the run, so it can only be compared from the start",
            ));
        }
        let first = self.first_action_from(tick);
        self.uphold(changes, first);
        let input = Input::Set(changes.clone());
        self.actions.insert(first, Timed { tick, input });
        Ok(self)
    }

    /// What [`varied_from`](Self::varied_from) would take out to change the settings at `paths`.
    pub fn replaced_by<'a>(
        &self,
        paths: impl IntoIterator<Item = &'a String>,
        tick: u64,
    ) -> Vec<Replaced> {
        let later = &self.actions[self.first_action_from(tick)..];
        let replaced = |path: &String| {
            let mut recorded = recorded(later).filter(|(_, changes)| touches(changes, path));
            let first = recorded.next()?;
            let (changes, (_, last)) = recorded.fold((1, first), |(n, _), next| (n + 1, next));
            Some(Replaced {
                path: path.clone(),
                changes,
                tick: first.0,
                value: last.get(path).filter(|value| value.len() <= 40).cloned(),
            })
        };
        paths.into_iter().filter_map(replaced).collect()
    }

    /// The setup after the actions of `tick`.
    pub fn setup_at(&self, tick: u64) -> Setup {
        let earlier = self.setups(|_| true).take_while(|&(at, _)| at <= tick);
        earlier
            .last()
            .map_or_else(|| self.setup.clone(), |(_, setup)| setup)
    }

    /// The setup at the start, and then with the tick of each recorded change that is `wanted`.
    pub fn setups(&self, wanted: impl Fn(&Changes) -> bool) -> impl Iterator<Item = (u64, Setup)> {
        let changes = recorded(&self.actions).filter(move |(_, changes)| wanted(changes));
        let later = changes.scan(self.setup.clone(), |setup, (tick, changes)| {
            // A replay skips a change that does not fit, too.
            *setup = setup.spliced(changes).unwrap_or_else(|_| setup.clone());
            Some((tick, setup.clone()))
        });
        [(0, self.setup.clone())].into_iter().chain(later)
    }

    /// Whether the two differ in nothing but how they look, and where they open.
    pub fn is_same_run(&self, other: &Self) -> bool {
        (self.seed, &self.actions) == (other.seed, &other.actions)
            && self.setup.effect(&self.setup.changes_to(&other.setup)) == Applies::View
    }

    /// Its tick, or 0 if there is none.
    pub fn last_action(&self) -> u64 {
        self.actions.last().map_or(0, |action| action.tick)
    }

    /// The number of the first action that comes after a change made from `tick`.
    fn first_action_from(&self, tick: u64) -> usize {
        self.actions
            .partition_point(|action| tick > 0 && action.tick <= tick)
    }

    /// Stops the actions from number `first` on from undoing what was `asked` for.
    fn uphold(&mut self, asked: &Changes, first: usize) {
        for Timed { tick, input } in self.actions.split_off(first) {
            let Input::Set(mut changes) = input else {
                self.actions.push(Timed { tick, input });
                continue;
            };
            changes.retain(|path, _| !asked.keys().any(|asked| is_within(path, asked)));
            // A change to something larger still sets the rest of it, and this part is put back.
            let mut again = asked.clone();
            again.retain(|path, _| touches(&changes, path));
            let kept = [changes, again]
                .into_iter()
                .filter(|changes| !changes.is_empty());
            self.actions.extend(kept.map(|changes| Timed {
                tick,
                input: Input::Set(changes),
            }));
        }
    }
}

fn recorded(actions: &[Timed]) -> impl Iterator<Item = (u64, &Changes)> {
    actions.iter().filter_map(|action| match &action.input {
        Input::Set(changes) => Some((action.tick, changes)),
        Input::Do(_) | Input::Put(_) => None,
    })
}
