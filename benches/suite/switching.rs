//! Memory over 500 changes of scene, in the app with its renderer.

use std::{fs, time::Duration};

use bevy::{prelude::*, time::TimeUpdateStrategy};
use glassbox::{
    demos::REGISTRY,
    lab::{
        library::{Library, Origin},
        session::{self, Controls, Request},
    },
    shell::{app, frame::Output, graphics::Quality},
};

pub fn run() {
    let mut app = app::build(
        Library::for_user(REGISTRY),
        Output::Window(UVec2::new(640, 400)),
        Quality::Light,
    );
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
        50,
    )))
    .add_systems(Update, switch)
    .run();
}

/// Goes round the demos' first scenes, with a frame or two on each.
fn switch(world: &mut World, mut switches: Local<usize>) {
    if !session::is_settled(world) {
        return;
    }
    if switches.is_multiple_of(100) {
        let status = fs::read_to_string("/proc/self/status").unwrap();
        let resident = status
            .lines()
            .find_map(|line| line.strip_prefix("VmRSS:"))
            .unwrap();
        println!("after {} switches: {}", *switches, resident.trim());
    }
    if *switches == 500 {
        world.write_message(AppExit::Success);
    }
    let (name, _) = REGISTRY.0[*switches % REGISTRY.0.len()].info.bundled.scenes[0];
    world
        .resource_mut::<Controls>()
        .send(Request::Open(Origin::Bundled(name)));
    *switches += 1;
}
