//! Turns the keyboard's events into egui's, in order and on any layout.
//!
//! bevy_egui's own reading gives every key the modifiers that are down at the end of the frame,
//! names a key afresh on its release, and does not say which presses are repeats. So it loses
//! quick chords, and keys stick. Bevy passes on neither the system's modifiers nor a brief loss of
//! focus, which is why this listens to winit.

use bevy::{
    input::keyboard::{Key as Symbol, KeyboardInput},
    prelude::*,
    winit::{RawWinitWindowEvent, converters::convert_keyboard_input},
};
use bevy_egui::{
    EguiGlobalSettings, EguiInputSet, PrimaryEguiContext,
    egui::{Event, ImeEvent, Key, Modifiers},
    helpers::{bevy_to_egui_key, bevy_to_egui_physical_key},
    input::{EguiInputEvent, ModifierKeysState},
};
use winit::{
    event::{Ime, WindowEvent},
    keyboard::ModifiersState,
};

use crate::platform::Clipboard;

pub(super) fn plugin(app: &mut App) {
    let mut settings = app.world_mut().resource_mut::<EguiGlobalSettings>();
    let systems = &mut settings.input_system_settings;
    systems.run_write_modifiers_keys_state_system = false;
    systems.run_write_keyboard_input_messages_system = false;
    systems.run_write_ime_messages_system = false;
    app.init_resource::<Keyboard>()
        .init_resource::<Clipboard>()
        .add_message::<RawWinitWindowEvent>()
        .add_message::<KeyboardEvent>()
        .add_systems(
            PreUpdate,
            (
                (listen, follow).chain().in_set(EguiInputSet::InitReading),
                // After the pointer's events, so that a click on a field comes before its text.
                tell_egui.in_set(EguiInputSet::ReadBevyMessages),
            ),
        );
}

/// What the system says, in its order. Tests write these.
#[derive(Message, Debug, Clone)]
pub enum KeyboardEvent {
    Key(KeyboardInput),
    Modifiers(ModifiersState),
    /// Text made with an accent key or an input method.
    Composing(ImeEvent),
    /// A button or the wheel, which takes the modifiers of its own moment.
    Pointer,
    FocusLost,
    /// A key is down as the focus comes back.
    StillDown(KeyCode),
}

#[derive(Resource, Default)]
pub(super) struct Keyboard {
    modifiers: ModifierKeysState,
    held: Vec<Held>,
    /// What was held when the focus left. Going full screen can take it away for an instant.
    interrupted: Vec<Held>,
    unsent: Vec<Event>,
}

/// A key keeps the name that it went down with, whatever the modifiers do meanwhile.
#[derive(Clone, Copy)]
struct Held {
    code: KeyCode,
    key: Key,
    /// What is in its place on an American keyboard.
    place: Option<Key>,
}

impl Keyboard {
    /// The keys that are down, by their places.
    pub(super) fn places_held(&self) -> impl Iterator<Item = Key> {
        self.held.iter().filter_map(|held| held.place)
    }

    fn send(&mut self, held: Held, pressed: bool) {
        self.unsent.push(Event::Key {
            key: held.key,
            physical_key: held.place,
            pressed,
            // egui marks a press of a key that is down already.
            repeat: false,
            modifiers: self.modifiers.to_egui_modifiers(),
        });
    }

    fn press(&mut self, input: &KeyboardInput, clipboard: &mut Clipboard) {
        let modifiers = self.modifiers.to_egui_modifiers();
        let known = self.held.iter().find(|held| held.code == input.key_code);
        let is_repeat = input.repeat || known.is_some();
        let held = known.copied().or_else(|| {
            let held = name(input, modifiers)?;
            Some(*self.held.push_mut(held))
        });
        if let Some(held) = held.filter(|held| !is_repeat || may_repeat(held.key, modifiers)) {
            self.send(held, true);
            self.unsent.extend(match held.key {
                _ if !modifiers.command => None,
                Key::C => Some(Event::Copy),
                Key::X => Some(Event::Cut),
                // As a paste, a one-line field would lose the line breaks between a board's rows.
                Key::V => clipboard.get_text().map(Event::Text),
                _ => None,
            });
        }
        let text = input.text.as_ref().filter(|text| {
            self.modifiers.text_input_is_allowed() && !text.contains(char::is_control)
        });
        self.unsent
            .extend(text.map(|text| Event::Text(text.to_string())));
    }

    fn release(&mut self, code: KeyCode) {
        if let Some(index) = self.held.iter().position(|held| held.code == code) {
            let held = self.held.remove(index);
            self.send(held, false);
        }
    }

    fn lose_focus(&mut self) {
        self.modifiers = default();
        self.interrupted = self.held.clone();
        while let Some(held) = self.held.pop() {
            self.send(held, false);
        }
    }
}

