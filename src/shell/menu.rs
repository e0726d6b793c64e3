//! The gallery of demos and lessons that the program opens on.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Align2, CornerRadius, Key, Margin, Modifiers, RichText, Sense, Stroke, StrokeKind,
    TextureHandle, Ui, vec2,
};
use itertools::Itertools;

use super::{
    arrangement::{Arrangement, Summons},
    cards,
    dialogs::Dialogs,
    opening, preferences, theme, widgets,
};
use crate::lab::{
    library::Library,
    link::fragment_of,
    registry::{Entry, Registry},
    session::{Controls, Request},
};
use crate::platform::messages::Card;

const GAP: f32 = 16.0;
const NARROWEST_CARD: f32 = 230.0;
/// A narrower card than this may need two rows for its line.
const ROOMY_CARD: f32 = 280.0;
/// Of a picture: its height over its width.
const PICTURE_SHAPE: f32 = 312.0 / 584.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Menu>();
}

#[derive(Resource, Default)]
struct Menu {
    search: String,
    group: Option<String>,
    cards: Arc<[Card]>,
    /// Among the cards that are shown.
    chosen: usize,
    /// For each demo, once it has been seen.
    pictures: BTreeMap<&'static str, TextureHandle>,
}

pub(super) fn show(world: &mut World, ui: &mut Ui) {
    world.resource_scope(|world, mut menu: Mut<Menu>| show_menu(world, ui, &mut menu));
}

fn show_menu(world: &mut World, ui: &mut Ui, menu: &mut Menu) {
    let library = world.resource::<Library>().clone();
    let has_keyboard = !world.resource::<Dialogs>().is_open();
    let is_pasting = ui.input(|input| input.key_pressed(Key::V));
    if menu.cards.is_empty() {
        menu.cards = cards::all(&library).into();
    }
    let margin = if ui.available_width() < 900.0 { 20 } else { 32 };
    let frame = egui::Frame::new().inner_margin(Margin {
        top: margin - 6,
        ..Margin::ZERO
    });
    let page = egui::CentralPanel::default().frame(frame).show(ui, |ui| {
        let sides = egui::Frame::new().inner_margin(Margin::symmetric(margin, 2));
        sides.show(ui, |ui| menu.header(world, ui, has_keyboard));
        ui.add_space(6.0);
        let scroll = egui::ScrollArea::vertical().auto_shrink(false);
        scroll
            .show(ui, |ui| {
                sides
                    .show(ui, |ui| menu.gallery(ui, library.demos, has_keyboard))
                    .inner
            })
            .inner
    });
    if let Some(id) = page.inner {
        menu.forget_search(id);
        match library.demos.get(id) {
            Some(demo) => world
                .resource_mut::<Controls>()
                .send(Request::Open(library.first(demo))),
            None => opening::follow(id, world),
        }
    } else if let Some(fragment) =
        fragment_of(&menu.search).filter(|it| !it.is_empty() && is_pasting)
    {
        menu.search.clear();
        opening::follow(&fragment, world);
    }
}

impl Menu {
    fn header(&mut self, world: &mut World, ui: &mut Ui, has_keyboard: bool) {
        let before = (self.search.clone(), self.group.clone());
        let has_room = ui.available_width() > 800.0;
        let title = |ui: &mut Ui| {
            ui.label(RichText::new("Glassbox").font(theme::bold(28.0)));
            if has_room {
                ui.add_space(6.0);
                ui.label(
                    widgets::dim("Watch algorithms think. Rewind them. Change one thing.")
                        .size(15.0),
                );
            }
        };
        egui::Sides::new()
            .height(36.0)
            .show(ui, title, |ui| self.search_box(ui, has_keyboard));
        ui.add_space(6.0);
        ui.horizontal_wrapped(|ui| {
            let groups = self
                .cards
                .iter()
                .map(|card| Some(card.group.clone()))
                .unique();
            for group in [None].into_iter().chain(groups) {
                let button =
                    widgets::lit_button(group.as_deref().unwrap_or("All"), self.group == group);
                if ui.add(button).clicked() {
                    self.group = group;
                }
            }
            ui.add_space(16.0);
            if (ui
                .button("Your lessons")
                .on_hover_text("Make one, or mark homework"))
            .clicked()
            {
                world.resource_mut::<Arrangement>().summons = Some(Summons::Shelf);
            }
            preferences::show_button(world, ui);
        });
        if (&before.0, &before.1) != (&self.search, &self.group) {
            self.chosen = 0;
        }
    }

