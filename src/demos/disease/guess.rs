//! The card that invites a guess before anyone is tested.

use super::{
    Disease, DiseaseAction, DiseaseSetup,
    sim::{Study, percent},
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

pub(super) fn plugin(app: &mut App) {
    app.show::<Disease>()
        .resource::<Guess>()
        .on_start(wait_for_a_guess)
        .on_input(guess_on_enter)
        .overlay(invite_guess);
}

/// On the slider, once a guess has been invited.
#[derive(Resource, Default)]
struct Guess(Option<f64>);

/// Only when the demo opens: after that, a change of setting should just show its effect.
fn wait_for_a_guess(mut guess: ResMut<Guess>, clock: Res<Clock>, mut controls: ResMut<Controls>) {
    if guess.0.is_none() && clock.tick() == 0 {
        controls.send(Request::Pause);
    }
    guess.0.get_or_insert(0.75);
}

fn question(setup: &DiseaseSetup) -> String {
    let some = |share: f64| match share {
        0.0 => "none".to_owned(),
        share => percent(share),
    };
    format!(
        "{} of people are ill. The test wrongly flags {} of the well, and misses {} of the ill.{} \
         How likely is it that you are ill?",
        percent(setup.prevalence),
        some(setup.false_positive_rate),
        some(setup.false_negative_rate),
        if setup.second_test {
            " A second test agrees."
        } else {
            ""
        },
    )
}

fn is_waiting(study: &Study, playhead: &Playhead) -> bool {
    study.runs == 0 && !playhead.playing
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
    playhead: Res<Playhead>,
    mut controls: ResMut<Controls>,
) {
    if is_waiting(&study, &playhead) && input.take(Key::Enter) {
        start_testing(guess.0, &mut controls);
    }
}

fn invite_guess(
    InMut(ui): InMut<Ui>,
    mut guess: ResMut<Guess>,
    study: Res<Study>,
    setup: Res<DiseaseSetup>,
    playhead: Res<Playhead>,
    mut controls: ResMut<Controls>,
) {
    let Some(guess) = guess.0.as_mut().filter(|_| is_waiting(&study, &playhead)) else {
        return;
    };
    let size = egui::vec2(ui.max_rect().width().min(440.0) - 20.0, 220.0);
    let area = egui::Rect::from_center_size(ui.max_rect().center(), size);
    let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(area));
    let card = theme::floating()
        .stroke((1.0, theme::LINE))
        .inner_margin(18);
    let shown = widgets::card(&mut ui, card, |ui| {
        ui.heading("Your test comes back positive.");
        ui.label(egui::RichText::new(question(&setup)).size(16.0));
        *guess = SLIDER.show(ui, *guess).unwrap_or(*guess);
        widgets::button_row(ui, &[("Guess", ""), ("Just show me", "")], Some(0))
    });
    if let Some(choice) = shown.inner {
        start_testing((choice == 0).then_some(*guess), &mut controls);
    }
}
