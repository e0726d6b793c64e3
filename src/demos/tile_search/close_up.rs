//! One search, a board at a time: the board in hand with its distances, and the frontier in order.

use super::{
    Heuristic, RaceSetup, Shown, TileSearch,
    lane::{Lane, Race, Solution},
    steps::{self, lettered, merit},
};
use crate::{
    algorithms::tiles::{
        Packed, Size,
        search::{Method, Node, Status},
    },
    shell::prelude::*,
};

/// In points.
const LINE: f32 = 24.0;
const GAP: f32 = 14.0;
/// The least side of a waiting board's tile that has room for its number.
const LEAST_TILE: f32 = 19.0;
pub(super) const TILE: Color32 = theme::rgb(0x3a465a);
const HOME: Color32 = theme::rgb(0x1f6b50);

pub(super) fn plugin(app: &mut App) {
    app.show::<TileSearch>()
        .on_draw((draw_in_hand, draw_frontier).chain().run_if(is_shown));
}

/// A question is about the frontier, so it brings the search close until the questions are over.
pub(super) fn is_shown(
    stage: Res<Stage>,
    setup: Res<RaceSetup>,
    playhead: Res<Playhead>,
    mut asked_in: Local<Option<u64>>,
) -> bool {
    let is_still_asked = stage.is_presented && *asked_in == Some(playhead.run);
    *asked_in = (stage.is_asking || is_still_asked).then_some(playhead.run);
    setup.shown != Shown::Race || asked_in.is_some()
}

/// For the board in hand, and for the frontier.
fn parts(stage: &Stage) -> [Rect; 2] {
    let room = stage.room();
    let (way, share) = if room.width() > room.height() {
        (Vec2::X, 0.36)
    } else {
        (Vec2::Y, 0.44)
    };
    let cut = room.size() * way * share;
    [
        Rect::from_corners(room.min, room.max - room.size() * way + cut),
        Rect::from_corners(room.min + cut + way * 2.0 * GAP, room.max),
    ]
}

fn span(size: Size) -> Vec2 {
    Vec2::new(size.width() as f32, size.height() as f32)
}

/// Gives the middle of each tile, and its distance from home.
fn draw_board(
    stage: &mut Stage,
    board: Packed,
    size: Size,
    corner: Vec2,
    side: f32,
) -> Vec<(Vec2, usize)> {
    let draw = |cell| {
        let (tile, (column, row)) = (board.tile(cell), size.place(cell));
        let at = corner + (Vec2::new(column as f32, row as f32) + 0.5) * side;
        let distance = size.distance(cell, size.home(tile));
        let fill = if distance == 0 { HOME } else { TILE };
        (stage.screen.rect(at, Vec2::splat(side * 0.95), fill)).rounded(side * 0.1);
        if side >= LEAST_TILE - 3.0 {
            (stage.screen_label(at, tile.to_string())).size((side * 0.38).max(theme::TEXT_SIZE));
        }
        (at, distance)
    };
    (0..size.cells())
        .filter(|&cell| board.tile(cell) != 0)
        .map(draw)
        .collect()
}

fn draw_in_hand(
    mut stage: ResMut<Stage>,
    lanes: Query<(&Lane, Option<&Solution>)>,
    setup: Res<RaceSetup>,
    race: Res<Race>,
) {
    let Some((lane, solution)) = lanes
        .iter()
        .find(|(lane, _)| lane.search.method() == setup.shown.method())
    else {
        return;
    };
    let ([area, _], size, node) = (parts(&stage), race.size(), lane.search.in_hand());
    let title = match (lane.search.status(), solution) {
        (_, Some(solution)) => format!(
            "Solution: move {} of {}",
            solution.played(),
            solution.moves.len()
        ),
        (Status::OutOfMemory, _) => "Out of memory".to_owned(),
        _ if lane.search.tried() == 0 => "The start".to_owned(),
        _ => format!("In hand: board {}", grouped(lane.search.tried())),
    };
    stage
        .screen_label(area.min, title)
        .anchor(Align2::LEFT_TOP)
        .size(17.0)
        .bold();
    let side = ((area.size() - Vec2::Y * 4.4 * LINE) / span(size))
        .min_element()
        .max(1.0);
    let corner = area.min + Vec2::Y * (LINE + 4.0);
    let tiles = draw_board(&mut stage, lane.shown(solution, &race), size, corner, side);
    stage.legend(Swatch::Square(HOME), "at home");

    let is_estimating = lane.search.method() == Method::AStar;
    let is_manhattan = is_estimating && setup.heuristic == Heuristic::Manhattan;
    let away = tiles
        .iter()
        .filter(|&&(_, distance)| distance > 0 && is_manhattan);
    for &(at, distance) in away {
        let label = stage.screen_label(at + Vec2::new(0.42, -0.45) * side, distance.to_string());
        (label
            .anchor(Align2::RIGHT_TOP)
            .size((side * 0.24).max(theme::TEXT_SIZE)))
        .colour(theme::ORANGE)
        .bold();
    }
    if is_manhattan {
        stage.legend(
            Swatch::Text("2", theme::ORANGE),
            "rows and columns from home",
        );
    }
    let source = if is_manhattan {
        "the distances added up"
    } else {
        "the script's estimate"
    };
    let lines = [
        format!("g = {}, the moves so far", node.depth),
        format!("h = {}, {source}", node.estimate()),
        format!("g + h = {}", node.priority),
    ];
    let shown = if solution.is_some() {
        0
    } else if is_estimating {
        3
    } else {
        1
    };
    for (row, line) in lines.into_iter().take(shown).enumerate() {
        let at = corner + Vec2::Y * (span(size).y * side + 6.0 + LINE * row as f32);
        let colour = if row == 1 { theme::ORANGE } else { theme::TEXT };
        stage
            .screen_label(at, line)
            .anchor(Align2::LEFT_TOP)
            .size(16.0)
            .colour(colour);
    }
}

