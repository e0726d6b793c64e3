//! The editor, and under it how the script is doing.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Key, Modifiers, Panel, RichText, TextBuffer, TextEdit, Ui,
    text::{CCursor, CCursorRange},
};

use super::{
    completion::Completion,
    listing::{self, Lit},
    menu,
    typing::Typed,
};
use crate::{
    lab::{
        journal::{EventId, Journal},
        script::{Fault, PRINT, Scripts, Seat, compile},
        session::{self, Session},
        settings::Value,
        setup::{Setup, Slot, is_within},
        words::{count, grouped},
    },
    shell::{
        arrangement::{Arrangement, Sheet},
        panels::settings,
        script_files, theme, widgets,
    },
};

/// Under the editor.
const PRINTS_SHOWN: usize = 3;
/// In points. A lower page has room only for what is wrong.
const ROOM_FOR_EXTRAS: f32 = 300.0;

#[derive(Default)]
pub(super) struct Editor {
    typed: Typed,
    /// What keeps the text from running.
    mistake: Option<Fault>,
    completion: Option<(CCursor, Completion)>,
    /// The line that was last lit.
    lit: Option<u32>,
}

impl Editor {
    /// Gives whether the person has asked to step through a call that stopped.
    pub fn show(
        &mut self,
        world: &mut World,
        ui: &mut Ui,
        setup: &Setup,
        slot: &Slot,
        breakpoints: &mut BTreeSet<u16>,
    ) -> bool {
        // Undo, a slider or a file may have changed it. Our own edits are in it once all is settled.
        if self.typed.text != slot.script.text() && session::is_settled(world) {
            slot.script.text().clone_into(&mut self.typed.text);
            self.mistake = compile::check(slot.hook, &self.typed.text).err();
        }
        let seat = world.resource::<Scripts>().seat(slot.seat).cloned();
        let seat = seat.filter(|seat| seat.script.code == slot.script.code);
        let is_over = world.resource::<Session>().timeline.is_over(world);
        let has_room = ui.available_height() >= ROOM_FOR_EXTRAS;
        let frame = egui::Frame::new().inner_margin(egui::Margin {
            top: 8,
            ..default()
        });
        let foot = Panel::bottom("script status")
            .resizable(false)
            .show_separator_line(false);
        let foot = foot.frame(frame).show(ui, |ui| {
            let wants_steps = self.status(ui, slot, seat.as_ref(), is_over);
            if has_room {
                prints(world, ui);
                sliders(world, ui, setup, slot);
            }
            wants_steps
        });
        let stopped = seat.as_ref().and_then(|seat| seat.fault.as_ref());
        let line = self.mistake.as_ref().or(stopped).map(|fault| fault.line);
        self.edit(world, ui, slot, line, breakpoints);
        foot.inner
    }

    fn status(&self, ui: &mut Ui, slot: &Slot, seat: Option<&Seat>, is_over: bool) -> bool {
        let tell = |ui: &mut Ui, lead: String, fault: &Fault| {
            ui.spacing_mut().item_spacing.y = 4.0;
            ui.label(widgets::strong(lead).color(theme::RED));
            ui.label(widgets::with_code(&fault.message));
        };
        if let Some(mistake) = &self.mistake {
            let has_other =
                slot.script.draft.is_some() && seat.is_some_and(|it| it.fault.is_none());
            let meanwhile = if has_other {
                " · the last good script goes on running"
            } else {
                ""
            };
            tell(ui, format!("Line {}{meanwhile}", mistake.line), mistake);
        } else if let Some(fault) = seat.and_then(|seat| seat.fault.as_ref()) {
            tell(ui, format!("Stopped at line {}", fault.line), fault);
            return ui.button("See how it got there").clicked();
        } else {
            let more = match seat.and_then(|seat| seat.operations) {
                Some(used) => format!(
                    " Its last call took {} of {}.",
                    count(used, "operation", "operations"),
                    grouped(slot.hook.operations)
                ),
                None if is_over => " It has not been called yet: Run again tries it.".to_owned(),
                None => String::new(),
            };
            ui.label(widgets::dim(format!("No mistakes.{more}")));
        }
        false
    }

