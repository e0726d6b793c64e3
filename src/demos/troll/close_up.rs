//! The camera that keeps the troll large, and rises to see over whatever is in the way.

use super::{
    cards,
    character::figure::standing_place,
    country::Country,
    creature::Creature,
    ground::{self, on_land},
    layout::Layout,
    things,
};
use crate::{
    algorithms::{growing::Area, troll::Land},
    shell::prelude::*,
};

/// In radians: low enough to see its face, and the highest that the camera goes.
const PITCHES: [f32; 2] = [0.38, 0.8];

/// How far the camera has risen from its lowest.
#[derive(Resource, Default)]
pub struct Rise(f32);

pub fn follow(
    mut stage: ResMut<Stage>,
    mut layout: ResMut<Layout>,
    (mut risen, mut easing): (ResMut<Rise>, Easing),
    troll: Single<Creature>,
    land: Res<Country>,
    playhead: Res<Playhead>,
) {
    layout.close_up(&stage);
    let foot = standing_place(&land, troll.shown_at(playhead.blend));
    let wanted = clearing_pitch(&land, foot).clamp(PITCHES[0], PITCHES[1]);
    easing.approach(&mut risen.0, wanted - PITCHES[0], 0.45);
    // The cards take more of a smaller stage, and its thoughts need room over its head.
    let (radius, above) = match stage.size() {
        size if size.cmpge(cards::ROOMY).all() => (1.9, 0.95),
        size if size.y > 1.3 * size.x => (1.35, 1.0),
        _ => (2.4, 1.05),
    };
    stage.orbit(Orbit {
        target: foot + Vec3::Y * above,
        radius,
        yaw: 0.0,
        pitch: PITCHES[0] + risen.0,
        fov: 0.62,
        above_ground: true,
    });
    stage.backdrop = ground::backdrop(&land);
}

/// The pitch from which the ground to the south hides none of it, and what stands there only its legs.
fn clearing_pitch(land: &Land, foot: Vec3) -> f32 {
    let south = Area {
        min: foot.xz().round().as_ivec2() + IVec2::new(-1, 1),
        size: IVec2::new(3, 4),
    };
    let pitches = south.squares().map(|place| {
        let way = on_land(land, place.as_vec2()) - foot;
        let top = way.y + (things::height(land.patch(place)) - 0.5).max(0.0);
        ops::atan2(top, way.z) * (2.0 - 1.5 * way.x.abs()).clamp(0.0, 1.0)
    });
    pitches.fold(0.0, f32::max)
}
