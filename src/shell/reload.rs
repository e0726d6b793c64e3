//! Opens a scene again when its file changes.

use std::{
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use bevy::{
    prelude::*,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};

use super::frame::Frame;
use crate::lab::{
    files,
    library::Origin,
    session::{Controls, Request, Session},
    task::Task,
};
use crate::platform::{IS_BROWSER, background::sleep};

/// Editors save in many ways, so the file's time is polled. That takes a thread, not a frame.
const INTERVAL: Duration = Duration::from_millis(250);

pub(super) fn plugin(app: &mut App) {
    if !IS_BROWSER {
        app.add_systems(Update, reload.after(Frame::Drive));
    }
}

struct Watch {
    path: PathBuf,
    /// How many times the session had saved when this watch began: its own saves are no news.
    saves: u64,
    changed: Arc<AtomicBool>,
    _poller: Task<()>,
}

fn reload(
    mut watch: Local<Option<Watch>>,
    session: Option<Res<Session>>,
    event_loop: Option<Res<EventLoopProxyWrapper>>,
    mut controls: ResMut<Controls>,
) {
    let Some((Origin::File(path), saves)) = session.as_ref().map(|s| (&s.origin, s.saves())) else {
        *watch = None;
        return;
    };
    watch.take_if(|watch| watch.path != *path || watch.saves != saves);
    let watch = watch.get_or_insert_with(|| {
        let changed = Arc::new(AtomicBool::new(false));
        let (file, flag) = (path.clone(), changed.clone());
        let window = event_loop.map(|proxy| (**proxy).clone());
        let mut seen = files::modified(&file);
        let poller = Task::spawn(async move |progress| {
            while !progress.is_cancelled() {
                sleep(INTERVAL).await;
                if let Some(time) = files::modified(&file)
                    && seen.replace(time) != Some(time)
                {
                    flag.store(true, Relaxed);
                    window
                        .iter()
                        .for_each(|window| _ = window.send_event(WinitUserEvent::WakeUp));
                }
            }
        });
        Watch {
            path: path.clone(),
            saves,
            changed,
            _poller: poller,
        }
    });
    if watch.changed.swap(false, Relaxed) {
        controls.send(Request::Open(Origin::File(path.clone())));
    }
}
