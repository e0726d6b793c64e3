//! The strokes, as keys. A player faces −z with x to their right, and stands at the origin.

use super::cue::{Action, Cue};
use crate::shell::prelude::*;

/// The upper body at one moment.
#[derive(Debug, Clone, Copy)]
pub struct Pose {
    pub hand: Vec3,
    /// From the hand to the racket's head.
    pub racket: Vec3,
    pub free_hand: Vec3,
    /// The shoulders' turn to the left and lean forwards, in radians, and a crouch in metres.
    pub trunk: Vec3,
}

impl Pose {
    fn of([hand, racket, free_hand, trunk]: [Vec3; 4]) -> Self {
        Self {
            hand,
            racket: racket.normalize_or(Vec3::Y),
            free_hand,
            trunk,
        }
    }

    fn parts(self) -> [Vec3; 4] {
        [self.hand, self.racket, self.free_hand, self.trunk]
    }

    pub fn lerp(self, other: Self, share: f32) -> Self {
        Self::of(std::array::from_fn(|part| {
            self.parts()[part].lerp(other.parts()[part], share)
        }))
    }
}

/// The ticks since the racket met the ball, and the four parts of a [`Pose`].
type Key = (f32, [[f32; 3]; 4]);

const READY: [[f32; 3]; 4] = [
    [0.1, 1.0, -0.36],
    [-0.3, 0.6, -0.75],
    [-0.02, 1.1, -0.48],
    [0.0, 0.28, 0.1],
];

#[rustfmt::skip]
const FOREHAND: &[Key] = &[
    (-32.0, [[0.40, 1.15, -0.05], [0.2, 0.95, 0.0], [0.25, 1.25, -0.35], [-0.7, 0.2, 0.10]]),
    (-15.0, [[0.50, 1.20, 0.42], [0.3, 0.65, 0.7], [0.50, 1.30, -0.30], [-1.35, 0.15, 0.15]]),
    (-6.0, [[0.48, 0.88, 0.30], [0.35, -0.3, 0.9], [0.10, 1.25, -0.60], [-0.85, 0.2, 0.18]]),
    (0.0, [[0.42, 1.00, -0.28], [1.0, 0.0, -0.12], [-0.45, 1.15, -0.25], [0.05, 0.15, 0.10]]),
    (5.0, [[0.15, 1.30, -0.58], [0.1, 0.6, -0.8], [-0.45, 1.15, 0.00], [0.7, 0.12, 0.05]]),
    (13.0, [[-0.38, 1.42, -0.25], [-0.6, 0.3, 0.7], [-0.40, 1.15, 0.10], [1.15, 0.1, 0.06]]),
    (30.0, [[-0.25, 1.20, -0.30], [-0.6, 0.7, -0.1], [-0.25, 1.15, -0.30], [0.6, 0.2, 0.10]]),
];

/// With both hands.
#[rustfmt::skip]
const BACKHAND: &[Key] = &[
    (-32.0, [[-0.22, 1.10, -0.22], [-0.3, 0.9, 0.1], [-0.25, 1.18, -0.21], [0.8, 0.2, 0.10]]),
    (-15.0, [[-0.40, 1.08, 0.12], [-0.3, 0.5, 0.8], [-0.43, 1.12, 0.19], [1.7, 0.2, 0.16]]),
    (-6.0, [[-0.38, 0.90, 0.02], [-0.4, -0.3, 0.85], [-0.42, 0.87, 0.10], [1.3, 0.25, 0.19]]),
    (0.0, [[-0.34, 1.00, -0.30], [-1.0, 0.0, -0.12], [-0.43, 1.00, -0.31], [0.55, 0.18, 0.11]]),
    (5.0, [[-0.05, 1.30, -0.52], [-0.1, 0.6, -0.8], [-0.06, 1.35, -0.59], [-0.3, 0.12, 0.05]]),
    (13.0, [[0.30, 1.50, -0.22], [0.5, 0.2, 0.85], [0.34, 1.52, -0.14], [-1.0, 0.08, 0.05]]),
    (30.0, [[0.20, 1.20, -0.30], [0.3, 0.9, -0.1], [0.22, 1.28, -0.31], [-0.5, 0.2, 0.10]]),
];

/// A short punch, with the racket's head up.
#[rustfmt::skip]
const FOREHAND_VOLLEY: &[Key] = &[
    (-22.0, [[0.35, 1.20, -0.20], [0.4, 0.9, -0.1], [0.00, 1.20, -0.45], [-0.5, 0.25, 0.12]]),
    (-7.0, [[0.52, 1.28, 0.00], [0.6, 0.7, 0.35], [-0.05, 1.20, -0.50], [-0.85, 0.25, 0.14]]),
    (0.0, [[0.45, 1.12, -0.35], [0.85, 0.5, -0.1], [-0.35, 1.10, -0.35], [-0.35, 0.3, 0.16]]),
    (7.0, [[0.25, 1.02, -0.55], [0.6, 0.4, -0.7], [-0.40, 1.05, -0.25], [-0.1, 0.32, 0.16]]),
    (22.0, READY),
];

