//! The keys and pointer movements that reach the stage: none from a text field or over a panel.

use bevy::prelude::*;
use bevy_egui::egui::{self, Event, Key, Modifiers, PointerButton, TouchPhase};

use crate::shell::widgets;

/// What the person did in the last frame. Positions are on the stage's screen, in points.
#[derive(Resource, Debug, Default)]
pub struct StageInput {
    /// Where the pointer is, while it is over the stage or dragging from it.
    pub hover: Option<Vec2>,
    /// Where the main button went down.
    pub press: Option<Vec2>,
    /// Where the pointer is while the main button stays down.
    pub held: Option<Vec2>,
    /// Where the main button came up after a drag.
    pub release: Option<Vec2>,
    /// Where the main button went down and up without a drag.
    pub click: Option<Vec2>,
    /// Where the other button went down and up without a drag.
    pub right_click: Option<Vec2>,
    /// The click is the second of two.
    pub double_click: bool,
    /// How far any button was dragged. Zero it to keep the camera still.
    pub drag: Vec2,
    /// How far two fingers moved together. It moves the camera, as a drag does, and nothing else.
    pub pan: Vec2,
    /// The wheel or a pinch, in doublings.
    pub zoom: f32,
    /// Which of Shift, Ctrl and Alt are held.
    pub modifiers: Modifiers,
    /// Text pasted with no field in focus.
    pub pasted: Option<String>,
    /// A field, a list or a dialog has the keyboard. An overlay that reads egui's keys must heed it.
    pub is_typing: bool,
    pressed: Vec<Press>,
    /// By place.
    down: Vec<Key>,
}

#[derive(Debug, Clone, Copy)]
struct Press {
    key: Key,
    /// What is in its place on an American keyboard.
    place: Option<Key>,
    modifiers: Modifiers,
}

fn is_plain(held: Modifiers) -> bool {
    !held.command && !held.alt
}

impl StageInput {
    /// Whether `key` was pressed without Ctrl or Alt. Taking a key hides it from the shell.
    pub fn take(&mut self, key: Key) -> bool {
        self.take_if(key, is_plain)
    }

    /// Like [`take`](Self::take), with Ctrl (Cmd on a Mac), and with or without Shift.
    pub fn take_command(&mut self, key: Key, shift: bool) -> bool {
        self.take_if(key, |held| held.command && held.shift == shift)
    }

    fn take_if(&mut self, key: Key, wanted: impl Fn(Modifiers) -> bool) -> bool {
        let found = self
            .pressed
            .iter()
            .position(|press| press.key == key && wanted(press.modifiers));
        found.map(|index| self.pressed.remove(index)).is_some()
    }

    /// Takes the earliest of several keys that was pressed, so that quick presses keep their order.
    pub fn take_any<T: Copy>(&mut self, meanings: &[(Key, T)]) -> Option<T> {
        let meaning = |pressed: Key| meanings.iter().find(|&&(key, _)| key == pressed);
        let plain = self
            .pressed
            .iter()
            .filter(|press| is_plain(press.modifiers));
        let &(key, meaning) = plain.filter_map(|press| meaning(press.key)).next()?;
        self.take(key).then_some(meaning)
    }

    /// Takes an arrow key, as the rows down and the columns right that it goes.
    pub fn take_arrow(&mut self) -> Option<(isize, isize)> {
        self.take_any(&[
            (Key::ArrowUp, (-1, 0)),
            (Key::ArrowDown, (1, 0)),
            (Key::ArrowLeft, (0, -1)),
            (Key::ArrowRight, (0, 1)),
        ])
    }

    /// Whether the key in the place of an American keyboard's `place` is down, or was tapped. It
    /// is taken, so that the letter printed on it does nothing else.
    pub fn take_held(&mut self, place: Key) -> bool {
        let is_there = |press: &mut Press| press.place == Some(place) && is_plain(press.modifiers);
        self.pressed.extract_if(.., is_there).count() > 0 || self.down.contains(&place)
    }

    /// Without the keys and the clicks, by which a demo could be changed.
    pub(in crate::shell) fn only_for_the_camera(self) -> Self {
        Self {
            drag: self.drag,
            pan: self.pan,
            zoom: self.zoom,
            is_typing: self.is_typing,
            ..default()
        }
    }

    pub(in crate::shell) fn withhold(&mut self, key: Key) {
        self.pressed.retain(|press| press.key != key);
        self.down.retain(|&place| place != key);
    }

