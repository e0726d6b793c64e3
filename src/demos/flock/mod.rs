//! Flock: birds that steer by five urges, whose weights evolve.

mod birds;
mod charts;
mod evolution;
mod hawks;
mod lineage;
mod own_urge;
mod panel;
mod plumage;
mod report;
mod scenery;
mod script;
mod sim;
mod test_flight;
#[cfg(test)]
mod tests;
mod view;
mod watch;

pub use self::birds::Bird;
use crate::{
    algorithms::flock::{Species, hawk::Tactic},
    lab::prelude::*,
};

pub struct Flock;

impl Demo for Flock {
    const INFO: Info = Info {
        title: "Flock",
        line: "Birds that evolve how to fly",
        group: Group::Creatures,
        length: Length::Ticks(7200),
        keys: &[
            ("Click", "Follow a bird or a hawk, or let it go"),
            ("F", "Follow the oldest bird, or let it go"),
            ("V", "The sky, or how the flock has evolved"),
            ("Drag, wheel", "Turn and zoom"),
        ],
        bundled: bundled!(
            "flock",
            [
                "evolution",
                "no-selection",
                "hawks",
                "five-thousand",
                "your-urge"
            ]
        ),
    };
    const TOPICS: &str = "boids, emergence, evolution, natural selection, genetic algorithm, machine learning, vectors";
    const SIMULATION: fn(&mut App) = sim::plugin;
    const VIEW: &[fn(&mut App)] = &[scenery::plugin, view::plugin, panel::plugin];

    type Setup = FlockSetup;
    type State = FlockState;
    type Action = ();

    fn check(setup: &FlockSetup) -> Result<(), Refusal> {
        if setup.urge == SixthUrge::Script && setup.birds > script::MOST_BIRDS {
            let [most, birds] = [script::MOST_BIRDS, setup.birds].map(|it| grouped(it as u64));
            let reason =
                format!("a script can steer up to {most} birds, and this flock has {birds}");
            return Err(Refusal::of("birds", reason));
        }
        Ok(())
    }

    fn uses(setup: &FlockSetup, module: &str) -> bool {
        setup.urge == SixthUrge::Script || !module.ends_with("own_urge")
    }
}

#[derive(States, Reflect, Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize)]
pub enum FlockState {
    /// Fewer birds have hatched than there were founders.
    #[default]
    Founders,
    Descendants,
}

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Viewpoint {
    /// The whole flock.
    Sky,
    /// The founders beside the present flock, and each gene's spread over time.
    Evolution,
}

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum SixthUrge {
    /// Birds have only the five that they are born with.
    Off,
    /// An urge that you write, in the Code drawer, for up to 500 birds.
    Script,
}

#[derive(Resource, Reflect, Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FlockSetup {
    /// Children come from the birds that are alive. Without it they come from a stock that breeds
    /// and mutates in the same way, but dies by lot.
    #[reflect(@Section::new("Evolution"), @Setting::new("Selection").live())]
    pub selection: bool,
    /// The most that a child's gene differs from its parent's, out of a range of 1.
    #[reflect(@Setting::new("Mutation").range(0.0, 0.5).live())]
    pub mutation: f32,
    /// The size of the flock. The land grows with it.
    #[reflect(@Section::new("The sky"), @Setting::new("Birds").range(10.0, 50_000.0).logarithmic())]
    pub birds: usize,
    /// How many hawks hunt them.
    #[reflect(@Setting::new("Hawks").range(0.0, 1000.0).logarithmic())]
    pub hawks: usize,
    /// Birds are pulled harder to fly in step, and a chick takes wing beside another bird.
    #[reflect(@Setting::new("Birds keep to flocks").live())]
    pub gregarious: bool,
    /// Hawks climb and then dive, where otherwise they chase at one speed.
    #[reflect(@Setting::new("Hawks stoop").live())]
    pub stooping: bool,
    /// One more urge for every bird, which no gene weights.
    #[reflect(@Setting::new("Your own urge").live())]
    pub urge: SixthUrge,
    /// The script that gives each bird that urge.
    #[reflect(@Setting::script(script::URGE, script::SEAT).live())]
    pub urge_script: Script,
    /// What the stage shows.
    #[reflect(@Setting::new("Camera").view())]
    pub camera: Viewpoint,
}

impl Default for FlockSetup {
    fn default() -> Self {
        Self {
            selection: true,
            mutation: 0.1,
            birds: 300,
            hawks: 5,
            gregarious: false,
            stooping: false,
            urge: SixthUrge::Off,
            urge_script: default(),
            camera: Viewpoint::Sky,
        }
    }
}

impl FlockSetup {
    fn species(&self) -> Species {
        if self.gregarious {
            Species::GREGARIOUS
        } else {
            Species::LOOSE
        }
    }

    fn tactic(&self) -> Tactic {
        if self.stooping {
            Tactic::Stoop
        } else {
            Tactic::Chase
        }
    }
}
