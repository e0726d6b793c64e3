//! The classroom: presenting and making lessons, homework and its marks, and predicting.

mod cover;
mod editor;
mod marking;
mod predicting;
mod presenter;
mod question_form;
mod quiz;
mod shelf;
mod slide;
pub mod worksheet;

use std::mem;

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Margin, Panel, Ui};

pub(super) use self::editor::show as show_editor;
use self::{
    editor::Editor,
    marking::Desk,
    predicting::Predictor,
    presenter::{Phase, Presenter},
    shelf::Listing,
};
use super::{
    arrangement::{Arrangement, LESSONS, Summons},
    frame::Frame,
    stage::{Stage, StageInput},
    theme,
    wake::Wake,
    widgets,
};
use crate::lab::{
    library::Origin,
    session::{self, Aside, Controls, Request, Session},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Classroom>()
        .init_resource::<Editor>()
        .add_systems(
            Update,
            (
                take_keys.before(Frame::Input),
                attend.after(Frame::Shortcuts).before(Frame::Drive),
            ),
        )
        .add_systems(Last, editor::autosave);
}

/// What has taken the window, while the person's own run waits behind it.
#[derive(Resource, Default)]
enum Classroom {
    #[default]
    Closed,
    Shelf(Listing),
    Lesson(Box<Presenter>),
    Marks(Desk),
    Predicting(Predictor),
}

/// How much of the window the classroom has taken.
#[derive(PartialEq, Eq)]
pub(super) enum Taken {
    Nothing,
    /// It has its own bars round the stage.
    Surroundings,
    Everything,
}

fn with<T>(world: &mut World, f: impl FnOnce(&mut Classroom, &mut World) -> T) -> T {
    world.resource_scope(|world, mut classroom: Mut<Classroom>| f(&mut classroom, world))
}

fn attend(world: &mut World) {
    with(world, |classroom, world| {
        if let Some(summons) = world.resource_mut::<Arrangement>().summons.take() {
            classroom.obey(world, summons);
            world.resource_mut::<Wake>().now();
        }
        let (is_asking, is_presented) = match classroom {
            Classroom::Lesson(presenter) => presenter.attend(world),
            Classroom::Predicting(predictor) => (predictor.attend(world), true),
            _ => (false, false),
        };
        let mut stage = world.resource_mut::<Stage>();
        (stage.is_asking, stage.is_presented) = (is_asking, is_presented);
    });
}

impl Classroom {
    fn obey(&mut self, world: &mut World, summons: Summons) {
        if !matches!((&*self, &summons), (Self::Marks(_), Summons::Mark(_))) {
            self.close(world);
        }
        let mut address = LESSONS.to_owned();
        *self = match summons {
            Summons::Leave => return,
            Summons::Edit(lesson, file) => return editor::open(world, lesson, file),
            Summons::Predict => return *self = Self::Predicting(Predictor::new(world)),
            Summons::Shelf => Self::Shelf(Listing::new(world)),
            Summons::Present(lesson, fragment) => {
                address = fragment.unwrap_or(address);
                Self::Lesson(Box::new(Presenter::new(lesson)))
            }
            Summons::Mark(files) => {
                let mut desk = match mem::take(self) {
                    Self::Marks(desk) => desk,
                    _ => Desk::default(),
                };
                desk.add(world, files);
                Self::Marks(desk)
            }
        };
        world.resource_mut::<Controls>().send(Request::Pause);
        world.resource_mut::<Arrangement>().address = Some(address);
    }

    fn close(&mut self, world: &mut World) {
        if let Self::Lesson(_) = mem::take(self) {
            let is_visiting =
                (world.get_resource::<Session>()).is_some_and(|it| it.origin == Origin::Visited);
            match world.contains_resource::<Aside>() {
                true => world.resource_mut::<Controls>().send(Request::Return),
                false if is_visiting => world.resource_mut::<Controls>().send(Request::Close),
                false if !session::is_settled(world) => {
                    world.resource_mut::<Controls>().send(Request::Cancel)
                }
                false => {}
            }
        }
        let mut arrangement = world.resource_mut::<Arrangement>();
        (arrangement.address, arrangement.is_presenting) = (None, false);
    }
}

