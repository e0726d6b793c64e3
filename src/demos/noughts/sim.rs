//! The squares, and the systems that imagine games from them and take turns.

use bevy::ecs::system::SystemParam;

use super::{Noughts, NoughtsAction, NoughtsSetup, NoughtsState, Player, words};
use crate::{
    algorithms::games::{
        Game, Move, Side,
        noughts::{Match, exact},
        playout::tally_moves,
        referee,
        tally::{MoveTallies, Tally},
    },
    lab::prelude::*,
};

const IMAGINING_TICKS: u32 = 24;
const CHOOSING_TICKS: u32 = 10;

const START: EventKind = EventKind::plain("start");
const MOVE: EventKind = EventKind::notable("move");
const BLUNDER: EventKind = EventKind::notable("blunder");
const END: EventKind = EventKind::notable("end");

pub(super) fn plugin(app: &mut App) {
    app.simulate::<Noughts>()
        .thing::<Square>()
        .resource::<Play>()
        .on_start(start)
        .on_tick(
            (
                (imagine, weigh)
                    .chain()
                    .run_if(in_state(NoughtsState::Imagining)),
                take_chosen.run_if(in_state(NoughtsState::Choosing)),
                rest.run_if(in_state(NoughtsState::Waiting).or_else(in_state(NoughtsState::Over))),
            )
                .chain(),
        )
        .on_action(act)
        .on_setting(|mut table: Table| table.begin_turn())
        .metrics(measure)
        .narration(words::narrate)
        .summary(words::summarise);
}

/// One of the nine, which are spawned in order.
#[derive(Component, Debug, Clone, Default, Serialize)]
pub struct Square {
    /// How the games imagined from it this turn have ended, for the side to move.
    pub tally: Tally,
    /// The latest game imagined from it, and how many of that game's moves were real.
    pub example: Option<(Match, usize)>,
}

#[derive(Resource, Debug, Clone, Serialize)]
pub(super) struct Play {
    pub game: Match,
    /// The square about to be taken, and why.
    pub choice: Option<(Move, Grounds)>,
    pub blunders: u32,
    /// The moves of a replayed code that are still to come, last first.
    script: Vec<Move>,
    /// Ticks spent in the present state.
    ticks: u32,
    cause: EventId,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub(super) enum Grounds {
    Played(Player),
    Replayed,
}

pub(super) fn tallies(squares: &[Square]) -> MoveTallies {
    let mut tallies = MoveTallies::default();
    (0..)
        .zip(squares)
        .for_each(|(number, square)| tallies.add(number, square.tally));
    tallies
}

/// All that taking a turn touches.
#[derive(SystemParam)]
struct Table<'w, 's> {
    play: ResMut<'w, Play>,
    squares: ThingsMut<'w, 's, Square>,
    setup: Res<'w, NoughtsSetup>,
    streams: ResMut<'w, Streams>,
    journal: ResMut<'w, Journal>,
    next: ResMut<'w, NextState<NoughtsState>>,
}

impl Table<'_, '_> {
    fn begin_turn(&mut self) {
        self.squares
            .all_mut()
            .iter_mut()
            .for_each(|square| square.tally = Tally::default());
        let state = self.play.begin_turn(&self.setup, &mut self.streams);
        self.next.set(state);
    }

    fn take(&mut self, square: Move, grounds: Grounds) -> Result<(), Refusal> {
        let play = &mut *self.play;
        let before = *play.game.board();
        referee::submit(&mut play.game, square)?;
        let tally = self.squares.all()[usize::from(square)].tally;
        let text = words::taking(&before, square, grounds, tally);
        play.cause = self.journal.note_because(MOVE, text, [play.cause]);
        if exact::is_blunder(&before, square) {
            play.blunders += 1;
            let text = format!(
                "Square {square} is a blunder. {}",
                words::blunder(&before, square)
            );
            play.cause = self.journal.note_because(BLUNDER, text, [play.cause]);
        }
        if play.game.outcome().is_some() {
            self.journal
                .note_because(END, words::standing(play), [play.cause]);
        }
        self.begin_turn();
        Ok(())
    }

    fn set_out(&mut self, game: Match, script: Vec<Move>, text: String) {
        self.squares.all_mut().fill(Square::default());
        *self.play = Play::new(game, script, self.journal.note(START, text));
        self.begin_turn();
    }
}

impl Play {
    fn new(game: Match, script: Vec<Move>, cause: EventId) -> Self {
        Self {
            game,
            choice: None,
            blunders: 0,
            script,
            ticks: 0,
            cause,
        }
    }

    fn begin_turn(&mut self, setup: &NoughtsSetup, streams: &mut Streams) -> NoughtsState {
        (self.choice, self.ticks) = (None, 0);
        let side = self.game.to_move();
        if self.game.outcome().is_some() {
            return NoughtsState::Over;
        }
        self.choice = Some(match (self.script.last(), setup.player(side)) {
            (Some(&square), _) => (square, Grounds::Replayed),
            (None, Player::Person) if !setup.advice => return NoughtsState::Waiting,
            (None, Player::Person | Player::Playouts) => return NoughtsState::Imagining,
            (None, Player::Perfect) => {
                let random = streams.get("perfect", side as u64);
                let square = exact::perfect_move(self.game.board(), random);
                (square, Grounds::Played(Player::Perfect))
            }
        });
        NoughtsState::Choosing
    }

