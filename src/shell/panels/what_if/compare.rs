//! Choosing a change, and running the comparison in the background.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::{Trials, chosen, comparison::Comparison, pick_setting, variables};
use crate::{
    lab::{
        experiment::compare::Pair,
        refusal::Refusal,
        runner::Until,
        session::{Notices, Request, Session},
        settings::Applies,
        setup::Changes,
        simulation::{Clock, Running},
        task::{Task, finished},
        timeline::Timeline,
    },
    shell::{
        panels::{send, settings},
        widgets,
    },
};

#[derive(Default)]
pub(super) struct Form {
    changes: Changes,
    from_now: bool,
    task: Option<Task<Result<(Comparison, Timeline), Refusal>>>,
    result: Option<Comparison>,
}

impl Form {
    pub(super) fn show(&mut self, world: &mut World, ui: &mut Ui, trials: &mut Trials) {
        self.collect(world);
        if let Some(task) = &self.task {
            if widgets::progress(ui, "Comparing", task.progress()) {
                self.task = None;
            }
        } else if let Some(result) = &mut self.result {
            if ui.button("‹ Another comparison").clicked() {
                self.result = None;
                send(world, Request::Twin(None));
            } else {
                result.show(world, ui);
            }
        } else {
            self.choose(world, ui, trials);
        }
    }

    fn collect(&mut self, world: &mut World) {
        match finished(&mut self.task) {
            Some(Ok((comparison, twin))) => {
                if comparison.is_about(&world.resource::<Session>().original()) {
                    send(world, Request::Twin(Some(Box::new(twin))));
                }
                self.result = Some(comparison);
            }
            Some(Err(refusal)) => world.resource_mut::<Notices>().problem(refusal),
            None => {}
        }
    }

    fn choose(&mut self, world: &mut World, ui: &mut Ui, trials: &mut Trials) {
        ui.label(widgets::dim(
            "The same world, seed and actions, with and without a change.",
        ));
        let present = world.resource::<Running>().setup.clone();
        let draft = present
            .with(&self.changes)
            .unwrap_or_else(|_| present.clone());
        let (picked, others): (Vec<_>, _) = variables(&draft)
            .into_iter()
            .partition(|field| self.changes.contains_key(&field.path));
        for mut field in picked {
            let is_kept = ui.push_id(&field.path, |ui| chosen(ui, &field)).inner;
            field.setting.label = "In the twin";
            let value = ui
                .push_id(&field.path, |ui| settings::control(world, ui, &field))
                .inner;
            self.changes
                .extend(value.map(|value| (field.path.clone(), value)));
            self.changes
                .retain(|path, _| is_kept || *path != field.path);
        }
        if let Some(field) = pick_setting(ui, "Change a setting…", &others) {
            self.changes.extend(
                present
                    .value(&field.path)
                    .map(|value| (field.path.clone(), value)),
            );
        }

        let can_start_now = present.effect(&self.changes) != Applies::Restart;
        let moments = [
            ("From the start", "The twin has the change all along"),
            ("From now", "The twin gets the change at this tick"),
        ];
        let picked = ui.add_enabled_ui(can_start_now, |ui| {
            widgets::button_row(ui, &moments, Some(self.from_now.into()))
        });
        self.from_now = can_start_now && picked.inner.map_or(self.from_now, |picked| picked == 1);
        let session = world.resource::<Session>();
        trials.show(ui, session.demo());

        let (scene, now) = (session.original(), world.resource::<Clock>().tick());
        let from = if self.from_now { now } else { 0 };
        let mut asked = None;
        if widgets::button_row(ui, &[("Compare", "")], Some(0)).is_some() {
            asked = Some((Pair::changed(&scene, &self.changes, from), from));
        }
        let undone = [(
            "Compare without my last edit",
            "The twin is this run as it would have gone without that edit",
        )];
        if let Some(back) = session.undo.latest_edit()
            && widgets::button_row(ui, &undone, None).is_some()
        {
            asked = Some((Pair::without_edit(&scene, back), now));
        }
        if let Some((pair, from)) = asked {
            let (until, seeds) = (Until::EndOr((from + trials.ticks).max(now)), trials.seeds);
            self.task = Some(Task::spawn(move |progress| {
                Comparison::make(pair?, until, seeds, progress)
            }));
        }
    }
}
