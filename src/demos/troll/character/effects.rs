//! What flies round the troll: hearts, tears, crumbs, snores and wasps.

use std::f32::consts::TAU;

use super::{
    super::{country::Country, ground::on_land, palette},
    figure::{Head, points_in_a_metre},
    manner::{Doing, Portrait},
};
use crate::{
    algorithms::{growing::Area, troll::Patch},
    shell::prelude::*,
};

pub const HEART: Color32 = theme::rgb(0xff4f7b);
/// Nests have wasps round them up to this many squares from the troll.
const BUZZING: i32 = 7;

pub fn draw(mut stage: ResMut<Stage>, head: Single<&Head>, portrait: Portrait, land: Res<Country>) {
    let (seconds, metre) = (portrait.seconds(), points_in_a_metre(&stage, &head));
    // Four at a time, on alternate sides, each with the share of its life that has gone.
    let stream = |lasts: f32| {
        (0..4).map(move |one| {
            let side = if one % 2 == 0 { -1.0 } else { 1.0 };
            (side, (seconds / lasts + one as f32 / 4.0).fract())
        })
    };
    let right = *stage.lens().pose.right();
    let mut float = |text, by: Vec2, colour: Color32, age: f32| {
        let label = stage.label(head.translation + right * by.x + Vec3::Y * by.y, text);
        let size = if metre > 110.0 { 32.0 } else { 22.0 };
        label
            .size(size)
            .bold()
            .colour(colour.gamma_multiply(1.0 - age * age * age));
    };
    match portrait.manner().doing {
        Doing::Cheering(_) => {
            for (side, age) in stream(1.2) {
                float("♥", vec2(side * (0.9 + 0.3 * age), age - 0.4), HEART, age);
            }
        }
        Doing::Sleeping => {
            for (_, age) in stream(3.0) {
                float(
                    "z",
                    vec2(-0.3 - 0.5 * age, 0.4 + 0.8 * age),
                    Color32::WHITE,
                    age,
                );
            }
        }
        Doing::Cringing(_) => {
            for (side, age) in stream(1.0) {
                let at = vec3(side * (0.22 + 0.1 * age), -0.5 * age * age, 0.39);
                stage
                    .world
                    .disc(***head * at, 0.03, palette::colour(Patch::Spring));
            }
        }
        doing @ (Doing::Eating(..) | Doing::Drinking) => {
            let spilt = match doing {
                Doing::Eating(food, _) => food,
                _ => Patch::Spring,
            };
            for (side, age) in stream(0.7) {
                let at = vec3(side * (0.1 + 0.4 * age), -0.2 - 0.7 * age * age, 0.5);
                stage
                    .world
                    .disc(***head * at, 0.025, palette::colour(spilt));
            }
        }
        Doing::Fleeing => swarm(&mut stage.world, head.translation, 0.8, seconds),
        _ => {}
    }
    let near = Area::of(land.entrance + portrait.troll.square()).grown(IVec2::splat(BUZZING));
    for nest in near.squares().filter(|&at| land.patch(at) == Patch::Wasps) {
        let middle = on_land(&land, nest.as_vec2()) + Vec3::Y * 0.55;
        swarm(&mut stage.world, middle, 0.5, seconds);
    }
}

fn swarm(marks: &mut Batch, middle: Vec3, radius: f32, seconds: f32) {
    for wasp in 0..5 {
        let angle = seconds * (3.0 + 0.5 * wasp as f32) + TAU * wasp as f32 / 5.0;
        let by = vec3(
            ops::cos(angle),
            0.45 * ops::sin(1.7 * angle),
            ops::sin(angle),
        );
        let at = middle + by * radius;
        marks.oval(at + Vec3::Y * 0.05, vec2(0.025, 0.035), Color32::WHITE);
        marks.oval(at, vec2(0.06, 0.04), theme::YELLOW);
        marks.oval(at, vec2(0.016, 0.04), theme::BACKGROUND);
    }
}
