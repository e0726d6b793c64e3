//! Feet that stay where they are put, and step when the body leaves them behind.

use std::f32::consts::PI;

use super::body::ANKLE;
use crate::{algorithms::tennis::TICK, shell::prelude::*};

/// How far a foot may be from its place under the body, in metres: at rest, and before it must lift.
const SETTLED: f32 = 0.13;
const STRAINED: f32 = 0.5;
/// The most ground that the body covers over one planted foot, in metres.
const LONGEST_STANCE: f32 = 0.75;
/// A run that is joined in the middle is taken to have gone on for this many ticks.
const RUN_UP: u16 = 40;

/// Where the body is and how it moves, along the ground.
#[derive(Debug, Clone, Copy, Default)]
pub struct Gait {
    pub centre: Vec2,
    pub velocity: Vec2,
    /// Of the hips, in radians. At zero they face −z.
    pub yaw: f32,
    /// From the middle to each foot.
    pub width: f32,
}

impl Gait {
    fn place_of(&self, foot: usize) -> Vec2 {
        self.centre + Vec2::from_angle(-self.yaw) * self.width * [1.0, -1.0][foot]
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Foot {
    pub ankle: Vec3,
    pub yaw: f32,
    step: Option<Step>,
}

#[derive(Debug, Clone, Copy)]
struct Step {
    from: Vec2,
    /// From 0 to 1.
    progress: f32,
}

impl Foot {
    pub fn is_planted(&self) -> bool {
        self.step.is_none()
    }
}

#[derive(Debug, Default)]
pub struct Footwork {
    /// The right, and then the left.
    pub feet: [Foot; 2],
    /// Whose turn it is, and the seconds until then.
    next: usize,
    wait: f32,
    last: Gait,
}

impl Footwork {
    /// `passed` is the seconds since the last call, if this follows on from it.
    pub fn advance(&mut self, gait: Gait, passed: Option<f32>) {
        let passed = passed.unwrap_or_else(|| self.begin(gait));
        let (from, steps) = (self.last.centre, (passed / TICK as f32).ceil());
        for step in 1..=steps as u32 {
            let centre = from.lerp(gait.centre, step as f32 / steps);
            self.tick(Gait { centre, ..gait }, passed / steps);
        }
        self.last = gait;
    }

    /// Stands a little way back, and gives the time that it takes to come from there.
    fn begin(&mut self, gait: Gait) -> f32 {
        let seconds = f32::from(RUN_UP) * TICK as f32;
        let last = Gait {
            centre: gait.centre - gait.velocity * seconds,
            ..gait
        };
        let feet = [0, 1].map(|foot| Foot {
            ankle: last.place_of(foot).extend(ANKLE).xzy(),
            yaw: gait.yaw,
            step: None,
        });
        *self = Self {
            feet,
            last,
            ..default()
        };
        seconds
    }

    /// How far the right foot is ahead of the left, from −1 to 1, for the arms to swing against.
    pub fn stride(&self) -> f32 {
        let apart = (self.feet[0].ankle - self.feet[1].ankle).xz();
        (apart.dot(self.last.velocity.normalize_or_zero()) / 0.9).clamp(-1.0, 1.0)
    }

    fn tick(&mut self, gait: Gait, seconds: f32) {
        let speed = gait.velocity.length();
        let cycle = 1.0 / (1.75 + 0.09 * speed);
        let stance = (0.55 * cycle).min(LONGEST_STANCE / speed);
        let swing = cycle - stance;

        let behind = [0, 1].map(|foot| match self.feet[foot].is_planted() {
            true => self.feet[foot].ankle.xz().distance(gait.place_of(foot)),
            false => 0.0,
        });
        let worse = usize::from(behind[1] > behind[0]);
        self.wait -= seconds;
        if self.wait < -cycle / 2.0 || behind[worse] > STRAINED {
            (self.next, self.wait) = (worse, -cycle);
        }
        let foot = &mut self.feet[self.next];
        if self.wait <= 0.0 && behind[worse] > SETTLED && foot.is_planted() {
            foot.step = Some(Step {
                from: foot.ankle.xz(),
                progress: 0.0,
            });
            (self.next, self.wait) = (1 - self.next, cycle / 2.0);
        }

        for (index, foot) in self.feet.iter_mut().enumerate() {
            let Some(step) = &mut foot.step else { continue };
            step.progress = (step.progress + seconds / swing).min(1.0);
            // It lands so that the body will pass over it in the middle of its stance.
            let ahead = (1.0 - step.progress) * swing + stance / 2.0;
            let to = gait.place_of(index) + gait.velocity * ahead;
            let along = EaseFunction::SmoothStep.sample_clamped(step.progress);
            let lift = (0.07 + 0.04 * speed) * ops::sin(PI * step.progress).max(0.0).sqrt();
            foot.ankle = step.from.lerp(to, along).extend(ANKLE + lift).xzy();
            foot.yaw = gait.yaw;
            foot.step = foot.step.filter(|step| step.progress < 1.0);
        }
    }
}
