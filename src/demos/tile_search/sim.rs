//! The three lanes, and the systems that step their searches and play their solutions.

use std::sync::Arc;

use super::{
    RaceSetup, RaceState, TileSearch,
    sketch::Sketch,
    words::{memory, narrate, outcome, summarise},
};
use crate::{
    algorithms::tiles::{
        Board, Direction, Packed, Size, optimal,
        search::{Method, Search, Status, Storage},
    },
    lab::{parts::Bulky, prelude::*},
};

/// Keeps a tick short.
const MOST_TRIES_A_TICK: u64 = 10_000;
/// The sketch takes every board until it has this many twigs, and after that one in each tick.
const WHOLE_TWIGS: usize = 200;
const MOST_TWIGS: usize = 1500;
/// More samples than this are thinned.
const MOST_SAMPLES: usize = 128;
pub(super) const TICKS_A_MOVE: usize = 3;

const START: EventKind = EventKind::plain("start");
const LAYER: EventKind = EventKind::plain("layer");
const FOUND: EventKind = EventKind::notable("found");
const FULL: EventKind = EventKind::notable("out of memory");

pub(super) fn plugin(app: &mut App) {
    app.simulate::<TileSearch>()
        .bulky_thing::<Lane>()
        .resource::<Race>()
        .on_start(start)
        .on_tick(
            (
                play_solutions,
                search.run_if(in_state(RaceState::Racing)),
                notice_end,
            )
                .chain(),
        )
        .metrics(measure)
        .narration(narrate)
        .summary(summarise);
}

/// One search. The lanes are spawned in the order of [`Method::ALL`].
#[derive(Component, Debug, Clone, Serialize)]
pub struct Lane {
    /// Shared with checkpoints, so that one which has stopped is not copied again.
    pub(super) search: Arc<Search>,
    pub(super) sketch: Sketch,
    /// The twig of the board in hand, or the nearest above it.
    pub(super) twig: usize,
    /// A tick, and [`Lane::counts`] at that tick.
    pub(super) samples: Vec<(u64, [u64; 4])>,
    solution: Vec<Direction>,
    /// How long the solution has been playing.
    played_ticks: usize,
    cause: EventId,
}

#[derive(Resource, Debug, Clone, Serialize)]
pub(super) struct Race {
    start: Board,
}

impl Race {
    pub fn size(&self) -> Size {
        self.start.size()
    }
}

impl Bulky for Lane {
    fn footprint(&self) -> usize {
        self.search.footprint() + size_of_val(self.sketch.twigs()) + size_of_val(&self.samples[..])
    }
}

impl Lane {
    pub(super) fn name(&self) -> &'static str {
        ["Brute force", "No repeats", "A*"][self.search.method() as usize]
    }

    /// Boards tried, duplicates refused, boards in the frontier, and bytes.
    pub(super) fn counts(&self) -> [u64; 4] {
        let search = &self.search;
        let [frontier, bytes] = [search.frontier(), search.bytes()].map(|it| it as u64);
        [search.tried(), search.refused(), frontier, bytes]
    }

    /// How many of the solution's moves have been played, once there is one.
    pub(super) fn played(&self) -> Option<usize> {
        (self.search.status() == Status::Found).then_some(self.played_ticks / TICKS_A_MOVE)
    }

    pub(super) fn is_searching(&self) -> bool {
        self.search.status() == Status::Searching
    }

    fn is_playing(&self) -> bool {
        self.played()
            .is_some_and(|moves| moves < self.solution.len())
    }

    /// The board in hand or, at the end, the board that the solution has reached.
    pub(super) fn shown(&self, race: &Race) -> Packed {
        let played = self.played().and_then(|moves| {
            let mut board = race.start.clone();
            for &direction in &self.solution[..moves] {
                board.slide(direction);
            }
            Packed::new(&board).ok()
        });
        played.unwrap_or(self.search.in_hand().board)
    }

    fn try_boards(&mut self, speed_up: u64) {
        let search = Arc::make_mut(&mut self.search);
        let tries = (1 + search.tried() * speed_up / 100).min(MOST_TRIES_A_TICK);
        for _ in 0..tries {
            if search.step() != Status::Searching {
                break;
            }
            if self.sketch.twigs().len() < WHOLE_TWIGS {
                self.sketch.trace(&search.path(), MOST_TWIGS);
            }
        }
        let path = search.path();
        if search.status() == Status::Found {
            self.twig = self.sketch.trace(&path, usize::MAX);
            self.solution = path;
        } else {
            self.twig = self.sketch.trace(&path, MOST_TWIGS);
        }
    }

    /// Keeps the samples about evenly spaced, with the latest always last.
    fn sample(&mut self, tick: u64) {
        let spacing = (tick / MOST_SAMPLES as u64 + 1).next_power_of_two();
        self.samples.retain(|(at, _)| at.is_multiple_of(spacing));
        self.samples.push((tick, self.counts()));
    }
}

