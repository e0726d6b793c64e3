//! What a person does: taking squares, taking moves back, and pasting match codes.

use super::{Noughts, NoughtsAction, NoughtsSetup, Player, play::Play, view::square_at};
use crate::shell::prelude::*;

#[rustfmt::skip]
const SQUARE_KEYS: [(Key, u8); 9] = [
    (Key::Num0, 0), (Key::Num1, 1), (Key::Num2, 2),
    (Key::Num3, 3), (Key::Num4, 4), (Key::Num5, 5),
    (Key::Num6, 6), (Key::Num7, 7), (Key::Num8, 8),
];

pub(super) fn plugin(app: &mut App) {
    app.show::<Noughts>().on_input(listen).controls(buttons);
}

fn listen(
    mut input: ResMut<StageInput>,
    mut controls: ResMut<Controls>,
    stage: Res<Stage>,
    setup: Res<NoughtsSetup>,
) {
    let clicked = input
        .click
        .and_then(|point| square_at(stage.flat_point(point)));
    let typed = std::iter::from_fn(|| input.take_any(&SQUARE_KEYS));
    typed
        .chain(clicked)
        .for_each(|square| controls.act::<Noughts>(NoughtsAction::Take(square)));
    if input.take(Key::Backspace) {
        take_back(&setup, &mut controls);
    }
    if let Some(code) = input.pasted.take() {
        replay(code, &mut controls);
    }
}

fn take_back(setup: &NoughtsSetup, controls: &mut Controls) {
    // Left running, a computer would make the move again at once.
    if ![setup.x, setup.o].contains(&Player::Person) {
        controls.send(Request::Pause);
    }
    controls.act::<Noughts>(NoughtsAction::TakeBack);
}

fn replay(code: String, controls: &mut Controls) {
    controls.act::<Noughts>(NoughtsAction::Replay(code));
    controls.send(Request::Play);
}

fn buttons(
    InMut(ui): InMut<Ui>,
    mut controls: ResMut<Controls>,
    play: Res<Play>,
    setup: Res<NoughtsSetup>,
) {
    let buttons = [
        ("New game", "Start again, with other random games (R)"),
        ("Take back", "Undo the last move (Backspace)"),
    ];
    match widgets::button_row(ui, &buttons, None) {
        Some(0) => controls.send(Request::NewSeed),
        Some(_) => take_back(&setup, &mut controls),
        None => {}
    }
    let help = "Who started, the squares in order, and who won. Paste one here to replay it.";
    if let Some(code) = widgets::record_field(ui, "Match code", help, &play.game.to_string()) {
        replay(code, &mut controls);
    }
}
