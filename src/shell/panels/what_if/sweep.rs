//! Choosing what to sweep, and running it in the background.

use bevy::prelude::*;
use bevy_egui::egui::{Ui, emath::smart_aim::best_in_range_f64};
use itertools::Itertools;

use super::{
    Trials, chosen, is_own_run_on_stage, pick_setting, recall_buttons, show_refusal,
    sweep_charts::Results, variables,
};
use crate::{
    lab::{
        experiment::sweep::{Axis, Sweep},
        input::Input,
        refusal::Refusal,
        running::Running,
        scene::Scene,
        session::Session,
        settings::{Field, Value},
        task::{Task, finished},
    },
    shell::widgets,
};

/// The most values along a curve, and along each side of a heat map.
const STEPS: [usize; 2] = [9, 6];

#[derive(Default)]
pub(super) struct Form {
    ranges: Vec<Range>,
    task: Option<Task<Result<Results, Refusal>>>,
    pub results: Option<Results>,
    refusal: Option<Refusal>,
}

/// A setting to vary and, if it is a number, between which values.
struct Range {
    field: Field,
    ends: [f64; 2],
}

impl Range {
    /// From about half its present value to about twice it, so that no run is a stress test.
    fn around(field: &Field) -> Self {
        let ends = match (&field.value, field.setting.range) {
            (Value::Number(number), Some((least, most))) if number.value > 0.0 => {
                let ends = [0.5, 2.0].map(|factor| (number.value * factor).clamp(least, most));
                ends.map(|end| if number.whole { end.round() } else { end })
            }
            (_, range) => range.unwrap_or_default().into(),
        };
        Self {
            field: field.clone(),
            ends,
        }
    }

    /// Gives whether it is to be kept.
    fn show(&mut self, ui: &mut Ui) -> bool {
        let is_kept = chosen(ui, &self.field);
        for (label, end) in ["From", "To"].into_iter().zip(&mut self.ends) {
            if let Some(slider) = widgets::Slider::of(&self.field) {
                *end = widgets::Slider { label, ..slider }
                    .show(ui, *end)
                    .unwrap_or(*end);
            }
        }
        is_kept
    }

    fn axis(&self, steps: usize) -> Axis {
        let values = match &self.field.value {
            Value::Number(number) => {
                let [from, to] = self.ends;
                let step = (to - from) / (steps - 1) as f64;
                let rounded =
                    |value: f64| best_in_range_f64(value - step / 50.0, value + step / 50.0);
                let inner = (1..steps - 1).map(|place| rounded(from + step * place as f64));
                let values = [from].into_iter().chain(inner).chain([to]);
                values
                    .map(|value| if number.whole { value.round() } else { value }.to_string())
                    .dedup()
                    .collect()
            }
            Value::Choice { options, .. } => options
                .iter()
                .map(|option| option.name.to_owned())
                .collect(),
            _ => vec![false.to_string(), true.to_string()],
        };
        Axis {
            path: self.field.path.clone(),
            values,
        }
    }
}

impl Form {
    /// Gives whether its result is to take the stage.
    pub(super) fn show(&mut self, world: &mut World, ui: &mut Ui, trials: &mut Trials) -> bool {
        match finished(&mut self.task) {
            Some(Ok(results)) => {
                self.results = Some(results);
                return true;
            }
            Some(Err(refusal)) => self.refusal = Some(refusal),
            None => {}
        }
        if let Some(task) = &self.task {
            if widgets::progress(ui, "Sweeping", task.progress()) {
                self.task = None;
            }
        } else if let Some(results) = &self.results {
            match recall_buttons(ui, &results.answer(), "Another sweep") {
                Some(0) => return true,
                Some(_) => self.results = None,
                None => {}
            }
        } else if is_own_run_on_stage(world, ui) {
            self.choose(world, ui, trials);
            show_refusal(ui, self.refusal.as_ref());
        }
        false
    }

    fn choose(&mut self, world: &World, ui: &mut Ui, trials: &mut Trials) {
        ui.label(widgets::dim(
            "One setting gives a curve, and two give a heat map.",
        ));
        self.ranges.retain_mut(|range| {
            ui.push_id(range.field.path.clone(), |ui| range.show(ui))
                .inner
        });
        let mut others = variables(&world.resource::<Running>().setup);
        others.retain(|field| {
            !matches!(field.value, Value::Text(_))
                && self
                    .ranges
                    .iter()
                    .all(|range| range.field.path != field.path)
        });
        if self.ranges.len() < STEPS.len()
            && let Some(field) = pick_setting(ui, "Vary a setting…", &others)
        {
            self.ranges.push(Range::around(field));
        }
        let session = world.resource::<Session>();
        trials.show(world, ui);

        let button = |ui: &mut Ui| widgets::button_row(ui, &[("Sweep", "")], Some(0));
        if ui
            .add_enabled_ui(!self.ranges.is_empty(), button)
            .inner
            .is_some()
        {
            // The settings on show hold from the start, and the person's moves are made again.
            let recorded = session.original();
            let mut scene = Scene {
                setup: session.timeline.latest_setup(world),
                ..recorded.clone()
            };
            scene
                .actions
                .retain(|action| matches!(action.input, Input::Do(_)));
            let axes = self
                .ranges
                .iter()
                .map(|range| range.axis(STEPS[self.ranges.len() - 1]))
                .collect();
            let fields: Vec<_> = self
                .ranges
                .iter()
                .map(|range| range.field.clone())
                .collect();
            let (seeds, until) = (trials.seeds(&scene), trials.until(&scene, 0, 0));
            self.refusal = None;
            self.task = Some(Task::spawn(async move |progress| {
                let mut sweep = Sweep::new(&scene, axes, seeds, until)?;
                sweep.replaced = recorded.replaced_by(fields.iter().map(|field| &field.path), 0);
                Results::make(sweep, fields, progress).await
            }));
        }
    }
}
