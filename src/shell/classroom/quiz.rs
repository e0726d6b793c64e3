//! One question, from being asked to being answered.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Button, RichText, StrokeKind, Ui, vec2};

use crate::{
    lab::{
        clock::Clock,
        prediction::{Guess, Key, Prediction},
        session::{Controls, Notices, Request},
        words::read_figure,
    },
    shell::{
        stage::{Stage, StageInput},
        theme, widgets,
    },
};

/// More options than this are answered on the stage, where it has places for them.
const MOST_BUTTONS: usize = 8;

#[derive(Clone)]
pub(super) struct Quiz {
    pub prediction: Prediction,
    pub guess: Option<Guess>,
    typed: String,
    /// Where the options were on the stage when it was answered.
    places: Vec<(String, Rect)>,
}

impl Quiz {
    pub fn new(prediction: Prediction, guess: Option<Guess>) -> Self {
        Self {
            prediction,
            guess,
            typed: String::new(),
            places: Vec::new(),
        }
    }

    pub fn is_right(&self) -> bool {
        self.guess
            .is_some_and(|guess| self.prediction.key.accepts(guess))
    }

    fn options(&self) -> &[(String, bool)] {
        match &self.prediction.key {
            Key::OneOf(options) => options,
            Key::Number { .. } => &[],
        }
    }

