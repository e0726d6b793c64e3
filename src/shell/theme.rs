//! The colours, type and spacing of the whole app.

use std::sync::Arc;

use bevy_egui::egui::{
    self, Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, FontTweak, Frame,
    Margin, Shadow, Stroke, TextStyle, style::ScrollStyle, vec2,
};
use epaint_default_fonts::{EMOJI_ICON, HACK_REGULAR, NOTO_EMOJI_REGULAR};

use crate::lab::colour::Colour;

/// Behind the stage.
pub const BACKGROUND: Color32 = rgb(0x0f1218);
/// Behind the bars and panels.
pub const PANEL: Color32 = rgb(0x171b23);
/// Behind a card or a control.
pub const CARD: Color32 = rgb(0x1f2530);
/// Borders and grid lines.
pub const LINE: Color32 = rgb(0x2c3442);
/// Text.
pub const TEXT: Color32 = rgb(0xe8ecf2);
/// Text that matters less.
pub const DIM: Color32 = rgb(0x96a0b0);
/// Blue, for what is selected or under way.
pub const ACCENT: Color32 = rgb(0x56b4e9);

/// Orange, which pairs with [`ACCENT`] for two sides.
pub const ORANGE: Color32 = rgb(0xe69f00);
/// For what went well.
pub const GREEN: Color32 = rgb(0x2fd08f);
/// For what failed.
pub const RED: Color32 = rgb(0xf0603a);
/// For what is pointed out.
pub const YELLOW: Color32 = rgb(0xf0e442);
/// A further colour for a series.
pub const PINK: Color32 = rgb(0xcc79a7);
/// For series of data, in the order of use.
pub const DATA: [Color32; 6] = [ACCENT, ORANGE, GREEN, RED, YELLOW, PINK];

impl From<Colour> for Color32 {
    fn from(colour: Colour) -> Self {
        match colour {
            Colour::Blue => ACCENT,
            Colour::Orange => ORANGE,
            Colour::Green => GREEN,
            Colour::Red => RED,
            Colour::Yellow => YELLOW,
            Colour::Pink => PINK,
            Colour::White => TEXT,
            Colour::Rgb(red, green, blue) => Self::from_rgb(red, green, blue),
        }
    }
}

/// The smallest text, in points.
pub const TEXT_SIZE: f32 = 14.0;
/// The radius of a card's corners, in points.
pub const CORNER: u8 = 6;
const BOLD: &str = "bold";

/// From `0xrrggbb`.
pub const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

/// The fill of a result in a table, from red for no share of the points to green for them all.
pub fn of_share(share: f32) -> Color32 {
    let hue = if share > 0.5 { GREEN } else { RED };
    CARD.lerp_to_gamma(hue, (share - 0.5).abs() * 0.85)
}

/// The same colour for a mesh or a material.
pub fn bevy_colour(colour: Color32) -> bevy::color::Color {
    let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
    bevy::color::Color::srgba_u8(red, green, blue, alpha)
}

/// The text face at this size, in points.
pub fn font(size: f32) -> FontId {
    FontId::proportional(size)
}

/// The bold face at this size, in points.
pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

/// A card that floats over the stage.
pub fn floating() -> Frame {
    let frame = Frame::new().fill(PANEL).corner_radius(8);
    frame.inner_margin(Margin::symmetric(12, 10))
}

pub(super) fn apply(ctx: &egui::Context) {
    ctx.set_fonts(fonts());
    ctx.set_theme(egui::Theme::Dark);
    ctx.all_styles_mut(style);
}

/// Inter, then DejaVu for the scripts and symbols that Inter lacks, then emoji.
fn fonts() -> FontDefinitions {
    let inter = FontData::from_static(damascene_fonts_inter::INTER_VARIABLE);
    let mut heavy = inter.clone();
    heavy.tweak.coords.push("wght", 620.0);
    let scaled = |bytes, scale| {
        FontData::from_static(bytes).tweak(FontTweak {
            scale,
            ..Default::default()
        })
    };
    let first = [
        (FontFamily::Proportional, "Inter", inter),
        (bold(0.0).family, "Inter bold", heavy),
        (FontFamily::Monospace, "Hack", scaled(HACK_REGULAR, 1.0)),
    ];
    let fallbacks = [
        ("DejaVu", scaled(dejavu::sans::regular(), 1.0)),
        ("Noto Emoji", scaled(NOTO_EMOJI_REGULAR, 0.81)),
        ("icons", scaled(EMOJI_ICON, 0.9)),
    ];
    let mut fonts = FontDefinitions::empty();
    for (family, name, face) in first {
        let faces = [(name, face)].into_iter().chain(fallbacks.clone());
        let names = faces.map(|(name, face)| {
            fonts.font_data.insert(name.into(), Arc::new(face));
            name.to_owned()
        });
        fonts.families.insert(family, names.collect());
    }
    fonts
}

fn style(style: &mut egui::Style) {
    style.text_styles = [
        (TextStyle::Small, font(TEXT_SIZE)),
        (TextStyle::Body, font(TEXT_SIZE)),
        (TextStyle::Button, font(TEXT_SIZE)),
        (TextStyle::Monospace, FontId::monospace(TEXT_SIZE)),
        (TextStyle::Heading, bold(19.0)),
    ]
    .into();
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.35;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(8.0, 8.0);
    spacing.button_padding = vec2(12.0, 5.0);
    spacing.interact_size = vec2(28.0, 28.0);
    spacing.window_margin = Margin::same(16);
    spacing.menu_margin = Margin::same(6);
    spacing.tooltip_width = 320.0;
    spacing.combo_height = 480.0;
    spacing.icon_width = 18.0;
    spacing.scroll = ScrollStyle::floating();
    spacing.scroll.dormant_handle_opacity = 0.25;

    let visuals = &mut style.visuals;
    visuals.panel_fill = PANEL;
    visuals.window_fill = PANEL;
    visuals.window_stroke = Stroke::new(1.0, LINE);
    visuals.window_corner_radius = CornerRadius::same(10);
    visuals.menu_corner_radius = CornerRadius::same(8);
    visuals.window_shadow = Shadow::NONE;
    visuals.popup_shadow = Shadow::NONE;
    visuals.extreme_bg_color = BACKGROUND;
    visuals.faint_bg_color = CARD;
    visuals.code_bg_color = CARD;
    visuals.hyperlink_color = ACCENT;
    visuals.weak_text_color = Some(DIM);
    visuals.error_fg_color = RED;
    visuals.warn_fg_color = ORANGE;
    visuals.selection.bg_fill = PANEL.lerp_to_gamma(ACCENT, 0.35);
    visuals.selection.stroke = Stroke::new(1.0, TEXT);
    // A blinking cursor would keep a still window drawing.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke.color = ACCENT;

    let widgets = &mut visuals.widgets;
    let hovered = LINE.lerp_to_gamma(DIM, 0.08);
    for (widget, fill, edge, text) in [
        (&mut widgets.noninteractive, PANEL, LINE, TEXT),
        (
            &mut widgets.inactive,
            CARD.lerp_to_gamma(LINE, 0.3),
            Color32::TRANSPARENT,
            TEXT,
        ),
        (&mut widgets.hovered, hovered, Color32::TRANSPARENT, TEXT),
        (&mut widgets.active, hovered, ACCENT, rgb(0xfefefe)),
        (&mut widgets.open, hovered, Color32::TRANSPARENT, TEXT),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = Stroke::new(1.0, edge);
        widget.fg_stroke = Stroke::new(1.5, text);
        widget.corner_radius = CornerRadius::same(CORNER);
        widget.expansion = 0.0;
    }
}
