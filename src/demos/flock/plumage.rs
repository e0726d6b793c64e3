//! The shape of a bird on the wing, made of marks so that a whole flock is one draw.

use std::f32::consts::TAU;

use crate::shell::prelude::*;

/// With wings shorter than these, in points, a bird is only a chevron, and then has no head.
const SOLID: f32 = 5.0;
const DETAILED: f32 = 12.0;
/// In m/s². A turn that pulls this hard is banked at 45°.
const GRAVITY: f32 = 9.8;

#[derive(Clone, Copy)]
pub struct Plumage {
    pub body: Color32,
    pub wing: Color32,
    pub tip: Color32,
    /// Wingbeats a second.
    pub hertz: f32,
}

pub const FOUNDER: Plumage = Plumage {
    body: theme::rgb(0x9fd8ff),
    wing: theme::rgb(0x7cc4f2),
    tip: theme::rgb(0x4f9bd0),
    hertz: 3.0,
};
pub const DESCENDANT: Plumage = Plumage {
    body: Color32::WHITE,
    wing: theme::rgb(0xeef1f6),
    tip: theme::rgb(0xb4bdcb),
    hertz: 3.0,
};
pub const HAWK: Plumage = Plumage {
    body: theme::rgb(0xffb27a),
    wing: theme::RED,
    tip: theme::rgb(0xb83a1e),
    hertz: 1.6,
};

/// How a bird is held at one moment.
pub struct Posture {
    pub place: Vec3,
    pub velocity: Vec3,
    /// It banks into the sideways part of this.
    pub acceleration: Vec3,
    /// Its own time, in seconds, so that no two beat together.
    pub seconds: f32,
    /// From 0, with its wings spread, to 1, with them folded for a stoop.
    pub fold: f32,
}

impl Posture {
    /// Its own axes: ahead, up through its back, and along a wing.
    pub fn axes(&self) -> [Vec3; 3] {
        let ahead = self.velocity.normalize_or(Vec3::X);
        let level = ahead.cross(Vec3::Y).normalize_or(Vec3::Z);
        let bank = (self.acceleration.dot(level) / GRAVITY).clamp(-1.3, 1.3);
        let up = (level.cross(ahead) + level * bank).normalize_or(Vec3::Y);
        [ahead, up, ahead.cross(up)]
    }

    /// The wrist and the tip of a wing, along those axes. It beats hardest in a climb and glides
    /// in a descent, and the tip lags behind the wrist.
    pub fn wing(&self, hertz: f32) -> [Vec3; 2] {
        let effort = (0.8 + self.velocity.y / 4.0).clamp(0.1, 1.0) * (1.0 - self.fold);
        let bone = |length: f32, rest: f32, reach: f32, lag: f32| {
            let beat = ops::sin(TAU * hertz * self.seconds - lag);
            let (sin, cos) = ops::sin_cos(rest + effort * reach * beat);
            vec3(0.0, sin, cos) * length
        };
        let wrist = Vec3::X * 0.26 + bone(0.45 - 0.22 * self.fold, 0.3, 0.7, 0.0);
        let sweep = Vec3::X * (0.36 + 0.5 * self.fold);
        [
            wrist,
            wrist - sweep + bone(0.6 - 0.4 * self.fold, -0.1, 0.85, 0.9),
        ]
    }
}

impl Plumage {
    /// A wing is `span` long, which is `points` on the screen. `seen` takes the bird's points to
    /// the batch's.
    pub fn draw(
        &self,
        marks: &mut Batch,
        posture: &Posture,
        [span, points]: [f32; 2],
        seen: impl Fn(Vec3) -> Vec3,
    ) {
        let [ahead, up, across] = posture.axes().map(|axis| axis * span);
        let at = |own: Vec3| seen(posture.place + ahead * own.x + up * own.y + across * own.z);
        let spine = |along: f32| at(Vec3::X * along);
        let wing = posture.wing(self.hertz);
        let wings = [1.0, -1.0].map(|side| wing.map(|joint| at(joint * vec3(1.0, 1.0, side))));
        if points < SOLID {
            return marks.path([wings[0][1], spine(0.4), wings[1][1]], 1.5, self.body);
        }
        let (shoulder, rump) = (spine(0.2), spine(-0.16));
        for [wrist, tip] in wings {
            marks.triangle([wrist, tip, rump], self.tip);
            marks.triangle([shoulder, wrist, rump], self.wing);
            // Unlike a triangle, a line is smooth, and is still there when seen edge on.
            marks.path([shoulder, wrist, tip], (0.05 * points).max(1.2), self.wing);
        }
        let fan = |side: f32| at(vec3(-0.66, 0.0, side * (0.17 - 0.1 * posture.fold)));
        marks.triangle([spine(-0.1), fan(-1.0), fan(1.0)], self.wing);
        marks.line(spine(-0.22), spine(0.36), 0.2 * points, self.body);
        if points > DETAILED {
            marks.line(spine(0.5), spine(0.62), 0.06 * points, theme::ORANGE);
            marks.dot(spine(0.45), 0.11 * points, self.body);
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    fn flying(velocity: Vec3, acceleration: Vec3, seconds: f32) -> Posture {
        Posture {
            place: Vec3::ZERO,
            velocity,
            acceleration,
            seconds,
            fold: 0.0,
        }
    }

    #[test]
    fn a_bird_leans_into_a_turn_flaps_in_a_climb_and_glides_down() {
        for pull in [Vec3::Z, Vec3::NEG_Z] {
            let [_, up, _] = flying(Vec3::X * 9.0, pull * GRAVITY, 0.0).axes();
            assert!(up.distance((pull + Vec3::Y).normalize()) < 1e-5);
        }
        let stroke = |climb: f32| {
            let posture = |frame| flying(vec3(9.0, climb, 0.0), Vec3::ZERO, frame as f32 / 60.0);
            let tips = (0..60).map(|frame| posture(frame).wing(3.0)[1].y);
            let (low, high) = tips.minmax().into_option().unwrap();
            high - low
        };
        assert!(stroke(2.0) > 1.0 && stroke(-4.0) < 0.2);
    }
}
