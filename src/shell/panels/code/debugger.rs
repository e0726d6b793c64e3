//! Steps through a script's decisions, line by line and in both directions.

use std::{collections::BTreeSet, sync::Arc};

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Modifiers, Panel, Ui};

use super::{
    listing::{self, Lit},
    pursuit::{Landing, Pursuit},
    values,
};
use crate::{
    lab::{
        hunt::{Found, Hunt, Place},
        script::{
            Scripts, Seat,
            stepping::{Stride, Way, stride},
        },
        session::{self, Notices, Request, Session},
        setup::Slot,
        task::{Task, finished},
        words::grouped,
    },
    shell::{
        panels::{go_to, send},
        theme, widgets,
    },
};

/// The share of the room under the buttons that the variables take.
const VALUES_SHARE: f32 = 0.42;

const MOVES: [(Stride, Way, (&str, &str)); 7] = [
    (
        Stride::Breakpoint,
        Way::Back,
        (
            "◂ ●",
            "Back to a breakpoint, in this decision or an earlier one (Shift+F9)",
        ),
    ),
    (
        Stride::Over,
        Way::Back,
        ("◂ Over", "Back a line, passing over calls (Shift+F8)"),
    ),
    (
        Stride::Into,
        Way::Back,
        ("◂ Step", "Back a line, into calls too (Shift+F7)"),
    ),
    (
        Stride::Into,
        Way::On,
        ("Step ▸", "On a line, into calls too (F7)"),
    ),
    (
        Stride::Over,
        Way::On,
        ("Over ▸", "On a line, passing over calls (F8)"),
    ),
    (
        Stride::Out,
        Way::On,
        ("Out ▸", "On to where this function has returned"),
    ),
    (
        Stride::Breakpoint,
        Way::On,
        (
            "● ▸",
            "On to a breakpoint, in this decision or a later one (F9)",
        ),
    ),
];

#[derive(Default)]
pub(super) struct Debugger {
    pursuit: Option<Pursuit>,
    /// The decision that the run is on its way to.
    goal: Option<(Place, Landing)>,
    hunt: Option<(Task<Found>, Landing)>,
    /// The step that the listing was last scrolled to.
    seen: Option<(Place, usize)>,
}

impl Debugger {
    /// Pauses on the script's latest decision, or on its first if it has made none.
    pub fn enter(&mut self, world: &mut World, seat: &'static str, landing: Landing) {
        *self = default();
        match world.resource::<Scripts>().seat(seat) {
            Some(Seat {
                tick, decisions, ..
            }) if !decisions.is_empty() => {
                let index = if landing == Landing::End {
                    decisions.len() - 1
                } else {
                    0
                };
                self.go(world, Place { tick: *tick, index }, landing);
            }
            _ => self.look(world, seat, Way::On, BTreeSet::new()),
        }
    }

    fn go(&mut self, world: &mut World, place: Place, landing: Landing) {
        self.goal = Some((place, landing));
        go_to(world, place.tick);
    }

    /// For another decision: the nearest, or the nearest that reaches one of `lines`.
    fn look(&mut self, world: &mut World, seat: &'static str, way: Way, lines: BTreeSet<u16>) {
        let landing = match way {
            _ if lines.is_empty() => Landing::Start,
            Way::On => Landing::FirstBreakpoint,
            Way::Back => Landing::LastBreakpoint,
        };
        let from = self.pursuit.as_ref().map(|pursuit| pursuit.place);
        let hunt = Hunt {
            seat,
            from,
            way,
            lines,
        };
        let task = world.resource_scope(|world, it: Mut<Session>| hunt.start(&it.timeline, world));
        self.hunt = Some((task, landing));
        send(world, Request::Pause);
    }

