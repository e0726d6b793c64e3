//! The lights, and the systems that press them.

use std::sync::Arc;

use rand::RngExt;

use super::{
    Lights, LightsAction, LightsSetup, LightsState, Start, Stride,
    words::{describe, narrate, passes, summarise},
};
use crate::{
    algorithms::lights::{
        Board, Cell, Chase, Fate, Period, Size, Solution, Step, Verdict, fate, solve,
    },
    lab::prelude::*,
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
        .thing::<Light>()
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
        .on_action(act)
        .painting(keep_painting)
        .metrics(measure)
        .narration(narrate)
        .summary(summarise);
}

/// One cell. The lights are spawned row by row.
#[derive(Component, Debug, Clone, Copy, Serialize)]
pub struct Light {
    pub on: bool,
    /// The pass, from 1, in which the rule last pressed it, or 0.
    pub pressed_in: u32,
}

/// How far the rule, or a solution, has got.
#[derive(Resource, Debug, Clone, Serialize)]
pub(super) struct Play {
    pub size: Size,
    pub chase: Chase,
    /// Finished passes.
    pub passes: u32,
    pub presses: u64,
    pub lit: u64,
    /// The presses of the last step or action.
    pub latest: Vec<Cell>,
    /// The presses of a solution that are still to come, last first.
    pub plan: Vec<Cell>,
    /// Where the rule leads, and the pass after which that was worked out.
    pub forecast: Option<(Fate, u32)>,
    /// The event that the present course of things goes back to.
    cause: EventId,
}

/// The board as the last touch of paint left it.
#[derive(Resource, Clone, Default)]
struct Painted(Option<Arc<Board>>);

impl Play {
    fn toggle(&mut self, lights: &mut [Light], cell: Cell) {
        let light = &mut lights[self.size.index(cell)];
        light.on ^= true;
        self.lit = if light.on { self.lit + 1 } else { self.lit - 1 };
    }

    fn press(&mut self, lights: &mut [Light], cells: Vec<Cell>) {
        for &cell in &cells {
            self.size
                .cross(cell)
                .for_each(|cell| self.toggle(lights, cell));
        }
        self.presses += cells.len() as u64;
        self.latest = cells;
    }

    pub fn board(&self, lights: &[Light]) -> Board {
        Board::from_fn(self.size, |cell| lights[self.size.index(cell)].on)
    }

    /// The cycle's length, once the board is on it.
    pub fn cycle(&self) -> Option<Period> {
        match self.forecast? {
            (Fate::Cycles { after, period }, made) if u64::from(self.passes - made) >= after => {
                Some(period)
            }
            _ => None,
        }
    }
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
        plan: Vec::new(),
        forecast: None,
        cause: journal.note(START, text),
    });
    let lights: Vec<_> = size
        .cells()
        .map(|cell| Light {
            on: board.is_lit(cell),
            pressed_in: 0,
        })
        .collect();
    commands.spawn_batch(lights);
    Ok(())
}

fn chase(
    mut lights: ThingsMut<Light>,
    mut play: ResMut<Play>,
    setup: Res<LightsSetup>,
    mut journal: ResMut<Journal>,
    mut work: ResMut<Work>,
) {
    let (lights, size) = (lights.all_mut(), play.size);
    if play.lit == 0 {
        return;
    }
    let most = if setup.stride == Stride::Cell {
        1
    } else {
        size.width
    };
    if let Step::Press(cells) = play
        .chase
        .step(size, most, |cell| lights[size.index(cell)].on)
    {
        cells
            .iter()
            .for_each(|&cell| lights[size.index(cell)].pressed_in = play.passes + 1);
        return play.press(lights, cells);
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
    let row = &lights[size.index((play.chase.row, 0))..][..size.width];
    let row: Vec<_> = row.iter().map(|light| light.on).collect();
    if play.forecast.is_none() && row.iter().filter(|&&on| on).count() as u64 == play.lit {
        work.ask("Working out where the rule leads", move |progress| {
            fate(&row, size.height, progress)
        });
    }
}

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

fn play_solution(mut lights: ThingsMut<Light>, mut play: ResMut<Play>, setup: Res<LightsSetup>) {
    let Some(&(row, _)) = play.plan.last() else {
        return;
    };
    let from = match setup.stride {
        Stride::Cell => play.plan.len() - 1,
        Stride::Row => play.plan.partition_point(|&(later, _)| later > row),
    };
    let cells = play.plan.split_off(from);
    play.press(lights.all_mut(), cells);
}

fn notice_dark(
    play: Res<Play>,
    mut clock: ResMut<Clock>,
    mut journal: ResMut<Journal>,
    state: Res<State<LightsState>>,
    mut next: ResMut<NextState<LightsState>>,
) {
    if play.lit > 0 {
        return;
    }
    if *state != LightsState::Dark {
        let text = format!(
            "Every light is out, after {}.",
            count(play.presses, "press", "presses")
        );
        journal.note_because(DARK, text, [play.cause]);
    }
    next.set(LightsState::Dark);
    clock.rest();
}

fn act(
    In(action): In<LightsAction>,
    mut painted: ResMut<Painted>,
    mut lights: ThingsMut<Light>,
    mut play: ResMut<Play>,
    mut journal: ResMut<Journal>,
    mut work: ResMut<Work>,
    state: Res<State<LightsState>>,
    mut next: ResMut<NextState<LightsState>>,
) -> Result<(), Refusal> {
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
            play.press(lights.all_mut(), vec![(row, column)]);
            format!("You press row {row}, column {column}.")
        }
        LightsAction::Toggle { row, column } => {
            play.toggle(lights.all_mut(), (row, column));
            painted.0 = Some(Arc::new(play.board(lights.all())));
            play.latest.clear();
            format!("You toggle row {row}, column {column}.")
        }
        LightsAction::Solve => {
            is_solving = true;
            "You ask for the fewest presses.".to_owned()
        }
    };
    play.cause = journal.note(BY_HAND, text);
    play.forecast = None;
    play.plan.clear();
    work.withdraw();
    if *state == LightsState::Dark {
        play.chase = Chase::default();
    }
    if is_solving {
        let board = play.board(lights.all());
        work.ask("Solving by algebra", move |_| Ok(solve(&board)));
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