/// A key is named by what it types. Failing that, as for a Cyrillic letter, it is named by its place.
fn name(input: &KeyboardInput, modifiers: Modifiers) -> Option<Held> {
    let typed = bevy_to_egui_key(&input.logical_key);
    let place = bevy_to_egui_physical_key(&input.key_code);
    let is_digit = |key: &Key| (Key::Num0..=Key::Num9).contains(key);
    let is_letter = |key: &Key| (Key::A..=Key::Z).contains(key);
    let (key, place) = match &input.logical_key {
        Symbol::Character(text) => {
            let key = match typed {
                Some(Key::OpenBracket | Key::CloseBracket) => typed,
                Some(Key::Plus | Key::Minus | Key::Equals) if modifiers.command => typed,
                Some(key) if is_digit(&key) => typed,
                // AZERTY's digits need Shift to be typed, but none to be pressed.
                Some(_) => place.filter(is_digit).or(typed),
                None => place.filter(|key| !is_letter(key) || text.contains(char::is_alphabetic)),
            };
            (key, place)
        }
        Symbol::Dead(_) | Symbol::Unidentified(_) => (place, place),
        _ => (typed, typed),
    };
    Some(Held {
        code: input.key_code,
        key: key?,
        place,
    })
}

/// Held down, these go on moving, stepping, deleting text, undoing or zooming. Any other acts once.
fn may_repeat(key: Key, modifiers: Modifiers) -> bool {
    use Key::*;
    match key {
        ArrowLeft | ArrowRight | ArrowUp | ArrowDown | PageUp | PageDown | Tab | F7 | F8 => true,
        Period | Comma | OpenBracket | CloseBracket | Backspace | Delete => true,
        Z | Y | Plus | Minus | Equals => modifiers.command,
        _ => false,
    }
}

fn listen(mut raw: MessageReader<RawWinitWindowEvent>, mut events: MessageWriter<KeyboardEvent>) {
    events.write_batch(raw.read().filter_map(|raw| match &raw.event {
        WindowEvent::KeyboardInput {
            event,
            is_synthetic,
            ..
        } => {
            let input = convert_keyboard_input(event, Entity::PLACEHOLDER);
            match is_synthetic {
                false => Some(KeyboardEvent::Key(input)),
                true => {
                    (input.state.is_pressed()).then_some(KeyboardEvent::StillDown(input.key_code))
                }
            }
        }
        WindowEvent::ModifiersChanged(now) => Some(KeyboardEvent::Modifiers(now.state())),
        WindowEvent::Ime(Ime::Commit(text)) => {
            Some(KeyboardEvent::Composing(ImeEvent::Commit(text.clone())))
        }
        WindowEvent::Ime(Ime::Preedit(text, cursor)) => {
            let chars = |bytes| {
                text.char_indices()
                    .take_while(|&(at, _)| at < bytes)
                    .count()
            };
            Some(KeyboardEvent::Composing(ImeEvent::Preedit {
                text: text.clone(),
                active_range_chars: cursor.map(|(start, end)| chars(start)..chars(end)),
            }))
        }
        WindowEvent::MouseInput { .. } | WindowEvent::MouseWheel { .. } => {
            Some(KeyboardEvent::Pointer)
        }
        WindowEvent::Focused(false) => Some(KeyboardEvent::FocusLost),
        _ => None,
    }));
}

fn follow(
    mut events: MessageReader<KeyboardEvent>,
    mut keyboard: ResMut<Keyboard>,
    mut for_pointer: ResMut<ModifierKeysState>,
    mut clipboard: ResMut<Clipboard>,
) {
    let (keyboard, mut at_click) = (&mut *keyboard, None);
    for event in events.read() {
        match event {
            KeyboardEvent::Key(input) if input.state.is_pressed() => {
                keyboard.press(input, &mut clipboard);
            }
            KeyboardEvent::Key(input) => keyboard.release(input.key_code),
            KeyboardEvent::Modifiers(now) => {
                let state = &mut keyboard.modifiers;
                (state.shift, state.ctrl) = (now.shift_key(), now.control_key());
                (state.alt, state.win) = (now.alt_key(), now.super_key());
            }
            KeyboardEvent::Composing(event) => keyboard.unsent.push(Event::Ime(event.clone())),
            KeyboardEvent::Pointer => at_click = Some(keyboard.modifiers),
            KeyboardEvent::FocusLost => keyboard.lose_focus(),
            KeyboardEvent::StillDown(code) => {
                let resumed = (keyboard.interrupted).extract_if(.., |held| held.code == *code);
                keyboard.held.extend(resumed);
            }
        }
    }
    *for_pointer = at_click.unwrap_or(keyboard.modifiers);
}

fn tell_egui(
    mut keyboard: ResMut<Keyboard>,
    context: Single<Entity, With<PrimaryEguiContext>>,
    mut events: MessageWriter<EguiInputEvent>,
) {
    let context = *context;
    events.write_batch((keyboard.unsent.drain(..)).map(|event| EguiInputEvent { context, event }));
}
