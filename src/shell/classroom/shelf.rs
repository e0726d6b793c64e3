//! The page that lists the person's own lessons, and the bundled ones.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::{RichText, Ui};

use super::summon;
use crate::{
    lab::{
        files,
        lesson::{Lesson, Shelf},
        library::Library,
        refusal::Refusal,
        session::Notices,
        words::count,
    },
    shell::{arrangement::Summons, dialogs::Dialogs, theme, widgets},
};

pub(super) struct Listing {
    own: Vec<(PathBuf, Result<Lesson, Refusal>)>,
    bundled: Vec<(&'static str, Lesson)>,
    /// Delete has been clicked once for this one.
    doomed: Option<PathBuf>,
}

impl Listing {
    pub fn new(world: &World) -> Self {
        let shelf = Shelf(world.resource::<Library>());
        Self {
            own: shelf.own(),
            bundled: shelf.bundled(),
            doomed: None,
        }
    }

    pub fn show(&mut self, world: &mut World, ui: &mut Ui) {
        if widgets::row(
            ui,
            RichText::new("Lessons").font(theme::bold(28.0)),
            "",
            |ui| ui.button("Leave").clicked(),
        ) {
            summon(world, Summons::Leave);
        }
        ui.horizontal_wrapped(|ui| {
            if ui.add(widgets::lit_button("New lesson", true)).clicked() {
                summon(world, Summons::Edit(Lesson::default(), None));
            }
            if ui.button("Open a lesson…").clicked() {
                world.resource_mut::<Dialogs>().open(&["ron"]);
            }
            if ui.button("Mark homework").clicked() {
                summon(world, Summons::Mark(Vec::new()));
            }
        });
        if !self.own.is_empty() {
            widgets::section(ui, "Yours");
        }
        let doomed = &mut self.doomed;
        self.own.retain(|(path, lesson)| {
            ui.push_id(path, |ui| show_own(world, ui, path, lesson, doomed))
                .inner
        });
        widgets::section(ui, "Ready to use");
        for (name, lesson) in &self.bundled {
            if entry(ui, lesson, |ui| ui.button("Open").clicked()) {
                summon(
                    world,
                    Summons::Present(lesson.clone(), Some((*name).to_owned())),
                );
            }
        }
    }
}

fn entry<R>(ui: &mut Ui, lesson: &Lesson, buttons: impl FnOnce(&mut Ui) -> R) -> R {
    let card = theme::floating().fill(theme::CARD.lerp_to_gamma(theme::BACKGROUND, 0.5));
    let shown = card.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let result = widgets::row(
            ui,
            RichText::new(lesson.name()).font(theme::bold(17.0)),
            "",
            buttons,
        );
        let steps = count(lesson.steps.len() as u64, "step", "steps");
        ui.label(widgets::dim(
            format!("{steps} · {}", lesson.particulars()).trim_end_matches([' ', '·']),
        ));
        result
    });
    shown.inner
}

/// Gives whether it is still there.
fn show_own(
    world: &mut World,
    ui: &mut Ui,
    path: &PathBuf,
    lesson: &Result<Lesson, Refusal>,
    doomed: &mut Option<PathBuf>,
) -> bool {
    let lesson = match lesson {
        Ok(lesson) => lesson,
        Err(refusal) => {
            ui.colored_label(theme::ORANGE, &refusal.reason);
            return true;
        }
    };
    entry(ui, lesson, |ui| {
        if ui.button("Open").clicked() {
            summon(world, Summons::Present(lesson.clone(), None));
        }
        if ui.button("Edit").clicked() {
            summon(world, Summons::Edit(lesson.clone(), Some(path.clone())));
        }
        let is_doomed = doomed.as_ref() == Some(path);
        if !ui
            .button(if is_doomed { "Really delete" } else { "Delete" })
            .clicked()
        {
            return true;
        }
        *doomed = Some(path.clone());
        !is_doomed
            || files::remove(path)
                .map_err(|it| world.resource_mut::<Notices>().problem(it))
                .is_err()
    })
}
