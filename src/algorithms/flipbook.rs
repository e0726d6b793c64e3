//! Frame-by-frame animation: how long each frame stays, and what lies between two frames.

use std::f64::consts::TAU;

use bevy_math::Vec2;

/// Times are in hundredths of a second, as in a GIF, where viewers honour nothing shorter than this.
pub const SHORTEST: u32 = 2;
/// How far the cosine swings either side of the mean duration.
const SWING: f64 = 0.7;

/// How long each frame stays. Eased, they follow one turn of a cosine: long at both ends and short
/// in the middle, so that playback starts slowly, speeds up and ends slowly.
pub fn durations(frames: usize, frames_a_second: f64, is_eased: bool) -> Vec<u32> {
    let swing = if is_eased && frames > 2 { SWING } else { 0.0 };
    let duration = |frame: usize| {
        let stretch = 1.0 + swing * libm::cos(TAU * (frame as f64 + 0.5) / frames as f64);
        ((stretch * 100.0 / frames_a_second).round() as u32).max(SHORTEST)
    };
    (0..frames).map(duration).collect()
}

/// The frame that is showing at `time`, and how much of its stay has gone. `None` after the last.
pub fn locate(durations: &[u32], mut time: f64) -> Option<(usize, f32)> {
    for (frame, &duration) in durations.iter().enumerate() {
        if time < f64::from(duration) {
            return Some((frame, (time / f64::from(duration)) as f32));
        }
        time -= f64::from(duration);
    }
    None
}

/// Which point of one frame moves to which of the next.
///
/// The closest pairs are matched first, one to one. Any left over go with their nearest, which is
/// how one circle splits into two, or two join.
pub fn pairs(from: &[Vec2], to: &[Vec2]) -> Vec<(usize, usize)> {
    let mut candidates: Vec<_> = itertools::iproduct!(0..from.len(), 0..to.len()).collect();
    let distance = |&(a, b): &(usize, usize)| from[a].distance_squared(to[b]);
    candidates.sort_by(|one, other| distance(one).total_cmp(&distance(other)));
    let (mut leaves, mut arrives, mut pairs) =
        (vec![false; from.len()], vec![false; to.len()], Vec::new());
    for may_share in [false, true] {
        for &(a, b) in &candidates {
            if u8::from(leaves[a]) + u8::from(arrives[b]) <= u8::from(may_share) {
                (leaves[a], arrives[b]) = (true, true);
                pairs.push((a, b));
            }
        }
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn easing_is_slow_at_both_ends_and_takes_the_same_time() {
        let eased = durations(9, 5.0, true);
        assert_eq!(eased, [33, 27, 18, 9, 6, 9, 18, 27, 33]);
        assert_eq!(
            eased.iter().sum::<u32>(),
            durations(9, 5.0, false).iter().sum::<u32>()
        );
        assert_eq!(
            [0.0, 46.5, 180.0].map(|time| locate(&eased, time)),
            [Some((0, 0.0)), Some((1, 0.5)), None]
        );
    }

    #[test]
    fn circles_split_and_join_with_their_nearest() {
        let (two, four) = (
            [0.0, 10.0].map(Vec2::splat),
            [-1.0, 2.0, 9.0, 12.0].map(Vec2::splat),
        );
        assert_eq!(pairs(&two, &four), [(0, 0), (1, 2), (0, 1), (1, 3)]);
        assert_eq!(pairs(&four, &two), [(0, 0), (2, 1), (1, 0), (3, 1)]);
        assert_eq!(pairs(&two, &[]), []);
    }
}
