//! The discs, and the systems that think, choose and drop them.

use bevy::ecs::system::SystemParam;

use super::{
    ConnectFour, ConnectFourAction, ConnectFourSetup, ConnectFourState, Mode, Seat,
    league::{self, Entrant, League},
    words,
};
use crate::{
    algorithms::games::{
        Game, Move, Side,
        connect_four::{
            Board, Cell, Decision, Player, Reason,
            smart::{Survey, urgent_move},
        },
        referee,
        tally::MoveTallies,
    },
    lab::prelude::*,
};

const SURVEY_TICKS: u32 = 12;
const CHOOSING_TICKS: u32 = 8;

const START: EventKind = EventKind::plain("start");
const MOVE: EventKind = EventKind::notable("move");
const END: EventKind = EventKind::notable("end");

pub(super) fn plugin(app: &mut App) {
    use ConnectFourState::*;
    app.simulate::<ConnectFour>()
        .thing::<Disc>()
        .thing::<Entrant>()
        .resource::<Play>()
        .resource::<League>()
        .on_start(start)
        .on_tick(
            (
                (listen, ask).chain().run_if(in_state(Thinking)),
                drop_chosen.run_if(in_state(Choosing)),
                rest.run_if(in_state(Waiting).or_else(in_state(Over))),
                (league::enter_results, league::play_on)
                    .chain()
                    .run_if(in_state(Tournament)),
            )
                .chain(),
        )
        .on_action(act)
        .on_setting(think_again)
        .metrics(measure)
        .narration(words::narrate)
        .summary(words::summarise);
}

/// The discs are spawned in the order of play.
#[derive(Component, Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Disc {
    pub cell: Cell,
    pub side: Side,
}

#[derive(Resource, Debug, Clone, Serialize)]
pub(super) struct Play {
    pub board: Board,
    /// What a computer player is thinking, or thought before the last disc.
    pub thought: Option<Thought>,
    /// The moves of an opened game that are still to come, last first.
    pub script: Vec<Move>,
    /// Ticks spent in the present state.
    ticks: u32,
    cause: EventId,
}

#[derive(Debug, Clone, Serialize)]
pub(super) struct Thought {
    pub side: Side,
    pub survey: Option<Survey>,
    pub decision: Option<Decision>,
}

impl Thought {
    /// The imagined games, by column.
    pub fn tallies(&self) -> MoveTallies {
        let of_tree = || self.decision.as_ref()?.reason.tree().cloned();
        self.survey
            .as_ref()
            .map(Survey::by_column)
            .or_else(of_tree)
            .unwrap_or_default()
    }
}

impl Play {
    fn new(board: Board, script: Vec<Move>, cause: EventId) -> Self {
        Self {
            board,
            thought: None,
            script,
            ticks: 0,
            cause,
        }
    }

    fn begin_turn(&mut self, setup: &ConnectFourSetup) -> ConnectFourState {
        self.ticks = 0;
        let side = self.board.to_move();
        if self.board.outcome().is_some() {
            ConnectFourState::Over
        } else if !self.script.is_empty() {
            ConnectFourState::Choosing
        } else if setup.seat(side) == Seat::Person {
            self.thought.take_if(|thought| thought.side == side);
            ConnectFourState::Waiting
        } else {
            self.thought = Some(Thought {
                side,
                survey: None,
                decision: None,
            });
            ConnectFourState::Thinking
        }
    }

    /// The column that is about to be played.
    pub fn choice(&self) -> Option<Move> {
        let thought = self
            .thought
            .as_ref()
            .filter(|thought| thought.side == self.board.to_move());
        self.script
            .last()
            .copied()
            .or(thought.and_then(|t| Some(t.decision.as_ref()?.column)))
    }
}

fn discs_of(board: &Board) -> Vec<Disc> {
    let sides = Side::BOTH.into_iter().cycle();
    board
        .discs()
        .zip(sides)
        .map(|(cell, side)| Disc { cell, side })
        .collect()
}

/// All that taking a turn touches.
#[derive(SystemParam)]
struct Table<'w, 's> {
    commands: Commands<'w, 's>,
    discs: Query<'w, 's, Entity, With<Disc>>,
    play: ResMut<'w, Play>,
    league: ResMut<'w, League>,
    setup: Res<'w, ConnectFourSetup>,
    journal: ResMut<'w, Journal>,
    work: ResMut<'w, Work>,
    next: ResMut<'w, NextState<ConnectFourState>>,
}

