//! What a file that was opened or dropped is for: a scene, or something that a demo reads.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::app::Frame;
use crate::lab::{
    files,
    library::{Library, Origin},
    refusal::Refusal,
    scene::{Scene, path_to_ron},
    session::{Controls, Notices, Request, Session},
    setup::{Imported, Setup},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, take_dropped_files.in_set(Frame::Input));
}

fn take_dropped_files(mut drops: MessageReader<FileDragAndDrop>, mut commands: Commands) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop.clone() {
            commands.queue(move |world: &mut World| open(path_buf, world));
        }
    }
}

pub(super) fn open(path: PathBuf, world: &mut World) {
    match requests(path, world) {
        Ok((requests, remarks)) => {
            if !remarks.is_empty() {
                world.resource_mut::<Notices>().remark(remarks.join("\n"));
            }
            let mut controls = world.resource_mut::<Controls>();
            requests
                .into_iter()
                .for_each(|request| controls.send(request));
        }
        Err(refusal) => world.resource_mut::<Notices>().problem(refusal),
    }
}

/// Gives the file to a demo that reads its kind, the open one first. Any other is taken for a scene.
/// The requests come with the reader's remarks.
fn requests(path: PathBuf, world: &World) -> Result<(Vec<Request>, Vec<String>), Refusal> {
    let edit = |setup| Request::Edit(Box::new(|_| Some(setup)));
    let session = world.get_resource::<Session>();
    if let Some(taken) = session.and_then(|open| taking(&open.timeline.latest_setup(world), &path))
    {
        let Imported { setup, remarks } = taken?;
        return Ok((vec![edit(setup)], remarks));
    }
    let title = path.file_name().unwrap_or_default().display().to_string();
    for scene in world.resource::<Library>().demos.0.iter().map(Scene::new) {
        if let Some(taken) = taking(&scene.setup, &path) {
            let (scene, Imported { setup, remarks }) = (Scene { title, ..scene }, taken?);
            return Ok((
                match scene
                    .setup
                    .authored(&scene.setup.changes_to(&setup))
                    .is_empty()
                {
                    true => vec![Request::Show(scene.afresh(setup), Origin::Unsaved)],
                    // What was imported arrives as an edit, so that it is autosaved.
                    false => vec![Request::Show(scene, Origin::Unsaved), edit(setup)],
                },
                remarks,
            ));
        }
    }
    Ok((vec![Request::Open(Origin::File(path))], Vec::new()))
}

/// The setup with the file imported, or named in a setting, if it takes files of that kind.
fn taking(setup: &Setup, path: &Path) -> Option<Result<Imported, Refusal>> {
    setup.imported(path).or_else(|| {
        let extension = files::extension(path);
        let mut fields = setup.fields().into_iter();
        let field = fields.find(|field| field.setting.extensions.contains(&&*extension))?;
        let named = setup.with(&[(field.path, path_to_ron(path))].into());
        let remarks = Vec::new();
        Some(named.map(|setup| Imported { setup, remarks }))
    })
}
