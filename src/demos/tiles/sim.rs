//! The tiles, and the systems that slide them.

use std::collections::VecDeque;

use itertools::Itertools;

use super::{
    Tiles, TilesAction, TilesSetup, TilesState,
    words::{narrate, outcome, summarise},
};
use crate::{
    algorithms::{
        progress::{Cancelled, Progress},
        tiles::{
            Board, Direction, Size,
            optimal::{self, Puzzle},
            staged::{self, Reason, Solver, Spread, Stage, Step},
        },
    },
    lab::prelude::*,
};

const START: EventKind = EventKind::plain("start");
const CARRY: EventKind = EventKind::plain("carry");
const DEAD_END: EventKind = EventKind::notable("dead end");
const TILE_LOCKED: EventKind = EventKind::plain("tile locked");
const PAIR_LOCKED: EventKind = EventKind::notable("pair locked");
const BY_HAND: EventKind = EventKind::notable("by hand");
const SHORTEST: EventKind = EventKind::notable("shortest");
const SOLVED: EventKind = EventKind::notable("solved");

pub(super) fn plugin(app: &mut App) {
    app.simulate::<Tiles>()
        .thing::<Tile>()
        .resource::<Play>()
        .on_start(start)
        .on_tick(
            (
                step_solver.run_if(in_state(TilesState::Staged)),
                (hear_shortest, play_shortest)
                    .chain()
                    .run_if(in_state(TilesState::Shortest)),
                choose_state,
            )
                .chain(),
        )
        .on_action(act.pipe(settle))
        .on_setting(choose_state)
        .metrics(measure)
        .narration(narrate)
        .summary(summarise);
}

/// The tiles are spawned in the order of their numbers, from the blank, which is 0.
#[derive(Component, Debug, Clone, Copy, Serialize)]
pub struct Tile {
    pub number: u16,
    /// Counted row by row from the top left.
    pub cell: usize,
}

/// How far the solving has got.
#[derive(Resource, Debug, Clone, Serialize)]
pub(super) struct Play {
    pub size: Size,
    pub solver: Solver,
    pub moves: u64,
    pub moves_by_hand: u64,
    pub is_solved: bool,
    wants_shortest: bool,
    /// What the two solvers made of the board when the shortest was asked for. Its moves are used
    /// up as they are played.
    pub comparison: Option<Comparison>,
    /// The event that the present course of things goes back to.
    cause: EventId,
}

/// The staged method and a shortest solution, from the same board.
#[derive(Debug, Clone, Serialize)]
pub(super) struct Comparison {
    pub staged: u64,
    pub shortest: u64,
    pub moves: VecDeque<Direction>,
}

impl Comparison {
    /// The long work of comparing the two on `board`, unless it is too large to search.
    pub fn job(
        board: &Board,
    ) -> Result<impl Fn(&Progress) -> Result<Self, Cancelled> + use<>, Refusal> {
        let puzzle = Puzzle::new(board)?;
        let staged = staged::solve(board)?.moves.len() as u64;
        Ok(move |progress: &Progress| {
            let moves = optimal::solve(puzzle.clone(), progress)?.moves;
            Ok(Self {
                staged,
                shortest: moves.len() as u64,
                moves: moves.into(),
            })
        })
    }
}

impl Play {
    pub fn board(&self, tiles: &[Tile]) -> Board {
        let mut numbers = vec![0; tiles.len()];
        for tile in tiles {
            numbers[tile.cell] = tile.number;
        }
        Board::new(self.size, numbers).expect("each tile has a cell of its own")
    }

    /// Puts the tiles where `board` has them. They have slid along one line, a move for each cell.
    fn record(&mut self, tiles: &mut [Tile], board: &Board) {
        self.moves += self.size.distance(tiles[0].cell, board.blank()) as u64;
        for (cell, &number) in board.tiles().iter().enumerate() {
            tiles[usize::from(number)].cell = cell;
        }
    }

    /// After moves that were not the solver's own, it takes the board as it finds it.
    fn take_stock(&mut self, board: &Board) {
        self.solver = Solver::new(board).expect("slides keep a board solvable");
        self.is_solved = board.is_solved();
    }

    fn state(&self, setup: &TilesSetup) -> TilesState {
        if self.is_solved {
            TilesState::Solved
        } else if self.wants_shortest {
            TilesState::Shortest
        } else if setup.solver {
            TilesState::Staged
        } else {
            TilesState::ByHand
        }
    }
}

fn start(
    mut commands: Commands,
    setup: Res<TilesSetup>,
    mut streams: ResMut<Streams>,
    mut journal: ResMut<Journal>,
    mut next: ResMut<NextState<TilesState>>,
) -> Result<(), Refusal> {
    let board = match setup.typed()? {
        Some(board) => board,
        None => Board::shuffled(setup.size()?, streams.get("shuffle", 0)),
    };
    let steps = count(board.manhattan() as u64, "step", "steps");
    let text = format!("The tiles start {steps} from home in all.");
    let play = Play {
        size: board.size(),
        solver: Solver::new(&board)?,
        moves: 0,
        moves_by_hand: 0,
        is_solved: board.is_solved(),
        wants_shortest: false,
        comparison: None,
        cause: journal.note(START, text),
    };
    next.set(play.state(&setup));
    commands.insert_resource(play);
    let tiles = (board.tiles().iter().enumerate()).map(|(cell, &number)| Tile { number, cell });
    commands.spawn_batch(tiles.sorted_by_key(|tile| tile.number));
    Ok(())
}

