//! Particles: discs that fall, bounce, collide and pile up in a box.

mod brush;
mod motion;
mod panel;
mod particle;
mod placing;
mod report;
mod setup;
mod sim;
#[cfg(test)]
mod tests;
mod trails;
mod view;

use crate::lab::prelude::*;

pub struct Particles;

impl Demo for Particles {
    const INFO: Info = Info {
        title: "Particles",
        line: "From one ball to a million",
        group: Group::Motion,
        length: Length::Ticks(600),
        keys: &[
            ("Click", "Add a particle"),
            ("Drag", "Throw a new particle"),
            ("Wheel", "Zoom"),
            ("Right drag, two fingers", "Move the view"),
        ],
        bundled: bundled!(
            "particles",
            [
                "collisions",
                "ball",
                "edges",
                "fountain",
                "outline",
                "fish",
                "fill",
                "backwards-d",
                "arches",
                "pile",
                "gas"
            ]
        ),
    };
    const TOPICS: &str = "physics, collisions, momentum, gas, gravity, projectile, kinetic energy";
    const SIMULATION: fn(&mut App) = sim::plugin;
    const VIEW: &[fn(&mut App)] = &[view::plugin];

    type Setup = setup::ParticlesSetup;
    type State = ParticlesState;
    type Action = sim::Action;

    fn check(setup: &Self::Setup) -> Result<(), Refusal> {
        setup.check()
    }
}

#[derive(States, Reflect, Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize)]
pub enum ParticlesState {
    #[default]
    Moving,
    /// Nothing is stepped until somebody adds or moves a particle, or changes a law.
    AtRest,
}