/// How boards are set out in rows, each with its caption below.
struct Shelves {
    side: f32,
    pitch: Vec2,
    across: usize,
    room_for: usize,
}

impl Shelves {
    /// With the largest tiles at which so many fit, down to the least.
    fn fitting(room: Vec2, size: Size, boards: usize, least: f32) -> Self {
        let with = |side: f32| {
            let pitch = (span(size) * side).max(Vec2::X * 84.0) + Vec2::new(GAP, GAP + LINE);
            let fit = ((room + GAP) / pitch).floor().max(Vec2::ONE);
            Self {
                side,
                pitch,
                across: fit.x as usize,
                room_for: fit.element_product() as usize,
            }
        };
        let sides = (least as u8..=40).rev().map(f32::from);
        sides
            .map(with)
            .find(|it| it.room_for >= boards)
            .unwrap_or_else(|| with(least))
    }
}

fn draw_frontier(
    mut stage: ResMut<Stage>,
    lanes: Query<&Lane>,
    setup: Res<RaceSetup>,
    race: Res<Race>,
) {
    let Some(lane) = steps::shown(lanes.iter(), &setup) else {
        return;
    };
    let ([_, mut area], size, search) = (parts(&stage), race.size(), &*lane.search);
    let (is_asking, waiting) = (stage.is_asking, search.frontier());
    let corner = area.min;
    area.min.y += LINE + 8.0;
    // Every board must be there to choose from, even if its tiles are then too small to read.
    let shelves = Shelves::fitting(
        area.size(),
        size,
        waiting.max(8),
        if is_asking { 6.0 } else { LEAST_TILE },
    );
    let boards: Vec<(String, Node)> = match is_asking {
        true => lettered(search).collect(),
        false => (search.waiting().take(shelves.room_for))
            .map(|node| (String::new(), node))
            .collect(),
    };
    let title = match boards.len() {
        _ if is_asking => "Frontier, in no order".to_owned(),
        shown if shown == shelves.room_for && shown < waiting => {
            format!("Frontier: the first {shown} of {}", grouped(waiting as u64))
        }
        _ => "Frontier, in order".to_owned(),
    };
    stage
        .screen_label(corner, title)
        .anchor(Align2::LEFT_TOP)
        .size(17.0)
        .bold();
    if search.method() == Method::AStar {
        stage.legend(
            Swatch::Text("g+h", theme::TEXT),
            "moves so far, plus the estimate of the rest",
        );
    }
    for (place, (letter, node)) in boards.into_iter().enumerate() {
        let slot = Vec2::new(
            (place % shelves.across) as f32,
            (place / shelves.across) as f32,
        );
        let corner = area.min + slot * shelves.pitch;
        let board = Rect::from_corners(corner, corner + span(size) * shelves.side);
        draw_board(&mut stage, node.board, size, corner, shelves.side);
        let caption = format!(
            "{letter}{}{}",
            if is_asking { ": " } else { "" },
            merit(search.method(), node)
        );
        stage
            .screen_label(corner.with_y(board.max.y + 5.0), caption)
            .anchor(Align2::LEFT_TOP)
            .bold();
        if is_asking {
            stage.offer(letter, board.inflate(3.0));
        } else if place == 0 && lane.is_searching() {
            (stage
                .screen
                .rect(board.center(), board.size() + 6.0, theme::ACCENT)
                .rounded(6.0))
            .outline(2.5);
            stage.legend(Swatch::Frame(theme::ACCENT), "next");
        }
    }
}
