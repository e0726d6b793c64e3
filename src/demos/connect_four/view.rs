//! Lays out the stage, and draws the board and its falling discs.

use super::{
    ConnectFour, ConnectFourSetup, ConnectFourState, Mode,
    analysis::{self, Analysis},
    layout::{Aim, Contents, Layout, TEXT_LINE, colour, draw_disc},
    league::{Entrant, League},
    league_view::{self, Picked},
    play::{Disc, Play},
    thoughts,
};
use crate::{
    algorithms::games::{
        Game,
        connect_four::{Cell, Player},
    },
    lab::{grid::GridCell, turns::TurnBased},
    shell::{board_game, prelude::*},
};

const PLATE: Color32 = theme::rgb(0x263042);
/// In cells, and cells a second squared.
const DISC_RADIUS: f32 = 0.41;
const GRAVITY: f32 = 70.0;
/// The share of its speed that a disc keeps when it bounces.
const BOUNCE: f32 = 0.22;

pub(super) fn plugin(app: &mut App) {
    let is_series = |setup: Res<ConnectFourSetup>| ConnectFour::is_series(&setup);
    let hides_analysis = |setup: Res<ConnectFourSetup>| ConnectFour::hides_analysis(&setup);
    let game = (
        lay_out,
        (fall, draw_board, draw_discs, draw_marks).chain(),
        (
            thoughts::draw_tallies,
            thoughts::draw_players.run_if(not(is_series)),
            thoughts::draw_pairings,
        )
            .chain()
            .run_if(not(hides_analysis)),
        board_game::draw_scoreboard::<ConnectFour>,
        (analysis::follow_board, analysis::draw).chain(),
    );
    let at_table = || in_state(ConnectFourState::Tournament);
    app.show::<ConnectFour>()
        .follows_theme()
        .resource::<Layout>()
        .resource::<Analysis>()
        .resource::<Picked>()
        .locate(locate)
        .on_draw((
            game.chain().run_if(not(at_table())),
            league_view::draw.run_if(at_table()),
        ));
}

fn lay_out(
    mut stage: ResMut<Stage>,
    mut layout: ResMut<Layout>,
    play: Res<Play>,
    league: Res<League>,
    setup: Res<ConnectFourSetup>,
) {
    stage.fit(Rect::new(0.0, 0.0, 1.0, 1.0));
    let players = league.seats(&setup).map(|seat| seat.player());
    let imagines = |player: &Player| !matches!(player, Player::Simple(_));
    let has_tallies = setup.mode != Mode::Tournament
        && !ConnectFour::hides_analysis(&setup)
        && players.iter().flatten().any(imagines);
    let contents = Contents {
        has_tallies,
        has_verdicts: setup.analysis,
        has_pairings: has_tallies && players.contains(&Some(Player::Smart)),
        has_cards: !ConnectFour::is_series(&setup),
    };
    let room = board_game::room::<ConnectFour>(&stage, &setup);
    *layout = Layout::new(room, play.game.size(), contents, stage.is_narrow());

    for (colour, meaning) in thoughts::RESULTS.into_iter().filter(|_| has_tallies) {
        stage.legend(Swatch::Square(colour), meaning);
    }
}

fn locate(entity: EntityRef, world: &World) -> Option<Vec2> {
    if *world.resource::<State<ConnectFourState>>() == ConnectFourState::Tournament {
        return league_view::name_of(world.resource(), entity.get::<Entrant>()?.0);
    }
    let cell = entity.get::<GridCell>()?;
    Some((world.resource::<Layout>()).place(cell.column() as u8, cell.row() as f32))
}

/// For how many seconds a disc has been falling.
#[derive(Component)]
struct Fall(f32);

fn fall(
    mut commands: Commands,
    mut discs: Query<(Entity, Option<&mut Fall>), With<Disc>>,
    playhead: Res<Playhead>,
) {
    let at_first = if playhead.jumped { f32::INFINITY } else { 0.0 };
    for (disc, fall) in &mut discs {
        match fall {
            Some(mut fall) => fall.0 += playhead.elapsed,
            None => _ = commands.entity(disc).insert(Fall(at_first)),
        }
    }
}

