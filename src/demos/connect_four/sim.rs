//! The systems that think, choose and drop discs.

use super::{
    ConnectFour, ConnectFourAction, ConnectFourSetup, ConnectFourState, Mode,
    jobs::{Decide, Imagine},
    league::{ENTRANTS, Entrant, League, Results},
    narration,
    play::{Disc, Mind, Play, Thought, discs_of},
    tournament,
};
use crate::{
    algorithms::games::{
        Game, Side,
        connect_four::{
            Board, Decision, Player, Reason,
            smart::{Survey, urgent_move},
        },
        steps,
    },
    lab::{
        grid::GridCell,
        prelude::*,
        turns::{self, Table, TurnBased, begin_turn, make_move},
    },
};

const SURVEY_TICKS: u32 = 12;

const START: EventKind = EventKind::plain("start");
const MOVE: EventKind = EventKind::notable("move");
const END: EventKind = EventKind::notable("end");

pub(super) fn plugin(app: &mut App) {
    use ConnectFourState::*;
    let game = turns::tick::<ConnectFour, _>((listen, ask).chain());
    let league = (tournament::enter_results, tournament::play_on).chain();
    app.simulate::<ConnectFour>()
        .component::<Disc>()
        .component::<Entrant>()
        .component::<GridCell>()
        .component::<Results>()
        .resource::<Mind>()
        .resource::<League>()
        .turns()
        .on_start(start)
        .on_tick((game, league.run_if(in_state(Tournament))).chain())
        .on(OnEnter(NewTurn), forget.before(begin_turn::<ConnectFour>))
        .on(OnEnter(Thinking), start_thought)
        .on(OnEnter(Moving), drop_disc.before(make_move::<ConnectFour>))
        .on_action(act)
        .on_setting(think_again)
        .metrics(measure)
        .pseudocode(work_through)
        .narration(narration::narrate)
        .summary(narration::summarise);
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
    next.set(match setup.mode {
        Mode::Series | Mode::Game => ConnectFourState::NewTurn,
        Mode::Tournament => {
            let entrant = |seat| (Entrant(seat), Name::new(narration::name(seat)));
            commands.spawn_batch(ENTRANTS.map(entrant));
            ConnectFourState::Tournament
        }
    });
    commands.insert_resource(League::new(&setup, &streams, board.clone(), cause));
    commands.insert_resource(Play::new(board, &[], cause));
    commands.insert_resource(Mind::default());
    Ok(())
}

/// A side's thought stays on show until its next turn.
fn forget(mut mind: ResMut<Mind>, play: Res<Play>) {
    (mind.thought).take_if(|thought| thought.side == play.game.to_move());
}

fn start_thought(mut mind: ResMut<Mind>, play: Res<Play>) {
    mind.thought = Some(Thought {
        side: play.game.to_move(),
        survey: None,
        decision: None,
    });
}

/// Takes in what the background work has found, and chooses a column once that is a decision.
fn listen(mut table: Table<ConnectFour>, mut mind: ResMut<Mind>, work: Res<Work>) {
    let (Some(thought), play) = (&mut mind.thought, &table.turns) else {
        return;
    };
    if let Some(survey) = work.answer::<Survey>() {
        let is_complete = play.ticks >= SURVEY_TICKS;
        thought.decision = survey.decide(&play.game).filter(|_| is_complete);
        thought.survey = Some(survey.clone());
    }
    if let Some(decision) = work.answer::<Decision>() {
        thought.decision = Some(decision.clone());
    }
    if let Some(decision) = &thought.decision {
        table.choose(decision.column);
    }
}

/// Sets the computer player to work in the background. Smart imagines its games a share at a time,
/// so that the tallies can be seen to grow.
fn ask(
    mut play: ResMut<Play>,
    mind: Res<Mind>,
    setup: Res<ConnectFourSetup>,
    streams: Res<Streams>,
    mut work: ResMut<Work>,
) {
    let seat = setup.seat(play.game.to_move());
    let Some(player) = seat.player().filter(|_| play.choice.is_none()) else {
        return;
    };
    let surveys = player == Player::Smart && urgent_move(&play.game).is_none();
    let questions = if surveys { SURVEY_TICKS } else { 1 };
    if play.ticks >= questions {
        return;
    }
    play.ticks += 1;
    let (board, effort) = (play.game.clone(), setup.effort_of(play.game.to_move()));
    // Each game of a series has luck of its own, or one way to win would work every time.
    let finished = u64::from(play.score.total().games());
    let moment = finished << 48 | (board.history().len() as u64) << 32 | u64::from(play.ticks);
    let random = streams.fresh("thinking", moment);
    let label = format!("{} is thinking", narration::name(seat));
    if surveys {
        let games = effort.games * play.ticks / SURVEY_TICKS;
        let so_far = (mind.thought.as_ref()).and_then(|thought| thought.survey.clone());
        let so_far = so_far.unwrap_or_default();
        work.ask(
            label,
            Imagine {
                so_far,
                games,
                board,
                random,
            },
        );
    } else {
        work.ask(
            label,
            Decide {
                player,
                board,
                effort,
                random,
            },
        );
    }
}

