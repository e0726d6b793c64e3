//! The Controls tab: contriving a start, and the goals, loops and manoeuvres found so far.

use std::cmp::Reverse;

use egui::{Margin, Stroke, pos2};

use super::{Soccer, ball::LastTouch, chronicle::Chronicle, narration, survey::Survey};
use crate::{
    algorithms::soccer::{
        mining::{self, Pattern},
        pitch::Situation,
        record::{Deed, HappeningId},
    },
    shell::prelude::*,
};

const MOST_GOALS: usize = 3;
const MOST_MANOEUVRES: usize = 6;

pub(super) fn plugin(app: &mut App) {
    app.show::<Soccer>().resource::<Mined>().details(list);
}

#[derive(Resource, Default)]
struct Mined {
    /// The run, and the ball's latest happening, when these were found.
    at: Option<(u64, Option<HappeningId>)>,
    /// Commonest first.
    manoeuvres: Vec<(Pattern, Vec<HappeningId>)>,
    shows_all: bool,
}

fn contrive(ui: &mut Ui, controls: &mut Controls, survey: &Survey) {
    let buttons = [
        (
            "Start from here",
            "Make these places the scene's start, to replay and save",
        ),
        ("From kick-off", "Start with full teams and a kick-off"),
    ];
    if let Some(clicked) = widgets::button_row(ui, &buttons, None) {
        let sight = survey.field().sight();
        let situation =
            (clicked == 0).then(|| Situation::rounded(sight.ball.place, &sight.players));
        controls.edit::<Soccer>(|setup| setup.situation.0 = situation);
        controls.send(Request::Restart);
    }
}

fn list(
    InMut(ui): InMut<Ui>,
    mut mined: ResMut<Mined>,
    mut why: ResMut<Why>,
    mut controls: ResMut<Controls>,
    survey: Survey,
    now: Res<Chronicle>,
    last_touch: Single<&LastTouch>,
    playhead: Res<Playhead>,
) {
    contrive(ui, &mut controls, &survey);
    let at = Some((playhead.run, last_touch.cause));
    if std::mem::replace(&mut mined.at, at) != at || playhead.jumped {
        let found = mining::manoeuvres(&now.record).into_iter();
        mined.manoeuvres = found.filter(|(_, ends)| ends.len() > 1).collect();
        mined
            .manoeuvres
            .sort_by_key(|(_, ends)| Reverse(ends.len()));
    }
    let mut link = |ui: &mut Ui, text: String, id: HappeningId| {
        let button = egui::Button::new(text).wrap().frame_when_inactive(false);
        let response = ui.add(button).on_hover_text("Go there, and see why");
        if response.clicked() {
            why.wanted = Some(now.events[id]);
        }
    };
    let told = |id: HappeningId| narration::sentence(now.record[id].deed);
    let timed = |id: HappeningId| format!("{}  {}", narration::time(now.record[id].tick), told(id));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().button_padding = egui::vec2(4.0, 2.0);
        ui.spacing_mut().interact_size.y = 18.0;

        if let Some(id) = now.latest(|deed| matches!(deed, Deed::Oscillation { .. }))
            && let Deed::Oscillation { lap_start, .. } = now.record[id].deed
        {
            widgets::section(ui, "Latest oscillation");
            link(ui, timed(id), id);
            let lap = mining::lap(&now.record, lap_start, now.record[id].causes[0]);
            looped(ui, |ui| lap.iter().for_each(|&id| link(ui, told(id), id)));
        }

        widgets::section(ui, "Latest goals");
        let is_goal = |&id: &HappeningId| matches!(now.record[id].deed, Deed::Goal(_));
        let goals: Vec<_> = now
            .record
            .ids()
            .rev()
            .filter(is_goal)
            .take(MOST_GOALS)
            .collect();
        goals.iter().for_each(|&id| link(ui, timed(id), id));
        if goals.is_empty() {
            ui.label(widgets::dim("None yet."));
        }

        widgets::section(ui, "Recurring manoeuvres");
        let is_long = mined.manoeuvres.len() > MOST_MANOEUVRES;
        let most = if mined.shows_all {
            usize::MAX
        } else {
            MOST_MANOEUVRES
        };
        for (pattern, ends) in mined.manoeuvres.iter().take(most) {
            let text = format!("{}×  {}", ends.len(), narration::pattern(pattern));
            link(ui, text, ends[ends.len() - 1]);
        }
        if is_long {
            widgets::switch(ui, &mut mined.shows_all, "Show the rarer ones too", "");
        } else if mined.manoeuvres.is_empty() {
            ui.label(widgets::dim("Nothing has happened twice yet."));
        }
    });
}

/// A list with an arrow from its end back to its start.
fn looped(ui: &mut Ui, list: impl FnOnce(&mut Ui)) {
    let beside = egui::Frame::new().inner_margin(Margin {
        left: 18,
        ..Margin::ZERO
    });
    let rect = beside
        .show(ui, list)
        .response
        .rect
        .shrink2(egui::vec2(2.0, 11.0));
    let (tip, stroke) = (
        pos2(rect.left() + 14.0, rect.top()),
        Stroke::new(2.0, theme::PINK),
    );
    let way = vec![
        pos2(tip.x, rect.bottom()),
        rect.left_bottom(),
        rect.left_top(),
        tip,
    ];
    let barbs = [-4.0, 4.0].map(|side| tip + egui::vec2(-6.0, side));
    ui.painter().line(way, stroke);
    ui.painter().line(vec![barbs[0], tip, barbs[1]], stroke);
}
