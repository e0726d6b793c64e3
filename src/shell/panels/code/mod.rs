//! The drawer's Code page: a script's editor, its debugger and its reference.

mod completion;
mod debugger;
mod editor;
mod listing;
mod menu;
pub(in crate::shell) mod pseudocode;
mod pursuit;
mod reference;
mod typing;
mod values;

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use self::{debugger::Debugger, editor::Editor, pursuit::Landing};
use crate::{
    lab::{
        running::Running,
        session::{Playhead, Request, Session},
        settings::BY_SCRIPT,
        setup::{Setup, Slot},
    },
    shell::{
        arrangement::{Arrangement, Sheet},
        script_files, widgets,
    },
};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Mode {
    #[default]
    Write,
    Step,
    Reference,
}

const MODES: [(Mode, (&str, &str)); 3] = [
    (Mode::Write, ("Write", "An edit takes effect as you type")),
    (
        Mode::Step,
        (
            "Step through",
            "Pause, and follow a decision line by line, in either direction",
        ),
    ),
    (
        Mode::Reference,
        ("Reference", "All that this script can see and call"),
    ),
];

#[derive(Resource, Default)]
pub(in crate::shell) struct Code {
    /// The demo and the seat that the rest belongs to.
    shown: (&'static str, &'static str),
    mode: Mode,
    editor: Editor,
    debugger: Debugger,
    /// Lines, by seat.
    breakpoints: BTreeMap<&'static str, BTreeSet<u16>>,
    /// With the revision of the run that it was found at.
    setup: Option<(u64, Setup)>,
}

/// Whether the open demo has pseudocode, or a place for a script.
pub(in crate::shell) fn is_offered(world: &World) -> bool {
    world
        .get_resource::<Running>()
        .is_some_and(|it| it.has_pseudocode() || it.demo.takes_scripts())
}

pub(super) fn show(world: &mut World, ui: &mut Ui) {
    world.resource_scope(|world, mut code: Mut<Code>| code.show(world, ui));
}

/// The script that is running, only to be read. Gives whether there is one.
pub(in crate::shell) fn show_script(world: &World, ui: &mut Ui) -> bool {
    let slots = world.resource::<Running>().setup.slots();
    let slot = slots.iter().find(|slot| slot.is_on);
    slot.map(|slot| listing::show_still(ui, &slot.script.code))
        .is_some()
}

impl Code {
    /// On a phone, half a sheet has no room for both the lines and their variables.
    fn step_through(&mut self, world: &mut World, seat: &'static str, landing: Landing) {
        world.resource_mut::<Arrangement>().sheet = Sheet::Tall;
        self.mode = Mode::Step;
        self.debugger.enter(world, seat, landing);
    }

    fn show(&mut self, world: &mut World, ui: &mut Ui) {
        let revision = world.resource::<Playhead>().revision;
        self.setup.take_if(|(then, _)| *then != revision);
        if self.setup.is_none() {
            self.setup = script_files::latest_setup(world).map(|setup| (revision, setup));
        }
        let Some((_, setup)) = self.setup.clone() else {
            return;
        };
        let slots = setup.slots();
        let Some(slot) = Slot::best(&slots, world.resource::<Arrangement>().seat) else {
            return widgets::scrolled(ui, "pseudocode", |ui| _ = pseudocode::show(world, ui));
        };
        self.turn_to(world.resource::<Session>().demo().id(), slot.seat);
        if !slot.is_on {
            return widgets::scrolled(ui, "pseudocode", |ui| {
                if pseudocode::show(world, ui) {
                    widgets::section(ui, "Write your own");
                }
                offer(world, ui, &setup, &slot);
                menu::show(world, ui, &slots, &slot);
            });
        }
        menu::show(world, ui, &slots, &slot);
        let lit = MODES.iter().position(|&(mode, _)| mode == self.mode);
        if let Some(picked) = widgets::button_row(ui, &MODES.map(|(_, button)| button), lit) {
            self.mode = MODES[picked].0;
            if self.mode == Mode::Step {
                self.step_through(world, slot.seat, Landing::Start);
            }
        }
        let breakpoints = self.breakpoints.entry(slot.seat).or_default();
        match self.mode {
            Mode::Write => {
                if self.editor.show(world, ui, &setup, &slot, breakpoints) {
                    self.step_through(world, slot.seat, Landing::End);
                }
            }
            Mode::Step => self.debugger.show(world, ui, &slot, breakpoints),
            Mode::Reference => reference::show(ui, slot.hook),
        }
    }

    fn turn_to(&mut self, demo: &'static str, seat: &'static str) {
        if self.shown.0 != demo {
            (self.mode, self.breakpoints) = default();
        }
        if self.shown != (demo, seat) {
            (self.editor, self.debugger) = default();
            self.shown = (demo, seat);
        }
    }
}

/// For a slot whose script is not switched on.
fn offer(world: &mut World, ui: &mut Ui, setup: &Setup, slot: &Slot) {
    ui.label(format!(
        "Write {} of your own, in a few lines of Rhai. It runs as you type, and you can step \
         through its decisions in both directions.",
        slot.hook.title
    ));
    let label = match slot.script.code.is_empty() {
        true => "Start with a script that runs".to_owned(),
        false => format!("Go back to {}", slot.script.name),
    };
    let help = format!("Sets “{}” to {BY_SCRIPT}", slot.label);
    let button = widgets::lit_button(&label, true).min_size(egui::vec2(0.0, 34.0));
    if widgets::with_help(ui.add(button), &help).clicked() {
        super::send(world, Request::Set(setup.switching_on(slot)));
        world.resource_mut::<Arrangement>().seat = slot.seat;
    }
}
