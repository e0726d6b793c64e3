//! One frame of the session: carry out requests, finish loading, let time pass.

use std::time::Duration;

use bevy::prelude::*;

use super::{
    Controls, Gesture, Loading, Notices, Playhead, Request, Session,
    loading::{Loaded, Purpose},
    restarting::Reason,
    transport::Motion,
};
use crate::lab::{
    checkpoint::Checkpoint,
    library::{Library, Origin},
    running,
    scene::Scene,
    simulation,
};

/// A longer frame than this counts as this long, so that waking from idle does not leap ahead.
const LONGEST_FRAME: Duration = Duration::from_millis(100);

/// The person's own run, while they visit another. It has been autosaved, so opening a third drops it.
#[derive(Resource)]
pub struct Aside(Session, Checkpoint);

#[doc(hidden)]
pub fn drive(world: &mut World, elapsed: Duration) {
    let elapsed = elapsed.min(LONGEST_FRAME);
    world.resource_mut::<Playhead>().jumped = false;
    let mut changed = false;
    loop {
        while let Some((request, gesture)) = next_request(world) {
            changed = true;
            carry_out(world, request, gesture);
        }
        if !finish_loading(world) {
            break;
        }
        changed = true;
    }

    // A run that has just started is seen at its first tick.
    let passed = if world.resource::<Playhead>().jumped {
        Duration::ZERO
    } else {
        elapsed
    };
    let motion = with_session(world, |session, world| session.pass_time(world, passed));
    changed |= motion.is_some_and(|motion| motion != Motion::Still);
    let transport = world
        .get_resource::<Session>()
        .map(|session| &session.transport);
    let (blend, playing) = transport.map_or((1.0, false), |t| (t.blend(), t.playing));
    if changed && motion.is_some() {
        simulation::measure(world);
    }
    let mut playhead = world.resource_mut::<Playhead>();
    playhead.blend = blend;
    playhead.playing = playing;
    playhead.elapsed = elapsed.as_secs_f32();
    playhead.jumped |= motion == Some(Motion::Jumped);
    playhead.revision += u64::from(changed);
}

/// Whether every request so far has been carried out in full.
pub fn is_settled(world: &World) -> bool {
    world.resource::<Controls>().is_empty()
        && !world.contains_resource::<Loading>()
        && world
            .get_resource::<Session>()
            .is_none_or(|session| !session.transport.is_seeking())
}

/// Whether there is anything for another frame to do.
pub fn is_busy(world: &World) -> bool {
    !is_settled(world)
        || world.get_resource::<Session>().is_some_and(|session| {
            session.autosave.is_unsaved() || session.transport.is_moving(&session.timeline, world)
        })
}

/// Autosaves at once, before the program ends or the scene is replaced.
pub fn flush(world: &mut World) {
    let loading = world.get_resource::<Loading>();
    let is_restarting = loading.and_then(Loading::restart_setup).is_some();
    with_session(world, |session, world| {
        // An edit that restarts the run may not have reached the timeline yet.
        if is_restarting
            && let Some(Loading { scene, purpose, .. }) = world.remove_resource()
            && let Purpose::Again(Reason::Restarts(restarts)) = purpose
        {
            session.note_restarts(world, restarts);
            if session.autosave.is_owed() {
                session.autosave_scene(world, &scene);
            }
        } else {
            session.flush(world);
        }
    });
}

fn with_session<T>(world: &mut World, f: impl FnOnce(&mut Session, &mut World) -> T) -> Option<T> {
    world.try_resource_scope(|world, mut session: Mut<Session>| f(&mut session, world))
}

fn next_request(world: &mut World) -> Option<(Request, Option<Gesture>)> {
    // A move is made on the run as it will be when an earlier seek or undo has arrived.
    let is_seeking = world
        .get_resource::<Session>()
        .is_some_and(|s| s.transport.is_seeking());
    let queue = &mut world.resource_mut::<Controls>().into_inner().queue;
    let can_go = |(request, _): &(Request, _)| !(is_seeking && needs_present(request));
    let cancel = queue
        .iter()
        .position(|(request, _)| matches!(request, Request::Cancel));
    let next = queue.front().is_some_and(can_go).then_some(0).or(cancel)?;
    queue.remove(next)
}

