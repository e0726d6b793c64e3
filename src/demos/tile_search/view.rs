//! Draws each lane as a column: the board in hand, the tree, a log plot and the counts.

use super::{
    RaceSetup, TileSearch,
    close_up::{self, TILE},
    lane::{Counts, Lane, Race, Solution, TICKS_A_MOVE, Tree},
    narration::{memory, moves},
    script::SEAT,
};
use crate::{
    algorithms::tiles::{
        Packed,
        search::{Method, Status, Storage},
    },
    shell::prelude::*,
};

/// In points, as is everything here.
const GAP: f32 = 8.0;
const ROW: f32 = 18.0;
/// A lane lower than this has no plot or counts.
const ROOM_FOR_PLOT: f32 = 330.0;
/// The least length of a piece of a plot's line.
const PLOT_STEP: f32 = 10.0;
const BRANCH: Color32 = theme::rgb(0x5b6b84);
/// The name, colour and dash length of each of [`Counts::all`].
const COUNTS: [(&str, Color32, Option<f32>); 4] = [
    ("Tried", theme::ACCENT, None),
    ("Refused", theme::PINK, Some(3.0)),
    ("Frontier", theme::ORANGE, Some(5.0)),
    ("Memory", theme::YELLOW, None),
];

pub(super) fn plugin(app: &mut App) {
    app.show::<TileSearch>()
        .follows_theme()
        .on_start(dress)
        .locate(|entity, world| Some(Areas::of(world.resource(), entity.get()?).board.center()))
        .on_draw(
            (
                draw_headings,
                draw_boards,
                draw_trees,
                draw_plots,
                draw_counts,
            )
                .chain()
                .run_if(not(close_up::is_shown)),
        );
}

/// Where a lane's tiles and twigs appear to be, from 0 to 1 across and down their areas.
#[derive(Component, Default)]
struct Drawn {
    tiles: [Vec2; Packed::MAX_CELLS],
    twigs: Vec<Vec2>,
}

fn dress(mut commands: Commands, lanes: Query<Entity, With<Lane>>) {
    for lane in &lanes {
        commands.entity(lane).insert(Drawn::default());
    }
}

/// The parts of one lane on the screen.
struct Areas {
    card: Rect,
    heading: Rect,
    board: Rect,
    key: Rect,
    tree: Rect,
    plot_and_counts: Option<(Rect, Rect)>,
}

impl Areas {
    fn of(stage: &Stage, lane: &Lane) -> Self {
        let room = stage.room();
        let width = (room.width() + GAP) / 3.0;
        let corner = room.min + Vec2::X * width * f32::from(lane.search.method() as u8);
        let card = Rect::from_corners(corner, corner + Vec2::new(width - GAP, room.height()));
        let mut rest = card.inflate(if stage.is_narrow() { -2.0 } else { -GAP });
        let mut cut = |height: f32| {
            let part = Rect::new(rest.min.x, rest.min.y, rest.max.x, rest.min.y + height);
            rest.min.y += height;
            part
        };
        let heading = cut(2.0 * ROW + 6.0);
        let board = cut((card.height() * 0.23).max(84.0));
        let key = cut(if stage.is_narrow() {
            2.0 * ROW
        } else {
            ROW + 6.0
        });
        let spare = (card.max.y - GAP - key.max.y).max(1.0);
        let has_plot = card.height() >= ROOM_FOR_PLOT + if stage.is_narrow() { 40.0 } else { 0.0 };
        let shared = spare - 5.0 * ROW;
        Self {
            card,
            heading,
            board,
            key,
            tree: cut(if has_plot { shared * 0.56 } else { spare }),
            plot_and_counts: has_plot.then(|| (cut(shared * 0.44), cut(5.0 * ROW))),
        }
    }
}

fn draw_headings(mut stage: ResMut<Stage>, lanes: InOrder<&Lane>, scripts: Res<Scripts>) {
    let is_narrow = stage.is_narrow();
    // A narrow lane has no room to name its counts.
    for (name, colour, dash) in COUNTS.into_iter().filter(|_| is_narrow) {
        let swatch = dash.map_or(Swatch::Line(colour), |_| Swatch::Dashed(colour));
        stage.legend(swatch, name.to_lowercase());
    }
    stage.legend(Swatch::Line(BRANCH), "a sample of the tree");
    stage.legend(Swatch::Disc(theme::TEXT), "in hand");
    stage.legend(Swatch::Line(theme::GREEN), "solution");
    stage.legend(Swatch::Dashed(theme::RED), "budget");
    for lane in lanes.iter() {
        let Areas { card, heading, .. } = Areas::of(&stage, lane);
        // Rules part the lanes, since a software driver pays for every pixel of a filled card.
        if lane.search.method() != Method::Brute {
            let x = card.min.x - GAP / 2.0;
            stage
                .screen
                .line(card.min.with_x(x), card.max.with_x(x), 1.0, theme::LINE);
        }
        let node = lane.search.in_hand();
        let (status, colour) = match lane.search.status() {
            Status::Found => (format!("✔ {}", moves(lane)), theme::GREEN),
            Status::OutOfMemory => ("✖ Out of memory".to_owned(), theme::RED),
            Status::Searching if lane.search.method() == Method::AStar => {
                let to_go = node.estimate();
                (format!("depth {} + {to_go} to go", node.depth), theme::DIM)
            }
            Status::Searching => (format!("depth {}", node.depth), theme::DIM),
        };
        let top = Vec2::new(heading.center().x, heading.min.y + ROW / 2.0);
        let script = scripts
            .name(SEAT)
            .filter(|_| lane.search.method() == Method::AStar && !is_narrow);
        let name = script.map_or(lane.name().to_owned(), |script| format!("A*, {script:.16}"));
        stage.screen_label(top, name).size(17.0).bold();
        (stage.screen_label(top + Vec2::Y * (ROW + 2.0), status)).colour(colour);
    }
}