#[rustfmt::skip]
const BACKHAND_VOLLEY: &[Key] = &[
    (-22.0, [[-0.20, 1.20, -0.30], [-0.4, 0.9, 0.0], [-0.30, 1.40, -0.28], [0.7, 0.25, 0.12]]),
    (-7.0, [[-0.35, 1.28, -0.12], [-0.5, 0.7, 0.5], [-0.45, 1.42, 0.00], [1.35, 0.25, 0.14]]),
    (0.0, [[-0.36, 1.12, -0.42], [-0.85, 0.5, -0.1], [-0.30, 1.10, 0.45], [1.05, 0.3, 0.16]]),
    (7.0, [[-0.12, 1.02, -0.65], [-0.6, 0.4, -0.7], [-0.25, 1.15, 0.55], [0.85, 0.3, 0.16]]),
    (22.0, READY),
];

/// A serve, or a smash: the toss, the knees, the racket down the back, and up at the ball.
#[rustfmt::skip]
const OVERHEAD: &[Key] = &[
    (-64.0, [[0.15, 1.00, -0.28], [-0.3, 0.2, -0.95], [0.00, 1.05, -0.40], [-0.9, 0.2, 0.05]]),
    (-48.0, [[0.25, 0.88, 0.28], [0.2, -0.8, 0.5], [0.10, 1.50, -0.50], [-1.3, 0.05, 0.03]]),
    (-32.0, [[0.22, 1.38, 0.65], [0.1, 0.6, 0.8], [0.08, 2.00, -0.35], [-1.45, -0.1, 0.10]]),
    (-15.0, [[0.25, 1.55, 0.45], [0.0, 1.0, -0.1], [0.05, 1.90, -0.30], [-1.45, -0.2, 0.24]]),
    (-6.0, [[0.28, 1.80, 0.25], [0.1, -0.7, 0.7], [-0.05, 1.40, -0.40], [-0.8, -0.1, 0.00]]),
    (0.0, [[0.25, 2.20, -0.35], [0.0, 0.98, -0.2], [-0.12, 1.30, -0.28], [0.2, 0.15, -0.12]]),
    (6.0, [[0.15, 1.50, -0.80], [0.0, -0.3, -0.95], [-0.30, 1.15, -0.05], [0.6, 0.5, -0.04]]),
    (14.0, [[-0.28, 0.88, -0.50], [-0.6, -0.6, 0.45], [-0.40, 1.10, 0.15], [0.9, 0.6, 0.14]]),
    (34.0, READY),
];

fn keys(action: Action) -> &'static [Key] {
    match action {
        Action::Overhead => OVERHEAD,
        Action::Forehand => FOREHAND,
        Action::Backhand => BACKHAND,
        Action::ForehandVolley => FOREHAND_VOLLEY,
        Action::BackhandVolley => BACKHAND_VOLLEY,
    }
}

/// Between strokes: ready, or running with the arms swinging. `stride` is from −1 to 1.
pub fn carried(pace: f32, stride: f32) -> Pose {
    let running = [
        Vec3::new(0.3, 1.02, -0.22 + 0.22 * stride),
        Vec3::new(-0.1, 0.7, -0.7),
        Vec3::new(-0.24, 1.08, -0.15 - 0.3 * stride),
        Vec3::new(-0.22 * stride, 0.26, 0.04),
    ];
    Pose::of(READY.map(Vec3::from)).lerp(Pose::of(running), pace)
}

/// A Catmull-Rom spline through keys that are unevenly spaced.
pub fn pose_at(action: Action, ticks: f32) -> Pose {
    let keys = keys(action);
    let next = keys
        .partition_point(|key| key.0 < ticks)
        .clamp(1, keys.len() - 1);
    let around = [
        next.saturating_sub(2),
        next - 1,
        next,
        (next + 1).min(keys.len() - 1),
    ];
    let [before, from, to, after] = around.map(|index| keys[index]);
    let span = to.0 - from.0;
    let share = ((ticks - from.0) / span).clamp(0.0, 1.0);
    Pose::of(std::array::from_fn(|part| {
        let value = |key: Key| Vec3::from(key.1[part]);
        let handle = |a: Key, b: Key| (value(b) - value(a)) / (b.0 - a.0) * span / 3.0;
        let points = [
            value(from),
            value(from) + handle(before, to),
            value(to) - handle(from, after),
            value(to),
        ];
        CubicSegment::new_bezier(points).position(share)
    }))
}

/// The cue's place among its keys, with the wind-up hurried if there was little notice, and how
/// much of the swing shows: none at either end, and all of it at the ball.
pub fn progress(cue: &Cue) -> (f32, f32) {
    let keys = keys(cue.action);
    let (wind_up, finish) = (-keys[0].0, keys[keys.len() - 1].0);
    let hurry = if cue.ticks < 0.0 {
        (wind_up / cue.notice).max(1.0)
    } else {
        1.0
    };
    let ticks = cue.ticks * hurry;
    let smooth = |share: f32| EaseFunction::SmoothStep.sample_clamped(share);
    (
        ticks,
        smooth((ticks + wind_up) / 14.0) * smooth((finish - ticks) / 16.0),
    )
}
