//! The cards over the stage: how to teach the troll, what it has learned, and how it feels.

use super::{
    TrollAction, Trolls, Viewpoint,
    character::{
        bubble,
        figure::Head,
        manner::{Doing, Portrait},
    },
    layout::Layout,
    lessons, narration,
};
use crate::{
    algorithms::troll::Patch,
    shell::{frame::Output, prelude::*},
};

/// Round each card, and inside it, in points.
const MARGIN: f32 = 10.0;
const PADDING: f32 = 24.0;
/// A stage this large has room for cards on both sides of the troll.
pub const ROOMY: Vec2 = Vec2::new(780.0, 440.0);
/// A stage lower than this has room only for the troll.
const LOW: f32 = 300.0;
const SWITCH: Vec2 = Vec2::new(96.0, 28.0);

pub(super) fn plugin(app: &mut App) {
    app.show::<Trolls>()
        .resource::<Unfolded>()
        .overlay(overlay)
        .details(lessons::details);
}

/// The lessons are shown in full.
#[derive(Resource, Default)]
struct Unfolded(bool);

fn overlay(
    InMut(ui): InMut<Ui>,
    (portrait, head): (Portrait, Single<&Head>),
    (stage, layout, output): (Res<Stage>, Res<Layout>, Res<Output>),
    (mut controls, mut why, mut unfolded): (ResMut<Controls>, ResMut<Why>, ResMut<Unfolded>),
) {
    bubble::show(ui, &stage, layout.world, &head, &portrait);
    // A picture has no use for buttons.
    let (size, is_live) = (stage.size(), *output != Output::Picture);
    let (camera, is_roomy) = (portrait.setup.camera, size.cmpge(ROOMY).all());
    if is_live && switch(ui, camera, size) {
        controls.edit::<Trolls>(|setup| setup.camera = setup.camera.other());
    }
    if camera == Viewpoint::WholeMap || size.y < LOW {
        return;
    }
    if is_roomy {
        let top = if is_live {
            2.0 * MARGIN + SWITCH.y
        } else {
            MARGIN
        };
        card(ui, vec2(size.x - MARGIN - 190.0, top), 190.0, |ui| {
            needs(ui, &portrait)
        });
    }
    if is_live {
        let [widest, height] = if is_roomy {
            [640.0, 72.0]
        } else {
            [460.0, 106.0]
        };
        let width = (size.x - 2.0 * MARGIN).min(widest);
        let corner = vec2((size.x - width) / 2.0, size.y - MARGIN - height);
        if let Some(action) = card(ui, corner, width, |ui| teach(ui, &portrait, is_roomy)) {
            controls.act::<Trolls>(action);
        }
    }
    let learned = lessons::learned(&portrait);
    if learned.is_empty() || !(is_live || is_roomy) {
        return;
    }
    let (width, most) = match is_roomy {
        true => (270.0, 4),
        false => ((size.x - 3.0 * MARGIN - SWITCH.x).min(380.0), 1),
    };
    card(ui, Vec2::splat(MARGIN), width, |ui| {
        widgets::row(ui, widgets::dim("It has learned"), "", |ui| {
            let link = if unfolded.0 { "Show less" } else { "Show how" };
            unfolded.0 ^= is_live && ui.link(link).clicked();
        });
        if unfolded.0 {
            let height = size.y - 180.0;
            let scroll = egui::ScrollArea::vertical().max_height(height);
            let scroll = scroll.min_scrolled_height(height);
            return scroll
                .show(ui, |ui| lessons::in_full(ui, &portrait, &mut why))
                .inner;
        }
        for &deed in learned.iter().take(most) {
            ui.add_space(if is_roomy { 4.0 } else { 0.0 });
            lessons::summary(ui, &portrait, deed);
        }
    });
}

/// The button for the other view. Gives whether it was clicked.
fn switch(ui: &mut Ui, camera: Viewpoint, stage: Vec2) -> bool {
    let (left, button) = match camera {
        Viewpoint::CloseUp => (
            stage.x - MARGIN - SWITCH.x,
            (
                "Whole map",
                "The world, beside the troll's own map of it (V)",
            ),
        ),
        Viewpoint::WholeMap => (
            MARGIN,
            ("Close up", "The troll, and what it has learned (V)"),
        ),
    };
    let corner = vec2(left, MARGIN);
    let mut page = widgets::page(ui, Rect::from_corners(corner, corner + SWITCH));
    let add = |ui: &mut Ui| widgets::button_row(ui, &[button], None).is_some();
    widgets::card(&mut page, egui::Frame::NONE, add).inner
}

