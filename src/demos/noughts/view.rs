//! Draws the board, and frames it alone or with its analysis.

use super::{
    Noughts, NoughtsSetup,
    analysis::{self, Needle},
    marks::{centre, colour, draw_mark, square_at, strike_through},
    play::{Play, Square},
};
use crate::{
    algorithms::games::Game,
    lab::turns::TurnBased,
    shell::{board_game, prelude::*},
};

const TILE: Vec2 = Vec2::splat(0.95);
/// In seconds.
const HALF_LIFE: f32 = 0.05;

pub(super) fn plugin(app: &mut App) {
    let hides_analysis = |setup: Res<NoughtsSetup>| Noughts::hides_analysis(&setup);
    let analysis = (
        analysis::draw_heading,
        analysis::explain,
        analysis::ease,
        analysis::draw_scores,
        analysis::draw_examples,
    );
    app.show::<Noughts>()
        .follows_theme()
        .on_start(dress)
        .locate(|entity, world| {
            world
                .resource::<Stage>()
                .project(centre(entity.get::<Square>()?.0))
        })
        .on_draw(
            (
                frame,
                grow_marks,
                draw_board,
                draw_script_marks,
                analysis.chain().run_if(not(hides_analysis)),
                board_game::draw_scoreboard::<Noughts>,
            )
                .chain(),
        );
}

/// How much of a square's mark has been drawn, from 0 to 1.
#[derive(Component, Default)]
struct Grown(f32);

fn dress(mut commands: Commands, squares: Query<Entity, With<Square>>) {
    for square in &squares {
        (commands.entity(square)).insert((Grown::default(), Needle::default()));
    }
}

fn frame(mut stage: ResMut<Stage>, setup: Res<NoughtsSetup>) {
    let room = board_game::room::<Noughts>(&stage, &setup);
    let bounds = match Noughts::hides_analysis(&setup) {
        true => Rect::new(0.0, 0.0, 3.0, -3.0),
        false => analysis::bounds(room),
    };
    stage.fit_within(bounds, room);
}

fn grow_marks(mut squares: Query<(&Square, &mut Grown)>, mut easing: Easing, play: Res<Play>) {
    for (&Square(square), mut grown) in &mut squares {
        let is_marked = play.game.board().mark(square).is_some();
        easing.approach(&mut grown.0, f32::from(is_marked), HALF_LIFE);
    }
}

fn draw_board(
    mut stage: ResMut<Stage>,
    squares: InOrder<(&Square, &Grown)>,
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
    for (&Square(square), &Grown(grown)) in squares.iter() {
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
    strike_through(&mut stage.world, board, centre, pen * 0.8);
}

fn draw_script_marks(mut stage: ResMut<Stage>, scripts: Res<Scripts>) {
    for (side, square, label) in board_game::marks::<Noughts>(&scripts, 9) {
        let label = stage.label(centre(square) + Vec2::new(0.43, 0.44), label);
        label.colour(colour(side)).anchor(Align2::RIGHT_TOP).bold();
    }
}
