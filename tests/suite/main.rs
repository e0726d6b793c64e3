//! The integration tests, as one binary because each binary links all of Bevy.

mod command_line;
mod corpora;
mod experiments;
mod form;
mod games;
mod lights;
#[cfg(target_os = "linux")]
mod limits;
mod monkey;
mod opening;
mod path;
mod readers;
mod registry;
mod saves;
mod scene_files;
mod session;
mod support;
mod tiles;
mod timetable_files;
mod window;
