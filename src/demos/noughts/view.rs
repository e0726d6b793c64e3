//! Draws the board with its scores, and beside it a game imagined from each square.

use itertools::Itertools;

use super::{
    Noughts, NoughtsSetup, narration,
    play::{Example, Play, Playouts, Square},
};
use crate::{
    algorithms::games::{
        Game, Move, Outcome, Side,
        noughts::{Board, Match, exact},
    },
    lab::words::signed,
    shell::prelude::*,
};

const TILE: Vec2 = Vec2::splat(0.95);
/// Where the pane beside the board starts, and its least and greatest width, in squares.
const PANE_LEFT: f32 = 3.12;
const PANE_WIDTHS: (f32, f32) = (1.38, 2.15);
/// The room for the lines of text above the imagined games, in points.
const PANE_HEADING: f32 = 120.0;
/// Half the length of the gauge that runs from −1 to 1.
const GAUGE: f32 = 0.38;
/// Squares of fewer points than this have no room for the exact figures.
const ROOM_FOR_FIGURES: f32 = 72.0;
/// A pane of fewer points than this has short words.
const ROOM_FOR_SUBTITLE: f32 = 135.0;
/// In seconds.
const HALF_LIFE: f32 = 0.05;

pub(super) fn plugin(app: &mut App) {
    app.show::<Noughts>()
        .on_start(dress)
        .locate(|entity, world| {
            world
                .resource::<Stage>()
                .project(centre(entity.get::<Square>()?.0))
        })
        .on_draw((frame, ease, draw_board, draw_scores, draw_examples).chain());
}

#[derive(Component, Default)]
struct Eased {
    /// How much of the square's mark has been drawn, from 0 to 1.
    grown: f32,
    needle: f32,
}

fn dress(mut commands: Commands, squares: Query<Entity, With<Square>>) {
    for square in &squares {
        commands.entity(square).insert(Eased::default());
    }
}

/// Each square is one unit across, and the top left corner of the board is the origin.
fn centre(square: Move) -> Vec2 {
    cells::centre((square % 3).into(), (square / 3).into())
}

pub(super) fn square_at(point: Vec2) -> Option<Move> {
    cells::at(point, 3, 3).map(|(column, row)| (3 * row + column) as Move)
}

fn colour(side: Side) -> Color32 {
    match side {
        Side::A => theme::ORANGE,
        Side::B => theme::ACCENT,
    }
}

/// `radius` is in the world's units, and `pen` in points.
fn draw_mark(batch: &mut Batch, side: Side, at: Vec2, radius: f32, pen: f32, colour: Color32) {
    match side {
        Side::A => {
            for arm in [Vec2::ONE, Vec2::new(1.0, -1.0)].map(|arm| arm * radius * 0.75) {
                batch.line(at - arm, at + arm, pen, colour);
            }
        }
        Side::B => _ = batch.disc(at, radius, colour).outline(pen),
    }
}

fn strike_through(batch: &mut Batch, board: &Board, place: impl Fn(Move) -> Vec2, pen: f32) {
    for (first, _, last) in board.winning_lines().filter_map(Itertools::collect_tuple) {
        let (from, to) = (place(first), place(last));
        batch.line(from.lerp(to, -0.15), from.lerp(to, 1.15), pen, theme::TEXT);
    }
}

fn is_upright(stage: &Stage) -> bool {
    stage.room().height() > stage.room().width()
}

/// The middle of the pane's words, across.
fn words_x(stage: &Stage, pane: Rect) -> f32 {
    match is_upright(stage) {
        true => pane.min.x / 2.0,
        false => pane.center().x,
    }
}

/// The board takes all the height that it can, and the pane what is left of the width. On an upright
/// stage the pane is under the board, and its words are on its left.
fn pane(stage: &Stage) -> Rect {
    let room = stage.room().size();
    if is_upright(stage) {
        let side = PANE_WIDTHS.0;
        return Rect::new(3.0 - side, -PANE_LEFT, 3.0, -PANE_LEFT - side);
    }
    let beside = 3.0 * room.x / room.y - PANE_LEFT;
    let below_heading = 3.0 * (1.0 - PANE_HEADING / room.y);
    let width = beside
        .min(below_heading)
        .clamp(PANE_WIDTHS.0, PANE_WIDTHS.1);
    Rect::new(PANE_LEFT, 0.0, PANE_LEFT + width, -3.0)
}