/// Spawns the disc of the move that is being made, and says why it was chosen.
fn drop_disc(
    mut commands: Commands,
    mut play: ResMut<Play>,
    mind: Res<Mind>,
    league: Res<League>,
    setup: Res<ConnectFourSetup>,
    mut journal: ResMut<Journal>,
) {
    let Some(column) = play.choice else { return };
    let (board, seats) = (&play.game, league.seats(&setup));
    let cell = GridCell::new(column.into(), board.grid().height(column).into());
    commands.spawn((Disc(board.to_move()), cell));
    let (text, after) = (
        narration::playing(board, &mind, column, seats, &setup),
        board.after(column),
    );
    play.cause = journal.note_because(MOVE, text, [play.cause]);
    if after.outcome().is_some() {
        journal.note_because(
            END,
            narration::standing(&after, seats, &setup),
            [play.cause],
        );
    }
}

/// A tournament reads its settings afresh for each batch of games.
fn think_again(setup: Res<ConnectFourSetup>, next: ResMut<NextState<ConnectFourState>>) {
    if setup.mode != Mode::Tournament {
        turns::restart_turn::<ConnectFour>(next);
    }
}

fn act(
    In(action): In<ConnectFourAction>,
    mut commands: Commands,
    mut table: Table<ConnectFour>,
    discs: InOrder<Entity, With<Disc>>,
    mut mind: ResMut<Mind>,
    mut league: ResMut<League>,
    mut journal: ResMut<Journal>,
) -> Result<(), Refusal> {
    let present = table.turns.game.clone();
    let (board, replay, text) = match (action, table.setup.mode) {
        (ConnectFourAction::Drop(column), Mode::Series | Mode::Game) => {
            return table.submit(column.wrapping_sub(1));
        }
        (ConnectFourAction::NewGame, Mode::Series | Mode::Game) => {
            let text = "You start a new game.".to_owned();
            (table.setup.opening()?, Vec::new(), text)
        }
        (ConnectFourAction::TakeBack, Mode::Series | Mode::Game) => {
            let earlier = table.take_back()?;
            let taken = (present.history().len() - earlier.history().len()) as u64;
            let text = format!("You take back {}.", count(taken, "move", "moves"));
            (earlier, Vec::new(), text)
        }
        (ConnectFourAction::SetOut(list), Mode::Series | Mode::Game) => {
            let board = Board::from_move_list(present.size(), &list)?;
            let moves = count(board.history().len() as u64, "move", "moves");
            (board, Vec::new(), format!("You set out a game of {moves}."))
        }
        (ConnectFourAction::Open(number), Mode::Tournament) => {
            let (board, moves) = league.open(number)?;
            (
                board,
                moves,
                format!("You open game {number} of the tournament."),
            )
        }
        (ConnectFourAction::Close, Mode::Tournament) => {
            league.opened = None;
            table.next.set(ConnectFourState::Tournament);
            return Ok(());
        }
        (_, Mode::Series | Mode::Game) => return Err(Refusal::new("there is no tournament")),
        (_, Mode::Tournament) => {
            return Err(Refusal::new("a tournament's games cannot be changed"));
        }
    };
    // The discs of the moves that both games begin with stay where they are.
    let moves = present.history().iter().zip(board.history());
    let kept = moves.take_while(|(old, new)| old == new).count();
    for disc in discs.iter().skip(kept) {
        commands.entity(disc).despawn();
    }
    commands.spawn_batch(discs_of(&board).split_off(kept));
    mind.thought = None;
    table.set_out(board, &replay, journal.note(START, text));
    Ok(())
}

/// Of the thought that is on show, if it is one that imagines games.
fn work_through(
    mind: Res<Mind>,
    league: Res<League>,
    setup: Res<ConnectFourSetup>,
) -> Option<Working> {
    let name = |column| format!("column {}", column + 1);
    let thought = mind
        .thought
        .as_ref()
        .filter(|_| !ConnectFour::hides_analysis(&setup));
    let players = league.seats(&setup).map(|seat| seat.player());
    let thinker = thought
        .and_then(|it| players[it.side as usize])
        .or(players[0])
        .or(players[1])?;
    let tallies = thought.map(Thought::tallies).unwrap_or_default();
    let choice = thought.and_then(|it| Some(it.decision.as_ref()?.column));
    match thinker {
        Player::Smart if tallies.games() == 0 => Some(steps::SIMPLE_PLAYOUTS.working()),
        Player::Smart => Some(steps::playouts(
            &steps::SIMPLE_PLAYOUTS,
            &tallies,
            choice,
            name,
        )),
        Player::Simple(_) => None,
        Player::Perfect if tallies.games() == 0 => None,
        _ => Some(steps::tree_search(&tallies, name)),
    }
}

fn measure(
    mut out: ResMut<Readings>,
    play: Res<Play>,
    league: Res<League>,
    mind: Res<Mind>,
    results: Query<&Results>,
    setup: Res<ConnectFourSetup>,
) {
    let thought = (mind.thought.as_ref()).filter(|_| !ConnectFour::hides_analysis(&setup));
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
        .game
        .outcome()
        .map(|outcome| f64::from(outcome.value_for(Side::A)));
    let played = league.tournament.records().len() as f64;
    let best_share = results
        .iter()
        .map(|results| results.total().share())
        .reduce(f64::max);

    out.put(
        Metric::new("outlook", "Score of the best column, for Orange"),
        outlook,
    );
    out.put(
        Metric::new("moves", "Moves").outcome(),
        play.game.history().len() as f64,
    );
    out.put(
        Metric::new("column", "Column last played"),
        play.game
            .history()
            .last()
            .map(|&column| f64::from(column) + 1.0),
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
    play.score.measure(ConnectFour::is_series(&setup), &mut out);
}
