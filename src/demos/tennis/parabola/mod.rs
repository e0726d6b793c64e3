//! The game with gravity alone: every shot lands where it is aimed, and a point ends only when the
//! ball cannot be reached.

mod narration;
mod running;
mod staging;
mod strike;
#[cfg(test)]
mod tests;

use bevy::{
    ecs::{schedule::ScheduleConfigs, system::ScheduleSystem},
    math::DVec3,
};

pub use self::staging::Staged;
pub(super) use self::{
    narration::answer,
    running::LEAST_WALKING_SPEED,
    staging::{APEXES, StagedShot, Stagehand, set_stage},
    strike::serve,
};
use super::{
    TennisState,
    ball::{Ball, Landings, ScriptedBall},
    play::{HAND_HEIGHT, Play, in_hand},
    players::Player,
    scoring,
};
use crate::{
    algorithms::tennis::court::{Side, on_ground},
    lab::prelude::*,
};

const PAUSE_TICKS: u32 = 60;

/// They follow the ball's flight in each tick.
pub(super) fn systems() -> ScheduleConfigs<ScheduleSystem> {
    use TennisState::*;
    let serving = (running::take_places, strike::toss);
    let rally = (
        strike::follow_parabola,
        running::run_to_ball,
        strike::return_ball,
        call_point,
    );
    (
        serving.chain().run_if(in_state(Serving)),
        rally.chain().run_if(in_state(Rally)),
        pause.run_if(in_state(PointOver)),
    )
        .chain()
}

pub(super) fn spawn(commands: &mut Commands, play: &Play) {
    let server = play.score.server();
    let in_hand = in_hand(server, play.place(server), HAND_HEIGHT);
    commands.spawn((Ball, standing_at(in_hand)));
    commands.spawn((ScriptedBall, standing_at(in_hand)));
    for side in Side::BOTH {
        let place = on_ground(play.place(side));
        commands.spawn((
            Player(side),
            Name::new(side.to_string()),
            standing_at(place),
        ));
    }
}

/// Ends the rally at the ball's second landing.
fn call_point(landings: Single<&Landings>, mut next: ResMut<NextState<TennisState>>) {
    if landings.is_dead() {
        next.set(TennisState::PointOver);
    }
}

pub(super) fn award_point(mut play: ResMut<Play>, mut journal: ResMut<Journal>, clock: Res<Clock>) {
    let Some(stroke) = play.stroke.clone() else {
        return;
    };
    play.recap.winning_shot = Some((stroke.flight, clock.tick() - u64::from(stroke.age)));
    let how = "The ball lands twice.";
    scoring::award(&mut play, &mut journal, stroke.hitter, how, stroke.verdict);
}

/// Waits a second between points. A staged shot is then set up again.
fn pause(
    mut play: ResMut<Play>,
    mut next: ResMut<NextState<TennisState>>,
    staged: Option<Res<Staged>>,
) {
    play.timer = (play.timer + 1) % PAUSE_TICKS;
    if play.timer == 0 {
        next.set(staged.map_or(TennisState::Serving, |_| TennisState::Staging));
    }
}

pub(super) fn measure(out: &mut Readings, play: &Play, ball: DVec3, script: DVec3) {
    let place = |name, label, plot| Metric::new(name, label).unit("m").plot(plot);
    out.put(place("ball_y", "Physics", "Ball height").featured(), ball.y);
    out.put(place("ball_x", "Physics", "Ball across"), ball.x);
    out.put(place("ball_z", "Physics", "Ball along"), ball.z);
    out.put(place("script_y", "Script", "Ball height"), script.y);
    out.put(place("script_x", "Script", "Ball across"), script.x);
    out.put(place("script_z", "Script", "Ball along"), script.z);
    // Rallies here can outlast the run, so `rally_length` is the outcome and not their mean.
    scoring::measure(out, play, std::convert::identity);
    // To the micrometre: anything finer is the rounding of the arithmetic.
    let gap = (ball.distance(script) * 1e6).round() / 1e3;
    out.put(
        Metric::new("gap", "Physics to script")
            .unit("mm")
            .headline(),
        gap,
    );
    // The rally in play counts too: to leave it out would leave out the longest rallies.
    let rallies = play.all_points() + u32::from(play.rally > 0);
    out.put(
        Metric::new("rally_length", "Rally length")
            .unit("shots")
            .answer("Rallies lengthen", "Rallies shorten")
            .at_least_until("mean_rally"),
        f64::from(play.shots) / f64::from(rallies.max(1)),
    );
}
