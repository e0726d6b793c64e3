//! A lesson's first page, with all that a teacher can do with it, and its last, with what a pupil hands in.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};

use super::{
    presenter::Presenter,
    slide::{big_button, lettering},
    summon,
    worksheet::Sheet,
};
use crate::{
    lab::{
        lesson::{HandIn, Lesson, NO_DEFENCE, Pupil, Shelf},
        library::Library,
        session::Notices,
        words::count,
    },
    shell::{
        arrangement::Summons,
        dialogs::Dialogs,
        export, preferences,
        share::{self, Shared},
        theme, widgets,
    },
};

fn top(world: &mut World, ui: &mut Ui, lesson: &Lesson) {
    widgets::row(
        ui,
        widgets::dim(lesson.particulars()).size(16.0),
        "",
        |ui| {
            if ui.button("Leave").on_hover_text("Esc").clicked() {
                summon(world, Summons::Leave);
            }
            preferences::show_button(world, ui);
        },
    );
    ui.label(RichText::new(lesson.name()).font(theme::bold(lettering(ui) * 1.9)));
    ui.add_space(8.0);
}

pub(super) fn show_front(world: &mut World, ui: &mut Ui, presenter: &mut Presenter) {
    let (size, lesson) = (lettering(ui), &presenter.lesson);
    top(world, ui, lesson);
    for aim in lesson.aims.iter().filter(|aim| !aim.trim().is_empty()) {
        ui.label(RichText::new(format!("•  {aim}")).size(size));
    }
    let steps = count(lesson.steps.len() as u64, "step", "steps");
    let questions = count(lesson.questions().count() as u64, "question", "questions");
    ui.label(widgets::dim(format!("{steps}, with {questions}.")).size(16.0));
    ui.add_space(12.0);
    if lesson.homework.is_some() {
        return ask_name(world, ui, presenter);
    }
    let is_started = ui.scope(|ui| {
        ui.spacing_mut().button_padding = egui::vec2(28.0, 10.0);
        big_button(ui, "Start ›", true)
    });
    ui.label(widgets::dim(
        "A clicker, Page Down or → goes on, and Page Up or ← goes back.",
    ));
    ui.add_space(12.0);
    for_teachers(world, ui, lesson);
    if is_started.inner {
        presenter.start(world);
    }
}

fn for_teachers(world: &mut World, ui: &mut Ui, lesson: &Lesson) {
    widgets::section(ui, "For the teacher");
    ui.horizontal_wrapped(|ui| {
        let mut button = |text, help| ui.button(text).on_hover_text(help).clicked();
        if button("Share", "A link to this lesson") {
            share::open(world, Shared::Lesson(lesson.clone()));
        }
        if button(
            "Set as homework",
            "One link, which gives each pupil their own numbers",
        ) {
            match Shelf(world.resource::<Library>()).set(lesson) {
                Ok(homework) => share::open(world, Shared::Lesson(homework)),
                Err(refusal) => world.resource_mut::<Notices>().refused(refusal),
            }
        }
        if button(
            "Mark homework",
            "From the codes or files that were handed in",
        ) {
            summon(world, Summons::Mark(Vec::new()));
        }
        for (text, help, name, has_answers) in [
            (
                "Worksheet…",
                "A page to print, with the pictures and no answers",
                "worksheet",
                false,
            ),
            (
                "Answers…",
                "The worksheet's answers, as a page of their own",
                "answers",
                true,
            ),
        ] {
            if button(text, help) {
                let lesson = lesson.clone();
                world.resource_mut::<Dialogs>().save_file(
                    &format!("{name}.html"),
                    move |path, world| {
                        export::begin(
                            world,
                            path.clone(),
                            Sheet {
                                lesson,
                                has_answers,
                                path,
                            },
                        );
                    },
                );
            }
        }
        if button(
            "Edit a copy",
            "Change it, and keep it among your own lessons",
        ) {
            summon(world, Summons::Edit(lesson.clone(), None));
        }
    });
}

fn ask_name(world: &mut World, ui: &mut Ui, presenter: &mut Presenter) {
    let size = lettering(ui);
    ui.label(RichText::new("Type your full name. Your numbers come from it.").size(size));
    let field = egui::TextEdit::singleline(&mut presenter.typed_name).font(theme::font(size));
    let field = field.background_color(theme::CARD).hint_text("Your name");
    let field = ui.add(field.margin(8).char_limit(60).desired_width(360.0));
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
    let pupil = Pupil::named(&presenter.typed_name);
    let is_clicked = ui
        .add_enabled_ui(pupil.is_some(), |ui| big_button(ui, "Start ›", true))
        .inner;
    ui.label(widgets::dim(
        "You have one try at each question. Your answers are kept on this device, so you can stop and \
         come back. At the end you get a code to hand in.",
    ));
    if let Some(pupil) = pupil.filter(|_| is_entered || is_clicked) {
        let shelf = Shelf(world.resource::<Library>());
        presenter.hand_in = Some(shelf.answers(pupil, presenter.lesson.id()));
        presenter.quizzes.clear();
        presenter.start(world);
    }
}

pub(super) fn show_back(world: &mut World, ui: &mut Ui, presenter: &mut Presenter) {
    let size = lettering(ui);
    top(world, ui, &presenter.lesson);
    match &presenter.hand_in {
        Some(hand_in) => show_hand_in(world, ui, hand_in, &presenter.lesson),
        None => {
            ui.label(RichText::new("That is the end. Can you now:").size(size));
            for aim in &presenter.lesson.aims {
                ui.label(RichText::new(format!("•  {aim}")).size(size));
            }
        }
    }
    ui.add_space(12.0);
    if big_button(ui, "‹ Back", false) {
        presenter.go_back(world);
    }
}

fn show_hand_in(world: &mut World, ui: &mut Ui, hand_in: &HandIn, lesson: &Lesson) {
    let (size, code, name) = (lettering(ui), hand_in.to_string(), hand_in.pupil.name());
    ui.label(
        RichText::new(format!(
            "You have finished, {name}. Send your teacher this code, or the file."
        ))
        .size(size),
    );
    let card = theme::floating().fill(theme::CARD);
    card.show(ui, |ui| {
        let mut job = egui::text::LayoutJob::simple(
            code.clone(),
            egui::FontId::monospace(size - 1.0),
            theme::TEXT,
            ui.available_width(),
        );
        job.wrap.break_anywhere = true;
        ui.add(egui::Label::new(ui.painter().layout_job(job)).selectable(true))
    });
    ui.horizontal_wrapped(|ui| {
        if big_button(ui, "Copy the code", true) {
            ui.ctx().copy_text(code.clone());
            world
                .resource_mut::<Notices>()
                .done("Copied. Paste it into a message to your teacher.");
        }
        if big_button(ui, "Save a file…", false) {
            // With the homework itself, so that it can be marked on any computer.
            let text = format!(
                "{code}\n{}\n",
                lesson
                    .fragment()
                    .map(|it| format!("#{it}"))
                    .unwrap_or_default()
            );
            world
                .resource_mut::<Dialogs>()
                .save_bytes(&format!("{name}.txt"), Ok(text));
        }
    });
    ui.label(widgets::dim(NO_DEFENCE));
}
