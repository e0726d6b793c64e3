//! Draws the tiles, and over them the solver's wavefronts and routes.

use itertools::Itertools;

use super::{
    Tiles, TilesSetup, TilesState,
    hint::Hint,
    play::{Play, Tile},
};
use crate::{
    algorithms::{
        tiles::{
            Size,
            staged::{Phase, Plot, Traveller},
        },
        wavefront::Mark,
    },
    lab::grid::GridCell,
    shell::prelude::*,
};

/// In points.
pub(super) const CARD_WIDTH: f32 = 176.0;
/// Of the card when it is a strip above the board.
const STRIP_HEIGHT: f32 = 68.0;
/// The least size of a cell, in points, that has room for a tile's number, and for distances too.
const ROOM_FOR_NUMBERS: f32 = 30.0;
const ROOM_FOR_DISTANCES: f32 = 42.0;
/// In a smaller cell than this, the number shrinks to keep clear of the distances.
const ROOM_FOR_LARGE_NUMBERS: f32 = 64.0;
const TILE: Vec2 = Vec2::splat(0.93);
const CORNER: f32 = 0.11;
const LOOSE: Color32 = theme::rgb(0x313b4c);
/// Tiles too small for their numbers shade from this, for 1, to `LOOSE`.
const EARLY: Color32 = theme::rgb(0x8494ae);
const WALL: Color32 = theme::rgb(0xd9cd4a);
const HOME: Color32 = theme::rgb(0x1f6b50);
const CARRIED: Color32 = theme::rgb(0x6b4a0c);

pub(super) fn plugin(app: &mut App) {
    app.show::<Tiles>()
        .follows_theme()
        .on_start(dress)
        .locate(|entity, world| world.resource::<Stage>().project(entity.get::<Drawn>()?.0))
        .on_draw((frame, ease_tiles, draw_tiles, draw_plots, draw_hint).chain());
}

/// Where a tile appears to be.
#[derive(Component)]
struct Drawn(Vec2);

fn dress(mut commands: Commands, tiles: Query<(Entity, &GridCell), With<Tile>>) {
    for (tile, cell) in &tiles {
        commands
            .entity(tile)
            .insert(Drawn(cells::centre(cell.column(), cell.row())));
    }
}

/// Each cell is one unit across, and the top left corner of the board is the origin.
fn centre(size: Size, cell: usize) -> Vec2 {
    let (column, row) = size.place(cell);
    cells::centre(column, row)
}

pub(super) fn cell_at(point: Vec2, size: Size) -> Option<usize> {
    cells::at(point, size.width(), size.height()).map(|(column, row)| size.cell(column, row))
}

fn colour(traveller: Traveller) -> Color32 {
    match traveller {
        Traveller::Tile => theme::ORANGE,
        Traveller::Blank => theme::ACCENT,
    }
}

/// Fits the board into the room that the card leaves, and draws its tray.
fn frame(mut stage: ResMut<Stage>, play: Res<Play>, state: Res<State<TilesState>>) {
    let board = Rect::new(
        0.0,
        0.0,
        play.size().width() as f32,
        -(play.size().height() as f32),
    );
    let tray = board.inflate(0.08);
    let taken = match stage.is_narrow() {
        true => Vec2::Y * STRIP_HEIGHT,
        false => Vec2::X * (CARD_WIDTH + 12.0),
    };
    let room = stage.room().size();
    let unit = (tray.size().max(Vec2::splat(3.0)) / (room - taken).max(Vec2::ONE)).max_element();
    let middle = tray.center() + taken * Vec2::new(-0.5, 0.5) * unit;
    stage.fit_zoomable(Rect::from_center_size(middle, room * unit));
    (stage.world.rect(tray.center(), tray.size(), theme::PANEL)).rounded(CORNER + 0.08);

    if stage.scale() < ROOM_FOR_NUMBERS {
        stage.legend(Swatch::Square(EARLY), "paler: a lower number");
    }
    if !state.is_staged() {
        stage.legend(Swatch::Square(HOME), "at home, with a tick");
        return;
    }
    stage.legend(Swatch::Square(WALL), "× a locked wall");
    stage.legend(Swatch::Line(theme::ORANGE), "the tile and its route");
    stage.legend(Swatch::Dashed(theme::ACCENT), "the blank's");
    if stage.scale() < ROOM_FOR_DISTANCES {
        stage.legend(Swatch::Text("+", theme::DIM), "zoom in for distances");
    } else {
        stage.legend(Swatch::Text("◥", theme::ORANGE), "steps for the tile");
        stage.legend(Swatch::Text("◣", theme::ACCENT), "for the blank");
    }
}