    pub fn is_persons_turn(&self, setup: &NoughtsSetup) -> bool {
        self.game.outcome().is_none()
            && self.script.is_empty()
            && setup.player(self.game.to_move()) == Player::Person
    }
}

fn start(
    mut commands: Commands,
    setup: Res<NoughtsSetup>,
    mut streams: ResMut<Streams>,
    mut journal: ResMut<Journal>,
    mut next: ResMut<NextState<NoughtsState>>,
) -> Result<(), Refusal> {
    let game = setup.opening()?;
    let cause = journal.note(START, format!("The game starts from {game}."));
    let mut play = Play::new(game, Vec::new(), cause);
    next.set(play.begin_turn(&setup, &mut streams));
    commands.insert_resource(play);
    commands.spawn_batch(vec![Square::default(); 9]);
    Ok(())
}

fn imagine(
    mut play: ResMut<Play>,
    mut squares: ThingsMut<Square>,
    setup: Res<NoughtsSetup>,
    mut streams: ResMut<Streams>,
) {
    // The games come slowly at first, while the scores are still jumping about.
    let due = |ticks: u32| (ticks.pow(3) * setup.games).div_ceil(IMAGINING_TICKS.pow(3));
    let games = due(play.ticks + 1) - due(play.ticks);
    play.ticks += 1;
    if games == 0 {
        return;
    }
    let (board, side) = (play.game.board(), play.game.to_move());
    let random = streams.get("playouts", side as u64);
    let unseen = tally_moves(board, games - 1, |board| board.random_move(random));
    for (number, square) in (0..).zip(squares.all_mut()) {
        square.example = board.moves().contains(number).then(|| {
            let mut game = play.game.after(number);
            let outcome = referee::run(&mut game, |game| Ok(game.random_move(random)));
            square
                .tally
                .record(outcome.expect("random moves are legal"), side);
            square.tally += unseen.of(number);
            (game, play.game.squares().len())
        });
    }
}

fn weigh(
    mut play: ResMut<Play>,
    squares: Things<Square>,
    setup: Res<NoughtsSetup>,
    mut next: ResMut<NextState<NoughtsState>>,
) {
    if play.ticks < IMAGINING_TICKS {
        return;
    }
    if play.is_persons_turn(&setup) {
        return next.set(NoughtsState::Waiting);
    }
    let best = tallies(squares.all()).best();
    play.choice = best.map(|square| (square, Grounds::Played(Player::Playouts)));
    play.ticks = 0;
    next.set(NoughtsState::Choosing);
}

fn take_chosen(mut table: Table) {
    table.play.ticks += 1;
    if let Some((square, grounds)) = table
        .play
        .choice
        .filter(|_| table.play.ticks >= CHOOSING_TICKS)
    {
        table.play.script.pop();
        table
            .take(square, grounds)
            .expect("the chosen square is open");
    }
}

fn rest(mut clock: ResMut<Clock>) {
    clock.rest();
}

fn act(In(action): In<NoughtsAction>, mut table: Table) -> Result<(), Refusal> {
    let game = &table.play.game;
    match action {
        NoughtsAction::Take(square) => {
            if game.outcome().is_none() && !table.play.is_persons_turn(&table.setup) {
                return Err(Refusal::new("it is not your turn"));
            }
            table.take(square, Grounds::Played(Player::Person))?;
        }
        NoughtsAction::TakeBack => {
            let is_person = |side| table.setup.player(side) == Player::Person;
            let start = Match::new(game.starter());
            let earlier = referee::take_back(start, game.squares(), is_person)?;
            let text = format!("You take the game back to {earlier}.");
            table.set_out(earlier, Vec::new(), text);
        }
        NoughtsAction::Replay(code) => {
            let game: Match = code.parse()?;
            let script = game.squares().iter().rev().copied().collect();
            table.set_out(
                Match::new(game.starter()),
                script,
                format!("You replay {game}."),
            );
        }
    }
    Ok(())
}

fn measure(mut out: ResMut<Readings>, play: Res<Play>, squares: Things<Square>) {
    let (board, tallies) = (play.game.board(), tallies(squares.all()));
    let error = |(square, tally): (Move, Tally)| {
        (tally.score() - exact::appraise(board, square).value()).abs()
    };
    let for_x = if board.to_move() == Side::A { 1 } else { -1 };
    out.put(
        Metric::new("noise", "Largest error in a score").featured(),
        tallies.iter().map(error).reduce(f64::max),
    );
    out.put(
        Metric::new("imagined", "Games imagined this turn").headline(),
        f64::from(tallies.games()),
    );
    out.put(
        Metric::new("blunders", "Blunders").outcome().headline(),
        f64::from(play.blunders),
    );
    out.put(
        Metric::new("moves", "Moves").outcome(),
        play.game.squares().len() as f64,
    );
    out.put(
        Metric::new("verdict", "Verdict of perfect play, for X"),
        f64::from(for_x * exact::verdict(board)),
    );
    out.put(
        Metric::new("result", "Result, for X").answer("X does better", "X does worse"),
        board
            .outcome()
            .map(|outcome| f64::from(outcome.value_for(Side::A))),
    );
}
