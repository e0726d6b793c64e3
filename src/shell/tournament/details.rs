//! Beside the table: a pair's games, an entrant's faults, or everyone's.

use bevy_egui::egui::{self, Button, Ui};
use itertools::Itertools;

use super::{
    league::{League, Picked},
    toolbar::Command,
};
use crate::{
    algorithms::games::{Outcome, Side, tally::Tally},
    lab::{
        tournament::{Game, Results, Tournament},
        words::count,
    },
    shell::{theme, widgets},
};

pub fn show(ui: &mut Ui, league: &mut League) -> Option<Command> {
    let (results, mut command) = (&league.results, None);
    let name = |entrant| results.tournament.name(entrant);
    let Some(Picked(one, other)) = league.picked else {
        widgets::scrolled(ui, "faults", |ui| {
            ui.label(widgets::strong(count(results.played(), "game", "games")));
            ui.label(widgets::dim(
                "Each cell has its row's points against that column: 1 for a win, and a half for a \
                 draw. Click one to watch those games, or a name for that entrant.",
            ));
            let entrants = results.ranked().into_iter().map(|(_, row)| row.entrant);
            command = faults(ui, results, entrants, 1);
        });
        return command;
    };
    let standing = results.standing(one);
    let (title, tally) = match other {
        None => (name(one).to_owned(), standing.total),
        Some(other) => (
            format!("{} against {}", name(one), name(other)),
            standing.against[usize::from(other)],
        ),
    };
    if widgets::row(ui, widgets::strong(title), "", |ui| {
        ui.button("×").clicked()
    }) {
        league.picked = None;
    }
    widgets::scrolled(ui, (one, other), |ui| {
        let Tally {
            wins,
            draws,
            losses,
        } = tally;
        ui.label(widgets::dim(format!(
            "Won {wins}, drew {draws}, lost {losses}."
        )));
        let Some(other) = other else {
            let is_removed = ui.button("Remove from the tournament").clicked();
            command = faults(ui, results, [one], usize::MAX);
            command = command
                .take()
                .or(is_removed.then_some(Command::Remove(one)));
            return;
        };
        let games = results.games_of(one);
        let games = games.filter(|(game, side)| game.fixture.entrant(side.other()) == other);
        for (game, side) in games.sorted_by_key(|(game, _)| game.fixture.round) {
            let (result, colour) = match game.outcome(side).value_for(side) {
                1 => ("Won", theme::GREEN),
                0 => ("Drew", theme::TEXT),
                _ => ("Lost", theme::RED),
            };
            let text = format!("Watch game {}", game.fixture.round + 1);
            let button = Button::new(text).right_text(widgets::strong(result).color(colour));
            ui.add_space(4.0);
            if ui
                .add(button.min_size(egui::vec2(ui.available_width(), 32.0)))
                .clicked()
            {
                command = Some(Command::Watch(game.fixture));
            }
            ui.label(widgets::dim(verdict(&results.tournament, game)));
        }
    });
    command
}

/// Up to `most` for each entrant, each with a way to a game in which it happened.
fn faults(
    ui: &mut Ui,
    results: &Results,
    entrants: impl IntoIterator<Item = u8>,
    most: usize,
) -> Option<Command> {
    let (mut command, mut is_first) = (None, true);
    for entrant in entrants {
        for (forfeit, games) in results.standing(entrant).forfeits.iter().take(most) {
            if std::mem::take(&mut is_first) {
                widgets::section(ui, "Faults");
            }
            ui.label(forfeit.told_of(results.tournament.name(entrant)));
            let cost = widgets::dim(count((*games).into(), "game lost", "games lost"));
            let can_open = forfeit.line.is_some();
            if widgets::row(ui, cost, "", |ui| can_open && ui.button("Show").clicked()) {
                let games = results.games_of(entrant);
                let games = games
                    .filter(|(game, side)| game.forfeits[*side as usize].as_ref() == Some(forfeit));
                // Best is one in which it started, against an entrant with no fault.
                let best = games.min_by_key(|(game, side)| {
                    (
                        game.forfeits[side.other() as usize].is_some(),
                        *side as usize,
                    )
                });
                command = best.map(|(game, _)| Command::Watch(game.fixture));
            }
        }
    }
    command
}

/// "ada started, and bob won: 23 moves."
pub fn verdict(tournament: &Tournament, game: &Game) -> String {
    let name = |side| tournament.name(game.fixture.entrant(side));
    let forfeit = |side: Side| Some(game.forfeits[side as usize].as_ref()?.told_of(name(side)));
    let forfeits = Side::BOTH.into_iter().filter_map(forfeit).join(" ");
    let (first, score) = (name(Side::A), &game.score);
    match game.outcome(Side::A) {
        _ if !forfeits.is_empty() => format!("Forfeited by {forfeits}"),
        Outcome::Won(Side::A) => format!("{first} started, and won: {score}."),
        Outcome::Won(winner) => format!("{first} started, and {} won: {score}.", name(winner)),
        Outcome::Drawn => format!("{first} started, and it was a draw: {score}."),
    }
}
