//! The page that marks homework: a table by pupil and question.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};

use super::summon;
use crate::{
    lab::{
        lesson::{Marking, Marks, NO_DEFENCE, Paper, Shelf},
        library::Library,
        refusal::Refusal,
        session::Notices,
        task::{Task, finished},
    },
    shell::{arrangement::Summons, dialogs::Dialogs, sheets, theme, widgets},
};

#[derive(Default)]
pub(super) struct Desk {
    files: Vec<PathBuf>,
    pasted: String,
    task: Option<Task<Result<Marks, Refusal>>>,
    marks: Option<Marks>,
}

impl Desk {
    pub fn add(&mut self, world: &mut World, files: Vec<PathBuf>) {
        self.files.retain(|file| !files.contains(file));
        self.files.extend(files);
        let (shelf, mut marking) = (Shelf(world.resource::<Library>()), Marking::default());
        self.files
            .iter()
            .for_each(|file| marking.read(file, &shelf));
        if !self.pasted.trim().is_empty() {
            marking.take(&self.pasted, "pasted", &shelf);
        }
        match marking.find_lessons(&shelf) {
            Ok(()) => self.task = Some(Task::of(marking)),
            Err(refusal) => world.resource_mut::<Notices>().problem(refusal),
        }
    }

    pub fn take_pasted(&mut self, world: &mut World, text: Option<String>) {
        if let Some(text) = text {
            self.pasted += &format!("{}\n", text.trim());
            self.add(world, Vec::new());
        }
    }

    pub fn show(&mut self, world: &mut World, ui: &mut Ui) {
        match finished(&mut self.task) {
            Some(Ok(marks)) => self.marks = Some(marks),
            Some(Err(refusal)) => world.resource_mut::<Notices>().problem(refusal),
            None => {}
        }
        if widgets::row(
            ui,
            RichText::new("Marks").font(theme::bold(28.0)),
            "",
            |ui| ui.button("Leave").clicked(),
        ) {
            summon(world, Summons::Leave);
        }
        let field = egui::TextEdit::multiline(&mut self.pasted)
            .desired_rows(2)
            .desired_width(f32::INFINITY);
        let field = field
            .background_color(theme::CARD)
            .margin(6)
            .hint_text("Paste the codes here, with any text round them. Or drop the files.");
        if egui::ScrollArea::vertical()
            .max_height(90.0)
            .show(ui, |ui| ui.add(field))
            .inner
            .changed()
        {
            self.add(world, Vec::new());
        }
        ui.horizontal_wrapped(|ui| {
            if ui.button("Add files…").clicked() {
                (world.resource_mut::<Dialogs>())
                    .open_files(&[], |files, world| summon(world, Summons::Mark(files)));
            }
            if let Some(marks) = self.marks.as_ref().filter(|it| !it.papers.is_empty()) {
                sheets::table_buttons(world, ui, "marks", || marks.table());
            }
        });
        if self
            .task
            .as_ref()
            .is_some_and(|task| widgets::progress(ui, "Marking", task.progress()))
        {
            self.task = None;
        }
        if let Some(marks) = &self.marks {
            for problem in &marks.problems {
                ui.colored_label(theme::ORANGE, format!("Not marked: {problem}."));
            }
            for (number, papers) in marks.by_lesson().enumerate() {
                widgets::section(ui, &papers[0].lesson);
                egui::ScrollArea::horizontal()
                    .id_salt(number)
                    .show(ui, |ui| table(ui, papers));
            }
        }
        ui.add_space(8.0);
        ui.label(widgets::dim(NO_DEFENCE));
    }
}

fn table(ui: &mut Ui, papers: &[Paper]) {
    let questions = papers[0].answers.len();
    egui::Grid::new("marks")
        .striped(true)
        .min_row_height(22.0)
        .spacing([16.0, 2.0])
        .show(ui, |ui| {
            let numbers = (1..=questions).map(|number| format!("Q{number}"));
            for heading in ["Pupil", "Marks"]
                .map(str::to_owned)
                .into_iter()
                .chain(numbers)
            {
                ui.label(widgets::dim(heading));
            }
            for paper in papers {
                ui.end_row();
                ui.label(&paper.pupil);
                ui.label(widgets::strong(format!("{} of {questions}", paper.right())));
                for answer in &paper.answers {
                    let text = match &answer.given {
                        Some(given) if answer.is_right => {
                            RichText::new(format!("✔ {given}")).color(theme::GREEN)
                        }
                        Some(given) => RichText::new(format!("✖ {given}")).color(theme::ORANGE),
                        None => widgets::dim("–"),
                    };
                    ui.label(text)
                        .on_hover_text(format!("Their right answer was {}", answer.expected));
                }
                ui.label(widgets::dim(&paper.note));
            }
            ui.end_row();
            ui.label(widgets::dim("Right"));
            ui.label("");
            for question in 0..questions {
                let right = papers
                    .iter()
                    .filter(|paper| paper.answers[question].is_right)
                    .count();
                ui.label(widgets::strong(format!("{right} of {}", papers.len())));
            }
        });
}
