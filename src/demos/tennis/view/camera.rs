//! The cameras: behind one player, high behind the baseline, or free.
//!
//! The player comes first. A camera makes a little room for the ball, and beyond that lets it go.

use std::f32::consts::{LN_2, PI};

use bevy::math::DVec3;

use super::{
    super::{
        Staged, Tennis, TennisSetup,
        matchplay::Point,
        parabola::LEAST_WALKING_SPEED,
        play::Play,
        players::Player,
        setup::{Game, Viewpoint},
    },
    places::{Moving, place},
};
use crate::{
    algorithms::tennis::{TICK, court::Side},
    shell::{prelude::*, stage::Lens},
};

/// How a following camera is held.
#[derive(Clone, Copy)]
struct Rig {
    /// Its place from its player's feet, for the near side.
    behind: Vec3,
    /// How far it looks down, in radians.
    pitch: f32,
    /// The least half width and half height that it sees a metre ahead.
    spread: Vec2,
}

/// Close behind the player; higher, for one who stands behind the baseline; and high enough for a
/// person to aim at the far court.
const RIGS: [Rig; 3] = [
    Rig {
        behind: Vec3::new(0.0, 4.6, 9.0),
        pitch: 0.245,
        spread: Vec2::new(0.4, 0.423),
    },
    Rig {
        behind: Vec3::new(0.0, 4.9, 10.0),
        pitch: 0.215,
        spread: Vec2::new(0.34, 0.365),
    },
    Rig {
        behind: Vec3::new(0.0, 10.0, 13.0),
        pitch: 0.45,
        spread: Vec2::new(0.26, 0.33),
    },
];
/// The most that it backs away, in metres, and then looks up, in radians. These limits are what
/// keep the player whole, and at two thirds of their usual height.
const RETREAT: f32 = 3.2;
const TILT: f32 = 0.11;
/// The furthest that it lags behind a running player, in metres.
const LEASH: f32 = 1.2;
/// In seconds of the run, so that the camera keeps up at any speed.
const OPENING_HALF_LIFE: f32 = 0.16;
const CLOSING_HALF_LIFE: f32 = 0.6;
/// A seek of less than this many seconds, such as a step back, is followed and is no cut.
const SHORT_SEEK: f32 = 0.5;
/// How far ahead, in seconds, the camera makes room for the ball.
const FORESIGHT: f64 = 1.3;
/// The share of the frame that the ball is kept within, where it can be.
const BALL_SHARE: f32 = 0.85;
/// How far from their feet a player and their racket go, outwards and up.
const STRETCH: f32 = 1.9;
const HEIGHT: f32 = 3.1;

pub(super) fn plugin(app: &mut App) {
    app.show::<Tennis>()
        .resource::<Follower>()
        .on_start(|mut follower: ResMut<Follower>| *follower = default())
        .on_draw(aim);
}

/// A change of either is a cut: the camera, and whether the players have changed ends.
type Angle = (Viewpoint, bool);

/// What eases from frame to frame.
#[derive(Resource, Default)]
pub(super) struct Follower {
    /// The camera of the last frame, and the time of the run then, in seconds.
    last: Option<(Angle, f64)>,
    /// Where each player was a moment ago.
    anchors: [Vec3; 2],
    /// The shares of [`RETREAT`] and [`TILT`] that the ball asks for, and those in use. Easing
    /// twice starts each movement gently.
    asked: Vec2,
    room: Vec2,
}

/// Run time that has passed since the last frame. A cut is an endless time.
#[derive(Clone, Copy)]
struct Passed(f32);

impl Passed {
    fn ease(self, half_life: f32) -> f32 {
        1.0 - ops::exp2(-self.0 / half_life)
    }
}

impl Follower {
    fn pass_time(&mut self, camera: Angle, now: f64, has_jumped: bool) -> Passed {
        let last = self.last.replace((camera, now));
        let passed = last
            .filter(|&(before, _)| before == camera)
            .map(|(_, then)| (now - then).abs() as f32)
            .filter(|&passed| !has_jumped || (passed > 0.0 && passed < SHORT_SEEK));
        Passed(passed.unwrap_or(f32::INFINITY))
    }

    /// A point that moves smoothly, and is never further than [`LEASH`] from the player's feet.
    fn anchor(&mut self, side: Side, feet: Vec3, top_speed: f32, passed: Passed) -> Vec3 {
        // At top speed the lag just comes to the leash, so that it never tugs.
        let half_life = LN_2 * LEASH / top_speed;
        let anchor = &mut self.anchors[side as usize];
        let lag = (*anchor - feet) * (1.0 - passed.ease(half_life));
        *anchor = feet + lag.clamp_length_max(LEASH);
        *anchor
    }

