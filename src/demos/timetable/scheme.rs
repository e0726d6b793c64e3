//! The four colour schemes.

use crate::shell::prelude::{theme::rgb, *};

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
pub enum Scheme {
    #[default]
    WhiteAndBlue,
    PeachAndTurquoise,
    PeachAndRed,
    PurpleAndPink,
}

#[derive(Clone, Copy)]
pub(super) struct Colours {
    pub page: Color32,
    pub card: Color32,
    pub text: Color32,
    pub accent: Color32,
    /// For text on the accent.
    pub on_accent: Color32,
}

impl Scheme {
    pub(super) fn colours(self) -> Colours {
        let [page, card, text, accent, on_accent] = match self {
            Self::WhiteAndBlue => [0xffffff, 0xe9f0fb, 0x16233a, 0x1f5fc4, 0xffffff],
            Self::PeachAndTurquoise => [0xffe3cf, 0xfff3e9, 0x33241b, 0x087a76, 0xffffff],
            Self::PeachAndRed => [0xffe3cf, 0xfff3e9, 0x33241b, 0xb92b27, 0xffffff],
            Self::PurpleAndPink => [0x2d1650, 0x41246e, 0xf8ecff, 0xff8ac6, 0x2d1650],
        }
        .map(rgb);
        Colours {
            page,
            card,
            text,
            accent,
            on_accent,
        }
    }
}

impl Colours {
    /// Gives the controls in `ui` these colours.
    pub fn apply(self, ui: &mut Ui) {
        let visuals = ui.visuals_mut();
        visuals.override_text_color = Some(self.text);
        visuals.weak_text_color = Some(self.text.lerp_to_gamma(self.card, 0.35));
        visuals.extreme_bg_color = self.page;
        visuals.text_cursor.stroke.color = self.accent;
        visuals.selection.bg_fill = self.page.lerp_to_gamma(self.accent, 0.3);
        visuals.selection.stroke.color = self.text;
        let widgets = &mut visuals.widgets;
        for (widget, tint) in [
            (&mut widgets.inactive, 0.14),
            (&mut widgets.hovered, 0.26),
            (&mut widgets.active, 0.36),
        ] {
            widget.weak_bg_fill = self.card.lerp_to_gamma(self.accent, tint);
            widget.bg_stroke.color = widget.weak_bg_fill;
        }
    }

    pub fn button(self, text: &str) -> egui::Button<'static> {
        egui::Button::new(widgets::strong(text).color(self.on_accent)).fill(self.accent)
    }
}
