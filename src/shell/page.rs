//! Keeps the page round the app in step with it: the address, the title, the narration, the
//! clipboard and the on-screen keyboard. The page is the menu too.

use bevy::{diagnostic::FrameCount, prelude::*};
use bevy_egui::{
    EguiContext, EguiFullOutput, EguiPostUpdateSet,
    egui::{self, FullOutput, OutputCommand, style::ScrollAnimation},
};

use super::{
    arrangement::{Arrangement, Summons},
    dialogs::Dialogs,
    drops,
    frame::Frame,
    light_theme::Lighting,
    notices::Toasts,
    opening,
    share::Hosted,
    stage::{Shaders, Stage},
    wake::Wake,
    widgets,
};
use crate::{
    lab::{
        checkpoint::Digest,
        clock::Clock,
        library::{Library, Origin},
        session::{self, Controls, Loading, Notices, Playhead, ReducedMotion, Request, Session},
        simulation,
    },
    platform::{
        messages::{FromPage, Place, RunStatus, Status, ToPage, View, Visit},
        page,
    },
};

pub fn plugin(visit: Visit) -> impl Plugin {
    move |app: &mut App| {
        app.add_plugins(page::plugin)
            .init_resource::<Told>()
            .add_systems(Update, listen.in_set(Frame::Input))
            .add_systems(
                PostUpdate,
                (keep_for_reload, tell_place, tell_view, tell_status)
                    .chain()
                    .after(EguiPostUpdateSet::EndPass)
                    .before(EguiPostUpdateSet::ProcessOutput),
            )
            .add_systems(Last, tell_exit.run_if(on_message::<AppExit>));
        if let Ok(site) = visit.site.parse() {
            app.insert_resource(Hosted(site));
        }
        if visit.has_touch_screen {
            app.add_systems(Startup, |mut context: Single<&mut EguiContext>| {
                widgets::expect_fingers(context.get_mut());
            });
        }
        if visit.reduces_motion {
            app.insert_resource(ReducedMotion)
                .add_systems(Startup, stop_animations);
        }
    }
}

/// What the page knows already.
#[derive(Resource, Default)]
struct Told {
    place: Place,
    origin: Option<Origin>,
    /// The app is on its way to where the page has gone, so arriving makes no new place.
    is_following: bool,
    view: Option<View>,
    revision: u64,
    wants_status: bool,
}

fn stop_animations(mut context: Single<&mut EguiContext>) {
    context.get_mut().all_styles_mut(|style| {
        style.animation_time = 0.0;
        style.scroll_animation = ScrollAnimation::none();
    });
}

fn listen(world: &mut World) {
    while let Some(message) = page::receive() {
        match message {
            FromPage::Go(place) => go(world, place),
            FromPage::Open { paths } => drops::take(paths, world),
            FromPage::Problem { text } => world.resource_mut::<Notices>().problem(text),
            FromPage::Status => world.resource_mut::<Told>().wants_status = true,
            FromPage::Start(_) | FromPage::List => {}
        }
        world.resource_mut::<Wake>().now();
    }
}

fn go(world: &mut World, place: Place) {
    // These were about the place that has been left.
    world.insert_resource(Dialogs::default());
    world.insert_resource(Toasts::default());
    let library = world.resource::<Library>();
    let work = place.work.clone().map(Origin::MyWork);
    let work = work.filter(|work| library.load(work).is_ok());
    world.resource_mut::<Controls>().send(Request::Close);
    world.resource_mut::<Arrangement>().summons = Some(Summons::Leave);
    match work {
        Some(work) => world.resource_mut::<Controls>().send(Request::Open(work)),
        None if place.fragment.is_empty() => {}
        None => opening::follow(&place.fragment, world),
    }
    let mut told = world.resource_mut::<Told>();
    (told.place, told.is_following, told.view) = (place, true, None);
}

/// A reload has only the address and My work to go by. So a file that was opened is kept there, and
/// so is the moment at which work was paused.
fn keep_for_reload(
    mut session: If<ResMut<Session>>,
    clock: If<Res<Clock>>,
    playhead: Res<Playhead>,
    mut last: Local<(u64, u64)>,
) {
    let (run, tick) = *last;
    let is_new = run != playhead.run;
    if is_new || !session.transport.playing {
        *last = (playhead.run, clock.tick());
    }
    let has_no_address = matches!(session.origin, Origin::File(_) | Origin::Unsaved);
    let is_wanted = match session.work_file() {
        None => is_new && has_no_address,
        Some(_) => !is_new && last.1 != tick,
    };
    if is_wanted {
        session.keep();
    }
}

