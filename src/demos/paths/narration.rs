//! The sentences that say why a square was next, and why a path is not the shortest.

use itertools::Itertools;

use super::{field::Field, lane::Lane, script::SEAT};
use crate::{
    algorithms::paths::{
        best_first::{BestFirst, Known, Method, Standing, Status},
        ground::{Cost, Ground},
    },
    lab::{prelude::*, words::figure},
};

/// To one decimal place.
pub(super) fn brief(cost: Cost) -> String {
    figure((cost.steps() * 10.0).round() / 10.0)
}

/// To two, which tell a path from one that is a little shorter.
fn length(cost: Cost) -> String {
    ((cost.steps() * 100.0).round() / 100.0).to_string()
}

/// What puts a square at the front of the frontier, as a clause.
pub(super) fn merit(method: Method, Known { g, h, .. }: Known) -> String {
    let [sum, g, h] = [g + h, g, h].map(brief);
    match method {
        Method::BreadthFirst => format!("it has waited longest, and its g is {g}"),
        Method::Dijkstra => format!("it has the least cost so far, g = {g}"),
        Method::Greedy => format!("it looks nearest to the goal, h = {h}"),
        Method::AStar | Method::JumpPoints => {
            format!("it has the least g + h: {g} so far + {h} estimated = {sum}")
        }
    }
}

/// The rule that chose between this square and the next in the frontier, if they tied.
pub(super) fn tie_break(search: &BestFirst, taken: Known, next: Option<IVec2>) -> &'static str {
    let (own, other) = (
        search.rank(taken),
        next.map(|it| search.rank(search.known(it))),
    );
    match other {
        _ if search.method == Method::BreadthFirst => "",
        Some(other) if other == own => " A tie goes to the one that has waited longest.",
        Some(other) if other[0] == own[0] => " A tie goes to the least h.",
        _ => "",
    }
}

fn step(lane: &Lane, ground: &Ground) -> String {
    let (search, name) = (&*lane.search, lane.name());
    let Some(here) = search.here else {
        return format!(
            "{name} begins with only the start in its frontier: the squares that wait their turn."
        );
    };
    let known = search.known(here);
    let is_new = |square| {
        search
            .offers
            .iter()
            .any(|it| it.is_taken && it.square == square)
    };
    let rival = search.frontier().find(|&square| !is_new(square));
    format!(
        "{name} takes {}: {}.{} It adds {} to the frontier.",
        ground.name(here),
        merit(search.method, known),
        tie_break(search, known, rival),
        count(
            search.offers.iter().filter(|it| it.is_taken).count() as u64,
            "square",
            "squares"
        ),
    )
}

pub(super) fn outcome(lane: &Lane, field: &Field) -> String {
    let (name, examined) = (
        lane.name(),
        count(lane.search.examined, "square", "squares"),
    );
    match (lane.search.status, lane.length(field)) {
        (Status::Searching, _) => format!("{name} has examined {examined}."),
        (_, None) => format!("{name} ran out of frontier after {examined}, so there is no path."),
        (_, Some(found)) => match field.least().filter(|&least| least < found) {
            None => format!(
                "{name} found a shortest path, {} long, after {examined}.",
                length(found)
            ),
            Some(least) => format!(
                "{name} found a path {} long after {examined}, but the shortest is {}.",
                length(found),
                length(least)
            ),
        },
    }
}

/// Why the path that it found is longer than it need be, if it is.
fn excuse(lane: &Lane, field: &Field) -> Option<String> {
    let (search, ground, shortest) = (&*lane.search, &*field.ground, field.shortest.as_ref()?);
    lane.length(field)
        .filter(|&found| found > ground.length(shortest))?;
    let overestimate = (0..shortest.len()).filter_map(|place| {
        let (known, truth) = (
            search.known(shortest[place]),
            ground.length(&shortest[place..]),
        );
        (known.h > truth).then_some((shortest[place], known, truth))
    });
    let overestimate =
        overestimate.min_by_key(|(_, known, _)| known.standing != Standing::Frontier);
    Some(match (search.method, overestimate) {
        (Method::BreadthFirst, _) => "It counts steps, and not what they cost.".to_owned(),
        (Method::Greedy, _) => {
            "It heeds only the estimate, and forgets the cost so far.".to_owned()
        }
        (_, Some((square, Known { h, .. }, truth))) => format!(
            "It overestimated: at {}, on the shortest path, h said {} where only {} was left.",
            ground.name(square),
            brief(h),
            brief(truth)
        ),
        (Method::JumpPoints, None) => "Its jumps take all ground to cost the same.".to_owned(),
        (_, None) => {
            "With a weight above 1, it never goes back to a square that is done.".to_owned()
        }
    })
}

pub(super) fn summarise(lanes: InOrder<&Lane>, field: Res<Field>, scripts: Res<Scripts>) -> String {
    let [start, goal] = field.ends.map(|end| field.ground.name(end));
    format!(
        "From {start} to {goal}: {}",
        results(&lanes, &field, &scripts)
    )
}

fn results(lanes: &InOrder<&Lane>, field: &Field, scripts: &Scripts) -> String {
    let told = |lane| {
        [outcome(lane, field)]
            .into_iter()
            .chain(excuse(lane, field))
    };
    let complaint = scripts.complaint(SEAT);
    complaint
        .into_iter()
        .chain(lanes.iter().flat_map(told))
        .join(" ")
}

pub(super) fn narrate(lanes: InOrder<&Lane>, field: Res<Field>, scripts: Res<Scripts>) -> String {
    match (scripts.complaint(SEAT), lanes.iter().next()) {
        (Some(complaint), _) => format!("{complaint} The distance with no walls takes over."),
        (None, Some(lane)) if lane.is_searching() => step(lane, &field.ground),
        _ => results(&lanes, &field, &scripts),
    }
}
