//! The buttons beside the tree that ask for a trial, and the page that answers in the tree's place.

use super::{
    super::{
        SoccerSetup, TeamSetup,
        club::{self, Dugout},
        fixture::MINUTES,
    },
    MOST_SEEDS, Trial, Trials, answer, table,
};
use crate::{algorithms::soccer::pitch::Team, shell::prelude::*};

/// Asks whether this side's team is better.
pub fn ask_button(ui: &mut Ui, text: &str, side: Team, trials: &mut Trials, dugout: &mut Dugout) {
    let help = "Play this team against the original and the other teams, many times";
    let button = egui::Button::new(widgets::strong(text)).stroke((1.0, theme::GREEN));
    if ui.add(button).on_hover_text(help).clicked() {
        trials.ask(side, dugout);
    }
}

/// Leads back to this side's last result. Gives whether there is one.
pub fn result_link(ui: &mut Ui, side: Team, trials: &mut Trials, setup: &SoccerSetup) -> bool {
    let Some(trial) = &trials.latest[side as usize] else {
        return false;
    };
    let text = match trial.task {
        _ if trial.is_stale(setup) => egui::RichText::new("Old result").color(theme::ORANGE),
        Some(_) => "Playing…".into(),
        None => "Result".into(),
    };
    if ui.add(egui::Button::new(text).truncate()).clicked() {
        trials.shown = Some(side);
    }
    true
}

/// Fills the `Ui` with the trial that is shown.
pub fn show(ui: &mut Ui, trials: &mut Trials, dugout: &mut Dugout) {
    let Some(trial) = (trials.shown).and_then(|side| trials.latest[side as usize].as_mut()) else {
        return;
    };
    let (side, is_stale) = (trial.side, trial.is_stale(&dugout.setup));
    let (mut closes, mut repeats) = (false, false);
    let margin = egui::Margin {
        right: 4,
        ..default()
    };
    widgets::card(ui, egui::Frame::new().inner_margin(margin), |ui| {
        ui.spacing_mut().item_spacing.y = 5.0;
        // The usual well of a field or a bar is the colour of the stage.
        ui.visuals_mut().extreme_bg_color = theme::CARD;
        ui.horizontal(|ui| {
            closes = ui.button("‹ Tree").clicked();
            if is_stale {
                repeats = ui.add(widgets::lit_button("Ask again", true)).clicked();
            } else {
                control_play(ui, trial);
            }
        });
        ui.spacing_mut().scroll = egui::style::ScrollStyle::thin();
        let scroll = egui::ScrollArea::vertical().id_salt("trial");
        scroll.auto_shrink(false).show(ui, |ui| {
            ui.set_max_width(ui.available_width().min(620.0));
            closes |= findings(ui, trial, is_stale, dugout);
        });
    });
    if repeats {
        trials.ask(side, dugout);
    }
    if closes {
        trials.shown = None;
    }
}

/// Progress and Cancel while it plays, and afterwards a way to play more.
fn control_play(ui: &mut Ui, trial: &mut Trial) {
    if trial.task.is_some() {
        if widgets::busy(ui, "Playing", trial.progress()) {
            trial.task = None;
        }
    } else if trial.unfinished().is_some() {
        if ui.button("Play the rest").clicked() {
            trial.play_on();
        }
    } else if trial.seeds < MOST_SEEDS {
        let more = ui.button("Play twice as many");
        if more
            .on_hover_text("More matches narrow the intervals")
            .clicked()
        {
            trial.seeds *= 2;
            trial.play_on();
        }
    }
}

/// Gives whether a match was chosen to watch.
fn findings(ui: &mut Ui, trial: &Trial, is_stale: bool, dugout: &mut Dugout) -> bool {
    let side = trial.side;
    if is_stale {
        let text = format!("Out of date: {side:?} or the rules have changed since.");
        ui.label(widgets::strong(text).color(theme::ORANGE));
    }
    let clicked = ui.scope(|ui| {
        ui.multiply_opacity(if is_stale { 0.55 } else { 1.0 });
        let verdict = (trial.against_original()).and_then(|row| row.standing().verdict());
        let headline = egui::RichText::new(answer::headline(trial)).font(theme::bold(18.0));
        ui.label(headline.color(table::colour(verdict)));
        ui.label(answer::grounds(trial));
        table::show(ui, &trial.rows)
    });
    explain(ui, trial);
    club::save_row(ui, dugout, side);
    if let Some(row) = clicked.inner {
        let (opponent, seed) = (row.opponent.clone(), row.typical_seed(side));
        dugout.field(side.other(), opponent, seed, |setup| {
            (setup.situation.0, setup.minutes) = (None, MINUTES);
        });
    }
    clicked.inner.is_some()
}

fn explain(ui: &mut Ui, trial: &Trial) {
    let (speed, usual) = (trial.team.speed, TeamSetup::default().speed);
    if speed != usual {
        let text = format!("It runs at {speed:.1} m/s, and the stock teams at {usual}.");
        ui.colored_label(theme::YELLOW, text);
    }
    if trial.rules.tiredness == 0.0 {
        ui.colored_label(
            theme::YELLOW,
            "Nobody tires in this scene, which suits a swarm.",
        );
    }
    let left_out = answer::listed(&trial.left_out).map(|names| {
        format!(" Left out, for being the same as this team or the original: {names}.")
    });
    ui.label(widgets::dim(format!(
        "Choose a row to watch a match. A win scores 100% and a draw 50%. The bar is the score's 95% \
         interval: while it crosses the mark at 50%, the result could be luck.{}",
        left_out.unwrap_or_default()
    )));
}
