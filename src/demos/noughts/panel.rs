//! What a person does: taking squares, taking moves back, and pasting match codes.

use super::{Noughts, NoughtsAction, NoughtsSetup, Player, marks, narration};
use crate::{
    algorithms::games::Side,
    shell::{
        board_game::{self, BoardGame, Host},
        prelude::*,
    },
};

#[rustfmt::skip]
const SQUARE_KEYS: [(Key, u8); 9] = [
    (Key::Num0, 0), (Key::Num1, 1), (Key::Num2, 2),
    (Key::Num3, 3), (Key::Num4, 4), (Key::Num5, 5),
    (Key::Num6, 6), (Key::Num7, 7), (Key::Num8, 8),
];

pub(super) fn plugin(app: &mut App) {
    app.show::<Noughts>()
        .on_input((board_game::use_keys::<Noughts>, listen).chain())
        .overlay(board_game::stage_buttons::<Noughts>)
        .controls(buttons);
}

impl BoardGame for Noughts {
    type Seat = Player;

    const STRENGTHS: [Player; 4] = [Player::Easy, Player::Medium, Player::Hard, Player::Expert];
    const NEW_GAME: NoughtsAction = NoughtsAction::NewGame;
    const TAKE_BACK: NoughtsAction = NoughtsAction::TakeBack;

    fn seat(setup: &NoughtsSetup, side: Side) -> Player {
        setup.player(side)
    }

    fn set_seat(setup: &mut NoughtsSetup, side: Side, player: Player) {
        match side {
            Side::A => setup.x = player,
            Side::B => setup.o = player,
        }
    }

    fn toggle_analysis(setup: &mut NoughtsSetup) {
        setup.exact ^= true;
    }

    fn side_name(side: Side) -> &'static str {
        narration::letter(side)
    }

    fn colour(side: Side) -> Color32 {
        marks::colour(side)
    }

    fn draw_piece(screen: &mut Batch, at: Vec2, radius: f32, side: Side) {
        marks::draw_mark(screen, side, at, radius, radius * 0.25, marks::colour(side));
    }
}

fn listen(mut input: ResMut<StageInput>, mut controls: ResMut<Controls>, stage: Res<Stage>) {
    let clicked = input
        .click
        .and_then(|point| marks::square_at(stage.flat_point(point)));
    let typed = std::iter::from_fn(|| input.take_any(&SQUARE_KEYS));
    typed
        .chain(clicked)
        .for_each(|square| controls.act::<Noughts>(NoughtsAction::Take(square)));
    if let Some(code) = input.pasted.take() {
        replay(code, &mut controls);
    }
}

fn replay(code: String, controls: &mut Controls) {
    controls.act::<Noughts>(NoughtsAction::Replay(code));
    controls.send(Request::Play);
}

fn buttons(InMut(ui): InMut<Ui>, mut host: Host<Noughts>) {
    host.panel_row(ui);
    let help = "Who started, the squares in order, and who won. Paste one here to replay it.";
    if let Some(code) = widgets::record_field(ui, "Match code", help, &host.turns.game.to_string())
    {
        replay(code, &mut host.controls);
    }
}