    /// The options that the stage has a place for, each by its number.
    fn on_stage<'a>(&'a self, offers: &'a [(String, Rect)]) -> impl Iterator<Item = (usize, Rect)> {
        let place = |name: &String| self.options().iter().position(|option| option.0 == *name);
        offers
            .iter()
            .filter_map(move |(name, area)| Some((place(name)?, *area)))
    }

    /// The option that was clicked on the stage.
    pub fn clicked(&self, world: &mut World, input: &StageInput) -> Option<Guess> {
        let (click, offers) = (input.click?, world.resource::<Stage>().offers());
        let found = self.on_stage(offers).find(|(_, area)| area.contains(click));
        if found.is_none() && self.on_stage(offers).next().is_some() {
            world
                .resource_mut::<Notices>()
                .refused("That is not one of the choices.");
        }
        found.map(|(place, _)| Guess::Option(place as u32))
    }

    pub fn answer(&mut self, world: &World, guess: Guess) {
        (self.guess, self.places) = (Some(guess), world.resource::<Stage>().offers().to_vec());
    }

    /// Lets the run go as far as the answer. Gives the tick at which it should then be stopped.
    pub fn play_out(&self, world: &mut World, now: u64) -> Option<u64> {
        let ticks = self.prediction.ticks;
        let request = match ticks {
            0 => return None,
            1 => Request::Step,
            _ => Request::Play,
        };
        world.resource_mut::<Controls>().send(request);
        (ticks > 1).then_some(now + ticks)
    }

    /// The means of answering, or else the verdict. Gives the answer as it is given.
    pub fn show(&mut self, world: &mut World, ui: &mut Ui, size: f32) -> Option<Guess> {
        if let Some(guess) = self.guess {
            self.verdict(ui, guess, size);
            return None;
        }
        let is_on_stage = self
            .on_stage(world.resource::<Stage>().offers())
            .next()
            .is_some();
        let shown = ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().interact_size.y = 36.0;
            if let Key::Number { .. } = self.prediction.key {
                return self.number_field(world, ui, size);
            }
            if is_on_stage {
                ui.label(RichText::new("Click it on the stage.").size(size));
            }
            let options = self
                .options()
                .iter()
                .filter(|_| !is_on_stage || self.options().len() <= MOST_BUTTONS);
            let mut buttons = options.map(|(name, _)| {
                ui.add(Button::new(RichText::new(name).size(size)))
                    .clicked()
            });
            let clicks: Vec<_> = buttons.by_ref().collect();
            clicks
                .iter()
                .position(|&is_clicked| is_clicked)
                .map(|place| Guess::Option(place as u32))
        });
        shown.inner
    }

    fn number_field(&mut self, world: &mut World, ui: &mut Ui, size: f32) -> Option<Guess> {
        let Key::Number {
            value,
            unit,
            allowance,
            ..
        } = &self.prediction.key
        else {
            return None;
        };
        let field = egui::TextEdit::singleline(&mut self.typed)
            .font(theme::font(size))
            .char_limit(24);
        let field = ui.add(
            field
                .margin(6)
                .desired_width(150.0)
                .hint_text("Your answer"),
        );
        // Until a digit is typed, the clicker's keys must stay free.
        if !world.resource::<StageInput>().is_typing && !ui.ctx().egui_wants_keyboard_input() {
            let started = ui.input(|input| widgets::number_in(&input.events));
            if !started.is_empty() {
                self.typed += &started;
                field.request_focus();
            }
        }
        if !unit.is_empty() {
            ui.label(RichText::new(unit).size(size));
        }
        let is_entered =
            field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        let is_given = ui.button(RichText::new("Answer").size(size)).clicked() || is_entered;
        if !allowance.is_empty() {
            ui.label(RichText::new(allowance).size(size).color(theme::DIM));
        }
        let digits = self
            .typed
            .trim()
            .trim_end_matches(unit.as_str())
            .replace(' ', "");
        let number = is_given.then(|| read_figure(&digits, value.abs() >= 100.0))?;
        if number.is_none() {
            world
                .resource_mut::<Notices>()
                .refused("Type a number, such as 12.5.");
        }
        number.filter(|it| it.abs() < 1e15).map(Guess::Number)
    }

    fn verdict(&self, ui: &mut Ui, guess: Guess, size: f32) {
        let Prediction { key, why, .. } = &self.prediction;
        let (text, colour) = match key.reading(guess) {
            None => (format!("The answer is {}.", key.answer()), theme::TEXT),
            Some(given) if given == key.answer() => (format!("✔ Right: {given}."), theme::GREEN),
            Some(given) if self.is_right() => (
                format!("✔ {given} is right. The answer is {}.", key.answer()),
                theme::GREEN,
            ),
            Some(given) => (
                format!("✖ Not {given}. The answer is {}.", key.answer()),
                theme::ORANGE,
            ),
        };
        ui.label(RichText::new(text).font(theme::bold(size)).color(colour));
        if !why.is_empty() {
            ui.label(RichText::new(why).size((size - 2.0).max(theme::TEXT_SIZE)));
        }
    }

    /// Rings the option under the pointer and, afterwards, the one that was chosen.
    pub fn mark_stage(&self, world: &World, painter: &egui::Painter) {
        let corner = painter.clip_rect().min;
        let on_window = |area: Rect| {
            egui::Rect::from_min_size(
                corner + vec2(area.min.x, area.min.y),
                vec2(area.width(), area.height()),
            )
        };
        let Some(guess) = self.guess else {
            let pointer = painter
                .ctx()
                .pointer_hover_pos()
                .map(|it| Vec2::new(it.x - corner.x, it.y - corner.y));
            let mut offers = self.on_stage(world.resource::<Stage>().offers());
            if let Some((_, area)) =
                offers.find(|(_, area)| pointer.is_some_and(|it| area.contains(it)))
            {
                painter.rect_stroke(
                    on_window(area),
                    6.0,
                    (3.0, theme::ACCENT),
                    StrokeKind::Middle,
                );
                painter
                    .ctx()
                    .set_cursor_icon(egui::CursorIcon::PointingHand);
            }
            return;
        };
        for (_, area) in self
            .on_stage(&self.places)
            .filter(|&(place, _)| guess == Guess::Option(place as u32))
        {
            let (sign, colour) = if self.is_right() {
                ("✔", theme::GREEN)
            } else {
                ("✖", theme::RED)
            };
            let area = on_window(area);
            painter.rect_stroke(area, 6.0, (3.0, colour), StrokeKind::Middle);
            painter.circle_filled(area.right_top(), 11.0, colour);
            painter.text(
                area.right_top(),
                Align2::CENTER_CENTER,
                sign,
                theme::bold(14.0),
                theme::BACKGROUND,
            );
        }
    }
}

/// Pauses a run that was set playing, once it has reached `stop`.
pub(super) fn stop_at(world: &mut World, stop: &mut Option<u64>) {
    if let Some(tick) = stop.take_if(|&mut tick| {
        world
            .get_resource::<Clock>()
            .is_some_and(|it| it.tick() >= tick)
    }) {
        let mut controls = world.resource_mut::<Controls>();
        controls.send(Request::Pause);
        controls.send(Request::Seek(tick));
    }
}
