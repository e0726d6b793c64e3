//! The face for each mood, and the mouth and cheeks, which are marks painted on the head.

use std::f32::consts::TAU;

use itertools::Itertools;

use super::{manner::Mood, model::SKULL};
use crate::shell::prelude::*;

const MOUTH: Color32 = theme::rgb(0x3a1626);
const TONGUE: Color32 = theme::rgb(0xe8707f);
const TUSK: Color32 = theme::rgb(0xfffbea);
const BLUSH: Color32 = theme::rgb(0xe79ab4);
const BILE: Color32 = theme::rgb(0x8fc63d);

#[derive(Debug, Clone, Copy, Default)]
pub struct Face {
    /// From 0, wide open, to 1, shut.
    pub lids: f32,
    /// The inner ends of the brows: up at 1, and down in a scowl at −1.
    pub worry: f32,
    /// The corners of the mouth, from −1 to 1.
    pub smile: f32,
    /// How far the mouth is open, from 0 to 1.
    pub gape: f32,
    /// Pricked up at 1, and drooping at −1.
    pub ears: f32,
    pub cheeks: Option<Color32>,
}

impl Face {
    pub fn of(mood: Mood, seconds: f32) -> Self {
        let yawn = (3.0 * ops::sin(1.6 * seconds) - 2.0).max(0.0);
        let ([lids, worry, smile, gape, ears], cheeks) = match mood {
            Mood::Content => ([0.25, 0.15, 0.7, 0.0, 0.1], None),
            Mood::Curious => ([0.1, 0.3, 0.55, 0.15, 0.6], None),
            Mood::Happy => ([0.15, 0.25, 1.0, 0.45, 0.6], Some(BLUSH)),
            Mood::Proud => ([0.1, 0.3, 1.0, 0.9, 1.0], Some(BLUSH)),
            Mood::Ashamed => ([0.35, 1.0, -1.0, 0.0, -1.0], None),
            Mood::Disgusted => ([0.5, -1.0, -0.9, 0.1, -0.4], None),
            Mood::Hungry => ([0.2, 0.7, -0.4, 0.1, -0.2], None),
            Mood::Thirsty => ([0.4, 0.6, -0.3, 0.6, -0.5], None),
            Mood::Sleepy => ([0.6 + 0.4 * yawn, 0.4, -0.1, yawn, -0.7], None),
            Mood::Peaceful => ([1.0, 0.2, 0.4, 0.0, -0.4], Some(BLUSH)),
            Mood::Frightened => ([0.0, 1.0, -0.8, 0.9, 0.9], None),
            Mood::Sick => ([0.55, 0.9, -0.9, 0.2, -0.9], Some(BILE)),
        };
        let is_blinking = seconds % 3.7 > 3.55;
        Self {
            lids: if is_blinking { 1.0 } else { lids },
            worry,
            smile,
            gape,
            ears,
            cheeks,
        }
    }

    /// `metre` is how many points a metre of the head takes on the screen.
    pub fn paint(&self, marks: &mut Batch, head: Transform, metre: f32) {
        // From across and up the face, to just proud of the skull.
        let on_skull = |at: Vec2| {
            let depth = (1.0 - (at / SKULL.xy()).length_squared()).max(0.0).sqrt();
            head * at.extend(SKULL.z * depth + 0.012)
        };
        let oval = |marks: &mut Batch, middle: Vec2, radii: Vec2, colour| {
            let rim =
                (0..=10).map(|step| middle + radii * Vec2::from_angle(TAU * step as f32 / 10.0));
            for (from, to) in rim.tuple_windows() {
                marks.triangle([middle, from, to].map(on_skull), colour);
            }
        };
        for (colour, side) in self.cheeks.into_iter().cartesian_product([-1.0, 1.0]) {
            oval(marks, vec2(0.29 * side, -0.06), vec2(0.07, 0.05), colour);
        }
        // The upper and the lower lip, from one corner of the mouth at −1 to the other at 1.
        let lips = |along: f32| {
            let bow = 1.0 - along * along;
            let width = 0.16 + 0.04 * self.smile.abs();
            let upper = vec2(along * width, -0.165 + 0.06 * self.smile * (0.5 - bow));
            let opening = Vec2::Y * 0.14 * self.gape * bow.sqrt();
            [upper + 0.25 * opening, upper - 0.75 * opening]
        };
        let outline = || (-4..=4).map(|step| lips(step as f32 / 4.0));
        for ([a, b], [c, d]) in outline().tuple_windows() {
            marks.triangle([a, b, c].map(on_skull), MOUTH);
            marks.triangle([b, c, d].map(on_skull), MOUTH);
        }
        let tongue = vec2(0.07, 0.028) * self.gape;
        oval(marks, lips(0.0)[1] + Vec2::Y * tongue.y, tongue, TONGUE);
        for lip in 0..2 {
            marks.path(outline().map(|at| on_skull(at[lip])), 0.02 * metre, MOUTH);
        }
        for root in [-0.62, 0.62].map(|along| lips(along)[1]) {
            let corners = [vec2(-0.026, 0.0), vec2(0.026, 0.0), vec2(0.0, 0.07)];
            marks.triangle(corners.map(|at| on_skull(root + at)), TUSK);
        }
    }
}