    /// Typing anywhere on the menu goes here. It has the focus only while it holds text, so that
    /// Esc clears a search first and quits second.
    fn search_box(&mut self, ui: &mut Ui, has_keyboard: bool) {
        let id = egui::Id::new("search");
        if has_keyboard
            && ui.input(|input| {
                input
                    .events
                    .iter()
                    .any(|e| matches!(e, egui::Event::Text(_)))
            })
        {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        if has_keyboard && !self.search.is_empty() && consume(ui, Key::Escape) {
            self.search.clear();
        }
        let field = egui::TextEdit::singleline(&mut self.search)
            .id(id)
            .hint_text("Type to search");
        let field = field
            .background_color(theme::CARD)
            .margin(Margin::symmetric(12, 8))
            .return_key(None);
        ui.add(field.desired_width(260.0));
    }

    /// Leaves the whole gallery to come back to, with the demo that was opened chosen.
    fn forget_search(&mut self, opened: &str) {
        self.search.clear();
        let mut shown = self.cards.iter().filter(|card| self.matches(card));
        self.chosen = shown.position(|card| card.id == opened).unwrap_or(0);
    }

    fn matches(&self, card: &Card) -> bool {
        let search = self.search.to_lowercase().replace('-', " ");
        self.group.as_ref().is_none_or(|group| *group == card.group)
            && search
                .split_whitespace()
                .all(|word| card.words.contains(word))
    }

    /// Gives the id of the demo or the lesson to open, if one was picked.
    fn gallery(
        &mut self,
        ui: &mut Ui,
        demos: Registry,
        has_keyboard: bool,
    ) -> Option<&'static str> {
        let (cards, search) = (self.cards.clone(), self.search.to_lowercase());
        let mut shown: Vec<_> = cards.iter().filter(|card| self.matches(card)).collect();
        // A demo that is named comes before one that only mentions the word.
        shown.sort_by_key(|card| {
            (
                !card.id.starts_with(&search),
                !card.title.to_lowercase().contains(&search) || card.id != card.picture,
            )
        });
        if shown.is_empty() {
            ui.label(widgets::dim(format!("No demo matches “{}”.", self.search)));
            return None;
        }
        let columns = ((ui.available_width() + GAP) / (NARROWEST_CARD + 3.0 * GAP))
            .round()
            .max(1.0);
        let width = ((ui.available_width() + GAP) / columns - GAP)
            .floor()
            .max(1.0);
        let caption = if width < ROOMY_CARD { 80.0 } else { 64.0 };
        let size = vec2(width, (width * PICTURE_SHAPE).round() + caption);

        let before = self.chosen;
        let row = columns as isize;
        for (key, step) in [
            (Key::ArrowLeft, -1),
            (Key::ArrowRight, 1),
            (Key::ArrowUp, -row),
            (Key::ArrowDown, row),
        ] {
            while has_keyboard && consume(ui, key) {
                self.chosen = self.chosen.checked_add_signed(step).unwrap_or(self.chosen);
            }
        }
        self.chosen = self.chosen.min(shown.len() - 1);
        let mut picked = (has_keyboard && consume(ui, Key::Enter)).then_some(shown[self.chosen]);

        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        ui.horizontal_wrapped(|ui| {
            for (place, &it) in shown.iter().enumerate() {
                let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
                if place == self.chosen && place != before {
                    ui.scroll_to_rect(rect.expand(GAP), None);
                }
                if response.clicked() {
                    (self.chosen, picked) = (place, Some(it));
                }
                if ui.is_rect_visible(rect) {
                    let demo = demos.get(it.picture).expect("a card has a demo's picture");
                    let picture = self
                        .pictures
                        .entry(it.picture)
                        .or_insert_with(|| load(ui.ctx(), demo));
                    card(
                        ui,
                        rect,
                        it,
                        picture,
                        place == self.chosen || response.hovered(),
                    );
                }
                response.on_hover_cursor(egui::CursorIcon::PointingHand);
            }
        });
        ui.add_space(GAP);
        picked.map(|card| card.id)
    }
}

fn consume(ui: &Ui, key: Key) -> bool {
    ui.input_mut(|input| {
        let is_press = |event: &egui::Event| matches!(*event, egui::Event::Key { key: k, pressed: true, modifiers: Modifiers::NONE, .. } if k == key);
        input.events.iter().position(is_press).map(|index| input.events.remove(index)).is_some()
    })
}

fn load(ctx: &egui::Context, demo: &Entry) -> TextureHandle {
    let picture = image::load_from_memory(demo.info.bundled.picture).map_or_else(
        |_| egui::ColorImage::filled([1, 1], theme::PANEL),
        |picture| {
            let size = [picture.width(), picture.height()].map(|side| side as usize);
            egui::ColorImage::from_rgba_unmultiplied(size, &picture.into_rgba8())
        },
    );
    ctx.load_texture(demo.id(), picture, egui::TextureOptions::LINEAR)
}

fn card(ui: &Ui, rect: egui::Rect, card: &Card, picture: &TextureHandle, lit: bool) {
    const RADIUS: u8 = 10;
    let painter = ui.painter();
    let (top, caption) =
        rect.split_top_bottom_at_y(rect.top() + (rect.width() * PICTURE_SHAPE).round());
    painter.rect_filled(
        caption,
        CornerRadius {
            sw: RADIUS,
            se: RADIUS,
            ..default()
        },
        theme::CARD,
    );
    egui::Image::new(picture)
        .corner_radius(CornerRadius {
            nw: RADIUS,
            ne: RADIUS,
            ..default()
        })
        .paint_at(ui, top);

    let corner = caption.min + vec2(14.0, 11.0);
    painter.text(
        corner,
        Align2::LEFT_TOP,
        &card.title,
        theme::bold(16.0),
        theme::TEXT,
    );
    let line = painter.layout(
        card.line.clone(),
        theme::font(14.0),
        theme::DIM,
        rect.width() - 24.0,
    );
    painter.galley(corner + vec2(0.0, 24.0), line, theme::DIM);

    let glow = ui.ctx().animate_bool(egui::Id::new(card.id), lit);
    let edge = Stroke::new(1.0 + glow, theme::LINE.lerp_to_gamma(theme::ACCENT, glow));
    painter.rect_stroke(rect, RADIUS, edge, StrokeKind::Inside);
}
