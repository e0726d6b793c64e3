//! A person's hands and eyes in `Play`: aiming, swinging and running, and the marks that guide them.

use bevy::{
    ecs::system::SystemParam,
    math::{DVec2, DVec3},
};

use super::{
    super::{
        Tennis, TennisAction, TennisSetup, TennisState,
        matchplay::{CLEAN_TICKS, Errand, Person, Point, can_swing, chaser, target_area},
        play::Play,
        setup::Help,
    },
    places::{draw_target, ground_at, to_centimetres},
    replay::Replay,
    scenery::OnGround,
};
use crate::{
    algorithms::tennis::{
        chase::Chaser,
        court::{Side, on_ground},
        shots::Shot,
    },
    shell::prelude::*,
};

const SHOTS: [(Shot, Key, &str, &str); 5] = [
    (
        Shot::Topspin,
        Key::Num1,
        "Topspin",
        "1. Safe: it dips into the court",
    ),
    (
        Shot::Flat,
        Key::Num2,
        "Flat",
        "2. The fastest, with the least room for error",
    ),
    (
        Shot::Slice,
        Key::Num3,
        "Slice",
        "3. Slow, and low after the bounce",
    ),
    (
        Shot::Drop,
        Key::Num4,
        "Drop",
        "4. Soft: aim it just over the net",
    ),
    (Shot::Lob, Key::Num5, "Lob", "5. Over a player at the net"),
];
/// How fast the arrow keys move the aim, in metres a second.
const AIMING_SPEED: f64 = 11.0;
/// Hints are given for this many points.
const NEWCOMER: u32 = 4;

pub(super) fn plugin(app: &mut App) {
    let is_live = |replay: Res<Replay>| !replay.is_on();
    app.show::<Tennis>()
        .resource::<Hand>()
        .on_input((aim_and_swing, run, try_again).chain().run_if(is_live))
        .on_draw(
            (draw_aim, draw_timing, prompt)
                .chain()
                .run_if(is_live)
                .after(OnGround),
        );
}

/// What the person has in mind. Only a swing makes it part of the run.
#[derive(Resource)]
pub(super) struct Hand {
    aim: DVec2,
    shot: Shot,
    /// So that a mouse at rest leaves the aim to the keys.
    pointer: Option<Vec2>,
    keys: (i8, i8),
    has_touch_screen: bool,
}

impl Default for Hand {
    fn default() -> Self {
        Self {
            aim: Side::Far.spot(1.5, 8.0),
            shot: Shot::Topspin,
            pointer: None,
            keys: (0, 0),
            has_touch_screen: false,
        }
    }
}

/// The match as the person sees it. Systems that take it run only when a person plays.
#[derive(SystemParam)]
struct Seen<'w, 's> {
    near: Single<'w, 's, (&'static Person, &'static Errand, &'static Position<DVec3>)>,
    point: If<Res<'w, Point>>,
    play: Res<'w, Play>,
    setup: Res<'w, TennisSetup>,
    state: Res<'w, State<TennisState>>,
}

impl Seen<'_, '_> {
    fn allowed(&self, aim: DVec2) -> DVec2 {
        target_area(&self.setup, &self.play, *self.state.get()).clamp(aim)
    }

    fn is_serving(&self) -> bool {
        *self.state == TennisState::Serving && self.play.score.server() == Side::Near
    }