fn ease_tiles(
    mut tiles: Query<(&GridCell, &mut Drawn)>,
    mut easing: Easing,
    setup: Res<TilesSetup>,
) {
    // A slide is nearly over before the next begins.
    let half_life = (0.15 / setup.pace as f32).min(0.04);
    for (cell, mut drawn) in &mut tiles {
        easing.approach(
            &mut drawn.0,
            cells::centre(cell.column(), cell.row()),
            half_life,
        );
    }
}

fn draw_tiles(
    mut stage: ResMut<Stage>,
    input: Res<StageInput>,
    tiles: InOrder<(&Tile, &GridCell, &Drawn)>,
    play: Res<Play>,
    state: Res<State<TilesState>>,
) {
    let (size, scale, is_staged) = (play.size(), stage.scale(), state.is_staged());
    let carried = play.solver.job().filter(|_| is_staged).map(|job| job.tile);
    let blank = play.board.blank();
    let pointed = input
        .hover
        .and_then(|at| cell_at(stage.flat_point(at), size));
    let would_slide = |cell| {
        pointed.is_some_and(|pointed| {
            size.direction(blank, pointed) == size.direction(blank, cell)
                && size.direction(blank, cell).is_some()
                && size.distance(blank, cell) <= size.distance(blank, pointed)
        })
    };
    for (&Tile(number), cell, &Drawn(place)) in tiles.iter().skip(1) {
        let cell = size.cell(cell.column(), cell.row());
        let is_ticked = !is_staged && cell == size.home(number);
        let (mut fill, ink) = if is_staged && play.solver.is_locked(cell) {
            (WALL, theme::BACKGROUND)
        } else if carried == Some(number) {
            (CARRIED, theme::TEXT)
        } else if is_ticked {
            (HOME, theme::TEXT)
        } else if scale < ROOM_FOR_NUMBERS {
            let lateness = f32::from(number) / size.cells() as f32;
            (EARLY.lerp_to_gamma(LOOSE, lateness), theme::TEXT)
        } else {
            (LOOSE, theme::TEXT)
        };
        if would_slide(cell) {
            fill = fill.lerp_to_gamma(theme::TEXT, 0.14);
        }
        stage.world.rect(place, TILE, fill).rounded(CORNER);
        if size.distance(blank, cell) == 1 {
            stage.offer_cell(number.to_string(), centre(size, cell));
        }
        if carried == Some(number) {
            (stage.world.rect(place, TILE, theme::ORANGE).rounded(CORNER)).outline(stroke(scale));
        }
        if scale >= ROOM_FOR_NUMBERS {
            let share = if scale < ROOM_FOR_LARGE_NUMBERS {
                0.28
            } else {
                0.33
            };
            let label = stage.label(place, number.to_string());
            (label
                .size((scale * share).max(theme::TEXT_SIZE))
                .colour(ink))
            .bold();
        }
        if is_ticked {
            let tick = [(0.23, 0.32), (0.28, 0.27), (0.37, 0.37)].map(|at| place + Vec2::from(at));
            stage.world.path(tick, stroke(scale) * 0.6, theme::GREEN);
        }
    }
}

/// A line width, in points, for cells of this size.
fn stroke(scale: f32) -> f32 {
    (scale * 0.045).clamp(1.5, 4.5)
}

fn draw_plots(mut stage: ResMut<Stage>, play: Res<Play>, state: Res<State<TilesState>>) {
    if !state.is_staged() {
        return;
    }
    let size = play.size();
    for cell in (0..size.cells()).filter(|&cell| play.solver.is_locked(cell)) {
        let at = centre(size, cell) + corner(Traveller::Tile, stage.scale());
        cross(&mut stage, at, theme::BACKGROUND);
    }
    let Some(job) = play.solver.job() else {
        return;
    };
    let tile = play.board.cell_of(job.tile);
    for (traveller, start) in [
        (Traveller::Tile, tile),
        (Traveller::Blank, play.board.blank()),
    ] {
        let Some(plot) = play.solver.plot(traveller) else {
            continue;
        };
        if play.solver.phase() == Phase::Plotting(traveller) {
            draw_front(&mut stage, size, plot, traveller);
        }
        draw_field(&mut stage, size, plot, traveller);
        if traveller == Traveller::Tile || !stage.is_asking {
            draw_route(&mut stage, size, start, plot, traveller);
        }
        if plot.field.mark(tile) == Mark::Wall {
            let at = centre(size, tile) + corner(traveller, stage.scale());
            cross(&mut stage, at, theme::YELLOW);
        }
    }
}

