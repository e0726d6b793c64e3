//! Opens a scene again when its file changes.

use std::{
    path::{Path, PathBuf},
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
    task::{Progress, Task},
};
use crate::platform::{IS_BROWSER, background::sleep};

/// Editors save in many ways, so the file's time is polled. That takes a thread, not a frame.
const INTERVAL: Duration = Duration::from_millis(250);

pub(super) fn plugin(app: &mut App) {
    if !IS_BROWSER {
        app.add_systems(Update, reload.after(Frame::Drive));
    }
}

/// Wakes the window when a file changes.
pub(super) struct FileWatch {
    path: PathBuf,
    changed: Arc<AtomicBool>,
    _poller: Option<Task<()>>,
}

impl FileWatch {
    pub(super) fn start(path: PathBuf, event_loop: Option<&EventLoopProxyWrapper>) -> Self {
        let changed = Arc::new(AtomicBool::new(false));
        let (file, flag) = (path.clone(), changed.clone());
        let window = event_loop.map(|proxy| (**proxy).clone());
        let mut seen = files::modified(&file);
        let poll = async move |progress: &Progress| {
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
        };
        Self {
            path,
            changed,
            _poller: (!IS_BROWSER).then(|| Task::spawn(poll)),
        }
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Since this was last asked.
    pub(super) fn has_changed(&self) -> bool {
        self.changed.swap(false, Relaxed)
    }
}

/// `watch` has how many times the session had saved when it began: its own saves are no news.
fn reload(
    mut watch: Local<Option<(FileWatch, u64)>>,
    session: Option<Res<Session>>,
    event_loop: Option<Res<EventLoopProxyWrapper>>,
    mut controls: ResMut<Controls>,
) {
    let Some((Origin::File(path), saves)) = session.as_ref().map(|s| (&s.origin, s.saves())) else {
        *watch = None;
        return;
    };
    watch.take_if(|(watch, then)| watch.path != *path || *then != saves);
    let start = || (FileWatch::start(path.clone(), event_loop.as_deref()), saves);
    if watch.get_or_insert_with(start).0.has_changed() {
        controls.send(Request::Open(Origin::File(path.clone())));
    }
}
