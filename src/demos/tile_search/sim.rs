//! The systems that step the three searches and play their solutions.

use std::sync::Arc;

use super::{
    Heuristic, RaceSetup, RaceState, TileSearch,
    audit::{Audit, Estimator},
    lane::{Counts, Lane, Race, Searching, Solution, SpeedLimit, Tree},
    narration::{memory, narrate, outcome, summarise},
    script::SEAT,
    steps,
};
use crate::{
    algorithms::tiles::{
        optimal,
        search::{Method, Search, Status, Storage},
    },
    lab::prelude::*,
};

/// The sketch takes every board until it has this many twigs, and after that one in each tick.
const WHOLE_TWIGS: usize = 200;
const MOST_TWIGS: usize = 1500;
/// A script's lane tries no more boards in a tick once it has taken this many operations.
const OPERATIONS_A_TICK: u64 = 1_000_000;

const START: EventKind = EventKind::plain("start");
const LAYER: EventKind = EventKind::plain("layer");
const FOUND: EventKind = EventKind::notable("found");
const FULL: EventKind = EventKind::notable("out of memory");

pub(super) fn plugin(app: &mut App) {
    app.simulate::<TileSearch>()
        .bulky::<Lane>()
        .component::<Searching>()
        .component::<SpeedLimit>()
        .component::<Counts>()
        .bulky::<Tree>()
        .component::<Solution>()
        .resource::<Race>()
        .derived::<Audit>()
        .on_start(start)
        .on_tick(
            (
                play_solutions,
                (search, take_counts, report)
                    .chain()
                    .run_if(in_state(RaceState::Racing)),
                notice_end,
            )
                .chain(),
        )
        .metrics(measure)
        .pseudocode(steps::work_through)
        .prediction(steps::predict)
        .narration(narrate)
        .summary(summarise);
}

fn start(
    mut commands: Commands,
    setup: Res<RaceSetup>,
    mut streams: ResMut<Streams>,
    mut estimator: Estimator,
) -> Result<(), Refusal> {
    let scramble = || optimal::scramble(setup.depth, streams.get("scramble", 0));
    let typed = setup.typed()?;
    let start = typed.clone().unwrap_or_else(scramble);
    let text = format!("All three searches start from {start}.");
    let cause = estimator.journal.note(START, text);
    let mut audit = Audit::default();
    for method in Method::ALL {
        let mut search = Search::new(&start, method, setup.storage, setup.budget_bytes())?;
        if method == Method::AStar && setup.heuristic == Heuristic::Script {
            audit = Audit::new(&start, &setup, typed.is_none())?;
            let board = search.in_hand().board;
            search.estimate_start(estimator.estimate(&mut audit, board, start.size(), 0));
        }
        let mut counts = Counts::default();
        counts.take(&search, 0);
        let lane = Lane {
            search: Arc::new(search),
        };
        commands.spawn((
            Name::new(lane.name()),
            lane,
            counts,
            Searching { depth: 0, cause },
        ));
    }
    commands.insert_resource(Race { start });
    commands.insert_resource(audit);
    Ok(())
}

/// Has each lane try some boards: one at first, and more the more that it has tried.
fn search(
    mut lanes: Query<(&mut Lane, &mut Tree, &SpeedLimit)>,
    (setup, race): (Res<RaceSetup>, Res<Race>),
    (mut estimator, mut audit): (Estimator, ResMut<Audit>),
) {
    for (mut lane, mut tree, limit) in lanes.iter_mut().filter(|(lane, ..)| lane.is_searching()) {
        let search = Arc::make_mut(&mut lane.search);
        let tries = setup.stride(search.tried()).min(limit.0);
        let is_scripted = search.method() == Method::AStar && setup.heuristic == Heuristic::Script;
        let mut spent = 0;
        for _ in 0..tries {
            let status = match is_scripted {
                false => search.step(),
                true if spent >= OPERATIONS_A_TICK => break,
                true => search.step_estimating(|board, depth| {
                    let estimate = estimator.estimate(&mut audit, board, race.size(), depth);
                    spent += estimator.scripts.cost(SEAT);
                    estimate
                }),
            };
            if status != Status::Searching {
                break;
            }
            if tree.sketch.twigs().len() < WHOLE_TWIGS {
                tree.sketch.trace(&search.path(), MOST_TWIGS);
            }
        }
        let most = match search.status() {
            Status::Found => usize::MAX,
            _ => MOST_TWIGS,
        };
        tree.twig = tree.sketch.trace(&search.path(), most);
    }
}

