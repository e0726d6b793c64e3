//! What controls do differently for a finger.

use bevy_egui::egui::{self, AsIdSalt, Context, Event, IdSalt, Ui};

#[derive(Clone)]
struct TouchScreen;

/// Says so before it has been touched, where that is known.
pub(in crate::shell) fn expect_fingers(ctx: &Context) {
    ctx.data_mut(|data| data.insert_temp(egui::Id::NULL, TouchScreen));
}

/// Whether the screen is one to touch, so that there may be no keyboard or mouse.
pub fn has_touch_screen(ctx: &Context) -> bool {
    ctx.input(|input| input.has_touch_screen())
        || ctx.data(|data| data.get_temp::<TouchScreen>(egui::Id::NULL).is_some())
}

/// Whether the pointer is a finger, which is down or has just lifted.
pub(in crate::shell) fn is_finger(ctx: &Context) -> bool {
    let is_touch = |event: &Event| matches!(event, Event::Touch { .. });
    ctx.input(|input| input.any_touches() || input.events.iter().any(is_touch))
}

/// Fills the room with something that scrolls. A finger that sets off up or down scrolls it, even
/// from a slider or a plot.
pub(in crate::shell) fn scrolled(
    ui: &mut Ui,
    salt: impl AsIdSalt + Copy,
    add: impl FnOnce(&mut Ui),
) {
    let room = ui.available_rect_before_wrap();
    let sets_off = ui.input(|input| {
        let (pointer, step) = (&input.pointer, input.pointer.delta());
        let origin = pointer.press_origin().filter(|&at| room.contains(at));
        let is_first_step = origin.is_some() && pointer.total_drag_delta() == Some(step);
        input.any_touches() && is_first_step && step.y.abs() > step.x.abs()
    });
    // A list inside it senses no clicks, and keeps its own drag.
    let is_on_control = |id| {
        let dragged = ui.ctx().read_response(id);
        dragged.is_some_and(|it| it.sense.senses_click() && it.layer_id == ui.layer_id())
    };
    if sets_off && ui.ctx().dragged_id().is_some_and(is_on_control) {
        let background = ui.make_persistent_id(IdSalt::new(salt)).with("area");
        ui.ctx().set_dragged_id(background);
    }
    let scroll = egui::ScrollArea::vertical().id_salt(salt);
    (scroll.auto_shrink(false).min_scrolled_height(0.0)).show(ui, add);
}
