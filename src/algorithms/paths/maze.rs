//! Mazes, dug depth first from room to room.

use bevy_math::IVec2;
use rand::{
    Rng, RngExt,
    seq::{IndexedRandom, SliceRandom},
};

use super::SIDES;
use crate::algorithms::growing::Area;

/// The chance that a dead end is dug through, which makes a second way round.
const LOOPS: f64 = 0.12;

/// Gives `join` each two neighbouring rooms that have a way between them.
pub fn dig(rooms: Area, random: &mut impl Rng, mut join: impl FnMut(IVec2, IVec2)) {
    let mut is_dug = vec![false; rooms.count()];
    let mut trail = vec![IVec2::ZERO];
    while let Some(&room) = trail.last() {
        is_dug[rooms.index(room)] = true;
        let mut next = SIDES.map(|side| room + side).to_vec();
        next.retain(|&next| rooms.contains(next));
        next.shuffle(random);
        if let Some(&fresh) = next.iter().find(|&&next| !is_dug[rooms.index(next)]) {
            join(room, fresh);
            trail.push(fresh);
        } else {
            if let Some(&dug) = next.choose(random).filter(|_| random.random_bool(LOOPS)) {
                join(room, dug);
            }
            trail.pop();
        }
    }
}
