//! The playback: which frame is showing, and its circles as entities.

use super::{Animation, AnimationAction, AnimationSetup, AnimationState, Circle, RADII};
use crate::{
    algorithms::flipbook::locate,
    lab::{colour::Colour, prelude::*},
};

pub(super) const HUNDREDTHS_A_TICK: f64 = 100.0 / 60.0;
const LOOP: EventKind = EventKind::plain("loop");
const END: EventKind = EventKind::notable("end");

pub(super) fn plugin(app: &mut App) {
    app.simulate::<Animation>()
        .component::<PlayingCircle>()
        .component::<Position<Vec2>>()
        .component::<Spare>()
        .resource::<Playback>()
        .on_start(start)
        .on_tick(
            (
                advance.run_if(in_state(AnimationState::Playing)),
                turn_page,
                place_circles,
                rest,
            )
                .chain(),
        )
        .on_setting(resume.pipe(turn_page).pipe(place_circles))
        .on_action(replay)
        .metrics(measure)
        .narration(narrate);
}

#[derive(Resource, Debug, Clone, Default, Serialize)]
pub(super) struct Playback {
    /// Since the first frame, in hundredths of a second.
    time: f64,
    pub frame: usize,
    /// The share of that frame's stay that has gone.
    through: f32,
    loops: u32,
}

/// A circle on the page that plays. Each frame uses the same entities, the oldest at the bottom.
#[derive(Component, Reflect, Debug, Clone, Copy, Serialize)]
#[require(Id)]
pub(super) struct PlayingCircle {
    #[reflect(@Limits(RADII.0 as f64, RADII.1 as f64))]
    pub radius: f32,
    pub ink: Colour,
}

/// On a circle that the present frame has no use for.
#[derive(Component, Reflect, Debug, Clone, Copy, Serialize)]
pub(super) struct Spare;

fn playing(circle: Circle) -> (PlayingCircle, Position<Vec2>) {
    let Circle { radius, ink, .. } = circle;
    (PlayingCircle { radius, ink }, Position(circle.centre()))
}

fn start(mut commands: Commands, setup: Res<AnimationSetup>) -> Result<(), Refusal> {
    commands.insert_resource(Playback::default());
    commands.spawn_batch(setup.picture(0, 0.0).into_iter().map(playing));
    Ok(())
}

/// Adds a tick to the time, and at the end of the last frame starts again or ends.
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

/// Finds the frame that is due, and how much of its stay has gone.
fn turn_page(mut playback: ResMut<Playback>, setup: Res<AnimationSetup>) {
    (playback.frame, playback.through) =
        locate(&setup.durations(), playback.time).unwrap_or((setup.frames.len() - 1, 0.0));
}

/// Makes the circles match that frame, or glide towards the next. It spawns more if there are too
/// few, and marks as spare any that are left over.
fn place_circles(
    mut commands: Commands,
    mut circles: InOrder<(Entity, &mut PlayingCircle, &mut Position<Vec2>, Has<Spare>)>,
    playback: Res<Playback>,
    setup: Res<AnimationSetup>,
) {
    let mut wanted = setup
        .picture(playback.frame, playback.through)
        .into_iter()
        .map(playing);
    for (entity, mut circle, mut position, is_spare) in circles.iter_mut() {
        let next = wanted.next();
        if let Some(next) = next {
            (*circle, *position) = next;
        }
        match (next, is_spare) {
            (Some(_), true) => _ = commands.entity(entity).remove::<Spare>(),
            (None, false) => _ = commands.entity(entity).insert(Spare),
            _ => {}
        }
    }
    wanted.for_each(|circle| _ = commands.spawn(circle));
}

/// Stops the clock once the animation has ended.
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
    circles: Query<&PlayingCircle, Without<Spare>>,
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
        circles.iter().len() as f64,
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
        (1, _) => "Click the first page to place a circle, \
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
