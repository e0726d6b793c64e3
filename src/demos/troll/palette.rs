//! The colour of each kind of square, in the world and on the map.

use crate::{algorithms::troll::Patch, shell::prelude::*};

pub fn colour(patch: Patch) -> Color32 {
    match patch {
        Patch::Ground => theme::rgb(0x3f6b4a),
        Patch::Sea => theme::rgb(0x1d4668),
        Patch::Wall => theme::rgb(0x7d8594),
        Patch::Tree => theme::rgb(0x173d2a),
        Patch::Spring => theme::rgb(0x8fdcff),
        Patch::Shelter => theme::rgb(0xd9b382),
        Patch::Apples => theme::RED,
        Patch::Mushrooms => theme::rgb(0xf4e9d8),
        Patch::Berries => theme::rgb(0xc77dff),
        Patch::Wasps => theme::YELLOW,
    }
}
