//! The bottom bar: the narration, the transport and the scrubber.

use bevy::prelude::*;
use bevy_egui::egui::{self, Button, RichText, Sense, Stroke, Ui, vec2};

use super::{TickNames, go_to, send};
use crate::{
    lab::{
        clock::Clock,
        history::Events,
        session::{Request, Session},
        simulation,
        words::figure,
    },
    shell::{arrangement::Arrangement, notices::WORTH_MENTIONING, theme, widgets},
};

const SPEEDS: [f64; 9] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 10.0, 30.0, 100.0];

pub(in crate::shell) fn show(world: &mut World, ui: &mut Ui) {
    let projector = world.resource::<Arrangement>().projector;
    narration(world, ui, if projector { 22.0 } else { 15.0 });
    if !projector && world.resource::<Session>().demo().has_clock() {
        ui.horizontal(|ui| {
            buttons(world, ui);
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                speed(world, ui);
                let time = TickNames::of(world).name(world.resource::<Clock>().tick());
                ui.add_sized([72.0, 28.0], egui::Label::new(widgets::dim(time)).extend());
                scrubber(world, ui);
            });
        });
    }
}

/// Always two lines high, so that the stage does not jump as sentences change.
fn narration(world: &mut World, ui: &mut Ui, size: f32) {
    let (rect, _) = ui.allocate_exact_size(
        vec2(ui.available_width(), (size * 2.5).ceil()),
        Sense::hover(),
    );
    let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(rect));
    let transport = &world.resource::<Session>().transport;
    let cancelled = match (
        transport.seeking(world.resource::<Clock>().tick()),
        transport.thinking(),
    ) {
        (Some((to, share)), _) => widgets::busy(
            &mut ui,
            &format!("Going to {}", TickNames::of(world).name(to)),
            Some(share),
        ),
        (_, Some((label, progress, took))) if took > WORTH_MENTIONING => {
            widgets::progress(&mut ui, label, progress)
        }
        _ => {
            let text = simulation::narration(world);
            let mut job = egui::text::LayoutJob::simple(
                text.clone(),
                theme::font(size),
                theme::TEXT,
                rect.width(),
            );
            job.wrap.max_rows = 2;
            let galley = ui.painter().layout_job(job);
            if galley.elided {
                ui.interact(rect, ui.id().with("narration"), Sense::hover())
                    .on_hover_text(text);
            }
            ui.painter().galley(
                rect.left_center() - vec2(0.0, galley.size().y / 2.0),
                galley,
                theme::TEXT,
            );
            false
        }
    };
    if cancelled {
        send(world, Request::Cancel);
    }
}

fn buttons(world: &mut World, ui: &mut Ui) {
    let (label, toggle) = match world.resource::<Session>().transport.playing {
        true => ("Pause", Request::Pause),
        false => ("Play", Request::Play),
    };
    let symbol = |text: &str| Button::new(RichText::new(text).size(17.0));
    ui.spacing_mut().item_spacing.x = 6.0;
    ui.spacing_mut().button_padding = vec2(2.0, 2.0);
    for (button, width, help, request) in [
        (Button::new("⏮"), 34.0, "Restart (Home)", Request::Restart),
        (symbol("‹"), 34.0, "One tick back (,)", Request::StepBack),
        (
            widgets::lit_button(label, true),
            62.0,
            "Play or pause (Space)",
            toggle,
        ),
        (symbol("›"), 34.0, "One tick on (.)", Request::Step),
    ] {
        if ui
            .add_sized([width, 28.0], button)
            .on_hover_text(help)
            .clicked()
        {
            send(world, request);
        }
    }
    ui.spacing_mut().button_padding = vec2(8.0, 4.0);
    ui.add_space(4.0);
}

fn speed(world: &mut World, ui: &mut Ui) {
    let present = world.resource::<Session>().transport.speed;
    let name = |speed| format!("{}×", figure(speed));
    let menu = widgets::dropdown(ui, &name(present), 76.0, |ui| {
        for speed in SPEEDS {
            if ui.selectable_label(speed == present, name(speed)).clicked() {
                send(world, Request::Speed(speed));
            }
        }
    });
    menu.on_hover_text("Speed");
}

fn scrubber(world: &mut World, ui: &mut Ui) {
    let (rect, response) = ui.allocate_exact_size(
        vec2(ui.available_width().max(0.0), 28.0),
        Sense::CLICK | Sense::DRAG,
    );
    let timeline = &world.resource::<Session>().timeline;
    let (now, end) = (
        world.resource::<Clock>().tick(),
        timeline.end().max(1) as f64,
    );
    let rail = rect.shrink2(vec2(7.0, 0.0)).x_range();
    let tick_at = |x: f32| {
        (f64::from((x - rail.min) / rail.span().max(1.0)).clamp(0.0, 1.0) * end).round() as u64
    };

    let events = &timeline.history().events;
    marks(
        ui,
        events,
        rect,
        |tick| rail.min + rail.span() * (tick as f64 / end) as f32,
        tick_at,
    );
    let held = widgets::track(ui, rect, &response, (now as f64 / end) as f32);
    let wanted = held.map(|place| ((f64::from(place) * end).round() as u64).min(timeline.end()));

    if let Some(pointer) = response.hover_pos().filter(|_| wanted.is_none())
        && let Some(event) = events.notable_before(tick_at(pointer.x + 3.0) + 1)
        && event.tick >= tick_at(pointer.x - 3.0)
    {
        response.on_hover_text_at_pointer(&*event.text);
    }
    if let Some(tick) = wanted.filter(|&tick| tick != now) {
        go_to(world, tick);
    }
}

/// A mark for each notable event, leaving out those that would crowd the last.
fn marks(
    ui: &Ui,
    events: &Events,
    rect: egui::Rect,
    x_of: impl Fn(u64) -> f32,
    tick_at: impl Fn(f32) -> u64,
) {
    const SPACING: f32 = 4.0;
    let mut after = 0;
    while let Some(event) = events.notable_after(after) {
        let x = x_of(event.tick);
        ui.painter().vline(
            x,
            rect.top() + 1.0..=rect.top() + 8.0,
            Stroke::new(2.0, theme::ORANGE),
        );
        after = tick_at(x + SPACING).saturating_sub(1).max(event.tick);
    }
}
