//! The card that invites a guess before anyone is tested, and then gives way to the working.

use super::{
    Disease, DiseaseAction,
    sim::{Findings, Study, question},
    working,
};
use crate::{lab::settings::SHARE, shell::prelude::*};

const SLIDER: widgets::Slider = widgets::Slider {
    label: "My guess",
    help: "",
    unit: SHARE,
    range: (0.0, 1.0),
    whole: false,
    logarithmic: false,
};

/// The Guide, until someone has been tested.
const BEFORE: &str = "# The disease test

An illness is rare, and a test for it is good but not perfect. It can go wrong in two ways:

- A **false alarm** flags someone who is well.
- A **missed case** clears someone who is ill.

You take the test, and it flags you. How likely is it that you are ill? A chance that depends on \
what you already know is a **conditional probability**.

Make your guess. The demo then tests a whole crowd, and this page goes on to explain.";

pub(super) fn plugin(app: &mut App) {
    app.show::<Disease>()
        .resource::<Guess>()
        .on_start(wait_for_a_guess)
        .on_input(guess_on_enter)
        .guide(|world| (world.get_resource::<Study>()?.runs == 0).then_some(BEFORE))
        .overlay(invite_guess)
        .details(working::in_panel);
}

/// On the slider, once a guess has been invited.
#[derive(Resource, Default)]
struct Guess(Option<f64>);

/// Only when the demo opens: after that, a change of setting should just show its effect.
fn wait_for_a_guess(
    mut guess: ResMut<Guess>,
    clock: Res<Clock>,
    stage: Res<Stage>,
    mut controls: ResMut<Controls>,
) {
    if guess.0.is_none() && clock.tick() == 0 && !stage.is_presented {
        controls.send(Request::Pause);
    }
    guess.0.get_or_insert(0.75);
}

fn is_waiting(study: &Study, playhead: &Playhead, stage: &Stage) -> bool {
    study.runs == 0 && !playhead.playing && !stage.is_presented
}

fn start_testing(guess: Option<f64>, controls: &mut Controls) {
    if let Some(guess) = guess {
        controls.act::<Disease>(DiseaseAction::Guess(guess));
    }
    controls.send(Request::Play);
}

fn guess_on_enter(
    mut input: ResMut<StageInput>,
    guess: Res<Guess>,
    study: Res<Study>,
    (playhead, stage): (Res<Playhead>, Res<Stage>),
    mut controls: ResMut<Controls>,
) {
    if is_waiting(&study, &playhead, &stage) && input.take(Key::Enter) {
        start_testing(guess.0, &mut controls);
    }
}

fn invite_guess(
    InMut(ui): InMut<Ui>,
    mut guess: ResMut<Guess>,
    findings: Findings,
    (playhead, stage): (Res<Playhead>, Res<Stage>),
    mut controls: ResMut<Controls>,
) {
    let Findings { study, setup } = &findings;
    let Some(guess) = guess
        .0
        .as_mut()
        .filter(|_| is_waiting(study, &playhead, &stage))
    else {
        return working::on_stage(ui, &stage, &findings);
    };
    let size = egui::vec2(ui.max_rect().width().min(440.0) - 20.0, 220.0);
    let area = egui::Rect::from_center_size(ui.max_rect().center(), size);
    let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(area));
    let card = theme::floating()
        .stroke((1.0, theme::LINE))
        .inner_margin(18);
    let shown = widgets::card(&mut ui, card, |ui| {
        ui.heading("Your test comes back positive.");
        ui.label(egui::RichText::new(question(setup)).size(16.0));
        *guess = SLIDER.show(ui, *guess).unwrap_or(*guess);
        widgets::button_row(ui, &[("Guess", ""), ("Just show me", "")], Some(0))
    });
    if let Some(choice) = shown.inner {
        start_testing((choice == 0).then_some(*guess), &mut controls);
    }
}
