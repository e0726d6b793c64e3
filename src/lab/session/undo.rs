//! The undo stack. A step keeps whatever it displaced, so nothing that it did is for good.

use std::sync::OnceLock;

use super::{autosave::Autosave, controls::Gesture};
use crate::lab::{
    input::{Input, Timed},
    scene::Scene,
    setup::{Changes, Setup},
};

/// The most steps that can be undone.
const DEPTH: usize = 1000;
/// In a saved run, changes to the same settings this few ticks apart are taken for one drag.
const DRAG_GAP: u64 = 30;

/// One thing that a person did. It has an edit, another version of the run, or both.
#[derive(Debug, Default)]
pub(super) struct Step {
    pub edit: Option<Edit>,
    /// Undo and redo both swap this for the present run. Without it, they reverse the edit or make
    /// it again, as the run goes on.
    pub other: Option<Version>,
    /// Where the other version is autosaved, if that is not where the present one is.
    pub autosave: Option<Autosave>,
}

/// A change to the setup.
#[derive(Debug)]
pub(super) struct Edit {
    pub before: Setup,
    pub after: Setup,
    back: OnceLock<Changes>,
}

#[derive(Debug)]
pub(super) enum Version {
    /// The same run up to the action numbered `first`, and then these.
    Ending { first: usize, actions: Vec<Timed> },
    /// A run with another start.
    Run(Scene),
}

impl Edit {
    pub fn new(before: Setup, after: Setup) -> Self {
        Self {
            before,
            after,
            back: OnceLock::new(),
        }
    }

    /// The changes that would undo it.
    pub fn back(&self) -> &Changes {
        self.back
            .get_or_init(|| self.after.changes_to(&self.before))
    }
}

impl Step {
    /// Whether undoing this would undo `next` as well, were they one.
    fn can_take_in(&self, next: &Self) -> bool {
        use Version::*;
        next.autosave.is_none()
            && matches!(
                (&self.other, &next.other),
                (_, None)
                    | (Some(Ending { .. }), Some(Ending { .. }))
                    | (Some(Run(_)), Some(Run(_)))
            )
    }
}

#[derive(Debug, Default)]
#[doc(hidden)]
pub struct UndoStack {
    done: Vec<Step>,
    undone: Vec<Step>,
    /// The gesture that made the latest step.
    gesture: Option<Gesture>,
}

/// Which way to go through the stack.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Undo,
    Redo,
}

impl UndoStack {
    /// The steps that a saved run was made by.
    pub(super) fn of(scene: &Scene) -> Self {
        let (mut stack, mut setup) = (Self::default(), scene.setup.clone());
        let mut drags = 0;
        for (first, action) in scene.actions.iter().enumerate() {
            let mut step = Step::default();
            if let Input::Set(changes) = &action.input {
                let Ok(after) = setup.spliced(changes) else {
                    continue;
                };
                step.edit = Some(Edit::new(
                    std::mem::replace(&mut setup, after.clone()),
                    after,
                ));
            } else if scene.demo.is_move(&action.input) {
                let actions = Vec::new();
                step.other = Some(Version::Ending { first, actions });
            } else {
                continue;
            }
            let last = scene.actions[..first].last();
            drags += u64::from(!last.is_some_and(|last| is_one_drag(last, action, &setup)));
            stack.push(step, Some(Gesture(drags)));
        }
        stack.gesture = None;
        stack
    }

    pub(super) fn push(&mut self, step: Step, gesture: Option<Gesture>) {
        let same_gesture = gesture.is_some() && gesture == self.gesture;
        self.gesture = gesture;
        self.undone.clear();
        match self.done.last_mut() {
            Some(last) if same_gesture && last.can_take_in(&step) => {
                last.edit = match (last.edit.take(), step.edit) {
                    (Some(first), Some(next)) => Some(Edit::new(first.before, next.after)),
                    (first, next) => first.or(next),
                };
            }
            _ => self.done.push(step),
        }
        if self.done.len() > DEPTH {
            self.done.remove(0);
        }
    }

    /// The step that going this way would take.
    pub(super) fn next(&self, way: Way) -> Option<&Step> {
        match way {
            Way::Undo => self.done.last(),
            Way::Redo => self.undone.last(),
        }
    }

    /// Moves that step to the other side, for what it displaces to be put in it.
    pub(super) fn take(&mut self, way: Way) -> Option<&mut Step> {
        self.gesture = None;
        let (from, to) = match way {
            Way::Undo => (&mut self.done, &mut self.undone),
            Way::Redo => (&mut self.undone, &mut self.done),
        };
        to.push(from.pop()?);
        to.last_mut()
    }

    /// Whether any step, done or undone, counts on the present run's actions staying as they are.
    pub(super) fn needs_actions(&self) -> bool {
        [&self.done, &self.undone].into_iter().any(|steps| {
            let nearest = steps.iter().rev().find_map(|step| step.other.as_ref());
            matches!(nearest, Some(Version::Ending { .. }))
        })
    }

    /// The changes that would undo the latest edit.
    pub fn latest_edit(&self) -> Option<&Changes> {
        let mut edits = self.done.iter().rev().filter_map(|step| step.edit.as_ref());
        edits.next().map(Edit::back)
    }

    /// Whether there is a step to take back.
    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    /// Whether there is an undone step to do again.
    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }
}

fn is_one_drag(last: &Timed, next: &Timed, setup: &Setup) -> bool {
    let (Input::Set(a), Input::Set(b)) = (&last.input, &next.input) else {
        return false;
    };
    next.tick - last.tick <= DRAG_GAP && a.keys().eq(b.keys()) && setup.authored(b).is_empty()
}
