//! The standings, with each entrant's points against each other. The names and the headings stay
//! in view as it scrolls.

use bevy_egui::egui::{
    Align2, Color32, FontId, Painter, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui,
    text::{LayoutJob, TextWrapping},
    vec2,
};

use super::league::{League, Picked};
use crate::{
    algorithms::games::tally::Tally,
    lab::tournament::{Results, Standing},
    shell::{theme, widgets},
};

/// In points.
const RANK: f32 = 30.0;
const FIGURE: f32 = 50.0;
const HEADING: f32 = 26.0;
/// A column this wide is headed by a name, and a narrower one by a rank.
const ROOM_FOR_A_NAME: f32 = 60.0;

type Figure = (&'static str, fn(&Standing) -> String);

/// Where there is little room, only the first is shown.
const FIGURES: [Figure; 5] = [
    ("Points", |row| points(row.total)),
    ("Won", |row| row.total.wins.to_string()),
    ("Drawn", |row| row.total.draws.to_string()),
    ("Lost", |row| row.total.losses.to_string()),
    ("Faults", |row| row.faults.to_string()),
];

/// "3½".
fn points(tally: Tally) -> String {
    match (tally.wins + tally.draws / 2, tally.draws % 2) {
        (whole, 0) => whole.to_string(),
        (0, _) => "½".to_owned(),
        (whole, _) => format!("{whole}½"),
    }
}

pub fn show(ui: &mut Ui, league: &mut League) {
    let League {
        results, picked, ..
    } = league;
    let ranked = results.ranked();
    if ranked.len() < 2 {
        ui.label(widgets::dim(match ranked.len() {
            0 => "Drop a class's .rhai files or their folder here, or add some above. Everyone meets everyone.",
            _ => "Add another entrant, and the games begin.",
        }));
    }
    if ranked.is_empty() {
        return;
    }
    let (room, count) = (ui.available_size(), ranked.len() as f32);
    let names = results.tournament.names.iter();
    let longest = names
        .map(|it| widgets::text_width(ui, it))
        .fold(50.0, f32::max);
    let name = (longest + 12.0).min(room.x * 0.3).min(200.0);
    let least = match widgets::has_touch_screen(ui.ctx()) {
        true => vec2(36.0, 36.0),
        false if results.tournament.rules.rounds < 10 => vec2(22.0, 20.0),
        false => vec2(36.0, 20.0),
    };
    let has_room = RANK + name + 5.0 * FIGURE + count * least.x <= room.x;
    let figures = &FIGURES[..if has_room { FIGURES.len() } else { 1 }];
    let left = RANK + name + FIGURE * figures.len() as f32 + 8.0;
    let step = ((room - vec2(left, HEADING)) / count).floor();
    let step = step.clamp(least, vec2(110.0, 44.0));

    ScrollArea::both()
        .auto_shrink(false)
        .show_viewport(ui, |ui, seen| {
            let (whole, _) =
                ui.allocate_exact_size(vec2(left, HEADING) + step * count, Sense::hover());
            let (view, corner) = (
                seen.translate(whole.min.to_vec2()),
                whole.min + vec2(left, HEADING),
            );
            let body = Rect::from_min_max(view.min + vec2(left, HEADING), view.max);
            let clipped = |area: Rect| ui.painter().with_clip_rect(area);
            let (cells, sides, top) = (
                clipped(body),
                clipped(body.with_min_x(view.min.x)),
                clipped(body.with_min_y(view.min.y)),
            );
            let figure = |place: usize, y: f32, height: f32| {
                let x = view.min.x + RANK + name + FIGURE * place as f32;
                Rect::from_min_size((x, y).into(), vec2(FIGURE, height))
            };
            for (place, (heading, _)) in figures.iter().enumerate() {
                let area = figure(place, view.min.y, HEADING);
                write(
                    ui.painter(),
                    area,
                    Align2::RIGHT_CENTER,
                    heading,
                    small(),
                    theme::DIM,
                );
            }
            for (place, &(rank, row)) in ranked.iter().enumerate() {
                let own_name = results.tournament.name(row.entrant);
                let at = corner + step * place as f32;
                let heading = match step.x >= ROOM_FOR_A_NAME {
                    true => own_name.to_owned(),
                    false => rank.to_string(),
                };
                let is_opponent = picked.is_some_and(|it| it.1 == Some(row.entrant));
                let colour = if is_opponent {
                    theme::ACCENT
                } else {
                    theme::DIM
                };
                let area = Rect::from_min_size((at.x, view.min.y).into(), vec2(step.x, HEADING));
                write(&top, area, Align2::CENTER_CENTER, &heading, small(), colour);

                let line = Rect::from_min_size((view.min.x, at.y).into(), vec2(left - 3.0, step.y));
                let shown = line.intersect(sides.clip_rect());
                if !shown.is_positive() {
                    continue;
                }
                let response = ui.interact(shown, ui.id().with(row.entrant), Sense::click());
                if response.clicked() {
                    *picked = Some(Picked(row.entrant, None));
                }
                let is_picked = picked.is_some_and(|it| it.0 == row.entrant);
                if is_picked || response.hovered() || response.has_focus() {
                    sides.rect_filled(line, 4.0, theme::CARD.lerp_to_gamma(theme::ACCENT, 0.15));
                }
                let plain = theme::font(theme::TEXT_SIZE);
                let area = line.with_max_x(line.min.x + RANK - 6.0);
                write(
                    &sides,
                    area,
                    Align2::RIGHT_CENTER,
                    &rank.to_string(),
                    small(),
                    theme::DIM,
                );
                let area =
                    Rect::from_min_size(line.min + vec2(RANK + 2.0, 0.0), vec2(name, step.y));
                let colour = if row.faults > 0 {
                    theme::ORANGE
                } else {
                    theme::TEXT
                };
                write(
                    &sides,
                    area,
                    Align2::LEFT_CENTER,
                    own_name,
                    plain.clone(),
                    colour,
                );
                for (place, (_, value)) in figures.iter().enumerate() {
                    let (font, colour) = match place {
                        0 => (theme::bold(theme::TEXT_SIZE), theme::TEXT),
                        _ => (plain.clone(), theme::DIM),
                    };
                    let area = figure(place, at.y, step.y);
                    write(
                        &sides,
                        area,
                        Align2::RIGHT_CENTER,
                        &value(row),
                        font,
                        colour,
                    );
                }
                for (column, (_, other)) in ranked.iter().enumerate() {
                    let area = Rect::from_min_size(
                        corner + step * vec2(column as f32, place as f32),
                        step,
                    );
                    if column != place && area.intersect(body).is_positive() {
                        cell(
                            ui,
                            &cells,
                            area,
                            results,
                            [row.entrant, other.entrant],
                            picked,
                        );
                    }
                }
            }
        });
}

fn cell(
    ui: &Ui,
    painter: &Painter,
    area: Rect,
    results: &Results,
    [one, other]: [u8; 2],
    picked: &mut Option<Picked>,
) {
    let tally = results.standing(one).against[usize::from(other)];
    let shown = area.intersect(painter.clip_rect());
    let response = ui.interact(shown, ui.id().with((one, other)), Sense::click());
    let this = Some(Picked(one, Some(other)));
    if response.clicked() {
        *picked = this;
    }
    painter.rect_filled(area.shrink(1.0), 4.0, theme::of_share(tally.share() as f32));
    if *picked == this || response.hovered() || response.has_focus() {
        let colour = if *picked == this {
            theme::ACCENT
        } else {
            theme::TEXT
        };
        painter.rect_stroke(area, 4.0, Stroke::new(2.0, colour), StrokeKind::Inside);
    }
    if tally.games() > 0 {
        write(
            painter,
            area,
            Align2::CENTER_CENTER,
            &points(tally),
            small(),
            theme::TEXT,
        );
    }
    response.on_hover_ui(|ui| {
        let [one, other] = [one, other].map(|entrant| results.tournament.name(entrant));
        let (points, games) = (points(tally), tally.games());
        ui.label(format!("{one} against {other}: {points} of {games}"));
    });
}

fn small() -> FontId {
    theme::font(13.0)
}

/// On one line, cut short if it does not fit.
fn write(painter: &Painter, area: Rect, anchor: Align2, text: &str, font: FontId, colour: Color32) {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), font, colour);
    job.wrap = TextWrapping::truncate_at_width(area.width());
    let galley = painter.layout_job(job);
    let place = anchor.align_size_within_rect(galley.size(), area);
    painter.galley(place.min, galley, colour);
}
