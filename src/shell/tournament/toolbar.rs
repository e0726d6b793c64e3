//! The controls over the table.

use bevy::prelude::*;
use bevy_egui::egui::{self, Button, RichText, Ui};

use super::league::League;
use crate::{
    algorithms::games::tournament::Fixture,
    lab::{
        script::Script,
        session::Session,
        tournament::{Entrant, Player, Rules, Source},
        words::{count, grouped},
    },
    shell::{theme, widgets},
};

const ROUNDS: [u32; 7] = [1, 2, 4, 10, 20, 50, 100];

pub enum Command {
    Leave,
    ChooseFiles,
    Add(Entrant),
    Remove(u8),
    Clear,
    Rounds(u32),
    Opening(u8),
    NextSeed,
    Stop,
    PlayOn,
    Save,
    Watch(Fixture),
}

pub fn show(world: &World, ui: &mut Ui, league: &League) -> Option<Command> {
    let (tournament, mut chosen) = (league.tournament(), None);
    let (rules, played, games) = (
        &tournament.rules,
        league.results.played(),
        tournament.games(),
    );
    let mut offer = |is_clicked: bool, command| {
        if is_clicked {
            chosen = Some(command);
        }
    };
    if widgets::has_touch_screen(ui.ctx()) {
        ui.spacing_mut().interact_size.y = 34.0;
    }
    ui.horizontal(|ui| {
        let back = ui
            .button("‹ Back")
            .on_hover_text("To your own run. The table is kept");
        offer(back.clicked(), Command::Leave);
        let title = format!("{} tournament", rules.scene.demo.info.title);
        let title = RichText::new(title).font(theme::bold(17.0));
        widgets::row(ui, title, "", |ui| {
            let save = ui.add_enabled(played > 0, Button::new("Save CSV"));
            offer(save.clicked(), Command::Save);
        });
    });
    ui.horizontal_wrapped(|ui| {
        let files = widgets::lit_button("Add files…", tournament.entrants.is_empty());
        offer(ui.add(files).clicked(), Command::ChooseFiles);
        widgets::dropdown(ui, "Add a player", 130.0, |ui| {
            for entrant in own_scripts(world, rules) {
                let label = format!("{}, from the editor", entrant.name);
                offer(ui.button(label).clicked(), Command::Add(entrant));
            }
            for entrant in rules.built_ins() {
                let is_out = !tournament.entrants.contains(&entrant);
                let item = ui.add_enabled(is_out, Button::new(&entrant.name));
                offer(item.clicked(), Command::Add(entrant));
            }
        });
        let a_pair = |rounds: u32| count(rounds.into(), "game a pair", "games a pair");
        widgets::dropdown(ui, &a_pair(rules.rounds), 160.0, |ui| {
            for rounds in ROUNDS {
                let item = ui.selectable_label(rounds == rules.rounds, a_pair(rounds));
                offer(item.clicked(), Command::Rounds(rounds));
            }
        });
        if let Some(opening) = rules.contest().opening {
            let start = |moves: u8| match moves {
                0 => "From an empty board".to_owned(),
                _ => format!(
                    "After {}",
                    count(moves.into(), "random move", "random moves")
                ),
            };
            let list = widgets::dropdown(ui, &start(rules.opening), 190.0, |ui| {
                for moves in 0..=opening.most {
                    let item = ui.selectable_label(moves == rules.opening, start(moves));
                    offer(item.clicked(), Command::Opening(moves));
                }
            });
            list.on_hover_text(
                "From an empty board, scripts with no chance in them repeat two games",
            );
        }
        let seed = ui.button(format!("Seed {}", rules.scene.seed));
        let seed = seed.on_hover_text("Play every game again, with the next seed");
        offer(seed.clicked(), Command::NextSeed);
        let clear = ui.add_enabled(!tournament.entrants.is_empty(), Button::new("Remove all"));
        offer(clear.clicked(), Command::Clear);
    });
    if played < games {
        let status = format!("{} of {} games played", grouped(played), grouped(games));
        widgets::row(ui, status, "", |ui| match league.is_playing() {
            true => {
                offer(ui.button("Cancel").clicked(), Command::Stop);
                let bar = egui::ProgressBar::new(played as f32 / games as f32).fill(theme::ACCENT);
                let width = ui.available_width().min(900.0) / 3.0;
                ui.add(bar.desired_width(width).desired_height(6.0));
            }
            false => offer(ui.button("Play on").clicked(), Command::PlayOn),
        });
    }
    chosen
}

/// As the editor holds them, mistakes and all.
fn own_scripts(world: &World, rules: &Rules) -> Vec<Entrant> {
    let setup = world.resource::<Session>().timeline.latest_setup(world);
    let slots = rules.contest().seats.map(|seat| setup.slot(seat));
    let slots = slots.into_iter().flatten().filter(|slot| slot.is_on);
    let entrants = slots.map(|slot| {
        let script = Script {
            name: slot.script.name.clone(),
            code: slot.script.text().into(),
            draft: None,
        };
        Entrant {
            name: script.name.clone(),
            source: Source::Editor,
            player: Player::script(script, slot.hook),
        }
    });
    entrants.collect()
}
