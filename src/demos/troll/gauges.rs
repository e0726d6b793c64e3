//! The bars under the stage: what the troll needs, and what it thinks of things.

use super::{
    TrollSetup,
    creature::Creature,
    layout::{Layout, ROW},
    narration,
};
use crate::{algorithms::troll::Deed, shell::prelude::*};

/// The width of the words that head a row, in points, where there is room for them.
const HEADING: f32 = 74.0;

pub fn draw(
    mut stage: ResMut<Stage>,
    layout: Res<Layout>,
    troll: Single<Creature>,
    setup: Res<TrollSetup>,
) {
    let mut area = layout.gauges;
    let opinion_rows = (area.height() / ROW).round() as usize;
    let Some(opinion_rows @ 1..) = opinion_rows.checked_sub(1) else {
        return;
    };
    if opinion_rows == 1 {
        for (row, heading) in [(0.6, "Needs"), (1.6, "Opinions")] {
            let at = area.min + Vec2::Y * row * ROW;
            stage
                .screen_label(at, heading)
                .anchor(Align2::LEFT_CENTER)
                .bold();
        }
        area.min.x += HEADING;
    }
    // A bar is filled from `zero` to `level`, as shares of its length.
    let mut gauge = |cell: Vec2, columns: usize, (name, ink), [zero, level]: [f32; 2], colour| {
        let pitch = Vec2::new((area.width() + 12.0) / columns as f32, ROW);
        let corner = area.min + cell * pitch + Vec2::Y * 7.0;
        stage
            .screen_label(corner, name)
            .anchor(Align2::LEFT_TOP)
            .colour(ink);
        let along = |share: f32| corner + Vec2::new(3.0 + share * (pitch.x - 18.0), 22.0);
        stage.screen.line(along(0.0), along(1.0), 6.0, theme::LINE);
        if level != zero {
            stage.screen.line(along(zero), along(level), 6.0, colour);
        }
        if zero > 0.0 {
            stage
                .screen
                .rect(along(zero), Vec2::new(2.0, 10.0), theme::TEXT);
        }
    };
    let drives = narration::drives(&troll, setup.personality());
    for (place, (_, name, level)) in drives.into_iter().enumerate() {
        let cell = Vec2::X * place as f32;
        gauge(
            cell,
            drives.len(),
            (name, theme::DIM),
            [0.0, level],
            theme::DATA[place],
        );
    }
    let columns = Deed::ALL.len() / opinion_rows;
    for (place, deed) in Deed::ALL.into_iter().enumerate() {
        let cell = Vec2::new((place % columns) as f32, (1 + place / columns) as f32);
        let opinion = troll.opinions.of(deed);
        let colour = if opinion < 0.0 {
            theme::RED
        } else {
            theme::GREEN
        };
        // The one that praise or a scolding would move.
        let ink = match troll.experience.last_deed == Some(deed) {
            true => theme::TEXT,
            false => theme::DIM,
        };
        gauge(
            cell,
            columns,
            (narration::deed(deed).0, ink),
            [0.5, 0.5 + opinion / 2.0],
            colour,
        );
    }
}
