//! One game between two entrants of a tournament, and how a program plays it.

use super::{ConnectFour, ConnectFourAction, play::Play};
use crate::{
    algorithms::games::Game,
    lab::{
        contest::{Contest, Protocol, Side},
        prelude::*,
        ron_text, turns,
    },
};

pub const CONTEST: Contest = Contest {
    protocol: Some(Protocol { prompt, action }),
    ..turns::contest::<ConnectFour>("moves", 6)
};

fn prompt(world: &World) -> (Side, String) {
    let board = &world.resource::<Play>().game;
    let line = match board.history() {
        [] => "-".to_owned(),
        _ => board.to_string(),
    };
    (board.to_move(), line)
}

fn action(world: &World, answer: &str) -> Result<String, String> {
    let board = &world.resource::<Play>().game;
    let width = board.size().width();
    let column = u8::from_str_radix(answer, if answer.len() == 1 { 17 } else { 10 }).ok();
    match column.filter(|column| (1..=width).contains(column)) {
        Some(column) if board.moves().contains(column - 1) => {
            Ok(ron_text::compact(&ConnectFourAction::Drop(column)))
        }
        Some(column) => Err(format!("It answered {column}, and that column is full.")),
        None => Err(format!(
            "It answered “{answer:.40}”, and the columns are 1 to {width}."
        )),
    }
}
