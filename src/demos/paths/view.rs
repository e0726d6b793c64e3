//! Draws each search on a grid of its own: what is done, the frontier, the numbers and the arrows.

use super::{Paths, field::Field, lane::Lane, narration::brief, script::SEAT};
use crate::{
    algorithms::{
        growing::Area,
        paths::{
            best_first::{BestFirst, Known, Method, Standing, Status},
            ground::{Ground, Soil},
        },
    },
    shell::prelude::*,
};

const OPEN: Color32 = theme::PANEL;
const WALL: Color32 = theme::rgb(0xaab4c4);
const COSTLY: Color32 = theme::rgb(0x1d3a26);
const GRASS: Color32 = theme::rgb(0x5fae74);
const DONE: Color32 = theme::rgb(0x27364b);
const COSTLY_DONE: Color32 = theme::rgb(0x24494a);
const FRONTIER: Color32 = theme::rgb(0x4a3608);
const PATH: Color32 = theme::ACCENT;
/// The least side of a square, in points, that is drawn apart, that has an arrow, and a number.
const APART: f32 = 9.0;
const ARROWED: f32 = 17.0;
const NUMBERED: f32 = 27.0;
/// In points: beside a grid for its letters and numbers, and above it for its search's name.
const RULER: f32 = 22.0;
const HEADING: f32 = 26.0;
/// The width of the frontier's card.
pub(super) const CARD: f32 = 232.0;

pub(super) fn plugin(app: &mut App) {
    app.show::<Paths>()
        .follows_theme()
        .resource::<Sheets>()
        .locate(|entity, world| {
            let lane = entity.get::<Id>()?.index();
            let here = entity.get::<Lane>()?.search.here?;
            (world.resource::<Stage>()).project(world.resource::<Sheets>().centre(lane, here))
        })
        .on_draw((frame, draw_ground, draw_numbers, draw_paths, draw_edges).chain());
}

/// Where the grids are in the stage's world, in which a square is one unit.
#[derive(Resource, Default)]
pub(super) struct Sheets {
    /// From the first to the second.
    shift: Vec2,
    count: usize,
}

impl Sheets {
    fn centre(&self, lane: usize, square: IVec2) -> Vec2 {
        cells::centre(square.x as usize, square.y as usize) + self.shift * lane as f32
    }

    /// The square under a point of the screen, on either grid.
    pub fn square_at(&self, stage: &Stage, area: Area, point: Vec2) -> Option<IVec2> {
        let (point, size) = (stage.flat_point(point), area.size.as_uvec2());
        let on = |lane| {
            cells::at(
                point - self.shift * lane as f32,
                size.x as usize,
                size.y as usize,
            )
        };
        let (column, row) = (0..self.count).find_map(on)?;
        Some(IVec2::new(column as i32, row as i32))
    }

    /// The part of a grid that is on the stage.
    fn seen(&self, stage: &Stage, area: Area, lane: usize) -> Area {
        let corner = |point| {
            let point = stage.flat_point(point) - self.shift * lane as f32;
            Vec2::new(point.x, -point.y).clamp(Vec2::ZERO, area.size.as_vec2())
        };
        let min = corner(Vec2::ZERO).floor().as_ivec2();
        let size = corner(stage.size()).ceil().as_ivec2() - min;
        Area { min, size }
    }
}

/// What the frontier takes of the stage's width. With none, it goes in the panel.
pub(super) fn room_for_frontier(stage: &Stage, lanes: usize) -> f32 {
    let size = stage.size();
    if lanes == 1 && size.x >= 860.0 && size.y >= 300.0 {
        CARD + 16.0
    } else {
        0.0
    }
}

/// Two grids go side by side, or one above the other if that leaves them larger.
fn frame(
    mut stage: ResMut<Stage>,
    mut sheets: ResMut<Sheets>,
    field: Res<Field>,
    lanes: Query<&Lane>,
) {
    let (mut room, size) = (stage.room(), field.ground.area().size.as_vec2());
    sheets.count = lanes.iter().len();
    let is_pair = sheets.count > 1;
    let margin = Vec2::new(RULER, RULER + if is_pair { HEADING } else { 0.0 });
    room.max.x -= room_for_frontier(&stage, sheets.count);
    room.min = (room.min + margin).min(room.max - 1.0);
    let side =
        |way: Vec2| ((room.size() - way * (margin + 8.0)) / (size + way * size)).min_element();
    let way = match is_pair {
        false => Vec2::ZERO,
        true if side(Vec2::X) >= side(Vec2::Y) => Vec2::X,
        true => Vec2::Y,
    };
    let shift = way * (size + (margin + 8.0) / side(way).max(0.01));
    sheets.shift = shift.with_y(-shift.y);
    let whole = size + shift;
    stage.fit_zoomable_within(Rect::new(0.0, 0.0, whole.x, -whole.y), room);

    stage.legend(Swatch::Frame(theme::ORANGE), "frontier");
    stage.legend(Swatch::Square(DONE), "done");
    stage.legend(Swatch::Square(WALL), "wall");
    if field.ground.has_costly {
        stage.legend(Swatch::Text("~", GRASS), "costly");
    }
}

