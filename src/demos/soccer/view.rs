//! The players, their roles and the ball.

use bevy::ecs::query::QueryData;

use super::{
    Soccer, SoccerSetup,
    ball::{Holding, Play},
    colours::{kit, role_colour},
    pitch::{self, turn},
    players::{self, Player, Target},
    selection::Selection,
    tiring::Stamina,
    trial::Trials,
};
use crate::{
    algorithms::soccer::{
        ball::BallState,
        flight::Flight,
        pitch::{Shirt, Team},
        tree::Role,
    },
    shell::prelude::*,
};

/// The width of stage that the whole legend needs beside the tree, in points.
const WHOLE_LEGEND: f32 = 760.0;

pub(super) fn plugin(app: &mut App) {
    let draw = (
        pitch::draw,
        pitch::draw_score,
        draw_play,
        draw_marks,
        legend,
    );
    let draw = draw.chain().run_if(is_pitch_in_sight);
    app.show::<Soccer>().on_draw(draw).locate(locate);
}

/// A trial's result takes the whole of a narrow stage.
fn is_pitch_in_sight(stage: Res<Stage>, setup: Res<SoccerSetup>, trials: Res<Trials>) -> bool {
    !(stage.is_narrow() && setup.show_tree && trials.shown.is_some())
}

fn locate(entity: EntityRef, world: &World) -> Option<Vec2> {
    let place = turn(world.resource(), world.resource()).rotate(entity.get::<Position<Vec2>>()?.0);
    world.resource::<Stage>().project(place)
}

#[derive(QueryData)]
struct Footballer {
    player: &'static Player,
    role: &'static players::Role,
    place: &'static Position<Vec2>,
    previous: &'static Previous<Vec2>,
    target: &'static Target,
    stamina: Option<&'static Stamina>,
    has_ball: Has<Holding>,
}

fn draw_play(
    mut stage: ResMut<Stage>,
    players: InOrder<Footballer>,
    ball: Single<(&Position<Vec2>, &Previous<Vec2>, &Velocity<Vec2>, &Play)>,
    selection: Res<Selection>,
    setup: Res<SoccerSetup>,
    playhead: Res<Playhead>,
    clock: Res<Clock>,
) {
    let turn = turn(&setup, &stage);
    let shown = |piece: Option<Shirt>, previous: &Previous<Vec2>, place: &Position<Vec2>| {
        let dragged = selection.dragged(piece);
        turn.rotate(dragged.unwrap_or(place.blended(previous, playhead.blend)))
    };
    let metres = 1.0 / stage.scale();
    let radius = (9.0 * metres).max(0.9);
    let body = |one: &FootballerItem| {
        let place = shown(Some(one.player.0), one.previous, one.place);
        Rect::from_center_half_size(place, Vec2::splat(radius))
    };
    let (place, previous, velocity, play) = *ball;
    let mut ball = shown(None, previous, place);
    if let Some(holder) = players.iter().find(|one| one.has_ball) {
        // Players are drawn larger than life, and would hide a ball at their feet.
        let centre = body(&holder).center();
        let ahead = turn * holder.player.team.forward();
        ball += (ball - centre + ahead * 0.2).normalize_or(ahead) * radius * 0.8;
    }
    if matches!(play.0, BallState::Passed { .. } | BallState::Shot) {
        let tail = ball - turn.rotate(velocity.0) * 0.14;
        stage
            .world
            .line(tail, ball, 3.0, Color32::WHITE.gamma_multiply(0.3));
    }
    let goals = Team::BOTH.map(|team| pitch::net(team, turn));
    let mut taken: Vec<_> = players.iter().map(|one| body(&one)).chain(goals).collect();
    taken.push(Rect::from_center_half_size(ball, Vec2::splat(5.0 * metres)));
    if setup.show_tree {
        let tree = pitch::halves(&stage)[1];
        taken.push(Rect::from_corners(
            stage.flat_point(tree.min),
            stage.flat_point(tree.max),
        ));
    }
    for one in players.iter() {
        let (shirt, role, colour) = (one.player.0, one.role.0, kit(one.player.team));
        let place = body(&one).center();
        if shirt == selection.chosen {
            let way = [place, turn.rotate(one.target.0)];
            stage.world.dashed(way, 0.6, 1.5, theme::YELLOW);
            stage
                .world
                .disc(place, radius + 5.0 * metres, theme::YELLOW)
                .outline(2.0);
        }
        if let Some(stamina) = one.stamina {
            draw_energy(
                &mut stage,
                place - Vec2::Y * (radius + 3.5 * metres),
                radius,
                stamina,
            );
        }
        match shirt.team {
            Team::Blue => stage.world.disc(place, radius, colour),
            Team::Orange => {
                (stage.world.rect(place, Vec2::splat(radius * 1.85), colour)).rounded(radius * 0.35)
            }
        };
        stage
            .label(place, shirt.number.to_string())
            .bold()
            .colour(theme::BACKGROUND);
        if let Some(spot) = free_spot(place, role, radius, metres, &mut taken) {
            stage
                .label(spot, role.name())
                .colour(role_colour(role))
                .kept_whole();
        } else {
            stage
                .world
                .disc(place, radius + 3.0 * metres, role_colour(role))
                .outline(2.5);
        }
    }
    let mut size = 4.5;
    if let BallState::Lofted { flight, .. } = play.0 {
        // The ball has made this tick's move already.
        let (tick, velocity) = (clock.tick() as u32 + 1, turn.rotate(velocity.0));
        ball = draw_flight(&mut stage, flight, tick, ball, velocity);
        size += 0.7 * flight.height(tick);
    }
    stage.world.dot(ball, size + 1.5, theme::BACKGROUND);
    stage.world.dot(ball, size, Color32::WHITE);
}

