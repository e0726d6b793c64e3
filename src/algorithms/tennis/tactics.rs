//! Choosing in a real match: each shot's risk against its reward, and where to go after it.

use bevy_math::{DVec2, Vec3Swizzles};
use itertools::iproduct;
use rand::{Rng, RngExt};

use super::{
    athlete::Style,
    chase::{Chaser, Meeting, OVERHEAD},
    collision::Surface,
    court::{Area, HALF_LENGTH, HALF_WIDTH, SERVICE_LINE, Side, is_at_net},
    shots::{Attempt, Hitter, Shot},
    trajectory::Trajectory,
};

/// The solver's tolerance for a shot that is only imagined, and for the one that is played.
const ROUGHLY: f64 = 0.25;
pub const EXACTLY: f64 = 0.001;

/// Imagines a few dozen shots, and plays the one most likely to win the point.
pub fn choose_shot(
    hitter: &Hitter,
    other: &Chaser,
    surface: Surface,
    random: &mut (impl Rng + ?Sized),
) -> (Shot, DVec2) {
    let habits = hitter.athlete.style.habits();
    let daring = hitter.athlete.daring * habits.daring;
    let judged = options(hitter, other).map(|(shot, spot)| {
        let attempt = hitter.attempt(shot, spot, ROUGHLY);
        let reply = other.meet(&Trajectory::of(attempt.solution.launch, surface));
        let liking = match shot {
            Shot::Topspin => 0.0,
            Shot::Flat => habits.likes_flat,
            Shot::Slice => habits.likes_slice,
            Shot::Drop => habits.likes_slice - 0.13,
            Shot::Lob => -0.05,
        };
        let worth = attempt.chance_in(other.side.half()) * (0.5 + daring * advantage(reply));
        // Nobody judges to a hair, and a player who did would be easy to read.
        (
            (shot, spot),
            worth + liking + random.random_range(0.0..0.06),
        )
    });
    let best = judged.max_by(|a, b| a.1.total_cmp(&b.1));
    best.expect("there are always options").0
}

fn options(hitter: &Hitter, other: &Chaser) -> impl Iterator<Item = (Shot, DVec2)> {
    const WIDE: &[f64] = &[-3.1, -2.1, 0.0, 2.1, 3.1];
    const EITHER: &[f64] = &[-2.5, 2.5];
    let is_swing = !hitter.is_volley && hitter.ball.y < OVERHEAD;
    let (is_inside, is_netted) = (hitter.ball.z.abs() < HALF_LENGTH, is_at_net(other.position));
    // Whether each is on offer, and its spots: across, and back from the net.
    let menu: [(_, _, _, &[f64]); 5] = [
        (true, Shot::Topspin, WIDE, &[7.2, 9.2]),
        (is_swing, Shot::Flat, EITHER, &[9.2]),
        (is_swing, Shot::Slice, EITHER, &[8.8]),
        (is_inside && !is_netted, Shot::Drop, EITHER, &[2.4]),
        (is_netted || hitter.strain > 1.5, Shot::Lob, EITHER, &[9.5]),
    ];
    let (side, offered) = (other.side, menu.into_iter().filter(|entry| entry.0));
    offered.flat_map(move |(_, shot, across, back)| {
        iproduct!(across, back).map(move |(&across, &back)| (shot, side.spot(across, back)))
    })
}

/// How much better than even the point will stand, from how the other player meets the ball.
fn advantage(reply: Option<Meeting>) -> f64 {
    match reply {
        Some(reply) if reply.short == 0.0 => {
            let sits_up = (HALF_LENGTH - reply.ball.z.abs()).max(0.0) * reply.ball.y.min(1.5);
            (0.16 * reply.strain).min(0.34) - 0.018 * sits_up
        }
        // The shot will stray, so a near miss is not a sure winner.
        Some(reply) => (0.46 + 0.12 * reply.short).min(0.6),
        None => 0.6,
    }
}

/// Down the middle, out wide or at the body; nearer the lines for a first serve.
pub fn choose_serve(
    server: &Hitter,
    is_second: bool,
    service_box: Area,
    random: &mut (impl Rng + ?Sized),
) -> Attempt {
    let (margin, at_body) = if is_second { (1.0, 0.3) } else { (0.52, 0.1) };
    let share = (margin * server.athlete.scatter / HALF_WIDTH).min(0.5);
    let across = match random.random_bool(at_body) {
        true => 0.5,
        false => [share, 1.0 - share][usize::from(random.random::<bool>())],
    };
    let speed = server.athlete.serves[usize::from(is_second)];
    let spots = [0.62, 0.68, 0.74, 0.8, 0.86, 0.92].map(|back| service_box.at(across, back));
    let chances = spots.map(|spot| {
        let attempt = server.serve(speed, spot, ROUGHLY / 10.0);
        (spot, attempt.chance_in(service_box))
    });
    let safest = chances.into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
    server.serve(speed, safest.expect("there are spots").0, EXACTLY)
}

/// Where to wait for the reply to a shot at `spot`: in the middle of the angles that it can take.
pub fn recovery(hitter: &Hitter, spot: DVec2, is_first_serve: Option<bool>) -> DVec2 {
    let (side, style) = (Side::of(hitter.ball.xz()), hitter.athlete.style);
    let comes_in = match is_first_serve {
        Some(is_first) => is_first && style == Style::ServeAndVolley,
        None => hitter.ball.z.abs() < style.habits().approach,
    };
    let (back, lean) = match comes_in {
        true => (SERVICE_LINE / 2.0, 0.35),
        false => (HALF_LENGTH + style.habits().depth, -0.2),
    };
    side.spot(0.0, back) + DVec2::X * spot.x * lean
}

/// Where a player stands for a serve from the server's right or left.
pub fn mark(side: Side, style: Style, is_server: bool, from_right: bool) -> DVec2 {
    let right = if from_right { 1.0 } else { -1.0 };
    match is_server {
        true => side.spot(0.8 * right, HALF_LENGTH + 0.45),
        false => side.spot(3.0 * right, HALF_LENGTH + 0.3 + 0.6 * style.habits().depth),
    }
}
