//! One step of a lesson, laid out round the stage in text that reaches the back of a room.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Button, Layout, Margin, Panel, RichText, Sense, Ui, vec2};

use super::{presenter::Presenter, summon};
use crate::{
    lab::{
        lesson::{Beside, Posed},
        prediction::Guess,
        session::{Controls, Request, Session},
        simulation,
        words::sentence,
    },
    shell::{
        arrangement::{Shape, Summons},
        panels::{self, code::pseudocode},
        preferences, theme, widgets,
    },
};

/// Of the body's text, in points. The rest follows from it.
pub(super) fn lettering(ui: &Ui) -> f32 {
    let size = ui.ctx().content_rect().size();
    (size.x / 64.0).min(size.y / 36.0).round().clamp(15.0, 26.0)
}

fn frame(ui: &Ui, y: i8) -> egui::Frame {
    let x = if Shape::of(ui.ctx()) == Shape::Wide {
        24
    } else {
        10
    };
    egui::Frame::new().inner_margin(Margin::symmetric(x, y))
}

/// Where the person is, over what they are being told or asked. Gives whether to leave.
pub(super) fn heading(world: &mut World, ui: &mut Ui, whereabouts: &str, heading: &str) -> bool {
    let size = lettering(ui);
    let shown = Panel::top("heading").frame(frame(ui, 8)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let is_left = widgets::row(
            ui,
            widgets::dim(whereabouts).size((size - 4.0).max(theme::TEXT_SIZE)),
            "",
            |ui| {
                let is_left = ui.button("Leave").on_hover_text("Esc").clicked();
                preferences::show_button(world, ui);
                is_left
            },
        );
        let scale = if heading.len() > 70 { 1.1 } else { 1.4 };
        ui.label(RichText::new(heading).font(theme::bold((size * scale).round())));
        is_left
    });
    shown.inner
}

/// A strip under the stage, whose height does not follow its text, so that the stage stays still.
pub(super) fn strip<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> Option<R> {
    let lines = if Shape::of(ui.ctx()) == Shape::Narrow {
        7.0
    } else {
        4.2
    };
    let panel = Panel::bottom("answer")
        .resizable(false)
        .exact_size((lettering(ui) * lines).round() + 8.0);
    let mut result = None;
    panel.frame(frame(ui, 6)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        widgets::scrolled(ui, "answer", |ui| result = Some(contents(ui)));
    });
    result
}

pub(super) fn buttons<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let shown = Panel::bottom("steps")
        .resizable(false)
        .frame(frame(ui, 8))
        .show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 36.0;
            ui.horizontal(contents).inner
        });
    shown.inner
}

pub(super) fn big_button(ui: &mut Ui, text: &str, is_lit: bool) -> bool {
    let text = RichText::new(text).font(theme::bold((lettering(ui) - 3.0).max(theme::TEXT_SIZE)));
    let button = match is_lit {
        true => Button::new(text.color(theme::BACKGROUND)).fill(theme::ACCENT),
        false => Button::new(text),
    };
    let response = ui.add(button);
    // Or it would keep the arrows and Space from the lesson.
    response.surrender_focus();
    response.clicked()
}

pub(super) fn show(world: &mut World, ui: &mut Ui, presenter: &mut Presenter) {
    let (posed, is_ready) = (presenter.posed.clone(), presenter.is_ready(world));
    let (mut whereabouts, mut title) = (presenter.whereabouts(), String::new());
    if let Some(Ok(posed)) = &posed {
        title.clone_from(&posed.heading);
        if let Some(prediction) = posed.prediction.as_ref().filter(|it| !it.prompt.is_empty()) {
            whereabouts += &format!(
                " · {}",
                std::mem::replace(&mut title, prediction.prompt.clone())
            );
        }
    }
    if heading(world, ui, whereabouts.trim_end_matches([' ', '·']), &title) {
        summon(world, Summons::Leave);
    }
    buttons(ui, |ui| navigate(world, ui, presenter, is_ready));
    let size = lettering(ui);
    let guess = strip(ui, |ui| {
        let quiz = presenter
            .quizzes
            .get_mut(&presenter.place)
            .filter(|_| is_ready);
        match (quiz, &posed, &presenter.posing) {
            (Some(quiz), ..) => return quiz.show(world, ui, size),
            (_, Some(Err(refusal)), _) => {
                _ = ui.colored_label(theme::ORANGE, sentence(&refusal.reason))
            }
            (.., Some(task)) if task.progress().done() > 0 => {
                _ = ui.label(widgets::dim("Working out the answer…"))
            }
            _ if is_ready => {
                _ = ui.label(RichText::new(simulation::narration(world)).size(size - 1.0))
            }
            _ => {}
        }
        None
    });
    if let Some(guess) = guess.flatten() {
        presenter.answer(world, guess);
    }
    if let Some(Ok(posed)) = posed.filter(|_| is_ready) {
        words(world, ui, presenter, &posed);
    }
}