impl Table<'_, '_> {
    fn begin_turn(&mut self) {
        self.work.withdraw();
        self.next.set(self.play.begin_turn(&self.setup));
    }

    fn drop_disc(&mut self, column: Move) -> Result<(), Refusal> {
        let play = &mut *self.play;
        let (side, seats) = (play.board.to_move(), self.league.seats(&self.setup));
        let text = words::playing(play, column, seats);
        referee::submit(&mut play.board, column)?;
        let cell = Cell {
            column,
            row: play.board.grid().height(column) - 1,
        };
        self.commands.spawn(Disc { cell, side });
        play.cause = self.journal.note_because(MOVE, text, [play.cause]);
        if play.board.outcome().is_some() {
            self.journal
                .note_because(END, words::standing(&play.board, seats), [play.cause]);
        }
        play.thought.take_if(|thought| thought.side != side);
        play.script.pop();
        self.begin_turn();
        Ok(())
    }

    fn set_out(&mut self, board: Board, script: Vec<Move>, text: String) {
        self.discs
            .iter()
            .for_each(|disc| self.commands.entity(disc).despawn());
        self.commands.spawn_batch(discs_of(&board));
        *self.play = Play::new(board, script, self.journal.note(START, text));
        self.begin_turn();
    }
}

fn start(
    mut commands: Commands,
    setup: Res<ConnectFourSetup>,
    streams: Res<Streams>,
    mut journal: ResMut<Journal>,
    mut next: ResMut<NextState<ConnectFourState>>,
) -> Result<(), Refusal> {
    let board = setup.opening()?;
    let discs = count(board.history().len() as u64, "disc", "discs");
    let cause = journal.note(
        START,
        format!("The {} board starts with {discs}.", board.size()),
    );
    commands.spawn_batch(discs_of(&board));
    let mut play = Play::new(board, Vec::new(), cause);
    next.set(match setup.mode {
        Mode::Game => play.begin_turn(&setup),
        Mode::Tournament => {
            commands.spawn_batch(league::ENTRANTS.map(Entrant::new));
            ConnectFourState::Tournament
        }
    });
    commands.insert_resource(League::new(&setup, &streams, play.board.clone(), cause));
    commands.insert_resource(play);
    Ok(())
}

/// Takes in what the background work has found.
fn listen(mut play: ResMut<Play>, work: Res<Work>, mut next: ResMut<NextState<ConnectFourState>>) {
    let Play {
        board,
        thought: Some(thought),
        ticks,
        ..
    } = &mut *play
    else {
        return;
    };
    if let Some(survey) = work.answer::<Survey>() {
        thought.decision = survey.decide(board).filter(|_| *ticks >= SURVEY_TICKS);
        thought.survey = Some(survey.clone());
    }
    if let Some(decision) = work.answer::<Decision>() {
        thought.decision = Some(decision.clone());
    }
    if thought.decision.is_some() {
        *ticks = 0;
        next.set(ConnectFourState::Choosing);
    }
}

/// Smart imagines its games a share at a time, so that the tallies can be seen to grow.
fn ask(
    mut play: ResMut<Play>,
    setup: Res<ConnectFourSetup>,
    streams: Res<Streams>,
    mut work: ResMut<Work>,
) {
    let seat = setup.seat(play.board.to_move());
    let Some(player) = seat.player().filter(|_| play.choice().is_none()) else {
        return;
    };
    play.ticks += 1;
    let (board, effort) = (play.board.clone(), setup.effort());
    let moment = (board.history().len() as u64) << 32 | u64::from(play.ticks);
    let random = streams.fresh("thinking", moment);
    let label = format!("{} is thinking", words::name(seat));
    if player == Player::Smart && urgent_move(&board).is_none() {
        let games = effort.games * play.ticks / SURVEY_TICKS;
        let so_far = play
            .thought
            .as_ref()
            .and_then(|thought| thought.survey.clone());
        work.ask(label, move |_| {
            let mut survey = so_far.clone().unwrap_or_default();
            survey.extend_to(games, &board, &mut random.clone());
            Ok(survey)
        });
    } else {
        work.ask(label, move |progress| {
            player.decide(&board, effort, &mut random.clone(), progress)
        });
    }
}

