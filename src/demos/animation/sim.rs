//! The playback: which frame is showing, and its circles as entities.

use super::{Animation, AnimationAction, AnimationSetup, AnimationState, Circle};
use crate::{algorithms::flipbook::locate, lab::prelude::*};

pub(super) const HUNDREDTHS_A_TICK: f64 = 100.0 / 60.0;
const LOOP: EventKind = EventKind::plain("loop");
const END: EventKind = EventKind::notable("end");

pub(super) fn plugin(app: &mut App) {
    app.simulate::<Animation>()
        .thing::<Circle>()
        .resource::<Playback>()
        .on_start(start)
        .on_tick(
            (
                advance.run_if(in_state(AnimationState::Playing)),
                show,
                rest,
            )
                .chain(),
        )
        .on_setting(resume.pipe(show))
        .on_action(replay)
        .metrics(measure)
        .narration(narrate);
}

#[derive(Resource, Debug, Clone, Default, Serialize)]
pub(super) struct Playback {
    /// Since the first frame, in hundredths of a second.
    time: f64,
    pub frame: usize,
    loops: u32,
}

fn start(mut commands: Commands, setup: Res<AnimationSetup>) -> Result<(), Refusal> {
    commands.insert_resource(Playback::default());
    commands.spawn_batch(setup.picture(0, 0.0));
    Ok(())
}

fn advance(
    mut playback: ResMut<Playback>,
    setup: Res<AnimationSetup>,
    mut journal: ResMut<Journal>,
    mut next: ResMut<NextState<AnimationState>>,
) {
    let length = f64::from(setup.durations().iter().sum::<u32>());
    playback.time += HUNDREDTHS_A_TICK;
    if playback.time < length {
        return;
    }
    if setup.looped && setup.frames.len() > 1 {
        playback.time %= length;
        playback.loops += 1;
        journal.note(LOOP, "The last frame is over, so it starts again.");
    } else {
        journal.note(END, "The animation has ended.");
        next.set(AnimationState::Ended);
    }
}

fn show(
    mut commands: Commands,
    shown: Query<Entity, With<Circle>>,
    mut playback: ResMut<Playback>,
    setup: Res<AnimationSetup>,
) {
    let (frame, through) =
        locate(&setup.durations(), playback.time).unwrap_or((setup.frames.len() - 1, 0.0));
    playback.frame = frame;
    shown
        .iter()
        .for_each(|circle| commands.entity(circle).despawn());
    commands.spawn_batch(setup.picture(frame, through));
}

fn rest(state: Res<State<AnimationState>>, mut clock: ResMut<Clock>) {
    if *state == AnimationState::Ended {
        clock.rest();
    }
}

/// An edit may have given it more to play.
fn resume(mut next: ResMut<NextState<AnimationState>>) {
    next.set(AnimationState::Playing);
}

fn replay(
    In(AnimationAction::Replay): In<AnimationAction>,
    mut playback: ResMut<Playback>,
    next: ResMut<NextState<AnimationState>>,
) -> Result<(), Refusal> {
    playback.time = 0.0;
    resume(next);
    Ok(())
}

fn measure(
    mut out: ResMut<Readings>,
    playback: Res<Playback>,
    setup: Res<AnimationSetup>,
    circles: Things<Circle>,
) {
    out.put(
        Metric::new("frame", "Frame showing"),
        playback.frame as f64 + 1.0,
    );
    out.put(
        Metric::new("duration", "Its duration").unit("ms"),
        f64::from(setup.durations()[playback.frame] * 10),
    );
    out.put(
        Metric::new("circles", "Circles showing"),
        circles.all().len() as f64,
    );
    out.put(
        Metric::new("loops", "Loops").outcome(),
        f64::from(playback.loops),
    );
}

fn narrate(playback: Res<Playback>, setup: Res<AnimationSetup>) -> String {
    let durations = setup.durations();
    let (shortest, longest) = (
        durations.iter().min().unwrap_or(&0) * 10,
        durations.iter().max().unwrap_or(&0) * 10,
    );
    match (setup.frames.len(), shortest == longest) {
        (1, _) => "Click the left page to place a circle, \
                   then press Next and place one a little further on."
            .to_owned(),
        (frames, true) => format!(
            "Each of the {frames} frames stays for {longest} ms, so the pace is steady. \
             Frame {} is showing.",
            playback.frame + 1
        ),
        (frames, false) => format!(
            "The {frames} frames stay for {longest} ms at the ends and {shortest} ms in the \
             middle, so it eases in and out."
        ),
    }
}
