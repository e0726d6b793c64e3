//! What a game is made of: the discs, the turns, and what a computer player thinks.

use crate::{
    algorithms::games::{
        Side,
        connect_four::{Board, Decision, smart::Survey},
        tally::MoveTallies,
    },
    lab::{grid::GridCell, prelude::*, turns::Turns},
};

pub(super) type Play = Turns<Board>;

/// A disc of this side. Their ids are in the order of play.
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq, Serialize)]
#[require(Id)]
pub(super) struct Disc(pub Side);

pub(super) fn discs_of(board: &Board) -> Vec<(Disc, GridCell)> {
    let cells = (board.discs()).map(|cell| GridCell::new(cell.column.into(), cell.row.into()));
    Side::BOTH
        .map(Disc)
        .into_iter()
        .cycle()
        .zip(cells)
        .collect()
}

#[derive(Resource, Debug, Clone, Default, Serialize)]
pub(super) struct Mind {
    /// What a computer player is thinking, or thought before the last disc.
    pub thought: Option<Thought>,
}

#[derive(Debug, Clone, Serialize)]
pub(super) struct Thought {
    pub side: Side,
    pub survey: Option<Survey>,
    pub decision: Option<Decision>,
}

impl Thought {
    /// The imagined games, by column.
    pub fn tallies(&self) -> MoveTallies {
        let of_tree = || self.decision.as_ref()?.reason.tree().cloned();
        self.survey
            .as_ref()
            .map(Survey::by_column)
            .or_else(of_tree)
            .unwrap_or_default()
    }
}
