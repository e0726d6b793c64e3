//! How the troll holds itself for each thing that it does. It faces +z, and lengths are in metres.

use std::f32::consts::{PI, TAU};

use super::{
    face::Face,
    manner::{Doing, Manner, Mood},
};
use crate::shell::prelude::*;

/// In seconds. It is short enough to keep a wave or a shake of the head.
const HALF_LIFE: f32 = 0.05;
const AT_ITS_SIDE: Vec3 = Vec3::new(0.52, 0.42, 0.08);

/// Angles are in radians.
#[derive(Component, Debug, Clone, Copy, Default)]
pub struct Pose {
    /// About the upright, from +z.
    pub heading: f32,
    /// Forwards, from the hips.
    pub lean: f32,
    /// Off the ground or, below 0, into a crouch.
    pub lift: f32,
    /// From 0, upright, to 1, on its side.
    pub lying: f32,
    /// How much of its gait it shows, from 0 to 1.
    pub stride: f32,
    /// The head's turn, nod and tilt.
    pub head: Vec3,
    /// On the −x side and the +x side, each with x measured outwards.
    pub hands: [Vec3; 2],
    pub face: Face,
}

/// The same angle, from −π to π.
fn wrapped(angle: f32) -> f32 {
    (angle + PI).rem_euclid(TAU) - PI
}

impl Pose {
    /// `way` is the heading that it walks on, if it is walking, and `viewer` the heading that
    /// faces the camera, which it turns to whenever it stops.
    pub fn of(Manner { doing, mood }: Manner, way: Option<f32>, viewer: f32, seconds: f32) -> Self {
        let wave = |hertz: f32| ops::sin(TAU * hertz * seconds);
        let mut pose = Self {
            heading: way.unwrap_or(viewer),
            lift: 0.008 * wave(0.4),
            stride: if way.is_some() { 1.0 } else { 0.0 },
            head: Vec3::Y * -0.18,
            hands: [AT_ITS_SIDE; 2],
            face: Face::of(mood, seconds),
            ..default()
        };
        let on_belly = vec3(0.16, 0.62 + 0.04 * wave(1.5), 0.38);
        match doing {
            Doing::Standing | Doing::Walking => {
                // It keeps an eye on you, and now and then looks right round.
                let reach = 0.75 + 0.85 * (3.0 * wave(0.25)).clamp(0.0, 1.0);
                pose.head.x = (0.8 * wrapped(viewer - pose.heading)).clamp(-reach, reach);
                match mood {
                    Mood::Hungry | Mood::Sick => pose.hands[0] = on_belly,
                    Mood::Sleepy | Mood::Thirsty => (pose.lean, pose.head.y) = (0.2, -0.15),
                    Mood::Frightened => pose.hands = [vec3(0.2, 0.85, 0.42); 2],
                    _ => pose.head.z = 0.1 * wave(0.3),
                }
            }
            Doing::Waving => {
                pose.hands[1] = vec3(0.74 + 0.14 * wave(2.0), 1.36, 0.2);
                pose.head.z = 0.15;
            }
            Doing::Fleeing => {
                pose.lean = 0.2;
                pose.head.x = wrapped(viewer - pose.heading).clamp(-1.3, 1.3);
                pose.hands = [-1.0, 1.0].map(|side| vec3(0.68, 1.35, 0.2 * side * wave(3.0)));
            }
            Doing::Eating(..) => {
                let bite = (2.0 * wave(0.9)).clamp(-1.0, 1.0) / 2.0 + 0.5;
                pose.hands = [vec3(0.16, 0.68, 0.5).lerp(vec3(0.16, 0.94, 0.54), bite); 2];
                pose.head.y = -0.15 + 0.15 * bite;
                pose.face.gape = bite.max(0.25 + 0.25 * wave(3.6));
            }
            Doing::Drinking => {
                pose.hands = [vec3(0.22, 1.04, 0.46); 2];
                (pose.lean, pose.head.y) = (-0.1, -0.25 + 0.06 * wave(2.0));
                (pose.face.lids, pose.face.gape) = (0.75, 0.2);
            }
            Doing::Retching => {
                pose.hands = [on_belly; 2];
                pose.lean = 0.22 + 0.12 * wave(1.2);
                pose.head = vec3(0.0, -0.35, 0.2 * wave(0.6));
                pose.face.gape = 0.5 + 0.4 * wave(1.2);
            }
            Doing::Refusing(_) => {
                pose.hands = [vec3(0.3, 0.86, 0.6), vec3(0.42, 0.55, 0.1)];
                pose.lean = -0.14;
                pose.head.x = 0.6 * wave(1.6);
            }
            Doing::Sleeping => {
                (pose.lying, pose.stride) = (1.0, 0.0);
                pose.hands = [vec3(0.36, 1.0, 0.36), vec3(0.1, 0.7, 0.4)];
                pose.head = vec3(0.35, 0.0, -0.25 + 0.04 * wave(0.4));
                pose.face.gape = 0.2 + 0.18 * wave(0.4);
            }
            Doing::Cheering(_) => {
                pose.lift = 0.3 * wave(1.0).abs();
                pose.hands = [vec3(0.74, 1.3 + 0.1 * wave(2.0), 0.15); 2];
                pose.head.z = 0.15 * wave(1.0);
            }
            Doing::Cringing(_) => {
                (pose.lift, pose.lean) = (-0.1, 0.12);
                pose.hands = [vec3(0.09 + 0.015 * wave(2.0), 0.58, 0.42); 2];
                pose.head = vec3(0.12 * wave(0.5), -0.1, -0.1);
            }
        }
        pose
    }

