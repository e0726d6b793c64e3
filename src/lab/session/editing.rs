//! What actions, changes of settings, undo and redo do to the open run.

use bevy::prelude::*;

use super::{Loading, Session, autosave::Autosave, controls::Gesture, undo::Step};
use crate::lab::{
    refusal::Refusal,
    script::{Input, Timed},
    settings::Applies,
    setup::{Changes, Setup},
};

impl Session {
    /// The setup that an edit builds on: the one about to start, else the latest of this run.
    pub(super) fn latest_setup(&self, world: &World) -> Setup {
        match world.get_resource::<Loading>() {
            Some(loading) => loading.scene.setup.clone(),
            None => self.timeline.latest_setup(world),
        }
    }

    pub(super) fn act(
        &mut self,
        world: &mut World,
        input: Input,
        authored: bool,
        gesture: Option<Gesture>,
    ) -> Result<(), Refusal> {
        let first = self.apply(world, input)?;
        let actions = self.timeline.script().actions[first..=first].to_vec();
        self.undo.push(Step::Moves { first, actions }, gesture);
        self.autosave.in_actions |= authored;
        self.autosave.touch(authored);
        Ok(())
    }

    /// Gives the input's number in the script.
    fn apply(&mut self, world: &mut World, input: Input) -> Result<usize, Refusal> {
        let kept = self.timeline.script().applied;
        let ahead = self.timeline.authored_ahead();
        if !self.timeline.script().future().is_empty() {
            self.set_work_aside(world);
        }
        let ahead = (!ahead.is_empty()).then_some(Input::Set(ahead));
        for input in ahead.into_iter().chain([input]) {
            self.timeline.act(world, input)?;
            self.undo.keep_moves(kept);
        }
        Ok(self.timeline.script().applied - 1)
    }

    /// Moves to `wanted`, as a step that can be undone.
    pub(super) fn edit(
        &mut self,
        world: &mut World,
        wanted: &Setup,
        gesture: Option<Gesture>,
    ) -> Result<(), Refusal> {
        let before = self.latest_setup(world);
        let forth = before.changes_to(wanted);
        if forth.is_empty() {
            return Ok(());
        }
        // Looking at a run in another way is not something to undo.
        if self.change(world, &forth)? != Applies::View {
            let back = wanted.changes_to(&before);
            self.undo.push(Step::Edit { back, forth }, gesture);
        }
        Ok(())
    }

    fn change(&mut self, world: &mut World, changes: &Changes) -> Result<Applies, Refusal> {
        let setup = self.latest_setup(world).with(changes)?;
        let authored = !setup.authored(changes).is_empty();
        let effect = setup.effect(changes);
        match effect {
            _ if world.contains_resource::<Loading>() => self.restart(world, setup, None),
            Applies::Restart => self.restart(world, setup, None),
            Applies::Live => drop(self.apply(world, Input::Set(changes.clone()))?),
            Applies::View => self.timeline.restyle(world, changes)?,
        }
        if self.is_twin_on_stage() != Some(true) {
            self.autosave.touch(authored);
        }
        Ok(effect)
    }

    pub(super) fn restart(&mut self, world: &mut World, setup: Setup, seed: Option<u64>) {
        let earlier = world.remove_resource::<Loading>();
        if earlier.is_none() {
            self.set_work_aside(world);
        }
        let base = earlier
            .as_ref()
            .map_or(self.timeline.scene(), |loading| &loading.scene);
        let mut scene = base.afresh(setup);
        scene.seed = seed.unwrap_or(scene.seed);
        let mut loading = Loading::start(scene, None);
        loading.waiting = earlier.map(|earlier| earlier.waiting).unwrap_or_default();
        world.insert_resource(loading);
    }

    pub(super) fn reseed(&mut self, world: &mut World, seed: u64) -> Result<(), Refusal> {
        let setup = self.latest_setup(world);
        let reseeded = setup.reseeded();
        if !setup.changes_to(&reseeded).is_empty() {
            self.close_autosave(world);
            self.edit(world, &reseeded, None)?;
            self.autosave = Autosave::default();
        }
        self.restart(world, reseeded, Some(seed));
        Ok(())
    }

    /// Before actions are dropped: if they hold authored work, its autosave is left as it stands.
    fn set_work_aside(&mut self, world: &mut World) {
        if self.autosave.in_actions {
            self.close_autosave(world);
        }
    }

    fn close_autosave(&mut self, world: &mut World) {
        self.flush(world);
        self.autosave = Autosave::default();
    }

    pub(super) fn undo(&mut self, world: &mut World) -> Result<(), Refusal> {
        match self.undo.undo() {
            Some(Step::Edit { back, .. }) => drop(self.change(world, &back)?),
            Some(Step::Moves { first, actions }) => {
                let tick = actions[0].tick;
                self.timeline.rewrite(world, first, &[], tick);
                self.go_and_hold(world, tick);
            }
            None => {}
        }
        Ok(())
    }

    pub(super) fn redo(&mut self, world: &mut World) -> Result<(), Refusal> {
        match self.undo.redo() {
            Some(Step::Edit { forth, .. }) => drop(self.change(world, &forth)?),
            Some(Step::Moves { actions, .. }) => {
                // Whatever was undone and redone since, the move goes back in at its own tick.
                let script = &self.timeline.script().actions;
                let tick = actions[0].tick;
                let first = script.partition_point(|action| action.tick <= tick);
                let edits = script[first..]
                    .iter()
                    .filter_map(|action| match &action.input {
                        Input::Set(changes) => Some(changes.clone()),
                        Input::Do(_) => None,
                    });
                let edits: Changes = edits.flatten().collect();
                let kept = (!edits.is_empty()).then_some(Timed {
                    tick,
                    input: Input::Set(edits),
                });
                self.undo.renumber_latest(first + kept.iter().len());
                let rest: Vec<_> = kept.into_iter().chain(actions.iter().cloned()).collect();
                self.timeline.rewrite(world, first, &rest, tick);
                self.transport
                    .seek(&mut self.timeline, world, actions[actions.len() - 1].tick);
                self.autosave.touch(false);
            }
            None => {}
        }
        Ok(())
    }

    /// Goes to `tick` and stays there, so that what was undone can be seen.
    fn go_and_hold(&mut self, world: &mut World, tick: u64) {
        self.transport.seek(&mut self.timeline, world, tick);
        self.hold = true;
        self.autosave.touch(false);
    }
}