pub(super) fn is_marking(world: &World) -> bool {
    matches!(world.resource(), Classroom::Marks(_))
}

fn summon(world: &mut World, summons: Summons) {
    world.resource_mut::<Arrangement>().summons = Some(summons);
    world.resource_mut::<Wake>().now();
}

/// Keys and clicks are the classroom's, and reach the demo only while it is being explored.
fn take_keys(world: &mut World) {
    with(world, |classroom, world| {
        let mut input = mem::take(&mut *world.resource_mut::<StageInput>());
        let is_exploring = matches!(classroom, Classroom::Lesson(it) if it.is_exploring());
        match classroom {
            Classroom::Closed => return world.insert_resource(input),
            Classroom::Lesson(presenter) => presenter.take_keys(world, &mut input),
            Classroom::Predicting(predictor) => predictor.take_keys(world, &mut input),
            Classroom::Marks(desk) => desk.take_pasted(world, input.pasted.take()),
            Classroom::Shelf(_) => {}
        }
        if input.take(Key::Escape) {
            summon(world, Summons::Leave);
        }
        world.insert_resource(if is_exploring {
            input
        } else {
            input.only_for_the_camera()
        });
    });
}

pub(super) fn show(world: &mut World, ui: &mut Ui) -> Taken {
    with(world, |classroom, world| {
        let has_run = world.contains_resource::<Session>();
        match classroom {
            Classroom::Closed => return Taken::Nothing,
            Classroom::Shelf(listing) => page(ui, |ui| listing.show(world, ui)),
            Classroom::Marks(desk) => page(ui, |ui| desk.show(world, ui)),
            Classroom::Predicting(predictor) if has_run => {
                predictor.show(world, ui);
                return Taken::Surroundings;
            }
            Classroom::Predicting(_) => summon(world, Summons::Leave),
            Classroom::Lesson(presenter) => match presenter.phase {
                Phase::Cover => page(ui, |ui| cover::show_front(world, ui, presenter)),
                Phase::End => page(ui, |ui| cover::show_back(world, ui, presenter)),
                Phase::Exploring => {
                    show_way_back(world, ui, presenter);
                    return Taken::Nothing;
                }
                Phase::Slide => {
                    slide::show(world, ui, presenter);
                    if has_run && presenter.is_ready(world) {
                        return Taken::Surroundings;
                    }
                    page(ui, |_| ());
                }
            },
        }
        Taken::Everything
    })
}

/// After the stage has been shown: rings the places that are on offer.
pub(super) fn attend_stage(world: &mut World, ui: &Ui, area: egui::Rect) {
    let quiz = match world.resource::<Classroom>() {
        Classroom::Lesson(presenter) => presenter.quiz(),
        Classroom::Predicting(predictor) => predictor.quiz.as_ref(),
        _ => None,
    };
    if let Some(quiz) = quiz {
        quiz.mark_stage(world, &ui.painter_at(area));
    }
}

/// A column in the middle of the whole window.
fn page(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    egui::CentralPanel::default()
        .frame(egui::Frame::new())
        .show(ui, |ui| {
            widgets::scrolled(ui, "classroom", |ui| {
                let width = (ui.available_width() - 28.0).clamp(0.0, 920.0);
                let corner =
                    ui.cursor().min + egui::vec2((ui.available_width() - width) / 2.0, 18.0);
                let column = egui::Rect::from_min_size(corner, egui::vec2(width, f32::INFINITY));
                ui.scope_builder(egui::UiBuilder::new().max_rect(column), contents);
                ui.add_space(18.0);
            });
        });
}

fn show_way_back(world: &mut World, ui: &mut Ui, presenter: &mut Presenter) {
    let frame = egui::Frame::new().inner_margin(Margin::symmetric(12, 4));
    Panel::top("back to the lesson")
        .frame(frame.fill(theme::CARD))
        .show(ui, |ui| {
            ui.horizontal(|ui| {
                if ui
                    .add(widgets::lit_button("‹ Back to the lesson", true))
                    .clicked()
                {
                    presenter.come_back(world);
                }
                ui.add(egui::Label::new(presenter.whereabouts()).truncate());
            })
        });
}