fn draw_marks(mut stage: ResMut<Stage>, scripts: Res<Scripts>, setup: Res<SoccerSetup>) {
    let turn = turn(&setup, &stage);
    for team in Team::BOTH {
        script_marks::draw(&mut stage, scripts.marks(super::script::seat(team)), |at| {
            turn.rotate(at.as_vec2() * team.forward()).extend(0.0)
        });
    }
}

/// A bar that reaches `half` to either side of `centre` when it is full.
fn draw_energy(stage: &mut Stage, centre: Vec2, half: f32, stamina: &Stamina) {
    let (empty, full) = (centre - Vec2::X * half, centre + Vec2::X * half);
    let colour = if stamina.is_tired {
        theme::RED
    } else {
        theme::GREEN
    };
    stage.world.line(empty, full, 5.0, theme::BACKGROUND);
    (stage.world).line(empty, empty.lerp(full, stamina.energy), 3.0, colour);
}

/// A long pass's shadow, its arc and where it will land. Gives where the ball is to be drawn.
fn draw_flight(stage: &mut Stage, flight: Flight, tick: u32, ground: Vec2, velocity: Vec2) -> Vec2 {
    let landing = flight.landing(tick, ground, velocity);
    // Seen from above, height is shown as a swerve to one side.
    let aside = velocity.normalize_or_zero().perp();
    let up = aside * 0.7 * (aside.y - aside.x).signum();
    let at = |tick| landing - velocity * flight.seconds_left(tick) + up * flight.height(tick);
    let faint = Color32::WHITE.gamma_multiply(0.6);
    let arc = (flight.since..flight.lands).step_by(4).map(at);
    stage.world.dashed(arc.chain([landing]), 0.7, 1.5, faint);
    stage.world.dot(landing, 7.0, faint).outline(1.5);
    stage.world.dot(ground, 4.5, Color32::from_black_alpha(150));
    at(tick)
}

fn legend(
    mut stage: ResMut<Stage>,
    setup: Res<SoccerSetup>,
    selection: Res<Selection>,
    trials: Res<Trials>,
    scripts: Res<Scripts>,
) {
    // The score names the teams too, and on a small stage the tree needs the room.
    if !setup.show_tree || stage.size().x >= WHOLE_LEGEND {
        stage.legend(Swatch::Disc(kit(Team::Blue)), "Blue");
        stage.legend(Swatch::Square(kit(Team::Orange)), "Orange");
        stage.legend(Swatch::Ring(theme::YELLOW), "chosen");
    }
    if setup.tiredness > 0.0 {
        stage.legend(Swatch::Line(theme::GREEN), "energy");
    }
    let has_tree = !scripts.is_running(super::script::seat(selection.chosen.team));
    if setup.show_tree && trials.shown.is_none() && has_tree {
        stage.legend(
            Swatch::Line(theme::YELLOW),
            format!("{}'s path", selection.chosen.number),
        );
        stage.legend(Swatch::Line(theme::DIM), "wider: busier");
        stage.legend(Swatch::Dashed(theme::RED), "never taken");
    }
}

/// Takes a spot beside a player that has room for the name of their role, if there is one.
fn free_spot(
    place: Vec2,
    role: Role,
    radius: f32,
    metres: f32,
    taken: &mut Vec<Rect>,
) -> Option<Vec2> {
    /// About how much room a letter needs, in points.
    const LETTER: Vec2 = Vec2::new(7.5, 14.0);
    let size = LETTER.with_x(LETTER.x * role.name().len() as f32) * metres;
    let sides = [Vec2::NEG_Y, Vec2::Y, Vec2::X, Vec2::NEG_X].into_iter();
    let mut spots = sides.map(|side| {
        Rect::from_center_size(place + side * (size / 2.0 + radius + 7.0 * metres), size)
    });
    let spot = spots.find(|spot| taken.iter().all(|it| it.intersect(*spot).is_empty()))?;
    taken.push(spot);
    Some(spot.center())
}
