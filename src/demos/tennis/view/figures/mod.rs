//! The players' bodies. Each frame, a swing is posed from keys and bent to meet the ball, the feet
//! step to keep under it, and the arms and legs are solved to join them up.

mod body;
mod cue;
mod footwork;
mod skeleton;
mod swing;

use std::f32::consts::{PI, TAU};

use bevy::math::DVec3;

pub use self::body::Bone;
use self::{
    cue::{Cue, Cues},
    footwork::{Footwork, Gait},
    skeleton::Posture,
};
use super::{
    super::{Player, Tennis},
    places::{Moving, place},
};
use crate::{
    algorithms::tennis::{TICK, court::Side},
    shell::prelude::*,
};

/// After a gap of more than this many seconds of the run, nothing is carried over.
const LONGEST_GAP: f32 = 0.4;
/// How long a swing takes to be given up, in seconds.
const GIVING_UP: f32 = 0.3;

pub(super) fn plugin(app: &mut App) {
    app.show::<Tennis>().on_start(build).on_draw(pose);
}

/// A rigid piece of a player, and the child of that player.
#[derive(Component, Clone, Copy)]
pub struct Limb(pub Side, pub Bone);

/// What is carried from frame to frame.
#[derive(Component, Default)]
struct Bearing {
    /// The time of the run in the last frame, in seconds.
    time: Option<f64>,
    /// How far they have turned from the net to run, in radians.
    veer: f32,
    /// From 0, standing, to 1, running.
    pace: f32,
    /// The latest swing, and how much is left of it once it has been given up.
    swing: Option<(Cue, f32)>,
    footwork: Footwork,
}

fn build(mut commands: Commands, mut surfaces: Surfaces, players: Query<(Entity, &Player)>) {
    for (player, &Player(side)) in players {
        commands.entity(player).insert((Prop, Bearing::default()));
        for bone in Bone::ALL {
            let solid = surfaces.prop(bone.model(side), Finish::Matte);
            commands.spawn((Limb(side, bone), solid, ChildOf(player)));
        }
    }
}

impl Bearing {
    /// Seconds since the last frame, unless this one does not follow on from it.
    fn pass_time(&mut self, now: f64, is_cut: bool) -> Option<f32> {
        let passed = (now - self.time.replace(now)?) as f32;
        (!is_cut && (0.0..LONGEST_GAP).contains(&passed)).then_some(passed)
    }

    /// `velocity` is as the player sees it. In a rally they go backwards without turning round.
    fn turn(&mut self, velocity: Vec2, is_rally: bool, passed: Option<f32>) {
        let ease = |half_life: f32| passed.map_or(1.0, |it| 1.0 - ops::exp2(-it / half_life));
        let commitment = ((velocity.length() - 1.2) / 1.6).clamp(0.0, 1.0);
        let way = match is_rally && velocity.y > 0.0 {
            true => ops::atan2(-velocity.x, velocity.y),
            false => ops::atan2(-velocity.x, -velocity.y),
        };
        let short_way = |angle: f32| (angle + PI).rem_euclid(TAU) - PI;
        self.veer = short_way(self.veer + short_way(way * commitment - self.veer) * ease(0.07));
        self.pace += (commitment - self.pace) * ease(0.06);
    }

    fn follow(&mut self, cue: Option<Cue>, passed: Option<f32>) {
        let given_up = self.swing.zip(passed).map(|((mut cue, left), passed)| {
            cue.ticks += passed / TICK as f32;
            (cue, left - passed / GIVING_UP)
        });
        self.swing = cue
            .map(|cue| (cue, 1.0))
            .or(given_up.filter(|it| it.1 > 0.0));
    }
}

fn pose(
    players: Query<(&Player, Moving, &Children, &mut Bearing, &mut Transform)>,
    mut limbs: Query<(&Limb, &mut Transform), Without<Player>>,
    cues: Cues,
    (clock, playhead): (Res<Clock>, Res<Playhead>),
) {
    let now = (clock.tick() as f64 + f64::from(playhead.blend)) * TICK;
    for (&Player(side), moving, children, mut bearing, mut transform) in players {
        let (feet, step): (_, DVec3) = (place(moving, playhead.blend), moving.0.0 - moving.1.0);
        let velocity = (step / TICK).as_vec3();
        let is_cut = clock.is_resting() || feet.distance(transform.translation) > 4.0;
        let passed = bearing.pass_time(now, is_cut);
        let to_net = PI * f32::from(side as u8);
        bearing.turn(
            (Quat::from_rotation_y(to_net) * velocity).xz(),
            cues.is_rally(),
            passed,
        );
        bearing.follow(cues.of(side, feet, playhead.blend), passed);

        let carried = swing::carried(bearing.pace, bearing.footwork.stride());
        let mut posture = {
            // The ball is met from where the player will be by then, or was.
            let carried_along = |(cue, left): (Cue, f32)| {
                let ball = cue.ball + velocity * cue.ticks * TICK as f32;
                (Cue { ball, ..cue }, left)
            };
            Posture::new(
                feet,
                to_net,
                bearing.veer,
                carried,
                bearing.swing.map(carried_along),
            )
        };
        let gait = Gait {
            centre: posture.centre(),
            yaw: posture.hip_yaw(),
            width: posture.stance_width(bearing.pace),
            velocity: velocity.xz(),
        };
        bearing.footwork.advance(gait, passed);
        posture.stand_on(bearing.footwork.feet);
        let skeleton = posture.skeleton(cues.ball_in_hand(side, playhead.blend));

        transform.translation = feet;
        let mut limbs = limbs.iter_many_mut(children);
        while let Some((&Limb(_, bone), mut transform)) = limbs.fetch_next() {
            *transform = skeleton.place(bone);
            transform.translation -= feet;
        }
    }
}