    pub fn show(
        &mut self,
        world: &mut World,
        ui: &mut Ui,
        slot: &Slot,
        breakpoints: &mut BTreeSet<u16>,
    ) {
        self.follow_hunt(world);
        let seat = world.resource::<Scripts>().seat(slot.seat).cloned();
        let session = world.resource::<Session>();
        let is_playing = session.transport.playing && !session.timeline.is_over(world);
        if session::is_settled(world) {
            self.follow_run(seat.as_ref().filter(|_| !is_playing));
        }
        if self
            .pursuit
            .as_mut()
            .is_some_and(|it| it.follow(breakpoints))
            || self.goal.is_some()
        {
            ui.ctx().request_repaint();
        }
        self.decisions(world, ui, slot.seat, seat.as_ref(), is_playing);
        let Some(pursuit) = &mut self.pursuit else {
            listing::show(ui, &mut &*slot.script.code, None, breakpoints, |it| {
                it.interactive(false)
            });
            return;
        };
        let wanted = moves(ui);
        let is_last = seat
            .as_ref()
            .is_some_and(|it| pursuit.place.index + 1 == it.decisions.len());
        let fault = seat.and_then(|seat| seat.fault);
        let fault = fault.filter(|_| is_last && pursuit.at + 1 >= pursuit.steps.len());
        let frame = egui::Frame::new().inner_margin(egui::Margin {
            top: 8,
            ..default()
        });
        let foot = Panel::bottom("script values")
            .resizable(false)
            .show_separator_line(false);
        let foot = foot
            .frame(frame)
            .exact_size((ui.available_height() * VALUES_SHARE).max(0.0).round());
        foot.show(ui, |ui| values::show(ui, pursuit, fault.as_ref()));

        let here = Some((pursuit.place, pursuit.at)).filter(|_| !pursuit.steps.is_empty());
        let is_new = std::mem::replace(&mut self.seen, here) != here;
        let lit = pursuit.step().map(|step| Lit {
            line: step.line.into(),
            colour: if step.is_return {
                theme::GREEN
            } else {
                theme::YELLOW
            },
            sign: if step.is_return { "↩" } else { "▶" },
            is_new,
        });
        let lit = fault.map(|fault| Lit::fault(fault.line, is_new)).or(lit);
        let code = pursuit.decision.code().clone();
        listing::show(ui, &mut &*code, lit, breakpoints, |it| {
            it.interactive(false)
        });
        if let Some((kind, way)) = wanted.filter(|_| !pursuit.steps.is_empty()) {
            ui.ctx().request_repaint();
            match (
                stride(&pursuit.steps, pursuit.at, kind, way, breakpoints),
                kind,
                way,
            ) {
                (Some(step), ..) => pursuit.at = step,
                (_, Stride::Breakpoint, _) if breakpoints.is_empty() => {
                    (world.resource_mut::<Notices>())
                        .refused("Click a line's number to set a breakpoint.");
                }
                (_, Stride::Breakpoint, _) => self.look(world, slot.seat, way, breakpoints.clone()),
                (.., Way::On) => pursuit.at = pursuit.steps.len() - 1,
                (.., Way::Back) => pursuit.at = 0,
            }
        }
    }

    fn follow_hunt(&mut self, world: &mut World) {
        let Some((task, landing)) = self.hunt.take() else {
            return;
        };
        let mut task = Some(task);
        let nothing = match landing {
            Landing::FirstBreakpoint => "No later decision reaches a breakpoint.",
            Landing::LastBreakpoint => "No earlier decision reaches a breakpoint.",
            Landing::Start | Landing::End => "The script makes no later decision.",
        };
        match finished(&mut task) {
            Some(Ok(Some(place))) => self.go(world, place, landing),
            Some(Ok(None)) => world.resource_mut::<Notices>().refused(nothing),
            Some(Err(refusal)) => world.resource_mut::<Notices>().problem(refusal),
            None => self.hunt = task.map(|task| (task, landing)),
        }
    }

    /// Turns to the latest decision at the run's present tick.
    fn follow_run(&mut self, seat: Option<&Seat>) {
        let goal = self.goal.take();
        let Some(seat) = seat.filter(|seat| !seat.decisions.is_empty()) else {
            self.pursuit = None;
            return;
        };
        let present = self.pursuit.as_ref().map(|pursuit| pursuit.place);
        let index = (goal.map(|(place, _)| place).or(present)).map_or(0, |it| it.index);
        let index = index.min(seat.decisions.len() - 1);
        let decision = &seat.decisions[index];
        let is_on_it = |pursuit: &Pursuit| Arc::ptr_eq(&pursuit.decision, decision);
        if goal.is_some() || !self.pursuit.as_ref().is_some_and(is_on_it) {
            let (place, landing) = (
                Place {
                    tick: seat.tick,
                    index,
                },
                goal.unwrap_or_default().1,
            );
            self.pursuit = Some(Pursuit::start(place, decision.clone(), landing));
        }
    }

