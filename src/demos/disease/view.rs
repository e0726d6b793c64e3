//! The crowd as dots that sort themselves into four pens, the answer on a scale, and the guess.

use super::{
    Disease, DiseaseAction, DiseaseSetup,
    sim::{Findings, Study, percent},
};
use crate::{
    algorithms::disease::Outcome,
    lab::{settings::SHARE, words::figure},
    shell::{prelude::*, stage::LARGEST_SPECK},
};

const MOST_DOTS: u64 = 10_000;
/// The crowd that waits for a guess is only a sample.
const WAITING_DOTS: usize = 1500;
const SORTING_SECONDS: f32 = 1.6;
const SCALE_HEIGHT: f32 = 84.0;
const TITLE_HEIGHT: f32 = 26.0;
const GREY: Color32 = theme::rgb(0x56627a);
const PENS: [(&str, Color32); 4] = [
    ("Ill, flagged", theme::RED),
    ("Well, flagged", theme::ACCENT),
    ("Ill, missed", theme::PINK),
    ("Well, cleared", GREY),
];

pub(super) fn plugin(app: &mut App) {
    app.show::<Disease>()
        .resource::<Crowd>()
        .on_start(wait_for_a_guess)
        .on_draw((draw_crowd, draw_scale).chain())
        .overlay(invite_guess);
}

#[derive(Resource, Default)]
struct Crowd {
    /// From 0, mingling, to 1, in their pens.
    sorted: f32,
    /// Seconds of mingling.
    time: f32,
    /// On the slider, once a guess has been invited.
    guess: Option<f64>,
}

/// Only when the demo opens: after that, a change of setting should just show its effect.
fn wait_for_a_guess(mut crowd: ResMut<Crowd>, clock: Res<Clock>, mut controls: ResMut<Controls>) {
    if crowd.guess.is_none() && clock.tick() == 0 {
        controls.send(Request::Pause);
    }
    crowd.guess.get_or_insert(0.75);
}

fn invite_guess(
    InMut(ui): InMut<Ui>,
    mut crowd: ResMut<Crowd>,
    study: Res<Study>,
    setup: Res<DiseaseSetup>,
    playhead: Res<Playhead>,
    mut controls: ResMut<Controls>,
) {
    let Some(guess) = crowd
        .guess
        .as_mut()
        .filter(|_| study.runs == 0 && !playhead.playing)
    else {
        return;
    };
    let size = egui::vec2(ui.max_rect().width().min(440.0) - 20.0, 220.0);
    let mut ui = ui.new_child(
        egui::UiBuilder::new().max_rect(egui::Rect::from_center_size(ui.max_rect().center(), size)),
    );
    theme::floating().fill(theme::PANEL).inner_margin(18).show(&mut ui, |ui| {
        ui.heading("Your test comes back positive.");
        let again = if setup.second_test { " A second test agrees." } else { "" };
        ui.label(egui::RichText::new(format!(
            "{} of people are ill. The test wrongly flags {} of the well, and misses {} of the ill.{again} How likely is it that you are ill?",
            percent(setup.prevalence),
            percent(setup.false_positive_rate),
            percent(setup.false_negative_rate),
        )).size(16.0));
        let slider = widgets::Slider { label: "My guess", help: "", unit: SHARE, range: (0.0, 1.0), whole: false, logarithmic: false };
        *guess = slider.show(ui, *guess).unwrap_or(*guess);
        let entered = ui.input(|input| input.key_pressed(Key::Enter)) && !ui.ctx().egui_wants_keyboard_input();
        let choice = widgets::button_row(ui, &[("Guess", ""), ("Just show me", "")], Some(0));
        if let Some(choice) = choice.or(entered.then_some(0)) {
            if choice == 0 {
                controls.act(DiseaseAction::Guess(*guess));
            }
            controls.send(Request::Play);
        }
    });
}

/// Flagged above and cleared below, with the ill on the left.
fn pens(room: Rect, dots: [usize; 4]) -> [Rect; 4] {
    let share =
        |some: usize, others: usize| (some as f32 / (some + others).max(1) as f32).clamp(0.3, 0.7);
    let top = room.min.y + SCALE_HEIGHT;
    let middle = top + (room.max.y - top) * share(dots[0] + dots[1], dots[2] + dots[3]).max(0.36);
    let split = room.min.x + room.width() * share(dots[2], dots[3]);
    [
        Rect::new(room.min.x, top, room.center().x, middle),
        Rect::new(room.center().x, top, room.max.x, middle),
        Rect::new(room.min.x, middle, split, room.max.y),
        Rect::new(split, middle, room.max.x, room.max.y),
    ]
    .map(|pen| pen.inflate(-4.0))
}

/// The widest spacing, in points, at which so many dots fit in a space.
fn spacing(space: Vec2, dots: usize) -> f32 {
    let fits = |spacing: &f32| ((space / *spacing).floor().element_product() as usize) >= dots;
    std::iter::successors(Some(18.0), |spacing| Some(spacing * 0.97))
        .take(150)
        .find(fits)
        .unwrap_or(0.1)
}

/// Where a dot mingles: spread evenly by the plastic ratio, and drifting in a small circle.
fn mingling(dot: usize, room: Rect, time: f32) -> Vec2 {
    let spot = (Vec2::new(0.754_877_7, 0.569_840_3).as_dvec2() * dot as f64)
        .fract()
        .as_vec2();
    let turn =
        dot as f32 * 2.4 + time * (0.5 + spot.x) * if dot.is_multiple_of(2) { 1.0 } else { -1.0 };
    room.min + spot * room.size() + Vec2::from_angle(turn) * 9.0
}

