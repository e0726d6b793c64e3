//! Keys and clicks, from the system's events to what they do. `window.rs` presses real ones.

#![expect(clippy::disallowed_types, reason = "no run depends on this")]

use std::time::Duration;

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key as Symbol, KeyboardInput, NativeKey},
        mouse::MouseButtonInput,
    },
    prelude::*,
    window::{PrimaryWindow, WindowEvent},
};
use bevy_egui::egui;
use glassbox::{
    algorithms::cubes::Colour,
    demos::{REGISTRY, cubes::CubesSetup},
    lab::session::{Playhead, Request, Session},
    shell::{
        arrangement::Arrangement,
        keyboard::KeyboardEvent,
        stage::{Stage, StageInput},
    },
};
use winit::keyboard::ModifiersState;

use crate::support::Window;

const NONE: ModifiersState = ModifiersState::empty();
const CTRL: ModifiersState = ModifiersState::CONTROL;
const SHIFT: ModifiersState = ModifiersState::SHIFT;

/// A key's place, and what the layout makes of it.
type Key = (KeyCode, Symbol);

pub const ENTER: Key = (KeyCode::Enter, Symbol::Enter);
pub const ESCAPE: Key = (KeyCode::Escape, Symbol::Escape);
const SPACE: Key = (KeyCode::Space, Symbol::Space);
const TAB: Key = (KeyCode::Tab, Symbol::Tab);

pub fn typing(place: KeyCode, text: &str) -> Key {
    (place, Symbol::Character(text.into()))
}

fn event((key_code, logical_key): &Key, state: ButtonState, repeat: bool) -> KeyboardEvent {
    KeyboardEvent::Key(KeyboardInput {
        key_code: *key_code,
        logical_key: logical_key.clone(),
        state,
        text: match logical_key {
            Symbol::Character(text) => Some(text.clone()),
            _ => None,
        },
        repeat,
        window: Entity::PLACEHOLDER,
    })
}

fn down(key: &Key) -> KeyboardEvent {
    event(key, ButtonState::Pressed, false)
}

fn up(key: &Key) -> KeyboardEvent {
    event(key, ButtonState::Released, false)
}

impl Window {
    fn settle(&mut self) {
        (0..4).for_each(|_| self.control(|_| ()));
    }

    /// All within one frame.
    fn hear(&mut self, events: impl IntoIterator<Item = KeyboardEvent>) {
        self.app.world_mut().write_message_batch(events);
        self.settle();
    }

    fn chord(&mut self, modifiers: ModifiersState, key: &Key) {
        let [on, off] = [modifiers, NONE].map(KeyboardEvent::Modifiers);
        self.hear([on, down(key), up(key), off]);
    }

    pub fn tap(&mut self, key: &Key) {
        self.chord(NONE, key);
    }

    /// Down, three repeats in frames of their own, and up.
    fn hold(&mut self, key: &Key) {
        self.hear([down(key)]);
        (0..3).for_each(|_| self.hear([event(key, ButtonState::Pressed, true)]));
        self.hear([up(key)]);
    }

    fn point_at(&mut self, position: Vec2) -> Entity {
        let world = self.app.world_mut();
        let mut windows = world.query_filtered::<Entity, With<PrimaryWindow>>();
        let (window, delta) = (windows.single(world).unwrap(), None);
        world.write_message(WindowEvent::from(CursorMoved {
            window,
            position,
            delta,
        }));
        self.settle();
        window
    }

    fn button(&mut self, window: Entity, state: ButtonState, modifiers: ModifiersState) {
        let button = MouseButton::Left;
        let input = MouseButtonInput {
            button,
            state,
            window,
        };
        self.app.world_mut().write_message(WindowEvent::from(input));
        let [on, off] = [modifiers, NONE].map(KeyboardEvent::Modifiers);
        self.hear([on, KeyboardEvent::Pointer, off]);
    }

    fn click_with(&mut self, modifiers: ModifiersState, position: Vec2) {
        let window = self.point_at(position);
        for state in [ButtonState::Pressed, ButtonState::Released] {
            self.button(window, state, modifiers);
        }
    }

    pub fn drag(&mut self, from: Vec2, to: Vec2) {
        let window = self.point_at(from);
        self.button(window, ButtonState::Pressed, NONE);
        for step in 1..=4 {
            self.point_at(from.lerp(to, step as f32 / 4.0));
        }
        self.button(window, ButtonState::Released, NONE);
    }

