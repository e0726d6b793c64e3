//! The menu that drops from a node of the tree.

use crate::{
    algorithms::soccer::{
        facts::{Condition, Fact},
        tree::{Edit, Role, Tree},
    },
    shell::prelude::*,
};

const WIDTH: f32 = 280.0;

#[derive(Clone, Copy)]
pub(super) enum Choice {
    Edit(Edit),
    Fold,
}

pub(super) fn show(ui: &mut Ui, tree: &Tree, is_folded: bool) -> Option<Choice> {
    ui.set_width(WIDTH);
    ui.spacing_mut().item_spacing.y = 4.0;
    let insert = Edit::Insert(Condition::about(Fact::BallDistance), Role::Chase);
    let insert = ("Add a condition before this", Choice::Edit(insert));
    let (changed, buttons) = match *tree {
        Tree::Do(role) => {
            let picked = pick(ui, &Role::ALL, role, Role::name);
            (picked.map(Edit::Assign), vec![insert])
        }
        Tree::If { ask, .. } => {
            let buttons = vec![
                ("Swap yes and no", Choice::Edit(Edit::Swap)),
                insert,
                (
                    "Remove, with its yes branch",
                    Choice::Edit(Edit::Keep(false)),
                ),
                ("Remove, with its no branch", Choice::Edit(Edit::Keep(true))),
                (if is_folded { "Unfold" } else { "Fold" }, Choice::Fold),
            ];
            (condition(ui, ask).map(Edit::Ask), buttons)
        }
    };
    ui.separator();
    let mut chosen = changed.map(Choice::Edit);
    for (text, choice) in buttons {
        if ui.button(text).clicked() {
            chosen = Some(choice);
            ui.close();
        }
    }
    chosen
}

fn condition(ui: &mut Ui, ask: Condition) -> Option<Condition> {
    let mut changed = pick(ui, &Fact::ALL, ask.fact(), Fact::name).map(Condition::about);
    if let (Condition::Under(fact, threshold), Some(scale)) = (ask, ask.fact().scale()) {
        let slider = widgets::Slider {
            label: "Is less than",
            help: "",
            unit: scale.unit,
            range: (0.0, scale.most.into()),
            whole: scale.unit != "m",
            logarithmic: false,
        };
        let moved = slider.show(ui, threshold.into());
        changed = changed.or(moved.map(|to| Condition::Under(fact, to as f32)));
    }
    changed
}

/// Gives the option that was clicked, if it is not the present one.
fn pick<T: Copy + PartialEq>(
    ui: &mut Ui,
    options: &[T],
    present: T,
    name: fn(T) -> &'static str,
) -> Option<T> {
    let mut picked = present;
    ui.columns(2, |columns| {
        for (order, &option) in options.iter().enumerate() {
            columns[order % 2].selectable_value(&mut picked, option, name(option));
        }
    });
    (picked != present).then_some(picked)
}
