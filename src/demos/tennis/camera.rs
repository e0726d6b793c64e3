//! The camera: behind one player with the ball in view, high behind the baseline, or free.

use super::{
    Tennis, TennisSetup, Viewpoint,
    sim::{Ball, Play, Player},
    view::{ball_place, player_place},
};
use crate::{
    algorithms::tennis::{TICK, court::Side},
    shell::prelude::*,
};

/// Vertical, in radians.
pub(super) const FOV: f32 = 0.8;
/// The following camera's place from its player's feet, for the near side.
const BEHIND: Vec3 = Vec3::new(0.0, 4.6, 9.0);
/// The way that it looks, for the near side.
const GAZE: Vec3 = Vec3::new(0.0, -0.25, -1.0);
/// In seconds.
const FOLLOW_HALF_LIFE: f32 = 0.22;
const RETREAT_HALF_LIFE: f32 = 0.12;
const RETURN_HALF_LIFE: f32 = 0.4;
/// The fastest that the camera backs away by choice, in metres a second.
const RETREAT_SPEED: f32 = 40.0;
/// How far ahead, in seconds, the camera makes room for the ball.
const FORESIGHT: f64 = 1.3;

pub(super) fn plugin(app: &mut App) {
    app.show::<Tennis>().resource::<Follower>().on_draw(aim);
}

/// A camera that keeps its gaze, slides with its player, and backs away to keep the ball in view.
#[derive(Resource, Default)]
pub(super) struct Follower {
    side: Option<Side>,
    anchor: Vec3,
    /// Metres backed away along the gaze.
    retreat: f32,
}

impl Follower {
    /// Moves the camera for one frame, and gives its eye and its gaze.
    pub fn follow(
        &mut self,
        player: &Player,
        ball: &Ball,
        play: &Play,
        aspect: f32,
        playhead: &Playhead,
    ) -> (Vec3, Vec3) {
        let snaps = self.side.replace(player.side) != Some(player.side) || playhead.jumped;
        let ease = |half_life| if snaps { 1.0 } else { playhead.ease(half_life) };
        let turn = if player.side == Side::Near {
            Vec3::ONE
        } else {
            Vec3::new(-1.0, 1.0, -1.0)
        };
        let feet = player_place(player, playhead.blend);
        self.anchor = self.anchor.lerp(feet, ease(FOLLOW_HALF_LIFE));

        let (eye, gaze) = (self.anchor + BEHIND * turn, (GAZE * turn).normalize());
        let view = Transform::from_translation(eye).looking_to(gaze, Vec3::Y);
        // How far back the camera must be for a point to lie within a share of the frame.
        let retreat_for = |point: Vec3, share: f32| {
            let seen = view.rotation.inverse() * (point - eye);
            let half_height = (seen.x.abs() / aspect).max(seen.y.abs()) + 0.3;
            half_height / (share * ops::tan(FOV / 2.0)) + seen.z
        };
        let coming = play.stroke.iter().flat_map(|stroke| {
            let until = stroke
                .interception
                .map_or(f64::MAX, |point| f64::from(point.tick) * TICK);
            let times = (0..=4)
                .map(move |step| f64::from(stroke.age) * TICK + FORESIGHT * f64::from(step) / 4.0);
            times.map(move |seconds| stroke.flight.position(seconds.min(until)).as_vec3())
        });
        let wanted = coming
            .map(|point| retreat_for(point, 0.85))
            .fold(0.0, f32::max);
        let half_life = if wanted > self.retreat {
            RETREAT_HALF_LIFE
        } else {
            RETURN_HALF_LIFE
        };
        let most = if snaps {
            f32::MAX
        } else {
            RETREAT_SPEED * playhead.elapsed
        };
        self.retreat += ((wanted - self.retreat) * ease(half_life)).clamp(-most, most);
        // Foresight makes this smooth; this makes it certain.
        for point in [ball_place(ball, playhead.blend), feet] {
            self.retreat = self.retreat.max(retreat_for(point, 0.97));
        }
        (eye - gaze * self.retreat, gaze)
    }
}

pub(super) fn aim(
    mut stage: ResMut<Stage>,
    mut follower: ResMut<Follower>,
    mut wake: ResMut<Wake>,
    setup: Res<TennisSetup>,
    (players, ball): (Things<Player>, Single<&Ball>),
    play: Res<Play>,
    playhead: Res<Playhead>,
) {
    let aspect = stage.size().x / stage.size().y;
    match setup.camera {
        Viewpoint::Near | Viewpoint::Far => {
            let before = (follower.anchor, follower.retreat);
            let player = &players.all()[usize::from(setup.camera == Viewpoint::Far)];
            let (eye, gaze) = follower.follow(player, &ball, &play, aspect, &playhead);
            stage.look(eye, eye + gaze, FOV);
            if before.0.distance(follower.anchor) + (before.1 - follower.retreat).abs()
                > 0.02 * playhead.elapsed
            {
                wake.now();
            }
        }
        Viewpoint::Broadcast => {
            let fov = 2.0 * ops::atan(0.27 * (1.3 / aspect).max(1.0));
            stage.look(Vec3::new(0.0, 13.0, 34.0), Vec3::new(0.0, 1.2, 1.0), fov);
        }
        Viewpoint::Orbit => stage.orbit(Orbit {
            target: Vec3::Y,
            radius: 11.5,
            yaw: 1.0,
            pitch: 0.42,
            above_ground: true,
            ..default()
        }),
    }
}
