//! The tools, and the frontier in the order in which it will be taken.

use super::{
    Layout, Paths,
    field::Field,
    lane::Lane,
    narration::brief,
    painting::{Hand, Tool},
    view::{CARD, room_for_frontier},
};
use crate::{
    algorithms::paths::best_first::{Known, Method},
    shell::prelude::*,
};

const MOST_ROWS: usize = 12;

const TOOLS: [(Key, Tool); 3] = [
    (Key::Num1, Tool::Walls),
    (Key::Num2, Tool::Costly),
    (Key::Num3, Tool::Move),
];

pub(super) fn plugin(app: &mut App) {
    app.show::<Paths>()
        .on_input(use_keys)
        .controls(buttons)
        .overlay(frontier_on_stage)
        .details(frontier_in_panel);
}

fn use_keys(mut input: ResMut<StageInput>, mut hand: ResMut<Hand>, mut controls: ResMut<Controls>) {
    hand.tool = input.take_any(&TOOLS).unwrap_or(hand.tool);
    if input.take(Key::M) {
        new_maze(&mut controls);
    }
}

/// A maze's sides are odd.
fn new_maze(controls: &mut Controls) {
    controls.edit::<Paths>(|setup| {
        (setup.layout, setup.map, setup.start, setup.goal) =
            (Layout::Maze, None, default(), default());
        [setup.width, setup.height] =
            [setup.width, setup.height].map(|side| side.min(super::LONGEST_SIDE - 1) | 1);
    });
    controls.send(Request::NewSeed);
}

fn buttons(
    InMut(ui): InMut<Ui>,
    mut hand: ResMut<Hand>,
    mut controls: ResMut<Controls>,
    mut dialogs: ResMut<Dialogs>,
) {
    let tools = [
        (
            "Walls",
            "Click or drag to paint walls, or to rub them out (1)",
        ),
        (
            "Costly",
            "The same, for ground that takes longer to cross (2)",
        ),
        ("Move", "Drag to move the view (3)"),
    ];
    if let Some(picked) = widgets::button_row(ui, &tools, Some(hand.tool as usize)) {
        hand.tool = TOOLS[picked].1;
    }
    let actions = [
        ("New maze", "Of this size (M)"),
        ("Clear", "An empty grid. Undo brings it back"),
        ("Open a map…", "A Moving AI .map file"),
    ];
    match widgets::button_row(ui, &actions, None) {
        Some(0) => new_maze(&mut controls),
        Some(1) => controls.edit::<Paths>(|setup| {
            (setup.layout, setup.map, setup.rows) = (Layout::Drawn, None, Vec::new());
        }),
        Some(_) => dialogs.open(&["map"]),
        None => {}
    }
}

fn frontier_on_stage(
    InMut(ui): InMut<Ui>,
    stage: Res<Stage>,
    lanes: InOrder<&Lane>,
    field: Res<Field>,
) {
    let (room, lanes) = (stage.room(), Vec::from_iter(lanes.iter()));
    if room_for_frontier(&stage, lanes.len()) > 0.0 {
        let rows = (((room.height() - 110.0) / 22.0) as usize).min(MOST_ROWS);
        let part = Rect::from_corners(room.min.with_x(room.max.x - CARD), room.max);
        widgets::card(&mut widgets::page(ui, part), theme::floating(), |ui| {
            ui.set_width(ui.available_width());
            frontier(ui, lanes[0], &field, rows, stage.is_asking);
        });
    }
}

fn frontier_in_panel(
    InMut(ui): InMut<Ui>,
    stage: Res<Stage>,
    lanes: InOrder<&Lane>,
    field: Res<Field>,
) {
    if room_for_frontier(&stage, lanes.iter().count()) == 0.0 {
        for (number, lane) in lanes.iter().enumerate() {
            ui.add_space(8.0);
            ui.push_id(number, |ui| {
                frontier(ui, lane, &field, MOST_ROWS / 2, stage.is_asking)
            });
        }
    }
}

fn frontier(ui: &mut Ui, lane: &Lane, field: &Field, most: usize, is_hidden: bool) {
    let search = &*lane.search;
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.label(widgets::strong(format!("{}: the frontier", lane.name())));
    if is_hidden {
        ui.label(widgets::dim("Its order is hidden until you answer."));
        return;
    }
    let rows = search
        .frontier()
        .take(most)
        .enumerate()
        .map(|(place, square)| {
            let (name, Known { g, h, .. }) = (field.ground.name(square), search.known(square));
            let name = if place == 0 && lane.is_searching() {
                format!("▸ {name}")
            } else {
                name
            };
            [name, brief(g), brief(h), brief(g + h)]
        });
    match search.method {
        Method::BreadthFirst | Method::Dijkstra => {
            widgets::table(ui, ["In order", "g"], rows.map(|[name, g, ..]| [name, g]));
        }
        _ => widgets::table(ui, ["", "g", "h", "g + h"], rows),
    }
    if let more @ 1.. = search.frontier().len().saturating_sub(most) {
        ui.label(widgets::dim(format!("and {} more", grouped(more as u64))));
    }
}