/// From a cell's centre to its numeral: the top right for the tile, the bottom left for the blank.
fn corner(traveller: Traveller, scale: f32) -> Vec2 {
    let reach = match scale < ROOM_FOR_NUMBERS {
        true => 0.0,
        false => (0.465 - 9.0 / scale).min(0.31),
    };
    match traveller {
        Traveller::Tile => Vec2::splat(reach),
        Traveller::Blank => Vec2::splat(-reach),
    }
}

fn cross(stage: &mut Stage, at: Vec2, colour: Color32) {
    let arm = (2.8 / stage.scale()).max(0.045);
    let width = (stroke(stage.scale()) * 0.5).max(1.2);
    for reach in [Vec2::new(arm, arm), Vec2::new(arm, -arm)] {
        stage.world.line(at - reach, at + reach, width, colour);
    }
}

/// Lights the cells that the latest pass numbered.
fn draw_front(stage: &mut Stage, size: Size, plot: &Plot, traveller: Traveller) {
    let glow = colour(traveller).gamma_multiply(0.16);
    for &cell in plot.field.front() {
        stage
            .world
            .rect(centre(size, cell), TILE, glow)
            .rounded(CORNER);
    }
}

fn draw_field(stage: &mut Stage, size: Size, plot: &Plot, traveller: Traveller) {
    let scale = stage.scale();
    if scale < ROOM_FOR_DISTANCES {
        return;
    }
    let ink = colour(traveller).lerp_to_gamma(Color32::WHITE, 0.25);
    for &cell in plot.field.reached() {
        let steps = plot.field.distance(cell).unwrap_or_default();
        let at = centre(size, cell) + corner(traveller, scale);
        let label = stage.label(at, steps.to_string());
        label.size((scale * 0.15).max(theme::TEXT_SIZE)).colour(ink);
    }
}

/// An arrow over each border that the route crosses, clear of the tiles' numbers, and a ring round
/// the 0 at its end.
fn draw_route(stage: &mut Stage, size: Size, start: usize, plot: &Plot, traveller: Traveller) {
    let (scale, colour) = (stage.scale(), colour(traveller));
    let width = stroke(scale);
    let gap = if scale < ROOM_FOR_NUMBERS { 0.0 } else { 0.3 };
    // The two routes keep to their own sides, since they often share a border.
    let side = corner(traveller, scale) * 0.3;
    let cells = std::iter::once(start).chain(plot.route.iter().copied());
    for (from, to) in cells.map(|cell| centre(size, cell)).tuple_windows() {
        let way = to - from;
        let aside = side.reject_from(way);
        let (from, to) = (from + way * gap + aside, to - way * gap + aside);
        match traveller {
            Traveller::Tile => stage.world.line(from, to, width, colour),
            Traveller::Blank => stage.world.dashed([from, to], 0.06, width * 0.7, colour),
        }
        (stage.world).arrow(to - way * 0.01, to, 0.11, width * 0.85, colour);
    }
    for &goal in plot.field.reached().iter().take(1) {
        let at = centre(size, goal) + corner(traveller, scale);
        (stage.world.dot(at, (scale * 0.115).max(9.0), colour)).outline(width * 0.5);
    }
}

/// Points out the tile that a shortest solution slides next.
fn draw_hint(mut stage: ResMut<Stage>, hint: Res<Hint>, play: Res<Play>) {
    let (size, blank) = (play.size(), play.board.blank());
    let Some(cell) = hint.first_move().and_then(|way| size.neighbour(blank, way)) else {
        return;
    };
    let (from, to, width) = (
        centre(size, cell),
        centre(size, blank),
        stroke(stage.scale()),
    );
    (stage.world.rect(from, TILE, theme::GREEN).rounded(CORNER)).outline(width);
    (stage.world).arrow(from.lerp(to, 0.47), to, 0.16, width * 1.4, theme::GREEN);
    stage.legend(Swatch::Frame(theme::GREEN), "hint");
}