fn fill(ground: &Ground, search: &BestFirst, square: IVec2, is_apart: bool) -> Color32 {
    match (ground.soil(square), search.known(square).standing) {
        (Soil::Wall, _) => WALL,
        (_, Standing::Frontier) if is_apart => FRONTIER,
        (_, Standing::Frontier) => theme::ORANGE,
        (Soil::Costly, Standing::Done) => COSTLY_DONE,
        (Soil::Costly, _) => COSTLY,
        (_, Standing::Done) => DONE,
        (_, Standing::Unseen) => OPEN,
    }
}

fn draw_ground(
    mut stage: ResMut<Stage>,
    sheets: Res<Sheets>,
    field: Res<Field>,
    lanes: InOrder<&Lane>,
) {
    let (ground, side) = (&*field.ground, stage.scale());
    let inner = Vec2::splat(1.0 - (side / 16.0).clamp(1.0, 4.0) / side);
    for (lane, Lane { search }) in lanes.iter().enumerate() {
        let seen = sheets.seen(&stage, ground.area(), lane);
        if side < APART {
            draw_runs(
                &mut stage.world,
                seen,
                |it| sheets.centre(lane, it),
                |it| fill(ground, search, it, false),
            );
            continue;
        }
        for square in seen.squares() {
            let at = sheets.centre(lane, square);
            (stage
                .world
                .rect(at, inner, fill(ground, search, square, true)))
            .rounded(0.1);
            let edge = match search.known(square).standing {
                _ if search.here == Some(square) && search.status == Status::Searching => {
                    Some(theme::TEXT)
                }
                Standing::Frontier => Some(theme::ORANGE),
                _ => None,
            };
            if let Some(colour) = edge {
                (stage.world.rect(at, inner, colour).rounded(0.1))
                    .outline((side / 16.0).clamp(1.5, 3.0));
            }
            if ground.soil(square) == Soil::Costly && side >= ARROWED {
                let wave = [-0.3, -0.15, 0.0, 0.15, 0.3]
                    .into_iter()
                    .zip([0.0, 0.06, 0.0, 0.06, 0.0]);
                stage
                    .world
                    .path(wave.map(|(x, y)| at + Vec2::new(x, y - 0.36)), 1.5, GRASS);
            }
        }
    }
}

/// One mark for each stretch of a row that has one colour, as a large map needs.
fn draw_runs(
    batch: &mut Batch,
    seen: Area,
    centre: impl Fn(IVec2) -> Vec2,
    colour: impl Fn(IVec2) -> Color32,
) {
    for y in seen.min.y..seen.end().y {
        let mut first = IVec2::new(seen.min.x, y);
        while first.x < seen.end().x {
            let fill = colour(first);
            let length = (first.x..seen.end().x)
                .take_while(|&x| colour(IVec2::new(x, y)) == fill)
                .count();
            let size = Vec2::new(length as f32, 1.0);
            if fill != OPEN {
                batch.rect(centre(first) + Vec2::X * (size.x - 1.0) / 2.0, size, fill);
            }
            first.x += length as i32;
        }
    }
}

/// What a search ranks its squares by: in full, and as one number for where that does not fit.
fn number(method: Method, Known { g, h, .. }: Known) -> [String; 2] {
    match method {
        Method::BreadthFirst | Method::Dijkstra => [g, g].map(brief),
        Method::Greedy => [h, h].map(brief),
        Method::AStar | Method::JumpPoints => [format!("{}+{}", brief(g), brief(h)), brief(g + h)],
    }
}

fn draw_numbers(
    mut stage: ResMut<Stage>,
    sheets: Res<Sheets>,
    field: Res<Field>,
    lanes: InOrder<&Lane>,
) {
    let (ground, side) = (&*field.ground, stage.scale());
    let size = (side * 0.3).clamp(theme::TEXT_SIZE, 24.0);
    let fits = |text: &str| text.len() as f32 * 0.58 * theme::TEXT_SIZE <= side - 4.0;
    for (lane, Lane { search }) in lanes.iter().enumerate().filter(|_| side >= ARROWED) {
        let seen = sheets.seen(&stage, ground.area(), lane).squares();
        let known = seen.map(|square| (square, search.known(square)));
        let known: Vec<_> = known
            .filter(|(_, it)| it.standing != Standing::Unseen)
            .collect();
        let is_full = known
            .iter()
            .all(|&(_, it)| fits(&number(search.method, it)[0]));
        for &(square, known) in &known {
            let at = sheets.centre(lane, square);
            if let Some(back) = search
                .parent(square)
                .map(|it| (sheets.centre(lane, it) - at).normalize())
            {
                let (tip, length) = match side >= NUMBERED {
                    true => (at + back * 0.56 / back.abs().max_element(), 0.17),
                    false => (at + back * 0.25, 0.45),
                };
                let base = tip - back * length;
                let wing = back.perp() * length * 0.5;
                stage
                    .world
                    .triangle([tip, base + wing, base - wing], theme::DIM);
            }
            let text = &number(search.method, known)[usize::from(!is_full)];
            if side >= NUMBERED && !field.ends.contains(&square) && fits(text) {
                let size = size
                    .min((side - 6.0) / (text.len() as f32 * 0.62))
                    .max(theme::TEXT_SIZE);
                let label = stage.label(at, text).size(size);
                match known.standing {
                    Standing::Frontier => label.bold(),
                    _ => label.colour(theme::DIM.lerp_to_gamma(theme::TEXT, 0.3)),
                };
            }
        }
        if lane == 0 && side >= NUMBERED {
            let (sign, meaning) = match search.method {
                _ if sheets.count > 1 => {
                    ("", "g is the cost so far, and h the estimate of the rest")
                }
                Method::BreadthFirst => ("g", "steps from the start"),
                Method::Dijkstra => ("g", "the cost so far"),
                Method::Greedy => ("h", "the estimate of what is left"),
                _ => ("g+h", "the cost so far, plus the estimate of the rest"),
            };
            stage.legend(Swatch::Text("◂", theme::DIM), "the way back");
            stage.legend(Swatch::Text(sign, theme::TEXT), meaning);
        }
    }
    let Some(Lane { search }) = lanes.iter().next().filter(|_| stage.is_asking) else {
        return;
    };
    for square in search.frontier() {
        stage.offer_cell(ground.name(square), sheets.centre(0, square));
    }
}

