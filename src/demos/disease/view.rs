//! The crowd, as dots that sort themselves into four pens.

use super::{Disease, scale, sim::Findings, working};
use crate::{
    algorithms::disease::Outcome,
    lab::words::figure,
    shell::{prelude::*, stage::LARGEST_SPECK},
};

const MOST_DOTS: u64 = 10_000;
/// The crowd that waits for a guess is only a sample.
const WAITING_DOTS: usize = 1500;
const SORTING_SECONDS: f32 = 1.6;
/// In points: how far a mingling dot drifts, and the room for a pen's title.
const DRIFT: f32 = 9.0;
const TITLE_WIDTH: f32 = 190.0;
const TITLE_HEIGHT: f32 = 26.0;
const GREY: Color32 = theme::rgb(0x56627a);
const PENS: [(&str, Color32); 4] = [
    ("Flagged and ill", theme::RED),
    ("Flagged but well", theme::ACCENT),
    ("Cleared but ill", theme::PINK),
    ("Cleared and well", GREY),
];

pub(super) fn plugin(app: &mut App) {
    app.show::<Disease>()
        .follows_theme()
        .resource::<Crowd>()
        .on_draw((draw_crowd, scale::draw).chain());
}

#[derive(Resource, Default)]
struct Crowd {
    /// From 0, mingling, to 1, in their pens.
    sorted: f32,
    /// Seconds of mingling.
    time: f32,
}

/// Flagged above and cleared below, with the ill on the left.
fn pens(room: Rect, dots: [usize; 4]) -> [Rect; 4] {
    let share =
        |some: usize, others: usize| (some as f32 / (some + others).max(1) as f32).clamp(0.3, 0.7);
    let top = room.min.y + scale::HEIGHT;
    let middle = top + (room.max.y - top) * share(dots[0] + dots[1], dots[2] + dots[3]).max(0.36);
    let least = TITLE_WIDTH.min(room.width() / 2.0);
    let width = room.width() * share(dots[2], dots[3]);
    let split = room.min.x + width.max(least).min(room.width() - least);
    [
        Rect::new(room.min.x, top, room.center().x, middle),
        Rect::new(room.center().x, top, room.max.x, middle),
        Rect::new(room.min.x, middle, split, room.max.y),
        Rect::new(split, middle, room.max.x, room.max.y),
    ]
    .map(|pen| pen.inflate(-4.0))
}

/// The widest spacing, in points, at which so many dots fit in a space. It goes in halves,
/// since a fine grid that is out of step with the pixels shows false patterns.
fn spacing(space: Vec2, dots: usize) -> f32 {
    let fits = |spacing: &f32| ((space / *spacing).floor().element_product() as usize) >= dots;
    let halves = (1..=36_u8).rev().map(|halves| f32::from(halves) / 2.0);
    halves.chain([0.25]).find(fits).unwrap_or(0.1)
}

/// Where a dot mingles: spread evenly by the plastic ratio, and drifting in a small circle.
fn mingling(dot: usize, room: Rect, time: f32) -> Vec2 {
    let spot = (Vec2::new(0.754_877_7, 0.569_840_3).as_dvec2() * dot as f64)
        .fract()
        .as_vec2();
    let turn =
        dot as f32 * 2.4 + time * (0.5 + spot.x) * if dot.is_multiple_of(2) { 1.0 } else { -1.0 };
    let room = room.inflate(-DRIFT);
    room.min + spot * room.size() + Vec2::from_angle(turn) * DRIFT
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
    let (room, population) = (
        working::room_left(&stage, &findings),
        findings.setup.population,
    );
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
    // On a narrow stage the count goes under the title.
    let (between, heading) = match stage.is_narrow() {
        true => ('\n', TITLE_HEIGHT + 17.0),
        false => (' ', TITLE_HEIGHT),
    };
    let space = |pen: usize| (pens[pen].size() - Vec2::new(16.0, heading + 10.0)).max(Vec2::ONE);
    let mut number = 0;
    for (pen, (title, colour)) in PENS.into_iter().enumerate() {
        let Rect { min, max } = pens[pen];
        stage.screen.path(
            [min, min.with_x(max.x), max, max.with_x(min.x), min],
            1.0,
            theme::LINE,
        );
        let text = format!(
            "{title}:{between}{}",
            figure((averages[pen] * 10.0).round() / 10.0)
        );
        stage
            .screen_label(min + Vec2::new(8.0, 6.0), text)
            .anchor(Align2::LEFT_TOP)
            .bold();

        // The two pens of a row share a spacing, so that they can be compared by eye. There is
        // room to spare, so that it does not change as the averages settle.
        let roomy = |pen: usize| spacing(space(pen), (dots[pen] + 20).next_multiple_of(50));
        let gap = roomy(pen).min(roomy(pen ^ 1));
        let across = ((space(pen).x / gap) as usize).max(1);
        // In the middle of a pixel, the smallest dots stay apart.
        let first = (min + Vec2::new(8.0, heading + 2.0) + gap / 2.0).floor() + 0.5;
        for place in 0..dots[pen] {
            let cell = Vec2::new((place % across) as f32, (place / across) as f32);
            let mut spot = first + cell * gap;
            if crowd.sorted < 1.0 {
                let along = EaseFunction::SmoothStep
                    .sample_clamped(crowd.sorted * 1.5 - (number % 50) as f32 / 100.0);
                spot = mingling(number, room, crowd.time).lerp(spot, along);
            }
            person(&mut stage, spot, gap * 0.38, colour);
            number += 1;
        }
    }
    let people = count(people_a_dot.round() as u64, "person", "people");
    stage.legend(
        Swatch::Disc(GREY),
        format!("each dot is {people}, in an average run"),
    );
}
