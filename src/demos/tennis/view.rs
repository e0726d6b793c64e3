//! Draws the balls, the planned path and the marks on the court.

#![expect(clippy::disallowed_types, reason = "no run depends on this")]

use itertools::Itertools;

use super::{
    Tennis, arrow,
    ball::{Ball, ScriptedBall},
    camera,
    dead_ball::DeadBall,
    places::{Moving, colour_of, place},
    play::{Play, Stroke},
    players::Player,
    scenery,
};
use crate::{
    algorithms::tennis::{TICK, court::on_ground, reach},
    shell::prelude::*,
};

/// Far larger than life, and never under a few points across, so that both balls can be seen.
const BALL_RADIUS: f32 = 0.075;
const LEAST_RADIUS_PER_METRE: f32 = 0.0065;
const SHELL: f32 = 1.9;

pub(super) fn plugin(app: &mut App) {
    app.show::<Tennis>().on_start(build).on_draw(
        (draw_court, draw_plan, place_balls)
            .chain()
            .after(camera::aim),
    );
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
    scripted: Single<Entity, With<ScriptedBall>>,
) {
    let sphere = || Sphere::new(1.0).mesh().uv(14, 6);
    let [white, dead] = [(); 2].map(|()| surfaces.tinted(sphere(), Color32::WHITE, Finish::Flat));
    let yellow = surfaces.tinted(sphere(), theme::YELLOW.gamma_multiply(0.42), Finish::Glass);
    commands.entity(*ball).insert((BallShape::White, white));
    commands
        .entity(*scripted)
        .insert((BallShape::Yellow, yellow));
    commands.spawn((BallShape::Dead, dead));
}

fn draw_court(
    mut stage: ResMut<Stage>,
    players: Query<Moving, With<Player>>,
    play: Res<Play>,
    playhead: Res<Playhead>,
) {
    let eye = stage.lens().pose.translation;
    scenery::draw_lines(&mut stage.world, eye);
    for player in players {
        stage.blob_shadow(place(player, playhead.blend), 0.45);
    }

    stage.legend(Swatch::Line(theme::GREEN), "can be reached");
    stage.legend(Swatch::Dashed(theme::RED), "out of reach");
    stage.legend(Swatch::Disc(theme::GREEN), "met here");
    stage.legend(Swatch::Disc(Color32::WHITE), "physics ball");
    stage.legend(Swatch::Ring(theme::YELLOW), "scripted ball");
    for (spot, _) in play.aims.iter().flatten() {
        let spot = on_ground(*spot).as_vec3();
        stage.world.ground_ring(spot, 0.4, 2.5, theme::PINK);
        for arm in [Vec3::X, Vec3::Z] {
            stage
                .world
                .line(spot - arm * 0.6, spot + arm * 0.6, 2.0, theme::PINK);
        }
    }
    if play.aims.iter().any(Option::is_some) {
        stage.legend(Swatch::Text("⊕", theme::PINK), "your spot");
    }
}

/// The path through the bounce to the second landing, and the receiver's run.
fn draw_plan(mut stage: ResMut<Stage>, play: Res<Play>) {
    let Some(Stroke {
        flight,
        receiver,
        hitter,
        goal,
        interception,
        ..
    }) = &play.stroke
    else {
        return;
    };
    let marks = &mut stage.world;
    marks.ground_ring(on_ground(flight.spot).as_vec3(), 0.3, 1.5, theme::TEXT);
    let run = [receiver.position, *goal].map(|spot| on_ground(spot).as_vec3());
    marks.dashed(run, 0.15, 1.5, colour_of(hitter.other()));

    let ticks = reach::ticks(flight).chunk_by(|&tick| receiver.can_reach(flight, tick));
    let (last, mut from) = (*reach::ticks(flight).end(), 0.0);
    for (can_reach, mut ticks) in &ticks {
        let until = match ticks.by_ref().last() {
            Some(tick) if tick < last => (f64::from(tick) + 0.5) * TICK,
            _ => flight.second_landing(),
        };
        // The corner of the bounce falls between ticks.
        let steps = (0..)
            .map(|step| from + f64::from(step) * 2.0 * TICK)
            .take_while(|&time| time < until);
        let bounce = Some(flight.first_landing()).filter(|time| (from..until).contains(time));
        let points = steps
            .merge(bounce)
            .chain([until])
            .map(|time| flight.position(time).as_vec3());
        if can_reach {
            marks.path(points, 4.0, theme::GREEN);
        } else {
            marks.dashed(points, 0.22, 2.5, theme::RED);
        }
        from = until;
    }
    if let Some(point) = interception {
        marks.dot(point.ball.as_vec3(), 6.0, theme::GREEN);
    }
}

fn place_balls(
    shapes: Query<(&BallShape, &mut Transform, &mut Visibility, Option<Moving>)>,
    mut stage: ResMut<Stage>,
    play: Res<Play>,
    (clock, playhead): (Res<Clock>, Res<Playhead>),
) {
    let dead = DeadBall::of(&play, clock.tick(), playhead.blend);
    let stroke = play.stroke.as_ref().zip(dead.as_ref());
    let is_live = stroke.is_none_or(|(stroke, dead)| stroke.flight != dead.flight);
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
        let radius =
            BALL_RADIUS.max(LEAST_RADIUS_PER_METRE * place.distance(stage.lens().pose.translation));
        // The height in the simulation is that of the ball's lowest point.
        let ground = scenery::ground_height(place.as_dvec3()) as f32;
        let centre = match shape {
            BallShape::Dead => place.with_y(place.y.max(ground + radius)),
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
        if is_live == (shape == BallShape::White) {
            arrow::point_at(&mut stage, centre);
        }
    }
}
