//! What is in a run, and the order of a tick.

use bevy::math::{DVec2, DVec3};

use super::{
    Tennis, TennisAction, TennisSetup, TennisState,
    ball::{
        self, Acceleration, Airspeed, Ball, Bouncy, Grip, Landings, Netted, ScriptedBall, Spin,
        TimeLeft,
    },
    matchplay::{self, Errand, Person, Point, Statistics, Tally},
    parabola::{self, Staged},
    play::Play,
    players::{DistanceRun, Player},
    scoring, steps,
};
use crate::{algorithms::tennis::court::Side, lab::prelude::*};

const AIM: EventKind = EventKind::plain("aim");

pub(super) fn plugin(app: &mut App) {
    use TennisState::*;
    let is_real = |setup: Res<TennisSetup>| setup.is_real();
    let transition = |exited, entered| OnTransition { exited, entered };
    let air = (
        matchplay::feel_air,
        matchplay::apply_drag,
        matchplay::apply_lift,
        matchplay::meet_net,
    );
    let flight = (
        ball::clear_forces,
        ball::apply_gravity,
        air.chain().run_if(is_real),
        ball::bounce,
        matchplay::call_ball.run_if(is_real),
        ball::move_ball,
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
        .optional::<Spin>()
        .optional::<Airspeed>()
        .optional::<Grip>()
        .optional::<Netted>()
        .optional::<Errand>()
        .optional::<Tally>()
        .optional::<Person>()
        .optional_resource::<Point>()
        .optional_resource::<Statistics>()
        .optional_resource::<Staged>()
        .on_start(start)
        .on_tick(
            (
                remember_positions::<DVec3>,
                flight.chain().run_if(in_state(Rally)),
                parabola::systems().run_if(not(is_real)),
                matchplay::systems().run_if(is_real),
            )
                .chain(),
        )
        .on(
            transition(Serving, Rally),
            (
                note_serve,
                parabola::serve.run_if(not(is_real)),
                matchplay::serve.run_if(is_real),
            )
                .chain(),
        )
        .on(
            OnEnter(PointOver),
            (
                note_end_of_point,
                parabola::award_point.run_if(not(is_real)),
                matchplay::award_point.run_if(is_real),
            )
                .chain(),
        )
        .on(OnEnter(Fault), matchplay::call_fault)
        .on(OnExit(PointOver), note_start_of_point)
        .on(OnExit(ChangingEnds), note_start_of_point)
        .on(OnEnter(Staging), parabola::set_stage)
        .on_setting(parabola::set_stage)
        .on_action(act)
        .metrics(measure)
        .pseudocode(steps::work_through)
        .narration(narrate)
        .summary(scoring::summarise);
}

fn start(mut commands: Commands, setup: Res<TennisSetup>) -> Result<(), Refusal> {
    let play = Play::default();
    match setup.is_real() {
        true => matchplay::spawn(&mut commands, &setup, &play),
        false => parabola::spawn(&mut commands, &play),
    }
    commands.insert_resource(play);
    Ok(())
}

fn note_start_of_point(mut play: ResMut<Play>, clock: Res<Clock>) {
    play.recap.began = clock.tick();
}

fn note_end_of_point(mut play: ResMut<Play>, clock: Res<Clock>) {
    let recap = &mut play.recap;
    let tossed = recap.served.saturating_sub(matchplay::TOSS_TICKS.into());
    (recap.last_began, recap.last_shown) = (Some(recap.began), Some((tossed, clock.tick())));
}

fn note_serve(mut play: ResMut<Play>, clock: Res<Clock>) {
    play.recap.served = clock.tick();
}

fn act(
    In(action): In<TennisAction>,
    mut hands: ParamSet<(
        (ResMut<Play>, ResMut<Journal>),
        parabola::Stagehand,
        parabola::StagedShot,
        matchplay::Orders,
    )>,
) -> Result<(), Refusal> {
    match action {
        TennisAction::Aim { x, z } => {
            let (mut play, mut journal) = hands.p0();
            aim(&mut play, &mut journal, DVec2::new(x, z))
        }
        TennisAction::Stage(staged) => hands.p1().stage(staged),
        TennisAction::Resume => hands.p1().clear(),
        TennisAction::Hit => hands.p2().hit(),
        TennisAction::Swing { x, z, shot } => hands.p3().swing(DVec2::new(x, z), shot),
        TennisAction::Run { x, z } => hands.p3().run(x, z),
        TennisAction::RunTo { x, z } => hands.p3().run_to(DVec2::new(x, z)),
    }
}

fn aim(play: &mut Play, journal: &mut Journal, spot: DVec2) -> Result<(), Refusal> {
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
    script: Option<Single<&Position<DVec3>, With<ScriptedBall>>>,
    (tallies, statistics): (InOrder<&Tally>, Option<Res<Statistics>>),
    play: Res<Play>,
) {
    if let Some(statistics) = statistics {
        matchplay::measure(&mut out, &play, &statistics, tallies.iter(), ball.0);
    } else if let Some(script) = script {
        parabola::measure(&mut out, &play, ball.0, script.0);
    }
}

fn narrate(
    play: Res<Play>,
    point: Option<Res<Point>>,
    state: Res<State<TennisState>>,
    journal: Res<Journal>,
    (scripts, setup): (Res<Scripts>, Res<TennisSetup>),
) -> String {
    for side in Side::BOTH {
        if let Some(complaint) = scripts.complaint(setup.seat(side)) {
            return format!("{complaint} The computer is playing for {side}.");
        }
    }
    let (server, is_second) = (
        play.score.server(),
        point.is_some_and(|it| it.is_second_serve),
    );
    let side = match play.score.serves_from_right() {
        true => "right",
        false => "left",
    };
    match (state.get(), &play.stroke) {
        (TennisState::Serving, _) if is_second => format!("{server} has a second serve."),
        (TennisState::Serving, _) => {
            format!("{server} serves from the {side}, into the box diagonally opposite.")
        }
        (TennisState::Staging, Some(stroke)) => parabola::answer(stroke),
        _ => journal.latest().unwrap_or_default().to_owned(),
    }
}