/// At a point of the screen, with a radius in points.
fn person(stage: &mut Stage, at: Vec2, radius: f32, colour: Color32) {
    if radius < LARGEST_SPECK {
        stage.speck(at.with_y(-at.y), radius, colour);
    } else {
        stage.screen.dot(at, radius, colour);
    }
}

fn draw_crowd(
    mut stage: ResMut<Stage>,
    mut crowd: ResMut<Crowd>,
    mut wake: ResMut<Wake>,
    findings: Findings,
    playhead: Res<Playhead>,
) {
    let (room, population) = (stage.room(), findings.setup.population);
    // The world is the screen with y turned over, since only the world has specks.
    let screen = Rect::from_corners(Vec2::ZERO, stage.size());
    stage.fit_within(Rect::new(0.0, 0.0, screen.max.x, -screen.max.y), screen);
    let people_a_dot = population as f64 / population.min(MOST_DOTS) as f64;
    if findings.study.runs == 0 {
        (crowd.sorted, crowd.time) = (0.0, crowd.time + playhead.elapsed);
        for dot in 0..WAITING_DOTS.min(population as usize) {
            stage.screen.dot(mingling(dot, room, crowd.time), 3.0, GREY);
        }
        stage.legend(Swatch::Disc(GREY), "not yet tested");
        return wake.now();
    }
    crowd.sorted = if playhead.jumped {
        1.0
    } else {
        (crowd.sorted + playhead.elapsed / SORTING_SECONDS).min(1.0)
    };
    if crowd.sorted < 1.0 {
        wake.now();
    }

    let averages = Outcome::ALL.map(|outcome| findings.average(outcome).unwrap_or(0.0));
    let dots = averages.map(|people| (people / people_a_dot).round() as usize);
    let pens = pens(room, dots);
    let space =
        |pen: usize| (pens[pen].size() - Vec2::new(16.0, TITLE_HEIGHT + 10.0)).max(Vec2::ONE);
    let mut number = 0;
    for (pen, (title, colour)) in PENS.into_iter().enumerate() {
        let Rect { min, max } = pens[pen];
        stage.screen.path(
            [min, min.with_x(max.x), max, max.with_x(min.x), min],
            1.0,
            theme::LINE,
        );
        let text = format!("{title}: {}", figure((averages[pen] * 10.0).round() / 10.0));
        stage
            .screen_label(min + Vec2::new(8.0, 6.0), text)
            .anchor(Align2::LEFT_TOP)
            .bold();

        // The two pens of a row share a spacing, so that they can be compared by eye. There is
        // room to spare, so that it does not change as the averages settle.
        let roomy = |pen: usize| spacing(space(pen), (dots[pen] + 20).next_multiple_of(50));
        let gap = roomy(pen).min(roomy(pen ^ 1));
        let across = ((space(pen).x / gap) as usize).max(1);
        for place in 0..dots[pen] {
            let cell = Vec2::new((place % across) as f32, (place / across) as f32) + 0.5;
            let mut spot = min + Vec2::new(8.0, TITLE_HEIGHT + 2.0) + cell * gap;
            if crowd.sorted < 1.0 {
                let along = EaseFunction::SmoothStep
                    .sample_clamped(crowd.sorted * 1.5 - (number % 50) as f32 / 100.0);
                spot = mingling(number, room, crowd.time).lerp(spot, along);
            }
            person(&mut stage, spot, gap * 0.38, colour);
            number += 1;
        }
        stage.legend(Swatch::Disc(colour), title.to_lowercase());
    }
    let people = count(people_a_dot.round() as u64, "person", "people");
    stage.legend(
        Swatch::Text("•", theme::TEXT),
        format!("{people}, in an average run"),
    );
}

/// From 0 to 100%, with the answer found, its interval, Bayes' answer and the guess.
fn draw_scale(mut stage: ResMut<Stage>, findings: Findings) {
    let room = stage.room();
    let at = |share: f64| {
        Vec2::new(
            room.min.x + 4.0 + (room.width() - 8.0) * share as f32,
            room.min.y + 36.0,
        )
    };
    let Some((share, (low, high))) = findings.ill_given_positive() else {
        if findings.study.runs > 0 {
            stage
                .screen_label(at(0.5), "Nobody has been flagged.")
                .size(19.0)
                .bold();
        }
        return;
    };
    stage.screen.line(at(0.0), at(share), 10.0, theme::RED);
    stage.screen.line(at(share), at(1.0), 10.0, theme::ACCENT);
    stage.screen.line(at(low), at(high), 4.0, theme::TEXT);
    let headline = format!("{} of those flagged are ill", percent(share));
    stage
        .screen_label(at(0.0) - Vec2::Y * 12.0, headline)
        .anchor(Align2::LEFT_BOTTOM)
        .size(19.0)
        .bold();

    let markers = [
        (
            findings.setup.screening().ill_given_positive(),
            "Bayes",
            theme::GREEN,
        ),
        (findings.study.guess, "Your guess", theme::YELLOW),
    ];
    for (line, (value, name, colour)) in markers.into_iter().enumerate() {
        let Some(value) = value else { continue };
        let foot = at(value) + Vec2::Y * (17.0 + 17.0 * line as f32);
        let (anchor, side) = if value < 0.3 {
            (Align2::LEFT_CENTER, 6.0)
        } else {
            (Align2::RIGHT_CENTER, -6.0)
        };
        stage
            .screen
            .line(at(value) - Vec2::Y * 8.0, foot + Vec2::Y * 5.0, 2.0, colour);
        stage
            .screen_label(foot + Vec2::X * side, format!("{name}: {}", percent(value)))
            .anchor(anchor)
            .colour(colour);
    }
}
