//! The program in a browser, where the page's first message stands in for the command line.

use std::panic;

use bevy::prelude::*;

use crate::{
    demos,
    lab::{library::Library, registry::Entry},
    platform::{
        messages::{FromPage, ToPage},
        page,
    },
    shell::{self, app, frame::Output, graphics::Quality},
};

/// Returns at once. The browser then calls for each frame or, in a worker, with each errand.
pub fn run(own: &[Entry]) {
    panic::set_hook(Box::new(|info| {
        let message = info.payload_as_str().unwrap_or("no reason was given");
        let place = info.location().map(|place| format!(" ({place})"));
        let reason = format!("{message}{}", place.unwrap_or_default());
        page::send(&ToPage::Stopped { reason });
    }));
    let demos = (demos::REGISTRY.with(own)).unwrap_or_else(|refusal| panic!("{refusal}"));
    match page::receive() {
        Some(FromPage::List) => page::send(&ToPage::Demos {
            demos: shell::cards::all(&Library::for_user(demos)),
        }),
        Some(FromPage::Start(visit)) => {
            let quality = match visit.has_graphics_card {
                true => Quality::Full,
                false => Quality::Light,
            };
            let window = Output::Window(UVec2::ONE);
            let mut app = app::build(Library::for_user(demos), window, quality);
            app.add_plugins(shell::page::plugin(visit)).run();
        }
        _ => {}
    }
}
