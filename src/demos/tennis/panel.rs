//! The scoreboard, and what clicks and keys do.

use bevy::math::DVec2;

use super::{Tennis, TennisAction, TennisSetup, Viewpoint, sim::Play, view::colour_of};
use crate::{algorithms::tennis::court::Side, shell::prelude::*};

/// A click this far out, in metres, is taken to mean the nearest spot that is in.
const FORGIVENESS: f64 = 1.5;

pub(super) fn plugin(app: &mut App) {
    app.show::<Tennis>()
        .on_input(take_input)
        .overlay(scoreboard);
}

fn take_input(
    mut input: ResMut<StageInput>,
    mut controls: ResMut<Controls>,
    stage: Res<Stage>,
    setup: Res<TennisSetup>,
) {
    if let Some(ground) = input.click.and_then(|click| stage.ground_point(click)) {
        let clicked = (ground.xz().as_dvec2() * 100.0).round() / 100.0;
        let spot @ DVec2 { x, y: z } = Side::of(clicked).half().clamp(clicked);
        if spot.distance(clicked) < FORGIVENESS {
            controls.act(TennisAction::Aim { x, z });
        }
    }
    if input.take(Key::V) {
        let cameras = [
            Viewpoint::Near,
            Viewpoint::Far,
            Viewpoint::Broadcast,
            Viewpoint::Orbit,
        ];
        controls.set(
            "camera",
            cameras[(setup.camera as usize + 1) % cameras.len()],
        );
    }
}

fn scoreboard(InMut(ui): InMut<Ui>, play: Res<Play>) {
    let score = &play.score;
    widgets::corner_card(ui, 190.0, |ui| {
        for side in Side::BOTH {
            ui.horizontal(|ui| {
                widgets::bullet(ui, colour_of(side));
                let serves = if score.server() == side { " •" } else { "" };
                let cell = |ui: &mut Ui, width, text, help: &str| {
                    ui.add_sized([width, 18.0], egui::Label::new(text))
                        .on_hover_text(help);
                };
                widgets::row(
                    ui,
                    format!("{side}{serves}"),
                    "A dot marks the server",
                    |ui| {
                        cell(ui, 24.0, widgets::strong(score.call(side)), "Points");
                        cell(
                            ui,
                            14.0,
                            score.games[side as usize].to_string().into(),
                            "Games",
                        );
                        cell(
                            ui,
                            14.0,
                            widgets::dim(score.sets[side as usize].to_string()),
                            "Sets",
                        );
                    },
                );
            });
        }
    });
}
