//! Draws a shot in a real match: its path through the air beside the vacuum's, and the call.

use bevy::math::{DVec2, DVec3};

use super::{
    super::{
        Tennis, TennisSetup, TennisState,
        matchplay::{self, Point, Strike},
        play::Play,
        setup::Game,
    },
    places::FELT,
    scenery::OnGround,
};
use crate::{
    algorithms::tennis::{
        GRAVITY,
        court::{Side, on_ground},
        physics::Body,
    },
    shell::prelude::*,
};

pub(super) const VACUUM: Color32 = theme::rgb(0xdfe6f0);
/// The streak behind the ball, in ticks.
const STREAK: usize = 9;

pub(super) fn plugin(app: &mut App) {
    let is_watched = |setup: Res<TennisSetup>| setup.game == Game::Match;
    let systems = (
        compare_with_vacuum.run_if(is_watched),
        draw_streak,
        call_out,
    );
    (app.show::<Tennis>()).on_draw(systems.chain().after(OnGround));
}

/// Where the same launch would go with no air, as far as the ground.
pub(super) fn in_vacuum(launch: Body) -> impl Iterator<Item = DVec3> {
    const PIECES: u32 = 32;
    let (gravity, mut landed) = (DVec3::NEG_Y * GRAVITY, launch);
    let seconds = landed.land_within(f64::INFINITY, gravity, 0.0);
    (0..=PIECES).map(move |piece| {
        let mut body = launch;
        body.fly(
            seconds.unwrap_or(0.0) * f64::from(piece) / f64::from(PIECES),
            gravity,
        );
        body.position
    })
}

/// As far as its first landing.
pub(super) fn in_air(strike: &Strike) -> impl Iterator<Item = DVec3> {
    let landing = strike.path.landing;
    let flown = (strike.path.points.iter()).take(landing.map_or(usize::MAX, |it| it.tick as usize));
    (flown.map(|body| body.position)).chain(landing.map(|it| on_ground(it.spot)))
}

fn compare_with_vacuum(mut stage: ResMut<Stage>, point: Res<Point>) {
    stage.legend(Swatch::Line(FELT), "through the air");
    stage.legend(Swatch::Dashed(VACUUM), "in a vacuum");
    stage.legend(Swatch::Ring(theme::PINK), "aim, and its scatter");
    let Some(strike) = &point.strike else { return };
    let marks = &mut stage.world;
    let vacuum = in_vacuum(strike.launch()).map(|place| place.as_vec3());
    marks.dashed(vacuum, 0.3, 1.3, VACUUM.gamma_multiply(0.7));
    marks.path(
        in_air(strike).map(|place| place.as_vec3()),
        1.5,
        FELT.gamma_multiply(0.75),
    );

    // One standard deviation each way.
    let (spot, spread) = (strike.attempt.spot, strike.attempt.spread());
    let way = (spot - strike.launch().position.xz()).normalize_or(DVec2::Y);
    let oval = (0..=24_u8).map(|side| {
        let round = Vec2::from_angle(f32::from(side) / 24.0 * std::f32::consts::TAU).as_dvec2();
        let off = round * spread;
        (on_ground(spot + way.perp() * off.x + way * off.y).as_vec3()).with_y(0.03)
    });
    marks.path(oval, 1.5, theme::PINK);
}

/// A streak behind the ball, and a mark where it landed.
fn draw_streak(mut stage: ResMut<Stage>, point: If<Res<Point>>, state: Res<State<TennisState>>) {
    let Some(strike) = &point.strike else { return };
    if let Some(spot) = strike.landing {
        (stage.world).ground_disc(on_ground(spot).as_vec3().with_y(0.03), 0.13, Color32::WHITE);
    }
    if *state == TennisState::Rally {
        let flown = strike.path.points.iter().take(strike.age as usize).rev();
        let places: Vec<_> = flown.take(STREAK).map(|it| it.position.as_vec3()).collect();
        for (back, &[from, to]) in places.array_windows().enumerate() {
            let fading = 1.0 - back as f32 / STREAK as f32;
            (stage.world).line(from, to, 5.0 * fading, FELT.gamma_multiply(0.6 * fading));
        }
    }
}

fn call_out(
    mut stage: ResMut<Stage>,
    (point, play): (If<Res<Point>>, Res<Play>),
    (state, setup): (Res<State<TennisState>>, Res<TennisSetup>),
) {
    let is_dead = matches!(state.get(), TennisState::PointOver | TennisState::Fault);
    let call = match matchplay::headline(&point) {
        Some(call) if is_dead => call,
        _ if *state == TennisState::ChangingEnds => "Change of ends",
        _ => return,
    };
    let decided = play
        .recap
        .point
        .filter(|_| *state == TennisState::PointOver);
    let text = match decided.filter(|_| setup.game == Game::Play) {
        Some(it) if it.winner == Side::Near => format!("{call}. {:?} to you!", it.won),
        Some(it) => format!("{call}. {:?} to Far", it.won),
        None => call.to_owned(),
    };
    let at = stage.size() * Vec2::new(0.5, 0.56);
    (stage.screen_label(at, text).size(26.0).bold().backed()).kept_whole();
}
