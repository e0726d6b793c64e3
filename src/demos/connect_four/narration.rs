//! What the demo says about a game and a tournament.

use std::fmt::Debug;

use itertools::Itertools;

use super::{
    ConnectFour, ConnectFourSetup, ConnectFourState, Mode, Seat,
    league::{Entrant, League, Results, Standings},
    play::{Mind, Play, Thought},
};
use crate::{
    algorithms::games::{
        Game, Move, Outcome, Side,
        connect_four::{Board, Player, Reason, Simple},
        tally::Tally,
        tournament::Tournament,
    },
    lab::{
        prelude::*,
        turns::TurnBased,
        words::{signed, spaced},
    },
};

/// Of a seat or a simple player.
pub(super) fn name(player: impl Debug) -> String {
    spaced(&format!("{player:?}"))
}

pub(super) fn colour_name(side: Side) -> &'static str {
    match side {
        Side::A => "Orange",
        Side::B => "Blue",
    }
}

fn who(side: Side, seats: [Seat; 2], setup: &ConnectFourSetup) -> String {
    match seats[side as usize] {
        Seat::Person => colour_name(side).to_owned(),
        seat => format!(
            "{} ({})",
            setup.name_of(side, seat),
            colour_name(side).to_lowercase()
        ),
    }
}

pub(super) fn results(tally: Tally) -> String {
    format!(
        "{}, {} and {}",
        count(tally.wins.into(), "win", "wins"),
        count(tally.draws.into(), "draw", "draws"),
        count(tally.losses.into(), "loss", "losses")
    )
}

/// Halves round to even, so that the shares of two opponents add up to 100.
pub(super) fn percent(share: f64) -> String {
    format!("{:.0}", (share * 1e6).round() / 1e4)
}

/// A share of the points with its interval, such as "85% (64 to 95%)".
pub(super) fn share(tally: Tally) -> String {
    let (low, high) = tally.share_interval();
    let [share, low, high] = [tally.share(), low, high].map(percent);
    format!("{share}% ({low} to {high}%)")
}

/// What decided, in a few words.
pub(super) fn decided_by(reason: &Reason) -> String {
    match reason {
        Reason::Rule(_) => "By its rule".to_owned(),
        Reason::WinInOne => "A win in one".to_owned(),
        Reason::LoneThreat => "Blocks a lone threat".to_owned(),
        Reason::Tallies => "Follows the tallies".to_owned(),
        Reason::Tree(_) => "The most tried column".to_owned(),
        Reason::Solved { verdict, .. } => format!("Solved: {verdict}"),
        Reason::OverBudget(_) => "Over budget: tree search".to_owned(),
        Reason::TooLarge(_) => "Too large: tree search".to_owned(),
    }
}

fn why(thought: &Thought) -> Option<String> {
    let (decision, tallies) = (thought.decision.as_ref()?, thought.tallies());
    let tally = tallies.of(decision.column);
    let [tried, games] = [tally.games(), tallies.games()].map(|games| grouped(games.into()));
    let tree = format!("tree search gave it {tried} of {games} games");
    Some(match &decision.reason {
        Reason::Rule(Simple::Random) => "it picks at random".to_owned(),
        Reason::Rule(Simple::Leftmost) => "it is the leftmost open column".to_owned(),
        Reason::Rule(Simple::Centre) => "it is the open column nearest the centre".to_owned(),
        Reason::Rule(Simple::Copycat) => "it copies the last move when it can".to_owned(),
        Reason::Rule(Simple::WinOrBlock) => {
            "it wins if it can, else blocks, else guesses".to_owned()
        }
        Reason::WinInOne => "it wins at once".to_owned(),
        Reason::LoneThreat => "it blocks the only threat".to_owned(),
        Reason::Tallies => format!(
            "it has the best tally, {} from {}",
            signed(tally.score()),
            results(tally)
        ),
        Reason::Tree(_) => tree,
        Reason::Solved { verdict, nodes } => {
            format!(
                "the solver proves that it {verdict}, in {}",
                count(*nodes, "node", "nodes")
            )
        }
        Reason::OverBudget(_) => format!("the solver ran out of nodes, and {tree}"),
        Reason::TooLarge(_) => format!("the board is too large for the solver, and {tree}"),
    })
}

/// For the move about to be made.
pub(super) fn playing(
    board: &Board,
    mind: &Mind,
    column: Move,
    seats: [Seat; 2],
    setup: &ConnectFourSetup,
) -> String {
    let side = board.to_move();
    let why = mind
        .thought
        .as_ref()
        .filter(|thought| thought.side == side && !ConnectFour::hides_analysis(setup))
        .and_then(why);
    let why = why.map(|why| format!(": {why}")).unwrap_or_default();
    format!(
        "{} plays column {}{why}.",
        who(side, seats, setup),
        u32::from(column) + 1
    )
}

