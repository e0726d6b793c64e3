//! Draws the board with its scores, and beside it a game imagined from each square.

use itertools::Itertools;

use super::{
    Noughts, NoughtsSetup,
    sim::{Play, Square},
    words,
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
/// The top left corner of the imagined games, and the side of each one's place.
const EXAMPLES: Vec2 = Vec2::new(3.2, -0.725);
const EXAMPLE_SIDE: f32 = 0.76;
/// Half the length of the gauge that runs from −1 to 1.
const GAUGE: f32 = 0.38;
/// Squares of fewer points than this have no room for the exact figures.
const ROOM_FOR_FIGURES: f32 = 72.0;
/// In seconds.
const HALF_LIFE: f32 = 0.05;

pub(super) fn plugin(app: &mut App) {
    app.show::<Noughts>()
        .resource::<Eased>()
        .on_draw((frame, ease, draw_board, draw_scores, draw_examples).chain());
}

#[derive(Resource, Default)]
struct Eased {
    /// How much of each square's mark has been drawn, from 0 to 1.
    grown: [f32; 9],
    needles: [f32; 9],
}

/// Each square is one unit across, and the top left corner of the board is the origin.
fn centre(square: Move) -> Vec2 {
    Vec2::new(f32::from(square % 3) + 0.5, -f32::from(square / 3) - 0.5)
}

pub(super) fn square_at(point: Vec2) -> Option<Move> {
    (0..9).find(|&square| (point - centre(square)).abs().max_element() < 0.5)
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

fn frame(mut stage: ResMut<Stage>, play: Res<Play>, setup: Res<NoughtsSetup>) {
    let right = EXAMPLES.x + 3.0 * EXAMPLE_SIDE;
    stage.fit(Rect::new(0.0, 0.45, right, -3.0));
    let size = (stage.scale() * 0.17).max(theme::TEXT_SIZE);
    let (game, y) = (&play.game, 0.24);
    let status = match game.outcome() {
        Some(outcome) => words::result(outcome),
        None => format!("{} to move", words::letter(game.to_move())),
    };
    let tint = match game.outcome() {
        Some(Outcome::Drawn) => theme::TEXT,
        Some(Outcome::Won(side)) => colour(side),
        None => colour(game.to_move()),
    };
    stage
        .label(Vec2::new(0.04, y), status)
        .size(size)
        .bold()
        .colour(tint)
        .anchor(Align2::LEFT_CENTER);
    stage
        .label(Vec2::new(2.96, y), format!("code {game}"))
        .size(size)
        .anchor(Align2::RIGHT_CENTER);

    for side in Side::BOTH {
        let player = format!("{:?}", setup.player(side)).to_lowercase();
        stage.legend(Swatch::Text(words::letter(side), colour(side)), player);
    }
    stage.legend(Swatch::Text("X", theme::DIM), "already played");
    stage.legend(Swatch::Disc(theme::TEXT), "score");
    if setup.exact {
        stage.legend(Swatch::Text("|", theme::YELLOW), "exact value");
        stage.legend(Swatch::Text("✓", theme::GREEN), "best move");
        stage.legend(Swatch::Text("✗", theme::RED), "blunder");
    }
}

fn ease(
    mut eased: ResMut<Eased>,
    mut wake: ResMut<Wake>,
    play: Res<Play>,
    squares: Things<Square>,
    playhead: Res<Playhead>,
) {
    let mut approach = |value: &mut f32, wanted: f32| {
        *value += (wanted - *value) * playhead.ease(HALF_LIFE);
        if (wanted - *value).abs() > 0.004 {
            wake.now();
        }
    };
    for (index, square) in squares.all().iter().enumerate() {
        let is_marked = play.game.board().mark(index as Move).is_some();
        approach(&mut eased.grown[index], f32::from(is_marked));
        approach(&mut eased.needles[index], square.tally.score() as f32);
    }
}

fn draw_board(
    mut stage: ResMut<Stage>,
    eased: Res<Eased>,
    play: Res<Play>,
    setup: Res<NoughtsSetup>,
    input: Res<StageInput>,
) {
    let (board, pen) = (play.game.board(), stage.scale() * 0.075);
    let hovered = input
        .hover
        .and_then(|point| square_at(stage.flat_point(point)));
    let offered =
        hovered.filter(|&square| play.is_persons_turn(&setup) && board.moves().contains(square));
    let outlined = play.choice.map(|(square, _)| square).or(offered);
    for (square, grown) in (0..).zip(eased.grown) {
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
    eased: Res<Eased>,
    play: Res<Play>,
    squares: Things<Square>,
    setup: Res<NoughtsSetup>,
) {
    let (board, scale) = (play.game.board(), stage.scale());
    let small = (scale * 0.11).max(theme::TEXT_SIZE);
    for square in board.moves() {
        let (at, tally) = (centre(square), squares.all()[usize::from(square)].tally);
        let on_gauge = |value: f32| at + Vec2::new(value * GAUGE, -0.03);
        if tally.games() > 0 || setup.exact {
            stage
                .world
                .line(on_gauge(-1.0), on_gauge(1.0), 3.0, theme::LINE);
            stage.world.dot(on_gauge(0.0), 2.0, theme::DIM);
        }
        if tally.games() > 0 {
            stage.world.dot(
                on_gauge(eased.needles[usize::from(square)]),
                (scale * 0.04).max(4.0),
                theme::TEXT,
            );
            let size = (scale * 0.19).max(theme::TEXT_SIZE);
            stage
                .label(at + Vec2::Y * 0.18, signed(tally.score()))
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
                .label(at - Vec2::Y * 0.19, appraisal.to_string())
                .size(small)
                .colour(theme::YELLOW);
            let (sign, tint) = match exact::is_blunder(board, square) {
                false => ("✓", theme::GREEN),
                true => ("✗", theme::RED),
            };
            let verdict = format!("{sign} {}", words::verdict(appraisal.verdict));
            stage
                .label(at - Vec2::Y * 0.355, verdict)
                .size(small)
                .colour(tint);
        }
    }
}

/// Laid out like the board, so each game sits in the place of the square that it starts from.
fn draw_examples(mut stage: ResMut<Stage>, squares: Things<Square>) {
    let title = EXAMPLES + Vec2::new(1.5 * EXAMPLE_SIDE, 0.0);
    let lines = [
        ("Imagined games", theme::TEXT, -38.0),
        ("the latest from each square", theme::DIM, -16.0),
    ];
    for (text, tint, up) in lines {
        stage.label(title, text).colour(tint).nudge(Vec2::Y * up);
    }
    for (number, square) in (0..).zip(squares.all()) {
        let at = EXAMPLES + centre(number) * EXAMPLE_SIDE;
        stage
            .world
            .rect(at, Vec2::splat(EXAMPLE_SIDE * 0.92), theme::PANEL)
            .rounded(0.05);
        if let Some((game, real_moves)) = &square.example {
            draw_example(&mut stage, game, *real_moves, at);
        }
    }
}

/// Real marks are grey, and the first imagined move has a tile of its own.
fn draw_example(stage: &mut Stage, game: &Match, real_moves: usize, at: Vec2) {
    let step = EXAMPLE_SIDE * 0.27;
    let place = |square| at + (centre(square) - centre(4)) * step;
    let pen = (stage.scale() * 0.018).max(1.5);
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
