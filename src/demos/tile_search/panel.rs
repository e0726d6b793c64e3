//! What a person does to the race: a new scramble, a typed board, the other kind of storage.

use super::{RaceSetup, TileSearch};
use crate::shell::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.show::<TileSearch>()
        .on_input(use_keys)
        .controls(buttons)
        .details(type_board);
}

fn use_keys(mut input: ResMut<StageInput>, mut controls: ResMut<Controls>) {
    if input.take(Key::M) {
        controls.edit::<TileSearch>(|setup| setup.storage = setup.other_storage());
    }
    if let Some(text) = input.pasted.take() {
        controls.edit::<TileSearch>(|setup| setup.board = text);
    }
}

fn buttons(InMut(ui): InMut<Ui>, mut controls: ResMut<Controls>) {
    let button = [(
        "New scramble",
        "Another board, just as far from the goal (R)",
    )];
    if widgets::button_row(ui, &button, None).is_some() {
        controls.send(Request::NewSeed);
    }
}

fn type_board(InMut(ui): InMut<Ui>, mut controls: ResMut<Controls>, setup: Res<RaceSetup>) {
    let example = "Or type a board: 4 1 3 / 7 2 6 / 0 5 8";
    if let Some(text) = widgets::override_entry(ui, example, &setup.board) {
        controls.edit::<TileSearch>(|setup| setup.board = text);
    }
}