fn card<R>(ui: &mut Ui, corner: Vec2, width: f32, add: impl FnOnce(&mut Ui) -> R) -> R {
    let mut page = widgets::page(ui, Rect::from_corners(corner, corner + Vec2::X * width));
    page.spacing_mut().item_spacing.y = 2.0;
    page.spacing_mut().interact_size.y = 18.0;
    let fill = |ui: &mut Ui| {
        ui.set_width((width - PADDING).max(0.0));
        add(ui)
    };
    widgets::card(&mut page, theme::floating(), fill).inner
}

fn needs(ui: &mut Ui, portrait: &Portrait) {
    let mood = format!("{:?}", portrait.manner().mood).to_lowercase();
    ui.label(widgets::strong(format!("It feels {mood}")));
    let drives = narration::drives(&portrait.troll, portrait.setup.personality());
    for ((_, name, level), colour) in drives.into_iter().zip(theme::DATA) {
        widgets::row(ui, widgets::dim(name), "", |ui| {
            let (bar, _) = ui.allocate_exact_size(egui::vec2(84.0, 6.0), egui::Sense::hover());
            let filled = bar.with_max_x(bar.left() + level * bar.width());
            ui.painter().rect_filled(bar, 3.0, theme::LINE);
            ui.painter().rect_filled(filled, 3.0, colour);
        });
    }
}

/// The next step of teaching it something.
fn advice(portrait: &Portrait) -> String {
    let judged = portrait.upbringing.verdict.map(|verdict| verdict.deed);
    match (
        portrait.manner().doing,
        judged,
        portrait.troll.experience.last_deed,
    ) {
        (Doing::Eating(..), ..) => "Should it eat that? Praise or scold it now.".into(),
        (Doing::Retching, ..) => "It learns from what happens to it, too.".into(),
        (Doing::Refusing(_), ..) => "It has learned its lesson. Try another food.".into(),
        (_, Some(judged), Some(deed)) if judged == deed && deed.food().is_some() => {
            "Now offer it the same again, and see.".into()
        }
        (_, Some(_), Some(deed)) => format!("Praise or scold it for {}.", narration::deed(deed).1),
        _ => "Teach it: offer a food, then praise or scold.".into(),
    }
}

fn teach(ui: &mut Ui, portrait: &Portrait, is_roomy: bool) -> Option<TrollAction> {
    ui.spacing_mut().item_spacing.y = 6.0;
    ui.spacing_mut().interact_size.y = 28.0;
    ui.vertical_centered(|ui| {
        ui.add(egui::Label::new(widgets::strong(advice(portrait))).truncate())
    });
    let offers = |ui: &mut Ui| {
        let help = "It eats what you offer, unless it has learned not to";
        let foods = ["Apple", "Mushroom", "Berries"].map(|name| (name, help));
        let row = ui.horizontal(|ui| {
            ui.label(widgets::dim("Offer"));
            widgets::button_row(ui, &foods, None)
        });
        row.inner.map(|food| TrollAction::Offer(Patch::FOODS[food]))
    };
    match is_roomy {
        true => ui.columns_const(|[left, right]| offers(left).or(verdicts(right, portrait))),
        false => offers(ui).or(verdicts(ui, portrait)),
    }
}

/// Praise and Scold, each named with the deed that it would be taken to mean.
pub fn verdicts(ui: &mut Ui, portrait: &Portrait) -> Option<TrollAction> {
    let deed = portrait.troll.experience.last_deed;
    let buttons = [
        ("Praise", "It thinks better of what it just did (G)"),
        ("Scold", "It thinks worse of what it just did (B)"),
    ];
    let row = ui.horizontal(|ui| {
        let name = deed.map_or("Nothing yet", |deed| narration::deed(deed).0);
        ui.add_sized([104.0, 28.0], egui::Label::new(format!("{name}:")));
        ui.add_enabled_ui(deed.is_some(), |ui| widgets::button_row(ui, &buttons, None))
    });
    let chosen = row.inner.inner?;
    Some([TrollAction::Praise, TrollAction::Scold][chosen])
}
