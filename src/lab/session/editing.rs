//! What actions and changes of settings do to the open run, and how they are undone.

use std::mem;

use bevy::prelude::*;

use super::{
    Loading, Session,
    controls::Gesture,
    restarting::Restart,
    undo::{Edit, Step, Version, Way},
};
use crate::lab::{
    input::{Input, Timed},
    refusal::Refusal,
    settings::Applies,
    setup::{Changes, Setup},
    simulation,
};

impl Session {
    /// The setup that an edit builds on: the one about to start, else the latest of this run with
    /// whatever has been painted on it.
    pub(super) fn latest_setup(&self, world: &mut World) -> Setup {
        match world.get_resource::<Loading>() {
            Some(loading) => loading.scene.setup.clone(),
            None => {
                let setup = self.timeline.latest_setup(world);
                simulation::with_painting(world, setup)
            }
        }
    }

    /// Applies an input, as a step that can be undone. In the past, that displaces the old future.
    pub(super) fn act(
        &mut self,
        world: &mut World,
        input: Input,
        edit: Option<Edit>,
        gesture: Option<Gesture>,
    ) -> Result<(), Refusal> {
        let recording = self.timeline.recording();
        let (first, actions) = (recording.applied, recording.future().to_vec());
        let is_move = !matches!(input, Input::Set(_));
        let branches_off = self.has_played(&actions);
        if branches_off {
            self.flush(world);
        }
        self.timeline.act(world, input)?;
        let step = Step {
            edit,
            other: (is_move || !actions.is_empty()).then_some(Version::Ending { first, actions }),
            autosave: branches_off.then(|| mem::take(&mut self.autosave)),
        };
        self.undo.push(step, gesture);
        self.autosave.note_work();
        Ok(())
    }

    /// Whether dropping these actions would drop moves from My work.
    pub(super) fn has_played(&self, actions: &[Timed]) -> bool {
        let mut inputs = actions.iter().map(|action| &action.input);
        self.autosave.holds_work() && inputs.any(|input| self.demo().is_move(input))
    }

    /// Moves from the latest setup to `after`, in the way that the settings which differ apply.
    pub(super) fn edit(
        &mut self,
        world: &mut World,
        before: Setup,
        after: Setup,
        gesture: Option<Gesture>,
    ) -> Result<(), Refusal> {
        let patch = before.patch_to(&after);
        if patch.is_empty() {
            return Ok(());
        }
        let effect = before.effect(&patch);
        let edit = Edit::new(before, after.clone());
        if effect == Applies::Restart || world.contains_resource::<Loading>() {
            after.validate()?;
            let scene = self.afresh(world, after);
            self.restart(world, scene, Restart::editing(edit, gesture));
        } else if effect == Applies::Live {
            self.act(world, Input::Set(patch), Some(edit), gesture)?;
        } else {
            // Looking at a run in another way is not something to undo.
            let changes = edit.before.changes_to(&after);
            self.timeline.restyle(world, &changes)?;
            match after.authored(&changes).is_empty() {
                true => self.autosave.note_change(),
                false => self.autosave.note_work(),
            }
        }
        Ok(())
    }

    pub(super) fn retrace(&mut self, world: &mut World, way: Way) -> Result<(), Refusal> {
        let Some(step) = self.undo.next(way) else {
            return Ok(());
        };
        match (&step.other, &step.edit, way) {
            (Some(Version::Run(_)), ..) => return self.return_to_run(world, way),
            (Some(Version::Ending { .. }), ..) => self.swap_endings(world, way),
            (None, Some(edit), Way::Undo) => self.reapply(world, &edit.back().clone(), way)?,
            (None, Some(edit), Way::Redo) => {
                self.reapply(world, &edit.before.changes_to(&edit.after), way)?;
            }
            (None, None, _) => {}
        }
        self.autosave.note_work();
        Ok(())
    }

    /// Changes live settings after the run's last action, so that none is displaced.
    fn reapply(&mut self, world: &mut World, changes: &Changes, way: Way) -> Result<(), Refusal> {
        let last = self.timeline.last_setup(world);
        let input = Input::Set(last.patch_to(&last.with(changes)?));
        let recording = self.timeline.recording();
        match recording.future().last() {
            None => self.timeline.act(world, input)?,
            Some(&Timed { tick, .. }) => {
                let end = recording.actions.len();
                self.timeline
                    .rewrite(world, end, vec![Timed { tick, input }]);
                self.transport.seek(&mut self.timeline, world, tick);
            }
        }
        self.undo.take(way);
        Ok(())
    }

    fn swap_endings(&mut self, world: &mut World, way: Way) {
        if self
            .undo
            .next(way)
            .is_some_and(|step| step.autosave.is_some())
        {
            self.flush(world);
        }
        let Some(Step {
            other: Some(Version::Ending { first, actions }),
            autosave,
            ..
        }) = self.undo.take(way)
        else {
            return;
        };
        if let Some(autosave) = autosave {
            mem::swap(autosave, &mut self.autosave);
        }
        let restored_end = actions.last().map(|action| action.tick);
        *actions = self.timeline.rewrite(world, *first, mem::take(actions));
        let tick = match way {
            Way::Undo => actions.first().map(|action| action.tick),
            Way::Redo => restored_end,
        };
        if let Some(tick) = tick {
            self.transport.seek(&mut self.timeline, world, tick);
        }
        // It stays there, so that what was undone can be seen.
        self.hold = way == Way::Undo;
    }
}
