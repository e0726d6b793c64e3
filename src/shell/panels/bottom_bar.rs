//! The bottom bar: the narration, the transport and the scrubber.

use bevy::prelude::*;
use bevy_egui::egui::{self, Button, RichText, Sense, Stroke, Ui, vec2};

use super::{TickNames, go_to, send};
use crate::{
    lab::{
        clock::Clock,
        history::Events,
        running::Running,
        session::{Request, Session},
        simulation,
        words::figure,
    },
    shell::{
        arrangement::{Arrangement, Shape, Summons},
        notices::WORTH_MENTIONING,
        theme, widgets,
    },
};

const SPEEDS: [f64; 9] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 10.0, 30.0, 100.0];

/// Of the row of buttons, in points.
const ROW: f32 = 28.0;

/// The narration's size in points, and its lines. They are kept however short a sentence is, so that
/// the stage does not jump.
fn narration_room(world: &World, shape: Shape) -> (f32, usize) {
    match (shape, world.resource::<Arrangement>().projector) {
        (Shape::Wide, true) => (22.0, 2),
        (Shape::Wide, false) | (Shape::Low, true) => (15.0, 2),
        (Shape::Low, false) => (theme::TEXT_SIZE, 2),
        (Shape::Narrow, _) => (theme::TEXT_SIZE, 4),
    }
}

fn narration_height((size, lines): (f32, usize)) -> f32 {
    (size * 1.25 * lines as f32).ceil()
}

fn has_transport(world: &World) -> bool {
    !world.resource::<Arrangement>().projector && world.resource::<Session>().demo().has_clock()
}

/// Between the narration and the transport, in points.
fn gap(shape: Shape) -> f32 {
    if shape == Shape::Wide { 8.0 } else { 4.0 }
}

/// Inside its margins, in points.
pub(in crate::shell) fn height(world: &World, shape: Shape) -> f32 {
    let transport = if has_transport(world) {
        gap(shape) + ROW
    } else {
        0.0
    };
    narration_height(narration_room(world, shape)) + transport
}

pub(in crate::shell) fn show(world: &mut World, ui: &mut Ui, shape: Shape) {
    ui.spacing_mut().item_spacing.y = gap(shape);
    let room = narration_room(world, shape);
    let size = vec2(ui.available_width(), narration_height(room));
    let (mut rect, _) = ui.allocate_exact_size(size, Sense::hover());
    if world.resource::<Arrangement>().projector {
        rect.max.x = projector_buttons(world, ui, rect, shape) - 8.0;
    }
    if has_transport(world) && world.resource::<Running>().has_predictions() {
        let place = egui::Align2::RIGHT_CENTER.align_size_within_rect(vec2(76.0, ROW), rect);
        if (ui
            .place(place, Button::new("Predict"))
            .on_hover_text("Guess what comes next, and be told"))
        .clicked()
        {
            world.resource_mut::<Arrangement>().summons = Some(Summons::Predict);
        }
        rect.max.x = place.left() - 8.0;
    }
    narration(world, ui, rect, room);
    if has_transport(world) {
        ui.horizontal(|ui| {
            buttons(world, ui, shape);
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                speed(world, ui, shape);
                let time = TickNames::of(world).name(world.resource::<Clock>().tick());
                let width = if shape == Shape::Narrow { 54.0 } else { 72.0 };
                ui.add_sized([width, ROW], egui::Label::new(widgets::dim(time)).extend());
                scrubber(world, ui);
            });
        });
    }
}

/// The way out of full screen, and Play, at the right of `bar`. Gives where they start.
fn projector_buttons(world: &mut World, ui: &mut Ui, bar: egui::Rect, shape: Shape) -> f32 {
    let layout = match shape {
        Shape::Narrow => egui::Layout::top_down(egui::Align::Max),
        _ => egui::Layout::right_to_left(egui::Align::Center),
    };
    let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(bar).layout(layout));
    let mut button = |text, help| {
        let button = Button::new(text).min_size(vec2(66.0, ROW));
        ui.add(button).on_hover_text(help).clicked()
    };
    if button("Leave", "Leave full screen (Esc)") {
        world.resource_mut::<Arrangement>().projector = false;
    }
    let (label, toggle) = play_or_pause(world);
    if world.resource::<Session>().demo().has_clock() && button(label, PLAY_HELP) {
        send(world, toggle);
    }
    ui.min_rect().left()
}

const PLAY_HELP: &str = "Play or pause (Space)";

fn play_or_pause(world: &World) -> (&'static str, Request) {
    match world.resource::<Session>().transport.playing {
        true => ("Pause", Request::Pause),
        false => ("Play", Request::Play),
    }
}

fn narration(world: &mut World, ui: &mut Ui, rect: egui::Rect, (size, lines): (f32, usize)) {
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
            job.wrap.max_rows = lines;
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

fn buttons(world: &mut World, ui: &mut Ui, shape: Shape) {
    let (label, toggle) = play_or_pause(world);
    let is_narrow = shape == Shape::Narrow;
    let (small, large) = if is_narrow {
        (30.0, 52.0)
    } else {
        (34.0, 62.0)
    };
    let symbol = |text: &str| Button::new(RichText::new(text).size(17.0));
    ui.spacing_mut().item_spacing.x = if is_narrow { 4.0 } else { 6.0 };
    ui.spacing_mut().button_padding = vec2(2.0, 2.0);
    for (button, width, help, request) in [
        (Button::new("⏮"), small, "Restart (Home)", Request::Restart),
        (symbol("‹"), small, "One tick back (,)", Request::StepBack),
        (widgets::lit_button(label, true), large, PLAY_HELP, toggle),
        (symbol("›"), small, "One tick on (.)", Request::Step),
    ] {
        if ui
            .add_sized([width, ROW], button)
            .on_hover_text(help)
            .clicked()
        {
            send(world, request);
        }
    }
    ui.spacing_mut().button_padding = vec2(if is_narrow { 4.0 } else { 8.0 }, 4.0);
    ui.add_space(if is_narrow { 0.0 } else { 4.0 });
}

fn speed(world: &mut World, ui: &mut Ui, shape: Shape) {
    let present = world.resource::<Session>().transport.speed;
    let name = |speed| format!("{}×", figure(speed));
    let width = match shape {
        Shape::Narrow => widgets::text_width(ui, &name(present)) + 26.0,
        _ => 76.0,
    };
    let menu = widgets::dropdown(ui, &name(present), width, |ui| {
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
        vec2(ui.available_width().max(0.0), ROW),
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
