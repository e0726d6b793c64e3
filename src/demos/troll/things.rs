//! What stands on a square: trees, bushes, springs, huts and nests, and grass when seen close up.

use std::f32::consts::TAU;

use super::{
    ground::{SAND, UPLAND},
    palette::colour,
};
use crate::{algorithms::troll::Patch, shell::prelude::*};

const LEAVES: Color32 = theme::rgb(0x2f8552);
const BARK: Color32 = theme::rgb(0x7a5234);
const THATCH: Color32 = theme::rgb(0xd08a3e);
const LINING: Color32 = theme::rgb(0xf2b866);
const BLADE: Color32 = theme::rgb(0x9ad66a);

/// About how far a thing that may hide the troll rises above the ground. Trees duck.
pub fn height(patch: Patch) -> f32 {
    match patch {
        Patch::Shelter => 1.45,
        Patch::Wall => 1.1,
        _ => 0.0,
    }
}

/// Adds things to a model, round one point of the ground.
pub struct Plot<'a> {
    pub model: &'a mut Model,
    pub foot: Vec3,
    /// From 0 to 1, so that no two are quite alike.
    pub quirk: f32,
    /// Seen close up, things have more faces and finer parts.
    pub is_close: bool,
}

impl Plot<'_> {
    /// A shape turned round an upright axis: each ring is a radius and a height.
    fn turned(&mut self, at: Vec3, rings: &[(f32, f32)], colour: Color32) {
        let facets = if self.is_close { 8 } else { 5 };
        self.swept(at, rings, colour, (self.foot.x, TAU, facets));
    }

    /// Part of such a shape: from an angle, through an angle, in so many facets.
    fn swept(&mut self, at: Vec3, rings: &[(f32, f32)], colour: Color32, arc: (f32, f32, u32)) {
        let ((from, through, facets), foot) = (arc, self.foot + at);
        let point = |side: u32, (radius, height): (f32, f32)| {
            let (sin, cos) = ops::sin_cos(from + through * side as f32 / facets as f32);
            foot + Vec3::new(sin * radius, height, cos * radius)
        };
        for side in 0..facets {
            for &[low, high] in rings.array_windows() {
                let [a, b] = [side, side + 1].map(|side| point(side, low));
                let [d, c] = [side, side + 1].map(|side| point(side, high));
                match high.0 == 0.0 {
                    true => self.model.face([a, b, c], colour),
                    false => self.model.face([a, b, c, d], colour),
                };
            }
        }
    }

    fn around(&self, count: u32, radius: f32) -> impl Iterator<Item = Vec3> + use<> {
        let quirk = self.quirk;
        let angles = (0..count).map(move |one| TAU * (one as f32 / count as f32 + 9.0 * quirk));
        angles.map(move |angle| Vec3::new(ops::cos(angle), 0.0, ops::sin(angle)) * radius)
    }

    pub fn add(&mut self, patch: Patch) {
        const HERE: Vec3 = Vec3::ZERO;
        match patch {
            Patch::Tree => self.tree(),
            Patch::Apples | Patch::Berries => self.bush(colour(patch)),
            Patch::Spring => {
                let rim = [(0.62, -0.2), (0.55, 0.25), (0.42, 0.25), (0.42, 0.1)];
                self.turned(HERE, &rim, colour(Patch::Wall));
                self.turned(HERE, &[(0.44, 0.2), (0.0, 0.2)], theme::ACCENT);
            }
            Patch::Shelter => {
                // Open at the front, so that a sleeper can be seen.
                let shell = [
                    (1.15, -0.3),
                    (1.0, 0.7),
                    (0.0, 1.45),
                    (0.95, 0.7),
                    (1.1, -0.3),
                ];
                let back = (0.27 * TAU, 0.46 * TAU, 5);
                self.swept(HERE, &shell[..3], THATCH, back);
                self.swept(HERE, &shell[2..], LINING, back);
                self.turned(
                    HERE,
                    &[(1.05, -0.2), (0.95, 0.05), (0.0, 0.07)],
                    colour(patch),
                );
            }
            Patch::Mushrooms => {
                for at in self.around(3, 0.26) {
                    let tall = 0.3 + 0.4 * at.x.abs();
                    self.turned(at, &[(0.07, -0.1), (0.06, tall)], SAND);
                    let cap = [(0.22, tall - 0.04), (0.15, tall + 0.08), (0.0, tall + 0.13)];
                    self.turned(at, &cap, colour(patch));
                }
            }
            Patch::Wasps => {
                self.turned(HERE, &[(0.2, -0.05), (0.33, 0.22)], colour(patch));
                self.turned(HERE, &[(0.33, 0.22), (0.31, 0.36)], theme::PANEL);
                self.turned(
                    HERE,
                    &[(0.31, 0.36), (0.2, 0.55), (0.0, 0.65)],
                    colour(patch),
                );
            }
            Patch::Ground | Patch::Sea | Patch::Wall => {}
        }
    }

    fn tree(&mut self) {
        let green = LEAVES.lerp_to_gamma(UPLAND, 0.6 * self.quirk);
        let (top, astray) = (1.5 + 0.8 * self.quirk, self.around(1, 0.2).sum());
        if !self.is_close {
            return self.turned(astray, &[(0.58, 0.05), (0.0, top)], green);
        }
        self.swept(astray, &[(0.1, -0.1), (0.08, 0.5)], BARK, (0.0, TAU, 4));
        for tier in [
            [(0.56, 0.35), (0.0, 0.8 * top)],
            [(0.38, 0.55 * top), (0.0, top)],
        ] {
            self.swept(astray, &tier, green, (self.foot.x, TAU, 6));
        }
    }

    fn bush(&mut self, fruit: Color32) {
        let shape = [(0.25, -0.05), (0.5, 0.35), (0.36, 0.72), (0.0, 0.88)];
        self.turned(Vec3::ZERO, &shape, LEAVES);
        if !self.is_close {
            for at in self.around(3, 0.3) {
                self.turned(at, &[(0.25, 0.62), (0.0, 0.9)], fruit);
            }
            return;
        }
        for (count, radius, height) in [(5, 0.47, 0.38), (4, 0.3, 0.72)] {
            for at in self.around(count, radius) {
                let round = [(0.04, -0.09), (0.11, -0.02), (0.08, 0.07), (0.0, 0.1)];
                self.swept(at + Vec3::Y * height, &round, fruit, (0.0, TAU, 6));
            }
        }
    }

    /// A tuft, and sometimes a flower, so that the ground is seen to pass.
    pub fn grass(&mut self) {
        for lean in self.around(3, 0.1) {
            let tip = lean + Vec3::Y * (0.14 + lean.x.abs());
            let blade =
                [Vec3::X * -0.035, Vec3::X * 0.035, tip].map(|at| self.foot + at + lean / 2.0);
            self.model.face(blade, BLADE);
        }
        if self.quirk < 0.12 {
            let petals = [(0.06, 0.2), (0.0, 0.19)];
            self.swept(Vec3::ZERO, &petals, Color32::WHITE, (0.0, TAU, 5));
        }
    }
}