    fn edit(
        &mut self,
        world: &mut World,
        ui: &mut Ui,
        slot: &Slot,
        faulty: Option<u32>,
        breakpoints: &mut BTreeSet<u16>,
    ) {
        let id = egui::Id::new(("script", slot.hook.title, slot.seat));
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Enter)) {
            menu::run_again(world);
        }
        let before = self.typed.text.clone();
        let taken = (self.completion.as_mut()).and_then(|(_, list)| list.take_keys(ui));
        let is_listing = self.completion.is_some();
        if let Some(text) = taken {
            self.complete(ui, id, &text);
        }
        let is_new = std::mem::replace(&mut self.lit, faulty) != faulty && !has_focus;
        let lit = faulty.map(|line| Lit::fault(line, is_new));
        let keys = egui::EventFilter {
            tab: true,
            horizontal_arrows: true,
            vertical_arrows: true,
            escape: is_listing,
        };
        let Some(field) = listing::show(ui, &mut self.typed, lit, breakpoints, |field| {
            field.id(id).event_filter(keys)
        }) else {
            return;
        };
        let mut cursor = field.cursor_range.and_then(|range| range.single());
        let removed = std::mem::take(&mut self.typed.removed);
        if let Some(cursor) = cursor.as_mut().filter(|_| removed > 0) {
            let index = cursor.index.0.saturating_sub(removed);
            *cursor = CCursor::new(index.min(self.typed.text.chars().count()));
            place_cursor(ui, id, *cursor);
        }
        if let Some(cursor) = cursor.filter(|_| std::mem::take(&mut self.typed.is_naming)) {
            let list = Completion::at(slot.hook, &self.typed.text, self.typed.byte(cursor.index));
            self.completion = list.map(|list| (cursor, list));
        }
        if let Some((at, list)) = &self.completion {
            let corner = field.galley.pos_from_cursor(*at).left_bottom();
            let (clicked, is_pointed_at) = list.show(ui, field.galley_pos + corner.to_vec2());
            match clicked {
                Some(text) => self.complete(ui, id, &text),
                None if cursor != Some(*at) && !is_pointed_at => self.completion = None,
                None => {}
            }
        }
        if field.response.gained_focus() {
            world.resource_mut::<Arrangement>().sheet = Sheet::Tall;
        }
        let is_waiting = field.response.lost_focus() && slot.script.draft.is_some();
        if self.typed.text != before || is_waiting {
            keep_breakpoints(breakpoints, &before, &self.typed.text);
            self.mistake = script_files::submit(world, slot, &self.typed.text, !is_waiting);
        }
    }

    fn complete(&mut self, ui: &Ui, id: egui::Id, text: &str) {
        if let Some((at, _)) = self.completion.take() {
            let added = self.typed.insert_text(text, at.index);
            self.typed.is_naming = false;
            place_cursor(ui, id, at + added);
            ui.memory_mut(|memory| (!memory.has_focus(id)).then(|| memory.request_focus(id)));
        }
    }
}

fn place_cursor(ui: &Ui, id: egui::Id, cursor: CCursor) {
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::one(cursor)));
    state.store(ui.ctx(), id);
    ui.ctx().request_repaint();
}

/// Moves those below an edit with their lines.
fn keep_breakpoints(breakpoints: &mut BTreeSet<u16>, before: &str, after: &str) {
    let (old, new): (Vec<_>, Vec<_>) = (before.split('\n').collect(), after.split('\n').collect());
    let alike = old
        .iter()
        .rev()
        .zip(new.iter().rev())
        .take_while(|(a, b)| a == b);
    let first_below = old.len() - alike.count() + 1;
    let moved = |line: u16| match usize::from(line) {
        below if below >= first_below => (below + new.len() - old.len()) as u16,
        _ => line,
    };
    *breakpoints = breakpoints.iter().copied().map(moved).collect();
}

/// The latest few, since the Events tab may be folded away.
fn prints(world: &World, ui: &mut Ui) {
    let events = &world.resource::<Session>().timeline.history().events;
    let present = world.resource::<Journal>().next_id();
    let latest = (0..present.0)
        .rev()
        .take(200)
        .filter_map(|id| events.get(EventId(id)));
    let latest: Vec<_> = latest
        .filter(|it| it.kind == PRINT)
        .take(PRINTS_SHOWN)
        .collect();
    ui.spacing_mut().item_spacing.y = 2.0;
    for event in latest.into_iter().rev() {
        ui.add(egui::Label::new(RichText::new(&*event.text).font(listing::font())).truncate());
    }
}

fn sliders(world: &mut World, ui: &mut Ui, setup: &Setup, slot: &Slot) {
    let mut fields = setup.fields();
    fields.retain(|it| is_within(&it.path, slot.seat) && matches!(it.value, Value::Number(_)));
    fields.truncate(3);
    settings::show_fields(world, ui, &fields);
}
