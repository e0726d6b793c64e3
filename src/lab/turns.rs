//! The machine that runs a game of two sides: whose turn it is, thinking, moving and taking back.
//!
//! ```text
//! new turn ─┬─ thinking ─┬─ choosing ─┬─ moving ── new turn
//!           ├─ waiting ──┼────────────┘
//!           ├─ (replay) ─┘
//!           └─ over
//! ```
//!
//! A demo adds the systems that think, and hears of moves and turns by `OnEnter`.

use bevy::{
    ecs::{
        schedule::ScheduleConfigs,
        system::{ScheduleSystem, SystemParam},
    },
    prelude::*,
};
use serde::Serialize;

use super::{
    clock::Clock,
    contest::{Contest, Opening},
    demo::Demo,
    journal::EventId,
    refusal::Refusal,
    rules::Simulation,
    score::Score,
    script::{Question, Scripts},
    words::count,
    work::Work,
};
use crate::algorithms::games::{Game, Move, Side, referee};

/// A demo in which two sides take turns.
pub trait TurnBased: Demo {
    type Game: Game + Serialize + Send + Sync + 'static;

    /// What a script is asked on its turn.
    type Turn: Question<Answer = Move>;

    /// The paths of the choices of who plays each side.
    const SEATS: [&str; 2];
    const STATES: TurnStates<Self::State>;
    /// How long a move that no person made is shown before it is played.
    const CHOOSING_TICKS: u32;

    /// The game before any move, and the moves since.
    fn record(game: &Self::Game) -> (Self::Game, &[Move]);

    fn turn(game: &Self::Game) -> Self::Turn;

    fn is_person(setup: &Self::Setup, side: Side) -> bool;

    /// Whether the computer thinks on a person's turn too.
    fn advises(_setup: &Self::Setup) -> bool {
        false
    }

    /// Whether one game follows another, with the [`Score`] kept.
    fn is_series(setup: &Self::Setup) -> bool;

    /// Whether nothing may yet be shown or said of what a move is worth. It follows a setting of
    /// the view, so it may change sentences and metrics, but never what is simulated.
    fn hides_analysis(setup: &Self::Setup) -> bool;
}

/// The side whose wins and losses the score counts: the person's, if only one side has a person.
pub fn own_side<D: TurnBased>(setup: &D::Setup) -> Side {
    match Side::BOTH.map(|side| D::is_person(setup, side)) {
        [false, true] => Side::B,
        _ => Side::A,
    }
}

/// One game in a tournament. `opening` is the path of the setting that takes a game's record as text,
/// and up to `most` random moves may go there.
pub const fn contest<D: TurnBased<Game: ToString>>(opening: &'static str, most: u8) -> Contest {
    Contest {
        seats: D::SEATS,
        settings: &[],
        outcome: |world| world.resource::<Turns<D::Game>>().game.outcome(),
        score: |world| {
            let (_, moves) = D::record(&world.resource::<Turns<D::Game>>().game);
            count(moves.len() as u64, "move", "moves")
        },
        opening: Some(Opening {
            path: opening,
            most,
            make: |world, moves, random| {
                let mut game = world.resource::<Turns<D::Game>>().game.clone();
                for _ in 0..moves {
                    if game.outcome().is_none() {
                        game.play(game.random_move(random));
                    }
                }
                game.to_string()
            },
        }),
        protocol: None,
    }
}

/// Which of a demo's States plays each part. Each demo has a type of its own, since its `OnEnter`
/// systems are its own.
pub struct TurnStates<S> {
    /// Left at once, for whichever state the turn begins in.
    pub new_turn: S,
    pub thinking: S,
    /// A move has been chosen, and is shown for a moment.
    pub choosing: S,
    /// It is a person's turn.
    pub waiting: S,
    /// Left at once, when [`make_move`] has played the choice.
    pub moving: S,
    pub over: S,
}

/// The game, and how far the present turn has got.
#[derive(Resource, Debug, Clone, Serialize)]
pub struct Turns<G: Send + Sync + 'static> {
    pub game: G,
    /// The move about to be played.
    pub choice: Option<Move>,
    /// Ticks spent in the present state.
    pub ticks: u32,
    /// The event that the next move goes back to.
    pub cause: EventId,
    /// The moves of a replayed game that are still to come, last first.
    replay: Vec<Move>,
    /// Outside a series it stays blank, and adds nothing to the digest.
    #[serde(skip_serializing_if = "Score::is_blank")]
    pub score: Score,
}

impl<G: Game + Send + Sync> Turns<G> {
    /// `replay` is played from `game` before either side gets a turn.
    pub fn new(game: G, replay: &[Move], cause: EventId) -> Self {
        Self {
            game,
            choice: None,
            ticks: 0,
            cause,
            replay: replay.iter().rev().copied().collect(),
            score: Score::default(),
        }
    }

    pub fn is_replaying(&self) -> bool {
        !self.replay.is_empty()
    }

    /// That of the side to move, where its script is if it has one.
    pub fn seat<D: TurnBased<Game = G>>(&self) -> &'static str {
        D::SEATS[self.game.to_move() as usize]
    }

    pub fn is_persons_turn<D: TurnBased<Game = G>>(&self, setup: &D::Setup) -> bool {
        self.game.outcome().is_none()
            && !self.is_replaying()
            && D::is_person(setup, self.game.to_move())
    }
}

/// What moves the machine on.
#[derive(SystemParam)]
pub struct Table<'w, D: TurnBased> {
    pub turns: ResMut<'w, Turns<<D as TurnBased>::Game>>,
    pub setup: Res<'w, <D as Demo>::Setup>,
    pub next: ResMut<'w, NextState<<D as Demo>::State>>,
}

