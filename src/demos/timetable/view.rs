//! The page: the date and clock, and a day's periods.

use std::time::Duration;

use egui::{RichText, vec2};
use jiff::{ToSpan, Zoned};

use super::{
    Timetable, TimetableAction, TimetableSetup, blocks, form::Form, scheme::Colours, sim::Told,
    week,
};
use crate::{
    algorithms::timetable::{Activity, Day, Period, periods_on, present_and_next},
    lab::input::Input,
    shell::prelude::*,
};

/// A page narrower than this, in points, has short dates and two lines to a lesson.
const ROOMY: f32 = 440.0;

pub(super) fn plugin(app: &mut App) {
    app.show::<Timetable>()
        .resource::<Page>()
        .on_input(use_keys)
        .on_draw(keep_time)
        .overlay(page)
        .controls(file_buttons);
}

#[derive(Resource, Default)]
struct Page {
    now: Zoned,
    shows_seconds: bool,
    /// From today to the day that is showing.
    days_ahead: i32,
    wants_form: bool,
    form: Option<Form>,
}

fn use_keys(mut input: ResMut<StageInput>, mut page: ResMut<Page>) {
    if page.form.is_some() {
        page.form.take_if(|_| input.take(Key::Escape));
        return;
    }
    while let Some(days) = input.take_any(&[
        (Key::ArrowLeft, -1),
        (Key::ArrowRight, 1),
        (Key::ArrowDown, -page.days_ahead),
    ]) {
        page.days_ahead += days;
    }
    page.wants_form |= input.take(Key::E);
}

/// Keeps the page's clock going, and tells the run the time once a minute.
fn keep_time(
    mut page: ResMut<Page>,
    mut stage: ResMut<Stage>,
    mut wake: ResMut<Wake>,
    mut controls: ResMut<Controls>,
    told: Res<Told>,
    windows: Query<&Window>,
    setup: Res<TimetableSetup>,
) {
    stage.backdrop = setup.scheme.colours().page;
    let now = Zoned::now();
    let minute = |time: &Zoned| time.timestamp().as_second() / 60;
    if told.0.as_ref().map(minute) != Some(minute(&now)) {
        controls.send(Request::Tell(Input::action(&TimetableAction::Now(
            now.clone(),
        ))));
    }
    // Left in the background all day, the window draws once a minute.
    page.shows_seconds = setup.pretend.is_empty() && windows.iter().any(|window| window.focused);
    let seconds = if page.shows_seconds {
        1
    } else {
        60 - now.second() as u64
    };
    wake.after(Duration::from_secs(seconds));
    page.now = setup.pretended(&now).unwrap_or(now);
}

fn page(
    InMut(ui): InMut<Ui>,
    mut page: ResMut<Page>,
    mut controls: ResMut<Controls>,
    setup: Res<TimetableSetup>,
    mut notices: ResMut<Notices>,
    stage: Res<Stage>,
) {
    let (colours, mut ui) = (setup.scheme.colours(), widgets::page(ui, stage.room()));
    colours.apply(&mut ui);
    let day = header(&mut ui, &mut page, colours, !setup.pretend.is_empty());
    if std::mem::take(&mut page.wants_form) {
        page.form = Some(Form::new(&setup.periods, day));
    }
    if let Some(form) = &mut page.form {
        form.follow(&setup.periods);
        if !form.show(&mut ui, colours, &mut controls) {
            page.form = None;
        }
        return;
    }

    let blocks = present_and_next(&setup.periods, &page.now);
    let present = blocks
        .as_ref()
        .map(|(present, _)| present.activity)
        .filter(|_| page.days_ahead == 0);
    let height = (ui.available_height() - blocks::HEIGHT - 12.0).max(30.0);
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .max_height(height)
        .min_scrolled_height(0.0)
        .show(&mut ui, |ui| {
            let places = periods_on(&setup.periods, day);
            for &place in &places {
                lesson_row(
                    ui,
                    &setup.periods[place],
                    colours,
                    present == Some(Activity::Lesson(place)),
                );
            }
            if places.is_empty() && day.is_weekend() {
                ui.label(RichText::new("It is the weekend: no lessons.").size(20.0));
                if let Some(weekday) = week::show(ui, &setup.periods, colours) {
                    page.days_ahead += 7 + weekday as i32 - day as i32;
                }
            } else if places.is_empty() {
                page.wants_form = empty_day(ui, day, colours);
            }
        });
    if let Some((present, next)) = blocks {
        blocks::show(
            &mut ui,
            &present,
            next.as_ref(),
            &page.now,
            &setup,
            &mut controls,
            &mut notices,
        );
    }
}

