//! Draws the board: a mark for each cell, or one picture when there are too many for that.

use super::{
    Lights, LightsState,
    play::{Light, Play},
    steps,
    tools::{Hint, Tool},
};
use crate::{
    algorithms::lights::{Board, Cell, Direction, Size, Verdict},
    lab::grid::GridCell,
    shell::prelude::*,
};

/// With more cells than this, each is a pixel of a picture.
const MOST_MARKS: usize = 64 * 64;
const CELL: Vec2 = Vec2::splat(0.9);
const CORNER: f32 = 0.16;
const OFF: Color32 = theme::rgb(0x262d3a);
const ON: Color32 = theme::ORANGE;
const EARLIER: Color32 = theme::rgb(0x3a5f7a);
/// In seconds.
const FADE_HALF_LIFE: f32 = 0.04;

pub(super) fn plugin(app: &mut App) {
    app.show::<Lights>()
        .resource::<Drawn>()
        .on_start(prepare)
        .locate(|entity, world| {
            let cell = entity.get::<GridCell>()?;
            world
                .resource::<Stage>()
                .project(centre((cell.row(), cell.column())))
        })
        .on_draw((frame, draw_cells, paint_picture, draw_guides).chain());
}

/// How lit a light of a small board looks, from 0 to 1.
#[derive(Component)]
struct Glow(f32);

#[derive(Resource, Default)]
struct Drawn {
    picture: Option<Handle<Image>>,
    /// The revision that the picture shows, and whether it shows a hint.
    painted: Option<(u64, bool)>,
}

/// Each cell is one unit across, and the top left corner of the board is the origin.
fn centre((row, column): Cell) -> Vec2 {
    cells::centre(column, row)
}

pub(super) fn cell_at(point: Vec2, size: Size) -> Option<Cell> {
    cells::at(point, size.width, size.height).map(|(column, row)| (row, column))
}

fn area(size: Size) -> Rect {
    Rect::new(0.0, 0.0, size.width as f32, -(size.height as f32))
}

fn prepare(
    mut commands: Commands,
    mut drawn: ResMut<Drawn>,
    lights: InOrder<Entity, With<Light>>,
    play: Res<Play>,
    mut surfaces: Surfaces,
) {
    let Size { width, height } = play.size;
    *drawn = Drawn::default();
    if width * height <= MOST_MARKS {
        commands.insert_batch(Vec::from_iter(
            lights.iter().map(|light| (light, Glow(0.0))),
        ));
    } else {
        let (solid, picture) =
            surfaces.picture(area(play.size), UVec2::new(width as u32, height as u32));
        commands.spawn(solid);
        drawn.picture = Some(picture);
    }
}

fn frame(mut stage: ResMut<Stage>, play: Res<Play>, hint: Res<Hint>, drawn: Res<Drawn>) {
    // Tiny boards keep a sensible size of cell, and there is room at the side for the arrow.
    let board = area(play.size);
    let room = Vec2::new(board.width() * 1.14, board.height()).max(Vec2::splat(5.0));
    stage.fit_zoomable(Rect::from_center_size(board.center(), room));

    let (mark, ring): (fn(_) -> _, fn(_) -> _) = match drawn.picture {
        Some(_) => (Swatch::Square, Swatch::Square),
        None => (Swatch::Disc, Swatch::Ring),
    };
    stage.legend(Swatch::Square(ON), "on");
    stage.legend(Swatch::Square(OFF), "off");
    stage.legend(Swatch::Text("↕", theme::ACCENT), "rule's row");
    stage.legend(mark(theme::ACCENT), "pressed");
    stage.legend(mark(EARLIER), "a pass ago");
    match hint.verdict() {
        Some(Verdict::Impossible { .. }) => stage.legend(ring(theme::PINK), "a quiet pattern"),
        Some(Verdict::Presses { .. }) => stage.legend(ring(theme::GREEN), "to press"),
        None if !play.plan.is_empty() => stage.legend(ring(theme::GREEN), "to press"),
        None => {}
    }
}

/// The colour that says when the rule pressed this light, if that was lately.
fn press_colour(light: Light, play: &Play) -> Option<Color32> {
    match light.pressed_in {
        0 => None,
        pass if pass > play.passes => Some(theme::ACCENT),
        pass => (pass == play.passes).then_some(EARLIER),
    }
}

