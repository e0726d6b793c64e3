//! Draws each square's score, and beside the board a game imagined from each square.

use super::{
    Noughts, NoughtsSetup,
    marks::{centre, colour, draw_mark, strike_through},
    narration,
    play::{Example, Play, Playouts, Square},
};
use crate::{
    algorithms::games::{
        Game, Outcome, Side,
        noughts::{Match, exact},
    },
    lab::{turns::TurnBased, words::signed},
    shell::{board_game, prelude::*},
};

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

/// Where the dot on a square's gauge is, as it eases towards the score.
#[derive(Component, Default)]
pub(super) struct Needle(f32);

/// The part of the world that the imagined games have.
#[derive(Clone, Copy)]
struct Pane {
    area: Rect,
    /// It is under the board, with its words on its left.
    is_below: bool,
}

impl Pane {
    /// The board takes all the height that it can, and the pane what is left of the width.
    fn in_room(room: Vec2) -> Self {
        let is_below = room.y > room.x;
        let beside = 3.0 * room.x / room.y - PANE_LEFT;
        let below_heading = 3.0 * (1.0 - PANE_HEADING / room.y);
        let (least, most) = PANE_WIDTHS;
        let width = beside.min(below_heading).clamp(least, most);
        let area = match is_below {
            true => Rect::new(3.0 - least, -PANE_LEFT, 3.0, -PANE_LEFT - least),
            false => Rect::new(PANE_LEFT, 0.0, PANE_LEFT + width, -3.0),
        };
        Self { area, is_below }
    }

    fn of(stage: &Stage, setup: &NoughtsSetup) -> Self {
        Self::in_room(board_game::room::<Noughts>(stage, setup).size())
    }

    /// The middle of its words, across.
    fn words_x(self) -> f32 {
        match self.is_below {
            true => self.area.min.x / 2.0,
            false => self.area.center().x,
        }
    }
}

/// The part of the world that holds the board and the pane.
pub(super) fn bounds(room: Rect) -> Rect {
    Pane::in_room(room.size()).area.union_point(Vec2::ZERO)
}

/// Over the pane: whose turn it is, unless a series' scoreboard says so, and the match code.
pub(super) fn draw_heading(mut stage: ResMut<Stage>, play: Res<Play>, setup: Res<NoughtsSetup>) {
    if Noughts::is_series(&setup) {
        return;
    }
    let pane = Pane::of(&stage, &setup);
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
    let top = Vec2::new(pane.words_x(), pane.area.max.y - 0.14);
    stage.label(top, status).size(size).bold().colour(tint);
    stage
        .label(top, format!("code {game}"))
        .size((size * 0.65).max(theme::TEXT_SIZE))
        .nudge(Vec2::Y * size * 1.15);
}

/// Fills in the legend.
pub(super) fn explain(mut stage: ResMut<Stage>, setup: Res<NoughtsSetup>) {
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

pub(super) fn ease(mut squares: Query<(&Playouts, &mut Needle)>, mut easing: Easing) {
    for (Playouts(tally), mut needle) in &mut squares {
        easing.approach(&mut needle.0, tally.score() as f32, HALF_LIFE);
    }
}

pub(super) fn draw_scores(
    mut stage: ResMut<Stage>,
    squares: InOrder<(&Square, &Playouts, &Needle)>,
    play: Res<Play>,
    setup: Res<NoughtsSetup>,
) {
    let (board, scale) = (play.game.board(), stage.scale());
    let small = (scale * 0.11).max(theme::TEXT_SIZE);
    let open = (squares.iter()).filter(|(square, ..)| board.moves().contains(square.0));
    for (&Square(square), &Playouts(tally), &Needle(needle)) in open {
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
                .dot(on_gauge(needle), (scale * 0.04).max(4.0), theme::TEXT);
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
pub(super) fn draw_examples(
    mut stage: ResMut<Stage>,
    squares: InOrder<(&Square, &Example)>,
    play: Res<Play>,
    setup: Res<NoughtsSetup>,
) {
    // A square keeps its last game after the position has moved on.
    let real_moves = play.game.squares().len();
    let examples = squares.iter().filter_map(|(&Square(number), example)| {
        (example.real_moves == real_moves).then_some((number, example.game.as_ref()?))
    });
    let examples: Vec<_> = examples.collect();
    let place = Pane::of(&stage, &setup);
    let pane = place.area;
    let side = pane.width() / 3.0;
    let corner = pane.min + Vec2::Y * pane.width();
    let title = match place.is_below {
        true => Vec2::new(place.words_x(), pane.min.y),
        false => corner.with_x(pane.center().x),
    };
    let is_cramped = !place.is_below && pane.width() * stage.scale() < ROOM_FOR_SUBTITLE;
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