    fn make_room(&mut self, wanted: Vec2, passed: Passed) -> Vec2 {
        for axis in 0..2 {
            let half_life = match wanted[axis] > self.asked[axis] {
                true => OPENING_HALF_LIFE,
                false => CLOSING_HALF_LIFE,
            };
            self.asked[axis] = self.asked[axis].lerp(wanted[axis], passed.ease(half_life));
        }
        self.room = self.room.lerp(self.asked, passed.ease(OPENING_HALF_LIFE));
        self.room
    }
}

/// Half of what a camera sees a metre ahead, across and up: at least `least`, in the stage's shape.
fn spread(least: Vec2, size: Vec2) -> Vec2 {
    size * (least / size).max_element()
}

fn fov(spread: Vec2) -> f32 {
    2.0 * ops::atan(spread.y)
}

/// A point as a camera sees it: to the right, up and behind.
pub(super) fn seen_from(pose: &Transform, point: Vec3) -> Vec3 {
    pose.rotation.inverse() * (point - pose.translation)
}

/// How far a camera must back away for a point that it sees to lie within `spread`.
fn shortfall(seen: Vec3, spread: Vec2) -> f32 {
    (seen.xy().abs() / spread).max_element() + seen.z
}

/// The corners of a box as tall as a player's reach, that goes so far across and along from a spot.
fn surroundings(spot: Vec3, Vec2 { x, y: z }: Vec2) -> impl Iterator<Item = Vec3> {
    itertools::iproduct!([-x, x], [0.0, HEIGHT], [-z, z])
        .map(move |corner| spot + Vec3::from(corner))
}

/// The following camera, with these shares of [`RETREAT`] and [`TILT`].
fn behind(rig: Rig, side: Side, anchor: Vec3, room: Vec2) -> Transform {
    let facing = Quat::from_rotation_y(side as u8 as f32 * PI);
    let looking = |pitch: f32| facing * Quat::from_rotation_x(-pitch);
    let eye = anchor + facing * rig.behind + looking(rig.pitch) * Vec3::Z * RETREAT * room.x;
    // From close by, looking up would cut off the player's feet.
    Transform::from_translation(eye).with_rotation(looking(rig.pitch - TILT * room.min_element()))
}

/// Where the ball is about to be, until it is past the receiver.
fn ball_ahead(play: &Play, point: Option<&Point>) -> Vec<Vec3> {
    let ahead = |age: u32, until: f64, place: &dyn Fn(f64) -> DVec3| {
        let now = f64::from(age) * TICK;
        let coming = (0..=8).map(|step| (now + FORESIGHT * f64::from(step) / 8.0).min(until));
        let coming = coming.filter(|_| now <= until);
        coming.map(|seconds| place(seconds).as_vec3()).collect()
    };
    if let Some(stroke) = &play.stroke {
        let flight = &stroke.flight;
        let until = flight.first_landing() * stroke.goal.distance(flight.from.xz())
            / flight.spot.distance(flight.from.xz());
        ahead(stroke.age, until, &|seconds| flight.position(seconds))
    } else if let Some(strike) = point.and_then(|point| point.strike.as_ref())
        && let Some(landing) = strike.path.landing
    {
        let place = |seconds: f64| strike.path.points[(seconds / TICK) as usize].position;
        ahead(strike.age, f64::from(landing.tick) * TICK, &place)
    } else {
        Vec::new()
    }
}

/// The room that the ball is about to need.
fn room_for_ball(ahead: Vec<Vec3>, usual: &Transform, spread: Vec2) -> Vec2 {
    let needs = ahead.into_iter().map(|ball| {
        let seen = seen_from(usual, ball);
        let above = ops::atan2(seen.y, -seen.z) - ops::atan(spread.y * BALL_SHARE);
        Vec2::new(shortfall(seen, spread * BALL_SHARE) / RETREAT, above / TILT)
    });
    needs.fold(Vec2::ZERO, Vec2::max).min(Vec2::ONE)
}

fn look_from(pose: Transform, spread: Vec2) -> (Vec3, Vec3, f32) {
    let eye = pose.translation;
    (eye, eye + *pose.forward(), fov(spread))
}

/// The part of the screen in which a followed player can be.
fn players_part(rig: Rig, spread: Vec2, size: Vec2) -> Rect {
    let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE]
        .into_iter()
        .flat_map(|room| {
            let (eye, target, fov) = look_from(behind(rig, Side::Near, Vec3::ZERO, room), spread);
            let lens = Lens::looking(eye, target, fov);
            surroundings(Vec3::ZERO, Vec2::new(STRETCH + LEASH / 2.0, LEASH))
                .filter_map(move |corner| lens.project(corner, size))
        });
    corners.fold(Rect::EMPTY, |part, corner| part.union_point(corner))
}

