//! Messages to and from the page, and the two things that it calls directly.

use std::cell::OnceCell;

use bevy::{
    prelude::*,
    winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent},
};
use wasm_bindgen::prelude::*;

use super::host;
use crate::platform::{
    carried,
    messages::{FromPage, ToPage},
};

thread_local! {
    static EVENT_LOOP: OnceCell<EventLoopProxy<WinitUserEvent>> = const { OnceCell::new() };
}

pub fn plugin(app: &mut App) {
    if let Some(proxy) = app.world().get_resource::<EventLoopProxyWrapper>() {
        EVENT_LOOP.with(|cell| _ = cell.set((**proxy).clone()));
    }
}

pub fn send(message: &ToPage) {
    host::send(&serde_json::to_string(message).expect("messages are plain data"));
}

pub fn receive() -> Option<FromPage> {
    let message = serde_json::from_str(&host::receive()?);
    Some(message.expect("the page and the app are built together"))
}

/// Has a resting app draw a frame, and so read its messages.
#[wasm_bindgen]
pub fn wake() {
    EVENT_LOOP.with(|cell| _ = cell.get().map(|it| it.send_event(WinitUserEvent::WakeUp)));
}

/// Takes in a file that the person has given, and returns the path to read it by.
#[wasm_bindgen]
pub fn carry(name: &str, contents: &[u8]) -> String {
    carried::hold(name.as_ref(), contents).display().to_string()
}

/// A page sees the clipboard only as it is pasted.
#[derive(Resource, Default)]
pub struct Clipboard;

impl Clipboard {
    pub fn get_text(&mut self) -> Option<String> {
        host::pasted()
    }
}
