//! Keeps the open demo's drafts on disk.

use bevy::{prelude::*, window::WindowCloseRequested};
use bevy_egui::{EguiContext, PrimaryEguiContext};

use super::{
    frame::{Frame, Output},
    wake::Wake,
    widgets::drafts::drafts,
};
use crate::lab::{
    library::{Drafts, Library},
    registry::Entry,
    session::{Notices, Pacing, Session},
};

pub(super) fn plugin(app: &mut App) {
    if *app.world().resource::<Output>() != Output::Picture {
        app.init_resource::<Stored>()
            .add_systems(Update, keep.after(Frame::Drive))
            .add_systems(Last, keep);
    }
}

/// What is on disk for the open demo.
#[derive(Resource, Default)]
struct Stored {
    demo: Option<&'static Entry>,
    drafts: Drafts,
    pacing: Pacing,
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
    let is_due =
        has_left || !(exits.is_empty() && closes.is_empty()) || stored.pacing.wait().is_zero();
    context.get_mut().data_mut(|memory| {
        let drafts = drafts(memory);
        match stored.demo.filter(|_| *drafts != stored.drafts) {
            Some(demo) if is_due => {
                if let Err(refusal) = stored.pacing.write(|| library.keep_drafts(demo, drafts)) {
                    notices.problem(refusal.within("Your typing is not being autosaved"));
                }
                stored.drafts.clone_from(drafts);
            }
            Some(_) => wake.after(stored.pacing.wait()),
            None => {}
        }
        if has_left {
            *drafts = open.map(|demo| library.drafts(demo)).unwrap_or_default();
            stored.drafts.clone_from(drafts);
            stored.demo = open;
        }
    });
}