/// The cells that a hint or a solution picks out, and their colour.
fn picked_out<'a>(hint: &'a Hint, play: &'a Play) -> (impl Iterator<Item = Cell> + 'a, Color32) {
    let (board, colour) = match hint.verdict() {
        Some(Verdict::Impossible { witness }) => (Some(witness), theme::PINK),
        Some(Verdict::Presses { presses, .. }) if play.plan.is_empty() => {
            (Some(presses), theme::GREEN)
        }
        _ => (None, theme::GREEN),
    };
    (
        board
            .into_iter()
            .flat_map(Board::lit)
            .chain(play.plan.iter().copied()),
        colour,
    )
}

fn draw_cells(
    mut stage: ResMut<Stage>,
    drawn: Res<Drawn>,
    mut easing: Easing,
    mut lights: Query<(&Light, &GridCell, &mut Glow)>,
    play: Res<Play>,
    hint: Res<Hint>,
    playhead: Res<Playhead>,
) {
    if drawn.picture.is_some() {
        return;
    }
    let stroke = (stage.scale() * 0.07).clamp(1.0, 4.0);
    for (&light, cell, mut glow) in &mut lights {
        let cell = (cell.row(), cell.column());
        easing.approach(&mut glow.0, f32::from(light.on), FADE_HALF_LIFE);
        stage
            .world
            .rect(centre(cell), CELL, OFF.lerp_to_gamma(ON, glow.0))
            .rounded(CORNER);
        if stage.is_asking {
            stage.offer_cell(steps::name(cell), centre(cell));
        }
        if let Some(colour) = press_colour(light, &play) {
            let radius = if colour == EARLIER { 0.09 } else { 0.15 };
            stage.world.disc(centre(cell), radius + 0.04, OFF);
            stage.world.disc(centre(cell), radius, colour);
        }
    }
    let (cells, colour) = picked_out(&hint, &play);
    for cell in cells {
        stage
            .world
            .disc(centre(cell), 0.35, OFF)
            .outline(stroke * 2.0);
        stage.world.disc(centre(cell), 0.32, colour).outline(stroke);
    }
    let flash = theme::TEXT.gamma_multiply(1.0 - 0.6 * playhead.blend);
    for &cell in play.latest.iter().filter(|_| play.lit > 0) {
        stage
            .world
            .rect(centre(cell), CELL, flash)
            .rounded(CORNER)
            .outline(stroke);
    }
}

fn paint_picture(
    mut drawn: ResMut<Drawn>,
    mut surfaces: Surfaces,
    lights: Query<(&Light, &GridCell)>,
    play: Res<Play>,
    hint: Res<Hint>,
    playhead: Res<Playhead>,
) {
    let showing = Some((playhead.revision, hint.verdict().is_some()));
    let is_stale = std::mem::replace(&mut drawn.painted, showing) != showing;
    let Some(picture) = drawn.picture.as_ref().filter(|_| is_stale) else {
        return;
    };
    let colour = |&light: &Light| {
        if light.on {
            ON
        } else {
            press_colour(light, &play).unwrap_or(theme::PANEL)
        }
    };
    let mut pixels = vec![theme::PANEL; play.size.width * play.size.height];
    lights.iter().for_each(|(light, cell)| {
        pixels[play.size.index((cell.row(), cell.column()))] = colour(light)
    });
    let (cells, colour) = picked_out(&hint, &play);
    cells.for_each(|cell| pixels[play.size.index(cell)] = colour);
    surfaces.paint(picture, pixels);
}

/// The arrow at the row being cleared, and the cells that a click would change.
fn draw_guides(
    mut stage: ResMut<Stage>,
    play: Res<Play>,
    tool: Res<Tool>,
    state: Res<State<LightsState>>,
) {
    if matches!(state.get(), LightsState::Chasing | LightsState::Cycling)
        && let Some(edge) = stage.project(centre((play.chase.row, 0)).with_x(0.0))
    {
        let ahead = if play.chase.direction == Direction::Down {
            11.0
        } else {
            -11.0
        };
        let (middle, ahead) = (edge - Vec2::X * 16.0, Vec2::Y * ahead);
        stage
            .screen
            .arrow(middle - ahead, middle + ahead, 9.0, 2.5, theme::ACCENT);
    }
    if let Some(cell) = tool.cell {
        for touched in play
            .size
            .cross(cell)
            .filter(|&touched| !tool.paints || touched == cell)
        {
            let shade = if touched == cell { 0.9 } else { 0.3 };
            let frame = stage
                .world
                .rect(centre(touched), CELL, theme::TEXT.gamma_multiply(shade));
            frame.rounded(CORNER).outline(1.5);
        }
    }
}