pub(super) fn standing(board: &Board, seats: [Seat; 2], setup: &ConnectFourSetup) -> String {
    let moves = count(board.history().len() as u64, "move", "moves");
    match board.outcome() {
        Some(Outcome::Won(side)) => {
            format!(
                "{} has four in a row, after {moves}.",
                who(side, seats, setup)
            )
        }
        Some(Outcome::Drawn) => format!("The board is full after {moves}: a draw."),
        None => format!(
            "{} is to move, after {moves}.",
            who(board.to_move(), seats, setup)
        ),
    }
}

/// Each entrant's total, the best first.
fn ranked<'a>(
    entrants: impl Iterator<Item = (&'a Entrant, &'a Results)>,
) -> impl Iterator<Item = (Seat, Tally)> {
    let totals = entrants.map(|(entrant, results)| (entrant.0, results.total()));
    totals.sorted_by(|a, b| b.1.share().total_cmp(&a.1.share()))
}

pub(super) fn league<'a>(
    tournament: &Tournament,
    entrants: impl Iterator<Item = (&'a Entrant, &'a Results)>,
) -> String {
    let [played, total] =
        [tournament.records().len(), tournament.total_games()].map(|n| grouped(n as u64));
    match ranked(entrants)
        .next()
        .filter(|(_, total)| total.games() > 0)
    {
        Some((leader, tally)) => format!(
            "After {played} of {total} games, {} leads with {} of the points.",
            name(leader),
            share(tally)
        ),
        None => format!("Every player meets every other, in {total} games."),
    }
}

pub(super) fn narrate(
    play: Res<Play>,
    mind: Res<Mind>,
    league: Res<League>,
    entrants: Standings,
    setup: Res<ConnectFourSetup>,
    state: Res<State<ConnectFourState>>,
    journal: Res<Journal>,
    scripts: Res<Scripts>,
) -> String {
    let (side, seats) = (play.game.to_move(), league.seats(&setup));
    let mover = who(side, seats, &setup);
    if let Some(complaint) = scripts.complaint(play.seat::<ConnectFour>()) {
        return complaint;
    }
    match (state.get(), play.choice) {
        (ConnectFourState::Tournament, _) => self::league(&league.tournament, entrants.iter()),
        (ConnectFourState::Choosing, Some(column)) => {
            playing(&play.game, &mind, column, seats, &setup)
        }
        (ConnectFourState::Thinking, _) if ConnectFour::hides_analysis(&setup) => {
            format!("{mover} is thinking.")
        }
        (ConnectFourState::Thinking, _) => match seats[side as usize].player() {
            Some(Player::Smart) => format!(
                "{mover} has the simple players play on from each column, in every pairing."
            ),
            Some(Player::TreeSearch) => {
                format!("{mover} grows a tree of the moves that do best in random games.")
            }
            Some(Player::Perfect) => format!(
                "{mover} tries to solve the position in {} nodes.",
                grouped(setup.effort_of(side).nodes)
            ),
            None => format!("{mover} is thinking."),
            _ => format!("{mover} follows its rule."),
        },
        (ConnectFourState::Waiting, _) if play.game.history().is_empty() => {
            format!("Your move, as {mover}: click a column to drop a disc. Four in a row wins.")
        }
        (ConnectFourState::Waiting, _) => {
            format!(
                "{} Your move, as {mover}.",
                journal.latest().unwrap_or_default()
            )
        }
        _ => standing(&play.game, seats, &setup),
    }
}

pub(super) fn summarise(
    play: Res<Play>,
    league: Res<League>,
    entrants: Standings,
    setup: Res<ConnectFourSetup>,
) -> String {
    match setup.mode {
        Mode::Series | Mode::Game if play.game.history().is_empty() => {
            standing(&play.game, league.seats(&setup), &setup)
        }
        Mode::Series | Mode::Game => format!(
            "{} The moves are {}.",
            standing(&play.game, league.seats(&setup), &setup),
            play.game
        ),
        Mode::Tournament => {
            let row = |(seat, total): (Seat, Tally)| format!("{} {}", name(seat), share(total));
            let played = count(league.tournament.records().len() as u64, "game", "games");
            format!(
                "Shares of the points after {played}: {}.",
                ranked(entrants.iter()).map(row).join(", ")
            )
        }
    }
}
