//! A lesson that is being gone through: by a teacher with a clicker, or by a pupil as homework.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::quiz::{self, Quiz};
use crate::{
    lab::{
        lesson::{HandIn, Lesson, Pose, Posed, Shelf},
        library::{Library, Origin},
        prediction::Guess,
        refusal::Refusal,
        session::{self, Controls, Loading, Notices, Request, Session},
        task::{Task, finished},
    },
    shell::{arrangement::Arrangement, stage::StageInput, wake::Wake},
};

const ON: [Key; 3] = [Key::PageDown, Key::ArrowRight, Key::ArrowDown];
const BACK: [Key; 3] = [Key::PageUp, Key::ArrowLeft, Key::ArrowUp];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    Cover,
    Slide,
    Exploring,
    End,
}

pub(super) struct Presenter {
    pub lesson: Lesson,
    pub phase: Phase,
    pub place: usize,
    /// A pupil's answers so far, once they have given their name.
    pub hand_in: Option<HandIn>,
    pub typed_name: String,
    /// The present step, or why it cannot be shown.
    pub posed: Option<Result<Posed, Refusal>>,
    pub posing: Option<Task<Result<Posed, Refusal>>>,
    /// By step, once it has been reached.
    pub quizzes: BTreeMap<usize, Quiz>,
    /// The tick at which a run that is showing an answer stops.
    stop: Option<u64>,
}

impl Presenter {
    pub fn new(lesson: Lesson) -> Self {
        Self {
            lesson,
            phase: Phase::Cover,
            place: 0,
            hand_in: None,
            typed_name: String::new(),
            posed: None,
            posing: None,
            quizzes: BTreeMap::new(),
            stop: None,
        }
    }

    pub fn is_exploring(&self) -> bool {
        self.phase == Phase::Exploring
    }

    /// "Searching a maze · 4 of 9".
    pub fn whereabouts(&self) -> String {
        format!(
            "{} · {} of {}",
            self.lesson.name(),
            self.place + 1,
            self.lesson.steps.len()
        )
    }

    pub fn quiz(&self) -> Option<&Quiz> {
        self.quizzes
            .get(&self.place)
            .filter(|_| self.phase == Phase::Slide)
    }

    pub fn is_asking(&self) -> bool {
        self.quiz().is_some_and(|quiz| quiz.guess.is_none())
    }

    /// Whether the run on the stage is this step's.
    pub fn is_ready(&self, world: &World) -> bool {
        let is_visited = world
            .get_resource::<Session>()
            .is_some_and(|it| it.origin == Origin::Visited);
        matches!(self.posed, Some(Ok(_))) && is_visited && !world.contains_resource::<Loading>()
    }

    /// The place of a pupil's first unanswered question, past which they cannot go.
    pub fn furthest(&self) -> usize {
        let next = self
            .hand_in
            .as_ref()
            .and_then(|it| self.lesson.questions().nth(it.guesses.len()));
        next.unwrap_or(self.lesson.steps.len())
    }

    pub fn go_to(&mut self, world: &mut World, place: usize) {
        (self.posed, self.posing, self.stop) = (None, None, None);
        world.resource_mut::<Controls>().send(Request::Pause);
        world.resource_mut::<Wake>().now();
        let place = place.min(self.furthest());
        if place >= self.lesson.steps.len() {
            return self.phase = Phase::End;
        }
        (self.phase, self.place) = (Phase::Slide, place);
        // A class may be asked again, but a pupil has one try.
        self.quizzes.remove(&place);
        self.posing = Some(Task::of(Pose {
            lesson: self.lesson.clone(),
            place,
            luck: self.hand_in.as_ref().map(|it| it.pupil.luck(it.lesson)),
        }));
    }

    pub fn start(&mut self, world: &mut World) {
        world.resource_mut::<Arrangement>().is_presenting = self.hand_in.is_none();
        let has_begun = self
            .hand_in
            .as_ref()
            .is_some_and(|it| !it.guesses.is_empty());
        self.go_to(world, if has_begun { self.furthest() } else { 0 });
    }

    pub fn explore(&mut self) {
        (self.phase, self.stop) = (Phase::Exploring, None);
    }

    /// To the step as it was, with its answer if that had been shown.
    pub fn come_back(&mut self, world: &mut World) {
        self.phase = Phase::Slide;
        self.open(world);
    }

    fn open(&mut self, world: &mut World) {
        let Some(Ok(posed)) = &self.posed else { return };
        let mut controls = world.resource_mut::<Controls>();
        controls.send(Request::Visit(posed.scene.clone()));
        let plays = self.lesson.steps[self.place].plays && posed.prediction.is_none();
        controls.send(if plays { Request::Play } else { Request::Pause });
        if self.quiz().is_some_and(|quiz| quiz.guess.is_some()) {
            self.show_answer(world);
        }
    }

