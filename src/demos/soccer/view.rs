//! The pitch from above, and choosing and dragging what is on it.

use std::f32::consts::PI;

use super::{Soccer, SoccerAction, SoccerSetup, sim::Match, words};
use crate::{
    algorithms::soccer::{
        game::{BallState, Player},
        pitch::{self, AREA, HALF, HALF_GOAL, Shirt, Team},
        tree::Role,
    },
    shell::prelude::*,
};

const GRASS: [Color32; 2] = [theme::rgb(0x1a3d2b), theme::rgb(0x1e4531)];
const CHALK: Color32 = theme::rgb(0x6f9482);
const STRIPES: usize = 10;
/// In metres.
const GOAL_DEPTH: f32 = 1.8;
/// In points.
const SCOREBOARD: f32 = 28.0;
const GRASP: f32 = 16.0;
/// The pitch's share of the stage's width, beside the tree.
const PITCH_SHARE: f32 = 0.37;

pub(super) fn plugin(app: &mut App) {
    app.show::<Soccer>()
        .resource::<Hand>()
        .on_input((press_keys, point).chain())
        .on_draw((draw_pitch, draw_play).chain());
}

#[derive(Resource)]
pub(super) struct Hand {
    /// Whose tree is shown, and whose path through it is lit.
    pub chosen: Shirt,
    grasped: Option<Grasp>,
}

struct Grasp {
    /// Else it is the ball.
    player: Option<Shirt>,
    /// Where the button went down, on the screen.
    from: Vec2,
    /// Where on the pitch it has been dragged to, once it has been.
    to: Option<Vec2>,
}

