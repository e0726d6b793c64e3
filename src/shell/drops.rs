//! Files that are dropped together: a class's scripts or homework, or else each for itself.

use std::path::PathBuf;

use bevy::prelude::*;

use super::{
    arrangement::{Arrangement, Summons},
    classroom,
    frame::Frame,
    opening, tournament,
};
use crate::{
    lab::{lesson::HandIn, script::Script},
    platform::disk,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, take_dropped_files.in_set(Frame::Input));
}

fn take_dropped_files(mut drops: MessageReader<FileDragAndDrop>, mut commands: Commands) {
    let paths = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    });
    let paths: Vec<_> = paths.collect();
    if !paths.is_empty() {
        commands.queue(move |world: &mut World| take(paths, world));
    }
}

pub(super) fn take(paths: Vec<PathBuf>, world: &mut World) {
    let inside = |path: &PathBuf| {
        if path.is_dir() {
            disk::list(path)
        } else {
            vec![path.clone()]
        }
    };
    if classroom::is_marking(world)
        || paths
            .iter()
            .flat_map(inside)
            .any(|path| HandIn::is_in(&path))
    {
        return world.resource_mut::<Arrangement>().summons = Some(Summons::Mark(paths));
    }
    let scripts = paths.iter().filter(|path| Script::is_file(path)).count();
    let enough = if tournament::is_showing(world) { 1 } else { 2 };
    if scripts >= enough || paths.iter().any(|path| path.is_dir()) {
        return tournament::enter(world, paths);
    }
    for path in paths {
        tournament::hide(world);
        opening::open(path, world);
    }
}