    /// The age of a ball that is on its way to the person.
    fn coming(&self) -> Option<u32> {
        let strike = self.point.strike.as_ref()?;
        (*self.state == TennisState::Rally && strike.hitter == Side::Far).then_some(strike.age)
    }
}

fn held_way(input: &mut StageInput, [left, right, up, down]: [Key; 4]) -> (i8, i8) {
    let mut axis = |less, more| i8::from(input.take_held(more)) - i8::from(input.take_held(less));
    (axis(left, right), axis(up, down))
}

/// From the far end, the camera sees everything the other way round.
fn as_seen((x, z): (i8, i8), stage: &Stage) -> (i8, i8) {
    match stage.lens().pose.forward().z > 0.0 {
        true => (-x, -z),
        false => (x, z),
    }
}

/// The spot of Far's side that a point of the screen means. Anything beyond the net will do.
fn far_spot(stage: &Stage, point: Vec2) -> Option<DVec2> {
    let beyond = Side::Far.spot(0.0, 99.0);
    let spot = ground_at(stage.lens(), stage.size(), point).unwrap_or(beyond);
    (Side::of(spot) == Side::Far).then_some(spot)
}

fn aim_and_swing(
    (mut hand, mut input, mut controls): (ResMut<Hand>, ResMut<StageInput>, ResMut<Controls>),
    (stage, playhead, mut wake): (Res<Stage>, Res<Playhead>, ResMut<Wake>),
    seen: Seen,
) {
    if let Some(shot) = input.take_any(&SHOTS.map(|(shot, key, ..)| (key, shot))) {
        hand.shot = shot;
    }
    let has_moved = std::mem::replace(&mut hand.pointer, input.hover) != input.hover;
    let pointed = input.press.or(input.hover.filter(|_| has_moved));
    let pointed = pointed.and_then(|point| far_spot(&stage, point));
    let arrows = [
        Key::ArrowLeft,
        Key::ArrowRight,
        Key::ArrowUp,
        Key::ArrowDown,
    ];
    let (x, z) = as_seen(held_way(&mut input, arrows), &stage);
    if (x, z) != (0, 0) {
        let step = DVec2::new(x.into(), z.into()) * AIMING_SPEED * f64::from(playhead.elapsed);
        hand.aim = seen.allowed(hand.aim) + step;
        wake.now();
    }
    hand.aim = Side::Far.half().clamp(pointed.unwrap_or(hand.aim));

    // While paused, Space is left to start the clock.
    let is_keyed = input.take(Key::Enter) | (playhead.playing && input.take(Key::Space));
    let is_clicked = input.press.is_some() && pointed.is_some();
    if (is_keyed || is_clicked) && can_swing(*seen.state.get()) {
        let spot = Side::Far.half().clamp(to_centimetres(hand.aim));
        let (DVec2 { x, y: z }, shot) = (spot, hand.shot);
        controls.act::<Tennis>(TennisAction::Swing { x, z, shot });
        controls.send(Request::Play);
    }
}

fn run(
    (mut hand, mut input, mut controls): (ResMut<Hand>, ResMut<StageInput>, ResMut<Controls>),
    stage: Res<Stage>,
    seen: Seen,
) {
    let (x, z) = as_seen(
        held_way(&mut input, [Key::A, Key::D, Key::W, Key::S]),
        &stage,
    );
    // A rewind can find the person running, with no key down. That is left to play out.
    if std::mem::replace(&mut hand.keys, (x, z)) != (x, z) {
        controls.act::<Tennis>(TennisAction::Run { x, z });
    }
    let pointed = input
        .press
        .or(input.held.filter(|_| input.drag != Vec2::ZERO));
    if let Some(spot) = pointed.and_then(|point| ground_at(stage.lens(), stage.size(), point))
        && Side::of(spot) == Side::Near
        && *seen.state == TennisState::Rally
        && seen.setup.help != Help::Full
    {
        let DVec2 { x, y: z } = Side::Near.ground().clamp(spot);
        controls.act::<Tennis>(TennisAction::RunTo { x, z });
    }
}

fn try_again(mut input: ResMut<StageInput>, mut controls: ResMut<Controls>, seen: Seen) {
    if input.take(Key::Backspace) {
        rewind_point(&mut controls, &seen.play, &seen.setup);
    }
}

/// To the start of the last point, with the strokes since then dropped and the choices kept.
fn rewind_point(controls: &mut Controls, play: &Play, setup: &TennisSetup) {
    if let Some(began) = play.recap.last_began {
        controls.send(Request::Seek(began));
        // Any action in the past drops the old future. This one also lets go of the keys.
        controls.act::<Tennis>(TennisAction::Run { x: 0, z: 0 });
        let choices = (setup.opponent, setup.help);
        controls.edit::<Tennis>(move |setup| (setup.opponent, setup.help) = choices);
        controls.send(Request::Play);
    }
}

fn draw_aim(mut stage: ResMut<Stage>, hand: Res<Hand>, seen: Seen) {
    if seen.is_serving() {
        let area = Side::Far.service_box(seen.play.score.serves_from_right());
        let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)];
        let [a, b, c, d] = corners.map(|(x, z)| on_ground(area.at(x, z)).as_vec3().with_y(0.02));
        for half in [[a, b, c], [a, c, d]] {
            stage.world.triangle(half, theme::GREEN.gamma_multiply(0.3));
        }
    }
    let aim = on_ground(seen.allowed(hand.aim)).as_vec3();
    stage.world.ground_ring(aim, 0.45, 2.5, Color32::WHITE);
    if let Some((_, spot)) = seen.near.0.order {
        draw_target(&mut stage.world, spot, theme::PINK);
    }
}

