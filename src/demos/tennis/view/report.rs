//! A match's statistics, and the map of where its balls landed.

use egui::{Sense, Stroke, vec2};

use super::{
    super::{
        matchplay::{Blow, Record, Statistics, Tally, percentage},
        setup::Report,
    },
    places::colour_of,
    scenery,
};
use crate::{
    algorithms::tennis::{collision::Surface, court::Side},
    shell::prelude::*,
};

/// `names` and `tallies` are Near's and then Far's.
pub(super) fn show_table(ui: &mut Ui, names: [&str; 2], tallies: [&Tally; 2]) {
    fn share(Record { won, played }: Record) -> String {
        percentage(won, played).map_or("–".to_owned(), |share| format!("{share:.0}%"))
    }
    let rows: [(_, fn(&Tally) -> String); 12] = [
        ("Aces", |it| it.aces.to_string()),
        ("Double faults", |it| it.double_faults.to_string()),
        ("First serves in", |it| {
            share(Record {
                won: it.first_serve.played,
                ..it.serving()
            })
        }),
        ("Won on first serve", |it| share(it.first_serve)),
        ("Won on second", |it| share(it.second_serve)),
        ("Fastest serve, km/h", |it| {
            format!("{:.0}", it.fastest_serve)
        }),
        ("Winners", |it| it.winners.to_string()),
        ("Passing shots", |it| it.passing_shots.to_string()),
        ("Forced errors", |it| it.forced_errors.to_string()),
        ("Unforced errors", |it| it.unforced_errors.to_string()),
        ("Volleys", |it| it.volleys.to_string()),
        ("Won at the net", |it| {
            format!("{}/{}", it.at_net.won, it.at_net.played)
        }),
    ];
    ui.spacing_mut().item_spacing = vec2(4.0, 1.0);
    ui.spacing_mut().interact_size.y = 18.0;
    let mut row = |name: &str, cell: &dyn Fn(Side) -> egui::RichText| {
        widgets::row(ui, widgets::dim(name), "", |ui| {
            for side in [Side::Far, Side::Near] {
                ui.add_sized([52.0, 18.0], egui::Label::new(cell(side)));
            }
        });
    };
    row("", &|side| {
        widgets::strong(names[side as usize]).color(colour_of(side))
    });
    for (name, value) in rows {
        row(name, &|side| value(tallies[side as usize]).into());
    }
}

/// The court from above, with Near's end at the bottom.
pub(super) fn show_map(
    ui: &mut Ui,
    statistics: &Statistics,
    report: Report,
    surface: Surface,
    names: [&str; 2],
) {
    const HEIGHT: f32 = 260.0;
    let is_of_serves = report == Report::Serves;
    // Half of what it shows, in metres.
    let half = if is_of_serves {
        vec2(5.9, 9.0)
    } else {
        vec2(7.0, 14.5)
    };
    let caption = |ui: &mut Ui, side: Side| {
        let text = format!("Hit by {}", names[side as usize].replace("You", "you"));
        ui.vertical_centered(|ui| ui.colored_label(colour_of(side), text));
    };
    ui.spacing_mut().item_spacing.y = 2.0;
    caption(ui, Side::Near);
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    let scale = (area.size() / (2.0 * half)).min_elem();
    let ground = egui::Rect::from_center_size(area.center(), 2.0 * half * scale);
    let painter = ui.painter_at(ground);
    let at = |spot: Vec2| ground.center() + vec2(spot.x, spot.y) * scale;
    painter.rect_filled(
        ground,
        4.0,
        scenery::colours(surface)[0].lerp_to_gamma(theme::BACKGROUND, 0.7),
    );
    for line in scenery::lines() {
        painter.line_segment(line.map(at), Stroke::new(1.0, theme::DIM));
    }
    painter.hline(
        ground.x_range(),
        ground.center().y,
        Stroke::new(2.0, theme::TEXT),
    );

    for mark in (statistics.marks.iter()).filter(|mark| mark.blow.is_serve() == is_of_serves) {
        let place = ground.shrink(4.0).clamp(at(mark.spot.as_vec2()));
        let stroke = Stroke::new(1.3, colour_of(mark.hitter));
        match (mark.is_in, mark.blow) {
            (true, Blow::SecondServe) => _ = painter.circle_stroke(place, 2.8, stroke),
            (true, _) => _ = painter.circle_filled(place, 2.6, stroke.color),
            (false, _) => {
                for arm in [vec2(2.6, 2.6), vec2(2.6, -2.6)] {
                    painter.line_segment([place - arm, place + arm], stroke);
                }
            }
        }
    }
    caption(ui, Side::Far);
    let key = match is_of_serves {
        true => "● first   ○ second   × fault",
        false => "● in   × out",
    };
    ui.vertical_centered(|ui| ui.label(widgets::dim(key)));
}
