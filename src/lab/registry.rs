//! The list of demos, with their types erased.

use std::sync::OnceLock;

use bevy::prelude::*;
use itertools::Itertools;

use super::{
    contest::Contest,
    demo::{Demo, Export, Info, Length},
    input::Input,
    refusal::Refusal,
    ron_text,
    setup::Setup,
};

/// A demo with its types erased, so that one list can hold them all.
#[derive(Debug, Clone, Copy)]
pub struct Entry {
    #[doc(hidden)]
    pub info: &'static Info,
    #[doc(hidden)]
    pub simulation: fn(&mut App),
    #[doc(hidden)]
    pub view: &'static [fn(&mut App)],
    #[doc(hidden)]
    pub default_setup: fn() -> Setup,
    #[doc(hidden)]
    pub topics: &'static str,
    #[doc(hidden)]
    pub sources: &'static [&'static str],
    #[doc(hidden)]
    pub exports: &'static [Export],
    #[doc(hidden)]
    pub contest: Option<Contest>,
    #[doc(hidden)]
    pub resumes: bool,
    #[doc(hidden)]
    pub is_random: bool,
    #[doc(hidden)]
    pub trial_ticks: u64,
    #[doc(hidden)]
    pub length: fn(&Setup) -> Length,
    #[doc(hidden)]
    pub time_of_day: fn(jiff::Zoned) -> Option<Input>,
    pub(super) check_action: fn(&str) -> Result<(), ron_text::Mistake>,
}

impl Entry {
    /// The entry to pass to [`run`](crate::run).
    pub const fn of<D: Demo>() -> Self {
        Self {
            info: &D::INFO,
            simulation: D::SIMULATION,
            view: D::VIEW,
            default_setup: || Setup::new::<D>(D::Setup::default()),
            topics: D::TOPICS,
            sources: D::SOURCES,
            exports: D::EXPORTS,
            contest: D::CONTEST,
            resumes: D::RESUMES,
            is_random: D::IS_RANDOM,
            trial_ticks: D::TRIAL_TICKS,
            length: |setup| setup.get().map_or(D::INFO.length, D::length),
            time_of_day: |now| D::time_of_day(now).as_ref().map(Input::action),
            check_action: |text| ron_text::parse::<D::Action>(text).map(drop),
        }
    }

    /// What scenes and the command line call the demo.
    pub fn id(&self) -> &'static str {
        self.info.bundled.id
    }

    /// Whether a recorded input is something that a person played. The time of day is not.
    pub fn is_move(&self, input: &Input) -> bool {
        !matches!(input, Input::Set(_)) && (self.time_of_day)(jiff::Zoned::default()).is_none()
    }

    /// Whether people can write a part of it themselves.
    pub fn takes_scripts(&self) -> bool {
        !(self.default_setup)().slots().is_empty()
    }

    /// Whether its runs have ticks to play and rewind.
    pub fn has_clock(&self) -> bool {
        self.info.length != Length::Timeless
    }
}

/// Every demo that the program knows.
#[derive(Resource, Debug, Clone, Copy)]
pub struct Registry(pub &'static [Entry]);

static OF_PROGRAM: OnceLock<Registry> = OnceLock::new();

impl Registry {
    /// The first that [`with`](Self::with) made, for where none can be passed.
    pub(super) fn of_program() -> Self {
        OF_PROGRAM.get().copied().unwrap_or(Self(&[]))
    }

    /// With more demos in front. It is made once in a program, and never freed.
    pub fn with(self, own: &[Entry]) -> Result<Self, Refusal> {
        let all = [own, self.0].concat();
        match all.iter().map(Entry::id).duplicates().next() {
            Some(id) => Err(Refusal::new(format!("two demos have the id `{id}`"))),
            None => Ok(Self(all.leak())).inspect(|&all| _ = OF_PROGRAM.set(all)),
        }
    }

    /// The demo with this id.
    pub fn get(self, id: &str) -> Option<&'static Entry> {
        self.0.iter().find(|demo| demo.id() == id)
    }

    /// The ids, as a list for an error message.
    pub fn ids(self) -> String {
        let ids: Vec<_> = self.0.iter().map(Entry::id).collect();
        ids.join(", ")
    }
}
