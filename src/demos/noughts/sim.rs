//! The systems that imagine games from each square, and choose one.

use super::{
    Noughts, NoughtsAction, NoughtsSetup, NoughtsState, narration,
    play::{Blunders, Example, Play, Playouts, Square, tallies},
};
use crate::{
    algorithms::games::{
        Game, Move, Side,
        noughts::{Match, exact},
        playout::tally_moves,
        referee, steps,
        tally::Tally,
    },
    lab::{
        prelude::*,
        turns::{self, Table, TurnBased, make_move},
    },
};

const IMAGINING_TICKS: u32 = 24;

const START: EventKind = EventKind::plain("start");
const MOVE: EventKind = EventKind::notable("move");
const BLUNDER: EventKind = EventKind::notable("blunder");
const END: EventKind = EventKind::notable("end");

pub(super) fn plugin(app: &mut App) {
    use NoughtsState::*;
    app.simulate::<Noughts>()
        .component::<Square>()
        .component::<Playouts>()
        .component::<Example>()
        .resource::<Blunders>()
        .turns()
        .on_start(start)
        .on_tick(turns::tick::<Noughts, _>((imagine, weigh).chain()))
        .on(OnEnter(NewTurn), clear_playouts)
        .on(OnEnter(Imagining), choose_perfectly)
        .on(OnEnter(Moving), judge_move.before(make_move::<Noughts>))
        .on_action(act)
        .on_setting(turns::restart_turn::<Noughts>)
        .metrics(measure)
        .pseudocode(work_through)
        .narration(narration::narrate)
        .summary(narration::summarise);
}

fn start(
    mut commands: Commands,
    setup: Res<NoughtsSetup>,
    mut journal: ResMut<Journal>,
    mut next: ResMut<NextState<NoughtsState>>,
) -> Result<(), Refusal> {
    let game = setup.opening()?;
    let cause = journal.note(START, format!("The game starts from {game}."));
    commands.insert_resource(Play::new(game, &[], cause));
    commands.insert_resource(Blunders::default());
    commands.spawn_batch((0..9).map(Square));
    next.set(NoughtsState::NewTurn);
    Ok(())
}

fn clear_playouts(mut squares: Query<&mut Playouts>) {
    for mut playouts in &mut squares {
        *playouts = Playouts::default();
    }
}

/// Perfect knows every position, so it has nothing to imagine.
fn choose_perfectly(mut table: Table<Noughts>, mut streams: ResMut<Streams>) {
    let side = table.turns.game.to_move();
    if table.setup.player(side).is_perfect() {
        let random = streams.get("perfect", side as u64);
        let square = exact::perfect_move(table.turns.game.board(), random);
        table.choose(square);
    }
}

/// Plays more random games on from each open square, and counts how they end.
fn imagine(
    mut play: ResMut<Play>,
    mut squares: InOrder<(&Square, &mut Playouts, &mut Example)>,
    setup: Res<NoughtsSetup>,
    mut streams: ResMut<Streams>,
) {
    if play.ticks >= IMAGINING_TICKS {
        return;
    }
    let all = setup.games_of(play.game.to_move());
    // The games come slowly at first, while the scores are still jumping about.
    let due = |ticks: u32| (ticks.pow(3) * all).div_ceil(IMAGINING_TICKS.pow(3));
    let games = due(play.ticks + 1) - due(play.ticks);
    play.ticks += 1;
    if games == 0 {
        return;
    }
    let (board, side) = (play.game.board(), play.game.to_move());
    let random = streams.get("playouts", side as u64);
    let unseen = tally_moves(board, games - 1, |board| board.random_move(random));
    for (&Square(square), mut playouts, mut example) in squares.iter_mut() {
        example.real_moves = play.game.squares().len();
        example.game = board.moves().contains(square).then(|| {
            let mut game = play.game.after(square);
            let outcome = referee::run(&mut game, |game| Ok(game.random_move(random)));
            (playouts.0).record(outcome.expect("random moves are legal"), side);
            playouts.0 += unseen.of(square);
            game
        });
    }
}

/// Once all the games have been imagined, chooses the square with the best score.
fn weigh(mut table: Table<Noughts>, squares: Query<(&Square, &Playouts)>) {
    let game = &table.turns.game;
    if table.turns.ticks >= IMAGINING_TICKS
        && let Some(square) = tallies(&squares, game).best().or(game.moves().next())
    {
        table.choose(square);
    }
}

