//! Choosing a change, and running the comparison in the background.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::{
    Banner, Trials, chosen, comparison::Comparison, is_own_run_on_stage, pick_setting,
    recall_buttons, show_refusal, variables,
};
use crate::{
    lab::{
        clock::Clock,
        experiment::compare::Question,
        input::Input,
        refusal::Refusal,
        running::Running,
        session::{Notices, Request, Session},
        settings::Applies,
        setup::Changes,
        task::{Task, finished},
        timeline::Timeline,
    },
    shell::{
        panels::{TickNames, send, settings},
        widgets,
    },
};

#[derive(Default)]
pub(super) struct Form {
    changes: Changes,
    from_now: bool,
    task: Option<Task<Result<(Comparison, Timeline), Refusal>>>,
    pub result: Option<Comparison>,
    refusal: Option<Refusal>,
}

impl Form {
    /// Gives whether its result is to take the stage.
    pub(super) fn show(
        &mut self,
        world: &mut World,
        ui: &mut Ui,
        trials: &mut Trials,
        banner: &mut Option<Banner>,
    ) -> bool {
        let is_new = self.collect(world, banner);
        let has_twin = world.resource::<Session>().is_twin_on_stage().is_some();
        if let Some(task) = &self.task {
            if widgets::progress(ui, "Comparing", task.progress()) {
                self.task = None;
            }
        } else if let Some(result) = self.result.as_mut() {
            match recall_buttons(ui, &result.answer, "Another comparison") {
                Some(0) if has_twin => return true,
                Some(0) => world
                    .resource_mut::<Notices>()
                    .refused("The run has changed, so compare it again."),
                Some(_) => self.forget(world),
                None if has_twin => {}
                None => _ = ui.label(widgets::dim("The run has changed since this was made.")),
            }
        } else if is_own_run_on_stage(world, ui) {
            self.choose(world, ui, trials);
            show_refusal(ui, self.refusal.as_ref());
        }
        is_new
    }

    pub(super) fn forget(&mut self, world: &mut World) {
        self.result = None;
        send(world, Request::Twin(None));
    }

    /// Gives whether a result has just come.
    fn collect(&mut self, world: &mut World, banner: &mut Option<Banner>) -> bool {
        match finished(&mut self.task) {
            Some(Ok((comparison, twin))) => {
                if comparison.is_about(&world.resource::<Session>().original()) {
                    send(world, Request::Twin(Some(Box::new(twin))));
                    *banner = Some(comparison.banner.clone());
                }
                self.result = Some(comparison);
                return true;
            }
            Some(Err(refusal)) => self.refusal = Some(refusal),
            None => {}
        }
        false
    }

    fn choose(&mut self, world: &mut World, ui: &mut Ui, trials: &mut Trials) {
        ui.label(widgets::dim(
            "The same world, seed and actions, with and without a change.",
        ));
        let asked_before = (self.changes.clone(), self.from_now);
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
        trials.show(world, ui);
        self.refusal
            .take_if(|_| asked_before != (self.changes.clone(), self.from_now));

        let session = world.resource::<Session>();
        let is_of_changes = widgets::button_row(ui, &[("Compare", "")], Some(0)).is_some();
        let undone = [(
            "Compare without my last edit",
            "The twin is this run as it would have gone without that edit",
        )];
        let back = session.undo.latest_edit();
        let back = back
            .filter(|_| widgets::button_row(ui, &undone, None).is_some())
            .cloned();
        let unput = [(
            "Compare without the number I set",
            "The twin is this run without your last change of a number in Inside",
        )];
        let mut actions = session.timeline.recording().actions.iter();
        let is_of_put = actions.any(|action| matches!(action.input, Input::Put(_)))
            && widgets::button_row(ui, &unput, None).is_some();
        if !is_of_changes && !is_of_put && back.is_none() {
            return;
        }
        let (scene, now) = (session.original(), world.resource::<Clock>().tick());
        let (changes, from) = (self.changes.clone(), if self.from_now { now } else { 0 });
        let (trials, names) = (trials.clone(), TickNames::of(world));
        self.refusal = None;
        self.task = Some(Task::spawn(async move |progress| {
            let question = match back {
                Some(back) => Question::of_edit(&scene, &back)?,
                None if is_of_put => Question::of_put(&scene)?,
                None => Question::of_changes(&scene, &changes, from)?,
            };
            Comparison::make(question, &trials, now, names, progress).await
        }));
    }
}
