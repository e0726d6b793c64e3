//! The score as it stands, and the final score of a match.

use super::{
    super::{TennisState, play::Play, recap::FinalScore, scoring},
    places::colour_of,
};
use crate::{
    algorithms::tennis::{court::Side, score::Score},
    shell::prelude::*,
};

pub(super) const WIDTH: f32 = 226.0;
/// What the card's margins take from the width of the stage.
const MARGINS: f32 = 32.0;

struct Column {
    heading: String,
    width: f32,
    cells: [egui::RichText; 2],
}

impl Column {
    fn new(heading: impl Into<String>, width: f32, cell: impl Fn(Side) -> egui::RichText) -> Self {
        Self {
            heading: heading.into(),
            width,
            cells: Side::BOTH.map(cell),
        }
    }
}

fn standing(score: &Score) -> Vec<Column> {
    let tally = |won: [u32; 2]| move |side: Side| won[side as usize].to_string().into();
    vec![
        Column::new("Sets", 30.0, tally(score.sets)),
        Column::new("Games", 46.0, tally(score.games)),
        Column::new("Points", 42.0, |side| widgets::strong(score.call(side))),
    ]
}

fn set_by_set(result: &FinalScore) -> Vec<Column> {
    let column = |(number, games): (u32, &[u32; 2])| {
        Column::new(format!("Set {number}"), 39.0, |side| {
            let (own, other) = (games[side as usize], games[side.other() as usize]);
            match own > other {
                true => widgets::strong(own.to_string()),
                false => widgets::dim(own.to_string()),
            }
        })
    };
    (1..).zip(&result.sets).map(column).collect()
}

/// `near` is what that player is called.
pub(super) fn show(ui: &mut Ui, play: &Play, state: TennisState, near: &str) {
    let (recap, result) = (&play.recap, play.recap.fresh_result());
    let columns = result.map_or_else(|| standing(&play.score), set_by_set);
    let cells = |ui: &mut Ui, text: &dyn Fn(&Column) -> egui::RichText| {
        for column in columns.iter().rev() {
            ui.add_sized([column.width, 18.0], egui::Label::new(text(column)));
        }
    };
    let call = recap.point.filter(|_| state == TennisState::PointOver);
    let footer = match (result, call, &recap.last_match) {
        (Some(result), ..) => Some(widgets::strong(format!("{} wins the match", result.winner))),
        (_, Some(point), _) => Some(widgets::strong(scoring::call(point.won, point.winner))),
        (.., Some(last)) => Some(widgets::dim(format!(
            "Last match: {}",
            scoring::result(last)
        ))),
        _ => None,
    };
    let width = WIDTH.min(ui.max_rect().width() - MARGINS).max(0.0);
    widgets::corner_card(ui, width, |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(6.0, 2.0);
        let title = widgets::dim(if result.is_some() { "Final" } else { "" });
        widgets::row(ui, title, "", |ui| {
            cells(ui, &|column| widgets::dim(&column.heading));
        });
        for side in Side::BOTH {
            let serves = result.is_none() && play.score.server() == side;
            ui.horizontal(|ui| {
                widgets::bullet(ui, colour_of(side));
                let name = [near, "Far"][side as usize];
                let name = format!("{name}{}", if serves { " •" } else { "" });
                widgets::row(ui, name, "A dot marks the server", |ui| {
                    cells(ui, &|column| column.cells[side as usize].clone());
                });
            });
        }
        if let Some(footer) = footer {
            ui.label(footer);
        }
    });
}

/// Near's figure comes first in each pair.
pub(super) fn show_in_a_line(ui: &mut Ui, score: &Score, near: &str) {
    let text = format!("{near}–Far: {}", scoring::standing(score));
    let width = widgets::text_width(ui, &text).min(ui.max_rect().width() - 2.0 * MARGINS);
    widgets::corner_card(ui, (width + MARGINS).max(0.0), |ui| {
        ui.add(egui::Label::new(text).truncate());
    });
}
