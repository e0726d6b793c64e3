//! What a person does: dropping discs, taking them back, pasting moves and opening games.

use super::{
    ConnectFour, ConnectFourAction, ConnectFourSetup, ConnectFourState, Mode, Seat,
    layout::{self, Aim, Layout},
    league::League,
    league_view::{self, Picked},
    narration,
    play::Play,
};
use crate::{
    algorithms::games::{Move, Side, connect_four::Position},
    shell::{
        board_game::{self, BoardGame, Host},
        prelude::*,
    },
};

#[rustfmt::skip]
const COLUMN_KEYS: [(Key, Move); 9] = [
    (Key::Num1, 0), (Key::Num2, 1), (Key::Num3, 2), (Key::Num4, 3), (Key::Num5, 4),
    (Key::Num6, 5), (Key::Num7, 6), (Key::Num8, 7), (Key::Num9, 8),
];

pub(super) fn plugin(app: &mut App) {
    let at_table = || in_state(ConnectFourState::Tournament);
    let keys = board_game::use_keys::<ConnectFour>;
    app.show::<ConnectFour>()
        .resource::<Aim>()
        .on_input((
            (close_game, keys, take_aim, paste)
                .chain()
                .run_if(not(at_table())),
            league_view::pick.run_if(at_table()),
        ))
        .overlay(board_game::stage_buttons::<ConnectFour>)
        .controls(buttons);
}

impl BoardGame for ConnectFour {
    type Seat = Seat;

    const STRENGTHS: [Seat; 4] = [Seat::Easy, Seat::Medium, Seat::Hard, Seat::Expert];
    const NEW_GAME: ConnectFourAction = ConnectFourAction::NewGame;
    const TAKE_BACK: ConnectFourAction = ConnectFourAction::TakeBack;

    fn seat(setup: &ConnectFourSetup, side: Side) -> Seat {
        setup.seat(side)
    }

    fn set_seat(setup: &mut ConnectFourSetup, side: Side, seat: Seat) {
        match side {
            Side::A => setup.first = seat,
            Side::B => setup.second = seat,
        }
    }

    fn toggle_analysis(setup: &mut ConnectFourSetup) {
        setup.analysis ^= true;
    }

    fn side_name(side: Side) -> &'static str {
        narration::colour_name(side)
    }

    fn colour(side: Side) -> Color32 {
        layout::colour(side)
    }

    fn draw_piece(screen: &mut Batch, at: Vec2, radius: f32, side: Side) {
        layout::draw_disc(screen, at, radius, side);
    }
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

/// In a game of a tournament, Backspace goes back to the table.
fn close_game(mut input: ResMut<StageInput>, mut controls: ResMut<Controls>, league: Res<League>) {
    if league.opened.is_some() && input.take(Key::Backspace) {
        controls.act::<ConnectFour>(ConnectFourAction::Close);
    }
}

fn paste(
    mut input: ResMut<StageInput>,
    mut controls: ResMut<Controls>,
    mut notices: ResMut<Notices>,
    play: Res<Play>,
) {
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

fn buttons(
    InMut(ui): InMut<Ui>,
    mut host: Host<ConnectFour>,
    mut notices: ResMut<Notices>,
    league: Res<League>,
    picked: Res<Picked>,
) {
    let is_tournament = host.setup.mode == Mode::Tournament;
    let back = [("Back to the table", "Go on with the tournament (Backspace)")];
    if !is_tournament {
        host.panel_row(ui);
    } else if league.opened.is_some() && widgets::button_row(ui, &back, None).is_some() {
        host.controls.act::<ConnectFour>(ConnectFourAction::Close);
    }
    let help =
        "The columns played, from 1, with a to g for 10 to 16. Paste a list here to set it out.";
    if (!is_tournament || league.opened.is_some())
        && let Some(list) =
            widgets::record_field(ui, "Move list", help, &host.turns.game.to_string())
    {
        set_out(&list, &host.turns, &mut host.controls, &mut notices);
    }
    if is_tournament {
        league_view::list_games(ui, &league, &picked, &mut host.controls);
    }
}
