//! What a person does to the board, and the card that lists the stages.

use super::{
    Tiles, TilesAction, TilesSetup, TilesState,
    hint::{Hint, follow_board},
    play::{Comparison, Play},
    view::{CARD_WIDTH, cell_at},
};
use crate::{
    algorithms::tiles::{Direction, Packed},
    shell::prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    app.show::<Tiles>()
        .resource::<Hint>()
        .on_input((point, use_keys, follow_board).chain())
        .controls(buttons)
        .details(type_board)
        .overlay(card);
}

fn point(
    mut input: ResMut<StageInput>,
    mut controls: ResMut<Controls>,
    stage: Res<Stage>,
    play: Res<Play>,
) {
    let under = |point: Option<Vec2>| cell_at(stage.flat_point(point?), play.size());
    // Two quick slides are not a wish to reset the camera.
    input.double_click &= under(input.hover).is_none();
    let can_slide = |&cell: &usize| play.size().direction(play.board.blank(), cell).is_some();
    if let Some(cell) = under(input.click).filter(can_slide) {
        let (column, row) = play.size().place(cell);
        controls.act::<Tiles>(TilesAction::Slide { row, column });
    }
}

fn use_keys(
    mut input: ResMut<StageInput>,
    mut hint: ResMut<Hint>,
    mut controls: ResMut<Controls>,
    play: Res<Play>,
    state: Res<State<TilesState>>,
) {
    // An arrow says where a tile goes, and the blank goes the other way.
    let arrows = [
        (Key::ArrowUp, Direction::Down),
        (Key::ArrowDown, Direction::Up),
        (Key::ArrowLeft, Direction::Right),
        (Key::ArrowRight, Direction::Left),
    ];
    let mut blank = play.board.blank();
    while let Some(direction) = input.take_any(&arrows) {
        if let Some(cell) = play.size().neighbour(blank, direction) {
            controls.act::<Tiles>(TilesAction::Blank(direction));
            blank = cell;
        }
    }
    if input.take(Key::H) {
        hint.toggle(&mut controls, *state.get());
    }
    if input.take(Key::S) {
        toggle_shortest(&mut hint, &mut controls, *state.get());
    }
    if input.take(Key::W) {
        controls.edit::<Tiles>(|setup| setup.slow ^= true);
    }
    if let Some(text) = input.pasted.take() {
        controls.edit::<Tiles>(|setup| setup.board = text);
    }
}

fn toggle_shortest(hint: &mut Hint, controls: &mut Controls, state: TilesState) {
    *hint = Hint::default();
    if state == TilesState::Shortest {
        controls.act::<Tiles>(TilesAction::Resume);
    } else {
        controls.act::<Tiles>(TilesAction::Shortest);
        controls.send(Request::Play);
    }
}

fn buttons(
    InMut(ui): InMut<Ui>,
    mut hint: ResMut<Hint>,
    mut controls: ResMut<Controls>,
    play: Res<Play>,
    state: Res<State<TilesState>>,
) {
    let buttons = [
        ("Shuffle", "A new board, which can always be solved (R)"),
        ("Hint", "Show the first move of a shortest solution (H)"),
        ("Shortest", "Play a shortest solution (S)"),
    ];
    let can_search = play.size().cells() <= Packed::MAX_CELLS;
    let offered = if can_search { buttons.len() } else { 1 };
    let lit = (hint.on.then_some(1)).or((*state == TilesState::Shortest).then_some(2));
    match widgets::button_row(ui, &buttons[..offered], lit) {
        Some(0) => controls.send(Request::NewSeed),
        Some(1) => hint.toggle(&mut controls, *state.get()),
        Some(_) => toggle_shortest(&mut hint, &mut controls, *state.get()),
        None => {}
    }
    if let Some(progress) = hint.search.progress()
        && widgets::progress(ui, "Searching", progress)
    {
        *hint = Hint::default();
    }
}

