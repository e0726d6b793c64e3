//! The integration tests, as one binary because each binary links all of Bevy.

#[path = "../../examples/ball.rs"]
#[expect(dead_code, reason = "its main is the example's")]
mod ball;
#[path = "../../examples/bubbles.rs"]
#[expect(dead_code, reason = "its main is the example's")]
mod bubbles;
mod cameras;
mod classroom;
mod command_line;
mod corpora;
mod creatures;
mod drafts;
mod entities;
mod experiments;
mod form;
mod games;
mod inside;
mod investigation;
mod keys;
mod layers;
mod lessons;
mod lights;
#[cfg(target_os = "linux")]
mod limits;
mod links;
mod monkey;
mod my_work;
mod opening;
mod outputs;
mod panels;
mod path;
mod readers;
mod registry;
mod saves;
mod scene_files;
mod scripts;
mod series;
mod session;
mod soccer;
mod support;
mod tennis;
mod tiles;
mod timetable_files;
mod touch;
mod tournament;
mod undo;
mod window;