    /// Presses a key, as a test does.
    pub fn press_key(&mut self, key: Key, modifiers: Modifiers) {
        self.pressed.push(Press {
            key,
            place: Some(key),
            modifiers,
        });
    }

    pub(in crate::shell) fn is_quiet(&self) -> bool {
        let pointer = [
            self.press,
            self.held,
            self.release,
            self.click,
            self.right_click,
        ];
        self.pressed.is_empty()
            && pointer == [None; 5]
            && self.zoom == 0.0
            && self.pan == Vec2::ZERO
    }

    pub(in crate::shell) fn read_pointer(&mut self, stage: &egui::Response) {
        const DOUBLINGS_PER_POINT: f32 = 0.004;
        let local =
            |point: egui::Pos2| Vec2::new(point.x - stage.rect.min.x, point.y - stage.rect.min.y);
        let point = stage
            .interact_pointer_pos()
            .or(stage.hover_pos())
            .map(local);
        let (pressed, down, zoom) = stage.ctx.input(|input| {
            let zoom =
                input.smooth_scroll_delta.y * DOUBLINGS_PER_POINT + ops::log2(input.zoom_delta());
            (
                input.pointer.primary_pressed(),
                input.pointer.primary_down(),
                zoom,
            )
        });
        let is_ours = stage.is_pointer_button_down_on() || stage.clicked();
        self.hover = point;
        self.press = point.filter(|_| pressed && is_ours);
        self.held = point.filter(|_| down && is_ours);
        self.release = point.filter(|_| stage.drag_stopped_by(PointerButton::Primary));
        self.click = point.filter(|_| stage.clicked());
        self.right_click = point.filter(|_| stage.secondary_clicked());
        self.double_click = stage.double_clicked();
        self.drag = Vec2::new(stage.drag_delta().x, stage.drag_delta().y);
        self.zoom = if stage.hovered() { zoom } else { 0.0 };
        if widgets::is_finger(&stage.ctx) {
            self.allow_for_fingers(stage, local);
        }
    }

    /// A finger that comes down may be the first of two, so it presses only when it drags or taps.
    fn allow_for_fingers(&mut self, stage: &egui::Response, local: impl Fn(egui::Pos2) -> Vec2) {
        let is_lift = |event: &Event| {
            matches!(
                event,
                Event::Touch {
                    phase: TouchPhase::End,
                    ..
                }
            )
        };
        let (origin, pair, has_lifted) = stage.ctx.input(|input| {
            let has_lifted = input.events.iter().any(is_lift);
            (
                input.pointer.press_origin(),
                input.multi_touch(),
                has_lifted,
            )
        });
        let start = origin.filter(|_| stage.drag_started()).map(&local);
        self.press = start.or(self.click);
        self.held = start.or(self.held.filter(|_| stage.dragged()));
        self.hover = start.or(self.hover);
        self.release = self.release.filter(|_| has_lifted && pair.is_none());
        self.right_click = None;
        if let Some(pair) = pair.filter(|_| stage.hovered()) {
            self.hover = Some(local(pair.center_pos));
            self.pan = Vec2::new(pair.translation_delta.x, pair.translation_delta.y);
        }
    }

    /// While the person is typing, only combinations that a text field ignores get through.
    pub(in crate::shell) fn read_keys(
        &mut self,
        input: &egui::InputState,
        held: Vec<Key>,
        is_typing: bool,
    ) {
        self.modifiers = input.modifiers;
        if !is_typing && is_plain(input.modifiers) {
            self.down = held;
        }
        let mut is_pasting = false;
        for event in &input.events {
            let follows_paste = std::mem::take(&mut is_pasting);
            match event {
                // Held down, these delete text, but take back only one move or one thing.
                Event::Key {
                    key: Key::Backspace | Key::Delete,
                    repeat: true,
                    ..
                } => {}
                &Event::Key {
                    key,
                    physical_key: place,
                    pressed: true,
                    modifiers,
                    ..
                } => {
                    is_pasting = modifiers.command && key == Key::V;
                    if !is_typing
                        || matches!(key, Key::F1 | Key::F11 | Key::PageUp | Key::PageDown)
                        || (modifiers.command && matches!(key, Key::S | Key::O))
                    {
                        self.pressed.push(Press {
                            key,
                            place,
                            modifiers,
                        });
                    }
                }
                // A paste comes as text straight after Ctrl+V.
                Event::Text(text) if follows_paste && !is_typing => {
                    self.pasted = Some(text.clone())
                }
                _ => {}
            }
        }
    }
}
