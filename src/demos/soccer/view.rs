//! The players, their roles and the ball.

use super::{
    Soccer, SoccerSetup,
    hand::Hand,
    pitch::{self, turn},
    sim::Match,
};
use crate::{
    algorithms::soccer::{
        game::{BallState, Player},
        pitch::{Shirt, Team},
        tree::Role,
    },
    shell::prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    let draw = (pitch::draw, pitch::draw_score, draw_play, legend);
    app.show::<Soccer>().on_draw(draw.chain());
}

pub(super) fn kit(team: Team) -> Color32 {
    [theme::ACCENT, theme::ORANGE][team as usize]
}

pub(super) fn role_colour(role: Role) -> Color32 {
    match role {
        Role::Chase => theme::rgb(0xff8a6b),
        Role::Carry => theme::YELLOW,
        Role::Support => theme::GREEN,
        Role::Mark => theme::rgb(0xe39cc4),
        Role::Defend => theme::TEXT,
        Role::KeepGoal => theme::rgb(0xaab4c4),
    }
}

fn draw_play(
    mut stage: ResMut<Stage>,
    now: Single<&Match>,
    hand: Res<Hand>,
    setup: Res<SoccerSetup>,
    playhead: Res<Playhead>,
) {
    let turn = turn(&setup);
    let shown = |piece: Option<Shirt>, previous: Vec2, place: Vec2| {
        let dragged = hand.dragged(piece);
        turn.rotate(dragged.unwrap_or(previous.lerp(place, playhead.blend)))
    };
    let metres = 1.0 / stage.scale();
    let radius = (9.0 * metres).max(0.9);
    let body = |one: &Player| {
        let place = shown(Some(one.shirt), one.previous, one.place);
        Rect::from_center_half_size(place, Vec2::splat(radius))
    };
    let mut ball = shown(None, now.ball.previous, now.ball.place);
    if let Some(holder) = now.holder() {
        // Players are drawn larger than life, and would hide a ball at their feet.
        let (holder, centre) = (&now.players[holder], body(&now.players[holder]).center());
        let ahead = turn * holder.shirt.team.forward();
        ball += (ball - centre + ahead * 0.2).normalize_or(ahead) * radius * 0.8;
    }
    if matches!(now.ball.state, BallState::Passed { .. } | BallState::Shot) {
        let tail = ball - turn.rotate(now.ball.velocity) * 0.14;
        stage
            .world
            .line(tail, ball, 3.0, Color32::WHITE.gamma_multiply(0.3));
    }
    let goals = Team::BOTH.map(|team| pitch::net(team, &setup));
    let mut taken: Vec<_> = now.players.iter().map(body).chain(goals).collect();
    taken.push(Rect::from_center_half_size(ball, Vec2::splat(5.0 * metres)));
    if setup.show_tree {
        let tree = pitch::halves(&stage)[1];
        taken.push(Rect::from_corners(
            stage.flat_point(tree.min),
            stage.flat_point(tree.max),
        ));
    }
    for player in &now.players {
        let (shirt, colour) = (player.shirt, kit(player.shirt.team));
        let place = body(player).center();
        if shirt == hand.chosen {
            let way = [place, turn.rotate(player.target)];
            stage.world.dashed(way, 0.6, 1.5, theme::YELLOW);
            stage
                .world
                .disc(place, radius + 5.0 * metres, theme::YELLOW)
                .outline(2.0);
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
        if let Some(spot) = free_spot(place, player.role, radius, metres, &mut taken) {
            stage
                .label(spot, player.role.name())
                .colour(role_colour(player.role));
        } else {
            stage
                .world
                .disc(place, radius + 3.0 * metres, role_colour(player.role))
                .outline(2.5);
        }
    }
    stage.world.dot(ball, 6.0, theme::BACKGROUND);
    stage.world.dot(ball, 4.5, Color32::WHITE);
}

fn legend(mut stage: ResMut<Stage>, setup: Res<SoccerSetup>) {
    // The score names the teams too, and on a narrow stage the tree needs the room.
    if !(setup.show_tree && pitch::is_narrow(&stage)) {
        stage.legend(Swatch::Disc(kit(Team::Blue)), "Blue");
        stage.legend(Swatch::Square(kit(Team::Orange)), "Orange");
    }
    stage.legend(Swatch::Ring(theme::YELLOW), "chosen");
    if setup.show_tree {
        stage.legend(Swatch::Line(theme::YELLOW), "their path");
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
        Rect::from_center_size(place + side * (size / 2.0 + radius + 5.0 * metres), size)
    });
    let spot = spots.find(|spot| taken.iter().all(|it| it.intersect(*spot).is_empty()))?;
    taken.push(spot);
    Some(spot.center())
}