    pub fn click(&mut self, position: Vec2) {
        self.click_with(NONE, position);
    }

    pub fn click_on(&mut self, text: &str) {
        let place = self.place_of(text).expect(text);
        self.click(place);
    }

    fn actions(&self) -> Vec<String> {
        let actions = &self.get::<Session>().timeline.recording().actions;
        actions
            .iter()
            .map(|action| action.input.to_string())
            .collect()
    }

    /// Tabs on to the first number of the panel, and types over it.
    fn type_a_number(&mut self) {
        let number = (0..60).find(|_| {
            self.tap(&TAB);
            let ctx = self.egui();
            let focused = ctx.memory(|memory| memory.focused());
            let place = focused.and_then(|id| ctx.read_response(id));
            ctx.text_edit_focused() && place.is_some_and(|field| field.rect.left() > 928.0)
        });
        assert!(number.is_some());
        self.tap(&typing(KeyCode::Digit2, "2"));
    }

    fn eye_after_a_while(&mut self) -> Transform {
        (0..3).for_each(|_| self.frame(Duration::from_millis(50)));
        self.get::<Stage>().lens().pose
    }
}

/// Waiting for a person's move.
fn noughts() -> Window {
    let mut window = Window::on(REGISTRY, "noughts/play");
    window.ask(Request::Seek(60));
    window
}

#[test]
fn a_chord_within_one_frame_counts_on_any_layout() {
    let mut window = noughts();
    // American, French, German and Russian.
    for (place, letter) in [
        (KeyCode::KeyZ, "z"),
        (KeyCode::KeyW, "z"),
        (KeyCode::KeyY, "z"),
        (KeyCode::KeyZ, "я"),
    ] {
        window.tap(&typing(KeyCode::Digit1, "1"));
        assert_eq!(window.actions(), ["Take(1)"]);
        window.chord(CTRL, &typing(place, letter));
        assert!(window.actions().is_empty(), "{place:?}");
        window.chord(CTRL | SHIFT, &typing(place, &letter.to_uppercase()));
        assert_eq!(window.actions(), ["Take(1)"]);
        window.ask(Request::Undo);
    }
}

#[test]
fn french_digits_work_with_or_without_shift_and_ctrl_minus_still_zooms() {
    use KeyCode::*;
    let mut window = noughts();
    let places = [
        Digit0, Digit1, Digit2, Digit3, Digit5, Digit6, Digit7, Digit8,
    ];
    for (place, (plain, digit)) in places
        .into_iter()
        .zip("à&é\"(-è_".chars().zip("01235678".chars()))
    {
        for (modifiers, typed) in [(NONE, plain), (SHIFT, digit)] {
            window.chord(modifiers, &typing(place, &typed.to_string()));
            assert_eq!(window.actions(), [format!("Take({digit})")]);
            window.ask(Request::Undo);
        }
    }
    for (modifiers, key, zoom) in [
        (CTRL, typing(Digit6, "-"), 0.9),
        (CTRL | SHIFT, typing(Equal, "+"), 1.0),
        (CTRL, typing(Equal, "="), 1.1),
        (CTRL, typing(Digit0, "à"), 1.0),
    ] {
        window.chord(modifiers, &key);
        assert_eq!(window.egui().zoom_factor(), zoom);
    }
    window.open("connect-four");
    window.ask(Request::Set([("first".into(), "Person".into())].into()));
    window.tap(&typing(Digit4, "'"));
    assert_eq!(window.actions().last().unwrap(), "Drop(4)");
}

#[test]
fn steps_and_events_have_keys_on_any_layout() {
    use KeyCode::*;
    let mut window = Window::on(REGISTRY, "tennis");
    let layouts = [
        [(Comma, "."), (KeyM, ","), (Minus, "]"), (Digit5, "[")],
        [(Period, "."), (Comma, ","), (Digit9, "]"), (Digit8, "[")],
        [
            (Period, "ю"),
            (Comma, "б"),
            (BracketRight, "ъ"),
            (BracketLeft, "х"),
        ],
    ];
    for keys in layouts {
        window.ask(Request::Seek(5));
        let ticks = [0, 1, 2, 2, 3].map(|index| {
            window.tap(&typing(keys[index].0, keys[index].1));
            window.tick()
        });
        assert!(
            ticks[..2] == [6, 5] && ticks[2] > 6 && ticks[3] > ticks[2],
            "{keys:?}"
        );
        assert_eq!(ticks[4], ticks[2], "{keys:?}");
    }
}

