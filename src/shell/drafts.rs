//! Text that has been typed but not yet entered. It outlives leaving the demo, and quitting.

use std::time::Instant;

use bevy::{prelude::*, window::WindowCloseRequested};
use bevy_egui::{
    EguiContext, PrimaryEguiContext,
    egui::{Id, Ui, util::IdTypeMap},
};

use super::{
    app::{Frame, Output},
    wake::Wake,
};
use crate::lab::{
    demo::Entry,
    library::{Drafts, Library},
    session::{AUTOSAVE_INTERVAL, Notices, Session},
};

pub(super) fn plugin(app: &mut App) {
    if *app.world().resource::<Output>() != Output::Picture {
        app.init_resource::<Stored>()
            .add_systems(Update, keep.after(Frame::Drive))
            .add_systems(Last, keep);
    }
}

/// The open demo's, which are in egui's memory so that any widget can reach them.
fn drafts(memory: &mut IdTypeMap) -> &mut Drafts {
    memory.get_temp_mut_or_default(Id::new("drafts"))
}

/// Takes the draft with this name, which is unique within the demo.
pub fn take(ui: &Ui, name: &str) -> Option<String> {
    ui.data_mut(|memory| drafts(memory).remove(name))
}

pub fn put(ui: &Ui, name: &str, text: String) {
    ui.data_mut(|memory| drafts(memory).insert(name.to_owned(), text));
}

pub fn exists(ui: &Ui, name: &str) -> bool {
    ui.data_mut(|memory| drafts(memory).contains_key(name))
}

/// Lends the draft to a field that starts empty.
pub fn edit<R>(ui: &mut Ui, name: &str, show: impl FnOnce(&mut Ui, &mut String) -> R) -> R {
    let mut text = take(ui, name).unwrap_or_default();
    let result = show(ui, &mut text);
    if !text.is_empty() {
        put(ui, name, text);
    }
    result
}

/// What is on disk for the open demo.
#[derive(Resource, Default)]
struct Stored {
    demo: Option<&'static Entry>,
    drafts: Drafts,
    written: Option<Instant>,
}

fn keep(
    mut stored: ResMut<Stored>,
    mut context: Single<&mut EguiContext, With<PrimaryEguiContext>>,
    mut notices: ResMut<Notices>,
    mut wake: ResMut<Wake>,
    session: Option<Res<Session>>,
    library: Res<Library>,
    exits: MessageReader<AppExit>,
    closes: MessageReader<WindowCloseRequested>,
) {
    let open = session.map(|session| session.demo());
    let has_left = open.map(Entry::id) != stored.demo.map(Entry::id);
    let is_due = has_left
        || !(exits.is_empty() && closes.is_empty())
        || (stored.written).is_none_or(|time| time.elapsed() >= AUTOSAVE_INTERVAL);
    context.get_mut().data_mut(|memory| {
        let drafts = drafts(memory);
        match stored.demo.filter(|_| *drafts != stored.drafts) {
            Some(demo) if is_due => {
                if let Err(refusal) = library.keep_drafts(demo, drafts) {
                    notices.problem(refusal.within("Your typing is not being autosaved"));
                }
                stored.drafts.clone_from(drafts);
                stored.written = Some(Instant::now());
            }
            Some(_) => wake.after(AUTOSAVE_INTERVAL),
            None => {}
        }
        if has_left {
            *drafts = open.map(|demo| library.drafts(demo)).unwrap_or_default();
            stored.drafts.clone_from(drafts);
            stored.demo = open;
        }
    });
}