fn tell_place(
    mut told: ResMut<Told>,
    session: Option<Res<Session>>,
    loading: Option<Res<Loading>>,
    controls: Res<Controls>,
    arrangement: Res<Arrangement>,
) {
    if loading.is_some() || !controls.is_empty() || arrangement.summons.is_some() {
        return;
    }
    if let Some(fragment) = arrangement.address.clone() {
        let (place, is_new) = (
            Place {
                fragment,
                work: None,
            },
            !std::mem::take(&mut told.is_following),
        );
        if told.place != place {
            (told.place, told.origin) = (place.clone(), Some(Origin::Visited));
            page::send(&ToPage::At { place, is_new });
        }
        return;
    }
    let origin = session.as_ref().map(|session| &session.origin);
    // Saving gives a run another origin, and goes nowhere.
    let has_saved = session.as_ref().is_some_and(|session| session.saves() > 0);
    let has_moved = told.origin.as_ref() != origin;
    let is_new = !std::mem::take(&mut told.is_following) && has_moved && !has_saved;
    if has_moved {
        told.origin = origin.cloned();
    }
    let place = session.as_ref().map_or_else(default, |session| Place {
        fragment: match &session.origin {
            Origin::Bundled(name) => name.to_string(),
            Origin::Link(fragment) => fragment.clone(),
            _ if is_new => session.demo().id().to_owned(),
            _ => told.place.fragment.clone(),
        },
        work: session.work_file().map(Into::into),
    });
    if is_new || place != told.place {
        told.place = place.clone();
        page::send(&ToPage::At { place, is_new });
    }
}

fn with_output<T>(world: &mut World, read: impl FnOnce(&FullOutput) -> T) -> Option<T> {
    let mut outputs = world.query::<&EguiFullOutput>();
    outputs.single(world).ok()?.0.as_ref().map(read)
}

/// Points to CSS pixels.
fn zoom(world: &mut World) -> f32 {
    let mut contexts = world.query::<&mut EguiContext>();
    (contexts.single_mut(world)).map_or(1.0, |mut context| context.get_mut().zoom_factor())
}

fn tell_view(world: &mut World) {
    let Some(output) = with_output(world, |output| output.platform_output.clone()) else {
        return;
    };
    for command in output.commands {
        if let OutputCommand::CopyText(text) = command {
            page::send(&ToPage::Copy { text });
        }
    }
    let revision = world.resource::<Playhead>().revision;
    let demo = world.get_resource::<Session>().map(Session::demo);
    let told = world.resource::<Told>();
    let narration = match (demo, &told.view) {
        (None, _) => String::new(),
        _ if world.resource::<Stage>().is_asking => String::new(),
        (_, Some(view)) if told.revision == revision => view.narration.clone(),
        _ => simulation::narration(world),
    };
    let zoom = zoom(world);
    let Arrangement {
        address, summons, ..
    } = world.resource();
    let view = View {
        title: demo.map(|demo| demo.info.title),
        is_on_menu: demo.is_none()
            && session::is_settled(world)
            && address.is_none()
            && summons.is_none(),
        is_light: world.resource::<Lighting>().is_light,
        narration,
        cursor: (output.ime).map(|ime| (ime.cursor_rect.min * zoom).into()),
        is_over_field: output.mutable_text_under_cursor,
    };
    let mut told = world.resource_mut::<Told>();
    told.revision = revision;
    if told.view.as_ref() != Some(&view) {
        told.view = Some(view.clone());
        page::send(&ToPage::View(view));
    }
}

fn tell_status(world: &mut World) {
    if !std::mem::take(&mut world.resource_mut::<Told>().wants_status) {
        return;
    }
    let zoom = zoom(world);
    let visible_text = |clipped: &egui::epaint::ClippedShape| match &clipped.shape {
        egui::Shape::Text(text) => {
            let middle = text.visual_bounding_rect().center();
            let words = text.galley.text().to_owned();
            (clipped.clip_rect.contains(middle)).then(|| (words, (middle * zoom).into()))
        }
        _ => None,
    };
    let texts = with_output(world, |it| {
        it.shapes.iter().filter_map(visible_text).collect()
    });
    let digest = (world.contains_resource::<Session>()).then(|| Digest::of(world));
    let run = |(session, digest): (&Session, Digest)| RunStatus {
        demo: session.demo().id(),
        tick: world.resource::<Clock>().tick(),
        digest: digest.to_string(),
        actions: session.timeline.recording().actions.len(),
        is_playing: session.transport.playing,
    };
    let Rect { min, max } = world.resource::<Stage>().area;
    page::send(&ToPage::Status(Status {
        run: world.get_resource().zip(digest).map(run),
        is_settled: session::is_settled(world) && !world.resource::<Shaders>().are_compiling(),
        frames: world.resource::<FrameCount>().0,
        stage: [min.x, min.y, max.x, max.y].map(|edge| edge * zoom),
        texts: texts.unwrap_or_default(),
    }));
}

/// Only the renderer ever asks to quit here.
fn tell_exit() {
    let reason = "the graphics driver reported an error".to_owned();
    page::send(&ToPage::Stopped { reason });
}