/// How far above its cell a disc is, `seconds` after it was dropped from `height`, until it rests.
fn lift(height: f32, seconds: f32) -> Option<f32> {
    let landing = (2.0 * height / GRAVITY).sqrt();
    let (since, rebound) = (seconds - landing, landing * BOUNCE);
    if since < 0.0 {
        Some(height - GRAVITY * seconds * seconds / 2.0)
    } else {
        (since < 2.0 * rebound).then(|| GRAVITY * since * (rebound - since / 2.0))
    }
}

fn draw_board(
    mut stage: ResMut<Stage>,
    layout: Res<Layout>,
    play: Res<Play>,
    aim: Res<Aim>,
    state: Res<State<ConnectFourState>>,
) {
    let (board, cell) = (&play.game, layout.cell);
    let plate = stage
        .screen
        .rect(layout.board.center(), layout.board.size() + 10.0, PLATE);
    plate.rounded((cell * 0.3).min(16.0));
    for column in 0..board.size().width() {
        for row in 0..board.size().height() {
            stage.screen.disc(
                layout.centre(Cell { column, row }),
                cell * DISC_RADIUS,
                theme::BACKGROUND,
            );
        }
        // Where two-digit numbers would run together, every other one is left out.
        if cell >= TEXT_LINE || column % 2 == 0 {
            let at = Vec2::new(
                layout.column_x(column),
                layout.board.max.y + TEXT_LINE * 0.8,
            );
            stage
                .screen_label(at, (column + 1).to_string())
                .colour(theme::DIM);
        }
    }
    let aimed = match state.get() {
        ConnectFourState::Waiting => aim.column,
        _ => play.choice,
    };
    if let Some(column) = aimed.filter(|&column| board.moves().contains(column)) {
        let at = layout.centre(Cell {
            column,
            row: board.grid().height(column),
        });
        stage
            .screen
            .disc(at, cell * DISC_RADIUS, colour(board.to_move()))
            .outline(2.5);
    }
}

fn draw_discs(
    mut stage: ResMut<Stage>,
    mut wake: ResMut<Wake>,
    discs: InOrder<(&Disc, &GridCell, &Fall)>,
    layout: Res<Layout>,
    play: Res<Play>,
) {
    let radius = layout.cell * DISC_RADIUS;
    let mut resting = None;
    for (&Disc(side), cell, &Fall(seconds)) in discs.iter() {
        let (column, row) = (cell.column() as u8, cell.row() as f32);
        let lift = lift(f32::from(play.game.size().height()) - row, seconds);
        let at = layout.place(column, row + lift.unwrap_or(0.0));
        draw_disc(&mut stage.screen, at, radius, side);
        resting = lift.is_none().then_some(at);
        if lift.is_some() {
            wake.now();
        }
    }
    let Some(last) = resting else {
        return;
    };
    stage
        .screen
        .disc(last, radius + 2.0, theme::TEXT)
        .outline(2.0);
    for ends in play.game.winning_lines() {
        let [from, to] = ends.map(|end| layout.centre(end));
        stage.screen.line(from, to, radius * 0.5, theme::BACKGROUND);
        stage.screen.line(from, to, radius * 0.3, theme::TEXT);
    }
}

/// In the top row, where a disc seldom is.
fn draw_marks(
    mut stage: ResMut<Stage>,
    layout: Res<Layout>,
    play: Res<Play>,
    scripts: Res<Scripts>,
) {
    let size = play.game.size();
    for (side, column, label) in board_game::marks::<ConnectFour>(&scripts, size.width()) {
        let at = layout.place(column, f32::from(size.height() - 1));
        let label = stage.screen_label(at, label);
        label.colour(colour(side)).bold().backed();
    }
}
