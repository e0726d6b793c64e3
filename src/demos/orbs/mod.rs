//! Orbs: random wandering in three dimensions, drawn as tubes of circles.

mod sim;
#[cfg(test)]
mod tests;
mod view;

use crate::lab::{colour::Colour, prelude::*};

pub struct Orbs;

impl Demo for Orbs {
    const INFO: Info = Info {
        title: "Orbs",
        line: "Random pushes that draw tubes",
        group: Group::Motion,
        length: Length::Ticks(600),
        keys: &[
            ("V", "Swing between the flat picture and 3D"),
            ("Drag, wheel", "Turn and zoom the 3D view"),
        ],
        bundled: bundled!("orbs", ["pair", "plain", "blue", "swarm"]),
    };
    const TOPICS: &str = "random walk, probability, acceleration, art";
    const SIMULATION: fn(&mut App) = sim::plugin;
    const VIEW: &[fn(&mut App)] = &[view::plugin];

    type Setup = OrbsSetup;
    type State = OrbsState;
    type Action = sim::Action;

    fn check(setup: &OrbsSetup) -> Result<(), Refusal> {
        if setup.colours.is_empty() {
            return Err(Refusal::of("colours", "give at least one colour"));
        }
        Ok(())
    }
}

#[derive(States, Reflect, Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize)]
pub enum OrbsState {
    #[default]
    Wandering,
    /// Nothing pushes the orbs, so they go in straight lines.
    Coasting,
}

#[derive(Resource, Reflect, Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct OrbsSetup {
    /// At 0%, a flat picture in which only the size of a circle shows how near it is. At 100%, the
    /// same paths in true perspective.
    #[reflect(@Section::new("View"), @Setting::new("Flat to 3D").share().view())]
    pub swing: f32,
    /// Of a circle at middle depth.
    #[reflect(@Setting::new("Radius").range(0.05, 1.5).unit("m").view())]
    pub radius: f32,
    /// Shows each orb's velocity and acceleration.
    #[reflect(@Setting::new("Arrows").view())]
    pub arrows: bool,
    /// How many circles each orb leaves behind it.
    #[reflect(@Setting::new("Trail").range(0.0, 600.0).unit("circles").live())]
    pub trail: usize,

    /// Each has its own stream of random numbers, so one more does not change the others.
    #[reflect(@Section::new("Motion"), @Setting::new("Orbs").range(1.0, 200.0).logarithmic())]
    pub count: u32,
    /// No orb goes faster than this.
    #[reflect(@Setting::new("Top speed").range(0.5, 20.0).unit("m/s").live())]
    pub top_speed: f32,
    /// The size of the largest acceleration that can be drawn.
    #[reflect(@Setting::new("Strongest push").range(0.0, 40.0).unit("m/s²").live())]
    pub push: f32,
    /// The time between pushes. Each orb keeps to its own, from half of this to half as much again.
    #[reflect(@Setting::new("Usual interval").range(0.05, 5.0).unit("s").logarithmic().live())]
    pub interval: f32,

    /// Given to the orbs in turn.
    pub colours: Vec<Colour>,
}

impl Default for OrbsSetup {
    fn default() -> Self {
        Self {
            swing: 0.0,
            radius: 0.5,
            arrows: false,
            trail: 200,
            count: 1,
            top_speed: 4.0,
            push: 9.0,
            interval: 0.7,
            colours: vec![Colour::White],
        }
    }
}