impl<D: TurnBased> Table<'_, D> {
    /// Ends the thinking. On a person's turn it was only advice, and they are left to move.
    pub fn choose(&mut self, choice: Move) {
        if self.turns.is_persons_turn::<D>(&self.setup) {
            return self.next.set(D::STATES.waiting);
        }
        (self.turns.choice, self.turns.ticks) = (Some(choice), 0);
        self.next.set(D::STATES.choosing);
    }

    /// Plays a person's move, if the rules allow it.
    pub fn submit(&mut self, choice: Move) -> Result<(), Refusal> {
        if self.turns.game.outcome().is_none() && !self.turns.is_persons_turn::<D>(&self.setup) {
            return Err(Refusal::new("it is not your turn"));
        }
        referee::submit(&mut self.turns.game.clone(), choice)?;
        self.turns.choice = Some(choice);
        self.next.set(D::STATES.moving);
        Ok(())
    }

    /// The game at a person's last turn, or one move ago if no person has had a turn, for
    /// [`set_out`](Self::set_out). If the game had ended, its result leaves the score.
    pub fn take_back(&mut self) -> Result<D::Game, Refusal> {
        let (start, moves) = D::record(&self.turns.game);
        let is_person = |side| D::is_person(&self.setup, side);
        let earlier = referee::take_back(start, moves, is_person)?;
        self.turns.score.reopen_game();
        Ok(earlier)
    }

    /// Goes on from another position, with the score as it stands.
    pub fn set_out(&mut self, game: D::Game, replay: &[Move], cause: EventId) {
        let mut score = self.turns.score;
        score.close_game();
        *self.turns = Turns {
            score,
            ..Turns::new(game, replay, cause)
        };
        self.next.set(D::STATES.new_turn);
    }
}

impl<D: TurnBased> Simulation<'_, D> {
    /// Registers [`Turns`] and its transitions. The demo inserts that resource at the start, enters
    /// its state for a new turn, and has [`tick`] among its systems.
    pub fn turns(self) -> Self {
        self.resource::<Turns<D::Game>>()
            .on(OnEnter(D::STATES.new_turn), begin_turn::<D>)
            .on(OnEnter(D::STATES.moving), make_move::<D>)
    }
}

/// A tick of the game, in which `think` runs until it calls [`Table::choose`].
pub fn tick<D: TurnBased, M>(
    think: impl IntoScheduleConfigs<ScheduleSystem, M>,
) -> ScheduleConfigs<ScheduleSystem> {
    let is_scripted = |turns: Res<Turns<D::Game>>, scripts: Res<Scripts>| {
        scripts.name(turns.seat::<D>()).is_some()
    };
    let is_idle = in_state(D::STATES.waiting).or_else(in_state(D::STATES.over));
    (
        (
            ask_script::<D>.run_if(is_scripted),
            think.run_if(not(is_scripted)),
        )
            .chain()
            .run_if(in_state(D::STATES.thinking)),
        play_choice::<D>.run_if(in_state(D::STATES.choosing)),
        rest.run_if(is_idle),
    )
        .chain()
}

/// Hands the turn to a replay, a person or the computer.
pub fn begin_turn<D: TurnBased>(mut table: Table<D>, mut work: ResMut<Work>) {
    work.withdraw();
    let turns = &mut *table.turns;
    (turns.choice, turns.ticks) = (turns.replay.last().copied(), 0);
    let state = if turns.game.outcome().is_some() {
        D::STATES.over
    } else if turns.is_replaying() {
        D::STATES.choosing
    } else if turns.is_persons_turn::<D>(&table.setup) && !D::advises(&table.setup) {
        D::STATES.waiting
    } else {
        D::STATES.thinking
    };
    table.next.set(state);
}

/// Starts the turn afresh, as a change of player or of effort needs.
pub fn restart_turn<D: TurnBased>(mut next: ResMut<NextState<D::State>>) {
    next.set(D::STATES.new_turn);
}

/// Has a script choose the move. If the script stops, the game waits for it to be mended.
fn ask_script<D: TurnBased>(
    mut table: Table<D>,
    mut scripts: ResMut<Scripts>,
    mut work: ResMut<Work>,
    mut clock: ResMut<Clock>,
) {
    let seat = table.turns.seat::<D>();
    match scripts.receive::<D::Turn>(seat, &work) {
        Some(choice) => table.choose(choice),
        None if scripts.is_running(seat) => {
            scripts.send(seat, D::turn(&table.turns.game), &mut work);
        }
        None => clock.rest(),
    }
}

/// Shows the chosen move for a moment, and then has it played.
fn play_choice<D: TurnBased>(
    mut turns: ResMut<Turns<D::Game>>,
    mut next: ResMut<NextState<D::State>>,
) {
    turns.ticks += 1;
    if turns.ticks >= D::CHOOSING_TICKS {
        next.set(D::STATES.moving);
    }
}

/// Plays the choice. A demo's systems that run before this one see the position before the move.
pub fn make_move<D: TurnBased>(mut table: Table<D>) {
    let turns = &mut *table.turns;
    if let Some(choice) = turns.choice.take() {
        turns.game.play(choice);
        let was_replayed = turns.replay.pop().is_some();
        if let Some(outcome) = turns.game.outcome()
            && D::is_series(&table.setup)
            && !was_replayed
        {
            turns.score.end_game(outcome, own_side::<D>(&table.setup));
        }
    }
    table.next.set(D::STATES.new_turn);
}

/// Lets the run rest, since nothing will happen until a person acts.
fn rest(mut clock: ResMut<Clock>) {
    clock.rest();
}