/// Gives the day that is showing.
fn header(ui: &mut Ui, page: &mut Page, colours: Colours, is_pretending: bool) -> Day {
    let is_narrow = ui.available_width() < ROOMY;
    let today = page
        .now
        .strftime(if is_narrow {
            "%a %-d %b"
        } else {
            "%A %-d %B %Y"
        })
        .to_string();
    let clock = RichText::new(page.now.strftime("%H:%M").to_string())
        .font(theme::bold(28.0))
        .color(colours.accent);
    widgets::row(ui, RichText::new(today).font(theme::bold(22.0)), "", |ui| {
        if page.shows_seconds {
            // In a box of its own, so that the minutes keep still.
            let (_, place) = ui.allocate_space(vec2(22.0, 28.0));
            let (at, seconds) = (
                place.left_center() + vec2(-2.0, 4.0),
                page.now.strftime("%S"),
            );
            ui.painter().text(
                at,
                Align2::LEFT_CENTER,
                seconds,
                theme::bold(17.0),
                colours.accent,
            );
        }
        ui.label(clock);
        if is_pretending {
            ui.weak("pretending");
        }
    });
    let date = page.now.date().saturating_add(page.days_ahead.days());
    ui.add_enabled_ui(page.form.is_none(), |ui| {
        ui.horizontal(|ui| {
            page.days_ahead -=
                i32::from(ui.button("‹").on_hover_text("The day before (←)").clicked());
            page.days_ahead +=
                i32::from(ui.button("›").on_hover_text("The day after (→)").clicked());
            let name = if page.days_ahead == 0 {
                "Today".to_owned()
            } else {
                date.strftime(if is_narrow { "%a %-d %b" } else { "%A %-d %B" })
                    .to_string()
            };
            widgets::row(ui, RichText::new(name).font(theme::bold(16.0)), "", |ui| {
                page.wants_form |= ui
                    .button("Edit")
                    .on_hover_text("Change this day's periods (E)")
                    .clicked();
                if page.days_ahead != 0 && ui.button("Today").clicked() {
                    page.days_ahead = 0;
                }
            });
        })
    });
    date.weekday().into()
}

fn lesson_row(ui: &mut Ui, period: &Period, colours: Colours, is_now: bool) {
    let is_narrow = ui.available_width() < ROOMY;
    let height = if is_narrow { 48.0 } else { 40.0 };
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), height));
    let (fill, ink) = if is_now {
        (colours.accent, colours.on_accent)
    } else {
        (colours.card, colours.text)
    };
    ui.painter().rect_filled(row, 8.0, fill);
    let times = format!("{}–{}", period.start, period.end());
    let subject = format!("{}{}", if is_now { "▸ " } else { "" }, period.subject);
    let rest = row.width() - 136.0;
    // Each is from the left of the text and the middle of the row, with its width.
    let places = match is_narrow {
        true => [
            (vec2(0.0, -10.0), 112.0),
            (vec2(112.0, -10.0), rest),
            (vec2(112.0, 11.0), rest),
            (vec2(0.0, 11.0), 112.0),
        ],
        false => [
            (vec2(0.0, 0.0), 112.0),
            (vec2(112.0, 0.0), rest * 0.4),
            (vec2(112.0 + rest * 0.4, 0.0), rest * 0.33),
            (vec2(112.0 + rest * 0.73, 0.0), rest * 0.27),
        ],
    };
    let texts = [
        (&times, theme::font(15.0)),
        (&subject, theme::bold(16.0)),
        (&period.teacher, theme::font(15.0)),
        (&period.code, theme::font(15.0)),
    ];
    for ((text, font), (place, width)) in texts.into_iter().zip(places) {
        let mut job = egui::text::LayoutJob::simple_singleline(text.clone(), font, ink);
        job.wrap = egui::text::TextWrapping::truncate_at_width((width - 8.0).max(0.0));
        let galley = ui.painter().layout_job(job);
        ui.painter().galley(
            row.left_center() + place + vec2(12.0, -galley.size().y / 2.0),
            galley,
            ink,
        );
    }
}

/// Gives whether the person wants to fill it in.
fn empty_day(ui: &mut Ui, day: Day, colours: Colours) -> bool {
    ui.add_space(ui.available_height() * 0.3);
    let centred = ui.vertical_centered(|ui| {
        ui.label(RichText::new(format!("Nothing is entered for {day}.")).size(20.0));
        ui.add(colours.button("Enter its periods")).clicked()
    });
    centred.inner
}

fn file_buttons(InMut(ui): InMut<Ui>, mut dialogs: ResMut<Dialogs>) {
    let buttons = [(
        "Import…",
        "Replace the periods with those in a list, a grid or a calendar: CSV, TSV or ICS",
    )];
    if widgets::button_row(ui, &buttons, None).is_some() {
        dialogs.open(super::sheet::EXTENSIONS);
    }
}
