//! Puts text into a script, from the editor, an example or a file, and follows files as they change.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::{arrangement::Arrangement, frame::Frame, reload::FileWatch};
use crate::{
    lab::{
        files,
        library::{Library, Origin},
        refusal::Refusal,
        ron_text::{compact, join},
        script::{Fault, Script, compile, lexer},
        session::{Controls, Loading, Notices, Request, Session, is_settled},
        setup::{Changes, Setup, Slot},
    },
    platform::IS_BROWSER,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Links>()
        .add_systems(Update, follow_files.before(Frame::Drive));
}

/// The scripts that came from files, or have been saved to them. A scene never names such a file,
/// so a stranger's scene can have none read.
#[derive(Resource, Default)]
pub struct Links(Vec<Link>);

struct Link {
    demo: &'static str,
    seat: &'static str,
    watch: FileWatch,
    /// As it was last read or written.
    text: String,
}

impl Links {
    pub(super) fn file_of(&self, seat: &str) -> Option<&Path> {
        Some(self.0.iter().find(|it| it.seat == seat)?.watch.path())
    }
}

/// Has the seat's script read again whenever this file changes.
pub fn link(world: &mut World, demo: &'static str, slot: &Slot, path: PathBuf, text: &str) {
    let link = Link {
        demo,
        seat: slot.seat,
        watch: FileWatch::start(path, world.get_resource()),
        text: text.to_owned(),
    };
    unlink(world, slot);
    world.resource_mut::<Links>().0.push(link);
}

pub(super) fn unlink(world: &mut World, slot: &Slot) {
    let links = &mut world.resource_mut::<Links>().into_inner().0;
    links.retain(|link| link.seat != slot.seat);
}

/// The setup that an edit builds on.
pub(super) fn latest_setup(world: &World) -> Option<Setup> {
    let restarting = world.get_resource().and_then(Loading::restart_setup);
    let session = world.get_resource::<Session>()?;
    Some((restarting.cloned()).unwrap_or_else(|| session.timeline.latest_setup(world)))
}

fn set(world: &mut World, changes: impl IntoIterator<Item = (String, String)>) {
    let changes = Changes::from_iter(changes);
    world.resource_mut::<Controls>().send(Request::Set(changes));
}

/// By itself, since only the editor reads it, and so it is no action of the run.
fn set_draft(world: &mut World, slot: &Slot, draft: Option<&str>) {
    set(world, [(join(&slot.path, "draft"), compact(&draft))]);
}

/// Has the text run if it can, and else keeps it as the script's draft. While someone `is_typing`, a
/// change to comments and spaces alone waits there too, so that each letter is not an event.
pub(super) fn submit(world: &mut World, slot: &Slot, text: &str, is_typing: bool) -> Option<Fault> {
    let fault = compile::check(slot.hook, text).err();
    let program = |code| lexer::code_tokens(code).map(|token| (token.text, token.line));
    let can_wait = is_typing && program(text).eq(program(&slot.script.code));
    if fault.is_some() || can_wait {
        set_draft(
            world,
            slot,
            Some(text).filter(|&it| it != &*slot.script.code),
        );
    } else {
        set_draft(world, slot, None);
        set(world, [(join(&slot.path, "code"), compact(&text))]);
    }
    fault
}

/// Puts another script in the slot, and switches it on. Undo brings back what the editor held.
pub(super) fn replace(world: &mut World, slot: &Slot, script: &Script) {
    let gesture = world.resource_mut::<Controls>().gesture.take();
    if let Some(draft) = slot.script.draft.as_ref().filter(|it| !it.is_empty()) {
        set_draft(world, slot, None);
        set(world, [(join(&slot.path, "code"), compact(draft))]);
    }
    set_draft(world, slot, None);
    let choices = latest_setup(world).map(|setup| setup.switching_on(slot));
    set(
        world,
        choices.into_iter().flatten().chain(slot.taking(script)),
    );
    world.resource_mut::<Controls>().gesture = gesture;
}