fn words(world: &mut World, ui: &mut Ui, presenter: &Presenter, posed: &Posed) {
    let (size, beside) = (
        lettering(ui),
        presenter.lesson.steps[presenter.place].beside,
    );
    if posed.text.is_empty() && posed.afterwards.is_empty() && beside == Beside::Nothing {
        return;
    }
    let room = ui.available_size();
    let panel = match Shape::of(ui.ctx()) {
        Shape::Narrow => Panel::bottom("words below").exact_size((room.y * 0.36).round()),
        _ if beside == Beside::Nothing => Panel::right("words").exact_size((room.x * 0.3).round()),
        _ => Panel::right("words").exact_size((room.x * 0.37).round()),
    };
    let margins = egui::Frame::new().inner_margin(Margin::symmetric(16, 10));
    panel
        .resizable(false)
        .frame(egui::Frame::new())
        .show(ui, |ui| {
            widgets::scrolled(ui, ("words", presenter.place), |ui| {
                margins.show(ui, |ui| {
                    let is_answered = presenter.quiz().is_some() && !presenter.is_asking();
                    let text = if is_answered && !posed.afterwards.is_empty() {
                        &posed.afterwards
                    } else {
                        &posed.text
                    };
                    let size = if beside == Beside::Nothing {
                        size
                    } else {
                        (size - 2.0).max(15.0)
                    };
                    for paragraph in text.lines().filter(|line| !line.trim().is_empty()) {
                        let mut job = widgets::with_code(paragraph);
                        job.sections
                            .iter_mut()
                            .for_each(|it| it.format.font_id.size = size);
                        ui.label(job);
                    }
                    match beside {
                        Beside::Nothing => {}
                        Beside::Code => {
                            _ = pseudocode::show(world, ui) || panels::code::show_script(world, ui)
                        }
                        _ if presenter.is_asking() => {
                            _ = ui.label(widgets::dim("The figures are hidden until you answer."))
                        }
                        Beside::Inside => panels::inside::show(world, ui),
                        Beside::Plots => panels::plots::show_featured(world, ui),
                    }
                });
            });
        });
}

fn navigate(world: &mut World, ui: &mut Ui, presenter: &mut Presenter, is_ready: bool) {
    let (is_narrow, is_asking) = (Shape::of(ui.ctx()) == Shape::Narrow, presenter.is_asking());
    let is_pupil = presenter.hand_in.is_some();
    if big_button(ui, if is_narrow { "‹" } else { "‹ Back" }, false) {
        presenter.go_back(world);
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let next = match (is_asking, is_pupil) {
            (true, true) => "Pass ›",
            (true, false) => "Reveal ›",
            _ if presenter.place + 1 == presenter.lesson.steps.len() => "Finish ›",
            _ => "Next ›",
        };
        match big_button(ui, next, !(is_asking && is_pupil)) {
            true if is_asking => presenter.answer(world, Guess::Pass),
            true => presenter.go_on(world),
            false => {}
        }
        if is_ready && !is_asking {
            if big_button(
                ui,
                if is_narrow {
                    "Explore"
                } else {
                    "Explore from here"
                },
                false,
            ) {
                presenter.explore();
            }
            let session = world.resource::<Session>();
            let (label, request) = match session.transport.playing {
                true => ("Pause", Request::Pause),
                false => ("Play", Request::Play),
            };
            if session.demo().has_clock() && big_button(ui, label, false) {
                world.resource_mut::<Controls>().send(request);
            }
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            dots(world, ui, presenter)
        });
    });
}

/// One for each step, where there is room. A click goes to it.
fn dots(world: &mut World, ui: &mut Ui, presenter: &mut Presenter) {
    let steps = presenter.lesson.steps.len();
    let pitch = (ui.available_width() / steps as f32).min(26.0);
    ui.spacing_mut().item_spacing.x = 0.0;
    for place in (0..steps).filter(|_| pitch >= 14.0) {
        let (rect, response) = ui.allocate_exact_size(vec2(pitch, 30.0), Sense::CLICK);
        let (centre, radius) = (rect.center(), (pitch * 0.27).min(7.0));
        match place.cmp(&presenter.place) {
            std::cmp::Ordering::Less => ui.painter().circle_filled(centre, radius, theme::DIM),
            std::cmp::Ordering::Equal => {
                ui.painter()
                    .circle_filled(centre, radius + 1.5, theme::ACCENT)
            }
            std::cmp::Ordering::Greater => {
                ui.painter()
                    .circle_stroke(centre, radius, (1.5, theme::DIM))
            }
        };
        if response
            .on_hover_text(format!("Step {}", place + 1))
            .clicked()
        {
            presenter.go_to(world, place);
        }
    }
}
