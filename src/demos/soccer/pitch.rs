//! Where the pitch goes on the stage, its markings and the score.

use std::f32::consts::PI;

use super::{SoccerSetup, colours::kit, narration, report::Match};
use crate::{
    algorithms::soccer::pitch::{AREA, HALF, HALF_GOAL, Team},
    shell::prelude::*,
};

const GRASS: [Color32; 2] = [theme::rgb(0x1a3d2b), theme::rgb(0x1e4531)];
const CHALK: Color32 = theme::rgb(0x6f9482);
const STRIPES: usize = 10;
/// In metres.
const GOAL_DEPTH: f32 = 1.8;
/// In points.
const SCOREBOARD: f32 = 28.0;
/// The width that the tree needs, and that a score with a clock needs.
const TREE: f32 = 332.0;
const SCORE_AND_CLOCK: f32 = 230.0;

/// The parts of the screen for the pitch and for the tree.
pub fn halves(stage: &Stage) -> [Rect; 2] {
    let room = stage.room();
    if stage.is_narrow() {
        let split = room.min.y + (0.55 * room.height()).min(SCOREBOARD + 0.62 * room.width());
        return [
            Rect::from_corners(room.min, room.max.with_y(split)),
            Rect::from_corners(room.min.with_y(split + 8.0), room.max),
        ];
    }
    let spare = (stage.size().x - TREE - room.min.x).max(0.3 * room.width());
    let split = room.min.x + spare.min(0.37 * room.width());
    [
        Rect::from_corners(room.min, room.max.with_x(split)),
        Rect::from_corners(
            room.min.with_x(split + 12.0),
            room.max.with_x(stage.size().x - 6.0),
        ),
    ]
}

/// The rotation from the pitch to the world. It stands upright beside the tree, and when it has a
/// narrow stage to itself.
pub fn turn(setup: &SoccerSetup, stage: &Stage) -> Vec2 {
    let is_upright = match setup.show_tree {
        true => !stage.is_narrow(),
        false => stage.is_narrow() && stage.size().y > 1.2 * stage.size().x,
    };
    if is_upright { Vec2::Y } else { Vec2::X }
}

/// From the centre spot to the corner of all that is drawn, in the world.
fn reach(turn: Vec2) -> Vec2 {
    turn.rotate(HALF + Vec2::new(GOAL_DEPTH, 1.0)).abs()
}

/// The part of the world that a team's goal covers.
pub fn net(team: Team, turn: Vec2) -> Rect {
    let back = Vec2::new(-GOAL_DEPTH * team.forward(), HALF_GOAL);
    let corners = [back, Vec2::NEG_Y * HALF_GOAL];
    let [one, other] = corners.map(|corner| turn.rotate(team.goal() + corner));
    Rect::from_corners(one, other)
}

pub fn draw(mut stage: ResMut<Stage>, setup: Res<SoccerSetup>) {
    let turn = turn(&setup, &stage);
    let at = |x: f32, y: f32| turn.rotate(Vec2::new(x, y));
    let mut part = if setup.show_tree {
        halves(&stage)[0]
    } else {
        stage.room()
    };
    part.min.y += SCOREBOARD.min(part.height() / 2.0);
    stage.fit_within(Rect::from_center_half_size(Vec2::ZERO, reach(turn)), part);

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
}

pub fn draw_score(mut stage: ResMut<Stage>, now: Match, setup: Res<SoccerSetup>) {
    let top = Vec2::Y * reach(turn(&setup, &stage)).y;
    let has_clock = !setup.show_tree || halves(&stage)[0].width() > SCORE_AND_CLOCK;
    let (size, gap) = if has_clock { (18.0, 34.0) } else { (15.0, 7.0) };
    let mut write = |text: String, colour, across: f32, anchor| {
        let label = stage.label(top, text).size(size).bold().colour(colour);
        label
            .anchor(anchor)
            .nudge(Vec2::new(across, -SCOREBOARD * 0.6));
    };
    let [blue, orange] = now.tallies.map(|tally| tally.goals);
    write(
        format!("Blue {blue}"),
        kit(Team::Blue),
        -gap,
        Align2::RIGHT_CENTER,
    );
    write(
        format!("{orange} Orange"),
        kit(Team::Orange),
        gap,
        Align2::LEFT_CENTER,
    );
    if has_clock {
        write(
            narration::time(now.tick()),
            theme::DIM,
            0.0,
            Align2::CENTER_CENTER,
        );
    }
}
