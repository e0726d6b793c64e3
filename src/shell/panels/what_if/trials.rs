//! How many runs an experiment makes, and how long each is.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::{
    lab::{
        demo::Length,
        registry::Entry,
        runner::Until,
        running::Running,
        scene::{LAST_TICK, Scene},
    },
    shell::{panels::TickNames, widgets},
};

/// Where the slider starts for a demo whose runs end by themselves.
const USUAL_TICKS: u64 = 3600;

#[derive(Default, Clone)]
pub(super) struct Trials {
    /// `None` leaves the length to each run.
    ticks: Option<u64>,
    seeds: u64,
}

impl Trials {
    pub(super) fn of(demo: &Entry) -> Self {
        Self {
            ticks: None,
            seeds: if demo.is_random { 20 } else { 1 },
        }
    }

    /// From the scene's own.
    pub(super) fn seeds(&self, scene: &Scene) -> RangeInclusive<u64> {
        scene.seed..=scene.seed.saturating_add(self.seeds - 1)
    }

    /// For a change made at tick `from`, which is where the length is counted from. Unless the
    /// person has set one, the runs get as far as the person has: to tick `now`.
    pub(super) fn until(&self, scene: &Scene, from: u64, now: u64) -> Until {
        match self.ticks {
            Some(ticks) => Until::EndOr(from + ticks),
            None => {
                let usual = usual_ticks(scene.demo, (scene.demo.length)(&scene.setup));
                let least = usual.filter(|_| from > 0).map_or(0, |ticks| from + ticks);
                Until::for_trial(scene, least.max(now))
            }
        }
    }

    pub(super) fn show(&mut self, world: &World, ui: &mut Ui) {
        let Running { demo, setup, .. } = world.resource();
        let usual = usual_ticks(demo, (demo.length)(setup));
        let lengths = [
            match usual {
                Some(_) => (
                    "Long enough",
                    "Each run lasts long enough to show its outcomes",
                ),
                None => ("To the end", "Each run goes on to its own end"),
            },
            ("A set length", "A run that ends sooner stops there"),
        ];
        let usual = usual.unwrap_or(USUAL_TICKS);
        if let Some(picked) = widgets::button_row(ui, &lengths, Some(self.ticks.is_some().into())) {
            self.ticks = (picked == 1).then_some(self.ticks.unwrap_or(usual));
        }
        let slider = |label, help, unit, most: f64| widgets::Slider {
            label,
            help,
            unit,
            range: (1.0, most),
            whole: true,
            logarithmic: true,
        };
        if let Some(ticks) = &mut self.ticks {
            let (unit, each) = TickNames::of(world).unit();
            let longest = (usual * 100).min(LAST_TICK) as f64 / each;
            let chosen = slider("Run for", "", unit, longest).show(ui, *ticks as f64 / each);
            *ticks = chosen.map_or(*ticks, |new| (new * each) as u64);
        }
        if demo.is_random {
            let help = "Each seed is another world to try it in.";
            let chosen = slider("Seeds", help, "", 1000.0).show(ui, self.seeds as f64);
            self.seeds = chosen.map_or(self.seeds, |new| new as u64);
        }
    }
}

/// How long an experiment's runs last, if they have no end.
fn usual_ticks(demo: &Entry, length: Length) -> Option<u64> {
    match length {
        Length::Ticks(ticks) => Some(ticks.max(demo.trial_ticks)),
        Length::Timeless | Length::ToTheEnd => None,
    }
}
