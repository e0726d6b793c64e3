//! The editor of the list of moves, and the card that shows the matrix.

#![expect(clippy::disallowed_types, reason = "no run depends on this")]

use super::{
    Wireframes,
    setup::{MOST_MOVES, REACH, WireframesSetup},
    sim::Action,
    view::Sight,
};
use crate::{algorithms::wireframe::moves::Move, shell::prelude::*};

/// The room for one number of the matrix, in points.
const CELL: egui::Vec2 = egui::vec2(46.0, 18.0);
/// The corner of the stage that the matrix's card takes.
pub const CARD: Rect = Rect {
    min: Vec2::ZERO,
    max: Vec2::new(4.0 * CELL.x + 46.0, 5.2 * CELL.y + 44.0),
};

pub fn moves(InMut(ui): InMut<Ui>, setup: Res<WireframesSetup>, mut controls: ResMut<Controls>) {
    widgets::section(ui, "Each step");
    let mut moves = setup.moves.clone();
    for (index, &old) in setup.moves.iter().enumerate() {
        let mut edited = old;
        let order = ui
            .push_id(index, |ui| edit_move(ui, index, &mut edited))
            .inner;
        match order {
            Some(Order::Earlier) => moves.swap(index - 1, index),
            Some(Order::Remove) => _ = moves.remove(index),
            None if edited != old => moves[index] = edited,
            None => {}
        }
    }
    let buttons = [
        ("+ Rotate", "Adds a rotation to the end of the list."),
        ("+ Slide", "Adds a translation to the end of the list."),
        (
            "Wipe",
            "Clears the copies, and counts the steps afresh from here.",
        ),
    ];
    match widgets::button_row(ui, &buttons, None) {
        Some(0 | 1) if moves.len() == MOST_MOVES => {}
        Some(0) => moves.push(Move::Rotate {
            axis: Vec3::X,
            degrees: 1.0,
            pivot: Vec3::ZERO,
        }),
        Some(1) => moves.push(Move::Translate { by: Vec3::X * 0.02 }),
        Some(_) => controls.act::<Wireframes>(Action::Wipe),
        None => {}
    }
    if moves != setup.moves {
        controls.set("moves", moves);
    }
}

/// A change to a move's place in the list.
enum Order {
    Earlier,
    Remove,
}

fn edit_move(ui: &mut Ui, index: usize, edited: &mut Move) -> Option<Order> {
    ui.spacing_mut().item_spacing.y = 3.0;
    let name = if matches!(edited, Move::Rotate { .. }) {
        "Rotate"
    } else {
        "Slide"
    };
    let order = widgets::row(
        ui,
        widgets::strong(format!("{}. {name}", index + 1)),
        "",
        |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding.x = 7.0;
            let remove = ui.button("×").on_hover_text("Remove this move").clicked();
            let earlier = index > 0
                && ui
                    .button("↑")
                    .on_hover_text("Make this move earlier")
                    .clicked();
            if let Move::Rotate { degrees, .. } = edited {
                let angle = egui::DragValue::new(degrees)
                    .range(-360.0..=360.0)
                    .speed(0.1)
                    .suffix("°");
                ui.add_sized([70.0, 26.0], angle.update_while_editing(false))
                    .on_hover_text("The angle of one step");
            }
            remove
                .then_some(Order::Remove)
                .or(earlier.then_some(Order::Earlier))
        },
    );
    match edited {
        Move::Rotate { axis, pivot, .. } => {
            widgets::vector(
                ui,
                "Axis",
                "The direction of the line that it turns about.",
                axis.as_mut(),
                REACH,
            );
            widgets::vector(
                ui,
                "Pivot",
                "A point on that line. Its ring can be dragged too.",
                pivot.as_mut(),
                REACH,
            );
        }
        Move::Translate { by } => {
            _ = widgets::vector(ui, "By", "How far one step goes.", by.as_mut(), REACH)
        }
    }
    order
}

/// The matrix that takes the shape's own points to where they are now.
pub fn matrix(InMut(ui): InMut<Ui>, sight: Res<Sight>, setup: Res<WireframesSetup>) {
    if !setup.matrix {
        return;
    }
    let matrix = Mat4::from(bevy::math::Affine3A::from(sight.pose));
    widgets::corner_card(ui, 4.0 * CELL.x + 24.0, |ui| {
        let (area, _) = ui.allocate_exact_size(CELL * egui::vec2(4.0, 5.2), egui::Sense::hover());
        let write = |column: f32, row: f32, text: &str, colour| {
            let corner = area.min + CELL * egui::vec2(column + 1.0, row);
            ui.painter().text(
                corner,
                Align2::RIGHT_TOP,
                text,
                theme::font(theme::TEXT_SIZE),
                colour,
            );
        };
        write(1.7, 0.0, "Matrix: rotation", theme::DIM);
        write(3.0, 0.0, "shift", theme::DIM);
        for (index, value) in matrix.to_cols_array().into_iter().enumerate() {
            let (column, row) = (index / 4, index % 4);
            let decimals = if value.abs() < 10.0 {
                2
            } else {
                usize::from(value.abs() < 100.0)
            };
            let sign = if value <= -0.005 { "−" } else { "" };
            let colour = if row == 3 { theme::DIM } else { theme::TEXT };
            write(
                column as f32,
                row as f32 + 1.2,
                &format!("{sign}{:.decimals$}", value.abs()),
                colour,
            );
        }
    });
}