fn frame(mut stage: ResMut<Stage>, play: Res<Play>, setup: Res<NoughtsSetup>) {
    let pane = pane(&stage);
    stage.fit(pane.union_point(Vec2::ZERO));
    let game = &play.game;
    let (status, tint) = match game.outcome() {
        Some(outcome @ Outcome::Drawn) => (narration::result(outcome), theme::TEXT),
        Some(outcome @ Outcome::Won(side)) => (narration::result(outcome), colour(side)),
        None => (
            format!("{} to move", narration::letter(game.to_move())),
            colour(game.to_move()),
        ),
    };
    let size = (stage.scale() * 0.18).max(theme::TEXT_SIZE);
    let top = Vec2::new(words_x(&stage, pane), pane.max.y - 0.14);
    stage.label(top, status).size(size).bold().colour(tint);
    stage
        .label(top, format!("code {game}"))
        .size((size * 0.65).max(theme::TEXT_SIZE))
        .nudge(Vec2::Y * size * 1.15);

    for side in Side::BOTH {
        let player = format!("{:?}", setup.player(side)).to_lowercase();
        stage.legend(Swatch::Text(narration::letter(side), colour(side)), player);
    }
    stage.legend(Swatch::Text("X", theme::DIM), "real, not imagined");
    stage.legend(Swatch::Disc(theme::TEXT), "score");
    if setup.exact {
        stage.legend(Swatch::Text("|", theme::YELLOW), "exact value");
        stage.legend(Swatch::Text("✓", theme::GREEN), "best move");
        stage.legend(Swatch::Text("✗", theme::RED), "blunder");
    }
}

fn ease(mut squares: Query<(&Square, &Playouts, &mut Eased)>, mut easing: Easing, play: Res<Play>) {
    for (&Square(square), Playouts(tally), mut eased) in &mut squares {
        let is_marked = play.game.board().mark(square).is_some();
        easing.approach(&mut eased.grown, f32::from(is_marked), HALF_LIFE);
        easing.approach(&mut eased.needle, tally.score() as f32, HALF_LIFE);
    }
}

fn draw_board(
    mut stage: ResMut<Stage>,
    squares: InOrder<(&Square, &Eased)>,
    play: Res<Play>,
    setup: Res<NoughtsSetup>,
    input: Res<StageInput>,
) {
    let (board, pen) = (play.game.board(), stage.scale() * 0.075);
    let hovered = input
        .hover
        .and_then(|point| square_at(stage.flat_point(point)));
    let offered = hovered.filter(|&square| {
        play.is_persons_turn::<Noughts>(&setup) && board.moves().contains(square)
    });
    let outlined = play.choice.or(offered);
    for (&Square(square), &Eased { grown, .. }) in squares.iter() {
        let at = centre(square);
        stage.world.rect(at, TILE, theme::CARD).rounded(0.08);
        if outlined == Some(square) {
            stage
                .world
                .rect(at, TILE, colour(board.to_move()))
                .rounded(0.08)
                .outline(3.0);
        }
        if let Some(side) = board.mark(square) {
            draw_mark(
                &mut stage.world,
                side,
                at,
                0.3 * grown,
                pen * grown,
                colour(side),
            );
        }
        let corner = at + Vec2::new(-0.41, 0.44);
        stage
            .label(corner, square.to_string())
            .colour(theme::DIM)
            .anchor(Align2::LEFT_TOP);
    }
    strike_through(&mut stage.world, board, centre, pen * 0.5);
}

