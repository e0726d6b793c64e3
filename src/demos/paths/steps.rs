//! The first search's latest step as lines of pseudocode, and its next as a question.

use itertools::Itertools;

use super::{
    field::Field,
    lane::Lane,
    narration::{brief, merit, tie_break},
};
use crate::{
    algorithms::paths::best_first::{Method, Status},
    lab::{prediction::Key, prelude::*},
};

/// Past this, a frontier is too large to search by eye. One square alone is no question.
const MOST_OPTIONS: usize = 200;

macro_rules! listing {
    ($title:literal, $take:literal, $each:literal, $cost:literal, $test:literal) => {
        Pseudocode {
            title: $title,
            lines: &[
                "frontier = [start]",
                "while frontier is not empty:",
                concat!("  here = ", $take),
                "  if here is the goal:",
                "    follow the arrows back, and stop",
                concat!("  for each ", $each, ":"),
                concat!("    g = g of here + ", $cost),
                concat!("    if next is ", $test, ":"),
                "      note g, and an arrow to here",
                "      put next in the frontier",
                "there is no path",
            ],
        }
    };
}

/// In the order of `Method::ALL`.
#[rustfmt::skip]
static LISTINGS: [Pseudocode; 5] = [
    listing!("Breadth-first search", "the oldest in frontier", "open neighbour, next", "1", "new"),
    listing!("Dijkstra's algorithm", "least g in frontier", "open neighbour, next", "the step's cost", "new, or g is less"),
    listing!("Greedy best-first search", "least h in frontier", "open neighbour, next", "the step's cost", "new"),
    listing!("A*", "least g + h in frontier", "open neighbour, next", "the step's cost", "new, or g is less"),
    listing!("Jump point search", "least g + h in frontier", "jump to a turning, next", "the jump", "new, or g is less"),
];

pub(super) fn work_through(lanes: InOrder<&Lane>, field: Res<Field>) -> Option<Working> {
    let (search, ground) = (&*lanes.iter().next()?.search, &*field.ground);
    let mut working = LISTINGS[search.method as usize].working();
    let Some(here) = search.here else {
        match search.status {
            Status::NoPath => working.at("while").at("there is no path"),
            _ => working
                .set("start", ground.name(field.ends[0]))
                .at("frontier ="),
        };
        return Some(working);
    };
    let known = search.known(here);
    working
        .at("while")
        .set("here", ground.name(here))
        .set("g of here", brief(known.g));
    if search.method.estimates() {
        working.set("h of here", brief(known.h));
    }
    working.at("here =").at("if here");
    if search.status == Status::Found {
        working.at("follow");
    }
    for offer in &search.offers {
        working.set("next", ground.name(offer.square));
        working.set("its old g", offer.before.map_or("none".to_owned(), brief));
        working.set("g", "").at("for each");
        working.set("g", brief(offer.g)).at("g =").at("if next");
        if offer.is_taken {
            working.at("note g").at("put next");
        }
    }
    Some(working)
}

/// Any square that ties with the next is right, since the order of arrival cannot be seen.
pub(super) fn predict(lanes: InOrder<&Lane>, field: Res<Field>) -> Option<Prediction> {
    let lane = lanes.iter().next().filter(|lane| lane.is_searching())?;
    let (search, ground) = (&*lane.search, &*field.ground);
    let next = (search.frontier().next())
        .filter(|_| (2..=MOST_OPTIONS).contains(&search.frontier().len()))?;
    let (known, rank) = (search.known(next), |square| {
        search.rank(search.known(square))
    });
    let options = (search
        .frontier()
        .sorted_by_key(|square| (square.y, square.x)))
    .map(|square| (ground.name(square), rank(square) == rank(next)));
    let name = match search.method {
        Method::BreadthFirst => "breadth-first search",
        Method::Dijkstra => "Dijkstra's algorithm",
        Method::Greedy => "greedy search",
        Method::AStar => "A*",
        Method::JumpPoints => "jump point search",
    };
    let rule = match search.method {
        Method::AStar | Method::JumpPoints => " A tie goes to the least h.",
        _ => "",
    };
    Some(Prediction {
        prompt: format!("Which square will {name} take next?{rule}"),
        key: Key::OneOf(options.collect()),
        ticks: 1,
        why: format!(
            "It takes {}: {}.{}",
            ground.name(next),
            merit(search.method, known),
            tie_break(search, known, search.frontier().nth(1))
        ),
    })
}