    /// Eases from one pose to the next. After a seek it is there at once.
    pub fn approach(&mut self, wanted: &Self, easing: &mut Easing) {
        self.heading = wanted.heading + wrapped(self.heading - wanted.heading);
        easing.approach(&mut self.heading, wanted.heading, 2.0 * HALF_LIFE);
        easing.approach(&mut self.lying, wanted.lying, 2.0 * HALF_LIFE);
        let (face, look) = (&mut self.face, &wanted.face);
        for (value, wanted) in [
            (&mut self.lean, wanted.lean),
            (&mut self.lift, wanted.lift),
            (&mut self.stride, wanted.stride),
            (&mut face.worry, look.worry),
            (&mut face.smile, look.smile),
            (&mut face.gape, look.gape),
            (&mut face.ears, look.ears),
        ] {
            easing.approach(value, wanted, HALF_LIFE);
        }
        easing.approach(&mut face.lids, look.lids, HALF_LIFE / 2.0);
        face.cheeks = look.cheeks;
        easing.approach(&mut self.head, wanted.head, HALF_LIFE);
        for (hand, wanted) in self.hands.iter_mut().zip(wanted.hands) {
            easing.approach(hand, wanted, HALF_LIFE);
        }
    }
}

/// The ground that it covers in two steps.
pub const CYCLE: f32 = 1.1;

/// Where a foot is, `cycles` into the gait. For half of each cycle it is down, and goes back
/// exactly as fast as the body goes forward, so it does not slide.
pub fn footfall(cycles: f32) -> Vec3 {
    let share = cycles.rem_euclid(1.0);
    let ahead = CYCLE * ((share - 0.5).abs() - 0.25);
    vec3(0.0, 0.16 * (-ops::sin(TAU * share)).max(0.0), ahead)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_foot_is_always_down_and_stays_where_it_was_put() {
        for step in 0..40 {
            let [before, after] = [0.1, 0.9].map(|part| (step as f32 + part) / 20.0);
            let is_planted = |lead: f32| {
                let [from, to] =
                    [before, after].map(|at| footfall(at + lead) + Vec3::Z * CYCLE * at);
                from.y == 0.0 && from.distance(to) < 1e-5
            };
            assert!(is_planted(0.0) != is_planted(0.5), "{step}");
        }
    }
}
