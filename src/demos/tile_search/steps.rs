//! One search's latest board as lines of pseudocode, and its next as a question.

use itertools::Itertools;

use super::{RaceSetup, lane::Lane};
use crate::{
    algorithms::tiles::search::{Method, Node, Search, Status},
    lab::{prediction::Key, prelude::*},
};

/// One for each letter, and as many as the stage can show.
const MOST_OPTIONS: usize = 24;

macro_rules! listing {
    ($title:literal, $take:literal, $($admit:literal),+) => {
        Pseudocode {
            title: $title,
            lines: &[
                "frontier = [start]",
                "while there is memory left:",
                concat!("  board = ", $take),
                "  if board is the goal:",
                "    play the moves that led to it",
                "  for each tile beside the blank:",
                "    child = board, with tile slid",
                $($admit),+
            ],
        }
    };
}

/// In the order of `Method::ALL`.
#[rustfmt::skip]
static LISTINGS: [Pseudocode; 3] = [
    listing!("Brute force", "the oldest in frontier", "    put child in the frontier"),
    listing!("Breadth-first search", "the oldest in frontier", "    if child is new:", "      put child in the frontier"),
    listing!("A*", "least g + h in frontier", "    if child is new, or g is less:", "      put child in the frontier"),
];

pub(super) fn shown<'a>(
    mut lanes: impl Iterator<Item = &'a Lane>,
    setup: &RaceSetup,
) -> Option<&'a Lane> {
    lanes.find(|lane| lane.search.method() == setup.shown.method())
}

/// What a search ranks a board by: "2 + 5 = 7", or "depth 2".
pub(super) fn merit(method: Method, node: Node) -> String {
    match method {
        Method::AStar => format!("{} + {} = {}", node.depth, node.estimate(), node.priority),
        Method::Brute | Method::Seen => format!("depth {}", node.depth),
    }
}

/// The frontier in an order that gives nothing away, with a letter for each board.
pub(super) fn lettered(search: &Search) -> impl Iterator<Item = (String, Node)> {
    let boards = search
        .waiting()
        .take(MOST_OPTIONS)
        .sorted_by_key(|node| (node.board.0, node.depth));
    ('A'..).map(String::from).zip(boards)
}

pub(super) fn work_through(lanes: Query<&Lane>, setup: Res<RaceSetup>) -> Option<Working> {
    let search = &*shown(lanes.iter(), &setup)?.search;
    let (method, node) = (search.method(), search.in_hand());
    let mut working = LISTINGS[method as usize].working();
    if search.tried() == 0 {
        working.at("frontier =");
        return Some(working);
    }
    working
        .set("boards tried", grouped(search.tried()))
        .at("while")
        .set("g", node.depth);
    if method == Method::AStar {
        working.set("h", node.estimate());
    }
    working.at("board =").at("if board");
    match search.status() {
        Status::Found => _ = working.at("play"),
        Status::OutOfMemory => _ = working.at("while"),
        Status::Searching => {}
    }
    for (tile, is_admitted) in search.children() {
        working.set("tile", tile).set("child", "").at("for each");
        working
            .set("child", if is_admitted { "new" } else { "seen before" })
            .at("child =");
        if method != Method::Brute {
            working.at("if child");
        }
        if is_admitted {
            working.at("put child");
        }
    }
    Some(working)
}

/// Any board that ties with the next is right, since the order of arrival cannot be seen.
pub(super) fn predict(lanes: Query<&Lane>, setup: Res<RaceSetup>) -> Option<Prediction> {
    let lane = shown(lanes.iter(), &setup).filter(|lane| lane.is_searching())?;
    let search = &*lane.search;
    let is_fair =
        (2..=MOST_OPTIONS).contains(&search.frontier()) && setup.stride(search.tried()) == 1;
    let next = search.waiting().next().filter(|_| is_fair)?;
    let ties = |node: Node| (node.priority, node.depth) == (next.priority, next.depth);
    let (rule, reason) = match search.method() {
        Method::AStar => (
            " A tie goes to the least h.",
            "No board that waits has a smaller g + h",
        ),
        _ => ("", "No board that waits is fewer moves from the start"),
    };
    Some(Prediction {
        prompt: format!("{}: which board will it try next?{rule}", lane.name()),
        key: Key::OneOf(
            lettered(search)
                .map(|(letter, node)| (letter, ties(node)))
                .collect(),
        ),
        why: format!("{reason}: {}.", merit(search.method(), next)),
        ticks: 1,
    })
}
