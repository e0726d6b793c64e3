//! The keys and pointer movements that reach the stage: none from a text field or over a panel.

use bevy::prelude::*;
use bevy_egui::egui::{self, Event, Key, Modifiers, PointerButton};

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
    pub right_click: Option<Vec2>,
    pub double_click: bool,
    /// How far any button was dragged. Zero it to keep the camera still.
    pub drag: Vec2,
    /// The wheel or a pinch, in doublings.
    pub zoom: f32,
    pub modifiers: Modifiers,
    /// Text pasted with no field in focus.
    pub pasted: Option<String>,
    pressed: Vec<(Key, Modifiers)>,
    down: Vec<Key>,
}

impl StageInput {
    /// Whether `key` was pressed without Ctrl or Alt. Taking a key hides it from the shell.
    pub fn take(&mut self, key: Key) -> bool {
        self.take_if(key, |held| !held.command && !held.alt)
    }

    /// Like [`take`](Self::take), with Ctrl (Cmd on a Mac), and with or without Shift.
    pub fn take_command(&mut self, key: Key, shift: bool) -> bool {
        self.take_if(key, |held| held.command && held.shift == shift)
    }

    fn take_if(&mut self, key: Key, wanted: impl Fn(Modifiers) -> bool) -> bool {
        let found = self
            .pressed
            .iter()
            .position(|&(known, held)| known == key && wanted(held));
        found.map(|index| self.pressed.remove(index)).is_some()
    }

    /// Takes the earliest of several keys that was pressed, so that quick presses keep their order.
    pub fn take_any<T: Copy>(&mut self, meanings: &[(Key, T)]) -> Option<T> {
        let meaning = |pressed: Key| meanings.iter().find(|&&(key, _)| key == pressed);
        let plain = self
            .pressed
            .iter()
            .filter(|(_, held)| !held.command && !held.alt);
        let &(key, meaning) = plain.filter_map(|&(key, _)| meaning(key)).next()?;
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

    pub fn is_down(&self, key: Key) -> bool {
        self.down.contains(&key)
    }

    /// Presses a key, as a test does.
    pub fn press_key(&mut self, key: Key, modifiers: Modifiers) {
        self.pressed.push((key, modifiers));
    }

    pub(in crate::shell) fn is_quiet(&self) -> bool {
        let pointer = [
            self.press,
            self.held,
            self.release,
            self.click,
            self.right_click,
        ];
        self.pressed.is_empty() && self.down.is_empty() && pointer == [None; 5] && self.zoom == 0.0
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
    }

    /// While the person is typing, only combinations that a text field ignores get through.
    pub(in crate::shell) fn read_keys(&mut self, input: &egui::InputState, is_typing: bool) {
        self.modifiers = input.modifiers;
        if !is_typing && !input.modifiers.command {
            self.down.extend(input.keys_down.iter().copied());
        }
        let mut is_pasting = false;
        for event in &input.events {
            match event {
                &Event::Key {
                    key,
                    pressed: true,
                    modifiers,
                    ..
                } => {
                    is_pasting = modifiers.command && key == Key::V;
                    if !is_typing
                        || matches!(key, Key::F1 | Key::F11)
                        || (modifiers.command && matches!(key, Key::S | Key::O))
                    {
                        self.pressed.push((key, modifiers));
                    }
                }
                // bevy_egui delivers a paste as text straight after Ctrl+V.
                Event::Text(text) if is_pasting && !is_typing => self.pasted = Some(text.clone()),
                _ => {}
            }
        }
    }
}
