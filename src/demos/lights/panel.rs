//! What a person does to the board: pressing, painting, hints and solving.

use super::jobs::Solve;
use super::{
    Lights, LightsAction, LightsSetup, Start, Stride,
    narration::describe,
    play::{Light, Play},
    tools::{Hint, Tool},
    view::cell_at,
};
use crate::{
    algorithms::lights::{Board, Cell},
    shell::prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    app.show::<Lights>()
        .resource::<Tool>()
        .resource::<Hint>()
        .on_input((point, use_keys, take_paste, follow_board).chain())
        .controls(buttons);
}

fn is_on(lights: &InOrder<&Light>, play: &Play, cell: Cell) -> bool {
    (lights.get(Id::nth(play.size.index(cell)))).is_some_and(|light| light.on)
}

fn point(
    mut input: ResMut<StageInput>,
    mut tool: ResMut<Tool>,
    mut controls: ResMut<Controls>,
    stage: Res<Stage>,
    play: Res<Play>,
    lights: InOrder<&Light>,
) {
    let under = |point: Option<Vec2>| cell_at(stage.flat_point(point?), play.size);
    let is_on = |cell| is_on(&lights, &play, cell);
    if std::mem::replace(&mut tool.pointer, input.hover) != input.hover {
        tool.cell = under(input.hover);
    }
    tool.cell.take_if(|cell| !play.size.contains(*cell));
    // Two quick presses on a cell are not a wish to reset the camera.
    input.double_click &= under(input.hover).is_none();
    if !tool.paints {
        if let Some(cell) = under(input.click) {
            tool.touch(cell, &mut controls);
        }
        return;
    }
    let started = under(input.press).map(|cell| !is_on(cell));
    tool.stroke = started.or(tool.stroke.filter(|_| input.held.is_some()));
    if let Some(lighting) = tool.stroke {
        input.drag = Vec2::ZERO;
        let cell = under(input.held.or(input.press)).filter(|&cell| is_on(cell) != lighting);
        if let Some(cell) = cell {
            tool.touch(cell, &mut controls);
        }
    }
}

fn use_keys(
    mut input: ResMut<StageInput>,
    mut tool: ResMut<Tool>,
    mut hint: ResMut<Hint>,
    mut controls: ResMut<Controls>,
    play: Res<Play>,
    setup: Res<LightsSetup>,
    playhead: Res<Playhead>,
) {
    while let Some((down, right)) = input.take_arrow() {
        let moved = |(row, column): Cell| {
            (
                row.wrapping_add_signed(down),
                column.wrapping_add_signed(right),
            )
        };
        let wanted = tool.cell.map_or((0, 0), moved);
        tool.cell = Some(wanted)
            .filter(|&cell| play.size.contains(cell))
            .or(tool.cell);
    }
    if let Some(cell) = tool.cell.filter(|_| input.take(Key::Enter)) {
        tool.touch(cell, &mut controls);
    }
    if playhead.playing && input.take(Key::C) {
        let other = match setup.stride {
            Stride::Cell => Stride::Row,
            Stride::Row => Stride::Cell,
        };
        controls.edit::<Lights>(move |setup| setup.stride = other);
    }
    if input.take(Key::H) {
        hint.toggle(&mut controls);
    }
    if input.take(Key::S) {
        ask_to_solve(&mut hint, &mut controls);
    }
    if input.take(Key::B) {
        switch_tool(&mut tool, &mut controls);
    }
}

fn take_paste(
    mut input: ResMut<StageInput>,
    mut controls: ResMut<Controls>,
    mut notices: ResMut<Notices>,
) {
    match input.pasted.take().map(|text| Board::read(&text)) {
        Some(Ok(board)) => controls.edit::<Lights>(move |setup| {
            (setup.width, setup.height) = (board.size().width, board.size().height);
            (setup.start, setup.rows) = (Start::Drawn, board.rows().collect());
        }),
        Some(Err(bad)) => notices.refused(format!("line {}: {}", bad.row + 1, bad.fault)),
        None => {}
    }
}

fn ask_to_solve(hint: &mut Hint, controls: &mut Controls) {
    *hint = Hint::default();
    controls.act::<Lights>(LightsAction::Solve);
    controls.send(Request::Play);
}

/// A painter needs the rule to keep still.
fn switch_tool(tool: &mut Tool, controls: &mut Controls) {
    tool.paints ^= true;
    if tool.paints {
        controls.send(Request::Pause);
    }
}

fn follow_board(
    mut hint: ResMut<Hint>,
    mut wake: ResMut<Wake>,
    play: Res<Play>,
    lights: InOrder<&Light>,
    playhead: Res<Playhead>,
) {
    if hint.on && hint.checked.replace(playhead.revision) != Some(playhead.revision) {
        let board = Board::from_fn(play.size, |cell| is_on(&lights, &play, cell));
        if !hint.solution.is_about(&board) {
            hint.solution.ask(board.clone(), Solve(board));
        }
    }
    if hint.solution.poll() {
        wake.now();
        hint.said = hint.solution.answer().map(describe).or(hint.said.take());
    }
}

fn buttons(
    InMut(ui): InMut<Ui>,
    mut tool: ResMut<Tool>,
    mut hint: ResMut<Hint>,
    mut controls: ResMut<Controls>,
) {
    let buttons = [
        ("Shuffle", "A new puzzle, from 1,000 random presses (R)"),
        ("Hint", "Show the fewest presses (H)"),
        ("Solve", "Play the fewest presses (S)"),
    ];
    match widgets::button_row(ui, &buttons, hint.on.then_some(1)) {
        Some(0) => controls.send(Request::NewSeed),
        Some(1) => hint.toggle(&mut controls),
        Some(_) => ask_to_solve(&mut hint, &mut controls),
        None => {}
    }
    let tools = [
        ("Press", "A click flips a cell and its neighbours (B)"),
        ("Paint", "A click flips one cell (B)"),
    ];
    let held = usize::from(tool.paints);
    if widgets::button_row(ui, &tools, Some(held)).is_some_and(|picked| picked != held) {
        switch_tool(&mut tool, &mut controls);
    }
    if hint.on {
        ui.label(hint.said.as_deref().unwrap_or("Solving…"));
    }
}