fn step_solver(
    mut tiles: ThingsMut<Tile>,
    mut play: ResMut<Play>,
    setup: Res<TilesSetup>,
    mut journal: ResMut<Journal>,
) {
    let mut board = play.board(tiles.all());
    let spread = match setup.slow {
        true => Spread::PassByPass,
        false => Spread::AtOnce,
    };
    let finished_before = play.solver.finished_stages();
    let step = play.solver.step(&mut board, spread);
    for index in finished_before..play.solver.finished_stages() {
        let (kind, text) = match play.solver.stages()[index] {
            Stage::Single(tile) => (TILE_LOCKED, format!("{tile} is home, and locked.")),
            Stage::Pair(_, [a, b]) => (PAIR_LOCKED, format!("{a} and {b} are home, and locked.")),
            Stage::Turn(_) => continue,
        };
        play.cause = journal.note_because(kind, text, [play.cause]);
    }
    match step {
        Step::Chose(job) => {
            let kind = match job.reason {
                Reason::Escape { .. } => DEAD_END,
                _ => CARRY,
            };
            play.cause = journal.note_because(kind, job.to_string(), [play.cause]);
        }
        Step::Slid { .. } => play.record(tiles.all_mut(), &board),
        Step::Solved => play.is_solved = true,
        Step::Spread(_) | Step::Plotted(_) => {}
    }
}

fn hear_shortest(work: Res<Work>, mut play: ResMut<Play>, mut journal: ResMut<Journal>) {
    if let Some(comparison) = work.answer::<Comparison>() {
        let text = format!(
            "A shortest solution takes {}, where the method needs {}.",
            count(comparison.shortest, "move", "moves"),
            grouped(comparison.staged)
        );
        play.cause = journal.note_because(SHORTEST, text, [play.cause]);
        play.comparison = Some(comparison.clone());
    }
}

fn play_shortest(mut tiles: ThingsMut<Tile>, mut play: ResMut<Play>) {
    if let Some(direction) = (play.comparison.as_mut()).and_then(|it| it.moves.pop_front()) {
        let mut board = play.board(tiles.all());
        board.slide(direction);
        play.record(tiles.all_mut(), &board);
        play.take_stock(&board);
    }
}

fn choose_state(
    play: Res<Play>,
    setup: Res<TilesSetup>,
    mut clock: ResMut<Clock>,
    mut journal: ResMut<Journal>,
    state: Res<State<TilesState>>,
    mut next: ResMut<NextState<TilesState>>,
) {
    let wanted = play.state(&setup);
    if wanted == TilesState::Solved && *state != wanted {
        journal.note_because(SOLVED, outcome(&play), [play.cause]);
    }
    if matches!(wanted, TilesState::Solved | TilesState::ByHand) {
        clock.rest();
    }
    next.set(wanted);
}

fn act(
    In(action): In<TilesAction>,
    mut tiles: ThingsMut<Tile>,
    mut play: ResMut<Play>,
    mut journal: ResMut<Journal>,
    mut work: ResMut<Work>,
) -> Result<(), Refusal> {
    let mut board = play.board(tiles.all());
    let text = match action {
        TilesAction::Shortest => {
            work.ask("Finding the shortest way", Comparison::job(&board)?);
            "You ask for the shortest way.".to_owned()
        }
        TilesAction::Resume => "You give the shortest way up.".to_owned(),
        TilesAction::Blank(direction) => {
            let tile = board.slide(direction);
            let tile = tile.ok_or(Refusal::new("the blank is at that edge already"))?;
            slid_by_hand(&mut play, &[tile], direction)
        }
        TilesAction::Slide { row, column } => {
            let (size, blank) = (play.size, board.blank());
            let cell =
                (row < size.height() && column < size.width()).then(|| size.cell(column, row));
            let Some((cell, direction)) =
                cell.and_then(|it| Some((it, size.direction(blank, it)?)))
            else {
                return Err(Refusal::new("only a tile in line with the blank can slide"));
            };
            let slid = (0..size.distance(blank, cell)).filter_map(|_| board.slide(direction));
            slid_by_hand(&mut play, &slid.collect_vec(), direction)
        }
    };
    play.wants_shortest = action == TilesAction::Shortest;
    if !play.wants_shortest {
        work.withdraw();
    }
    play.comparison = None;
    play.cause = journal.note(BY_HAND, text);
    play.record(tiles.all_mut(), &board);
    play.take_stock(&board);
    Ok(())
}

/// Counts a person's moves, in which the blank went in `direction`, and says what they were.
fn slid_by_hand(play: &mut Play, tiles: &[u16], direction: Direction) -> String {
    play.moves_by_hand += tiles.len() as u64;
    let way = direction.opposite().word();
    format!("You slide {} {way}.", tiles.iter().join(", "))
}

/// After an action that was taken, the State follows at once, even while the run is paused.
fn settle(
    In(outcome): In<Result<(), Refusal>>,
    play: Res<Play>,
    setup: Res<TilesSetup>,
    clock: ResMut<Clock>,
    journal: ResMut<Journal>,
    state: Res<State<TilesState>>,
    next: ResMut<NextState<TilesState>>,
) -> Result<(), Refusal> {
    outcome.map(|()| choose_state(play, setup, clock, journal, state, next))
}

fn measure(mut out: ResMut<Readings>, play: Res<Play>, tiles: Things<Tile>) {
    let board = play.board(tiles.all());
    let at_home = (1..play.size.cells() as u16).filter(|&tile| board.is_home(tile));
    out.put(
        Metric::new("moves", "Moves").answer(
            "The solver makes more moves",
            "The solver makes fewer moves",
        ),
        play.moves as f64,
    );
    out.put(
        Metric::new("distance", "Steps from home")
            .featured()
            .headline(),
        board.manhattan() as f64,
    );
    out.put(
        Metric::new("home", "Tiles at home").headline(),
        at_home.count() as f64,
    );
    out.put(
        Metric::new("stages", "Stages finished"),
        play.solver.finished_stages() as f64,
    );
}