    fn show_answer(&mut self, world: &mut World) {
        let (Some(Ok(posed)), Some(quiz)) = (&self.posed, self.quizzes.get(&self.place)) else {
            return;
        };
        let (step, scene) = (&self.lesson.steps[self.place], posed.proof.as_ref());
        let from = scene.unwrap_or(&posed.scene).moment.map_or(0, |it| it.tick);
        if let Some(proof) = scene {
            world
                .resource_mut::<Controls>()
                .send(Request::Visit(proof.clone()));
            world.resource_mut::<Controls>().send(Request::Pause);
        }
        self.stop = quiz.play_out(world, from).filter(|_| !step.plays);
        if step.plays {
            world.resource_mut::<Controls>().send(Request::Play);
        }
    }

    pub fn answer(&mut self, world: &mut World, guess: Guess) {
        let Some(quiz) = self
            .quizzes
            .get_mut(&self.place)
            .filter(|it| it.guess.is_none())
        else {
            return;
        };
        quiz.answer(world, guess);
        if let Some(hand_in) = &mut self.hand_in {
            hand_in.answer(guess, &quiz.prediction.key);
            if let Err(refusal) = Shelf(world.resource::<Library>()).keep_answers(hand_in) {
                world
                    .resource_mut::<Notices>()
                    .problem(refusal.within("Finish before you close this"));
            }
        }
        self.show_answer(world);
    }

    /// Shows the answer if it is still hidden, and else the next step. A key never passes for a pupil.
    pub fn go_on(&mut self, world: &mut World) {
        match self.phase {
            Phase::Cover if self.lesson.homework.is_none() => self.start(world),
            Phase::Slide if self.posed.is_none() => {}
            Phase::Slide if self.is_asking() && self.hand_in.is_some() => {}
            Phase::Slide if self.is_asking() => self.answer(world, Guess::Pass),
            Phase::Slide => self.go_to(world, self.place + 1),
            _ => {}
        }
    }

    pub fn go_back(&mut self, world: &mut World) {
        match (self.phase, self.place) {
            (Phase::End, _) => self.go_to(world, self.lesson.steps.len().saturating_sub(1)),
            (Phase::Slide, 0) => self.phase = Phase::Cover,
            (Phase::Slide, place) => self.go_to(world, place - 1),
            _ => {}
        }
    }

    pub fn take_keys(&mut self, world: &mut World, input: &mut StageInput) {
        if self.is_exploring() {
            if [Key::Escape, Key::PageUp, Key::PageDown]
                .into_iter()
                .any(|key| input.take(key))
            {
                self.come_back(world);
            }
            return;
        }
        if let Some(guess) = self
            .quiz()
            .filter(|_| self.is_asking())
            .and_then(|it| it.clicked(world, input))
        {
            self.answer(world, guess);
        }
        if ON.into_iter().any(|key| input.take(key)) {
            self.go_on(world);
        } else if BACK.into_iter().any(|key| input.take(key)) {
            self.go_back(world);
        } else if input.take(Key::F11) {
            world.resource_mut::<Arrangement>().is_presenting ^= true;
        } else if self.phase == Phase::Slide && !self.is_asking() && self.is_ready(world) {
            let is_playing = world.resource::<Session>().transport.playing;
            let toggle = if is_playing {
                Request::Pause
            } else {
                Request::Play
            };
            let keys = [
                (Key::Space, toggle),
                (Key::Period, Request::Step),
                (Key::Comma, Request::StepBack),
            ];
            for (_, request) in keys.into_iter().filter(|(key, _)| input.take(*key)) {
                self.stop = None;
                world.resource_mut::<Controls>().send(request);
            }
        }
    }

    /// Gives whether the stage is to hide an answer, and whether it is a lesson's.
    pub fn attend(&mut self, world: &mut World) -> (bool, bool) {
        if let Some(posed) = finished(&mut self.posing) {
            if let Ok(Posed {
                prediction: Some(prediction),
                ..
            }) = &posed
            {
                let number = self
                    .lesson
                    .questions()
                    .take_while(|&it| it < self.place)
                    .count();
                let guess = self
                    .hand_in
                    .as_ref()
                    .and_then(|it| it.guesses.get(number).copied());
                self.quizzes
                    .insert(self.place, Quiz::new(prediction.clone(), guess));
            }
            self.posed = Some(posed);
            self.open(world);
        }
        if self.posing.is_some() {
            world.resource_mut::<Wake>().now();
        } else if session::is_settled(world) {
            quiz::stop_at(world, &mut self.stop);
            // The way out of an exploration is back to the lesson.
            if self.is_exploring() && !world.contains_resource::<Session>() {
                self.come_back(world);
            }
        }
        (self.is_asking(), self.phase == Phase::Slide)
    }
}
