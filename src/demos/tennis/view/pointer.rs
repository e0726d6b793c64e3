//! Choosing where the next shot lands, and the camera.

use bevy::math::DVec2;

use super::{
    super::{
        Staged, Tennis, TennisAction, TennisSetup,
        play::Play,
        setup::{Game, Viewpoint},
    },
    places::{draw_target, ground_at},
    scenery::OnGround,
};
use crate::{
    algorithms::tennis::court::{Side, on_ground},
    shell::{prelude::*, stage::Lens},
};

/// A click this far out, in points, is taken to mean the nearest spot that is in.
const FORGIVENESS: f32 = 36.0;

pub(super) fn plugin(app: &mut App) {
    let is_watching = |setup: Res<TennisSetup>, staged: Option<Res<Staged>>| {
        setup.game != Game::Play && staged.is_none()
    };
    app.show::<Tennis>()
        .on_input((choose_spot.run_if(is_watching), change_camera))
        .on_draw(show_spots.run_if(is_watching).after(OnGround));
}

/// The spot of the court that a point of the screen is on, or nearly on.
fn spot_at(lens: &Lens, size: Vec2, point: Vec2) -> Option<DVec2> {
    let pointed = ground_at(lens, size, point)?;
    let spot = Side::of(pointed).half().clamp(pointed);
    let seen = lens.project(on_ground(spot).as_vec3(), size)?;
    (seen.distance(point) < FORGIVENESS).then_some(spot)
}

/// Shows the spots that have been chosen, and what a click would choose.
fn show_spots(mut stage: ResMut<Stage>, input: Res<StageInput>, play: Res<Play>) {
    for &(spot, _) in play.aims.iter().flatten() {
        draw_target(&mut stage.world, spot, theme::PINK);
    }
    if play.aims.iter().any(Option::is_some) {
        stage.legend(Swatch::Text("⊕", theme::PINK), "your spot");
    }
    if let Some(spot) = input
        .hover
        .and_then(|point| spot_at(stage.lens(), stage.size(), point))
    {
        stage
            .world
            .ground_ring(on_ground(spot).as_vec3(), 0.4, 1.5, theme::PINK);
    }
}

fn choose_spot(input: Res<StageInput>, mut controls: ResMut<Controls>, stage: Res<Stage>) {
    let spot = input
        .click
        .and_then(|click| spot_at(stage.lens(), stage.size(), click));
    if let Some(DVec2 { x, y: z }) = spot {
        controls.act::<Tennis>(TennisAction::Aim { x, z });
    }
}

fn change_camera(
    mut input: ResMut<StageInput>,
    mut controls: ResMut<Controls>,
    setup: Res<TennisSetup>,
) {
    if input.take(Key::V) {
        let cameras = [
            Viewpoint::Near,
            Viewpoint::Far,
            Viewpoint::Broadcast,
            Viewpoint::Orbit,
        ];
        let next = cameras[(setup.camera as usize + 1) % cameras.len()];
        controls.edit::<Tennis>(move |setup| setup.camera = next);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_click_just_beyond_a_far_corner_means_that_corner() {
        let size = Vec2::new(928.0, 580.0);
        let lens = Lens::looking(Vec3::new(0.0, 4.6, 20.0), Vec3::ZERO, 0.8);
        let corner = Side::Far.half().clamp(DVec2::new(-99.0, -99.0));
        let seen = lens.project(on_ground(corner).as_vec3(), size).unwrap();
        let click = |off: f32| spot_at(&lens, size, seen - off);
        assert_eq!((click(15.0), click(60.0)), (Some(corner), None));
    }
}
