//! The systems that slide the tiles.

use bevy::ecs::system::SystemParam;
use itertools::Itertools;

use super::{
    Tiles, TilesAction, TilesSetup, TilesState,
    narration::{narrate, outcome, summarise},
    play::{Compare, Comparison, Play, Tile},
    steps,
};
use crate::{
    algorithms::tiles::{
        Board, Direction,
        staged::{Phase, Reason, Solver, Spread, Stage, Step},
    },
    lab::{grid::GridCell, prelude::*},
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
    let is_staged = |state: Res<State<TilesState>>| state.is_staged();
    let method = (
        choose_tile.run_if(is_due(|phase| {
            matches!(phase, Phase::Choosing | Phase::Solved)
        })),
        plot_route.run_if(is_due(|phase| matches!(phase, Phase::Plotting(_)))),
        follow_route.run_if(is_due(|phase| phase == Phase::Moving)),
    );
    let shortest = (hear_shortest, play_shortest);
    app.simulate::<Tiles>()
        .component::<Tile>()
        .crowd::<GridCell>()
        .resource::<Play>()
        .on_start(start)
        .on_tick(
            (
                method.chain().run_if(is_staged),
                shortest.chain().run_if(in_state(TilesState::Shortest)),
                choose_state,
            )
                .chain(),
        )
        .on_action(act.pipe(settle))
        .on_setting(choose_state)
        .metrics(measure)
        .pseudocode(steps::work_through)
        .prediction(steps::predict)
        .narration(narrate)
        .summary(summarise);
}

/// The solver takes one step in a tick, and its phase says which system takes it.
fn is_due(is_wanted: fn(Phase) -> bool) -> impl Fn(Res<Play>, Res<Clock>) -> bool {
    move |play, clock| play.stepped_at != clock.tick() && is_wanted(play.solver.phase())
}

/// All that a slide touches.
#[derive(SystemParam)]
struct Tray<'w, 's> {
    play: ResMut<'w, Play>,
    tiles: InOrder<'w, 's, &'static mut GridCell, With<Tile>>,
}

impl Tray<'_, '_> {
    /// Moves the blank, and gives the tile that slid, unless the blank is at that edge.
    fn slide(&mut self, direction: Direction) -> Option<u16> {
        let tile = self.play.board.slide(direction)?;
        self.record(tile);
        Some(tile)
    }

    /// Counts the move in which this tile and the blank changed places, and moves both entities.
    fn record(&mut self, tile: u16) {
        self.play.moves += 1;
        for number in [0, tile] {
            if let Some(mut cell) = self.tiles.get_mut(Id::nth(number.into())) {
                *cell = grid_cell(&self.play.board, number);
            }
        }
    }
}

fn grid_cell(board: &Board, tile: u16) -> GridCell {
    let (column, row) = board.size().place(board.cell_of(tile));
    GridCell::new(column, row)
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
    let tiles = (1..board.size().cells() as u16).map(|it| (Tile(it), grid_cell(&board, it)));
    commands.spawn((Tile(0), grid_cell(&board, 0), Name::new("Blank")));
    commands.spawn_batch(tiles.collect_vec());
    let play = Play {
        solver: Solver::new(&board)?,
        stepped_at: 0,
        latest: None,
        moves: 0,
        moves_by_hand: 0,
        is_solved: board.is_solved(),
        wants_shortest: false,
        comparison: None,
        cause: journal.note(START, text),
        board,
    };
    next.set(play.state(&setup));
    commands.insert_resource(play);
    Ok(())
}

/// Locks the tiles of any stage that is finished, and picks the next tile and the cell to take it to.
fn choose_tile(mut play: ResMut<Play>, clock: Res<Clock>, mut journal: ResMut<Journal>) {
    let finished_before = play.solver.finished_stages();
    let step = play.step(&clock, Spread::AtOnce);
    for index in finished_before..play.solver.finished_stages() {
        let (kind, text) = match play.solver.stages()[index] {
            Stage::Single(tile) => (TILE_LOCKED, format!("{tile} is home, and locked.")),
            Stage::Pair(_, [a, b]) => (PAIR_LOCKED, format!("{a} and {b} are home, and locked.")),
            Stage::Turn(_) => continue,
        };
        play.cause = journal.note_because(kind, text, [play.cause]);
    }
    if let Step::Chose(job) = step {
        let kind = match job.reason {
            Reason::Escape { .. } => DEAD_END,
            _ => CARRY,
        };
        play.cause = journal.note_because(kind, job.to_string(), [play.cause]);
    }
    play.is_solved = step == Step::Solved;
}

/// Spreads a wavefront from the goal, round the locked tiles, and reads the route off it.
fn plot_route(mut play: ResMut<Play>, clock: Res<Clock>, setup: Res<TilesSetup>) {
    let spread = match setup.slow {
        true => Spread::PassByPass,
        false => Spread::AtOnce,
    };
    play.step(&clock, spread);
}

/// Walks the blank one cell along its route or, once it is ahead of the tile, slides the tile.
fn follow_route(mut tray: Tray, clock: Res<Clock>) {
    if let Step::Slid { tile, .. } = tray.play.step(&clock, Spread::AtOnce) {
        tray.record(tile);
    }
}

/// Takes in the shortest solution that the background search has found.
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

/// Makes the next move of the shortest solution.
fn play_shortest(mut tray: Tray) {
    if let Some(direction) = (tray.play.comparison.as_mut()).and_then(|it| it.moves.pop_front()) {
        tray.slide(direction);
        tray.play.take_stock();
    }
}

/// Moves on to the solver's next stage, and rests once the board is solved or is left to a person.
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
    mut tray: Tray,
    mut journal: ResMut<Journal>,
    mut work: ResMut<Work>,
) -> Result<(), Refusal> {
    let text = match action {
        TilesAction::Shortest => {
            work.ask("Finding the shortest way", Compare::on(&tray.play.board)?);
            "You ask for the shortest way.".to_owned()
        }
        TilesAction::Resume => "You give the shortest way up.".to_owned(),
        TilesAction::Blank(direction) => {
            let tile = tray.slide(direction);
            let tile = tile.ok_or(Refusal::new("the blank is at that edge already"))?;
            slid_by_hand(&mut tray.play, &[tile], direction)
        }
        TilesAction::Slide { row, column } => {
            let (size, blank) = (tray.play.size(), tray.play.board.blank());
            let cell =
                (row < size.height() && column < size.width()).then(|| size.cell(column, row));
            let Some((cell, direction)) =
                cell.and_then(|it| Some((it, size.direction(blank, it)?)))
            else {
                return Err(Refusal::new("only a tile in line with the blank can slide"));
            };
            let slid = (0..size.distance(blank, cell)).filter_map(|_| tray.slide(direction));
            let slid = slid.collect_vec();
            slid_by_hand(&mut tray.play, &slid, direction)
        }
    };
    let play = &mut *tray.play;
    play.wants_shortest = action == TilesAction::Shortest;
    if !play.wants_shortest {
        work.withdraw();
    }
    play.comparison = None;
    play.cause = journal.note(BY_HAND, text);
    play.take_stock();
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

fn measure(mut out: ResMut<Readings>, play: Res<Play>) {
    let board = &play.board;
    let at_home = (1..play.size().cells() as u16).filter(|&tile| board.is_home(tile));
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