fn drop_chosen(mut table: Table) {
    table.play.ticks += 1;
    if let Some(column) = table
        .play
        .choice()
        .filter(|_| table.play.ticks >= CHOOSING_TICKS)
    {
        table.drop_disc(column).expect("the chosen column is open");
    }
}

fn rest(mut clock: ResMut<Clock>) {
    clock.rest();
}

/// A tournament reads its settings afresh for each batch of games.
fn think_again(mut table: Table) {
    if table.setup.mode == Mode::Game {
        table.begin_turn();
    }
}

fn act(In(action): In<ConnectFourAction>, mut table: Table) -> Result<(), Refusal> {
    let board = &table.play.board;
    let is_person = |side| table.setup.seat(side) == Seat::Person;
    match (action, table.setup.mode) {
        (ConnectFourAction::Drop(column), Mode::Game) => {
            if board.outcome().is_none() && !is_person(board.to_move()) {
                return Err(Refusal::new("it is not your turn"));
            }
            table.drop_disc(column.wrapping_sub(1))?;
        }
        (ConnectFourAction::TakeBack, Mode::Game) => {
            let earlier = referee::take_back(Board::new(board.size()), board.history(), is_person)?;
            let taken = (board.history().len() - earlier.history().len()) as u64;
            table.set_out(
                earlier,
                Vec::new(),
                format!("You take back {}.", count(taken, "move", "moves")),
            );
        }
        (ConnectFourAction::SetOut(list), Mode::Game) => {
            let board = Board::from_move_list(board.size(), &list)?;
            let moves = count(board.history().len() as u64, "move", "moves");
            table.set_out(board, Vec::new(), format!("You set out a game of {moves}."));
        }
        (ConnectFourAction::Open(number), Mode::Tournament) => {
            let (board, moves) = table.league.open(number)?;
            let script = moves.into_iter().rev().collect();
            table.set_out(
                board,
                script,
                format!("You open game {number} of the tournament."),
            );
        }
        (ConnectFourAction::Close, Mode::Tournament) => {
            table.league.opened = None;
            table.next.set(ConnectFourState::Tournament);
        }
        (_, Mode::Game) => return Err(Refusal::new("there is no tournament")),
        (_, Mode::Tournament) => {
            return Err(Refusal::new("a tournament's games cannot be changed"));
        }
    }
    Ok(())
}

fn measure(
    mut out: ResMut<Readings>,
    play: Res<Play>,
    league: Res<League>,
    entrants: Things<Entrant>,
) {
    let thought = play.thought.as_ref();
    let tallies = thought.map(Thought::tallies).unwrap_or_default();
    let decision = thought.and_then(|thought| thought.decision.as_ref());
    let leading = decision.map(|decision| decision.column).or(tallies.best());
    let outlook = thought
        .zip(leading)
        .filter(|_| tallies.games() > 0)
        .map(|(thought, column)| {
            tallies.of(column).score() * if thought.side == Side::A { 1.0 } else { -1.0 }
        });
    let nodes = decision.and_then(|decision| match decision.reason {
        Reason::Solved { nodes, .. } => Some(nodes as f64),
        _ => None,
    });
    let result = play
        .board
        .outcome()
        .map(|outcome| f64::from(outcome.value_for(Side::A)));
    let played = league.tournament.records().len() as f64;
    let best_share = entrants
        .all()
        .iter()
        .map(|entrant| entrant.total().share())
        .reduce(f64::max);

    out.put(
        Metric::new("outlook", "Score of the best column, for Orange"),
        outlook,
    );
    out.put(
        Metric::new("moves", "Moves").outcome(),
        play.board.history().len() as f64,
    );
    out.put(
        Metric::new("imagined", "Games imagined this turn"),
        f64::from(tallies.games()),
    );
    out.put(Metric::new("nodes", "Nodes to solve").logarithmic(), nodes);
    out.put(
        Metric::new("result", "Result, for Orange")
            .answer("Orange does better", "Orange does worse"),
        result,
    );
    out.put(Metric::new("played", "Tournament games"), played);
    out.put(
        Metric::new("leader", "Leader's share of the points").outcome(),
        best_share.filter(|_| played > 0.0),
    );
}
