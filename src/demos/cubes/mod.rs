//! Cube worlds: a few written lines expand into cubes that can be walked among and changed.

mod explore;
mod pad;
mod palette;
mod sim;
mod surroundings;
#[cfg(test)]
mod tests;
mod tools;
mod view;

use crate::{
    algorithms::cubes::{REACH, plan::Plan},
    lab::prelude::*,
};

pub struct CubeWorlds;

impl Demo for CubeWorlds {
    const INFO: Info = Info {
        title: "Cube worlds",
        line: "Build a town, then walk through it",
        group: Group::Motion,
        length: Length::ToTheEnd,
        keys: &[
            ("Click", "Add, paint or remove a cube"),
            ("Right click, Shift+click", "Remove a cube"),
            ("1 to 9", "Choose a colour"),
            ("B", "The next tool"),
            ("Drag, arrows", "Turn the view"),
            ("Wheel, pinch", "Move forwards and back"),
            ("W A S D", "Move; faster with Shift. Z Q S D on AZERTY"),
            ("E, Q", "Rise, sink. E, A on AZERTY"),
            ("F", "Orbit, fly or walk"),
        ],
        bundled: bundled!(
            "cubes",
            [
                "build", "town", "cube", "hollow", "large", "horizon", "spiral"
            ]
        ),
    };
    const IS_RANDOM: bool = false;
    const TOPICS: &str = "3D, voxels, coordinates, graphics, volume";
    const SIMULATION: fn(&mut App) = sim::plugin;
    const VIEW: &[fn(&mut App)] = &[view::plugin];

    type Setup = CubesSetup;
    type State = CubesState;
    /// Building changes the written world, which is the setup.
    type Action = ();

    /// A tour so slow that it would take over ten hours is not waited for.
    fn length(setup: &CubesSetup) -> Length {
        match setup.tour.abs() {
            0.01.. => Length::ToTheEnd,
            _ => Length::Ticks(600),
        }
    }

    fn check(setup: &CubesSetup) -> Result<(), Refusal> {
        if setup.eye == setup.target {
            return Err(Refusal::of(
                "eye",
                "the eye cannot be at the target that it looks at",
            ));
        }
        setup
            .world
            .count()
            .map(drop)
            .map_err(|error| Refusal::of("world", error))
    }
}

#[derive(States, Reflect, Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize)]
pub enum CubesState {
    /// The camera circles the world.
    #[default]
    Touring,
    /// It has been all the way round.
    Still,
}

#[derive(Resource, Reflect, Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CubesSetup {
    /// How the cubes are drawn.
    #[reflect(@Section::new("Look"), @Setting::new("").view())]
    pub look: Look,
    /// How you get about (F).
    #[reflect(@Section::new("Travel"), @Setting::new("").view())]
    pub travel: Travel,
    /// How fast the keys move you, unless you walk.
    #[reflect(@Setting::new("Speed").range(1.0, 300.0).unit("cubes/s").logarithmic().view().when("travel", &["Orbit", "Fly"]))]
    pub speed: f32,
    /// How fast the camera circles the world until you take it over.
    #[reflect(@Setting::new("Tour").range(-45.0, 45.0).unit("°/s").live())]
    pub tour: f32,
    /// Where the tour starts.
    #[reflect(@Setting::authored().range(-REACH as f64, REACH as f64))]
    pub eye: Vec3,
    /// What it looks at and circles.
    #[reflect(@Setting::authored().range(-REACH as f64, REACH as f64))]
    pub target: Vec3,
    /// The groups, the parts and the cells left empty.
    pub world: Written,
}

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Look {
    /// Every edge, even those behind other cubes.
    Wire,
    /// Only the edges that can be seen.
    Outline,
    /// Faces lit by the sun.
    Solid,
}

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Travel {
    /// Turn round what is in the middle of the view, as on a workbench.
    Orbit,
    /// Go where you look, through anything.
    Fly,
    /// Fall, stop at walls and hop up steps.
    Walk,
}

#[derive(Reflect, Debug, Clone, Default, PartialEq, Deref, DerefMut, Serialize, Deserialize)]
#[reflect(opaque)]
#[serde(transparent)]
pub struct Written(pub Plan);

impl Default for CubesSetup {
    fn default() -> Self {
        Self {
            look: Look::Outline,
            travel: Travel::Fly,
            speed: 10.0,
            tour: 6.0,
            eye: Vec3::new(10.0, 8.0, 14.0),
            target: Vec3::ZERO,
            world: Written::default(),
        }
    }
}