fn draw_paths(
    mut stage: ResMut<Stage>,
    sheets: Res<Sheets>,
    field: Res<Field>,
    lanes: InOrder<&Lane>,
    scripts: Res<Scripts>,
) {
    let side = stage.scale();
    let width = (side * 0.1).clamp(2.0, 6.0);
    for (number, lane) in lanes.iter().enumerate() {
        // Beside the middles, so that the numbers can still be read.
        let aside = Vec2::splat(if side >= NUMBERED { 0.3 } else { 0.0 });
        let points = |path: &[IVec2], shift: Vec2| {
            Vec::from_iter(path.iter().map(|&it| sheets.centre(number, it) + shift))
        };
        if let Some(path) = lane.search.path() {
            let shorter = (field.shortest.as_ref()).filter(|_| field.least() < lane.length(&field));
            if let Some(shortest) = shorter {
                stage
                    .world
                    .dashed(points(shortest, -aside), 8.0 / side, width, theme::GREEN);
                stage.legend_once(Swatch::Dashed(theme::GREEN), "a shortest path");
            }
            stage.world.path(points(&path, aside), width, PATH);
            stage.legend_once(Swatch::Line(PATH), "the path found");
        }
        for (end, (letter, colour)) in field
            .ends
            .into_iter()
            .zip([("S", theme::ACCENT), ("G", theme::GREEN)])
        {
            let (at, radius) = (sheets.centre(number, end), (side * 0.36).max(9.0));
            stage.world.dot(at, radius, colour);
            let size = radius.clamp(theme::TEXT_SIZE, 24.0);
            stage
                .label(at, letter)
                .size(size)
                .colour(theme::BACKGROUND)
                .bold();
        }
    }
    let place = |at: bevy::math::DVec2| Vec3::new(at.x as f32 + 0.5, -at.y as f32 - 0.5, 0.0);
    script_marks::draw(&mut stage, scripts.marks(SEAT), place);
}

/// The letters and numbers that name the squares, and each search's name and count.
fn draw_edges(
    mut stage: ResMut<Stage>,
    sheets: Res<Sheets>,
    field: Res<Field>,
    lanes: InOrder<&Lane>,
) {
    let (size, side) = (field.ground.area().size, stage.scale());
    let has_rulers = field.ground.is_lettered() && side >= ARROWED;
    for (number, lane) in lanes.iter().enumerate() {
        let corner = sheets.shift * number as f32;
        let (column, row) = (
            |x| sheets.centre(number, IVec2::new(x, 0)),
            |y| sheets.centre(number, IVec2::new(0, y)),
        );
        for x in (0..size.x).filter(|_| has_rulers) {
            let label = stage.label(column(x).with_y(corner.y), char::from(b'A' + x as u8));
            label
                .anchor(Align2::CENTER_BOTTOM)
                .nudge(Vec2::Y * -3.0)
                .colour(theme::DIM);
        }
        for y in (0..size.y).filter(|_| has_rulers) {
            let label = stage.label(row(y).with_x(corner.x), (y + 1).to_string());
            label
                .anchor(Align2::RIGHT_CENTER)
                .nudge(Vec2::X * -5.0)
                .colour(theme::DIM);
        }
        if side < APART {
            let whole = Vec2::new(size.x as f32, -size.y as f32);
            (stage
                .world
                .rect(corner + whole / 2.0, whole.abs(), theme::LINE))
            .outline(1.0);
        }
        if sheets.count > 1 {
            let length = lane
                .length(&field)
                .map(|it| format!(", length {}", brief(it)));
            let (name, examined) = (lane.name(), grouped(lane.search.examined));
            let text = format!("{name}: {examined} examined{}", length.unwrap_or_default());
            let label = stage.label(corner, text).anchor(Align2::LEFT_BOTTOM);
            label.nudge(Vec2::Y * -RULER).size(16.0).bold();
        }
    }
}