fn start(
    mut commands: Commands,
    setup: Res<RaceSetup>,
    mut streams: ResMut<Streams>,
    mut journal: ResMut<Journal>,
) -> Result<(), Refusal> {
    let scramble = || optimal::scramble(setup.depth, streams.get("scramble", 0));
    let start = setup.typed()?.unwrap_or_else(scramble);
    let cause = journal.note(START, format!("All three searches start from {start}."));
    for method in Method::ALL {
        let search = Search::new(&start, method, setup.storage, setup.budget_bytes())?;
        let mut lane = Lane {
            search: Arc::new(search),
            sketch: Sketch::new(),
            twig: 0,
            samples: Vec::new(),
            solution: Vec::new(),
            played_ticks: 0,
            cause,
        };
        lane.sample(0);
        commands.spawn(lane);
    }
    commands.insert_resource(Race { start });
    Ok(())
}

fn search(
    mut lanes: Query<&mut Lane>,
    setup: Res<RaceSetup>,
    clock: Res<Clock>,
    mut journal: ResMut<Journal>,
) {
    for mut lane in lanes.iter_mut().filter(|lane| lane.is_searching()) {
        let depth_before = lane.search.in_hand().depth;
        lane.try_boards(setup.speed_up);
        lane.sample(clock.tick());
        // Breadth first, a depth is finished as soon as the next has begun.
        if lane.search.method() != Method::AStar {
            for depth in depth_before..lane.search.in_hand().depth {
                let boards = lane.search.tried_by_depth()[usize::from(depth)];
                let boards = count(boards, "board", "boards");
                let text = format!("{} finishes depth {depth}: {boards}.", lane.name());
                lane.cause = journal.note_because(LAYER, text, [lane.cause]);
            }
        }
        let kind = match lane.search.status() {
            Status::Searching => continue,
            Status::Found => FOUND,
            Status::OutOfMemory => FULL,
        };
        let held = memory(lane.search.bytes() as u64);
        let text = format!("{}, holding {held}.", outcome(&lane));
        lane.cause = journal.note_because(kind, text, [lane.cause]);
    }
}

fn play_solutions(mut lanes: Query<&mut Lane>) {
    for mut lane in lanes.iter_mut().filter(|lane| lane.is_playing()) {
        lane.played_ticks += 1;
    }
}

fn notice_end(
    lanes: Query<&Lane>,
    mut clock: ResMut<Clock>,
    mut next: ResMut<NextState<RaceState>>,
) {
    if lanes.iter().any(Lane::is_searching) {
        return;
    }
    if lanes.iter().any(Lane::is_playing) {
        next.set(RaceState::Playing);
    } else {
        next.set(RaceState::Finished);
        clock.rest();
    }
}

fn measure(mut out: ResMut<Readings>, lanes: Things<Lane>) {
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
    for (index, (plot, unit, names)) in PLOTS.into_iter().enumerate() {
        for (lane, name) in lanes.all().iter().zip(names) {
            let metric = Metric::new(name, lane.name()).plot(plot).unit(unit);
            let metric = if plot == "Frontier" {
                metric
            } else {
                metric.outcome()
            };
            out.put(metric.logarithmic(), lane.counts()[index] as f64);
        }
    }
    for (storage, name, label) in [
        (Storage::ParentLinks, "links_bytes", "Links"),
        (Storage::MoveLists, "lists_bytes", "Lists"),
    ] {
        let bytes = lanes
            .all()
            .iter()
            .map(|lane| lane.search.bytes_with(storage));
        let metric = Metric::new(name, label).plot("Memory of all three");
        out.put(metric.unit("bytes").featured(), bytes.sum::<usize>() as f64);
    }
}
