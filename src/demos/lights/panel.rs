//! What a person does to the board: pressing, painting, hints and solving.

use super::{
    Lights, LightsAction, LightsSetup, Start, Stride,
    sim::{Light, Play},
    view::cell_at,
    words::describe,
};
use crate::{
    algorithms::lights::{Board, Cell, Solution, Verdict, solve},
    shell::prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    app.show::<Lights>()
        .resource::<Hand>()
        .resource::<Hint>()
        .on_input((point, use_keys, take_paste, follow_board).chain())
        .controls(buttons);
}

#[derive(Resource, Default)]
pub(super) struct Hand {
    /// Toggles single cells instead of pressing.
    pub paints: bool,
    /// Under the pointer, or chosen with the arrows.
    pub cell: Option<Cell>,
    /// What a stroke of paint is turning cells to.
    stroke: Option<bool>,
    pointer: Option<Vec2>,
}

impl Hand {
    fn touch(&self, (row, column): Cell, controls: &mut Controls) {
        if self.paints {
            controls.act::<Lights>(LightsAction::Toggle { row, column });
        } else {
            controls.act::<Lights>(LightsAction::Press { row, column });
        }
    }
}

/// While it is on, it follows the board as that changes.
#[derive(Resource, Default)]
pub(super) struct Hint {
    on: bool,
    /// The revision at which the board was last looked at.
    checked: Option<u64>,
    solution: Following<Board, Solution>,
    /// The latest answer in words. It stays until the next, so that the panel keeps still.
    said: Option<String>,
}

impl Hint {
    pub fn verdict(&self) -> Option<&Verdict> {
        Some(&self.solution.answer()?.verdict)
    }

    fn toggle(&mut self, controls: &mut Controls) {
        *self = Self {
            on: !self.on,
            ..default()
        };
        if self.on {
            controls.send(Request::Pause);
        }
    }
}

fn point(
    mut input: ResMut<StageInput>,
    mut hand: ResMut<Hand>,
    mut controls: ResMut<Controls>,
    stage: Res<Stage>,
    play: Res<Play>,
    lights: Things<Light>,
) {
    let under = |point: Option<Vec2>| cell_at(stage.flat_point(point?), play.size);
    let is_on = |cell| lights.all()[play.size.index(cell)].on;
    if std::mem::replace(&mut hand.pointer, input.hover) != input.hover {
        hand.cell = under(input.hover);
    }
    hand.cell.take_if(|cell| !play.size.contains(*cell));
    // Two quick presses on a cell are not a wish to reset the camera.
    input.double_click &= under(input.hover).is_none();
    if !hand.paints {
        if let Some(cell) = under(input.click) {
            hand.touch(cell, &mut controls);
        }
        return;
    }
    let started = under(input.press).map(|cell| !is_on(cell));
    hand.stroke = started.or(hand.stroke.filter(|_| input.held.is_some()));
    if let Some(lighting) = hand.stroke {
        input.drag = Vec2::ZERO;
        let cell = under(input.held.or(input.press)).filter(|&cell| is_on(cell) != lighting);
        if let Some(cell) = cell {
            hand.touch(cell, &mut controls);
        }
    }
}

fn use_keys(
    mut input: ResMut<StageInput>,
    mut hand: ResMut<Hand>,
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
        let wanted = hand.cell.map_or((0, 0), moved);
        hand.cell = Some(wanted)
            .filter(|&cell| play.size.contains(cell))
            .or(hand.cell);
    }
    if let Some(cell) = hand.cell.filter(|_| input.take(Key::Enter)) {
        hand.touch(cell, &mut controls);
    }
    if playhead.playing && input.take(Key::C) {
        let other = match setup.stride {
            Stride::Cell => Stride::Row,
            Stride::Row => Stride::Cell,
        };
        controls.set("stride", other);
    }
    if input.take(Key::H) {
        hint.toggle(&mut controls);
    }
    if input.take(Key::S) {
        ask_to_solve(&mut hint, &mut controls);
    }
    if input.take(Key::B) {
        switch_hand(&mut hand, &mut controls);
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
fn switch_hand(hand: &mut Hand, controls: &mut Controls) {
    hand.paints ^= true;
    if hand.paints {
        controls.send(Request::Pause);
    }
}

fn follow_board(
    mut hint: ResMut<Hint>,
    mut wake: ResMut<Wake>,
    play: Res<Play>,
    lights: Things<Light>,
    playhead: Res<Playhead>,
) {
    if hint.on && hint.checked.replace(playhead.revision) != Some(playhead.revision) {
        let board = play.board(lights.all());
        if !hint.solution.is_about(&board) {
            hint.solution.ask(board.clone(), move |_| solve(&board));
        }
    }
    if hint.solution.poll() {
        wake.now();
        hint.said = hint.solution.answer().map(describe).or(hint.said.take());
    }
}

fn buttons(
    InMut(ui): InMut<Ui>,
    mut hand: ResMut<Hand>,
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
    let hands = [
        ("Press", "A click flips a cell and its neighbours (B)"),
        ("Paint", "A click flips one cell (B)"),
    ];
    let held = usize::from(hand.paints);
    if widgets::button_row(ui, &hands, Some(held)).is_some_and(|picked| picked != held) {
        switch_hand(&mut hand, &mut controls);
    }
    if hint.on {
        ui.label(hint.said.as_deref().unwrap_or("Solving…"));
    }
}
