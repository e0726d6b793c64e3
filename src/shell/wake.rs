//! Draws frames only while something moves, so that a still window uses no processor time.

use std::time::Duration;

use bevy::{
    prelude::*,
    render::{Render, RenderApp, RenderSystems},
    winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent},
};

use super::{frame::Output, stage::Shaders};
use crate::lab::session::{self, Playhead};

/// A change takes this many frames to pass through the panels, the stage and the renderer.
const FRAMES_TO_SETTLE: u32 = 4;
/// How early or late a frame that was asked for may come.
const SLACK: Duration = Duration::from_millis(200);
const LONG_SLEEP: Duration = Duration::from_secs(3600);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Wake>();
    if let Output::Window(_) = app.world().resource() {
        app.add_systems(Last, choose_pace);
        look_for_input_after_each_frame(app);
    }
}

/// On X11 the renderer shares the window's connection, and can read a click off it while showing
/// the last frame. The sleeping event loop would not hear of that click until the next input.
fn look_for_input_after_each_frame(app: &mut App) {
    let event_loop = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    // `WakeUp` would draw another frame, and so for ever. This does nothing when no window is new.
    let nudge = move || _ = event_loop.send_event(WinitUserEvent::WindowAdded);
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.add_systems(Render, nudge.in_set(RenderSystems::Cleanup));
    }
}

/// Lets a view ask for frames while the run itself is still.
#[derive(Resource, Debug, Default)]
pub struct Wake {
    soonest: Option<Duration>,
}

impl Wake {
    /// Asks for the next frame. Call it every frame that something is easing.
    pub fn now(&mut self) {
        self.after(Duration::ZERO);
    }

    /// For an app with no window of its own: whether it has asked for the next frame.
    pub(super) fn take_if_now(&mut self) -> bool {
        self.soonest.take() == Some(Duration::ZERO)
    }

    /// Asks for a frame after about `delay`, unless one comes sooner.
    pub fn after(&mut self, delay: Duration) {
        self.soonest = Some(self.soonest.map_or(delay, |soonest| soonest.min(delay)));
    }
}

#[derive(Default)]
struct Pace {
    frames_owed: u32,
    revision: u64,
    wait: Duration,
}

fn choose_pace(world: &mut World, mut pace: Local<Pace>) {
    let wanted = world.resource_mut::<Wake>().soonest.take();
    let revision = world.resource::<Playhead>().revision;
    let changed = std::mem::replace(&mut pace.revision, revision) != revision;
    let is_warming = world.resource::<Shaders>().are_compiling();
    if changed || is_warming || wanted == Some(Duration::ZERO) || session::is_busy(world) {
        pace.frames_owed = FRAMES_TO_SETTLE;
    }
    pace.frames_owed = pace.frames_owed.saturating_sub(1);
    // Bevy draws a frame at once whenever its wait changes, so a countdown would never let it rest.
    let wanted = wanted.unwrap_or(LONG_SLEEP);
    if pace.frames_owed > 0 || pace.wait.abs_diff(wanted) > SLACK {
        pace.wait = wanted;
    }
    let mode = match pace.frames_owed {
        0 => UpdateMode::Reactive {
            wait: pace.wait,
            react_to_window_events: true,
            react_to_device_events: false,
            react_to_user_events: false,
        },
        _ => UpdateMode::Continuous,
    };
    world.insert_resource(WinitSettings {
        focused_mode: mode,
        unfocused_mode: mode,
    });
}
