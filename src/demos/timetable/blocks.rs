//! The cards for the present and the next block, each with its code and link.

use egui::{Label, RichText, vec2};
use jiff::Zoned;

use super::{Timetable, TimetableSetup, sim::timing};
use crate::{
    algorithms::timetable::{Activity, Block, web_link},
    shell::prelude::*,
};

/// In points.
pub(super) const HEIGHT: f32 = 126.0;
const MARGIN: f32 = 12.0;
/// A card with less room than this has one word on its button.
const ROOM_FOR_BOTH_WORDS: f32 = 180.0;

pub(super) fn show(
    ui: &mut Ui,
    present: &Block,
    next: Option<&Block>,
    now: &Zoned,
    setup: &TimetableSetup,
    controls: &mut Controls,
    notices: &mut Notices,
) {
    let colours = setup.scheme.colours();
    let frame = egui::Frame::new()
        .fill(colours.card)
        .corner_radius(10)
        .inner_margin(MARGIN);
    ui.columns_const(|[left, right]| {
        for (ui, title, block) in [(left, "NOW", Some(present)), (right, "NEXT", next)] {
            frame.show(ui, |ui| {
                ui.set_min_size(vec2(ui.available_width(), HEIGHT - 2.0 * MARGIN));
                ui.spacing_mut().item_spacing.y = 4.0;
                ui.label(widgets::strong(title).color(colours.accent));
                let name = block.map_or("Nothing", |block| setup.name(block.activity));
                let name = RichText::new(name).font(theme::bold(19.0));
                let coded = block.and_then(|block| Some((block, setup.code(block.activity)?)));
                let Some((block, code)) = coded else {
                    ui.vertical(|ui| ui.label(name));
                    return;
                };
                ui.add(Label::new(name).truncate());
                let when = RichText::new(capitalised(&timing(block, now))).weak();
                ui.add(Label::new(when).truncate());
                ui.horizontal(|ui| code_row(ui, block.activity, code, setup, controls, notices));
            });
        }
    });
}

fn code_row(
    ui: &mut Ui,
    activity: Activity,
    code: &str,
    setup: &TimetableSetup,
    controls: &mut Controls,
    notices: &mut Notices,
) {
    let link = match activity {
        Activity::Lesson(place) => web_link(&setup.periods[place].link),
        _ => None,
    };
    let words = match (ui.available_width() >= ROOM_FOR_BOTH_WORDS, &link) {
        (true, _) => "Copy + Go",
        (false, Some(_)) => "Go",
        (false, None) => "Copy",
    };
    let width = (ui.available_width() - widgets::text_width(ui, words) - 38.0).max(20.0);
    let name = format!("code of {activity:?}");
    let (field, typed) = widgets::text_entry(ui, &name, code, width);
    if code.is_empty() && !field.has_focus() && !drafts::exists(ui, &name) {
        let (at, font) = (
            field.rect.left_center() + vec2(6.0, 0.0),
            theme::font(theme::TEXT_SIZE),
        );
        ui.painter().text(
            at,
            Align2::LEFT_CENTER,
            "No code",
            font,
            ui.visuals().weak_text_color(),
        );
    }
    field.on_hover_text("The code. Type to change it.");

    let code = typed.as_deref().unwrap_or(code);
    let help = match &link {
        Some(link) => format!("Copy the code and open {link}"),
        None => "Copy the code. There is no link to open.".to_owned(),
    };
    let button = setup.scheme.colours().button(words);
    let button = ui.add_enabled(!code.is_empty() || link.is_some(), button);
    if button.on_hover_text(help).clicked() {
        if !code.is_empty() {
            ui.ctx().copy_text(code.to_owned());
            notices.done(format!("Copied {code}."));
        }
        if let Some(link) = link {
            ui.ctx().open_url(egui::OpenUrl::new_tab(link));
        }
    }
    if let Some(typed) = typed {
        controls.edit::<Timetable>(move |setup| setup.set_code(activity, typed));
    }
}
