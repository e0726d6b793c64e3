//! The light theme, which is worked out from the dark one as a frame is finished.
//!
//! Each colour keeps its hue, and its lightness is turned over. So panels and views name one set of
//! colours, and any mixture of them has its counterpart.

use std::{cell::Cell, ops::Range};

use bevy::prelude::*;
use bevy_egui::{
    EguiFullOutput, EguiPostUpdateSet,
    egui::{self, Color32, epaint::shape_transform::adjust_colors},
};

pub(super) fn plugin(app: &mut App) {
    let relight = relight_panels.after(EguiPostUpdateSet::EndPass);
    app.init_resource::<Lighting>()
        .add_systems(PostUpdate, relight.before(EguiPostUpdateSet::ProcessOutput));
}

#[derive(Resource, Default)]
pub(super) struct Lighting {
    pub is_light: bool,
    /// Among this frame's shapes: those over a stage that keeps its own colours.
    pub left_dark: Range<usize>,
}

impl Lighting {
    pub(super) fn of(&self, colour: Color32) -> Color32 {
        if self.is_light { relit(colour) } else { colour }
    }
}

/// Pure white is the tint of a picture, and pure black is a shadow, so those stay as they are.
pub(super) fn relit(colour: Color32) -> Color32 {
    thread_local! {
        static LAST: Cell<[Color32; 2]> = const { Cell::new([Color32::TRANSPARENT; 2]) };
    }
    if LAST.get()[0] != colour {
        LAST.set([colour, counterpart(colour)]);
    }
    LAST.get()[1]
}

/// Of a colour that is not multiplied by its alpha.
pub(super) fn relit_bytes([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    let [red, green, blue, _] = relit(Color32::from_rgb(red, green, blue)).to_array();
    [red, green, blue, alpha]
}

fn counterpart(colour: Color32) -> Color32 {
    let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
    if [[0; 3], [255; 3]].contains(&[red, green, blue]) || colour == Color32::PLACEHOLDER {
        return colour;
    }
    let Oklcha {
        lightness,
        chroma,
        hue,
        ..
    } = Srgba::rgb_u8(red, green, blue).into();
    // The dark theme's background becomes white. A strong colour stops short of looking black.
    let turned = (1.0 - (lightness - 0.18) * 1.02).clamp((chroma * 5.0).min(0.5), 1.0);
    let chroma = chroma * ((1.0 - turned) * 12.0).clamp(0.0, 1.1);
    let [red, green, blue] = Srgba::from(Oklcha::lch(turned, chroma, hue)).to_u8_array_no_alpha();
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

pub(super) fn relight(shape: &mut egui::Shape) {
    adjust_colors(shape, |colour| *colour = relit(*colour));
}

fn relight_panels(lighting: Res<Lighting>, mut output: Single<&mut EguiFullOutput>) {
    let shapes = output.0.iter_mut().flat_map(|output| &mut output.shapes);
    for (place, clipped) in shapes.enumerate().filter(|_| lighting.is_light) {
        if !lighting.left_dark.contains(&place) {
            relight(&mut clipped.shape);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shell::theme::{self, BACKGROUND, CARD, DATA, DIM, TEXT};

    #[test]
    fn every_colour_of_text_can_be_read_on_a_light_card() {
        let luminance = |colour| theme::bevy_colour(relit(colour)).luminance() + 0.05;
        assert!(luminance(BACKGROUND) > 1.0);
        for (colour, least) in DATA
            .map(|it| (it, 3.5))
            .into_iter()
            .chain([(TEXT, 12.0), (DIM, 4.5)])
        {
            assert!(luminance(CARD) / luminance(colour) > least, "{colour:?}");
        }
    }
}