    /// The row that names the decision, between buttons for the one before and the one after.
    fn decisions(
        &mut self,
        world: &mut World,
        ui: &mut Ui,
        path: &'static str,
        seat: Option<&Seat>,
        is_playing: bool,
    ) {
        if let Some((task, _)) = &self.hunt {
            if widgets::progress(ui, "Looking through the run", task.progress()) {
                self.hunt = None;
            }
            return;
        }
        let here = self.pursuit.as_ref().map(|pursuit| pursuit.place).zip(seat);
        let before = here.and_then(|(Place { tick, index }, seat)| match index.checked_sub(1) {
            Some(index) => Some(Place { tick, index }),
            None => seat.earlier.map(|tick| Place {
                tick,
                index: usize::MAX,
            }),
        });
        let title = match &self.pursuit {
            Some(pursuit) => pursuit.decision.title(),
            None if is_playing => "Pause to step through".to_owned(),
            None => "No decision yet".to_owned(),
        };
        ui.horizontal(|ui| {
            let back = ui.add_enabled(before.is_some(), egui::Button::new("‹"));
            if let Some(place) =
                before.filter(|_| back.on_hover_text("The decision before").clicked())
            {
                self.go(world, place, Landing::Start);
            }
            if ui.button("›").on_hover_text("The next decision").clicked() {
                self.look(world, path, Way::On, BTreeSet::new());
            }
            if let Some((mut place, seat)) = here.filter(|(_, seat)| seat.decisions.len() > 1) {
                let mut number = place.index + 1;
                let picker = egui::DragValue::new(&mut number).range(1..=seat.decisions.len());
                let picker = ui.add(picker.suffix(format!(" of {}", seat.decisions.len())));
                if picker
                    .on_hover_text("Which of this tick's decisions")
                    .changed()
                {
                    place.index = number - 1;
                    self.goal = Some((place, Landing::Start));
                }
            }
            ui.add(egui::Label::new(widgets::strong(title)).truncate());
            if let Some(pursuit) = self
                .pursuit
                .as_mut()
                .filter(|_| ui.available_width() > 120.0)
            {
                scrubber(ui, pursuit);
            }
        });
    }
}

/// Over all the steps of the call, in the rest of the row.
fn scrubber(ui: &mut Ui, pursuit: &mut Pursuit) {
    let all = grouped(pursuit.steps.len() as u64);
    let count = match pursuit.steps.len().checked_sub(1) {
        None => "Tracing…".to_owned(),
        Some(last) => {
            let width = ui.available_width() - widgets::text_width(ui, &format!("{all} of {all}"));
            ui.spacing_mut().slider_width = (width - 12.0).max(0.0);
            let slider = egui::Slider::new(&mut pursuit.at, 0..=last).show_value(false);
            ui.add(slider.smart_aim(false).trailing_fill(true))
                .on_hover_text("Every line that ran");
            format!("{} of {all}", grouped(pursuit.at as u64 + 1))
        }
    };
    ui.add(egui::Label::new(widgets::dim(count)).truncate());
}

/// The buttons, and their keys.
fn moves(ui: &mut Ui) -> Option<(Stride, Way)> {
    let clicked = widgets::button_row(ui, &MOVES.map(|(.., button)| button), None);
    let keys = [
        (Key::F7, Stride::Into),
        (Key::F8, Stride::Over),
        (Key::F9, Stride::Breakpoint),
    ];
    let ways = [(Modifiers::SHIFT, Way::Back), (Modifiers::NONE, Way::On)];
    let pressed = itertools::iproduct!(keys, ways).find_map(|((key, stride), (modifiers, way))| {
        ui.input_mut(|input| input.consume_key(modifiers, key))
            .then_some((stride, way))
    });
    clicked
        .map(|index| (MOVES[index].0, MOVES[index].1))
        .or(pressed)
}
