//! Predicting the open run's next step, over and over, outside any lesson.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Key, Layout, RichText, Ui};

use super::{
    quiz::{self, Quiz},
    slide, summon,
};
use crate::{
    lab::{
        clock::Clock,
        prediction::Guess,
        session::{self, Controls, Request, Session},
        simulation,
    },
    shell::{arrangement::Summons, stage::StageInput, wake::Wake},
};

/// Ticks that are passed over in search of a question.
const PATIENCE: u32 = 90;

pub(super) struct Predictor {
    pub quiz: Option<Quiz>,
    right: u32,
    asked: u32,
    patience: u32,
    /// Until a first question is found. A run that is past its last one is taken back to its start.
    may_rewind: bool,
    stop: Option<u64>,
}

impl Predictor {
    pub fn new(world: &mut World) -> Self {
        world.resource_mut::<Controls>().send(Request::Pause);
        Self {
            quiz: None,
            right: 0,
            asked: 0,
            patience: PATIENCE,
            may_rewind: true,
            stop: None,
        }
    }

    fn is_asking(&self) -> bool {
        self.quiz.as_ref().is_some_and(|quiz| quiz.guess.is_none())
    }

    /// Gives whether the stage is to hide an answer.
    pub fn attend(&mut self, world: &mut World) -> bool {
        if !session::is_settled(world) || !world.contains_resource::<Session>() {
            return self.is_asking() || self.quiz.is_none();
        }
        quiz::stop_at(world, &mut self.stop);
        if self.quiz.is_none() && self.patience > 0 {
            self.quiz = simulation::prediction(world).map(|it| Quiz::new(it, None));
            self.patience = if world.resource::<Clock>().is_resting() {
                0
            } else {
                self.patience - 1
            };
            if self.quiz.is_some() {
                self.may_rewind = false;
            } else if self.patience == 0 && std::mem::take(&mut self.may_rewind) {
                self.patience = PATIENCE;
                world.resource_mut::<Controls>().send(Request::Seek(0));
            } else {
                world.resource_mut::<Controls>().send(Request::Step);
            }
            world.resource_mut::<Wake>().now();
        }
        self.is_asking()
    }

    fn answer(&mut self, world: &mut World, guess: Guess) {
        let Some(quiz) = &mut self.quiz else { return };
        quiz.answer(world, guess);
        self.asked += u32::from(guess != Guess::Pass);
        self.right += u32::from(quiz.is_right());
        let now = world.resource::<Clock>().tick();
        self.stop = quiz.play_out(world, now);
    }

    fn go_on(&mut self, world: &mut World) {
        if self.is_asking() {
            return self.answer(world, Guess::Pass);
        }
        let mut controls = world.resource_mut::<Controls>();
        controls.send(Request::Pause);
        self.stop
            .take()
            .into_iter()
            .for_each(|tick| controls.send(Request::Seek(tick)));
        (self.quiz, self.patience) = (None, PATIENCE);
    }

    /// After an answer, any click on the stage asks the next question.
    pub fn take_keys(&mut self, world: &mut World, input: &mut StageInput) {
        let keys = [Key::PageDown, Key::ArrowRight, Key::Space, Key::Period];
        if keys.into_iter().any(|key| input.take(key))
            || (input.click.is_some() && !self.is_asking())
        {
            self.go_on(world);
        } else if let Some(guess) = self.quiz.as_ref().and_then(|it| it.clicked(world, input)) {
            self.answer(world, guess);
        }
    }

    pub fn show(&mut self, world: &mut World, ui: &mut Ui) {
        let title = world.resource::<Session>().demo().info.title;
        let prompt = match &self.quiz {
            Some(quiz) => &quiz.prediction.prompt,
            None if self.patience == 0 => "There is nothing more to predict.",
            None => " ",
        };
        let mut is_left = slide::heading(
            world,
            ui,
            &format!("{title} · Predict the next one"),
            prompt,
        );
        let (size, is_over) = (
            slide::lettering(ui),
            self.quiz.is_none() && self.patience == 0,
        );
        slide::buttons(ui, |ui| {
            ui.label(RichText::new(format!("{} of {} right", self.right, self.asked)).size(size));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| match is_over {
                true => is_left |= slide::big_button(ui, "Done", true),
                false
                    if slide::big_button(
                        ui,
                        if self.is_asking() {
                            "Reveal ›"
                        } else {
                            "Next ›"
                        },
                        true,
                    ) =>
                {
                    self.go_on(world)
                }
                false => {}
            });
        });
        let guess = slide::strip(ui, |ui| match &mut self.quiz {
            Some(quiz) => quiz.show(world, ui, size),
            None => {
                if is_over {
                    ui.label(RichText::new(simulation::narration(world)).size(size));
                }
                None
            }
        });
        if let Some(guess) = guess.flatten() {
            self.answer(world, guess);
        }
        if is_left {
            summon(world, Summons::Leave);
        }
    }
}
