//! Times a number of frames, prints what it found and quits: `glassbox --frames N`.

use std::time::Duration;

use bevy::prelude::*;

use super::{stage::Shaders, wake::Wake};
use crate::lab::session::Loading;
use crate::platform::Instant;

/// Frames count only once this many in a row had nothing left to load or compile.
const QUIET_FRAMES: u32 = 5;

/// Times this many frames. Start-up is measured from `launched`.
pub fn plugin(frames: usize, launched: Instant) -> impl Plugin {
    move |app: &mut App| {
        app.insert_resource(FrameTimes {
            frames,
            launched,
            quiet: 0,
            stamps: Vec::new(),
        })
        .add_systems(PostUpdate, time_frame);
    }
}

#[derive(Resource)]
struct FrameTimes {
    frames: usize,
    launched: Instant,
    quiet: u32,
    stamps: Vec<Instant>,
}

fn time_frame(
    mut times: ResMut<FrameTimes>,
    shaders: Res<Shaders>,
    loading: Option<Res<Loading>>,
    mut wake: ResMut<Wake>,
    mut exit: MessageWriter<AppExit>,
) {
    wake.now();
    if times.quiet < QUIET_FRAMES {
        let is_quiet = loading.is_none() && !shaders.are_compiling();
        times.quiet = if is_quiet { times.quiet + 1 } else { 0 };
        return;
    }
    times.stamps.push(Instant::now());
    if times.stamps.len() == times.frames + 1 {
        // The reader may have gone, and there is nobody else to tell.
        _ = std::io::Write::write_all(&mut std::io::stdout(), times.report().as_bytes());
        exit.write(AppExit::Success);
    }
}

impl FrameTimes {
    fn report(&self) -> String {
        let mut times: Vec<_> = self
            .stamps
            .array_windows()
            .map(|&[from, to]| to - from)
            .collect();
        times.sort();
        let milliseconds = |time: Duration| time.as_secs_f64() * 1000.0;
        format!(
            "frames: {}\nframes a second: {:.1}\nmedian: {:.1} ms\nworst: {:.1} ms\nstart-up: {:.0} ms\n",
            times.len(),
            times.len() as f64 / times.iter().sum::<Duration>().as_secs_f64(),
            milliseconds(times[times.len() / 2]),
            milliseconds(times[times.len() - 1]),
            milliseconds(self.stamps[0] - self.launched),
        )
    }
}
