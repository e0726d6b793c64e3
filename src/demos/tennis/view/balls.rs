//! Draws the balls.

use super::{
    super::{
        Tennis, TennisSetup,
        ball::{Ball, ScriptedBall},
        matchplay::Point,
        play::Play,
    },
    arrow,
    dead_ball::DeadBall,
    places::{FELT, Moving, place},
    scenery::{self, OnGround},
};
use crate::shell::prelude::*;

/// Far larger than life, and never under a few points across, so that both balls can be seen.
const BALL_RADIUS: f32 = 0.075;
const LEAST_RADIUS_PER_METRE: f32 = 0.0065;
const SHELL: f32 = 1.9;
/// A real match has only one ball to show, so it can be nearer to life.
const ALONE: f32 = 0.7;

pub(super) fn plugin(app: &mut App) {
    (app.show::<Tennis>().on_start(build)).on_draw(place_balls.after(OnGround));
}

#[derive(Component, Debug, Clone, Copy, PartialEq, Eq)]
pub enum BallShape {
    White,
    Yellow,
    /// The white ball once it is dead. It may still be rolling when the server has a new one.
    Dead,
}

fn build(
    mut commands: Commands,
    mut surfaces: Surfaces,
    ball: Single<Entity, With<Ball>>,
    scripted: Query<Entity, With<ScriptedBall>>,
    setup: Res<TennisSetup>,
) {
    let sphere = || Sphere::new(1.0).mesh().uv(14, 6);
    let colour = if setup.is_real() {
        FELT
    } else {
        Color32::WHITE
    };
    let [white, dead] = [(); 2].map(|()| surfaces.tinted(sphere(), colour, Finish::Flat));
    commands.entity(*ball).insert((BallShape::White, white));
    for scripted in scripted {
        let yellow = surfaces.tinted(sphere(), theme::YELLOW.gamma_multiply(0.42), Finish::Glass);
        commands
            .entity(scripted)
            .insert((BallShape::Yellow, yellow));
    }
    commands.spawn((BallShape::Dead, dead));
}

fn place_balls(
    shapes: Query<(&BallShape, &mut Transform, &mut Visibility, Option<Moving>)>,
    mut stage: ResMut<Stage>,
    (play, point): (Res<Play>, Option<Res<Point>>),
    (clock, playhead): (Res<Clock>, Res<Playhead>),
) {
    let (dead, is_live) = match &point {
        Some(point) => DeadBall::in_match(point, clock.tick(), playhead.blend),
        None => DeadBall::on_parabola(&play, clock.tick(), playhead.blend),
    };
    // While the game waits for a person to serve, it would hang in the air.
    let dead = dead.filter(|_| !clock.is_resting());
    let scale = if point.is_some() { ALONE } else { 1.0 };
    for (&shape, mut transform, mut visibility, moving) in shapes {
        let simulated = moving.map(|moving| place(moving, playhead.blend));
        let shown = match shape {
            BallShape::White => simulated.filter(|_| is_live).zip(Some(1.0)),
            BallShape::Yellow => simulated.zip(Some(SHELL)),
            BallShape::Dead => dead.as_ref().map(|ball| (ball.place, ball.size)),
        };
        visibility.set_if_neq(shown.map_or(Visibility::Hidden, |_| Visibility::Inherited));
        let Some((place, size)) = shown else {
            continue;
        };
        let radius = scale
            * BALL_RADIUS
                .max(LEAST_RADIUS_PER_METRE * place.distance(stage.lens().pose.translation));
        // The height in the simulation is that of the ball's lowest point.
        let ground = scenery::ground_height(place.as_dvec3()) as f32;
        let centre = match shape {
            BallShape::Dead => place.with_y(place.y.max(ground + radius)),
            _ if point.is_some() => place.with_y(place.y.max(radius)),
            _ => place.with_y(place.y.max(radius * SHELL)),
        };
        *transform = Transform::from_translation(centre).with_scale(Vec3::splat(radius * size));
        if shape == BallShape::Yellow {
            let ring = stage
                .world
                .disc(centre, radius * size * 1.05, theme::YELLOW);
            ring.outline(1.5);
            continue;
        }
        // Straight below the ball in any quality, since that is what shows its height.
        let shade = Color32::from_black_alpha(150);
        stage
            .world
            .ground_disc(place.with_y(ground), 0.13 * size, shade);
        if is_live == (shape == BallShape::White) && (is_live || point.is_none()) {
            arrow::point_at(&mut stage, centre);
        }
    }
}
