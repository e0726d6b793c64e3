//! A match: what is in it, and the order of a tick.

use bevy::math::{DVec2, DVec3};

use super::{
    Tennis, TennisAction, TennisState,
    ball::{self, Acceleration, Ball, Bouncy, Landings, ScriptedBall, TimeLeft},
    narration,
    play::{HAND_HEIGHT, Play, in_hand},
    players::{self, DistanceRun, Player},
    recap::LastPoint,
    strike,
};
use crate::{
    algorithms::tennis::{
        court::{Side, on_ground},
        score::Won,
    },
    lab::prelude::*,
};

const PAUSE_TICKS: u32 = 60;

const AIM: EventKind = EventKind::plain("aim");
const POINT: EventKind = EventKind::notable("point");
const GAME: EventKind = EventKind::notable("game");

pub(super) fn plugin(app: &mut App) {
    use TennisState::*;
    let serving = (players::take_places, strike::toss);
    let rally = (
        ball::clear_forces,
        ball::apply_gravity,
        ball::bounce,
        ball::move_ball,
        ball::follow_parabola,
        players::run_to_ball,
        strike::return_ball,
        call_point,
    );
    app.simulate::<Tennis>()
        .component::<Ball>()
        .component::<ScriptedBall>()
        .component::<Player>()
        .motion::<DVec3>()
        .component::<Acceleration>()
        .component::<Bouncy>()
        .component::<Landings>()
        .component::<TimeLeft>()
        .component::<DistanceRun>()
        .resource::<Play>()
        .on_start(start)
        .on_tick(
            (
                remember_positions::<DVec3>,
                serving.chain().run_if(in_state(Serving)),
                rally.chain().run_if(in_state(Rally)),
                pause.run_if(in_state(PointOver)),
            )
                .chain(),
        )
        .on(OnEnter(Rally), strike::serve)
        .on(OnEnter(PointOver), award_point)
        .on_action(aim)
        .metrics(measure)
        .narration(narration::narrate)
        .summary(narration::summarise);
}

fn start(mut commands: Commands) -> Result<(), Refusal> {
    let play = Play::default();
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
    commands.insert_resource(play);
    Ok(())
}

/// Ends the rally at the ball's second landing.
fn call_point(landings: Single<&Landings>, mut next: ResMut<NextState<TennisState>>) {
    if landings.is_dead() {
        next.set(TennisState::PointOver);
    }
}

fn award_point(mut play: ResMut<Play>, mut journal: ResMut<Journal>, clock: Res<Clock>) {
    let play = &mut *play;
    let Some(stroke) = &play.stroke else { return };
    let (winner, verdict, before) = (stroke.hitter, stroke.verdict, play.score);
    let won = play.score.award(winner);
    let point = LastPoint {
        flight: stroke.flight,
        struck: clock.tick() - u64::from(stroke.age),
        winner,
        won,
    };
    play.recap.record(point, before);
    play.points[winner as usize] += 1;
    play.finished_shots += play.rally;
    let kind = if won == Won::Point { POINT } else { GAME };
    journal.note_because(kind, narration::point(winner, won, play), [verdict]);
    (play.rally, play.timer) = (0, 0);
}

/// Waits a second between points.
fn pause(mut play: ResMut<Play>, mut next: ResMut<NextState<TennisState>>) {
    play.timer = (play.timer + 1) % PAUSE_TICKS;
    if play.timer == 0 {
        next.set(TennisState::Serving);
    }
}

fn aim(
    In(action): In<TennisAction>,
    mut play: ResMut<Play>,
    mut journal: ResMut<Journal>,
) -> Result<(), Refusal> {
    let TennisAction::Aim { x, z } = action;
    let spot = DVec2::new(x, z);
    let side = Side::of(spot);
    if !side.half().contains(spot) {
        return Err(Refusal::new("that spot is out, or too near the net"));
    }
    let text = format!("You choose where {}'s next shot will land.", side.other());
    play.aims[side as usize] = Some((spot, journal.note(AIM, text)));
    Ok(())
}

fn measure(
    mut out: ResMut<Readings>,
    ball: Single<&Position<DVec3>, With<Ball>>,
    script: Single<&Position<DVec3>, With<ScriptedBall>>,
    play: Res<Play>,
) {
    let (ball, script) = (ball.0, script.0);
    let place = |name, label, plot| Metric::new(name, label).unit("m").plot(plot);
    out.put(place("ball_y", "Physics", "Ball height").featured(), ball.y);
    out.put(place("ball_x", "Physics", "Ball across"), ball.x);
    out.put(place("ball_z", "Physics", "Ball along"), ball.z);
    out.put(place("script_y", "Script", "Ball height"), script.y);
    out.put(place("script_x", "Script", "Ball across"), script.x);
    out.put(place("script_z", "Script", "Ball along"), script.z);
    out.put(
        Metric::new("shots", "Shots").outcome().headline(),
        f64::from(play.shots),
    );
    out.put(
        Metric::new("points", "In all").outcome().plot("Points"),
        f64::from(play.points[0] + play.points[1]),
    );
    out.put(
        Metric::new("near_points", "Near").outcome().plot("Points"),
        f64::from(play.points[0]),
    );
    out.put(
        Metric::new("far_points", "Far").outcome().plot("Points"),
        f64::from(play.points[1]),
    );
    out.put(
        Metric::new("mean_rally", "Mean rally")
            .plot("Rallies")
            .headline(),
        play.mean_rally(),
    );
    out.put(
        Metric::new("longest_rally", "Longest rally")
            .outcome()
            .plot("Rallies")
            .headline(),
        f64::from(play.longest_rally),
    );
    // To the micrometre: anything finer is the rounding of the arithmetic.
    let gap = (ball.distance(script) * 1e6).round() / 1e3;
    out.put(
        Metric::new("gap", "Physics to script")
            .unit("mm")
            .headline(),
        gap,
    );
    // The rally in play counts too: to leave it out would leave out the longest rallies.
    let rallies = play.points[0] + play.points[1] + u32::from(play.rally > 0);
    out.put(
        Metric::new("rally_length", "Rally length")
            .unit("shots")
            .answer("Rallies lengthen", "Rallies shorten")
            .at_least_until("mean_rally"),
        f64::from(play.shots) / f64::from(rallies.max(1)),
    );
}