#[test]
fn moving_keys_go_by_place_and_do_nothing_else() {
    use KeyCode::*;
    let mut window = Window::on(REGISTRY, "cubes/town");
    window.ask(Request::Seek(9));
    let seed = window.saved().seed;
    // French, Russian, then Dvorak's comma and Colemak's R, which are shortcuts elsewhere.
    for (key, way) in [
        (typing(KeyW, "z"), Vec3::NEG_Z),
        (typing(KeyA, "q"), Vec3::NEG_X),
        (typing(KeyD, "в"), Vec3::X),
        (typing(KeyW, ","), Vec3::NEG_Z),
        (typing(KeyS, "r"), Vec3::Z),
        (typing(KeyZ, "w"), Vec3::ZERO),
    ] {
        let before = window.eye_after_a_while();
        window.hear([down(&key)]);
        let moved = window.eye_after_a_while().translation - before.translation;
        window.hear([up(&key)]);
        assert!(
            moved.normalize_or_zero().distance(before.rotation * way) < 0.01,
            "{key:?}"
        );
        assert_eq!((window.tick(), window.saved().seed), (9, seed));
    }
}

#[test]
fn an_accented_letter_keeps_its_place_in_quick_typing() {
    let mut window = Window::new(REGISTRY);
    window.tap(&typing(KeyCode::KeyB, "b"));
    let [r, t] = [typing(KeyCode::KeyR, "r"), typing(KeyCode::KeyT, "t")];
    let accented = KeyboardEvent::Composing(egui::ImeEvent::Commit("ê".into()));
    window.hear([down(&r), up(&r), accented, down(&t), up(&t)]);
    assert!(window.shows("No demo matches “brêt”."));
}

#[test]
fn no_key_stays_down() {
    let mut window = Window::on(REGISTRY, "cubes");
    let (colon, semicolon) = (
        typing(KeyCode::Semicolon, ":"),
        typing(KeyCode::Semicolon, ";"),
    );
    let [shift, none] = [SHIFT, NONE].map(KeyboardEvent::Modifiers);
    window.hear([shift, down(&colon), none, up(&semicolon)]);
    // With Shift down, X11 calls Alt by another name.
    let alt = (KeyCode::AltLeft, Symbol::Alt);
    let meta = (
        KeyCode::AltLeft,
        Symbol::Unidentified(NativeKey::Xkb(0xffe7)),
    );
    window.hear([down(&alt), KeyboardEvent::Modifiers(ModifiersState::ALT)]);
    window.hear([up(&meta), KeyboardEvent::Modifiers(NONE)]);
    let is_clear =
        |input: &egui::InputState| input.keys_down.is_empty() && input.modifiers.is_none();
    assert!(window.egui().input(is_clear));

    window.hear([
        KeyboardEvent::Modifiers(SHIFT),
        down(&typing(KeyCode::KeyW, "W")),
    ]);
    assert_ne!(window.eye_after_a_while(), window.eye_after_a_while());
    window.hear([KeyboardEvent::FocusLost]);
    assert_eq!(window.eye_after_a_while(), window.eye_after_a_while());
    assert!(window.egui().input(is_clear));
}

#[test]
fn a_held_key_acts_once_unless_it_steps_or_undoes() {
    let mut window = Window::on(REGISTRY, "tennis");
    window.hold(&typing(KeyCode::Period, "."));
    assert_eq!(window.tick(), 4);
    window.hold(&SPACE);
    assert!(window.get::<Playhead>().playing);
    for key in [typing(KeyCode::KeyR, "r"), (KeyCode::Home, Symbol::Home)] {
        let run = window.get::<Playhead>().run;
        window.hold(&key);
        assert_eq!(window.get::<Playhead>().run, run + 1);
    }
    window.hold(&typing(KeyCode::KeyV, "v"));
    assert!(window.saved().to_ron().contains("camera: Far"));

    // Going full screen takes the focus for an instant, after which a repeat looks like a press.
    let f11 = (KeyCode::F11, Symbol::F11);
    window.hear([down(&f11)]);
    window.hear([
        KeyboardEvent::FocusLost,
        KeyboardEvent::StillDown(f11.0),
        down(&f11),
        up(&f11),
    ]);
    assert!(window.get::<Arrangement>().projector);
    window.hold(&ESCAPE);
    window.hold(&(KeyCode::F1, Symbol::F1));
    window.hold(&ESCAPE);
    assert!(window.app.world().contains_resource::<Session>());
    window.hold(&ESCAPE);
    assert!(!window.app.world().contains_resource::<Session>());

    // Nor does the Enter that opens a demo go on to answer its question.
    window.tap(&typing(KeyCode::KeyD, "disease"));
    window.hold(&ENTER);
    assert!(window.actions().is_empty());
}

