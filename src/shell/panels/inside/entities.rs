//! Choosing an entity: from a list that can be searched, or on the stage.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Painter, Ui};

use crate::{
    lab::{
        entities::{Id, Roster},
        inspection,
        session::Playhead,
        words::grouped,
    },
    shell::{stage::StageInput, theme, view, widgets},
};

/// Up to this many are shown as buttons, with no search.
const FEW: usize = 12;
const ROW_HEIGHT: f32 = 22.0;
const ROWS_SHOWN: f32 = 5.5;
/// How much of a newly chosen entity's card is scrolled into sight, in points.
const REVEALED: f32 = 300.0;

#[derive(Default)]
pub(super) struct Picker {
    /// It is an id, so it outlasts a seek to before its entity was spawned.
    chosen: Option<Id>,
    /// The choice when the list was last shown.
    shown: Option<Id>,
    /// Clicks on the stage go to the demo, as usual.
    leaves_clicks: bool,
    search: String,
    found: Vec<Id>,
    /// The search, the run, and the roster that `found` is for.
    found_for: Option<(String, u64, usize, usize)>,
}

impl Picker {
    /// Gives the chosen entity.
    pub fn show(&mut self, world: &World, ui: &mut Ui) -> Option<Id> {
        let roster = world.resource::<Roster>();
        let is_many = roster.present() > FEW;
        if !is_many {
            self.search.clear();
        }
        let run = world.resource::<Playhead>().run;
        let subject = Some((self.search.clone(), run, roster.spawned(), roster.present()));
        if self.found_for != subject {
            (self.found, self.found_for) = (inspection::search(world, &self.search), subject);
        }
        widgets::section(
            ui,
            &format!("Entities · {}", grouped(roster.present() as u64)),
        );
        if roster.present() == 0 {
            ui.label(widgets::dim("None just now."));
            return self.chosen;
        }
        self.chosen = self.chosen.or(self.found.first().copied());
        match is_many {
            true => self.show_list(world, ui),
            false => self.show_buttons(world, ui),
        }
        let mut picks = !self.leaves_clicks;
        let help = "Untick it to play the demo by the mouse while Inside is open";
        widgets::switch(ui, &mut picks, "A click on the stage picks one", help);
        self.leaves_clicks = !picks;
        if self.shown.is_some() && self.shown != self.chosen {
            let card = egui::Rect::from_min_size(ui.cursor().min, egui::vec2(0.0, REVEALED));
            ui.scroll_to_rect(card, None);
        }
        self.shown = self.chosen;
        self.chosen
    }

    fn show_buttons(&mut self, world: &World, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            for &id in &self.found {
                let name = inspection::name(world, id).unwrap_or_default();
                if ui
                    .add(widgets::lit_button(&name, self.chosen == Some(id)))
                    .clicked()
                {
                    self.chosen = Some(id);
                }
            }
        });
    }

    /// Only the rows in sight are made.
    fn show_list(&mut self, world: &World, ui: &mut Ui) {
        let field = egui::TextEdit::singleline(&mut self.search)
            .hint_text("Search by name, number or component")
            .margin(egui::Margin::same(5));
        if ui.add(field.desired_width(f32::INFINITY)).changed() {
            ui.ctx().request_repaint();
        }
        if self.found.is_empty() {
            ui.label(widgets::dim("Nothing matches."));
        }
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().button_padding.y = 0.0;
            ui.spacing_mut().interact_size.y = ROW_HEIGHT;
            let list = egui::ScrollArea::vertical()
                .id_salt(&self.search)
                .auto_shrink([false, true])
                .max_height(ROWS_SHOWN * ROW_HEIGHT);
            list.show_rows(ui, ROW_HEIGHT, self.found.len(), |ui, rows| {
                for &id in &self.found[rows] {
                    let name = inspection::name(world, id).unwrap_or_default();
                    ui.selectable_value(&mut self.chosen, Some(id), name);
                }
            });
        });
    }

    pub fn attend_stage(&mut self, world: &mut World, painter: &Painter) {
        let mut click = None;
        if !self.leaves_clicks && world.resource::<Roster>().present() > 0 {
            // A drag still turns the camera.
            let mut input = world.resource_mut::<StageInput>();
            (input.press, input.held, input.release) = (None, None, None);
            click = input.click.take();
        }
        let (roster, locate) = (world.resource::<Roster>(), view::locator(world));
        if let Some(click) = click {
            let distance = |(id, entity)| Some((id, locate(entity)?.distance_squared(click)));
            let nearest = roster
                .iter()
                .filter_map(distance)
                .min_by(|a, b| a.1.total_cmp(&b.1));
            self.chosen = nearest.map(|(id, _)| id).or(self.chosen);
            painter.ctx().request_repaint();
        }
        if let Some(id) = self.chosen
            && let Some(place) = roster.entity(id).and_then(locate)
        {
            let at = painter.clip_rect().min + egui::vec2(place.x, place.y);
            mark(painter, at, inspection::name(world, id).unwrap_or_default());
        }
    }
}

fn mark(painter: &Painter, at: egui::Pos2, name: String) {
    painter.circle_stroke(at, 16.0, (4.0, theme::BACKGROUND));
    painter.circle_stroke(at, 16.0, (2.0, theme::PINK));
    let text = painter.layout_no_wrap(name, theme::bold(theme::TEXT_SIZE), theme::BACKGROUND);
    let beside = egui::vec2(24.0, 0.0);
    let mut place = Align2::LEFT_CENTER.anchor_size(at + beside, text.size());
    if place.right() > painter.clip_rect().right() {
        place = Align2::RIGHT_CENTER.anchor_size(at - beside, text.size());
    }
    painter.rect_filled(place.expand2(egui::vec2(5.0, 2.0)), 4.0, theme::PINK);
    painter.galley(place.min, text, theme::BACKGROUND);
}
