//! What a person can ask of the run on screen. Requests are carried out in order, once a frame.

use std::{collections::VecDeque, path::PathBuf};

use bevy::prelude::*;

use crate::lab::{
    demo::Demo,
    input::Input,
    library::Origin,
    scene::Scene,
    setup::{Changes, Setup},
    timeline::Timeline,
};

type Editor = dyn FnOnce(&Setup) -> Option<Setup> + Send + Sync;

/// Something to be done to the run on screen, as the bars and keys ask for it.
pub enum Request {
    /// Loads a scene and opens it, unless it is bad.
    Open(Origin),
    /// Opens a scene that is already in hand.
    Show(Scene, Origin),
    /// Opens a scene for a while. The open run is set aside, whole, until [`Return`](Self::Return).
    Visit(Scene),
    /// Brings back the run that a visit set aside, if there is one.
    Return,
    /// Back to the menu.
    Close,
    /// Writes the run, with its actions, to this file.
    Save(PathBuf),
    /// Lets time pass.
    Play,
    /// Stops time.
    Pause,
    /// One tick on, and pauses.
    Step,
    /// One tick back, and pauses.
    StepBack,
    /// To this tick, in the past or not.
    Seek(u64),
    /// To the next notable event, running on until there is one if need be.
    NextEvent,
    /// Back to the notable event before this tick.
    LastEvent,
    /// As a multiple of the demo's own rate.
    Speed(f64),
    /// From tick 0, with the present settings and no actions.
    Restart,
    /// A restart on this seed.
    Seed(u64),
    /// A restart on a seed picked at random.
    NewSeed,
    /// Stops loading, seeking or thinking.
    Cancel,
    /// Takes back the latest action or change of a setting.
    Undo,
    /// Does again what was undone.
    Redo,
    /// Records an action at the present tick. See [`Controls::act`].
    Act(Input),
    /// Puts another scene of the same demo in place of the open one, as an import does. It can be
    /// undone, and what it replaces stays in My work.
    Replace(Scene),
    /// Tells the run something that nobody did, such as the time, so it is neither saved nor undone.
    Tell(Input),
    /// Gives the run a twin to flip to, or takes it away.
    Twin(Option<Box<Timeline>>),
    /// Swaps the run and its twin on the stage.
    Flip,
    /// Changes settings by their paths, as `--set` does.
    Set(Changes),
    /// Changes the setup as a whole. See [`Controls::edit`].
    Edit(Box<Editor>),
}

/// One drag, or one spell of typing. What is done within it is undone in one step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Gesture(pub u64);

/// The one way in which a view changes a run.
#[derive(Resource, Default)]
pub struct Controls {
    pub(super) queue: VecDeque<(Request, Option<Gesture>)>,
    /// Kept up to date by the shell.
    pub gesture: Option<Gesture>,
}

impl Controls {
    /// Queues a request, to be carried out before the next frame is drawn.
    pub fn send(&mut self, request: Request) {
        self.queue.push_back((request, self.gesture));
    }

    /// Does one of the demo's actions.
    pub fn act<D: Demo>(&mut self, action: D::Action) {
        self.send(Request::Act(Input::action(&action)));
    }

    /// Changes the latest setup. Like any change of a setting, it can be undone.
    pub fn edit<D: Demo>(&mut self, edit: impl FnOnce(&mut D::Setup) + Send + Sync + 'static) {
        self.send(Request::Edit(Box::new(|setup| setup.edited::<D>(edit))));
    }

    /// Whether every request has been carried out.
    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }
}

/// Something to tell the person.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Notice {
    /// That something worked, such as a save.
    Done(String),
    /// A move that the demo would not take.
    Refused(String),
    /// Stays until it is dismissed.
    Problem(String),
    /// The person's work could not be kept, so they are offered a file of it.
    Unsaved(String),
    /// Worth reading though nothing failed. It stays until it is dismissed.
    Remark(String),
}

/// Notices that have not been shown yet.
#[derive(Resource, Debug, Default)]
pub struct Notices(pub Vec<Notice>);

impl Notices {
    /// Says briefly that something worked.
    pub fn done(&mut self, text: impl ToString) {
        self.0.push(Notice::Done(text.to_string()));
    }

    /// Says briefly why a move was not taken.
    pub fn refused(&mut self, text: impl ToString) {
        self.0.push(Notice::Refused(text.to_string()));
    }

    /// Says something that stays until it is dismissed.
    pub fn remark(&mut self, text: impl ToString) {
        self.0.push(Notice::Remark(text.to_string()));
    }

    /// Reports a failure, which stays until it is dismissed.
    pub fn problem(&mut self, text: impl ToString) {
        self.0.push(Notice::Problem(text.to_string()));
    }
}