/// Reads the counts off each search, for the plots.
fn take_counts(mut lanes: Query<(&Lane, &mut Counts), With<Searching>>, clock: Res<Clock>) {
    for (lane, mut counts) in &mut lanes {
        counts.take(&lane.search, clock.tick());
    }
}

/// Notes each depth that a lane finishes, and how its search ends. A lane that has found the goal
/// gets its solution.
fn report(
    mut commands: Commands,
    mut lanes: InOrder<(Entity, &Lane, &mut Searching)>,
    mut journal: ResMut<Journal>,
) {
    for (entity, lane, mut searching) in lanes.iter_mut() {
        let search = &lane.search;
        // Breadth first, a depth is finished as soon as the next has begun.
        if search.method() != Method::AStar {
            for depth in searching.depth..search.in_hand().depth {
                let boards = search.tried_by_depth()[usize::from(depth)];
                let boards = count(boards, "board", "boards");
                let text = format!("{} finishes depth {depth}: {boards}.", lane.name());
                searching.cause = journal.note_because(LAYER, text, [searching.cause]);
            }
        }
        searching.depth = search.in_hand().depth;
        let kind = match search.status() {
            Status::Searching => continue,
            Status::Found => {
                let (moves, playing_for) = (search.path(), 0);
                commands
                    .entity(entity)
                    .insert(Solution { moves, playing_for });
                FOUND
            }
            Status::OutOfMemory => FULL,
        };
        let held = memory(search.bytes() as u64);
        let text = format!("{}, holding {held}.", outcome(lane));
        journal.note_because(kind, text, [searching.cause]);
        commands.entity(entity).remove::<Searching>();
    }
}

/// Plays on through each solution that has been found.
fn play_solutions(mut solutions: Query<&mut Solution>) {
    for mut solution in solutions.iter_mut().filter(|it| it.is_playing()) {
        solution.playing_for += 1;
    }
}

/// Ends the race when no lane is searching, and the run when no solution is playing either.
fn notice_end(
    searching: Query<(), With<Searching>>,
    solutions: Query<&Solution>,
    mut clock: ResMut<Clock>,
    mut next: ResMut<NextState<RaceState>>,
) {
    if !searching.is_empty() {
        return;
    }
    if solutions.iter().any(Solution::is_playing) {
        next.set(RaceState::Playing);
    } else {
        next.set(RaceState::Finished);
        clock.rest();
    }
}

fn measure(
    mut out: ResMut<Readings>,
    lanes: InOrder<(&Lane, &Counts)>,
    audit: Res<Audit>,
    setup: Res<RaceSetup>,
) {
    const PLOTS: [(&str, &str, [&str; 3]); 4] = [
        (
            "Boards tried",
            "",
            ["brute_tried", "seen_tried", "astar_tried"],
        ),
        (
            "Duplicates refused",
            "",
            ["brute_refused", "seen_refused", "astar_refused"],
        ),
        (
            "Frontier",
            "",
            ["brute_frontier", "seen_frontier", "astar_frontier"],
        ),
        (
            "Memory",
            "bytes",
            ["brute_bytes", "seen_bytes", "astar_bytes"],
        ),
    ];
    let lanes: Vec<_> = lanes.iter().collect();
    for (index, (plot, unit, names)) in PLOTS.into_iter().enumerate() {
        for ((lane, counts), name) in lanes.iter().zip(names) {
            let metric = Metric::new(name, lane.name()).plot(plot).unit(unit);
            let metric = if plot == "Frontier" {
                metric
            } else {
                metric.outcome()
            };
            out.put(metric.logarithmic(), counts.all()[index] as f64);
        }
    }
    for (storage, name, label) in [
        (Storage::ParentLinks, "links_bytes", "Links"),
        (Storage::MoveLists, "lists_bytes", "Lists"),
    ] {
        let bytes = lanes
            .iter()
            .map(|(lane, _)| lane.search.bytes_with(storage));
        let metric = Metric::new(name, label).plot("Memory of all three");
        out.put(metric.unit("bytes").featured(), bytes.sum::<usize>() as f64);
    }
    if let (Heuristic::Script, Some((lane, _))) = (setup.heuristic, lanes.last()) {
        let found = (lane.search.status() == Status::Found).then(|| lane.search.in_hand().depth);
        let moves = Metric::new("astar_moves", "A*'s solution").unit("moves");
        out.put(moves.outcome(), found.map(f64::from));
        let caught = Metric::new("overestimates", "Overestimates caught");
        out.put(caught.outcome().headline(), audit.overestimates as f64);
    }
}
