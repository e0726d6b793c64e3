//! The systems that press the lights.

use std::sync::Arc;

use rand::RngExt;

use super::{
    Lights, LightsAction, LightsSetup, LightsState, Start, Stride,
    grid::{AllLights, Grid},
    jobs::{Forecast, Solve},
    narration::{describe, narrate, passes, summarise},
    play::{Light, Play},
    steps,
};
use crate::{
    algorithms::lights::{Board, Cell, Chase, Fate, Period, Size, Solution, Step, Verdict},
    lab::{grid::GridCell, prelude::*},
};

const RANDOM_PRESSES: u32 = 1000;

const START: EventKind = EventKind::plain("start");
const PASS: EventKind = EventKind::notable("pass");
const FORECAST: EventKind = EventKind::plain("forecast");
const CYCLE: EventKind = EventKind::notable("cycle");
const BY_HAND: EventKind = EventKind::notable("by hand");
const ALGEBRA: EventKind = EventKind::notable("algebra");
const DARK: EventKind = EventKind::notable("dark");

pub(super) fn plugin(app: &mut App) {
    let is_chasing = in_state(LightsState::Chasing).or_else(in_state(LightsState::Cycling));
    app.simulate::<Lights>()
        .crowd::<Light>()
        .crowd::<GridCell>()
        .resource::<Play>()
        .derived::<Painted>()
        .on_start(start)
        .on_tick(
            (
                (hear_forecast, chase).chain().run_if(is_chasing),
                (hear_solution, play_solution)
                    .chain()
                    .run_if(in_state(LightsState::Solving)),
                notice_dark,
            )
                .chain(),
        )
        .on(OnEnter(LightsState::Dark), announce_dark)
        .on_action(act)
        .painting(keep_painting)
        .metrics(measure)
        .pseudocode(steps::work_through)
        .prediction(steps::predict)
        .narration(narrate)
        .summary(summarise);
}

/// The board as the last touch of paint left it.
#[derive(Resource, Clone, Default)]
struct Painted(Option<Arc<Board>>);

fn press(play: &mut Play, lights: &mut Grid, cells: Vec<Cell>) {
    let (size, mut change) = (play.size, 0);
    for &cell in &cells {
        // A loop over the array is unrolled, where one over `cross` is not.
        for cell in Size::reach(cell) {
            if size.contains(cell) {
                change += lights[cell].toggle();
            }
        }
    }
    play.lit = play.lit.wrapping_add_signed(change);
    play.presses += cells.len() as u64;
    play.latest = cells;
}

fn start(
    mut commands: Commands,
    setup: Res<LightsSetup>,
    mut streams: ResMut<Streams>,
    mut journal: ResMut<Journal>,
) -> Result<(), Refusal> {
    let size = setup.size();
    let mut board = Board::dark(size);
    match setup.start {
        Start::Random => {
            let random = streams.get("puzzle", 0);
            let mut pick = |count: usize| random.random_range(0..count as u32) as usize;
            (0..RANDOM_PRESSES).for_each(|_| board.press((pick(size.height), pick(size.width))));
        }
        Start::AllLit => size.cells().for_each(|cell| board.toggle(cell)),
        Start::OneLight => board.toggle((0, size.width / 2)),
        Start::Drawn => setup
            .drawing()?
            .iter()
            .flat_map(Board::lit)
            .for_each(|cell| board.toggle(cell)),
    }
    let lit = board.lit().count() as u64;
    let text = format!(
        "The board starts with {} on.",
        count(lit, "light", "lights")
    );
    commands.insert_resource(Painted::default());
    commands.insert_resource(Play {
        size,
        chase: Chase::default(),
        passes: 0,
        presses: 0,
        lit,
        latest: Vec::new(),
        has_chased: false,
        plan: Vec::new(),
        forecast: None,
        cause: journal.note(START, text),
    });
    let light = |cell @ (row, column)| {
        let (on, pressed_in) = (board.is_lit(cell), 0);
        (Light { on, pressed_in }, GridCell::new(column, row))
    };
    commands.spawn_batch(Vec::from_iter(size.cells().map(light)));
    Ok(())
}

/// Presses the cell beyond each light of the row, and turns round at the edge of the board.
fn chase(
    mut lights: AllLights,
    mut play: ResMut<Play>,
    setup: Res<LightsSetup>,
    mut journal: ResMut<Journal>,
    mut work: ResMut<Work>,
) {
    let (mut lights, size) = (lights.grid(play.size), play.size);
    if play.lit == 0 {
        return;
    }
    play.has_chased = true;
    if let Step::Press(cells) = play
        .chase
        .step(size, setup.most_presses(), |cell| lights[cell].on)
    {
        cells
            .iter()
            .for_each(|&cell| lights[cell].pressed_in = play.passes + 1);
        return press(&mut play, &mut lights, cells);
    }

    play.passes += 1;
    play.latest.clear();
    let text = format!(
        "Pass {} leaves {} on, so the rule turns round.",
        grouped(play.passes.into()),
        count(play.lit, "light", "lights")
    );
    play.cause = journal.note_because(PASS, text, [play.cause]);
    // A press by hand can leave lights behind the rule, and then the next pass must sweep up.
    let is_on = |column| lights[(play.chase.row, column)].on;
    let row: Vec<_> = (0..size.width).map(is_on).collect();
    if play.forecast.is_none() && row.iter().filter(|&&on| on).count() as u64 == play.lit {
        let height = size.height;
        work.ask("Working out where the rule leads", Forecast { row, height });
    }
}

