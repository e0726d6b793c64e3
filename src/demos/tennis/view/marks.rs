//! Draws what the players' scripts have marked.

use super::{
    super::{Tennis, TennisSetup, script::from_end},
    scenery::OnGround,
};
use crate::{
    algorithms::tennis::court::{Side, on_ground},
    shell::prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    app.show::<Tennis>().on_draw(draw.after(OnGround));
}

fn draw(mut stage: ResMut<Stage>, scripts: Res<Scripts>, setup: Res<TennisSetup>) {
    for side in Side::BOTH {
        script_marks::draw(&mut stage, scripts.marks(setup.seat(side)), |at| {
            on_ground(from_end(side, at)).as_vec3()
        });
    }
}
