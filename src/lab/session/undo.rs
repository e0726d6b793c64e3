//! The undo stack. Edits outlive seeking, restarting and new seeds; moves belong to their run.

use super::controls::Gesture;
use crate::lab::{script::Timed, setup::Changes};

/// The most steps that can be undone.
const DEPTH: usize = 1000;

#[derive(Debug, Clone)]
pub(super) enum Step {
    Edit {
        back: Changes,
        forth: Changes,
    },
    /// Actions, and the number in the script of the first.
    Moves {
        first: usize,
        actions: Vec<Timed>,
    },
}

#[derive(Debug, Default)]
pub struct UndoStack {
    done: Vec<Step>,
    undone: Vec<Step>,
    /// The gesture that made the latest step.
    gesture: Option<Gesture>,
}

impl UndoStack {
    pub(super) fn push(&mut self, step: Step, gesture: Option<Gesture>) {
        let same_gesture = gesture.is_some() && gesture == self.gesture;
        self.gesture = gesture;
        self.undone.clear();
        match (self.done.last_mut().filter(|_| same_gesture), step) {
            (
                Some(Step::Edit { back, forth }),
                Step::Edit {
                    back: older,
                    forth: newer,
                },
            ) => {
                for (path, value) in older {
                    back.entry(path).or_insert(value);
                }
                forth.extend(newer);
            }
            (
                Some(Step::Moves { first, actions }),
                Step::Moves {
                    first: next,
                    actions: more,
                },
            ) if *first + actions.len() == next => {
                actions.extend(more);
            }
            (_, step) => self.done.push(step),
        }
        if self.done.len() > DEPTH {
            self.done.remove(0);
        }
    }

    pub(super) fn undo(&mut self) -> Option<Step> {
        self.gesture = None;
        let step = self.done.pop()?;
        self.undone.push(step.clone());
        Some(step)
    }

    pub(super) fn redo(&mut self) -> Option<Step> {
        let step = self.undone.pop()?;
        self.done.push(step.clone());
        Some(step)
    }

    /// Notes where in the script the moves that were just redone have gone.
    pub(super) fn renumber_latest(&mut self, number: usize) {
        if let Some(Step::Moves { first, .. }) = self.done.last_mut() {
            *first = number;
        }
    }

    /// Forgets the moves that reach past the first `kept` actions, when a new future starts.
    pub(super) fn keep_moves(&mut self, kept: usize) {
        self.done.retain(|step| match step {
            Step::Moves { first, actions } => first + actions.len() <= kept,
            Step::Edit { .. } => true,
        });
    }

    /// Forgets every move, done or undone, for a run that starts again.
    pub(super) fn forget_moves(&mut self) {
        for steps in [&mut self.done, &mut self.undone] {
            steps.retain(|step| matches!(step, Step::Edit { .. }));
        }
    }

    /// The changes that would undo the latest edit.
    pub fn latest_edit(&self) -> Option<&Changes> {
        self.done.iter().rev().find_map(|step| match step {
            Step::Edit { back, .. } => Some(back),
            Step::Moves { .. } => None,
        })
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }
}
