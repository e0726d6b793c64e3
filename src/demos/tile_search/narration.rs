//! The sentences that say how the race stands.

use itertools::Itertools;

use super::{audit::Audit, lane::Lane, script::SEAT};
use crate::{
    algorithms::tiles::search::{Method, Status},
    lab::prelude::*,
};

/// In decimal units, as the budget is.
pub(super) fn memory(bytes: u64) -> String {
    match bytes as f64 {
        bytes @ 1e6.. => format!("{:.1} MB", bytes / 1e6),
        bytes @ 1e3.. => format!("{:.1} kB", bytes / 1e3),
        bytes => format!("{bytes} B"),
    }
}

/// The depth of the board in hand, which at the end is the length of the solution.
pub(super) fn moves(lane: &Lane) -> String {
    count(lane.search.in_hand().depth.into(), "move", "moves")
}

/// How one search stands, as a clause.
pub(super) fn outcome(lane: &Lane) -> String {
    let (name, tried) = (lane.name(), count(lane.search.tried(), "board", "boards"));
    match lane.search.status() {
        Status::Searching => format!("{name} has tried {tried}"),
        Status::Found => format!("{name} found a solution of {} after {tried}", moves(lane)),
        Status::OutOfMemory => format!("{name} ran out of memory after {tried}"),
    }
}

/// How many times more boards the last finished depth had than the one before.
fn growth(lane: &Lane) -> f64 {
    match lane.search.tried_by_depth() {
        [.., before, last, _] => *last as f64 / *before as f64,
        _ => 2.0,
    }
}

/// Once every search has stopped.
fn result(lanes: [&Lane; 3]) -> String {
    let (found, full): (Vec<_>, Vec<_>) = lanes
        .into_iter()
        .partition(|lane| lane.search.status() == Status::Found);
    let names = |some: &[&Lane]| match some.len() == lanes.len() {
        true => "All three".to_owned(),
        false => some.iter().map(|lane| lane.name()).join(" and "),
    };
    let failure = full
        .first()
        .map(|_| format!("{} ran out of memory.", names(&full)));
    let success = found.first().map(|lane| {
        format!(
            "{} found a shortest solution: {}.",
            names(&found),
            moves(lane)
        )
    });
    failure.into_iter().chain(success).join(" ")
}

/// How a script's search stands, beside Manhattan distance's.
fn verdict(astar: &Lane, name: &str, audit: &Audit) -> String {
    let length = usize::from(astar.search.in_hand().depth);
    let shortness = match audit.shortest {
        _ if astar.search.status() != Status::Found => String::new(),
        Some(shortest) if shortest < length => format!(", but the shortest has {shortest} moves"),
        Some(_) => ", and none is shorter".to_owned(),
        None => String::new(),
    };
    let rival = match audit.to_beat {
        Some(boards) => format!("needs {}", count(boards, "board", "boards")),
        None => "runs out of memory".to_owned(),
    };
    let outcome = outcome(astar);
    match &audit.caught {
        Some(notice) => format!("{notice} {outcome}{shortness}."),
        None => format!("With {name}, {outcome}{shortness}. Manhattan distance {rival}."),
    }
}

fn of_script(astar: &Lane, scripts: &Scripts, audit: &Audit) -> Option<String> {
    Some(match scripts.complaint(SEAT) {
        Some(complaint) => format!("{complaint} Manhattan distance takes over."),
        None => verdict(astar, scripts.name(SEAT)?, audit),
    })
}

pub(super) fn narrate(
    lanes: InOrder<&Lane>,
    journal: Res<Journal>,
    scripts: Res<Scripts>,
    audit: Res<Audit>,
) -> String {
    let Some(lanes @ [brute, seen, astar]) = lanes.iter().collect_array() else {
        return String::new();
    };
    if let Some(sentence) = of_script(astar, &scripts, &audit) {
        sentence
    } else if brute.search.tried() == 0 {
        journal.latest().unwrap_or_default().to_owned()
    } else if astar.is_searching() {
        let node = astar.search.in_hand();
        format!(
            "A* tries the board with the least total, {} so far + {} to go at least; \
             the others go through every board in order of depth.",
            node.depth,
            node.priority - u16::from(node.depth)
        )
    } else if seen.is_searching() {
        format!(
            "{}. No repeats is at depth {}, and has refused {} that it had seen.",
            outcome(astar),
            seen.search.in_hand().depth,
            count(seen.search.refused(), "board", "boards")
        )
    } else if brute.is_searching() {
        format!(
            "Brute force is only at depth {}: it keeps undoing its own moves, \
             so each depth has {:.1} times the boards of the last.",
            brute.search.in_hand().depth,
            growth(brute)
        )
    } else {
        result(lanes)
    }
}

pub(super) fn summarise(lanes: InOrder<&Lane>, scripts: Res<Scripts>, audit: Res<Audit>) -> String {
    let told = |lane: &Lane| {
        let scripted =
            (lane.search.method() == Method::AStar).then(|| of_script(lane, &scripts, &audit));
        scripted
            .flatten()
            .unwrap_or_else(|| format!("{}.", outcome(lane)))
    };
    lanes.iter().map(told).join(" ")
}
