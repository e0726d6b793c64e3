//! Turns clicks and drags into new particles.

use super::{
    Particles,
    setup::{ParticlesSetup, TOP_SPEED},
    sim::Action,
};
use crate::shell::prelude::*;

/// A throw goes as far as the drag in this many seconds.
const THROW_TIME: f32 = 0.4;
/// Of a particle that is drawn as a ring, in points.
pub const OUTLINE: f32 = 2.0;

#[derive(Resource, Default)]
pub struct Brush {
    /// The kind that is being edited, which is also the kind that a click adds.
    pub kind: usize,
    /// Where a throw began, and where it has been dragged to.
    aim: Option<[Vec2; 2]>,
}

fn throw_velocity([from, to]: [Vec2; 2]) -> Vec2 {
    ((to - from) / THROW_TIME).clamp_length_max(TOP_SPEED - 1.0)
}

pub fn throw(
    mut input: ResMut<StageInput>,
    stage: Res<Stage>,
    setup: Res<ParticlesSetup>,
    mut brush: ResMut<Brush>,
    mut controls: ResMut<Controls>,
) {
    let inside = Rect::from_corners(Vec2::ZERO, setup.size());
    if let Some(from) = input.press.map(|point| stage.flat_point(point)) {
        brush.aim = inside.contains(from).then_some([from; 2]);
    }
    let Some([from, to]) = brush.aim else {
        return;
    };
    input.drag = Vec2::ZERO;
    input.double_click = false;
    let to = input
        .held
        .or(input.release)
        .map_or(to, |point| stage.flat_point(point));
    brush.aim = input.held.map(|_| [from, to]);
    if input.click.is_some() || input.release.is_some() {
        let velocity = if input.click.is_some() {
            Vec2::ZERO
        } else {
            throw_velocity([from, to])
        };
        controls.act::<Particles>(Action::Add {
            kind: brush.kind.min(setup.kinds.len() - 1) as u8,
            at: from,
            velocity,
        });
    }
}

pub fn draw_throw(mut stage: ResMut<Stage>, setup: Res<ParticlesSetup>, brush: Res<Brush>) {
    let (Some([from, to]), Some(kind)) = (brush.aim, setup.kinds.get(brush.kind)) else {
        return;
    };
    stage
        .world
        .disc(from, kind.radius, kind.colour.into())
        .outline(OUTLINE);
    if from != to {
        let head = 10.0 / stage.scale();
        stage.world.arrow(from, to, head, 2.0, theme::TEXT);
        let speed = throw_velocity([from, to]).length();
        stage
            .label(to, format!("{speed:.1} m/s"))
            .nudge(Vec2::new(0.0, -22.0))
            .backed();
    }
}
