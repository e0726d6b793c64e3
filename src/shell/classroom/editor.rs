//! The drawer's page for making a lesson out of moments. It is saved as it changes.

use std::path::PathBuf;

use bevy::{prelude::*, window::WindowCloseRequested};
use bevy_egui::egui::{self, Button, Ui};

use super::{question_form::Form, summon};
use crate::{
    lab::{
        lesson::{Beside, Lesson, MOST_STEPS, Shelf, Step},
        library::{Library, Origin},
        scene::Scene,
        session::{Controls, Notices, Pacing, Request, Session},
    },
    shell::{
        arrangement::{Arrangement, Page, Summons},
        theme,
        wake::Wake,
        widgets::{self, text_field},
    },
};

const BESIDE: [(Beside, &str); 4] = [
    (Beside::Nothing, "Only text"),
    (Beside::Code, "Code"),
    (Beside::Inside, "Inside"),
    (Beside::Plots, "Plots"),
];

#[derive(Resource, Default)]
pub(in crate::shell) struct Editor {
    lesson: Lesson,
    /// None until there is something to keep.
    file: Option<PathBuf>,
    is_unsaved: bool,
    pacing: Pacing,
    /// The step whose fields are showing.
    chosen: Option<usize>,
    form: Form,
    /// The steps that were removed or given another moment, each with its place.
    removed: Vec<(usize, Step)>,
}

pub(super) fn open(world: &mut World, mut lesson: Lesson, file: Option<PathBuf>) {
    world.resource_scope(|world, mut editor: Mut<Editor>| editor.save(world));
    lesson.homework = None;
    let library = world.resource::<Library>();
    let request = match lesson.steps.first() {
        Some(step) => Some(Request::Show(step.scene.clone(), Origin::Unsaved)),
        None if world.contains_resource::<Session>() => None,
        None => Some(Request::Open(library.first(&library.demos.0[0]))),
    };
    let mut controls = world.resource_mut::<Controls>();
    (request.into_iter().chain([Request::Pause])).for_each(|request| controls.send(request));
    world.insert_resource(Editor {
        chosen: (!lesson.steps.is_empty()).then_some(0),
        lesson,
        file,
        ..default()
    });
    let mut arrangement = world.resource_mut::<Arrangement>();
    arrangement.drawer = None;
    arrangement.toggle_drawer(Page::Lesson);
}

pub(super) fn autosave(world: &mut World) {
    let is_ending = !world.resource::<Messages<AppExit>>().is_empty()
        || !world
            .resource::<Messages<WindowCloseRequested>>()
            .is_empty();
    let Editor {
        is_unsaved, pacing, ..
    } = world.resource();
    match pacing.wait() {
        _ if !is_unsaved => {}
        wait if wait.is_zero() || is_ending => {
            world.resource_scope(|world, mut editor: Mut<Editor>| editor.save(world))
        }
        wait => world.resource_mut::<Wake>().after(wait),
    }
}

pub(in crate::shell) fn show(world: &mut World, ui: &mut Ui) {
    world.resource_scope(|world, mut editor: Mut<Editor>| editor.show(world, ui));
}

impl Editor {
    fn save(&mut self, world: &mut World) {
        if std::mem::take(&mut self.is_unsaved) {
            let shelf = Shelf(world.resource::<Library>());
            let file = self.file.get_or_insert_with(|| shelf.new_file());
            if let Err(refusal) = self
                .pacing
                .write(|| shelf.keep(file, &self.lesson.to_ron()))
            {
                let refusal =
                    refusal.within("The lesson is not being saved, so share it as a file");
                world.resource_mut::<Notices>().problem(refusal);
            }
        }
    }

    fn show(&mut self, world: &mut World, ui: &mut Ui) {
        let lesson = &mut self.lesson;
        self.is_unsaved |= text_field(ui, &mut lesson.title, "The lesson's title", 1);
        egui::CollapsingHeader::new("Aims and ages").show_unindented(ui, |ui| {
            let mut aims = lesson.aims.join("\n");
            if text_field(
                ui,
                &mut aims,
                "What they will be able to do, one aim to a line",
                2,
            ) {
                (lesson.aims, self.is_unsaved) =
                    (aims.split('\n').map(str::to_owned).collect(), true);
            }
            self.is_unsaved |= text_field(ui, &mut lesson.ages, "Ages, such as 11 to 14", 1);
            let minutes = egui::DragValue::new(&mut lesson.minutes).range(0..=240);
            self.is_unsaved |= widgets::row(ui, "Minutes", "", |ui| ui.add(minutes).changed());
        });
        let buttons = [
            (
                "Add this moment",
                "As a step, after the one that is open. Any demo's will do",
            ),
            ("Present or share", "Also homework, and the worksheet"),
        ];
        match widgets::button_row(ui, &buttons, Some(0)) {
            Some(0) => self.add(world),
            Some(_) => {
                self.save(world);
                summon(world, Summons::Present(self.lesson.clone(), None));
            }
            None => {}
        }
        if self.lesson.steps.is_empty() {
            ui.label(widgets::dim(
                "Set the stage as you want it, and add the moment. The menu keeps this page open, so a lesson \
                 can use any demos. It is saved as you go, under Lessons.",
            ));
        }
        let mut place = 0;
        while place < self.lesson.steps.len() {
            ui.push_id(place, |ui| self.show_step(world, ui, place));
            place += 1;
        }
        if !self.removed.is_empty() && ui.button("Bring back the step that was removed").clicked() {
            let (place, step) = self.removed.pop().expect("there is one");
            self.insert(place, step);
        }
        ui.add_space(8.0);
    }