fn type_board(InMut(ui): InMut<Ui>, mut controls: ResMut<Controls>, setup: Res<TilesSetup>) {
    let example = "Or type a board: 1 2 3 / 4 0 6 / 7 5 8";
    if let Some(text) = widgets::override_entry(ui, example, &setup.board) {
        controls.edit::<Tiles>(|setup| setup.board = text);
    }
}

/// The move counts, and as many stages round the present one as there is room for.
fn card(
    InMut(ui): InMut<Ui>,
    play: Res<Play>,
    hint: Res<Hint>,
    stage: Res<Stage>,
    state: Res<State<TilesState>>,
) {
    const ROW: f32 = 24.0;
    let comparison = hint.comparison().or(play.comparison.as_ref());
    let taken = if comparison.is_some() { 196.0 } else { 104.0 };
    let rows = ((stage.room().height() - taken) / ROW).clamp(1.0, 14.0) as usize;
    let (stages, present) = (play.solver.stages(), play.solver.finished_stages());
    let first = (present.saturating_sub(rows / 3)).min(stages.len().saturating_sub(rows));
    let number = stages.len().min(present + 1);
    if stage.is_narrow() {
        return widgets::corner_card(ui, stage.size().x - 32.0, |ui| {
            let to_finish = comparison.map(|it| {
                let [method, shortest] = [it.staged, it.shortest].map(grouped);
                format!(" · to finish: method {method}, shortest {shortest}")
            });
            widgets::readout(
                ui,
                "Moves",
                grouped(play.moves) + to_finish.unwrap_or_default().as_str(),
            );
            let name = stages
                .get(present)
                .map_or("Done".into(), ToString::to_string);
            widgets::readout(ui, &format!("Stage {number} of {}", stages.len()), name);
        });
    }
    widgets::corner_card(ui, CARD_WIDTH, |ui| {
        widgets::readout(ui, "Moves", grouped(play.moves));
        if let Some(comparison) = comparison {
            ui.separator();
            side_by_side(ui, comparison);
        }
        ui.separator();
        widgets::readout(ui, "Stage", format!("{number} of {}", stages.len()));
        ui.add_space(4.0);
        for (index, stage) in stages.iter().enumerate().skip(first).take(rows) {
            let (mark, fill, colour) = match index.cmp(&present) {
                std::cmp::Ordering::Less => ("✔", None, theme::DIM),
                std::cmp::Ordering::Greater => ("", None, theme::TEXT),
                _ if state.is_staged() => ("▸", Some(theme::ORANGE), theme::BACKGROUND),
                _ => ("▸", Some(theme::LINE), theme::TEXT),
            };
            let size = egui::vec2(ui.available_width(), ROW - ui.spacing().item_spacing.y);
            let (rect, _) = ui.allocate_exact_size(size, egui::Sense::hover());
            if let Some(fill) = fill {
                (ui.painter()).rect_filled(rect.expand2(egui::vec2(4.0, 2.0)), 4.0, fill);
            }
            for (indent, text) in [(0.0, mark.to_owned()), (18.0, stage.to_string())] {
                let at = rect.left_center() + egui::vec2(indent, 0.0);
                let font = theme::font(theme::TEXT_SIZE);
                (ui.painter()).text(at, Align2::LEFT_CENTER, text, font, colour);
            }
        }
    });
}

fn side_by_side(ui: &mut Ui, comparison: &Comparison) {
    let counts = [
        ("Method", comparison.staged, theme::ORANGE),
        ("Shortest", comparison.shortest, theme::GREEN),
    ];
    ui.label(widgets::dim("Moves to finish"));
    ui.columns(counts.len(), |columns| {
        for (ui, (name, moves, colour)) in columns.iter_mut().zip(counts) {
            ui.vertical_centered(|ui| {
                ui.label(widgets::dim(name));
                let moves = egui::RichText::new(grouped(moves)).font(theme::bold(24.0));
                ui.label(moves.color(colour));
            });
        }
    });
}
