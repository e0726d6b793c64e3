//! Where the cards and buttons go: the side view is in the panel if the stage has no room.

use bevy::ecs::system::SystemParam;

use super::{
    super::{
        Staged, Tennis, TennisSetup, TennisState,
        matchplay::{Point, Statistics, Tally},
        play::Play,
        setup::{Game, Report},
    },
    playing::{self, Hand},
    replay::Replay,
    report, scoreboard,
    side_view::{self, Profile},
    staging,
};
use crate::{algorithms::tennis::court::Side, lab::session::Session, shell::prelude::*};

/// The least stage that has room for cards beside the score and the legend, in points.
const ROOMY: Vec2 = Vec2::new(880.0, 520.0);
const MARGIN: f32 = 16.0;
/// What the legend takes from the top right.
const LEGEND: f32 = 200.0;

pub(super) fn plugin(app: &mut App) {
    app.show::<Tennis>()
        .overlay(over_stage)
        .controls(buttons)
        .details(in_panel);
}

#[derive(SystemParam)]
struct Facts<'w, 's> {
    play: Res<'w, Play>,
    point: Option<Res<'w, Point>>,
    statistics: Option<Res<'w, Statistics>>,
    tallies: InOrder<'w, 's, &'static Tally>,
    setup: Res<'w, TennisSetup>,
    state: Res<'w, State<TennisState>>,
    stage: Res<'w, Stage>,
}

impl Facts<'_, '_> {
    fn has_room(&self) -> bool {
        self.stage.size().cmpge(ROOMY).all()
    }

    fn names(&self) -> [&'static str; 2] {
        [
            if self.setup.game == Game::Play {
                "You"
            } else {
                "Near"
            },
            "Far",
        ]
    }

    fn side_view(&self, ui: &mut Ui) {
        let strike = self.point.as_ref().and_then(|point| point.strike.as_ref());
        let profile = (self.play.stroke.as_ref().map(Profile::on_parabola))
            .or_else(|| strike.map(Profile::in_match));
        side_view::show(ui, profile.as_ref());
    }

    fn has_report(&self) -> bool {
        self.setup.is_real() && self.setup.report != Report::Score
    }

    fn report(&self, ui: &mut Ui) {
        let tallies = itertools::Itertools::collect_array(self.tallies.iter());
        let Some((statistics, tallies)) = self.statistics.as_ref().zip(tallies) else {
            return;
        };
        ui.vertical(|ui| match self.setup.report {
            Report::Statistics => report::show_table(ui, self.names(), tallies),
            map => report::show_map(ui, statistics, map, self.setup.surface, self.names()),
        });
    }
}

/// A card whose top left corner and whole width are given.
fn card_at(ui: &mut Ui, corner: Vec2, width: f32, add: impl FnOnce(&mut Ui)) {
    let mut page = widgets::page(
        ui,
        Rect::from_corners(corner, corner + Vec2::new(width, 1.0)),
    );
    widgets::card(&mut page, theme::floating(), add);
}

fn over_stage(
    InMut(ui): InMut<Ui>,
    facts: Facts,
    mut hand: ResMut<Hand>,
    mut controls: ResMut<Controls>,
    staged: Option<Res<Staged>>,
) {
    let (size, state) = (facts.stage.size(), *facts.state.get());
    let (left, names) = (MARGIN + scoreboard::WIDTH + 8.0, facts.names());
    match staged {
        Some(_) => {}
        // The whole board would hide the far player.
        None if facts.setup.is_real() && !facts.has_room() => {
            scoreboard::show_in_a_line(ui, &facts.play.score, names[0]);
        }
        None => scoreboard::show(ui, &facts.play, state, names[0]),
    }
    if facts.has_room() && facts.setup.side_view {
        let left = if staged.is_some() { MARGIN } else { left };
        let width = (size.x - left - LEGEND).min(620.0);
        card_at(ui, Vec2::new(left, MARGIN), width, |ui| facts.side_view(ui));
    }
    if facts.has_report() {
        let top = if facts.has_room() { 180.0 } else { 60.0 };
        let width = match facts.setup.report {
            Report::Statistics => 274.0,
            _ => scoreboard::WIDTH,
        };
        card_at(ui, Vec2::new(MARGIN, top), width, |ui| facts.report(ui));
    }
    let width = (size.x - MARGIN).clamp(1.0, 360.0);
    let foot = |rows: f32| size - Vec2::new(width + MARGIN / 2.0, 20.0 + 34.0 * rows);
    if facts.setup.game == Game::Play {
        let is_lost = facts
            .play
            .recap
            .point
            .is_some_and(|it| it.winner == Side::Far);
        let offers_again = is_lost && state != TennisState::Rally && !facts.stage.is_narrow();
        card_at(
            ui,
            foot(if offers_again { 2.0 } else { 1.0 }),
            width,
            |ui| {
                ui.spacing_mut().item_spacing.y = 6.0;
                if offers_again {
                    playing::try_again_button(ui, &mut controls, &facts.play, &facts.setup);
                }
                playing::shot_buttons(ui, &mut hand);
            },
        );
    } else if let Some(staged) = staged {
        card_at(ui, foot(1.0), width, |ui| {
            staging::buttons(ui, &mut controls, Some(*staged), state)
        });
    }
}

fn buttons(
    InMut(ui): InMut<Ui>,
    facts: Facts,
    (mut controls, mut replay): (ResMut<Controls>, ResMut<Replay>),
    (session, clock, playhead): (If<Res<Session>>, Res<Clock>, Res<Playhead>),
    staged: Option<Res<Staged>>,
) {
    if facts.setup.is_real() {
        replay.button(
            ui,
            &mut controls,
            &facts.play,
            (&session, &clock, &playhead),
        );
    } else if let Some(staged) = staged {
        staging::apex_slider(ui, &mut controls, *staged);
    } else {
        staging::buttons(ui, &mut controls, None, *facts.state.get());
    }
    if facts.setup.game == Game::Play && !replay.is_on() {
        playing::try_again_button(ui, &mut controls, &facts.play, &facts.setup);
    }
}

fn in_panel(InMut(ui): InMut<Ui>, facts: Facts) {
    if !facts.has_room() && facts.setup.side_view {
        widgets::section(ui, "Side view");
        facts.side_view(ui);
    }
}
