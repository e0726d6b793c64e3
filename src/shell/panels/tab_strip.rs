//! The tabs of the side panel and of the drawer, beside the stage or in a narrow window's sheet.

use bevy_egui::egui::Ui;

use crate::shell::{
    arrangement::{Arrangement, Sheet},
    widgets,
};

/// In points.
const BUTTON_WIDTH: f32 = 38.0;

/// The strip of tabs, with the buttons that raise and lower the sheet. A folded one lights no tab.
pub(super) fn in_sheet<T: Copy + PartialEq>(
    ui: &mut Ui,
    arrangement: &mut Arrangement,
    tabs: &[(T, &str)],
    tab: &mut T,
) {
    let steps = match arrangement.sheet {
        Sheet::Folded => [None, Some(Sheet::Half)],
        Sheet::Half => [Some(Sheet::Folded), Some(Sheet::Tall)],
        Sheet::Tall => [Some(Sheet::Half), None],
    };
    let moves = [("▼", "Lower the panel"), ("▲", "Raise the panel")];
    let (mut buttons, steps): (Vec<_>, Vec<_>) = (moves.into_iter().zip(steps))
        .filter_map(|(button, step)| Some((button, step?)))
        .unzip();
    if arrangement.drawer.is_some() {
        buttons.push(("×", "Back to the controls"));
    }
    let mut chosen = (arrangement.sheet != Sheet::Folded).then_some(*tab);
    let clicked = widgets::tabs(ui, tabs, &mut chosen, &buttons, BUTTON_WIDTH);
    if let Some(chosen) = chosen {
        *tab = chosen;
        arrangement.unfold_sheet();
    }
    match clicked.map(|index| steps.get(index)) {
        Some(Some(&step)) => arrangement.sheet = step,
        Some(None) => arrangement.drawer = None,
        None => {}
    }
}

/// The strip of tabs of a panel beside the stage. Gives whether its button, `fold`, was clicked.
pub(super) fn beside_stage<T: Copy + PartialEq>(
    ui: &mut Ui,
    tabs: &[(T, &str)],
    tab: &mut T,
    fold: (&str, &str),
) -> bool {
    let mut chosen = Some(*tab);
    let clicked = widgets::tabs(ui, tabs, &mut chosen, &[fold], 28.0);
    *tab = chosen.unwrap_or(*tab);
    clicked.is_some()
}