#[test]
fn enter_that_ends_a_number_or_meets_a_dialog_does_no_more() {
    for demo in ["disease", "triangles"] {
        let mut window = Window::on(REGISTRY, demo);
        window.settle();
        window.tap(&typing(KeyCode::Digit7, "7"));
        window.type_a_number();
        window.tap(&ENTER);
        window.tap(&(KeyCode::F1, Symbol::F1));
        window.tap(&ENTER);
        window.tap(&ESCAPE);
        let answers = |window: &Window| {
            let actions = window.actions().into_iter();
            actions
                .filter(|action| !action.starts_with("The setting"))
                .count()
        };
        assert_eq!(answers(&window), 0, "{demo}");
        window.tap(&ENTER);
        assert_eq!(answers(&window), 1, "{demo}");
    }
}

#[test]
fn a_click_on_a_card_or_one_that_closes_a_list_stays_off_the_stage() {
    let mut window = Window::on(REGISTRY, "tennis");
    window.ask(Request::Set([("camera".into(), "Orbit".into())].into()));
    // From this close, the court is under the cards too.
    window.app.world_mut().resource_mut::<StageInput>().zoom = 2.5;
    window.settle();
    for text in ["met here", "Games"] {
        window.click_on(text);
    }
    let court = Vec2::new(300.0, 450.0);
    window.click_on("1×");
    assert!(window.shows("10×"));
    window.click(court);
    assert!(!window.shows("10×") && window.actions().is_empty());
    window.click(court);
    assert_eq!(window.actions().len(), 1);
}

#[test]
fn a_quick_shift_click_removes_a_cube() {
    let mut window = Window::on(REGISTRY, "cubes/cube");
    window.click_with(SHIFT, Vec2::new(464.0, 330.0));
    let saved = window.saved().to_ron();
    assert!(saved.contains("removed: [(2, 2, 2)]"), "{saved}");
}

#[test]
fn a_colour_is_picked_by_key_and_is_built_painted_undone_and_saved() {
    let mut window = Window::on(REGISTRY, "cubes");
    let cubes = |window: &mut Window| {
        let setup = window.saved().setup;
        setup.get::<CubesSetup>().unwrap().world.expand().unwrap()
    };
    let (before, eye) = (cubes(&mut window), window.eye_after_a_while());
    window.ask(Request::Play);
    window.tap(&typing(KeyCode::Digit5, "5"));
    assert_eq!(window.eye_after_a_while(), eye, "the view is still");
    let place = Vec2::new(464.0, 420.0);
    window.click(place);
    let built = cubes(&mut window);
    let cell = built.cells().find(|&cell| !before.contains(cell)).unwrap();
    assert_eq!(built.colour(cell), Some(Colour::Blue));

    window.click_on("Paint");
    window.click_on("3");
    window.click(place);
    let painted = cubes(&mut window);
    assert_eq!(
        (painted.len(), painted.colour(cell)),
        (built.len(), Some(Colour::Yellow))
    );
    for earlier in [built, before] {
        window.ask(Request::Undo);
        assert_eq!(cubes(&mut window), earlier);
    }
}

#[test]
fn noughts_shows_only_the_games_imagined_from_the_present_position() {
    let mut window = noughts();
    assert!(window.shows("none from this position"));
    window.ask(Request::Seek(20));
    assert!(window.shows("one for each square"));
    window.ask(Request::Seek(60));
    window.ask(Request::Set([("advice".into(), "true".into())].into()));
    window.ask(Request::Seek(90));
    assert!(window.shows("one for each square"));
}