fn needs_present(request: &Request) -> bool {
    use Request::*;
    matches!(
        request,
        Act(_) | Replace(_) | Set(_) | Edit(_) | Undo | Redo | Save(_) | NextEvent
    )
}

fn carry_out(world: &mut World, request: Request, gesture: Option<Gesture>) {
    match request {
        Request::Open(origin) => match world.resource::<Library>().load(&origin) {
            Ok(scene) => show(world, scene, origin),
            Err(refusal) => world.resource_mut::<Notices>().problem(refusal),
        },
        Request::Show(scene, origin) => show(world, scene, origin),
        Request::Visit(scene) => {
            flush(world);
            world.insert_resource(Loading::start(scene, Purpose::Visit));
        }
        Request::Return => {
            if let Some(Aside(session, present)) = world.remove_resource() {
                flush(world);
                world.remove_resource::<Loading>();
                present.restore(world);
                world.insert_resource(session);
                note_new_run(world);
            }
        }
        Request::Close => {
            flush(world);
            world.remove_resource::<Aside>();
            world.remove_resource::<Loading>();
            if let Some(session) = world.remove_resource::<Session>()
                && session.undo.can_undo()
                && session.autosave.is_kept()
            {
                let title = session.demo().info.title;
                let mut notices = world.resource_mut::<Notices>();
                notices.done(format!("Kept under My work, in {title}'s list of scenes."));
            }
            running::close(world);
        }
        Request::Cancel if world.contains_resource::<Loading>() => {
            world.remove_resource::<Loading>();
        }
        request => {
            if let Some(mut loading) = world.get_resource_mut::<Loading>()
                && !(loading.restart_setup().is_some() && replaces_restart(&request))
            {
                return loading.waiting.push((request, gesture));
            }
            let outcome = with_session(world, |session, world| {
                session.carry_out(world, request, gesture)
            });
            if let Some(Err(refusal)) = outcome {
                world.resource_mut::<Notices>().refused(refusal);
            }
        }
    }
}

/// Whether the request builds on a restart that is under way, and need not wait for it.
fn replaces_restart(request: &Request) -> bool {
    use Request::*;
    matches!(request, Set(_) | Edit(_) | Restart | Seed(_) | NewSeed)
}

fn show(world: &mut World, scene: Scene, origin: Origin) {
    flush(world);
    world.insert_resource(Loading::open(scene, origin));
}

/// Whether a load has just ended, well or badly.
fn finish_loading(world: &mut World) -> bool {
    let result = world
        .get_resource_mut::<Loading>()
        .and_then(|mut loading| loading.result());
    let Some((result, loading)) =
        result.and_then(|r| Some((r, world.remove_resource::<Loading>()?)))
    else {
        return false;
    };
    let Loading {
        purpose, waiting, ..
    } = loading;
    match result {
        Ok(loaded) => {
            install(world, loaded, purpose);
            let queue = &mut world.resource_mut::<Controls>().into_inner().queue;
            waiting
                .into_iter()
                .rev()
                .for_each(|request| queue.push_front(request));
        }
        Err(refusal) => world.resource_mut::<Notices>().problem(refusal),
    }
    true
}

fn install(world: &mut World, loaded: Loaded, purpose: Purpose) {
    let Loaded {
        timeline,
        undo,
        present,
        warning,
    } = loaded;
    match purpose {
        Purpose::Visit => {
            flush(world);
            if let Some(own) = world.remove_resource::<Session>()
                && own.origin != Origin::Visited
            {
                let aside = Aside(own, Checkpoint::capture(world));
                world.insert_resource(aside);
            }
            present.restore(world);
            let session = Session::new(timeline, undo, Origin::Visited, world);
            world.insert_resource(session);
        }
        Purpose::Open(origin) => {
            world.remove_resource::<Aside>();
            present.restore(world);
            let session = Session::new(timeline, undo, origin, world);
            world.insert_resource(session);
        }
        Purpose::Again(reason) => {
            with_session(world, |session, world| {
                session.give_way(world, timeline, reason)
            });
            present.restore(world);
        }
    }
    if let Some(warning) = warning {
        world.resource_mut::<Notices>().problem(warning);
    }
    note_new_run(world);
}

fn note_new_run(world: &mut World) {
    let mut playhead = world.resource_mut::<Playhead>();
    playhead.run += 1;
    playhead.jumped = true;
}
