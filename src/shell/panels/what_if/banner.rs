//! The banner above the stage that says which of a run and its twin is there, and how they differ.

use bevy::prelude::*;
use bevy_egui::egui::{Frame, Label, Margin, Panel, Sense, Ui};

use crate::{
    lab::{
        experiment::compare::Question,
        scene::Scene,
        session::{Playhead, Request, Session},
    },
    shell::{
        panels::{TickNames, send},
        theme, widgets,
    },
};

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

    /// Without the change, and with it.
    pub(super) fn captions(&self, question: &Question) -> [&str; 2] {
        question.ordered(self.captions.each_ref().map(String::as_str))
    }

    /// Shows it if there is a twin, and gives the banner to keep for the next frame.
    pub(super) fn show(kept: Option<Self>, world: &mut World, ui: &mut Ui) -> Option<Self> {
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
        };

        let colour = if is_twin {
            theme::ORANGE
        } else {
            theme::ACCENT
        };
        let text = format!("{}  ·  {FLIP}", banner.captions[usize::from(is_twin)]);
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
        Some(banner)
    }
}
