//! The banner above the stage that says which of a run and its twin is there, and how they differ.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Frame, Label, Margin, Panel, Rect, Sense, Ui, vec2};

use crate::{
    lab::{
        experiment::compare::Question,
        scene::Scene,
        session::{Playhead, Request, Session},
    },
    shell::{
        panels::{TickNames, send},
        second_stage, theme, widgets,
    },
};

/// Of the person's own run, and of the twin.
const COLOURS: [Color32; 2] = [theme::ACCENT, theme::ORANGE];
const FLIP: &str = "click\u{a0}to\u{a0}flip\u{a0}(T)";

#[derive(Clone)]
pub(super) struct Banner {
    twin: Scene,
    /// The [`Playhead::run`] at which that was last seen to be the twin. A flip starts another.
    run: Option<u64>,
    /// For the person's own run, and for the twin.
    captions: [String; 2],
}

impl Banner {
    /// For the twin of a comparison. One that a demo sends says how it differs in its title.
    pub(super) fn of(question: &Question, names: TickNames) -> Self {
        Self {
            twin: question.pair.0[1].clone(),
            run: None,
            captions: question
                .pair
                .captions(question.is_of_edit, |tick| names.name(tick)),
        }
    }

    /// The banner for this frame, if there is a twin.
    pub(super) fn follow(kept: Option<Self>, world: &World) -> Option<Self> {
        let (session, run) = (
            world.resource::<Session>(),
            Some(world.resource::<Playhead>().run),
        );
        if session.is_twin_on_stage().is_none() {
            // A comparison's twin arrives a frame after its banner.
            return kept.filter(|kept| kept.run.is_none());
        }
        Some(match kept {
            Some(kept) if kept.run == run => kept,
            kept => {
                let twin = session.twin_scene()?;
                let captions = match kept.filter(|kept| kept.twin.is_same_run(&twin)) {
                    Some(kept) => kept.captions,
                    None => [
                        "Your run".to_owned(),
                        format!("The twin, in which {}", twin.title),
                    ],
                };
                Self {
                    twin,
                    run,
                    captions,
                }
            }
        })
    }

    /// The person's own run on the left, and the twin on the right, each under its caption. Gives the
    /// place of the one that is on the stage.
    pub(super) fn side_by_side(&self, world: &mut World, ui: &mut Ui, room: Rect) -> Rect {
        let on_stage = usize::from(world.resource::<Session>().is_twin_on_stage() == Some(true));
        let half = (room.width() / 2.0 - 2.0).floor();
        let mut places = [
            room.with_max_x(room.left() + half),
            room.with_min_x(room.right() - half),
        ];
        let text = |caption: &String| {
            ui.painter().layout(
                caption.clone(),
                theme::bold(theme::TEXT_SIZE),
                theme::BACKGROUND,
                half - 16.0,
            )
        };
        let texts = self.captions.each_ref().map(text);
        let height = (texts[0].size().y.max(texts[1].size().y) + 8.0)
            .min(room.height() / 2.0)
            .round();
        for (side, text) in texts.into_iter().enumerate() {
            let (strip, rest) = places[side].split_top_bottom_at_y(room.top() + height);
            ui.painter().rect_filled(strip, 0.0, COLOURS[side]);
            ui.painter_at(strip)
                .galley(strip.min + vec2(8.0, 4.0), text, theme::BACKGROUND);
            places[side] = rest;
        }
        second_stage::show(world, ui, places[1 - on_stage]);
        places[on_stage]
    }

    pub(super) fn show(&self, world: &mut World, ui: &mut Ui) {
        let Some(is_twin) = world.resource::<Session>().is_twin_on_stage() else {
            return;
        };
        let colour = COLOURS[usize::from(is_twin)];
        let text = format!("{}  ·  {FLIP}", self.captions[usize::from(is_twin)]);
        let label = Label::new(widgets::strong(text).color(theme::BACKGROUND));
        let frame = Frame::new()
            .fill(colour)
            .inner_margin(Margin::symmetric(12, 4));
        let strip = Panel::top("twin banner")
            .frame(frame)
            .resizable(false)
            .show(ui, |ui| {
                ui.vertical_centered_justified(|ui| {
                    ui.add(label.selectable(false).sense(Sense::CLICK))
                })
                .inner
            });
        if strip.inner.clicked() {
            send(world, Request::Flip);
        }
    }
}
