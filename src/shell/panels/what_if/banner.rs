//! The banner over the stage that says which of a run and its twin is there, and how they differ.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Ui, vec2};

use crate::{
    lab::{
        experiment::compare::{Pair, Question},
        scene::Scene,
        session::{Playhead, Request, Session},
    },
    shell::{
        panels::{TickNames, send},
        theme,
    },
};

const PADDING: egui::Vec2 = vec2(12.0, 4.0);

#[derive(Clone)]
pub(super) struct Banner {
    twin: Scene,
    /// The [`Playhead::run`] at which that was last seen to be the twin. A flip starts another.
    run: Option<u64>,
    /// For the person's own run, and for the twin.
    captions: [String; 2],
}

impl Banner {
    /// For the twin of a comparison. One that a demo sends is the run without the latest edit.
    pub(super) fn of(question: &Question, names: TickNames) -> Self {
        Self {
            twin: question.pair.0[1].clone(),
            run: None,
            captions: question
                .pair
                .captions(question.is_of_edit, |tick| names.name(tick)),
        }
    }

    /// Without the change, and with it.
    pub(super) fn captions(&self, question: &Question) -> [&str; 2] {
        question.ordered(self.captions.each_ref().map(String::as_str))
    }

    /// Shows it if there is a twin, and gives the banner to keep for the next frame.
    pub(super) fn show(
        kept: Option<Self>,
        world: &mut World,
        ui: &Ui,
        stage: egui::Rect,
    ) -> Option<Self> {
        let (session, run) = (
            world.resource::<Session>(),
            Some(world.resource::<Playhead>().run),
        );
        let Some(is_twin) = session.is_twin_on_stage() else {
            // A comparison's twin arrives a frame after its banner.
            return kept.filter(|kept| kept.run.is_none());
        };
        let banner = match kept {
            Some(kept) if kept.run == run => kept,
            kept => {
                let twin = session.twin_scene()?;
                let captions = match kept.filter(|kept| kept.twin.is_same_run(&twin)) {
                    Some(kept) => kept.captions,
                    None => Pair([session.original(), twin.clone()])
                        .captions(true, |tick| TickNames::of(world).name(tick)),
                };
                Self {
                    twin,
                    run,
                    captions,
                }
            }
        };

        let colour = if is_twin {
            theme::ORANGE
        } else {
            theme::ACCENT
        };
        let galley = ui.painter().layout(
            format!("{}  ·  T\u{a0}flips", banner.captions[usize::from(is_twin)]),
            theme::bold(theme::TEXT_SIZE),
            theme::BACKGROUND,
            stage.width() - 4.0 * PADDING.x,
        );
        let badge =
            Align2::CENTER_TOP.anchor_size(stage.center_top(), galley.size() + 2.0 * PADDING);
        let corners = egui::CornerRadius {
            sw: 8,
            se: 8,
            ..default()
        };
        let painter = ui.painter();
        painter.rect_stroke(stage, 0.0, (2.0, colour), egui::StrokeKind::Inside);
        painter.rect_filled(badge, corners, colour);
        painter.galley(badge.min + PADDING, galley, theme::BACKGROUND);
        if ui
            .interact(badge, "twin badge".into(), egui::Sense::CLICK)
            .clicked()
        {
            send(world, Request::Flip);
        }
        Some(banner)
    }
}