    fn moment(world: &mut World) -> Option<Scene> {
        let scene = world.resource_scope(|world, session: Mut<Session>| session.own_run(world));
        let scene = scene
            .carrying()
            .map_err(|it| world.resource_mut::<Notices>().problem(it))
            .ok()?;
        Some(Scene {
            title: String::new(),
            about: String::new(),
            ..scene
        })
    }

    fn add(&mut self, world: &mut World) {
        if self.lesson.steps.len() >= MOST_STEPS {
            return world
                .resource_mut::<Notices>()
                .refused(format!("A lesson may have {MOST_STEPS} steps."));
        }
        world.resource_mut::<Controls>().send(Request::Pause);
        if let Some(scene) = Self::moment(world) {
            self.insert(
                self.chosen.map_or(usize::MAX, |place| place + 1),
                Step::of(scene),
            );
        }
    }

    fn insert(&mut self, place: usize, step: Step) {
        let place = place.min(self.lesson.steps.len());
        self.lesson.steps.insert(place, step);
        (self.chosen, self.is_unsaved, self.form) = (Some(place), true, default());
    }

    fn show_step(&mut self, world: &mut World, ui: &mut Ui, place: usize) {
        let (step, is_open) = (&self.lesson.steps[place], self.chosen == Some(place));
        let name = match step.heading.trim() {
            "" => step.scene.demo.info.title,
            heading => heading,
        };
        let title = format!(
            "{}. {name}{}",
            place + 1,
            if step.question.is_some() { "  ?" } else { "" }
        );
        let (count, mut wanted) = (self.lesson.steps.len(), None);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let width = (ui.available_width() - 2.0 * 36.0).max(0.0);
            let button = Button::selectable(is_open, title).right_text("").truncate();
            if ui.add_sized([width, 28.0], button).clicked() {
                (self.chosen, self.form) = ((!is_open).then_some(place), default());
            }
            ui.spacing_mut().button_padding.x = 2.0;
            for (sign, help, to) in [
                ("▲", "Earlier", place.wrapping_sub(1)),
                ("▼", "Later", place + 1),
            ] {
                let button = ui.add_enabled(
                    to < count,
                    Button::new(sign).min_size(egui::vec2(32.0, 0.0)),
                );
                wanted = wanted.or(button.on_hover_text(help).clicked().then_some(to));
            }
        });
        if let Some(to) = wanted {
            self.lesson.steps.swap(place, to);
            (self.chosen, self.is_unsaved, self.form) = (self.chosen.map(|_| to), true, default());
        } else if is_open {
            let card = theme::floating().stroke((1.0, theme::LINE)).inner_margin(8);
            card.show(ui, |ui| self.show_fields(world, ui, place));
        }
    }

    fn show_fields(&mut self, world: &mut World, ui: &mut Ui, place: usize) {
        let step = &mut self.lesson.steps[place];
        self.is_unsaved |= text_field(ui, &mut step.heading, "Heading", 1)
            | text_field(ui, &mut step.text, "Text", 3);
        let lit = BESIDE.iter().position(|&(it, _)| it == step.beside);
        if let Some(picked) = widgets::button_row(
            ui,
            &BESIDE.map(|(_, name)| (name, "What is shown beside the stage")),
            lit,
        ) {
            (step.beside, self.is_unsaved) = (BESIDE[picked].0, true);
        }
        self.is_unsaved |= widgets::switch(
            ui,
            &mut step.plays,
            "Play on from this moment",
            "With a question, once it is answered",
        );
        self.is_unsaved |= self.form.show(ui, step);
        let buttons = [
            ("Go to it", "Put this step's moment on the stage"),
            ("Replace", "Give this step the moment that is on the stage"),
            ("Remove", "Take this step out"),
        ];
        match widgets::button_row(ui, &buttons, None) {
            Some(0) => {
                let mut controls = world.resource_mut::<Controls>();
                controls.send(Request::Show(step.scene.clone(), Origin::Unsaved));
                controls.send(Request::Pause);
            }
            Some(1) => {
                if let Some(scene) = Self::moment(world) {
                    self.removed.push((place, step.clone()));
                    step.own.retain(|_| scene.demo.id() == step.scene.demo.id());
                    (step.scene, self.is_unsaved, self.form) = (scene, true, default());
                }
            }
            Some(_) => {
                self.removed.push((place, self.lesson.steps.remove(place)));
                (self.chosen, self.is_unsaved) = (None, true);
            }
            None => {}
        }
    }
}