fn draw_boards(
    mut stage: ResMut<Stage>,
    mut easing: Easing,
    mut lanes: InOrder<(&Lane, Option<&Solution>, &mut Drawn)>,
    race: Res<Race>,
    setup: Res<RaceSetup>,
) {
    let size = race.size();
    let cells = Vec2::new(size.width() as f32, size.height() as f32);
    for (lane, solution, mut drawn) in lanes.iter_mut() {
        let played = solution.map(Solution::played);
        let Areas { board, key, .. } = Areas::of(&stage, lane);
        let side = (board.size() / cells).min_element();
        let shown = lane.shown(solution, &race);
        // The search jumps from board to board, and only a solution slides.
        let is_sliding = played.is_some_and(|played| played > 0);
        let half_life = (0.15 * TICKS_A_MOVE as f32 / setup.pace as f32).min(0.05);
        for cell in (0..size.cells()).filter(|&cell| shown.tile(cell) != 0) {
            let (tile, (column, row)) = (shown.tile(cell), size.place(cell));
            let wanted = (Vec2::new(column as f32, row as f32) + 0.5) / cells;
            let place = &mut drawn.tiles[usize::from(tile)];
            match is_sliding {
                true => easing.approach(place, wanted, half_life),
                false => *place = wanted,
            }
            let at = board.center() + (*place - 0.5) * cells * side;
            let is_solved = played == Some(lane.search.in_hand().depth.into());
            let fill = TILE.lerp_to_gamma(theme::GREEN, if is_solved { 0.35 } else { 0.0 });
            (stage.screen.rect(at, Vec2::splat(side - 1.5), fill)).rounded(side * 0.12);
            if side >= 17.0 {
                (stage.screen_label(at, tile.to_string()))
                    .size((side * 0.48).max(theme::TEXT_SIZE));
            }
        }
        if lane.search.method() == Method::Brute {
            (stage.screen_label(key.center(), "keeps no keys")).colour(theme::DIM);
            continue;
        }
        // Digits keep their places as they change.
        let columns = if stage.is_narrow() { 8 } else { 16 };
        let pitch = Vec2::new((key.width() / columns as f32).min(10.5), ROW - 3.0);
        let middle = Vec2::new(columns as f32 - 1.0, 16.0 / columns as f32 - 1.0) / 2.0;
        for (index, digit) in shown.to_string().chars().enumerate() {
            let place = Vec2::new((index % columns) as f32, (index / columns) as f32);
            let at = key.center() + (place - middle) * pitch;
            stage.screen_label(at, digit).colour(theme::DIM);
        }
    }
}

fn draw_trees(
    mut stage: ResMut<Stage>,
    mut easing: Easing,
    mut lanes: InOrder<(&Lane, &Tree, Option<&Solution>, &mut Drawn)>,
) {
    // All three share one scale of depth, so that they can be compared.
    let deepest = lanes
        .iter()
        .map(|(lane, ..)| lane.search.tried_by_depth().len());
    let levels = deepest.max().unwrap_or(0).max(5) as f32 - 1.0;
    for (lane, tree, solution, mut drawn) in lanes.iter_mut() {
        let places = &mut drawn.twigs;
        let area = Areas::of(&stage, lane).tree.inflate(-5.0);
        let twigs = tree.sketch.twigs();
        places.truncate(twigs.len());
        for (index, (twig, across)) in twigs.iter().zip(tree.sketch.spread()).enumerate() {
            let wanted = Vec2::new(across, f32::from(twig.depth) / levels);
            if index == places.len() {
                // A new twig grows out of its parent.
                places.push(places.get(twig.parent).copied().unwrap_or(wanted));
            }
            easing.approach(&mut places[index], wanted, 0.08);
        }
        let at = |twig: usize| area.min + places[twig] * area.size();
        for (from, to) in tree.sketch.strokes() {
            stage.screen.line(at(from), at(to), 1.0, BRANCH);
        }
        let upwards = |&twig: &usize| (twig > 0).then(|| twigs[twig].parent);
        let path: Vec<_> = std::iter::successors(Some(tree.twig), upwards).collect();
        let (colour, marked) = match solution.map(Solution::played) {
            Some(moves) => (theme::GREEN, path[path.len() - 1 - moves]),
            None => (theme::TEXT, tree.twig),
        };
        (stage.screen).path(path.iter().map(|&twig| at(twig)), 2.0, colour);
        stage.screen.dot(at(marked), 4.0, theme::TEXT);
    }
}