impl Default for Hand {
    fn default() -> Self {
        let chosen = Shirt {
            team: Team::Blue,
            number: 3,
        };
        Self {
            chosen,
            grasped: None,
        }
    }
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

/// The parts of the screen for the pitch and for the tree.
pub(super) fn halves(stage: &Stage) -> [Rect; 2] {
    let room = stage.room();
    let split = room.min.x + room.width() * PITCH_SHARE;
    [
        Rect::from_corners(room.min, room.max.with_x(split)),
        Rect::from_corners(room.min.with_x(split + 12.0), room.max),
    ]
}

/// The rotation from the pitch to the world: it stands upright to make room for the tree.
fn turn(setup: &SoccerSetup) -> Vec2 {
    if setup.show_tree { Vec2::Y } else { Vec2::X }
}

fn press_keys(
    mut input: ResMut<StageInput>,
    mut hand: ResMut<Hand>,
    mut controls: ResMut<Controls>,
    setup: Res<SoccerSetup>,
) {
    if input.take(Key::E) {
        controls.set("show_tree", !setup.show_tree);
    }
    let shirts = [
        (Key::Num1, 1),
        (Key::Num2, 2),
        (Key::Num3, 3),
        (Key::Num4, 4),
        (Key::Num5, 5),
    ];
    if let Some(number) = input.take_any(&shirts) {
        hand.chosen.number = number;
    }
}

fn point(
    input: Res<StageInput>,
    mut hand: ResMut<Hand>,
    mut controls: ResMut<Controls>,
    stage: Res<Stage>,
    now: Single<&Match>,
    setup: Res<SoccerSetup>,
) {
    let turn = turn(&setup);
    let on_pitch = |point| Vec2::new(turn.x, -turn.y).rotate(stage.flat_point(point));
    if let Some(from) = input.press {
        let players = now.players.iter().map(|one| (Some(one.shirt), one.place));
        let gap = |place: Vec2| place.distance(on_pitch(from)) * stage.scale();
        let pieces = players.chain([(None, now.ball.place)]);
        let nearest = pieces.min_by(|a, b| gap(a.1).total_cmp(&gap(b.1)));
        let player = nearest
            .filter(|&(_, place)| gap(place) < GRASP)
            .map(|it| it.0);
        hand.chosen = player.flatten().unwrap_or(hand.chosen);
        hand.grasped = player.map(|player| Grasp {
            player,
            from,
            to: None,
        });
    }
    if let Some(grasp) = &mut hand.grasped
        && let Some(pointer) = input.held.or(input.release)
        && (grasp.to.is_some() || pointer.distance(grasp.from) > 5.0)
        && grasp
            .to
            .replace(pitch::inside(on_pitch(pointer), 0.0))
            .is_none()
    {
        controls.send(Request::Pause);
    }
    if let Some(grasp) = hand.grasped.take_if(|_| input.held.is_none())
        && let Some(to) = grasp.to
    {
        controls.author(match grasp.player {
            Some(shirt) => SoccerAction::PlacePlayer(shirt, to),
            None => SoccerAction::PlaceBall(to),
        });
    }
}

fn draw_pitch(mut stage: ResMut<Stage>, now: Single<&Match>, setup: Res<SoccerSetup>) {
    let turn = turn(&setup);
    let at = |x: f32, y: f32| turn.rotate(Vec2::new(x, y));
    let mut part = if setup.show_tree {
        halves(&stage)[0]
    } else {
        stage.room()
    };
    part.min.y += SCOREBOARD.min(part.height() / 2.0);
    let reach = at(HALF.x + GOAL_DEPTH, HALF.y + 1.0).abs();
    stage.fit_within(Rect::from_center_half_size(Vec2::ZERO, reach), part);

    let stripe = 2.0 * HALF.x / STRIPES as f32;
    for order in 0..STRIPES {
        let middle = at((order as f32 + 0.5) * stripe - HALF.x, 0.0);
        let size = at(stripe + 0.2, 2.0 * HALF.y).abs();
        stage.world.rect(middle, size, GRASS[order % 2]);
    }
    let corners = [
        (1.0, 1.0),
        (1.0, -1.0),
        (-1.0, -1.0),
        (-1.0, 1.0),
        (1.0, 1.0),
    ];
    stage
        .world
        .path(corners.map(|(x, y)| at(x * HALF.x, y * HALF.y)), 1.5, CHALK);
    stage
        .world
        .line(at(0.0, -HALF.y), at(0.0, HALF.y), 1.5, CHALK);
    stage.world.disc(Vec2::ZERO, 5.0, CHALK).outline(1.5);
    stage.world.dot(Vec2::ZERO, 2.5, CHALK);
    for team in Team::BOTH {
        let (line, forward) = (team.goal().x, team.forward());
        let arc = (0..=32).map(|step| Vec2::from_angle(step as f32 * PI / 32.0) * AREA);
        stage
            .world
            .path(arc.map(|it| at(line + it.y * forward, it.x)), 1.5, CHALK);
        let back = line - GOAL_DEPTH * forward;
        let net = [(line, -1.0), (back, -1.0), (back, 1.0), (line, 1.0)];
        stage
            .world
            .path(net.map(|(x, y)| at(x, y * HALF_GOAL)), 2.5, kit(team));
    }

    let [blue, orange] = now.tallies.map(|tally| tally.goals);
    let top = Vec2::Y * reach.y;
    let parts = [
        (
            format!("Blue {blue}"),
            kit(Team::Blue),
            -1.9,
            Align2::RIGHT_CENTER,
        ),
        (
            words::time(now.tick),
            theme::DIM,
            0.0,
            Align2::CENTER_CENTER,
        ),
        (
            format!("{orange} Orange"),
            kit(Team::Orange),
            1.9,
            Align2::LEFT_CENTER,
        ),
    ];
    let size = (part.width() / 15.0).clamp(theme::TEXT_SIZE, 18.0).floor();
    for (text, colour, across, anchor) in parts {
        let label = stage.label(top, text).size(size).bold().colour(colour);
        label
            .anchor(anchor)
            .nudge(Vec2::new(across * size, -SCOREBOARD * 0.6));
    }
    stage.legend(Swatch::Disc(kit(Team::Blue)), "Blue");
    stage.legend(Swatch::Square(kit(Team::Orange)), "Orange");
    stage.legend(Swatch::Ring(theme::YELLOW), "chosen");
    if setup.show_tree {
        stage.legend(Swatch::Line(theme::YELLOW), "their path");
        stage.legend(Swatch::Line(theme::DIM), "wider is busier");
        stage.legend(Swatch::Dashed(theme::RED), "never taken");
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
        let grasp = hand.grasped.as_ref().filter(|grasp| grasp.player == piece);
        let dragged = grasp.and_then(|grasp| grasp.to);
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
    let goals = Team::BOTH.map(|team| turn.rotate(team.goal()));
    let goals = goals.map(|goal| Rect::from_center_size(goal, Vec2::ONE));
    let mut taken: Vec<_> = now.players.iter().map(body).chain(goals).collect();
    taken.push(Rect::from_center_half_size(ball, Vec2::splat(5.0 * metres)));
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
