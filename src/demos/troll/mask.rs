//! Hides the world where it would spill under the map and the gauges.
//!
//! The mask is solid and just in front of the camera, so that nothing behind it is shaded. Marks on
//! the screen would be blended over all that, which is dear on a software driver.

#![expect(clippy::disallowed_types, reason = "no run depends on this")]

use super::layout::Layout;
use crate::shell::prelude::*;

#[derive(Component, Clone, Copy)]
pub enum Mask {
    Beside,
    Below,
}

pub fn spawn(mut commands: Commands, mut surfaces: Surfaces) {
    let sheet = surfaces.tinted(Rectangle::default(), theme::BACKGROUND, Finish::Flat);
    for mask in [Mask::Beside, Mask::Below] {
        commands.spawn((mask, sheet.clone()));
    }
}

pub fn place(
    masks: Query<(&Mask, &mut Transform, &mut Visibility)>,
    stage: Res<Stage>,
    layout: Res<Layout>,
) {
    let (corner, end) = (layout.world.max.round(), stage.size() + 1.0);
    for (mask, mut pose, mut visibility) in masks {
        visibility.set_if_neq(match layout.map.is_empty() {
            true => Visibility::Hidden,
            false => Visibility::Inherited,
        });
        let part = match mask {
            Mask::Beside => Rect::new(corner.x, -1.0, end.x, corner.y + 1.0),
            Mask::Below => Rect::new(-1.0, corner.y, end.x, end.y),
        };
        *pose = Transform {
            translation: stage.ray(part.center()).get_point(1.0),
            rotation: stage.lens().pose.rotation,
            scale: (part.size() / stage.scale()).extend(1.0),
        };
    }
}
