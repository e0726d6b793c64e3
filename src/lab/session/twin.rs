//! A second timeline that can take the original's place on the stage, at the same tick.

use bevy::prelude::*;

use super::{Playhead, Request, Session};
use crate::lab::{refusal::Refusal, scene::Scene, settings::Applies, timeline::Timeline};

pub(super) struct Twin {
    /// Whichever of the two is not on the stage.
    other: Timeline,
    is_on_stage: bool,
}

impl Session {
    /// Whether the twin is on the stage, if there is one. It goes when the original is changed.
    pub fn is_twin_on_stage(&self) -> Option<bool> {
        self.twin.as_ref().map(|twin| twin.is_on_stage)
    }

    /// The twin's scene, on the stage or off it.
    pub fn twin_scene(&self) -> Option<Scene> {
        let twin = self.twin.as_ref()?;
        let timeline = if twin.is_on_stage {
            &self.timeline
        } else {
            &twin.other
        };
        Some(timeline.whole_scene())
    }

    /// Whichever of the two is not on the stage.
    #[doc(hidden)]
    pub fn other_timeline(&self) -> Option<&Timeline> {
        Some(&self.twin.as_ref()?.other)
    }

    /// The original, while it is off the stage.
    pub(super) fn twin_original(&self) -> Option<&Timeline> {
        self.twin
            .as_ref()
            .filter(|twin| twin.is_on_stage)
            .map(|twin| &twin.other)
    }

    pub(super) fn set_twin(&mut self, world: &mut World, twin: Option<Box<Timeline>>) {
        if self.is_twin_on_stage() == Some(true) {
            self.flip(world);
        }
        self.twin = twin.map(|other| Twin {
            other: *other,
            is_on_stage: false,
        });
    }

    pub(super) fn flip(&mut self, world: &mut World) {
        let Some(twin) = &mut self.twin else {
            return;
        };
        let tick = self.transport.goal(world);
        twin.other.take_looks(&self.timeline);
        std::mem::swap(&mut self.timeline, &mut twin.other);
        twin.is_on_stage ^= true;
        self.timeline.enter(world, tick);
        self.transport.seek(&mut self.timeline, world, tick);
        // The twin may have another board or another world, so the view is built afresh.
        let mut playhead = world.resource_mut::<Playhead>();
        playhead.run += 1;
        playhead.jumped = true;
    }

    /// The twin is only for watching, and a change to the original leaves it out of date.
    pub(super) fn mind_twin(&mut self, request: &Request) -> Result<(), Refusal> {
        use Request::*;
        let changes_run = match request {
            Set(changes) => self.timeline.scene().setup.effect(changes) != Applies::View,
            _ => matches!(
                request,
                Act(_) | Edit(_) | Replace(_) | Undo | Redo | Restart | Seed(_) | NewSeed
            ),
        };
        if changes_run && self.is_twin_on_stage() == Some(true) {
            return Err(Refusal::new(
                "This is the twin, which is only for watching. T goes back to your own run.",
            ));
        }
        self.twin.take_if(|_| changes_run);
        Ok(())
    }
}
