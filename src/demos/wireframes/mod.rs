//! Wireframes: a shape, a list of moves made again and again, and perspective.

mod figure;
mod guides;
mod panel;
mod setup;
mod sight;
mod sim;
#[cfg(test)]
mod tests;
mod view;

use crate::lab::prelude::*;

pub struct Wireframes;

impl Demo for Wireframes {
    const INFO: Info = Info {
        title: "Wireframes",
        line: "Rotation and vanishing points",
        group: Group::Motion,
        length: Length::Ticks(600),
        keys: &[
            ("Drag, wheel", "Turn and zoom the camera"),
            ("Drag a ring", "Move that pivot"),
            ("Drop a file", "Open an OBJ model"),
        ],
        bundled: bundled!(
            "wireframes",
            [
                "cuboid", "sweep", "row", "pivot", "cylinder", "pointed", "spin", "push", "screw",
                "written"
            ]
        ),
    };
    const IS_RANDOM: bool = false;
    const TOPICS: &str = "3D, perspective, projection, rotation, matrix, trigonometry, geometry";
    const SIMULATION: fn(&mut App) = sim::plugin;
    const VIEW: &[fn(&mut App)] = &[view::plugin];

    type Setup = setup::WireframesSetup;
    type State = WireframesState;
    type Action = sim::Action;

    fn length(setup: &Self::Setup) -> Length {
        match setup.steps {
            0 => Self::INFO.length,
            _ => Length::ToTheEnd,
        }
    }

    fn rate(setup: &Self::Setup) -> f64 {
        setup.rate
    }

    fn check(setup: &Self::Setup) -> Result<(), Refusal> {
        setup.check()
    }
}

#[derive(States, Reflect, Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize)]
pub enum WireframesState {
    #[default]
    Stepping,
    Finished,
}
