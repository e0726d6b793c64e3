//! What a file that was opened or dropped is for: a scene, or something that a demo reads.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::{
    arrangement::{Arrangement, LESSONS, Summons},
    frame::Frame,
    script_files,
    stage::StageInput,
};
use crate::lab::{
    files,
    lesson::{HandIn, Lesson, Shelf, is_lesson_link},
    library::{Library, Origin},
    link::fragment_of,
    refusal::Refusal,
    scene::{Scene, path_to_ron},
    script::Script,
    session::{Controls, Notices, Request, Session},
    setup::{Changes, Imported, Setup},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, take_pasted_link.before(Frame::Input));
}

fn take_pasted_link(mut input: ResMut<StageInput>, mut commands: Commands) {
    if let Some(fragment) = input.pasted.as_deref().and_then(fragment_of) {
        input.pasted = None;
        commands.queue(move |world: &mut World| follow(&fragment, world));
    }
}

fn summon(world: &mut World, summons: Result<Summons, Refusal>) {
    match summons {
        Ok(summons) => world.resource_mut::<Arrangement>().summons = Some(summons),
        Err(refusal) => world.resource_mut::<Notices>().problem(refusal),
    }
}

pub(super) fn follow(fragment: &str, world: &mut World) {
    if fragment == LESSONS {
        return summon(world, Ok(Summons::Shelf));
    }
    if is_lesson_link(fragment) {
        let lesson = Shelf(world.resource::<Library>()).follow(fragment);
        return summon(
            world,
            lesson.map(|it| Summons::Present(it, Some(fragment.to_owned()))),
        );
    }
    match world.resource::<Library>().follow(fragment) {
        Ok(origin) => world.resource_mut::<Controls>().send(Request::Open(origin)),
        Err(refusal) => world.resource_mut::<Notices>().problem(refusal),
    }
}

pub(super) fn open(path: PathBuf, world: &mut World) {
    if Lesson::is_file(&path) {
        let lesson = Lesson::load(&path, world.resource::<Library>().demos);
        return summon(world, lesson.map(|it| Summons::Present(it, None)));
    }
    if HandIn::is_in(&path) {
        return summon(world, Ok(Summons::Mark(vec![path])));
    }
    if world.resource::<Arrangement>().address.is_some() {
        summon(world, Ok(Summons::Leave));
    }
    if Script::is_file(&path) {
        return script_files::open_where_it_fits(world, path);
    }
    match requests(path, world) {
        Ok(requests) => {
            let mut controls = world.resource_mut::<Controls>();
            requests
                .into_iter()
                .for_each(|request| controls.send(request));
        }
        Err(refusal) => world.resource_mut::<Notices>().problem(refusal),
    }
}

/// Gives the file to a demo that reads its kind, the open one first. Any other is taken for a scene.
fn requests(path: PathBuf, world: &mut World) -> Result<Vec<Request>, Refusal> {
    let (library, session) = (world.resource::<Library>(), world.get_resource::<Session>());
    let open =
        session.map(|open| (open.timeline.scene()).afresh(open.timeline.latest_setup(world)));
    let others = library.demos.0.iter().map(Scene::new);
    let scenes = open
        .map(|open| (open, true))
        .into_iter()
        .chain(others.map(|new| (new, false)));
    for (scene, is_open) in scenes {
        if let Some(imported) = scene.setup.imported(&path) {
            let Imported { setup, remarks } = imported?;
            if !remarks.is_empty() {
                world.resource_mut::<Notices>().remark(remarks.join("\n"));
            }
            let import = Request::Replace(scene.named_after(&path, setup));
            let opening = (!is_open).then(|| Request::Show(scene, Origin::Unsaved));
            return Ok(opening.into_iter().chain([import]).collect());
        }
        if let Some(change) = naming(&scene.setup, &path) {
            let setup = scene.setup.with(&change)?;
            return Ok(vec![match is_open {
                true => Request::Set(change),
                false => Request::Show(scene.named_after(&path, setup), Origin::Unsaved),
            }]);
        }
    }
    Ok(vec![Request::Open(Origin::File(path))])
}

/// The change that names the file in a setting, if one takes files of its kind.
fn naming(setup: &Setup, path: &Path) -> Option<Changes> {
    let extension = files::extension(path);
    let mut fields = setup.fields().into_iter();
    let field = fields.find(|field| field.setting.extensions.contains(&&*extension))?;
    Some([(field.path, path_to_ron(path))].into())
}