/// Reads a file into the slot, and shows it.
pub(super) fn open(world: &mut World, demo: &'static str, slot: &Slot, path: PathBuf) {
    match Script::read(&path) {
        Ok(script) => {
            replace(world, slot, &script);
            link(world, demo, slot, path, &script.code);
            world.resource_mut::<Arrangement>().open_code(slot.seat);
        }
        Err(refusal) => world.resource_mut::<Notices>().problem(refusal),
    }
}

/// Gives a file to the open demo, unless it has a mistake there and another demo would run it.
pub(super) fn open_where_it_fits(world: &mut World, path: PathBuf) {
    let script = match Script::read(&path) {
        Ok(script) => script,
        Err(refusal) => return world.resource_mut::<Notices>().problem(refusal),
    };
    let fits = |slot: &Slot| compile::check(slot.hook, &script.code).is_ok();
    let seat = world.resource::<Arrangement>().seat;
    let here = latest_setup(world).and_then(|setup| Slot::best(&setup.slots(), seat));
    let elsewhere = (!here.as_ref().is_some_and(fits)).then(|| {
        let mut workshops = world.resource::<Library>().workshops();
        workshops.find(|(_, slot)| fits(slot))
    });
    match (elsewhere.flatten(), here) {
        (Some((scene, slot)), _) => {
            let scene = scene.varied(None, &slot.taking(&script));
            let scene = scene.expect("any script may sit in a slot");
            link(world, scene.demo.id(), &slot, path, &script.code);
            let show = Request::Show(scene, Origin::Unsaved);
            world.resource_mut::<Controls>().send(show);
            world.resource_mut::<Arrangement>().open_code(slot.seat);
        }
        (None, Some(slot)) => open(world, world.resource::<Session>().demo().id(), &slot, path),
        (None, None) => {
            let reason = "no demo can run it as it is. Open the demo that it is for, and then \
                          this file, to see the mistake";
            let refusal = Refusal::new(reason).within(files::shown(&path));
            world.resource_mut::<Notices>().problem(refusal);
        }
    }
}

pub(super) fn save(world: &mut World, demo: &'static str, slot: &Slot, path: PathBuf) {
    let text = slot.script.text();
    if let Err(refusal) = files::write(&path, text.as_bytes()) {
        return world.resource_mut::<Notices>().problem(refusal);
    }
    let shown = files::shown(&path);
    world
        .resource_mut::<Notices>()
        .done(format!("Saved {shown}."));
    link(world, demo, slot, path, text);
}

fn follow_files(world: &mut World) {
    if IS_BROWSER || world.resource::<Links>().0.is_empty() || !is_settled(world) {
        return;
    }
    let demo = world.get_resource::<Session>().map(|it| it.demo().id());
    world.resource_scope(|world, mut links: Mut<Links>| {
        links.0.retain(|link| Some(link.demo) == demo);
        for link in links.0.iter_mut().filter(|link| link.watch.has_changed()) {
            read_again(world, link);
        }
    });
}

fn read_again(world: &mut World, link: &mut Link) {
    let Some(slot) = latest_setup(world).and_then(|setup| setup.slot(link.seat)) else {
        return;
    };
    let script = match Script::read(link.watch.path()) {
        Ok(script) if *script.code == link.text => return,
        Ok(script) => script,
        Err(refusal) => return world.resource_mut::<Notices>().problem(refusal),
    };
    let shown = files::shown(link.watch.path());
    let is_edited_here = slot
        .script
        .draft
        .as_ref()
        .is_some_and(|it| *it != link.text);
    link.text = script.code.to_string();
    let fault = match is_edited_here {
        true => {
            replace(world, &slot, &script);
            compile::check(slot.hook, &script.code).err()
        }
        false => submit(world, &slot, &script.code, false),
    };
    let mut notices = world.resource_mut::<Notices>();
    match fault {
        Some(fault) => notices.refused(format!("{shown}, {fault}")),
        None => notices.done(format!("Read {shown} again.")),
    }
}