fn draw_scores(
    mut stage: ResMut<Stage>,
    squares: InOrder<(&Square, &Playouts, &Eased)>,
    play: Res<Play>,
    setup: Res<NoughtsSetup>,
) {
    let (board, scale) = (play.game.board(), stage.scale());
    let small = (scale * 0.11).max(theme::TEXT_SIZE);
    let open = (squares.iter()).filter(|(square, ..)| board.moves().contains(square.0));
    for (&Square(square), &Playouts(tally), eased) in open {
        let at = centre(square);
        let on_gauge = |value: f32| at + Vec2::new(value * GAUGE, 0.0);
        if tally.games() > 0 || setup.exact {
            stage
                .world
                .line(on_gauge(-1.0), on_gauge(1.0), 3.0, theme::LINE);
            stage.world.dot(on_gauge(0.0), 2.0, theme::DIM);
        }
        if tally.games() > 0 {
            stage
                .world
                .dot(on_gauge(eased.needle), (scale * 0.04).max(4.0), theme::TEXT);
            let size = (scale * 0.19).max(theme::TEXT_SIZE);
            stage
                .label(at + Vec2::Y * 0.2, signed(tally.score()))
                .size(size)
                .bold();
        }
        if !setup.exact {
            continue;
        }
        let appraisal = exact::appraise(board, square);
        let tick = on_gauge(appraisal.value() as f32);
        stage.world.line(
            tick - Vec2::Y * 0.06,
            tick + Vec2::Y * 0.06,
            2.5,
            theme::YELLOW,
        );
        if scale >= ROOM_FOR_FIGURES {
            stage
                .label(at - Vec2::Y * 0.16, appraisal.to_string())
                .size(small)
                .colour(theme::YELLOW);
            let (sign, tint) = match exact::is_blunder(board, square) {
                false => ("✓", theme::GREEN),
                true => ("✗", theme::RED),
            };
            let verdict = format!("{sign} {}", narration::verdict(appraisal.verdict));
            stage
                .label(at - Vec2::Y * 0.34, verdict)
                .size(small)
                .colour(tint);
        }
    }
}

/// Laid out like the board, so each game sits in the place of the square that it starts from.
fn draw_examples(mut stage: ResMut<Stage>, squares: InOrder<(&Square, &Example)>, play: Res<Play>) {
    // A square keeps its last game after the position has moved on.
    let real_moves = play.game.squares().len();
    let examples = squares.iter().filter_map(|(&Square(number), example)| {
        (example.real_moves == real_moves).then_some((number, example.game.as_ref()?))
    });
    let examples: Vec<_> = examples.collect();
    let pane = pane(&stage);
    let side = pane.width() / 3.0;
    let corner = pane.min + Vec2::Y * pane.width();
    let title = match is_upright(&stage) {
        true => Vec2::new(words_x(&stage, pane), pane.min.y),
        false => corner.with_x(pane.center().x),
    };
    let is_cramped = !is_upright(&stage) && pane.width() * stage.scale() < ROOM_FOR_SUBTITLE;
    let subtitle = match (examples.is_empty(), is_cramped) {
        (true, false) => "none from this position",
        (true, true) => "none from here",
        (false, false) => "one for each square",
        (false, true) => "one a square",
    };
    let lines = [
        ("Imagined games", theme::TEXT, -34.0),
        (subtitle, theme::DIM, -15.0),
    ];
    for (text, tint, up) in lines {
        stage
            .label(title, text)
            .colour(tint)
            .nudge(Vec2::Y * up)
            .kept_whole();
    }
    for step in [side, 2.0 * side] {
        for (across, along) in [(Vec2::X, Vec2::NEG_Y), (Vec2::NEG_Y, Vec2::X)] {
            let from = corner + across * step;
            stage
                .world
                .line(from, from + along * pane.width(), 1.5, theme::LINE);
        }
    }
    for (number, game) in examples {
        let at = corner + centre(number) * side;
        draw_example(&mut stage, game, real_moves, at, side);
    }
}

/// Real marks are grey, and the first imagined move has a tile of its own.
fn draw_example(stage: &mut Stage, game: &Match, real_moves: usize, at: Vec2, side: f32) {
    let step = side * 0.26;
    let place = |square| at + (centre(square) - centre(4)) * step;
    let pen = (stage.scale() * step * 0.09).max(1.3);
    for (turn, &square) in game.squares().iter().enumerate() {
        let Some(side) = game.board().mark(square) else {
            continue;
        };
        if turn == real_moves {
            stage
                .world
                .rect(place(square), Vec2::splat(step), theme::LINE)
                .rounded(0.03);
        }
        let tint = if turn < real_moves {
            theme::DIM
        } else {
            colour(side)
        };
        draw_mark(
            &mut stage.world,
            side,
            place(square),
            step * 0.33,
            pen,
            tint,
        );
    }
    strike_through(&mut stage.world, game.board(), place, pen * 0.7);
}