/// Zooms out for a player who runs wide or deep.
fn broadcast(stage: &mut Stage, anchors: [Vec3; 2]) {
    let pose = Transform::from_xyz(0.0, 13.0, 34.0).looking_at(Vec3::new(0.0, 1.2, 1.0), Vec3::Y);
    let corners = anchors
        .into_iter()
        .flat_map(|it| surroundings(it, Vec2::new(STRETCH + LEASH, STRETCH)));
    let least = corners
        .map(|corner| seen_from(&pose, corner))
        .map(|seen| seen.xy().abs() / -seen.z)
        .fold(Vec2::new(0.351, 0.27), Vec2::max);
    let (eye, target, fov) = look_from(pose, spread(least, stage.size()));
    stage.look(eye, target, fov);
}

/// Backs away likewise, as judged from where it starts, so as not to fight the person's steering.
fn orbit(stage: &mut Stage, anchors: [Vec3; 2]) {
    let usual = Orbit {
        target: Vec3::Y,
        radius: 11.5,
        yaw: 1.0,
        pitch: 0.42,
        above_ground: true,
        ..default()
    };
    let steering = std::mem::take(&mut stage.steering);
    stage.orbit(usual);
    let (pose, size) = (stage.lens().pose, stage.size());
    let spread = size / size.y * ops::tan(usual.fov / 2.0);
    let further = (anchors
        .into_iter()
        .flat_map(|it| surroundings(it, Vec2::splat(STRETCH + LEASH))))
    .map(|corner| shortfall(seen_from(&pose, corner), spread))
    .fold(0.0, f32::max);
    stage.steering = steering;
    stage.orbit(Orbit {
        radius: usual.radius * (1.0 + further / pose.translation.distance(usual.target)),
        ..usual
    });
}

/// For staging a shot. It keeps still while things are dragged.
fn whole_court(stage: &mut Stage) {
    // An upright screen has room for the court only along it.
    let (radius, yaw, pitch) = match stage.size().x < stage.size().y {
        true => (7.5, 0.22, 0.75),
        false => (10.0, 1.15, 0.42),
    };
    stage.orbit(Orbit {
        target: Vec3::new(0.0, 2.2, 0.8),
        radius,
        yaw,
        pitch,
        above_ground: true,
        ..default()
    });
}

pub(super) fn aim(
    mut stage: ResMut<Stage>,
    mut follower: ResMut<Follower>,
    setup: Res<TennisSetup>,
    players: Query<(&Player, Moving)>,
    (play, point, staged): (Res<Play>, Option<Res<Point>>, Option<Res<Staged>>),
    (clock, playhead): (Res<Clock>, Res<Playhead>),
) {
    // A camera that follows a player would move the court under the pointer.
    if staged.is_some() && setup.camera != Viewpoint::Broadcast {
        follower.last = None;
        return whole_court(&mut stage);
    }
    let now = (clock.tick() as f64 + f64::from(playhead.blend)) * TICK;
    let has_turned = point.as_ref().is_some_and(|point| point.have_changed_ends);
    let passed = follower.pass_time((setup.camera, has_turned), now, playhead.jumped);
    let anchors = Side::BOTH.map(|side| {
        let feet = players.iter().find(|(player, _)| player.0 == side);
        let feet = feet.map_or(Vec3::ZERO, |(_, moving)| place(moving, playhead.blend));
        let top_speed = match setup.game {
            Game::Parabola => setup.skills(side).speed.max(LEAST_WALKING_SPEED),
            _ => setup.athlete(side).top_speed,
        };
        follower.anchor(side, feet, top_speed as f32, passed)
    });
    let side = match setup.camera {
        Viewpoint::Near => Side::Near,
        Viewpoint::Far => Side::Far,
        Viewpoint::Broadcast => return broadcast(&mut stage, anchors),
        Viewpoint::Orbit => return orbit(&mut stage, anchors),
    };
    let rig = RIGS[setup.game as usize];
    let (anchor, spread) = (anchors[side as usize], spread(rig.spread, stage.size()));
    let wanted = room_for_ball(
        ball_ahead(&play, point.as_deref()),
        &behind(rig, side, anchor, Vec2::ZERO),
        spread,
    );
    let room = follower.make_room(wanted, passed);
    let (eye, target, fov) = look_from(behind(rig, side, anchor, room), spread);
    stage.look(eye, target, fov);
    stage.subject = Some(players_part(rig, spread, stage.size()));
}