/// Says why the move is being made, and holds it up against perfect play.
fn judge_move(
    mut play: ResMut<Play>,
    mut blunders: ResMut<Blunders>,
    squares: Query<(&Square, &Playouts)>,
    setup: Res<NoughtsSetup>,
    mut journal: ResMut<Journal>,
) {
    let Some(square) = play.choice else { return };
    let (before, after) = (*play.game.board(), play.game.after(square));
    let tally = tallies(&squares, &play.game).of(square);
    let text = narration::taking(&play, &setup, square, tally);
    play.cause = journal.note_because(MOVE, text, [play.cause]);
    let is_blunder = exact::is_blunder(&before, square);
    blunders.0 += u32::from(is_blunder);
    // In a series, its mark on the timeline would tell the person that there is a win to find.
    if is_blunder && !Noughts::is_series(&setup) {
        let why = narration::blunder(&before, square);
        let text = format!("Square {square} is a blunder. {why}");
        play.cause = journal.note_because(BLUNDER, text, [play.cause]);
    }
    if after.outcome().is_some() {
        let text = narration::standing(&after, *blunders, &setup);
        journal.note_because(END, text, [play.cause]);
    }
}

fn act(
    In(action): In<NoughtsAction>,
    mut table: Table<Noughts>,
    mut examples: Query<&mut Example>,
    mut blunders: ResMut<Blunders>,
    mut journal: ResMut<Journal>,
) -> Result<(), Refusal> {
    match action {
        NoughtsAction::Take(square) => return table.submit(square),
        NoughtsAction::NewGame => {
            let game = table.setup.opening()?;
            table.set_out(game, &[], journal.note(START, "You start a new game."));
        }
        NoughtsAction::TakeBack => {
            let earlier = table.take_back()?;
            let cause = journal.note(START, format!("You take the game back to {earlier}."));
            table.set_out(earlier, &[], cause);
        }
        NoughtsAction::Replay(code) => {
            let game: Match = code.parse()?;
            let cause = journal.note(START, format!("You replay {game}."));
            table.set_out(Match::new(game.starter()), game.squares(), cause);
        }
    }
    *blunders = Blunders::default();
    for mut example in &mut examples {
        *example = Example::default();
    }
    Ok(())
}

/// Between turns, and on a person's, no line has run.
fn work_through(
    play: Res<Play>,
    squares: Query<(&Square, &Playouts)>,
    setup: Res<NoughtsSetup>,
) -> Option<Working> {
    let tallies = tallies(&squares, &play.game);
    Some(
        match tallies.games() == 0 || Noughts::hides_analysis(&setup) {
            true => steps::RANDOM_PLAYOUTS.working(),
            false => steps::playouts(&steps::RANDOM_PLAYOUTS, &tallies, play.choice, |square| {
                format!("square {square}")
            }),
        },
    )
}

fn measure(
    mut out: ResMut<Readings>,
    play: Res<Play>,
    blunders: Res<Blunders>,
    squares: Query<(&Square, &Playouts)>,
    setup: Res<NoughtsSetup>,
) {
    let (is_series, tells) = (Noughts::is_series(&setup), !Noughts::hides_analysis(&setup));
    // A series keeps the panel clear of figures.
    let (featured, headline) = (!is_series, !is_series);
    let (board, tallies) = (play.game.board(), tallies(&squares, &play.game));
    let error = |(square, tally): (Move, Tally)| {
        (tally.score() - exact::appraise(board, square).value()).abs()
    };
    let for_x = if board.to_move() == Side::A { 1 } else { -1 };
    out.put(
        Metric {
            featured,
            ..Metric::new("noise", "Largest error in a score")
        },
        tallies.iter().map(error).reduce(f64::max).filter(|_| tells),
    );
    out.put(
        Metric {
            headline,
            ..Metric::new("imagined", "Games imagined this turn")
        },
        f64::from(tallies.games()),
    );
    out.put(
        Metric {
            headline,
            ..Metric::new("blunders", "Blunders").outcome()
        },
        tells.then_some(f64::from(blunders.0)),
    );
    out.put(
        Metric::new("moves", "Moves").outcome(),
        play.game.squares().len() as f64,
    );
    out.put(
        Metric::new("verdict", "Verdict of perfect play, for X"),
        tells.then_some(f64::from(for_x * exact::verdict(board))),
    );
    out.put(
        Metric::new("result", "Result, for X").answer("X does better", "X does worse"),
        board
            .outcome()
            .map(|outcome| f64::from(outcome.value_for(Side::A))),
    );
    play.score.measure(is_series, &mut out);
}
