//! The Plots tab: a strip for each player that shows when they had the ball.

use egui::{Sense, pos2, vec2};

use super::{Soccer, colours::kit, narration, players::Player, teams::TimeOnBall};
use crate::shell::prelude::*;

const ROW: f32 = 18.0;
/// The room for a player's name and for their share, in points.
const SIDES: (f32, f32) = (70.0, 44.0);

pub(super) fn plugin(app: &mut App) {
    app.show::<Soccer>().plots(show);
}

fn show(InMut(ui): InMut<Ui>, players: InOrder<&Player>, time: Res<TimeOnBall>) {
    let shirts: Vec<_> = players.iter().map(|player| player.0).collect();
    widgets::section(ui, "On the ball, each 10 s");
    let (spells, totals) = (&time.spells, time.totals);
    let most = spells.iter().flatten().copied().fold(1, u16::max);
    let size = vec2(ui.available_width(), (ROW + 2.0) * shirts.len() as f32);
    let area = ui.allocate_exact_size(size, Sense::hover()).0;
    let (painter, font) = (ui.painter(), theme::font(theme::TEXT_SIZE));
    for (index, shirt) in shirts.iter().enumerate() {
        let top = area.top() + (ROW + 2.0) * index as f32;
        let row = egui::Rect::from_x_y_ranges(area.x_range(), top..=top + ROW);
        let strip = row
            .with_min_x(row.left() + SIDES.0)
            .with_max_x(row.right() - SIDES.1);
        painter.rect_filled(strip, 2.0, theme::CARD);
        let width = strip.width() / spells.len().max(6) as f32;
        for (order, spell) in spells.iter().enumerate().filter(|(_, it)| it[index] > 0) {
            let height = ROW * f32::from(spell[index]) / f32::from(most);
            let corner = pos2(strip.left() + width * order as f32, strip.bottom() - height);
            let bar = egui::Rect::from_min_size(corner, vec2(width * 0.85, height));
            painter.rect_filled(bar, 0.0, kit(shirt.team));
        }
        let share = 100 * totals[index] / totals.iter().sum::<u32>().max(1);
        let colour = time
            .extreme(index, &shirts)
            .map_or(theme::DIM, |_| theme::YELLOW);
        painter.text(
            row.left_center(),
            Align2::LEFT_CENTER,
            shirt,
            font.clone(),
            colour,
        );
        let share = format!("{share}%");
        painter.text(
            row.right_center(),
            Align2::RIGHT_CENTER,
            share,
            font.clone(),
            colour,
        );
    }
    for (index, shirt) in shirts.iter().enumerate() {
        if let Some(extreme) = time.extreme(index, &shirts) {
            let flag = format!("{} {}.", shirt, narration::extreme(extreme));
            ui.colored_label(theme::YELLOW, flag);
        }
    }
}