fn series(batch: &mut Batch, index: usize, points: impl IntoIterator<Item = Vec2>) {
    match COUNTS[index] {
        (_, colour, Some(dash)) => batch.dashed(points, dash, 1.4, colour),
        ("Memory", colour, None) => batch.path(points, 2.8, colour),
        (_, colour, None) => batch.path(points, 1.4, colour),
    }
}

/// Keeps both ends, and between them points that are far enough apart to show a bend.
fn thinned(points: impl Iterator<Item = Vec2>) -> Vec<Vec2> {
    let mut kept: Vec<Vec2> = Vec::new();
    for point in points {
        if let [.., before, last] = kept[..]
            && before.distance(last) < PLOT_STEP
        {
            kept.pop();
        }
        kept.push(point);
    }
    kept
}

/// The four counts against time, on one logarithmic scale that reaches the budget.
fn draw_plots(mut stage: ResMut<Stage>, lanes: InOrder<(&Lane, &Counts)>, setup: Res<RaceSetup>) {
    let latest = lanes.iter().filter_map(|(_, counts)| counts.samples.last());
    let ticks = latest.map(|&(tick, _)| tick).max().unwrap_or(0).max(40) as f32;
    let decades = ops::log10(setup.budget_bytes() as f32);
    for (lane, counts) in lanes.iter() {
        let Some((mut area, _)) = Areas::of(&stage, lane).plot_and_counts else {
            return;
        };
        area.min += Vec2::new(26.0, 8.0);
        area.max.y -= 10.0;
        let level = |power: f32| area.max.y - area.height() * power / decades;
        let across = |power| [area.min.x, area.max.x].map(|x| Vec2::new(x, level(power)));
        for (power, name) in [(0.0, "1"), (3.0, "1k"), (6.0, "1M")] {
            // A low plot has no room to name every rule.
            let is_crowded = power == 3.0 && level(0.0) - level(power) < theme::TEXT_SIZE;
            if power <= decades && !is_crowded {
                stage.screen.path(across(power), 1.0, theme::LINE);
                let label = stage.screen_label(across(power)[0] - Vec2::X * 4.0, name);
                label.anchor(Align2::RIGHT_CENTER).colour(theme::DIM);
            }
        }
        stage.screen.dashed(across(decades), 6.0, 1.2, theme::RED);
        for index in 0..COUNTS.len() {
            let counted = counts
                .samples
                .iter()
                .filter(|(_, counts)| counts[index] > 0);
            let points = counted.map(|&(tick, counts)| {
                let x = area.min.x + area.width() * tick as f32 / ticks;
                Vec2::new(x, level(ops::log10(counts[index] as f32)))
            });
            series(&mut stage.screen, index, thinned(points));
        }
    }
}

fn draw_counts(mut stage: ResMut<Stage>, lanes: InOrder<(&Lane, &Counts)>, setup: Res<RaceSetup>) {
    let other = setup.other_storage();
    let other_name = match (other, stage.size().x > 750.0) {
        (Storage::ParentLinks, true) => "with parent links",
        (Storage::ParentLinks, false) => "if links",
        (Storage::MoveLists, true) => "with move lists",
        (Storage::MoveLists, false) => "if lists",
    };
    for (lane, counts) in lanes.iter() {
        let Some((_, area)) = Areas::of(&stage, lane).plot_and_counts else {
            return;
        };
        let [tried, refused, frontier, bytes] = counts.all();
        let other_bytes = lane.search.bytes_with(other) as u64;
        let values = [tried, refused, frontier].map(grouped).into_iter();
        let values = values.chain([bytes, other_bytes].map(memory));
        for (index, value) in values.enumerate() {
            let left = area.min + Vec2::Y * ROW * (index as f32 + 0.5);
            let (name, ink) = match COUNTS.get(index) {
                Some(&(name, ..)) => {
                    series(&mut stage.screen, index, [left, left + Vec2::X * 14.0]);
                    (name, theme::TEXT)
                }
                None => (other_name, theme::DIM),
            };
            if !stage.is_narrow() || index == COUNTS.len() {
                let indent = if stage.is_narrow() { 0.0 } else { 19.0 };
                let name = stage.screen_label(left + Vec2::X * indent, name);
                name.anchor(Align2::LEFT_CENTER).colour(theme::DIM);
            }
            let value = stage.screen_label(left.with_x(area.max.x), value);
            value.anchor(Align2::RIGHT_CENTER).colour(ink);
        }
    }
}
