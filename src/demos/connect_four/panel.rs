//! What a person does: dropping discs, taking them back, pasting moves and opening games.

use super::{
    ConnectFour, ConnectFourAction, ConnectFourSetup, ConnectFourState, Mode, Seat,
    layout::{Aim, Layout},
    league::League,
    league_view::{self, Picked},
    play::Play,
};
use crate::{
    algorithms::games::{Move, connect_four::Position},
    shell::prelude::*,
};

#[rustfmt::skip]
const COLUMN_KEYS: [(Key, Move); 9] = [
    (Key::Num1, 0), (Key::Num2, 1), (Key::Num3, 2), (Key::Num4, 3), (Key::Num5, 4),
    (Key::Num6, 5), (Key::Num7, 6), (Key::Num8, 7), (Key::Num9, 8),
];

pub(super) fn plugin(app: &mut App) {
    let at_table = || in_state(ConnectFourState::Tournament);
    app.show::<ConnectFour>()
        .resource::<Aim>()
        .on_input((
            (take_aim, use_keys).chain().run_if(not(at_table())),
            league_view::pick.run_if(at_table()),
        ))
        .controls(buttons);
}

fn take_aim(
    mut input: ResMut<StageInput>,
    mut aim: ResMut<Aim>,
    mut controls: ResMut<Controls>,
    layout: Res<Layout>,
    setup: Res<ConnectFourSetup>,
) {
    if std::mem::replace(&mut aim.pointer, input.hover) != input.hover {
        aim.column = input.hover.and_then(|point| layout.column_at(point));
    }
    while let Some(step) = input.take_any(&[(Key::ArrowLeft, -1), (Key::ArrowRight, 1)]) {
        let moved = |column: Move| column.saturating_add_signed(step).min(setup.width - 1);
        aim.column = Some(aim.column.map_or(setup.width / 2, moved));
    }
    let clicked = input.click.and_then(|point| layout.column_at(point));
    let entered = aim.column.filter(|_| input.take(Key::Enter));
    let typed = std::iter::from_fn(|| input.take_any(&COLUMN_KEYS));
    for column in typed.chain(clicked).chain(entered) {
        controls.act::<ConnectFour>(ConnectFourAction::Drop(column + 1));
    }
}

fn use_keys(
    mut input: ResMut<StageInput>,
    mut controls: ResMut<Controls>,
    mut notices: ResMut<Notices>,
    play: Res<Play>,
    setup: Res<ConnectFourSetup>,
) {
    if input.take(Key::Backspace) {
        go_back(&setup, &mut controls);
    }
    if input.take(Key::A) {
        controls.edit::<ConnectFour>(|setup| setup.analysis ^= true);
    }
    if let Some(list) = input.pasted.take() {
        set_out(&list, &play, &mut controls, &mut notices);
    }
}

fn set_out(list: &str, play: &Play, controls: &mut Controls, notices: &mut Notices) {
    match Position::read(play.game.size(), list) {
        Ok(Position { board, passed_over }) => {
            if !passed_over.is_empty() {
                notices.done(format!("Read {board}, passing over “{passed_over}”."));
            }
            controls.act::<ConnectFour>(ConnectFourAction::SetOut(board.to_string()));
        }
        Err(fault) => notices.refused(fault),
    }
}

fn go_back(setup: &ConnectFourSetup, controls: &mut Controls) {
    if setup.mode == Mode::Tournament {
        return controls.act::<ConnectFour>(ConnectFourAction::Close);
    }
    // Left running, a computer would make the move again at once.
    if ![setup.first, setup.second].contains(&Seat::Person) {
        controls.send(Request::Pause);
    }
    controls.act::<ConnectFour>(ConnectFourAction::TakeBack);
}

fn buttons(
    InMut(ui): InMut<Ui>,
    mut controls: ResMut<Controls>,
    mut notices: ResMut<Notices>,
    play: Res<Play>,
    league: Res<League>,
    picked: Res<Picked>,
    setup: Res<ConnectFourSetup>,
) {
    let buttons: &[_] = match (setup.mode, league.opened) {
        (Mode::Game, _) => &[
            ("New game", "Start again, with other imagined games (R)"),
            ("Take back", "Undo the last move (Backspace)"),
        ],
        (Mode::Tournament, Some(_)) => {
            &[("Back to the table", "Go on with the tournament (Backspace)")]
        }
        (Mode::Tournament, None) => &[],
    };
    if !buttons.is_empty() {
        match widgets::button_row(ui, buttons, None) {
            Some(0) if setup.mode == Mode::Game => controls.send(Request::NewSeed),
            Some(_) => go_back(&setup, &mut controls),
            None => {}
        }
        let help = "The columns played, from 1, with a to g for 10 to 16. Paste a list here to set it out.";
        if let Some(list) = widgets::record_field(ui, "Move list", help, &play.game.to_string()) {
            set_out(&list, &play, &mut controls, &mut notices);
        }
    }
    if setup.mode == Mode::Tournament {
        league_view::list_games(ui, &league, &picked, &mut controls);
    }
}