/// Takes in where the rule leads, and notices when it has fallen into a cycle.
fn hear_forecast(
    work: Res<Work>,
    mut play: ResMut<Play>,
    mut journal: ResMut<Journal>,
    state: Res<State<LightsState>>,
    mut next: ResMut<NextState<LightsState>>,
) {
    if let Some(&fate) = work.answer::<Fate>() {
        play.forecast = Some((fate, play.passes));
        let text = match fate {
            Fate::Clears { after } => format!(
                "The rule will clear the board in {}.",
                count(after, "more pass", "more passes")
            ),
            Fate::Cycles { .. } => "The rule will never clear this board.".to_owned(),
        };
        journal.note_because(FORECAST, text, [play.cause]);
    }
    if let Some(period) = play.cycle().filter(|_| *state == LightsState::Chasing) {
        let text = format!("The rule has fallen into a cycle of {}.", passes(period));
        journal.note_because(CYCLE, text, [play.cause]);
        next.set(LightsState::Cycling);
    }
}

/// Takes in the fewest presses, which algebra has found in the background.
fn hear_solution(
    work: Res<Work>,
    mut play: ResMut<Play>,
    mut journal: ResMut<Journal>,
    mut clock: ResMut<Clock>,
) {
    if let Some(solution) = work.answer::<Solution>() {
        play.cause = journal.note_because(ALGEBRA, describe(solution), [play.cause]);
        if let Verdict::Presses { presses, .. } = &solution.verdict {
            play.plan = presses.lit().collect();
            play.plan.reverse();
        }
    }
    if play.plan.is_empty() {
        clock.rest();
    }
}

/// Makes the next press of the solution, or the next row of them.
fn play_solution(mut lights: AllLights, mut play: ResMut<Play>, setup: Res<LightsSetup>) {
    let Some(&(row, _)) = play.plan.last() else {
        return;
    };
    let from = match setup.stride {
        Stride::Cell => play.plan.len() - 1,
        Stride::Row => play.plan.partition_point(|&(later, _)| later > row),
    };
    let cells = play.plan.split_off(from);
    let mut lights = lights.grid(play.size);
    press(&mut play, &mut lights, cells);
}

/// Ends the run once every light is out.
fn notice_dark(
    play: Res<Play>,
    mut clock: ResMut<Clock>,
    mut next: ResMut<NextState<LightsState>>,
) {
    if play.lit == 0 {
        next.set(LightsState::Dark);
        clock.rest();
    }
}

fn announce_dark(play: Res<Play>, mut journal: ResMut<Journal>) {
    let presses = count(play.presses, "press", "presses");
    let text = format!("Every light is out, after {presses}.");
    journal.note_because(DARK, text, [play.cause]);
}

fn act(
    In(action): In<LightsAction>,
    mut painted: ResMut<Painted>,
    mut lights: AllLights,
    mut play: ResMut<Play>,
    mut journal: ResMut<Journal>,
    mut work: ResMut<Work>,
    state: Res<State<LightsState>>,
    mut next: ResMut<NextState<LightsState>>,
) -> Result<(), Refusal> {
    let mut lights = lights.grid(play.size);
    let mut is_solving = *state == LightsState::Solving;
    let text = match action {
        LightsAction::Press { row, column } | LightsAction::Toggle { row, column }
            if !play.size.contains((row, column)) =>
        {
            return Err(Refusal::new(format!(
                "there is no cell at row {row}, column {column}"
            )));
        }
        LightsAction::Press { row, column } => {
            press(&mut play, &mut lights, vec![(row, column)]);
            format!("You press row {row}, column {column}.")
        }
        LightsAction::Toggle { row, column } => {
            play.lit = play.lit.wrapping_add_signed(lights[(row, column)].toggle());
            painted.0 = Some(Arc::new(lights.board()));
            play.latest.clear();
            format!("You toggle row {row}, column {column}.")
        }
        LightsAction::Solve => {
            is_solving = true;
            "You ask for the fewest presses.".to_owned()
        }
    };
    play.cause = journal.note(BY_HAND, text);
    (play.forecast, play.has_chased) = (None, false);
    play.plan.clear();
    work.withdraw();
    if *state == LightsState::Dark {
        play.chase = Chase::default();
    }
    if is_solving {
        let board = lights.board();
        work.ask("Solving by algebra", Solve(board));
    }
    next.set(if is_solving {
        LightsState::Solving
    } else {
        LightsState::Chasing
    });
    Ok(())
}

/// Only as far as the last light each way, so that the board can still be made smaller.
fn keep_painting(InMut(setup): InMut<LightsSetup>, painted: Res<Painted>) {
    let Some(board) = &painted.0 else { return };
    let (height, width) = (board.lit()).fold((0, 0), |(height, width), (row, column)| {
        (height.max(row + 1), width.max(column + 1))
    });
    let digit = |cell| if board.is_lit(cell) { '1' } else { '0' };
    let row = |row| (0..width).map(|column| digit((row, column))).collect();
    setup.rows = (0..height).map(row).collect();
    setup.start = Start::Drawn;
}

fn measure(mut out: ResMut<Readings>, play: Res<Play>) {
    out.put(
        Metric::new("lit", "Lights on").featured().headline(),
        play.lit as f64,
    );
    out.put(
        Metric::new("presses", "Presses")
            .answer(
                "The rule makes more presses",
                "The rule makes fewer presses",
            )
            .headline(),
        play.presses as f64,
    );
    out.put(
        Metric::new("passes", "Passes").outcome().headline(),
        f64::from(play.passes),
    );
    let cycle = match play.cycle() {
        Some(Period::Exactly(passes)) => Some(passes as f64),
        _ => None,
    };
    out.put(
        Metric::new("cycle", "Cycle")
            .outcome()
            .unit("passes")
            .headline(),
        cycle,
    );
}
