//! Cards that float over the stage, and keep the pointer from it.

use bevy_egui::egui::{Align, Frame, Id, InnerResponse, Layout, Rect, Sense, Ui, UiBuilder, vec2};

use crate::shell::theme;

/// Unlike `Sense::click_and_drag`, this is no stop for Tab.
const POINTER: Sense = Sense::CLICK.union(Sense::DRAG);

/// The cards shown so far in this frame.
#[derive(Clone, Default)]
struct Cards(Vec<Rect>);

fn note(ui: &Ui, card: Rect) {
    ui.data_mut(|data| data.get_temp_mut_or_default::<Cards>(Id::NULL).0.push(card));
}

/// Where the cards are that have been shown since the last call.
pub(in crate::shell) fn take_cards(ui: &Ui) -> Vec<Rect> {
    ui.data_mut(|data| std::mem::take(&mut data.get_temp_mut_or_default::<Cards>(Id::NULL).0))
}

/// Makes a card of something that is only painted.
pub(in crate::shell) fn cover(ui: &Ui, card: Rect) {
    ui.interact(card, ui.id().with("cover"), POINTER);
    note(ui, card);
}

/// A framed card over the stage, which keeps clicks from what lies under it.
pub fn card<R>(ui: &mut Ui, frame: Frame, add: impl FnOnce(&mut Ui) -> R) -> InnerResponse<R> {
    let shown = ui.scope_builder(UiBuilder::new().sense(POINTER), |ui| frame.show(ui, add));
    note(ui, shown.inner.response.rect);
    shown.inner
}

/// A card in the stage's top left corner, for a score or a status.
pub fn corner_card<R>(ui: &mut Ui, width: f32, add: impl FnOnce(&mut Ui) -> R) -> R {
    let area = Rect::from_min_size(ui.max_rect().min + vec2(16.0, 16.0), vec2(width, 0.0));
    let layout = Layout::top_down(Align::Min);
    let mut ui = ui.new_child(UiBuilder::new().max_rect(area).layout(layout));
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.spacing_mut().interact_size.y = 18.0;
    card(&mut ui, theme::floating(), add).inner
}
