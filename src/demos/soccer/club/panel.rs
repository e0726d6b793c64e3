//! The top of the Controls tab: choosing each side's team, saving one and deleting one.

use std::path::Path;

use super::{super::selection::Selection, Question, dugout::Dugout, file::LONGEST_NAME, stock};
use crate::{
    algorithms::soccer::{pitch::Team, stock::Stock},
    shell::prelude::*,
};

const DRAFT: &str = "team name";
/// In points.
const SIDE_NAME: f32 = 62.0;

pub(super) fn show(InMut(ui): InMut<Ui>, mut dugout: Dugout, selection: Res<Selection>) {
    if !dugout.club.is_read {
        dugout.read_teams();
    }
    for side in Team::BOTH {
        choose(ui, &mut dugout, side);
    }
    save_row(ui, &mut dugout, selection.chosen.team);
    for (path, refusal) in dugout.club.damaged.clone() {
        ui.colored_label(
            theme::RED,
            format!("A saved team cannot be read. {refusal}"),
        );
        deletable(ui, &mut dugout, "The damaged file", &path);
    }
    let saved = dugout.club.saved.clone();
    if !saved.is_empty() {
        let heading = egui::CollapsingHeader::new(format!("Saved teams ({})", saved.len()));
        heading.id_salt("saved teams").show_unindented(ui, |ui| {
            for (path, named) in saved {
                deletable(ui, &mut dugout, &named.name, &path);
            }
        });
    }
}

fn choose(ui: &mut Ui, dugout: &mut Dugout, side: Team) {
    let (team, original) = (dugout.setup.team(side), dugout.original(side));
    let name = (dugout.club.name_of(team))
        .or_else(|| dugout.club.name_of(&team.as_played()))
        .or_else(|| (original.team == *team).then(|| original.name.clone()));
    let name = name.unwrap_or_else(|| "Edited, not saved".into());
    let (width, mut chosen) = (ui.available_width() - SIDE_NAME, None);
    let list = |ui: &mut Ui| {
        let stock = Stock::ALL.map(|it| (stock(it), it.about()));
        let original = (dugout.club.name_of(&original.team).is_none())
            .then_some((original, "As it was when this scene was opened"));
        let saved = (dugout.club.saved.iter()).map(|(_, named)| (named.clone(), ""));
        for (named, about) in original.into_iter().chain(stock).chain(saved) {
            let item = ui.selectable_label(named.team == *team, &named.name);
            if widgets::with_help(item, about).clicked() {
                chosen = Some(named);
            }
        }
    };
    let help = "Choose its team, and start the match again";
    let button = widgets::row(ui, format!("{side:?}"), help, |ui| {
        widgets::dropdown(ui, &name, width, list)
    });
    if button.clicked() {
        dugout.read_teams();
    }
    if let Some(named) = chosen {
        dugout.field(side, named, None, |_| {});
    }
}

/// A field and a button that save this side's team under a name.
pub fn save_row(ui: &mut Ui, dugout: &mut Dugout, side: Team) {
    drafts::edit(ui, DRAFT, |ui, name| {
        let mut is_saved = false;
        if let Some(Question::Replace(_, named)) = &dugout.club.question {
            let text = format!("A team called {} is saved already.", named.name);
            is_saved = confirm(ui, dugout, &text, "Replace it");
        } else if is_entered(ui, name, side) {
            is_saved = dugout.save(name, dugout.setup.team(side).clone());
        }
        if is_saved {
            name.clear();
        }
    });
}

fn is_entered(ui: &mut Ui, name: &mut String, side: Team) -> bool {
    let size = egui::vec2(ui.available_width(), ui.spacing().interact_size.y);
    let layout = egui::Layout::right_to_left(egui::Align::Center);
    let row = ui.allocate_ui_with_layout(size, layout, |ui| {
        let help = "Keep it, to meet as an opponent and in trials";
        let button = ui.button(format!("Save {side:?}")).on_hover_text(help);
        let field = egui::TextEdit::singleline(name)
            .hint_text("Team name")
            .char_limit(LONGEST_NAME)
            .margin(egui::Margin::same(5));
        let field = ui.add(field.desired_width(f32::INFINITY));
        button.clicked() || (field.lost_focus() && ui.input(|it| it.key_pressed(Key::Enter)))
    });
    row.inner
}

fn deletable(ui: &mut Ui, dugout: &mut Dugout, name: &str, path: &Path) {
    if matches!(&dugout.club.question, Some(Question::Delete(asked)) if asked == path) {
        let text = format!("{name} will be gone for good.");
        confirm(ui, dugout, &text, "Delete it");
    } else if widgets::row(ui, name, "", |ui| ui.button("Delete").clicked()) {
        dugout.club.question = Some(Question::Delete(path.to_owned()));
    }
}

/// Puts the club's question. Gives whether it was agreed to, and has been carried out.
fn confirm(ui: &mut Ui, dugout: &mut Dugout, text: &str, yes: &str) -> bool {
    ui.colored_label(theme::YELLOW, text);
    let answer = widgets::button_row(ui, &[("Keep it", ""), (yes, "")], None);
    let question = dugout.club.question.take_if(|_| answer.is_some());
    question.is_some_and(|question| answer == Some(1) && dugout.carry_out(question))
}