/// A ring that closes on the place where the ball will be met, and where to stand for it.
fn draw_timing(mut stage: ResMut<Stage>, playhead: Res<Playhead>, seen: Seen) {
    let (person, errand, position) = *seen.near;
    let (Some(age), Some(strike), Errand::Chasing(meeting)) =
        (seen.coming(), &seen.point.strike, errand)
    else {
        return;
    };
    if person.steers || seen.setup.help == Help::Off {
        let runner = chaser(
            &seen.setup,
            Side::Near,
            position.xz(),
            !strike.blow.is_serve(),
        );
        if let Some(best) = (Chaser {
            start: age,
            ..runner
        })
        .meet(&strike.path)
        {
            let stand = on_ground(best.stand).as_vec3();
            stage
                .world
                .ground_disc(stand, 0.55, theme::ACCENT.gamma_multiply(0.45));
        }
    }
    let to_go = meeting.tick as f32 - (age as f32 + playhead.blend - 1.0);
    let Some(at) = stage
        .project(meeting.ball.as_vec3())
        .filter(|_| meeting.short == 0.0)
    else {
        return;
    };
    let radius = |ticks: f32| 8.0 + ticks.max(0.0) * 1.1;
    let is_clean = |tick: u32| meeting.tick.saturating_sub(tick) <= CLEAN_TICKS;
    let colour = match person.swung {
        Some(swung) if !is_clean(swung) => theme::DIM,
        _ if is_clean(age) => theme::GREEN,
        _ => Color32::WHITE,
    };
    stage.screen.dot(
        at,
        radius(CLEAN_TICKS as f32),
        theme::GREEN.gamma_multiply(0.25),
    );
    stage.screen.dot(at, radius(to_go), colour).outline(3.0);
}

fn prompt(mut stage: ResMut<Stage>, hand: Res<Hand>, seen: Seen) {
    let (person, is_new) = (seen.near.0, seen.play.all_points() < NEWCOMER);
    let click = if hand.has_touch_screen {
        "Tap"
    } else {
        "Click"
    };
    let own = (seen.point.strike.as_ref()).filter(|it| it.hitter == Side::Near && it.age < 45);
    let text = match own.filter(|it| !it.blow.is_serve()) {
        _ if seen.is_serving() && person.order.is_none() => {
            format!("{click} the green box to serve")
        }
        Some(strike) if strike.is_clean => "Clean hit!".to_owned(),
        _ if seen.coming().is_some() && person.swung.is_none() && is_new => {
            format!("{click} the far court as the ring turns green")
        }
        _ => return,
    };
    // In a rally it keeps off the court. On a small stage the score is in the way at the top.
    let height = match (seen.is_serving(), stage.size().x < 880.0) {
        (true, _) => stage.size().y / 2.0,
        (false, true) => stage.size().y - 85.0,
        (false, false) => 32.0,
    };
    let at = Vec2::new(stage.size().x / 2.0, height);
    (stage.screen_label(at, text).size(17.0).bold().backed()).kept_whole();
}

/// The choice of shot, along the foot of the stage.
pub(super) fn shot_buttons(ui: &mut Ui, hand: &mut Hand) {
    hand.has_touch_screen = widgets::has_touch_screen(ui.ctx());
    let chosen = SHOTS.iter().position(|&(shot, ..)| shot == hand.shot);
    let buttons = SHOTS.map(|(_, _, name, help)| (name, help));
    if let Some(picked) = widgets::button_row(ui, &buttons, chosen) {
        hand.shot = SHOTS[picked].0;
    }
}

pub(super) fn try_again_button(
    ui: &mut Ui,
    controls: &mut Controls,
    play: &Play,
    setup: &TennisSetup,
) {
    let button = [(
        "Try the last point again",
        "Backspace. The opponent starts it the same way",
    )];
    let row = |ui: &mut Ui| widgets::button_row(ui, &button, None);
    if ui
        .add_enabled_ui(play.recap.last_began.is_some(), row)
        .inner
        .is_some()
    {
        rewind_point(controls, play, setup);
    }
}
