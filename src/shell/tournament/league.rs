//! One demo's tournament in the window, and the background work that fills it in.

use std::{
    mem,
    sync::{Arc, Mutex},
    time::Duration,
};

use crate::{
    lab::{
        experiment::all_cores,
        refusal::Refusal,
        task::{self, Task, finished},
        tournament::{Batch, Entrant, Game, Results, Rules, Source, Tournament},
    },
    platform::Instant,
};

/// Batches of games grow until each takes about this long.
const BATCH: Duration = Duration::from_millis(300);
const UNPOISONED: &str = "nothing panics while it holds the lock";

pub struct League {
    pub results: Results,
    pub picked: Option<Picked>,
    task: Option<Task<Result<(), Refusal>>>,
    /// Games that the task has played since the last frame.
    played: Arc<Mutex<Vec<Game>>>,
}

/// An entrant and, if a result was clicked, its opponent.
#[derive(Clone, Copy, PartialEq)]
pub struct Picked(pub u8, pub Option<u8>);

impl League {
    pub fn new(rules: Rules) -> Self {
        let empty = Tournament::new(rules, Vec::new());
        Self {
            results: Results::new(empty.expect("it is within every limit")),
            picked: None,
            task: None,
            played: Arc::default(),
        }
    }

    pub fn tournament(&self) -> &Tournament {
        &self.results.tournament
    }

    /// Keeps the games that still hold, and plays the others. A refusal changes nothing.
    pub fn change(
        &mut self,
        change: impl FnOnce(&mut Rules, &mut Vec<Entrant>),
    ) -> Result<(), Refusal> {
        let Tournament {
            rules, entrants, ..
        } = self.tournament();
        let (mut rules, mut entrants) = (rules.clone(), entrants.clone());
        change(&mut rules, &mut entrants);
        let results = Results::new(Tournament::new(rules, entrants)?);
        let earlier = mem::replace(&mut self.results, results);
        self.results.inherit(earlier);
        self.picked = None;
        self.play_on();
        Ok(())
    }

    /// One that is in already gives way to its new version.
    pub fn add(&mut self, more: Vec<Entrant>) -> Result<(), Refusal> {
        let is_same = |a: &Entrant, b: &Entrant| {
            a.source == b.source && (a.name == b.name || matches!(a.source, Source::File(_)))
        };
        self.change(|_, entrants| {
            entrants.retain(|old| !more.iter().any(|new| is_same(old, new)));
            entrants.extend(more);
        })
    }

    pub fn play_on(&mut self) {
        self.played = Arc::default();
        let (tournament, played) = (self.results.tournament.clone(), self.played.clone());
        let fixtures = self.results.remaining();
        self.task = Some(Task::spawn(async move |progress| {
            let (mut left, mut size) = (&fixtures[..], all_cores().get());
            while let Some(next) = left.split_off(..size.min(left.len()))
                && !next.is_empty()
            {
                let (batch, began) = (Batch(tournament.clone(), next.to_vec()), Instant::now());
                let games = task::answer(&batch, &progress.for_part()).await?;
                played.lock().expect(UNPOISONED).extend(games);
                progress.advance(0)?;
                size = match began.elapsed() < BATCH {
                    true => size * 2,
                    false => (size / 2).max(4 * all_cores().get()).min(size),
                };
            }
            Ok(())
        }));
    }

    pub fn stop(&mut self) {
        self.task = None;
    }

    pub fn is_playing(&self) -> bool {
        self.task.is_some()
    }

    /// Takes in the games that have been played.
    pub fn poll(&mut self) -> Result<(), Refusal> {
        let outcome = finished(&mut self.task);
        let games = mem::take(&mut *self.played.lock().expect(UNPOISONED));
        games.into_iter().for_each(|game| self.results.record(game));
        outcome.unwrap_or(Ok(()))
    }
}
